"""Draws one seat's table, and its hints, with Rich."""

from __future__ import annotations

from collections.abc import Sequence

from rich import box
from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from trickcore.ai import Advice
from trickcore.cards import Card, Suit
from trickcore.cli._narrator import Narrator
from trickcore.rules import Move, Phase
from trickcore.view import View

_MOST_HINTS = 5


def hand_in_order(view: View) -> list[Card]:
    """By suit, strongest first."""
    suits = list(Suit)
    return sorted(view.hand, key=lambda c: (suits.index(c.suit), -view.rules.trick.strength(c, view.trump)))


def numbered_moves(view: View) -> Sequence[Move]:
    """What the numbers from 1 stand for. Every card has one, so that an illegal choice can be explained."""
    return view.legal_moves() if view.phase is Phase.BIDDING else hand_in_order(view)


def _facts(view: View, narrator: Narrator) -> list[str]:
    say = narrator.say
    state = []
    if view.trump and view.trump is not Suit.TRUMPS:
        state.append(say("trump", suit=view.rules.deck.name(view.trump, say.language)))
    if view.stock_size:
        state.append(say("stock", cards=view.stock_size))
    if view.stock_size and view.turn_up:
        state.append(say("turn_up", card=narrator.name(view.turn_up)))
    if view.soloist is not None:
        state.append(say("soloist", name=narrator.names[view.soloist]))
    facts = ["   ".join(state)] if state else []
    if view.phase is Phase.PLAYING:
        facts.append(say("points", points=narrator.by_seat(view.points)))
        others = (seat for seat in range(view.rules.players) if seat != view.seat and view.known(seat))
        facts += [
            say("holds", name=narrator.names[seat], cards=narrator.listed(view.known(seat)))
            for seat in others
        ]
        facts.append(say("table", cards=narrator.plays(view.leader, view.table)))
    return facts


def table(view: View, narrator: Narrator) -> RenderableType:
    hand, legal = hand_in_order(view), view.legal_moves()
    is_bidding = view.phase is Phase.BIDDING
    is_limited = not is_bidding and len(legal) < len(hand)
    cells = [
        Text.assemble(
            "" if is_bidding else f"{'*' * (is_limited and card in legal)}{number}) ".rjust(5),
            narrator.styled(card),
            style="dim" if is_limited and card not in legal else "",
        )
        for number, card in enumerate(hand, 1)
    ]
    parts: list[RenderableType] = [*map(Text, _facts(view, narrator)), Text()]
    parts += [Text(narrator.say("your_hand"), "bold"), Columns(cells, padding=(0, 2), column_first=True)]
    if is_limited:
        parts.append(Text(narrator.say("only_marked")))
    return Panel(Group(*parts), title=Text(view.rules.name.title()), title_align="left", box=box.ROUNDED)


def percent(chance: float) -> str:
    """Rounding must not turn a near thing into a certainty."""
    return "<1%" if 0 < chance < 0.01 else ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def hints(advice: Sequence[Advice], narrator: Narrator) -> RenderableType:
    say = narrator.say
    rows = Table(box=None, pad_edge=False)
    rows.add_column(say("move"), no_wrap=True)
    rows.add_column(say("chance"), justify="right")
    rows.add_column(say("expected"), justify="right")
    rows.add_column(say("why"))
    for hint in advice[:_MOST_HINTS]:
        rows.add_row(
            narrator.styled(hint.move),
            percent(hint.win_chance),
            f"{hint.points:.0f}",
            hint.message(say.language),
        )
    return rows
