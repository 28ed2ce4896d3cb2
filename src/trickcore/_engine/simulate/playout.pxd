# A playout, one game at a time: the plain path that the kernels restate draw for draw. A random move is the
# one of the legal moves that a draw picks out.

from libc.stdint cimport uint64_t

from trickcore._engine.base.bits cimport UNKNOWN, Bits, count, flattened, nth
from trickcore._engine.rules.card_play cimport legal_cards, play_card
from trickcore._engine.rules.deal cimport legal_moves, play
from trickcore._engine.rules.melds cimport may_yet_meld
from trickcore._engine.rules.moves cimport FIRST_CALL, Moves, count_moves, nth_move
from trickcore._engine.rules.spec cimport CHECKED_IN_PLAY, OVER, PLAYING, RuleSpec, uses
from trickcore._engine.rules.state cimport State
from trickcore._engine.rules.swaps cimport card_to_swap
from trickcore._engine.simulate.dice cimport SLOT_ASIDE, SLOT_SLIP, Dice, decide, roll
from trickcore._engine.simulate.quick_tables cimport luck_of_slot
from trickcore._engine.simulate.source cimport Source, slot_of_turn, steady_games


cdef inline bint are_only_cards_left(const RuleSpec* spec, const State* state) noexcept nogil:
    if state.phase != PLAYING or uses(spec, CHECKED_IN_PLAY):
        return False
    return card_to_swap(spec, state) == UNKNOWN and not may_yet_meld(spec, state)


cdef inline flattened play_cards(const RuleSpec* rules, State* state, const Dice* dice) noexcept nogil:
    cdef RuleSpec spec = rules[0]  # a copy cannot change under a store to a byte, so it stays in registers
    cdef int slot = slot_of_turn(&spec, state)
    cdef Bits cards
    while state.phase != OVER:
        cards = legal_cards(&spec, state)
        play_card(&spec, state, nth(cards, decide(dice, slot, count(cards))))
        slot += 1


cdef inline void play_at_random(const RuleSpec* spec, State* state, const Dice* dice) noexcept nogil:
    cdef int asides = 0
    cdef int move, slot
    cdef Moves legal
    while state.phase != OVER and (asides or not are_only_cards_left(spec, state)):
        legal, slot = legal_moves(spec, state), slot_of_turn(spec, state) + SLOT_ASIDE * asides
        move = nth_move(legal, decide(dice, slot, count_moves(legal)))
        asides = asides + 1 if state.phase == PLAYING and move >= FIRST_CALL else 0
        play(spec, state, move)
    play_cards(spec, state, dice)


cdef inline bint does_slip(
    const Source* source, const State* state, const Dice* dice, int slot
) noexcept nogil:
    if state.phase != PLAYING or (source.careful_seats >> state.turn) & 1:
        return False
    return roll(dice, SLOT_SLIP + slot, 100) < source.slips


cdef inline void play_as_quick(
    const Source* source, bint is_steady, State* state, const Dice* dice
) noexcept nogil:
    cdef const RuleSpec* spec = source.spec
    cdef int slot, salt, move
    cdef Bits cards
    if source.forced_slot >= 0:
        play(spec, state, nth_move(legal_moves(spec, state), source.forced_index))
    while state.phase != OVER:
        slot = slot_of_turn(spec, state)
        salt = luck_of_slot(source.quick_key, slot) + (0 if is_steady else roll(dice, slot, 256))
        move = source.quick_move(spec, state, source.quick, salt)
        if source.slips and move < FIRST_CALL and does_slip(source, state, dice, slot):
            cards = legal_moves(spec, state).cards
            move = nth(cards, roll(dice, slot, count(cards)))
        play(spec, state, move)


cdef inline void play_out(
    const Source* source, uint64_t number, State* state, const Dice* dice
) noexcept nogil:
    if source.quick == NULL:
        play_at_random(source.spec, state, dice)
    else:
        play_as_quick(source, steady_games(source, number), state, dice)
