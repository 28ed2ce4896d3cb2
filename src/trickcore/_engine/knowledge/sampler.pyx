"""Draws deals, exactly uniformly, from those that look the same from one seat.

The ways to place the unseen cards are counted once per view. A sample is then one random number below
that count, decoded card by card. Only a view with too many unlike hands to count needs more than one try:
see rejection.pyx.
"""

from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy

from trickcore._engine.base.bits cimport (
    CARD_COUNT, Bits, count, either, has, highest_bit, is_empty, minus, nothing, overlap, pop_first, same
)
from trickcore._engine.base.interruption cimport Watch, report_work
from trickcore._engine.base.rng cimport Rng, next_word, shuffle
from trickcore._engine.knowledge.assumptions cimport Assumptions, assume
from trickcore._engine.knowledge.deduction cimport find_knowledge
from trickcore._engine.knowledge.history cimport sample_draws
from trickcore._engine.knowledge.rejection cimport MAX_TABLE, new_rejection, try_to_fill
from trickcore._engine.rules.places cimport (
    MAX_PLACES, THE_DISCARDS, THE_STOCK, Knowledge, Place, next_filling
)
from trickcore._engine.rules.sides cimport find_partner
from trickcore._engine.rules.spec cimport DRAWS, SHOWN_DRAWS, RuleSpec, uses
from trickcore._engine.rules.stage_kind cimport StageKind, kind_at, open_kind
from trickcore._engine.rules.state cimport State, cards_at, first_discard


cdef enum:
    MAX_WORDS = 4  # 78 cards in nine places need 248 bits
    MAX_SAMPLES = 64
    ROOM_BITS = 7  # nine places fit a word
    WORK_OF_A_TRY = 16


cdef int list_gaps(const Knowledge* knowledge, Gap* gaps) noexcept nogil:
    """Lists the places with room, and returns how many; or -1 if the seen cards break the rules."""
    cdef const Place* place
    cdef int size = 0
    cdef int i, room
    for i in range(MAX_PLACES):
        place = &knowledge.places[i]
        room = place.size - count(place.known)
        if room < 0 or overlap(place.known, place.lacking):
            return -1
        if room:
            gaps[size].place, gaps[size].room = i, room
            gaps[size].allowed = minus(knowledge.pool, place.lacking)
            size += 1
    return size


cdef bint can_be_placed(const Knowledge* knowledge) noexcept nogil:
    """By Hall's theorem, the hidden cards fit if every set of gaps can be filled."""
    cdef Gap gaps[MAX_PLACES]
    cdef int size = list_gaps(knowledge, gaps)
    cdef int chosen, i, room
    cdef Bits allowed
    if size < 0:
        return False
    for chosen in range(1, 1 << size):
        room = 0
        allowed = nothing()
        for i in range(size):
            if (chosen >> i) & 1:
                room += gaps[i].room
                allowed = either(allowed, gaps[i].allowed)
        if count(allowed) < room:
            return False
    return True


cdef double table_size_for(const Sampler* sampler) noexcept nogil:
    cdef double size = 1
    cdef int i
    for i in range(sampler.bin_count):
        size *= sampler.bin_room[i] + 1
    return size


cdef void form_bins(Sampler* sampler, Bits* allowed) noexcept nogil:
    """Gaps that allow the same cards share a bin."""
    cdef int gap, bin
    for gap in range(sampler.gap_count):
        bin = 0
        while bin < sampler.bin_count and not same(allowed[bin], sampler.gaps[gap].allowed):
            bin += 1
        sampler.bin_count = max(sampler.bin_count, bin + 1)
        sampler.bin_of[gap], allowed[bin] = bin, sampler.gaps[gap].allowed
        sampler.bin_room[bin] += sampler.gaps[gap].room


cdef inline bint add_overflows(uint64_t* total, const uint64_t* more, int words) noexcept nogil:
    cdef uint64_t carry = 0
    cdef uint64_t term
    cdef int i
    for i in range(words):
        term = more[i] + carry
        total[i] += term
        carry = (term < carry) | (total[i] < term)
    return carry


cdef inline void subtract(uint64_t* total, const uint64_t* amount, uint64_t mask, int words) noexcept nogil:
    """The mask is all ones, or zero to take nothing off."""
    cdef uint64_t borrow = 0
    cdef uint64_t term
    cdef int i
    for i in range(words):
        term = (amount[i] & mask) + borrow
        borrow = (term < borrow) | (total[i] < term)
        total[i] -= term


cdef inline bint is_below(const uint64_t* a, const uint64_t* b, int words) noexcept nogil:
    cdef int i = words - 1
    while i and a[i] == b[i]:
        i -= 1
    return a[i] < b[i]


cdef inline bint count_ways(Sampler* sampler, int words) noexcept nogil:
    """Fills the zeroed table, unless a count needs more words."""
    cdef int room[MAX_PLACES]
    cdef uint64_t* ways = sampler.ways
    cdef int cards = 0
    cdef int index, i
    for i in range(sampler.bin_count):
        room[i] = 0
    ways[0] = 1
    for index in range(1, sampler.table_size):
        cards += next_filling(room, sampler.bin_room)
        for i in range(sampler.bin_count):
            if room[i] and (sampler.bins_for[cards - 1] >> i) & 1:
                if add_overflows(ways + index * words, ways + (index - sampler.stride[i]) * words, words):
                    return False
    return True


cdef Sampler* new_sampler(
    const RuleSpec* spec, const State* view, int viewer, const Assumptions* assumed
) noexcept nogil:
    """A sampler for a view that is possible, given any assumptions; or NULL if memory runs out."""
    cdef Sampler* sampler = <Sampler*>calloc(1, sizeof(Sampler))
    cdef Bits allowed[MAX_PLACES]
    cdef Knowledge knowledge
    cdef int card, i
    if sampler == NULL:
        return NULL
    sampler.spec = spec
    sampler.view = view[0]
    sampler.viewer = viewer
    find_knowledge(spec, view, &knowledge)
    if assumed != NULL:
        sampler.assumed = assumed[0]
        assume(assumed, &knowledge)
        for i in range(spec.players):
            sampler.view.hands[i] = either(view.hands[i], assumed.held[i])
    sampler.gap_count = list_gaps(&knowledge, sampler.gaps)
    form_bins(sampler, allowed)
    while not is_empty(knowledge.pool):
        card = pop_first(&knowledge.pool)
        sampler.pool[sampler.pool_size] = card
        for i in range(sampler.bin_count):
            sampler.bins_for[sampler.pool_size] |= has(allowed[i], card) << i
        sampler.pool_size += 1
    if sampler.bin_count < 2:
        return sampler
    if table_size_for(sampler) > MAX_TABLE:
        sampler.rejection = new_rejection(
            sampler.bins_for, sampler.pool_size, sampler.bin_room, sampler.bin_count
        )
        if sampler.rejection == NULL:
            free(sampler)
            return NULL
        return sampler

    sampler.table_size = 1
    for i in range(sampler.bin_count):
        sampler.stride[i] = sampler.table_size
        sampler.table_size *= sampler.bin_room[i] + 1
    while True:
        sampler.words += 1
        sampler.ways = <uint64_t*>calloc(sampler.table_size * sampler.words, sizeof(uint64_t))
        if sampler.ways == NULL:
            free(sampler)
            return NULL
        # The literal lets the compiler drop the loops over words in the usual case.
        if count_ways(sampler, 1) if sampler.words == 1 else count_ways(sampler, sampler.words):
            return sampler
        free(sampler.ways)


cdef void free_sampler(Sampler* sampler) noexcept nogil:
    if sampler != NULL:
        free(sampler.ways)
        free(sampler.rejection)
        free(sampler)


cdef inline void draw_below(Rng* rng, const uint64_t* bound, uint64_t* number, int words) noexcept nogil:
    cdef int top = words - 1
    cdef int i
    while not bound[top]:
        number[top] = 0
        top -= 1
    while True:
        for i in range(top + 1):
            number[i] = next_word(rng)
        number[top] >>= 63 - highest_bit(bound[top])
        if is_below(number, bound, words):
            return


cdef struct Decoding:
    # A sample's number among the ways that are left, and the room that those fill.
    uint64_t number[MAX_WORDS]
    uint64_t rooms  # ROOM_BITS for each bin
    Py_ssize_t index


cdef struct Option:
    # A bin that may take the card in hand.
    uint64_t room_bits
    uint64_t one_card
    Py_ssize_t stride
    int bin


cdef inline int decode_card(
    const uint64_t* table, const Option* options, int size, Decoding* sample, int words
) noexcept nogil:
    """The ways are in order of this card's bin, so the number passes each bin whose ways it exceeds. Which is
    a coin toss, so this uses masks and no branch."""
    cdef uint64_t passes = ~<uint64_t>0
    cdef uint64_t has_room
    cdef const uint64_t* ways
    cdef Py_ssize_t chosen = 0
    cdef int i
    for i in range(size - 1):
        has_room = -<uint64_t>(sample.rooms & options[i].room_bits != 0)
        ways = table + (sample.index - (options[i].stride & has_room)) * words
        passes &= ~(has_room & -<uint64_t>is_below(sample.number, ways, words))
        subtract(sample.number, ways, passes & has_room, words)
        chosen += passes & 1
    sample.index -= options[chosen].stride
    sample.rooms -= options[chosen].one_card
    return options[chosen].bin


cdef inline void decode_samples(
    const Sampler* sampler, Rng* rngs, int wanted, uint8_t* bins, int stride, int words
) noexcept nogil:
    cdef Decoding samples[MAX_SAMPLES]
    cdef Option options[MAX_PLACES]
    cdef const uint64_t* table = sampler.ways
    cdef uint64_t rooms = 0
    cdef uint64_t one_card
    cdef int card, i, size
    for i in range(sampler.bin_count):
        rooms |= <uint64_t>sampler.bin_room[i] << (ROOM_BITS * i)
    for i in range(wanted):
        samples[i].index, samples[i].rooms = sampler.table_size - 1, rooms
        draw_below(&rngs[i], table + samples[i].index * words, samples[i].number, words)
    for card in range(sampler.pool_size - 1, -1, -1):
        size = 0
        for i in range(sampler.bin_count):
            one_card = <uint64_t>1 << (ROOM_BITS * i)
            options[size] = Option(one_card * ((1 << ROOM_BITS) - 1), one_card, sampler.stride[i], i)
            size += (sampler.bins_for[card] >> i) & 1
        # Each sample is one long chain, so they take turns.
        for i in range(wanted):
            bins[card * stride + i] = decode_card(table, options, size, &samples[i], words)


cdef void choose_bins(
    const Sampler* sampler, Rng* rngs, int wanted, uint8_t* bins, int stride
) noexcept nogil:
    if sampler.words == 1:
        decode_samples(sampler, rngs, wanted, bins, stride, 1)
    else:
        decode_samples(sampler, rngs, wanted, bins, stride, sampler.words)


cdef inline void fill_bins(
    const Sampler* sampler, Rng* rng, uint8_t[MAX_PLACES][CARD_COUNT] bins, int words
) noexcept nogil:
    """Decodes a lone sample. With no others to take turns with, branches are quicker than masks."""
    cdef uint64_t number[MAX_WORDS]
    cdef int room[MAX_PLACES]
    cdef int index = sampler.table_size - 1
    cdef const uint64_t* ways
    cdef int card, i
    memcpy(room, sampler.bin_room, sizeof(room))
    draw_below(rng, sampler.ways + index * words, number, words)
    for card in range(sampler.pool_size - 1, -1, -1):
        for i in range(sampler.bin_count):
            if room[i] and (sampler.bins_for[card] >> i) & 1:
                ways = sampler.ways + (index - sampler.stride[i]) * words
                if is_below(number, ways, words):
                    room[i] -= 1
                    bins[i][room[i]] = sampler.pool[card]
                    index -= sampler.stride[i]
                    break
                subtract(number, ways, ~<uint64_t>0, words)


cdef void fill_place(
    const Sampler* sampler, int place, const uint8_t* cards, int size, State* state
) noexcept nogil:
    if place == THE_DISCARDS:
        memcpy(&state.moves[first_discard(sampler.spec, state)], cards, size)
    elif place == THE_STOCK:
        memcpy(&state.stock[state.drawn], cards, size)
    else:
        state.hands[place] = either(sampler.view.hands[place], cards_at(cards, size))


cdef bint place_cards(const Sampler* sampler, Rng* rng, State* state) noexcept nogil:
    cdef uint8_t bins[MAX_PLACES][CARD_COUNT]
    cdef int left[MAX_PLACES]
    cdef const Gap* gap
    cdef uint8_t* cards
    cdef int i, bin
    if sampler.bin_count < 2:
        memcpy(bins[0], sampler.pool, sampler.pool_size)
    elif sampler.rejection != NULL:
        if not try_to_fill(sampler.rejection, sampler.pool, rng, bins):
            return False
    elif sampler.words == 1:
        fill_bins(sampler, rng, bins, 1)
    else:
        fill_bins(sampler, rng, bins, sampler.words)
    memcpy(left, sampler.bin_room, sizeof(left))
    for i in range(sampler.gap_count):
        gap = &sampler.gaps[i]
        bin = sampler.bin_of[i]
        if left[bin] == sampler.bin_room[bin] and (gap.place >= THE_STOCK or gap.room < left[bin]):
            shuffle(rng, bins[bin], left[bin])
        cards = &bins[bin][sampler.bin_room[bin] - left[bin]]
        left[bin] -= gap.room
        fill_place(sampler, gap.place, cards, gap.room, state)
    return True


cdef int64_t sample_present(const Sampler* sampler, Rng* rng, State* state, Watch* watch) except -1 nogil:
    """Fills in the hands, the cards laid down, the undrawn stock and the sides: all that the rest of the
    deal needs. Returns the work that went into rejected tries."""
    cdef int64_t wasted = 0
    state[0] = sampler.view
    while not place_cards(sampler, rng, state):
        wasted += WORK_OF_A_TRY
        report_work(watch, WORK_OF_A_TRY)
    cdef const StageKind* kind = open_kind(sampler.spec, state)
    if kind != NULL and kind.sample_present != NULL:
        kind.sample_present(sampler.spec, &sampler.view, sampler.viewer, rng, state)
    if state.has_secret_sides:
        find_partner(sampler.spec, state)
    return wasted


cdef void sample_past(const Sampler* sampler, Rng* rng, State* state) noexcept nogil:
    """Decides which of the other seats' cards were drawn or passed, and when, so that the history replays."""
    cdef const RuleSpec* spec = sampler.spec
    cdef int index
    if state.drawn and uses(spec, DRAWS) and not uses(spec, SHOWN_DRAWS):
        sample_draws(spec, sampler.viewer, rng, state)
    for index in range(spec.stage_count - 1, -1, -1):
        if not kind_at(spec, index).is_aloud:
            kind_at(spec, index).sample_past(spec, sampler.viewer, rng, state)
