# A critic and the solver give a payoff and a chance of winning the deal, but not the scores from which the
# chance of the match follows. So Quick's verdict on the same deal stands, and is moved by how far theirs
# differ. How far to move it is found by least squares, from all of Quick's verdicts.

from trickcore._engine.players.search.verdict cimport Verdict
from trickcore._engine.rules.outcome cimport Outcome


cdef struct Slopes:
    # Of the match's chance.
    double by_payoff, by_chance
    # Sums, of each figure and of their products.
    double count, payoff, chance, match
    double payoff_payoff, payoff_chance, chance_chance, payoff_match, chance_match


cdef inline void add_to_slopes(Slopes* sums, const Verdict* verdict) noexcept nogil:
    cdef double payoff = verdict.outcome.payoff
    cdef double chance = verdict.outcome.chance
    sums.count += 1
    sums.payoff += payoff
    sums.chance += chance
    sums.match += verdict.match
    sums.payoff_payoff += payoff * payoff
    sums.payoff_chance += payoff * chance
    sums.chance_chance += chance * chance
    sums.payoff_match += payoff * verdict.match
    sums.chance_match += chance * verdict.match


cdef inline void fit_slopes(Slopes* sums) noexcept nogil:
    """The two variances are raised a little, since the payoff and the chance may say just the same."""
    cdef double of_payoff = (sums.payoff_payoff - sums.payoff * sums.payoff / sums.count) * 1.01 + 1e-6
    cdef double of_chance = (sums.chance_chance - sums.chance * sums.chance / sums.count) * 1.01 + 1e-6
    cdef double shared = sums.payoff_chance - sums.payoff * sums.chance / sums.count
    cdef double with_payoff = sums.payoff_match - sums.payoff * sums.match / sums.count
    cdef double with_chance = sums.chance_match - sums.chance * sums.match / sums.count
    cdef double determinant = of_payoff * of_chance - shared * shared
    if determinant > 0:
        sums.by_payoff = (with_payoff * of_chance - with_chance * shared) / determinant
        sums.by_chance = (with_chance * of_payoff - with_payoff * shared) / determinant


cdef inline Verdict amended(const Slopes* slopes, const Verdict* quicks, Outcome outcome) noexcept nogil:
    cdef double change = slopes.by_payoff * (outcome.payoff - quicks.outcome.payoff)
    change += slopes.by_chance * (outcome.chance - quicks.outcome.chance)
    return Verdict(outcome, quicks.match + change)
