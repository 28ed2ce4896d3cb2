"""Draws deals, exactly uniformly, from those that look the same from one seat.

The ways to place the unseen cards are counted once per view. A sample is then one random number below
that count, decoded card by card. Only a view with too many unlike hands to count needs more than one try.
"""

from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy

from trickcore._engine.base.bits cimport (
    CARD_COUNT, UNKNOWN, Bits, both, count, either, has, highest_bit, is_empty, minus, nothing, only, overlap,
    pop_first
)
from trickcore._engine.base.interruption cimport Watch, report_work
from trickcore._engine.base.rng cimport Rng, below, next_word, shuffle, swap
from trickcore._engine.knowledge.visibility cimport ruled_out
from trickcore._engine.rules.state cimport (
    MAX_PLAYERS, NOBODY, TRUMP_DEALERS_LAST, TRUMP_TURN_UP, RuleSpec, State, cards_at, discard_count,
    draws_cards, hand_size_of, leader_of, play_count, plays_of, seat_after, winner_of
)


cdef enum:
    MAX_WORDS = 4  # 78 cards in nine places need 248 bits
    MAX_TABLE = 1 << 18
    WORK_OF_A_TRY = 16
    DEALT = 255  # in place of a position in the stock, for a card of the opening hand


cdef void find_hidden(const RuleSpec* spec, const State* view, Hidden* hidden) noexcept nogil:
    cdef Bits placed = either(cards_at(view.moves, view.move_count), only(view.turn_up))
    cdef int seat
    for seat in range(spec.players):
        placed = either(placed, view.hands[seat])
    hidden.pool = minus(spec.trick.deck, placed)
    ruled_out(spec, view, hidden.lacking)


cdef int list_places(
    const RuleSpec* spec, const State* view, int viewer, const Hidden* hidden, Place* places
) noexcept nogil:
    """Lists the places with room, and returns how many; or -1 if the seen cards break the rules."""
    cdef Bits pool = hidden.pool
    cdef int left = count(pool)
    cdef int size = 0
    cdef int seat, room
    for seat in range(spec.players):
        room = hand_size_of(spec, view, seat) - count(view.hands[seat])
        if room < 0 or overlap(view.hands[seat], hidden.lacking[seat]):
            return -1
        if room:
            places[size].seat, places[size].room = seat, room
            places[size].allowed = minus(pool, hidden.lacking[seat])
            size += 1
            left -= room
    if left:
        places[size].seat, places[size].room, places[size].allowed = NOBODY, left, pool
        if view.soloist != NOBODY and viewer != view.soloist:
            places[size].allowed = minus(pool, spec.undiscardable)
        size += 1
    return size


cdef bint is_possible(const RuleSpec* spec, const State* view, int viewer) noexcept nogil:
    """Whether any deal looks like this."""
    cdef Hidden hidden
    find_hidden(spec, view, &hidden)
    return can_be_placed(spec, view, viewer, &hidden)


cdef bint can_be_placed(
    const RuleSpec* spec, const State* view, int viewer, const Hidden* hidden
) noexcept nogil:
    """By Hall's theorem, the hidden cards fit if every set of places can be filled."""
    cdef Place places[MAX_PLACES]
    cdef int size = list_places(spec, view, viewer, hidden, places)
    cdef int chosen, i, room
    cdef Bits allowed
    if size < 0:
        return False
    for chosen in range(1, 1 << size):
        room = 0
        allowed = nothing()
        for i in range(size):
            if (chosen >> i) & 1:
                room += places[i].room
                allowed = either(allowed, places[i].allowed)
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
    """Merges places that allow the same cards. If the table would still be too large, as it can be with
    six or more hands, it merges the closest ones too; samples that misuse those are drawn again."""
    cdef int a, b, gap, least, last
    cdef int keep = 0
    cdef int drop = 0
    sampler.bin_count = sampler.place_count
    for a in range(sampler.place_count):
        sampler.bin_of[a] = a
        sampler.bin_room[a] = sampler.places[a].room
        allowed[a] = sampler.places[a].allowed
    while sampler.bin_count > 1:
        least = CARD_COUNT + 1
        for a in range(sampler.bin_count):
            for b in range(a):
                gap = count(minus(either(allowed[a], allowed[b]), both(allowed[a], allowed[b])))
                if gap < least:
                    least, keep, drop = gap, b, a
        if least and table_size_for(sampler) <= MAX_TABLE:
            return
        sampler.rejects |= least > 0
        sampler.bin_count -= 1
        last = sampler.bin_count
        sampler.bin_room[keep] += sampler.bin_room[drop]
        allowed[keep] = either(allowed[keep], allowed[drop])
        sampler.bin_room[drop] = sampler.bin_room[last]
        allowed[drop] = allowed[last]
        for a in range(sampler.place_count):
            if sampler.bin_of[a] == drop:
                sampler.bin_of[a] = keep
            elif sampler.bin_of[a] == last:
                sampler.bin_of[a] = drop


cdef inline bint add_overflows(uint64_t* total, const uint64_t* more, int words) noexcept nogil:
    cdef uint64_t carry = 0
    cdef uint64_t term
    cdef int i
    for i in range(words):
        term = more[i] + carry
        total[i] += term
        carry = (term < carry) | (total[i] < term)
    return carry


cdef inline void subtract(uint64_t* total, const uint64_t* amount, int words) noexcept nogil:
    cdef uint64_t borrow = 0
    cdef uint64_t term
    cdef int i
    for i in range(words):
        term = amount[i] + borrow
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
        i = 0
        while room[i] == sampler.bin_room[i]:
            cards -= room[i]
            room[i] = 0
            i += 1
        room[i] += 1
        cards += 1
        for i in range(sampler.bin_count):
            if room[i] and (sampler.bins_for[cards - 1] >> i) & 1:
                if add_overflows(ways + index * words, ways + (index - sampler.stride[i]) * words, words):
                    return False
    return True


cdef Sampler* new_sampler(const RuleSpec* spec, const State* view, int viewer) noexcept nogil:
    """A sampler for a view that is possible, or NULL if memory runs out."""
    cdef Sampler* sampler = <Sampler*>calloc(1, sizeof(Sampler))
    cdef Bits allowed[MAX_PLACES]
    cdef Hidden hidden
    cdef int card, i
    if sampler == NULL:
        return NULL
    sampler.spec = spec
    sampler.view = view[0]
    sampler.viewer = viewer
    find_hidden(spec, view, &hidden)
    sampler.place_count = list_places(spec, view, viewer, &hidden, sampler.places)
    form_bins(sampler, allowed)
    while not is_empty(hidden.pool):
        card = pop_first(&hidden.pool)
        sampler.pool[sampler.pool_size] = card
        for i in range(sampler.bin_count):
            sampler.bins_for[sampler.pool_size] |= has(allowed[i], card) << i
        sampler.pool_size += 1
    if sampler.bin_count < 2:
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


cdef inline void fill_bins(
    const Sampler* sampler, Rng* rng, uint8_t[MAX_PLACES][CARD_COUNT] bins, int words
) noexcept nogil:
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
                subtract(number, ways, words)


cdef bint place_cards(const Sampler* sampler, Rng* rng, State* state) noexcept nogil:
    cdef uint8_t bins[MAX_PLACES][CARD_COUNT]
    cdef int used[MAX_PLACES]
    cdef const Place* place
    cdef uint8_t* cards
    cdef Bits chosen
    cdef int i, bin
    if sampler.bin_count < 2:
        memcpy(bins[0], sampler.pool, sampler.pool_size)
    elif sampler.words == 1:
        fill_bins(sampler, rng, bins, 1)
    else:
        fill_bins(sampler, rng, bins, sampler.words)
    for bin in range(sampler.bin_count):
        used[bin] = 0
    for i in range(sampler.place_count):
        place = &sampler.places[i]
        bin = sampler.bin_of[i]
        if not used[bin] and (place.seat == NOBODY or place.room < sampler.bin_room[bin]):
            shuffle(rng, bins[bin], sampler.bin_room[bin])
        cards = &bins[bin][used[bin]]
        used[bin] += place.room
        chosen = cards_at(cards, place.room)
        if not is_empty(minus(chosen, place.allowed)):
            return False
        if place.seat != NOBODY:
            state.hands[place.seat] = either(sampler.view.hands[place.seat], chosen)
        elif state.soloist != NOBODY:
            memcpy(&state.moves[state.bid_count], cards, place.room)
        else:
            memcpy(&state.stock[state.drawn], cards, place.room)
    return True


cdef int64_t sample_present(const Sampler* sampler, Rng* rng, State* state, Watch* watch) except -1 nogil:
    """Fills in the hands, the discards and the undrawn stock: all that the rest of the deal needs. Returns
    the work that went into rejected tries."""
    cdef int64_t wasted = 0
    state[0] = sampler.view
    while not place_cards(sampler, rng, state):
        wasted += WORK_OF_A_TRY
        report_work(watch, WORK_OF_A_TRY)
    return wasted


cdef void sample_past(const Sampler* sampler, Rng* rng, State* state) noexcept nogil:
    """Decides which of the other seats' cards were drawn, and when, so that the history replays."""
    if draws_cards(sampler.spec):
        sample_draws(sampler.spec, sampler.viewer, rng, state)
    elif state.soloist != NOBODY and state.soloist == sampler.viewer:
        shuffle(rng, state.stock, state.drawn)
    elif state.soloist != NOBODY:
        sample_monte(sampler.spec, rng, state)


cdef void sample_monte(const RuleSpec* spec, Rng* rng, State* state) noexcept nogil:
    """Any of the cards that the soloist has held may have come from the monte."""
    cdef const uint8_t* plays = plays_of(spec, state)
    cdef uint8_t held[CARD_COUNT]
    cdef Bits hand = state.hands[state.soloist]
    cdef int size = discard_count(spec, state)
    cdef int i, play
    memcpy(held, &state.moves[state.bid_count], size)
    while not is_empty(hand):
        held[size] = pop_first(&hand)
        size += 1
    for i in range(state.tricks_done + 1):
        play = i * spec.players + seat_after(spec, state.soloist, spec.players - leader_of(spec, state, i))
        if play < play_count(spec, state):
            held[size] = plays[play]
            size += 1
    for i in range(spec.stock_size):
        swap(held, i, i + below(rng, size - i))
        state.stock[i] = held[i]


cdef struct Slots:
    # The unseen arrivals in a hand that are not yet matched to a card: positions in the stock, or DEALT.
    int size
    uint8_t position[CARD_COUNT >> 1]


cdef inline void match_slot(Slots* slots, Rng* rng, State* state, int card) noexcept nogil:
    cdef int chosen = below(rng, slots.size)
    if slots.position[chosen] != DEALT:
        state.stock[slots.position[chosen]] = card
    slots.size -= 1
    slots.position[chosen] = slots.position[slots.size]


cdef void sample_draws(const RuleSpec* spec, int viewer, Rng* rng, State* state) noexcept nogil:
    """Each card played is equally likely to be any of the unseen arrivals then in that hand. How many
    there are never depends on earlier choices, so every history is equally likely."""
    cdef Slots slots[MAX_PLAYERS]
    cdef const uint8_t* plays = plays_of(spec, state)
    cdef int hidden_draws = min(<int>state.drawn, spec.stock_size - (spec.trump_source == TRUMP_TURN_UP))
    cdef int seat, trick, place, index
    cdef Bits hand
    for seat in range(spec.players):
        slots[seat].size = spec.hand_size - (spec.trump_source == TRUMP_DEALERS_LAST and seat == state.dealer)
        for index in range(spec.hand_size):
            slots[seat].position[index] = DEALT
    for trick in range(state.tricks_done + 1):
        for place in range(spec.players if trick < state.tricks_done else state.trick.size):
            seat = seat_after(spec, leader_of(spec, state, trick), place)
            index = trick * spec.players + place
            if seat != viewer and plays[index] != state.turn_up:
                match_slot(&slots[seat], rng, state, plays[index])
        for place in range(min(spec.players, hidden_draws - trick * spec.players)):
            seat = seat_after(spec, winner_of(state, trick), place)
            if seat != viewer:
                slots[seat].position[slots[seat].size] = trick * spec.players + place
                slots[seat].size += 1
    for seat in range(spec.players):
        hand = minus(state.hands[seat], either(only(state.turn_up), only(UNKNOWN)))
        while seat != viewer and not is_empty(hand):
            match_slot(&slots[seat], rng, state, pop_first(&hand))
