# Expert below its best. It misjudges each move a little, and leans towards what a beginner likes. Both have a
# limit, so it makes the small and middling errors of a person, and no move that is senseless.

from libc.stdint cimport uint64_t

from trickcore._engine.base.bits cimport count
from trickcore._engine.base.rng cimport as_fraction, scramble
from trickcore._engine.players.heuristic.aims cimport avoids_tricks
from trickcore._engine.players.search.paired_estimates cimport Candidate, PairedEstimates
from trickcore._engine.rules.moves cimport FIRST_CALL
from trickcore._engine.rules.spec cimport PLAYING, RuleSpec
from trickcore._engine.rules.state cimport State, ranking_of
from trickcore._engine.rules.trick cimport Ranking, would_win


cdef enum:
    FULL_SKILL = 10


cdef inline double share_of_effort(int skill) noexcept nogil:
    return skill * skill / <double>(FULL_SKILL * FULL_SKILL)


cdef inline double beginners_liking(const RuleSpec* spec, const State* view, int move) noexcept nogil:
    """From 0 to 1. A beginner takes any trick that it can, and leads its best cards at once. Where tricks
    hurt, it plays its low cards first, and is left with the high ones."""
    cdef const Ranking* ranking = ranking_of(spec, view)
    if view.phase != PLAYING or move >= FIRST_CALL:
        return 0
    cdef double height = 1 - count(ranking.above[move]) / <double>count(ranking.members[ranking.group[move]])
    if avoids_tricks(spec, view):
        return 1 - height
    return would_win(ranking, &view.trick, move) if view.trick.size else height


cdef inline int move_at_skill(
    const RuleSpec* spec, const State* view, const PairedEstimates* estimates, int skill, uint64_t key
) noexcept nogil:
    cdef double lack = (FULL_SKILL - skill) / (FULL_SKILL - 1.0)
    cdef double most = -1e30
    cdef int best = estimates.candidates[0].move
    cdef const Candidate* candidate
    cdef double seeming
    cdef int i
    for i in range(estimates.size):
        candidate = &estimates.candidates[i]
        seeming = as_fraction(scramble(key + i)) + beginners_liking(spec, view, candidate.move)
        seeming = candidate.estimate + lack * 0.2 * seeming  # so no error costs over 0.4 of a win
        if seeming > most and not candidate.misleads:
            most, best = seeming, candidate.move
    return best
