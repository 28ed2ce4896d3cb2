"""Samples deals for the search, and weighs each by how well it explains what the other seats did."""

from libc.stdint cimport uint8_t, uint64_t
from libc.stdlib cimport calloc, free

from trickcore._engine.base.bits cimport Bits, both, count, either, has, minus, nothing, remove
from trickcore._engine.base.interruption cimport Watch
from trickcore._engine.base.maths cimport exponential, logistic
from trickcore._engine.base.rng cimport as_fraction, next_word, seed_rng
from trickcore._engine.knowledge.assumptions cimport assume
from trickcore._engine.knowledge.deduction cimport find_knowledge
from trickcore._engine.knowledge.sampler cimport Sampler, sample_past, sample_present
from trickcore._engine.knowledge.visibility cimport sees_hand
from trickcore._engine.network.model cimport Choices, Model, score_moves
from trickcore._engine.players.heuristic.bidding cimport share_after, surplus_over
from trickcore._engine.players.heuristic.choice cimport heuristic_move, work_of_choosing
from trickcore._engine.players.heuristic.natural_meanings cimport bids_naturally, misfit, read_bidding
from trickcore._engine.players.heuristic.outlook cimport power
from trickcore._engine.players.heuristic.taking cimport best_discard
from trickcore._engine.players.search.draw_inference cimport (
    can_infer_draws, new_draw_inference, weigh_over_draws
)
from trickcore._engine.players.search.inference cimport (
    Inference, is_last_bid, odds_of_giving_up, weigh_by_policy
)
from trickcore._engine.players.search.twins cimport has_plain_exchange, lowest_twin
from trickcore._engine.rules.deal cimport play, rewind
from trickcore._engine.rules.hands cimport dealt_hands, played_by
from trickcore._engine.rules.ladder cimport is_on_ladder
from trickcore._engine.rules.move_list cimport list_history
from trickcore._engine.rules.moves cimport FIRST_CALL
from trickcore._engine.rules.places cimport Knowledge
from trickcore._engine.rules.spec cimport (
    ANNOUNCING, AUCTION, BIDDING, DISCARDING, MAX_MOVES, MAX_PLAYERS, NOBODY, PLAYING, TRICK_BIDS, Mechanisms,
    RuleSpec, call_count, stage_at, undiscardable
)
from trickcore._engine.rules.stage_kind cimport StageKind, open_kind
from trickcore._engine.rules.state cimport State, decider_of, discard_count, discards_of, first_discard

cdef enum:
    TELLING_TRICKS = 4  # how far back the others' plays are weighed
    INFERRED_TRICKS = 2  # at the least effort
    INFERRED_TRICKS_PER_EFFORT = 60
    DRAWS_FOR_BIDDING = 16
    WORST_MISFIT = 8  # in high-card points. A seat that is further out is not bidding naturally at all

# The weights of moves that the heuristic would not have chosen.
cdef double ODD_CARD = 0.5
cdef double ODD_WORD = 0.3
cdef double ODD_BID = 0.003  # against a lone offer, where the heuristic knows how close its choice was
cdef double ODD_POINT = 0.7  # by which the log of a weight falls for each point of misfit with a seat's bids
cdef double BID_SHARPNESS = 120
cdef double DISCARD_NOISE = 0.02


cdef double weight_of_word(DealSource* source, const State* state, int move) noexcept nogil:
    """It takes the call of a card too. In an auction, all that counts is whether the seat stayed in."""
    cdef const RuleSpec* spec = source.sampler.spec
    cdef double surplus
    if has_plain_exchange(spec) and call_count(spec) == 2:  # one offer, and the pass
        surplus = surplus_over(spec, FIRST_CALL, share_after(spec, state, FIRST_CALL))
        return ODD_BID + logistic(BID_SHARPNESS * (-surplus if move == spec.pass_move else surplus))
    cdef Mechanisms kind = stage_at(spec, state.stage).kind
    cdef int usual = heuristic_move(spec, state)
    source.nodes += work_of_choosing(spec, state)
    if kind == AUCTION:
        return 1 if (move == spec.pass_move) == (usual == spec.pass_move) else ODD_CARD
    if kind == TRICK_BIDS:
        return power(ODD_WORD, min(max(move - usual, usual - move), 3))
    return 1 if move == usual else ODD_WORD * ODD_WORD


cdef inline bint is_telling(const RuleSpec* spec, const State* state) noexcept nogil:
    """Whether a stage's moves are weighed one by one. The heuristic judges an announcement too roughly."""
    if is_on_ladder(spec, state) and bids_naturally(spec):
        return False
    cdef const StageKind* kind = open_kind(spec, state)
    return kind != NULL and kind.is_aloud and state.phase != ANNOUNCING


cdef double weight_of_natural_bids(DealSource* source, const State* deal) noexcept nogil:
    cdef const RuleSpec* spec = source.sampler.spec
    cdef Bits hands[MAX_PLAYERS]
    cdef float points = 0
    cdef int seat
    dealt_hands(spec, deal, hands)
    for seat in range(spec.players):
        if not sees_hand(spec, deal, source.sampler.viewer, seat):
            points += min(misfit(spec, &source.bidding, seat, hands[seat]), <float>WORST_MISFIT)
    return exponential(-ODD_POINT * points)


cdef double sample_for_bidding(DealSource* source, State* deal) except -1 nogil:
    """Few deals fit a long auction, and they cost little to draw. So it draws several and keeps one, each
    with a chance in proportion to its weight. The one that is kept stands for them all."""
    cdef double total = 0
    cdef double weight
    cdef State drawn
    for _ in range(DRAWS_FOR_BIDDING):
        source.nodes += 2 + sample_present(source.sampler, &source.rng, &drawn, source.watch)
        sample_past(source.sampler, &source.rng, &drawn)
        weight = weight_of_natural_bids(source, &drawn)
        total += weight
        if weight >= total * as_fraction(next_word(&source.rng)):
            deal[0] = drawn
    return total


cdef double plausibility(DealSource* source, const State* deal) noexcept nogil:
    cdef const RuleSpec* spec = source.sampler.spec
    cdef uint8_t moves[MAX_MOVES]
    cdef int size = list_history(spec, deal, moves)
    cdef int telling = size - TELLING_TRICKS * spec.players
    cdef int viewer = decider_of(spec, deal)
    cdef double weight = 1
    cdef State state
    cdef bint is_other
    cdef int i, move
    rewind(spec, deal, &state)
    for i in range(size):
        move, is_other = moves[i], decider_of(spec, &state) != viewer
        if is_other and is_telling(spec, &state):
            if state.phase != BIDDING or is_last_bid(spec, deal, &state, move):
                weight *= weight_of_word(source, &state, move)
        elif is_other and state.phase == PLAYING and i >= telling:
            source.nodes += 1
            if lowest_twin(spec, &state, heuristic_move(spec, &state)) != lowest_twin(spec, &state, move):
                weight *= ODD_CARD
        play(spec, &state, move)
    source.nodes += 2 + deal.move_count // 8
    return weight


cdef void score_discards(DealSource* source, const State* deal, Bits held, Choices* choices) noexcept nogil:
    """The order of the discards means nothing, so the policy's scores for the first serve for all. A little
    noise allows for a soloist who sees things otherwise."""
    cdef const RuleSpec* spec = source.sampler.spec
    cdef State exchange
    cdef int i
    rewind(spec, deal, &exchange)
    while exchange.phase != DISCARDING:
        play(spec, &exchange, deal.moves[exchange.move_count])
    exchange.hands[exchange.turn] = held
    source.nodes += 3 + score_moves(source.model, spec, &exchange, choices)
    for i in range(choices.size):
        choices.scores[i] += DISCARD_NOISE * as_fraction(next_word(&source.rng))


cdef inline int best_among(const Choices* choices, Bits cards) noexcept nogil:
    cdef int best = -1
    cdef int i
    for i in range(choices.size):
        if has(cards, choices.moves[i]) and (best < 0 or choices.scores[i] > choices.scores[best]):
            best = i
    return best


cdef int next_discard(
    const DealSource* source, const State* exchange, const Choices* choices, Bits allowed, double* weight
) noexcept nogil:
    """The soloist's choice among the allowed cards. If it would rather have let another go, the weight
    falls."""
    cdef const RuleSpec* spec = source.sampler.spec
    cdef Bits legal = minus(exchange.hands[exchange.turn], undiscardable(spec))
    cdef int chosen
    if source.model != NULL:
        chosen = best_among(choices, allowed)
        weight[0] *= odds_of_giving_up(choices.scores[best_among(choices, legal)] - choices.scores[chosen])
        return choices.moves[chosen]
    chosen = best_discard(spec, exchange, legal)
    if has(allowed, chosen):
        return chosen
    weight[0] *= ODD_CARD
    return best_discard(spec, exchange, allowed)


cdef double discard_sensibly(DealSource* source, State* deal) noexcept nogil:
    """Replaces a sample's random discards by those that the soloist would have chosen from the same cards,
    as far as its plays allow. Returns the weight of the deal that results."""
    cdef const RuleSpec* spec = source.sampler.spec
    cdef int soloist = deal.contract.soloist
    cdef int size = discard_count(spec, deal)
    cdef Bits unplayed = either(deal.hands[soloist], discards_of(spec, deal))
    cdef Bits forced = both(unplayed, source.denied_by_soloist)
    cdef Bits kept = either(undiscardable(spec), source.sampler.assumed.held[soloist])
    cdef Bits optional = minus(unplayed, either(forced, kept))
    cdef State exchange = deal[0]
    cdef double weight = 1
    cdef Choices choices
    cdef Bits allowed
    cdef int i, card
    # The sampler offers these cards once for each way to discard from them.
    for i in range(size - count(forced)):
        weight *= (i + 1.0) / (count(optional) - i)
    exchange.turn = soloist
    exchange.hands[soloist] = either(unplayed, source.played_by_soloist)
    if source.model != NULL:
        score_discards(source, deal, exchange.hands[soloist], &choices)
    for i in range(size):
        allowed = both(unplayed, forced)
        if count(allowed) < size - i:
            allowed = either(allowed, both(unplayed, optional))
        card = next_discard(source, &exchange, &choices, allowed, &weight)
        remove(&unplayed, card)
        remove(&exchange.hands[soloist], card)
        deal.moves[first_discard(spec, deal) + i] = card
    deal.hands[soloist] = unplayed
    source.nodes += 2 * size
    return weight


cdef void note_exchange(DealSource* source) noexcept nogil:
    cdef const RuleSpec* spec = source.sampler.spec
    cdef const State* view = &source.sampler.view
    cdef Knowledge knowledge
    source.played_by_soloist = source.denied_by_soloist = nothing()
    if view.contract.exchanger == NOBODY:
        return
    find_knowledge(spec, view, &knowledge)
    assume(&source.sampler.assumed, &knowledge)
    source.denied_by_soloist = knowledge.places[view.contract.exchanger].lacking
    source.played_by_soloist = played_by(spec, view, view.contract.exchanger)


cdef bint open_source(
    DealSource* source, const Sampler* sampler, const Model* model, uint64_t key, double effort, Watch* watch
) except -1 nogil:
    cdef int tricks = INFERRED_TRICKS + <int>(effort * <int>INFERRED_TRICKS_PER_EFFORT)
    cdef State deal
    source.sampler, source.model, source.watch, source.nodes = sampler, model, watch, 0
    source.inference, source.draw_inference = NULL, NULL
    seed_rng(&source.rng, key)
    note_exchange(source)
    if bids_naturally(sampler.spec):
        read_bidding(sampler.spec, &sampler.view, &source.bidding)
    if model == NULL:
        return True
    if not can_infer_draws(sampler.spec):
        source.inference = <Inference*>calloc(1, sizeof(Inference))
        return source.inference != NULL
    sample_present(sampler, &source.rng, &deal, watch)
    sample_past(sampler, &source.rng, &deal)
    source.draw_inference = new_draw_inference(model, sampler.spec, &deal, tricks, &source.nodes)
    return source.draw_inference != NULL


cdef void close_source(DealSource* source) noexcept nogil:
    free(source.inference)
    free(source.draw_inference)


cdef double sample_deal(DealSource* source, State* deal) except -1 nogil:
    cdef double weight = 1
    if source.model == NULL and bids_naturally(source.sampler.spec):
        weight = sample_for_bidding(source, deal)
        return weight * plausibility(source, deal)
    source.nodes += sample_present(source.sampler, &source.rng, deal, source.watch)
    if source.draw_inference != NULL:
        return weigh_over_draws(source.draw_inference, deal)
    if has_plain_exchange(source.sampler.spec) and deal.contract.soloist not in (NOBODY, deal.turn):
        weight = discard_sensibly(source, deal)
    sample_past(source.sampler, &source.rng, deal)
    if source.model == NULL:
        return weight * plausibility(source, deal)
    return weigh_by_policy(
        source.inference, source.model, source.sampler.spec, deal, weight, &source.rng, &source.nodes
    )
