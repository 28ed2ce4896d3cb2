from trickcore._engine.base.bits cimport Bits, count
from trickcore._engine.players.heuristic.contracts cimport shapes_contract
from trickcore._engine.players.heuristic.natural_meanings cimport bids_naturally
from trickcore._engine.rules.ladder cimport is_on_ladder
from trickcore._engine.rules.spec cimport (
    ANNOUNCING, BIDDING, CALL_CARD, FORMULA, PLAYING, RuleSpec, stage_at, uses
)
from trickcore._engine.rules.state cimport State


# It reads only what the seat to move can see, whether it is given a deal or its view.
cdef int heuristic_move(const RuleSpec* spec, const State* state) noexcept nogil
# In card play, it writes the log of each legal card's odds against the one that it would play.
cdef void rate_cards(const RuleSpec* spec, const State* state, Bits legal, float* likings) noexcept nogil


cdef inline int work_of_choosing(const RuleSpec* spec, const State* state) noexcept nogil:
    """About how long heuristic_move() takes, in units of about 100 ns. A bid to call tries out many calls,
    and a word under a formula has it score made-up endings."""
    if is_on_ladder(spec, state) and bids_naturally(spec):
        return 3
    if state.phase != PLAYING and shapes_contract(spec):
        return 20 + spec.tables.score.size // 2
    if state.phase == PLAYING or not uses(spec, FORMULA | CALL_CARD):
        return 1 + count(state.hands[state.turn]) // 5
    if state.phase == ANNOUNCING or (state.phase == BIDDING and stage_at(spec, state.stage).once):
        return 2 + spec.tables.score.size // 2
    return 12 if uses(spec, CALL_CARD) else 2
