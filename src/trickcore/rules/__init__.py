"""A game as data, and the small values that describe a deal."""

from trickcore.rules._values import Bid, Move, Phase, Result, Trick, Trump
from trickcore.rules.core import Rules

__all__ = ["Bid", "Move", "Phase", "Result", "Rules", "Trick", "Trump"]
