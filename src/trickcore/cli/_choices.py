"""The moves that a person may type now: their numbers, the prompt, and reading the answer."""

import itertools
from collections.abc import Iterator, Sequence

from trickcore._messages import Message
from trickcore.cards import Card, _parsing
from trickcore.cards._words import LONGEST_NAME
from trickcore.cli._narrator import Narrator
from trickcore.errors import InvalidCard, TrickcoreError
from trickcore.rules import Move, Phase
from trickcore.rules._stage import Effect
from trickcore.view import View, _facts

_MOST_IN_PROMPT = 5
_SHORTEST_RANGE = 4


def _is_number(word: str) -> bool:
    return word.isdecimal() or _parsing.number_named(word.casefold()) is not None


def _ranges(words: Sequence[str]) -> Iterator[list[str]]:
    """The words in order, with numbers that count up by one kept together."""

    def offset(item: tuple[int, str]) -> object:
        return int(item[1]) - item[0] if item[1].isdecimal() else item

    for _, run in itertools.groupby(enumerate(words), offset):
        yield [word for _, word in run]


class Choices:
    def __init__(self, view: View, narrator: Narrator) -> None:
        self.view, self.narrator, self.say = view, narrator, narrator.say
        self.lays_cards = view.stage is not None and Effect.LAYS_CARDS in view.stage._effects()
        self.is_from_hand = self.lays_cards or view.phase is Phase.PLAYING
        self.numbered = self._numbered()
        self.is_listed = not self.is_from_hand and (
            view.phase is Phase.CALLING or len(self.numbered) > _MOST_IN_PROMPT
        )

    def _numbered(self) -> Sequence[Move]:
        """What the numbers from 1 stand for. Every card of a hand has one, so that an illegal choice can be
        explained, and any words come after. Where any bid is itself a number, a number means that
        bid, and nothing is numbered."""
        view, legal = self.view, self.view.legal_moves()
        if self.is_from_hand or view.stage is None:
            return [
                *_facts.in_order(view, _facts.cards_in_hand(view)),
                *(move for move in legal if not isinstance(move, Card)),
            ]
        if view.phase is Phase.CALLING:
            return _facts.in_order(view, [card for card in legal if isinstance(card, Card)])
        words = view.stage._words(view.rules._definition.setting)
        return () if any(_is_number(word.text) for word in words) else legal

    def prompt(self) -> str:
        key = f"ask_{_facts.activity(self.view)}"
        if self.is_from_hand or self.is_listed:
            return self.say(key)
        return f"{self.say(key)} ({', '.join(self._words())})"

    def _words(self) -> Iterator[str]:
        names = list(map(self.narrator.name, self.view.legal_moves()))
        if self.numbered:
            yield from (f"{number} {name}" for number, name in enumerate(names, 1))
            return
        for run in _ranges(names):
            yield from [self.say("range", first=run[0], last=run[-1])] if len(run) >= _SHORTEST_RANGE else run

    def read(self, text: str) -> list[Move | str]:
        """The moves that a line makes. Text that it does not know is left for the game to read or refuse.

        :raises TrickcoreError: for a number that is not on offer, or a list that will not do.
        """
        most = _facts.cards_to_lay(self.view)
        words = text.replace(",", " ").split()
        moves: list[Move | str]
        if self.numbered and words and all(map(str.isdecimal, words)) and len(text) <= LONGEST_NAME:
            moves = [self._by_number(word) for word in words]
        elif self.lays_cards:
            moves = self._cards(text)
        else:
            moves = [text]
        if len(moves) > most:
            raise TrickcoreError(Message("terminal.too_many", count=most))
        for place, move in enumerate(moves):
            if isinstance(move, Card) and move in moves[:place]:
                raise InvalidCard(Message("parsing.listed_twice", card=self.view.rules.deck._named(move)))
        return moves

    def _by_number(self, word: str) -> Move:
        if not 1 <= int(word) <= len(self.numbered):
            raise TrickcoreError(Message("terminal.number", last=len(self.numbered)))
        return self.numbered[int(word) - 1]

    def _cards(self, text: str) -> list[Move | str]:
        cards: list[Move | str] = []
        try:
            for card in self.view.rules.deck._read_all(text):
                cards.append(card)
        except InvalidCard:
            if cards:
                raise
        return cards or [text]
