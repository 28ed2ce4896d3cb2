"""What advice, pictures and the terminal read from a view and its rules, beyond their own attributes."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from trickcore._messages import Message, in_series
from trickcore.cards import Card, CardSet, Suit
from trickcore.rules import Bid, Move, Rules, Stock
from trickcore.rules._move_names import move_name
from trickcore.rules._stage import Effect
from trickcore.scoring._nodes import GROUPS, Node, Op, Program
from trickcore.view._events import BidMade, Melded

if TYPE_CHECKING:  # at run time, View imports this
    from trickcore.view.core import View

_SHORTEST_SUIT = 3  # fewer cards are named one by one
_FRACTIONS = {(1, 2): "½", (1, 3): "⅓", (2, 3): "⅔", (1, 4): "¼", (3, 4): "¾"}


def real_points(rules: Rules, points: int) -> int | str:
    """As players count them: with a unit of 3, 33 is 11, and 35 is "11⅔"."""
    unit = rules._definition.unit
    whole, part = divmod(abs(points), unit)
    if not part:
        return points // unit
    common = math.gcd(part, unit)
    top, bottom = part // common, unit // common
    return "-" * (points < 0) + f"{whole or ''}{_FRACTIONS.get((top, bottom), f' {top}/{bottom}')}".lstrip()


def points_by_seat(view: View) -> list[int | str]:
    return [real_points(view.rules, points) for points in view.points]


def has_bid_choice(rules: Rules) -> bool:
    """Whether a seat's bid tells more than who the soloist is."""
    return sum(word.is_bid for word in rules._definition.words) > 1


def has_trick_bids(view: View) -> bool:
    """Whether every seat has bid a number of tricks."""
    return view.rules._definition.does(Effect.BIDS_TRICKS) and None not in view.bids


def has_seat_details(rules: Rules) -> bool:
    """Whether there is more to follow for each seat than its points."""
    return bool(
        rules._definition.program or has_bid_choice(rules) or rules._definition.does(Effect.CALLS_PARTNER)
    )


def cards_have_points(view: View) -> bool:
    return any(map(any, view.trick_rules._definition.point_tables))


def points_are_tricks(view: View) -> bool:
    """Whether points would only repeat the count of tricks, or stay at 0."""
    rules = view.rules._definition
    is_one_each = rules.points_per_trick in (0, rules.unit)
    return is_one_each and not (cards_have_points(view) or rules.last_trick)


def in_points_or_tricks(view: View, count: int | str) -> Message:
    """For real points, which may only count the tricks."""
    is_tricks = points_are_tricks(view) and view.rules.points_per_trick
    return Message("phrase.tricks" if is_tricks else "phrase.points", count=count)


def trick_points(view: View, cards: Iterable[Card], number: int) -> int:
    """What those cards bring to the winner of a trick, counted from 1, with its bonuses."""
    rules = view.rules._definition
    return (
        card_points(view, cards)
        + rules.points_per_trick
        + rules.last_trick * (number == rules.setting.tricks)
    )


def is_stock_left_out(rules: Rules) -> bool:
    return rules._definition.stock is Stock.LEFT_OUT and not rules._definition.does(
        Effect.TAKES_STOCK | Effect.DEALS_MORE
    )


def _is_term(node: Node, op: Op, group: str) -> bool:
    return node.op is op and GROUPS[node.group] == group


def _target_nodes(program: Program) -> Iterator[int]:
    """Each x for which the formula asks `takers.points >= x` or `takers.points - x >= 0`, or the opposite."""
    for node in program:
        if node.op not in (Op.AT_MOST, Op.LESS):
            continue
        least, got = node.operands if node.op is Op.AT_MOST else node.operands[::-1]
        if program[least] == Node(Op.CONSTANT) and program[got].op is Op.SUBTRACT:
            got, least = program[got].operands
        if _is_term(program[got], Op.POINTS, "takers"):
            yield least


def bid_is_target(rules: Rules) -> bool:
    """Whether an offer's value is the points that the soloist's side needs, as a formula may say."""
    program = rules._definition.program
    return not program or any(_is_term(program[i], Op.BID, "soloist") for i in _target_nodes(program))


def target(view: View) -> int | str | None:
    """The real points that the soloist's side needs, where that is known. One that a formula works out, as
    from the oudlers of French Tarot, is known only at the end."""
    if view.soloist is None:
        return None
    if bid_is_target(view.rules):
        return real_points(view.rules, view.bids[view.soloist] or 0)
    nodes = set(_target_nodes(view.rules._definition.program))
    if len(nodes) == 1 and view.is_over:
        return real_points(view.rules, view._values_of_node(*nodes)[view.soloist])
    return None


def _words_said(view: View) -> list[BidMade]:
    return [event for event in view.events if isinstance(event, BidMade)]


def last_bids(view: View) -> dict[int, Move]:
    """By seat, its last bid, double or pass. The soloist's is the offer that it plays at."""
    bids: dict[int, Move] = {seat: bid for seat, bid in enumerate(view._last_bids) if bid}
    for seat, event in {event.seat: event for event in _words_said(view) if _is_in_auction(event)}.items():
        if seat != view.soloist and (
            event.bid is Bid.PASS or event._noted["word_is"] in ("throw_in", "double")
        ):
            bids[seat] = event.bid
    return bids


def _is_in_auction(event: BidMade) -> bool:
    return event._noted["word_is"] in ("offer", "hold", "throw_in", "double")


def standing_bid(view: View) -> tuple[int, Message] | None:
    """Where a pass is not final, the seats' last words may not show it. So here is who has it, and its name
    with any double. Once the auction is over, it is the soloist's contract."""
    if not any(stage._settings().rungs for stage in view.rules.stages):
        return None
    offers = [word.text for word in view.rules._definition.words]
    bids = {seat: bid for seat, bid in enumerate(view._last_bids) if bid and bid is not Bid.PASS}
    if not bids:
        return None
    seat = view.soloist if view.soloist in bids else max(bids, key=lambda seat: offers.index(str(bids[seat])))
    name = move_name(bids[seat], view.rules.deck)
    return seat, Message(f"phrase.{'re' * (view.doubles - 1)}doubled", bid=name) if view.doubles else name


def announcements(view: View) -> list[Move]:
    words = {word.text for word in view.rules._definition.words if word.is_in_formulas and not word.is_bid}
    return [event.bid for event in _words_said(view) if str(event.bid) in words] if words else []


def chosen_game(view: View) -> Move | None:
    """The word that selected the trick rules in force, if one did."""
    words = {word.text for word in view.rules._definition.words if word.trick == view.trick_rules}
    if not words:
        return None
    standing = [bid for seat, bid in last_bids(view).items() if seat == view.soloist] + announcements(view)
    return next((word for word in reversed(standing) if str(word) in words), None)


def melds_by_seat(view: View, told: Iterable[object] = ()) -> list[int]:
    """What each seat's are worth; empty if none has been declared. `told` is the events, if at hand."""
    values = {meld.word: meld._value_under(view.trick_rules, view.trump) for meld in view.rules.melds}
    if not values:
        return []
    melds = [event for event in told or view.events if isinstance(event, Melded)]
    seats = range(view.rules.players if melds else 0)
    return [sum(values[event.meld.word] for event in melds if event.seat == seat) for seat in seats]


def tricks_won(view: View) -> list[int]:
    winners = [trick.winner for trick in view.tricks]
    return [winners.count(seat) for seat in range(view.rules.players)]


def trick_seats(view: View) -> list[int]:
    """Those that play to the open trick, in order."""
    players = view.rules.players
    seats = ((view.leader + step) % players for step in range(players))
    return [seat for seat in seats if seat not in view.sitting_out]


def are_allies(view: View, seat: int, other: int) -> bool | None:
    """None where the view does not know."""
    sides = view.side(seat), view.side(other)
    return None if None in sides else sides[0] == sides[1]


def seats_by_side(view: View) -> dict[int | None, list[int]]:
    """The key None has the seats whose side the view does not know."""
    sides: dict[int | None, list[int]] = {}
    for seat in range(view.rules.players):
        sides.setdefault(view.side(seat), []).append(seat)
    return sides


def is_solo(view: View) -> bool:
    """Whether the soloist plays alone against the rest, by the very rules."""
    return view.called is None and view.rules._definition.does(Effect.MAKES_SIDES)


def role(view: View, seat: int) -> Message | None:
    """A word or two for the seat's side; None where each plays alone, or no side has been settled."""
    rules, side = view.rules, view.side(seat)
    if seat in view.sitting_out:
        return Message("role.sitting_out")
    if view.soloist is None:
        has_teams = side is not None and rules.sides < rules.players
        return Message("role.team", number=(side or 0) + 1) if has_teams else None
    if seat == view.soloist:
        return Message("role.soloist")
    if side is None:
        return Message("role.unknown")
    if side == view.side(view.soloist):
        return Message("role.dummy" if seat in view._dummies else "role.partner")
    return Message("role.ally" if is_solo(view) else "role.defender")


def is_excuse(view: View, card: Card) -> bool:
    return view.trick_rules.strength(card, view.trump) == 0


def is_trump(view: View, card: Card) -> bool:
    return card in view.trick_rules._trumps_under(view.trump)


def suit_of(view: View, card: Card) -> Suit:
    """The one that it follows, which for a trump may not be the one that is printed on it."""
    return (view.trump or Suit.TRUMPS) if is_trump(view, card) else card.suit


def card_points(view: View, cards: Iterable[Card]) -> int:
    return view.trick_rules.points(cards, view.trump)


def in_order(view: View, cards: Iterable[Card]) -> list[Card]:
    """By the suit that each follows, strongest first."""
    suits, strength = list(Suit), view.trick_rules.strength
    return sorted(cards, key=lambda card: (suits.index(suit_of(view, card)), -strength(card, view.trump)))


def activity(view: View) -> str:
    """What the catalogues call the kind of move that is due."""
    return (view.stage and view.stage._activity) or view.phase.value


def cards_to_lay(view: View) -> int:
    """How many moves the seat has still to make in this turn."""
    return view.stage._cards_to_lay(view) if view.stage else 1


def plays_for_dummy(view: View) -> bool:
    return view.turn == view.seat and view.on_play != view.turn


def seat_in_hand(view: View) -> int:
    """The one whose cards the viewer chooses from: itself, or a dummy that is on play."""
    return (view.on_play if plays_for_dummy(view) else view.seat) or 0


def cards_in_hand(view: View) -> CardSet:
    return view.known(seat_in_hand(view)) if plays_for_dummy(view) else view.hand


def legal_cards(view: View) -> CardSet:
    return CardSet(move for move in view.legal_moves() if isinstance(move, Card))


def part_of_hand(view: View, cards: CardSet) -> Message | str:
    """In words. A suit's name stands for all its cards in the hand."""
    deck, hand, parts = view.rules.deck, cards_in_hand(view), []
    for suit in Suit:
        ours, whole = ([c for c in some.of(suit) if not is_excuse(view, c)] for some in (cards, hand))
        if ours == whole and len(ours) >= _SHORTEST_SUIT:
            parts.append(deck._named(suit))
            cards -= CardSet(ours)
    return in_series(parts + [Message("form.the", words=deck._named(card)) for card in cards], "either")
