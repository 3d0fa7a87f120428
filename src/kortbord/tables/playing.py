"""Dealing, moving, taking back, and going on to the next game."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace

from kortbord.core import AnyGame, Json, Result
from kortbord.tables import history, keys, lobby, refusals
from kortbord.tables.finished import Finished, MatchStanding
from kortbord.tables.history import Play
from kortbord.tables.room import Room, Seat
from kortbord.tables.table import Caller, Table, require_host

FILLING_BOT = "normal"
LONGEST_GAME = 20_000
"""Moves and undos. It bounds what a table costs to load; real games stay under a tenth of it."""


def start(table: Table, caller: Caller, bots: Sequence[str] = ()) -> Table:
    """Free seats go to those of `bots` that do not sit here yet, in that order, or else to the usual one."""
    require_host(caller)
    if table.phase != "lobby":
        raise refusals.already_started()
    after = table.draft()
    seated = {seat.bot for seat in after.room.seats}
    unseated = (bot for bot in bots if bot not in seated)
    for seat in after.room.seats:
        if seat.is_free:
            seat.bot, seat.was_free = next(unseated, FILLING_BOT), True
    return _deal(after)


def next_game(
    table: Table,
    game_number: int,
    caller: Caller | None = None,
    game: str | None = None,
    seed: int | None = None,
    other_bots: Mapping[str, str] | None = None,
) -> Table:
    """The match's next game, a rematch, or the host's other `game`. Two who ask for it get it once.

    Between matches, the host can have each bot replaced as `other_bots` says.
    """
    if game_number < table.room.game_number:
        finished = table.room.finished
        is_last = finished is not None and finished.number == game_number
        return see_result(table, caller, finished.id) if caller and finished and is_last else table
    if game_number > table.room.game_number:
        raise refusals.stale()
    if table.phase != "over" or table.room.by_message:
        raise refusals.not_over()
    after = table.draft()
    room = after.room
    if caller:
        _see(room, caller)
    if caller and game is not None:
        require_host(caller)
        if room.lesson:
            raise refusals.lesson_is_fixed()
        lobby.change_game(room, game, caller)
        lobby.check(room)
    if not room.match_goes_on():
        room.sheet = []
        if caller and other_bots:
            require_host(caller)
            for seat in room.seats:
                seat.bot = other_bots.get(seat.bot or "", seat.bot)
    return _deal(after, seed)


def see_result(table: Table, caller: Caller, result: str | None = None) -> Table:
    """The caller's players have seen how that game ended, or any game."""
    after = table.draft()
    _see(after.room, caller, result)
    return table if after.room == table.room else after


def _see(room: Room, caller: Caller, result: str | None = None) -> None:
    for _, person in room.people():
        if person.id in caller.ids and result in (None, person.unseen):
            person.unseen = None


def back_to_lobby(
    table: Table, caller: Caller, game_number: int | None = None, *, keep: bool = False, abandon: bool = False
) -> Table:
    """`keep` keeps a match going. `abandon` stops a game in play, which then has no result and no record."""
    require_host(caller)
    if game_number not in (None, table.room.game_number):
        raise refusals.stale()
    if table.phase == "lobby" and (keep or not table.room.sheet):
        return table
    if table.phase == "playing" and not abandon:
        raise refusals.not_over()
    after = table.draft()
    room = after.room
    if not (keep and room.match_goes_on()):
        lobby.end_match(room, caller)
    if table.phase == "playing":
        room.stopped = room.announce("abandoned", caller.seat, caller.name, caller.name)
        room.seats = [Seat() if seat.was_free else seat for seat in room.seats]
    elif table.phase == "over":
        _see(room, caller)
    after.play = room.deal_seq = None
    for seat in room.seats:
        seat.stand_in = None
    return after


def place(table: Table, game: AnyGame) -> Table:
    """Puts a given game on a table in the lobby, as its next deal."""
    return _put_on(table.draft(), game)


def go_on_from(draft: Table, game: AnyGame) -> Table:
    """Makes a game that another phone has played on the table's only one, in place of an earlier copy."""
    room, known = draft.room, len(draft.play.game.moves) if draft.play else 0
    room.game_number, room.finished, room.sheet = 0, None, []
    draft.seq += max(len(game.moves) - known - 1, 0) if draft.play else len(game.moves)
    _put_on(draft, game)
    if draft.play and game.result:
        _finish(draft, draft.play, game.result)
    return draft


def _deal(draft: Table, seed: int | None = None) -> Table:
    room = draft.room
    if room.lesson:
        return _put_on(draft, room.kind.from_position(room.kind.lesson()))
    return _put_on(draft, room.kind(len(room.seats), seed=seed, first=room.next_first, **room.rules()))


def _put_on(draft: Table, game: AnyGame) -> Table:
    room = draft.room
    room.first, room.chosen_first = game.options["first"], None
    room.game_number += 1
    draft.seq = room.deal_seq = draft.seq + 1
    draft.play = history.dealt(game, draft.seq)
    for seat in room.seats:
        seat.left = []
    return draft


def move(table: Table, caller: Caller, seq: int, text: str) -> Table:
    _require_current(table, seq)
    # The turn is checked before the rules are asked: their reasons tell what the seat to move holds.
    return _advance(table, _own_turn(table, caller).after_move(text))


def bot_move(table: Table, seq: int, text: str) -> Table:
    _require_current(table, seq)
    if table.bot_to_move is None:
        raise refusals.stale()
    return _advance(table, table.in_play().after_move(text, bot=True))


def undo(table: Table, caller: Caller, seq: int) -> Table:
    _require_current(table, seq)
    if seat_that_can_undo(table, caller) is None:
        raise refusals.cannot_undo()
    return _advance(table, table.in_play().after_undo())


def seat_that_can_undo(table: Table, caller: Caller) -> int | None:
    seats = (seat for seat in caller.seats if not table.room.seats[seat].stand_in)
    return next((seat for seat in seats if table.play and table.play.can_undo(seat)), None)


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
    if play.game.turn not in caller.seats:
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
    _finish(after, play, play.game.result)
    return after


def _finish(draft: Table, play: Play, result: Result) -> None:
    room, code = draft.room, draft.code
    # The id comes from how the cards lie, so that every copy of the table agrees on it.
    name = keys.id_for(json.dumps([code, room.game_number, play.game.position()], sort_keys=True), "result")
    game = Finished(
        name,
        room.game,
        room.occupants(),
        result,
        draft.rules(),
        code,
        room.game_number,
        metres=room.settings.metres,
        lesson=room.lesson,
        stand_in=_mostly_stood_in(room, play),
    )
    room.sheet.append(game)
    goal = room.goal()
    match = None if goal is None else MatchStanding(len(room.sheet), goal, *room.standing())
    room.finished, room.stopped = replace(game, match=match), None
    for seat in room.seats:
        seat.was_free = False
    for _, person in room.people():
        person.unseen = name


def stand_in_moves(room: Room, play: Play) -> list[int]:
    """Which of the game's moves a bot made in a seat that has people."""
    return [index for index in play.bot_moves if room.seats[play.movers[index]].people]


def _mostly_stood_in(room: Room, play: Play) -> bool:
    """A seat that its people left to a bot counts too: nobody beat them, and nobody beat the bot."""
    stood_in = [play.movers[index] for index in stand_in_moves(room, play)]
    return any(
        (seat.left and not seat.people) or 2 * stood_in.count(number) > play.movers.count(number)
        for number, seat in enumerate(room.seats)
    )
