"""Shows the search's positions to a Network, as the arrays of a Batch."""

cimport cython
from cpython.buffer cimport PyBUF_CONTIG, PyBUF_CONTIG_RO
from libc.stdint cimport uint8_t
from libc.string cimport memcpy

from trickcore._engine.knowledge.observation cimport Layout, lay_out, observe
from trickcore._engine.knowledge.open_state cimport HiddenLayout, lay_out_hidden, write_open_state
from trickcore._engine.rules.deal cimport legal_moves
from trickcore._engine.rules.moves cimport Moves, has_moves, pop_move
from trickcore._engine.rules.spec cimport RuleSpec
from trickcore._engine.rules.state cimport State, decider_of
from trickcore._engine.simulate.dispatch cimport SPREAD_SLACK, active_tier
from trickcore._plumbing.array_pool cimport ArrayPool, data_of
from trickcore.rules._rule_set cimport checked_rules
from trickcore.view.core cimport view_of

from trickcore._plumbing.optional import require_numpy
from trickcore.ai._network import answers_of


cdef object new_rows(Advising advising, int count, int width):
    return ArrayPool(advising.numpy, (count, width), advising.numpy.uint8, SPREAD_SLACK).new_array()


cdef int ask(Advising advising, const State* view, str name, tuple arrays, int width, float* out) except -1:
    searched = view_of(advising.rules, view, decider_of(&advising.rules.spec, view))
    answers = answers_of(advising.network, name, arrays, width, searched)
    memcpy(out, data_of(answers, PyBUF_CONTIG_RO), len(arrays[0]) * width * sizeof(float))
    return 0


cdef int ask_policy(
    void* owner, const State* view, State** positions, int count, float* out
) except -1 with gil:
    cdef Advising advising = <Advising>owner
    cdef const RuleSpec* spec = &advising.rules.spec
    cdef Layout layout
    cdef Moves legal
    cdef Py_ssize_t i
    lay_out(spec, &layout)
    observations = new_rows(advising, count, layout.size)
    masks = advising.numpy.zeros((count, spec.action_count), advising.numpy.bool_)
    cdef uint8_t* seen = <uint8_t*>data_of(observations, PyBUF_CONTIG)
    cdef uint8_t* allowed = <uint8_t*>data_of(masks, PyBUF_CONTIG)
    for i in range(count):
        observe(
            spec, &layout, active_tier().spread, positions[i], decider_of(spec, positions[i]),
            seen + i * layout.size,
        )
        legal = legal_moves(spec, positions[i])
        while has_moves(legal):
            allowed[i * spec.action_count + spec.action_of[pop_move(&legal)]] = 1
    return ask(advising, view, "policy", (observations, masks), spec.action_count, out)


cdef int ask_value(
    void* owner, const State* view, State** positions, int count, float* out
) except -1 with gil:
    cdef Advising advising = <Advising>owner
    cdef const RuleSpec* spec = &advising.rules.spec
    cdef Layout seen
    cdef HiddenLayout hidden
    cdef Py_ssize_t i
    lay_out(spec, &seen)
    lay_out_hidden(spec, &seen, &hidden)
    states = new_rows(advising, count, hidden.size)
    cdef uint8_t* written = <uint8_t*>data_of(states, PyBUF_CONTIG)
    for i in range(count):
        write_open_state(spec, &seen, &hidden, active_tier().spread, positions[i], written + i * hidden.size)
    return ask(advising, view, "value", (states,), spec.players, out)


@cython.final
cdef class Advising:
    def __cinit__(self, rules, network):
        self.rules, self.network, self.numpy = checked_rules(rules), network, require_numpy("Network")
        self.advisor = Advisor(<void*>self, ask_policy, ask_value)
