"""`trickcore engine` over a pipe, with each move awaited before the next is sent."""

import json
import subprocess
import sys
import time

from workloads import CHOICES

# It answers as the engine would, but plays nothing: the cost of the pipe and of JSON.
ECHO = """
import json, sys
status = {"table": 1, "turn": 0, "phase": "playing", "is_over": False, "legal_moves": ["ace of coins"] * 3}
for line in sys.stdin:
    print(json.dumps({"jsonrpc": "2.0", "id": json.loads(line)["id"], "result": status}), flush=True)
"""
MOVES = 2000


def moves_over(name, process, game):
    def call(method, **params):
        process.stdin.write(
            json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).encode() + b"\n"
        )
        process.stdin.flush()
        return json.loads(process.stdout.readline())["result"]

    def turn():
        start, status = time.perf_counter_ns(), call("start", game=game, seed=0)
        for made in range(MOVES):
            if status["is_over"]:
                call("close", table=status["table"])
                status = call("start", game=game, seed=made)
            moves = status["legal_moves"]
            status = call("play", table=status["table"], move=moves[CHOICES[made] % len(moves)])
        return {name: (time.perf_counter_ns() - start) / MOVES}

    return turn


def test_engine(take_turns, record):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with (
        subprocess.Popen([sys.executable, "-m", "trickcore", "engine"], **pipes) as engine,
        subprocess.Popen([sys.executable, "-c", ECHO], **pipes) as echo,
    ):
        turns = [moves_over(f"engine_move[{game}]", engine, game) for game in ("briscola", "tarocchi")]
        take_turns(*turns, moves_over("echo_over_a_pipe", echo, ""), rounds=15)
    record({"a_budget_of_100_microseconds": 100_000})
