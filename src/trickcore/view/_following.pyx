"""Builds a view from what a seat reports, and refuses what no deal could have produced."""

from libc.stdint cimport uint8_t
from libc.string cimport memset

from trickcore._engine.base.bits cimport (
    CARD_COUNT, UNKNOWN, Bits, add, count, either, has, is_empty, minus, nothing, only, overlap, pop_first,
    remove, same
)
from trickcore._engine.knowledge.deduction cimport find_knowledge
from trickcore._engine.knowledge.sampler cimport can_be_placed
from trickcore._engine.knowledge.visibility cimport copy_view, may_be_held, sees_hand
from trickcore._engine.rules.bans cimport must_open, ruled_out_by_play
from trickcore._engine.rules.conditions cimport is_word_barred
from trickcore._engine.rules.deal cimport (
    Dealing, begin_stage, is_legal, legal_moves, play, sought_card, start
)
from trickcore._engine.rules.hands cimport hand_size_of
from trickcore._engine.rules.melds cimport (
    bound_cards, holding_for, is_in_time, is_meld, lacks_lead_for_meld, repeats_meld, shown_in_meld, spares_of
)
from trickcore._engine.rules.moves cimport Moves
from trickcore._engine.rules.places cimport Knowledge
from trickcore._engine.rules.spec cimport (
    CALLING, DISCARDING, MAX_PLAYERS, NOBODY, OPEN_HANDS, OVER, PLAYING, TRUMP_DEALERS_LAST, TRUMP_FIXED,
    TRUMP_TURN_UP, Holding, RuleSpec, uses
)
from trickcore._engine.rules.stage_kind cimport kind_at, shown_by_move
from trickcore._engine.rules.stages.exchange cimport is_down_to_last_resort
from trickcore._engine.rules.state cimport MAX_STOCK, State, decider_of, holder_of, play_count
from trickcore._engine.rules.swaps cimport card_to_swap, is_time_to_swap
from trickcore.cards.sets cimport card_or_none
from trickcore.rules._rule_set cimport RuleSet, every_move, move_tuple, read_move
from trickcore.view._position cimport read_seat, refuse_move
from trickcore.view._showing cimport read_report, read_reported, set_of, take_first_hands, take_report

from trickcore._messages import Message
from trickcore.errors import IllegalMove, InvalidDeal, Reason
from trickcore.tricks._refusals import refusal


cdef int open_view(
    RuleSet rules, State* view, int viewer, object hand, object turn_up, Dealing dealing, object open_hands,
    object turn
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
        if has(held, shown) != (spec.trump_source == TRUMP_DEALERS_LAST and viewer == dealing.dealer):
            where = "also" if has(held, shown) else "not"
            raise InvalidDeal(f"turn_up, {rules.deck.name(turn_up)}, is {where} in the hand")

    memset(hands, 0, sizeof(hands))
    memset(stock, UNKNOWN, sizeof(stock))
    if viewer != NOBODY:
        hands[viewer] = held
    if spec.trump_source == TRUMP_TURN_UP:
        stock[spec.stock_size - 1] = shown
    elif spec.trump_source == TRUMP_DEALERS_LAST:
        add(&hands[dealing.dealer], shown)
    start(spec, &opening, hands, stock, shown, dealing)
    try:
        take_first_hands(rules, &opening, viewer, read_report(rules, open_hands))
    except IllegalMove as error:
        raise InvalidDeal(str(error)) from None
    try:
        find_turn(rules, &opening, viewer, turn)
    except IllegalMove as error:
        raise InvalidDeal(f"turn: {error}") from None
    copy_view(spec, &opening, viewer, view)
    return 0


cdef object impossible(RuleSet rules, const State* view, int viewer, object reason, int move):
    is_own_turn = viewer == decider_of(&rules.spec, view)
    legal = move_tuple(rules, legal_moves(&rules.spec, view)) if is_own_turn else ()
    if move >= CARD_COUNT:
        return refusal(reason, legal, rules.deck, key="no_deal_for_move")
    return refusal(reason, legal, rules.deck, card_or_none(move))


cdef int check_legal(RuleSet rules, const State* view, int viewer, int move) except -1:
    """Judges the move by the cards that are known to be in the hand."""
    if not is_legal(&rules.spec, view, move):
        error = refuse_move(rules, view, move)
        error.legal = error.legal if viewer == decider_of(&rules.spec, view) else ()
        raise error
    return 0


cdef int put_in_hand(RuleSet rules, State* view, int viewer, Bits cards) except -1:
    """Takes cards that the seat to move has just been seen to hold."""
    cdef const RuleSpec* spec = &rules.spec
    cdef Bits* hand = &view.hands[view.turn]
    cdef Bits possible = may_be_held(spec, view, viewer, view.turn)
    cdef Knowledge knowledge
    cdef int card
    find_knowledge(spec, view, &knowledge)
    cards = minus(cards, hand[0])
    while not is_empty(cards):
        card = pop_first(&cards)
        if not has(possible, card):
            raise impossible(rules, view, viewer, Reason.ALREADY_SEEN, card)
        if has(knowledge.places[view.turn].lacking, card):
            raise impossible(rules, view, viewer, Reason.REVOKE, card)
        # The check after the move would miss this if a draw made room in the hand.
        if count(hand[0]) == hand_size_of(spec, view, view.turn):
            raise impossible(rules, view, viewer, Reason.NO_SUCH_DEAL, card)
        add(hand, card)
    return 0


cdef int check_hidden_play(RuleSet rules, State* view, int viewer, int card) except -1:
    cdef const RuleSpec* spec = &rules.spec
    if must_open(spec, play_count(spec, view)) and card != spec.leader:
        raise refusal(Reason.MUST_OPEN, (), rules.deck, card_or_none(card), opening=rules.opening_card)
    put_in_hand(rules, view, viewer, only(card))
    if overlap(ruled_out_by_play(spec, view, card), view.hands[view.turn]):
        raise impossible(rules, view, viewer, Reason.NO_SUCH_DEAL, card)
    return 0


cdef int check_face_down(RuleSet rules, const State* view, int viewer, int move) except -1:
    if move != UNKNOWN:
        key = rules.definition.stages[view.stage]._face_down_refusal
        raise refusal(Reason.FACE_DOWN, (), rules.deck, key=key)
    if is_down_to_last_resort(&rules.spec, view):
        raise impossible(rules, view, viewer, Reason.NO_SUCH_DEAL, move)
    return 0


cdef Bits cards_of_meld(RuleSet rules, const State* view, int meld, list reported) except *:
    cdef const Holding* holding = holding_for(&rules.spec, view, meld)
    cdef Bits cards = set_of(reported)
    if holding.size == count(holding.cards):
        return holding.cards
    if len(reported) == hand_size_of(&rules.spec, view, view.turn) > holding.size:  # the meld opens the hand
        return shown_in_meld(&rules.spec, view, meld, view.turn, cards)
    # A known card that comes earlier in the meld's order would have been shown instead.
    cdef Bits held = either(view.hands[view.turn], minus(cards, spares_of(&rules.spec, view, view.turn)))
    if len(reported) == holding.size and same(cards, shown_in_meld(&rules.spec, view, meld, view.turn, held)):
        return cards if count(cards) == holding.size else nothing()
    return nothing()


cdef Bits given_away_by(RuleSet rules, const State* view, bint is_hidden, int move, list reported) except *:
    """The cards that a move shows, other than one that is played."""
    cdef const RuleSpec* spec = &rules.spec
    cdef Bits cards
    if view.phase != PLAYING:
        return nothing() if view.phase == OVER else shown_by_move(spec, view.stage, move)
    if move == spec.swap_move and is_time_to_swap(spec, view):
        return minus(only(card_to_swap(spec, view)), only(UNKNOWN))
    if not is_meld(spec, move) or not is_in_time(spec, view, move) or repeats_meld(spec, view, move):
        return nothing()
    cdef const Holding* holding = holding_for(spec, view, move)
    if count(holding.cards) < holding.size or is_word_barred(spec, view, move):
        return nothing()
    if lacks_lead_for_meld(spec, view, move):
        return nothing()
    if not is_hidden:
        return shown_in_meld(spec, view, move, view.turn, view.hands[view.turn])
    cards = cards_of_meld(rules, view, move, reported)
    if is_empty(cards):
        size = Message("phrase.cards", count=holding.size)
        raise refusal(Reason.WRONG_DRAW, (), rules.deck, key="wrong_meld_shown", needed=size, seat=view.turn)
    return cards


cdef Bits check_move(RuleSet rules, State* view, int viewer, int move, list reported) except *:
    """Checks what can be checked before the move is made. It adds what the move shows of a hidden hand to the
    view, and returns those cards."""
    cdef bint is_hidden = view.phase != OVER and not sees_hand(&rules.spec, view, viewer, view.turn)
    cdef Bits given_away = given_away_by(rules, view, is_hidden, move, reported)
    cdef Bits spares
    if not is_hidden:
        check_legal(rules, view, viewer, move)
    elif not is_empty(given_away):
        spares = spares_of(&rules.spec, view, view.turn) if is_meld(&rules.spec, move) else nothing()
        put_in_hand(rules, view, viewer, minus(given_away, spares))
        check_legal(rules, view, viewer, move)
    elif view.phase != PLAYING and not kind_at(&rules.spec, view.stage).is_aloud:
        check_face_down(rules, view, viewer, move)
    elif view.phase == PLAYING and move < CARD_COUNT and is_empty(bound_cards(&rules.spec, view)):
        check_hidden_play(rules, view, viewer, move)
    else:
        check_legal(rules, view, viewer, move)
    return given_away


cdef int find_turn(RuleSet rules, State* after, int viewer, object turn) except -1:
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
    if seat != NOBODY and seat != decider_of(spec, after):
        raise refusal(Reason.WRONG_TURN, (), rules.deck, seat=seat)
    return 0


cdef int follow(
    RuleSet rules, const State* view, int viewer, object move, object drew, object shown, object turn,
    State* after
) except -1:
    cdef const RuleSpec* spec = &rules.spec
    # A hidden hand may have any move. But a call by its suit is of the first card that may be called.
    cdef bint knows_moves = view.phase in (CALLING, OVER) or sees_hand(spec, view, viewer, view.turn)
    cdef Moves offered = legal_moves(spec, view) if knows_moves else every_move(rules)
    cdef int number = UNKNOWN if move is None else read_move(rules, move, view.phase, offered)
    cdef dict report = read_report(rules, shown)
    cdef State moved = view[0]
    cdef Knowledge knowledge
    cdef int seat
    cdef list from_hand = report.get(view.turn, [])
    cdef list arrivals = read_reported(rules, drew)
    if number == UNKNOWN and view.phase == DISCARDING and len(from_hand) == 1:
        if not (uses(spec, OPEN_HANDS) and spec.hand_size == 1):  # where it may be the hand that is left
            number = from_hand[0]
    cdef Bits given_away = check_move(rules, &moved, viewer, number, from_hand)
    if number == spec.swap_move and viewer == view.turn and arrivals == [view.turn_up]:
        arrivals = []
    play(spec, &moved, number)
    for seat in range(spec.players):
        remove(&moved.hands[seat], UNKNOWN)
    take_report(rules, view, &moved, viewer, arrivals, report, given_away)
    find_turn(rules, &moved, viewer, turn)
    copy_view(spec, &moved, viewer, after)
    find_knowledge(spec, after, &knowledge)
    if not can_be_placed(&knowledge):
        raise impossible(rules, view, viewer, Reason.NO_SUCH_DEAL, number)
    return 0
