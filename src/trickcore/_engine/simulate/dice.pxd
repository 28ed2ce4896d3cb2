# The random numbers of simulate, for one game at a time. kernels/dice.h explains them.

from libc.stdint cimport uint32_t, uint64_t


cdef extern from "simulate/kernels/dice.h" nogil:
    enum:
        MAX_LANES "TC_MAX_LANES"
        SLOT_HOLDER "TC_SLOT_HOLDER"
        SLOT_TURN_UP "TC_SLOT_TURN_UP"
        SLOT_SHUFFLE "TC_SLOT_SHUFFLE"
        SLOT_PLAY "TC_SLOT_PLAY"
        SLOT_STAGE "TC_SLOT_STAGE"
        SLOT_SLIP "TC_SLOT_SLIP"
        SLOT_ASIDE "TC_SLOT_ASIDE"

    ctypedef struct RunDice "tc_dice":
        uint64_t stream
        int lane, forced_slot, forced_index

    const uint32_t* factor_at "tc_factor_at"(unsigned int lane)
    uint32_t slot_key "tc_slot_key"(const RunDice* dice, int slot)
    int stage_slot "tc_stage_slot"(int stage, int moves_made)


cdef struct Dice:
    RunDice run
    uint32_t factor
    uint32_t keys[<int>SLOT_STAGE]  # those of the deal and the cards, which every game of the run needs


cdef inline void open_dice(Dice* dice, RunDice run) noexcept nogil:
    cdef int slot
    dice.run, dice.factor = run, factor_at(run.lane)[0]
    for slot in range(<int>SLOT_STAGE):
        dice.keys[slot] = slot_key(&run, slot)


cdef inline int roll(const Dice* dice, unsigned int slot, uint32_t bound) noexcept nogil:
    cdef uint32_t key = dice.keys[slot] if slot < <unsigned int>SLOT_STAGE else slot_key(&dice.run, slot)
    return (((key * dice.factor) >> 8) * bound) >> 24


cdef inline int decide(const Dice* dice, int slot, int moves) noexcept nogil:
    return dice.run.forced_index if slot == dice.run.forced_slot else roll(dice, slot, moves)
