# Melds: a seat shows cards before it plays one, for the score to read.

from trickcore._engine.base.bits cimport (
    Bits, both, either, is_empty, minus, nothing, overlap, pop_first, same
)
from trickcore._engine.rules.asides cimport aside_move, aside_seat, has_just_spoken, record_aside
from trickcore._engine.rules.bans cimport cards_played
from trickcore._engine.rules.holdings cimport ruled_out_for, satisfies, shown_for
from trickcore._engine.rules.moves cimport only_call
from trickcore._engine.rules.sides cimport rule_out_partner
from trickcore._engine.rules.spec cimport (
    MELDS, MELDS_IN_PLAY, OVER, Holding, RuleSpec, Word, last_resort, uses, word_for
)
from trickcore._engine.rules.state cimport State, discards_made, play_of, show
from trickcore._engine.rules.trick cimport TRUMP_GROUP, Play, ruled_out_by


cdef inline bint is_meld(const RuleSpec* spec, int move) noexcept nogil:
    return 0 <= move - spec.first_meld < spec.meld_count


cdef inline const Holding* holding_for(const RuleSpec* spec, const State* state, int meld) noexcept nogil:
    return &spec.tables.melds[meld - spec.first_meld][state.contract.play]


cdef inline bint is_meld_by(const RuleSpec* spec, const State* state, int aside, int seat) noexcept nogil:
    return is_meld(spec, aside_move(state, aside)) and aside_seat(spec, state, aside) == seat


cdef inline bint has_melded(const RuleSpec* spec, const State* state, int seat, int meld) noexcept nogil:
    """Melds of the same cards are sizes of one meld, and a seat may declare one of them."""
    cdef Bits cards = holding_for(spec, state, meld).cards
    cdef int i
    for i in range(state.aside_count):
        if is_meld_by(spec, state, i, seat) and same(
            holding_for(spec, state, aside_move(state, i)).cards, cards
        ):
            return True
    return False


cdef inline bint repeats_meld(const RuleSpec* spec, const State* state, int meld) noexcept nogil:
    return has_melded(spec, state, state.turn, meld)


cdef inline Bits spares_of(const RuleSpec* spec, const State* state, int seat) noexcept nogil:
    """A card that the seat had to discard, face up, still counts towards its melds."""
    if seat != state.contract.exchanger:
        return nothing()
    return both(discards_made(spec, state), last_resort(spec))


cdef inline Bits shown_in_meld(
    const RuleSpec* spec, const State* state, int meld, int seat, Bits hand
) noexcept nogil:
    return shown_for(holding_for(spec, state, meld), hand, spares_of(spec, state, seat))


cdef inline bint is_in_time(const RuleSpec* spec, const State* state, int meld) noexcept nogil:
    return not state.tricks_done or word_for(spec, meld).in_any_trick


cdef inline bint lacks_lead_for_meld(const RuleSpec* spec, const State* state, int meld) noexcept nogil:
    return word_for(spec, meld).on_lead and state.trick.size


cdef inline bint binds_at_any_turn(const Word* meld) noexcept nogil:
    return meld.binds and meld.in_any_trick and not meld.on_lead


cdef inline bint may_yet_meld(const RuleSpec* spec, const State* state) noexcept nogil:
    """Whether any seat might, now or later."""
    if not uses(spec, MELDS_IN_PLAY) or not state.tricks_done:
        return uses(spec, MELDS) and not state.tricks_done
    cdef Bits played = cards_played(spec, state)
    cdef int meld
    for meld in range(spec.first_meld, spec.first_meld + spec.meld_count):
        if is_in_time(spec, state, meld) and not overlap(holding_for(spec, state, meld).cards, played):
            return True
    return False


cdef inline Bits bound_cards(const RuleSpec* spec, const State* state) noexcept nogil:
    """If the seat to move has just declared a meld that binds its card, those of the meld."""
    if not uses(spec, MELDS_IN_PLAY) or not has_just_spoken(spec, state) or state.phase == OVER:
        return nothing()
    cdef int move = aside_move(state, state.aside_count - 1)
    return holding_for(spec, state, move).cards if word_for(spec, move).binds else nothing()


cdef inline Bits ruled_out_by_binding(const RuleSpec* spec, const State* state) noexcept nogil:
    """Such a meld shows that one of its cards may be played, though not which."""
    cdef Bits cards = both(bound_cards(spec, state), state.hands[state.turn])
    cdef Bits lacking = spec.deck
    while not is_empty(cards):
        lacking = both(lacking, ruled_out_by(play_of(spec, state), &state.trick, pop_first(&cards)))
    return lacking


cdef inline Bits legal_melds(const RuleSpec* spec, const State* state, Bits playable_cards) noexcept nogil:
    cdef Bits legal = nothing()
    cdef const Holding* holding
    if state.tricks_done and not uses(spec, MELDS_IN_PLAY):
        return legal
    cdef Bits spares = spares_of(spec, state, state.turn)
    cdef int meld
    for meld in range(spec.first_meld, spec.first_meld + spec.meld_count):
        holding = holding_for(spec, state, meld)
        if word_for(spec, meld).binds and not overlap(holding.cards, playable_cards):
            continue
        if lacks_lead_for_meld(spec, state, meld):
            continue
        if is_in_time(spec, state, meld) and satisfies(holding, state.hands[state.turn], spares):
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


cdef inline bint is_of_trumps(const Play* row, const Holding* holding) noexcept nogil:
    return is_empty(minus(holding.cards, row.ranking.members[TRUMP_GROUP]))


cdef inline int value_of_meld(const RuleSpec* spec, const State* state, int meld) noexcept nogil:
    cdef bint is_in_trumps = is_of_trumps(play_of(spec, state), holding_for(spec, state, meld))
    return word_for(spec, meld).trump_value if is_in_trumps else word_for(spec, meld).value


cdef inline int value_of_melds(const RuleSpec* spec, const State* state, int seat, int asides) noexcept nogil:
    """Of the seat's, among that many of the first asides."""
    cdef int total = 0
    cdef int i
    for i in range(asides):
        if is_meld_by(spec, state, i, seat):
            total += value_of_meld(spec, state, aside_move(state, i))
    return total
