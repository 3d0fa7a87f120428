"""Whatever people do, in whatever order."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from kortbord.core import Refusal
from kortbord.tables import keys, lobby, playing, seating
from tests.tables.sitting import finished, in_lobby, shown, step


def actions(dice, table, caller, away, token):
    seat, person = dice.randrange(-1, 5), dice.choice(list(table.room.people()))[1].id
    bots = dice.choices([None, None, "easy"], k=dice.randint(2, 4))
    return {
        "join": lambda: seating.join(table, token, token, dice.choice([None, seat])),
        "invite": lambda: seating.invite(table, caller, f"from {caller.id}"),
        "share": lambda: seating.join(table, token, token, seat, f"from {person}"),
        "stand_in": lambda: seating.stand_in(table, caller, seat, dice.choice([None, "easy"]), away),
        "reassign": lambda: seating.reassign(table, caller, seat, token, away),
        "remove": lambda: seating.remove(table, caller, person, away),
        "take_over": lambda: seating.take_over(table, caller, away),
        "seats": lambda: lobby.arrange(table, caller, bots=bots),
        "swap": lambda: lobby.arrange(table, caller, swap=[0, seat]),
        "start": lambda: playing.start(table, caller),
        "next": lambda: playing.next_game(table, table.room.game_number),
        "lobby": lambda: playing.back_to_lobby(table, caller),
        "undo": lambda: playing.undo(table, caller, table.seq),
        "play": lambda: table.in_play() and dice.choice([step, finished])(table),
    }


def seats_by_token(table):
    return {person.token_digest: seat for seat, person in table.room.people()}


@pytest.mark.parametrize(("game", "rules"), [("skipbo", {"stock": 2}), ("skittunnan", {})])
def test_in_play_a_hand_reaches_a_new_token_only_by_invitation_or_from_a_seat_that_is_away(game, rules):
    dice, done, table = random.Random(3), Counter(), None
    for number in range(3000):
        if number % 100 == 0 or table.room.host is None:
            table = in_lobby(game, (None, None, None, "easy"), rules=rules, match={})
        people = [person for _, person in table.room.people()]
        caller = table.find(dice.choice(people).token_digest)
        away = {person.id for person in people if dice.random() < 0.5} - {caller.id}
        before, token = table, f"token {number}"
        name, action = dice.choice(list(actions(dice, table, caller, away, token).items()))
        with suppress(Refusal):
            table = action()
            done[name] += 1

        hosts = [person.id for _, person in table.room.people() if person.id == table.room.host]
        assert len(hosts) == bool(seats_by_token(table))
        assert table.phase == "lobby" or not any(seat.is_free for seat in table.room.seats)
        if before.phase != "playing":
            continue
        for digest, seat in seats_by_token(table).items() - seats_by_token(before).items():
            assert (digest, name in ("share", "reassign")) == (keys.digest(token), True)
            assert name == "share" or seating.is_away(before.room.seats[seat], away)
            assert shown(table)["table"]["notices"][-1]["seat"] == seat
    assert len(done) >= 13
