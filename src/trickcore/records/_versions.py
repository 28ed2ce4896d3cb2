"""What a record of each version may hold. All of them are read, and only the newest is written."""

from typing import get_args

from trickcore._engine.rules.limits import MAX_MOVES, MAX_PLAYERS, MAX_SCORE
from trickcore.declaring._declared import record_type
from trickcore.declaring._reading import Field
from trickcore.events import AnyEvent
from trickcore.match import MAX_LENGTH
from trickcore.view._events import Event

VERSION = 3
MAX_EVENTS = MAX_MOVES + 200  # with the tricks and the draws
MAX_DEALS = 100 * MAX_LENGTH  # most deals may be thrown in

_EVENTS: dict[str, type[Event]] = {record_type(kind): kind for kind in get_args(AnyEvent)}
_VERSION_1_EVENTS = (
    "dealt",
    "bid_made",
    "drew",
    "discarded",
    "played",
    "trick_won",
    "pip_paid",
    "hand_shown",
    "ended",
)
# Every record of rules has these, in this order. It has the other arguments only where they are not as usual.
VERSION_1_FIELDS = (
    "name",
    "players",
    "sides",
    "hand_size",
    "trump",
    "points_per_trick",
    "last_trick",
    "trick",
)
VERSION_1_PRESETS = ("briscola", "tarocchi")
# By the version that added them. In an older record, these names may be the app's own.
_ADDED_FIELDS = {
    2: {
        "view": ("bids", "called", "scores", "stage", "side"),
        "match": ("target", "later_rules", "resigned"),
    },
    3: {
        "view": ("carry", "next_carry", "sitting_out", "on_play", "doubles", "closed_by"),
        "game": ("carry",),
        "deal": ("rules",),
    },
}
# By version.
EVENT_TYPES = {1: {name: _EVENTS[name] for name in _VERSION_1_EVENTS}, 2: _EVENTS, 3: _EVENTS}
LARGEST_PAYOFF = {1: MAX_PLAYERS, 2: 2 * MAX_SCORE, 3: 2 * MAX_SCORE}
# Version 3 only adds optional fields, so the schema gives it the shapes of version 2.
SHAPES = {1: [1], 2: [2, 3]}


def fields_added_since(version: int, kind: str) -> list[str]:
    return [name for later, added in _ADDED_FIELDS.items() if later > version for name in added.get(kind, ())]


def as_of_its_version(record: Field, kind: str) -> Field:
    return record.without(*fields_added_since(record.version, kind))
