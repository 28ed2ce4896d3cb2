"""Edits to a record, for the fuzzer and for the test suite."""

import json
from pathlib import Path

import trickcore as tc

SAMPLES = [path.read_bytes() for path in sorted(Path(__file__).parent.parent.glob("samples/*/*.json"))]
NUMBERS = [-(2**31), -1, 0, 1, 2, 3, 4, 8, 40, 256, 30_000, 2**31, 10**19, 0.5, float("inf")]
WORDS = ["", "pass", "play", "fool", "T21", "AS", "soloist", "dealer", "left_out", "pip", "threes", "\ud800"]
WORDS += ["trumps", "K of trumps", "side", "table"]
ODD_VALUES = [None, True, False, [], {}, *NUMBERS, *WORDS]


def slots(data):
    for key, part in (
        data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ()
    ):
        yield data, key
        yield from slots(part)


def by_field(record):
    """The places, by the name of the field that they are in, so that long lists do not get all the edits."""
    places = {}
    for holder, key in slots(record):
        if isinstance(holder, dict) and key[0].islower():
            inside = enumerate(holder[key]) if isinstance(holder[key], list) else ()
            places.setdefault(key, []).extend([(holder, key), *((holder[key], index) for index, _ in inside)])
    return places


def _all_values():
    values = {}
    for name, places in by_field(list(map(json.loads, SAMPLES))).items():
        for holder, key in places:
            values.setdefault((name, type(holder)), set()).add(json.dumps(holder[key]))
    return {place: sorted(texts) for place, texts in values.items()}


VALUES = _all_values()
FIELDS = sorted({name for name, _ in VALUES})


def edit(record, pick):
    """Makes one edit. `pick` chooses from a list. Most new values are right for their field in some sample,
    so that they get past the checks of type and reach the rules."""
    if not (places := by_field(record)):
        return
    name = pick(sorted(places))
    holder, key = pick(places[name])
    how = pick(["swap", "swap", "swap", "odd", "step", "remove", "add"])
    if how == "remove":
        del holder[key]
    elif how == "add" and isinstance(holder, list):
        holder.insert(key, json.loads(pick(VALUES.get((name, list), ["0"]))))
    elif how == "add":
        other = pick(FIELDS)
        holder[other] = json.loads(pick(VALUES[other, dict]))
    elif how == "step" and type(holder[key]) is int:
        holder[key] += pick([-1, 1])
    elif how == "odd" or (name, type(holder)) not in VALUES:
        holder[key] = json.loads(json.dumps(pick(ODD_VALUES)))
    else:
        holder[key] = json.loads(pick(VALUES[name, type(holder)]))


def opens(text):
    """Only InvalidRecord may come out. What does open must save again, and its rules must be playable."""
    try:
        value = tc.loads(text)
    except tc.InvalidRecord as error:
        assert str(error).isprintable()
        return False
    assert tc.loads(tc.dumps(value)) == value
    if isinstance(value, tc.Rules):
        game = tc.Game(value, 1)
        while not game.is_over:
            game.play(game.legal_moves()[len(game.history) % len(game.legal_moves())])
        assert tc.loads(tc.dumps(game.view(0))) == game.view(0)
    return True
