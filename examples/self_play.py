"""Learns Briscola by self-play on a Batch, with a policy gradient in NumPy. A full run takes seconds."""

import argparse

import numpy as np

import trickcore as tc

RULES = tc.Briscola()
PARTS = tc.observation_layout(RULES).slices
MOVES_IN_A_GAME = 40
SUIT, RANK = np.divmod(np.arange(40), 10)


def features(observations):
    """For each card, an index into the weights: its rank, what was led, and how the suits compare."""
    trump = observations[:, PARTS["trump"]].argmax(1)[:, None]
    table = observations[:, PARTS["table"]][:, 40:]
    led = table.argmax(1)[:, None]
    lead = np.where(table.any(1)[:, None], 1 + RANK[led] + 10 * (SUIT[led] == trump), 0)
    relation = np.where(trump == SUIT, 2, (SUIT[led] == SUIT) & (lead > 0))
    return (lead * 3 + relation) * 10 + RANK


def train(rounds, games=512, seed=1):
    rng = np.random.default_rng(seed)
    weights = np.zeros(21 * 3 * 10)
    batch, rows = tc.Batch(RULES, games, seed=seed), np.arange(games)
    for _ in range(rounds):
        steps = []
        for _ in range(MOVES_IN_A_GAME):  # every game has as many, so the rows end together
            indexes, seats = features(batch.observations), batch.turns
            scores = np.where(batch.masks, weights[indexes], -np.inf)
            chances = np.exp(scores - scores.max(1, keepdims=True))
            slope = -chances / chances.sum(1, keepdims=True)
            actions = (scores + rng.gumbel(size=scores.shape)).argmax(1)
            slope[rows, actions] += 1
            steps.append((indexes, seats, slope))
            rewards, _ = batch.step(actions)
        for indexes, seats, slope in steps:
            credit = slope * rewards[rows, seats][:, None]
            weights += 5 / games * np.bincount(indexes.ravel(), credit.ravel(), len(weights))
    return weights


def player_from(weights):
    def learner(view):
        scores = weights[features(view.observation()[None])[0]]
        return max(view.legal_moves(), key=lambda card: scores[RULES.action(card)])

    return learner


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=200)
    learner = player_from(train(parser.parse_args().rounds))
    report = tc.arena(RULES, learner, tc.ai.Random(), deals=500, seed=1)
    print(f"the learner scores {report.score:.1%} against Random")
