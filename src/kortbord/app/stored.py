"""The stored form of tables, players and facts, which is the same in every host."""

import json
import logging
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime

from kortbord.app import decoding
from kortbord.app.errors import Damaged
from kortbord.app.host import Fact, Stored, StoredPlayer, Write
from kortbord.coach.feats import feats
from kortbord.people import facts, results
from kortbord.people.facts import Body, Ending
from kortbord.people.player import Player
from kortbord.tables import history, playing, showing
from kortbord.tables.finished import Finished
from kortbord.tables.history import Entry, Play
from kortbord.tables.room import Room
from kortbord.tables.table import Table

log = logging.getLogger(__name__)
_RECEIPT = re.compile(r'"receipt": ?"(\w+)"')  # the game before this one need not be readable


def change(before: Table | None, after: Table, at: float) -> Write:
    """`before` is `None` for a new table. Most moves leave the room as it is, and do not write it again."""
    room = after.room
    same_room = before is not None and before.room is room
    moved = after.play if before is None or before.seq != after.seq else None
    # A game's entries stay until the next one ends, so that its last move is known if it is sent again.
    ended = before if before and before.phase == "playing" and after.phase != "playing" else None
    dealt_over = room if room.by_message and not same_room else ended and ended.room
    return Write(
        after.code,
        follows=before.rev if before else None,
        rev=after.rev,
        seq=after.seq,
        at=at,
        bot_to_move=bool(after.bot_to_move),
        room=None if same_room else decoding.encode(room),
        status=None if same_room else after.status,
        players=None if same_room else [person.id for _, person in room.people()],
        entry=decoding.encode(moved.last.data) if moved else None,
        forget_before=dealt_over.deal_seq if dealt_over else None,
        fact=_result(room, room.finished, moved, at)
        if moved and room.finished and after.phase == "over"
        else None,
    )


def _result(room: Room, game: Finished, play: Play, at: float) -> Fact:
    ending = Ending(play.game.record(), tuple(playing.stand_in_moves(room, play)))
    earned = tuple(map(tuple, feats(results.record(game, ending))))
    return fact(game.id, at, replace(game, feats=earned), ending)


def fact(id: str, at: float, body: Body, ending: Ending | None = None, about: Sequence[str] = ()) -> Fact:
    kind = next(name for name, form in facts.KINDS.items() if isinstance(body, form))
    detail = decoding.encode(ending) if ending else None
    return Fact(id, kind, at, about or facts.about(body), decoding.encode(body), detail)


def player_row(player: Player, rev: int, at: float) -> StoredPlayer:
    return StoredPlayer(player.id, rev, at, player.found_by(), decoding.encode(player))


def read_room(text: str) -> Room:
    room: Room = decoding.decode(Room, text, "room")
    return room


def read_listed(code: str, room: str) -> Table:
    """A table without its game."""
    with damage_of(code):
        table = Table(code, read_room(room))
        showing.public_part(table, set())  # a room that cannot be shown is damaged too
        return table


def read_table(code: str, stored: Stored, known: Table | None = None) -> Table:
    """With `known`, an earlier revision, the entries need only be those after its `seq`."""
    with damage_of(code):
        table = Table(code, read_room(stored.room), stored.rev, stored.seq)
        table.receipts = known.receipts if known else ""
        table.add_receipts(_RECEIPT.findall("".join(data for _, data in stored.entries)))
        if (deal_seq := table.room.deal_seq) is not None:
            so_far = known.play if known and known.room.deal_seq == deal_seq else None
            table.play = history.rebuild(_entries(stored, deal_seq, stored.seq), so_far)
            if (table.play.last.seq, table.play.game.players) != (stored.seq, len(table.room.seats)):
                raise LookupError("the game is not the table's")
        if known and known.room == table.room:
            table.room = known.room
        else:
            showing.public_part(table, set())  # a room that cannot be shown is damaged too
        return table


def read_player(row: StoredPlayer) -> Player:
    with damage_of(row.id):
        player: Player = decoding.decode(Player, row.body, "player")
        return player


def read_fact(found: Fact) -> Body:
    with damage_of(found.id):
        body: Body = decoding.decode(facts.KINDS[found.kind], found.body, found.kind)
        if isinstance(body, Finished):
            showing.finished_game(body)  # a game that cannot be shown is damaged too
        return body


def read_ending(found: Fact) -> Ending:
    with damage_of(found.id):
        ending: Ending = decoding.decode(Ending, found.detail or "", "ending")
        return ending


def iso_time(at: float) -> str:
    return datetime.fromtimestamp(at, UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def _entries(stored: Stored, first: int, last: int) -> list[Entry]:
    return [Entry(seq, json.loads(data)) for seq, data in stored.entries if first <= seq <= last]


@contextmanager
def damage_of(code: str) -> Iterator[None]:
    """Whatever bad data makes go wrong, it is the trouble of this table, player or fact alone.

    The error's words may quote cards.
    """
    try:
        yield
    except Exception as error:
        log.error("%s is damaged (%s)", code, type(error).__name__)
        raise Damaged(code) from None
