"""Worked cases: from a position, after some moves, this must hold."""

import json
from pathlib import Path

import pytest

from kortbord import IllegalMove
from kortbord.games import GAMES

CASES = [json.loads(line) for line in Path(__file__).with_name("cases.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_worked_case(case):
    game = GAMES[case["position"]["game"]].from_position(case["position"])
    for move in case["moves"]:
        assert move in game.legal_moves()
        game.play(move)

    view = game.view(None).to_dict()
    found = {
        "turn": game.turn,
        "hands": view.get("hands") or [seat["hand"] for seat in view["seats"]],
        "top": view["centre"][-1] if view.get("centre") else None,
        **(game.result.to_dict() if game.result else {}),
    }
    expected = dict(case["then"])
    for move in expected.pop("illegal", []):
        assert move not in game.legal_moves()
        with pytest.raises(IllegalMove):
            game.play(move)
    assert {key: found.get(key) for key in expected} == expected
    assert (game.result is not None) == ("winners" in expected)
