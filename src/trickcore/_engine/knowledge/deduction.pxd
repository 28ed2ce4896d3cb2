# What a view proves about each hidden place.

from libc.stdint cimport uint8_t
from libc.string cimport memset

from trickcore._engine.base.bits cimport Bits, add, either, is_empty, minus, nothing
from trickcore._engine.rules.asides cimport aside_move, aside_seat
from trickcore._engine.rules.bans cimport ruled_out_by_bans
from trickcore._engine.rules.closing cimport row_of_trick
from trickcore._engine.rules.hands cimport hand_size_of, hands_before_play
from trickcore._engine.rules.holdings cimport ruled_out_for
from trickcore._engine.rules.melds cimport bound_cards, holding_for, is_meld, ruled_out_by_binding
from trickcore._engine.rules.places cimport MAX_PLACES, THE_STOCK, Knowledge, Place, rule_out
from trickcore._engine.rules.spec cimport BANS, MAX_PLAYERS, SPARED_PARTNER, Holding, RuleSpec, uses
from trickcore._engine.rules.stage_kind cimport kind_at
from trickcore._engine.rules.state cimport (
    State, allied, cards_at, leader_of, play_count, plays_of, ranking_of, seat_at, stock_left, trick_size
)
from trickcore._engine.rules.trick cimport Play, Ranking, Trick, clear_trick, lay, note_partner, ruled_out_by


cdef inline void measure_places(const RuleSpec* spec, const State* view, Knowledge* knowledge) noexcept nogil:
    """Sets the size and the known cards of the hands and the stock."""
    cdef Place* place
    cdef int seat
    for seat in range(spec.players):
        place = &knowledge.places[seat]
        place.size, place.known = hand_size_of(spec, view, seat), view.hands[seat]
    place = &knowledge.places[THE_STOCK]
    place.size = stock_left(spec, view)
    place.known = cards_at(&view.stock[view.drawn], place.size)


cdef inline Bits rule_out_by_plays(const RuleSpec* spec, const State* view, Place* hands) noexcept nogil:
    """Adds what each play showed its hand to lack, and returns the cards played."""
    cdef const Ranking* ranking = ranking_of(spec, view)
    cdef const uint8_t* plays = plays_of(spec, view)
    cdef Bits played = nothing()
    cdef const Play* row = row_of_trick(spec, view, 0)
    cdef Bits lacking
    cdef Trick trick
    cdef int seat, play, winning
    cdef int number = 0
    clear_trick(&trick)
    for play in range(play_count(spec, view)):
        seat = seat_at(spec, view, leader_of(view, number), trick.size)
        if uses(spec, SPARED_PARTNER):
            winning = seat_at(spec, view, leader_of(view, number), trick.best_place)
            note_partner(row, &trick, allied(view, seat, winning))
        lacking = ruled_out_by(row, &trick, plays[play])
        if uses(spec, BANS):
            lacking = either(lacking, ruled_out_by_bans(spec, view, row, &trick, number, played, plays[play]))
        rule_out(&hands[seat], lacking)
        add(&played, plays[play])
        lay(ranking, &trick, plays[play])
        if trick.size == trick_size(spec, view):
            clear_trick(&trick)
            number += 1
            row = row_of_trick(spec, view, number)
    return played


cdef inline void rule_out_by_melds(const RuleSpec* spec, const State* view, Place* places) noexcept nogil:
    cdef Bits hands[MAX_PLAYERS]
    cdef const Holding* holding
    cdef int i, seat
    hands_before_play(spec, view, hands)
    for i in range(view.aside_count):
        if is_meld(spec, aside_move(view, i)):
            seat = aside_seat(spec, view, i)
            holding = holding_for(spec, view, aside_move(view, i))
            rule_out(&places[seat], ruled_out_for(holding, hands[seat]))
    if not is_empty(bound_cards(spec, view)):
        rule_out(&places[view.turn], ruled_out_by_binding(spec, view))


cdef inline void find_knowledge(const RuleSpec* spec, const State* view, Knowledge* knowledge) noexcept nogil:
    cdef int i
    memset(knowledge, 0, sizeof(Knowledge))
    measure_places(spec, view, knowledge)
    for i in range(spec.stage_count):
        if kind_at(spec, i).deduce != NULL:
            kind_at(spec, i).deduce(spec, view, knowledge.places)
    if view.aside_count:
        rule_out_by_melds(spec, view, knowledge.places)
    knowledge.pool = minus(spec.deck, rule_out_by_plays(spec, view, knowledge.places))
    for i in range(MAX_PLACES):
        knowledge.pool = minus(knowledge.pool, knowledge.places[i].known)
        # A card that was seen to arrive is not bound by what was ruled out before.
        knowledge.places[i].lacking = minus(knowledge.places[i].lacking, knowledge.places[i].known)
