"""The other samples of a release: pickled results, errors and batches, and what seats saw of seeded games.

Run this once, on the release itself, with its folder's name; never rewrite an old one.
"""

import contextlib
import dataclasses
import enum
import hashlib
import io
import json
import pickle
import re
import sys
from pathlib import Path

import declared_games

import trickcore as tc
from trickcore.cli import main

SEEDED_RULES = {
    "briscola": tc.Briscola(),
    "briscola for three": tc.Briscola(players=3),
    "briscola for four, looking": tc.Briscola(players=4, partners_look=True),
    "briscola for six": tc.Briscola(players=6),
    "tarocchi": tc.Tarocchi(),
    "tarocchi in threes": tc.Tarocchi(counting="threes", all_pass="dealer"),
    "whist": declared_games.WHIST,
}
SEEDS = (1, 2, 3, 4)


def results():
    """Made by their constructors, since a later release may search or simulate differently."""
    card = tc.Card("3 of cups")
    return {
        "stats": tc.Stats(10, 1, (5, 4), (61.5, 58.5), (20.25, 20.25), "avx2"),
        "solution": tc.Solution(64, card),
        "report": tc.Report(0.75, (0.25, 1.0), (1.0, 0.0)),
        "layout": tc.observation_layout(tc.Tarocchi()),
        "advice": tc.ai.Advice(card, 0.625, 63.5, tc.ai.Motive.TAKES, "takes it"),
    }


def errors():
    plain = [tc.TrickcoreError, tc.InvalidCard, tc.InvalidRules, tc.InvalidDeal, tc.InvalidRecord]
    return [
        *(kind("wrong") for kind in plain),
        tc.SearchLimit("too deep"),
        tc.IllegalMove("not now", tc.Reason.BID_EXPECTED, (tc.Bid.PLAY, tc.Bid.PASS)),
        tc.PlayerFailed("it raised", "ours", tc.dumps(tc.Game(tc.Briscola(), 1))),
    ]


def contents(batch):
    games = [tc.to_dict(batch.game(row)) for row in range(len(batch))]
    return games, batch.observations.tobytes(), batch.masks.tobytes(), batch.turns.tolist()


def batches():
    """Each beside its contents as plain data, since a seeded Batch may differ between releases."""
    opponents = {1: tc.ai.Heuristic(), 2: tc.ai.Expert(3, 0.01)}
    made = [tc.Batch(tc.Briscola(), 2, seed=1), tc.Batch(tc.Tarocchi(), 2, seed=2, opponents=opponents)]
    for batch in made:
        for _ in range(45):
            batch.step(batch.masks.argmax(1))
    return [(batch, contents(batch)) for batch in made]


def plain(value):
    if isinstance(value, (tuple, tc.CardSet)):
        return list(map(plain, value))
    return str(value) if isinstance(value, (tc.Card, tc.Bid)) else value


def seen(name, seed, event_fields):
    """What each seat saw of a game. Only the fields given are read, since an event may gain others."""
    rules = SEEDED_RULES[name]
    game = tc.Game(rules, seed)
    observed = {seat: hashlib.sha256() for seat in (*range(rules.players), None)}
    actions = []
    while True:
        for seat, digest in observed.items():
            digest.update(game.view(seat).observation().tobytes())
        if not (moves := game.legal_moves()):
            break
        move = moves[seed * (len(actions) + 1) // 2 % len(moves)]
        actions.append(rules.action(move))
        game.play(move)
    told = [
        [type(event).__name__, *(plain(getattr(event, part)) for part in event_fields[type(event).__name__])]
        for event in game.view(seed % rules.players).events
    ]
    digests = [digest.hexdigest()[:16] for digest in observed.values()]
    return {"rules": name, "seed": seed, "actions": actions, "observations": digests, "events": told}


def flags(command):
    with contextlib.redirect_stdout(io.StringIO()) as usage, contextlib.suppress(SystemExit):
        main([command, "--help"])
    return sorted(set(re.findall(r"--[a-z][a-z-]*[a-z]", usage.getvalue())))


def other_names():
    """What a program can rely on that public_api.txt does not show."""
    kinds = [getattr(module, name) for module in (tc, tc.ai) for name in module.__all__]
    kinds = [kind for kind in kinds if isinstance(kind, type)]
    return {
        "flags": {command: flags(command) for command in ("play", "simulate", "arena", "replay")},
        "enum values": {
            kind.__name__: {name: member.value for name, member in kind.__members__.items()}
            for kind in kinds
            if issubclass(kind, enum.Enum)
        },
        "tuple fields": {kind.__name__: list(kind._fields) for kind in kinds if issubclass(kind, tuple)},
        "event fields": {
            name: [field.name for field in dataclasses.fields(getattr(tc.events, name))]
            for name in tc.events.__all__
        },
    }


if __name__ == "__main__":
    folder = Path(__file__).with_name(sys.argv[1])
    for make in (results, errors, batches):
        with open(folder / f"{make.__name__}.pickle", "xb") as file:
            pickle.dump(make(), file, protocol=4)
    names = other_names()
    with open(folder / "other_names.jsonl", "x") as file:
        file.writelines(json.dumps(entry) + "\n" for entry in names.items())
    with open(folder / "seeded_games.jsonl", "x") as file:
        games = (seen(name, seed, names["event fields"]) for name in SEEDED_RULES for seed in SEEDS)
        file.writelines(json.dumps(game, separators=(",", ":")) + "\n" for game in games)
