# Card play: the legal cards, and what playing one does. It is inline for the loops that live on it; other
# code calls deal.pxd.

from libc.stdint cimport uint8_t

from trickcore._engine.base.bits cimport FOOL, Bits, bit_of, word_of
from trickcore._engine.rules.bans cimport ruled_out_by_play, unbanned
from trickcore._engine.rules.fool cimport led_excuse_wins, pay_from_piles, return_excuse, settle_debt
from trickcore._engine.rules.sides cimport final_keeper, look_for_partner
from trickcore._engine.rules.spec cimport (
    ASIDES, BANS, CALL_CARD, CHECKED_IN_PLAY, FRENCH_FOOL, NOBODY, OPENING_CARD, PIP_FOR_FOOL, PLAYING,
    RETURNED_FOOL, SHOWN_DRAWS, RuleSpec, seat_after, uses
)
from trickcore._engine.rules.state cimport (
    State, cards_at, draw, end_deal, note_winner, play_of, ranking_of, record_move, show, table_of
)
from trickcore._engine.rules.trick cimport Play, Ranking, clear_trick, lay, playable


cdef inline bint offers_only_cards(const RuleSpec* spec, const State* state) noexcept nogil:
    """If so, legal_cards() has every legal move."""
    return state.phase == PLAYING and not uses(spec, ASIDES)


cdef inline bint awaits_card(const RuleSpec* spec, const State* state) noexcept nogil:
    """If so, the functions here are enough for the next move."""
    return offers_only_cards(spec, state) and not uses(spec, CHECKED_IN_PLAY)


cdef inline Bits legal_cards(const RuleSpec* spec, const State* state) noexcept nogil:
    cdef Bits cards = playable(play_of(spec, state), &state.trick, state.hands[state.turn])
    return unbanned(spec, state, cards) if uses(spec, OPENING_CARD | BANS) else cards


cdef inline void play_card(const RuleSpec* spec, State* state, int card) noexcept nogil:
    """Plays a card that the caller knows to be legal, in rules that use nothing of CHECKED_IN_PLAY."""
    cdef int seat = state.turn
    lay_card(spec, state, card)
    if state.trick.size != spec.players:
        state.turn = seat_after(spec, seat, 1)
        return
    take_trick(spec, state, spec.players, seat_after(spec, state.leader, state.trick.best_place))
    draw_or_end(spec, state)


cdef inline void lay_card(const RuleSpec* spec, State* state, int card) noexcept nogil:
    if uses(spec, CALL_CARD) and state.has_secret_sides:
        look_for_partner(spec, state, card, ruled_out_by_play(spec, state, card))
    cdef const Ranking* ranking = ranking_of(spec, state)
    cdef int seat = state.turn
    cdef int voids = play_of(spec, state).voids_shown[state.trick.led][ranking.group[card]]
    record_move(state, card)
    lay(ranking, &state.trick, card)
    word_of(&state.hands[seat], card)[0] &= ~bit_of(card)
    state.voids[seat] |= voids


cdef inline void take_trick(const RuleSpec* spec, State* state, int size, int winner) noexcept nogil:
    cdef const Play* row = play_of(spec, state)
    cdef const uint8_t* table = table_of(state)
    cdef int points = row.points_per_trick
    cdef bint has_fool = False
    cdef int place, card
    if uses(spec, FRENCH_FOOL) and led_excuse_wins(spec, state):
        winner = state.leader
    for place in range(size):
        card = table[place]
        word_of(&state.piles[winner], card)[0] |= bit_of(card)
        points += row.points[card]
        has_fool |= card == FOOL
    state.points[winner] += points
    if uses(spec, RETURNED_FOOL):
        if has_fool:
            return_excuse(spec, state, winner)
        if state.debtor != NOBODY and uses(spec, PIP_FOR_FOOL):
            pay_from_piles(spec, state)

    note_winner(state, winner)
    state.leader = state.turn = winner
    clear_trick(&state.trick)


cdef inline void draw_or_end(const RuleSpec* spec, State* state) noexcept nogil:
    cdef int winner = state.leader
    cdef int place
    if state.drawn < spec.draw_count:
        for place in range(spec.players):
            draw(state, seat_after(spec, winner, place))
        if uses(spec, SHOWN_DRAWS):
            show(state, cards_at(&state.stock[state.drawn - spec.players], spec.players))
    elif state.tricks_done == spec.trick_count:
        state.points[winner] += play_of(spec, state).last_trick
        end_deal(state)
        state.contract.keeper = final_keeper(state)  # only the end settles every side
        if state.debtor != NOBODY:
            settle_debt(spec, state)
