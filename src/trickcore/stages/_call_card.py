"""Calling a secret partner."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, cast, final

from trickcore._engine.rules.limits import MAX_TIERS
from trickcore._messages import Message
from trickcore.advice import _phrases, _trade_offs
from trickcore.advice._values import Motive
from trickcore.cards import Card, CardSet, Deck
from trickcore.declaring._cards import Cards
from trickcore.declaring._declared import declared
from trickcore.declaring._field_types import CARDS, Flag, Setting, list_of, optional
from trickcore.declaring._roles import Role, Seat
from trickcore.errors import IllegalMove, Reason
from trickcore.game import Game
from trickcore.rules._definition import Definition
from trickcore.rules._stage import Attempt, Effect, Settings, Stage, refuse_if
from trickcore.rules._values import Fool
from trickcore.view import _facts
from trickcore.view._events import Event
from trickcore.view._seat_names import SeatNames
from trickcore.view.core import View


@dataclass(frozen=True)
class CardCalled(Event):
    """The soloist named the card whose holder is its partner."""

    _move_field = "card"
    seat: int
    card: Card

    def _line(self, names: SeatNames) -> str:
        trump = names.say("event.trump", suit=self._deck._named(self.card.suit))
        called = names.tell("event.card_called", self.seat, card=self._named([self.card]))
        return f"{called} {trump}" if self._noted.get("names_trump") else called


@final
@declared
class CallCard(Stage):
    """The soloist names a card. Its holder joins side 0, and tells nobody until it plays the card. A soloist
    that holds the card, or calls one that nobody holds, plays alone.

    :param cards: those that may be called; by default any. An :class:`Offer` may narrow them.
    :param names_trump: whether the card's suit becomes the trump suit.
    :param tiers: up to eight more sets of cards, such as ``["Q", "N"]``. A soloist may call from one if it
        holds all of ``cards`` and of the tiers before. Such a call shows that it does.
    :param may_open_suit: whether the first lead may be another card of the called card's suit. If not, that
        is a ban, which comes after those of the rules.
    """

    cards: Annotated[Cards | None, optional(CARDS)] = None
    names_trump: Flag = False
    tiers: Annotated[Sequence[Cards], list_of(CARDS, MAX_TIERS)] = ()
    may_open_suit: Flag = True

    def _resolved(self, setting: Setting) -> "CallCard":
        refuse_if(setting.players < 3, "a partner needs at least 3 players")
        call = super()._resolved(setting)
        earlier, *tiers = call._all_tiers(setting.deck)
        for tier in tiers:
            refuse_if(
                not tier or tier & earlier,
                "tiers must each list cards that are not in cards or in an earlier tier",
            )
            earlier |= tier
        return call

    def _all_tiers(self, deck: Deck) -> list[CardSet]:
        return cast(list[CardSet], [deck.cards if self.cards is None else self.cards, *self.tiers])

    def _callable(self, calls: Cards | None, deck: Deck) -> CardSet:
        """By any hand, after an offer with those calls."""
        return self._all_tiers(deck)[0] & (deck.cards if calls is None else cast(CardSet, calls))

    def _effects(self) -> Effect:
        return Effect.CALLS_PARTNER | (Effect.CHOOSES_TRUMP if self.names_trump else Effect.NOTHING)

    def _first_seat(self) -> Role:
        return Seat.SOLOIST

    def _settings(self) -> Settings:
        return Settings(cards=self.cards, tiers=self.tiers, bans_called_suit=not self.may_open_suit)

    def _check(self, rules: Definition, earlier: Sequence[Stage]) -> None:
        refuse_if(
            rules.draws,
            f"stages: a called card could be drawn, since hand_size leaves a stock of {rules.stock_size}; "
            "see Stock.LEFT_OUT",
        )
        refuse_if(
            not rules.does(Effect.MAKES_SIDES), "stages: CallCard cannot follow an Auction with keeps_sides"
        )
        refuse_if(rules.fool is Fool.PIP, "fool is Fool.PIP, and paying a pip would give the partner away")
        for offer in rules.words:
            refuse_if(
                offer.is_bid and not self._callable(offer.calls, rules.trick.deck),
                f"stages: after the offer {offer.text!r}, CallCard has no cards that its calls allow",
            )

    def _refusal(self, attempt: Attempt) -> IllegalMove:
        if not isinstance(attempt.move, Card):
            return attempt.refused(Reason.CARD_EXPECTED)
        is_open = True
        for tier in self._all_tiers(attempt.deck):
            if attempt.move in tier:  # so if its tier is open, it is the bid that forbids it
                return attempt.refused(Reason.CANNOT_CALL, None if is_open else "call_not_open")
            is_open &= tier <= attempt.hand
        return attempt.refused(Reason.CANNOT_CALL, "never_called")

    def _task(self, view: View, names: SeatNames) -> Iterator[Message]:
        yield Message("task.call")
        yield from [Message("task.call_names_trump")] * self.names_trump

    def _event(self, seat: int, move: Card, dealer: int) -> Event:
        return CardCalled(seat, move)._noting(names_trump=self.names_trump)

    def _reason(self, view: View, move: Card, sample: Game) -> tuple[Motive, Message]:
        others = (seat for seat in range(view.rules.players) if seat != view.seat)
        if move in view.unseen:
            reason = Message("advice.calls_unseen")
        elif any(move in view.known(seat) for seat in others):
            reason = Message("advice.calls_known")
        else:
            reason = Message("advice.calls_own" if move in view.hand else "advice.calls_nobody")
        if self.names_trump:
            reason = _phrases.joined(reason, _phrases.makes_trumps(view, move.suit))
        return Motive.CALLS, reason

    def _trade_offs(self, view: View, move: Card, sample: Game) -> Iterator[Message]:
        if not self.names_trump:
            yield Message("phrase.you_hold", cards=_phrases.of_suit(view, move.suit))
        if len(_facts.legal_cards(view).of(move.suit)) > 1:
            higher = len(_trade_offs.split(view, move, view.rules.deck.cards)[0])
            yield Message("phrase.outranked", cards=Message("phrase.higher_cards", count=higher))
