"""The native vector environment must be Gymnasium's own loop over single ones, only faster."""

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from gymnasium.wrappers.vector import RecordEpisodeStatistics

from kortbord import IllegalMove
from kortbord.envs.skipbo import vector

NAME = "kortbord/skipbo-v0"
TABLES = [
    *({"players": players} for players in range(2, 7)),
    {"players": 4, "partners": True, "stock_reward": 0.25},
    {"players": 8, "partners": True, "stock": 3, "first": 5, "opponent": "random"},
    {"players": 4, "stuck": "ends", "seat": 2, "opponent": "random", "stock_reward": 1},
    {"players": 4, "opponent": "random"},
    {"players": 6, "stock": 1},
    {"stock": [2, 9], "first": 1, "max_moves": 30},
    {"stock": 3, "opponent": "expert"},
]


def pair(mode=AutoresetMode.NEXT_STEP, **options):
    native = gymnasium.make_vec(NAME, 3, autoreset_mode=mode, **options)
    assert isinstance(native, vector.VectorEnvironment)
    return native, gymnasium.make_vec(NAME, 3, "sync", {"autoreset_mode": mode}, **options)


def plain(value):
    """Of an `info`, the places that are filled. Only a single environment words a refusal."""
    if isinstance(value, dict):
        return {
            key: [plain(row) for row in value[key][value[f"_{key}"]]]
            for key in value
            if key.lstrip("_") == key and key not in ("illegal_move", "final_info")
        } | {"illegal": plain(value.get("_illegal_move"))}
    if isinstance(value, tuple):
        return list(map(plain, value))
    return value.tolist() if isinstance(value, np.ndarray | np.generic) else value


def play_side_by_side(native, looped, steps, mistakes=0.002):
    """Yields what each step gave. The agents mostly build, and now and then leave the mask."""
    dice, (_, info) = np.random.default_rng(1), native.reset(seed=5)
    assert plain(native.reset(seed=5)) == plain(looped.reset(seed=5))
    eagerness = np.array([0.9 * (move.kind == "build") for move in native.moves])
    for _ in range(steps):
        liking = info["action_mask"] * (eagerness + dice.random(info["action_mask"].shape))
        actions = np.where(dice.random(3) < mistakes, liking.argmin(1), liking.argmax(1))
        *_, info = given = native.step(actions)
        expected = looped.step(actions)
        assert plain(given) == plain(expected)
        if "final_info" in info:
            assert plain(info["final_info"]).get("won") == plain(expected[-1]["final_info"]).get("won")
        yield given


@pytest.mark.parametrize("options", TABLES, ids=str)
def test_it_plays_the_single_environments_games_step_for_step(options):
    native, looped = pair(**options)
    assert (native.observation_space, native.action_space) == (looped.observation_space, looped.action_space)
    steps = list(play_side_by_side(native, looped, 60 if options.get("opponent") == "expert" else 500))
    assert any("won" in info for *_, info in steps)
    assert any(truncated.any() for *_, truncated, _ in steps) == ("max_moves" in options)


def test_it_can_reset_in_the_step_that_ends_an_episode():
    steps = list(play_side_by_side(*pair(AutoresetMode.SAME_STEP, stock=2), 200, mistakes=0.02))
    assert {"won", "illegal_move"} <= {key for *_, info in steps for key in info.get("final_info", ())}


def test_without_autoreset_it_waits_for_a_reset_of_the_games_that_ended():
    native, looped = pair(AutoresetMode.DISABLED, stock=1)
    ended = next(step[2] for step in play_side_by_side(native, looped, 200) if step[2].any())
    with pytest.raises(gymnasium.error.ResetNeeded):
        native.step([0, 0, 0])
    ours, theirs = (env.reset(options={"reset_mask": ended})[0] for env in (native, looped))
    assert ours.tolist() == theirs.tolist()


def test_what_is_no_action_is_refused_and_changes_nothing():
    env = RecordEpisodeStatistics(gymnasium.make_vec(NAME, 2))
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step([0, 0])
    seen, info = env.reset(seed=[4, 4])
    assert env.unwrapped.split(seen)["discards"].shape == (2, 2, 4, 5, 13)
    legal = info["action_mask"].argmax(1)
    for actions, error in [([legal[0], 145], IllegalMove), ([legal[0], -1], IllegalMove), ([1], ValueError)]:
        with pytest.raises(error):
            env.step(actions)
    seen, *_ = env.step(legal)
    assert seen[0].tolist() == seen[1].tolist()


def test_other_opponents_and_a_python_without_numba_get_the_loop(monkeypatch):
    looped = [gymnasium.make_vec(NAME, 2, opponent="fox"), gymnasium.make_vec("kortbord/skittunnan-v0", 2)]
    monkeypatch.setattr(vector, "can_compile", lambda: False)
    for env in (*looped, gymnasium.make_vec(NAME, 2)):
        assert isinstance(env, SyncVectorEnv)
        assert not env.step(env.reset(seed=1)[1]["action_mask"].argmax(1))[2].any()
