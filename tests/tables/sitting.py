"""Tables for tests. Each player's id is their name."""

from dataclasses import replace

import pytest

from kortbord.core import Refusal
from kortbord.tables import history, lobby, playing, seating, showing
from kortbord.tables.room import Person
from kortbord.tables.table import Table

NAMES = ("Åse", "Ola", "Kari", "Per")


def in_lobby(game="skipbo", bots=(None, None), people=None, rules=None, **settings):
    table = Table("KMTRXB", lobby.open_room(game, bots, rules or {}, settings))
    for name in NAMES[: bots.count(None) if people is None else people]:
        table = joined(table, name)
    return table


def in_play(game="skipbo", bots=(None, None), rules=None, seed=1, **settings):
    """A real table takes no seed, so its deal is replaced."""
    table = in_lobby(game, bots, None, rules, **settings)
    table = playing.start(table, table.caller(["Åse"]))
    return with_game(table, table.room.kind(len(bots), seed=seed, **(rules or {})))


def joined(table, name, **how):
    return seating.join(table, Person(name, name), **how)


def seat_names(table):
    return [one.name(seat) for seat, one in enumerate(table.room.occupants())]


def with_game(table, game):
    return replace(table, play=history.dealt(game, table.seq))


def in_lesson(game):
    table = joined(Table("KMTRXB", lobby.open_lesson(game, {})), "Åse")
    return playing.start(table, table.caller(["Åse"]))


def after(table, *moves):
    """Each move is made by whoever has the turn."""
    for move in moves:
        if table.bot_to_move:
            table = playing.bot_move(table, table.seq, move)
        else:
            person = table.room.seats[table.play.game.turn].people[0]
            table = playing.move(table, table.caller([person.id]), table.seq, move)
    return table


def step(table):
    return after(table, table.play.game.legal_moves()[0])


def finished(table):
    while table.phase == "playing":
        table = step(table)
    return table


def undone(table, name):
    return playing.undo(table, table.caller([name]), table.seq)


def shown(table, name=None, away=frozenset()):
    return showing.state(table, name and table.caller([name]), showing.public_part(table, away))


def refused(action, *arguments, **keywords):
    with pytest.raises(Refusal) as caught:
        action(*arguments, **keywords)
    return caught.value.code
