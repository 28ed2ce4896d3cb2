"""Briscola. The manual's rules page has the rules in full, and says which points are rulings."""

import functools

from trickcore._plumbing.arguments import flag, whole
from trickcore.cards import Deck
from trickcore.errors import InvalidRules
from trickcore.games._preset import Preset
from trickcore.rules import Trump
from trickcore.tricks import Follow, TrickRules

# By the number of players: what leaves the deck so that it divides evenly.
_REMOVED = {2: "", 3: "2 of cups", 4: "", 6: "2"}


@functools.cache
def trick_for(players: int, spanish: bool = False) -> TrickRules:
    return TrickRules(
        deck=Deck("italian", spanish=spanish).without(_REMOVED[players]),
        order="A 3 K N J 7 6 5 4 2",
        follow=Follow.FREE,
        points={"A": 11, "3": 10, "K": 4, "N": 3, "J": 2},
    )


class Briscola(Preset, name="briscola"):
    """Briscola.

    :param players: 2 or 3, each alone; or 4 or 6, in two partnerships.
    :param partners_look: with 4 or 6, partners see each other's hands once the stock is gone.
    :param open_hands: everybody sees every hand, as in Briscola scoperta. The stock stays hidden.
    """

    __slots__ = ()
    __module__ = "trickcore"

    def __init__(self, *, players: int = 2, partners_look: bool = False, open_hands: bool = False) -> None:
        players = whole(players, "players", 2, 6, InvalidRules)
        if players not in _REMOVED:
            raise InvalidRules(f"players must be 2, 3, 4 or 6, not {players}")
        if partners_look is True and players < 4:
            raise InvalidRules("partners_look needs partners: 4 or 6 players")
        super().__init__(
            name="briscola",
            players=players,
            sides=3 if players == 3 else 2,
            hand_size=3,
            trump=Trump.TURN_UP,
            trick=trick_for(players),
            partners_look=partners_look,
            open_hands=flag(open_hands, "open_hands"),
        )
