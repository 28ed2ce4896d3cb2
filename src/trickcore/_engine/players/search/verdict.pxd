# What a move comes to on one sampled deal, and who says so.

from trickcore._engine.rules.outcome cimport Outcome, accumulate


cdef enum Judge:
    # Each errs in its own way, so their verdicts together are better than any one's.
    BY_QUICK  # playouts, which are the cheapest
    BY_HEURISTIC  # playouts, with a better eye for a card
    BY_SOLVER  # best play, by seats that see every card
    BY_MODEL  # its critic, or near the end its policy's playouts


cdef enum:
    JUDGES = 4
    ROUND = 64  # the most deals that are sampled at a time


cdef struct Verdict:
    Outcome outcome
    double match  # the chance of winning the match, if there is one


cdef inline Verdict no_verdict() noexcept nogil:
    return Verdict(Outcome(0, 0, 0), 0)


cdef inline void add_verdict(Verdict* sums, const Verdict* verdict, double weight) noexcept nogil:
    accumulate(&sums.outcome, verdict.outcome, weight)
    sums.match += weight * verdict.match
