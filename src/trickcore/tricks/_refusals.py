"""Makes every IllegalMove. Its words name only the move made and what is on the table."""

from collections.abc import Collection
from typing import Any

from trickcore._messages import Message
from trickcore.cards import Card, Deck, Suit
from trickcore.errors import IllegalMove, Reason


def refusal(
    reason: Reason,
    legal: Collection[Any],
    deck: Deck,
    card: Card | None = None,
    suit: Suit | None = None,
    *,
    key: str | None = None,
    **values: object,
) -> IllegalMove:
    """`key` picks another of the catalogues' refusals than the reason's usual one."""
    named = {
        name: deck._named(value) if isinstance(value, (Card, Suit)) else value
        for name, value in {"card": card, "suit": suit, **values}.items()
        if value is not None
    }
    return IllegalMove(Message(f"refusal.{key or reason.value}", **named), reason, legal)


def in_row(row: int, error: IllegalMove) -> IllegalMove:
    """The same refusal, for one game of many."""
    message = Message("refusal.in_row", row=row, problem=error.message)
    return IllegalMove(message, error.reason, error.legal)
