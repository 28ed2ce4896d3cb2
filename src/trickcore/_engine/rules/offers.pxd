# What follows from a word that stands: the winning bid of an auction, or a declaration.

from trickcore._engine.base.bits cimport popcount
from trickcore._engine.rules.spec cimport NO_PLAY, RuleSpec, Word, word_for
from trickcore._engine.rules.state cimport Contract, State, allied, sits_out
from trickcore._engine.rules.trick cimport with_trump


cdef inline int row_after(const Word* word, int row) noexcept nogil:
    if word.play == NO_PLAY:
        return row
    return with_trump(row, word.play) if word.names_only_trump else word.play


cdef inline void take_effect(const RuleSpec* spec, State* state, int seat, int move) noexcept nogil:
    cdef Contract* contract = &state.contract
    cdef int other
    contract.play = row_after(word_for(spec, move), contract.play)
    for other in range(spec.players if word_for(spec, move).is_alone and not sits_out(state, seat) else 0):
        contract.sitting_out |= (other != seat and allied(state, seat, other)) << other
    contract.sitter_count = popcount(contract.sitting_out)
