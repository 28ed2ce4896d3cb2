from libc.stdint cimport int32_t, uint8_t, uint64_t

from trickcore._engine.base.bits cimport DeckPlaces
from trickcore._engine.simulate.layers cimport Activations, Floats, Inputs, Network, Question
from trickcore._engine.simulate.tables cimport Block, KernelRules, Start


cdef extern from "simulate/kernels/kernels.h" nogil:
    enum:
        SPREAD_SLACK "TC_SPREAD_SLACK"

    ctypedef void (*Kernel "tc_kernel")(const KernelRules*, const Start*, Block*) noexcept nogil

    ctypedef struct Tier "tc_tier":
        const char* name
        int lanes
        Kernel free_play
        Kernel any_game
        void (*spread)(const uint64_t*, int, const DeckPlaces*, int, uint8_t*) noexcept nogil
        void (*ask)(const Network*, const Inputs*, const Question*, int, int32_t*) noexcept nogil
        void (*forwards)(const Floats*, const Inputs*, const Question*, int, Activations*) noexcept nogil
        void (*backwards)(
            const Floats*, const Inputs*, const Question*, int, const Activations*, const float*, Floats*
        ) noexcept nogil


cdef const Tier* active_tier() noexcept nogil
cdef const Tier* tier_named(str name) except NULL
