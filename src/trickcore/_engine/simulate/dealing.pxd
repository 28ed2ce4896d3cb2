# One game's cards, on the plain path. The kernels restate this draw for draw.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy, memmove

from trickcore._engine.base.bits cimport (
    CARD_COUNT, UNKNOWN, Bits, count, lowest_bit, minus, nth, remove, store_bytes
)
from trickcore._engine.base.interruption cimport Watch
from trickcore._engine.base.rng cimport Rng
from trickcore._engine.knowledge.sampler cimport choose_bins, fill_place, sample_present
from trickcore._engine.rules.deal cimport Dealing, deal
from trickcore._engine.rules.places cimport MAX_PLACES, THE_STOCK
from trickcore._engine.rules.sides cimport find_partner
from trickcore._engine.rules.spec cimport (
    DEAL_MORE, DRAWS, NOBODY, PASSING, TRUMP_FIXED, TRUMP_TURN_UP, RuleSpec, default_dealer, seat_after, uses
)
from trickcore._engine.rules.stages.pass_cards cimport pass_size
from trickcore._engine.rules.state cimport State, moves_in_stage
from trickcore._engine.simulate.dice cimport SLOT_HOLDER, SLOT_SHUFFLE, SLOT_TURN_UP, Dice, roll, stage_slot
from trickcore._engine.simulate.source cimport Source, seed_sample
from trickcore._engine.simulate.tables cimport Pool, PoolGap


cdef inline uint64_t step_over(uint64_t places, uint64_t taken) noexcept nogil:
    """Adds one to each byte that is at least the same byte of `taken`."""
    return places + ((((places | 0x8080808080808080ULL) - taken) >> 7) & 0x0101010101010101ULL)


cdef inline void shuffle_cards(
    const Dice* dice, const uint8_t* cards, int size, uint8_t* order
) noexcept nogil:
    """Each draw is an index among the cards that are left. Undoing the removals, from the last to the first,
    turns it into a place among them all: after draws of 1 and 1, the second steps over the first, to 2. That
    is done for eight at once."""
    cdef uint64_t drawn[CARD_COUNT + 8]  # in every byte
    cdef uint8_t places[CARD_COUNT + 8]
    cdef uint64_t word
    cdef int first, i
    for i in range(size):
        drawn[i] = roll(dice, SLOT_SHUFFLE + i, size - i) * 0x0101010101010101ULL
    for i in range(size, size + 8):
        drawn[i] = 0
    for first in range(0, size, 8):
        word = 0
        for i in range(7, -1, -1):
            word = step_over(word, drawn[first + i]) << 8 | (drawn[first + i] & 255)
        for i in range(first - 1, -1, -1):
            word = step_over(word, drawn[i])
        store_bytes(&places[first], word)
    for i in range(size):
        order[i] = cards[places[i]]


cdef inline void sort_into_gaps(
    const Source* source, const Dice* dice, const uint8_t* bins, uint8_t* order
) noexcept nogil:
    """Each card goes to a gap of its bin, in proportion to the room left there. Think of all the room as one
    row of free places, gap after gap: a card takes one of those in its bin's stretch."""
    cdef const Pool* pool = &source.pool
    cdef int size = pool.size
    cdef uint64_t ends = 0  # a byte for each gap; a ninth ends with the row
    cdef int[MAX_PLACES] filled, first_gap, last_gap
    cdef int end = 0
    cdef int i, gap, start
    cdef uint64_t later
    for gap in range(pool.gap_count):
        filled[gap] = end
        end += pool.gaps[gap].room
        ends |= <uint64_t>end << (8 * gap) if gap < 8 else 0
        last_gap[pool.gaps[gap].bin] = gap
        first_gap[pool.gaps[pool.gap_count - 1 - gap].bin] = pool.gap_count - 1 - gap
    for i in range(size):
        start, end = 0, size - i
        if bins != NULL:
            start = (ends >> (8 * first_gap[bins[i]] - 8)) & 255 if first_gap[bins[i]] else 0
            end = (ends >> (8 * last_gap[bins[i]])) & 255 if last_gap[bins[i]] < 8 else end
        start += roll(dice, SLOT_HOLDER + i, end - start)
        later = step_over(ends, (start + 1) * 0x0101010101010101ULL) - ends
        ends -= later
        gap = lowest_bit(later) >> 3 if later else 8
        order[filled[gap]] = source.cards[i]
        filled[gap] += 1


cdef inline void turn_up_one(const Dice* dice, uint8_t* cards, int size) noexcept nogil:
    """Moves a random one to the end."""
    cdef int chosen = roll(dice, SLOT_TURN_UP, size)
    cdef int card = cards[chosen]
    memmove(&cards[chosen], &cards[chosen + 1], size - chosen - 1)
    cards[size - 1] = card


cdef inline void arrange_pool(
    const Source* source, const Dice* dice, const uint8_t* bins, uint8_t* order
) noexcept nogil:
    """Lists the cards of each gap in turn. With only one bin, `bins` is NULL."""
    cdef const RuleSpec* spec = source.spec
    cdef uint8_t unshuffled[CARD_COUNT]
    cdef const PoolGap* gap
    cdef int i, size
    if source.is_shuffled:
        shuffle_cards(dice, source.cards, source.pool.size, order)
        return
    sort_into_gaps(source, dice, bins, order)
    cdef int shown_from = NOBODY
    if source.is_fresh and spec.trump_source != TRUMP_FIXED:
        shown_from = THE_STOCK if spec.trump_source == TRUMP_TURN_UP else default_dealer(spec)
    for i in range(source.pool.gap_count):
        gap = &source.pool.gaps[i]
        if gap.place == shown_from:
            turn_up_one(dice, order, gap.room)
        if gap.place == THE_STOCK and uses(spec, DRAWS | DEAL_MORE):
            size = gap.room - (gap.place == shown_from)
            memcpy(unshuffled, order, size)
            shuffle_cards(dice, unshuffled, size, order)
        order += gap.room


cdef inline void lay_down_unseen(const Source* source, const Dice* dice, State* state) noexcept nogil:
    """While the passing goes on, each card that was laid down unseen is any of the hand's unknown ones."""
    cdef const RuleSpec* spec = source.spec
    cdef uint8_t* passed = &state.moves[state.stage_starts[state.stage]]
    cdef Bits unknown
    cdef int move, giver
    for move in range(moves_in_stage(state, state.stage)):
        if passed[move] == UNKNOWN:
            giver = seat_after(spec, state.dealer, 1 + move // pass_size(spec))
            unknown = minus(state.hands[giver], source.state.hands[giver])
            passed[move] = nth(unknown, roll(dice, stage_slot(state.stage, move), count(unknown)))
            remove(&state.hands[giver], passed[move])


cdef inline void deal_from_bins(
    const Source* source, const Dice* dice, const uint8_t* bins, State* state
) noexcept nogil:
    cdef uint8_t order[CARD_COUNT]
    cdef const PoolGap* gap
    cdef int used = 0
    cdef int i
    arrange_pool(source, dice, bins if source.pool.bin_count > 1 else NULL, order)
    state[0] = source.state
    for i in range(source.pool.gap_count):
        gap = &source.pool.gaps[i]
        fill_place(source.sampler, gap.place, &order[used], gap.room, state)
        used += gap.room
    if state.phase == PASSING:
        lay_down_unseen(source, dice, state)
    if state.has_secret_sides:
        find_partner(source.spec, state)


cdef inline int deal_sample(
    const Source* source, const Dice* dice, Rng* rng, State* state, Watch* watch
) except -1 nogil:
    cdef uint8_t bins[CARD_COUNT]
    if source.sampler.rejection != NULL:
        sample_present(source.sampler, rng, state, watch)
        return 0
    if source.pool.bin_count > 1:
        choose_bins(source.sampler, rng, 1, bins, 1)
    deal_from_bins(source, dice, bins, state)
    return 0


cdef inline int deal_game(
    const Source* source, uint64_t number, const Dice* dice, Rng* rng, State* state, Watch* watch
) except -1 nogil:
    """For a sample, it seeds the generator, with which sample_past() can go on."""
    cdef uint8_t order[CARD_COUNT]
    if source.sampler != NULL:
        seed_sample(source, number, rng)
        return deal_sample(source, dice, rng, state, watch)
    if source.is_fresh:
        arrange_pool(source, dice, NULL, order)
        deal(source.spec, state, order, Dealing(default_dealer(source.spec), NULL))
    else:
        state[0] = source.state
    return 0
