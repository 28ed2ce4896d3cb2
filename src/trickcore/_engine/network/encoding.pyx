"""Gives each fact of a rule set its rows in a network's tables.

Saved models depend on these blocks and on what inputs.pxd puts in them, so a change needs a new model format.
"""

from libc.string cimport memset

from trickcore._engine.base.bits cimport Bits, add, both, count, either, is_empty, nothing, pop_first
from trickcore._engine.rules.formula cimport OP_MATADORS, OP_TRUMP_IS
from trickcore._engine.rules.score cimport whole_total
from trickcore._engine.rules.spec cimport (
    ANNOUNCE, ANY_DUTY, AUCTION, CALL_CARD, CARRY, CLOSING, DECLARE, EXCHANGE, FORMULA, LADDER, LATE_DUTY,
    LOWEST_WINS, NAMED_BY_TRUMP, OPENING_CARD, OTHER_AUCTION, PASS_CARDS, RETURNED_FOOL, SEATING,
    SELECTED_PLAY, SITTING_OUT, TRICK_BIDS, TRUMP_FIXED, TRUMP_ORDER, TRUMP_TURN_UP, VULNERABILITY, RuleSpec,
    Tables, call_count, stage_at, uses
)
from trickcore._engine.rules.trick cimport (
    NO_GROUP, NO_TRUMP_SUIT, ROWS_PER_TRICK, TRUMP_GROUP, Ranking, points_of
)
from trickcore._engine.simulate.layers cimport CARDS, CONTEXT, PART_COUNT, QUESTIONS, TRUMP_PART

cdef enum:
    FINE_ROWS = 128
    COARSE_ROWS = 48
    BID_ROWS = 20  # the last stands for any higher bid, unless the auction is a ladder


cdef int span_of_points(const RuleSpec* spec) noexcept nogil:
    cdef int bonuses = abs(spec.usual.points_per_trick) * spec.trick_count + abs(spec.usual.last_trick)
    return max(spec.usual.deck_points - 2 * points_of(spec.usual, spec.usual.penalties) + bonuses, 1)


cdef Scale add_block(Encoding* encoding, Block block) noexcept nogil:
    block.rows.start = encoding.rows[block.table]
    encoding.rows[block.table] += block.planes * block.rows.size
    encoding.blocks[encoding.block_count] = block
    encoding.block_count += 1
    return block.rows


cdef int reserve(
    Encoding* encoding, int table, const char* name, int size, Unit unit=PLACE, int owner=0
) noexcept nogil:
    return add_block(encoding, Block(name, table, unit, owner, 1, Scale(0, size, 0, 0))).start


cdef int reserve_planes(Encoding* encoding, const char* name, int planes) noexcept nogil:
    return add_block(encoding, Block(name, CARDS, SLOT, 0, planes, Scale(0, encoding.slots, 0, 0))).start


cdef Scale reserve_scale(
    Encoding* encoding, int table, const char* name, int low, int span, int most_rows, int owner=0
) noexcept nogil:
    cdef int shift = 0
    while span >> shift >= most_rows:
        shift += 1
    cdef Scale rows = Scale(0, (span >> shift) + 1, low, shift)
    return add_block(encoding, Block(name, table, NUMBER, owner, 1, rows))


cdef Scale reserve_words(Encoding* encoding, int table, const char* name, int size, int owner) noexcept nogil:
    return add_block(encoding, Block(name, table, WORD, owner, 1, Scale(0, size, 0, 0)))


cdef inline int rank_from_top(const Ranking* ranking, int card) noexcept nogil:
    return count(ranking.above[card])


cdef bint tells_suits_apart(const RuleSpec* spec, Bits cards) noexcept nogil:
    """Whether the set has some rank in one plain suit, and not in another."""
    cdef const Ranking* ranking = &spec.tables.plays[NO_TRUMP_SUIT].ranking
    cdef int ranks[TRUMP_GROUP]
    cdef int group
    cdef Bits members
    for group in range(TRUMP_GROUP):
        members = both(cards, ranking.members[group])
        ranks[group] = 0
        while not is_empty(members):
            ranks[group] |= 1 << rank_from_top(ranking, pop_first(&members))
    return not ranks[0] == ranks[1] == ranks[2] == ranks[3]


cdef Bits worth_the_same(const RuleSpec* spec, int card) noexcept nogil:
    cdef Bits cards = spec.deck
    cdef Bits found = nothing()
    cdef int other
    while not is_empty(cards):
        other = pop_first(&cards)
        if spec.usual.points[other] == spec.usual.points[card]:
            add(&found, other)
    return found


cdef bint are_suits_alike(const RuleSpec* spec) noexcept nogil:
    """If so, what is learnt of one plain suit serves for all."""
    cdef const Tables* tables = spec.tables
    cdef bint differ = uses(spec, SELECTED_PLAY | OPENING_CARD | TRUMP_ORDER)
    cdef int row = spec.usual.trump
    cdef int i
    for i in range(spec.deck_size):
        differ |= tells_suits_apart(spec, worth_the_same(spec, spec.move_of[i]))
    for i in range(spec.stage_count):
        differ |= tells_suits_apart(spec, tables.stages[i].cards)
    for i in range(spec.usual.ban_count):
        differ |= tells_suits_apart(spec, spec.usual.bans[i].cards)
    for i in range(tables.node_count):
        differ |= tables.nodes[i].op == OP_TRUMP_IS
        differ |= tells_suits_apart(spec, tables.nodes[i].cards[row])
    for i in range(spec.meld_count):
        differ |= tells_suits_apart(spec, tables.melds[i][row].cards)
    return not differ


cdef inline bint may_be_trumps(const RuleSpec* spec, int row) noexcept nogil:
    cdef bint may_be_any = spec.trump_source != TRUMP_FIXED or uses(spec, SELECTED_PLAY | CALL_CARD)
    return may_be_any or row % ROWS_PER_TRICK == spec.usual.trump


cdef void give_slots(const RuleSpec* spec, Encoding* encoding) noexcept nogil:
    """A card's slot is its rank from the top of its group, whatever is printed on it."""
    cdef const Ranking* ranking
    cdef int suit_size = 0
    cdef int trump_size = 0
    cdef int trump, i, card, group
    for trump in range(spec.row_count):
        ranking = &spec.tables.plays[trump].ranking
        if may_be_trumps(spec, trump):
            trump_size = max(trump_size, count(ranking.members[TRUMP_GROUP]))
        for group in range(TRUMP_GROUP):
            suit_size = max(suit_size, count(ranking.members[group]))
    cdef int first_trump = suit_size * (1 if encoding.has_alike_suits else <int>TRUMP_GROUP)
    encoding.suit_size, encoding.trump_size = suit_size, trump_size
    encoding.slots = first_trump + trump_size + count(spec.excuse)
    for trump in range(spec.row_count):
        ranking = &spec.tables.plays[trump].ranking
        for i in range(spec.deck_size if may_be_trumps(spec, trump) else 0):
            card = spec.move_of[i]
            group = ranking.group[card]
            encoding.part_of[trump][card] = min(group, <int>TRUMP_PART)
            if group == NO_GROUP:
                encoding.slot_of[trump][card] = first_trump + trump_size
            elif group == TRUMP_GROUP:
                encoding.slot_of[trump][card] = first_trump + rank_from_top(ranking, card)
            else:
                group *= not encoding.has_alike_suits
                encoding.slot_of[trump][card] = group * suit_size + rank_from_top(ranking, card)


cdef void plan_part(const RuleSpec* spec, Encoding* encoding, int part) noexcept nogil:
    cdef int hands = spec.players if encoding.is_critic else 1
    cdef int start = reserve(encoding, CARDS, "lengths", LENGTHS * hands, PLACE, part)
    cdef int unplaced = LENGTHS * (not encoding.is_critic)
    cdef int voids = spec.players * uses(spec, ANY_DUTY)
    encoding.facts_of[part] = start
    encoding.unplaced_length = reserve(encoding, CARDS, "unplaced length", unplaced, PLACE, part) - start
    encoding.voids = reserve(encoding, CARDS, "void", voids, PLACE, part) - start
    encoding.is_led = reserve(encoding, CARDS, "is led", 1, PLACE, part) - start


cdef void plan_cards(const RuleSpec* spec, Encoding* encoding) noexcept nogil:
    cdef int players = spec.players
    cdef int part
    encoding.held = reserve_planes(encoding, "held", players)
    encoding.unplaced = reserve_planes(encoding, "unplaced", 1)
    encoding.laid = reserve_planes(encoding, "laid", 0 if encoding.is_critic else players - 1)
    encoding.last_laid = reserve_planes(encoding, "last laid", 0 if encoding.is_critic else players)
    encoding.taken = reserve_planes(encoding, "taken", 0 if is_empty(encoding.telling) else players)
    encoding.turn_up = reserve_planes(encoding, "turn-up", spec.trump_source == TRUMP_TURN_UP)
    encoding.called = reserve_planes(encoding, "called", uses(spec, CALL_CARD))
    for part in range(PART_COUNT):
        if encoding.has_alike_suits and 0 < part < TRUMP_PART:
            encoding.facts_of[part] = encoding.facts_of[0]
        else:
            plan_part(spec, encoding, part)


cdef bint is_race(const RuleSpec* spec) noexcept nogil:
    """Under a formula, bids that are worth a good part of all the points are taken to be targets."""
    cdef bint has_targets = uses(spec, AUCTION)
    cdef int i
    for i in range(call_count(spec)):
        if spec.tables.words[i].rank and spec.tables.words[i].value < whole_total(spec, spec.usual) // 4:
            has_targets = False
    return spec.sides == 2 and not uses(spec, LOWEST_WINS) and (has_targets or not uses(spec, FORMULA))


cdef int most_needed(const RuleSpec* spec) noexcept nogil:
    """By a side in a race."""
    cdef int whole = whole_total(spec, spec.usual)
    cdef int most = whole // 2 + 1
    cdef int i
    for i in range(call_count(spec) if uses(spec, AUCTION) else 0):
        if spec.tables.words[i].rank:
            most = max(most, spec.tables.words[i].value, whole + 1 - spec.tables.words[i].value)
    return max(most, 1)


cdef Scale reserve_pot(const RuleSpec* spec, Encoding* encoding, int table, int owner) noexcept nogil:
    cdef int least = 0
    cdef int most = 0
    cdef int i
    for i in range(spec.deck_size):
        least = min(least, <int>spec.usual.points[spec.move_of[i]])
        most = max(most, <int>spec.usual.points[spec.move_of[i]])
    return reserve_scale(
        encoding, table, "pot", least * spec.players, (most - least) * spec.players, COARSE_ROWS, owner
    )


cdef void plan_flags(const RuleSpec* spec, Encoding* encoding) noexcept nogil:
    cdef int players = spec.players
    cdef bint has_stages = spec.stage_count > 0 and not encoding.is_critic
    encoding.stage = reserve(encoding, CONTEXT, "stage", spec.stage_count + 1, STAGE)
    encoding.stage_step = reserve(encoding, CONTEXT, "stage step", STAGE_STEPS * has_stages)
    encoding.dealer = reserve(encoding, CONTEXT, "dealer", players * has_stages)
    encoding.trump = reserve(encoding, CONTEXT, "trump", 0 if encoding.has_alike_suits else spec.row_count)
    encoding.place = reserve(encoding, CONTEXT, "place", 0 if encoding.is_critic else players)
    encoding.winner = reserve(encoding, CONTEXT, "winner", 0 if encoding.is_critic else 2 * (players - 1))
    encoding.relations = reserve(
        encoding, CONTEXT, "relation", 3 * (players - 1) * uses(spec, AUCTION | SEATING)
    )
    encoding.soloist = reserve(encoding, CONTEXT, "soloist", players * uses(spec, AUCTION))
    encoding.out_of_auction = reserve(encoding, CONTEXT, "out of auction", players * uses(spec, AUCTION))
    encoding.is_secret = reserve(encoding, CONTEXT, "is secret", uses(spec, CALL_CARD))
    encoding.announced = reserve(
        encoding, CONTEXT, "announced", call_count(spec) * uses(spec, ANNOUNCE | DECLARE), WORD
    )
    encoding.auction_round = reserve(
        encoding, CONTEXT, "auction round", spec.auction_rounds * uses(spec, OTHER_AUCTION)
    )
    encoding.melds = add_block(
        encoding, Block("meld", CONTEXT, MELD, 0, players, Scale(0, spec.meld_count, 0, 0))
    ).start
    encoding.passes_to = reserve(encoding, CONTEXT, "passes to", players * uses(spec, PASS_CARDS))
    encoding.debtor = reserve(encoding, CONTEXT, "debtor", players * uses(spec, RETURNED_FOOL))
    encoding.sitting_out = reserve(encoding, CONTEXT, "sitting out", players * uses(spec, SITTING_OUT))
    encoding.doubles = reserve(encoding, CONTEXT, "doubles", 3 * uses(spec, LADDER))
    encoding.vulnerable = reserve(encoding, CONTEXT, "vulnerable", players * uses(spec, VULNERABILITY))
    encoding.closer = reserve(encoding, CONTEXT, "closer", players * uses(spec, CLOSING))
    encoding.is_late = reserve(encoding, CONTEXT, "is late", uses(spec, LATE_DUTY))


cdef void plan_seat(const RuleSpec* spec, Encoding* encoding, int step) noexcept nogil:
    cdef int bids = call_count(spec) if uses(spec, LADDER) else min(call_count(spec), <int>BID_ROWS)
    cdef const char* tricks = "tricks wanted" if uses(spec, TRICK_BIDS) else "tricks"
    if uses(spec, AUCTION | TRICK_BIDS):
        encoding.bids[step] = reserve_words(encoding, CONTEXT, "bid", bids, step)
    if uses(spec, FORMULA):
        encoding.tricks[step] = reserve_scale(
            encoding, CONTEXT, tricks, 0, spec.trick_count + 1, FINE_ROWS, step
        )
    if uses(spec, CARRY):
        encoding.carry[step] = reserve_scale(
            encoding, CONTEXT, "carry", spec.least_carry, spec.most_carry - spec.least_carry, COARSE_ROWS,
            step
        )
    if spec.sides != 2 or uses(spec, CALL_CARD):
        encoding.points[step] = reserve_scale(
            encoding, CONTEXT, "points", points_of(spec.usual, spec.usual.penalties), span_of_points(spec),
            COARSE_ROWS // 2 if spec.sides == 2 else COARSE_ROWS, step
        )


cdef bint reads_matadors(const RuleSpec* spec) noexcept nogil:
    cdef int i
    for i in range(spec.tables.node_count):
        if spec.tables.nodes[i].op == OP_MATADORS:
            return True
    return False


cdef void plan_numbers(const RuleSpec* spec, Encoding* encoding) noexcept nogil:
    cdef int low = 0 if encoding.is_race else points_of(spec.usual, spec.usual.penalties)
    cdef int span = most_needed(spec) if encoding.is_race else span_of_points(spec)
    cdef const char* total = "needed" if encoding.is_race else "total"
    cdef int step
    encoding.tricks_left = reserve_scale(encoding, CONTEXT, "tricks left", 1, spec.trick_count - 1, FINE_ROWS)
    encoding.own_total = reserve_scale(encoding, CONTEXT, total, low, span, FINE_ROWS, 0)
    encoding.other_total = reserve_scale(encoding, CONTEXT, total, low, span, FINE_ROWS, 1)
    if not encoding.is_critic:
        encoding.pot = reserve_pot(spec, encoding, CONTEXT, 0)
    for step in range(spec.players):
        plan_seat(spec, encoding, step)
    if encoding.is_critic and uses(spec, AUCTION) and reads_matadors(spec):
        encoding.matadors = reserve_scale(encoding, CONTEXT, "matadors", 0, encoding.trump_size, FINE_ROWS)


cdef void plan_moves(const RuleSpec* spec, Encoding* encoding) noexcept nogil:
    cdef int i
    for i in range(spec.stage_count + 1):
        if i == spec.stage_count or stage_at(spec, i).kind & (EXCHANGE | PASS_CARDS | CALL_CARD):
            encoding.card_in_stage[i] = reserve(encoding, QUESTIONS, "card", encoding.slots, SLOT, i)
    encoding.standing = reserve(encoding, QUESTIONS, "standing", 4 * 2 * 2 * 2)
    encoding.rivals = reserve(encoding, QUESTIONS, "rivals", RIVAL_COUNTS * 2 * 2)
    encoding.neighbours = reserve(encoding, QUESTIONS, "neighbours", OWN_COUNTS * OWN_COUNTS * 2)
    encoding.word = reserve_words(encoding, QUESTIONS, "word", call_count(spec), 0)
    for i in range(3):
        encoding.pot_after[i] = reserve_pot(spec, encoding, QUESTIONS, i)


cdef void plan_encoding(const RuleSpec* spec, bint is_critic, Encoding* encoding) noexcept nogil:
    cdef int i, row
    memset(encoding, 0, sizeof(Encoding))
    encoding.is_critic = is_critic
    encoding.is_race = is_race(spec)
    encoding.has_alike_suits = are_suits_alike(spec)
    for i in range(spec.tables.node_count):
        for row in range(spec.row_count if uses(spec, NAMED_BY_TRUMP) else 0):
            encoding.telling = either(encoding.telling, spec.tables.nodes[i].cards[row])
        encoding.telling = either(encoding.telling, spec.tables.nodes[i].cards[spec.usual.trump])
    give_slots(spec, encoding)
    plan_cards(spec, encoding)
    plan_flags(spec, encoding)
    plan_numbers(spec, encoding)
    if is_critic:
        reserve(encoding, QUESTIONS, "measure", MEASURE_COUNT * spec.players)
    else:
        plan_moves(spec, encoding)
