"""Schnapsen. The manual's rules page has the rules in full, and says which points are rulings."""

import functools

from trickcore.cards import FRENCH_DECK
from trickcore.games._preset import Preset
from trickcore.rules import Meld, Swap, Trump
from trickcore.scoring import Formula, me, table, where
from trickcore.tricks import Follow, TrickRules

_MARRIAGES = [
    Meld(
        f"marriage of {suit}",
        20,
        f"K of {suit}, Q of {suit}",
        on="lead",
        binds=True,
        trump_value=40,
        aliases="marriage",
    )
    for suit in ("diamonds", "hearts", "spades", "clubs")
]


def _others(formula: Formula) -> Formula:
    return table.sum(formula) - formula


# Marriages count only for a seat that has a trick.
_IS_OUT = me.points + (me.tricks > 0) * me.melds >= 66
_HAD_TRICK = me.tricks_at_closing > 0
_HAD = me.points_at_closing + _HAD_TRICK * me.melds_at_closing

_WIN = (
    Formula(1).labelled("game")
    + (_others(_HAD) < 33).labelled("schneider")
    + (~_others(_HAD_TRICK)).labelled("schwarz")
)
_CLOSING_FAILED = Formula(2).labelled("closing failed") + (~_HAD_TRICK).labelled("schwarz")
_SCORE = where(
    ~_others(me.closed),
    where(_IS_OUT, _WIN, (~_others(_IS_OUT) & me.won(-1)).labelled("last trick")),
    ~_others(_IS_OUT) * _CLOSING_FAILED,
)


@functools.cache
def _trick() -> TrickRules:
    points = {"A": 11, "10": 10, "K": 4, "Q": 3, "J": 2}
    return TrickRules(deck=FRENCH_DECK.without("2 3 4 5 6 7 8 9"), order="A 10 K Q J", points=points)


class Schnapsen(Preset, name="schnapsen"):
    """Schnapsen: two players race to 66, with marriages, and either may close the stock."""

    __slots__ = ()
    __module__ = "trickcore"

    def __init__(self) -> None:
        super().__init__(
            name="schnapsen",
            players=2,
            hand_size=5,
            trick=_trick(),
            trump=Trump.TURN_UP,
            follow_after_stock=Follow.WIN,
            may_close=True,
            melds=_MARRIAGES,
            swaps=[Swap(give="J", take="A 10 K Q", on="lead", needs_trick=False)],
            ends_when=_IS_OUT,
            score=_SCORE,
        )
