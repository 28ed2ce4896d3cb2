"""Information-set search for any rule set, with all of a round's leaves judged in one call."""

import numpy as np

import trickcore as tc


def play_out(leaves):
    """Each seat's payoff from each leaf. A network would judge leaves.observations instead."""
    payoffs = 0
    while (leaves.turns >= 0).any():
        payoffs += leaves.step(leaves.actions_of(tc.ai.Heuristic()))[0]
    return payoffs


class Tree:
    """A node for each line of play from the root, which is node 0. The arrays are by node and action."""

    def __init__(self, nodes, actions):
        self.children = np.zeros((nodes, actions), int)
        self.visits, self.totals = np.zeros((2, nodes, actions))
        self.size = 1
        self.stake = 1  # the size of a payoff, which the urge to explore has to match

    def descend(self, batch, rng):
        """Plays every row down to a new node, or to its end. Returns the path and any payoffs."""
        nodes, active = np.zeros(len(batch), int), np.ones(len(batch), bool)
        path, payoffs = [], 0
        while active.any():
            # Each row draws its own guess at an action's worth, so that the rows spread over the tree.
            tries = self.visits[nodes] + 1
            guesses = rng.normal(self.totals[nodes] / tries, self.stake / np.sqrt(tries))
            actions = np.where(batch.masks, guesses, -np.inf).argmax(1)
            path.append((active, nodes[active], actions[active], batch.turns[active]))
            payoffs += batch.step(actions, where=active)[0]
            children = self.children[nodes, actions]
            for edge in set(zip(*np.stack([nodes, actions])[:, active & (children == 0)], strict=True)):
                self.children[edge], self.size = self.size, self.size + 1
            nodes, active = children, active & (children > 0) & (batch.turns >= 0)
        return path, payoffs

    def learn(self, path, payoffs):
        self.stake = max(self.stake, payoffs.std())
        for rows, nodes, actions, seats in path:
            np.add.at(self.visits, (nodes, actions), 1)
            np.add.at(self.totals, (nodes, actions), payoffs[rows, seats])


def search(view, judge=play_out, rounds=8, samples=128):
    rng = np.random.default_rng(list(view.key))  # the move depends on the view alone
    tree = Tree(1 + rounds * samples, len(view.rules.moves))
    for _ in range(rounds):
        batch = tc.Batch.from_view(view, samples, seed=rng.integers(2**63))
        path, payoffs = tree.descend(batch, rng)
        if (unfinished := np.flatnonzero(batch.turns >= 0)).size:
            payoffs[unfinished] = judge(batch.take(unfinished))
        tree.learn(path, payoffs)
    return view.rules.moves[tree.visits[0].argmax()]


if __name__ == "__main__":
    report = tc.arena(tc.Briscola(), search, tc.ai.Heuristic(), deals=100, seed=1)
    print(f"the search scores {report.score:.1%} against Heuristic")
