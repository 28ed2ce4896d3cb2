# Common random numbers: a seat gets the same draws after each move that is tried on a sampled deal.
#
# Say the stock begins with the ace of trumps and then a 2. A move that takes the trick would draw the ace,
# and one that loses it the 2. That luck would drown the difference between the moves. So the first card goes
# to seat 0 and the second to seat 1, whoever takes the trick. A sampled stock is in a random order, so each
# move still meets every draw as often as it should.

from libc.stdint cimport uint8_t
from libc.string cimport memcpy

from trickcore._engine.rules.deal cimport play
from trickcore._engine.rules.moves cimport FIRST_CALL
from trickcore._engine.rules.spec cimport MAX_PLAYERS, TRUMP_TURN_UP, RuleSpec, seat_after
from trickcore._engine.rules.state cimport State, ranking_of
from trickcore._engine.rules.trick cimport Trick, lay


cdef inline void play_with_common_draws(const RuleSpec* spec, State* state, int move) noexcept nogil:
    cdef int hidden_draws = spec.draw_count - (spec.trump_source == TRUMP_TURN_UP)
    cdef bint ends_trick = state.trick.size == spec.players - 1 and move < FIRST_CALL
    cdef uint8_t by_seat[MAX_PLAYERS]
    cdef Trick trick
    cdef int winner, place
    if state.drawn + spec.players <= hidden_draws and ends_trick:
        trick = state.trick
        lay(ranking_of(spec, state), &trick, move)
        winner = seat_after(spec, state.leader, trick.best_place)
        memcpy(by_seat, &state.stock[state.drawn], spec.players)
        for place in range(spec.players):
            state.stock[state.drawn + place] = by_seat[seat_after(spec, winner, place)]
    play(spec, state, move)
