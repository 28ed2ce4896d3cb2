"""Which rules fit the vector kernels, and their tables in the kernels' form."""

from libc.stdint cimport uint8_t, uint64_t
from libc.stdlib cimport calloc

from trickcore._engine.base.bits cimport (
    CARD_COUNT, FOOL, UNKNOWN, Bits, add, bit_of, count, either, has, is_empty, list_in_order, lowest_bit,
    nothing, only, overlap, remove, same, suit_of
)
from trickcore._engine.rules.formula cimport OP_BID, OP_DOUBLES, OP_SAID
from trickcore._engine.rules.melds cimport binds_at_any_turn, is_of_trumps
from trickcore._engine.rules.score cimport counted, seats_on_side
from trickcore._engine.rules.spec cimport (
    AFTER_THE_SOLOIST, ANNOUNCE, AUCTION, BANS, BESIDE_SOLOIST, CALL_CARD, CAPPED_BIDS, CARRY, CLOSING,
    CONDITIONS, COUNTED_STOCK, DEAL_MORE, DECLARE, DRAWS, DUMMY, EARLY_END, EXCHANGE, FIXED_SIDES, FORMULA,
    FRENCH_FOOL, HELD_CARDS, IDLE_DISCARDS, JASS_DUTY, LADDER, LATE_DUTY, LEFT_OUT, LOWEST_WINS, MAX_TIERS,
    MELDS, MELDS_IN_PLAY, NAMED_BY_TRUMP, NAME_TRUMP, OFFERED_PLAY, OPENING_CARD, OPENING_HANDS,
    OPEN_EXCHANGE, OPEN_HANDS, OTHER_AUCTION, OTHER_LEADER, OVERTRUMP_DUTY, PARTNERS_LOOK, PASS_CARDS,
    PIP_FOR_FOOL, PROPOSED_TRUMP, RETURNED_FOOL, SEATING, SELECTED_PLAY, SHOWN_DRAWS, SITTING_OUT,
    SPARED_PARTNER, SUIT_DUTY, SWAPS, TAKEN_TURN_UP, THE_SOLOIST, THREES, TIMED_SWAPS, TRICK_BIDS, TRUMP_DUTY,
    TRUMP_FIXED, TRUMP_ORDER, TRUMP_TURN_UP, VULNERABILITY, WINNING_DUTY, Holding, Mechanisms, RuleSpec,
    Stage, Tables, Word, auction_makes_sides, call_count, seat_before_stages, stage_at, uses, uses_only,
    word_for
)
from trickcore._engine.rules.trick cimport Ban, Play
from trickcore._engine.simulate.kernel_forms cimport word_number, write_set
from trickcore._engine.simulate.kernel_formulas cimport (
    ops_in, reads_who_paid_the_pip, write_condition, write_program
)
from trickcore._engine.simulate.kernel_rows cimport most_rankings, write_named_cards, write_rows
from trickcore._engine.simulate.tables cimport (
    TC_AFTER_SOLOIST, TC_HOLDER, TC_ROWS, TC_SET_BYTES, TC_SOLOIST, TC_SWAP_NEEDS_TRICK, TC_SWAP_ON_LEAD,
    KernelBan, KernelMeld, KernelNode, KernelRanking, KernelRules, KernelStage
)


cdef int total_limit(const RuleSpec* spec, int sign) noexcept nogil:
    """No seats can have more points than this together or, with a sign of -1, fewer than its negative."""
    cdef int bonuses = max(sign * spec.usual.points_per_trick, 0) * spec.trick_count
    cdef int most = 0
    cdef int row, total, i
    for row in range(spec.row_count):
        total = 0
        for i in range(spec.deck_size):
            total += max(sign * spec.tables.plays[row].points[spec.move_of[i]], 0)
        most = max(most, total)
    # Counting in threes takes off less than the cards are worth, but the French excuse is paid for on credit.
    return most + bonuses + max(sign * spec.usual.last_trick, 0) + spec.fool_price * uses(spec, FRENCH_FOOL)


cdef bint fits_kernels(const RuleSpec* spec) noexcept nogil:
    cdef Mechanisms known = AUCTION | TRICK_BIDS | NAME_TRUMP | CALL_CARD | EXCHANGE | ANNOUNCE | PASS_CARDS
    known |= DECLARE | DEAL_MORE | LADDER | FIXED_SIDES | OTHER_AUCTION | CAPPED_BIDS | BESIDE_SOLOIST
    known |= SUIT_DUTY | TRUMP_DUTY | OVERTRUMP_DUTY | JASS_DUTY | WINNING_DUTY | SPARED_PARTNER | LATE_DUTY
    known |= SELECTED_PLAY | OFFERED_PLAY | TRUMP_ORDER | NAMED_BY_TRUMP | PROPOSED_TRUMP | SITTING_OUT
    known |= OPEN_HANDS | OPENING_HANDS | DUMMY | PARTNERS_LOOK | SHOWN_DRAWS  # no kernel looks
    known |= DRAWS | LEFT_OUT | COUNTED_STOCK | OPEN_EXCHANGE | TAKEN_TURN_UP | IDLE_DISCARDS
    known |= OTHER_LEADER | OPENING_CARD | BANS | SEATING | RETURNED_FOOL
    known |= MELDS | MELDS_IN_PLAY | SWAPS | TIMED_SWAPS | CLOSING | CONDITIONS | EARLY_END
    known |= THREES | LOWEST_WINS | FORMULA | CARRY | VULNERABILITY | HELD_CARDS
    if not uses_only(spec, known) or reads_who_paid_the_pip(spec):
        return False
    return total_limit(spec, 1) + total_limit(spec, -1) < 255


cdef void write_role(const RuleSpec* spec, int role, uint8_t* by_dealer) noexcept nogil:
    cdef int dealer
    for dealer in range(spec.players):
        if role < CARD_COUNT:
            by_dealer[dealer] = TC_HOLDER + spec.action_of[role]
        elif role in (THE_SOLOIST, AFTER_THE_SOLOIST):
            by_dealer[dealer] = <int>TC_SOLOIST if role == THE_SOLOIST else <int>TC_AFTER_SOLOIST
        else:
            by_dealer[dealer] = seat_before_stages(spec, dealer, role)


cdef void write_deck(const RuleSpec* spec, KernelRules* rules) noexcept nogil:
    cdef const Tables* tables = spec.tables
    cdef Bits so_far = nothing()
    cdef int action, card
    write_set(spec, spec.deck, rules.deck)
    write_set(spec, spec.pips, rules.pips.usual)
    write_set(spec, spec.excuse, rules.excuses)
    for action in range(spec.deck_size):
        card = spec.move_of[action]
        add(&so_far, card)
        rules.deduction[action + 1] = -counted(spec, 0, so_far)
        rules.suit[action], rules.swap_for[action] = suit_of(card), spec.action_of[tables.swap_for[card]]
        rules.swap_limits[action] = (
            TC_SWAP_ON_LEAD * has(tables.swapped_on_lead, card)
            | TC_SWAP_NEEDS_TRICK * (not has(tables.swapped_without_trick, card))
        )
        rules.printed[action >> 3][suit_of(card)] |= (not has(spec.excuse, card)) << (action & 7)


cdef void write_words(const RuleSpec* spec, KernelRules* rules) noexcept nogil:
    cdef const Word* word
    cdef int i
    rules.has_small_values = True
    for i in range(call_count(spec)):
        word = &spec.tables.words[i]
        rules.value[i], rules.small_value[i] = word.value, word.value & 255
        rules.has_small_values &= not word.rank or 0 <= word.value <= 255
        rules.target[i] = min(max(word.value - rules.least, 0), 255)
        rules.rank[i], rules.stock_side[i], rules.is_alone[i] = word.rank, word.stock_side, word.is_alone
        rules.needs[i] = word_number(word.needs) if word.needs else UNKNOWN
        rules.selects[i] = word.play + 1 + 0x80 * word.names_only_trump
        rules.when[i] = write_condition(spec, word.when, rules)
        write_set(spec, word.callable, rules.callable[i])


cdef void write_stage_words(const RuleSpec* spec, const Stage* stage, KernelStage* written) noexcept nogil:
    cdef uint64_t of_bids = bit_of(OP_BID) | bit_of(OP_SAID) | bit_of(OP_DOUBLES)
    cdef Bits words = stage.calls
    cdef const Word* word
    cdef int i
    written.throw_in, written.hold = word_number(stage.throw_in), word_number(stage.hold)
    written.first_double, written.doubles = word_number(stage.first_double), stage.doubles
    for i in range(stage.doubles):
        add(&words, written.first_double + i)
    words = either(words, either(only(written.throw_in), only(written.hold)))
    written.has_conditions = overlap(words, spec.tables.conditional_words)
    if stage.kind == AUCTION or stage.may_pass or written.has_conditions:
        add(&words, word_number(spec.pass_move))
    remove(&words, UNKNOWN)
    written.word_count, written.offer_count = count(words), count(stage.calls)
    list_in_order(words, written.words)
    for i in range(written.word_count):
        word = &spec.tables.words[written.words[i]]
        written.conditions_read_bids |= ops_in(spec, word.when) & of_bids != 0
        written.ranks[i], written.unusual[written.unusual_count] = word.rank, i
        written.unusual_count += not word.rank or word.when.size != 0 or word.needs != UNKNOWN


cdef void write_stage(const RuleSpec* spec, int index, KernelRules* rules) noexcept nogil:
    cdef const Stage* stage = stage_at(spec, index)
    cdef KernelStage* written = &rules.stages[index]
    cdef int i
    written.kind, written.when = lowest_bit(stage.kind), write_condition(spec, stage.when, rules)
    written.leads, written.names_trump, written.may_pass = stage.leads, stage.names_trump, stage.may_pass
    written.size, written.takes_turn_up = stage.size, stage.takes_turn_up
    written.calls_partner, written.bids_tricks = stage.kind == CALL_CARD, stage.kind == TRICK_BIDS
    written.keeps_discards = not uses(spec, IDLE_DISCARDS)
    written.is_heard_by_formulas = (spec.announcing_stages >> index) & 1
    written.dealer_may_not_even, written.caps_side = stage.dealer_may_not_even, uses(spec, CAPPED_BIDS)
    write_stage_words(spec, stage, written)
    write_role(spec, stage.role, written.role)
    write_set(spec, stage.cards, written.cards)
    write_set(spec, stage.last_resort, written.last_resort)
    for i in range(spec.players):
        written.steps[i] = stage.steps[i]
    for i in range(MAX_TIERS):
        write_set(spec, stage.tiers[i], written.tiers[i])
        written.size += not is_empty(stage.tiers[i])
    if stage.kind == AUCTION:
        written.lowest_offer, written.rounds = word_number(stage.offers[0]), spec.auction_rounds
        written.once, written.first_bid_wins = stage.once, stage.first_bid_wins
        written.dealer_must_play, written.last_is_stuck = stage.dealer_must_play, stage.last_is_stuck
        written.is_ladder, written.first_of_strain = uses(spec, LADDER), stage.first_of_strain
        written.notes_bidders = stage.first_of_strain or not is_empty(stage.dependent)
    elif stage.kind == DEAL_MORE:
        rules.stock_used = spec.players * stage.size - stage.takes_turn_up


cdef void write_meld(const RuleSpec* spec, int index, KernelRules* rules) noexcept nogil:
    cdef const Holding* by_row = spec.tables.melds[index]
    cdef const Word* word = word_for(spec, spec.first_meld + index)
    cdef KernelMeld* written = &rules.melds[index]
    cdef int row
    write_named_cards(spec, &by_row.cards, sizeof(Holding), rules, &written.holding.cards)
    write_named_cards(spec, &by_row.without, sizeof(Holding), rules, &written.holding.without)
    written.holding.size, written.trump_value = by_row.size, word.trump_value
    written.in_any_trick, written.on_lead, written.binds = word.in_any_trick, word.on_lead, word.binds
    written.can_wait = binds_at_any_turn(word)
    rules.melds_in_any_trick |= word.in_any_trick
    for row in range(spec.row_count):
        written.is_of_trumps[row] = is_of_trumps(&spec.tables.plays[row], &by_row[row])
        while not same(spec.tables.melds[written.family[row]][row].cards, by_row[row].cards):
            written.family[row] += 1


cdef void write_bans(const RuleSpec* spec, KernelRules* rules) noexcept nogil:
    cdef const Ban* ban
    cdef KernelBan* written
    cdef int i
    rules.ban_count = spec.usual.ban_count
    for i in range(rules.ban_count):
        ban = &spec.tables.plays[0].bans[i]
        written = &rules.bans[i]
        write_named_cards(spec, &ban.cards, sizeof(Play), rules, &written.cards)
        write_named_cards(spec, &ban.until, sizeof(Play), rules, &written.until)
        written.is_on_called_suit, written.is_on_lead = ban.is_on_called_suit, ban.is_on_lead


cdef void write_settings(const RuleSpec* spec, KernelRules* rules) noexcept nogil:
    cdef int seat
    rules.players, rules.hand_size, rules.deck_size = spec.players, spec.hand_size, spec.deck_size
    rules.stock_size, rules.trick_count = spec.stock_size, spec.trick_count
    rules.draw_count = rules.stock_used = spec.draw_count
    rules.has_turn_up, rules.turns_up = spec.trump_source != TRUMP_FIXED, spec.trump_source == TRUMP_TURN_UP
    rules.turn_up_names_trump = not uses(spec, PROPOSED_TRUMP)
    rules.opening_card = spec.action_of[spec.leader] if uses(spec, OPENING_CARD) else UNKNOWN
    rules.has_late_duty, rules.may_sit_out = uses(spec, LATE_DUTY), uses(spec, SITTING_OUT)
    rules.excuse, rules.excuse_price = spec.action_of[<int>FOOL], spec.fool_price
    rules.returns_excuse = uses(spec, RETURNED_FOOL)
    rules.pays_pip, rules.is_french = uses(spec, PIP_FOR_FOOL), uses(spec, FRENCH_FOOL)
    rules.points_per_trick, rules.last_trick = spec.usual.points_per_trick, spec.usual.last_trick
    rules.counts_in_threes, rules.lowest_wins = uses(spec, THREES), uses(spec, LOWEST_WINS)
    rules.vulnerable_seats, rules.least = spec.vulnerable_seats, -total_limit(spec, -1)
    rules.auction_makes_sides, rules.has_call = auction_makes_sides(spec), uses(spec, CALL_CARD)
    rules.pass_word, rules.swap_word = word_number(spec.pass_move), word_number(spec.swap_move)
    rules.close_word, rules.first_meld = word_number(spec.close_move), word_number(spec.first_meld)
    rules.word_count, rules.stage_count = call_count(spec), spec.stage_count
    rules.meld_count, rules.reads_held = spec.meld_count, uses(spec, HELD_CARDS)
    rules.counts_tricks = rules.counts_points = uses(spec, CLOSING)
    rules.numbers = &spec.tables.numbers[0]
    write_role(spec, spec.leader, rules.leader)
    for seat in range(spec.players):
        rules.side[seat] = spec.side[seat]
        rules.allies[seat] = seats_on_side(spec, spec.side, spec.side[seat])


cdef KernelRules* reserve_kernel_rules(const RuleSpec* spec) noexcept nogil:
    cdef int named_sets = 2 + 2 * spec.meld_count + 2 * spec.usual.ban_count
    cdef int i
    for i in range(spec.tables.node_count):
        named_sets += spec.tables.nodes[i].cards != &spec.tables.no_cards[0]
    cdef KernelRules* rules = <KernelRules*>calloc(
        1, sizeof(KernelRules) + spec.tables.node_count * sizeof(KernelNode)
        + most_rankings(spec) * sizeof(KernelRanking) + named_sets * TC_SET_BYTES * TC_ROWS
    )
    if rules != NULL:
        rules.nodes = <KernelNode*>(rules + 1)
        rules.rankings = <KernelRanking*>(rules.nodes + spec.tables.node_count)
        rules.unused_rows = <uint8_t(*)[32]>(rules.rankings + most_rankings(spec))
    return rules


cdef KernelRules* new_kernel_rules(const RuleSpec* spec) noexcept nogil:
    cdef KernelRules* rules = reserve_kernel_rules(spec)
    cdef int i
    if rules == NULL:
        return NULL
    write_settings(spec, rules)
    write_deck(spec, rules)
    write_rows(spec, rules)
    write_bans(spec, rules)
    write_words(spec, rules)
    for i in range(spec.stage_count):
        write_stage(spec, i, rules)
    for i in range(spec.meld_count):
        write_meld(spec, i, rules)
    write_set(spec, spec.tables.throw_in.cards, rules.throw_in.cards.usual)
    write_set(spec, spec.tables.throw_in.without, rules.throw_in.without.usual)
    rules.throw_in.size = spec.tables.throw_in.size
    rules.score = write_program(spec, spec.tables.score, rules)
    rules.ends_when = write_condition(spec, spec.tables.ends_when, rules)
    return rules
