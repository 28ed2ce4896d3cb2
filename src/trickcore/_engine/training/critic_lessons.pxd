# What the critic should have said of the positions in a game: a blend of its own verdicts in the next few
# tricks and of the real ending (TD(lambda), by Sutton, 1988). A position is written down when it comes, and
# gets its targets at the end.

from libc.string cimport memcpy

from trickcore._engine.network.encoding cimport CHANCE, PAYOFF, POINTS
from trickcore._engine.network.inputs cimport Situation, ask_of_seat, describe_deal
from trickcore._engine.network.model cimport POINTS_SCALE, judge, measures_for
from trickcore._engine.rules.outcome cimport Outcome, accumulate, outcome_in
from trickcore._engine.rules.spec cimport MAX_PLAYERS, MAX_TRICKS, PLAYING, seat_after
from trickcore._engine.rules.state cimport State
from trickcore._engine.rules.tally cimport Tally
from trickcore._engine.simulate.layers cimport MAX_QUESTIONS
from trickcore._engine.training.example cimport QUESTION_COUNT, TARGETS, Example, Notebook, write_down
from trickcore._engine.training.teacher cimport Teacher


cdef enum:
    MOST_IN_STAGES = 8  # of a game's lessons


cdef struct Lesson:
    size_t start  # in the notebook
    int turn
    int measures
    bint is_in_play
    bint is_spoilt  # by a whim, before the next lesson
    int totals[MAX_PLAYERS]
    Outcome verdicts[MAX_PLAYERS]  # in card play


cdef struct Lessons:
    int size
    Lesson each[MOST_IN_STAGES + MAX_TRICKS]


cdef inline int begin_lesson(
    Teacher* teacher, const State* deal, Lessons* lessons, Notebook* book
) except -1 nogil:
    cdef Lesson* lesson = &lessons.each[lessons.size]
    cdef Situation situation
    cdef Example example
    cdef int i
    lessons.size += 1
    lesson.start, lesson.turn, lesson.measures = book.size, deal.turn, measures_for(teacher.spec, deal)
    lesson.is_in_play, lesson.is_spoilt = deal.phase == PLAYING, False
    if lesson.is_in_play:
        judge(teacher.model, teacher.spec, deal, (1 << teacher.spec.players) - 1, lesson.verdicts)
    describe_deal(teacher.spec, &teacher.model.critic_encoding, deal, &example.inputs, &situation)
    lesson.totals = situation.totals
    example.size = teacher.spec.players * lesson.measures
    for i in range(example.size):
        ask_of_seat(i // lesson.measures, i % lesson.measures, &example.questions[i])
        example.targets[i] = 0
    return write_down(book, &example)


cdef inline void set_targets(
    const Teacher* teacher, const Lesson* lesson, const Outcome* outcomes, Notebook* book
) noexcept nogil:
    cdef float targets[MAX_QUESTIONS]
    cdef double per_point = <int>POINTS_SCALE / <double>teacher.model.span
    cdef float* own
    cdef int step, seat
    for step in range(teacher.spec.players):
        seat, own = seat_after(teacher.spec, lesson.turn, step), &targets[step * lesson.measures]
        own[<int>CHANCE] = outcomes[seat].chance
        own[<int>POINTS] = (outcomes[seat].points - lesson.totals[seat]) * per_point
        if lesson.measures > PAYOFF:
            own[<int>PAYOFF] = outcomes[seat].payoff / teacher.model.stake
    memcpy(
        book.numbers + lesson.start + TARGETS, targets, teacher.spec.players * lesson.measures * sizeof(float)
    )


cdef inline void finish_lessons(
    const Teacher* teacher, const Lessons* lessons, const Tally* ending, Notebook* book
) noexcept nogil:
    """From the last to the first. What follows a whim says nothing of how the policy would have gone on."""
    # How much of a target comes from beyond the next trick. More is noisier, but owes less to the critic.
    cdef double further = 0.6
    cdef Outcome ahead[MAX_PLAYERS]
    cdef const Lesson* lesson
    cdef Outcome blend
    cdef bint is_spoilt = False
    cdef int i, seat
    for seat in range(teacher.spec.players):
        ahead[seat] = outcome_in(ending, seat)
    for i in range(lessons.size - 1, -1, -1):
        lesson = &lessons.each[i]
        is_spoilt |= lesson.is_spoilt
        if is_spoilt:
            book.numbers[lesson.start + QUESTION_COUNT] = 0
        else:
            set_targets(teacher, lesson, ahead, book)
        for seat in range(teacher.spec.players if lesson.is_in_play else 0):
            blend = Outcome(0, 0, 0)
            accumulate(&blend, ahead[seat], further * (not is_spoilt))
            accumulate(&blend, lesson.verdicts[seat], 1 - further * (not is_spoilt))
            ahead[seat] = blend
        is_spoilt &= not lesson.is_in_play
