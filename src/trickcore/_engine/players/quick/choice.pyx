"""Quick's move in one game. The kernels restate it, and the tests hold them equal."""

from trickcore._engine.base.bits cimport Bits, is_empty, pop_first
from trickcore._engine.players.quick.card_choice cimport quick_aside, quick_card
from trickcore._engine.players.quick.stage_choice cimport quick_stage_card, quick_word
from trickcore._engine.rules.deal cimport legal_moves
from trickcore._engine.rules.moves cimport Moves, count_moves, pop_move
from trickcore._engine.rules.spec cimport PLAYING, RuleSpec
from trickcore._engine.rules.state cimport State
from trickcore._engine.simulate.quick_tables cimport LUCK_FACTOR, QuickTables


cdef inline int luck_of(const RuleSpec* spec, Bits hand, int salt) noexcept nogil:
    """A byte. kernels/quick_tables.h has it by the bytes of a set."""
    while not is_empty(hand):
        salt += 1 << (spec.action_of[pop_first(&hand)] & 7)
    return (salt * LUCK_FACTOR) & 255


cdef int quick_move(
    const RuleSpec* spec, const State* state, const QuickTables* quick, int salt
) noexcept nogil:
    cdef Moves legal = legal_moves(spec, state)
    if count_moves(legal) == 1:
        return pop_move(&legal)
    cdef int luck = luck_of(spec, state.hands[state.turn], salt)
    if state.phase == PLAYING:
        return quick_aside(spec, state, quick, legal.calls, quick_card(spec, state, quick, legal.cards, luck))
    if is_empty(legal.cards):
        return quick_word(spec, state, quick, legal, luck)
    return quick_stage_card(spec, state, quick, legal.cards)
