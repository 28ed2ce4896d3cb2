"""Tells a deal's events as lines of text."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Sequence

from rich.text import Text

from trickcore import events
from trickcore._messages import Message
from trickcore.ai._stage_reasons import word_reason
from trickcore.cards import Card, Suit
from trickcore.cli._texts import Texts
from trickcore.match import Match
from trickcore.rules import Bid, Move, Rules
from trickcore.rules._move_names import move_name
from trickcore.stages import CallCard, Exchange, TrickBids
from trickcore.view import View, _facts

# Colour only repeats what the names say.
_SUIT_STYLES = {
    Suit.COINS: "yellow",
    Suit.CUPS: "red",
    Suit.SWORDS: "cyan",
    Suit.BATONS: "green",
    Suit.TRUMPS: "magenta",
}


class Narrator:
    def __init__(self, rules: Rules, say: Texts, names: Sequence[str] | None = None) -> None:
        self.rules, self.say = rules, say
        self.names = names or [say("seat", seat=seat) for seat in range(rules.players)]

    def name(self, move: Move | None) -> str:
        if move is None:
            return self.say("hidden")
        return move_name(move, self.rules.deck).text(self.say.language)

    def suit(self, suit: Suit) -> str:
        return self.rules.deck.name(suit, self.say.language)

    def styled(self, move: Move) -> Text:
        return Text(self.name(move), _SUIT_STYLES[move.suit] if isinstance(move, Card) else "")

    def listed(self, cards: Iterable[Card]) -> str:
        return ", ".join(map(self.name, cards)) or self.say("nothing")

    def seats(self, seats: Iterable[int]) -> str:
        return ", ".join(self.names[seat] for seat in seats)

    def by_seat(self, values: Iterable[object]) -> str:
        return ", ".join(f"{value} ({name})" for name, value in zip(self.names, values, strict=True))

    def plays(self, leader: int, cards: Iterable[Card]) -> str:
        seats = range(leader, leader + self.rules.players)
        named = (
            f"{self.name(card)} ({self.names[s % self.rules.players]})"
            for s, card in zip(seats, cards, strict=False)
        )
        return ", ".join(named) or self.say("nothing")

    def aside(self, view: View, word: Move) -> str:
        """A meld or a swap that may be made, with what it does."""
        return f"{self.name(word)}: {word_reason(view, word)[1].text(self.say.language)}"

    def contract(self, view: View) -> Iterator[str]:
        """The soloist, and what it has undertaken."""
        if view.soloist is None:
            return
        yield self.say("soloist", name=self.names[view.soloist])
        if _facts.has_seat_details(self.rules) and (target := _facts.target(view)) is not None:
            yield self.say("target", points=target)

    def lines(self, view: View, told: Sequence[events.Event], start: int = 0) -> Iterator[str]:
        """The view's events, or a fuller account of them, from `start` on. A trick is told once it is
        complete, and a seat's passed cards, or a stock that is shown as it is taken, together."""
        numbered = itertools.islice(enumerate(told), start, None)
        tricks = sum(isinstance(event, events.TrickWon) for event in told[:start])
        for _, group in itertools.groupby(numbered, self._line_of):
            (index, event), *rest = group
            if isinstance(event, events.CardPassed):
                yield self._passed(told[index : index + 1 + len(rest)], event)
            elif isinstance(event, events.Drew) and rest:
                cards = (e.card for e in told[index : index + 1 + len(rest)] if isinstance(e, events.Drew))
                yield self.say(
                    "stock_shown", name=self.names[event.seat], cards=self.listed(filter(None, cards))
                )
            elif isinstance(event, events.TrickWon):
                tricks += 1
                yield from self._trick(view, tricks)
            elif isinstance(event, events.Ended):
                yield from self._ending(view, event)
            else:
                yield from self._lines_of(view, event)

    def _line_of(self, item: tuple[int, events.Event]) -> object:
        """Equal for the events that share a line."""
        index, event = item
        if isinstance(event, events.Drew) and getattr(self.rules._definition.stage(Exchange), "shown", False):
            return Exchange
        return (event.seat, event.to) if isinstance(event, events.CardPassed) else index

    def _passed(self, passes: Sequence[events.Event], first: events.CardPassed) -> str:
        seen = [event.card for event in passes if isinstance(event, events.CardPassed) and event.card]
        cards = self.listed(seen) if seen else Message("phrase.cards", count=len(passes))
        return self.say("passed", giver=self.names[first.seat], receiver=self.names[first.to], cards=cards)

    def _trick(self, view: View, number: int) -> Iterator[str]:
        leader, cards, winner = view.tricks[number - 1]
        yield self.say("trick", number=number, cards=self.plays(leader, cards))
        yield self.say("taken", name=self.names[winner])
        if view.called in cards:
            holder = (leader + cards.index(view.called)) % self.rules.players
            yield self.say("no_partner" if holder == view.soloist else "partner_out", name=self.names[holder])

    def _lines_of(self, view: View, event: events.Event) -> Iterator[str]:
        say, names = self.say, self.names
        match event:
            case events.Dealt(dealer, _, turn_up):
                yield say("dealer", name=names[dealer])
                if turn_up:
                    yield say("turn_up", card=self.name(turn_up))
            case events.BidMade(seat, bid) if self.rules._definition.stage(TrickBids):
                yield f"{names[seat]}: " + Message("phrase.tricks", count=int(str(bid))).text(say.language)
            case events.BidMade(seat, bid):
                yield f"{names[seat]}: {self.name(bid)}"
            case events.TrumpNamed(seat, suit):
                yield say("trump_named", name=names[seat], suit=self.suit(suit))
            case events.CardCalled(seat, card):
                yield say("card_called", name=names[seat], card=self.name(card))
                if (stage := self.rules._definition.stage(CallCard)) and stage.names_trump:
                    yield say("trump", suit=self.suit(card.suit))
            case events.Received(_, giver, cards):
                yield say("received", name=names[giver], cards=self.listed(cards))
            case events.HolderFound(seat, card) | events.Drew(seat, card) if card:
                key = "drew" if isinstance(event, events.Drew) else "holds_card"
                yield say(key, name=names[seat], card=self.name(card))
            case events.Discarded(seat, discard):
                yield say("discards", name=names[seat], card=self.name(discard))
            case events.Melded(seat, meld, cards):
                yield say("melded", name=names[seat], meld=self.name(meld), cards=self.listed(cards))
            case events.Swapped(seat, gave, took):
                yield say("swapped", name=names[seat], gave=self.name(gave), took=self.name(took))
            case events.PipPaid(seat, to, card):
                yield say("pip", giver=names[seat], receiver=names[to], card=self.name(card))
            case events.HandShown(seat, cards):
                yield say("holds", name=names[seat], cards=self.listed(cards))

    def _ending(self, view: View, ended: events.Ended) -> Iterator[str]:
        say, rules, result = self.say, self.rules, ended.result
        if not view.tricks:
            yield say(
                "thrown_in" if all(bid is Bid.PASS for bid in _facts.last_bids(view).values()) else "redeal"
            )
            return
        if ended.discards:
            yield say("stock" if view.stock_size else "shown_discards", cards=self.listed(ended.discards))
        if _facts.has_seat_details(rules):
            yield from self._reckoning(view)
        else:
            yield say("points", points=self.by_seat(_facts.points_by_seat(view)))
        yield say("winners", names=self.seats(result.winners)) if result.winners else say("draw")

    def _reckoning(self, view: View) -> Iterator[str]:
        """What the score was made from, and the score."""
        say, rules, seats = self.say, self.rules, range(self.rules.players)
        if view.soloist is not None:
            yield say("takers", names=self.seats(seat for seat in seats if view.side(seat) == 0))
        if (target := _facts.target(view)) is not None:
            yield say("target", points=target)
        elif view.soloist is not None and _facts.has_bid_choice(rules):
            yield say("contract", bid=self.name(_facts.last_bids(view)[view.soloist]))
        has_trick_bids = rules._definition.stage(TrickBids)
        if has_trick_bids:
            yield say("bids", bids=self.by_seat(view.bids))
        if has_trick_bids or _facts.points_are_tricks(rules):
            yield say("tricks", tricks=self.by_seat(_facts.tricks_won(view)))
        if not _facts.points_are_tricks(rules):
            yield say("points", points=self.by_seat(_facts.points_by_seat(view)))
        if melds := _facts.melds_by_seat(view):
            yield say("melds", melds=self.by_seat(melds))
        if rules._definition.score and view.scores:
            yield say("low_scores" if rules.lowest_wins else "scores", scores=self.by_seat(view.scores))

    def standing(self, match: Match) -> Iterator[str]:
        target = match._settings().get("target")
        if not target:
            yield self.say("match", wins=self.by_seat(match.wins))
        if totals := score_totals(match):
            key = "totals_to_target" if target else "totals"
            yield self.say(key, scores=self.by_seat(totals), target=target)
        if match.is_over:
            yield (
                self.say("match_winners", names=self.seats(match.winners))
                if match.winners
                else self.say("match_draw")
            )


def score_totals(match: Match) -> list[str]:
    """By seat; empty where they would say nothing, as before a deal has ended."""
    if not (match.rules._definition.score or "target" in match._settings()) or not match._so_far().deals:
        return []
    return [str(round(total, 2)) for total in match.scores]
