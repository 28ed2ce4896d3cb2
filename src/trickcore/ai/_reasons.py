"""What a move does, in words. Every statement is a fact of the view."""

from __future__ import annotations

import enum
from typing import Any

from trickcore.cards import Card, Suit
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
        "gives up the trick and keeps your other cards",
        "rinuncia alla presa e conserva le altre carte",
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


def explain(view: View, move: Move) -> tuple[Motive, str, str]:
    key, *values = _bid_facts(view, move) if isinstance(move, Bid) else _card_facts(view, move)
    motive, english, italian = _REASONS[key]
    return motive, english.format(*(v[0] for v in values)), italian.format(*(v[1] for v in values))


def _counted(count: int, one: _Pair, many: _Pair) -> _Pair:
    english, italian = one if count == 1 else many
    return f"{count or 'no'} {english}", f"{count} {italian}"


def _points(count: int) -> _Pair:
    return _counted(count, ("point", "punto"), ("points", "punti"))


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


def _bid_facts(view: View, bid: Bid) -> tuple[Any, ...]:
    trumps = _counted(len(_trumps_held(view)), ("trump", "trionfo"), ("trumps", "trionfi"))
    return bid.value, trumps, _points(view.rules.trick.points(view.hand))


def _card_facts(view: View, card: Card) -> tuple[Any, ...]:
    """The key of a reason, and its values."""
    rules, table = view.rules, (*view.table, card)
    own = _points(rules.trick.points([card]))
    if view.phase is Phase.DISCARDING:
        suit = rules.deck.name(card.suit), rules.deck.name(card.suit, "it")
        return "voids" if len(view.hand.of(card.suit)) == 1 else "banks", own, suit
    if _is_excuse(view, card):
        return ("excuses",)

    pot, is_last = _points(_trick_points(view, table)), len(table) == rules.players
    winning = (view.leader + rules.trick.winner(table, view.trump)) % rules.players
    if winning != view.turn:
        if view.side(winning) == view.side(view.turn or 0):
            return "supports", own
        return ("loses", pot) if is_last else ("trails", own)
    if not is_last and not _can_be_beaten(view, table):
        return "secures", _described(view, card)
    return "takes" if is_last else "overtakes" if view.table else "leads", pot, _described(view, card)
