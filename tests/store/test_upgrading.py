"""What a family stored with release 7510220 opens whole, and nobody is given what may not be theirs."""

import pytest

import kortbord
from kortbord.people.facts import unclaimed_id
from kortbord.store import backup
from tests.store import released
from tests.store.released import FAMILY
from tests.store.saving import games_of, played_out, record_of, run_sql
from tests.store.serving import ask

BROWSER = "a-browser-with-a-new-secret"


@pytest.fixture
def family(tmp_path, open_store):
    released.put("family-7510220", tmp_path / "family.db")
    return open_store(tmp_path / "family.db")


def token(table, name):
    return FAMILY[table]["tokens"][name]


def path(table):
    return f"/tables/{FAMILY[table]['code']}"


def numbers_of(store, token):
    """Of that player's games, at their table."""
    own = [game["id"] for game in ask(store, "GET", "/me/games", token)["games"]]
    return [game.number for game in games_of(store) if game.id in own]


def own_games(store, table, name):
    return ask(store, "GET", "/me/games", token(table, name))["games"]


@pytest.mark.parametrize("way", ["migrated", "restored"])
def test_every_token_sees_its_hand_and_every_game_is_there_and_goes_on(way, where, open_store):
    if way == "migrated":
        released.put("family-7510220", where)
    else:
        assert backup.restore(released.FAMILY_BACKUP, where) == len(FAMILY)
    store = open_store(where)
    for table, then in FAMILY.items():
        for name, seen in then["seen"].items():
            state = ask(store, "GET", path(table), token(table, name))
            assert (state["seq"], state["you"]["seat"]) == (seen["seq"], seen["seat"])
            assert (state["legal"], state["table"]["sheet"]["totals"]) == (seen["legal"], then["sheet"])
            assert all(
                state["view"][part] == was for part, was in (seen["view"] or {}).items() if part != "rules"
            )
        games = ask(store, "GET", f"{path(table)}/games")["games"]
        assert [{part: game[part] for part in then["games"][0]} for game in games] == then["games"]
        for game in games:
            record = ask(store, "GET", f"/games/{game['id']}/record")
            assert kortbord.replay(record).result.to_dict() == game["result"]
    for table in ("match", "shared_device"):
        over = played_out(store, store.load(FAMILY[table]["code"]))
        assert kortbord.replay(record_of(store, over)).result


def test_a_game_follows_its_player_through_a_change_of_name_and_not_to_a_namesake(family):
    assert [game["names"][1] for game in own_games(family, "match", "Bestefar")] == [
        "Ola",
        "Bestefar",
        "Bestefar",
    ]
    assert numbers_of(family, token("left", "Per")) == [2]
    first_per = FAMILY["left"]["revoked"]
    assert numbers_of(family, first_per) == [1]
    ask(family, "GET", path("left"), first_per, status=401)


def test_what_the_migration_from_schema_1_guessed_belongs_to_nobody(family):
    assert own_games(family, "swapped_names", "Åse") == own_games(family, "swapped_names", "Ola") == []
    (game,) = games_of(family, FAMILY["swapped_names"]["code"])
    nobody = [((name,), (unclaimed_id(name, game.code),)) for name in ("Åse", "Ola")]
    assert [(seat.names, seat.people) for seat in game.seats] == nobody
    assert numbers_of(family, token("first_release", "Ola")) == [2]
    assert numbers_of(family, token("both_releases", "Åse")) == [1, 2]


def test_a_token_opens_its_own_seat_alone_and_an_unclaimed_move_link_nothing(family):
    ask(family, "GET", path("stand_in"), token("match", "Åse"), status=401)
    ask(family, "GET", path("move_link"), FAMILY["move_link"]["link"], status=401)
    assert len(ask(family, "GET", "/me", token("shared_device", "Kari"))["players"]) == 1


def test_a_browsers_entries_of_one_name_become_one_person_without_the_stand_ins_game(family):
    seats = [("match", "Åse"), ("stand_in", "åse"), ("shared_device", "Åse"), ("shared_device", "Kari")]
    people = ask(family, "POST", "/me/adopt", BROWSER, tokens=[token(*seat) for seat in seats])["players"]
    assert sorted(len(person["ids"]) for person in people) == [1, 3]
    ase = max(people, key=lambda person: len(person["ids"]))
    record = ask(family, "GET", f"/players/{ase['id']}/record", BROWSER)
    assert [game.stand_in for game in games_of(family, FAMILY["stand_in"]["code"])] == [False, False, True]
    assert (record["played"], record["stickers"]) == (3 + 2 + 1, {})
    assert [(tally["level"], tally["played"]) for tally in record["against_bots"]] == [("easy", 2)]


def test_an_old_spare_key_opens_its_seat(family):
    then = FAMILY["match"]
    ask(family, "POST", "/me/paper", BROWSER, letters=then["spare"].lower(), code=then["code"])
    assert ask(family, "GET", path("match"), BROWSER)["you"]["seat"] == 0


def test_a_matchs_games_keep_their_standing_and_no_copy_of_the_sheet(family):
    games = games_of(family, FAMILY["match"]["code"])
    assert [game.match.number for game in games] == [1, 2, 3]
    assert games[-1].match.totals == FAMILY["match"]["sheet"]
    assert not run_sql(family.engine, "SELECT id FROM facts WHERE detail LIKE '%sheet%'")


def test_a_game_in_play_keeps_its_rule_and_the_next_is_dealt_with_todays(family):
    assert ask(family, "GET", path("match"))["table"]["rules"]["stuck"] == "ends"
    over = played_out(family, family.load(FAMILY["match"]["code"]))
    assert {game.rules["stuck"] for game in games_of(family, over.code)} == {"ends"}
    dealt = ask(family, "POST", f"{path('match')}/next", token("match", "Åse"), game_number=4)
    assert dealt["table"]["rules"]["stuck"] == "gather"


def test_the_same_rows_give_the_same_ids(family, where, open_store):
    backup.restore(released.FAMILY_BACKUP, where)
    for ids in ("SELECT id FROM facts", "SELECT id FROM players"):
        assert set(run_sql(open_store(where).engine, ids)) == set(run_sql(family.engine, ids))


@pytest.mark.parametrize("value", ["'{'", "'[]'", "'7'", "CAST(x'7bff' AS TEXT)", "x'00ff'"])
@pytest.mark.parametrize("column", ["room", "summary", "ending"])
def test_one_damaged_row_loses_nothing_else_in_the_migration(column, value, tmp_path, open_store):
    code = FAMILY["match"]["code"]
    table, which = ("tables", "") if column == "room" else ("games", "AND number = 2")
    harm = f"UPDATE {table} SET {column} = {value} WHERE code = '{code}' {which}"
    released.put("family-7510220", tmp_path / "family.db", harm)
    store = open_store(tmp_path / "family.db")
    state = ask(store, "GET", path("match"), status=410 if column == "room" else 200)
    assert column == "room" or state["table"]["sheet"]["totals"] == FAMILY["match"]["sheet"]
    every_game = sum(len(then["games"]) for name, then in FAMILY.items() if name != "lesson")
    assert ask(store, "GET", "/book")["played"] == every_game - (column == "summary")
