"""A rule-based player, written on the rules' data.

A card is judged by what the trick is then likely to win or lose, less what the card is worth if kept.
Only + - * / touch the floats, so every platform decides alike.
"""

from trickcore._engine.base.bits cimport Bits, both, count, first, has, is_empty, overlap, pop_first
from trickcore._engine.knowledge.visibility cimport known_cards, unseen_cards
from trickcore._engine.rules.deal cimport legal_moves
from trickcore._engine.rules.hands cimport hand_size_of
from trickcore._engine.rules.moves cimport FIRST_CALL, Moves, count_moves, pop_move
from trickcore._engine.rules.score cimport whole_total
from trickcore._engine.rules.spec cimport (
    MAX_PLAYERS, PIP_FOR_FOOL, TRUMP_TURN_UP, RuleSpec, pip_value, seat_after, undiscardable, uses, word_for
)
from trickcore._engine.rules.state cimport BIDDING, DISCARDING, PLAYING, State, allied, ranking_of, table_of
from trickcore._engine.rules.trick cimport FOLLOW_FREE, NO_GROUP, TRUMP_GROUP, Ranking, Trick, lay, would_win


cdef struct Rival:
    # A seat that has still to play to the trick.
    bint is_partner
    int voids
    Bits known
    float lacks  # the chance that it does not hold any one unseen card


cdef struct Outlook:
    const Ranking* ranking
    bint is_free
    float worth  # of an average card
    float pot
    Bits unseen
    int unseen_in[NO_GROUP + 1]
    int rival_count
    Rival rivals[MAX_PLAYERS]


cdef inline float card_worth(const RuleSpec* spec) noexcept nogil:
    return <float>(spec.deck_points + spec.points_per_trick * spec.trick_count) / spec.deck_size


cdef inline float power(float base, int exponent) noexcept nogil:
    cdef float result = 1
    while exponent:
        result *= base if exponent & 1 else <float>1
        base *= base
        exponent >>= 1
    return result


cdef inline float holds_any(const Rival* rival, int group, Bits cards, int unseen) noexcept nogil:
    if overlap(rival.known, cards):
        return 1
    return 0 if (rival.voids >> group) & 1 else 1 - power(rival.lacks, unseen)


cdef inline float holds_group(const Outlook* outlook, const Rival* rival, int group) noexcept nogil:
    return holds_any(rival, group, outlook.ranking.members[group], outlook.unseen_in[group])


cdef inline float chance_kept(
    const Outlook* outlook, const Trick* trick, bint is_ours, float pot
) noexcept nogil:
    """The chance that our side ends up with the trick."""
    cdef float chance = is_ours
    cdef const Rival* rival
    cdef float higher, may_trump, takes
    cdef int i
    if trick.led == NO_GROUP:
        return 0.3 if outlook.rival_count > 1 else 0
    cdef int group = outlook.ranking.group[trick.best]
    cdef Bits stronger = outlook.ranking.above[trick.best]
    cdef int unseen_stronger = count(both(stronger, outlook.unseen))
    for i in range(outlook.rival_count):
        rival = &outlook.rivals[i]
        higher = holds_any(rival, group, stronger, unseen_stronger)
        if outlook.is_free:
            # Nobody has to trump, and few do for a trick that is worth little.
            may_trump = min(max(pot / (3 * outlook.worth), <float>0.1), <float>1) if outlook.worth > 0 else 0
        else:
            may_trump = 1 if trick.led == TRUMP_GROUP else 1 - holds_group(outlook, rival, trick.led)
        if group == TRUMP_GROUP:
            takes = higher * may_trump
        else:
            takes = may_trump * holds_group(outlook, rival, TRUMP_GROUP)
            takes = higher + (1 - higher) * takes if outlook.is_free else min(higher + takes, <float>1)
        chance += (1 - chance) * takes * <float>0.8 if rival.is_partner else -chance * takes
    return chance


cdef inline float worth_kept(const Outlook* outlook, int group, int stronger, float points) noexcept nogil:
    """What a card should gain later, if that many unseen cards of its group are stronger."""
    cdef float standing = 1 - <float>stronger / (outlook.unseen_in[group] + 1)
    cdef float wins
    if group == NO_GROUP:
        return 2 * outlook.worth
    if outlook.is_free and group == TRUMP_GROUP:
        return <float>0.9 * points + outlook.worth * (<float>1.5 + <float>1.5 * standing)
    if outlook.is_free:
        return <float>0.1 * points + outlook.worth * <float>0.2 * standing
    if group == TRUMP_GROUP:
        wins = <float>0.45 + <float>0.55 * standing * standing
    else:
        wins = (<float>0.6 if outlook.unseen_in[group] > 3 else <float>0.3) / (1 + stronger)
    return (2 * wins - 1) * points + 4 * wins * outlook.worth


cdef inline void survey(const RuleSpec* spec, const State* state, Outlook* outlook) noexcept nogil:
    cdef Rival* rival
    cdef int i, seat
    outlook.ranking = ranking_of(spec, state)
    outlook.is_free = spec.trick.follow == FOLLOW_FREE
    outlook.worth = card_worth(spec)
    outlook.unseen = unseen_cards(spec, state, state.turn)
    cdef int hidden = 0
    for i in range(NO_GROUP + 1):
        outlook.unseen_in[i] = count(both(outlook.unseen, outlook.ranking.members[i]))
        hidden += outlook.unseen_in[i]
    outlook.rival_count = spec.players - 1 - state.trick.size
    for i in range(outlook.rival_count):
        seat = seat_after(spec, state.turn, i + 1)
        rival = &outlook.rivals[i]
        rival.is_partner = allied(state, seat, state.turn)
        rival.voids = state.voids[seat]
        rival.known = known_cards(spec, state, state.turn, seat)
        rival.lacks = 1 - <float>(hand_size_of(spec, state, seat) - count(rival.known)) / max(hidden, 1)

    outlook.pot = spec.points_per_trick + spec.last_trick * (state.tricks_done == spec.trick_count - 1)
    for i in range(state.trick.size):
        outlook.pot += points_in_trick(spec, table_of(state)[i])
    if spec.players == 2 and spec.trump_source == TRUMP_TURN_UP and spec.draw_count - state.drawn == 2:
        # The loser of this trick draws the turn-up.
        outlook.pot -= <float>0.8 * spec.trick.points[state.turn_up] + outlook.worth


cdef inline int points_in_trick(const RuleSpec* spec, int card) noexcept nogil:
    return pip_value(spec) if uses(spec, PIP_FOR_FOOL) and has(spec.trick.excuse, card) else spec.trick.points[card]


cdef inline int best_card(const RuleSpec* spec, const State* state, Bits legal) noexcept nogil:
    cdef Outlook outlook
    survey(spec, state, &outlook)
    cdef const Ranking* ranking = outlook.ranking
    cdef bint ours_so_far = state.trick.power and allied(
        state, state.turn, seat_after(spec, state.leader, state.trick.best_place)
    )
    cdef float to_come = outlook.rival_count * outlook.worth * <float>0.7
    cdef float best_value = -1e30
    cdef float chance_if_beaten = -1
    cdef float value, chance, pot
    cdef int best = first(legal)
    cdef int previous = -1
    cdef int card, points, stronger, kind
    cdef bint wins
    cdef Trick trick
    while not is_empty(legal):
        card = pop_first(&legal)
        points = points_in_trick(spec, card)
        stronger = count(both(ranking.above[card], outlook.unseen))
        wins = would_win(ranking, &state.trick, card)
        kind = ((points * 128 + stronger) * 8 + ranking.group[card]) * 2 + wins
        if kind == previous:
            continue
        previous = kind
        pot = outlook.pot + points
        if wins or outlook.is_free or chance_if_beaten < 0:
            trick = state.trick
            lay(ranking, &trick, card)
            chance = chance_kept(&outlook, &trick, wins or ours_so_far, pot)
            chance_if_beaten = chance_if_beaten if wins else chance
        else:
            chance = chance_if_beaten
        if outlook.is_free:
            # The later seats choose what to add, and whoever wins has the worse seat in the next trick.
            pot -= outlook.worth * <float>0.2
        else:
            pot += to_come
        value = (2 * chance - 1) * pot - worth_kept(&outlook, ranking.group[card], stronger, points)
        if value > best_value:
            best_value, best = value, card
    return best


cdef int best_discard(const RuleSpec* spec, const State* state, Bits legal) noexcept nogil:
    """Banks points that would be lost in play, and empties a short suit so as to trump it."""
    cdef const Ranking* ranking = ranking_of(spec, state)
    cdef Bits hand = state.hands[state.turn]
    cdef Bits suit
    cdef float best_value = -1e30
    cdef float value
    cdef int best = first(legal)
    cdef int card
    while not is_empty(legal):
        card = pop_first(&legal)
        suit = both(hand, ranking.members[ranking.group[card]])
        if ranking.group[card] == TRUMP_GROUP:
            value = -ranking.power[card]
        else:
            value = spec.trick.points[card] + <float>12 / count(suit)
            if overlap(suit, undiscardable(spec)):
                value -= 2
        if value > best_value:
            best_value, best = value, card
    return best


cdef float bid_surplus(const RuleSpec* spec, const State* state) noexcept nogil:
    """How far the hand should pass the target as a soloist, as a share of all the points. The weights are a
    least-squares fit to this player's own results."""
    cdef const Ranking* ranking = ranking_of(spec, state)
    cdef Bits hand = state.hands[state.turn]
    cdef float trumps = count(ranking.members[TRUMP_GROUP])
    cdef float share = -0.2445
    cdef float standing
    cdef int card
    while not is_empty(hand):
        card = pop_first(&hand)
        share += <float>1.451 * spec.trick.points[card] / spec.deck_points
        if ranking.group[card] == TRUMP_GROUP:
            standing = 1 - count(ranking.above[card]) / trumps
            share += (<float>0.415 + <float>0.28 * standing * standing) / trumps
    return share - (word_for(spec, FIRST_CALL).value - <float>0.5) / whole_total(spec)


cdef int heuristic_move(const RuleSpec* spec, const State* state) noexcept nogil:
    cdef Moves legal = legal_moves(spec, state)
    if count_moves(legal) == 1:
        return pop_move(&legal)
    if state.phase == BIDDING and spec.is_simple_solo:
        return FIRST_CALL if bid_surplus(spec, state) >= 0 else spec.pass_move
    if state.phase == DISCARDING:
        return best_discard(spec, state, legal.cards)
    return best_card(spec, state, legal.cards) if state.phase == PLAYING else pop_move(&legal)
