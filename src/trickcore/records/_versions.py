"""Which version a value needs: 1 if release 1.0 would read all of it with the same meaning."""

from __future__ import annotations

from trickcore import events
from trickcore.cards._names import FAMILY_RANKS
from trickcore.match import MAX_LENGTH
from trickcore.records._added_fields import added_values
from trickcore.records._presets import VERSION_1_PRESETS, built_in_preset
from trickcore.rules import Bid, Rules
from trickcore.scoring._nodes import MAX_SCORE
from trickcore.stages._stage import MAX_PLAYERS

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
# By version.
EVENT_TYPES = {1: _VERSION_1_EVENTS, 2: _VERSION_1_EVENTS | _ADDED_EVENTS}
DECK_FAMILIES = {1: ("italian", "french", "tarot"), 2: tuple(FAMILY_RANKS)}
LARGEST_PAYOFF = {1: MAX_PLAYERS, 2: 2 * MAX_SCORE}


def version_of_rules(rules: Rules) -> int:
    if preset := built_in_preset(rules):
        return 1 if preset["game"] in VERSION_1_PRESETS else 2
    return 2 if added_values(rules) or rules.deck.family not in DECK_FAMILIES[1] else 1


def version_of_event(event: events.Event) -> int:
    if isinstance(event, events.BidMade):
        return 1 if isinstance(event.bid, Bid) else 2
    if isinstance(event, events.Ended):
        return 1 if all(abs(payoff) <= LARGEST_PAYOFF[1] for payoff in event.result.payoffs) else 2
    return 1 if type(event) in _VERSION_1_EVENTS.values() else 2
