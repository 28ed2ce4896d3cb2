"""The rules of one trick, with no game around them."""

from trickcore.tricks._definition import Follow
from trickcore.tricks.core import TrickRules

__all__ = ["Follow", "TrickRules"]
