"""Builds a view from what a seat reports, and refuses what no deal could have produced."""

from libc.stdint cimport uint8_t
from libc.string cimport memset

from trickcore._engine.base.bits cimport (
    CARD_COUNT, UNKNOWN, Bits, add, count, either, has, is_empty, nothing, only, remove
)
from trickcore._engine.knowledge.deduction cimport find_knowledge
from trickcore._engine.knowledge.places cimport Knowledge
from trickcore._engine.knowledge.sampler cimport can_be_placed
from trickcore._engine.knowledge.visibility cimport copy_view, sees_hand, unseen_cards
from trickcore._engine.rules.bans cimport must_open
from trickcore._engine.rules.deal cimport begin_stage, legal_moves, play, sought_card, start
from trickcore._engine.rules.hands cimport hand_size_of
from trickcore._engine.rules.moves cimport has_move
from trickcore._engine.rules.spec cimport (
    MAX_PLAYERS, NOBODY, TRUMP_DEALERS_LAST, TRUMP_FIXED, TRUMP_TURN_UP, RuleSpec
)
from trickcore._engine.rules.stages.pass_cards cimport first_pass, giver_to, pass_size
from trickcore._engine.rules.state cimport (
    DISCARDING, MAX_STOCK, OVER, PASSING, PLAYING, State, drawer_of, holder_of, play_count
)
from trickcore._position cimport expects_word, read_seat, refuse_move
from trickcore.cards.sets cimport card_or_none
from trickcore.rules.core cimport Rules, move_tuple, read_move

from collections.abc import Mapping
from itertools import islice

from trickcore.errors import IllegalMove, InvalidDeal, Reason, wrong_type
from trickcore.tricks._refusals import refusal


cdef int open_view(
    Rules rules, State* view, int viewer, object hand, object turn_up, int dealer, object turn
) except -1:
    cdef const RuleSpec* spec = &rules.spec
    cdef Bits hands[MAX_PLAYERS]
    cdef uint8_t stock[MAX_STOCK]
    cdef Bits held = nothing()
    cdef int size = 0 if viewer == NOBODY else spec.hand_size
    cdef int shown = UNKNOWN
    cdef State opening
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
    start(spec, &opening, hands, stock, shown, dealer)
    try:
        find_turn(rules, &opening, viewer, turn)
    except IllegalMove as error:
        raise InvalidDeal(f"turn: {error}") from None
    copy_view(spec, &opening, viewer, view)
    return 0


cdef object impossible(Rules rules, const State* view, int viewer, object reason, int card):
    legal = move_tuple(rules, legal_moves(&rules.spec, view)) if viewer == view.turn else ()
    return refusal(reason, legal, rules.deck, card_or_none(card))


cdef int check_move(Rules rules, const State* view, int viewer, object move) except -1:
    """The move's number, if it passes what can be checked before it is made."""
    cdef const RuleSpec* spec = &rules.spec
    cdef Knowledge knowledge
    cdef bint face_down = view.phase in (DISCARDING, PASSING) and view.turn != viewer
    cdef bint hidden_hand = view.phase == PLAYING and not sees_hand(spec, view, viewer, view.turn)
    cdef int number = UNKNOWN if move is None else read_move(rules, move, expects_word(view))
    if face_down:
        if number != UNKNOWN:
            raise refusal(Reason.FACE_DOWN, (), rules.deck, key="passed_face_down" * (view.phase == PASSING))
    elif not hidden_hand:
        if not has_move(legal_moves(spec, view), number):
            error = refuse_move(rules, view, number)
            error.legal = error.legal if viewer == view.turn else ()
            raise error
    elif number >= CARD_COUNT:
        raise refusal(Reason.CARD_EXPECTED, (), rules.deck)
    elif must_open(spec, play_count(spec, view)) and number != spec.leader:
        raise refusal(Reason.MUST_OPEN, (), rules.deck, card_or_none(number), opening=rules.opening_card)
    elif not has(either(unseen_cards(spec, view, viewer), view.hands[view.turn]), number):
        raise impossible(rules, view, viewer, Reason.ALREADY_SEEN, number)
    else:
        find_knowledge(spec, view, &knowledge)
        if has(knowledge.places[view.turn].lacking, number):
            raise impossible(rules, view, viewer, Reason.REVOKE, number)
        # The check after the move would miss this if a draw made room in the hand.
        if count(either(view.hands[view.turn], only(number))) > hand_size_of(spec, view, view.turn):
            raise impossible(rules, view, viewer, Reason.NO_SUCH_DEAL, number)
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


cdef int take_passes(Rules rules, State* after, int viewer, object drew) except -1:
    cdef const RuleSpec* spec = &rules.spec
    cdef list cards = read_reported(rules, drew)
    cdef int at = first_pass(spec, after, giver_to(spec, after, viewer))
    if len(cards) != pass_size(spec):
        raise refusal(Reason.WRONG_DRAW, (), rules.deck, needed=pass_size(spec), given=len(cards))
    for card in cards:
        reveal(rules, after, viewer, viewer, card)
        after.moves[at] = card
        at += 1
    return 0


cdef int find_turn(Rules rules, State* after, int viewer, object turn) except -1:
    """Takes the caller's word for who holds a card that the view has not seen, if that seat moves next."""
    cdef const RuleSpec* spec = &rules.spec
    cdef int seat = NOBODY if turn is None else read_seat(spec, turn, "turn")
    cdef int card
    if after.turn == NOBODY and after.phase != OVER:
        card = sought_card(spec, after)
        if holder_of(spec, after, card) == NOBODY:
            if seat == NOBODY:
                raise refusal(Reason.WRONG_TURN, (), rules.deck, card_or_none(card), key="turn_needed")
            if count(after.hands[seat]) == spec.hand_size:
                raise refusal(Reason.WRONG_TURN, (), rules.deck, seat=seat)
            add(&after.hands[seat], card)
        begin_stage(spec, after)
    if seat != NOBODY and seat != after.turn:
        raise refusal(Reason.WRONG_TURN, (), rules.deck, seat=seat)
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
    Rules rules, const State* view, int viewer, object move, object drew, object shown, object turn,
    State* after
) except -1:
    cdef const RuleSpec* spec = &rules.spec
    cdef int number = check_move(rules, view, viewer, move)
    cdef State moved = view[0]
    cdef Knowledge knowledge
    cdef int seat
    play(spec, &moved, number)
    for seat in range(spec.players):
        remove(&moved.hands[seat], UNKNOWN)
    if view.phase == PASSING and moved.phase != PASSING and viewer != NOBODY:
        take_passes(rules, &moved, viewer, drew)
    else:
        take_draws(rules, &moved, viewer, view.drawn, drew)
    take_shown(rules, view, &moved, viewer, shown)
    find_turn(rules, &moved, viewer, turn)
    copy_view(spec, &moved, viewer, after)
    find_knowledge(spec, after, &knowledge)
    if not can_be_placed(&knowledge):
        raise impossible(rules, view, viewer, Reason.NO_SUCH_DEAL, number)
    return 0
