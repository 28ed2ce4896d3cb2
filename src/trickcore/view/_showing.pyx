"""Puts the cards that a move brought to light into a view: draws, passed cards and whole hands."""

from trickcore._engine.base.bits cimport UNKNOWN, Bits, add, has, is_empty, minus, nothing, remove
from trickcore._engine.knowledge.deduction cimport find_knowledge
from trickcore._engine.knowledge.visibility cimport is_newly_shown, may_be_held, unseen_cards
from trickcore._engine.rules.hands cimport hand_size_of
from trickcore._engine.rules.places cimport Knowledge
from trickcore._engine.rules.spec cimport RuleSpec, shows_stock
from trickcore._engine.rules.stage_kind cimport Span, arrivals_in
from trickcore._engine.rules.state cimport (
    State, are_discards_turned_up, discards_of, drawer_of, has_open_hand, show
)
from trickcore.cards.sets cimport card_or_none
from trickcore.rules._rule_set cimport RuleSet
from trickcore.view._position cimport read_seat

from collections.abc import Mapping
from itertools import islice

from trickcore._messages import Message
from trickcore.errors import Reason, wrong_type
from trickcore.tricks._refusals import refusal


cdef list read_reported(RuleSet rules, object cards):
    return [rules.trick_rules.read_card(card) for card in islice(rules.deck._read_all(cards), UNKNOWN)]


cdef dict read_report(RuleSet rules, object shown):
    if shown is None:
        return {}
    if not isinstance(shown, Mapping):
        raise wrong_type("shown", "a mapping from seats to cards", shown)
    return {
        None if place is None else read_seat(&rules.spec, place, "a seat in shown"):
            read_reported(rules, cards)
        for place, cards in shown.items()
    }


cdef Bits set_of(list cards) except *:
    cdef Bits found = nothing()
    for card in cards:
        add(&found, card)
    return found


cdef int reveal(RuleSet rules, State* after, int viewer, int seat, int card) except -1:
    if not has(unseen_cards(&rules.spec, after, viewer), card):
        raise refusal(Reason.ALREADY_SEEN, (), rules.deck, card_or_none(card))
    add(&after.hands[seat], card)
    return 0


cdef int take_draws(RuleSet rules, State* after, int viewer, int first_drawn, list drew) except -1:
    cdef list cards = sorted(drew)
    cdef list positions = []
    cdef int position
    for position in range(first_drawn, after.drawn):
        if drawer_of(&rules.spec, after, position) != viewer:
            continue
        if after.stock[position] == UNKNOWN:
            positions.append(position)
        elif cards == [after.stock[position]]:
            cards = []
    if len(cards) != len(positions):
        raise refusal(Reason.WRONG_DRAW, (), rules.deck, needed=len(positions), given=len(cards))
    for position, card in zip(positions, cards):
        reveal(rules, after, viewer, viewer, card)
        after.stock[position] = card
    return 0


cdef object wrong_stock_shown(RuleSet rules, int drawn):
    needed = Message("phrase.cards", count=drawn)
    return refusal(Reason.WRONG_DRAW, (), rules.deck, key="wrong_stock_shown", needed=needed)


cdef int take_shown_draws(
    RuleSet rules, State* after, int viewer, int first_drawn, list drew, dict report
) except -1:
    """There may be several accounts of what a seat drew, and they must agree."""
    cdef list drawers = [drawer_of(&rules.spec, after, at) for at in range(first_drawn, after.drawn)]
    cdef int position, seat
    in_order = report.pop(None, [])
    if (in_order and len(in_order) != len(drawers)) or (drew and viewer not in drawers):
        raise wrong_stock_shown(rules, len(drawers))
    for seat in sorted(set(drawers)):
        positions = [first_drawn + place for place, drawer in enumerate(drawers) if drawer == seat]
        accounts = [
            [in_order[position - first_drawn] for position in positions if in_order],
            [after.stock[position] for position in positions if after.stock[position] != UNKNOWN],
            report.pop(seat, []),
            drew if seat == viewer else [],
        ]
        accounts = sorted({tuple(sorted(cards)) for cards in accounts if cards})
        if len(accounts) != 1 or len(accounts[0]) != len(positions):
            raise wrong_stock_shown(rules, len(drawers))
        for position, card in zip(positions, accounts[0]):
            if after.stock[position] == UNKNOWN:
                reveal(rules, after, viewer, seat, card)
                add(&after.shown, card)
                after.stock[position] = card
    return 0


cdef int take_arrivals(RuleSet rules, State* after, int viewer, Span arrived, list cards) except -1:
    if len(cards) != arrived.size:
        raise refusal(Reason.WRONG_DRAW, (), rules.deck, needed=arrived.size, given=len(cards))
    for place, card in enumerate(cards, arrived.start):
        reveal(rules, after, viewer, viewer, card)
        after.moves[<int>place] = card
    return 0


cdef int take_hand(RuleSet rules, State* after, int viewer, int seat, list cards) except -1:
    cdef Bits hand = after.hands[seat]
    cdef Bits possible = may_be_held(&rules.spec, after, viewer, seat)
    cdef Knowledge knowledge
    cdef int card
    find_knowledge(&rules.spec, after, &knowledge)
    for card in cards:
        if has(hand, card):
            remove(&hand, card)
            continue
        if not has(possible, card):
            raise refusal(Reason.ALREADY_SEEN, (), rules.deck, card_or_none(card))
        if has(knowledge.places[seat].lacking, card):
            raise refusal(Reason.REVOKE, (), rules.deck, card_or_none(card))
        remove(&possible, card)
        add(&after.hands[seat], card)
    if len(cards) != hand_size_of(&rules.spec, after, seat) or not is_empty(hand):
        raise refusal(Reason.WRONG_DRAW, (), rules.deck, key="part_of_hand_shown", seat=seat)
    if has_open_hand(after, seat):
        show(after, after.hands[seat])
    return 0


cdef object wrong_hands_shown(RuleSet rules, int viewer, list seats, list given):
    needed = [seat for seat in seats if seat != viewer]
    return refusal(Reason.WRONG_DRAW, (), rules.deck, key="wrong_hands_shown", needed=needed, given=given)


cdef int take_first_hands(RuleSet rules, State* opening, int viewer, dict report) except -1:
    """Those that are open from the start. The viewer's own may be left out."""
    seats = [seat for seat in range(rules.spec.players) if has_open_hand(opening, seat)]
    if not set(seats) - {viewer} <= set(report) <= set(seats):
        raise wrong_hands_shown(rules, viewer, seats, sorted(report, key=str))
    for seat, cards in report.items():
        take_hand(rules, opening, viewer, seat, cards)
    return 0


cdef bint only_repeats(
    const RuleSpec* spec, const State* view, const State* after, object place, list cards, Bits given_away
) except -1:
    """Whether the cards go without saying: the move implies them, or they are turned up at the end."""
    cdef Bits implied = given_away if place in (None, view.turn) else nothing()
    if are_discards_turned_up(spec, after) and place in (None, after.contract.keeper):
        implied = discards_of(spec, after)
    return is_empty(minus(set_of(cards), implied))


cdef int take_report(
    RuleSet rules, const State* view, State* after, int viewer, list drew, dict report, Bits given_away
) except -1:
    cdef const RuleSpec* spec = &rules.spec
    cdef Span arrived = arrivals_in(spec, after, view.stage, viewer)
    cdef int seat
    given = sorted(report, key=str)
    seats = [seat for seat in range(spec.players) if is_newly_shown(spec, view, after, viewer, seat)]
    hands = {seat: report.pop(seat) for seat in seats if seat in report}
    if after.turn_up_taker == viewer != view.turn_up_taker and after.turn_up in drew:
        drew.remove(after.turn_up)
    if arrived.size:
        take_arrivals(rules, after, viewer, arrived, drew)
    elif shows_stock(spec) and after.drawn > view.drawn:
        take_shown_draws(rules, after, viewer, view.drawn, drew, report)
    else:
        take_draws(rules, after, viewer, view.drawn, drew)
    others = [only_repeats(spec, view, after, place, cards, given_away) for place, cards in report.items()]
    if set(seats) - {viewer} - set(hands) or not all(others):
        raise wrong_hands_shown(rules, viewer, seats, given)
    for seat, cards in hands.items():
        take_hand(rules, after, viewer, seat, cards)
    return 0
