"""Names the cards and seats in one language, and lays a deal's events out as lines."""

from collections.abc import Iterable, Iterator, Sequence

from rich.text import Text

from trickcore import events
from trickcore.advice._reasons import aside_reason
from trickcore.cards import Card, Suit
from trickcore.cli._texts import Texts
from trickcore.rules import Move, Rules
from trickcore.rules._move_names import move_name
from trickcore.view import View, _facts
from trickcore.view._seat_names import SeatNames

# Colour only repeats what the names say.
_SUIT_STYLES = {
    Suit.COINS: "yellow",
    Suit.CUPS: "red",
    Suit.SWORDS: "cyan",
    Suit.BATONS: "green",
    Suit.TRUMPS: "magenta",
}


class Narrator:
    def __init__(self, rules: Rules, say: Texts, names: Sequence[str | None] | None = None) -> None:
        """A name of None is the person at the keyboard."""
        self.rules, self.say, self.names = rules, say, names
        self.seats = SeatNames.marking_reader(names, say.language)

    def name(self, move: Move) -> str:
        return move_name(move, self.rules.deck).text(self.say.language)

    def styled(self, move: Move) -> Text:
        return Text(self.name(move), _SUIT_STYLES[move.suit] if isinstance(move, Card) else "")

    def listed(self, cards: Iterable[Card]) -> str:
        return ", ".join(map(self.name, cards)) or self.say("nothing")

    def table(self, view: View) -> str:
        seats = _facts.trick_seats(view)
        named = (
            f"{self.name(card)} ({self.seats[seat]})" for seat, card in zip(seats, view.table, strict=False)
        )
        return self.say("table", cards=", ".join(named) or self.say("nothing"))

    def holding(self, seat: int, cards: Iterable[Card]) -> str:
        if seat == self.seats.reader:
            return self.say("you_hold", cards=self.listed(cards))
        return self.say("holds", name=self.seats.label(seat), cards=self.listed(cards))

    def aside(self, view: View, word: Move) -> str:
        """A word that may come before a card, with what it does."""
        return f"{self.name(word)}: {aside_reason(view, word)[1].text(self.say.language)}"

    def lines(self, told: Sequence[events.Event], start: int = 0) -> Iterator[str]:
        """The events from `start` on, with each trick indented under its number."""
        tricks, is_lead = 0, True
        for place, event in enumerate(told):
            is_new_trick = is_lead and isinstance(event, events.Played)
            tricks += is_new_trick
            is_lead = isinstance(event, events.TrickWon) or (is_lead and not is_new_trick)
            if place < start:
                continue
            if is_new_trick:
                yield self.say("trick", number=tricks)
            if not isinstance(event, events.Drew) or event.card:
                indent = "  " if tricks and not isinstance(event, (events.Scored, events.Ended)) else ""
                yield indent + event.message(self.names, self.say.language)
