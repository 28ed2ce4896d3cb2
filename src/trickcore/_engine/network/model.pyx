"""What a trained model says of a position."""

from libc.stdint cimport int32_t

from trickcore._engine.base.maths cimport exponential, logistic
from trickcore._engine.base.rng cimport Rng, as_fraction, next_word
from trickcore._engine.network.encoding cimport CHANCE, MEASURE_COUNT, PAYOFF, POINTS
from trickcore._engine.network.inputs cimport (
    Situation, ask_of_move, ask_of_seat, describe_deal, describe_view
)
from trickcore._engine.rules.deal cimport legal_moves
from trickcore._engine.rules.moves cimport Moves, has_moves, pop_move
from trickcore._engine.rules.outcome cimport Outcome, chance_sets_payoff, payoff_from
from trickcore._engine.rules.spec cimport (
    FORMULA, LOWEST_WINS, MAX_CHOICES, MAX_PLAYERS, PLAYING, RuleSpec, steps_between, uses
)
from trickcore._engine.rules.state cimport State
from trickcore._engine.simulate.dispatch cimport active_tier
from trickcore._engine.simulate.layers cimport ACTIVATION_SCALE, ANSWER_DIVISOR, Inputs, Network, Question

cdef enum:
    WORK_OF_THE_POLICY = 4
    WORK_OF_THE_CRITIC = 6

# Of all the points together, beside a win: just enough to play on sensibly once a deal is decided.
cdef double WORTH_OF_POINTS = 0.07
cdef double ANSWER_UNIT = 1.0 / <int>(ACTIVATION_SCALE * ACTIVATION_SCALE * ANSWER_DIVISOR)


cdef inline int work_at(const Network* network, int narrow_work) noexcept nogil:
    """At twice the breadth, the tables cost twice as much and the dense layers four times."""
    return narrow_work * (2 * network.breadth - 1)


cdef double worth_of(const Model* model, const RuleSpec* spec, Outcome outcome) noexcept nogil:
    if uses(spec, FORMULA):
        return outcome.payoff / model.stake
    cdef double share = outcome.points / model.span
    return outcome.chance + WORTH_OF_POINTS * (-share if uses(spec, LOWEST_WINS) else share)


cdef int score_moves(
    const Model* model, const RuleSpec* spec, const State* state, Choices* choices
) noexcept nogil:
    cdef Moves legal = legal_moves(spec, state)
    cdef Inputs inputs
    cdef Situation situation
    cdef Question questions[MAX_CHOICES]
    cdef int32_t answers[MAX_CHOICES]
    cdef int i
    choices.size = choices.best = 0
    while has_moves(legal):
        choices.moves[choices.size] = pop_move(&legal)
        choices.size += 1
    if choices.size == 1:
        choices.scores[0] = 0
        return 0
    describe_view(spec, &model.policy_encoding, state, &inputs, &situation)
    for i in range(choices.size):
        ask_of_move(spec, &model.policy_encoding, state, &situation, choices.moves[i], &questions[i])
    active_tier().ask(&model.policy, &inputs, questions, choices.size, answers)
    for i in range(choices.size):
        choices.scores[i] = answers[i] * (ANSWER_UNIT / <int>SCORE_SCALE)
        choices.best = i if answers[i] > answers[choices.best] else choices.best
    # At a large table, the facts about each seat set the cost.
    return work_at(&model.policy, max(<int>WORK_OF_THE_POLICY, spec.players) + choices.size // 3)


cdef void soften(Choices* choices, double temperature) noexcept nogil:
    cdef double best = choices.scores[choices.best]
    cdef double total = 0
    cdef int i
    for i in range(choices.size):
        choices.scores[i] = exponential((choices.scores[i] - best) / temperature)
        total += choices.scores[i]
    for i in range(choices.size):
        choices.scores[i] /= total


cdef int pick_move(Choices* choices, double temperature, Rng* rng) noexcept nogil:
    if not temperature:
        return choices.moves[choices.best]
    cdef double left = as_fraction(next_word(rng))
    cdef int i
    soften(choices, temperature)
    for i in range(choices.size):
        left -= choices.scores[i]
        if left < 0:
            return choices.moves[i]
    return choices.moves[choices.best]


cdef int measures_for(const RuleSpec* spec, const State* state) noexcept nogil:
    return PAYOFF if chance_sets_payoff(spec) and state.phase == PLAYING else MEASURE_COUNT


cdef int judge(
    const Model* model, const RuleSpec* spec, const State* state, int seats, Outcome* outcomes
) noexcept nogil:
    cdef Inputs inputs
    cdef Situation situation
    cdef Question questions[MEASURE_COUNT * MAX_PLAYERS]
    cdef int32_t answers[MEASURE_COUNT * MAX_PLAYERS]
    cdef const int32_t* said = answers
    cdef int measures = measures_for(spec, state)
    cdef int size = 0
    cdef int seat, measure
    describe_deal(spec, &model.critic_encoding, state, &inputs, &situation)
    for seat in range(spec.players):
        for measure in range(measures if (seats >> seat) & 1 else 0):
            ask_of_seat(steps_between(spec, state.turn, seat), measure, &questions[size])
            size += 1
    active_tier().ask(&model.critic, &inputs, questions, size, answers)
    for seat in range(spec.players):
        if (seats >> seat) & 1:
            outcomes[seat].chance = logistic(said[<int>CHANCE] * ANSWER_UNIT)
            outcomes[seat].points = said[<int>POINTS] * ANSWER_UNIT * model.span / <int>POINTS_SCALE
            outcomes[seat].points += situation.totals[seat]
            if measures == PAYOFF:
                outcomes[seat].payoff = payoff_from(spec, state, seat, outcomes[seat].chance)
            else:
                outcomes[seat].payoff = said[<int>PAYOFF] * ANSWER_UNIT * model.stake
            said += measures
    return work_at(&model.critic, WORK_OF_THE_CRITIC)
