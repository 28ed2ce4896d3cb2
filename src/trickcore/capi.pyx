"""The table of functions that ``trickcore.h`` describes."""

from cpython.pycapsule cimport PyCapsule_New
from libc.stdint cimport int32_t, uint8_t, uint64_t
from libc.string cimport memcpy

from trickcore._engine.base.bits cimport lowest_bit
from trickcore._engine.base.rng cimport Rng, seed_rng
from trickcore._engine.knowledge.observation cimport (
    MAX_OBSERVATION, Layout, lay_out, observe as engine_observe
)
from trickcore._engine.knowledge.sampler cimport Sampler as EngineSampler, sample_past, sample_present
from trickcore._engine.rules.card_play cimport awaits_card, legal_cards, play_card
from trickcore._engine.rules.deal cimport legal_moves as engine_legal_moves, play as engine_play
from trickcore._engine.rules.moves cimport FIRST_CALL, Moves, card_moves, has_move
from trickcore._engine.rules.spec cimport NOBODY, OVER, RuleSpec
from trickcore._engine.rules.state cimport State as EngineState, decider_of
from trickcore._engine.rules.tally cimport Tally, tally_deal
from trickcore._engine.simulate.dispatch cimport active_tier
from trickcore._plumbing.arguments cimport as_int
from trickcore.game cimport Game
from trickcore.view._position cimport spec_of
from trickcore.view.core cimport checked_view, sampler_of

from trickcore._plumbing.arguments import one_of
from trickcore.errors import TrickcoreError, shown, wrong_type

__all__ = ["STATE_SIZE", "VERSION", "address", "table"]

VERSION = API_VERSION
STATE_SIZE = sizeof(State)


cdef struct Deal:
    # What a caller's opaque state holds.
    const RuleSpec* spec
    EngineState state
    Moves legal  # kept, since a caller lists the moves and then has one checked


if sizeof(Deal) > sizeof(State):
    raise ImportError("the engine's state has outgrown trickcore_state")


cdef int load(State* state, object game) except -1:
    cdef Deal* deal = <Deal*>state
    if not isinstance(game, Game):
        raise wrong_type("game", "a Game", game)
    deal.spec = spec_of(game)
    deal.state = (<Game>game).state
    deal.legal = engine_legal_moves(deal.spec, &deal.state)
    return 0


cdef const Sampler* sampler(object view) except NULL:
    return <const Sampler*>sampler_of(checked_view(view))


cdef void sample(State* state, const Sampler* source, uint64_t seed) noexcept nogil:
    cdef const EngineSampler* counts = <const EngineSampler*>source
    cdef Deal* deal = <Deal*>state
    cdef Rng rng
    seed_rng(&rng, seed)
    deal.spec = counts.spec
    sample_present(counts, &rng, &deal.state, NULL)
    sample_past(counts, &rng, &deal.state)
    deal.legal = engine_legal_moves(deal.spec, &deal.state)


cdef void copy(State* to, const State* source) noexcept nogil:
    (<Deal*>to)[0] = (<const Deal*>source)[0]


cdef int turn(const State* state) noexcept nogil:
    cdef const Deal* deal = <const Deal*>state
    return -1 if deal.state.phase == OVER else decider_of(deal.spec, &deal.state)


cdef inline int list_word(uint64_t word, const uint8_t* action_of, uint8_t* actions, int size) noexcept nogil:
    while word:
        actions[size] = action_of[lowest_bit(word)]
        size += 1
        word &= word - 1
    return size


cdef int legal_moves(const State* state, uint8_t* actions) noexcept nogil:
    cdef const Deal* deal = <const Deal*>state
    cdef const uint8_t* action_of = &deal.spec.action_of[0]
    cdef int size = list_word(deal.legal.cards.low, action_of, actions, 0)
    size = list_word(deal.legal.cards.high, action_of + 64, actions, size)
    size = list_word(deal.legal.calls.low, action_of + <int>FIRST_CALL, actions, size)
    return list_word(deal.legal.calls.high, action_of + <int>FIRST_CALL + 64, actions, size)


cdef int play(State* state, int action) noexcept nogil:
    cdef Deal* deal = <Deal*>state
    if not 0 <= action < deal.spec.action_count or not has_move(deal.legal, deal.spec.move_of[action]):
        return -1
    if awaits_card(deal.spec, &deal.state):
        play_card(deal.spec, &deal.state, deal.spec.move_of[action])
    else:
        engine_play(deal.spec, &deal.state, deal.spec.move_of[action])
    if awaits_card(deal.spec, &deal.state):
        deal.legal = card_moves(legal_cards(deal.spec, &deal.state))
    else:
        deal.legal = engine_legal_moves(deal.spec, &deal.state)
    return 0


cdef int result(const State* state, int32_t* points, double* payoffs) noexcept nogil:
    cdef const Deal* deal = <const Deal*>state
    cdef Tally tally
    cdef int seat
    if deal.state.phase != OVER:
        return -1
    tally_deal(deal.spec, &deal.state, &tally)
    for seat in range(deal.spec.players):
        if points != NULL:
            points[seat] = tally.totals[seat]
        if payoffs != NULL:
            payoffs[seat] = tally.payoffs[seat]
    return deal.spec.players


cdef int observation_size(const State* state) noexcept nogil:
    cdef Layout layout
    lay_out((<const Deal*>state).spec, &layout)
    return layout.size


cdef int observe(const State* state, int seat, uint8_t* observation) noexcept nogil:
    cdef const Deal* deal = <const Deal*>state
    cdef uint8_t padded[MAX_OBSERVATION]  # the engine writes past the end
    cdef Layout layout
    if not -1 <= seat < deal.spec.players:
        return -1
    lay_out(deal.spec, &layout)
    seat = NOBODY if seat < 0 else seat
    engine_observe(deal.spec, &layout, active_tier().spread, &deal.state, seat, padded)
    memcpy(observation, padded, layout.size)
    return layout.size


cdef Api api = Api(
    API_VERSION, load, sampler, sample, copy, turn, legal_moves, play, result, observation_size, observe
)
# Code that was built for version 1 may check the table's number.
cdef Api first_api = api
first_api.version = 1
# By name, the version that added a function, and its address.
cdef dict FUNCTIONS = {
    "load": (1, <size_t>api.load),
    "sampler": (1, <size_t>api.sampler),
    "sample": (1, <size_t>api.sample),
    "copy": (1, <size_t>api.copy),
    "turn": (1, <size_t>api.turn),
    "legal_moves": (1, <size_t>api.legal_moves),
    "play": (1, <size_t>api.play),
    "result": (1, <size_t>api.result),
    "observation_size": (2, <size_t>api.observation_size),
    "observe": (2, <size_t>api.observe),
}


cdef int served_version(object version) except -1:
    number = as_int(version, "version")
    if not 1 <= number <= API_VERSION:
        raise ImportError(
            f"this code was built for version {shown(version)} of trickcore's compiled interface, but the "
            f"installed trickcore has version {API_VERSION}: upgrade trickcore, or build the code again"
        )
    return number


def table(version):
    """The function table in a capsule, for a caller built against that version of the header.

    :raises ImportError: if this trickcore cannot serve that version.
    """
    return PyCapsule_New(&first_api if served_version(version) == 1 else &api, "trickcore.capi", NULL)


def address(name, version):
    """The address of one function of the table, for ``ctypes`` and Numba. It checks as :func:`table` does."""
    served = served_version(version)
    since, found = FUNCTIONS[one_of(name, "name", tuple(FUNCTIONS))]
    if since > served:
        raise TrickcoreError(f"{name} needs version {since} of the compiled interface, not {served}")
    return found
