# The end of the stock: a leader may close it, and a new duty to follow may begin when nobody draws any more.

from libc.stdint cimport uint8_t

from trickcore._engine.base.bits cimport Bits, nothing
from trickcore._engine.rules.asides cimport aside_move, record_aside
from trickcore._engine.rules.moves cimport only_call
from trickcore._engine.rules.spec cimport CLOSING, LATE_DUTY, NOBODY, RuleSpec, uses
from trickcore._engine.rules.state cimport State, draws_left, is_closed, play_of, plays_of, winner_of
from trickcore._engine.rules.trick cimport ROWS_PER_TRICK, Play


cdef inline bint may_yet_close(const RuleSpec* spec, const State* state) noexcept nogil:
    return uses(spec, CLOSING) and draws_left(spec, state) > 0


cdef inline Bits legal_closings(const RuleSpec* spec, const State* state) noexcept nogil:
    return only_call(spec.close_move) if may_yet_close(spec, state) and not state.trick.size else nothing()


cdef inline void begin_late_duty_if_due(const RuleSpec* spec, State* state) noexcept nogil:
    """Between tricks. The late duty has the second set of rows."""
    if uses(spec, LATE_DUTY) and not draws_left(spec, state) and state.contract.play < ROWS_PER_TRICK:
        state.contract.play += ROWS_PER_TRICK


cdef inline void close_stock(const RuleSpec* spec, State* state) noexcept nogil:
    record_aside(spec, state, spec.close_move)
    state.closer = state.turn
    begin_late_duty_if_due(spec, state)


cdef inline int tricks_with_draws(const RuleSpec* spec, const State* state) noexcept nogil:
    return state.drawn // spec.players


cdef inline const Play* row_of_trick(const RuleSpec* spec, const State* state, int trick) noexcept nogil:
    """The row that was in force for a trick that has begun."""
    if uses(spec, LATE_DUTY) and trick < tricks_with_draws(spec, state):
        return &spec.tables.plays[state.contract.play % ROWS_PER_TRICK]
    return play_of(spec, state)


cdef inline bint are_hands_played_out(const RuleSpec* spec, const State* state) noexcept nogil:
    """After a closing."""
    return is_closed(state) and state.tricks_done == tricks_with_draws(spec, state) + spec.hand_size


# How things stood at the closing. In a deal that has had none, it is how they stand now.


cdef inline int tricks_done_at_closing(const RuleSpec* spec, const State* state) noexcept nogil:
    return state.tricks_done if state.closer == NOBODY else tricks_with_draws(spec, state)


cdef inline int tricks_won_at_closing(const RuleSpec* spec, const State* state, int seat) noexcept nogil:
    cdef int won = 0
    cdef int trick
    for trick in range(tricks_done_at_closing(spec, state)):
        won += winner_of(state, trick) == seat
    return won


cdef inline int points_at_closing(const RuleSpec* spec, const State* state, int seat) noexcept nogil:
    cdef const Play* row = play_of(spec, state)
    cdef const uint8_t* plays = plays_of(spec, state)
    cdef int points = state.points[seat]
    cdef int trick, place
    for trick in range(tricks_done_at_closing(spec, state), state.tricks_done):
        if winner_of(state, trick) == seat:
            points -= row.points_per_trick
            for place in range(spec.players):
                points -= row.points[plays[trick * spec.players + place]]
    return points


cdef inline int asides_before_closing(const RuleSpec* spec, const State* state) noexcept nogil:
    cdef int made = 0
    while made < state.aside_count and aside_move(state, made) != spec.close_move:
        made += 1
    return made
