import pytest

from kortbord.tables import lobby, playing, seating
from tests.tables.sitting import finished, in_lesson, in_lobby, in_play, joined, refused, shown


def arranged(table, **changes):
    return lobby.arrange(table, table.caller(["Åse"]), **changes)


def sitters(table):
    return [seat.bot or seat.names for seat in table.room.seats]


def test_the_first_to_join_is_host_and_gets_the_first_free_seat():
    table = in_lobby(bots=("easy", None, None))
    assert (table.caller(["Åse"]).seat, table.caller(["Åse"]).is_host) == (1, True)
    assert (table.caller(["Ola"]).seat, table.caller(["Ola"]).is_host) == (2, False)


def test_a_seat_can_be_asked_for_only_while_it_is_free():
    table = in_lobby(bots=(None, None, None, "easy"), people=1)
    assert joined(table, "Per", seat=2).caller(["Per"]).seat == 2
    wishes = [refused(joined, table, "Per", seat=seat) for seat in (0, 3, 4, -1)]
    assert wishes == ["seat_taken", "seat_taken", "no_seat", "no_seat"]


def test_only_the_host_arranges_and_starts():
    table = in_lobby()
    assert refused(lobby.arrange, table, table.caller(["Ola"]), settings={"hints": False}) == "not_host"
    assert refused(playing.start, table, table.caller(["Ola"])) == "not_host"


def test_starting_gives_free_seats_to_bots_so_latecomers_watch():
    table = in_lobby(bots=(None, None, "easy"), people=1)
    table = playing.start(table, table.caller(["Åse"]))
    assert sitters(table) == ["Åse", "normal", "easy"]
    assert refused(joined, table, "Per") == "table_full"
    assert refused(playing.start, table, table.caller(["Åse"])) == "already_started"


def test_people_keep_their_seat_or_move_to_a_free_one():
    table = in_lobby(bots=(None, "easy", None))
    assert sitters(arranged(table, bots=[None, None, None, "easy"])) == ["Åse", "", "Ola", "easy"]
    assert sitters(arranged(table, bots=[None, None])) == ["Åse", "Ola"]
    assert sitters(arranged(table, bots=["easy", None, None])) == ["easy", "Åse", "Ola"]
    assert sitters(arranged(table, swap=[2, 1])) == ["Åse", "Ola", "easy"]
    assert refused(arranged, table, bots=[None, "easy"]) == "seat_needed"
    assert sitters(table) == ["Åse", "easy", "Ola"]


def test_defaults_follow_the_number_of_seats():
    assert shown(arranged(in_lobby(), bots=[None] * 5))["table"]["rules"]["stock"] == 20
    table = arranged(in_lobby("skittunnan", match={}), bots=[None] * 5)
    assert shown(table)["table"]["settings"]["match"] == {"games": 5}


@pytest.mark.parametrize(
    "change",
    [
        {"rules": {"partners": True}},
        {"rules": {"seed": 7}},
        {"rules": {"first": 1}},
        {"bots": [None] * 7},
        {"settings": {"match": {"games": 3}}},
        {"settings": {"match": {"target": 0}}},
    ],
)
def test_a_table_that_cannot_be_dealt_is_refused_in_the_lobby(change):
    assert refused(arranged, in_lobby(), **change) == "bad_value"


def test_a_table_needs_a_seat_for_a_person():
    assert refused(lobby.open_room, "skipbo", ["easy", "easy"], {}, {}) == "no_human_seat"


def test_only_hints_asking_and_open_hands_change_after_the_deal():
    table = in_play(match={"target": 1})
    settings = {"open_hands": True, "hints": False, "metres": True, "match": {"target": 1}, "ask_first": True}
    assert shown(arranged(table, settings=settings))["table"]["settings"] == settings
    for change in ({"swap": [0, 1]}, {"bots": [None, "easy"]}, {"rules": {}}, {"settings": {"match": None}}):
        assert refused(arranged, table, **change) == "already_started"


def test_a_value_that_only_equals_the_setting_does_not_replace_it():
    table = arranged(in_play(match={"target": 1}), settings={"match": {"target": True}})
    assert shown(table)["table"]["settings"]["match"] == {"target": 1}


@pytest.mark.parametrize("game", ["skipbo", "skittunnan"])
def test_a_lesson_is_the_same_stacked_deal_every_time(game):
    table = in_lesson(game)
    again = playing.next_game(finished(table), 1)
    assert again.play.game.position() == table.play.game.position() == table.room.kind.lesson()
    assert refused(arranged, table, rules={}) == "lesson_is_fixed"


def test_people_keep_their_order_when_a_seat_between_them_goes():
    table = arranged(in_lobby(bots=(None, None, None, None), people=3), swap=[1, 3])
    assert sitters(table) == ["Åse", "", "Kari", "Ola"]
    assert (
        sitters(arranged(table, remove_seat=1))
        == sitters(arranged(table, bots=[None] * 3))
        == ["Åse", "Kari", "Ola"]
    )
    assert refused(arranged, table, remove_seat=2) == "seat_needed"
    assert refused(arranged, table, swap=[0, -1]) == "no_seat"


def test_a_stock_follows_its_person():
    def stocks(table):
        return table.room.rules()["stock"]

    table = in_lobby(bots=(None, "easy", None), rules={"stock": [30, 20, 10]})
    assert stocks(arranged(table, swap=[0, 2])) == [10, 20, 30]
    assert stocks(arranged(table, remove_seat=1)) == stocks(arranged(table, bots=[None, None])) == [30, 10]
    assert stocks(arranged(table, bots=[None, "easy", None, None])) == [30, 20, 10, 30]
    assert stocks(arranged(table, bots=[None, "easy", *[None] * 4])) == [20, 20, 10, 20, 20, 20]
    assert stocks(seating.remove(table, table.caller(["Ola"]), "Ola", set())) == [30, 20, 30]
    elsewhere = arranged(arranged(table, game="skittunnan"), swap=[0, 2])
    assert stocks(arranged(elsewhere, game="skipbo")) == [10, 20, 30]


def test_changing_game_drops_only_seats_without_people_until_it_fits():
    table = arranged(in_lobby("skittunnan", (None,) * 7, people=2), swap=[1, 6])
    assert sitters(arranged(table, game="skipbo")) == ["Åse", "", "", "", "", "Ola"]


def test_a_change_of_seats_does_not_lose_the_partners_or_the_stocks_that_were_chosen():
    table = in_lobby(bots=(None,) * 4, people=1, rules={"partners": True, "stock": 30})
    five = arranged(table, bots=[None] * 5)
    assert (five.rules()["partners"], five.rules()["stock"]) == (False, 24)
    assert arranged(five, rules={"stuck": "ends"}).rules()["stuck"] == "ends"
    assert arranged(five, bots=[None] * 4).rules() == table.rules()
    assert arranged(five, rules={"stock": None}).rules()["stock"] == 20


def test_the_host_chooses_who_starts_and_the_deal_moves_on_from_there():
    table = arranged(arranged(in_lobby(bots=(None,) * 3, rules={"stock": 1}), first=1), swap=[1, 2])
    table = playing.start(table, table.caller(["Åse"]))
    assert table.play.game.turn == table.caller(["Ola"]).seat == 2
    assert playing.next_game(finished(table), 1).play.game.turn == 0
    assert refused(arranged, in_lobby(), first=2) == "no_seat"


def test_a_childs_own_stock_is_hers_alone_and_never_lengthens_the_game():
    table = in_lobby(bots=(None, None, "easy"), people=1, rules={"stock": 20})
    assert joined(table, "Ida", stock=5).rules()["stock"] == [20, 5, 20]
    assert joined(table, "Ida", stock=30).rules()["stock"] == 20
    assert "stock" not in joined(in_lobby("skittunnan", people=1), "Ida", stock=5).room.chosen_rules
