"""The lookahead of lookahead.pxd with a user's network. A call costs much and a row little, so the lines of a
whole round go on side by side."""

from libc.stdlib cimport free, malloc

from trickcore._engine.base.interruption cimport report_work
from trickcore._engine.base.maths cimport logarithm
from trickcore._engine.network.model cimport is_short_of
from trickcore._engine.players.search.advisor cimport Advisor
from trickcore._engine.players.search.common_random_numbers cimport play_with_common_draws
from trickcore._engine.players.search.endings cimport solve_last_cards, tricks_before_solving
from trickcore._engine.players.search.lookahead cimport TRICKS_AHEAD
from trickcore._engine.players.search.match_slopes cimport amended
from trickcore._engine.players.search.move_chances cimport policy_temperature
from trickcore._engine.players.search.outcome_bounds cimport note_ending
from trickcore._engine.players.search.paired_estimates cimport PairedEstimates, record_trial
from trickcore._engine.players.search.verdict cimport BY_MODEL, Verdict
from trickcore._engine.rules.deal cimport legal_moves
from trickcore._engine.rules.moves cimport MAX_ACTIONS, Moves, count_moves, has_moves, pop_move
from trickcore._engine.rules.outcome cimport Outcome, outcome_of, payoff_from
from trickcore._engine.rules.spec cimport FORMULA, MAX_CHOICES, MAX_PLAYERS, OVER, RuleSpec, uses
from trickcore._engine.rules.state cimport State

cdef enum:
    WORK_OF_A_ROW = 12


cdef struct Line:
    # A candidate on a deal.
    State state  # first, so that a pointer to it is one to the line
    int deal, candidate
    double payoff  # the mean of the network's values


cdef struct Lines:
    int size
    Line* each
    State** asked
    float* answers


cdef void list_chances(
    const RuleSpec* spec, Moves legal, const float* chances, Choices* choices
) noexcept nogil:
    choices.size = choices.best = 0
    while has_moves(legal):
        choices.moves[choices.size] = pop_move(&legal)
        choices.scores[choices.size] = chances[spec.action_of[choices.moves[choices.size]]]
        if choices.scores[choices.size] > choices.scores[choices.best]:
            choices.best = choices.size
        choices.size += 1


cdef int score_by_advisor(const Brief* brief, Choices* choices) except -1 nogil:
    cdef State* view = <State*>brief.view
    cdef float chances[MAX_ACTIONS]
    cdef int i
    brief.advisor.policy(brief.advisor.owner, view, &view, 1, chances)
    list_chances(brief.spec, legal_moves(brief.spec, view), chances, choices)
    cdef double most = max(choices.scores[choices.best], 1e-30)
    for i in range(choices.size):
        choices.scores[i] = policy_temperature() * logarithm(choices.scores[i] / most + 1e-3)
    return 0


cdef int play_on(Search* search, Lines* lines, int tricks) except -1 nogil:
    """Until that many are done."""
    cdef const RuleSpec* spec = search.spec
    cdef const Advisor* advisor = search.brief.advisor
    cdef Choices choices
    cdef State* state
    cdef Moves legal
    cdef int i, count
    while True:
        count = 0
        for i in range(lines.size):
            state = &lines.each[i].state
            while is_short_of(state, tricks):
                legal = legal_moves(spec, state)
                if count_moves(legal) > 1:
                    lines.asked[count] = state
                    count += 1
                    break
                play_with_common_draws(spec, state, pop_move(&legal))
        if not count:
            return 0
        advisor.policy(advisor.owner, search.brief.view, lines.asked, count, lines.answers)
        for i in range(count):
            state = lines.asked[i]
            list_chances(spec, legal_moves(spec, state), lines.answers + i * spec.action_count, &choices)
            play_with_common_draws(spec, state, choices.moves[choices.best])
        search.work[<int>BY_MODEL] += WORK_OF_A_ROW * count
        report_work(search.watch, WORK_OF_A_ROW * count)


cdef int add_values(Search* search, Lines* lines) except -1 nogil:
    cdef const Advisor* advisor = search.brief.advisor
    cdef int count = 0
    cdef int i
    for i in range(lines.size):
        lines.asked[count] = &lines.each[i].state
        count += lines.each[i].state.phase != OVER
    if count:
        advisor.value(advisor.owner, search.brief.view, lines.asked, count, lines.answers)
    for i in range(count):
        (<Line*>lines.asked[i]).payoff += (
            lines.answers[i * search.spec.players + search.seat] / (<int>TRICKS_AHEAD + 1.0)
        )
    search.work[<int>BY_MODEL] += WORK_OF_A_ROW * count
    return 0


cdef Outcome outcome_of_line(Search* search, Line* line) noexcept nogil:
    """A network gives only a payoff. Without a formula, that tells the chance. The rest is Quick's."""
    cdef const RuleSpec* spec = search.spec
    cdef Outcome outcome = search.quicks[line.deal][line.candidate].outcome
    cdef double loss, win
    if line.state.phase != OVER and search.estimates.has_critic:
        outcome.payoff = line.payoff
        if not uses(spec, FORMULA):
            loss = payoff_from(spec, &line.state, search.seat, 0)
            win = payoff_from(spec, &line.state, search.seat, 1)
            outcome.chance = (line.payoff - loss) / (win - loss) if win != loss else outcome.chance
        return outcome
    if line.state.phase == OVER:
        outcome = outcome_of(spec, &line.state, search.seat)
    else:
        outcome = solve_last_cards(&search.endings, &line.state, &search.work[<int>BY_MODEL])
    note_ending(&search.estimates.candidates[line.candidate].bounds, outcome)
    return outcome


cdef int try_lines(Search* search, Lines* lines) except -1 nogil:
    cdef PairedEstimates* estimates = search.estimates
    cdef Verdict verdicts[MAX_CHOICES]
    cdef Line* line = lines.each
    cdef int deal, i, tricks
    for deal in range(search.size):
        for i in range(estimates.size):
            if not estimates.candidates[i].is_dropped:
                line.state, line.deal, line.candidate, line.payoff = search.deals[deal], deal, i, 0
                play_with_common_draws(search.spec, &line.state, estimates.candidates[i].move)
                line += 1
    if estimates.has_critic:
        for tricks in range(search.horizon - TRICKS_AHEAD, search.horizon + 1):
            play_on(search, lines, tricks)
            add_values(search, lines)
    else:
        play_on(search, lines, tricks_before_solving(&search.endings))
    for deal in range(search.size):
        for i in range(estimates.undropped):
            line = &lines.each[deal * estimates.undropped + i]
            verdicts[line.candidate] = amended(
                &search.slopes, &search.quicks[deal][line.candidate], outcome_of_line(search, line)
            )
        record_trial(estimates, BY_MODEL, verdicts, search.weights[deal])
    search.work[<int>BY_MODEL] += lines.size
    return 0


cdef int try_round_by_advisor(Search* search) except -1 nogil:
    cdef int size = search.size * search.estimates.undropped
    cdef int width = max(search.spec.action_count, <int>MAX_PLAYERS)
    cdef Lines lines = Lines(
        size, <Line*>malloc(size * sizeof(Line)), <State**>malloc(size * sizeof(State*)),
        <float*>malloc(size * width * sizeof(float)),
    )
    try:
        if lines.each == NULL or lines.asked == NULL or lines.answers == NULL:
            with gil:
                raise MemoryError
        return try_lines(search, &lines)
    finally:
        free(lines.each)
        free(lines.asked)
        free(lines.answers)
