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
from kortbord.bots.skipbo.expert.net import shipped_net
from kortbord.bots.skipbo.expert.plans import PLAIN_POSITIONS
from kortbord.bots.skipbo.expert.scratch import Scratch
from kortbord.bots.skipbo.expert.search import Search
from kortbord.bots.skipbo.expert.sight import Sight
from kortbord.core import Json, reading
from kortbord.envs.episodes import DEALS_TO_TRY, never_an_agents_move
from kortbord.envs.gymnasium import ILLEGAL_MOVE_REWARD, Environment
from kortbord.envs.skipbo import batch

COMPILED_OPPONENTS = ("random", "easy", "expert", "owl")
Array = NDArray[Any]
AnyVectorEnv = VectorEnv[Any, Any, Any]
_NO_ACTIONS = np.zeros(0, np.int64)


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
        self._over = self._episodes["over"]
        self._over[:] = True
        self._expert = None
        if single.opponent in ("expert", "owl"):
            net, search = shipped_net(True), as_record(Search(cap=PLAIN_POSITIONS))
            thinking: list[Any] = [as_record(Sight()), net, as_record(Scratch()), search]
            self._expert = tuple(record.fields for record in thinking)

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
        self._seen = np.zeros_like(self._seen)
        # The caller may have changed the last observations, so those that go on are shown again.
        self._play(np.setdiff1d(self._games["players"].nonzero()[0], chosen), _NO_ACTIONS)
        self._deal(chosen)
        return self._seen, self._with_masks({})

    def step(self, actions: Any) -> tuple[Array, Array, Array, Array, Json]:
        mode, waiting, playing = self.metadata["autoreset_mode"], self._over.nonzero()[0], ~self._over
        if len(waiting) and (
            mode != AutoresetMode.NEXT_STEP or any(self._generators[at] is None for at in waiting)
        ):
            raise gymnasium.error.ResetNeeded("No game is on. Call reset() first.")
        chosen = playing.nonzero()[0]
        actions, episodes = self._read_actions(actions, chosen), self._episodes
        self._seen = np.empty_like(self._seen)  # The last one is the caller's now.
        self._play(chosen, actions)

        forfeited, over = episodes["forfeited"] & playing, self._over & playing
        finished = over & (episodes["ending"] != rules.PLAYING)
        rewards = (episodes["built"] * self._single.episodes.stock_reward + episodes["payoff"]) * playing
        info = self._results(finished) if finished.any() else {}
        if forfeited.any():
            rewards[forfeited] = ILLEGAL_MOVE_REWARD
            self._add(info, "illegal_move", forfeited, ["The action is not in the mask."] * forfeited.sum())
        if mode == AutoresetMode.SAME_STEP and over.any():
            info = {"final_info": self._with_masks(info), "_final_info": over}
            self._add(info, "final_obs", over, self._seen[over])
            waiting = over.nonzero()[0]
        self._deal(waiting)
        terminated = finished | forfeited
        return self._seen, rewards, terminated, over & ~terminated, self._with_masks(info)

    def action_masks(self) -> NDArray[np.bool_]:
        return self._masks.astype(np.bool_)

    def _read_actions(self, given: Any, chosen: Array) -> Array:
        actions = np.asarray(given)
        if actions.shape != (self.num_envs,) or actions.dtype.kind not in "iu":
            raise ValueError(f"Give {self.num_envs} whole numbers, not {actions.dtype} in {actions.shape}.")
        played = actions[chosen]
        for extreme in (played.min, played.max):  # Compiled code checks no bounds.
            self._single.episodes.codec.move(int(extreme(initial=0)))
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
            self._play(chosen, _NO_ACTIONS)
            chosen = chosen[self._over[chosen]]
        raise never_an_agents_move()

    def _start(self, at: int) -> tuple[random.Random, list[int]]:
        """Seats the agent. Gives the dice of the episode, and a seed for each seat's bot."""
        dice = random.Random(self._generators[at].random_raw(2).tobytes())
        seat = self._episodes["seat"][at] = self._single.choose_seat(dice)
        return dice, [0 if other == seat else dice.getrandbits(64) for other in range(self._players)]

    def _play(self, chosen: Array, actions: Array) -> None:
        games = self._games, self._episodes, chosen, self._dice
        compiled(batch.play_all)(*games, actions, self._expert, self._seen, self._masks)

    def _results(self, finished: Array) -> Json:
        episodes = self._episodes[finished]
        scores, endings = episodes["scores"][:, : self._players].tolist(), episodes["ending"].tolist()
        info: Json = {"won": np.zeros(self.num_envs, np.bool_), "_won": finished.copy()}
        info["won"][finished] = episodes["payoff"] >= 0
        self._add(
            info, "winners", finished, ([seat for seat, won in enumerate(row) if won] for row in scores)
        )
        self._add(info, "reason", finished, ("out" if each == rules.OUT else "blocked" for each in endings))
        self._add(info, "scores", finished, scores)
        return info

    def _add(self, info: Json, key: str, where: Array, values: Any) -> None:
        """Gymnasium's form: a place for every environment, and under `_key` which of them are filled."""
        info[key], info[f"_{key}"] = np.empty(self.num_envs, object), where.copy()
        info[key][where] = np.fromiter(values, object)

    def _with_masks(self, info: Json) -> Json:
        return info | {"action_mask": self._masks.copy(), "_action_mask": np.ones(self.num_envs, np.bool_)}
