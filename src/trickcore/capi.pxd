# The compiled interface, for Cython. trickcore.h, in trickcore.get_include(), documents it.

from libc.stdint cimport int32_t, uint8_t, uint64_t


cdef extern from "trickcore.h":
    enum:
        API_VERSION "TRICKCORE_API_VERSION"
        MAX_PLAYERS "TRICKCORE_MAX_PLAYERS"
        MAX_MOVES "TRICKCORE_MAX_MOVES"

    ctypedef struct State "trickcore_state":
        pass

    ctypedef struct Sampler "trickcore_sampler"

    ctypedef struct Api "trickcore_api":
        int version
        int (*load)(State* state, object game) except -1
        const Sampler* (*sampler)(object view) except NULL
        void (*sample)(State* state, const Sampler* sampler, uint64_t seed) noexcept nogil
        void (*copy)(State* to, const State* source) noexcept nogil
        int (*turn)(const State* state) noexcept nogil
        int (*legal_moves)(const State* state, uint8_t* actions) noexcept nogil
        int (*play)(State* state, int action) noexcept nogil
        int (*result)(const State* state, int32_t* points, double* payoffs) noexcept nogil
        int (*observation_size)(const State* state) noexcept nogil
        int (*observe)(const State* state, int seat, uint8_t* observation) noexcept nogil

    const Api* import_api "trickcore_import"() except NULL
