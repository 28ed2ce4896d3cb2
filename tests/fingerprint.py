"""Prints seeded results that every platform must share, one a line. It needs only trickcore."""

import hashlib
import json
import pickle

import trickcore as tc

GAMES = [tc.Briscola(), tc.Briscola(players=4), tc.Tarocchi(all_pass="dealer"), tc.Brisca(), tc.Chiamata()]
GAMES += [tc.Tressette(), tc.FrenchTarot(), tc.FrenchTarot(players=5), tc.Hearts(), tc.OhHell()]
GAMES += [tc.Spades()]
SEEDS = (1, 2**40 + 3, -(10**30))


def simulated(source, games, **options):
    stats = tc.simulate(source, games, seed=5, **options)
    return stats.wins, stats.draws, stats.mean_points, stats.mean_payoffs


def results(rules):
    for seed in SEEDS:
        game = tc.Game(rules, seed)
        while not game.is_over:
            game.play(tc.ai.Random(seed)(game.view(game.turn)))
        assert tc.loads(tc.dumps(game)) == pickle.loads(pickle.dumps(game)) == game
        yield f"game {seed}", tc.dumps(game) + tc.dumps(game.view(0)) + tc.svg(game.view(1), language="fr")
    yield "simulate", simulated(rules, 20_000, threads=2)

    game, views = tc.Game(rules, 7), []
    while not game.is_over:
        views.append(game.view(game.turn))
        game.play(tc.ai.Expert(effort=0.05)(views[-1]))
    yield "expert", list(map(str, game.history))
    for view in views[:: len(views) // 4 + 1]:
        yield "advice", [tc.to_dict(advice) for advice in tc.ai.advise(view)]
        yield "sample", tc.dumps(tc.Game.from_view(view, 3))
        yield "simulate a view", (simulated(view, 500), simulated(view, 5, player=tc.ai.Heuristic()))
    if rules.sides == 2 and game.tricks:
        for _ in range(16):
            game.undo()
        yield "solve", list(tc.solve_moves(game).values())
    yield "arena", tc.arena(rules, tc.ai.Heuristic(), tc.ai.Random(), 10, 1).payoffs


if __name__ == "__main__":
    print(tc.simulate(GAMES[0], 1).kernel)
    for rules in GAMES:
        for name, result in results(rules):
            print(rules, name, hashlib.sha256(json.dumps(result).encode()).hexdigest()[:16])
