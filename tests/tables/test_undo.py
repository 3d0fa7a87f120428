import random

import pytest

from kortbord import skipbo, skittunnan
from kortbord.tables import history, playing, seating
from tests.tables.sitting import after, finished, in_lesson, in_play, refused, shown, step, undone, with_game


def in_hand_phase():
    """Seat 0 is to follow hearts, and the ring is empty."""
    hands = [["2H", "3H", "4C", "5C"], ["6C", "7C", "8D"]]
    centre = [card for card in skittunnan.cards.DECK if card not in ["AH", *hands[0], *hands[1]]]
    position = {
        "game": "skittunnan",
        "turn": 0,
        "ring": [None] * 51,
        "centre": [*centre, "AH"],
        "hands": hands,
    }
    return with_game(in_play("skittunnan"), skittunnan.Game.from_position(position))


def test_moves_that_showed_nothing_new_are_taken_back_one_by_one():
    start = in_lesson("skipbo")
    table = undone(undone(after(start, "h1-b1", "h2-b1"), "Åse"), "Åse")
    assert table.play.game.record() == start.play.game.record()
    assert table.seq == start.seq + 4
    assert shown(table)["log"][-1] == {"seq": table.seq, "kind": "undo", "seat": 0, "move": "h1-b1"}
    assert refused(undone, table, "Åse") == "cannot_undo"


@pytest.mark.parametrize("last", [["h2-b1", "s-b1"], ["h11-d1"]], ids=["next stock card", "next seat's draw"])
def test_a_move_that_turned_up_a_card_stands_and_so_does_all_before_it(last):
    table = after(in_lesson("skipbo"), "h1-b1", *last)
    assert shown(table, "Åse")["you"]["undo"] is None
    assert refused(undone, table, "Åse") == "cannot_undo"


def test_no_pick_from_the_ring_is_taken_back_whether_it_hits_or_misses():
    table = in_play("skittunnan")
    picked = [after(table, pick) for pick in table.play.game.legal_moves()]
    assert {one.play.log[-1].event.kind for one in picked} == {"miss", "direct_hit"}
    assert {refused(undone, one, "Åse") for one in picked} == {"cannot_undo"}


def test_only_the_seat_that_moved_can_undo_and_only_until_the_next_moves():
    table = after(in_hand_phase(), "2H", "4C")
    assert [shown(table, name)["you"]["undo"] for name in ("Åse", "Ola")] == [0, None]
    assert refused(undone, table, "Ola") == "cannot_undo"
    assert refused(undone, after(table, "6C"), "Åse") == "cannot_undo"


def test_a_card_that_the_next_seat_showed_and_took_back_still_ends_the_undo():
    table = undone(after(in_hand_phase(), "2H", "4C", "6C"), "Ola")
    assert refused(undone, table, "Åse") == "cannot_undo"


def test_an_undo_sent_twice_takes_back_one_move():
    table = after(in_hand_phase(), "2H", "4C")
    once = undone(table, "Åse")
    assert refused(playing.undo, once, once.caller(["Åse"]), table.seq) == "stale"


def test_a_finished_game_stays_finished():
    table = finished(in_hand_phase())
    assert {refused(undone, table, name) for name in ("Åse", "Ola")} == {"cannot_undo"}


def test_nobody_undoes_under_a_bot_that_plays_for_them():
    table = after(in_hand_phase(), "2H")
    assert (
        refused(undone, seating.stand_in(table, table.caller(["Åse"]), 0, "easy", set()), "Åse")
        == "cannot_undo"
    )


def face_down(game):
    """Everything that nobody has seen yet."""
    position = game.position()
    if isinstance(game, skipbo.Game):
        return position["draw"], [seat["stock"][:-1] for seat in position["seats"]], game.record()["shuffles"]
    return position["ring"]


@pytest.mark.parametrize(("game", "seats"), [("skipbo", 2), ("skipbo", 4), ("skittunnan", 3)])
def test_no_undo_in_a_whole_game_turns_a_card_face_down_again_and_the_entries_rebuild_it(game, seats):
    dice, table = random.Random(1), in_play(game, (None,) * seats)
    entries, undos = [table.play.last], 0
    while table.phase == "playing":
        able = [one.name for seat, one in table.room.people() if table.play.can_undo(seat)]
        if able and dice.random() < 0.3:
            before, table, undos = table, undone(table, able[0]), undos + 1
            assert face_down(table.play.game) == face_down(before.play.game)
        else:
            table = step(table)
        entries.append(table.play.last)
    rebuilt = history.rebuild(entries)
    assert undos > 3
    assert (rebuilt.game.record(), rebuilt.log) == (table.play.game.record(), table.play.log)


def test_a_game_cannot_be_made_endless_by_undoing(monkeypatch):
    monkeypatch.setattr(playing, "LONGEST_GAME", 2)
    assert refused(after, undone(after(in_hand_phase(), "2H"), "Åse"), "2H") == "game_too_long"
