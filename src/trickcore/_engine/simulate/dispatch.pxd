from libc.stdint cimport int16_t, int32_t, uint8_t, uint16_t, uint32_t, uint64_t


cdef extern from "simulate/kernels/kernels.h" nogil:
    enum:
        MAX_LANES "TC_MAX_LANES"
        SPREAD_SLACK "TC_SPREAD_SLACK"

    ctypedef struct KernelRules "tc_rules":
        int players, sides, hand_size, deck_size, stock_size, trick_count, dealer, first_leader
        int trump, turns_up, shows_dealers_last, must_trump, points_per_trick, last_trick
        int is_solo, dealer_must_play, target, all_points, excuse_points, pip_points
        uint8_t suit[80]
        uint8_t group[80]
        uint8_t power[80]
        uint8_t points[80]
        uint8_t is_pip[80]
        uint8_t deduction[80]
        uint8_t members[10][16]
        uint8_t discardable[10]

    ctypedef struct Block "tc_block":
        uint8_t totals[8][64]
        uint8_t winners[64]
        uint8_t moves[88][64]

    ctypedef void (*Kernel "tc_kernel")(const KernelRules*, const uint32_t*, Block*) noexcept nogil

    ctypedef struct Tier "tc_tier":
        const char* name
        int lanes
        Kernel free_play
        Kernel following
        void (*spread)(const uint64_t*, int, const uint64_t*, uint8_t*) noexcept nogil
        void (*add_rows)(const int16_t*, int, const uint16_t*, int, int16_t*) noexcept nogil
        void (*multiply)(const int16_t*, const int16_t*, int, int, int32_t*) noexcept nogil


cdef const Tier* active_tier() noexcept nogil
cdef const Tier* tier_named(str name) except NULL
