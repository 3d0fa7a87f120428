"""Skip-Bo's vector environment on the compiled rules. It plays the very games that single ones would."""

import random
from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, SyncVectorEnv, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from kortbord.bots.compiling import as_record, can_compile, compiled
from kortbord.bots.skipbo.compiled import rules, twister
from kortbord.bots.skipbo.expert.net import net_for
from kortbord.bots.skipbo.expert.plans import PLAIN_POSITIONS
from kortbord.bots.skipbo.expert.scratch import Scratch
from kortbord.bots.skipbo.expert.search import Search
from kortbord.bots.skipbo.expert.sight import Sight
from kortbord.core import Json, reading
from kortbord.envs.episodes import DEALS_TO_TRY, never_an_agents_move
from kortbord.envs.gymnasium import ILLEGAL_MOVE_REWARD, Environment
from kortbord.envs.skipbo import batch
from kortbord.skipbo.game import POINTS_FOR_WINNING, POINTS_PER_CARD

COMPILED_OPPONENTS = ("random", "easy", "expert", "owl")
Array = NDArray[Any]
AnyVectorEnv = VectorEnv[Any, Any, Any]


def make(num_envs: int = 1, autoreset_mode: str | AutoresetMode = "NextStep", **options: Any) -> AnyVectorEnv:
    """What `gymnasium.make_vec` calls. What cannot be compiled gets Gymnasium's loop over single ones."""
    count, mode = reading.whole_number(num_envs, "num_envs", 1, 10**6), AutoresetMode(autoreset_mode)
    single = Environment(**options)
    if can_compile() and single.opponent in COMPILED_OPPONENTS and single.render_mode is None:
        return VectorEnvironment(single, count, mode)
    return SyncVectorEnv([lambda: Environment(**options)] * count, autoreset_mode=mode)


class VectorEnvironment(AnyVectorEnv):
    def __init__(self, single: Environment, num_envs: int, autoreset_mode: AutoresetMode) -> None:
        self.num_envs, self.moves, self.split = num_envs, single.moves, single.split
        self.metadata = {"autoreset_mode": autoreset_mode}
        self.single_observation_space, self.single_action_space = (
            single.observation_space,
            single.action_space,
        )
        self.observation_space = batch_space(single.observation_space, num_envs)
        self.action_space = batch_space(single.action_space, num_envs)

        self._single, self._players = single, single.game.players
        options = single.game.options
        stocks, gathers = np.full(self._players, options["stock"]), options["stuck"] == "gather"
        self._table = stocks, options["partners"], gathers, options["first"], single.episodes.codec.max_moves
        self._games, self._episodes = np.zeros(num_envs, rules.GAME), np.zeros(num_envs, batch.EPISODE)
        self._dice = np.zeros((num_envs, 1 + self._players * (single.opponent == "random")), twister.TWISTER)
        self._generators: list[Any] = [None] * num_envs
        self._seen = np.zeros((num_envs, len(single.episodes.codec.highs)), np.uint8)
        self._masks = np.zeros((num_envs, len(self.moves)), np.int8)
        self._built, self._over = np.zeros(num_envs, np.int64), np.ones(num_envs, np.bool_)
        self._thinking: tuple[Any, ...] = ()
        if single.opponent in ("expert", "owl"):
            net, search = net_for(single.game.view(0), True), as_record(Search(cap=PLAIN_POSITIONS))
            self._thinking = as_record(Sight()), net, as_record(Scratch()), search

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Json | None = None
    ) -> tuple[Array, Json]:
        """Environment `n` gets `seed + n`, or its own from a list. `options` may have a `reset_mask`."""
        seeds = seed
        if seed is None or isinstance(seed, int):
            super().reset(seed=seed)
            seeds = [None if seed is None else seed + at for at in range(self.num_envs)]
        each = reading.list_of(seeds, "seed", lambda one, _: one, self.num_envs)
        chosen = np.arange(self.num_envs)[(options or {}).get("reset_mask", slice(None))]
        for at in chosen:
            if each[at] is not None or self._generators[at] is None:
                self._generators[at] = gymnasium.utils.seeding.np_random(each[at])[0].bit_generator
        self._deal(chosen)
        return self._seen.copy(), self._with_masks({})

    def step(self, actions: Any) -> tuple[Array, Array, Array, Array, Json]:
        mode, waiting, playing = self.metadata["autoreset_mode"], self._over.nonzero()[0], ~self._over
        if len(waiting) and (
            mode != AutoresetMode.NEXT_STEP or any(self._generators[at] is None for at in waiting)
        ):
            raise gymnasium.error.ResetNeeded("No game is on. Call reset() first.")
        chosen = playing.nonzero()[0]
        actions = self._read_actions(actions, chosen)
        compiled(batch.act)(self._games, self._episodes, chosen, self._dice, actions, self._masks)
        self._reply_and_observe(chosen)

        forfeited, over = self._episodes["forfeited"] & playing, self._over & playing
        finished = over & (self._games["ending"] != rules.PLAYING)
        rewards = np.where(playing, self._built * float(self._single.episodes.stock_reward), 0.0)
        rewards[forfeited] = ILLEGAL_MOVE_REWARD
        info = self._settle(finished, rewards) if finished.any() else {}
        if forfeited.any():
            self._add(info, "illegal_move", forfeited, ["The action is not in the mask."] * forfeited.sum())
        if mode == AutoresetMode.SAME_STEP and over.any():
            info = {"final_info": self._with_masks(info), "_final_info": over}
            self._add(info, "final_obs", over, self._seen[over])
            waiting = over.nonzero()[0]
        self._deal(waiting)
        terminated = finished | forfeited
        return self._seen.copy(), rewards, terminated, over & ~terminated, self._with_masks(info)

    def action_masks(self) -> NDArray[np.bool_]:
        return self._masks.astype(np.bool_)

    def _read_actions(self, given: Any, chosen: Array) -> Array:
        actions = np.asarray(given)
        if actions.shape != (self.num_envs,) or actions.dtype.kind not in "iu":
            raise ValueError(f"Give {self.num_envs} whole numbers, not {actions.dtype} in {actions.shape}.")
        for extreme in (np.min, np.max):  # Compiled code checks no bounds.
            self._single.episodes.codec.move(int(extreme(actions[chosen], initial=0)))
        return actions.astype(np.int64)

    def _deal(self, chosen: Array) -> None:
        """Takes from each generator what `Environment.reset` takes, in the same order."""
        starts = {at: self._start(at) for at in chosen.tolist()}
        for _ in range(DEALS_TO_TRY):
            if not len(chosen):
                return
            seeds = [[starts[at][0].getrandbits(64), *starts[at][1]] for at in chosen.tolist()]
            signed = np.array(seeds, np.uint64).view(np.int64)
            compiled(batch.deal_all)(self._games, self._episodes, chosen, self._dice, signed, self._table)
            self._reply_and_observe(chosen)
            chosen = chosen[self._over[chosen]]
        raise never_an_agents_move()

    def _start(self, at: int) -> tuple[random.Random, list[int]]:
        """Seats the agent. Gives the dice of the episode, and a seed for each seat's bot."""
        dice = random.Random(self._generators[at].random_raw(2).tobytes())
        seat = self._episodes["seat"][at] = self._single.choose_seat(dice)
        return dice, [0 if other == seat else dice.getrandbits(64) for other in range(self._players)]

    def _reply_and_observe(self, chosen: Array) -> None:
        games = self._games, self._episodes, chosen
        if self._thinking:
            compiled(batch.reply_as_expert)(*games, self._dice, *self._thinking)
        else:
            compiled(batch.reply_simply)(*games, self._dice, self._single.opponent == "random")
        compiled(batch.observe)(*games, self._seen, self._masks, self._built, self._over)

    def _settle(self, finished: Array, rewards: Array) -> Json:
        """Adds the payoffs to `rewards`, and gives the results as `info` has them."""
        players, games = self._players, self._games
        stocks = games["sizes"][finished, :players, rules.STOCK].astype(np.int64)
        left = stocks + np.roll(stocks, players // 2, axis=1) * self._single.game.options["partners"]
        winning = left == left.min(axis=1, keepdims=True)
        winners, won = winning.sum(axis=1), winning[np.arange(len(left)), self._episodes["seat"][finished]]
        rewards[finished] += np.where(
            won, (winners < players) / winners, -1 / np.maximum(players - winners, 1)
        )
        points = POINTS_FOR_WINNING + POINTS_PER_CARD * (stocks * ~winning).sum(axis=1, keepdims=True)
        info: Json = {"won": np.zeros(self.num_envs, np.bool_), "_won": finished.copy()}
        info["won"][finished] = won
        reasons = [
            "out" if ending == rules.OUT else "blocked" for ending in games["ending"][finished].tolist()
        ]
        self._add(info, "winners", finished, [row.nonzero()[0].tolist() for row in winning])
        self._add(info, "reason", finished, reasons)
        self._add(info, "scores", finished, (points * winning).tolist())
        return info

    def _add(self, info: Json, key: str, where: Array, values: Any) -> None:
        """Gymnasium's form: a place for every environment, and under `_key` which of them are filled."""
        info[key], info[f"_{key}"] = np.empty(self.num_envs, object), where.copy()
        info[key][where] = np.fromiter(values, object)

    def _with_masks(self, info: Json) -> Json:
        return info | {"action_mask": self._masks.copy(), "_action_mask": np.ones(self.num_envs, np.bool_)}
