from libc.stdint cimport int64_t

from trickcore._engine.base.bits cimport Bits
from trickcore._engine.base.interruption cimport Watch
from trickcore._engine.base.rng cimport Rng
from trickcore._engine.knowledge.sampler cimport Sampler
from trickcore._engine.network.model cimport Model
from trickcore._engine.players.reading cimport Reader
from trickcore._engine.rules.spec cimport RuleSpec
from trickcore._engine.rules.state cimport State


cdef struct DealSource:
    const Sampler* sampler
    const Model* model  # or NULL, to take the other seats for the heuristic
    Reader* reader  # with a model
    Watch* watch
    Rng rng
    int64_t nodes  # the work done, in cards chosen by the heuristic
    Bits played_by_soloist
    Bits denied_by_soloist


cdef void open_source(
    DealSource* source, const Sampler* sampler, const Model* model, Reader* reader, Watch* watch
) noexcept nogil
# Returns the deal's weight. With a model it is often 0, though not for the first.
cdef double sample_deal(DealSource* source, State* deal) except -1 nogil
cdef int lowest_twin(const RuleSpec* spec, const State* state, int move) noexcept nogil
