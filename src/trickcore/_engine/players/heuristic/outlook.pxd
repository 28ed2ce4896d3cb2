# What the heuristic knows when it moves: the unseen cards, and the odds on each seat that has still to play.

from libc.stdint cimport uint8_t

from trickcore._engine.base.bits cimport (
    UNKNOWN, Bits, add, both, count, has, is_empty, minus, nothing, overlap, pop_first
)
from trickcore._engine.knowledge.visibility cimport known_cards, known_sides, unplaced_cards
from trickcore._engine.rules.hands cimport hand_size_of
from trickcore._engine.rules.spec cimport (
    FORMULA, LEFT_OUT, MAX_PLAYERS, RETURNED_FOOL, SITTING_OUT, TRICK_BIDS, TRUMP_TURN_UP, RuleSpec, uses
)
from trickcore._engine.rules.state cimport (
    NO_SIDE, State, bid_of, decider_of, draws_left, is_last_trick, play_of, seat_at, seat_winning, table_of,
    trick_size, tricks_won
)
from trickcore._engine.rules.trick cimport FOLLOW_FREE, NO_GROUP, TRUMP_GROUP, Play, Ranking


cdef struct Rival:
    float is_partner  # a chance, while the sides are secret
    bint wants_trick
    int voids
    Bits known
    float lacks  # the chance that it does not hold any one unseen card


cdef struct FreePlay:
    # What matters where nobody need follow suit.
    bint is_duel
    float trump_premium  # what any trump is worth if kept, in average cards
    float safety  # of a plain card's points, if it is kept


cdef struct Outlook:
    const Play* row
    const Ranking* ranking
    bint is_free
    float worth  # of an average card
    float pot
    FreePlay free
    float is_ours  # the chance that a partner's card is winning
    float in_hands  # the share of the unseen cards that other seats hold
    Bits unseen
    int unseen_in[NO_GROUP + 1]
    float per_unseen  # one over their number
    int rival_count
    Rival rivals[MAX_PLAYERS]
    float* likings  # where to note how well each card is liked, by card; or NULL


cdef inline float power(float base, int exponent) noexcept nogil:
    """Four bits at a time and by lookup, since a branch on each bit would be a coin toss."""
    cdef float factors[2]
    cdef float result = 1
    factors[0], factors[1] = 1, base
    while True:
        for _ in range(4):
            result *= factors[exponent & 1]
            factors[1] *= factors[1]
            exponent >>= 1
        if not exponent:
            return result


cdef inline float holds_any(const Rival* rival, int group, Bits cards, int unseen) noexcept nogil:
    if overlap(rival.known, cards):
        return 1
    return 0 if (rival.voids >> group) & 1 else 1 - power(rival.lacks, unseen)


cdef inline float holds_group(const Outlook* outlook, const Rival* rival, int group) noexcept nogil:
    return holds_any(rival, group, outlook.ranking.members[group], outlook.unseen_in[group])


cdef inline int unseen_above(const Outlook* outlook, int card) noexcept nogil:
    return count(both(outlook.ranking.above[card], outlook.unseen))


cdef inline Bits counters_of(const RuleSpec* spec, const State* state) noexcept nogil:
    return spec.tables.aims.counters[state.contract.play]


cdef inline Bits rich_cards(const RuleSpec* spec, const State* state) noexcept nogil:
    return spec.tables.aims.rich[state.contract.play]


cdef inline Bits masters_among(const Ranking* ranking, Bits cards, Bits against) noexcept nogil:
    """Those that no card of their own group can beat."""
    cdef Bits masters = nothing()
    cdef int card
    while not is_empty(cards):
        card = pop_first(&cards)
        if ranking.group[card] != NO_GROUP and not overlap(ranking.above[card], against):
            add(&masters, card)
    return masters


cdef inline int points_in_trick(const RuleSpec* spec, const Play* row, int card) noexcept nogil:
    cdef bint is_returned = uses(spec, RETURNED_FOOL) and has(spec.excuse, card)
    return spec.tables.aims.sign * (spec.fool_price if is_returned else row.points[card])


cdef inline int worth_of_a_trick(const RuleSpec* spec, const Play* row) noexcept nogil:
    """Where no points count, a formula can only be counting tricks."""
    if (spec.tables.aims.sign and (row.deck_points or row.points_per_trick)) or not uses(spec, FORMULA):
        return spec.tables.aims.sign * row.points_per_trick
    return 1


cdef inline void guess_partners(const RuleSpec* spec, const State* state, float* is_partner) noexcept nogil:
    """A deal has the true sides in it, so these must come from what the seat to move knows."""
    cdef uint8_t sides[MAX_PLAYERS]
    cdef int unknown = 0
    cdef int seat
    known_sides(spec, state, state.turn, sides)
    for seat in range(spec.players):
        is_partner[seat] = sides[seat] == sides[state.turn]
        unknown += sides[seat] >= NO_SIDE
    for seat in range(spec.players if unknown else 0):
        if sides[seat] >= NO_SIDE:
            is_partner[seat] = <float>(unknown - 1 if sides[state.turn] else 1) / unknown


cdef inline bint wants_trick(const RuleSpec* spec, const State* state, int seat) noexcept nogil:
    """As far as its bid of tricks tells."""
    if not uses(spec, TRICK_BIDS) or state.contract.bids[seat] == UNKNOWN:
        return True
    cdef const int* gains = spec.tables.aims.gains[bid_of(spec, state, seat)]
    return gains[tricks_won(state, seat) + 1] >= gains[tricks_won(state, seat)]


cdef inline void survey_free_play(const RuleSpec* spec, const State* state, Outlook* outlook) noexcept nogil:
    """A trump is kept for a rich trick: the more so if it is the hand's only one, and if rich cards are still
    to come. A rich plain card is safer the longer the stock is, and the fewer trumps are out."""
    cdef FreePlay* free = &outlook.free
    cdef Bits hand = state.hands[state.turn]
    cdef Bits trumps = outlook.ranking.members[TRUMP_GROUP]
    cdef float plain_held = <float>count(minus(hand, trumps)) / max(count(hand), 1)
    cdef float trumps_out = outlook.unseen_in[TRUMP_GROUP] * outlook.per_unseen
    cdef float rich_out = count(both(rich_cards(spec, state), outlook.unseen)) * outlook.per_unseen
    cdef float stock_left = <float>draws_left(spec, state) / spec.deck_size
    free.is_duel = spec.players == 2
    free.trump_premium = (<float>3.2 + <float>3 / (spec.players - 1)) * plain_held + 9 * rich_out - <float>3.5
    if stock_left:
        free.trump_premium += (<float>0.8 if free.is_duel else <float>3.5) * stock_left
    else:
        free.trump_premium += 4 if free.is_duel else 1
    free.safety = <float>1.2 * min(stock_left, <float>0.45) - <float>0.5 * trumps_out
    free.safety += <float>0.15 * (1 - plain_held)


cdef inline void survey(const RuleSpec* spec, const State* state, Outlook* outlook) noexcept nogil:
    cdef const Play* row = play_of(spec, state)
    cdef float is_partner[MAX_PLAYERS]
    cdef int per_trick = worth_of_a_trick(spec, row)
    cdef int sign = spec.tables.aims.sign
    cdef int viewer = decider_of(spec, state)
    cdef int hidden = 0
    cdef Rival* rival
    cdef int i, seat
    outlook.row, outlook.ranking, outlook.likings = row, &row.ranking, NULL
    outlook.is_free = row.follow == FOLLOW_FREE
    outlook.worth = <float>(sign * row.deck_points + per_trick * spec.trick_count) / spec.deck_size
    outlook.unseen = unplaced_cards(spec, state, viewer)
    for i in range(NO_GROUP + 1):
        outlook.unseen_in[i] = count(both(outlook.unseen, outlook.ranking.members[i]))
        hidden += outlook.unseen_in[i]
    outlook.per_unseen, outlook.in_hands = <float>1 / max(hidden, 1), 1
    if outlook.is_free:
        survey_free_play(spec, state, outlook)
    cdef int idle = spec.deck_size - spec.trick_count * trick_size(spec, state)  # cards that nobody will play
    if uses(spec, LEFT_OUT | SITTING_OUT):
        outlook.in_hands = 1 - <float>min(idle, hidden) / max(hidden, 1)
    guess_partners(spec, state, is_partner)
    outlook.is_ours = 0
    if state.trick.power:
        outlook.is_ours = is_partner[seat_winning(spec, state)]
    outlook.rival_count = trick_size(spec, state) - 1 - state.trick.size
    for i in range(outlook.rival_count):
        seat = seat_at(spec, state, state.turn, i + 1)
        rival = &outlook.rivals[i]
        rival.is_partner, rival.wants_trick = is_partner[seat], wants_trick(spec, state, seat)
        rival.voids = state.voids[seat]
        rival.known = known_cards(spec, state, viewer, seat)
        rival.lacks = 1 - <float>(hand_size_of(spec, state, seat) - count(rival.known)) / max(hidden, 1)

    outlook.pot = per_trick + sign * row.last_trick * is_last_trick(spec, state)
    for i in range(state.trick.size):
        outlook.pot += points_in_trick(spec, row, table_of(state)[i])
    if spec.sides == 2 and spec.trump_source == TRUMP_TURN_UP and draws_left(spec, state) == spec.players:
        # The side that loses this trick draws the turn-up.
        outlook.pot -= <float>1.3 * (sign * row.points[state.turn_up] + outlook.worth)


cdef inline void note_liking(const Outlook* outlook, int card, float value, float doubt) noexcept nogil:
    """`doubt` is the gap in value, in average cards, at which good players' odds for two cards are e to 1."""
    if outlook.likings != NULL:
        outlook.likings[card] = value / (doubt * outlook.worth) if outlook.worth > 0 else 0


cdef inline float later_win(const RuleSpec* spec, const Outlook* outlook, Bits hand, int card) noexcept nogil:
    """The chance that a card which is kept will win a trick."""
    cdef int group = outlook.ranking.group[card]
    cdef int stronger = unseen_above(outlook, card)
    cdef int own_above = count(both(hand, outlook.ranking.above[card]))
    cdef int guards = count(both(hand, outlook.ranking.members[group])) - own_above - 1
    cdef float standing = 1 - <float>stronger / (outlook.unseen_in[group] + 1)
    cdef float is_top = power(1 - outlook.in_hands, stronger)
    cdef float each = outlook.in_hands * outlook.unseen_in[group] / (spec.players - 1)
    cdef float wins, is_void
    if group == NO_GROUP:
        return 0
    if group == TRUMP_GROUP:
        # A lower trump wins by ruffing, or by outlasting the others' trumps.
        wins = <float>0.3 + <float>0.45 * standing + <float>0.15 * (own_above + min(guards, 1) - each)
        return is_top + (1 - is_top) * min(max(wins, <float>0.1), <float>0.95)
    wins = <float>0.75 * power(standing, 2 * spec.players) if guards else <float>0.1 * power(standing, 8)
    wins = is_top + (1 - is_top) * wins
    if outlook.unseen_in[TRUMP_GROUP]:
        is_void = power((own_above + 1) / (own_above + 1 + each / 3), 6)
        wins *= power(1 - is_void, spec.players - 1)
    return wins * count(hand) / (count(hand) + <float>0.5)  # its suit may never be led


cdef inline float later_tricks(const RuleSpec* spec, const Outlook* outlook, Bits hand) noexcept nogil:
    cdef Bits cards = hand
    # In a long hand even small cards win, once the others have run out of their suit.
    cdef float tricks = <float>0.3 * max(<float>count(hand) / spec.players - <float>1.7, <float>0)
    while not is_empty(cards):
        tricks += later_win(spec, outlook, hand, pop_first(&cards))
    return tricks
