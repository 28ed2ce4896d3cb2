"""How likely another seat is to make a move, if it holds a given hand. No move is ruled out."""

from trickcore._engine.base.bits cimport CARD_COUNT, Bits, count, has, is_empty, pop_first
from trickcore._engine.base.maths cimport exponential, logistic
from trickcore._engine.network.model cimport Choices, score_moves, soften
from trickcore._engine.players.heuristic.bidding cimport tricks_in_hand
from trickcore._engine.players.heuristic.choice cimport heuristic_move, rate_cards, work_of_choosing
from trickcore._engine.players.heuristic.outlook cimport Outlook, survey
from trickcore._engine.players.quick.bidding_tables cimport MEAN_DARING
from trickcore._engine.players.quick.choice cimport quick_move
from trickcore._engine.players.quick.stage_choice cimport Strengths, hand_to_judge, judge_hand, margin_of
from trickcore._engine.rules.deal cimport legal_moves
from trickcore._engine.rules.moves cimport FIRST_CALL, Moves, count_moves, has_moves, pop_move
from trickcore._engine.rules.spec cimport AUCTION, PLAYING, TRICK_BIDS, RuleSpec, Stage, stage_at, word_for
from trickcore._engine.rules.state cimport State
from trickcore._engine.simulate.quick_tables cimport MEAN_STRENGTH, NEVER, ROW_IN_FORCE

# With a model, a seat is taken to choose like the policy, but less sharply, and sometimes at random.
cdef double TEMPERATURE = 0.015
cdef double WHIM = 0.08
# Without one, these are the chances that it plays a card as Heuristic likes them; Quick's card; and any card.
# They were fitted to trained models' play.
cdef double AS_HEURISTIC = 0.66
cdef double AS_QUICK = 0.07
cdef double ANY_CARD = 0.27
cdef double ODD_WORD = 0.005
cdef double STRENGTH_IN_DOUBT = 3  # of a hand, in Quick's measure


cdef double policy_temperature() noexcept nogil:
    return TEMPERATURE


cdef double odds_of_giving_up(double gap) noexcept nogil:
    return WHIM + (1 - WHIM) * exponential(-gap / TEMPERATURE)


cdef double chance_by_policy(Predictor* predictor, const State* state, int move) noexcept nogil:
    cdef Choices choices
    cdef double chance = 0
    cdef int i
    predictor.work += score_moves(predictor.model, predictor.spec, state, &choices)
    soften(&choices, TEMPERATURE)
    for i in range(choices.size):
        if choices.moves[i] == move:
            chance = choices.scores[i]
    return WHIM / choices.size + (1 - WHIM) * chance


cdef double chance_of_card(
    const Predictor* predictor, const State* state, Bits legal, int card
) noexcept nogil:
    """A seat with fewer choices is likelier to play any one of them. So the play of a king is a sign that the
    seat had no other card of that suit, even to one who knows nothing of its habits."""
    cdef const RuleSpec* spec = predictor.spec
    cdef float likings[CARD_COUNT]
    cdef Bits left = legal
    cdef double odds = 0
    rate_cards(spec, state, legal, likings)
    while not is_empty(left):
        odds += exponential(likings[pop_first(&left)])
    cdef double chance = ANY_CARD / count(legal)
    if has(legal, card):  # a hand that is only supposed may not allow it
        chance += AS_HEURISTIC * exponential(likings[card]) / odds
    return chance + AS_QUICK * (card == quick_move(spec, state, predictor.quick, 0))


cdef double chance_of_trick_bid(const Predictor* predictor, const State* state, int move) noexcept nogil:
    """It falls with the bid's distance from the tricks that Heuristic and Quick see in the hand."""
    cdef const RuleSpec* spec = predictor.spec
    cdef Strengths strengths
    cdef Outlook outlook
    survey(spec, state, &outlook)
    judge_hand(spec, state, predictor.quick, state.hands[state.turn], &strengths)
    cdef double share = strengths.under[<int>ROW_IN_FORCE] / <double>(MEAN_STRENGTH * spec.players)
    cdef double tricks = 0.67 * tricks_in_hand(spec, state, &outlook) + 0.3 * share * spec.trick_count
    cdef double gap = word_for(spec, move).value - tricks
    cdef double variance = 0.12 + 0.045 * tricks * tricks
    return ODD_WORD + (1 - ODD_WORD) * exponential(-gap * gap / (2 * variance))


cdef double chance_of_word(
    const Predictor* predictor, const State* state, Moves legal, int move
) noexcept nogil:
    """It grows with the strength that the word leaves Quick to spare, beyond what the best other one does. A
    lower bid of the same kind is no other, since a seat may jump."""
    cdef const RuleSpec* spec = predictor.spec
    cdef const QuickTables* quick = predictor.quick
    cdef const Stage* stage = stage_at(spec, state.stage)
    cdef bint is_offer = stage.kind == AUCTION and has(stage.calls, move - FIRST_CALL)
    cdef int rival = -NEVER
    cdef Strengths strengths
    cdef int other
    judge_hand(spec, state, quick, hand_to_judge(state, quick), &strengths)
    while has_moves(legal):
        other = pop_move(&legal)
        if other != move and not (
            is_offer and has(stage.calls, other - FIRST_CALL)
            and quick.judged_under[other - FIRST_CALL] == quick.judged_under[move - FIRST_CALL]
        ):
            rival = max(rival, margin_of(spec, state, quick, &strengths, MEAN_DARING, other))
    cdef int margin = margin_of(spec, state, quick, &strengths, MEAN_DARING, move)
    return ODD_WORD + (1 - ODD_WORD) * logistic((margin - rival) / STRENGTH_IN_DOUBT)


cdef double chance_of_move(Predictor* predictor, const State* state, int move) noexcept nogil:
    cdef const RuleSpec* spec = predictor.spec
    if predictor.model != NULL:
        return chance_by_policy(predictor, state, move)
    cdef Moves legal = legal_moves(spec, state)
    predictor.work += 3 + count(state.hands[state.turn]) // 3
    if state.phase == PLAYING:
        return chance_of_card(predictor, state, legal.cards, move) if move < FIRST_CALL else 1
    if move < FIRST_CALL:
        return 0.5 / count_moves(legal) + 0.5 * (move == quick_move(spec, state, predictor.quick, 0))
    if stage_at(spec, state.stage).kind == TRICK_BIDS:
        return chance_of_trick_bid(predictor, state, move)
    return chance_of_word(predictor, state, legal, move)


cdef int likeliest_move(Predictor* predictor, const State* state) noexcept nogil:
    cdef Choices choices
    if predictor.model == NULL:
        predictor.work += work_of_choosing(predictor.spec, state)
        return heuristic_move(predictor.spec, state)
    predictor.work += score_moves(predictor.model, predictor.spec, state, &choices)
    return choices.moves[choices.best]
