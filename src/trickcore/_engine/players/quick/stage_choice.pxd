# Quick's moves in the stages. A hand has a *strength* under each row, which is a sum over its cards, and each
# word needs some strength. It says the word that leaves it the most to spare, and a pass leaves it none.

from trickcore._engine.base.bits cimport Bits, either, is_empty, minus, only, pop_first
from trickcore._engine.players.quick.card_choice cimport first_in_order, prefer, values_in_force
from trickcore._engine.rules.moves cimport FIRST_CALL, NO_SUCH_CALL, Moves, has_moves, pop_move
from trickcore._engine.rules.spec cimport (
    AUCTION, CALL_CARD, NOBODY, TRICK_BIDS, RuleSpec, Stage, stage_at, word_for
)
from trickcore._engine.rules.state cimport State, allied, standing_bid
from trickcore._engine.rules.trick cimport TRUMP_GROUP
from trickcore._engine.simulate.quick_tables cimport (
    BEST_OPEN_ROW, CHEAPEST, HIGHEST, MOST_STRENGTH, NEVER, ROW_IN_FORCE, QuickTables
)


cdef struct Strengths:
    int under[32]
    int best_open_row


cdef inline Bits hand_to_judge(const State* state, const QuickTables* quick) noexcept nogil:
    cdef Bits hand = state.hands[state.turn]
    return either(hand, only(state.turn_up)) if quick.counts_turn_up else hand


cdef inline void judge_hand(
    const RuleSpec* spec, const State* state, const QuickTables* quick, Bits hand, Strengths* strengths
) noexcept nogil:
    cdef int best = -1
    cdef Bits left
    cdef int row, action, total
    strengths.under[<int>ROW_IN_FORCE], strengths.best_open_row = 0, state.contract.play
    for row in range(spec.row_count):
        if not (quick.rows >> row) & 1:
            continue
        left, total = hand, 0
        while not is_empty(left):
            action = spec.action_of[pop_first(&left)]
            total += quick.strength[row][action >> 3][(action >> 2) & 1][1 << (action & 3)]
        strengths.under[row] = total = min(total & 255, <int>MOST_STRENGTH)
        if row == state.contract.play:
            strengths.under[<int>ROW_IN_FORCE] = total
        if (quick.open_rows >> row) & 1 and total > best:
            best, strengths.best_open_row = total, row
    strengths.under[<int>BEST_OPEN_ROW] = best


cdef inline int margin_of(
    const RuleSpec* spec, const State* state, const QuickTables* quick, const Strengths* strengths,
    int daring, int move
) noexcept nogil:
    cdef const Stage* stage = stage_at(spec, state.stage)
    cdef int word = move - FIRST_CALL
    cdef int tricks
    if stage.kind == TRICK_BIDS:
        tricks = quick.tricks_to_bid[(strengths.under[<int>ROW_IN_FORCE] + daring) >> 3]
        return -max(tricks - word_for(spec, move).value, word_for(spec, move).value - tricks)
    if move == stage.throw_in or move == spec.pass_move:
        return move == stage.throw_in
    if move == stage.hold or move == stage.first_double:
        word = standing_bid(state) - FIRST_CALL
    elif stage.kind == AUCTION and state.top_bidder != NOBODY and allied(state, state.turn, state.top_bidder):
        return -quick.needs[word]
    cdef int needs = quick.needs_to_double[word] if move == stage.first_double else quick.needs[word]
    return strengths.under[quick.judged_under[word]] + daring - needs


cdef inline int quick_word(
    const RuleSpec* spec, const State* state, const QuickTables* quick, Moves legal, int luck
) noexcept nogil:
    cdef Strengths strengths
    cdef int most = -NEVER - 1
    cdef int best = NO_SUCH_CALL
    cdef int move, margin
    judge_hand(spec, state, quick, hand_to_judge(state, quick), &strengths)
    while has_moves(legal):
        move = pop_move(&legal)
        margin = margin_of(spec, state, quick, &strengths, luck >> 5, move)
        if margin > most:
            most, best = margin, move
    return best


cdef inline int quick_stage_card(
    const RuleSpec* spec, const State* state, const QuickTables* quick, Bits cards
) noexcept nogil:
    """It calls the best trump that it lacks. It parts with its cheapest plain card, or to avoid tricks with
    its highest."""
    cdef int row = state.contract.play
    cdef int order = <int>HIGHEST if quick.avoids_tricks[row] else <int>CHEAPEST
    cdef Strengths strengths
    if quick.chooses_row_after[state.stage]:
        judge_hand(spec, state, quick, state.hands[state.turn], &strengths)
        row = strengths.best_open_row
    cdef Bits trumps = spec.tables.plays[row].ranking.members[TRUMP_GROUP]
    if stage_at(spec, state.stage).kind == CALL_CARD:
        prefer(&cards, minus(spec.deck, state.hands[state.turn]))
        prefer(&cards, trumps)
        order = HIGHEST
    if order == CHEAPEST:
        prefer(&cards, minus(spec.deck, trumps))
    return first_in_order(spec, &values_in_force(state, quick).orders[order], cards)
