"""What a record of each version may hold. All of them are read, and only the newest is written."""

from __future__ import annotations

from trickcore import events
from trickcore._engine.rules.limits import MAX_PLAYERS
from trickcore.cards._names import FAMILY_RANKS
from trickcore.match import MAX_LENGTH
from trickcore.scoring._nodes import MAX_SCORE

VERSION = 2
MAX_EVENTS = 400  # well over the moves, tricks and draws of the longest deal
MAX_DEALS = 100 * MAX_LENGTH  # most deals may be thrown in

_VERSION_1_EVENTS: dict[str, type[events.Event]] = {
    "dealt": events.Dealt,
    "bid_made": events.BidMade,
    "drew": events.Drew,
    "discarded": events.Discarded,
    "played": events.Played,
    "trick_won": events.TrickWon,
    "pip_paid": events.PipPaid,
    "hand_shown": events.HandShown,
    "ended": events.Ended,
}
_ADDED_EVENTS: dict[str, type[events.Event]] = {
    "trump_named": events.TrumpNamed,
    "card_called": events.CardCalled,
    "card_passed": events.CardPassed,
    "received": events.Received,
    "holder_found": events.HolderFound,
    "melded": events.Melded,
    "swapped": events.Swapped,
    "scored": events.Scored,
}
VERSION_1_PRESETS = ("briscola", "tarocchi")
# In a record of version 1, these names may be the app's own.
ADDED_VIEW_FIELDS = ("bids", "called", "scores", "stage", "side")
ADDED_MATCH_FIELDS = ("target", "later_rules", "resigned")
# By version.
EVENT_TYPES = {1: _VERSION_1_EVENTS, 2: _VERSION_1_EVENTS | _ADDED_EVENTS}
DECK_FAMILIES = {1: ("italian", "french", "tarot"), 2: tuple(FAMILY_RANKS)}
LARGEST_PAYOFF = {1: MAX_PLAYERS, 2: 2 * MAX_SCORE}
