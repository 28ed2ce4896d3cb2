# What follows from a word that stands: the winning bid of an auction, or a declaration.

from trickcore._engine.rules.spec cimport NO_PLAY, RuleSpec, Word, word_for
from trickcore._engine.rules.state cimport State
from trickcore._engine.rules.trick cimport with_trump


cdef inline int row_after(const Word* word, int row) noexcept nogil:
    if word.play == NO_PLAY:
        return row
    return with_trump(row, word.play) if word.names_only_trump else word.play


cdef inline void take_effect(const RuleSpec* spec, State* state, int seat, int move) noexcept nogil:
    state.contract.play = row_after(word_for(spec, move), state.contract.play)
