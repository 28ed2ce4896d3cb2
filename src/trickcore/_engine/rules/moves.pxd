# A move is a byte: a card's id, or FIRST_CALL plus a word's place among the words of the rules.

from trickcore._engine.base.bits cimport (
    CARD_COUNT, Bits, count, either, has, is_empty, minus, nothing, nth, only, pop_first
)
from trickcore._engine.rules.limits cimport MAX_CALLS


cdef enum:
    FIRST_CALL = 128
    NO_SUCH_CALL = 255  # a word that the rules lack
    MAX_ACTIONS = CARD_COUNT + MAX_CALLS


cdef struct Moves:
    Bits cards
    Bits calls  # without the FIRST_CALL


cdef inline Moves moves_of(Bits cards, Bits calls) noexcept nogil:
    cdef Moves moves
    moves.cards, moves.calls = cards, calls
    return moves


cdef inline Moves card_moves(Bits cards) noexcept nogil:
    return moves_of(cards, nothing())


cdef inline Moves call_moves(Bits calls) noexcept nogil:
    return moves_of(nothing(), calls)


cdef inline Bits only_call(int move) noexcept nogil:
    return only(move - FIRST_CALL)


cdef inline bint has_move(Moves moves, int move) noexcept nogil:
    return has(moves.cards, move) if move < FIRST_CALL else has(moves.calls, move - FIRST_CALL)


cdef inline Moves without_move(Moves moves, int move) noexcept nogil:
    if move < FIRST_CALL:
        return moves_of(minus(moves.cards, only(move)), moves.calls)
    return moves_of(moves.cards, minus(moves.calls, only_call(move)))


cdef inline int count_moves(Moves moves) noexcept nogil:
    return count(moves.cards) + count(moves.calls)


cdef inline bint has_moves(Moves moves) noexcept nogil:
    return not is_empty(either(moves.cards, moves.calls))


cdef inline int nth_move(Moves moves, int index) noexcept nogil:
    cdef int cards = count(moves.cards)
    return nth(moves.cards, index) if index < cards else FIRST_CALL + nth(moves.calls, index - cards)


cdef inline int pop_move(Moves* moves) noexcept nogil:
    return FIRST_CALL + pop_first(&moves.calls) if is_empty(moves.cards) else pop_first(&moves.cards)
