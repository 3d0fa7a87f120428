"""The text of a link that carries a game. It is a stored format: every later release must read it.

After the version comes, in base 32, a `Packed` as deflated JSON. Letters and digits survive any messaging
app, and zlib's checksum notices a link that is cut or changed.
"""

import base64
import re
import zlib
from dataclasses import dataclass
from typing import Any

from kortbord import bots, records
from kortbord.app import decoding
from kortbord.core import Refusal, tr
from kortbord.tables import keys
from kortbord.tables.by_message import Copy
from kortbord.tables.names import clean_face, clean_name
from kortbord.tables.room import Person, Seat

VERSION = 1
LONGEST_LINK = 2_000
_LONGEST_JSON = 50_000
_FIRST_LETTER = ord("0")


@dataclass
class Packed:
    id: str
    seats: list[tuple[str, str, str]]
    """A player's id, name and face; or for a bot, its name between two empty ones."""
    skipped: int
    record: dict[str, Any]
    """Its `moves` are one letter each: the move's place among the legal ones, sorted."""


def write(copy: Copy, room: int) -> str:
    """In at most `room` letters. A game too long for that carries its position and its last round."""
    last_round = [first for _, first in copy.turns()[-len(copy.seats) :]]
    text = _text(copy)
    for move in [*last_round, copy.end - 1] if last_round else []:
        if len(text) > room:
            text = _text(copy.cut_at(move))
    return text


def _text(copy: Copy) -> str:
    choices = zip(copy.record["moves"], records.steps(copy.record), strict=False)
    moves = "".join(
        chr(_FIRST_LETTER + sorted(game.legal_moves()).index(move)) for move, (game, _) in choices
    )
    seats = [
        (seat.people[0].id, seat.people[0].name, seat.people[0].face or "")
        if seat.people
        else ("", seat.bot, "")
        for seat in copy.seats
    ]
    packed = {
        "id": copy.id,
        "seats": seats,
        "skipped": copy.skipped,
        "record": copy.record | {"moves": moves},
    }
    deflated = zlib.compress(decoding.encode(packed).encode(), 9)
    return str(VERSION) + base64.b32encode(deflated).decode().strip("=")


def read(pasted: str) -> Copy:
    """From a link, or from a message that holds one."""
    found = re.search(r"turn(?:/|%2F)(\d)([A-Z2-7]*)", pasted[: 5 * LONGEST_LINK], re.IGNORECASE | re.ASCII)
    if found and int(found[1]) > VERSION:
        raise Refusal(
            "newer_link", tr("This link is from a newer Kortbord. Open the app online to update it.")
        )
    try:
        return _unpack(found[2] if found else "")
    except (ValueError, LookupError, TypeError, zlib.error):
        text = tr("This link has been cut short or changed. Ask for it to be sent again. No game is harmed.")
        raise Refusal("bad_link", text) from None


def _unpack(text: str) -> Copy:
    inflating = zlib.decompressobj()
    data = inflating.decompress(base64.b32decode(text + "=" * (-len(text) % 8), casefold=True), _LONGEST_JSON)
    packed: Packed = decoding.decode(Packed, data, "link")
    game = records.replay(packed.record | {"moves": [], "shuffles": []})
    shuffles = list(packed.record["shuffles"])
    for letter in packed.record["moves"]:
        game.redo(sorted(game.legal_moves())[ord(letter) - _FIRST_LETTER], shuffles)
    ids = [packed.id, *(player for player, _, _ in packed.seats if player)]
    is_whole = inflating.eof and len(packed.seats) == game.players and packed.skipped >= 0
    if not (is_whole and all(map(keys.is_id, ids)) and len(set(ids)) == len(ids) > 1):
        raise ValueError
    seats = [
        Seat(people=[Person(player, clean_name(name), clean_face(face or None))])
        if player
        else Seat(bots.find_level(name))
        for player, name, face in packed.seats
    ]
    return Copy(packed.id, seats, game.record(), packed.skipped)
