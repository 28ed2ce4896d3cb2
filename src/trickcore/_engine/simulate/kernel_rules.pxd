# Which rules fit a vector kernel, and their tables in the kernel's form.

from libc.string cimport memset

from trickcore._engine.base.bits cimport FOOL, Bits, add, has, nothing, suit_of
from trickcore._engine.rules.moves cimport FIRST_CALL
from trickcore._engine.rules.score cimport counted
from trickcore._engine.rules.spec cimport (
    DRAWS, PARTNERS_LOOK, TRUMP_DEALERS_LAST, TRUMP_TURN_UP, RuleSpec, default_dealer, seat_after,
    stage_at, steps_from_dealer, undiscardable, uses_only, word_for
)
from trickcore._engine.rules.trick cimport (
    FOLLOW_FREE, FOLLOW_SUIT, FOLLOW_SUIT_OR_TRUMP, NO_TRUMP_SUIT, Ranking
)
from trickcore._engine.simulate.dispatch cimport Kernel, KernelRules, Tier


cdef inline int solo_target(const RuleSpec* spec) noexcept nogil:
    return word_for(spec, FIRST_CALL).value if spec.is_simple_solo else 0


cdef inline bint counts_in_bytes(const RuleSpec* spec) noexcept nogil:
    cdef int most = spec.deck_points + spec.points_per_trick * spec.trick_count + spec.last_trick
    cdef int i
    for i in range(spec.deck_size):
        if spec.trick.points[spec.move_of[i]] < 0:
            return False
    return spec.points_per_trick >= 0 and spec.last_trick >= 0 and max(most, solo_target(spec)) <= 255


cdef inline Kernel kernel_for(const RuleSpec* spec, const Tier* tier) noexcept nogil:
    """NULL where the plain path is needed."""
    if not counts_in_bytes(spec):
        return NULL
    if spec.trick.follow == FOLLOW_FREE:
        return tier.free_play if uses_only(spec, DRAWS | PARTNERS_LOOK) else NULL
    if spec.trick.follow == FOLLOW_SUIT or spec.trick.follow == FOLLOW_SUIT_OR_TRUMP:
        return tier.following if spec.is_simple_solo or uses_only(spec, 0) else NULL
    return NULL


cdef inline void write_kernel_rules(const RuleSpec* spec, KernelRules* rules) noexcept nogil:
    cdef const Ranking* ranking = &spec.trick.rankings[NO_TRUMP_SUIT]
    cdef Bits so_far = nothing()
    cdef int i, card
    memset(rules, 0, sizeof(KernelRules))
    rules.players = spec.players
    rules.sides = spec.sides
    rules.hand_size = spec.hand_size
    rules.deck_size = spec.deck_size
    rules.stock_size = spec.stock_size
    rules.trick_count = spec.trick_count
    rules.dealer = default_dealer(spec)
    rules.first_leader = seat_after(spec, rules.dealer, steps_from_dealer(spec, spec.leader))
    rules.trump = spec.fixed_trump
    rules.turns_up = spec.trump_source == TRUMP_TURN_UP
    rules.shows_dealers_last = spec.trump_source == TRUMP_DEALERS_LAST
    rules.must_trump = spec.trick.follow == FOLLOW_SUIT_OR_TRUMP
    rules.points_per_trick = spec.points_per_trick
    rules.last_trick = spec.last_trick
    rules.is_solo = spec.is_simple_solo
    rules.dealer_must_play = spec.is_simple_solo and stage_at(spec, 0).dealer_must_play
    rules.target = solo_target(spec)
    rules.all_points = spec.deck_points + spec.points_per_trick * spec.trick_count + spec.last_trick
    rules.pip_points = spec.fool_price
    rules.excuse_points = spec.trick.points[FOOL]
    for i in range(spec.deck_size):
        card = spec.move_of[i]
        rules.suit[i] = suit_of(card)
        rules.group[i] = ranking.group[card]
        rules.power[i] = ranking.power[card]
        rules.points[i] = spec.trick.points[card]
        rules.members[i >> 3][ranking.group[card]] |= 1 << (i & 7)
        rules.is_pip[i] = 255 * has(spec.pips, card)
        if not has(undiscardable(spec), card):
            rules.discardable[i >> 3] |= 1 << (i & 7)
        add(&so_far, card)
        rules.deduction[i + 1] = -counted(spec, 0, so_far)
