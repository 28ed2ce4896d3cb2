"""An observation, built plainly from what a View says; and the rest of a state, from a Game."""

from helpers import trick_seats

import trickcore as tc
from trickcore import events, stages

FOOL = tc.Card("fool")


def _plays(view):
    """Each trick so far, as pairs of a seat and its card."""
    tricks = [*view.tricks, (view.leader, view.table, None)]
    return [list(zip(trick_seats(view, leader), cards, strict=False)) for leader, cards, _ in tricks]


def _voids(view):
    """Pairs of a seat and a group that it has shown itself to lack. The trumps are group 4."""
    trick, lacking = view.trick_rules, set()

    def group(card, trump):
        # A trump is stronger than any card of a plain suit could be.
        return (
            4
            if trick.strength(card, trump) > 14
            else None
            if card is FOOL
            else list(tc.Suit).index(card.suit)
        )

    # A play shows that a seat lacks trumps if it would under any trump suit.
    kinds = [{group(card, suit) for card in trick.deck} for suit in [*list(tc.Suit)[:4], None]]
    tricks_with_draws = (len(trick.deck) - view.stock_size) // view.rules.players - view.rules.hand_size
    for number, plays in enumerate(_plays(view)):
        if view.rules.follow_after_stock:
            trick = view.rules.trick if number < tricks_with_draws else view.trick_rules
        if trick.follow is tc.Follow.FREE:
            continue
        must_trump = trick.follow in (tc.Follow.SUIT_OR_TRUMP, tc.Follow.OVERTRUMP, tc.Follow.WIN)
        groups = [group(card, view.trump) for _, card in plays]
        led = next((each for each in groups if each is not None), None)
        for place, ((seat, _), played) in enumerate(zip(plays, groups, strict=True)):
            if played in (led, None) or (trick.follow is tc.Follow.JASS and 4 in (led, played)):
                continue
            lacking.add((seat, led))
            winning = plays[trick.winner([card for _, card in plays[:place]], view.trump)][0]
            is_spared = not trick.must_trump_partner and view.side(winning) == view.side(seat)
            if must_trump and played != 4 and not is_spared and any({4, led, played} <= k for k in kinds):
                lacking.add((seat, 4))
    return lacking


def _debtor(view, told):
    for plays, trick in zip(_plays(view), view.tricks, strict=False):
        for seat, card in plays:
            if card is FOOL and view.side(seat) != view.side(trick.winner):
                return None if any(isinstance(event, events.PipPaid) for event in told) else seat
    return None


def _offers(rules):
    return [offer for stage in rules.stages for offer in getattr(stage, "offers", ())]


def _may_count_stock(rules):
    return any(part.stock_side is not None for part in [rules, *_offers(rules)])


def _untraced(view):
    """The cards that have been seen, and yet are in no place that the view knows."""
    placed = {*view.unseen, *view.discards, *view.table, view.turn_up}
    seats = range(view.rules.players)
    return {*view.rules.deck} - placed.union(*map(view.known, seats), *map(view.captured, seats))


def observation_of(view, version):
    """By the name of a part, its entries. A spectator looks from seat 0."""
    rules, told, deck = view.rules, view.events, list(view.rules.deck)
    seats = [((view.seat or 0) + step) % rules.players for step in range(rules.players)]
    stage = {type(stage): stage for stage in rules.stages}.get

    def planes(*sets):
        return [card in cards for cards in map(set, sets) for card in deck]

    def one_seat(chosen):
        return [seat == chosen for seat in seats]

    tricks = list(dict.fromkeys([rules.trick, *(offer.trick for offer in _offers(rules) if offer.trick)]))
    on_table, lacking = dict(_plays(view)[-1]), _voids(view)
    follows = [*(trick.follow for trick in tricks), rules.follow_after_stock]
    parts = {
        "hand": planes(view.known(seats[0])),
        "table": planes(*([on_table.get(seat)] for seat in seats)),
        "taken": planes(*map(view.captured, seats)),
        "known": planes(*map(view.known, seats[1:])),
        "turn_up": planes([view.turn_up]),
        "discards": planes(view.discards) if stage(stages.Exchange) or _may_count_stock(rules) else [],
        "unseen": planes(view.unseen),
        "voids": [(seat, group) in lacking for seat in seats for group in range(5)]
        * any(follow not in (None, tc.Follow.FREE) for follow in follows),
        "trump": [suit is (view.trump or tc.Suit.TRUMPS) for suit in tc.Suit],
        "phase": [phase is view.phase for phase in tc.Phase][: 4 if version == 1 else 8],
        "turn": one_seat(view.turn),
        "leader": one_seat(view.leader),
        "dealer": one_seat(view.dealer),
        "soloist": one_seat(view.soloist) if stage(stages.Auction) else [],
        "pip_owed": one_seat(_debtor(view, told)) if rules.fool is tc.Fool.PIP else [],
        "points": [min(max(view.points[seat], 0), 255) for seat in seats],
        "stock_size": [view.stock_size],
        "tricks": [len(view.tricks)],
    }
    if version == 1:
        return parts

    auction, passing, words = stage(stages.Auction), stage(stages.PassCards), rules.moves[len(deck) :]
    exchange = stage(stages.Exchange)
    melded = [(event.seat, str(event.meld)) for event in told if isinstance(event, events.Melded)]
    said = [(event.seat, event.bid) for event in told if isinstance(event, events.BidMade)]
    announcements = [each.word for each in rules.stages if isinstance(each, stages.Announce)]
    announcements += [
        o.word for each in rules.stages if isinstance(each, stages.Declare) for o in each.offers
    ]
    if auction:
        last_bids, out_of_auction, auction_round = _auction_of(view, auction)
    else:
        last_bids = {seat: bid for seat, bid in said if str(bid).isdigit()}
    passed = [event.card for event in told if isinstance(event, events.CardPassed)]
    received = [card for event in told if isinstance(event, events.Received) for card in event.cards]
    sides = [None if view.side(seats[0]) is None else view.side(seat) for seat in seats]
    steps = passing and passing.steps_by_dealer[view.dealer]
    parts |= {
        "called": planes([view.called]) if stage(stages.CallCard) else [],
        "passed": planes(passed) if passing else [],
        "received": planes(received) if passing else [],
        "allies": [side is not None and side == sides[0] for side in sides],
        "opponents": [side is not None and side != sides[0] for side in sides],
        "out_of_auction": [seat in out_of_auction for seat in seats] if auction else [],
        "passes_to": [0 != step == steps for step in range(rules.players)] if passing else [],
        "tricks_won": [sum(trick.winner == seat for trick in view.tricks) for seat in seats],
        "bids": [last_bids.get(seat) == word for seat in seats for word in words]
        * bool(auction or stage(stages.TrickBids)),
        "announced": [str(word) in announcements and word in dict(map(reversed, said)) for word in words]
        * bool(announcements),
        "untraced": planes(_untraced(view)) if exchange and (exchange.shown or exchange.last_resort) else [],
        "melds": [(seat, meld.word) in melded for seat in seats for meld in rules.melds],
    }
    if version == 2:
        return parts

    is_late = view.phase.value in ("playing", "over") and (view.closed_by is not None or not view.stock_size)
    carry, opened = rules.carry, _open_seats(view)
    amounts = [view.carry[seat] - carry.least for seat in seats] if carry else []
    return parts | {
        "carry": [amount % 256 for amount in amounts],
        "carry_high": [amount // 256 for amount in amounts if carry.most - carry.least > 255],
        "open_hands": [seat in opened for seat in seats] * (rules.open_hands is not False or rules.dummy),
        "auction_round": [n == auction_round for n in range(auction.rounds)]
        if _has_other_auction(rules, auction)
        else [],
        "sitting_out": [seat in view.sitting_out for seat in seats] * any(o.alone for o in _offers(rules)),
        "trick_rules": [not is_late, is_late]
        if rules.follow_after_stock
        else [trick == view.trick_rules for trick in tricks]
        * any(o.trump or o.trick for o in _offers(rules)),
        "calls": [flag for seat in _callers(view, auction) for flag in one_seat(seat)],
        "on_play": one_seat(view.on_play) * rules.dummy,
        "vulnerable": [seat in rules.vulnerable_seats for seat in seats] * _has_vulnerability(rules),
        "closer": one_seat(view.closed_by) * (rules.may_close is not False),
    }


def _has_vulnerability(rules):
    return bool(rules.vulnerable_seats) or "vulnerable" in str(rules.score)


def _callers(view, auction):
    """Where a pass is not final: who made each offer, and who doubled and redoubled it."""
    if not auction or auction.pass_is_final:
        return []
    calls = {offer.word: [None] * (1 + auction.doubles) for offer in auction.offers}
    for seat, word in _said_in(view, auction):
        if str(word) in calls:
            made = calls[str(word)]
        if word is not tc.Bid.PASS:
            made[made.index(None)] = seat
    return [seat for made in calls.values() for seat in made]


def _has_other_auction(rules, auction):
    """Than those of release 1.1."""
    if not auction:
        return False
    is_read = "auction_round" in str(tc.to_dict(rules))
    return (
        auction.first_bid_wins or auction.hold or auction.rounds > 1 or auction.all_pass == "stuck" or is_read
    )


def _auction_of(view, auction):
    """The last bids by seat, the seats that are out, and the round, from 0."""
    offers = [view.rules.moves[view.rules.action(offer.word)] for offer in auction.offers]
    bids, out, number, standing = {}, set(), 0, None
    for seat, word in _said_in(view, auction):
        standing = word if word in offers else standing
        if word in offers or str(word) == auction.hold:
            bids[seat] = standing
        if word is tc.Bid.PASS or (auction.once and word in offers):
            out.add(seat)
        elif not auction.pass_is_final:
            out = set()
        if not bids and len(out) == view.rules.players and number + 1 < auction.rounds:
            out, number = set(), number + 1
    if bids and view.soloist is not None:
        bids[view.soloist] = standing
    return bids or ({} if view.soloist is None else {view.dealer: offers[0]}), out, number


def _open_seats(view):
    """A spectator is shown no hand but an open one."""
    told = tc.Game.from_view(view, 0).view(None).events
    return {event.seat for event in told if isinstance(event, events.HandShown)}


def _said_in(view, stage):
    """Pairs of a seat and its word, from a deal that fits the view."""
    game, said = tc.Game.from_view(view, 0), []
    for _ in game.history:
        move = game.undo()
        said += [(game.turn, move)] * (game.stage is stage)
    return said[::-1]


def hidden_parts_of(game):
    """By name, the parts that a state adds to a spectator's observation."""
    rules, deck, seats = game.rules, list(game.rules.deck), range(game.rules.players)
    stage = {type(stage): stage for stage in rules.stages}.get
    passed = [
        [event.card for event in game.view(seat).events if isinstance(event, events.CardPassed)]
        for seat in seats
    ]
    is_drawn = rules.stock is not tc.Stock.LEFT_OUT or bool(stage(stages.DealMore))
    places = {card: 1 + place * is_drawn for place, card in enumerate(game.stock)}
    has_discards = stage(stages.Exchange) or _may_count_stock(rules)
    return {
        "hands": [card in game.hand(seat) for seat in seats for card in deck],
        "stock": [places.get(card, 0) for card in deck] * (rules.players * rules.hand_size < len(deck)),
        "all_discards": [card in game.discards for card in deck] if has_discards else [],
        "all_passed": [card in cards for cards in passed for card in deck] if stage(stages.PassCards) else [],
        "takers": [game.soloist is not None and game.side(seat) == game.side(game.soloist) for seat in seats]
        if stage(stages.Auction)
        else [],
    }
