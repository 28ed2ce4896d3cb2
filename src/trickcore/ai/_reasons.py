"""What a move does, in words. Every statement is a fact of the view."""

from __future__ import annotations

import enum
import functools
from typing import Any

from trickcore.cards import Card, Suit
from trickcore.game import Game
from trickcore.rules import Bid, Move, Phase
from trickcore.view import View


class Motive(enum.Enum):
    """What a move does. Later releases may add members."""

    __module__ = "trickcore.ai"

    BIDS = "bids"
    PASSES = "passes"
    DISCARDS = "discards"
    EXCUSES = "excuses"
    LEADS = "leads"
    TAKES = "takes"
    """The trick is certain."""
    OVERTAKES = "overtakes"
    """The card is winning so far, and a later one may beat it."""
    SUPPORTS = "supports"
    """A partner's card is winning."""
    CONCEDES = "concedes"
    """An opponent's card is winning."""


# Every text and every value put into one is an (English, Italian) pair.
_Pair = tuple[str, str]

_REASONS: dict[str, tuple[Motive, str, str]] = {
    "play": (Motive.BIDS, "plays alone, with {0} and {1} in hand", "gioca da solo, con {0} e {1} in mano"),
    "pass": (Motive.PASSES, "passes, with {0} and {1} in hand", "passa, con {0} e {1} in mano"),
    "banks": (Motive.DISCARDS, "banks {0}", "mette al sicuro {0}"),
    "voids": (Motive.DISCARDS, "banks {0} and empties your {1}", "mette al sicuro {0} e ti libera di {1}"),
    "excuses": (
        Motive.EXCUSES,
        "cannot win the trick, but keeps the rest of your hand",
        "non può prendere, ma conserva il resto della mano",
    ),
    "excuses_last": (
        Motive.EXCUSES,
        "is your last card, and cannot win the trick",
        "è la tua ultima carta, e non può prendere",
    ),
    "supports": (
        Motive.SUPPORTS,
        "adds {0} while your partner is winning",
        "aggiunge {0} mentre il compagno è in presa",
    ),
    "trails": (
        Motive.CONCEDES,
        "adds {0} while an opponent is winning",
        "aggiunge {0} mentre un avversario è in presa",
    ),
    "loses": (Motive.CONCEDES, "gives up a trick worth {0}", "cede una presa da {0}"),
    "dodges": (Motive.CONCEDES, "leaves an opponent {0}", "lascia a un avversario {0}"),
    "takes": (Motive.TAKES, "takes {0} with {1}", "prende {0} con {1}"),
    "secures": (
        Motive.TAKES,
        "takes the trick with {0}, which no later card can beat",
        "prende con {0}, che nessuno può superare",
    ),
    "leads": (Motive.LEADS, "leads {1}, with {0} at stake", "apre con {1}, con {0} in gioco"),
    "overtakes": (
        Motive.OVERTAKES,
        "goes ahead with {1}, with {0} at stake",
        "passa in testa con {1}, con {0} in gioco",
    ),
}
# In English; then in Italian for a trump suit, and for a tarot deck's trumps.
_TRUMP_PHRASES = (
    ("your only trump", "la tua unica briscola", "il tuo unico trionfo"),
    ("your lowest trump", "la tua briscola più bassa", "il tuo trionfo più basso"),
    ("your highest trump", "la tua briscola più alta", "il tuo trionfo più alto"),
    ("a trump", "una briscola", "un trionfo"),
)


class Explainer:
    """Gives the reasons for the moves of one view."""

    def __init__(self, view: View) -> None:
        self.view = view

    def explain(self, move: Move) -> tuple[Motive, str, str]:
        key, *values = self._bid_facts(move) if isinstance(move, Bid) else self._card_facts(move)
        motive, english, italian = _REASONS[key]
        return motive, english.format(*(v[0] for v in values)), italian.format(*(v[1] for v in values))

    @functools.cached_property
    def _sample(self) -> Game:
        return Game.from_view(self.view, 0)

    def _gain(self, card: Card, seat: int) -> int:
        """What a discard, or the last card of a trick, adds to the total of the seat's side. The rules do
        the count, on any deal that fits the view: no hidden card changes it."""
        after = self._sample.copy()
        after.play(card)
        return after.points[seat] - self._sample.points[seat]

    def _bid_facts(self, bid: Bid) -> tuple[Any, ...]:
        view = self.view
        trumps = _counted(len(_trumps_held(view)), ("trump", "trionfo"), ("trumps", "trionfi"))
        return bid.value, trumps, _face_value(view, view.rules.trick.points(view.hand))

    def _card_facts(self, card: Card) -> tuple[Any, ...]:
        """The key of a reason, and its values."""
        view = self.view
        rules, table, seat = view.rules, (*view.table, card), view.turn or 0
        if view.phase is Phase.DISCARDING:
            suit = rules.deck.name(card.suit), rules.deck.name(card.suit, "it")
            key = "voids" if len(view.hand.of(card.suit)) == 1 else "banks"
            return key, _points(self._gain(card, seat)), suit
        if _is_excuse(view, card):
            return ("excuses" if len(view.hand) > 1 else "excuses_last",)

        own = _face_value(view, rules.trick.points([card]))
        winning = (view.leader + rules.trick.winner(table, view.trump)) % rules.players
        if winning != seat and view.side(winning) == view.side(seat):
            return "supports", own
        if len(table) == rules.players:
            gain = self._gain(card, winning)
            key = "takes" if winning == seat else "dodges" if gain < 0 else "loses"
            return key, _points(gain), _described(view, card)
        if winning != seat:
            return "trails", own
        if not _can_be_beaten(view, table):
            return "secures", _described(view, card)
        pot = _face_value(view, _trick_points(view, table))
        return "overtakes" if view.table else "leads", pot, _described(view, card)


def _counted(count: int, one: _Pair, many: _Pair) -> _Pair:
    english, italian = one if count == 1 else many
    return f"{count or 'no'} {english}", f"{count} {italian}"


def _points(count: int) -> _Pair:
    english, italian = _counted(abs(count), ("point", "punto"), ("points", "punti"))
    return (f"a penalty of {english}", f"una penalità di {italian}") if count < 0 else (english, italian)


def _face_value(view: View, count: int) -> _Pair:
    """Where cards are counted in groups, their own values are not the points that they score."""
    solo = view.rules._definition.solo
    if solo is None or not solo.count_in_threes:
        return _points(count)
    return _counted(count, ("card point", "punto nominale"), ("card points", "punti nominali"))


def _is_excuse(view: View, card: Card) -> bool:
    return view.rules.trick.strength(card, view.trump) == 0


def _trumps_held(view: View) -> list[Card]:
    """From the lowest up."""
    trick = view.rules.trick
    held = [card for card in view.hand if card in trick.trumps or card.suit is view.trump]
    return sorted((c for c in held if not _is_excuse(view, c)), key=lambda c: trick.strength(c, view.trump))


def _described(view: View, card: Card) -> _Pair:
    trumps = _trumps_held(view)
    if card not in trumps:
        return "a plain card", "una carta semplice"
    phrases = _TRUMP_PHRASES[[len(trumps) == 1, card is trumps[0], card is trumps[-1], True].index(True)]
    return phrases[0], phrases[2 if view.trump is Suit.TRUMPS else 1]


def _trick_points(view: View, table: tuple[Card, ...]) -> int:
    """What the trick brings its winner so far, leaving out an excuse that goes back to its owner."""
    rules = view.rules
    kept = [card for card in table if view.soloist is None or not _is_excuse(view, card)]
    is_last_trick = len(view.hand) == 1 and not view.stock_size
    return rules.trick.points(kept) + rules.points_per_trick + rules.last_trick * is_last_trick


def _can_be_beaten(view: View, table: tuple[Card, ...]) -> bool:
    players, trick = view.rules.players, view.rules.trick
    later = [(view.leader + place) % players for place in range(len(table), players)]
    threats = (card for seat in later for card in view.unseen | view.known(seat))
    return any(trick.winner((*table, card), view.trump) == len(table) for card in threats)
