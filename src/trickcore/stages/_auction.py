"""The auction, and its offers."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, final

from trickcore._engine.rules.limits import MAX_CHOICES, MAX_POINTS
from trickcore._plumbing.arguments import one_of, whole
from trickcore.declaring._declared import (
    NO_CARDS,
    Cards,
    Declared,
    FrozenCards,
    cards_in,
    flag,
    frozen_cards,
    listed,
)
from trickcore.errors import InvalidRules, shown, wrong_type
from trickcore.rules._stage import (
    Aliases,
    Role,
    Seat,
    Setting,
    Stage,
    checked_aliases,
    checked_word,
    frozen_role,
    role_in,
)

MAX_OFFERS = MAX_CHOICES - 1  # one choice is the pass


@final
class Offer(Declared):
    """One bid of an :class:`Auction`.

    :param word: what a seat says. ``"play"`` is ``Bid.PLAY``, and any other word a :class:`~trickcore.Call`.
    :param value: from 0 to 30,000. A score formula reads it as ``bid``. With no formula, it is the points
        that the soloist's side needs.
    :param needs: the word of a lower offer, which somebody must have bid first.
    :param calls: the only cards that a later :class:`CallCard` may name, if this offer wins.
    :param stock_side: if this offer wins, there is no :class:`Exchange`. The stock stays unseen, and counts
        for this side: 0 is the soloist's, and 1 the other.
    :param aliases: :ref:`other names <aliases>` that people may type for the word.
    """

    __slots__ = ("aliases", "calls", "needs", "stock_side", "value", "word")
    __module__ = "trickcore.stages"
    _fields = ("word", "value", "needs", "calls", "stock_side", "aliases")
    word: str
    value: int
    needs: str | None
    calls: FrozenCards | None
    stock_side: int | None
    aliases: tuple[str, ...]

    def __init__(
        self,
        word: str,
        value: int,
        needs: str | None = None,
        calls: Cards | None = None,
        stock_side: int | None = None,
        aliases: Aliases = (),
    ) -> None:
        self._set(
            checked_word(word, "word"),
            whole(value, "value", 0, MAX_POINTS, InvalidRules),
            None if needs is None else checked_word(needs, "needs"),
            None if calls is None else frozen_cards(calls, "calls"),
            None if stock_side is None else whole(stock_side, "stock_side", 0, 1, InvalidRules),
            checked_aliases(aliases),
        )


@final
class ThrowIn(Declared):
    """A word that a seat with the right hand may say in an :class:`Auction`, in place of a bid or a pass. It
    throws the deal in.

    :param word: what the seat says.
    :param cards: those that the seat must hold. It shows them.
    :param without: those that it must not hold.
    :param aliases: :ref:`other names <aliases>` that people may type for the word.
    """

    __slots__ = ("aliases", "cards", "without", "word")
    __module__ = "trickcore.stages"
    _fields = ("word", "cards", "without", "aliases")
    word: str
    cards: FrozenCards
    without: FrozenCards
    aliases: tuple[str, ...]

    def __init__(
        self, word: str, cards: Cards = NO_CARDS, without: Cards = NO_CARDS, aliases: Aliases = ()
    ) -> None:
        self._set(
            checked_word(word, "word"),
            frozen_cards(cards, "cards"),
            frozen_cards(without, "without"),
            checked_aliases(aliases),
        )

    def _resolved(self, setting: Setting) -> ThrowIn:
        cards = cards_in(setting.deck, self.cards, "throw_in")
        without = cards_in(setting.deck, self.without, "throw_in")
        if not cards and len(without) < setting.players:
            raise InvalidRules("throw_in: with no cards and so few in without, every deal could be thrown in")
        if cards & without or len(cards) > setting.hand_size:
            raise InvalidRules(
                f"throw_in: no hand of {setting.hand_size} has all of cards and none of without"
            )
        return self._replace(cards=cards, without=without)


@final
class Auction(Stage):
    """Rising bids. The highest bidder is the soloist, on side 0, and the other seats are side 1.

    :param offers: up to 79, from the lowest. A bid must come later in this list than the standing one, and
        the last ends the auction at once.
    :param first: who speaks first.
    :param once: whether each seat speaks once. Otherwise the turn goes round until a bid stands and all the
        others have passed. A pass is final.
    :param all_pass: if nobody bids, ``"redeal"`` throws the deal in, and ``"dealer"`` makes the dealer the
        soloist at the lowest offer.
    :param throw_in: a :class:`ThrowIn`, with which one seat may throw the deal in. It counts as an offer
        towards the 79.
    """

    __slots__ = ("all_pass", "first", "offers", "once", "throw_in")
    __module__ = "trickcore.stages"
    _fields = ("offers", "first", "once", "all_pass", "throw_in")
    offers: tuple[Offer, ...]
    first: Role
    once: bool
    all_pass: Literal["redeal", "dealer"]
    throw_in: ThrowIn | None

    def __init__(
        self,
        offers: Iterable[Offer],
        first: Role = Seat.AFTER_DEALER,
        once: bool = False,
        all_pass: Literal["redeal", "dealer"] = "redeal",
        throw_in: ThrowIn | None = None,
    ) -> None:
        if throw_in is not None:
            if not isinstance(throw_in, ThrowIn):
                raise wrong_type("throw_in", "a ThrowIn or None", throw_in)
            throw_in._asdict()  # refuses a blank one
        offers = listed(offers, "offers", (Offer,), "an Offer", MAX_OFFERS - (throw_in is not None))
        if not offers:
            raise InvalidRules("offers must have at least one Offer")
        words = [offer._asdict()["word"] for offer in offers]
        for place, offer in enumerate(offers):
            if offer.needs is not None and offer.needs not in words[:place]:
                raise InvalidRules(
                    f"offers: {shown(offer.word)} needs {shown(offer.needs)}, which is not a lower offer"
                )
        all_pass = one_of(all_pass, "all_pass", ("redeal", "dealer"), InvalidRules)
        self._set(offers, frozen_role(first, "first"), flag(once, "once"), all_pass, throw_in)

    def _resolved(self, setting: Setting) -> Auction:
        offers = [
            offer
            if offer.calls is None
            else offer._replace(calls=cards_in(setting.deck, offer.calls, "calls"))
            for offer in self.offers
        ]
        throw_in = self.throw_in and self.throw_in._resolved(setting)
        return self._replace(offers=offers, first=role_in(setting, self.first, "first"), throw_in=throw_in)

    def _first_seat(self) -> Role:
        return self.first

    def _words(self, setting: Setting) -> tuple[tuple[str, int], ...]:
        return tuple((offer.word, offer.value) for offer in self.offers)

    def _all_words(self, setting: Setting) -> list[str]:
        return super()._all_words(setting) + ([self.throw_in.word] if self.throw_in else [])

    def _aliases(self) -> dict[str, tuple[str, ...]]:
        said: list[Offer | ThrowIn] = [*self.offers, *filter(None, [self.throw_in])]
        return {each.word: each.aliases for each in said}

    def _most_moves(self, setting: Setting) -> int:
        return setting.players if self.once else setting.players - 1 + len(self.offers)


def offers_for_stock(stages: Iterable[Stage]) -> list[Offer]:
    """Those that give the stock to a side."""
    for stage in stages:
        if isinstance(stage, Auction):
            return [offer for offer in stage._asdict()["offers"] if offer.stock_side is not None]
    return []
