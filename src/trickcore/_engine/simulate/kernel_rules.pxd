# Which rules fit the vector kernels, and their tables in the kernels' form.

from libc.stdint cimport uint8_t
from libc.string cimport memcpy, memset

from trickcore._engine.base.bits cimport (
    CARD_COUNT, FOOL, UNKNOWN, Bits, add, both, count, is_empty, list_in_order, lowest_bit, nothing,
    pop_first, same, suit_of
)
from trickcore._engine.rules.formula cimport (
    GROUP_ME, GROUP_SIDE, OP_ADD, OP_CONSTANT, OP_HIGHEST, OP_IS_SOLOIST, OP_SAID, OP_SUM
)
from trickcore._engine.rules.moves cimport FIRST_CALL, NO_SUCH_CALL
from trickcore._engine.rules.score cimport counted, seats_on_side
from trickcore._engine.rules.spec cimport (
    ANNOUNCE, AUCTION, BANS, CALL_CARD, CAPPED_BIDS, CARRY, COUNTED_STOCK, DRAWS, EXCHANGE, FORMULA,
    FRENCH_FOOL, LEFT_OUT, LOWEST_WINS, MAX_TIERS, MELDS, NAME_TRUMP, OPENING_CARD, OPENING_HANDS,
    OPEN_EXCHANGE, OPEN_HANDS, OTHER_LEADER, OVERTRUMP_DUTY, PARTNERS_LOOK, PASS_CARDS, PIP_FOR_FOOL,
    RETURNED_FOOL, SEATING, SELECTED_PLAY, SHOWN_DRAWS, SUIT_DUTY, SWAPS, THE_SOLOIST, THREES, TRICK_BIDS,
    TRUMP_DEALERS_LAST, TRUMP_DUTY, TRUMP_FIXED, TRUMP_TURN_UP, Holding, Mechanisms, Node, RuleSpec, Stage,
    Tables, Word, call_count, last_resort, seat_before_stages, stage_at, stage_index, uses, uses_only
)
from trickcore._engine.rules.trick cimport (
    FIXED_TRUMP_POWER, NO_GROUP, NO_TRUMP_SUIT, TRUMP_GROUP, Play, Ranking
)
from trickcore._engine.simulate.tables cimport (
    TC_ANY_CARD, TC_FIXED_TRUMP, TC_HOLDER, TC_SET_BYTES, TC_SOLOIST, TC_SUIT_TRUMP, TC_TRUMPS, KernelBan,
    KernelHolding, KernelNode, KernelRules, KernelStage
)


cdef inline int total_limit(const RuleSpec* spec, int sign) noexcept nogil:
    """No seats can have more points than this together or, with a sign of -1, fewer than its negative."""
    cdef const Play* row = spec.usual
    cdef int limit = max(sign * row.points_per_trick, 0) * spec.trick_count + max(sign * row.last_trick, 0)
    cdef int i
    for i in range(spec.deck_size):
        limit += max(sign * row.points[spec.move_of[i]], 0)
    # Counting in threes takes off less than the cards are worth, but the French excuse is paid for on credit.
    return limit + spec.fool_price * uses(spec, FRENCH_FOOL)


cdef inline bint fits_kernels(const RuleSpec* spec) noexcept nogil:
    cdef Mechanisms known = AUCTION | TRICK_BIDS | NAME_TRUMP | CALL_CARD | EXCHANGE | ANNOUNCE | PASS_CARDS
    known |= SUIT_DUTY | TRUMP_DUTY | OVERTRUMP_DUTY | SELECTED_PLAY | CARRY | CAPPED_BIDS
    known |= OPEN_HANDS | OPENING_HANDS  # random play does not look
    known |= DRAWS | PARTNERS_LOOK | LEFT_OUT | OTHER_LEADER | OPENING_CARD | BANS | THREES
    known |= LOWEST_WINS | SEATING | COUNTED_STOCK | RETURNED_FOOL | SHOWN_DRAWS | OPEN_EXCHANGE
    known |= MELDS | SWAPS
    # A formula could read which pip was paid, and by whom.
    known |= 0 if uses(spec, PIP_FOR_FOOL) else FORMULA
    return uses_only(spec, known) and total_limit(spec, 1) + total_limit(spec, -1) < 255


cdef inline bint is_free_play(const RuleSpec* spec) noexcept nogil:
    """Whether the quick kernel knows the rules."""
    return uses_only(spec, DRAWS | SHOWN_DRAWS | PARTNERS_LOOK | OPEN_HANDS)


cdef inline void write_set(const RuleSpec* spec, Bits cards, uint8_t* bytes) noexcept nogil:
    """Adds to a set that is blank."""
    cdef int action
    cards = both(cards, spec.deck)
    while not is_empty(cards):
        action = spec.action_of[pop_first(&cards)]
        bytes[action >> 3] |= 1 << (action & 7)


cdef inline int word_number(int move) noexcept nogil:
    return UNKNOWN if move == NO_SUCH_CALL or move == UNKNOWN else move - FIRST_CALL


cdef inline void write_role(const RuleSpec* spec, int role, uint8_t* by_dealer) noexcept nogil:
    cdef int dealer
    for dealer in range(spec.players):
        if role < CARD_COUNT:
            by_dealer[dealer] = TC_HOLDER + spec.action_of[role]
        else:
            by_dealer[dealer] = TC_SOLOIST if role == THE_SOLOIST else seat_before_stages(spec, dealer, role)


cdef inline void write_card(const RuleSpec* spec, int action, KernelRules* rules) noexcept nogil:
    cdef const Ranking* ranking = &spec.tables.plays[NO_TRUMP_SUIT].ranking
    cdef int card = spec.move_of[action]
    cdef int group = ranking.group[card]
    cdef int byte = action >> 3
    cdef int bit = 1 << (action & 7)
    cdef int as_trump = TC_SUIT_TRUMP + ranking.power[card]
    cdef int i
    rules.suit[action] = suit_of(card)
    rules.points[action] = spec.usual.points[card]
    rules.swap_for[action] = spec.action_of[spec.tables.swap_for[card]]
    for i in range(16):
        rules.nibble_points[byte][(action >> 2) & 1][i] += spec.usual.points[card] * ((i >> (action & 3)) & 1)
    rules.members[byte][<int>TC_ANY_CARD] |= bit
    if group == NO_GROUP:
        return
    rules.printed[byte][suit_of(card)] |= bit
    if group == TRUMP_GROUP:
        rules.key[action] = as_trump = TC_FIXED_TRUMP + ranking.power[card] - FIXED_TRUMP_POWER
    else:
        rules.key[action] = 16 * (group + 1) + ranking.power[card]
        rules.members[byte][group + 1] |= bit
    for i in range(NO_TRUMP_SUIT + 1):
        if group == TRUMP_GROUP or group == i:
            rules.members[byte][TC_TRUMPS + i] |= bit
            if may_be_trump_suit(spec, i):
                rules.first_trump_byte = min(rules.first_trump_byte, byte)
    rules.highest_key = max(rules.highest_key, as_trump)
    for i in range(as_trump - TC_SUIT_TRUMP):
        rules.stronger[byte][i] |= bit


cdef inline bint may_be_trump_suit(const RuleSpec* spec, int suit) noexcept nogil:
    if spec.trump_source != TRUMP_FIXED or uses(spec, SELECTED_PLAY) or suit == spec.usual.trump:
        return True
    return uses(spec, CALL_CARD) and stage_at(spec, stage_index(spec, CALL_CARD)).names_trump


cdef inline void write_deck(const RuleSpec* spec, KernelRules* rules) noexcept nogil:
    cdef Bits so_far = nothing()
    cdef int i, column
    rules.first_trump_byte = TC_SET_BYTES
    write_set(spec, spec.deck, rules.deck)
    write_set(spec, spec.pips, rules.pips)
    write_set(spec, spec.excuse, rules.excuses)
    for i in range(spec.deck_size):
        write_card(spec, i, rules)
        add(&so_far, spec.move_of[i])
        rules.deduction[i + 1] = -counted(spec, 0, so_far)
    for i in range(TC_SET_BYTES):
        for column in range(16):
            rules.allowed[i][column] = rules.members[i][column] | rules.excuses[i]


cdef inline void write_words(const RuleSpec* spec, KernelRules* rules) noexcept nogil:
    cdef const Word* word
    cdef int i
    for i in range(call_count(spec)):
        word = &spec.tables.words[i]
        rules.value[i] = word.value
        rules.small_value[i] = word.value & 255
        rules.target[i] = min(max(word.value - rules.least, 0), 255)
        rules.rank[i] = word.rank
        rules.needs[i] = word_number(word.needs) if word.needs else UNKNOWN
        rules.stock_side[i] = word.stock_side
        write_set(spec, word.callable, rules.callable[i])


cdef inline void write_stage(const RuleSpec* spec, const Stage* stage, KernelStage* written) noexcept nogil:
    cdef Bits words = stage.calls
    cdef int i
    written.kind = lowest_bit(stage.kind)
    written.leads, written.once, written.names_trump = stage.leads, stage.once, stage.names_trump
    written.dealer_must_play, written.dealer_may_not_even = stage.dealer_must_play, stage.dealer_may_not_even
    written.caps_side = uses(spec, CAPPED_BIDS)
    written.size = spec.stock_size if stage.kind == EXCHANGE else stage.size
    written.throw_in, written.offer_count = word_number(stage.throw_in), count(stage.calls)
    write_role(spec, stage.role, written.role)
    write_set(spec, stage.cards, written.cards)
    write_set(spec, stage.last_resort, written.last_resort)
    for i in range(spec.players):
        written.steps[i] = stage.steps[i]
    for i in range(MAX_TIERS):
        write_set(spec, stage.tiers[i], written.tiers[i])
        written.size += not is_empty(stage.tiers[i])
    if stage.kind == AUCTION:
        written.lowest_offer = word_number(stage.offers[0])
    if stage.kind & (AUCTION | ANNOUNCE):
        add(&words, word_number(spec.pass_move))
    if stage.throw_in != NO_SUCH_CALL:
        add(&words, written.throw_in)
    written.word_count = count(words)
    list_in_order(words, written.words)


cdef inline void write_holding(
    const RuleSpec* spec, const Holding* holding, KernelHolding* written
) noexcept nogil:
    write_set(spec, holding.cards, written.cards)
    write_set(spec, holding.without, written.without)
    written.size = holding.size


cdef inline void write_melds_and_bans(const RuleSpec* spec, KernelRules* rules) noexcept nogil:
    cdef const Tables* tables = spec.tables
    cdef KernelBan* ban
    cdef int row = spec.usual.trump
    cdef int i
    write_set(spec, last_resort(spec), rules.last_resort)
    for i in range(spec.meld_count):
        write_holding(spec, &tables.melds[i][row], &rules.melds[i])
        while not same(tables.melds[rules.melds[i].family][row].cards, tables.melds[i][row].cards):
            rules.melds[i].family += 1
    for i in range(spec.usual.ban_count):
        ban = &rules.bans[i]
        write_set(spec, spec.usual.bans[i].cards, ban.cards)
        write_set(spec, spec.usual.bans[i].until, ban.until)
        ban.is_on_called_suit = spec.usual.bans[i].is_on_called_suit
        ban.is_on_lead = spec.usual.bans[i].is_on_lead


cdef inline bint differs_by_seat(const KernelRules* rules, const Node* node) noexcept nogil:
    """An operand that is not used is node 0, which can only make this too careful."""
    if node.op == OP_CONSTANT or node.op == OP_HIGHEST:
        return False
    if node.op < OP_IS_SOLOIST or node.op == OP_SUM:
        return node.group == GROUP_ME or node.group == GROUP_SIDE
    return node.op < OP_ADD or (
        rules.nodes[node.operands[0]].stride | rules.nodes[node.operands[1]].stride
        | rules.nodes[node.operands[2]].stride
    )


cdef inline void write_formula(const RuleSpec* spec, KernelRules* rules) noexcept nogil:
    cdef const Node* node
    cdef KernelNode* written
    cdef int i
    rules.numbers = &spec.tables.numbers[0]
    for i in range(spec.tables.score.size):
        node = &spec.tables.nodes[i]
        written = &rules.nodes[i]
        written.op, written.group = node.op, node.group
        memcpy(written.operands, node.operands, sizeof(node.operands))
        written.number = word_number(node.number) if node.op == OP_SAID else node.number
        write_set(spec, node.cards[spec.usual.trump], written.cards)
        written.row, written.stride = rules.row_count, differs_by_seat(rules, node)
        rules.row_count += spec.players if written.stride else 1


cdef inline void write_kernel_rules(const RuleSpec* spec, KernelRules* rules) noexcept nogil:
    cdef int i
    memset(rules, 0, sizeof(KernelRules))
    rules.players, rules.hand_size, rules.deck_size = spec.players, spec.hand_size, spec.deck_size
    rules.trick_count, rules.draw_count = spec.trick_count, spec.draw_count
    rules.turns_up = spec.trump_source == TRUMP_TURN_UP
    rules.shows_dealers_last = spec.trump_source == TRUMP_DEALERS_LAST
    rules.opening_card = spec.action_of[spec.leader] if uses(spec, OPENING_CARD) else UNKNOWN
    rules.must_follow = uses(spec, SUIT_DUTY | TRUMP_DUTY | OVERTRUMP_DUTY)
    rules.must_trump = uses(spec, TRUMP_DUTY | OVERTRUMP_DUTY)
    rules.must_overtrump = uses(spec, OVERTRUMP_DUTY)
    rules.excuse, rules.excuse_price = spec.action_of[<int>FOOL], spec.fool_price
    rules.returns_excuse = uses(spec, RETURNED_FOOL)
    rules.pays_pip, rules.is_french = uses(spec, PIP_FOR_FOOL), uses(spec, FRENCH_FOOL)
    rules.points_per_trick, rules.last_trick = spec.usual.points_per_trick, spec.usual.last_trick
    rules.counts_in_threes, rules.lowest_wins = uses(spec, THREES), uses(spec, LOWEST_WINS)
    rules.least = -total_limit(spec, -1)
    rules.has_auction, rules.has_call = uses(spec, AUCTION), uses(spec, CALL_CARD)
    rules.pass_word, rules.swap_word = word_number(spec.pass_move), word_number(spec.swap_move)
    rules.word_count, rules.stage_count = call_count(spec), spec.stage_count
    rules.first_meld, rules.meld_count = word_number(spec.first_meld), spec.meld_count
    rules.ban_count, rules.node_count = spec.usual.ban_count, spec.tables.score.size
    write_role(spec, spec.leader, rules.leader)
    for i in range(spec.players):
        rules.side[i], rules.allies[i] = spec.side[i], seats_on_side(spec, spec.side, spec.side[i])
    for i in range(spec.stage_count):
        write_stage(spec, stage_at(spec, i), &rules.stages[i])
    write_deck(spec, rules)
    write_words(spec, rules)
    write_holding(spec, &spec.tables.throw_in, &rules.throw_in)
    write_melds_and_bans(spec, rules)
    write_formula(spec, rules)
