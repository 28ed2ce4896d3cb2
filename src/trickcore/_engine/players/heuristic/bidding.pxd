# The heuristic's words, and the card that it calls. Most follow from one guess: the share of the points that
# the hand would take as a soloist's.

from libc.string cimport memset

from trickcore._engine.base.bits cimport (
    UNKNOWN, Bits, add, both, count, first, has, is_empty, minus, nothing, overlap, pop_first, same, suit_of
)
from trickcore._engine.players.heuristic.aims cimport (
    avoids_tricks, expected_gain, imagine_ending, make_soloist
)
from trickcore._engine.players.heuristic.outlook cimport Outlook, later_tricks
from trickcore._engine.rules.ladder cimport auction_of
from trickcore._engine.rules.moves cimport FIRST_CALL, Moves, call_moves, has_move, has_moves, pop_move
from trickcore._engine.rules.score cimport whole_total
from trickcore._engine.rules.spec cimport (
    AUCTION, CALL_CARD, EXCHANGE, FORMULA, HAND_FEATURES, NAME_TRUMP, NOBODY, SELECTED_PLAY, THE_SOLOIST,
    RuleSpec, Stage, stage_at, stage_index, uses, word_for
)
from trickcore._engine.rules.stages.call_card cimport callable_after
from trickcore._engine.rules.state cimport State, bid_of, ranking_of, record_move
from trickcore._engine.rules.tally cimport Tally
from trickcore._engine.rules.trick cimport TRUMP_GROUP, Play, Ranking, with_trump


cdef inline void describe_hand(
    const RuleSpec* spec, Bits hand, int trump, int called, float* features
) noexcept nogil:
    """With a partner's card, unless that is UNKNOWN: its shares of the points, of the trumps, of the high
    trumps, and of the high plain cards."""
    cdef const Play* row = &spec.tables.plays[trump]
    cdef const Ranking* ranking = &row.ranking
    cdef float trumps = count(ranking.members[TRUMP_GROUP])
    cdef float standing
    cdef int card
    memset(features, 0, HAND_FEATURES * sizeof(float))
    if called != UNKNOWN:
        add(&hand, called)
    while not is_empty(hand):
        card = pop_first(&hand)
        standing = 1 - count(ranking.above[card]) / <float>count(ranking.members[ranking.group[card]])
        if row.deck_points:
            features[0] += <float>row.points[card] / row.deck_points
        if ranking.group[card] == TRUMP_GROUP:
            features[1] += 1 / trumps
            features[2] += 3 * standing * standing / trumps
        else:
            features[3] += 3 * standing * standing / (spec.deck_size - trumps)


cdef inline float share_forgone(const RuleSpec* spec, int called) noexcept nogil:
    """By a soloist who could have had a partner."""
    return <float>1 / spec.players if called == UNKNOWN and uses(spec, CALL_CARD) else 0


cdef inline float solo_share(const RuleSpec* spec, Bits hand, int trump, int called) noexcept nogil:
    """After the lowest offer. hand_weights.pyx has the weights."""
    cdef float share = spec.tables.aims.hand_weights.of_no_cards - share_forgone(spec, called)
    cdef float features[<int>HAND_FEATURES]
    cdef int i
    describe_hand(spec, hand, trump, called, features)
    for i in range(HAND_FEATURES):
        share += spec.tables.aims.hand_weights.by_feature[i] * features[i]
    return share


cdef struct Plan:
    int move
    float share


cdef inline void keep_better(bint wants_less, Plan* plan, int move, float share) noexcept nogil:
    if plan.move == UNKNOWN or (share < plan.share if wants_less else share > plan.share):
        plan.move, plan.share = move, share


cdef inline Plan best_trump(const RuleSpec* spec, const State* state, const Stage* stage) noexcept nogil:
    cdef Bits hand = state.hands[state.turn]
    cdef Moves suits = call_moves(stage.calls)
    cdef Plan plan = Plan(UNKNOWN, 0)
    cdef int move, suit
    while has_moves(suits):
        move = pop_move(&suits)
        suit = word_for(spec, move).play
        keep_better(avoids_tricks(spec, state), &plan, move, solo_share(spec, hand, suit, UNKNOWN))
    return plan


cdef inline Plan best_call(
    const RuleSpec* spec, const State* state, const Stage* stage, int offer
) noexcept nogil:
    cdef const Ranking* ranking = ranking_of(spec, state)
    cdef Bits hand = state.hands[state.turn]
    cdef Bits allowed = callable_after(spec, stage, offer, hand)
    cdef Bits cards = allowed
    cdef Plan plan = Plan(UNKNOWN, 0)
    cdef int card, trump, partners
    while not is_empty(cards):
        card = pop_first(&cards)
        if not overlap(minus(allowed, hand), ranking.above[card]):
            trump = state.contract.play
            trump = with_trump(trump, suit_of(card)) if stage.names_trump else trump
            partners = UNKNOWN if has(hand, card) else card
            keep_better(avoids_tricks(spec, state), &plan, card, solo_share(spec, hand, trump, partners))
    return plan


cdef inline float share_from_stock(const RuleSpec* spec, int stage, int offer) noexcept nogil:
    """New cards are worth a third of their share of the hand, since as many others go."""
    cdef int side = word_for(spec, offer).stock_side
    if side == NOBODY and uses(spec, EXCHANGE) and stage < stage_index(spec, EXCHANGE):
        return <float>spec.stock_size / spec.hand_size / 3
    return -<float>(side == 1) * spec.stock_size / spec.deck_size


cdef inline float share_after(const RuleSpec* spec, const State* state, int offer) noexcept nogil:
    """What the seat to move should take as the soloist, after the choices that are still to come."""
    cdef float as_it_is = solo_share(spec, state.hands[state.turn], state.contract.play, UNKNOWN)
    cdef float share = as_it_is + share_from_stock(spec, state.stage, offer)
    cdef const Stage* stage
    cdef int i
    if uses(spec, AUCTION):
        share -= share_from_stock(spec, stage_index(spec, AUCTION), auction_of(spec).offers[0])
    for i in range(spec.stage_count if uses(spec, CALL_CARD | SELECTED_PLAY) else 0):
        stage = stage_at(spec, i)
        if stage.kind == CALL_CARD:
            share += best_call(spec, state, stage, offer).share - as_it_is
        elif stage.kind == NAME_TRUMP and stage.role == THE_SOLOIST and i > state.stage:
            share += best_trump(spec, state, stage).share - as_it_is
    return share


cdef inline float surplus_over(const RuleSpec* spec, int offer, float share) noexcept nogil:
    """Without a formula, an offer's value is the points that it needs."""
    return share - (word_for(spec, offer).value - <float>0.5) / whole_total(spec, spec.usual)


cdef inline double solo_payoff(
    const RuleSpec* spec, State* state, int seat, int offer, float share
) noexcept nogil:
    cdef Tally tally
    make_soloist(spec, state, seat, offer, not uses(spec, CALL_CARD))
    imagine_ending(spec, state, seat, share, &tally)
    return tally.payoffs[seat]


cdef inline int best_sole_offer(const RuleSpec* spec, const State* state, Moves offers) noexcept nogil:
    """For a seat that speaks once: the offer that pays most, or UNKNOWN. The higher an offer is, the worse
    the deal that it must stand."""
    cdef float caution = -0.04 if avoids_tricks(spec, state) else 0.04
    cdef double most = 0
    cdef double payoff
    cdef float share
    cdef int best = UNKNOWN
    cdef int offer
    cdef State ending
    while has_moves(offers):
        offer, ending = pop_move(&offers), state[0]
        share = share_after(spec, state, offer) - caution * min(word_for(spec, offer).rank - 1, 3)
        payoff = solo_payoff(spec, &ending, state.turn, offer, share)
        if payoff > most:
            most, best = payoff, offer
    return best


cdef inline int lowest_sound_offer(const RuleSpec* spec, const State* state, Moves offers) noexcept nogil:
    """One that the hand should make, or UNKNOWN. A higher one needs a look only if it allows another call."""
    cdef Plan tried = Plan(UNKNOWN, 0)
    cdef Bits callable = nothing()
    cdef State ending
    cdef int offer
    while has_moves(offers):
        offer = pop_move(&offers)
        if same(word_for(spec, offer).callable, callable):
            continue
        callable = word_for(spec, offer).callable
        keep_better(avoids_tricks(spec, state), &tried, offer, share_after(spec, state, offer))
        if tried.move != offer:
            continue
        if uses(spec, FORMULA):
            ending = state[0]
            if solo_payoff(spec, &ending, state.turn, offer, tried.share) > 0:
                return offer
        elif surplus_over(spec, offer, tried.share) >= 0:
            return offer
    return UNKNOWN


cdef inline int best_offer(
    const RuleSpec* spec, const State* state, const Stage* stage, Moves legal
) noexcept nogil:
    cdef Moves offers = call_moves(both(legal.calls, stage.calls))
    cdef int offer
    if stage.once and uses(spec, FORMULA):
        offer = best_sole_offer(spec, state, offers)
    else:
        offer = lowest_sound_offer(spec, state, offers)
    if offer != UNKNOWN:
        return offer
    return stage.throw_in if has_move(legal, stage.throw_in) else spec.pass_move


cdef inline int best_announcement(
    const RuleSpec* spec, const State* state, const Stage* stage
) noexcept nogil:
    """The word is said if it pays even in a deal that goes somewhat worse than it should."""
    cdef int offer = state.contract.bids[state.turn]
    cdef int word = FIRST_CALL + first(stage.calls)
    cdef float share = share_after(spec, state, offer)
    cdef State said = state[0]
    cdef State unsaid = state[0]
    share += <float>0.1 if avoids_tricks(spec, state) else <float>-0.1
    record_move(&said, word)
    cdef double if_said = solo_payoff(spec, &said, state.turn, offer, share)
    return word if if_said > solo_payoff(spec, &unsaid, state.turn, offer, share) else spec.pass_move


cdef inline float tricks_in_hand(
    const RuleSpec* spec, const State* state, const Outlook* outlook
) noexcept nogil:
    """Before card play. The more the others have bid, the fewer are left."""
    cdef float fair = <float>spec.trick_count / spec.players
    cdef float tricks = later_tricks(spec, outlook, state.hands[state.turn])
    cdef int seat
    tricks = tricks * spec.trick_count / spec.hand_size - <float>0.1
    for seat in range(spec.players):
        if state.contract.bids[seat] != UNKNOWN:
            tricks -= <float>0.17 * (bid_of(spec, state, seat) - fair)
    return max(tricks, <float>0)


cdef inline int best_trick_bid(
    const RuleSpec* spec, const State* state, const Outlook* outlook, Moves legal
) noexcept nogil:
    cdef float tricks = tricks_in_hand(spec, state, outlook)
    cdef float best_value = -1e30
    cdef float value
    cdef int best = UNKNOWN
    cdef int move, bid
    while has_moves(legal):
        move = pop_move(&legal)
        bid = word_for(spec, move).value
        value = expected_gain(spec.tables.aims.gains[bid], spec.trick_count, tricks)
        value -= <float>0.01 * (bid - tricks) * (bid - tricks)  # for a score that ignores the bid
        if value > best_value:
            best_value, best = value, move
    return best
