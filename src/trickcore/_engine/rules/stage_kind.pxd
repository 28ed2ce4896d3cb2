# What the rest of the engine asks of a stage. Each file in stages/ fills one of these in, and
# stages/kinds.pyx lists them. A function that it has no use for is NULL.

from trickcore._engine.base.bits cimport Bits, either, nothing
from trickcore._engine.base.rng cimport Rng
from trickcore._engine.rules.moves cimport Moves
from trickcore._engine.rules.places cimport Place
from trickcore._engine.rules.spec cimport NOBODY, OVER, PLAYING, Mechanisms, RuleSpec, Stage, stage_at
from trickcore._engine.rules.state cimport State


cdef struct Span:
    # Some of State.moves.
    int start
    int size


cdef struct StageKind:
    Mechanisms mechanism
    int phase
    Moves (*legal_moves)(const RuleSpec* spec, const Stage* stage, const State* state) noexcept nogil
    # Takes a move that has been recorded, and returns whether it ends the stage.
    bint (*play)(const RuleSpec* spec, const Stage* stage, State* state, int move) noexcept nogil
    bint (*is_skipped)(const RuleSpec* spec, const State* state) noexcept nogil
    # Settles what later stages need, if the stage's condition fails or it has no moves.
    void (*without_moves)(const RuleSpec* spec, const Stage* stage, State* state) noexcept nogil
    # What happens before the first move, once the turn is known.
    void (*begin)(const RuleSpec* spec, State* state) noexcept nogil
    # The cards that a move shows its seat to hold.
    Bits (*shown_by)(const RuleSpec* spec, const Stage* stage, int move) noexcept nogil
    # Adds what a view of the stage proves about the hidden places. It is asked before and after it too.
    void (*deduce)(const RuleSpec* spec, const State* view, Place* places) noexcept nogil

    # Everybody hears every move. If not, the stage moves cards face down, and needs the next four.
    bint is_aloud
    # Copies what the viewer saw into its view.
    void (*show)(const RuleSpec* spec, const State* state, int viewer, State* view) noexcept nogil
    # While the stage goes on.
    int (*hand_size)(const RuleSpec* spec, const State* state, int seat) noexcept nogil
    # Takes the hands from after the stage, or from as far as it has got, back to before it.
    void (*undo)(const RuleSpec* spec, const State* state, Bits* hands) noexcept nogil
    # For a sample that has every card in its place, chooses evenly how the cards got there.
    void (*sample_past)(const RuleSpec* spec, int viewer, Rng* rng, State* state) noexcept nogil
    # While the stage goes on, takes the cards that were laid down unseen out of a sample's hands.
    void (*sample_present)(
        const RuleSpec* spec, const State* view, int viewer, Rng* rng, State* state
    ) noexcept nogil
    # The moves whose cards have come to the seat from another hand. It sees those cards, but not their order.
    Span (*arrivals)(const RuleSpec* spec, const State* state, int seat) noexcept nogil


cdef inline const StageKind* kind_at(const RuleSpec* spec, int index) noexcept nogil:
    return <const StageKind*>stage_at(spec, index).functions


cdef inline const StageKind* open_kind(const RuleSpec* spec, const State* state) noexcept nogil:
    """That of the stage which is going on; or NULL in card play, and at the end."""
    if state.phase == PLAYING or state.phase == OVER:
        return NULL
    return kind_at(spec, state.stage)


cdef inline Span arrivals_in(const RuleSpec* spec, const State* state, int index, int seat) noexcept nogil:
    if seat == NOBODY or index >= spec.stage_count or kind_at(spec, index).arrivals == NULL:
        return Span(0, 0)
    return kind_at(spec, index).arrivals(spec, state, seat)


cdef inline Bits shown_by_move(const RuleSpec* spec, int index, int move) noexcept nogil:
    if index >= spec.stage_count or kind_at(spec, index).shown_by == NULL:
        return nothing()
    return kind_at(spec, index).shown_by(spec, stage_at(spec, index), move)


cdef inline Bits shown_before_stage(const RuleSpec* spec, const State* state, int index) noexcept nogil:
    """By the moves of the earlier stages."""
    cdef Bits cards = nothing()
    cdef int earlier, i
    for earlier in range(index):
        for i in range(state.stage_starts[earlier], state.stage_starts[earlier + 1]):
            cards = either(cards, shown_by_move(spec, earlier, state.moves[i]))
    return cards
