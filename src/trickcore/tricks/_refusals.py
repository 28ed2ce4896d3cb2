"""The words of every IllegalMove. They name only the move made and what is on the table."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any

from trickcore.cards import Card, Deck, Suit
from trickcore.errors import IllegalMove, Reason

_TEXTS = {
    Reason.GAME_OVER: ("the game is over", "la partita è finita"),
    Reason.OUT_OF_TURN: ("it is not your turn", "non è il tuo turno"),
    Reason.BID_EXPECTED: (
        "the bidding is still open: say play or pass",
        "la licitazione è ancora aperta: dichiara gioco o passo",
    ),
    Reason.CARD_EXPECTED: ("a card is needed now", "ora serve una carta"),
    Reason.NOT_IN_HAND: ("{card} is not in your hand", "non hai in mano la carta «{card}»"),
    Reason.MUST_FOLLOW_SUIT: (
        "you cannot play {card}: you must follow suit with {suit}",
        "non puoi giocare «{card}»: devi rispondere a {suit}",
    ),
    Reason.MUST_TRUMP: (
        "you cannot play {card}: with no {suit}, you must play a trump",
        "non puoi giocare «{card}»: senza {suit}, devi tagliare",
    ),
    Reason.MUST_OVERTRUMP: (
        "you cannot play {card}: you must beat the best trump on the table",
        "non puoi giocare «{card}»: devi superare la briscola più alta in tavola",
    ),
    Reason.CANNOT_DISCARD: (
        "you cannot discard {card}: kings, high trumps and the Fool stay in the hand",
        "non puoi scartare «{card}»: i re, i trionfi alti e il Matto restano in mano",
    ),
    Reason.ALREADY_SEEN: (
        "{card} has already been seen elsewhere",
        "la carta «{card}» è già stata vista altrove",
    ),
    Reason.REVOKE: (
        "{card} exposes a revoke: an earlier play showed that this hand cannot hold it",
        "«{card}» rivela una rinuncia: una giocata precedente esclude che sia in questa mano",
    ),
    Reason.NO_SUCH_DEAL: (
        "no deal allows {card} here: some hand would need too many cards, or cards that it cannot hold",
        "nessuna distribuzione permette «{card}» qui: una mano avrebbe troppe carte, o carte impossibili",
    ),
    Reason.FACE_DOWN: (
        "another seat's discard is face down: pass None for it",
        "lo scarto di un altro giocatore è coperto: indica None",
    ),
}


def refusal(
    reason: Reason, legal: Collection[Any], deck: Deck, card: Card | None = None, led: Suit | None = None
) -> IllegalMove:
    english, italian = (
        text.format(card=card and deck.name(card, language), suit=led and deck.name(led, language))
        for text, language in zip(_TEXTS[reason], ("en", "it"), strict=True)
    )
    return IllegalMove(english, italian, reason, legal)
