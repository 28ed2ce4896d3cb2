"""The player that the kernels run."""

cimport cython
from libc.stdint cimport uint64_t

from trickcore._engine.base.interruption cimport Watch
from trickcore._engine.players.quick.choice cimport quick_move
from trickcore._engine.rules.spec cimport RuleSpec
from trickcore._engine.rules.state cimport State
from trickcore._engine.simulate.quick_tables cimport luck_of_slot
from trickcore._engine.simulate.source cimport slot_of_turn
from trickcore._plumbing.arguments cimport as_int, seed_key
from trickcore.ai._built_in cimport BuiltIn
from trickcore.ai._kernel_tables cimport quick_tables_of
from trickcore.rules._rule_set cimport RuleSet


cdef class ReadyQuick(BuiltIn):
    """A Quick with its tables for one rule set."""

    cdef int choose(self, const RuleSpec* spec, const State* state, Watch* watch) except -1 nogil:
        return quick_move(spec, state, self.tables, luck_of_slot(self.key, slot_of_turn(spec, state)))


@cython.final
cdef class Quick(BuiltIn):
    """Quick(seed=0)
--

A plain, sensible player for every rule set, which :func:`~trickcore.simulate` runs on its vector kernels.

    It takes a trick cheaply when it wants one, ducks when it does not, feeds a partner who is winning, and
    plays against a nil. The seed varies its close choices. The same seed and view give the same move.
    """

    cdef readonly object seed
    """The seed."""
    cdef uint64_t key

    def __cinit__(self, seed=0):
        self.seed = as_int(seed, "seed")
        self.key = seed_key(self.seed)

    cdef BuiltIn ready_for(self, RuleSet rules):
        cdef ReadyQuick ready = ReadyQuick.__new__(ReadyQuick)
        ready.rules, ready.tables, ready.key = rules, quick_tables_of(rules), self.key
        return ready

    def _settings(self):
        return {"seed": self.seed}
