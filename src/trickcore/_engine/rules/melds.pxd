# Melds: a seat shows cards before its first play, for the score to read.

from trickcore._engine.base.bits cimport Bits, both, either, nothing, same
from trickcore._engine.rules.asides cimport aside_move, aside_seat, record_aside
from trickcore._engine.rules.holdings cimport ruled_out_for, satisfies, shown_for
from trickcore._engine.rules.moves cimport only_call
from trickcore._engine.rules.sides cimport rule_out_partner
from trickcore._engine.rules.spec cimport Holding, RuleSpec, last_resort, word_for
from trickcore._engine.rules.state cimport State, discards_made, show


cdef inline bint is_meld(const RuleSpec* spec, int move) noexcept nogil:
    return 0 <= move - spec.first_meld < spec.meld_count


cdef inline const Holding* holding_for(const RuleSpec* spec, const State* state, int meld) noexcept nogil:
    return &spec.tables.melds[meld - spec.first_meld][state.contract.play]


cdef inline bint is_meld_by(const RuleSpec* spec, const State* state, int aside, int seat) noexcept nogil:
    return is_meld(spec, aside_move(state, aside)) and aside_seat(spec, state, aside) == seat


cdef inline bint repeats_meld(const RuleSpec* spec, const State* state, int meld) noexcept nogil:
    """Melds of the same cards are sizes of one meld, and the seat to move may declare one of them."""
    cdef Bits cards = holding_for(spec, state, meld).cards
    cdef int i
    for i in range(state.aside_count):
        if is_meld_by(spec, state, i, state.turn):
            if same(holding_for(spec, state, aside_move(state, i)).cards, cards):
                return True
    return False


cdef inline Bits spares_of(const RuleSpec* spec, const State* state, int seat) noexcept nogil:
    """A card that the seat had to discard, face up, still counts towards its melds."""
    if seat != state.contract.exchanger:
        return nothing()
    return both(discards_made(spec, state), last_resort(spec))


cdef inline Bits shown_in_meld(
    const RuleSpec* spec, const State* state, int meld, int seat, Bits hand
) noexcept nogil:
    return shown_for(holding_for(spec, state, meld), hand, spares_of(spec, state, seat))


cdef inline Bits legal_melds(const RuleSpec* spec, const State* state) noexcept nogil:
    cdef Bits legal = nothing()
    if state.tricks_done:
        return legal
    cdef Bits spares = spares_of(spec, state, state.turn)
    cdef int meld
    for meld in range(spec.first_meld, spec.first_meld + spec.meld_count):
        if satisfies(holding_for(spec, state, meld), state.hands[state.turn], spares):
            legal = legal if repeats_meld(spec, state, meld) else either(legal, only_call(meld))
    return legal


cdef inline void play_meld(const RuleSpec* spec, State* state, int meld) noexcept nogil:
    cdef const Holding* holding = holding_for(spec, state, meld)
    record_aside(spec, state, meld)
    show(state, shown_in_meld(spec, state, meld, state.turn, state.hands[state.turn]))
    if state.has_secret_sides:
        rule_out_partner(state, ruled_out_for(holding, state.hands[state.turn]))


cdef inline bint has_declared(const RuleSpec* spec, const State* state, int seat, int meld) noexcept nogil:
    cdef int i
    for i in range(state.aside_count):
        if aside_move(state, i) == meld and aside_seat(spec, state, i) == seat:
            return True
    return False


cdef inline int value_of_melds(const RuleSpec* spec, const State* state, int seat) noexcept nogil:
    cdef int total = 0
    cdef int i
    for i in range(state.aside_count):
        if is_meld_by(spec, state, i, seat):
            total += word_for(spec, aside_move(state, i)).value
    return total
