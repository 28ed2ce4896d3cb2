# Turns a deal with at most 64 cards in play into the solver's OpenDeal.

from libc.stdint cimport uint8_t, uint64_t

from trickcore._engine.base.bits cimport (
    CARD_COUNT, FOOL, Bits, bits, both, count, either, has, is_empty, lowest_bit, minus, nothing, overlap,
    pop_first, popcount
)
from trickcore._engine.base.rng cimport scramble
from trickcore._engine.rules.bans cimport may_yet_hold, must_open
from trickcore._engine.rules.conditions cimport may_end_early
from trickcore._engine.rules.fool cimport excuse_owner, is_in_debt
from trickcore._engine.rules.melds cimport bound_cards
from trickcore._engine.rules.score cimport counted, seats_on_side
from trickcore._engine.rules.spec cimport (
    ANY_STAGE, ASIDES, AUCTION, BANS, BESIDE_SOLOIST, CAPPED_BIDS, CARRY, CONDITIONS, COUNTED_STOCK, DRAWS,
    DUMMY, EARLY_END, EXCHANGE, FIXED_SIDES, FORMULA, FRENCH_FOOL, HELD_CARDS, IDLE_DISCARDS, KEPT_FOOL,
    LADDER, LATE_DUTY, LEFT_OUT, LOWEST_WINS, MAX_PLAYERS, MELDS_IN_PLAY, NAMED_BY_TRUMP, NOBODY,
    OFFERED_PLAY, OPENING_CARD, OPENING_HANDS, OPEN_EXCHANGE, OPEN_HANDS, OTHER_AUCTION, OTHER_LEADER,
    OVERTRUMP_DUTY, PARTNERS_LOOK, PIP_FOR_FOOL, PROPOSED_TRUMP, RETURNED_FOOL, SEATING, SELECTED_PLAY,
    SHOWN_DRAWS, SITTING_OUT, SPARED_PARTNER, SUIT_DUTY, TAKEN_TURN_UP, THREES, TIMED_SWAPS, TRUMP_DUTY,
    TRUMP_ORDER, VULNERABILITY, WINNING_DUTY, Mechanisms, RuleSpec, uses, uses_only
)
from trickcore._engine.rules.state cimport (
    State, cards_at, discards_of, draws_left, has_won_every_trick, play_count, play_of, ranking_of, seat_at,
    side_of, sits_out, stock_left, table_of, trick_size
)
from trickcore._engine.rules.swaps cimport may_yet_swap
from trickcore._engine.rules.trick cimport NO_GROUP, TRUMP_GROUP, Ban, Play, Ranking, points_of
from trickcore._engine.solver.position cimport (
    DEBTOR, INFINITE, POOR, OpenDeal, OpenTrick, Solver, bit, shape_of, with_card
)
from trickcore._engine.solver.three_cards cimport has_small_hands


cdef inline Bits cards_in_play(const RuleSpec* spec, const State* state) noexcept nogil:
    cdef Bits cards = cards_at(&state.stock[state.drawn], draws_left(spec, state))
    cdef int seat
    for seat in range(spec.players):
        cards = cards if sits_out(state, seat) else either(cards, state.hands[seat])
    return either(cards, cards_at(table_of(state), state.trick.size))


cdef inline bint is_excuse_settled(const RuleSpec* spec, const State* state) noexcept nogil:
    """Whether it is known who gets it back, and that it cannot win the last trick."""
    if not uses(spec, KEPT_FOOL | FRENCH_FOOL) or not has(cards_in_play(spec, state), FOOL):
        return True
    cdef int owner = excuse_owner(spec, state)
    return owner != NOBODY and not (uses(spec, FRENCH_FOOL) and has_won_every_trick(state, owner))


cdef inline bint is_of_whole_groups(const Ranking* ranking, Bits cards) noexcept nogil:
    cdef int group
    for group in range(NO_GROUP + 1):
        if overlap(cards, ranking.members[group]) and not is_empty(minus(ranking.members[group], cards)):
            return False
    return True


cdef inline const Ban* ban_in_force(const RuleSpec* spec, const State* state, int skipped) noexcept nogil:
    """The first after that many, of those that may yet matter; or NULL."""
    cdef const Play* row = play_of(spec, state)
    cdef int i
    for i in range(row.ban_count):
        if may_yet_hold(spec, state, &row.bans[i]):
            if not skipped:
                return &row.bans[i]
            skipped -= 1
    return NULL


cdef inline bint do_bans_fit(const RuleSpec* spec, const State* state) noexcept nogil:
    """An OpenDeal knows one ban on the lead, if it tells no two cards of a group apart."""
    if must_open(spec, play_count(spec, state)):
        return False
    cdef const Ban* ban = ban_in_force(spec, state, 0)
    if ban == NULL:
        return True
    if not ban.is_on_lead or ban.is_on_called_suit or has_small_hands(spec):
        return False
    if ban_in_force(spec, state, 1) != NULL:
        return False
    cdef const Ranking* ranking = ranking_of(spec, state)
    return is_of_whole_groups(ranking, ban.cards) and is_of_whole_groups(ranking, ban.until)


cdef inline uint64_t numbers_of(const OpenDeal* deal, Bits cards) noexcept nogil:
    cdef uint64_t numbers = 0
    cdef int i
    for i in range(popcount(deal.live)):
        numbers |= <uint64_t>has(cards, deal.card_id[i]) << i
    return numbers


cdef inline bint fits_open_deal(const RuleSpec* spec, const State* state) noexcept nogil:
    """Of the stages it needs only the contract, and it plays for points whatever the score makes of them."""
    cdef Mechanisms known = SUIT_DUTY | TRUMP_DUTY | OVERTRUMP_DUTY | WINNING_DUTY
    known |= LEFT_OUT | OTHER_LEADER | CARRY | FORMULA | LOWEST_WINS
    # It follows a pip, and a count in threes, only where each trick has three cards and each card an owner.
    if uses(spec, PIP_FOR_FOOL) and uses(spec, EXCHANGE) and spec.players == 3:
        known |= AUCTION | EXCHANGE | PIP_FOR_FOOL | THREES
    else:
        known |= ANY_STAGE | SELECTED_PLAY | DRAWS | PARTNERS_LOOK | SEATING | COUNTED_STOCK
        known |= KEPT_FOOL | FRENCH_FOOL | SHOWN_DRAWS | OPEN_EXCHANGE | ASIDES | CONDITIONS | CAPPED_BIDS
        known |= NAMED_BY_TRUMP | OPEN_HANDS | OPENING_HANDS | TRUMP_ORDER | SPARED_PARTNER
        known |= OFFERED_PLAY | FIXED_SIDES | OTHER_AUCTION | SITTING_OUT
        known |= PROPOSED_TRUMP | TAKEN_TURN_UP | IDLE_DISCARDS | HELD_CARDS
        known |= MELDS_IN_PLAY if is_empty(bound_cards(spec, state)) else 0
        known |= LADDER | BESIDE_SOLOIST | DUMMY | VULNERABILITY | TIMED_SWAPS | EARLY_END
        known |= 0 if draws_left(spec, state) else LATE_DUTY
        known |= BANS | OPENING_CARD if do_bans_fit(spec, state) else 0
    if not uses_only(spec, known) or may_yet_swap(spec, state) or may_end_early(spec, state):
        return False
    return count(cards_in_play(spec, state)) <= 64 and is_excuse_settled(spec, state)


cdef inline void number_cards(
    const RuleSpec* spec, const State* state, const uint8_t* run_of, OpenDeal* deal, uint8_t* number
) noexcept nogil:
    cdef const Ranking* ranking = ranking_of(spec, state)
    cdef Bits live = cards_in_play(spec, state)
    cdef Bits members, left
    cdef uint64_t numbers
    cdef int start = 0
    cdef int turn, group, card, size
    for turn in range(NO_GROUP + 1):
        group = turn - 1 if turn else NO_GROUP
        members = left = both(live, ranking.members[group])
        size = count(members)
        numbers = (~<uint64_t>0 >> (64 - size)) << start if size else 0
        start += size
        while not is_empty(left):
            card = pop_first(&left)
            number[card] = start - 1 - count(both(members, ranking.above[card]))
            deal.group[number[card]], deal.card_id[number[card]] = numbers, card
            deal.label[number[card]] = group | <uint64_t>run_of[card] << 32
        if group == TRUMP_GROUP:
            deal.trumps = numbers
        elif group < TRUMP_GROUP:
            deal.suits[group] = numbers
        else:
            deal.excuse_bit = numbers
            deal.excuse = size - 1
    deal.live = ~<uint64_t>0 >> (64 - start)


cdef inline int trick_deduction(const RuleSpec* spec) noexcept nogil:
    """What the count adds for any three cards."""
    return counted(spec, 0, bits(0b111, 0))


cdef inline void value_cards(
    const RuleSpec* spec, const State* state, int sign, OpenDeal* deal, uint8_t* number
) noexcept nogil:
    cdef const Play* row = play_of(spec, state)
    cdef Bits left = cards_in_play(spec, state)
    cdef int lowest = INFINITE
    cdef int size = count(left)
    cdef int card, i
    deal.pips = 0
    deal.pot_left = 0
    while not is_empty(left):
        card = pop_first(&left)
        # An excuse that goes back is worth its price in the trick; banked() gives its owner the rest.
        deal.points[number[card]] = sign * (
            spec.fool_price if card == FOOL and uses(spec, RETURNED_FOOL) else row.points[card]
        )
        deal.pips |= <uint64_t>has(spec.pips, card) << number[card]
        lowest = min(lowest, <int>deal.points[number[card]])
    deal.per_trick = sign * (row.points_per_trick + trick_deduction(spec)) + deal.players * lowest
    for i in range(size):
        deal.points[i] -= lowest
        deal.pot_left += deal.points[i]
        deal.label[i] = scramble(deal.label[i] | deal.points[i] << 4 | ((deal.pips >> i) & 1) << 3)
    deal.salt = scramble(4 * lowest + sign)


cdef inline void find_runs(const RuleSpec* spec, const Play* row, uint8_t* run_of) noexcept nogil:
    """Counts the stronger cards of its group that are unlike each card."""
    cdef const Ranking* ranking = &row.ranking
    cdef Bits stronger
    cdef int i, card, other
    for i in range(spec.deck_size):
        card = spec.move_of[i]
        stronger, run_of[card] = ranking.above[card], 0
        while not is_empty(stronger):
            other = pop_first(&stronger)
            run_of[card] += (
                row.points[other] != row.points[card]
                or has(spec.pips, other) != has(spec.pips, card)
            )


cdef inline void describe_start(OpenDeal* deal, const uint64_t* hands) noexcept nogil:
    """Fills in what the general search needs, from the hands as they were at the start of the trick."""
    cdef int size = popcount(deal.live)
    cdef uint64_t left
    cdef int seat, card, other, i
    deal.like_the_last = deal.shape = deal.owners[0] = deal.owners[1] = deal.owners[2] = 0
    deal.owners[3] = deal.live
    for seat in range(deal.players):
        deal.owners[3] ^= hands[seat]
        for i in range(3):
            deal.owners[i] |= hands[seat] if (seat >> i) & 1 else 0
        left = hands[seat]
        while left:
            deal.shape += shape_of(deal, seat, lowest_bit(left))
            left &= left - 1
    for card in range(size):
        deal.alike[card] = bit(card)
        for other in range(lowest_bit(deal.group[card]), card):
            if ((deal.pips >> card) ^ (deal.pips >> other)) & 1:
                continue
            if deal.points[other] == deal.points[card]:
                deal.alike[card] |= bit(other)
                deal.alike[other] |= bit(card)
        deal.like_the_last |= (deal.alike[card] << 1) & bit(card)


cdef inline int banked(const RuleSpec* spec, const State* state, OpenDeal* deal) noexcept nogil:
    """Side 0's total so far, with any debt counted as paid. It also sets what may yet be refunded."""
    cdef const Play* row = play_of(spec, state)
    cdef Bits piles[2]
    cdef int points = 0
    cdef int rest_of_excuse = row.points[FOOL] - spec.fool_price
    cdef int seat, side
    cdef int owed = 0
    piles[0] = piles[1] = nothing()
    if state.contract.stock_side != NOBODY:
        piles[state.contract.stock_side] = cards_at(&state.stock[state.drawn], stock_left(spec, state))
    elif state.contract.keeper != NOBODY:
        piles[side_of(state, state.contract.keeper)] = discards_of(spec, state)
    points = points_of(row, piles[0])
    for seat in range(spec.players):
        side = side_of(state, seat)
        piles[side] = either(piles[side], state.piles[seat])
        points += 0 if side else state.points[seat]
    deal.debts = 0
    deal.refund = 0 if uses(spec, THREES) else spec.fool_price
    deal.forfeit = rest_of_excuse if uses(spec, FRENCH_FOOL) else 0
    if uses(spec, RETURNED_FOOL) and deal.excuse_bit and not deal.side[excuse_owner(spec, state)]:
        points += rest_of_excuse
    if state.debtor != NOBODY and is_in_debt(state, state.debtor):
        owed = 1 if deal.side[state.debtor] else -1
    if not uses(spec, PIP_FOR_FOOL):
        return points + owed * spec.fool_price

    if state.debtor != NOBODY:
        side = deal.side[state.debtor]
        deal.debts = 0 if overlap(piles[side], spec.pips) else DEBTOR << side
    elif deal.excuse_bit:
        for side in range(2):
            deal.debts |= 0 if overlap(piles[side], spec.pips) else POOR << side
    if not deal.refund:
        deal.debts = 0
    return points + owed * spec.fool_price + trick_deduction(spec) * ((count(piles[0]) + owed) // 3)


cdef inline int open_seat(const State* state, int seat) noexcept nogil:
    """An OpenDeal numbers only the seats that are in play."""
    return seat - popcount(state.contract.sitting_out & ((1 << seat) - 1))


cdef inline OpenTrick open_deal(Solver* solver, const State* state) noexcept nogil:
    """Returns the trick in progress."""
    cdef const RuleSpec* spec = solver.spec
    cdef const Play* row = play_of(spec, state)
    cdef OpenDeal* deal = &solver.deal
    cdef uint64_t whole_hands[MAX_PLAYERS]
    cdef uint8_t number[CARD_COUNT]
    cdef OpenTrick trick = OpenTrick(0, 0, 0, 0, -1, open_seat(state, state.leader), 0, 0)
    cdef Bits hand
    cdef int seat, i
    deal.players = trick_size(spec, state)
    deal.follow, deal.spares_partner = row.follow, row.spares_partner
    deal.last_trick = solver.sign * row.last_trick
    deal.tricks_left = spec.trick_count - state.tricks_done
    if solver.row_of_runs != row:
        find_runs(spec, row, solver.run_of)
        solver.row_of_runs = row
    number_cards(spec, state, solver.run_of, deal, number)
    value_cards(spec, state, solver.sign, deal, number)
    cdef const Ban* ban = ban_in_force(spec, state, 0)
    deal.unled = numbers_of(deal, ban.cards) if ban != NULL else 0
    deal.unbroken = numbers_of(deal, ban.until) if ban != NULL else 0
    for i in range(spec.players):
        if sits_out(state, i):
            continue
        seat, hand = open_seat(state, i), state.hands[i]
        deal.side[seat], deal.hands[seat] = side_of(state, i), 0
        deal.next_seat[seat] = seat + 1 if seat + 1 < deal.players else 0
        while not is_empty(hand):
            deal.hands[seat] |= bit(number[pop_first(&hand)])
        whole_hands[seat] = deal.hands[seat]
    deal.drawn = 0
    deal.stock_size = draws_left(spec, state)
    deal.salt += <uint64_t>(seats_on_side(spec, state.contract.sides, 0) | state.contract.play << 8) << 24
    deal.salt += <uint64_t>state.contract.sitting_out << 40
    for i in range(deal.stock_size):
        deal.stock[i] = number[state.stock[state.drawn + i]]
    # The whole stock, so that a search that begins later in the deal finds what this one learns.
    for i in range(spec.draw_count if deal.stock_size else 0):
        deal.salt = scramble(deal.salt + state.stock[i])
    for i in range(state.trick.size):
        seat = open_seat(state, seat_at(spec, state, state.leader, i))
        trick = with_card(deal, trick, seat, number[table_of(state)[i]])
        whole_hands[seat] |= bit(number[table_of(state)[i]])
    if trick.size or not has_small_hands(spec):
        describe_start(deal, whole_hands)
    return trick
