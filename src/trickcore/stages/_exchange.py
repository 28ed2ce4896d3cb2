"""The exchange with the stock."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import cast, final

from trickcore._messages import Message
from trickcore.advice import _phrases, _trade_offs
from trickcore.advice._values import Motive
from trickcore.cards import Card, CardSet, Deck, Suit, _names
from trickcore.declaring._cards import NO_CARDS
from trickcore.declaring._declared import declared
from trickcore.declaring._field_types import Flag, Setting, SomeCards
from trickcore.declaring._roles import Role, Seat, SomeSeat
from trickcore.errors import IllegalMove, Reason
from trickcore.game import Game
from trickcore.rules._definition import Definition
from trickcore.rules._stage import Attempt, Effect, Settings, Stage, effects_of, refuse_if
from trickcore.rules._values import Trump
from trickcore.view import _facts
from trickcore.view._events import Event
from trickcore.view._seat_names import SeatNames
from trickcore.view.core import View


@dataclass(frozen=True)
class Discarded(Event):
    """The seat that took the stock laid a card aside: face down, unless it was a last resort."""

    _move_field = "card"
    seat: int
    card: Card | None

    def _line(self, names: SeatNames) -> str:
        return names.tell("event.discarded", self.seat, card=self._named([self.card]))


@final
@declared
class Exchange(Stage):
    """One seat takes the whole stock, and discards as many cards face down, one move each. They count for its
    side, and are turned up at the end.

    :param by: who exchanges.
    :param never: the cards that may not be discarded.
    :param shown: whether everybody sees the stock as it is taken.
    :param last_resort: cards that may be discarded only once no other can. Such a discard is shown.
    """

    by: SomeSeat = Seat.SOLOIST
    never: SomeCards = NO_CARDS
    shown: Flag = False
    last_resort: SomeCards = NO_CARDS

    def _resolved(self, setting: Setting) -> "Exchange":
        exchange = super()._resolved(setting)
        never, last_resort = cast(CardSet, exchange.never), cast(CardSet, exchange.last_resort)
        refuse_if(not setting.stock_size, "hand_size leaves no stock to take")
        refuse_if(
            len(never) > setting.hand_size,
            f"never has {len(never)} cards, more than a hand of {setting.hand_size} can keep",
        )
        return replace(exchange, last_resort=last_resort - never)

    def _effects(self) -> Effect:
        return Effect.LAYS_CARDS | Effect.TAKES_STOCK | (Effect.SHOWS_STOCK if self.shown else Effect.NOTHING)

    def _first_seat(self) -> Role:
        return self.by

    def _most_moves(self, setting: Setting) -> int:
        return setting.stock_size

    def _settings(self) -> Settings:
        return Settings(cards=self.never, last_resort=self.last_resort)

    def _check(self, rules: Definition, earlier: Sequence[Stage]) -> None:
        refuse_if(rules.draws, "stock must be Stock.LEFT_OUT, for the Exchange to take it")
        refuse_if(
            rules.stock_side is not None and self.when is None,
            "stock_side cannot go with an Exchange, which takes the stock",
        )
        refuse_if(
            all(stage.when is not None for stage in earlier),
            "stages cannot begin with an Exchange, which must follow some move in every deal",
        )
        refuse_if(
            isinstance(rules.trump, Trump), "trump: the turn-up could change places unseen in the Exchange"
        )
        if self.by is not Seat.SOLOIST:
            refuse_if(
                Effect.CALLS_PARTNER in effects_of(earlier),
                "stages: after CallCard only the soloist may Exchange, "
                "since the called card may be in the stock",
            )
            refuse_if(
                rules.does(Effect.CALLS_PARTNER) and (self.shown or self.last_resort),
                "stages: with CallCard, an Exchange that shows cards must be the soloist's",
            )

    def _refusal(self, attempt: Attempt) -> IllegalMove:
        if not isinstance(attempt.move, Card):
            return attempt.refused(Reason.CARD_EXPECTED)
        if attempt.move not in attempt.hand:
            return attempt.refused(Reason.NOT_IN_HAND)
        if attempt.move in cast(CardSet, self.last_resort):
            return attempt.refused(Reason.CANNOT_DISCARD, "last_resort")
        return attempt.refused(
            Reason.CANNOT_DISCARD, None if self._keeps_honours(attempt.deck) else "must_keep"
        )

    def _keeps_honours(self, deck: Deck) -> bool:
        """Whether it is the kings, the Fool and some trumps that may not be discarded."""
        kept = cast(CardSet, self.never)
        kings = CardSet(card for card in deck if card.rank == _names.KING and card.suit is not Suit.TRUMPS)
        has_fool = Card.from_id(_names.FOOL) in kept
        return has_fool and kept - kept.of(Suit.TRUMPS) == kings and not self.last_resort

    def _cards_to_lay(self, view: View) -> int:
        return view.hand_sizes[view.turn or 0] - view.rules.hand_size

    def _task(self, view: View, names: SeatNames) -> Iterator[Message]:
        yield Message("task.discard", cards=Message("phrase.cards", count=self._cards_to_lay(view)))
        if kept := view.hand - _facts.legal_cards(view):
            yield Message("task.must_keep", cards=_facts.part_of_hand(view, kept))

    def _event(self, seat: int, move: Card | None, dealer: int) -> Event:
        return Discarded(seat, move)

    def _reason(self, view: View, move: Card, sample: Game) -> tuple[Motive, Message]:
        key = "advice.voids" if len(view.hand.of(move.suit)) == 1 else "advice.banks"
        points = _phrases.points(view.rules, _trade_offs.gain(sample, move, view.turn or 0))
        return Motive.DISCARDS, Message(key, points=points, suit=view.rules.deck._named(move.suit))

    def _trade_offs(self, view: View, move: Card, sample: Game) -> Iterator[Message]:
        if not _facts.is_excuse(view, move):
            yield from _trade_offs.thrown_away(view, move)
            if len(view.hand.of(move.suit)) > 1:  # or the reason has said that it empties the suit
                yield _trade_offs.kept(view, move)
