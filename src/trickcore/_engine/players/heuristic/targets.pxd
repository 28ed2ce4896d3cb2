# What each offer of an auction asks for and pays, found by showing the score made-up endings.

from trickcore._engine.base.bits cimport count
from trickcore._engine.players.heuristic.aims cimport imagine_deal, imagine_ending, make_soloist
from trickcore._engine.rules.ladder cimport auction_of
from trickcore._engine.rules.offers cimport take_effect
from trickcore._engine.rules.spec cimport (
    FIXED_SIDES, FORMULA, LADDER, NO_PLAY, Aims, RuleSpec, Stage, Target, Word, uses, word_for
)
from trickcore._engine.rules.state cimport State
from trickcore._engine.rules.tally cimport Tally
from trickcore._engine.rules.trick cimport ROWS_PER_TRICK


cdef inline void imagine_contract(const RuleSpec* spec, int offer, State* state) noexcept nogil:
    imagine_deal(spec, state)
    make_soloist(spec, state, 0, offer, False)
    take_effect(spec, state, 0, offer)


cdef inline float payoff_with(const RuleSpec* spec, const State* contract, float share) noexcept nogil:
    cdef Tally tally
    imagine_ending(spec, contract, 0, share, &tally)
    return tally.payoffs[0]


cdef inline void measure_target(const RuleSpec* spec, const State* contract, Target* target) noexcept nogil:
    """Halves its way to the least share that pays. If none does, that stays above 1."""
    cdef float failing = 0
    cdef float middle, payoff
    target.share = 2
    for _ in range(9):
        middle = (failing + target.share) / 2
        payoff = payoff_with(spec, contract, middle)
        if payoff > 0:
            target.share, target.payoff = middle, payoff
        else:
            failing = middle


cdef inline bint suits_natural_bids(const RuleSpec* spec, const Aims* aims) noexcept nogil:
    """Partners may answer each other, see their whole hands, and bid for tricks in a strain."""
    if not uses(spec, LADDER) or not uses(spec, FIXED_SIDES) or spec.sides == spec.players or spec.stock_size:
        return False
    cdef const Word* word
    cdef int i
    for i in range(count(auction_of(spec).calls)):
        word = word_for(spec, auction_of(spec).offers[i])
        if word.play == NO_PLAY or word.is_alone or aims.avoids_tricks[word.play]:
            return False
    return uses(spec, FORMULA)


cdef inline void find_targets(const RuleSpec* spec, Aims* aims) noexcept nogil:
    """An offer adds a bonus if the same tricks pay clearly more than at the one below, as a game does."""
    aims.has_natural_bids = suits_natural_bids(spec, aims)
    if not aims.has_natural_bids:
        return
    cdef const Stage* auction = auction_of(spec)
    cdef int offers = count(auction.calls)
    cdef State contract, lower
    cdef const Target* below
    cdef Target* target
    cdef int i, j, row
    aims.first_bonus = offers + 1
    for i in range(offers):
        target, row = &aims.targets[i], word_for(spec, auction.offers[i]).play
        imagine_contract(spec, auction.offers[i], &contract)
        measure_target(spec, &contract, target)
        for j in range(i):
            target.rank_below = j + 1 if word_for(spec, auction.offers[j]).play == row else target.rank_below
        if not target.rank_below:
            aims.least_payoffs[row % ROWS_PER_TRICK] = target.payoff
            continue
        below = &aims.targets[target.rank_below - 1]
        imagine_contract(spec, auction.offers[target.rank_below - 1], &lower)
        target.adds_bonus = target.payoff > <float>1.25 * payoff_with(spec, &lower, target.share) > 0
        target.level, target.bonuses = below.level + 1, below.bonuses + target.adds_bonus
        aims.first_bonus = min(aims.first_bonus, i + 1) if target.adds_bonus else aims.first_bonus
