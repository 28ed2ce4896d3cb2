# What a model brings to the search: its policy ranks the moves and plays a little way ahead, and then its
# critic judges the deal.

from libc.stdint cimport int64_t

from trickcore._engine.network.model cimport Choices, Model, is_judged_after, is_short_of, judge, score_moves
from trickcore._engine.players.search.common_random_numbers cimport play_with_common_draws
from trickcore._engine.players.search.endings cimport (
    CARDS_SOLVED, Endings, solve_last_cards, tricks_before_solving
)
from trickcore._engine.players.search.paired_estimates cimport PairedEstimates, add_candidate
from trickcore._engine.players.search.twins cimport lowest_twin
from trickcore._engine.rules.outcome cimport Outcome, accumulate, outcome_of
from trickcore._engine.rules.spec cimport MAX_PLAYERS, OVER, PLAYING, RuleSpec
from trickcore._engine.rules.state cimport State


cdef enum:
    TRICKS_AHEAD = 2  # after the one on the table


cdef inline void enter_by_policy(
    const Choices* choices, const RuleSpec* spec, const State* view, PairedEstimates* estimates
) noexcept nogil:
    """Of cards that play alike, the lowest stands for all, with the best of their scores."""
    cdef int i, j, move
    add_candidate(estimates, lowest_twin(spec, view, choices.moves[choices.best]), 0)
    for i in range(choices.size):
        move, j = lowest_twin(spec, view, choices.moves[i]), 0
        while j < estimates.size and estimates.candidates[j].move != move:
            j += 1
        if j == estimates.size:
            add_candidate(estimates, move, -1e9)
        estimates.candidates[j].prior = max(
            estimates.candidates[j].prior, choices.scores[i] - choices.scores[choices.best]
        )


cdef inline int horizon_from(const RuleSpec* spec, const State* view) noexcept nogil:
    """The tricks that will be done when the critic is last asked; or all, if the end is near."""
    cdef int horizon = view.tricks_done + (view.phase == PLAYING) + TRICKS_AHEAD
    cdef bint is_solved = spec.trick_count - horizon <= <int>CARDS_SOLVED // spec.players
    return horizon if is_judged_after(spec, horizon) and not is_solved else spec.trick_count


cdef inline int play_by_policy(
    const Model* model, const RuleSpec* spec, State* state, int horizon
) noexcept nogil:
    """Until that many tricks are done. Returns the work done."""
    cdef Choices choices
    cdef int work = 0
    while is_short_of(state, horizon):
        work += score_moves(model, spec, state, &choices)
        play_with_common_draws(spec, state, choices.moves[choices.best])
    return work


cdef inline Outcome critics_verdict(
    const Model* model, const RuleSpec* spec, State* state, int seat, int horizon, int64_t* nodes
) noexcept nogil:
    """The critic is asked after every trick. Its early verdicts owe less to luck, its late ones are better
    informed, and their errors partly cancel."""
    cdef Outcome verdicts[MAX_PLAYERS]
    cdef Outcome mean = Outcome(0, 0, 0)
    cdef int tricks
    for tricks in range(horizon - TRICKS_AHEAD, horizon + 1):
        nodes[0] += play_by_policy(model, spec, state, tricks)
        if state.phase == OVER:  # such as a deal that is thrown in
            return outcome_of(spec, state, seat)
        nodes[0] += judge(model, spec, state, 1 << seat, verdicts)
        accumulate(&mean, verdicts[seat], 1.0 / (<int>TRICKS_AHEAD + 1))
    return mean


cdef inline Outcome ending_by_policy(
    const Model* model, Endings* endings, State* state, int64_t* nodes
) noexcept nogil:
    nodes[0] += play_by_policy(model, endings.spec, state, tricks_before_solving(endings))
    return solve_last_cards(endings, state, nodes)
