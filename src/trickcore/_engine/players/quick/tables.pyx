"""What Quick makes of a rule set's card play. bidding_tables.pxd adds the stages."""

from libc.stdint cimport int64_t
from libc.stdlib cimport calloc

from trickcore._engine.base.bits cimport (
    CARD_COUNT, UNKNOWN, Bits, both, count, either, has, is_empty, minus, nothing, nth, only, suit_of
)
from trickcore._engine.players.quick.bidding_tables cimport read_stages
from trickcore._engine.rules.spec cimport (
    FORMULA, MAX_POINTS, RETURNED_FOOL, SWAPS, TRICK_BIDS, RuleSpec, Stage, seat_after, stage_at, stage_index,
    uses
)
from trickcore._engine.rules.trick cimport Play
from trickcore._engine.simulate.kernel_forms cimport raise_in_nibbles, write_set
from trickcore._engine.simulate.kernel_rows cimport row_before_promotion
from trickcore._engine.simulate.quick_tables cimport (
    CHEAPEST, HIGHEST, NEVER, ORDER_COUNT, CardOrder, CardValues, QuickTables
)
from trickcore._engine.simulate.tables cimport KernelRules

cdef enum:
    MOST_WORTH = 15  # so that a whole trick's fits a byte


cdef int points_at_stake(const RuleSpec* spec, const Play* row, int card) noexcept nogil:
    """Above 0 for what an average trick brings. An excuse that goes back to its owner stakes nothing."""
    if has(spec.excuse, card) and uses(spec, RETURNED_FOOL):
        return spec.fool_price
    return spec.tables.aims.sign * row.points[card]


cdef int64_t precedence(const RuleSpec* spec, const Play* row, int order, int card) noexcept nogil:
    """The higher comes first."""
    cdef int points = points_at_stake(spec, row, card)
    cdef int stronger = count(row.ranking.above[card]) + CARD_COUNT * has(spec.excuse, card)
    cdef Bits costly
    if order == CHEAPEST:
        points = -max(points, -points)
    elif order == HIGHEST and spec.tables.aims.avoids_tricks[row.trump] and points >= 0:
        # The ace of spades is more of a danger than a small heart, since it may catch the queen.
        costly = both(spec.tables.aims.costly[row.trump], row.ranking.members[row.ranking.group[card]])
        stronger -= 3 * (points > 0)
        points = 2 if has(costly, card) else not is_empty(minus(costly, row.ranking.above[card]))
    return (<int64_t>points * 256 + (-stronger if order == HIGHEST else stronger)) * 128 + card


cdef void write_order(const RuleSpec* spec, const Play* row, int order, CardOrder* written) noexcept nogil:
    cdef int64_t precedences[CARD_COUNT]
    cdef int action, other, place
    for action in range(spec.deck_size):
        precedences[action] = precedence(spec, row, order, spec.move_of[action])
    for action in range(spec.deck_size):
        place = 0
        for other in range(spec.deck_size):
            place += precedences[other] < precedences[action]
        written.place[action], written.card_at[place] = place, action
        raise_in_nibbles(written.nibble_place, action, place)


cdef int most_points(const RuleSpec* spec, const Play* row) noexcept nogil:
    cdef int most = 0
    cdef int action, points
    for action in range(spec.deck_size):
        points = points_at_stake(spec, row, spec.move_of[action])
        most = max(most, points, -points)
    return most


cdef void write_values(
    const RuleSpec* spec, const Play* row, QuickTables* quick, CardValues* values
) noexcept nogil:
    cdef int most = most_points(spec, row)
    cdef int action, order, points
    for order in range(<int>ORDER_COUNT):
        write_order(spec, row, order, &values.orders[order])
    for action in range(spec.deck_size if most else 0):
        points = points_at_stake(spec, row, spec.move_of[action])
        values.worth[action] = (MOST_WORTH * points + (most - 1 if points > 0 else 1 - most)) // most
    quick.has_points |= most != 0


cdef void find_small_cards(const RuleSpec* spec, QuickTables* quick) noexcept nogil:
    cdef int fewest = MAX_POINTS
    cdef Bits small = nothing()
    cdef int action, card, points
    for action in range(spec.deck_size):
        card = spec.move_of[action]
        points = max(spec.usual.points[card], -spec.usual.points[card])
        if points <= fewest and not has(spec.excuse, card):
            small, fewest = either(only(card), small if points == fewest else nothing()), points
    write_set(spec, small, quick.small)
    for action in range(spec.deck_size):
        card = spec.move_of[action]
        quick.suit_if_small[action] = suit_of(card) if has(small, card) else UNKNOWN


cdef void find_later_seats(const RuleSpec* spec, QuickTables* quick) noexcept nogil:
    cdef int leader, place
    for leader in range(spec.players):
        for place in range(spec.players - 2, -1, -1):
            quick.later[place][leader] = (
                quick.later[place + 1][leader] | 1 << seat_after(spec, leader, place + 1)
            )


cdef void read_trick_bids(const RuleSpec* spec, QuickTables* quick) noexcept nogil:
    cdef const Stage* stage = stage_at(spec, stage_index(spec, TRICK_BIDS))
    cdef const int* gains
    cdef int bid, word, won
    for bid in range(spec.trick_count + 1):
        gains = spec.tables.aims.gains[bid]
        word, won = nth(stage.calls, bid), 0
        while won < spec.trick_count and gains[won + 1] >= gains[won]:
            won += 1
        quick.ducks_from[word] = won
        while won + 1 < spec.trick_count and gains[won + 2] < gains[won + 1]:
            won += 1
        quick.ducks_up_to[word], quick.is_nil[word] = won, not bid and spec.tables.aims.has_nil


cdef void read_asides(const RuleSpec* spec, const KernelRules* rules, QuickTables* quick) noexcept nogil:
    cdef int i, row, other, card, given
    for i in range(spec.deck_size if uses(spec, SWAPS) else 0):
        card = spec.move_of[i]
        row, given = suit_of(card), spec.tables.swap_for[card]
        if given != UNKNOWN:
            quick.is_worth_taking[i] = (
                has(spec.tables.plays[row].ranking.above[given], card) != quick.avoids_tricks[row]
            )
    for row in range(spec.row_count):
        for i in range(spec.meld_count):
            for other in range(spec.meld_count if spec.tables.aims.meld_gains[i] > 0 else 0):
                quick.meld_appeal[i][row] += meld_value(rules, other, row) <= meld_value(rules, i, row)


cdef int meld_value(const KernelRules* rules, int meld, int row) noexcept nogil:
    if rules.melds[meld].is_of_trumps[row]:
        return rules.melds[meld].trump_value
    return rules.value[rules.first_meld + meld]


cdef QuickTables* new_quick_tables(const RuleSpec* spec, const KernelRules* rules) noexcept nogil:
    cdef QuickTables* quick = <QuickTables*>calloc(
        1, sizeof(QuickTables) + rules.ranking_count * sizeof(CardValues)
    )
    cdef int written = 0
    cdef int row
    if quick == NULL:
        return NULL
    quick.values = <CardValues*>(quick + 1)
    for row in range(spec.row_count):
        quick.ranking[row], quick.avoids_tricks[row] = rules.ranking[row], spec.tables.aims.avoids_tricks[row]
        if rules.ranking[row] == written:
            write_values(spec, row_before_promotion(spec, row), quick, &quick.values[written])
            written += 1
    # Each trick may count in itself, but otherwise a trump waits for a card of half the richest's points.
    quick.worth_a_trump = MOST_WORTH // 2 if quick.has_points and not spec.usual.points_per_trick else -NEVER
    quick.has_trick_bids = uses(spec, TRICK_BIDS) and uses(spec, FORMULA)
    if quick.has_trick_bids:
        read_trick_bids(spec, quick)
    find_small_cards(spec, quick)
    find_later_seats(spec, quick)
    read_asides(spec, rules, quick)
    read_stages(spec, quick)
    return quick
