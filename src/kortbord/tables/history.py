"""A game at a table, as a list of deals, moves and undos that is only ever added to."""

from collections.abc import Sequence
from typing import NamedTuple

from kortbord import records
from kortbord.core import AnyGame, Event, Json

LOG_LENGTH = 80


class Entry(NamedTuple):
    """One change to the game. `data` is `{"deal": record}`, `{"move", "shuffles"?}` or `{"undo": true}`.

    A bot's move also has `"bot": true`, and a request that had a key leaves its `"receipt"`.
    """

    seq: int
    data: Json


class Line(NamedTuple):
    """One line of the public log: a move, or the taking back of it."""

    seq: int
    event: Event
    undone: bool = False

    def to_dict(self) -> Json:
        if self.undone:
            return {"seq": self.seq, "kind": "undo", "seat": self.event.seat, "move": self.event.move}
        return {"seq": self.seq, **self.event.to_dict()}


class Play(NamedTuple):
    """The game on the table. Its `game` is never played on: each move is made on a copy."""

    game: AnyGame
    last: Entry
    log: tuple[Line, ...] = ()
    undoable: tuple[tuple[AnyGame, Event], ...] = ()
    """The moves that can be taken back, all by one seat, each with the game as it was before."""
    bot_moves: tuple[int, ...] = ()
    """Which of the game's moves a bot made."""
    movers: bytes = b""
    """The seat that made each of the game's moves."""

    def can_undo(self, seat: int) -> bool:
        return bool(self.undoable) and self.undoable[-1][1].seat == seat

    def with_receipt(self, receipt: str) -> "Play":
        return self._replace(last=Entry(self.last.seq, {**self.last.data, "receipt": receipt}))

    def after_move(self, move: str, **notes: object) -> "Play":
        game = self.game.copy()
        event = game.narrate(move)
        shuffles = game.shuffler.outcomes[len(self.game.shuffler.outcomes) :]
        data: Json = {"move": event.move, "shuffles": shuffles} if shuffles else {"move": event.move}
        return self._moved(game, event, Entry(self.last.seq + 1, {**data, **notes}))

    def after_undo(self) -> "Play":
        game, event = self.undoable[-1]
        entry = Entry(self.last.seq + 1, {"undo": True})
        log = self._logged(Line(entry.seq, event, undone=True))
        bot_moves = tuple(index for index in self.bot_moves if index < len(game.moves))
        return Play(game, entry, log, self.undoable[:-1], bot_moves, self.movers[:-1])

    def after_entry(self, entry: Entry) -> "Play":
        if "undo" in entry.data:
            return self.after_undo()
        game = self.game.copy()
        return self._moved(game, game.redo(entry.data["move"], list(entry.data.get("shuffles", ()))), entry)

    def _moved(self, game: AnyGame, event: Event, entry: Entry) -> "Play":
        # No undo once another seat has moved, even if that move is taken back, because it showed a card.
        earlier = self.undoable if self.can_undo(event.seat) else ()
        final = event.revealed or game.result is not None
        undoable = () if final else (*earlier, (self.game, event))
        bot_moves = (*self.bot_moves, len(self.game.moves)) if "bot" in entry.data else self.bot_moves
        log, movers = self._logged(Line(entry.seq, event)), self.movers + bytes([event.seat])
        return Play(game, entry, log, undoable, bot_moves, movers)

    def _logged(self, line: Line) -> tuple[Line, ...]:
        return (*self.log[1 - LOG_LENGTH :], line)


def dealt(game: AnyGame, seq: int) -> Play:
    """Any moves that it has already are logged as if they had led up to `seq`."""
    record = game.record()
    events = [event for _, event in records.steps(record) if event] if game.moves else []
    log = tuple(Line(at, event) for at, event in enumerate(events, seq + 1 - len(events)))
    movers = bytes(event.seat for event in events)
    return Play(game, Entry(seq, {"deal": record}), log[-LOG_LENGTH:], movers=movers)


def rebuild(entries: Sequence[Entry], known: Play | None = None) -> Play:
    """The game after `entries`, which begin with its deal or go on from `known`."""
    if known is None:
        known = dealt(records.replay(entries[0].data["deal"]), entries[0].seq)._replace(last=entries[0])
        entries = entries[1:]
    for entry in entries:
        if entry.seq != known.last.seq + 1:
            raise LookupError(f"entry {known.last.seq + 1} is missing")
        known = known.after_entry(entry)
    return known
