# The rows of the rules of play, in the kernels' form.

from libc.string cimport memcmp, memset

from trickcore._engine.base.bits cimport Bits, both, count, either, first, is_empty, nothing, pop_first, same
from trickcore._engine.rules.spec cimport (
    CALL_CARD, SELECTED_PLAY, TRUMP_FIXED, TRUMP_ORDER, RuleSpec, stage_at, stage_index, uses
)
from trickcore._engine.rules.trick cimport (
    FOLLOW_JASS, FOLLOW_OVERTRUMP, FOLLOW_SUIT, FOLLOW_SUIT_OR_TRUMP, FOLLOW_WIN, NO_GROUP, NO_TRUMP_SUIT,
    ROWS_PER_TRICK, TRUMP_GROUP, Play, Ranking, with_trump
)
from trickcore._engine.simulate.kernel_forms cimport add_in_nibbles, raise_in_nibbles, write_set
from trickcore._engine.simulate.tables cimport (
    TC_ANY_CARD, TC_JASS, TC_MUST_FOLLOW, TC_MUST_OVERTRUMP, TC_MUST_TRUMP, TC_MUST_WIN, TC_SET_BYTES,
    TC_SPARES_PARTNER, TC_TRUMPS, TC_TRUMP_KEY, KernelCards, KernelRanking, KernelRules
)


cdef inline void write_named_cards(
    const RuleSpec* spec, const Bits* first_row, size_t stride, KernelRules* rules, KernelCards* written
) noexcept nogil:
    """Takes a set for each row, that many bytes apart."""
    cdef bint varies = False
    cdef Bits cards
    cdef int row, action
    write_set(spec, first_row[0], written.usual)
    for row in range(spec.row_count):
        varies |= not same((<const Bits*>(<const char*>first_row + row * stride))[0], first_row[0])
    if not varies:
        return
    for row in range(spec.row_count):
        cards = both((<const Bits*>(<const char*>first_row + row * stride))[0], spec.deck)
        while not is_empty(cards):
            action = spec.action_of[pop_first(&cards)]
            rules.unused_rows[action >> 3][row] |= 1 << (action & 7)
    written.by_row = rules.unused_rows
    rules.unused_rows += TC_SET_BYTES


cdef inline bint may_be_trump_suit(const RuleSpec* spec, int suit) noexcept nogil:
    if spec.trump_source != TRUMP_FIXED or uses(spec, SELECTED_PLAY) or suit == spec.usual.trump:
        return True
    return uses(spec, CALL_CARD) and stage_at(spec, stage_index(spec, CALL_CARD)).names_trump


cdef inline int promoted_suit(const RuleSpec* spec, int row) noexcept nogil:
    return NO_TRUMP_SUIT if uses(spec, TRUMP_ORDER) else spec.tables.plays[row].trump


cdef inline const Play* row_before_promotion(const RuleSpec* spec, int row) noexcept nogil:
    return &spec.tables.plays[row if uses(spec, TRUMP_ORDER) else with_trump(row, NO_TRUMP_SUIT)]


cdef inline int rank_in(const RuleSpec* spec, const Ranking* ranking, int card) noexcept nogil:
    """From 1 within its group. The trumps leave room below them for a promoted suit."""
    cdef int group = ranking.group[card]
    cdef int rank = count(ranking.members[group]) - count(ranking.above[card])
    cdef int suit
    for suit in range(NO_TRUMP_SUIT if group == TRUMP_GROUP and not uses(spec, TRUMP_ORDER) else 0):
        if may_be_trump_suit(spec, suit):
            return 16 + rank
    return rank


cdef inline void write_card(
    const RuleSpec* spec, const Play* row, int action, KernelRanking* written
) noexcept nogil:
    cdef int card = spec.move_of[action]
    cdef int group = row.ranking.group[card]
    cdef int rank = rank_in(spec, &row.ranking, card)
    cdef int byte = action >> 3
    cdef int bit = 1 << (action & 7)
    cdef int i
    written.points[action] = row.points[card]
    add_in_nibbles(written.nibble_points, action, row.points[card])
    for i in range(16):
        if i == TC_ANY_CARD or (group < TRUMP_GROUP and i in (group + 1, TC_TRUMPS + group)):
            written.members[byte][i] |= bit
        if group == TRUMP_GROUP and i >= TC_TRUMPS:
            written.members[byte][i] |= bit
        written.allowed[byte][i] |= written.members[byte][i] | (bit if group == NO_GROUP else 0)
    if group == NO_GROUP:
        return
    written.key[action] = (TC_TRUMP_KEY if group == TRUMP_GROUP else 16 * (group + 1)) + rank
    written.highest_rank[byte] = max(<int>written.highest_rank[byte], rank)
    raise_in_nibbles(written.nibble_rank, action, rank)
    for i in range(rank):
        written.stronger[byte][i] |= bit


cdef inline int ranking_number(const RuleSpec* spec, const Play* row, KernelRules* rules) noexcept nogil:
    """Adds the row's ranking if it is new."""
    cdef KernelRanking* written = &rules.rankings[rules.ranking_count]
    cdef int i
    for i in range(spec.deck_size):
        write_card(spec, row, i, written)
    for i in range(rules.ranking_count):
        if not memcmp(&rules.rankings[i], written, sizeof(KernelRanking)):
            memset(written, 0, sizeof(KernelRanking))
            return i
    rules.ranking_count += 1
    return rules.ranking_count - 1


cdef inline int most_rankings(const RuleSpec* spec) noexcept nogil:
    return spec.row_count if uses(spec, TRUMP_ORDER) else spec.row_count // ROWS_PER_TRICK


cdef inline int duty_of(const Play* row) noexcept nogil:
    if row.follow == FOLLOW_JASS:
        return TC_JASS
    return (
        TC_MUST_FOLLOW * (row.follow >= FOLLOW_SUIT) | TC_MUST_TRUMP * (row.follow >= FOLLOW_SUIT_OR_TRUMP)
        | TC_MUST_OVERTRUMP * (row.follow >= FOLLOW_OVERTRUMP) | TC_MUST_WIN * (row.follow == FOLLOW_WIN)
        | TC_SPARES_PARTNER * row.spares_partner
    )


cdef inline void write_rows(const RuleSpec* spec, KernelRules* rules) noexcept nogil:
    cdef const Play* plays = &spec.tables.plays[0]
    cdef const Play* row
    cdef Bits trumps = nothing()
    cdef int i
    rules.row_count = spec.row_count
    for i in range(spec.row_count):
        row = row_before_promotion(spec, i)
        if i and row == row_before_promotion(spec, i - 1):
            rules.ranking[i] = rules.ranking[i - 1]
        else:
            rules.ranking[i] = ranking_number(spec, row, rules)
        rules.promoted[i], rules.trump[i] = promoted_suit(spec, i), plays[i].trump
        rules.duty[i] = duty_of(&plays[i])
        if may_be_trump_suit(spec, plays[i].trump) or plays[i].trump == NO_TRUMP_SUIT:
            trumps = either(trumps, plays[i].ranking.members[TRUMP_GROUP])
    rules.first_trump_byte = TC_SET_BYTES if is_empty(trumps) else spec.action_of[first(trumps)] >> 3
    write_named_cards(spec, &plays.ranking.members[TRUMP_GROUP], sizeof(Play), rules, &rules.trumps)
    write_named_cards(spec, &plays.top_trump, sizeof(Play), rules, &rules.top_trump)
