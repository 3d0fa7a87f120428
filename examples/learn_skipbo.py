"""Learns two-seat Skip-Bo, saves the policy, and measures it against `normal` in the arena.

    python examples/learn_skipbo.py      (needs the extra `gymnasium`)
    kortbord arena skipbo --bot py:examples/learn_skipbo.py:Learner --bot normal

Each legal move gets a score: the sum of one weight for each of a few facts about it. The weights first learn
to copy the moves in saved games, and are then improved by policy gradient in the vector environment.
"""

import argparse
import tempfile
import time
from pathlib import Path

import gymnasium
import numpy as np

from kortbord import arena, records
from kortbord.envs import encode_record
from kortbord.envs.gymnasium import Environment
from kortbord.envs.policy import PolicyBot

WEIGHTS_FILE = "skipbo-policy.npy"
SINGLE = Environment("skipbo")
KIND, SOURCE, CARD, PILE, TARGET = (
    np.array([getattr(move, name) for move in SINGLE.moves])
    for name in ("kind", "source", "card", "source_index", "target_index")
)
IS_BUILD, FROM_HAND, FROM_PILE = KIND == "build", SOURCE == "hand", SOURCE == "discard"
FACTS, VALUES, NO_CARD = 16, 256, 13  # There is one weight for each value of each fact.
GAMES_AT_ONCE, STEPS, DISCOUNT, TRACE = 1024, 24, 0.98, 0.85


def fact(*counts):
    """One number for several (count, limit) pairs. A count that is too large shares the last place."""
    number = 0
    for count, limit in counts:
        number = number * limit + np.minimum(count, limit - 1)
    return number


class Tables:
    """What matters in a batch of observations. In the arrays for both seats, the mover's comes first."""

    def __init__(self, observations):
        seen = SINGLE.split(observations)
        self.hand, self.stocks = seen["hand"].astype(int), seen["stocks"].astype(int)
        self.held, self.needs = self.hand.sum(1), seen["build"].astype(int) + 1
        cards = seen["discards"][:, :, :, :3]
        self.piles = NO_CARD - (cards @ np.arange(NO_CARD, 0, -1, dtype=np.uint8)).astype(int)
        follows = (self.piles[..., 1] - self.piles[..., 0]) % 12 == 1
        at_hand = cards[:, :, :, 0] + cards[:, :, :, 1] * follows[..., None]
        self.have = np.einsum("gspc->gsc", at_hand)
        self.have[:, 0] += seen["hand"]
        self.goal = (seen["stock_tops"] @ np.arange(NO_CARD, dtype=np.uint8)).astype(int)
        # lacks[game, seat, n]: how many of the n numbers below the seat's stock card it cannot build.
        below = (self.goal[..., None] - 1 - np.arange(12)) % 12 + 1
        self.lacks = (np.take_along_axis(self.have == 0, below, 2) & (np.arange(12) > 0)).cumsum(2)
        self.gaps = (self.goal[..., None] - self.needs[:, None]) % 12 * (self.goal > 0)[..., None]
        self.pile_lacks = np.take_along_axis(self.lacks, self.gaps, 2)
        self.ranked = np.sort(self.pile_lacks, 2)
        self.short = np.maximum(self.ranked[..., 0] - self.have[..., 0], 0)
        self.waits = np.minimum.reduce([(np.arange(14) - need[:, None]) % 12 for need in self.needs.T])
        self.loose = (self.hand * (self.waits[:, :13] == 0))[:, 1:].sum(1) + self.hand[:, 0]

    def build_facts(self, game, action):
        pile, target = self.piles[game, 0, PILE[action]], TARGET[action]
        card = np.where(FROM_HAND[action], CARD[action], pile[:, 0])
        kind = np.where(FROM_HAND[action] | FROM_PILE[action], 2 * FROM_PILE[action] + (card == 0), 4), 5
        need, (gap, their_gap) = self.needs[game, target], self.gaps[game, :, target].T
        (lack, their_lack), best = self.pile_lacks[game, :, target].T, self.ranked[game]
        elsewhere = np.where(their_lack == best[:, 1, 0], best[:, 1, 1], best[:, 1, 0])
        then = np.minimum(elsewhere, self.lacks[game, 1, (their_gap - 1) % 12])
        short, held = np.maximum(lack - self.have[game, 0, 0], 0), self.held[game]
        has, has_next = self.have[game, 0, need], self.have[game, 0, need % 12 + 1]
        return [
            fact(kind, (short, 3), (lack, 4), (lack - best[:, 0, 0], 2), (has, 2)),
            fact(kind, (gap, 12), (self.short[game, 0], 2), (short, 2)),
            fact(kind, (best[:, 1, 0], 4), (then, 4), (short, 2)),
            fact((their_gap, 12), (their_lack, 4), (has_next, 2), (short, 2)),
            fact(kind, (held, 6), (np.maximum(held - self.loose[game], 0), 4), (has_next, 2)),
            fact(kind, (has, 3), (has_next, 2), (self.hand[game, need % 12 + 1], 2), (self.hand[game, 0], 3)),
            fact(kind, (np.where(FROM_PILE[action], drop(pile[:, 1], card), 0), 14), (has, 3)),
            fact(kind, ((self.goal[game, 0] - need) % 12, 12), (has, 3)),
        ]

    def discard_facts(self, game, action):
        card, piles = CARD[action] % NO_CARD, self.piles[game, 0]
        top, under, third = self.piles[game, 0, TARGET[action]].T
        step = drop(top, card)
        neat = np.where(top == NO_CARD, 3, np.minimum(step, 2)), 4
        copies, twins = self.hand[game, card], (piles[..., 0] == top[:, None]).sum(1) - 1
        below, top_below = drop(self.goal[game, 0], card), drop(self.goal[game, 0], top)
        return [
            fact((step, 14), (drop(under, top), 14)),
            fact((below, 14), (copies, 3), neat),
            fact((top_below, 14), neat, (twins + self.hand[game, top % NO_CARD], 2)),
            fact((self.waits[game, card], 12), (card == 0, 2), (copies, 3)),
            fact((self.waits[game, top], 12), neat, (twins, 2)),
            fact((drop(self.goal[game, 1], card), 14), neat, (self.have[game, 0, card], 3)),
            fact((drop(third, under), 14), neat, (drop(under, top), 3)),
            fact((self.hand[game, card % 12 + 1], 2), (self.hand[game, (card - 2) % 12 + 1], 2), neat),
        ]

    def score_facts(self):
        """For guessing how the next few turns will go."""
        mine, theirs = self.short.T
        facts = fact((mine, 4), (theirs, 4), (self.held, 6)), fact((self.have[:, 0, 0], 4), (self.loose, 6))
        return np.stack([*facts, (self.have[:, 0] > 0).sum(1)], 1) + VALUES * np.arange(3)


def drop(upper, lower):
    """How far `lower` lies below `upper`, as 1 follows 12; 12 if one is a wild, 13 if one is missing."""
    return np.where(
        np.maximum(upper, lower) == NO_CARD, 13, np.where(upper * lower, (upper - lower) % 12, 12)
    )


class Choices:
    """Every legal move of a batch, in one list, with its facts and the chance that the policy gives it."""

    def __init__(self, tables, masks, weights):
        self.game, self.action = masks.nonzero()
        self.starts = np.flatnonzero(np.diff(self.game, prepend=-1))
        self.rows = np.empty((len(self.game), FACTS // 2), int)
        builds = IS_BUILD[self.action]
        for half, (some, facts) in enumerate([(builds, tables.build_facts), (~builds, tables.discard_facts)]):
            offsets = VALUES * (np.arange(FACTS // 2) + half * FACTS // 2)
            self.rows[some] = np.stack(facts(self.game[some], self.action[some]), 1) + offsets
        self.scores = weights[self.rows].sum(1)
        chances = np.exp(self.scores)
        self.chances = chances / np.bincount(self.game, chances)[self.game]

    def draw(self, dice):
        """An action for each game."""
        picks = np.searchsorted(
            self.chances.cumsum(), np.arange(len(self.starts)) + dice.random(len(self.starts))
        )
        return self.action[np.minimum(picks, len(self.action) - 1)]

    def gradient(self, actions, worth):
        """The way to make each game's action likelier, in proportion to its `worth`."""
        push = ((self.action == actions[self.game]) - self.chances) * worth[self.game]
        return np.bincount(self.rows.ravel(), push.repeat(FACTS // 2), FACTS * VALUES)


class Climber:
    """The weights, and RMSProp's record of how steep the way has been for each."""

    def __init__(self):
        self.weights, self.squares = np.zeros(FACTS * VALUES), np.zeros(FACTS * VALUES)

    def climb(self, gradient, rate):
        self.squares += 0.05 * (gradient**2 - self.squares)
        self.weights += rate * gradient / (np.sqrt(self.squares) + 1)


def copy_saved_games(climber, folder, dice):
    games = [encode_record(records.loads(path.read_bytes())) for path in sorted(folder.glob("*.json"))]
    seen, masks, actions = (
        np.concatenate([game[key] for game in games]) for key in ("observation", "action_mask", "action")
    )
    for rate in np.linspace(0.1, 0, 4 * len(games)):
        some = dice.integers(len(actions), size=500)
        choices = Choices(Tables(seen[some]), masks[some], climber.weights)
        climber.climb(choices.gradient(actions[some], np.ones(len(some))), rate)


def practise(climber, rounds, seed, dice):
    """A move is rewarded for the stock cards that follow it, less the opponent's and what was expected."""
    env = gymnasium.make_vec("kortbord/skipbo-v0", GAMES_AT_ONCE, opponent="easy", autoreset_mode="SameStep")
    seen, info = env.reset(seed=seed)
    tables, values = Tables(seen), np.zeros(3 * VALUES)
    for rate in np.linspace(0.04, 0, rounds):
        steps = []
        for _ in range(STEPS):
            choices = Choices(tables, info["action_mask"], climber.weights)
            actions = choices.draw(dice)
            seen, _, terminated, truncated, info = env.step(actions)
            before, tables, goes_on = tables, Tables(seen), ~(terminated | truncated)
            gain = (before.stocks - tables.stocks) @ [1, -1]
            rows = before.score_facts()
            surprise = gain + DISCOUNT * values[tables.score_facts()].sum(1) - values[rows].sum(1)
            steps.append((choices, actions, rows, surprise * goes_on, goes_on))
        gradient, worth = 0, 0
        for choices, actions, rows, surprise, goes_on in reversed(steps):
            worth = surprise + DISCOUNT * TRACE * worth * goes_on
            gradient += choices.gradient(actions, worth)
            values += np.bincount(rows.ravel(), worth.repeat(3), len(values)) * 0.05 / GAMES_AT_ONCE
        climber.climb(gradient, rate)


class Learner(PolicyBot):
    def __init__(self):
        self.weights = np.load(WEIGHTS_FILE)

    def act(self, observation, action_mask):
        choices = Choices(Tables(observation[None]), action_mask[None], self.weights)
        return choices.action[choices.scores.argmax()]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--teacher", default="expert", help="the bot whose games are copied")
    parser.add_argument("--watch", type=int, default=60, help="games of the teacher's to copy")
    parser.add_argument("--rounds", type=int, default=120, help=f"each of {STEPS * GAMES_AT_ONCE:,} steps")
    parser.add_argument("--test", type=int, default=1_000, help="games to measure with")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    climber, dice = Climber(), np.random.default_rng(given.seed)
    with tempfile.TemporaryDirectory() as folder:
        arena.run("skipbo", [given.teacher] * 2, given.watch, seed=given.seed, jobs=1, records=folder)
        copy_saved_games(climber, Path(folder), dice)
    practise(climber, given.rounds, given.seed, dice)
    np.save(WEIGHTS_FILE, climber.weights)
    print(f"Learnt in {time.process_time():.0f} CPU seconds; saved {WEIGHTS_FILE}.")
    learner = arena.run("skipbo", [Learner, "normal"], given.test, seed=given.seed + 1).bots[0]
    low, high = learner.interval
    print(f"It wins {learner.win_rate:.1%} ({low:.1%} to {high:.1%}) of {given.test} games against normal.")
