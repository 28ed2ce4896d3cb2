from libc.stdint cimport int64_t, uint64_t

from trickcore._engine.base.bits cimport Bits
from trickcore._engine.base.interruption cimport Watch
from trickcore._engine.base.rng cimport Rng
from trickcore._engine.knowledge.sampler cimport Sampler
from trickcore._engine.network.model cimport Model
from trickcore._engine.players.heuristic.natural_meanings cimport Bidding
from trickcore._engine.players.search.draw_inference cimport DrawInference
from trickcore._engine.players.search.inference cimport Inference
from trickcore._engine.rules.state cimport State


cdef struct DealSource:
    const Sampler* sampler
    const Model* model  # or NULL, to take the other seats for the heuristic
    # With a model, one of these.
    Inference* inference
    DrawInference* draw_inference
    Watch* watch
    Rng rng
    Bidding bidding  # where the bids are natural
    int64_t nodes  # the work done, in cards chosen by the heuristic
    Bits played_by_soloist
    Bits denied_by_soloist


# Returns False if memory ran out. It must be closed, whatever happens.
cdef bint open_source(
    DealSource* source, const Sampler* sampler, const Model* model, uint64_t key, double effort, Watch* watch
) except -1 nogil
cdef void close_source(DealSource* source) noexcept nogil
# Returns the deal's weight. With a model it is often 0, though not for the first.
cdef double sample_deal(DealSource* source, State* deal) except -1 nogil
