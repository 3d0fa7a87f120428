"""The client guesses what a move does, to show it at once. The guess must never contradict the rules."""

import json
import random

import pytest

from kortbord import skipbo, skittunnan

PREDICT = """async ([name, steps]) => {
  const root = document.querySelector("script[type=module]").src;
  const game = (await import(new URL(`${name}/play.js`, root))).default;
  return JSON.stringify(JSON.parse(steps).map(([view, legal, move]) => game.predict(view, legal, move)));
}"""


@pytest.mark.parametrize(
    "game",
    [
        skipbo.Game(2, seed=1),
        skipbo.Game(4, seed=2, partners=True, stock=8),
        skittunnan.Game(2, seed=3),
        skittunnan.Game(3, seed=4, ring_hand=True, empty_hand="picks_up"),
    ],
    ids=repr,
)
def test_a_predicted_move_agrees_with_the_rules(device, game):
    dice, steps, truths = random.Random(0), [], []
    while game.result is None:
        seat, legal = game.turn, game.legal_moves()
        move = dice.choice([move for move in legal if "-b" in move] or legal)
        steps.append([game.view(seat).to_dict(), legal, move])
        event = game.narrate(move)
        truths.append((event, game.view(seat).to_dict(), game.legal_moves()))
    guesses = json.loads(device().visit("/").page.evaluate(PREDICT, [game.name, json.dumps(steps)]))

    exact = 0
    for guess, (event, view, legal) in zip(guesses, truths, strict=True):
        if guess["event"]:
            assert guess["event"].items() <= event.to_dict().items()
        if event.revealed or event.ends_turn:
            continue
        shown = [key for key in ("hand", "hands", "build", "completed", "seats", "centre") if key in view]
        assert [guess["view"][key] for key in shown] == [view[key] for key in shown]
        assert sorted(guess["legal"]) == sorted(legal) or not (guess["legal"] or view["hand"])
        exact += 1
    assert exact
