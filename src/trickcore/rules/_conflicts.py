"""Refuses parts that cannot work together, or that would show a seat more than its knowledge can hold.

A seat's knowledge has one form: for each hidden place, the cards known to be in it and those ruled out of it.
"""

from __future__ import annotations

import functools
import operator

from trickcore._engine.rules.limits import MAX_MOVES
from trickcore.cards import Card, CardSet, Suit
from trickcore.errors import InvalidRules
from trickcore.rules._calls import check_words
from trickcore.rules._definition import Definition
from trickcore.rules._stage import Seat
from trickcore.rules._values import Fool, Stock, Trump
from trickcore.stages import KINDS, Announce, Auction, CallCard, Exchange, NameTrump, PassCards, TrickBids
from trickcore.stages._auction import offers_for_stock
from trickcore.tricks import Follow


def check_together(rules: Definition) -> None:
    _check_stock(rules)
    _check_stock_side(rules)
    if rules.stages:
        _check_stages(rules)
        _check_trump(rules)
        _check_call(rules)
    if rules.has_other_moves:
        _check_asides(rules)
        _check_length(rules)
        check_words(rules)
    _check_lead(rules)
    _check_fool(rules)
    _check_count(rules)


def _refuse_if(is_wrong: object, message: str) -> None:
    if is_wrong:
        raise InvalidRules(message)


def _check_stock(rules: Definition) -> None:
    if rules.partners_look and not (rules.draws and rules.sides < rules.players and not rules.stage(Auction)):
        raise InvalidRules("partners_look needs a stock that is drawn, and partners that are fixed by seat")
    if not rules.draws:
        return
    stock = f"hand_size leaves a stock of {rules.stock_size}"
    _refuse_if(rules.stage(Exchange), "stock must be Stock.LEFT_OUT, for the Exchange to take it")
    _refuse_if(rules.stock_size % rules.players, f"{stock}, which {rules.players} players cannot draw evenly")
    _refuse_if(
        rules.stage(CallCard), f"stages: a called card could be drawn, since {stock}; see Stock.LEFT_OUT"
    )
    if rules.stock is Stock.SHOWN:
        return
    # What a play rules out of a hand would no longer hold after an unseen draw.
    _refuse_if(
        rules.trick.follow is not Follow.FREE,
        f"{stock}, so the trick's follow must be Follow.FREE, or the stock Stock.LEFT_OUT or Stock.SHOWN",
    )
    _refuse_if(rules.bans, f"bans cannot go with unseen draws, and {stock}; see Stock.LEFT_OUT")


def _check_stock_side(rules: Definition) -> None:
    offers = offers_for_stock(rules.stages)
    if rules.stock_side is None and not offers:
        return
    field = f"stages: the stock_side of the offer {offers[0].word!r}" if offers else "stock_side"
    if rules.stock is not Stock.LEFT_OUT:
        why = "which must be Stock.LEFT_OUT" if rules.stock_size else "and hand_size leaves none"
        raise InvalidRules(f"{field} needs a stock, {why}")
    kinds = [type(stage) for stage in rules.stages]
    if Exchange in kinds:
        _refuse_if(
            rules.stock_side is not None, "stock_side cannot go with an Exchange, which takes the stock"
        )
        _refuse_if(kinds.index(Exchange) < kinds.index(Auction), f"{field} comes after the Exchange")


def _check_stages(rules: Definition) -> None:
    kinds = [type(stage) for stage in rules.stages]
    for kind in KINDS:
        _refuse_if(kinds.count(kind) > 1 and kind is not Announce, f"stages has {kind.__name__} twice")
    _refuse_if({Auction, TrickBids} <= {*kinds}, "stages may have an Auction or TrickBids, but not both")
    _refuse_if({Exchange, PassCards} <= {*kinds}, "stages may have an Exchange or PassCards, but not both")
    for index, stage in enumerate(rules.stages):
        place, seat = f"stages[{index}], {type(stage).__name__}", stage._first_seat()
        _refuse_if(
            seat is Seat.SOLOIST and Auction not in kinds[:index],
            f"{place}: it needs a soloist, and no Auction comes before it",
        )
        _refuse_if(
            (isinstance(seat, Card) or isinstance(stage, CallCard)) and PassCards in kinds[index:],
            f"{place}: it must come after PassCards, which could move its card unseen",
        )
    _refuse_if(kinds[0] is Exchange, "stages cannot begin with an Exchange, which must follow some move")
    auction = rules.stage(Auction)
    _refuse_if(
        auction
        and (auction.all_pass == "redeal" or auction.throw_in)
        and Exchange in kinds[: kinds.index(Auction)],
        "stages: a deal cannot be thrown in after its Exchange, so the Auction must come first or have "
        "all_pass='dealer' and no throw_in",
    )


def _check_asides(rules: Definition) -> None:
    _refuse_if(
        rules.swaps and not (rules.trump is Trump.TURN_UP and rules.draws),
        "swaps need Trump.TURN_UP, and a stock that is drawn",
    )
    for index, meld in enumerate(rules.melds):
        place = f"melds[{index}], Meld"
        _refuse_if(
            meld._size > rules.hand_size,
            f"{place}: it needs {meld._size} cards, and a hand has {rules.hand_size}",
        )
        _refuse_if(
            (meld.count or meld.without) and rules.draws and rules.stock is not Stock.SHOWN,
            f"{place}: count and without rule cards out of a hand, and an unseen draw could bring them in",
        )


def _check_length(rules: Definition) -> None:
    """The engine takes two places for a meld or a swap, since it notes when that was made."""
    moves = rules.most_plain_moves
    _refuse_if(moves > MAX_MOVES, f"stages: a deal could take {moves} moves, and the limit is {MAX_MOVES}")
    moves += 2 * rules.most_asides
    _refuse_if(
        moves > MAX_MOVES,
        f"melds and swaps count as two moves each, so a deal could take {moves}; the limit is {MAX_MOVES}",
    )


def _check_trump(rules: Definition) -> None:
    call = rules.stage(CallCard)
    ways = [rules.trump not in (None, Suit.TRUMPS), rules.stage(NameTrump), call and call.names_trump]
    _refuse_if(sum(map(bool, ways)) > 1, "trump may be set by only one of trump, NameTrump and names_trump")
    _refuse_if(
        isinstance(rules.trump, Trump) and rules.stage(Exchange),
        "trump: the turn-up could change places unseen in the Exchange",
    )
    _refuse_if(
        rules.trump is Trump.DEALERS_LAST and rules.stage(PassCards),
        "trump: the dealer's last card could change hands unseen in PassCards",
    )


def _check_call(rules: Definition) -> None:
    auction, call, exchange = rules.stage(Auction), rules.stage(CallCard), rules.stage(Exchange)
    for offer in auction.offers if auction else ():
        if call is None:
            _refuse_if(
                offer.calls is not None, f"stages: the offer {offer.word!r} has calls, but no CallCard"
            )
            continue
        limits = [cards for cards in (offer.calls, call.cards) if isinstance(cards, CardSet)]
        _refuse_if(
            not functools.reduce(operator.and_, limits, rules.trick.deck.cards),
            f"stages: after the offer {offer.word!r}, CallCard has no cards that its calls allow",
        )
    if call and exchange and rules.stages.index(call) < rules.stages.index(exchange):
        _refuse_if(
            exchange.by is not Seat.SOLOIST,
            "stages: after CallCard only the soloist may Exchange, since the called card may be in the stock",
        )
    if call and exchange and (exchange.shown or exchange.last_resort):
        _refuse_if(
            exchange.by is not Seat.SOLOIST,
            "stages: with CallCard, an Exchange that shows cards must be the soloist's",
        )


def _check_lead(rules: Definition) -> None:
    _refuse_if(
        rules.leader is Seat.SOLOIST and not rules.stage(Auction),
        "leader is Seat.SOLOIST, but the stages have no Auction",
    )
    if rules.opening_card is not None:
        _refuse_if(rules.stock_size, "opening_card: nobody may hold it, since the deal leaves a stock")
        _refuse_if(
            rules.leader is not Seat.AFTER_DEALER or any(getattr(s, "leads", False) for s in rules.stages),
            "opening_card gives its holder the lead, so it cannot go with another leader or with leads",
        )
    # Which other cards are legal beside an excuse depends on the hand, in a way that cannot be recorded.
    for index, ban in enumerate(rules.bans):
        _refuse_if(
            any(isinstance(card, Card) and not rules.trick.strength(card, None) for card in ban.cards),
            f"bans[{index}]: an excuse may always be played",
        )


def _check_fool(rules: Definition) -> None:
    if rules.fool is Fool.TAKEN:
        return
    trick, field = rules.trick, f"fool is {rules.fool!r}"
    excuses = [card for card in trick.deck if not trick.strength(card, None)]
    _refuse_if(not excuses, f"{field}, but the deck has no Fool that is an excuse")
    if rules.fool is Fool.KEPT:
        return
    values = {trick.points([card]) for card in rules.pips}
    _refuse_if(
        len(values) != 1 or not 0 <= min(values) <= trick.points(excuses),
        f"{field}, which needs pips that are all worth the same, from 0 to the Fool's points",
    )
    if rules.fool is Fool.PIP:
        _refuse_if(rules.stage(CallCard), f"{field}, and paying a pip would give the partner away")
    else:
        _refuse_if(rules.sides != 2, f"{field}, which may give it to the other side, and so needs two sides")


def _check_count(rules: Definition) -> None:
    trick = rules.trick
    if rules.counting == "threes":
        has_all = rules.stage(Exchange) or rules.stock_side is not None
        counts = [len(trick.deck) if has_all else rules.players * rules.setting.tricks]
        counts += [len(trick.deck)] * bool(offers_for_stock(rules.stages))
        _refuse_if(
            rules.sides != 2 or rules.stage(CallCard) or any(count % 3 for count in counts),
            "counting in threes needs two sides, no CallCard, and a multiple of three cards to count",
        )
        _refuse_if(
            any(trick.points([card]) < 1 for card in trick.deck),
            "counting in threes needs every card to be worth at least 1",
        )
