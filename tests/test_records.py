import copy
import json
import pickle

import pytest
from helpers import ROOT, schema_validator
from samples import make

import trickcore as tc

VALUES = make.records()
SAMPLES = ROOT / "tests" / "samples"


def edited(name, path, value):
    record = inner = tc.to_dict(VALUES[name])
    for step in path[:-1]:
        inner = inner[step]
    if value is ...:
        del inner[path[-1]]
    else:
        inner[path[-1]] = value
    return record


def paths(data, path=()):
    parts = data.items() if isinstance(data, dict) else enumerate(data[:2]) if isinstance(data, list) else ()
    for step, part in parts:
        yield (*path, step)
        yield from paths(part, (*path, step))


@pytest.mark.parametrize("name", VALUES)
def test_version_1_records_still_open(name):
    text = (SAMPLES / "v1" / f"{name}.json").read_text()
    assert tc.loads(text) == VALUES[name]
    assert tc.loads(tc.dumps(VALUES[name])) == VALUES[name]
    schema_validator().validate(json.loads(text))


def test_version_1_pickles_still_open():
    assert pickle.loads((SAMPLES / "v1" / "values.pickle").read_bytes()) == make.pickled()


@pytest.mark.parametrize("name", ["ally_view", "partners_view"])
def test_a_view_opens_with_fewer_or_more_ready_to_draw_fields(name):
    record = json.loads((SAMPLES / "v1" / f"{name}.json").read_text())
    needed = {key: record[key] for key in ("format", "version", "kind", "rules", "seat", "events")}
    older = [{key: record[key] for key in record if key != gone} for gone in record.keys() - needed.keys()]
    for data in (needed, *older, {**record, "prompt": "your turn"}):
        schema_validator().validate(data)
        assert tc.from_dict(data) == VALUES[name]
    assert tc.from_dict(edited(name, ["tricks", 0, "leader"], ...)) == VALUES[name]


@pytest.mark.parametrize("name", VALUES)
def test_untidy_records_load_as_the_clean_one(name):
    def shouted(data):
        if isinstance(data, str):
            return data.upper() if " of " in data or data.startswith(("trump ", "fool")) else data
        if isinstance(data, dict):
            return {key: shouted(part) for key, part in reversed(data.items())}
        return list(map(shouted, data)) if isinstance(data, list) else data

    record = json.loads((SAMPLES / "v1" / f"{name}.json").read_text())
    text = json.dumps({**shouted(record), "note": "ours"}, indent=2).replace("\n", "\r\n")
    for form in ("\ufeff" + text, text.encode("utf-8-sig"), text.encode("utf-16")):
        assert tc.loads(form) == VALUES[name]


@pytest.mark.parametrize(
    ("name", "path", "value", "message"),
    [
        ("briscola_game", ["version"], 4, "version: format 4 is newer"),
        ("briscola_game", ["format"], "other", "format"),
        ("briscola_game", ["moves"], ..., "moves: is missing"),
        ("briscola_game", ["moves", 3], "pass", r"moves\[3\]: a card is needed"),
        (
            "briscola_game",
            ["moves", 0],
            str(VALUES["briscola_game"].turn_up),
            r"moves\[0\].*not in your hand",
        ),
        ("briscola_game", ["hands", 1, 0], "kng of cups", r"hands\[1\]\[0\].*did you mean"),
        ("briscola_game", ["dealer"], True, "dealer"),
        ("briscola_game", ["rules", "hand_size"], 4, "rules.hand_size: does not agree"),
        ("briscola_game", ["rules", "preset", "jokers"], 2, "unknown option"),
        ("rules", ["trick", "points", "\x1b[2J\n"], "x", r"^trick.points\['\\x1b\[2J\\n'\]: must be"),
        ("declared_game", ["rules", "sides"], 3, "sides must divide"),
        ("ally_view", ["points", 0], 1000, "points: does not agree"),
        ("ally_view", ["seat"], ..., "seat: is missing"),
        ("ally_view", ["events", 2, "card"], "fool", r"events\[2\]"),
        ("match", ["games", 0, "moves"], [], r"games\[1\]: the current deal is not over"),
        ("match", ["games", 1, "dealer"], 1, r"games\[1\]"),
    ],
)
def test_a_damaged_record_names_the_field(name, path, value, message):
    with pytest.raises(tc.InvalidRecord, match=message):
        tc.from_dict(edited(name, path, value))


@pytest.mark.parametrize("name", VALUES)
@pytest.mark.slow
def test_no_edit_gets_any_other_error(name):
    refused = 0
    for path in paths(tc.to_dict(VALUES[name])):
        for value in (..., None, -1, 10**30, 1.5, "x", [], {}, [[]]):
            try:
                tc.from_dict(edited(name, path, copy.copy(value)))
            except tc.InvalidRecord:
                refused += 1
    assert refused > 50


@pytest.mark.parametrize("name", ["tarocchi_game", "declared_game", "partners_view", "match"])
def test_no_text_of_a_record_reaches_a_message_with_its_escape_codes(name):
    hostile, messages = "\x1b]0;owned\x07\x9b2J\u202e\n", []
    for path in paths(tc.to_dict(VALUES[name])):
        for record in (edited(name, path, hostile), edited(name, path, {hostile: hostile})):
            try:
                tc.from_dict(record)
            except tc.InvalidRecord as error:
                messages.append(str(error))
    assert any("owned" in message for message in messages)
    assert all(map(str.isprintable, messages))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (tc.dumps(VALUES["match"])[:-40], "not whole, valid JSON"),
        ("", "valid JSON"),
        (b"\xff\xfe\x00", "valid JSON"),
        ("[]", "must be an object"),
        ("[" * 100_000, "nested deeper"),
        ('{"version": 1, "version": 1}', "twice"),
        ("9" * 10_000, "too long"),
        (" " * (32 * 2**20 + 1), "32 MiB"),
    ],
    ids=range(8),
)
def test_text_that_is_no_record(text, message):
    with pytest.raises(tc.InvalidRecord, match=message):
        tc.loads(text)


def test_rules_that_were_read_before_excuse_no_fault_that_python_holds_equal():
    record = tc.to_dict(tc.Game(tc.Briscola(), 1))
    assert tc.loads(json.dumps(record)).rules.points_per_trick == 0
    record["rules"]["points_per_trick"] = False
    with pytest.raises(tc.InvalidRecord, match="points_per_trick"):
        tc.loads(json.dumps(record))


def test_the_kind_is_checked():
    with pytest.raises(tc.InvalidRecord, match="holds a View, not a Game"):
        tc.loads(tc.dumps(VALUES["ally_view"]), tc.Game)
    with pytest.raises(TypeError, match="kind"):
        tc.loads(tc.dumps(VALUES["rules"]), dict)
    with pytest.raises(TypeError, match="what to save"):
        tc.dumps(tc.Card("fool"))
