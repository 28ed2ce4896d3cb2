"""The exchange with the stock."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Literal, cast, final

from trickcore._messages import Message
from trickcore.advice import _phrases, _trade_offs
from trickcore.advice._values import Motive
from trickcore.cards import Card, CardSet, Deck, Suit, _names
from trickcore.declaring._cards import NO_CARDS
from trickcore.declaring._declared import declared
from trickcore.declaring._field_types import Flag, Setting, SomeCards, choice_of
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
    """One seat takes the whole stock, and discards as many cards face down, one move each.

    :param by: who exchanges.
    :param never: the cards that may not be discarded.
    :param shown: whether everybody sees the stock as it is taken.
    :param last_resort: cards that may be discarded only once no other can. Such a discard is shown.
    :param takes: with ``"turn_up"``, it takes only that card, and must keep it. This needs ``counts=False``.
    :param counts: whether the discards count for its side, and are turned up at the end. If not, they count
        for nobody, and stay hidden.
    """

    by: SomeSeat = Seat.SOLOIST
    never: SomeCards = NO_CARDS
    shown: Flag = False
    last_resort: SomeCards = NO_CARDS
    takes: Annotated[Literal["stock", "turn_up"], choice_of("stock", "turn_up")] = "stock"
    counts: Flag = True

    def _resolved(self, setting: Setting) -> "Exchange":
        exchange = super()._resolved(setting)
        never, last_resort = cast(CardSet, exchange.never), cast(CardSet, exchange.last_resort)
        refuse_if(not setting.stock_size, "hand_size leaves no stock to take")
        refuse_if(
            self.takes == "turn_up" and (self.counts or self.shown),
            "the rest of the stock stays hidden, so takes='turn_up' needs counts=False and shown=False",
        )
        refuse_if(
            len(never) > setting.hand_size - (self.takes == "turn_up"),
            f"never has {len(never)} cards, more than a hand of {setting.hand_size} can keep",
        )
        return replace(exchange, last_resort=last_resort - never)

    def _effects(self) -> Effect:
        effects = Effect.LAYS_CARDS | Effect.EXCHANGES
        effects |= Effect.TAKES_STOCK if self.takes == "stock" else Effect.TAKES_TURN_UP
        effects |= Effect.COUNTS_DISCARDS if self.counts else Effect.NOTHING
        return effects | Effect.SHOWS_STOCK if self.shown else effects

    def _first_seat(self) -> Role:
        return self.by

    def _most_moves(self, setting: Setting) -> int:
        return setting.stock_size if self.takes == "stock" else 1

    def _settings(self) -> Settings:
        return Settings(cards=self.never, last_resort=self.last_resort, size=int(self.takes == "turn_up"))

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
            self.takes == "stock" and isinstance(rules.trump, Trump),
            "trump: the turn-up could change places unseen in the Exchange",
        )
        refuse_if(
            self.takes == "turn_up" and not rules.has_turn_up_in_stock,
            "trump must be Trump.TURN_UP or Trump.PROPOSED, for the Exchange to take a turn-up",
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
        if attempt.move is attempt.turn_up:
            return attempt.refused(Reason.CANNOT_DISCARD, "must_keep")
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
        cards = Message("phrase.cards", count=self._cards_to_lay(view))
        yield Message("task.discard" if self.counts else "task.discard_for_nobody", cards=cards)
        if kept := view.hand - _facts.legal_cards(view):
            yield Message("task.must_keep", cards=_facts.part_of_hand(view, kept))

    def _event(self, seat: int, move: Card | None, dealer: int) -> Event:
        return Discarded(seat, move)

    def _reason(self, view: View, move: Card, sample: Game) -> tuple[Motive, Message]:
        if not self.counts:
            return Motive.DISCARDS, Message(
                "advice.lays_aside", card=_phrases.described(view, move, in_suit=True)
            )
        key = "advice.voids" if len(view.hand.of(move.suit)) == 1 else "advice.banks"
        points = _phrases.points(view.rules, _trade_offs.gain(sample, move, view.turn or 0))
        return Motive.DISCARDS, Message(key, points=points, suit=view.rules.deck._named(move.suit))

    def _trade_offs(self, view: View, move: Card, sample: Game) -> Iterator[Message]:
        if not _facts.is_excuse(view, move):
            yield from _trade_offs.thrown_away(view, move)
            # Or the reason has said that it empties the suit.
            if len(view.hand.of(move.suit)) > 1 or not self.counts:
                yield _trade_offs.kept(view, move)
