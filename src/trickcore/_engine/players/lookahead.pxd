from libc.stdint cimport int16_t, uint64_t

from trickcore._engine.base.interruption cimport Watch
from trickcore._engine.knowledge.sampler cimport Sampler
from trickcore._engine.players.trials cimport Trials
from trickcore._engine.rules.spec cimport RuleSpec
from trickcore._engine.rules.state cimport State


# Takes the view of the seat to move, while there is a stock. Returns False if memory runs out.
cdef bint compare_by_lookahead(
    const int16_t* model, const RuleSpec* spec, const State* view, const Sampler* assuming, uint64_t key,
    double effort, Trials* trials, Watch* watch
) except -1 nogil
