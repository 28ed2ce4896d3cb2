"""Loading a finished deal, beside the standard library's reading of the same text."""

import json

from peers import PRESETS
from workloads import timed

import trickcore as tc


def finished_deal(rules):
    game, player = tc.Game(rules, 1), tc.ai.Heuristic()
    while not game.is_over:
        game.play(player(game.view(game.turn)))
    return game


def read(loads, text):
    for _ in range(20):
        loads(text)


def test_loads(take_turns):
    turns = []
    for name, rules in PRESETS.items():
        text = tc.dumps(finished_deal(rules))
        turns.append(timed(f"loads[{name}]", 20, read, tc.loads, text))
        turns.append(timed(f"json_loads[{name}]", 20, read, json.loads, text))
    take_turns(*turns, rounds=30)
