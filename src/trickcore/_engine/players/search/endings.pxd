from libc.stdint cimport int64_t

from trickcore._engine.rules.conditions cimport may_end_early
from trickcore._engine.rules.outcome cimport Outcome, chance_sets_payoff
from trickcore._engine.rules.spec cimport LOWEST_WINS, RuleSpec, uses
from trickcore._engine.rules.state cimport State
from trickcore._engine.solver.position cimport Solver
from trickcore._engine.solver.prospects cimport Prospects


cdef enum:
    CARDS_SOLVED = 6  # at the end of a deal that is played out


cdef struct Endings:
    const RuleSpec* spec
    int seat
    Solver* solver  # NULL unless two sides are playing their cards
    Prospects* prospects  # NULL where the side's total settles the matter
    int guess
    int64_t work  # on this deal
    int64_t most_work


# Takes one with only its spec, which solves nothing. False if memory ran out; close it in any case.
cdef bint open_endings(Endings* endings, const State* view) noexcept nogil
cdef void close_endings(Endings* endings) noexcept nogil
# What is learnt from one position of a sampled deal serves for the next.
cdef void begin_deal(Endings* endings, const State* deal, int64_t most_work) noexcept nogil
# False once that deal has had too much work. A search for the payoff changes only that of the outcome.
cdef bint solve_ending(Endings* endings, const State* state, Outcome* outcome) noexcept nogil
# For a playout that has stopped at tricks_before_solving(), or has ended.
cdef Outcome solve_last_cards(Endings* endings, const State* state, int64_t* work) noexcept nogil


cdef inline bint is_settled_by_total(const RuleSpec* spec, const State* view) noexcept nogil:
    return chance_sets_payoff(spec) and not (uses(spec, LOWEST_WINS) or may_end_early(spec, view))


cdef inline int tricks_before_solving(const Endings* endings) noexcept nogil:
    """The solver plays a playout's last cards only where a side's total is all that counts."""
    cdef bint solves = endings.solver != NULL and endings.prospects == NULL
    return endings.spec.trick_count - solves * <int>CARDS_SOLVED // endings.spec.players
