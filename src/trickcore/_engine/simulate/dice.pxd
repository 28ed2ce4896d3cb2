# The random numbers of simulate, which the plain path shares with the kernels. kernels/dice.h explains them.

from libc.stdint cimport uint64_t


cdef extern from "simulate/kernels/dice.h" nogil:
    enum:
        MAX_LANES "TC_MAX_LANES"
        SLOT_HOLDER "TC_SLOT_HOLDER"
        SLOT_TURN_UP "TC_SLOT_TURN_UP"
        SLOT_SHUFFLE "TC_SLOT_SHUFFLE"
        SLOT_PLAY "TC_SLOT_PLAY"
        SLOT_ASIDE "TC_SLOT_ASIDE"

    ctypedef struct Dice "tc_dice":
        uint64_t stream
        int lane, forced_slot, forced_index

    int roll "tc_roll"(const Dice* dice, int slot, int bound)
    int decide "tc_decide"(const Dice* dice, int slot, int moves)
    int stage_slot "tc_stage_slot"(int stage, int moves_made)
