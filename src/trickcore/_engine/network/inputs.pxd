# A position as a network reads it: a list of the rows whose facts are true. See encoding.pyx.

from libc.stdint cimport uint8_t, uint16_t
from libc.string cimport memset

from trickcore._engine.base.bits cimport (
    UNKNOWN, Bits, both, count, either, is_empty, lowest_bit, minus, nothing, remove
)
from trickcore._engine.knowledge.visibility cimport (
    known_among, known_discards, known_sides, traced_cards, unplaced_cards
)
from trickcore._engine.network.encoding cimport (
    LENGTHS, MEASURE_COUNT, OWN_COUNTS, RIVAL_COUNTS, STAGE_STEPS, Encoding, Scale
)
from trickcore._engine.rules.asides cimport aside_move, aside_seat
from trickcore._engine.rules.formula cimport held_by, matadors_among
from trickcore._engine.rules.melds cimport is_meld
from trickcore._engine.rules.move_list cimport moves_made_in_stage
from trickcore._engine.rules.moves cimport FIRST_CALL
from trickcore._engine.rules.score cimport seats_on_side, totals_with, whole_total
from trickcore._engine.rules.spec cimport (
    ANNOUNCE, ANY_DUTY, AUCTION, DECLARE, EXCHANGE, FORMULA, LADDER, LATE_DUTY, MAX_MELDS, MAX_PLAYERS,
    NOBODY, NO_PLAY, OTHER_AUCTION, PASS_CARDS, PLAYING, SEATING, TRICK_BIDS, TRUMP_TURN_UP, RuleSpec,
    call_count, seat_after, steps_between, uses, word_for
)
from trickcore._engine.rules.stages.declare cimport announcers_of
from trickcore._engine.rules.stages.pass_cards cimport pass_steps
from trickcore._engine.rules.state cimport (
    NO_SIDE, State, all_piles, bid_of, cards_at, decider_of, discards_of, draws_left, leader_of, play_of,
    ranking_of, seat_at, seat_winning, sits_out, table_of, takers_side, trick_size, tricks_won
)
from trickcore._engine.rules.trick cimport NO_TRUMP_SUIT, ROWS_PER_TRICK, Play, Ranking, would_win
from trickcore._engine.simulate.layers cimport NO_PART, PART_COUNT, THE_CONTEXT, TRUMP_PART, Inputs, Question


cdef enum:
    # What another seat is to the seat to move.
    ALLY
    OPPONENT
    STRANGER
    NO_SEAT


cdef struct Situation:
    # What listing the inputs found out, for the questions and their answers.
    Bits rivals  # the cards that other seats may still play
    int winner  # what the seat that is winning the trick is to the seat to move
    int pot
    int totals[MAX_PLAYERS]


cdef inline int row_on(const Scale* scale, int number) noexcept nogil:
    return scale.start + min(max(number - scale.low, 0) >> scale.shift, scale.size - 1)


cdef inline void note(Inputs* inputs, int part, int row) noexcept nogil:
    inputs.rows[part][inputs.sizes[part]] = row
    inputs.sizes[part] += 1


cdef inline void note_card(
    const Encoding* encoding, int trump, Inputs* inputs, int plane, int card
) noexcept nogil:
    note(inputs, encoding.part_of[trump][card], plane + encoding.slot_of[trump][card])


cdef inline void note_cards(
    const Encoding* encoding, int trump, Inputs* inputs, int plane, Bits cards
) noexcept nogil:
    while cards.low:
        note_card(encoding, trump, inputs, plane, lowest_bit(cards.low))
        cards.low &= cards.low - 1
    while cards.high:
        note_card(encoding, trump, inputs, plane, 64 + lowest_bit(cards.high))
        cards.high &= cards.high - 1


cdef inline bint is_in_use(const Ranking* ranking, int part) noexcept nogil:
    return part == TRUMP_PART or not is_empty(ranking.members[part])


cdef inline void note_holding(
    const Encoding* encoding, const Ranking* ranking, int trump, Inputs* inputs, int plane, int lengths,
    Bits cards
) noexcept nogil:
    """The cards, and how many each part has."""
    cdef int part, length
    note_cards(encoding, trump, inputs, plane, cards)
    for part in range(PART_COUNT):
        if is_in_use(ranking, part):
            length = min(count(both(cards, ranking.members[part])), LENGTHS - 1)
            note(inputs, part, encoding.facts_of[part] + lengths + length)


cdef inline void note_open_cards(
    const RuleSpec* spec, const Encoding* encoding, const State* state, int drawn, Inputs* inputs
) noexcept nogil:
    """What a policy and a critic both read about the cards."""
    cdef const Ranking* ranking = ranking_of(spec, state)
    cdef int trump = state.contract.play
    cdef int step, seat, part
    if spec.trump_source == TRUMP_TURN_UP and drawn < spec.stock_size and state.turn_up_taker == NOBODY:
        note_card(encoding, trump, inputs, encoding.turn_up, state.turn_up)
    if state.contract.called != UNKNOWN:
        note_card(encoding, trump, inputs, encoding.called, state.contract.called)
    for step in range(spec.players if uses(spec, ANY_DUTY) else 0):
        seat = seat_after(spec, state.turn, step)
        for part in range(PART_COUNT if state.voids[seat] else 0):
            if (state.voids[seat] >> part) & 1 and is_in_use(ranking, part):
                note(inputs, part, encoding.facts_of[part] + encoding.voids + step)
    for step in range(0 if is_empty(encoding.telling) else spec.players):
        note_cards(
            encoding, trump, inputs, encoding.taken + step * encoding.slots,
            both(state.piles[seat_after(spec, state.turn, step)], encoding.telling)
        )


cdef inline int relation(const uint8_t* sides, int seat, int other) noexcept nogil:
    if max(sides[seat], sides[other]) >= NO_SIDE:
        return STRANGER
    return ALLY if sides[seat] == sides[other] else OPPONENT


cdef inline void note_totals(
    const RuleSpec* spec, const Encoding* encoding, const State* state, const uint8_t* sides,
    const int* totals, Inputs* inputs
) noexcept nogil:
    """In a race, each side's number is what it still needs."""
    cdef const Play* row = play_of(spec, state)
    cdef int own = totals[state.turn]
    cdef int other = -(1 << 20)
    cdef int soloist = state.contract.soloist
    cdef int seat, own_target, other_target
    for seat in range(spec.players):
        if sides[seat] != sides[state.turn]:
            other = max(other, totals[seat])
    if encoding.is_race:
        own_target = other_target = whole_total(spec, row) // 2 + 1
        if soloist != NOBODY:
            own_target = bid_of(spec, state, soloist)
            other_target = whole_total(spec, row) + 1 - own_target
            if sides[soloist] != sides[state.turn]:
                own_target, other_target = other_target, own_target
        own, other = own_target - own, other_target - other
    note(inputs, THE_CONTEXT, row_on(&encoding.own_total, own))
    note(inputs, THE_CONTEXT, row_on(&encoding.other_total, other))


cdef inline void note_seat(
    const RuleSpec* spec, const Encoding* encoding, const State* state, const uint8_t* sides, int step,
    Inputs* inputs
) noexcept nogil:
    cdef int seat = seat_after(spec, state.turn, step)
    cdef int tricks
    if step and uses(spec, AUCTION | SEATING):
        note(inputs, THE_CONTEXT, encoding.relations + 3 * (step - 1) + relation(sides, state.turn, seat))
    if seat == state.contract.soloist:
        note(inputs, THE_CONTEXT, encoding.soloist + step)
    if (state.out_of_auction >> seat) & 1:
        note(inputs, THE_CONTEXT, encoding.out_of_auction + step)
    if state.contract.bids[seat] != UNKNOWN:
        note(inputs, THE_CONTEXT, row_on(&encoding.bids[step], state.contract.bids[seat] - FIRST_CALL))
    if sits_out(state, seat):
        note(inputs, THE_CONTEXT, encoding.sitting_out + step)
    if (spec.vulnerable_seats >> seat) & 1:
        note(inputs, THE_CONTEXT, encoding.vulnerable + step)
    if seat == state.closer:
        note(inputs, THE_CONTEXT, encoding.closer + step)
    if seat == state.debtor:
        note(inputs, THE_CONTEXT, encoding.debtor + step)
    if encoding.tricks[step].size:
        tricks = tricks_won(state, seat)
        if uses(spec, TRICK_BIDS):
            tricks = bid_of(spec, state, seat) + 1 - tricks  # 0 once it has too many
        note(inputs, THE_CONTEXT, row_on(&encoding.tricks[step], tricks))
    if encoding.carry[step].size:
        note(inputs, THE_CONTEXT, row_on(&encoding.carry[step], state.carry[seat]))
    if encoding.points[step].size:
        note(inputs, THE_CONTEXT, row_on(&encoding.points[step], state.points[seat]))


cdef inline void note_context(
    const RuleSpec* spec, const Encoding* encoding, const State* state, const uint8_t* sides, Bits discards,
    Inputs* inputs, Situation* situation
) noexcept nogil:
    cdef int i
    note(inputs, THE_CONTEXT, encoding.stage + state.stage)
    note(inputs, THE_CONTEXT, row_on(&encoding.tricks_left, spec.trick_count - state.tricks_done))
    if not encoding.has_alike_suits:
        note(inputs, THE_CONTEXT, encoding.trump + state.contract.play)
    totals_with(spec, state, sides, discards, situation.totals)
    note_totals(spec, encoding, state, sides, situation.totals, inputs)
    for i in range(spec.players if spec.stage_count or spec.players > 2 or uses(spec, FORMULA) else 0):
        note_seat(spec, encoding, state, sides, i, inputs)
    if state.has_secret_sides:
        note(inputs, THE_CONTEXT, encoding.is_secret)
    if uses(spec, OTHER_AUCTION):
        note(inputs, THE_CONTEXT, encoding.auction_round + state.passed_rounds)
    if uses(spec, LADDER):
        note(inputs, THE_CONTEXT, encoding.doubles + state.contract.doubles)
    if uses(spec, LATE_DUTY) and not draws_left(spec, state):
        note(inputs, THE_CONTEXT, encoding.is_late)
    if uses(spec, PASS_CARDS):
        note(inputs, THE_CONTEXT, encoding.passes_to + pass_steps(spec, state))
    for i in range(call_count(spec) if uses(spec, ANNOUNCE | DECLARE) else 0):
        if announcers_of(spec, state, FIRST_CALL + i):
            note(inputs, THE_CONTEXT, encoding.announced + i)
    for i in range(min(<int>state.aside_count, <int>MAX_MELDS)):
        if is_meld(spec, aside_move(state, i)):
            note(
                inputs, THE_CONTEXT,
                encoding.melds + steps_between(spec, state.turn, aside_seat(spec, state, i)) * spec.meld_count
                + aside_move(state, i) - spec.first_meld
            )


cdef inline void note_tricks(
    const RuleSpec* spec, const Encoding* encoding, const State* state, const uint8_t* sides, Inputs* inputs,
    Situation* situation
) noexcept nogil:
    """The trick on the table, and the one before it."""
    cdef const uint8_t* table = table_of(state)
    cdef int trump = state.contract.play
    cdef int size = state.trick.size
    cdef int place, seat, step
    note(inputs, THE_CONTEXT, encoding.place + size)
    for place in range(size):
        note_card(encoding, trump, inputs, encoding.laid + (size - 1 - place) * encoding.slots, table[place])
        situation.pot += play_of(spec, state).points[table[place]]
    if state.trick.power:
        step = size - 1 - state.trick.best_place
        situation.winner = relation(sides, state.turn, seat_winning(spec, state))
        note(inputs, THE_CONTEXT, row_on(&encoding.pot, situation.pot))
        note(
            inputs, THE_CONTEXT,
            encoding.winner + 2 * step + (encoding.part_of[trump][state.trick.best] == TRUMP_PART)
        )
        note(inputs, state.trick.led, encoding.facts_of[state.trick.led] + encoding.is_led)
    if state.tricks_done:
        table -= trick_size(spec, state)
        for place in range(trick_size(spec, state)):
            seat = seat_at(spec, state, leader_of(state, state.tricks_done - 1), place)
            step = steps_between(spec, state.turn, seat)
            note_card(encoding, trump, inputs, encoding.last_laid + step * encoding.slots, table[place])


cdef inline void describe_view(
    const RuleSpec* spec, const Encoding* encoding, const State* state, Inputs* inputs, Situation* situation
) noexcept nogil:
    """For a policy. It reads only what the seat to move can see, whether it is given a deal or its view."""
    cdef const Ranking* ranking = ranking_of(spec, state)
    cdef int viewer = decider_of(spec, state)
    cdef int trump = state.contract.play
    cdef Bits traced = traced_cards(spec, state, viewer)
    cdef Bits discards = known_discards(spec, state, viewer) if uses(spec, EXCHANGE) else nothing()
    cdef uint8_t sides[MAX_PLAYERS]
    cdef Bits known
    cdef int step
    memset(inputs.sizes, 0, sizeof(inputs.sizes))
    situation.rivals, situation.winner, situation.pot = unplaced_cards(spec, state, viewer), NO_SEAT, 0
    note_holding(encoding, ranking, trump, inputs, encoding.held, encoding.lengths, state.hands[state.turn])
    note_holding(
        encoding, ranking, trump, inputs, encoding.unplaced, encoding.unplaced_length, situation.rivals
    )
    for step in range(1, spec.players):
        known = known_among(spec, state, viewer, seat_after(spec, state.turn, step), traced)
        note_cards(encoding, trump, inputs, encoding.held + step * encoding.slots, known)
        situation.rivals = either(situation.rivals, known)
    note_open_cards(spec, encoding, state, state.drawn, inputs)
    known_sides(spec, state, viewer, sides)
    note_context(spec, encoding, state, sides, discards, inputs, situation)
    if state.phase == PLAYING:
        note_tricks(spec, encoding, state, sides, inputs, situation)
    else:
        step = min(moves_made_in_stage(spec, state), STAGE_STEPS - 1)
        note(inputs, THE_CONTEXT, encoding.stage_step + step)
        note(inputs, THE_CONTEXT, encoding.dealer + steps_between(spec, viewer, state.dealer))


cdef inline int drawn_before_last_trick(const RuleSpec* spec, const State* state) noexcept nogil:
    """For a deal between two tricks."""
    cdef bint has_just_drawn = spec.draw_count and 0 < state.drawn == state.tricks_done * spec.players
    return state.drawn - spec.players * has_just_drawn


cdef inline int matadors_of(const RuleSpec* spec, const State* state, int seats) noexcept nogil:
    cdef Bits cards = held_by(spec, state, seats)
    cdef int seat
    for seat in range(spec.players):
        if (seats >> seat) & 1:
            cards = either(cards, state.hands[seat])
    return matadors_among(ranking_of(spec, state), cards)


cdef inline int most_matadors(const RuleSpec* spec, const State* state) noexcept nogil:
    """Of the soloist's side, or of the other."""
    cdef int takers = seats_on_side(spec, state.contract.sides, takers_side(state))
    return max(matadors_of(spec, state, takers), matadors_of(spec, state, ((1 << spec.players) - 1) ^ takers))


cdef inline void describe_deal(
    const RuleSpec* spec, const Encoding* encoding, const State* state, Inputs* inputs, Situation* situation
) noexcept nogil:
    """For a critic, in a stage or between two tricks. The cards just drawn are taken to be still in the
    stock, so that their luck stays out of its verdict on the trick."""
    cdef const Ranking* ranking = ranking_of(spec, state)
    cdef int trump = state.contract.play
    cdef int drawn = drawn_before_last_trick(spec, state)
    cdef Bits fresh = cards_at(&state.stock[drawn], state.drawn - drawn)
    cdef Bits rest = minus(spec.deck, all_piles(spec, state))
    cdef Bits hand
    cdef int step
    memset(inputs.sizes, 0, sizeof(inputs.sizes))
    for step in range(spec.players):
        hand = minus(state.hands[seat_after(spec, state.turn, step)], fresh)
        note_holding(
            encoding, ranking, trump, inputs, encoding.held + step * encoding.slots,
            encoding.lengths + step * LENGTHS, hand
        )
        rest = minus(rest, hand)
    if spec.trump_source == TRUMP_TURN_UP:
        remove(&rest, state.turn_up)
    note_cards(encoding, trump, inputs, encoding.unplaced, rest)
    note_open_cards(spec, encoding, state, drawn, inputs)
    note_context(spec, encoding, state, state.contract.sides, discards_of(spec, state), inputs, situation)
    if encoding.matadors.size and state.phase == PLAYING:
        note(inputs, THE_CONTEXT, row_on(&encoding.matadors, most_matadors(spec, state)))


cdef inline void ask_of_seat(int step, int measure, Question* question) noexcept nogil:
    question.part, question.size = NO_PART, 1
    question.rows[0] = step * MEASURE_COUNT + measure


cdef inline void ask_of_move(
    const RuleSpec* spec, const Encoding* encoding, const State* state, const Situation* situation, int move,
    Question* question
) noexcept nogil:
    cdef const Ranking* ranking = ranking_of(spec, state)
    cdef int trump = state.contract.play
    if move >= FIRST_CALL:
        question.part, question.size = NO_PART, 1
        question.rows[0] = row_on(&encoding.word, move - FIRST_CALL)
        trump = word_for(spec, move).play
        if trump != NO_PLAY and trump % ROWS_PER_TRICK < NO_TRUMP_SUIT:
            question.part = trump % ROWS_PER_TRICK
        return
    cdef Bits suit = both(state.hands[state.turn], ranking.members[ranking.group[move]])
    cdef int higher = count(both(suit, ranking.above[move]))
    cdef int lower = max(count(suit) - higher - 1, 0)
    cdef int rivals = min(count(both(situation.rivals, ranking.above[move])), RIVAL_COUNTS - 1)
    cdef bint is_trump = encoding.part_of[trump][move] == TRUMP_PART
    cdef bint is_play = state.phase == PLAYING
    question.part, question.size = encoding.part_of[trump][move], 5 if is_play else 3
    question.rows[0] = encoding.card_in_stage[state.stage] + encoding.slot_of[trump][move]
    question.rows[1] = encoding.rivals + (rivals * 2 + is_trump) * 2 + is_play
    higher, lower = min(higher, OWN_COUNTS - 1), min(lower, OWN_COUNTS - 1)
    question.rows[2] = encoding.neighbours + (higher * OWN_COUNTS + lower) * 2 + is_trump
    if not is_play:
        return
    cdef bint wins = would_win(ranking, &state.trick, move)
    cdef bint is_last = state.trick.size == trick_size(spec, state) - 1
    question.rows[3] = encoding.standing + ((situation.winner * 2 + wins) * 2 + is_last) * 2 + is_trump
    question.rows[4] = row_on(
        &encoding.pot_after[0 if wins else 1 if situation.winner == ALLY else 2],
        situation.pot + play_of(spec, state).points[move]
    )
