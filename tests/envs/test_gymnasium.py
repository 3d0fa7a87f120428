import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env

from kortbord import arena
from kortbord.envs import encode, encode_record
from kortbord.envs.gymnasium import Environment
from kortbord.envs.policy import PolicyBot
from tests.envs.tables import VARIED, at


class FirstAction(PolicyBot):
    def act(self, observation, action_mask):
        self.given = observation.tolist(), action_mask.tolist(), self.split(observation)["hand"].tolist()
        return action_mask.argmax()


@pytest.mark.filterwarnings("error")
@at([*VARIED, ("skipbo", {"stock": [5, 30], "stock_reward": 0.1, "opponent": "random"})])
def test_passes_gymnasiums_checker(name, options):
    check_env(gymnasium.make(f"kortbord/{name}-v0", **options).unwrapped)


@at(VARIED)
def test_the_mask_is_the_legal_moves_and_a_policy_bot_is_given_what_the_agent_is(name, options):
    env, bot = Environment(name, **options), FirstAction()
    (seen, info), terminated = env.reset(seed=1), False
    while not terminated:
        legal = env.game.legal_moves()
        assert {env.moves[action] for action in env.action_masks().nonzero()[0]} == set(legal)
        move = bot.choose(env.game.view(env.seat).to_dict(), list(map(str, legal)))
        assert bot.given == (seen.tolist(), info["action_mask"].tolist(), env.split(seen)["hand"].tolist())
        seen, reward, terminated, truncated, info = env.step(env.moves.index(move))
        assert not truncated
        assert terminated or reward == 0
    assert info["won"] == (reward >= 0) == (env.seat in env.game.result.winners)
    assert not info["action_mask"].any()


def test_stock_cards_are_rewarded_on_request_and_the_agent_gets_every_seat():
    env, seats = Environment("skipbo", stock=6, stock_reward=0.5), set()
    for seed in range(8):
        env.reset(seed=seed)
        earned, terminated = 0, False
        while not terminated:
            _, reward, terminated, _, info = env.step(env.moves.index(env.game.legal_moves()[0]))
            earned += reward
        assert earned == 0.5 * (6 - env.game.cards_left()[env.seat]) + (1 if info["won"] else -1)
        seats.add(env.seat)
    assert seats == {0, 1}


def test_an_action_outside_the_mask_loses_and_says_why():
    env = Environment("skipbo", seat=0)
    env.reset(seed=1)
    with pytest.raises(ValueError, match="not an action"):
        env.step(999)
    _, reward, terminated, _, info = env.step(env.moves.index("pass"))
    assert (reward, terminated, env.game.moves) == (-1, True, [])
    assert "pass only with an empty hand" in info["illegal_move"]
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


def test_a_game_that_reaches_the_cut_off_is_truncated():
    env = Environment("skipbo", seat=0, max_moves=1)
    _, info = env.reset(seed=1)
    assert env.step(info["action_mask"].argmax())[1:4] == (0, False, True)


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"stock_reward": 1}, "no stocks"), ({"seat": 2}, "seat"), ({"opponent": "clever"}, "clever")],
)
def test_a_wrong_option_is_named(options, cause):
    with pytest.raises(ValueError, match=cause):
        Environment("skittunnan", **options)


def test_a_policy_plays_in_the_arena():
    report = arena.run("skittunnan", [FirstAction, "easy", "easy"], 3, seed=1)
    assert (report.games, report.forfeited) == (3, 0)


@at(VARIED)
def test_a_view_and_a_record_are_encoded_as_the_agent_saw_them(name, options):
    env, rows = Environment(name, **options), []
    (seen, info), terminated = env.reset(seed=2), False
    while not terminated:
        view, legal = env.game.view(env.seat), env.game.legal_moves()
        rows.append([seen.tolist(), info["action_mask"].tolist(), env.moves.index(legal[0])])
        for given in (view, view.to_dict()):
            assert [array.tolist() for array in encode(given, legal)] == rows[-1][:2]
        seen, reward, terminated, _, info = env.step(rows[-1][2])
    arrays = encode_record(env.game.record())
    mine = arrays["seat"] == env.seat
    columns = (arrays[key][mine].tolist() for key in ("observation", "action_mask", "action"))
    assert list(map(list, zip(*columns, strict=True))) == rows
    assert set(arrays["payoff"][mine]) == {reward}
