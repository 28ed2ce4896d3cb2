"""Draws one seat's table, and its hints, with Rich."""

from collections.abc import Iterator, Sequence

from rich import box
from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from trickcore.advice._values import percent, signed
from trickcore.ai import Advice
from trickcore.cli._choices import Choices
from trickcore.cli._narrator import Narrator
from trickcore.rules import Phase
from trickcore.view import View, _facts

_MOST_HINTS = 5


def _state(view: View, narrator: Narrator) -> Iterator[str]:
    """What the deal and the stages have settled, beyond what the prompt says."""
    say = narrator.say
    if view.closed_by is not None:
        yield say("closed")
    elif view.stock_size and not _facts.is_stock_left_out(view.rules):
        yield say("stock", cards=view.stock_size)
    if view.stock_size and view.turn_up and not view._is_turn_up_taken:
        yield say("turn_up", card=narrator.name(view.turn_up))
    if view.called:
        yield say("called", card=narrator.name(view.called))
    if words := _facts.announcements(view):
        yield say("announced", words=", ".join(map(narrator.name, words)))


def _seats(view: View, narrator: Narrator, totals: Sequence[str]) -> Iterator[RenderableType]:
    """A row for each seat, with the columns that say something by now."""
    rules, say, seats = view.rules, narrator.say, range(view.rules.players)
    columns: dict[str, Sequence[object]] = {}
    if _facts.has_bid_choice(rules) and (bids := _facts.last_bids(view)):
        columns["bid"] = [narrator.name(bids[seat]) if seat in bids else "" for seat in seats]
    if view.phase is Phase.PLAYING:
        columns["tricks"] = _facts.tricks_won(view)
        if not _facts.points_are_tricks(view):
            columns["points" if rules.sides == rules.players else "side_points"] = _facts.points_by_seat(view)
    if melds := _facts.melds_by_seat(view):
        columns["melds"] = melds
    if totals:
        columns["total"] = totals
    if view.soloist is not None:
        roles = (_facts.role(view, seat) for seat in seats)
        columns["side"] = [role.text(say.language) if role else "" for role in roles]
    if not columns:
        return
    rows = Table(box=None, pad_edge=False)
    rows.add_column()
    for key in columns:
        rows.add_column(say(f"column_{key}"), justify="left" if key == "side" else "right")
    for seat in seats:
        rows.add_row(narrator.seats.label(seat), *(str(column[seat]) for column in columns.values()))
    yield rows


def _situation(view: View, narrator: Narrator, totals: Sequence[str]) -> Iterator[RenderableType]:
    say, has_details = narrator.say, _facts.has_seat_details(view.rules)
    if state := list(_state(view, narrator)):
        yield Columns(map(Text, state), padding=(0, 3))
    if has_details:
        yield from _seats(view, narrator, totals)
    is_playing = view.phase is Phase.PLAYING
    if is_playing and not has_details:
        yield Text(say("points", points=narrator.seats.with_values(_facts.points_by_seat(view))))
    for seat, size in enumerate(view.hand_sizes):
        known = view.known(seat)
        if known and seat != _facts.seat_in_hand(view) and (is_playing or len(known) == size):
            yield Text(narrator.holding(seat, _facts.in_order(view, known)))
    if is_playing:
        yield Text(narrator.table(view))


def _hand(choices: Choices) -> Iterator[RenderableType]:
    view, narrator = choices.view, choices.narrator
    hand, legal = _facts.in_order(view, _facts.cards_in_hand(view)), view.legal_moves()
    is_limited = choices.is_from_hand and any(card not in legal for card in hand)
    cells = [
        Text.assemble(
            f"{'*' * (is_limited and card in legal)}{number}) ".rjust(5) if choices.is_from_hand else "",
            narrator.styled(card),
            style="dim" if is_limited and card not in legal else "",
        )
        for number, card in enumerate(hand, 1)
    ]
    yield Text(narrator.say("dummys_hand" if _facts.plays_for_dummy(view) else "your_hand"), "bold")
    yield Columns(cells, padding=(0, 2), column_first=True)
    if is_limited:
        yield Text(narrator.say("only_marked"))
    words = list(enumerate(choices.numbered, 1))[len(hand) :] if choices.is_from_hand else []
    if words:
        yield Text(narrator.say("before_card"), "bold")
        yield from (Text(f"{number}) ".rjust(5) + narrator.aside(view, word)) for number, word in words)


def _menu(choices: Choices) -> Iterator[RenderableType]:
    cells = [
        Text.assemble(f"{number}) ".rjust(4), choices.narrator.styled(move))
        for number, move in enumerate(choices.numbered, 1)
    ]
    yield Text()
    yield Text(choices.say("choices"), "bold")
    yield Columns(cells, padding=(0, 2), column_first=True)


def table(choices: Choices, totals: Sequence[str] = ()) -> RenderableType:
    """`totals` are the scores of a match so far."""
    view = choices.view
    parts = [*_situation(view, choices.narrator, totals), Text(), *_hand(choices)]
    if choices.is_listed:
        parts += _menu(choices)
    guidance = [view.prompt(choices.say.language, choices.narrator.names)]
    if _facts.cards_to_lay(view) > 1:
        guidance.append(choices.say("guide_several"))
    parts += [Text(), Text(" ".join(guidance))]
    title = view.rules.name.replace("_", " ").title()
    return Panel(Group(*parts), title=Text(title), title_align="left", box=box.ROUNDED)


def hints(view: View, advice: Sequence[Advice], narrator: Narrator) -> RenderableType:
    say, unit = narrator.say, narrator.rules._definition.unit
    counts_tricks = _facts.points_are_tricks(view) and narrator.rules.points_per_trick
    rows = Table(box=None, pad_edge=False)
    rows.add_column(say("move"), no_wrap=True)
    if advice[0].match_chance is not None:
        rows.add_column(say("match_chance"), justify="right")
    has_payoff = bool(narrator.rules._definition.program)
    if has_payoff:
        rows.add_column(say("payoff"), justify="right")
    rows.add_column(say("chance"), justify="right")
    rows.add_column(say("column_tricks" if counts_tricks else "expected"), justify="right")
    rows.add_column(say("why"))
    for hint in advice[:_MOST_HINTS]:
        rows.add_row(
            narrator.styled(hint.move),
            *([] if hint.match_chance is None else [percent(hint.match_chance)]),
            *[signed(hint.payoff)] * has_payoff,
            percent(hint.win_chance),
            f"{hint.points / unit:.{1 if counts_tricks or unit > 1 else 0}f}",
            hint.message(say.language),
        )
    return rows
