# Infers the other hands from all of their seats' play, where hands are small and are refilled unseen.
#
# A seat that kept the ace of trumps from the first trick still has it in the last, so old plays matter. But a
# sampled history seldom explains so many of them. So a hand's weight is summed over all its histories: if a
# seat kept A and B when it played C, and had just drawn, then the play before left it AB, AC or BC. There are
# few pairs of cards, and each is weighed once for each play.

from libc.stdint cimport uint8_t
from libc.stdlib cimport calloc

from trickcore._engine.base.bits cimport (
    CARD_COUNT, Bits, add, both, either, has, is_empty, minus, nothing, only, pop_first, remove
)
from trickcore._engine.players.search.inference cimport MAX_CLUES
from trickcore._engine.players.search.move_chances cimport Predictor, chance_of_move
from trickcore._engine.rules.deal cimport play, rewind
from trickcore._engine.rules.move_list cimport list_history
from trickcore._engine.rules.spec cimport (
    DRAWS, FORMULA, LEFT_OUT, LOWEST_WINS, MAX_MOVES, MAX_PLAYERS, NOBODY, SEATING, SWAPS,
    TRUMP_DEALERS_LAST, TRUMP_TURN_UP, RuleSpec, seat_after, uses, uses_only
)
from trickcore._engine.rules.state cimport State
from trickcore._engine.rules.swaps cimport card_to_swap


cdef enum:
    MAX_KEPT = 2
    KEPT_SETS = (CARD_COUNT + 1) * (CARD_COUNT + 2) >> 1
    NOT_YET = -1


cdef struct Refill:
    # What came to a hand after a play.
    int play  # an index
    Bits drawn  # one of these, if any
    Bits swapped_in
    Bits swapped_out


cdef struct PastPlay:
    State state
    int card
    Refill refill  # the one before it
    float weights[KEPT_SETS]  # by the cards kept: 0 until it is known, and -1 if they cannot have been


cdef struct DrawInference:
    # It serves the samples of one view.
    Predictor* predictor
    Refill latest[MAX_PLAYERS]
    PastPlay* plays  # they follow it in memory


cdef inline bint can_infer_draws(const RuleSpec* spec) noexcept nogil:
    return (
        uses(spec, DRAWS) and uses_only(spec, DRAWS | SWAPS | LEFT_OUT | SEATING | FORMULA | LOWEST_WINS)
        and spec.hand_size <= MAX_KEPT + 1 and spec.trump_source != TRUMP_DEALERS_LAST
    )


cdef inline void note_swap(const RuleSpec* spec, const State* state, Refill* refill) noexcept nogil:
    cdef int given = card_to_swap(spec, state)
    if has(refill.swapped_in, given):
        remove(&refill.swapped_in, given)
    else:
        add(&refill.swapped_out, given)
    add(&refill.swapped_in, state.turn_up)


cdef inline void note_draws(const RuleSpec* spec, const State* state, Refill* refills) noexcept nogil:
    cdef int seat
    for seat in range(spec.players):
        refills[seat].drawn = spec.deck
    if spec.trump_source == TRUMP_TURN_UP and state.drawn == spec.stock_size:
        refills[seat_after(spec, state.leader, spec.players - 1)].drawn = only(state.turn_up)


cdef inline DrawInference* new_draw_inference(
    Predictor* predictor, const State* deal, int viewer, int tricks
) noexcept nogil:
    """Takes any whole deal that fits the view, and how many tricks back to go. The caller frees the result,
    which is NULL if memory ran out."""
    cdef const RuleSpec* spec = predictor.spec
    tricks = min(tricks, deal.tricks_done, <int>MAX_CLUES // (spec.players - 1) - 1)
    cdef int first_trick = deal.tricks_done - tricks
    cdef int most_plays = (tricks + 1) * (spec.players - (viewer != NOBODY))
    cdef size_t memory = sizeof(DrawInference) + most_plays * sizeof(PastPlay)
    cdef DrawInference* inference = <DrawInference*>calloc(1, memory)
    cdef uint8_t moves[MAX_MOVES]
    cdef int size = 0
    cdef Refill* refill
    cdef State state
    cdef int i, drawn
    if inference == NULL:
        return NULL
    inference.predictor = predictor
    inference.plays = <PastPlay*>(inference + 1)
    for i in range(spec.players):
        inference.latest[i].play = NOT_YET
    rewind(spec, deal, &state)
    for i in range(list_history(spec, deal, moves)):
        refill, drawn = &inference.latest[state.turn], state.drawn
        if uses(spec, SWAPS) and moves[i] == spec.swap_move:
            note_swap(spec, &state, refill)
        elif state.turn != viewer and state.tricks_done >= first_trick:
            inference.plays[size].state, inference.plays[size].card = state, moves[i]
            inference.plays[size].refill = refill[0]
            refill[0] = Refill(size, nothing(), nothing(), nothing())
            size += 1
        play(spec, &state, moves[i])
        if state.drawn > drawn:
            note_draws(spec, &state, inference.latest)
    return inference


cdef inline int number_of_set(Bits kept) noexcept nogil:
    cdef int low = 0
    cdef int high = 0
    while not is_empty(kept):
        low, high = high, pop_first(&kept) + 1
    return high * (high + 1) // 2 + low


cdef inline double weight_of_kept(DrawInference* inference, PastPlay* made, Bits kept) noexcept nogil:
    cdef float* known = &made.weights[number_of_set(kept)]
    cdef Bits hand = either(kept, only(made.card))
    cdef double weight
    if not known[0]:
        weight = weight_of_hand(inference, &made.refill, hand)
        if weight:
            made.state.hands[made.state.turn] = hand
            weight *= chance_of_move(inference.predictor, &made.state, made.card)
        known[0] = <float>weight if <float>weight else -1
    return max(known[0], <float>0)


cdef inline double weight_of_hand(DrawInference* inference, const Refill* refill, Bits hand) noexcept nogil:
    if refill.play == NOT_YET:
        return 1
    if not is_empty(minus(refill.swapped_in, hand)):
        return 0
    hand = either(minus(hand, refill.swapped_in), refill.swapped_out)
    cdef PastPlay* made = &inference.plays[refill.play]
    if is_empty(refill.drawn):
        return weight_of_kept(inference, made, hand)
    cdef Bits drawn = both(hand, refill.drawn)
    cdef double total = 0
    while not is_empty(drawn):
        total += weight_of_kept(inference, made, minus(hand, only(pop_first(&drawn))))
    return total


cdef inline double weigh_over_draws(DrawInference* inference, const State* deal) noexcept nogil:
    cdef double weight = 1
    cdef int seat
    for seat in range(inference.predictor.spec.players):
        weight *= weight_of_hand(inference, &inference.latest[seat], deal.hands[seat])
    inference.predictor.work += inference.predictor.spec.players
    return weight
