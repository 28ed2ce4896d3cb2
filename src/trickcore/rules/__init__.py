"""A game as data, and the small values that describe a deal."""

from trickcore.declaring._roles import Seat
from trickcore.rules._ban import Ban
from trickcore.rules._carry import Carry
from trickcore.rules._meld import Meld
from trickcore.rules._swap import Swap
from trickcore.rules._values import Bid, Call, Fool, Move, Phase, Result, Stock, Trick, Trump
from trickcore.rules.core import Rules

__all__ = [
    "Ban",
    "Bid",
    "Call",
    "Carry",
    "Fool",
    "Meld",
    "Move",
    "Phase",
    "Result",
    "Rules",
    "Seat",
    "Stock",
    "Swap",
    "Trick",
    "Trump",
]
