"""Builds a view from what a seat reports, and refuses what no deal could have produced."""

from libc.stdint cimport uint8_t
from libc.string cimport memset

from trickcore._engine.base.bits cimport (
    BID_PLAY, UNKNOWN, Bits, add, count, either, has, is_empty, minus, nothing, only, remove
)
from trickcore._engine.knowledge.sampler cimport is_possible
from trickcore._engine.knowledge.visibility cimport ruled_out, sees_hand, unseen_cards
from trickcore._engine.rules.play cimport legal_moves, play, start
from trickcore._engine.rules.state cimport (
    DISCARDING, MAX_PLAYERS, MAX_STOCK, NOBODY, PLAYING, TRUMP_DEALERS_LAST, TRUMP_FIXED, TRUMP_TURN_UP,
    RuleSpec, State, drawer_of, hand_size_of
)
from trickcore._position cimport read_seat, refuse_move
from trickcore.cards.sets cimport card_or_none
from trickcore.rules.core cimport Rules, move_tuple, read_move

from collections.abc import Mapping
from itertools import islice

from trickcore.errors import InvalidDeal, Reason, wrong_type
from trickcore.tricks._refusals import refusal


cdef int open_view(Rules rules, State* view, int viewer, object hand, object turn_up, int dealer) except -1:
    cdef const RuleSpec* spec = &rules.spec
    cdef Bits hands[MAX_PLAYERS]
    cdef uint8_t stock[MAX_STOCK]
    cdef Bits held = nothing()
    cdef int size = 0 if viewer == NOBODY else spec.hand_size
    cdef int shown = UNKNOWN
    cdef int card
    for card in rules.trick_rules.read_dealt(hand, "the hand"):
        if has(held, card):
            raise InvalidDeal(f"{rules.deck.name(card_or_none(card))} is dealt twice")
        add(&held, card)
    if count(held) != size:
        raise InvalidDeal(f"the hand must have {size} cards, not {count(held)}")
    if (turn_up is None) != (spec.trump_source == TRUMP_FIXED):
        raise InvalidDeal(f"{rules.name} {'needs a' if turn_up is None else 'has no'} turn_up")
    if turn_up is not None:
        shown = rules.trick_rules.read_dealt([turn_up], "turn_up")[0]
        if has(held, shown) != (spec.trump_source == TRUMP_DEALERS_LAST and viewer == dealer):
            where = "also" if has(held, shown) else "not"
            raise InvalidDeal(f"turn_up, {rules.deck.name(turn_up)}, is {where} in the hand")

    memset(hands, 0, sizeof(hands))
    memset(stock, UNKNOWN, sizeof(stock))
    if viewer != NOBODY:
        hands[viewer] = held
    if spec.trump_source == TRUMP_TURN_UP:
        stock[spec.stock_size - 1] = shown
    elif spec.trump_source == TRUMP_DEALERS_LAST:
        add(&hands[dealer], shown)
    start(spec, view, hands, stock, shown, dealer)
    return 0


cdef object impossible(Rules rules, const State* view, int viewer, object reason, int card):
    legal = move_tuple(legal_moves(&rules.spec, view)) if viewer == view.turn else ()
    return refusal(reason, legal, rules.deck, card_or_none(card))


cdef int check_move(Rules rules, const State* view, int viewer, object move) except -1:
    """The move's number, if it passes what can be checked before it is made."""
    cdef const RuleSpec* spec = &rules.spec
    cdef Bits lacking[MAX_PLAYERS]
    cdef bint face_down = view.phase == DISCARDING and view.turn != viewer
    cdef bint hidden_hand = view.phase == PLAYING and not sees_hand(spec, view, viewer, view.turn)
    cdef int number = UNKNOWN if move is None else read_move(rules, move)
    if face_down:
        if number != UNKNOWN:
            raise refusal(Reason.FACE_DOWN, (), rules.deck)
    elif not hidden_hand:
        if not has(legal_moves(spec, view), number):
            error = refuse_move(rules, view, number)
            error.legal = error.legal if viewer == view.turn else ()
            raise error
    elif number >= BID_PLAY:
        raise refusal(Reason.CARD_EXPECTED, (), rules.deck)
    elif not has(either(unseen_cards(spec, view, viewer), view.hands[view.turn]), number):
        raise impossible(rules, view, viewer, Reason.ALREADY_SEEN, number)
    else:
        ruled_out(spec, view, lacking)
        if has(lacking[view.turn], number):
            raise impossible(rules, view, viewer, Reason.REVOKE, number)
    return number


cdef list read_reported(Rules rules, object cards):
    return [rules.trick_rules.read_card(card) for card in islice(rules.deck._read_all(cards), UNKNOWN)]


cdef int reveal(Rules rules, State* after, int viewer, int seat, int card) except -1:
    if not has(unseen_cards(&rules.spec, after, viewer), card):
        raise refusal(Reason.ALREADY_SEEN, (), rules.deck, card_or_none(card))
    add(&after.hands[seat], card)
    return 0


cdef int take_draws(Rules rules, State* after, int viewer, int first_drawn, object drew) except -1:
    cdef list cards = sorted(read_reported(rules, drew))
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


cdef int take_shown(Rules rules, const State* view, State* after, int viewer, object shown) except -1:
    cdef const RuleSpec* spec = &rules.spec
    cdef Bits hand
    cdef int seat, card
    if shown is not None and not isinstance(shown, Mapping):
        raise wrong_type("shown", "a mapping from seats to hands", shown)
    hands = {read_seat(spec, key, "a seat in shown"): cards for key, cards in (shown or {}).items()}
    partners = [
        seat for seat in range(spec.players)
        if sees_hand(spec, after, viewer, seat) and not sees_hand(spec, view, viewer, seat)
    ]
    if sorted(hands) != partners:
        raise refusal(
            Reason.WRONG_DRAW, (), rules.deck, key="wrong_hands_shown", needed=partners, given=sorted(hands)
        )
    for seat in partners:
        cards = read_reported(rules, hands[seat])
        hand = after.hands[seat]
        for card in cards:
            if has(hand, card):
                remove(&hand, card)
            else:
                reveal(rules, after, viewer, seat, card)
        if len(cards) != hand_size_of(spec, after, seat) or not is_empty(hand):
            raise refusal(Reason.WRONG_DRAW, (), rules.deck, key="part_of_hand_shown", seat=seat)
    return 0


cdef int follow(
    Rules rules, const State* view, int viewer, object move, object drew, object shown, State* after
) except -1:
    cdef const RuleSpec* spec = &rules.spec
    cdef int number = check_move(rules, view, viewer, move)
    cdef int seat
    after[0] = view[0]
    play(spec, after, number)
    for seat in range(spec.players):
        after.hands[seat] = minus(after.hands[seat], only(UNKNOWN))
    take_draws(rules, after, viewer, view.drawn, drew)
    take_shown(rules, view, after, viewer, shown)
    if not is_possible(spec, after, viewer):
        raise impossible(rules, view, viewer, Reason.NO_SUCH_DEAL, number)
    return 0
