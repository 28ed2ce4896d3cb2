"""Makes the deepest calls on a thread whose stack has the size given, in KiB. Too small a stack crashes."""

import contextlib
import copy
import pickle
import sys
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor

import trickcore as tc

GAMES = [tc.Tarocchi(all_pass="dealer"), tc.Briscola(), tc.Briscola(players=3), tc.Brisca(), tc.Chiamata()]
GAMES += [tc.Tressette(), tc.FrenchTarot(), tc.FrenchTarot(players=5), tc.Hearts(), tc.OhHell(players=7)]
# The solver's longest line, and a formula at its limit.
score = tc.scoring.me.tricks
for _ in range(255):
    score = score & score
GAMES += [tc.Rules(name="long", players=2, hand_size=39, trick=tc.Tarocchi().trick, score=score)]


def use(rules):
    game = tc.Game(rules, 1)
    while not game.is_over:
        view = game.view(game.turn)
        tc.ai.advise(view, effort=0.002)
        if len(game.history) % 8 == 0:
            tc.simulate(view, 64, 1)
            tc.Batch.from_view(view, 2, 1).actions_of(tc.ai.Expert(effort=0.002))
            with contextlib.suppress(tc.TrickcoreError):
                tc.solve_moves(game, max_nodes=2000)
        game.play(tc.ai.Heuristic()(view))
    tc.simulate(rules, 200, 1, threads=2)
    tc.simulate(rules, 1, 1, player=tc.ai.Expert(effort=0.002))
    tc.ai.review(game, 0, effort=0.002)
    assert tc.loads(tc.dumps(game)) == copy.deepcopy(pickle.loads(pickle.dumps(game))) == game


def train():
    with tempfile.TemporaryDirectory() as folder:
        tc.train(tc.OhHell(tricks=2), f"{folder}/model", games=1)


if __name__ == "__main__":
    import numpy  # noqa: F401 - what its import needs is not ours to test

    threading.stack_size(1024 * int(sys.argv[1]))
    with ThreadPoolExecutor(1) as thread:
        print(len(list(thread.map(use, GAMES))))
        thread.submit(train).result()
