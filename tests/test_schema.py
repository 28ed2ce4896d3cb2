"""The schema takes what is written, and refuses what the loader refuses for its shape."""

import copy
import json
import re

import pytest
from helpers import ROOT, heuristic_positions, schema_validator

import trickcore as tc

SAMPLES = {
    f"{path.parent.name}-{path.stem}": json.loads(path.read_text("utf-8"))
    for path in sorted((ROOT / "tests" / "samples").glob("v*/*.json"))
}
# What the loader says of a field by itself, as against how it fits with the others.
SHAPE = re.compile(
    r"is missing|must be (an? |true|from -?\d+ to \d+, not -|'\w+' or|1 to)|may have at most|has the field"
    r"|must have at least|must hold (at least one|\d hands, not 0)|exactly one of|must list \d"
)


def places(data, path=()):
    """One of each kind: the first of a list's items that have the same fields stands for the rest."""
    seen = set()
    for step, part in data.items() if isinstance(data, dict) else enumerate(data):
        kind = step if isinstance(data, dict) else isinstance(part, dict) and (part.get("type"), *part)
        if kind not in seen and not (path[-1:] == ("points",) and seen):
            seen.add(kind)
            yield (*path, step)
            yield from places(part, (*path, step)) if isinstance(part, (dict, list)) else ()


def edited(data, path, value):
    data, (step, *rest) = copy.copy(data), path
    if rest or value is not ...:
        data[step] = edited(data[step], rest, value) if rest else value
    else:
        del data[step]
    return data


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.slow
def test_it_refuses_what_the_loader_refuses_for_shape(name):
    assert schema_validator().is_valid(SAMPLES[name])
    missed, refused = [], 0
    for path in places(SAMPLES[name]):
        for value in (..., None, -3, 1.5, True, "x", [], {}):
            if not schema_validator().is_valid(record := edited(SAMPLES[name], path, value)):
                refused += 1
                continue
            try:
                tc.from_dict(record)
            except tc.InvalidRecord as error:
                # A null in place of a card is wrong only by the events, and a carry of -3 only by the rules.
                has_shape = ("view" in name and value is None) or ("carry" in path and value == -3)
                if SHAPE.search(str(error)) and not (has_shape and "rules" not in path):
                    missed.append((path, value, str(error)))
    assert missed == []
    assert refused > 15


@pytest.mark.parametrize(
    ("name", "path", "value"),
    [
        ("v1-briscola_game", ["hands"], []),
        ("v1-briscola_game", ["hands", 0], []),
        ("v1-briscola_game", ["moves", 0], "king of hats"),
        ("v1-match", ["deals"], -3),
        ("v1-match", ["deals"], 3),
        ("v2-target_match", ["target"], 0),
        ("v2-hearts_game", ["rules", "preset", "passing"], "up"),
        ("v2-hearts_game", ["rules", "preset", "sun"], True),
    ],
)
def test_both_refuse(name, path, value):
    record = edited(SAMPLES[name], path, value)
    assert not schema_validator().is_valid(record)
    with pytest.raises(tc.InvalidRecord):
        tc.from_dict(record)


def test_it_is_a_sound_union_with_a_branch_for_each_kind():
    schema = tc.record_schema()
    pytest.importorskip("jsonschema_rs").meta.validate(schema)
    assert len(schema["oneOf"]) == 11
    schema["$defs"]["seat"]["maximum"] = 0
    assert tc.record_schema()["$defs"]["seat"]["maximum"] == 7


def test_results_advice_and_choices_have_records():
    *_, game = heuristic_positions(tc.Chiamata(), 1)
    game.play(game.legal_moves()[0])
    choices = tc.ai.review(game, game.soloist, effort=0.002)
    for value in (game.result, *choices, *choices[0].advice, *choices[-1].advice):
        schema_validator().validate(record := json.loads(tc.dumps(value)))
        assert tc.from_dict(record, type(value)) == value
    assert record["translations"]["fr"] == value.message("fr") == tc.from_dict(record).message("fr")
    assert tc.to_dict(game.result)["winners"] == list(game.result.winners)


def test_a_brief_view_is_the_view_without_its_rules_and_events():
    view = list(heuristic_positions(tc.Hearts(), 1))[-1].view(0)
    whole, brief = tc.to_dict(view), tc.to_dict(view, brief=True)
    assert brief == {name: whole[name] for name in whole.keys() - {"rules", "events"}} | {
        "kind": "brief_view"
    }
    assert len(tc.dumps(view, brief=True)) < len(tc.dumps(view)) / 3
    for record in (brief, tc.glossary(view.rules)):
        with pytest.raises(tc.InvalidRecord, match="only for showing"):
            tc.from_dict(record)
    with pytest.raises(tc.TrickcoreError, match="only a View or a MatchView"):
        tc.to_dict(view.rules, brief=True)


def test_the_glossary_of_a_view_has_the_cards_as_they_stand_in_its_deal():
    def trumps_and_points(game):
        cards = tc.glossary(game.view(None))["cards"].values()
        trumps = sorted((card for card in cards if card["is_trump"]), key=lambda card: -card["strength"])
        return " ".join(card["code"] for card in trumps), sum(card["points"] for card in cards)

    belote, skat = tc.Game(tc.Belote(), 1), tc.Game(tc.Skat(), 1)
    assert tc.glossary(belote.view(0)) == tc.glossary(belote.rules)
    belote.play("take")
    suit = belote.rules.deck.code(belote.turn_up)[-1]
    assert trumps_and_points(belote) == ("J_ 9_ A_ 10_ K_ Q_ 8_ 7_".replace("_", suit), 152)
    for word in ("pass", "pass", "18", "hand"):
        skat.play(word)
    for word, expected in {"hearts": ("JC JS JH JD AH 10H KH QH 9H 8H 7H", 120), "null": ("", 0)}.items():
        game = skat.copy()
        game.play(word)
        assert trumps_and_points(game) == expected


def test_the_glossary_describes_each_card_that_a_record_names():
    glossary = tc.glossary(tc.FrenchTarot(), "fr")
    assert (glossary["unit"], glossary["suits"]["cups"], glossary["words"]["pass"]) == (2, "cœur", "passe")
    assert glossary["family"] == "french_tarot"
    queen = {"name": "dame de cœur", "code": "QH", "id": 26, "suit": "cups", "rank": 13, "number": 13}
    assert glossary["cards"]["queen of cups"] == queen | {"points": 7, "strength": 13, "is_trump": False}
    assert sum(card["points"] for card in glossary["cards"].values()) == 182
    assert [glossary["cards"][name]["is_trump"] for name in ("fool", "trump 1")] == [False, True]
