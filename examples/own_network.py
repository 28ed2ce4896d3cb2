"""Trains two small networks in NumPy on a dataset of Heuristic's games, and plays them inside Expert."""

import argparse

import numpy as np

import trickcore as tc

RULES = tc.Tressette(accusi=False)


class Perceptron:
    """One hidden layer, which learns by Adam."""

    def __init__(self, inputs, outputs, rng, hidden=64):
        shapes = (inputs, hidden), (1, hidden), (hidden, outputs), (1, outputs)
        self.weights = [rng.normal(0, 0.1, shape).astype(np.float32) for shape in shapes]

    def hidden(self, inputs):
        return np.maximum(inputs @ self.weights[0] + self.weights[1], 0)

    def __call__(self, inputs):
        return self.hidden(inputs) @ self.weights[2] + self.weights[3]

    def fit(self, inputs, slope_of, steps, rng):
        """`slope_of(rows, outputs)` is the slope of the loss at the outputs for those rows."""
        means, squares = ([np.zeros_like(each) for each in self.weights] for _ in range(2))
        for step in range(steps):
            rows = rng.integers(len(inputs), size=256)
            some = inputs[rows].astype(np.float32)
            hidden, outer = self.hidden(some), slope_of(rows, self(some))
            inner = (outer @ self.weights[2].T) * (hidden > 0)
            slopes = some.T @ inner, inner.sum(0), hidden.T @ outer, outer.sum(0)
            for weights, mean, square, slope in zip(self.weights, means, squares, slopes, strict=True):
                mean += 0.1 * (slope - mean)
                square += 0.01 * (slope**2 - square)
                weights -= 0.005 * (1 - step / steps) * mean / (np.sqrt(square) + 1e-6)


def softmax(scores, masks):
    scores = np.where(masks, scores, -np.inf)
    odds = np.exp(scores - scores.max(1, keepdims=True))
    return odds / odds.sum(1, keepdims=True)


def heuristics_games(count):
    batch, games = tc.Batch(RULES, 100, seed=1), []
    while len(games) < count:
        batch.step(batch.actions_of(tc.ai.Heuristic()))
        games += batch.finished.values()
    return games


def train(games, steps):
    data, rng = tc.dataset(games, states=True), np.random.default_rng(1)
    actor = Perceptron(data["observations"].shape[1], len(RULES.moves), rng)
    critic = Perceptron(data["states"].shape[1], RULES.players, rng)
    chosen = np.eye(len(RULES.moves), dtype=np.float32)[data["actions"]]

    def slope_of_policy(rows, scores):
        return softmax(scores, data["masks"][rows]) - chosen[rows]

    def slope_of_value(rows, payoffs):
        return payoffs - data["values"][rows]

    def policy(observations, masks):
        return softmax(actor(observations), masks)

    actor.fit(data["observations"], slope_of_policy, steps, rng)
    critic.fit(data["states"], slope_of_value, steps, rng)
    return tc.ai.Network(policy, critic)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20_000)
    parser.add_argument("--steps", type=int, default=5000)
    parser.add_argument("--deals", type=int, default=200)
    args = parser.parse_args()
    expert = tc.ai.Expert(effort=0.2, model=train(heuristics_games(args.games), args.steps))
    report = tc.arena(RULES, expert, tc.ai.Heuristic(), args.deals, seed=1)
    print(f"with these networks, Expert scores {report.score:.1%} against Heuristic")
