"""Skittunnan for the coach. Chances come from playouts between ordinary players, not between experts."""

import random
from collections.abc import Iterator, Sequence

from kortbord.bots.judging import Lesson, Verdict
from kortbord.bots.skittunnan import expert
from kortbord.bots.skittunnan.expert import deals
from kortbord.bots.skittunnan.expert.checking import some_game
from kortbord.bots.skittunnan.expert.playouts import UNDECIDED, play_out
from kortbord.bots.skittunnan.expert.simulator import Array
from kortbord.bots.skittunnan.reasons import contrasts, lays_freely
from kortbord.bots.skittunnan.sentences import say
from kortbord.core import Json, Text
from kortbord.skittunnan import Move

DEALS = 1200
MASTERS = 0.25
SHARPNESS = 1.2
"""Real players keep a lead better than the imagined ones, so odds are raised to this power."""
STANDARD_ERRORS = 3
"""A difference that is nothing but noise is this large about once in 700 times."""


def chances(view: Json) -> list[float]:
    return list(map(float, _chances(_play_out(view, [UNDECIDED]))[0]))


def weigh(view: Json, played: Sequence[str]) -> Verdict | None:
    """A play has two choices only when it opens with a hand card in the ring phase; the dearer one counts."""
    verdicts = [_weigh_choice(seen, played[:index], played[index]) for index, seen in _choices(view, played)]
    return max(verdicts, key=lambda verdict: verdict.best - verdict.played - verdict.doubt, default=None)


def explain(view: Json, played: Sequence[str], better: Sequence[str], names: Sequence[Text]) -> Lesson:
    index = len(better) - 1
    seen, move = dict(_choices(view, played))[index], better[index]
    code = contrasts(seen, move, played[index], _expert_choice(seen).forced_wins)[0]
    action = "lay_instead" if lays_freely(seen) else "open_instead" if Move(move).card else "pick_instead"
    return Lesson(say(action, seen, move, names), say(code, seen, move, names, played[index]))


def _play_out(view: Json, moves: list[int]) -> Array:
    table, unseen = deals.lay_out(view)
    table["dice"] += 1  # other deals than the expert chose by, or its lucky draws would count twice
    return play_out(table, unseen, moves, DEALS, MASTERS, as_expert=False)[0]


def _chances(shares: Array) -> Array:
    """By move and seat."""
    odds = shares.mean(axis=1) ** SHARPNESS
    return odds / odds.sum(axis=1, keepdims=True)


def _expert_choice(view: Json) -> expert.Choice:
    return expert.decide(view, some_game(view).legal_moves(), random.Random(0))


def _weigh_choice(view: Json, before: Sequence[str], move: str) -> Verdict:
    seat, choice = view["seat"], _expert_choice(view)
    made, best = expert.simulator_move(move), expert.simulator_move(choice.move)
    if made == best or made in choice.forced_wins:
        usual, result = _chances(_play_out(view, [UNDECIDED, made]))[:, seat].tolist()
        return Verdict(result, result, (*before, move), usual=usual)
    shares = _play_out(view, [UNDECIDED, made, best])
    usual, result, better = _chances(shares)[:, seat].tolist()
    error = SHARPNESS * float((shares[2, :, seat] - shares[1, :, seat]).std()) / DEALS**0.5
    return Verdict(better, result, (*before, choice.move), STANDARD_ERRORS * error, usual)


def _choices(view: Json, played: Sequence[str]) -> Iterator[tuple[int, Json]]:
    """The places in a play where more than one thing could be done, each with the view at that moment."""
    game = some_game(view)
    for index, move in enumerate(played):
        if len(set(map(expert.simulator_move, game.legal_moves()))) > 1:
            taken = [
                [card for card in cards if card not in played[:index]] for cards in view.get("taken", ())
            ]
            yield index, game.view(game.turn).to_dict() | {"taken": taken, "lacks": view.get("lacks")}
        game.play(move)
