"""The score book, and all that is derived from it."""

import random
from dataclasses import replace

import kortbord
from kortbord import Result
from kortbord.app import Visitor, request, stored
from kortbord.people.facts import Balance, Join, Puzzle, Retraction, Tally
from kortbord.tables.finished import Finished, Occupant
from tests.app.hosting import Host, in_a_loop, new_key

HOME = Visitor(new_key(), at_home=True)
OWNER = HOME._replace(is_owner=True)


def game(sitters, winner, scores=None, **more):
    """A sitter is a player, or a bot's name."""
    seats = tuple(
        Occupant(face="fox", bot=one) if isinstance(one, str) else Occupant((one.id,), ("Old name",))
        for one in sitters
    )
    result = Result((winner,), "out", scores or (0,) * len(seats))
    return replace(Finished(new_key(), "skipbo", seats, result, {"stock": 30}, "KMTRXB"), **more)


async def store(host, *games):
    for one in games:
        host.now += 1
        await host.storage.add_facts([stored.fact(one.id, host.now, one)])


async def figures(host, *keys, who=HOME, query=""):
    people = (await host.ok("GET", f"/book{query}", who))["people"]
    return [(one["name"]["en"], *(one[key] for key in keys)) for one in people]


async def family(host, *names):
    return [await host.player(name) for name in names]


@in_a_loop
async def test_the_book_counts_wins_streaks_and_head_to_head_over_all_tables():
    host = Host()
    ase, ola = await family(host, "Åse", "Ola")
    await store(
        host,
        *(game([ase, ola, "easy"], seat, code=code * 6) for seat, code in zip([0, 1, 1], "BCD", strict=True)),
    )
    assert await figures(host, "won") == [("Ola", 2), ("Åse", 1)]
    await store(
        host, game([ola, ase], 0), game([ase, ola, "easy"], 2), game([ase, ola], 0, (0, 9), game="skittunnan")
    )
    assert await figures(host, "played", "won", "streak", "best_streak") == [
        ("Ola", 6, 3, 0, 3),
        ("Åse", 6, 2, 1, 1),
    ]
    assert await figures(host, "won", query="?game=skittunnan") == [("Åse", 1), ("Ola", 0)]
    book = await host.ok("GET", "/book", HOME)
    assert book["pairs"] == [{"who": [ola.id, ase.id], "won": [3, 2]}]
    assert (book["deepest"]["who"], book["deepest"]["score"], book["biggest"]) == (ola.id, 9, None)


@in_a_loop
async def test_a_change_of_name_moves_no_wins():
    host = Host()
    ase, ola = await family(host, "Åse", "Ola")
    await store(host, game([ase, ola], 1), game([ase, ola], 1))
    await host.ok("PATCH", f"/players/{ase.id}", ase.device, name="Ola")
    await host.ok("PATCH", f"/players/{ola.id}", ola.device, name="Åse")
    assert await figures(host, "id", "won") == [("Åse", ola.id, 2), ("Ola", ase.id, 0)]


@in_a_loop
async def test_the_record_against_bots_has_the_balance_and_no_stand_in_lesson_or_family_game():
    host = Host()
    ase, ola = await family(host, "Åse", "Ola")
    old = [{"game": "skipbo", "level": "easy", "played": 10, "won": 4, "streak": 2}]
    win = game([ase, "hare", "easy"], 0, feats=(("comeback",), (), ()))
    await store(host, game([ase, "owl"], 0, stand_in=True), game([ase, "easy"], 1, lesson=True), win)
    await store(host, game([ase, ola, "wolf"], 0), game([ase, "hare"], 1))
    for _ in range(2):
        record = await host.ok("POST", f"/players/{ase.id}/balance", ase.device, tallies=old)
    tallies = [(one["level"], one["played"], one["won"], one["streak"]) for one in record["against_bots"]]
    assert tallies == [("easy", 11, 5, 3), ("hare", 2, 1, 0)]
    assert (record["played"], record["stickers"]) == (3, {"hare": win.id, "comeback": win.id})
    listed = (await host.ok("GET", "/book/games", HOME))["games"]
    assert [one["stand_in"] for one in listed] == [True, False, False, False]


@in_a_loop
async def test_outside_the_family_a_device_sees_only_its_own_games_and_those_of_a_table_it_knows():
    host = Host()
    ase, ola, kari = await family(host, "Åse", "Ola", "Kari")
    path = await host.seated([ase, ola], rules={"stock": 1})
    played = (await host.finish(path, [ase.device, ola.device]))["table"]["result_id"]
    await store(host, private := game([ola, kari], 0))

    async def listed(who, query=""):
        return [one["id"] for one in (await host.ok("GET", f"/book/games{query}", who))["games"]]

    assert await listed(HOME) == await listed(ola.device) == [played, private.id]
    assert await listed(ase.device) == await listed(ase.device, f"?people={ola.id}") == [played]
    assert (await listed(None), await listed(None, f"?code={path[-6:]}")) == ([], [played])
    assert await listed(HOME, f"?people={ola.id},{kari.id}") == [private.id]
    assert await listed(HOME, f"?limit=1&before={private.id}") == [played]
    assert sorted(await figures(host, "played", who=ase.device)) == [("Ola", 1), ("Åse", 1)]
    assert await host.refused("GET", f"/players/{ola.id}/record", ase.device) == "not_your_player"


@in_a_loop
async def test_two_entries_are_joined_and_parted_and_that_gives_no_device_a_hand():
    host = Host()
    old, new, ola = await family(host, "Mor", "Mamma", "Ola")
    await store(host, game([old, ola], 0), game([new, ola], 0))
    path, join = await host.seated([old, ola]), {"player": old.id, "into": new.id}
    assert await host.refused("POST", "/book/joins", new.device._replace(at_home=True), **join) == "not_owner"
    assert await host.refused("POST", "/book/joins", OWNER, player=ola.id, into=new.id) == "played_together"
    for _ in range(2):
        await host.ok("POST", "/book/joins", OWNER, key=new_key(), **join)
        assert await figures(host, "won", "entries") == [
            ("Mamma", 2, [{"id": old.id, "name": "Mor"}]),
            ("Ola", 0, []),
        ]
        assert await host.refused("GET", path, new.device) == "bad_token"
        assert len((await host.ok("GET", "/book/games", new.device))["games"]) == 1
        assert await host.refused("DELETE", f"/book/joins/{old.id}", new.device) == "not_owner"
        await host.ok("DELETE", f"/book/joins/{old.id}", OWNER)
        assert sorted(await figures(host, "won")) == [("Mamma", 1), ("Mor", 1), ("Ola", 0)]


@in_a_loop
async def test_a_game_with_real_cards_is_written_in_once_claimed_by_name_and_struck_out():
    host = Host()
    ase, mormor = await family(host, "Åse", "Mormor")
    real = {"game": "skittunnan", "seats": [{"player": ase.id}, {"name": " Bestemor"}], "winners": [1]}
    key = new_key()
    for _ in range(2):
        written = await host.ok("POST", "/book/games", HOME, key=key, scores=[7, 0], **real)
    assert (written["real_cards"], written["replay"], written["names"]) == (True, False, ["Åse", "Bestemor"])
    [(_, name, unclaimed), _] = await figures(host, "id", "unclaimed")
    await host.ok("POST", "/book/joins", OWNER, player=name, into=mormor.id)
    assert (unclaimed, await figures(host, "won")) == (True, [("Mormor", 1), ("Åse", 0)])
    assert (
        await host.refused("POST", "/book/games", mormor.device, key=new_key(), **real) == "not_your_player"
    )
    for wrong in ({"winners": []}, {"winners": [2]}, {"scores": [1]}, {"seats": [{"name": "A"}]}):
        assert await host.refused("POST", "/book/games", HOME, key=new_key(), **real | wrong) == "bad_value"
    assert await host.refused("DELETE", f"/book/games/{written['id']}", mormor.device) == "not_your_player"
    await host.ok("DELETE", f"/book/games/{written['id']}", HOME)
    assert await figures(host) == await figures(host, who=ase.device) == []
    await store(host, played := game([ase, mormor], 0))
    assert await host.refused("DELETE", f"/book/games/{played.id}", OWNER) == "not_written_in"


@in_a_loop
async def test_a_puzzles_first_outcome_stands():
    host = Host()
    ase = await host.player("Åse")
    path = f"/players/{ase.id}/puzzles"
    await host.ok("POST", path, ase.device, days={"2026-12-24": {"easy": "shown"}})
    record = await host.ok(
        "POST", path, ase.device, days={"2026-12-24": {"easy": "solved", "hard": "solved"}}
    )
    assert record["puzzles"] == {"2026-12-24": {"easy": "shown", "hard": "solved"}}
    assert (
        await host.refused("POST", path, ase.device, days={"20261224": {"easy": "solved"}}) == "bad_request"
    )


@in_a_loop
async def test_a_smaller_stock_is_suggested_after_losses_at_any_table_and_a_larger_one_after_wins():
    async def suggestion(**rules):
        path = await host.seated([ase, ola], rules=rules)
        found = (await host.ok("GET", f"{path}/suggestion", ase.device))["suggestion"]
        return found and (found["text"]["en"], found["rules"])

    host = Host()
    ase, ola = await family(host, "Åse", "Ola")
    await store(host, game([ase, ola], 1), game([ase, ola], 0), game([ola, ase], 1))
    assert await suggestion() is None
    await store(host, game([ola, "hare"], 0), game([ase, ola], 0))
    assert await suggestion() == ("Ola has not won in 3 games. Try a stock of 25?", {"stock": [30, 25]})
    assert await suggestion(stock=[30, 25]) is None
    await store(host, *(game([ola, ase], 0, rules={"stock": [10, 30]}) for _ in range(3)))
    assert (await suggestion(stock=[30, 10]))[1] == {"stock": [30, 15]}


@in_a_loop
async def test_the_same_facts_in_any_order_give_the_same_book():
    dice, books = random.Random(1), []
    people = await family(Host(), "A", "B", "C", "D")
    a, b, c, d = (one.id for one in people)
    games = [game([*dice.sample(people[:3], 2), "hare"], dice.randrange(3), (1, 2, 3)) for _ in range(20)]
    games += [game([people[3], "hare"], dice.randrange(2)) for _ in range(6)]
    others = [Join(d, a), Join(b, c), Retraction("1"), Retraction(games[0].id), Join(a, d)]
    others += [Balance(d, (Tally("skipbo", "hare", 3, 2, 1),)), Puzzle(a, "2026-12-24", "easy", "shown")]
    others.append(Puzzle(d, "2026-12-24", "easy", "solved"))
    facts = [stored.fact(one.id, at, one) for at, one in enumerate(games)]
    facts += [stored.fact(str(at), at, one) for at, one in enumerate(others)]
    for _ in range(6):
        host = Host()
        for fact in facts:
            await host.storage.add_facts([fact, facts[0]])
            book = [
                await host.ok("GET", path, HOME) for path in ("/book", f"/players/{a}/record", "/book/games")
            ]
        books.append(book)
        dice.shuffle(facts)
    assert books == books[:1] * 6
    assert (books[0][0]["played"], len(books[0][0]["people"])) == (25, 3)


@in_a_loop
async def test_a_damaged_game_harms_no_other_and_no_card_reaches_the_log(caplog):
    host = Host()
    ase, ola = await family(host, "Åse", "Ola")
    whole = stored.fact("whole", 1, game([ase, ola], 0))
    bodies = ["[7, 7, 7", whole.body.replace("[0,0]", "[7]"), whole.body.replace('"out"', '"7, 7"')]
    await host.storage.add_facts(
        [*(whole._replace(id=str(at), body=one) for at, one in enumerate(bodies)), whole]
    )
    assert len((await host.ok("GET", "/book/games", HOME))["games"]) == 1
    assert [name for (name,) in await figures(host)] == ["Åse", "Ola"]
    assert "is damaged" in caplog.text
    assert "7," not in caplog.text


@in_a_loop
async def test_a_game_is_copied_to_another_phone_once_with_its_replay_and_its_stand_ins_moves():
    table, guest = Host(), Host()
    there, here = await table.player("Kari"), await guest.player("Kari", OWNER)
    path = await table.seated([there], bots=["easy"], rules={"stock": 2}, settings={"match": {}})
    await table.move(path, there.device)
    await table.ok("POST", f"{path}/seats/0/stand-in", there.device, bot="easy")
    then = await table.finish(path, [there.device])
    result = f"/games/{then['table']['result_id']}"
    copy = await table.ok("GET", f"{result}/copy")
    assert await guest.refused("POST", "/book/copies", HOME, copy=copy, mine={}) == "not_owner"
    cut = {**copy, "detail": copy["detail"].replace('"moves":[', '"moves":["pass",')}
    assert (await guest.call("POST", "/book/copies", OWNER, copy=cut, mine={}))[0] == 410
    for _ in range(2):
        await guest.ok("POST", "/book/copies", OWNER, copy=copy, mine={there.id: here.id})
    assert len((await guest.ok("GET", f"/book/games?people={here.id}", OWNER))["games"]) == 1

    record = await guest.ok("GET", f"{result}/record")
    seats = [event.seat for _, event in kortbord.records.steps(record) if event]
    assert record["stand_in_moves"] == [index for index, seat in enumerate(seats) if seat == 0][1:]
    again = await guest.ok("GET", result)
    assert [again[key] for key in ("view", "result")] == [then[key] for key in ("view", "result")]
    for key in ("game", "phase", "rules", "sheet", "settings"):
        assert again["table"][key] == then["table"][key]


@in_a_loop
async def test_what_a_stranger_writes_in_the_book_has_a_limit(monkeypatch):
    monkeypatch.setattr(request, "MOST_WRITTEN", 2)
    host = Host()
    ase = await host.player("Åse")
    real = {"game": "skipbo", "seats": [{"player": ase.id}, {"name": "Ola"}], "winners": [0]}
    puzzles, days = f"/players/{ase.id}/puzzles", {"2026-12-24": {"easy": "solved", "hard": "solved"}}
    await host.ok("POST", "/book/games", ase.device, key=new_key(), **real)
    assert await host.refused("POST", puzzles, ase.device, days=days) == "book_is_full"
    await host.ok("POST", puzzles, ase.device._replace(at_home=True), days=days)
    assert await host.refused("POST", "/book/games", ase.device, key=new_key(), **real) == "book_is_full"
