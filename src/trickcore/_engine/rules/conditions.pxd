# The formulas that steer a deal. They read only what everybody has seen, so a view gets the same answer as
# its deal, and the answer proves nothing about the cards.

from trickcore._engine.base.bits cimport UNKNOWN, Bits, both, is_empty, minus, only, pop_first, remove
from trickcore._engine.rules.closing cimport are_hands_played_out, may_yet_close
from trickcore._engine.rules.dummies cimport dummies_on_show
from trickcore._engine.rules.fool cimport settle_debt
from trickcore._engine.rules.moves cimport FIRST_CALL
from trickcore._engine.rules.spec cimport (
    EARLY_END, FRENCH_FOOL, NOBODY, OPENING_HANDS, OVER, Program, RuleSpec, stage_at, uses, word_for
)
from trickcore._engine.rules.state cimport State, end_deal, is_closed, is_played_out, show
from trickcore._engine.rules.tally cimport seats_meeting, seats_that_may_meet


cdef inline bint is_stage_barred(const RuleSpec* spec, const State* state) noexcept nogil:
    cdef Program when = stage_at(spec, state.stage).when
    return when.size and not seats_meeting(spec, state, when)


cdef inline bint is_word_barred(const RuleSpec* spec, const State* state, int move) noexcept nogil:
    """For the seat to move."""
    cdef Program when = word_for(spec, move).when
    return when.size and not (seats_meeting(spec, state, when) >> state.turn) & 1


cdef inline Bits unbarred_words(const RuleSpec* spec, const State* state, Bits words) noexcept nogil:
    cdef Bits left = both(words, spec.tables.conditional_words)
    cdef int word
    while not is_empty(left):
        word = pop_first(&left)
        if is_word_barred(spec, state, FIRST_CALL + word):
            remove(&words, word)
    return words


cdef inline void foresee_conditions(const RuleSpec* spec, State* state) noexcept nogil:
    """At the start of card play. The stages may have settled a condition for good: only a null game of Skat
    can end early. Card play then need not ask again, and the solver can count on every trick."""
    cdef Program opens_when = spec.tables.opens_when
    cdef int open_now
    if uses(spec, EARLY_END):
        state.contract.may_end_early = seats_that_may_meet(spec, state, spec.tables.ends_when) != 0
    if opens_when.size:
        open_now = seats_meeting(spec, state, opens_when)
        state.contract.may_open_hands = seats_that_may_meet(spec, state, opens_when) != open_now


cdef inline bint may_end_early(const RuleSpec* spec, const State* state) noexcept nogil:
    """Whether some tricks may never be played."""
    if is_closed(state) or may_yet_close(spec, state):
        return True
    return uses(spec, EARLY_END) and (state.stage < spec.stage_count or state.contract.may_end_early)


cdef inline bint end_if_due(const RuleSpec* spec, State* state) noexcept nogil:
    """Between tricks, ends the deal early if it has to. What is in no pile then counts for nobody."""
    if not are_hands_played_out(spec, state):
        if not state.contract.may_end_early or is_played_out(spec, state):
            return False
        if not seats_meeting(spec, state, spec.tables.ends_when):
            return False
    end_deal(state)
    state.contract.keeper = NOBODY
    if state.debtor != NOBODY and uses(spec, FRENCH_FOOL):
        settle_debt(spec, state)
    return True


cdef inline bint may_open_hands(const State* state) noexcept nogil:
    """In card play."""
    return state.contract.may_open_hands or state.contract.dummies & ~state.open_seats


cdef inline void open_hands_if_due(const RuleSpec* spec, State* state) noexcept nogil:
    """A hand that is open stays so."""
    cdef int seats = (1 << spec.players) - 1
    cdef int seat
    if state.open_seats == seats or state.stage < spec.first_open_stage or state.phase == OVER:
        return
    if uses(spec, OPENING_HANDS):
        seats = seats_meeting(spec, state, spec.tables.opens_when) if spec.tables.opens_when.size else 0
        seats |= dummies_on_show(spec, state)
    state.open_seats |= seats
    for seat in range(spec.players):
        if (seats >> seat) & 1:
            show(state, minus(state.hands[seat], only(UNKNOWN)))
