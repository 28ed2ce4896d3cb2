"""Version 3 of the record format, which is the one that is written."""

import json
import pickle

import pytest
from helpers import ROOT, schema_validator
from samples import make_v3

import trickcore as tc

SAMPLES = ROOT / "tests" / "samples" / "v3"
VALUES = make_v3.all_records()
ONE = [{"type": "constant", "number": 1}]


def sample(name):
    return json.loads((SAMPLES / f"{name}.json").read_text())


@pytest.mark.parametrize("name", VALUES)
def test_its_records_still_open_and_are_still_written(name):
    record, value = sample(name), VALUES[name]
    loaded = tc.from_dict(record)
    assert (loaded, repr(getattr(loaded, "rules", None))) == (value, repr(getattr(value, "rules", None)))
    assert record == tc.to_dict(value) == tc.to_dict(loaded)
    schema_validator().validate(record)


def test_its_pickles_still_open():
    assert pickle.loads((SAMPLES / "values.pickle").read_bytes()) == make_v3.pickled()
    contracts = [make_v3.records_of_contracts(), make_v3.taken().stages]
    assert pickle.loads((SAMPLES / "contracts.pickle").read_bytes()) == contracts
    assert pickle.loads((SAMPLES / "boards.pickle").read_bytes()) == make_v3.records_of_schnapsen_and_bridge()


def test_an_apps_own_carry_in_an_older_record_is_not_read():
    record = json.loads((SAMPLES.with_name("v2") / "hearts_game.json").read_text())
    assert tc.from_dict(record | {"carry": "a bag"}) == tc.from_dict(record)


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("carry", [0, 395, 0], r"carry\[1\] must be from -5 to 394, not 395"),
        ("carry", [0] * 9, "carry: may have at most 8 entries"),
        ("carry", [0, 0], "carry must have one number for each of the 3 seats"),
        ("rules.carry.most", 30_001, "rules.carry: most must be from 0 to 30000"),
        ("rules.carry.most", 9, "carry: next could be from -5 to 394"),
        ("rules.carry.label", "x" * 41, "label must be 1 to 40 printable characters"),
        ("rules.ends_when", ONE * 257, "rules.ends_when: may have at most 256 entries"),
        ("rules.open_hands", "yes", "rules.open_hands: must be"),
        ("rules.stages.1.when", [], r"rules.stages\[1\].when: must have at least one part"),
        ("rules.melds.0.cards", ["K of trumps"] * 79, "cards: may have at most 78 entries"),
        ("rules.melds.0.cards", ["2 of trumps"], "this deck has no 2 of trumps"),
        ("rules.score", [*ONE, {"type": "labelled", "of": [0], "label": "\x1b[2J"}], "printable"),
    ],
)
def test_a_damaged_record_names_the_place(path, value, message):
    record = inner = sample("varied_game")
    *steps, last = [int(step) if step.isdigit() else step for step in path.split(".")]
    for step in steps:
        inner = inner[step]
    inner[last] = value
    with pytest.raises(tc.InvalidRecord, match=message):
        tc.from_dict(record)
