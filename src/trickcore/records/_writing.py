"""Values to plain data."""

import dataclasses
import enum
from typing import Any

from trickcore import events
from trickcore.cards import Card, CardSet
from trickcore.errors import wrong_type
from trickcore.game import Game
from trickcore.match import Match
from trickcore.records._rules import write_rules
from trickcore.records._versions import EVENT_TYPES, VERSION
from trickcore.rules import Call, Result, Trick
from trickcore.rules._stage import Effect
from trickcore.view import View

_EVENT_NAMES = {kind: name for name, kind in EVENT_TYPES[VERSION].items()}
_VIEW_FIELDS = (
    "seat", "dealer", "turn_up", "trump", "phase", "turn", "leader", "soloist", "hand", "hand_sizes",
    "stock_size", "table", "tricks", "discards", "points", "result", "bids", "called", "scores",
)  # fmt: skip


def plain(value: Any) -> Any:
    if isinstance(value, (Card, Call)):
        return str(value)
    if isinstance(value, enum.Enum):
        return value.value
    if isinstance(value, (Result, Trick)):
        return {name: plain(part) for name, part in value._asdict().items()}
    if isinstance(value, (tuple, list, CardSet)):
        return [plain(item) for item in value]
    return value


def _write_deal(game: Game) -> dict[str, Any]:
    hands, stock = game._deal()
    return {"dealer": game.dealer, "hands": hands, "stock": stock, "moves": plain(game.history)}


def write_game(game: Game) -> dict[str, Any]:
    carry = {"carry": plain(game.carry)} if game.rules._definition.carry else {}
    return {"rules": write_rules(game.rules), **carry, **_write_deal(game)}


def write_match(match: Match) -> dict[str, Any]:
    settings, games = match._settings(), match.games
    first, *later = settings.pop("rules", [games[0].rules])
    chosen = [{"rules": write_rules(rules)} if rules else {} for rules in match._rules_chosen()]
    return {
        "rules": write_rules(first),
        **({"later_rules": [write_rules(rules) for rules in later]} if later else {}),
        **settings,
        # A string, because JavaScript would round a 64-bit number.
        "seed": None if settings["seed"] is None else str(settings["seed"]),
        "games": [rules | _write_deal(game) for rules, game in zip(chosen, games, strict=True)],
    }


def write_event(event: events.Event) -> dict[str, Any]:
    if type(event) not in _EVENT_NAMES:
        raise wrong_type("an event", "one of the kinds in trickcore.events", event)
    fields = {field.name: plain(getattr(event, field.name)) for field in dataclasses.fields(event)}
    return {"type": _EVENT_NAMES[type(event)], **fields}


def write_view_summary(view: View) -> dict[str, Any]:
    """What a client would otherwise have to work out from the events."""
    rules, seats = view.rules._definition, range(view.rules.players)
    as_needed = {
        "carry": rules.carry,
        "next_carry": rules.carry,
        "sitting_out": rules.does(Effect.SITS_OUT),
        "on_play": rules.dummy,
        "doubles": any(word.doubles for word in rules.words),
        "closed_by": rules.has_closing,
    }
    return {
        **{name: plain(getattr(view, name)) for name in _VIEW_FIELDS},
        "legal_moves": plain(view.legal_moves()),
        "known": [plain(view.known(seat)) for seat in seats],
        "captured": [plain(view.captured(seat)) for seat in seats],
        "stage": next((i for i, stage in enumerate(rules.stages) if stage is view.stage), None),
        "side": [view.side(seat) for seat in seats],
        **{name: plain(getattr(view, name)) for name, is_needed in as_needed.items() if is_needed},
    }


def write_view(view: View) -> dict[str, Any]:
    holds, lacks = view._assumptions()
    assumed = [
        {"seat": seat, "holds": holds.get(seat, []), "lacks": lacks.get(seat, [])} for seat in holds | lacks
    ]
    return {
        "rules": write_rules(view.rules),
        **write_view_summary(view),
        "events": [write_event(event) for event in view.events],
        **({"assumed": assumed} if assumed else {}),
    }
