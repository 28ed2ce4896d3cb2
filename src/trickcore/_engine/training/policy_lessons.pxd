# What the policy should have said of a position, found by looking a little way ahead. The critic sees every
# hand, so it can judge each move and not just the one that was played. The policy learns those verdicts from
# one seat's view, which averages them over the cards that the seat cannot see.

from trickcore._engine.base.rng cimport Rng, below
from trickcore._engine.network.inputs cimport Situation, ask_of_move, describe_view
from trickcore._engine.network.model cimport (
    Choices, is_judged_after, is_short_of, judge, pick_move, score_moves, worth_of
)
from trickcore._engine.rules.deal cimport play
from trickcore._engine.rules.outcome cimport Outcome, outcome_of
from trickcore._engine.rules.spec cimport MAX_PLAYERS, OVER, PLAYING
from trickcore._engine.rules.state cimport State, decider_of
from trickcore._engine.training.example cimport Example, Notebook, write_down
from trickcore._engine.training.teacher cimport Teacher


cdef enum:
    BEST_MOVES = 4  # that a lesson tries
    OTHER_MOVES = 2


cdef inline Outcome look_ahead(
    Teacher* teacher, State* state, int horizon, Rng* rng, int seat
) noexcept nogil:
    cdef Outcome outcomes[MAX_PLAYERS]
    cdef Choices choices
    if not is_judged_after(teacher.spec, horizon):
        horizon = teacher.spec.trick_count
    while is_short_of(state, horizon):
        score_moves(teacher.model, teacher.spec, state, &choices)
        play(teacher.spec, state, pick_move(&choices, teacher.temperature, rng))
    if state.phase == OVER:
        return outcome_of(teacher.spec, state, seat)
    judge(teacher.model, teacher.spec, state, 1 << seat, outcomes)
    return outcomes[seat]


cdef inline void pose_question(
    Teacher* teacher, const State* deal, Choices* choices, Example* example
) noexcept nogil:
    """It asks about the best few moves and some others, and brings those to the front of the choices."""
    cdef Situation situation
    cdef int i, j, pick
    describe_view(teacher.spec, &teacher.model.policy_encoding, deal, &example.inputs, &situation)
    example.size = min(choices.size, BEST_MOVES + OTHER_MOVES)
    for i in range(example.size):
        pick = i + below(&teacher.rng, choices.size - i)
        for j in range(i, choices.size if i < BEST_MOVES else 0):
            if choices.scores[j] > choices.scores[pick]:
                pick = j
        choices.moves[i], choices.moves[pick] = choices.moves[pick], choices.moves[i]
        choices.scores[i], choices.scores[pick] = choices.scores[pick], choices.scores[i]
        ask_of_move(
            teacher.spec, &teacher.model.policy_encoding, deal, &situation, choices.moves[i],
            &example.questions[i]
        )


cdef inline int teach_policy(
    Teacher* teacher, const State* deal, Choices choices, Notebook* book
) except -1 nogil:
    cdef int horizon = deal.tricks_done + (deal.phase == PLAYING)
    cdef Example example
    cdef Outcome outcome
    cdef State state
    cdef Rng luck
    cdef int i
    pose_question(teacher, deal, &choices, &example)
    for i in range(example.size):
        state, luck = deal[0], teacher.rng  # every move meets the same luck
        play(teacher.spec, &state, choices.moves[i])
        outcome = look_ahead(teacher, &state, horizon, &luck, decider_of(teacher.spec, deal))
        example.targets[i] = worth_of(teacher.model, teacher.spec, outcome)
    teacher.rng = luck
    return write_down(book, &example)


cdef inline int teach_the_one_move(
    Teacher* teacher, const State* deal, Choices choices, int move, Notebook* book
) except -1 nogil:
    cdef Example example
    cdef int i
    for i in range(choices.size):
        choices.scores[i] += 1000 * (choices.moves[i] == move)  # so that it is asked about
    pose_question(teacher, deal, &choices, &example)
    for i in range(example.size):
        example.targets[i] = 0 if choices.moves[i] == move else -0.2
    return write_down(book, &example)
