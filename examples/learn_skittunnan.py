"""Learns two-seat Skittunnan from wins and losses alone, then measures itself against `random` on new deals.

    python examples/learn_skittunnan.py      (needs the extra `pettingzoo`)

The only real choice in the game is which suit to lay, so the agent scores each suit with a linear function
and improves it by policy gradient (REINFORCE).
"""

import argparse

import numpy as np

from kortbord.envs.pettingzoo import env

LAYS = slice(51, 103)  # the actions that lay a card: four suits of thirteen
LEVELS = np.eye(6)
LEARNING_RATE = 0.15


def suit_features(seen):
    """A row for each suit: how many of it I hold, they are known to hold, and nobody has shown."""
    mine, theirs, gone = (
        cards.reshape(4, 13).sum(1) for cards in (seen["hand"], seen["taken"][1], seen["centre"])
    )
    hidden = (13 - mine - theirs - gone) * (1 - seen["lacks"][1])
    counts = LEVELS[np.minimum([mine, theirs, hidden, theirs + hidden], 5)]
    features = np.hstack(counts)
    in_ring = seen["ring"].any()
    return np.hstack([features * in_ring, features * (not in_ring)])


def play(table, weights, dice, explore):
    """One game. Returns the reward, and how to change the weights to make its choices more likely."""
    table.reset()
    gradient = np.zeros_like(weights)
    while True:
        observation, reward, terminated, truncated, _ = table.last()
        if terminated or truncated:
            return reward, gradient
        mask = observation["action_mask"]
        lays = mask[LAYS].reshape(4, 13)
        suits = lays.any(1).nonzero()[0]
        if len(suits) < 2:
            table.step(mask.argmax())
            continue
        features = suit_features(table.split(observation["observation"]))[suits]
        scores = features @ weights
        chances = np.exp(scores - scores.max())
        chances /= chances.sum()
        choice = dice.choice(len(suits), p=chances) if explore else chances.argmax()
        gradient += features[choice] - chances @ features
        table.step(LAYS.start + 13 * suits[choice] + lays[suits[choice]].argmax())


def both_seats(seed):
    tables = [env("skittunnan", players=2, bots={seat: "random"}) for seat in (0, 1)]
    for number, table in enumerate(tables):
        table.reset(seed=2 * seed + number)
    return tables


def train(games, seed):
    tables, dice = both_seats(2 * seed), np.random.default_rng(seed)
    weights, usual_reward = np.zeros(2 * 4 * len(LEVELS)), 0.0
    for game in range(games):
        reward, gradient = play(tables[game % 2], weights, dice, explore=True)
        weights += LEARNING_RATE * (1 - game / games) * (reward - usual_reward) * gradient
        usual_reward += 0.01 * (reward - usual_reward)
    return weights


def measure(weights, games, seed):
    """The share of games won, a tie counting half, and its 95% margin."""
    tables, dice = both_seats(2 * seed + 1), np.random.default_rng(seed)
    untrained = not weights.any()
    won = [(play(tables[game % 2], weights, dice, explore=untrained)[0] + 1) / 2 for game in range(games)]
    return np.mean(won), 1.96 * np.std(won) / np.sqrt(games)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--train", type=int, default=10_000, help="games to learn from")
    parser.add_argument("--test", type=int, default=4_000, help="games to measure with")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    share, margin = measure(train(given.train, given.seed), given.test, given.seed)
    print(f"After {given.train} games it wins {share:.1%} +- {margin:.1%} of {given.test} against random.")
