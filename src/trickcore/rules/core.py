"""Rules: a game as a value."""

from __future__ import annotations

import functools
import operator
from dataclasses import fields
from typing import TYPE_CHECKING, Any

from trickcore._plumbing.arguments import pickled_dict, pickled_parts
from trickcore._plumbing.attributes import default_state, set_state
from trickcore._plumbing.pydantic_hooks import RecordField
from trickcore.cards import Deck
from trickcore.errors import wrong_type
from trickcore.rules._arguments import Arguments
from trickcore.rules._rule_set import RuleSet

if TYPE_CHECKING:
    _Typed = Arguments  # a type checker finds the constructor and the attributes there
else:
    _Typed = object


class Rules(RuleSet, RecordField, _Typed):
    """A trick-taking game, declared as data. Frozen, hashable and equal by value. Each argument reads
    back as an attribute, with its cards read and its default settled. ``sides`` is then their number.

    :param name: what records and reports call the game.
    :param players: 2 to 8.
    :param hand_size: cards dealt to each seat. Any left over are the stock.
    :param trick: the deck and the rules of a trick.
    :param sides: each seat's side, such as ``(0, 1, 1)``; or a number, which puts seat ``s`` on side
        ``s % sides``. By default each plays alone. An auction makes two, unless it keeps them.
    :param trump: ``None``, a fixed :class:`Suit`, or a :class:`Trump`.
    :param points_per_trick: added for each trick won.
    :param last_trick: added for winning the last one.
    :param stages: up to eight of :mod:`trickcore.stages`, in the order in which they happen.
    :param stock: a :class:`Stock`. By default it is drawn unseen, which needs ``Follow.FREE``, unless an
        ``Exchange`` or ``DealMore`` takes from it, or it counts for a side.
    :param leader: who leads the first trick: a :class:`Seat`, a seat's number, or a card for its holder. By
        default, the seat after the dealer.
    :param opening_card: its holder leads, and must lead it.
    :param bans: up to four :class:`Ban` values.
    :param fool: a :class:`Fool`; by default ``Fool.TAKEN``.
    :param counting: ``"cards"`` adds up their points. ``"threes"`` takes 2 off a side's total for each full
        group of three cards, and 1 for any left over.
    :param partners_look: partners see each other's hands once the stock is gone.
    :param score: a formula from :mod:`trickcore.scoring`, for what each seat writes on the score sheet.
        Without one, the side with the most points wins; or after an auction the soloist's side, if it has
        as many points as its bid is worth.
    :param lowest_wins: whether a low score, or without a formula few points, is good.
    :param unit: how many of the points above make one that players count, such as 3 for a game that counts
        in thirds. It changes only pictures, and what is put into words.
    :param stock_side: the stock is left out, and counts for this side at the end.
    :param melds: up to 32 :class:`Meld` values.
    :param swaps: up to four :class:`Swap` values.
    :param carry: a :class:`Carry`, if each seat takes a number from one deal into the next.
    :param ends_when: a :ref:`condition <conditions>`. If it holds for some seat after a trick, or after a
        leader's meld, the deal ends there and is scored. Cards that are in no pile then count for nobody, and
        stay hidden.
    :param open_hands: ``True`` if everybody sees every hand, and so every draw. Or a
        :ref:`condition <conditions>`: a seat's hand is open from when that first holds for it. No hand is
        open until any ``Exchange`` or ``PassCards`` is over.
    :param follow_after_stock: a :class:`Follow`, which is the duty once the stock is closed or gone.
    :param may_close: ``True``, or a :ref:`condition <conditions>` for the seat. A leader may then say
        ``"close"`` while there are cards to draw. Nobody draws any more, and the deal ends early, with the
        hands: it has no ``last_trick``.
    :param dummy: the soloist chooses its partners' cards, and their hands are open after the first lead.
    :param vulnerable_seats: those that a formula's ``vulnerable`` counts. Everybody knows which they are.

    :raises InvalidRules: naming the field, if the parts cannot work together or would show a hidden card.
    """

    __slots__ = ()

    if not TYPE_CHECKING:

        @functools.wraps(Arguments.__init__, assigned=())
        def __init__(self, **arguments):
            self._set_up(arguments)

    @property
    def deck(self) -> Deck:
        """The :class:`Deck` in play."""
        return self._definition.trick.deck

    def replace(self, **changes: Any) -> Rules:
        """Plain :class:`Rules` with those arguments changed, and the others as they read back. To add to a
        list, give all of it: ``rules.replace(bans=[*rules.bans, ban])``."""
        return Rules(**self._definition.arguments() | changes)

    def _arguments(self) -> dict[str, Any]:
        """The keywords that the class's constructor needs to make these rules again."""
        return self._definition.arguments()

    def _after_deal(self, dealer: int) -> Rules:
        """The rules of a match's next deal, after one of these that the seat dealt."""
        return self

    def _set_up_again(self, arguments: dict[str, Any]) -> None:
        self._set_up(arguments)

    def __repr__(self) -> str:
        arguments = [f"{name}={value!r}" for name, value in self._arguments().items()]
        return f"{type(self).__name__}({', '.join(arguments)})"

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore_rules, (type(self), self._arguments()), self.__getstate__()

    def __getstate__(self) -> Any:
        return default_state(self)

    def __setstate__(self, state: Any, /) -> None:
        if self._is_blank:  # releases 1.0 and 1.1 pickled the arguments with the attributes
            arguments, state = pickled_parts(state, 2)
            self._set_up_again(pickled_dict(arguments))
        set_state(self, state)


for _field in fields(Arguments):
    _doc = f"The argument ``{_field.name}``."
    setattr(Rules, _field.name, property(operator.attrgetter(f"_definition.{_field.name}"), doc=_doc))


def _restore_rules(kind: type[Rules], arguments: object) -> Rules:
    if not (isinstance(kind, type) and issubclass(kind, Rules)):
        raise wrong_type("the class of pickled rules", "Rules", kind)
    rules = Rules.__new__(kind)
    rules._set_up_again(pickled_dict(arguments))
    return rules
