"""What a move does, in words. Every statement is a fact of the view."""

from __future__ import annotations

import enum

from trickcore.cards import Card, CardSet
from trickcore.rules import Bid, Move, Phase
from trickcore.tricks import Follow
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


def _points(count: int) -> tuple[str, str]:
    if count in (0, 1):
        return ("1 point", "1 punto") if count else ("no points", "0 punti")
    return f"{count} points", f"{count} punti"


def _trumps(view: View, cards: CardSet) -> list[Card]:
    """From the lowest up."""
    trick = view.rules.trick
    trumps = (
        c for c in cards if trick.strength(c, view.trump) and (c in trick.trumps or c.suit is view.trump)
    )
    return sorted(trumps, key=lambda card: trick.strength(card, view.trump))


def _described(view: View, card: Card) -> tuple[str, str]:
    trumps = _trumps(view, view.hand)
    if card not in trumps:
        return ("a plain card", "una carta semplice")
    if view.rules.trick.trumps:
        italian = (
            "il tuo unico trionfo",
            "il tuo trionfo più basso",
            "il tuo trionfo più alto",
            "un trionfo",
        )
    else:
        italian = (
            "la tua unica briscola",
            "la tua briscola più bassa",
            "la tua briscola più alta",
            "una briscola",
        )
    place = [len(trumps) == 1, card is trumps[0], card is trumps[-1], True].index(True)
    return ("your only trump", "your lowest trump", "your highest trump", "a trump")[place], italian[place]


def _is_excuse(view: View, card: Card) -> bool:
    return view.rules.trick.strength(card, view.trump) == 0


def _trick_points(view: View, cards: tuple[Card, ...]) -> int:
    """What these cards bring the trick's winner, leaving out an excuse that goes back to its owner."""
    returned = view.soloist is not None
    return view.rules.trick.points([card for card in cards if not (returned and _is_excuse(view, card))])


def _can_be_beaten(view: View, table: tuple[Card, ...]) -> bool:
    players, trick = view.rules.players, view.rules.trick
    later = [(view.leader + place) % players for place in range(len(table), players)]
    threats = (card for seat in later for card in view.unseen | view.known(seat))
    return any(trick.winner((*table, card), view.trump) == len(table) for card in threats)


def explain(view: View, move: Move) -> tuple[Motive, str, str]:
    if isinstance(move, Bid):
        return _explain_bid(view, move)
    own = _points(view.rules.trick.points([move]))
    if view.phase is Phase.DISCARDING:
        if len(view.hand.of(move.suit)) == 1:
            suit = [view.rules.deck.name(move.suit, language) for language in ("en", "it")]
            return (
                Motive.DISCARDS,
                f"banks {own[0]} and empties your {suit[0]}",
                f"mette al sicuro {own[1]} e ti lascia senza {suit[1]}",
            )
        return Motive.DISCARDS, f"banks {own[0]}", f"mette al sicuro {own[1]}"
    if _is_excuse(view, move):
        if view.rules.trick.follow is Follow.FREE or not view.table:
            return (
                Motive.EXCUSES,
                "gives up the trick and keeps your other cards",
                "rinuncia alla presa e conserva le altre carte",
            )
        return Motive.EXCUSES, "excuses you from following", "ti dispensa dal rispondere"
    return _explain_play(view, move)


def _explain_bid(view: View, bid: Bid) -> tuple[Motive, str, str]:
    trumps, points = len(_trumps(view, view.hand)), _points(view.rules.trick.points(view.hand))
    english = f"{trumps} trump{'s' * (trumps != 1)} and {points[0]} in hand"
    italian = f"{trumps} {'trionfo' if trumps == 1 else 'trionfi'} e {points[1]} in mano"
    if bid is Bid.PLAY:
        return Motive.BIDS, f"plays alone, with {english}", f"gioca da solo, con {italian}"
    return Motive.PASSES, f"passes, with {english}", f"passa, con {italian}"


def _explain_play(view: View, card: Card) -> tuple[Motive, str, str]:
    table = (*view.table, card)
    own, pot = _points(_trick_points(view, (card,))), _points(_trick_points(view, table))
    used = _described(view, card)
    winning = (view.leader + view.rules.trick.winner(table, view.trump)) % view.rules.players
    is_last = len(table) == view.rules.players
    if winning != view.turn:
        if view.side(winning) == view.side(view.turn or 0):
            return (
                Motive.SUPPORTS,
                f"adds {own[0]} while your partner is winning",
                f"aggiunge {own[1]} mentre il compagno è in presa",
            )
        if is_last:
            return Motive.CONCEDES, f"gives up a trick worth {pot[0]}", f"cede una presa da {pot[1]}"
        return (
            Motive.CONCEDES,
            f"adds {own[0]} while an opponent is winning",
            f"aggiunge {own[1]} mentre un avversario è in presa",
        )
    if is_last:
        return Motive.TAKES, f"takes {pot[0]} with {used[0]}", f"prende {pot[1]} con {used[1]}"
    if not _can_be_beaten(view, table):
        return (
            Motive.TAKES,
            f"takes the trick with {used[0]}, which no later card can beat",
            f"prende con {used[1]}, che nessuno può superare",
        )
    if not view.table:
        return (
            Motive.LEADS,
            f"leads {used[0]}, putting {own[0]} at stake",
            f"apre con {used[1]}, mettendo in gioco {own[1]}",
        )
    return (
        Motive.OVERTAKES,
        f"goes ahead with {used[0]}, with {pot[0]} at stake",
        f"passa in testa con {used[1]}, con {pot[1]} in gioco",
    )
