# An estimate of points or of a payoff is kept between real endings of its move, so that it is never
# impossible. A critic may expect what Quick's playouts never reach, such as a moon. For such a move some more
# deals are played out, until there is an ending on each side of the estimate.

from trickcore._engine.base.interruption cimport report_work
from trickcore._engine.players.search.judges cimport Search
from trickcore._engine.players.search.lookahead cimport play_by_policy
from trickcore._engine.players.search.outcome_bounds cimport OutcomeBounds, note_ending
from trickcore._engine.players.search.paired_estimates cimport Candidate, PairedEstimates, expected_verdict
from trickcore._engine.players.search.quick_playouts cimport play_deals
from trickcore._engine.players.search.verdict cimport ROUND
from trickcore._engine.rules.deal cimport play
from trickcore._engine.rules.outcome cimport Outcome, outcome_in, outcome_of
from trickcore._engine.rules.state cimport State


cdef enum:
    RANDOM_RUNS = 2


cdef inline bint needs_witness(const PairedEstimates* estimates, int index) noexcept nogil:
    """An estimate that is only just outside may as well be moved in."""
    cdef const OutcomeBounds* found = &estimates.candidates[index].bounds
    cdef Outcome expected = expected_verdict(estimates, index).outcome
    cdef double margin = estimates.payoff_stake / 200
    if not found.least.payoff - margin <= expected.payoff <= found.most.payoff + margin:
        return True
    return not found.least.points - 0.05 <= expected.points <= found.most.points + 0.05


cdef inline int find_witnesses(Search* search, int index) except -1 nogil:
    """On the last round's deals: at random, and then by the policy, which reaches what takes some skill."""
    cdef Candidate* candidate = &search.estimates.candidates[index]
    cdef int lanes = <int>ROUND if search.playouts.fits_kernels else search.size
    cdef State state
    cdef int number, lane
    search.playouts.source.quick = NULL
    for number in range(RANDOM_RUNS):
        if needs_witness(search.estimates, index):
            report_work(
                search.watch, play_deals(&search.playouts, candidate.move, number, lanes, search.lanes)
            )
            for lane in range(lanes):
                note_ending(&candidate.bounds, outcome_in(&search.lanes[lane].tally, search.seat))
    for number in range(search.size if search.brief.model != NULL else 0):
        if needs_witness(search.estimates, index):
            state = search.deals[number]
            play(search.spec, &state, candidate.move)
            report_work(
                search.watch, play_by_policy(search.brief.model, search.spec, &state, search.spec.trick_count)
            )
            note_ending(&candidate.bounds, outcome_of(search.spec, &state, search.seat))
    return 0
