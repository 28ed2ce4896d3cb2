# The moves that the search tries, and what it expects of each beforehand.

from trickcore._engine.base.bits cimport CARD_COUNT, UNKNOWN, same
from trickcore._engine.network.model cimport Choices
from trickcore._engine.players.heuristic.aims cimport avoids_tricks
from trickcore._engine.players.heuristic.bidding cimport solo_payoff
from trickcore._engine.players.heuristic.choice cimport heuristic_move, rate_cards
from trickcore._engine.players.heuristic.natural_meanings cimport bids_naturally
from trickcore._engine.players.search.brief cimport Brief
from trickcore._engine.players.search.lookahead cimport enter_by_policy
from trickcore._engine.players.search.paired_estimates cimport PairedEstimates, add_candidate
from trickcore._engine.players.search.twins cimport lowest_twin
from trickcore._engine.rules.deal cimport legal_moves
from trickcore._engine.rules.ladder cimport is_bid, is_on_ladder
from trickcore._engine.rules.moves cimport FIRST_CALL, Moves, has_moves, nth_move, pop_move
from trickcore._engine.rules.spec cimport (
    AUCTION, BIDDING, CALL_CARD, ONE_WORD, PLAYING, RuleSpec, Stage, Word, stage_at, uses, word_for
)
from trickcore._engine.rules.state cimport State


cdef inline bint has_one_true_call(const RuleSpec* spec, const State* view) noexcept nogil:
    return is_on_ladder(spec, view) and bids_naturally(spec)


cdef inline bint is_idle_jump(const RuleSpec* spec, const State* view, int lowest, int offer) noexcept nogil:
    """Whether the offer leads to the same play as the lowest, pays no more, and could as well be made later.
    In a playout it may still gain, as a bluff that the playout's players fall for."""
    cdef const Word* word = word_for(spec, offer)
    cdef const Word* other = word_for(spec, lowest)
    cdef const Stage* stage = stage_at(spec, view.stage)
    cdef State ending = view[0]
    if stage.kind != AUCTION or stage.once or stage.first_bid_wins or not 0 < other.rank < word.rank:
        return False
    if word.play != other.play or word.is_alone != other.is_alone or word.stock_side != other.stock_side:
        return False
    cdef float share = 0.1 if avoids_tricks(spec, view) else 0.9
    cdef double payoff = solo_payoff(spec, &ending, view.turn, offer, share)
    cdef bint pays_no_more = payoff <= solo_payoff(spec, &ending, view.turn, lowest, share)
    return pays_no_more and same(word.callable, other.callable)


cdef inline void mark_idle_jumps(
    const RuleSpec* spec, const State* view, int lowest, PairedEstimates* estimates
) noexcept nogil:
    cdef int index_of_lowest = 0
    cdef int i
    for i in range(estimates.size):
        index_of_lowest = i if estimates.candidates[i].move == lowest else index_of_lowest
    for i in range(1, estimates.size):
        if is_idle_jump(spec, view, lowest, estimates.candidates[i].move):
            estimates.candidates[i].misleads, estimates.candidates[i].lower_bid = True, index_of_lowest


cdef inline void enter_cards(
    const RuleSpec* spec, const State* view, int favourite, PairedEstimates* estimates
) noexcept nogil:
    """With any other moves of card play. The less Heuristic likes a card, the more evidence it needs."""
    cdef Moves moves = legal_moves(spec, view)
    cdef float likings[CARD_COUNT]
    cdef int move
    rate_cards(spec, view, moves.cards, likings)
    add_candidate(estimates, favourite, 0)
    while has_moves(moves):
        move = pop_move(&moves)
        if move == favourite or lowest_twin(spec, view, move) != move:
            continue
        if max(move, favourite) < FIRST_CALL:
            add_candidate(estimates, move, -0.004 + 0.006 * max(likings[move], <float>-5))
        else:
            add_candidate(estimates, move, -0.01)


cdef inline void enter_stage_moves(
    const RuleSpec* spec, const State* view, int favourite, PairedEstimates* estimates
) noexcept nogil:
    """The further a bid is from the favourite, the more evidence it needs."""
    cdef Moves moves = legal_moves(spec, view)
    cdef int lowest = nth_move(moves, 0)
    cdef int usual = favourite if is_bid(spec, favourite) else lowest
    cdef int move, steps
    add_candidate(estimates, favourite, 0)
    while has_moves(moves):
        move = pop_move(&moves)
        steps = max(move - usual, usual - move, 1) if view.phase == BIDDING and is_bid(spec, move) else 1
        if move != favourite and lowest_twin(spec, view, move) == move:
            add_candidate(estimates, move, -0.01 * steps)
            estimates.candidates[estimates.size - 1].misleads = has_one_true_call(spec, view)
    if view.phase == BIDDING and not has_one_true_call(spec, view):
        mark_idle_jumps(spec, view, lowest, estimates)


cdef inline void enter_bids_by_policy(
    Choices choices, const RuleSpec* spec, const State* view, PairedEstimates* estimates
) noexcept nogil:
    """An idle jump gains nothing but the critic's errors, or a bluff that works on the model itself. The
    lowest bid gets the best score of those that it can lead up to."""
    cdef int lowest = choices.moves[0]
    cdef int i
    for i in range(1, choices.size):
        if is_idle_jump(spec, view, lowest, choices.moves[i]):
            choices.scores[0] = max(choices.scores[0], choices.scores[i])
            choices.scores[i] -= 0.01
            choices.best = 0 if choices.best == i else choices.best
    enter_by_policy(&choices, spec, view, estimates)
    mark_idle_jumps(spec, view, lowest, estimates)


cdef inline bint is_optional_word(const RuleSpec* spec, const State* view) noexcept nogil:
    if view.phase == PLAYING:
        return False
    return stage_at(spec, view.stage).kind & ONE_WORD and stage_at(spec, view.stage).may_pass


cdef inline void doubt_nil(const RuleSpec* spec, PairedEstimates* estimates) noexcept nogil:
    """Good players break about one more nil in ten than the plain ones do. A payoff is about half a score."""
    cdef const int* gains = spec.tables.aims.gains[0]
    cdef int i
    for i in range(estimates.size):
        if not word_for(spec, estimates.candidates[i].move).value:
            estimates.candidates[i].excess_payoff = 0.1 * (gains[0] - gains[1]) / 2


cdef inline void doubt_called_partner(const RuleSpec* spec, PairedEstimates* estimates) noexcept nogil:
    """The plain players cannot tell who the secret partner is, so they defend badly."""
    cdef int i
    for i in range(estimates.size):
        if is_bid(spec, estimates.candidates[i].move):
            estimates.candidates[i].excess_log_odds = 0.3


cdef inline void enter_candidates(
    const Brief* brief, int favourite, PairedEstimates* estimates
) noexcept nogil:
    """The favourite may be UNKNOWN."""
    # Heuristic or a policy would raise the stakes, for points that the match may not need.
    cdef bint is_free = favourite == UNKNOWN and brief.pair == NULL
    if is_free and brief.standing != NULL and is_optional_word(brief.spec, brief.view):
        favourite = brief.spec.pass_move
    if brief.pair != NULL:
        add_candidate(estimates, brief.pair[favourite == brief.pair[1]], 0)
        add_candidate(estimates, brief.pair[favourite != brief.pair[1]], 0)
    elif brief.scored != NULL and favourite == UNKNOWN:
        if brief.view.phase == BIDDING and not has_one_true_call(brief.spec, brief.view):
            enter_bids_by_policy(brief.scored[0], brief.spec, brief.view, estimates)
        else:
            enter_by_policy(brief.scored, brief.spec, brief.view, estimates)
    else:
        if favourite == UNKNOWN:
            favourite = lowest_twin(brief.spec, brief.view, heuristic_move(brief.spec, brief.view))
        if brief.view.phase == PLAYING:
            enter_cards(brief.spec, brief.view, favourite, estimates)
        else:
            enter_stage_moves(brief.spec, brief.view, favourite, estimates)
    if brief.scored != NULL or brief.view.phase != BIDDING:
        return
    if brief.spec.tables.aims.has_nil:
        doubt_nil(brief.spec, estimates)
    if uses(brief.spec, CALL_CARD):
        doubt_called_partner(brief.spec, estimates)
