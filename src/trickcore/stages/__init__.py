"""What may happen between the deal and the first trick. List stages in ``Rules(stages=...)``, in order.

Each is frozen and equal by value. Cards may be given as a :class:`~trickcore.CardSet`, or as text that lists
cards, ranks and suits, such as ``"hearts QS"``. Where a stage needs a seat, it takes a
:class:`~trickcore.Seat`, a seat's number, or a card for the seat that holds it.
"""

from trickcore.rules._stage import Stage
from trickcore.stages._announce import Announce
from trickcore.stages._auction import Auction, ThrowIn
from trickcore.stages._call_card import CallCard
from trickcore.stages._deal_more import DealMore
from trickcore.stages._declare import Declare
from trickcore.stages._exchange import Exchange
from trickcore.stages._name_trump import NameTrump
from trickcore.stages._offer import Offer
from trickcore.stages._pass_cards import PassCards
from trickcore.stages._trick_bids import TrickBids

__all__ = [
    "Announce",
    "Auction",
    "CallCard",
    "DealMore",
    "Declare",
    "Exchange",
    "NameTrump",
    "Offer",
    "PassCards",
    "Stage",
    "ThrowIn",
    "TrickBids",
]
