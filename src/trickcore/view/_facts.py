"""What advice, pictures and the terminal read from a view and its rules, beyond their own attributes."""

from __future__ import annotations

import math

from trickcore.rules import Bid, Call, Move, Rules, Stock
from trickcore.scoring._nodes import GROUPS, Op
from trickcore.stages import Announce, Auction, CallCard, Exchange, PassCards, TrickBids
from trickcore.view.core import View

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
    auction = rules._definition.stage(Auction)
    return len(auction.offers) > 1 if auction else bool(rules._definition.stage(TrickBids))


def has_seat_details(rules: Rules) -> bool:
    """Whether there is more to follow for each seat than its points."""
    return bool(rules._definition.score or has_bid_choice(rules) or rules._definition.stage(CallCard))


def cards_have_points(rules: Rules) -> bool:
    return any(rules.trick.points([card]) for card in rules.deck)


def points_are_tricks(rules: Rules) -> bool:
    """Whether points would only repeat the count of tricks, or stay at 0."""
    is_one_each = rules.points_per_trick in (0, rules._definition.unit)
    return is_one_each and not (cards_have_points(rules) or rules.last_trick)


def is_stock_left_out(rules: Rules) -> bool:
    return rules._definition.stock is Stock.LEFT_OUT and not rules._definition.stage(Exchange)


def bid_is_target(rules: Rules) -> bool:
    """Whether an offer's value is the points that the soloist's side needs, as a formula may say."""
    program = rules._definition.score
    if program is None:
        return True
    bid, points = (Op.BID, "soloist"), (Op.POINTS, "takers")
    tests = (
        (node.op, *((program[i].op, GROUPS[program[i].group]) for i in node.operands)) for node in program
    )
    return any(test in ((Op.AT_MOST, bid, points), (Op.LESS, points, bid)) for test in tests)


def target(view: View) -> int | str | None:
    """The real points that the soloist's side needs, where that is known."""
    if view.soloist is None or not bid_is_target(view.rules):
        return None
    return real_points(view.rules, view.bids[view.soloist] or 0)


def _words_said(view: View) -> list[tuple[int, Move]]:
    from trickcore.events import BidMade  # it needs dataclasses, which is slow to import

    return [(event.seat, event.bid) for event in view.events if isinstance(event, BidMade)]


def last_bids(view: View) -> dict[int, Move]:
    """By seat, its last bid or pass. The soloist's is the offer that it plays at."""
    said = _words_said(view)
    bids = dict(said)
    if view.soloist is not None and (auction := view.rules._definition.stage(Auction)):
        words = [offer.word for offer in auction.offers]
        offered = [str(bid) for seat, bid in said if seat == view.soloist and str(bid) in words]
        word = offered[-1] if offered else words[0]
        bids[view.soloist] = Bid.PLAY if word == Bid.PLAY.value else Call(word)
    return bids


def announcements(view: View) -> list[Move]:
    words = {stage.word for stage in view.rules._definition.stages if isinstance(stage, Announce)}
    return [word for _, word in _words_said(view) if str(word) in words] if words else []


def melds_by_seat(view: View) -> list[int]:
    """What each seat's are worth; empty if none has been declared."""
    values = {meld.word: meld.value for meld in view.rules._definition.melds}
    if not values:
        return []
    from trickcore.events import Melded

    melds = [event for event in view.events if isinstance(event, Melded)]
    seats = range(view.rules.players if melds else 0)
    return [sum(values[event.meld.word] for event in melds if event.seat == seat) for seat in seats]


def tricks_won(view: View) -> list[int]:
    winners = [trick.winner for trick in view.tricks]
    return [winners.count(seat) for seat in range(view.rules.players)]


def are_allies(view: View, seat: int, other: int) -> bool | None:
    """None where the view does not know."""
    sides = view.side(seat), view.side(other)
    return None if None in sides else sides[0] == sides[1]


def role(view: View, seat: int) -> str | None:
    """The end of a catalogue's key. With no called card, all but the soloist defend, which needs no word."""
    if seat == view.soloist:
        return "soloist"
    side = view.side(seat)
    return None if view.called is None or side is None else ("partner", "defender")[side]


def receiver(view: View, stage: PassCards, giver: int) -> int:
    steps = stage.steps_by_dealer
    return (giver + (steps if isinstance(steps, int) else steps[view.dealer])) % view.rules.players


def cards_to_lay(view: View) -> int:
    """How many cards the seat to move has still to pass or discard. Other moves come one to a turn."""
    stage, spare = view.stage, view.hand_sizes[view.turn or 0] - view.rules.hand_size
    return (
        spare + stage.count if isinstance(stage, PassCards) else spare if isinstance(stage, Exchange) else 1
    )
