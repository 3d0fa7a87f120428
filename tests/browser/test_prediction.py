"""What the client works out for itself must never contradict the rules."""

import json
import random

import pytest

from kortbord import IllegalMove, bots, skipbo, skittunnan

ASK_THE_GAME = """async ([name, method, calls]) => {
  const root = document.querySelector("script[type=module]").src;
  const game = (await import(new URL(`${name}/play.js`, root))).default;
  return JSON.stringify(JSON.parse(calls).map((call) => game[method](...call)));
}"""


def ask(device, game, method, calls):
    return json.loads(device().visit("/").page.evaluate(ASK_THE_GAME, [game, method, json.dumps(calls)]))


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
    guesses = ask(device, game.name, "predict", steps)

    exact = 0
    for guess, (event, view, legal) in zip(guesses, truths, strict=True):
        if guess["event"]:
            assert guess["event"].items() <= event.to_dict().items()
        assert guess.get("waits", False) == (event.ends_turn and event.kind in ("discard", "pass", "lay"))
        if event.revealed or event.ends_turn:
            assert guess["final"]
            continue
        shown = [key for key in ("hand", "hands", "build", "completed", "seats", "centre") if key in view]
        assert [guess["view"][key] for key in shown] == [view[key] for key in shown]
        assert sorted(guess["legal"]) == sorted(legal) or not (guess["legal"] or view["hand"])
        exact += 1
    assert exact


@pytest.mark.parametrize("stuck", ["gather", "ends"])
def test_a_pass_is_known_to_gather_the_cards_or_to_end_the_game(device, stuck):
    game, steps, truths = skipbo.Game(4, seed=1, stuck=stuck), [], []
    while game.result is None:
        view, legal = game.view(game.turn).to_dict(), game.legal_moves()
        stock_first = sorted(legal, key=lambda move: (move[0] != "s", "-b" in move))
        event = game.narrate(stock_first[0])
        if event.kind == "pass":
            steps.append([view, legal, "pass"])
            truths.append((event.to_dict().get("gathered"), game.result, game.view(None).to_dict()))
    assert game.result.reason == "blocked"
    assert any(gathered for gathered, *_ in truths) == (stuck == "gather")
    warnings = ask(device, "skipbo", "instruction", [[view, legal, None] for view, legal, _ in steps])
    guesses = ask(device, "skipbo", "predict", steps)
    for guess, warning, (gathered, result, after) in zip(guesses, warnings, truths, strict=True):
        assert guess["event"].get("gathered") == gathered
        assert ("gathered" in warning, "game ends" in warning) == (bool(gathered), bool(result))
        for seat, truth in zip(guess["view"]["seats"], after["seats"], strict=True):
            assert seat["discards"] == truth["discards"]


def test_a_whole_skipbo_game_takes_at_most_1_4_taps_a_move_and_one_tap_is_never_a_trap(device):
    calls, moves, games = [], [], []
    for seed in range(10):
        game, bot = skipbo.Game(2, seed=seed), bots.create("normal", seed=seed)
        while game.result is None:
            view, legal = game.view(game.turn).to_dict(), game.legal_moves()
            move = str(bot.choose(view, legal))
            if game.turn == 0:
                calls.append([view, legal, move.split("-")[0]])
                moves.append(move)
                games.append(game.copy())
            game.play(move)

    taps = 0
    for usual, move, game in zip(ask(device, "skipbo", "usualMove", calls), moves, games, strict=True):
        if not usual:
            taps += 1 if move == "pass" else 2
            continue
        made, meant = game.copy().narrate(usual), game.narrate(move)
        was_meant = made.details["number"] == meant.details.get("number")
        assert was_meant or not made.revealed
        # At worst: the tap, Undo, the card and its place.
        taps += 1 if was_meant else 4
    print(f"{taps} taps for {len(moves)} moves: {taps / len(moves):.2f}")
    assert taps / len(moves) <= 1.4


@pytest.mark.parametrize(
    "game", [skipbo.Game(2, seed=1, stock=15), skittunnan.Game(2, seed=4, empty_hand="picks_up")], ids=repr
)
def test_a_wrong_gesture_is_refused_in_the_words_of_the_rules(device, game):
    dice, calls, truths = random.Random(0), [], []
    while game.result is None:
        view, legal = game.view(game.turn).to_dict(), game.legal_moves()
        if game.name == "skipbo":
            sources = {"s", *(move.split("-")[0] for move in legal)} - {"pass"}
            gestures = [
                (f"{source}-{pile}", source, pile) for source in sorted(sources) for pile in ("b1", "d1")
            ]
        else:
            spots = view["hand"][:2] + [f"r{place}" for place in view["ring"][:1]]
            gestures = [(spot, spot, None) for spot in spots]
        for move, source, target in gestures:
            if move not in legal:
                with pytest.raises(IllegalMove) as refusal:
                    game.play(move)
                calls.append([view, legal, source, target])
                truths.append(refusal.value.text.en)
        game.play(dice.choice([move for move in legal if "-b" in move] or legal))
    assert len(set(truths)) >= 4
    assert ask(device, game.name, "refusal", calls) == truths
