from libc.stdint cimport uint64_t

from trickcore._engine.base.interruption cimport Watch
from trickcore._engine.base.rng cimport Rng
from trickcore._engine.knowledge.sampler cimport Sampler
from trickcore._engine.players.heuristic.natural_meanings cimport Bidding
from trickcore._engine.players.search.draw_inference cimport DrawInference
from trickcore._engine.players.search.inference cimport Inference
from trickcore._engine.players.search.move_chances cimport Predictor
from trickcore._engine.rules.state cimport State


cdef struct DealSource:
    const Sampler* sampler
    Predictor predictor  # which counts the work
    # One of these.
    Inference* inference
    DrawInference* draw_inference
    Watch* watch
    Rng rng
    Bidding bidding  # where the bids are natural
    int sampled
    double total_weight


# Takes a source of zeros, and returns False if memory ran out. It must be closed, whatever happens.
cdef bint open_source(
    DealSource* source, const Sampler* sampler, Predictor predictor, uint64_t key, double effort, Watch* watch
) except -1 nogil
cdef void close_source(DealSource* source) noexcept nogil
# Returns the deal's weight, which is above 0.
cdef double likely_deal(DealSource* source, State* deal) except -1 nogil
