"""A rule-based player, written on the rules' data.

Only + - * / and the square root touch the floats, here and in the parts that it uses, so every platform
decides alike.
"""

from trickcore._engine.base.bits cimport FOOL, UNKNOWN, Bits, both, count, has, is_empty, pop_first
from trickcore._engine.players.heuristic.aims cimport avoids_tricks, can_wait
from trickcore._engine.players.heuristic.bidding cimport (
    best_announcement, best_call, best_offer, best_trick_bid, best_trump
)
from trickcore._engine.players.heuristic.cashing cimport cards_to_cash, should_close
from trickcore._engine.players.heuristic.contracts cimport (
    best_bid, best_declaration, discard_for_contract, shapes_contract
)
from trickcore._engine.players.heuristic.ducking cimport card_to_be_rid_of, safest_card
from trickcore._engine.players.heuristic.natural_bids cimport natural_call
from trickcore._engine.players.heuristic.natural_meanings cimport bids_naturally
from trickcore._engine.players.heuristic.outlook cimport Outlook, later_tricks, masters_among, survey
from trickcore._engine.players.heuristic.prizes cimport card_for_moon, card_for_nil, unbroken_nils
from trickcore._engine.players.heuristic.taking cimport best_card, best_discard, weakest_card
from trickcore._engine.rules.deal cimport legal_moves
from trickcore._engine.rules.melds cimport is_meld, value_of_meld
from trickcore._engine.rules.moves cimport Moves, call_moves, count_moves, has_move, has_moves, pop_move
from trickcore._engine.rules.spec cimport (
    ANNOUNCE, AUCTION, CALL_CARD, EXCHANGE, FORMULA, FRENCH_FOOL, ONE_WORD, PLAYING, TRICK_BIDS, RuleSpec,
    Stage, stage_at, uses, word_for
)
from trickcore._engine.rules.state cimport State, allied, bid_of, ranking_of, sits_out, tricks_won
from trickcore._engine.rules.swaps cimport card_to_swap
from trickcore._engine.rules.trick cimport TRUMP_GROUP, Ranking

cdef float UNRATED = -1e30
cdef float AGAINST_PLAN = 1.5


cdef inline int tricks_towards_bid(const RuleSpec* spec, const State* state) noexcept nogil:
    """Where bids are pooled, a partner's overtricks count too. So do those that it lacks and can hardly
    get."""
    cdef int later = spec.trick_count - state.tricks_done
    cdef int tricks = tricks_won(state, state.turn)
    cdef int seat, surplus
    if not spec.tables.aims.pools_bids or (unbroken_nils(spec, state) >> state.turn) & 1:
        return tricks
    for seat in range(spec.players):
        if seat != state.turn and allied(state, state.turn, seat):
            surplus = tricks_won(state, seat) - bid_of(spec, state, seat)
            tricks += max(surplus, min(surplus + later // spec.players, 0))
    return min(
        max(tricks, <int>spec.tables.aims.has_nil * (not bid_of(spec, state, state.turn))), state.tricks_done
    )


cdef inline int card_for_bid(
    const RuleSpec* spec, const State* state, const Outlook* outlook, Bits legal
) noexcept nogil:
    """It takes a trick unless that would hurt, given its sure ones. If one too many would, then the more
    winners it has beyond those that it needs, the sooner it spends them."""
    cdef int bid = bid_of(spec, state, state.turn)
    cdef int won = tricks_towards_bid(spec, state)
    cdef const int* gains = spec.tables.aims.gains[bid]
    cdef float thrift = 1
    cdef Bits trumps = both(state.hands[state.turn], outlook.ranking.members[TRUMP_GROUP])
    cdef int sure = won + count(masters_among(outlook.ranking, trumps, outlook.unseen))
    if sure < spec.trick_count and gains[sure + 1] < gains[sure]:
        return safest_card(spec, state, outlook, legal)
    if bid < spec.trick_count and gains[bid + 1] < gains[bid]:
        thrift = bid - won - later_tricks(spec, outlook, state.hands[state.turn])
        thrift = min(max(thrift + (<float>0.35 if bid - won == 1 else <float>3.2), -2), <float>1.7)
    return best_card(spec, state, outlook, legal, thrift)


cdef inline bint is_last_call_for_excuse(const RuleSpec* spec, const State* state) noexcept nogil:
    """The French excuse is lost in the last trick, except by a side that takes them all."""
    if not uses(spec, FRENCH_FOOL) or state.tricks_done != spec.trick_count - 2:
        return False
    return not avoids_tricks(spec, state) and tricks_won(state, state.turn) < state.tricks_done


cdef inline float gain_of_meld(const RuleSpec* spec, const State* state, int meld) noexcept nogil:
    """It grows with any higher value that the meld has in trumps."""
    cdef float gain = spec.tables.aims.meld_gains[meld - spec.first_meld]
    return gain * (value_of_meld(spec, state, meld) + 1) / (word_for(spec, meld).value + 1)


cdef inline int best_aside(const RuleSpec* spec, const State* state, Moves words, int card) noexcept nogil:
    """Before that card: a swap that gains a stronger one, a closing, or the meld that pays most; or else the
    card."""
    cdef const Ranking* ranking = ranking_of(spec, state)
    cdef bint may_close = has_move(words, spec.close_move)
    cdef float most = 0
    cdef int best = card
    cdef int move
    while has_moves(words):
        move = pop_move(&words)
        if move == spec.swap_move:
            if has(ranking.above[card_to_swap(spec, state)], state.turn_up) != avoids_tricks(spec, state):
                return move
        elif is_meld(spec, move) and not can_wait(spec, state, move, card):
            if gain_of_meld(spec, state, move) > most:
                most, best = gain_of_meld(spec, state, move), move
    if may_close and should_close(spec, state, UNKNOWN if best == card else best):
        return spec.close_move
    return best


cdef int stage_move(const RuleSpec* spec, const State* state, Moves legal) noexcept nogil:
    cdef const Stage* stage = stage_at(spec, state.stage)
    cdef Outlook outlook
    if sits_out(state, state.turn):
        return spec.pass_move if has_move(legal, spec.pass_move) else pop_move(&legal)
    if shapes_contract(spec):
        if stage.kind == AUCTION and bids_naturally(spec):
            return natural_call(spec, state, stage, legal)
        if stage.kind == AUCTION:
            return best_bid(spec, state, stage, legal)
        if stage.kind & ONE_WORD:
            return best_declaration(spec, state, stage, legal)
        if stage.kind == EXCHANGE:
            return discard_for_contract(spec, state, legal.cards)
    if stage.kind == AUCTION:
        return best_offer(spec, state, stage, legal)
    if stage.kind == CALL_CARD:
        return best_call(spec, state, stage, state.contract.bids[state.turn]).move
    if stage.kind == ANNOUNCE:
        return best_announcement(spec, state, stage)
    if stage.kind & ONE_WORD:
        return best_trump(spec, state, stage).move
    if stage.kind == EXCHANGE and not avoids_tricks(spec, state):
        return best_discard(spec, state, legal.cards)
    survey(spec, state, &outlook)
    if stage.kind == TRICK_BIDS:
        return best_trick_bid(spec, state, &outlook, legal)
    if is_empty(legal.cards):  # words that it cannot judge
        return pop_move(&legal)
    if avoids_tricks(spec, state):
        return card_to_be_rid_of(spec, state, &outlook, legal.cards)
    return weakest_card(spec, &outlook, legal.cards)


cdef inline int card_to_play(
    const RuleSpec* spec, const State* state, Bits legal, float* likings
) noexcept nogil:
    """A card that it plays by a plan gets no liking noted."""
    cdef Outlook outlook
    if is_last_call_for_excuse(spec, state) and has(legal, FOOL):
        return FOOL
    if state.turn == state.closer and not state.trick.size:
        legal = cards_to_cash(spec, state, legal)
    survey(spec, state, &outlook)
    cdef int card = card_for_nil(spec, state, &outlook, legal)
    if card == UNKNOWN:
        card = card_for_moon(spec, state, &outlook, legal)
    if card != UNKNOWN:
        return card
    outlook.likings = likings
    if uses(spec, TRICK_BIDS) and uses(spec, FORMULA) and state.contract.bids[state.turn] != UNKNOWN:
        return card_for_bid(spec, state, &outlook, legal)
    if avoids_tricks(spec, state):
        return safest_card(spec, state, &outlook, legal)
    return best_card(spec, state, &outlook, legal, 1)


cdef int heuristic_move(const RuleSpec* spec, const State* state) noexcept nogil:
    cdef Moves legal = legal_moves(spec, state)
    if count_moves(legal) == 1:
        return pop_move(&legal)
    if state.phase != PLAYING:
        return stage_move(spec, state, legal)
    return best_aside(spec, state, call_moves(legal.calls), card_to_play(spec, state, legal.cards, NULL))


cdef void rate_cards(const RuleSpec* spec, const State* state, Bits legal, float* likings) noexcept nogil:
    cdef Bits left = legal
    while not is_empty(left):
        likings[pop_first(&left)] = UNRATED
    cdef int best = card_to_play(spec, state, legal, likings)
    cdef float most = likings[best]
    cdef int card
    while not is_empty(legal):
        card = pop_first(&legal)
        likings[card] = -AGAINST_PLAN if likings[card] == UNRATED else likings[card] - most
    likings[best] = 0
