"""Playing one batch of games. It needs nothing but its arguments, so it can run anywhere."""

import contextlib
import time
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from kortbord import bots, records
from kortbord.arena import compiled
from kortbord.arena.control import RunControl, Stopped
from kortbord.arena.entrants import Level
from kortbord.arena.failures import Failure, Forfeit, one_line
from kortbord.arena.plan import Plan
from kortbord.arena.players import Player, play_checked
from kortbord.arena.tally import WHOLE_WIN, BotTally, Deal, Tally
from kortbord.core import AnyGame, Json

MOST_OUTSIDERS = 12
"""How many outside bots one batch keeps running at a time."""


class Batch(NamedTuple):
    tally: Tally
    records: dict[int, str]
    """The text to save, by game number."""


def get_ready(plans: Sequence[Plan]) -> None:
    """Checks, loads and compiles all that the games need, so that none of it counts as playing time."""
    for plan in plans:
        for entrant in plan.entrants:
            entrant.check()
            if isinstance(entrant, Level):
                bots.create(entrant.name, compiled=True).warm_up(plan.game)
        if plan.compiled:
            compiled.play_batch(plan, range(0))


def play_batch(plan: Plan, numbers: range, control: RunControl | None = None) -> Batch:
    control = control or RunControl()
    if plan.compiled:
        return Batch(compiled.play_batch(plan, range(0) if control.stop.value else numbers), {})
    run = _BatchRun(plan, control)
    at_a_time = max(1, MOST_OUTSIDERS // max(1, plan.outsiders))
    with contextlib.suppress(Stopped):
        for first in range(0, plan.seats, at_a_time):
            run.play_seatings(numbers, range(plan.seats)[first : first + at_a_time])
    return run.batch()


class _BatchRun:
    def __init__(self, plan: Plan, control: RunControl) -> None:
        self._plan, self._control = plan, control
        self._tally = Tally.empty(plan.seats)
        self._records: dict[int, str] = {}
        self._winning_bots: defaultdict[int, list[list[int]]] = defaultdict(list)
        """For each game of each deal."""

    def play_seatings(self, numbers: range, seatings: range) -> None:
        """Each seating has players of its own, so that nobody meets a deal twice."""
        plan = self._plan
        with contextlib.ExitStack() as cleanup:
            players = {
                seating: [
                    cleanup.enter_context(
                        contextlib.closing(entrant.player(plan.timeout, self._control, plan.show_output))
                    )
                    for entrant in plan.entrants
                ]
                for seating in seatings
            }
            for number in numbers:
                if number % plan.seats in players:
                    self._play_game(number, players[number % plan.seats])

    def _play_game(self, number: int, players: list[Player]) -> None:
        plan, game = self._plan, self._plan.deal(number)
        bot, started = 0, False
        try:
            for bot, player in enumerate(players):
                player.start_game(plan.game_id(number), plan.dice_seed(number, bot))
            started = True
            while game.result is None and len(game.moves) < plan.max_moves:
                self._control.check()
                bot = plan.bot_in(game.turn, number)
                _move(game, players[bot], self._tally.bots[bot])
        except Forfeit as forfeit:
            name = plan.entrants[bot].name
            message = (
                f"Game {number + 1}, move {len(game.moves) + 1}: bot {bot + 1} ({one_line(name)}) {forfeit}"
            )
            question = self._question(number, game, bot) if started else None
            self._count_forfeit(
                number, game, bot, Failure(name, message, players[bot].fail(forfeit), question)
            )
        else:
            ending, winners = (game.result.reason, game.result.winners) if game.result else ("cut_off", ())
            self._count(number, game, ending, winners)

    def _question(self, number: int, game: AnyGame, bot: int) -> Json:
        """Made anew, since a class may have changed the view that it was given."""
        return {
            "view": game.view(game.turn).to_dict(),
            "legal": list(map(str, game.legal_moves())),
            "game_id": self._plan.game_id(number),
            "seed": self._plan.dice_seed(number, bot),
        }

    def _count_forfeit(self, number: int, game: AnyGame, bot: int, failure: Failure) -> None:
        """Its side loses, and the others share the win."""
        seats = range(self._plan.seats)
        losers = game.team((bot + number) % len(seats))
        self._tally.bots[bot].forfeits += 1
        self._tally.failures.append((number, failure))
        self._count(number, game, "forfeit", [seat for seat in seats if seat not in losers])

    def _count(self, number: int, game: AnyGame, ending: str, winners: Sequence[int]) -> None:
        plan = self._plan
        self._winning_bots[number // plan.seats].append([plan.bot_in(seat, number) for seat in winners])
        self._tally.endings[ending] += 1
        self._tally.moves += len(game.moves)
        self._control.played.value += 1
        if plan.explain:
            about = {
                "game_number": number + 1,
                "game_id": plan.game_id(number),
                "seed": plan.dice_seed(number, 0),
            }
            self._tally.mistakes.add_game(game, number % plan.seats, about)
        if plan.keep_records:
            names = [plan.entrants[plan.bot_in(seat, number)].name for seat in range(plan.seats)]
            notes = {"game_id": plan.game_id(number), "ending": ending, "winners": list(winners)}
            self._records[number] = records.dumps({**game.record(), "names": names, "arena": notes})

    def batch(self) -> Batch:
        for games in self._winning_bots.values():
            for bot, tally in enumerate(self._tally.bots):
                won = sum(WHOLE_WIN // len(winners) for winners in games if bot in winners)
                tally.deals[Deal(len(games), won)] += 1
        return Batch(self._tally, self._records)


def _move(game: AnyGame, player: Player, tally: BotTally) -> None:
    view, legal, timed = game.view(game.turn).to_dict(), game.legal_moves(), not player.starting
    began = time.perf_counter()
    move = player.choose(view, legal)
    seconds = time.perf_counter() - began
    if timed:
        tally.timed_moves += 1
        tally.seconds += seconds
        tally.slowest = max(tally.slowest, seconds)
    play_checked(game, move)
