"""Whatever the readers of moves, positions and records are given, they accept it or refuse it clearly."""

import contextlib
import copy
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kortbord
from kortbord import IllegalMove, records
from kortbord.core import Refusal
from kortbord.games import GAMES
from tests.rules.tables import cards_in, played

quick = settings(max_examples=150, derandomize=True, deadline=None, database=None)
every_game = pytest.mark.parametrize("kind", GAMES.values())
WORDS = [
    "skipbo",
    "skittunnan",
    "free",
    "extra",
    "missed",
    "picks_up",
    "2C",
    "pass",
    "take",
    "players",
    "stock",
]
anything = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 14)
    | st.integers()
    | st.floats()
    | st.text(max_size=6)
    | st.sampled_from(WORDS),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(WORDS), inner, max_size=3),
    max_leaves=6,
)
RECORDS = {kind: played((kind, 3, {}), seed=1).record() for kind in GAMES.values()}


def damaged(data, value):
    """A copy with one part replaced or removed."""
    value = part = copy.deepcopy(value)
    while True:
        key = data.draw(st.sampled_from(list(part) if isinstance(part, dict) else range(len(part))))
        if not (isinstance(part[key], dict | list) and part[key] and data.draw(st.integers(0, 3))):
            break
        part = part[key]
    if data.draw(st.integers(0, 4)):
        part[key] = data.draw(anything)
    else:
        del part[key]
    return value


@every_game
@quick
@given(move=anything | st.text("hHsdpbrW0123456789-CDT \x1b\n", max_size=8))
def test_any_move_is_played_or_refused_in_printable_words(kind, move):
    game = kind(seed=1)
    legal = game.legal_moves()
    try:
        game.play(move)
    except IllegalMove as refusal:
        said = str(refusal)
    else:
        said = game.moves[-1]
        assert said in legal
    assert said.isprintable()


@every_game
@quick
@given(data=st.data())
def test_a_damaged_position_is_refused_or_can_be_played(kind, data):
    start = RECORDS[kind]["start"]
    with contextlib.suppress(Refusal):
        game = kind.from_position(damaged(data, start), seed=0)
        assert sorted(cards_in(game.position())) == sorted(cards_in(start))
        assert game.legal_moves()


@every_game
@quick
@given(data=st.data())
def test_a_damaged_record_is_refused_or_replays(kind, data):
    try:
        game = kortbord.replay(damaged(data, RECORDS[kind]))
    except Refusal:
        return
    assert kortbord.replay(json.loads(json.dumps(game.record()))).position() == game.position()


@quick
@given(
    data=st.binary(max_size=30)
    | st.tuples(anything, st.integers(0, 40)).map(lambda cut: json.dumps(cut[0]).encode("utf-16")[: cut[1]])
)
def test_any_bytes_are_read_or_refused(data):
    with contextlib.suppress(Refusal):
        assert isinstance(records.loads(data), dict)
