"""Random bridge deals with the answers of DDS, which the tests and the benchmarks share."""

import json
from pathlib import Path

import pytest

import trickcore as tc

DEALS = Path(__file__).parents[2] / "shared" / "data" / "double-dummy.jsonl"
TRICK = tc.TrickRules(deck=tc.FRENCH_DECK, order="A K Q J 10 9 8 7 6 5 4 3 2", follow=tc.Follow.SUIT)

needs_the_deals = pytest.mark.skipif(not DEALS.exists(), reason="the deals are not in this repository")


def solved_deals():
    return [json.loads(line) for line in DEALS.read_text().splitlines()]


def game_of(deal):
    trump = deal["trump"] and tc.FRENCH_DECK.parse(f"A{deal['trump']}").suit
    rules = tc.Rules(
        name="bridge", players=4, sides=2, hand_size=13, trick=TRICK, trump=trump, points_per_trick=1
    )
    return tc.Game.from_deal(rules, deal["hands"], [], dealer=(deal["leader"] - 1) % 4)
