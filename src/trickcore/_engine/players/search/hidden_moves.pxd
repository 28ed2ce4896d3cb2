# A sample makes up the other seats' discards and passed cards at random. Real players keep their trumps and
# pass on their worst cards, so the search chooses those moves again, as the seats would have.

from libc.stdint cimport uint8_t
from libc.string cimport memchr

from trickcore._engine.base.bits cimport UNKNOWN, Bits, both, count, either, has, minus, nth, remove
from trickcore._engine.base.rng cimport Rng, as_fraction, below, next_word
from trickcore._engine.knowledge.sampler cimport Gap, Sampler
from trickcore._engine.network.model cimport Choices, score_moves
from trickcore._engine.players.heuristic.contracts cimport discard_for_row
from trickcore._engine.players.search.move_chances cimport Predictor, likeliest_move, odds_of_giving_up
from trickcore._engine.rules.deal cimport play, rewind
from trickcore._engine.rules.move_list cimport list_history
from trickcore._engine.rules.places cimport THE_DISCARDS
from trickcore._engine.rules.sides cimport find_partner
from trickcore._engine.rules.spec cimport (
    DEAL_MORE, DISCARDING, DRAWS, EXCHANGE, MAX_MOVES, RuleSpec, discardable_face_down, stage_at, stage_index,
    uses
)
from trickcore._engine.rules.stage_kind cimport StageKind, kind_at, open_kind
from trickcore._engine.rules.state cimport State, discard_count, discards_made, first_discard, moves_in_stage


cdef inline const Gap* gap_of(const Sampler* sampler, int place) noexcept nogil:
    cdef int i
    for i in range(sampler.gap_count):
        if sampler.gaps[i].place == place:
            return &sampler.gaps[i]
    return NULL


cdef inline bint has_hidden_discards(const Sampler* sampler) noexcept nogil:
    """Whether none has been seen, and some may as well be in the exchanger's hand."""
    cdef const RuleSpec* spec = sampler.spec
    cdef const Gap* discards = gap_of(sampler, THE_DISCARDS)
    cdef int stage
    if discards == NULL or discards.room != discard_count(spec, &sampler.view):
        return False
    if uses(spec, DRAWS) or sampler.view.stage <= stage_index(spec, EXCHANGE):
        return False
    for stage in range(stage_index(spec, EXCHANGE) + 1, spec.stage_count):
        if not kind_at(spec, stage).is_aloud or stage_at(spec, stage).kind == DEAL_MORE:
            return False  # cards have changed hands since
    return gap_of(sampler, sampler.view.contract.exchanger) != NULL


cdef inline int best_among(const Choices* choices, Bits cards) noexcept nogil:
    cdef int best = -1
    cdef int i
    for i in range(choices.size):
        if has(cards, choices.moves[i]) and (best < 0 or choices.scores[i] > choices.scores[best]):
            best = i
    return best


cdef inline int discard_by_policy(
    const Choices* choices, Bits legal, Bits allowed, double* weight
) noexcept nogil:
    cdef int chosen = best_among(choices, allowed)
    weight[0] *= odds_of_giving_up(choices.scores[best_among(choices, legal)] - choices.scores[chosen])
    return choices.moves[chosen]


cdef inline int discard_by_heuristic(
    const RuleSpec* spec, const State* exchange, Bits legal, Bits allowed, Rng* rng, double* weight
) noexcept nogil:
    """One in four is any card, since players differ."""
    if not below(rng, 4):
        return nth(allowed, below(rng, count(allowed)))
    cdef int chosen = discard_for_row(spec, exchange, legal)
    if has(allowed, chosen):
        return chosen
    weight[0] *= 0.5
    return discard_for_row(spec, exchange, allowed)


cdef inline void before_discards(const RuleSpec* spec, const State* deal, State* exchange) noexcept nogil:
    """With the row that the exchanger went on to select."""
    cdef uint8_t moves[MAX_MOVES]
    cdef int i = 0
    list_history(spec, deal, moves)
    rewind(spec, deal, exchange)
    while exchange.phase != DISCARDING:
        play(spec, exchange, moves[i])
        i += 1
    exchange.contract.play = deal.contract.play


cdef inline double discard_sensibly(
    Predictor* predictor, const Sampler* sampler, Rng* rng, State* deal
) noexcept nogil:
    """Replaces the discards by those that the exchanger would have chosen from the same cards, as far as its
    plays allow. Returns the weight of the deal that results, which is less where they did not allow that."""
    cdef const RuleSpec* spec = sampler.spec
    cdef int seat = deal.contract.exchanger
    cdef int size = discard_count(spec, deal)
    cdef Bits unplayed = either(deal.hands[seat], discards_made(spec, deal))
    cdef Bits unknown = minus(unplayed, sampler.view.hands[seat])
    cdef Bits forced = minus(unknown, gap_of(sampler, seat).allowed)
    cdef Bits optional = both(minus(unknown, forced), gap_of(sampler, THE_DISCARDS).allowed)
    cdef double weight = 1
    cdef State exchange
    cdef Choices choices
    cdef Bits allowed, legal
    cdef int i, card
    # The sampler offers these cards once for each way to discard from them.
    for i in range(size - count(forced)):
        weight *= (i + 1.0) / (count(optional) - i)
    before_discards(spec, deal, &exchange)
    if predictor.model != NULL:
        # The order of the discards means nothing, so the scores for the first serve for all. A little noise
        # allows for a seat that sees things otherwise.
        predictor.work += score_moves(predictor.model, spec, &exchange, &choices)
        for i in range(choices.size):
            choices.scores[i] += 0.02 * as_fraction(next_word(rng))
    for i in range(size):
        allowed, legal = both(unplayed, forced), both(exchange.hands[seat], discardable_face_down(spec))
        if count(allowed) < size - i:
            allowed = either(allowed, both(unplayed, optional))
        if predictor.model != NULL:
            card = discard_by_policy(&choices, legal, allowed, &weight)
        else:
            card = discard_by_heuristic(spec, &exchange, legal, allowed, rng, &weight)
        remove(&unplayed, card)
        remove(&exchange.hands[seat], card)
        deal.moves[first_discard(spec, deal) + i] = card
    deal.hands[seat] = unplayed
    if deal.has_secret_sides:
        find_partner(spec, deal)
    predictor.work += 8 + (2 if predictor.model != NULL else 6) * size
    return weight


cdef inline bint has_cards_laid_unseen(const RuleSpec* spec, const State* view) noexcept nogil:
    """In the stage that is going on."""
    cdef const StageKind* kind = open_kind(spec, view)
    if kind == NULL or kind.is_aloud:
        return False
    return (
        memchr(&view.moves[view.stage_starts[view.stage]], UNKNOWN, moves_in_stage(view, view.stage)) != NULL
    )


cdef inline void lay_down_sensibly(Predictor* predictor, int viewer, State* deal) noexcept nogil:
    cdef const RuleSpec* spec = predictor.spec
    cdef uint8_t moves[MAX_MOVES]
    cdef int size = list_history(spec, deal, moves)
    cdef State state
    cdef int i
    rewind(spec, deal, &state)
    for i in range(size):
        if state.stage == deal.stage and state.turn != viewer:
            moves[i] = likeliest_move(predictor, &state)
        play(spec, &state, moves[i])
    deal[0] = state
