# The solver's memory of the starts of tricks, as DDS keeps it. A result holds for every position in which
# each seat has as many cards of each kind, and in which the cards whose ranks decided it lie with the same
# seats.
#
# The first condition is hashed into a key. Under each key is a list of patterns for the second. Those number
# the cards that are still in play from 0, so a queen is the same as an ace once the ace and the king have
# gone.

from libc.stdint cimport int16_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free, malloc, realloc
from libc.string cimport memcpy, memset

from trickcore._engine.base.bits cimport highest_bit


cdef enum:
    FIRST_CAPACITY = 1 << 6
    MOST_TRICKS = 32  # of the 64 cards that the solver can hold
    # 16 and 40 MiB, which leaves 8 of 64 for the lists' last move, and later for forget_endings().
    MOST_LISTS = 1 << 20
    MOST_PATTERNS = 5 << 18
    FEWER_PATTERNS = 5 << 17  # beside transpositions, which take 20 MiB as they grow
    MOST_MOVED = 1 << 16


cdef struct Pattern:
    uint64_t decisive  # in each group, from the lowest card whose rank mattered up
    uint64_t owners[2]  # of those cards, the two low bits of their seats
    int16_t lower  # bounds on what is still to be gained
    int16_t upper
    uint8_t tricks_left


cdef struct PatternList:
    uint64_t key  # or 0 for an empty place
    uint32_t start
    uint32_t size  # it has room up to the next power of two


cdef struct Patterns:
    # Both arrays grow as needed. When either is at its limit and full, most is forgotten.
    PatternList* lists
    uint32_t list_count
    uint32_t list_capacity
    Pattern* store
    uint32_t store_used
    uint32_t store_capacity
    uint32_t most_patterns


cdef inline bint clear_patterns(Patterns* table, uint32_t most_patterns) noexcept nogil:
    """Takes a blank table, or a used one whose store it keeps. False if memory runs out."""
    free(table.lists)
    table.lists = <PatternList*>calloc(FIRST_CAPACITY, sizeof(PatternList))
    table.list_capacity, table.list_count, table.store_used = FIRST_CAPACITY, 0, 0
    if table.most_patterns != most_patterns or table.store == NULL:
        free(table.store)
        table.store = <Pattern*>calloc(FIRST_CAPACITY, sizeof(Pattern))
        table.store_capacity, table.most_patterns = FIRST_CAPACITY, most_patterns
    return table.lists != NULL and table.store != NULL


cdef inline void close_patterns(Patterns* table) noexcept nogil:
    free(table.lists)
    free(table.store)
    memset(table, 0, sizeof(Patterns))


cdef inline PatternList* list_for(const Patterns* table, uint64_t key) noexcept nogil:
    """The key's list, or the empty place where it would go."""
    cdef uint32_t place = (key >> 32) & (table.list_capacity - 1)
    while table.lists[place].key != key and table.lists[place].key:
        place = (place + 1) & (table.list_capacity - 1)
    return &table.lists[place]


cdef inline bint matches(const Pattern* pattern, const uint64_t* owners) noexcept nogil:
    return not ((pattern.owners[0] ^ owners[0]) | (pattern.owners[1] ^ owners[1])) & pattern.decisive


cdef inline bint grow_lists(Patterns* table) noexcept nogil:
    cdef PatternList* old = table.lists
    cdef uint32_t size = table.list_capacity
    cdef uint32_t i
    if size >= MOST_LISTS:
        return False
    cdef PatternList* lists = <PatternList*>calloc(2 * size, sizeof(PatternList))
    if lists == NULL:
        return False
    table.lists, table.list_capacity = lists, 2 * size
    for i in range(size):
        if old[i].key:
            list_for(table, old[i].key)[0] = old[i]
    free(old)
    return True


cdef inline bint grow_store(Patterns* table) noexcept nogil:
    """A large store takes all its room at once, since to move it would need room for two."""
    cdef uint32_t size = (
        2 * table.store_capacity if table.store_capacity < MOST_MOVED else table.most_patterns
    )
    if size <= table.store_capacity:
        return False
    cdef Pattern* store = <Pattern*>realloc(table.store, size * sizeof(Pattern))
    if store == NULL:
        return False
    table.store, table.store_capacity = store, size
    return True


cdef inline bint make_room(Patterns* table, uint32_t patterns) noexcept nogil:
    """For one more list, and that many patterns."""
    while table.store_used + patterns > table.store_capacity:
        if not grow_store(table):
            return False
    return 4 * table.list_count < 3 * table.list_capacity or grow_lists(table)


cdef inline uint32_t room_of(const PatternList* found) noexcept nogil:
    return 1 << highest_bit(2 * found.size - 1)


cdef inline void forget_endings(Patterns* table) noexcept nogil:
    """Keeps the positions with the most tricks left, which cost the most to solve, in up to an eighth of the
    room."""
    cdef uint32_t room[MOST_TRICKS + 1]  # by the tricks left
    cdef uint32_t most = min(table.list_capacity, table.store_capacity) >> 3
    cdef uint32_t used = 0
    cdef uint32_t count = 0
    cdef int fewest = MOST_TRICKS + 1
    cdef PatternList* found
    cdef uint32_t i
    memset(room, 0, sizeof(room))
    for i in range(table.list_capacity):
        if table.lists[i].key:
            room[table.store[table.lists[i].start].tricks_left] += room_of(&table.lists[i])
    while fewest and room[fewest - 1] <= most:
        fewest -= 1
        most -= room[fewest]
        used += room[fewest]
    cdef Pattern* patterns = <Pattern*>malloc(used * (sizeof(Pattern) + sizeof(PatternList)))
    cdef PatternList* lists = <PatternList*>(patterns + used) if patterns != NULL else NULL
    table.store_used = 0
    for i in range(table.list_capacity if patterns != NULL else 0):
        found = &table.lists[i]
        if found.key and table.store[found.start].tricks_left >= fewest:
            memcpy(patterns + table.store_used, table.store + found.start, found.size * sizeof(Pattern))
            lists[count] = PatternList(found.key, table.store_used, found.size)
            count += 1
            table.store_used += room_of(found)
    memset(table.lists, 0, table.list_capacity * sizeof(PatternList))
    table.list_count = count
    for i in range(count):
        list_for(table, lists[i].key)[0] = lists[i]
        memcpy(table.store + lists[i].start, patterns + lists[i].start, lists[i].size * sizeof(Pattern))
    free(patterns)


cdef inline void add_pattern(Patterns* table, uint64_t key, Pattern pattern) noexcept nogil:
    cdef PatternList* found = list_for(table, key)
    cdef uint32_t size = found.size
    cdef Pattern* other
    cdef uint32_t i
    for i in range(size):
        other = &table.store[found.start + i]
        if other.decisive == pattern.decisive and matches(other, pattern.owners):
            other.lower, other.upper = max(other.lower, pattern.lower), min(other.upper, pattern.upper)
            return
    if not size & (size - 1):
        if not make_room(table, max(2 * size, <uint32_t>1)):
            forget_endings(table)
        found = list_for(table, key)
        size = found.size
        memcpy(&table.store[table.store_used], &table.store[found.start], size * sizeof(Pattern))
        found.key, found.start = key, table.store_used
        table.store_used += max(2 * size, <uint32_t>1)
        table.list_count += not size
    table.store[found.start + size] = pattern
    found.size += 1
