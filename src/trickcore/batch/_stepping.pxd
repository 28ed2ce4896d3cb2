from cpython.ref cimport PyObject
from libc.stdint cimport int64_t, int8_t, uint64_t, uint8_t
from libc.string cimport memset

from trickcore._engine.base.bits cimport Bits, bit_of, word_of
from trickcore._engine.base.interruption cimport Watch
from trickcore._engine.rules.moves cimport FIRST_CALL
from trickcore._engine.rules.spec cimport MAX_PLAYERS, RuleSpec
from trickcore._engine.rules.state cimport State


cdef enum:
    WAIT = -1  # in place of an action
    WORK_OF_A_ROW = 4


cdef struct Row:
    State state
    uint64_t stream  # the key of this row's deals
    uint64_t deals  # the number of its next one, which also fixes the dealer
    int unplayed_deals  # only within a step: those dealt since the last of the caller's turns


cdef struct Legal:
    # By row. They follow the rows in memory, so that a pass over them alone is quick.
    Bits* cards
    Bits* calls


cdef struct Ending:
    # A game as it stood when a step ended it, or cut it short.
    State state
    Py_ssize_t row


cdef struct Seating:
    int opponents  # a mask of the seats that move inside a step
    PyObject* built_in[MAX_PLAYERS]  # borrowed; NULL for the caller's seats, and for a Policy
    int onlooker  # who observes a finished row: the caller's only seat, or NOBODY
    bint deals_again
    bint searches  # an opponent does, so even a few rows are worth sharing out


cdef struct Outputs:
    uint8_t* observations
    uint8_t* masks
    int8_t* turns
    float* rewards  # these two are NULL while the rows are set up, when no game can end
    uint8_t* done


cdef struct Step:
    const RuleSpec* spec
    Seating seating
    int threads
    Py_ssize_t size
    Py_ssize_t first, end  # the rows to work on: all, but in one thread's part of a step
    Row* rows
    const Row* uncopied  # or NULL: what the rows are still to be copied from
    const int64_t* order  # or NULL for the same one: which of those each row is
    Watch* watch  # NULL if the step may not be interrupted
    Outputs out
    Ending* endings
    Py_ssize_t ending_count
    int64_t* waiting  # the rows in which a Policy is to move
    Py_ssize_t waiting_count


cdef inline void set_deals(Row* row, uint64_t stream, uint64_t deals) noexcept nogil:
    row.stream, row.deals, row.unplayed_deals = stream, deals, 0


cdef inline void start_deals(Row* row, uint64_t stream, uint64_t deals) noexcept nogil:
    """For a row that has yet to be dealt. Its blank state passes on a carry of 0."""
    memset(&row.state, 0, sizeof(State))
    set_deals(row, stream, deals)


cdef inline Legal legal_after(Row* rows, Py_ssize_t size) noexcept nogil:
    return Legal(<Bits*>(rows + size), <Bits*>(rows + size) + size)


cdef inline bint allows(const RuleSpec* spec, Legal legal, Py_ssize_t index, int64_t action) noexcept nogil:
    if <uint64_t>action >= <uint64_t>spec.action_count:
        return False
    cdef int move = spec.move_of[action]
    cdef Bits* sets = legal.cards if move < FIRST_CALL else legal.calls
    return word_of(&sets[index], move & (FIRST_CALL - 1))[0] & bit_of(move) != 0


# The next four leave each row finished, at one of the caller's turns, or among those waiting.
cdef int deal_row(Step* step, Py_ssize_t index) except -1 nogil
cdef int move_rows(Step* step, const void* actions) except -1 nogil  # they are int64
cdef int move_waiting_rows(Step* step, const int64_t* actions) except -1 nogil
# Deals the chosen rows again, unless this step has already ended their games.
cdef int abandon_rows(Step* step, const uint8_t* chosen) except -1 nogil

# Writes the legal moves and the outputs. Given actions, it first does the work of move_rows() in the same
# pass, which suits a step with no Policy. A row's outputs spill over into the next rows', so a part that is
# not the last leaves its last few to show_seam(), which comes after every part.
cdef int show_rows(Step* step, const void* actions) except -1 nogil
cdef void show_seam(const Step* step, Py_ssize_t first, Py_ssize_t end) noexcept nogil
cdef void write_masks(const RuleSpec* spec, Legal legal, Py_ssize_t size, uint8_t* masks) noexcept nogil
cdef int choose_from_view(
    PyObject* built_in, const RuleSpec* spec, const State* state, Watch* watch
) except -1 nogil
