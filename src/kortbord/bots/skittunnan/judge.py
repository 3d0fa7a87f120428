"""Skittunnan for the coach. Chances are those of ordinary players, not of experts."""

import random
from collections.abc import Iterator, Sequence

from kortbord.bots.judging import Lesson, Verdict, kind_of
from kortbord.bots.skittunnan import endgame, expert, move_for, net
from kortbord.bots.skittunnan.knowledge import Knowledge, action_of, count_suits, read
from kortbord.bots.skittunnan.reasons import reasons_to_prefer
from kortbord.bots.skittunnan.sentences import KINDS, LESSONS, describe, say
from kortbord.core import Text, join
from kortbord.skittunnan import Game, Move, View

BORNE_OUT_AT_TWO = 0.6
"""The share of the gap between two ratings that shows in ordinary players' results. With more seats, all."""
DOUBT = 0.03
"""The net cannot be trusted to rank two choices that are closer than this."""
SEEN_AHEAD = 2
"""An ordinary player is expected to find a win that is this few turns away."""


def chances(view: View) -> list[float]:
    known = read(view)
    forecasts = [_forecast(known, action) for action in known.actions()]
    return [sum(column) / len(forecasts) for column in zip(*forecasts, strict=True)]


rough_chances = chances


def weigh(view: View, played: Sequence[str]) -> Verdict | None:
    """A play has two choices only when it opens with a hand card in the ring phase; the dearer one counts."""
    verdicts = []
    for index, seen in enumerate(_views(view, played)):
        known, made = read(seen), action_of(played[index])
        if len(known.actions()) > 1 and not known.ends_with_this_card:
            forecasts = _chance_after_each(seen, known)
            # The search is slow, and cannot find a mistake where no action is forecast to do better.
            in_doubt = max(forecasts.values()) > forecasts[made] + DOUBT
            best = _best_action(known, made) if in_doubt else made
            moves = [*seen.hand, *(f"r{place}" for place in seen.ring)]
            move = played[index] if best == made else move_for(best, seen, moves, random.Random(0))
            verdicts.append(Verdict(forecasts[best], forecasts[made], (*played[:index], move), DOUBT))
    return max(verdicts, key=lambda verdict: verdict.best - verdict.played, default=None)


def explain(view: View, played: Sequence[str], better: Sequence[str], names: Sequence[Text]) -> Lesson:
    pairs = list(zip(map(action_of, better), map(action_of, played), strict=False))
    at = next((at for at, (best, made) in enumerate(pairs) if best != made), len(pairs) - 1)
    known, (best, made) = read(list(_views(view, better))[at]), pairs[at]
    code = reasons_to_prefer(known, best, made, expert.decide(known) == (best, True))[0]
    reason = say(LESSONS[code], known, names, best, made)
    return Lesson(join(spell_out(view, better)), reason, kind_of(code, KINDS))


def spell_out(view: View, moves: Sequence[str]) -> list[Text]:
    return list(map(describe, map(read, _views(view, moves)), map(action_of, moves)))


def redeals(game: Game, move: str, dice: random.Random) -> Iterator[tuple[Game, float]]:
    """One for each suit in the ring."""
    place, in_ring = Move(move).place, count_suits(game.ring.values())
    for suit, other in {action_of(card): other for other, card in game.ring.items()}.items():
        twin = game.copy()
        twin.ring[place], twin.ring[other] = twin.ring[other], twin.ring[place]
        yield twin, in_ring[suit] / len(game.ring)


def _best_action(known: Knowledge, made: int) -> int:
    """The expert's, unless the one made is proved to win as well."""
    best, forced_win = expert.decide(known)
    return made if forced_win and endgame.quickest_win(known, [made]) is not None else best


def _chance_after_each(view: View, known: Knowledge) -> dict[int, float]:
    """By action. The forecast says how the mover stands, but the player's net tells actions apart better."""
    ratings = {action: net.rate(known, action) for action in known.actions()}
    usual, mean = chances(view)[known.turn], sum(ratings.values()) / len(ratings)
    trust = BORNE_OUT_AT_TWO if known.players == 2 else 1
    return {
        action: min(0.99, max(0.01, usual + trust * (rating - mean)))
        if (wins := _foreseen(known, action)) is None
        else float(wins)
        for action, rating in ratings.items()
    }


def _forecast(known: Knowledge, action: int) -> list[float]:
    if (wins := _foreseen(known, action)) is None:
        return net.forecast(known, action)
    return [float(wins == (seat == known.turn)) for seat in range(known.players)]


def _foreseen(known: Knowledge, action: int) -> bool | None:
    return endgame.result_within(known, action, SEEN_AHEAD) if endgame.can_solve(known) else None


def _views(view: View, play: Sequence[str]) -> Iterator[View]:
    """The view before each move. Only a play's last move can turn up a card, so any deal will do."""
    yield view
    if len(play) > 1:
        game = Game.sample(view, seed=0)
        for move in play[:-1]:
            game.play(move)
            yield game.view(view.turn)
