# A critic is wrong where it has seen little. So in some deals of self-play, one seat gets a hand that a fair
# shuffle would seldom give: many high cards or low ones, a long suit, or many trumps.

from libc.stdint cimport uint8_t
from libc.string cimport memcpy

from trickcore._engine.base.bits cimport CARD_COUNT, count
from trickcore._engine.base.rng cimport Rng, as_fraction, below, next_word, shuffle, swap
from trickcore._engine.rules.deal cimport Dealing, deal
from trickcore._engine.rules.spec cimport TRUMP_TURN_UP, RuleSpec
from trickcore._engine.rules.state cimport State, ranking_of
from trickcore._engine.rules.trick cimport NO_GROUP, TRUMP_GROUP, Ranking


cdef struct Taste:
    double for_height
    double for_groups[NO_GROUP + 1]


cdef inline double between(Rng* rng, double low, double high) noexcept nogil:
    return low + (high - low) * as_fraction(next_word(rng))


cdef inline double liking(const Taste* taste, const Ranking* ranking, int card) noexcept nogil:
    cdef int group = ranking.group[card]
    if group == NO_GROUP:  # the excuse goes with the highest trumps
        return taste.for_groups[<int>TRUMP_GROUP]
    cdef double depth = count(ranking.above[card]) / <double>count(ranking.members[group])
    return taste.for_groups[group] - taste.for_height * depth


cdef inline void deal_rare_hand(
    const RuleSpec* spec, State* state, int seat, Rng* rng, Dealing dealing
) noexcept nogil:
    """The seat trades some cards for ones that it likes better. Any place is as likely to be traded with as
    any other, so given its hand, the rest of the deal is still fair."""
    cdef uint8_t order[CARD_COUNT]
    cdef Taste taste
    cdef int own, other
    memcpy(order, spec.move_of, spec.deck_size)
    shuffle(rng, order, spec.deck_size)
    deal(spec, state, order, dealing)
    cdef const Ranking* ranking = ranking_of(spec, state)
    for own in range(NO_GROUP + 1):
        taste.for_groups[own] = 0
    taste.for_height = between(rng, -0.6, 1)
    taste.for_groups[below(rng, TRUMP_GROUP)] = max(between(rng, -0.5, 1), 0.0)
    taste.for_groups[<int>TRUMP_GROUP] = between(rng, -0.4, 1)
    for _ in range(below(rng, 4 * spec.hand_size + spec.deck_size // 2)):
        own = seat * spec.hand_size + below(rng, spec.hand_size)
        other = below(rng, spec.deck_size - (spec.trump_source == TRUMP_TURN_UP))
        if liking(&taste, ranking, order[other]) > liking(&taste, ranking, order[own]):
            swap(order, own, other)
    deal(spec, state, order, dealing)
