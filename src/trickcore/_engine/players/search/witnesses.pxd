# An estimate of points or of a payoff is kept between real endings of its move, so that it is never
# impossible. A critic's estimate has seen no ending, and a noisy one may lie beyond those that it saw. For
# such a move, some more deals are played out, until there is an ending on each side of the estimate.

from libc.stdint cimport int64_t

from trickcore._engine.base.interruption cimport report_work
from trickcore._engine.base.rng cimport Rng, below
from trickcore._engine.knowledge.sampler cimport sample_past, sample_present
from trickcore._engine.players.heuristic.choice cimport heuristic_move, work_of_choosing
from trickcore._engine.players.search.deal_weights cimport DealSource
from trickcore._engine.players.search.outcome_bounds cimport OutcomeBounds, note_ending
from trickcore._engine.players.search.paired_estimates cimport (
    PairedEstimates, expected_outcome, size_of_a_win
)
from trickcore._engine.rules.deal cimport legal_moves, play
from trickcore._engine.rules.moves cimport Moves, count_moves, nth_move
from trickcore._engine.rules.outcome cimport Outcome, outcome_of
from trickcore._engine.rules.spec cimport OVER, RuleSpec
from trickcore._engine.rules.state cimport State


cdef enum:
    MOST_DEALS = 96
    FEWEST_DEALS = 4
    MOST_PLAYOUTS = 384  # of all the moves together, unless that leaves each too few deals
    DEALS_FOR_ONE_SKILLED = 3


cdef inline bint needs_witness(const PairedEstimates* estimates, int index, int deals_done) noexcept nogil:
    """An estimate that is only just outside may as well be moved in. A move whose payoff would be raised is
    tried for longest, or a few lucky endings could make a wild bid look the best."""
    cdef const OutcomeBounds* found = &estimates.candidates[index].bounds
    cdef Outcome expected = expected_outcome(estimates, index)
    cdef double margin = size_of_a_win(estimates) / 200
    if expected.payoff < found.least.payoff - margin:
        return True
    if deals_done >= max(<int>MOST_PLAYOUTS // estimates.size, <int>FEWEST_DEALS):
        return False
    if expected.payoff > found.most.payoff + margin:
        return True
    return not found.least.points - 0.05 <= expected.points <= found.most.points + 0.05


cdef inline int64_t play_out(const RuleSpec* spec, State* state, Rng* rng) noexcept nogil:
    """At random; or with a generator of NULL by the heuristic, which reaches what takes some skill, such as
    a slam. Returns the work done."""
    cdef int64_t work = 0
    cdef Moves legal
    while state.phase != OVER:
        if rng == NULL:
            work += work_of_choosing(spec, state)
            play(spec, state, heuristic_move(spec, state))
        else:
            legal = legal_moves(spec, state)
            play(spec, state, nth_move(legal, below(rng, count_moves(legal))))
    return work + spec.trick_count


cdef inline int find_witnesses(DealSource* source, PairedEstimates* estimates) except -1 nogil:
    cdef const RuleSpec* spec = source.sampler.spec
    cdef bint is_dealt
    cdef Rng* rng
    cdef State deal, state
    cdef int number, i
    for number in range(MOST_DEALS):
        is_dealt = False
        rng = &source.rng if number % DEALS_FOR_ONE_SKILLED else NULL
        for i in range(estimates.size):
            if not needs_witness(estimates, i, number):
                continue
            if not is_dealt:
                sample_present(source.sampler, &source.rng, &deal, source.watch)
                sample_past(source.sampler, &source.rng, &deal)
                is_dealt = True
            state = deal
            play(spec, &state, estimates.candidates[i].move)
            report_work(source.watch, play_out(spec, &state, rng))
            note_ending(&estimates.candidates[i].bounds, outcome_of(spec, &state, source.sampler.viewer))
        if not is_dealt:
            break
    return 0
