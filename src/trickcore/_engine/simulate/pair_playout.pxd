# The plain path's short cut for two seats with free play from a hand of at most three. A whole trick is one
# step, the hands stay in registers, and nothing is recorded but the points. The tests hold it equal to
# playout.pxd.

from libc.stdint cimport uint64_t

from trickcore._engine.base.bits cimport bit_of, count, lowest_bit
from trickcore._engine.rules.card_play cimport play_card
from trickcore._engine.rules.spec cimport DRAWS, RuleSpec, uses_only
from trickcore._engine.rules.state cimport State, end_deal, play_of
from trickcore._engine.rules.trick cimport Play, Ranking, power_in
from trickcore._engine.simulate.dice cimport Dice, decide
from trickcore._engine.simulate.source cimport slot_of_turn


cdef inline bint is_small_pair(const RuleSpec* spec) noexcept nogil:
    cdef bint is_small = spec.players == 2 and spec.hand_size <= 3 and not spec.deck.high
    return is_small and uses_only(spec, DRAWS)


cdef inline int nth_of_three(uint64_t hand, int index) noexcept nogil:
    hand &= hand - (index > 0)
    return lowest_bit(hand & (hand - (index > 1)))


cdef inline void score_small_pair(const RuleSpec* spec, State* state, const Dice* dice) noexcept nogil:
    """Takes a game that is not over, and leaves a state that is fit only to be tallied."""
    cdef const Play* row = play_of(spec, state)
    cdef const Ranking* ranking = &row.ranking
    cdef int slot = slot_of_turn(spec, state)
    cdef int held = count(state.hands[state.turn])
    if state.trick.size:
        play_card(spec, state, nth_of_three(state.hands[state.turn].low, decide(dice, slot, held)))
        slot += 1
    cdef int leader = state.leader
    cdef uint64_t leads = state.hands[leader].low
    cdef uint64_t follows = state.hands[1 - leader].low
    cdef int drawn = state.drawn
    cdef int all_points = 0
    cdef int second_points = 0  # seat 1's
    cdef int left, lead, reply, is_taken, won
    cdef uint64_t change
    for left in range(spec.trick_count - state.tricks_done, 0, -1):
        held = min(left, spec.hand_size)
        lead = nth_of_three(leads, decide(dice, slot, held))
        reply = nth_of_three(follows, decide(dice, slot + 1, held))
        is_taken = power_in(ranking, ranking.group[lead], reply) > ranking.power[lead]
        leads, follows = leads ^ bit_of(lead), follows ^ bit_of(reply)
        leader, slot = leader ^ is_taken, slot + 2
        change = (leads ^ follows) & -<uint64_t>is_taken
        leads, follows = leads ^ change, follows ^ change
        won = row.points[lead] + row.points[reply] + row.points_per_trick
        won += row.last_trick if left == 1 else 0
        all_points, second_points = all_points + won, second_points + (won & -leader)
        if drawn < spec.draw_count:
            leads, follows = leads | bit_of(state.stock[drawn]), follows | bit_of(state.stock[drawn + 1])
            drawn += 2
    state.points[0] += all_points - second_points
    state.points[1] += second_points
    state.tricks_done = spec.trick_count
    end_deal(state)
