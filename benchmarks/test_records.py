"""Loading a finished deal, beside the standard library's reading of the same text."""

import json

from peers import PRESETS
from self_play import played_out
from workloads import timed

import trickcore as tc


def read(loads, text):
    for _ in range(20):
        loads(text)


def test_loads(take_turns):
    turns = []
    for name, rules in PRESETS.items():
        text = tc.dumps(played_out(tc.Game(rules, 1), tc.ai.Heuristic()))
        turns.append(timed(f"loads[{name}]", 20, read, tc.loads, text))
        turns.append(timed(f"json_loads[{name}]", 20, read, json.loads, text))
    take_turns(*turns, rounds=30)
