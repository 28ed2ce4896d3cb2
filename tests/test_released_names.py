"""A program written against an earlier release still runs: its names are frozen in released_names."""

import copy
import functools
import inspect
import json
import re

import public_api
import pytest
from helpers import ROOT
from samples import make_more

import trickcore as tc

RELEASE = ROOT / "tests" / "samples" / "v1"
FROZEN = ROOT / "tests" / "released_names"
LINES = (FROZEN / "1.0.txt").read_text().splitlines()
OTHER_NAMES = dict(map(json.loads, (RELEASE / "other_names.jsonl").read_text().splitlines()))

RULES, CARD = tc.Briscola(), tc.Card("knave of coins")
GAME = tc.Game(RULES, 7)
HAND = GAME.hand(0)
# A sound value for each argument: by its name, or by the callable's too where that differs.
# fmt: off
VALUES = {
    "rules": RULES, "source": RULES, "trick": RULES.trick, "deck": RULES.deck, "game": GAME, "value": GAME,
    "view": GAME.view(0), "move": CARD, "card": CARD, "item": CARD, "removed": "J", "name": "knave of coins",
    "cards": HAND, "hand": HAND, "discards": HAND, "table": [GAME.turn_up], "turn_up": GAME.turn_up,
    "hands": [HAND, GAME.hand(1)], "stock": GAME.stock, "other": HAND, "drew": (), "shown": None,
    "suit": tc.Suit.CUPS, "trump": tc.Suit.CUPS, "follow": tc.Follow.FREE, "bid": tc.Bid.PASS,
    "family": "italian", "order": "A 3 K N J 7 6 5 4 2", "points": {"A": 11}, "trumps": "JD",
    "players": 2, "sides": 2, "hand_size": 3, "points_per_trick": 1, "last_trick": 1, "partners_look": False,
    "target": 40, "counting": "threes", "all_pass": "dealer", "high_trumps_from": 21, "angel_high": True,
    "seed": 1, "dealer": 1, "seat": 0, "to": 1, "leader": 0, "winner": 0, "id": 3, "bits": 5, "index": 0,
    "size": 2, "games": 2, "deals": 2, "wins": None, "threads": 1, "num_envs": 2, "max_nodes": 10**9,
    "effort": 0.001, "version": 1, "indent": 1, "language": "it", "names": ["us", "them"], "progress": str,
    "first": tc.ai.Random(), "second": tc.ai.Random(), "opponent": tc.ai.Random(), "executor": None,
    "opponents": {1: tc.ai.Random()}, "actions": tc.Batch(RULES, 2, 1).masks.argmax(1),
    "illegal": "raise", "penalty": 2, "render_mode": "ansi", "kind": tc.Game, "data": tc.to_dict(GAME),
    "text": tc.dumps(GAME), "parse_hand.text": "JD 3B", "address.name": "play",
    "payoffs": (), "winners": (), "result": None,
}
# fmt: on


def released_signature(line):
    parameters = re.sub("<(.*?)>", r'"\1"', line[line.index("(") + 1 : -1])  # an enum's repr is not code
    return inspect.signature(eval(f"lambda {parameters}: None", vars(tc).copy()))


def call(function, line, positionally):
    """With every released argument, each by its place or by its name wherever the release allowed both."""
    name, arguments, keywords = line.split("(")[0].split(".")[-1], [], {}
    for parameter in released_signature(line).parameters.values():
        value = VALUES.get(f"{name}.{parameter.name}", VALUES[parameter.name])
        by_either = parameter.kind is parameter.POSITIONAL_OR_KEYWORD
        if parameter.kind is parameter.KEYWORD_ONLY or (by_either and not positionally):
            keywords[parameter.name] = value
        else:
            arguments.append(value)
    return function(*arguments, **keywords)


def owner_of(path):
    """The module, the enum, or a fresh instance of the class, that should have the path's last name."""
    owner = functools.reduce(getattr, path[1:-1], tc)
    if path[-2:] == ["Game", "undo"]:
        game = copy.copy(GAME)
        game.play(CARD)
        return game
    if owner is tc.Match:
        match = tc.Match(RULES, deals=2)
        while moves := match.game.legal_moves():
            match.game.play(moves[0])
        return match
    if owner in (tc.Game, tc.View):
        return copy.copy(GAME) if owner is tc.Game else GAME.view(0)
    if owner is tc.Batch:
        return tc.Batch(RULES, 2, 1)
    if owner is tc.ai.Advice:
        return tc.ai.advise(GAME.view(0), effort=0.001)[0]
    if owner is tc.TrickcoreError:
        return tc.InvalidCard("no")
    if owner is tc.ai.Heuristic or inspect.ismodule(owner) or hasattr(owner, "__members__"):
        return owner
    return call(owner, next(line for line in LINES if line.startswith(".".join(path[:-1]) + "(")), False)


def assert_takes_what_it_took(now, released):
    """The same places, names and defaults; and whatever is new comes later, and may be left out."""
    places = [p for p in released.parameters.values() if p.kind is not p.KEYWORD_ONLY]
    assert list(now.parameters)[: len(places)] == [p.name for p in places]
    for name, parameter in now.parameters.items():
        if name not in released.parameters:
            assert parameter.default is not parameter.empty, f"{name} is new, and has no default"
        elif released.parameters[name].default not in (parameter.empty, ...):
            assert parameter.default == released.parameters[name].default, f"{name} has another default"
    assert set(released.parameters) <= set(now.parameters)


@pytest.mark.parametrize("line", [line for line in LINES if "(" in line], ids=lambda line: line.split("(")[0])
def test_a_call_with_every_argument_of_release_1_0_still_works(line):
    path = line.split("(")[0].split(".")
    for positionally in (True, False):
        call(getattr(owner_of(path), path[-1]), line, positionally)


@pytest.mark.parametrize(
    "broken",
    [
        "f(a, b=1)",
        "f(a, d=1, *, c=2)",
        "f(b, a=1, *, c=2)",
        "f(a, b=0, *, c=2)",
        "f(a, b, *, c=2)",
        "f(a, d=0, b=1, *, c=2)",
        "f(a, b=1, *, c=2, d)",
    ],
)
def test_a_signature_may_only_grow(broken):
    released = released_signature("f(a, b=1, *, c=2)")
    assert_takes_what_it_took(released_signature("f(a, b=1, d=3, *, c=2, e=4)"), released)
    with pytest.raises(AssertionError):
        assert_takes_what_it_took(released_signature(broken), released)


def test_flags_enum_values_and_fields_are_kept():
    now = make_more.other_names()
    for command, flags in OTHER_NAMES["flags"].items():
        assert set(flags) <= set(now["flags"][command])
    for name, members in OTHER_NAMES["enum values"].items():
        assert members.items() <= now["enum values"][name].items()
    for name, fields in OTHER_NAMES["event fields"].items():
        assert now["event fields"][name][: len(fields)] == fields
    # Programs unpack a named tuple, so it cannot even grow.
    assert OTHER_NAMES["tuple fields"].items() <= now["tuple fields"].items()


@pytest.mark.parametrize("release", sorted(FROZEN.iterdir()), ids=lambda path: path.stem)
def test_a_releases_names_and_arguments_are_kept(release):
    now = {line.split("(")[0]: line for line in public_api.listing()}
    for line in release.read_text().splitlines():
        name = line.split("(")[0]
        assert name in now
        if now[name] != line and "(" in line:
            assert_takes_what_it_took(released_signature(now[name]), released_signature(line))
