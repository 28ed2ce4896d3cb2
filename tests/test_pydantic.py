"""Our values as the fields of a Pydantic model."""

import dataclasses
import json

import pytest
from helpers import positions, run_python

import trickcore as tc

pydantic = pytest.importorskip("pydantic")


class Table(pydantic.BaseModel):
    card: tc.Card
    hand: tc.CardSet
    moves: list[tc.Move]
    rules: tc.Rules
    game: tc.Game
    view: tc.View
    match: tc.Match
    sheet: tc.MatchView
    events: list[tc.AnyEvent]
    last: tc.events.Event
    result: tc.Result
    advice: tc.ai.Advice


@pytest.fixture(scope="module")
def table():
    first, *_, game = positions(tc.FrenchTarot(), 1)
    view, match = game.view(1), tc.Match(tc.Hearts(), target=50, seed=1)
    return Table(
        card=tc.Card("fool"),
        hand=first.hand(0),
        moves=[tc.Card("KD"), tc.Bid.PASS, tc.Bid.PLAY, tc.Call("garde"), tc.Call("3")],
        rules=game.rules,
        game=game,
        view=view,
        match=match,
        sheet=match.view(0),
        events=view.events,
        last=view.events[-1],
        result=game.result,
        advice=tc.ai.advise(first.view(first.turn), effort=0.002)[0],
    )


def test_a_model_goes_through_json_and_python(table):
    data = json.loads(table.model_dump_json())
    assert data["moves"] == ["king of coins", "pass", "play", "garde", "3"]
    assert (data["card"], data["view"]) == ("fool", tc.to_dict(table.view))
    assert Table.model_validate_json(table.model_dump_json()) == Table.model_validate(data) == table
    assert table.model_dump()["game"] is table.game
    assert Table.model_validate(data | {"card": "Re di Coppe"}).card is tc.Card("king of cups")


@pytest.mark.parametrize("mode", ["validation", "serialization"])
def test_its_json_schema_describes_that(table, mode):
    validator = pytest.importorskip("jsonschema_rs").Draft202012Validator(Table.model_json_schema(mode=mode))
    validator.validate(data := json.loads(table.model_dump_json()))
    assert not validator.is_valid(data | {"game": data["view"]})


@pytest.mark.parametrize(
    ("kind", "value", "cause"),
    [
        (tc.Card, "kng of cups", "did you mean 'king of cups'"),
        (tc.Card, 3, "must be a Card or its name"),
        (tc.CardSet, None, "not iterable"),
        (tc.Move, None, "word must be"),
        (tc.Move, "2C", "cups or clubs"),
        (tc.Move, "12 de espadas", "is the name of a card"),
        (tc.Move, "Justice", "Rider-Waite-Smith"),
        (tc.View, tc.to_dict(tc.Game(tc.Briscola())), "holds a Game, not a View"),
        (tc.Game, {}, "format: is missing"),
    ],
    ids=range(9),
)
def test_a_bad_value_is_a_validation_error_with_its_cause(kind, value, cause):
    with pytest.raises(pydantic.ValidationError, match=cause):
        pydantic.TypeAdapter(kind).validate_python(value)


warns_too = pytest.mark.filterwarnings("ignore:Pydantic serializer warnings")


@warns_too
@pytest.mark.parametrize("mode", ["json", "python"])
@pytest.mark.parametrize(
    ("field", "other"),
    [
        ("view", "game"),
        ("sheet", "match"),
        ("rules", "game"),
        ("last", "game"),
        ("card", "hand"),
        ("hand", "game"),
    ],
)
def test_a_value_of_another_type_is_never_dumped(table, field, other, mode):
    wrong = table.model_copy(update={field: getattr(table, other)})
    with pytest.raises(ValueError, match="this field's value must be a"):
        wrong.model_dump(mode=mode)


@warns_too
def test_a_game_is_not_dumped_from_inside_another_value(table):
    with pytest.raises(TypeError, match="must be a View, not Game"):
        tc.dumps(dataclasses.replace(table.sheet, view=table.game))
    for kind, value in ((tc.View | None, table.game), (list[tc.View], [table.game])):
        with pytest.raises(ValueError, match="must be a View, not Game"):
            pydantic.TypeAdapter(kind).dump_json(value)
    with pytest.raises(ValueError, match="Game"):
        pydantic.TypeAdapter(tc.View | int).dump_json(table.game)


def test_a_union_dumps_each_value_as_its_own_type(table):
    cards = pydantic.TypeAdapter(tc.Card | list[tc.Card] | tc.CardSet | int)
    values = [table.card, [table.card], tc.CardSet([table.card]), 3]
    assert list(map(cards.dump_json, values)) == [b'"fool"', b'["fool"]', b'["fool"]', b"3"]
    positions = pydantic.TypeAdapter(tc.View | tc.Game | list[tc.View])
    assert json.loads(positions.dump_json([table.view])) == [tc.to_dict(table.view)]
    assert json.loads(positions.dump_json(table.game)) == tc.to_dict(table.game)


@dataclasses.dataclass(frozen=True)
class Chatted(tc.events.Event):
    text: str


def test_a_users_own_event_stays_a_dataclass():
    assert pydantic.TypeAdapter(Chatted).dump_json(Chatted("hello")) == b'{"text":"hello"}'


def test_the_hooks_do_not_import_it():
    script = """
import sys, trickcore as tc
for kind in (tc.Card, tc.CardSet, tc.Call, tc.Game, tc.Match, tc.events.Played):
    kind.__get_pydantic_json_schema__(kind.__get_pydantic_core_schema__(kind, None), None)
print([name for name in sys.modules if name.startswith("pydantic")])
"""
    assert run_python("-c", script).stdout == "[]\n"
