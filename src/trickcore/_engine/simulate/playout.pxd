# Random play, one game at a time: the plain path that the kernels restate draw for draw. Each move is the
# one of the legal moves that a draw picks out.

from trickcore._engine.base.bits cimport Bits, count, nth
from trickcore._engine.rules.card_play cimport awaits_card, legal_cards, play_card
from trickcore._engine.rules.deal cimport legal_moves, play
from trickcore._engine.rules.moves cimport FIRST_CALL, Moves, count_moves, nth_move
from trickcore._engine.rules.spec cimport RuleSpec
from trickcore._engine.rules.state cimport OVER, PLAYING, State
from trickcore._engine.simulate.dice cimport SLOT_ASIDE, Dice, decide
from trickcore._engine.simulate.source cimport slot_of_turn


cdef inline void play_other_moves(const RuleSpec* spec, State* state, const Dice* dice) noexcept nogil:
    """Plays on for as long as a move might not be a card."""
    cdef int asides = 0
    cdef Moves legal
    cdef int move, slot
    while state.phase != OVER and not awaits_card(spec, state):
        legal, slot = legal_moves(spec, state), slot_of_turn(spec, state) + SLOT_ASIDE * asides
        move = nth_move(legal, decide(dice, slot, count_moves(legal)))
        asides = asides + 1 if state.phase == PLAYING and move >= FIRST_CALL else 0
        play(spec, state, move)


cdef inline void play_cards(const RuleSpec* spec, State* state, Dice dice) noexcept nogil:
    cdef int slot = slot_of_turn(spec, state)
    cdef Bits legal
    while state.phase != OVER:
        legal = legal_cards(spec, state)
        play_card(spec, state, nth(legal, decide(&dice, slot, count(legal))))
        slot += 1


cdef inline void play_out(const RuleSpec* spec, State* state, const Dice* dice) noexcept nogil:
    play_other_moves(spec, state, dice)
    play_cards(spec, state, dice[0])
