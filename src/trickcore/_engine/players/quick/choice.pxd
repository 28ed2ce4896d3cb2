from trickcore._engine.rules.spec cimport RuleSpec
from trickcore._engine.rules.state cimport State
from trickcore._engine.simulate.quick_tables cimport QuickTables


# Takes a deal or the mover's view, and reads only what that seat can see. `salt` is luck_of_slot(), plus any
# other number that should change its luck.
cdef int quick_move(
    const RuleSpec* spec, const State* state, const QuickTables* quick, int salt
) noexcept nogil
