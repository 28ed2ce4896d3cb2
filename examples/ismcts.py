"""Information-set Monte Carlo tree search, in plain Python, for any rule set."""

import math
import random
from dataclasses import dataclass, field

import trickcore as tc


@dataclass
class Node:
    mover: int | None = None
    visits: int = 0
    offers: int = 0  # how often the move was legal, since that differs between samples
    payoff: float = 0.0
    children: dict = field(default_factory=dict)

    def promise(self, stake):
        """`stake` is the size of a payoff, which the urge to explore has to match."""
        if not self.visits:
            return math.inf
        return self.payoff / self.visits + stake * math.sqrt(math.log(self.offers) / self.visits)


def descend(root, game, rng, stake):
    """Plays down the tree to a node that is new, and returns the path."""
    path, node = [], root
    while game.turn is not None and (node.visits or node is root):
        options = {move: node.children.setdefault(move, Node(game.turn)) for move in game.legal_moves()}
        for child in options.values():
            child.offers += 1
        move = max(options, key=lambda move: (options[move].promise(stake), rng.random()))
        game.play(move)
        node = options[move]
        path.append(node)
    return path


def ismcts(view, iterations=200):
    rng = random.Random(view.key)  # the move depends on the view alone, so arenas are repeatable
    root, stake = Node(), 1
    for _ in range(iterations):
        game = tc.Game.from_view(view, seed=rng.getrandbits(63))
        path = descend(root, game, rng, stake)
        while game.turn is not None:
            game.play(rng.choice(game.legal_moves()))
        payoffs = game.result.payoffs
        stake = max(stake, abs(payoffs[view.seat]))
        for node in path:
            node.visits += 1
            node.payoff += payoffs[node.mover]
    return max(root.children, key=lambda move: root.children[move].visits)


if __name__ == "__main__":
    report = tc.arena(tc.Briscola(), ismcts, tc.ai.Random(), deals=20, seed=1)
    print(f"ismcts scores {report.score:.1%} against Random")
