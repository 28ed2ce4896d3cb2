"""The kinds of move that advice tells apart."""

import enum


class Motive(enum.Enum):
    """What a move does. Later releases may add members."""

    __module__ = "trickcore.ai"

    BIDS = "bids"
    PASSES = "passes"
    DISCARDS = "discards"
    EXCUSES = "excuses"
    LEADS = "leads"
    TAKES = "takes"
    """The trick is certain."""
    OVERTAKES = "overtakes"
    """The card is winning so far, and a later one may beat it."""
    SUPPORTS = "supports"
    """A partner's card is winning."""
    CONCEDES = "concedes"
    """An opponent's card is winning."""
    FOLLOWS = "follows"
    """The winning card is that of a seat whose side is still secret, or an excuse that may win."""
    NAMES_TRUMP = "names_trump"
    CALLS = "calls"
    """It names the card whose holder is the partner."""
    ANNOUNCES = "announces"
    GIVES = "gives"
    """The card is passed to another seat."""
    THROWS_IN = "throws_in"
    MELDS = "melds"
    SWAPS = "swaps"
