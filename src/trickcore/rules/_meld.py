"""Cards that a seat may show for the score."""

from dataclasses import field, replace
from typing import Annotated, Literal, cast, final

from trickcore._engine.rules.limits import MAX_POINTS
from trickcore.cards import Card, CardSet, Suit
from trickcore.declaring._cards import NO_CARDS, Cards, frozen_cards, frozen_in_order
from trickcore.declaring._declared import declared
from trickcore.declaring._field_types import Aliases, Flag, Setting, Text, Value, choice_of, integer, optional
from trickcore.declaring._trump_cards import ALL_TRUMPS, NAMED_CARDS, cards_under, named_in, named_in_order
from trickcore.errors import InvalidRules, wrong_type
from trickcore.rules._condition import Conditional
from trickcore.tricks import TrickRules

_CARDS_IN_ORDER = NAMED_CARDS._replace(
    check=frozen_in_order, resolve=lambda cards, name, setting: named_in_order(setting.deck, cards, name)
)


@final
@declared
class Meld(Conditional):
    """A word that a seat may say at its turn in a trick, before its card. It shows some cards, and one
    card may serve in several melds. Of the melds that list the same ``cards``, a seat may declare one.

    :param word: what the seat says.
    :param value: from 0 to 30,000. A score formula reads the sum as ``melds``. It is no part of ``points``.
    :param cards: those that the seat must hold. One that it had to discard face up counts too, and is shown
        again if the hand alone is not enough. They may be :ref:`named by the trump <named-by-trump>`.
    :param count: if that many of the cards are enough. The seat shows the first that it holds, in the order
        listed, and so shows that it lacks those that it skips.
    :param without: cards that the seat must not hold.
    :param aliases: :ref:`other names <aliases>` that people may type for the word.
    :param on: ``"first trick"``; ``"any trick"``; or ``"lead"``, for any trick that the seat leads. The last
        two cannot go with ``count`` or ``without``.
    :param binds: the seat may say it only if it may play one of the cards, and must then do so. This cannot
        go with ``count``.
    :param trump_value: its value in a deal in which all the cards are trumps, if that is another.
    :param when: a :ref:`condition <conditions>` that must hold for the seat.
    """

    __module__ = "trickcore"

    word: Text
    value: Value
    cards: Annotated[Cards, _CARDS_IN_ORDER]
    count: Annotated[int | None, optional(integer(1, 78))] = None
    without: Annotated[Cards, NAMED_CARDS] = NO_CARDS
    aliases: Aliases = field(default=(), compare=False)
    on: Annotated[
        Literal["first trick", "any trick", "lead"], choice_of("first trick", "any trick", "lead")
    ] = "first trick"
    binds: Flag = False
    trump_value: Annotated[int | None, optional(integer(0, MAX_POINTS))] = None

    def __post_init__(self) -> None:
        if self.count is None:  # so their order means nothing
            vars(self)["cards"] = frozen_cards(self.cards, "cards")
        elif isinstance(self.cards, (set, frozenset)):
            raise wrong_type("cards", "in an order, since a count is given", self.cards)
        super().__post_init__()

    def _resolved(self, setting: Setting) -> "Meld":
        read = self._resolved_fields(setting)
        read.pop("count", None)
        cards, without = read["cards"], tuple(read.get("without", ()))
        if not cards:
            raise InvalidRules("cards is empty")
        if ALL_TRUMPS in cards and self.count is None:
            raise InvalidRules("cards has all the trumps, so count must say how many of them are enough")
        if ALL_TRUMPS not in cards and len(cards) < (self.count or 0):
            raise InvalidRules(f"count is {self.count}, but cards lists {len(cards)}")
        if both := [card for card in cards if card in without]:
            name = setting.deck.name(both[0]) if isinstance(both[0], Card) else both[0]
            raise InvalidRules(f"{name} is in both cards and without")
        if (size := self.count or len(cards)) > setting.full_hand:
            raise InvalidRules(f"it needs {size} cards, and a hand has {setting.full_hand}")
        is_part = size < len(cards) or ALL_TRUMPS in cards
        if self.on != "first trick" and (is_part or without):
            raise InvalidRules(f"on={self.on!r} cannot go with count or without")
        if self.binds and is_part:
            raise InvalidRules("binds cannot go with count")
        if is_part:
            return replace(self, **read)
        read["cards"] = named_in(setting.deck, cards, "cards")
        return replace(self, count=None, **read)

    def _value_under(self, trick: TrickRules, trump: Suit | None) -> int:
        if self.trump_value is None:
            return self.value
        is_in_trumps = CardSet(cards_under(self.cards, trick, trump)) <= trick._trumps_under(trump)
        return self.trump_value if is_in_trumps else self.value

    @property
    def _size(self) -> int:
        """How many cards it shows, once they have been read."""
        return self.count or len(cast(CardSet, self.cards))
