"""Brisca. The manual's rules page has the rules in full, and says which points are rulings."""

from trickcore.games._preset import Preset
from trickcore.games.briscola import Briscola, trick_for
from trickcore.rules import Swap, Trump

_SEVEN = Swap(give="7", take="A 3 K N J")
_TWO = Swap(give="2", take="7 6 5 4")


class Brisca(Preset, name="brisca"):
    """Brisca: Briscola as it is played in Spain, where the 7 or the 2 of trumps may take the turn-up.

    :param players: 2 or 3, each alone; or 4 or 6, in two partnerships.
    """

    __slots__ = ()
    __module__ = "trickcore"

    def __init__(self, *, players: int = 2) -> None:
        briscola = Briscola(players=players)
        super().__init__(
            name="brisca",
            players=briscola.players,
            sides=briscola.sides,
            hand_size=3,
            trump=Trump.TURN_UP,
            trick=trick_for(briscola.players, spanish=True),
            swaps=[_SEVEN] if briscola.players == 6 else [_SEVEN, _TWO],  # six play without the 2s
        )
