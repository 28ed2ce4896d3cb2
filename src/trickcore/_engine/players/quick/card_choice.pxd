# Quick's card play. It narrows its legal cards by one wish after another, skipping any wish that would leave
# none, and plays the first of the rest in one of three orders.
#
# - It *ducks* if it wants no trick, or if an opponent's nil could be left with this one. It then plays its
#   highest card that loses.
# - It *feeds* a partner who is sure of the trick with its richest plain card.
# - Otherwise it *takes*: with a master if it has one, else as cheaply as it can. A *master* is a card that no
#   unseen card of its group can beat. It *covers* a partner's nil by taking even from that partner.
# - On lead it cashes its masters, where others must follow. A soloist's side first draws trumps with them.

from trickcore._engine.base.bits cimport (
    UNKNOWN, Bits, add, both, either, has, is_empty, minus, nothing, overlap, pop_first, suit_cards
)
from trickcore._engine.players.heuristic.aims cimport can_wait
from trickcore._engine.players.heuristic.outlook cimport masters_among
from trickcore._engine.players.heuristic.prizes cimport unbroken_nils
from trickcore._engine.rules.bans cimport cards_played
from trickcore._engine.rules.melds cimport is_meld
from trickcore._engine.rules.moves cimport FIRST_CALL
from trickcore._engine.rules.score cimport seats_on_side
from trickcore._engine.rules.spec cimport RuleSpec, steps_between
from trickcore._engine.rules.state cimport (
    State, play_of, ranking_of, seat_winning, side_of, table_of, tricks_won
)
from trickcore._engine.rules.trick cimport FOLLOW_FREE, NO_GROUP, TRUMP_GROUP, Ranking, Trick
from trickcore._engine.simulate.kernel_forms cimport word_number
from trickcore._engine.simulate.quick_tables cimport (
    CHEAPEST, HIGHEST, RICHEST, CardOrder, CardValues, QuickTables
)


cdef struct Situation:
    int pot  # the worth of the cards on the table
    bint ducks
    bint covers
    bint is_nil_later  # a partner's
    bint is_ally_winning
    bint is_last  # no opponent plays after it
    bint has_duty
    bint is_taker
    Bits unseen


cdef inline const CardValues* values_in_force(const State* state, const QuickTables* quick) noexcept nogil:
    return &quick.values[quick.ranking[state.contract.play]]


cdef inline int first_in_order(const RuleSpec* spec, const CardOrder* order, Bits cards) noexcept nogil:
    cdef int place = 0
    while not is_empty(cards):
        place = max(place, <int>order.place[spec.action_of[pop_first(&cards)]])
    return spec.move_of[order.card_at[place]]


cdef inline bint prefer(Bits* cards, Bits wanted) noexcept nogil:
    """Keeps only the wanted cards, if there are any."""
    if not overlap(cards[0], wanted):
        return False
    cards[0] = both(cards[0], wanted)
    return True


cdef inline int known_allies(const RuleSpec* spec, const State* state) noexcept nogil:
    """A mask. While a partner is secret, the others take each other for allies."""
    cdef int seat = state.turn
    cdef int soloist = 1 << state.contract.soloist
    if not state.has_secret_sides:
        return seats_on_side(spec, state.contract.sides, side_of(state, seat))
    if seat == state.contract.soloist or has(state.hands[seat], state.contract.called):
        return soloist | 1 << seat
    return ((1 << spec.players) - 1) ^ soloist


cdef inline bint wants_no_trick(const State* state, const QuickTables* quick) noexcept nogil:
    cdef int bid = word_number(state.contract.bids[state.turn])
    if not quick.has_trick_bids or bid == UNKNOWN:
        return quick.avoids_tricks[state.contract.play]
    return quick.ducks_from[bid] <= tricks_won(state, state.turn) <= quick.ducks_up_to[bid]


cdef inline Situation size_up(
    const RuleSpec* spec, const State* state, const QuickTables* quick
) noexcept nogil:
    cdef int allies = known_allies(spec, state)
    cdef int nils = unbroken_nils(spec, state)
    cdef int winning = 1 << seat_winning(spec, state) if state.trick.size else 0
    cdef int later = quick.later[steps_between(spec, state.leader, state.turn)][state.leader]
    cdef Situation now
    cdef int i
    later &= ~state.contract.sitting_out
    now.pot = 0
    for i in range(state.trick.size):
        now.pot += values_in_force(state, quick).worth[spec.action_of[table_of(state)[i]]]
    now.ducks = wants_no_trick(state, quick) and now.pot >= 0
    now.ducks |= nils & ~allies & (winning if state.trick.size else later) != 0
    now.covers, now.is_nil_later = nils & allies & (later | winning) != 0, nils & allies & later != 0
    now.is_ally_winning, now.is_last = allies & winning != 0, not later & ~allies
    now.has_duty = play_of(spec, state).follow != FOLLOW_FREE
    now.is_taker = (allies >> state.contract.soloist) & 1
    now.unseen = minus(spec.deck, either(cards_played(spec, state), state.hands[state.turn]))
    return now


# Each of these two narrows the cards, and returns the order to play them in.


cdef inline int narrow_leads(const Ranking* ranking, const Situation* now, Bits* cards) noexcept nogil:
    cdef Bits trumps = ranking.members[TRUMP_GROUP]
    cdef Bits masters
    if now.has_duty and not now.ducks:
        masters = masters_among(ranking, cards[0], now.unseen)
        if now.is_taker and overlap(now.unseen, trumps):
            prefer(cards, both(masters, trumps))
        prefer(cards, minus(masters, trumps))
    return <int>HIGHEST if now.covers and not now.ducks else <int>CHEAPEST


cdef inline int narrow_replies(
    const RuleSpec* spec, const State* state, const QuickTables* quick, const Situation* now, Bits* cards
) noexcept nogil:
    cdef const Ranking* ranking = ranking_of(spec, state)
    cdef const Trick* trick = &state.trick
    cdef Bits trumps = ranking.members[TRUMP_GROUP]
    cdef Bits winners = minus(spec.deck, spec.excuse)
    cdef Bits sure_winners = nothing()
    cdef bint is_trumped = trick.power and ranking.group[trick.best] == TRUMP_GROUP
    cdef bint is_best_safe = is_trumped and (trick.led != TRUMP_GROUP or not now.has_duty)
    if trick.led != NO_GROUP:
        winners = ranking.above[trick.best] if is_trumped else either(ranking.above[trick.best], trumps)
        if now.has_duty and not now.is_last and not now.ducks:
            is_best_safe |= not overlap(ranking.above[trick.best], now.unseen)
            sure_winners = masters_among(
                ranking, both(both(cards[0], winners), ranking.members[trick.led]), now.unseen
            )

    cdef bint leaves_it = now.is_ally_winning and not now.covers
    cdef bint feeds = leaves_it and (now.is_last or is_best_safe) and not now.ducks
    if now.ducks or feeds or (leaves_it and is_empty(sure_winners)):
        if prefer(cards, minus(spec.deck, winners)) and now.ducks:
            return HIGHEST
        return <int>RICHEST if feeds else <int>CHEAPEST
    cdef bint may_trump = now.has_duty or now.pot >= quick.worth_a_trump
    if not prefer(cards, winners if may_trump else minus(winners, trumps)):
        return CHEAPEST
    prefer(cards, sure_winners)
    return <int>HIGHEST if now.is_nil_later else <int>RICHEST if now.is_last else <int>CHEAPEST


cdef inline Bits small_cards_on_a_whim(
    const RuleSpec* spec, const QuickTables* quick, Bits cards, int luck
) noexcept nogil:
    """Half of the time, those of a random suit."""
    cdef Bits small = nothing()
    cdef int card
    cards = both(cards, suit_cards(luck >> 5)) if luck < 128 else nothing()
    while not is_empty(cards):
        card = pop_first(&cards)
        if quick.suit_if_small[spec.action_of[card]] != UNKNOWN:
            add(&small, card)
    return small


cdef inline int quick_card(
    const RuleSpec* spec, const State* state, const QuickTables* quick, Bits cards, int luck
) noexcept nogil:
    cdef const Ranking* ranking = ranking_of(spec, state)
    cdef Situation now = size_up(spec, state, quick)
    cdef int order
    if state.trick.size:
        order = narrow_replies(spec, state, quick, &now, &cards)
    else:
        order = narrow_leads(ranking, &now, &cards)
    if order != HIGHEST:
        if not prefer(&cards, minus(spec.deck, ranking.members[TRUMP_GROUP])) or not quick.has_points:
            order = CHEAPEST
    if order == CHEAPEST:
        prefer(&cards, small_cards_on_a_whim(spec, quick, cards, luck))
    return first_in_order(spec, &values_in_force(state, quick).orders[order], cards)


cdef inline int quick_aside(
    const RuleSpec* spec, const State* state, const QuickTables* quick, Bits words, int card
) noexcept nogil:
    """Before that card: a swap that gains, or the meld that pays most; or else the card. It never closes."""
    cdef int best = card
    cdef int most = 0
    cdef int move, appeal
    while not is_empty(words):
        move, appeal = FIRST_CALL + pop_first(&words), 0
        if move == spec.swap_move and quick.is_worth_taking[spec.action_of[state.turn_up]]:
            return move
        if is_meld(spec, move) and not can_wait(spec, state, move, card):
            appeal = quick.meld_appeal[move - spec.first_meld][state.contract.play]
        if appeal > most:
            most, best = appeal, move
    return best
