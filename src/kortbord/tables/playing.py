"""Dealing, moving, taking back, and going on to the next game."""

from dataclasses import replace

from kortbord.core import Json
from kortbord.tables import history, refusals
from kortbord.tables.history import Play
from kortbord.tables.room import Finished
from kortbord.tables.table import Caller, Table, require_host

FILLING_BOT = "normal"
LONGEST_GAME = 20_000
"""Moves and undos. It bounds what a table costs to load; real games stay under a tenth of it."""


def start(table: Table, caller: Caller) -> Table:
    require_host(caller)
    if table.phase != "lobby":
        raise refusals.already_started()
    after = table.draft()
    for seat in after.room.seats:
        if seat.is_free:
            seat.bot = FILLING_BOT
    return _deal(after)


def next_game(table: Table, game_number: int) -> Table:
    """The match's next game, or a rematch. Two people asking for the same one get it once."""
    if game_number < table.room.game_number:
        return table
    if game_number > table.room.game_number:
        raise refusals.stale()
    if table.phase != "over":
        raise refusals.not_over()
    after = table.draft()
    if not after.room.match_goes_on():
        after.room.results = []
    return _deal(after)


def back_to_lobby(table: Table, caller: Caller) -> Table:
    require_host(caller)
    if table.phase == "lobby":
        return table
    if table.phase != "over":
        raise refusals.not_over()
    after = table.draft()
    after.play = after.room.deal_seq = None
    after.room.results = []
    for seat in after.room.seats:
        seat.stand_in = None
    return after


def _deal(draft: Table) -> Table:
    room = draft.room
    if room.lesson:
        game = room.kind.from_position(room.kind.lesson())
        room.finished = None  # its record would show this very deal
    else:
        room.first = (room.first + 1) % len(room.seats) if room.game_number else 0
        game = room.kind(len(room.seats), first=room.first, **room.chosen_rules)
    room.game_number += 1
    draft.seq = room.deal_seq = draft.seq + 1
    draft.play = history.dealt(game, draft.seq)
    for seat in room.seats:
        seat.sealed = False
    return draft


def move(table: Table, caller: Caller, seq: int, text: str) -> Table:
    _require_current(table, seq)
    # The turn is checked before the rules are asked: their reasons tell what the seat to move holds.
    return _advance(table, _own_turn(table, caller).after_move(text))


def bot_move(table: Table, seq: int, text: str) -> Table:
    _require_current(table, seq)
    if table.bot_to_move is None:
        raise refusals.stale()
    return _advance(table, table.in_play().after_move(text))


def undo(table: Table, caller: Caller, seq: int) -> Table:
    _require_current(table, seq)
    if not can_undo(table, caller):
        raise refusals.cannot_undo()
    return _advance(table, table.in_play().after_undo())


def can_undo(table: Table, caller: Caller) -> bool:
    if table.play is None or table.room.seats[caller.seat].stand_in:
        return False
    return table.play.can_undo(caller.seat)


def question(table: Table) -> tuple[Json, list[str]]:
    """All that a bot is told: the view of the seat to move, and its legal moves."""
    game = table.in_play().game
    return game.view(game.turn).to_dict(), [str(move) for move in game.legal_moves()]


def hint_question(table: Table, caller: Caller) -> tuple[Json, list[str]]:
    if not table.room.settings.hints:
        raise refusals.hints_off()
    _own_turn(table, caller)
    return question(table)


def _require_current(table: Table, seq: int) -> None:
    if seq != table.seq:
        raise refusals.stale()


def _own_turn(table: Table, caller: Caller) -> Play:
    play = table.in_play()
    if play.game.turn != caller.seat:
        raise refusals.not_your_turn()
    if table.bot_to_move:
        raise refusals.bot_is_playing()
    return play


def _advance(table: Table, play: Play) -> Table:
    """Only the last move of a game changes the room, so the others cost the same however long the match."""
    seq, deal_seq = play.last.seq, table.room.deal_seq or 0
    if seq - deal_seq > LONGEST_GAME:
        raise refusals.too_long()
    if play.game.result is None:
        return replace(table, rev=table.rev + 1, seq=seq, play=play)
    after = replace(table.draft(), seq=seq, play=play)
    room = after.room
    room.results.append(play.game.result)
    room.finished = Finished(deal_seq, seq, [seat.names for seat in room.seats], [s.bot for s in room.seats])
    return after
