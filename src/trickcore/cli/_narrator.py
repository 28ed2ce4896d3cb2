"""Tells a deal's events as lines of text."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from rich.text import Text

from trickcore import events
from trickcore._messages import Message
from trickcore.cards import Card, Suit
from trickcore.cli._texts import Texts
from trickcore.match import Match
from trickcore.rules import Bid, Move, Rules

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
        if isinstance(move, Bid):
            return Message(f"bid.{move.value}").text(self.say.language)
        return self.rules.deck.name(move, self.say.language)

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

    def lines(self, told: Sequence[events.Event], start: int = 0) -> Iterator[str]:
        """The events from `start` on. A trick is told once it is complete."""
        tricks = 0
        for index, event in enumerate(told):
            if not isinstance(event, events.TrickWon):
                yield from self._lines_of(event, tricks) if index >= start else ()
                continue
            tricks += 1
            lead = told[index - len(event.cards)]
            if index >= start and isinstance(lead, events.Played):
                yield self.say("trick", number=tricks, cards=self.plays(lead.seat, event.cards))
                yield self.say("taken", name=self.names[event.seat])

    def _lines_of(self, event: events.Event, tricks: int) -> Iterator[str]:
        say, names = self.say, self.names
        match event:
            case events.Dealt(dealer, _, turn_up):
                yield say("dealer", name=names[dealer])
                if turn_up:
                    yield say("turn_up", card=self.name(turn_up))
            case events.BidMade(seat, bid):
                yield f"{names[seat]}: {self.name(bid)}"
            case events.Drew(seat, card) if card:
                yield say("drew", name=names[seat], card=self.name(card))
            case events.Discarded(seat, card):
                yield say("discards", name=names[seat], card=self.name(card))
            case events.PipPaid(seat, to, card):
                yield say("pip", giver=names[seat], receiver=names[to], card=self.name(card))
            case events.HandShown(seat, cards):
                yield say("holds", name=names[seat], cards=self.listed(cards))
            case events.Ended() if not tricks:
                yield say("thrown_in")
            case events.Ended(result, discards):
                if discards:
                    yield say("shown_discards", cards=self.listed(discards))
                yield say("points", points=self.by_seat(result.points))
                yield say("winners", names=self.seats(result.winners)) if result.winners else say("draw")

    def standing(self, match: Match) -> Iterator[str]:
        yield self.say("match", wins=self.by_seat(match.wins))
        if match.is_over:
            yield (
                self.say("match_winners", names=self.seats(match.winners))
                if match.winners
                else self.say("match_draw")
            )
