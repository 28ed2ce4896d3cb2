# Which rules fit a vector kernel, and their tables in the kernel's form.

from libc.string cimport memset

from trickcore._engine.base.bits cimport FOOL, Bits, add, has, nothing, suit_of
from trickcore._engine.rules.play cimport default_dealer
from trickcore._engine.rules.score cimport counted
from trickcore._engine.rules.state cimport TRUMP_DEALERS_LAST, TRUMP_TURN_UP, RuleSpec, pip_value, seat_after
from trickcore._engine.rules.trick cimport FOLLOW_SUIT, FOLLOW_SUIT_OR_TRUMP, NO_TRUMP_SUIT, Ranking
from trickcore._engine.simulate.dispatch cimport Kernel, Plan, Tier
from trickcore._engine.simulate.playout cimport is_free_play


cdef inline bint counts_in_bytes(const RuleSpec* spec) noexcept nogil:
    cdef int most = spec.deck_points + spec.points_per_trick * spec.trick_count + spec.last_trick
    cdef int i
    for i in range(spec.deck_size):
        if spec.trick.points[spec.move_of[i]] < 0:
            return False
    return spec.points_per_trick >= 0 and spec.last_trick >= 0 and most <= 255


cdef inline Kernel kernel_for(const RuleSpec* spec, const Tier* tier) noexcept nogil:
    """NULL where the plain path is needed."""
    if not counts_in_bytes(spec):
        return NULL
    if is_free_play(spec):
        return tier.free_play
    if spec.trick.follow == FOLLOW_SUIT or spec.trick.follow == FOLLOW_SUIT_OR_TRUMP:
        return tier.following
    return NULL


cdef inline void write_plan(const RuleSpec* spec, Plan* plan) noexcept nogil:
    cdef const Ranking* ranking = &spec.trick.rankings[NO_TRUMP_SUIT]
    cdef Bits so_far = nothing()
    cdef int i, card
    memset(plan, 0, sizeof(Plan))
    plan.players = spec.players
    plan.sides = spec.sides
    plan.hand_size = spec.hand_size
    plan.deck_size = spec.deck_size
    plan.stock_size = spec.stock_size
    plan.trick_count = spec.trick_count
    plan.dealer = default_dealer(spec)
    plan.first_leader = seat_after(spec, plan.dealer, spec.first_lead)
    plan.trump = spec.fixed_trump
    plan.turns_up = spec.trump_source == TRUMP_TURN_UP
    plan.shows_dealers_last = spec.trump_source == TRUMP_DEALERS_LAST
    plan.must_trump = spec.trick.follow == FOLLOW_SUIT_OR_TRUMP
    plan.points_per_trick = spec.points_per_trick
    plan.last_trick = spec.last_trick
    plan.bidding = spec.bidding
    plan.dealer_must_play = spec.dealer_must_play
    plan.target = spec.target
    plan.deck_points = spec.deck_points
    plan.pip_points = pip_value(spec)
    plan.excuse_points = spec.trick.points[FOOL]
    for i in range(spec.deck_size):
        card = spec.move_of[i]
        plan.suit[i] = suit_of(card)
        plan.group[i] = ranking.group[card]
        plan.power[i] = ranking.power[card]
        plan.points[i] = spec.trick.points[card]
        plan.members[i >> 3][ranking.group[card]] |= 1 << (i & 7)
        plan.is_pip[i] = 255 * has(spec.pips, card)
        if not has(spec.undiscardable, card):
            plan.discardable[i >> 3] |= 1 << (i & 7)
        add(&so_far, card)
        plan.deduction[i + 1] = -counted(spec, 0, so_far)
