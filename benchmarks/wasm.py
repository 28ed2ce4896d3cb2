"""Times Expert under Pyodide beside the native build, and fails if it takes over five times as long."""

import contextlib
import subprocess
import sys
import time

import trickcore as tc

MOST = 5
ROUNDS = 3
GAMES = [tc.Briscola(), tc.Briscola(players=4), tc.Tarocchi(all_pass="dealer"), tc.Brisca(), tc.Chiamata()]
GAMES += [tc.Tressette(), tc.FrenchTarot(), tc.Hearts(), tc.OhHell(), tc.Spades()]
GAMES += [tc.Euchre(), tc.Belote(), tc.Skat(), tc.Schnapsen(), tc.Bridge()]


def milliseconds_a_move(rules):
    game, expert, choices = tc.Game(rules, 7), tc.ai.Expert(), []
    while not game.is_over:
        choices += [game.view(game.turn)] * (len(game.legal_moves()) > 1)
        game.play(tc.ai.Heuristic()(game.view(game.turn)))
    views, start = choices[::8], time.perf_counter()
    for view in views:
        expert(view)
    return 1000 * (time.perf_counter() - start) / len(views)


def answer_requests():
    with contextlib.suppress(EOFError):
        while True:
            print(milliseconds_a_move(GAMES[int(input())]), flush=True)


def compare():
    """They take turns, and the best round of each counts."""
    command, worst = ["node", "platforms/pyodide.mjs", __file__], 0
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as node:
        for number, rules in enumerate(GAMES):
            native, wasm = [], []
            for _ in range(ROUNDS):
                native.append(milliseconds_a_move(rules))
                print(number, file=node.stdin, flush=True)
                wasm.append(float(node.stdout.readline()))
            worst = max(worst, ratio := min(wasm) / min(native))
            print(
                f"{rules.name} for {rules.players}: {min(wasm):.1f} ms a move, {ratio:.2f}x the native time"
            )
    if worst > MOST:
        sys.exit(f"Expert may take at most {MOST}x its native time")


if __name__ == "__main__":
    answer_requests() if sys.platform == "emscripten" else compare()
