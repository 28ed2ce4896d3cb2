"""Frame: a Batch's games between two steps, and what can be read off them.

A frame never changes while anybody but its Batch refers to it, so a reader may release the GIL.
"""

cimport cython
from cpython.buffer cimport PyBUF_CONTIG, PyBUF_CONTIG_RO
from libc.stdint cimport int16_t, int64_t, uint8_t
from libc.string cimport memcpy

from trickcore._engine.base.bits cimport UNKNOWN
from trickcore._engine.base.interruption cimport Watch, report_work
from trickcore._engine.knowledge.observation cimport Layout, lay_out, observe
from trickcore._engine.knowledge.open_state cimport HiddenLayout, lay_out_hidden, write_open_state
from trickcore._engine.knowledge.visibility cimport copy_view, list_seen_history
from trickcore._engine.rules.score cimport lead_of
from trickcore._engine.rules.spec cimport MAX_MOVES, OVER, RuleSpec
from trickcore._engine.rules.state cimport State, decider_of
from trickcore._engine.simulate.dispatch cimport SPREAD_SLACK, active_tier
from trickcore._plumbing.array_pool cimport ArrayPool, data_of
from trickcore.ai._answers cimport write_policy, write_value
from trickcore.batch._stepping cimport WORK_OF_A_ROW, Ending
from trickcore.game cimport Game, game_at

cdef enum:
    UNSEEN_ACTION = -1
    PADDING = -2


cdef void write_history(const RuleSpec* spec, const State* state, int16_t* actions, int width) noexcept nogil:
    cdef uint8_t moves[MAX_MOVES]
    cdef State view
    cdef int size, i
    copy_view(spec, state, decider_of(spec, state), &view)
    size = list_seen_history(spec, &view, decider_of(spec, state), moves)
    for i in range(min(size, width)):
        actions[i] = <int16_t>UNSEEN_ACTION if moves[i] == UNKNOWN else <int16_t>spec.action_of[moves[i]]
    for i in range(size, width):
        actions[i] = PADDING


@cython.final
@cython.freelist(4)
cdef class Frame:
    cdef Game game(self, Py_ssize_t index):
        return game_at(self.rules, &self.step.rows[index].state)

    cdef object new_array(self, tuple shape, object dtype):
        return ArrayPool(self.numpy, shape, dtype, SPREAD_SLACK).new_array()

    cdef object unfinished(self, object where):
        """An int64 array of the rows with a seat to move, among those that `where` flags or among all."""
        cdef const uint8_t* is_wanted = NULL if where is None else <uint8_t*>data_of(where, PyBUF_CONTIG_RO)
        cdef Py_ssize_t count = 0
        cdef Py_ssize_t i
        rows = self.numpy.empty(self.step.size, self.numpy.int64)
        cdef int64_t* out = <int64_t*>data_of(rows, PyBUF_CONTIG)
        for i in range(self.step.size):
            if (is_wanted == NULL or is_wanted[i]) and self.step.rows[i].state.phase != OVER:
                out[count] = i
                count += 1
        return rows[:count]

    cdef object seen_by(self, int viewer, object rows=None):
        """`rows` is an int64 array of those wanted, or None for all."""
        cdef const RuleSpec* spec = self.step.spec
        cdef const int64_t* chosen = NULL if rows is None else <int64_t*>data_of(rows, PyBUF_CONTIG_RO)
        cdef Py_ssize_t count = self.step.size if rows is None else len(rows)
        cdef Watch watch = Watch(0, NULL)
        cdef const State* state
        cdef bint is_written = viewer == THE_MOVER and self.has_own_observations
        cdef Layout layout
        cdef Py_ssize_t i, row
        cdef int seat
        lay_out(spec, &layout)
        array = self.new_array((count, layout.size), self.numpy.uint8)
        cdef uint8_t* out = <uint8_t*>data_of(array, PyBUF_CONTIG)
        with nogil:
            for i in range(count):
                report_work(&watch, WORK_OF_A_ROW)
                row = i if chosen == NULL else chosen[i]
                state = &self.step.rows[row].state
                if is_written:
                    memcpy(out, self.step.out.observations + row * layout.size, layout.size)
                else:
                    seat = decider_of(spec, state) if viewer == THE_MOVER else viewer
                    observe(spec, &layout, active_tier().spread, state, seat, out)
                out += layout.size
        return array

    cdef object leads(self, int viewer):
        cdef State view
        cdef Py_ssize_t i
        array = self.new_array((self.step.size,), self.numpy.float64)
        cdef double* out = <double*>data_of(array, PyBUF_CONTIG)
        with nogil:
            for i in range(self.step.size):
                copy_view(self.step.spec, &self.step.rows[i].state, viewer, &view)
                out[i] = lead_of(self.step.spec, &view, viewer)
        return array

    cdef object finished(self):
        cdef const Ending* endings = self.step.endings
        cdef Py_ssize_t i
        if self.known_finished is None:
            self.known_finished = dict(sorted([
                (endings[i].row, game_at(self.rules, &endings[i].state))
                for i in range(self.step.ending_count) if endings[i].state.phase == OVER
            ]))
        return self.known_finished

    cdef object states(self):
        cdef const RuleSpec* spec = self.step.spec
        cdef Watch watch = Watch(0, NULL)
        cdef Layout seen
        cdef HiddenLayout hidden
        cdef Py_ssize_t i
        if self.known_states is not None:
            return self.known_states
        lay_out(spec, &seen)
        lay_out_hidden(spec, &seen, &hidden)
        array = self.new_array((self.step.size, hidden.size), self.numpy.uint8)
        cdef uint8_t* out = <uint8_t*>data_of(array, PyBUF_CONTIG)
        with nogil:
            for i in range(self.step.size):
                report_work(&watch, WORK_OF_A_ROW)
                write_open_state(spec, &seen, &hidden, active_tier().spread, &self.step.rows[i].state, out)
                out += hidden.size
        self.known_states = array
        return array

    cdef object histories(self):
        cdef Watch watch = Watch(0, NULL)
        cdef Py_ssize_t i
        if self.known_histories is not None:
            return self.known_histories
        cdef int width = self.rules.definition.most_moves
        array = self.new_array((self.step.size, width), self.numpy.int16)
        cdef int16_t* out = <int16_t*>data_of(array, PyBUF_CONTIG)
        with nogil:
            for i in range(self.step.size):
                report_work(&watch, WORK_OF_A_ROW)
                write_history(self.step.spec, &self.step.rows[i].state, out + i * width, width)
        self.known_histories = array
        return array

    cdef object answers(self, Networks networks, bint are_values):
        cdef int width = self.step.spec.players if are_values else self.step.spec.action_count
        cdef Watch watch = Watch(0, NULL)
        cdef Py_ssize_t i
        array = self.numpy.empty((self.step.size, width), self.numpy.float32)
        cdef float* out = <float*>data_of(array, PyBUF_CONTIG)
        with nogil:
            for i in range(self.step.size):
                if are_values:
                    report_work(&watch, write_value(networks, &self.step.rows[i].state, out + i * width))
                else:
                    report_work(&watch, write_policy(networks, &self.step.rows[i].state, out + i * width))
        return array
