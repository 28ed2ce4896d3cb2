"""What the networks should have said of a position in self-play, found by looking a little way ahead.

The critic sees every hand, so it can judge each move and not just the one that was played. The policy learns
those verdicts from one seat's view, which averages them over the cards that the seat cannot see.
"""

from trickcore._engine.base.bits cimport Bits, minus, only
from trickcore._engine.base.rng cimport Rng, as_fraction, below, next_word, shuffle
from trickcore._engine.network.encoding cimport CHANCE, PAYOFF, POINTS
from trickcore._engine.network.inputs cimport (
    Situation, ask_of_move, ask_of_seat, describe_deal, describe_view, drawn_before_last_trick
)
from trickcore._engine.network.model cimport (
    PLAYED_OUT, POINTS_SCALE, Choices, is_short_of, judge, pick_move, score_moves, worth_of
)
from trickcore._engine.rules.asides cimport plays_before_aside
from trickcore._engine.rules.deal cimport legal_moves, play
from trickcore._engine.rules.moves cimport Moves, count_moves, nth_move
from trickcore._engine.rules.outcome cimport Outcome, accumulate, chance_sets_payoff, outcome_in
from trickcore._engine.rules.spec cimport (
    AUCTION, BIDDING, MAX_PLAYERS, OVER, PLAYING, SHOWN_DRAWS, TRUMP_TURN_UP, RuleSpec, seat_after, uses
)
from trickcore._engine.rules.state cimport State, cards_at, decider_of, draw, play_count, show
from trickcore._engine.rules.tally cimport Tally, tally_deal
from trickcore._engine.training.example cimport Example

cdef enum:
    BEST_MOVES = 4  # that a lesson tries
    OTHER_MOVES = 2
    ROLLOUTS = 2  # for the critic's lesson

# The chance that such a rollout goes on. A longer one is noisier, but relies less on the critic's own
# verdict.
cdef double ONE_MORE_TRICK = 0.6

# How often self-play makes a move at random. Without many such bids, a policy that had learnt to pass would
# never find out what a contract is worth.
cdef double WHIM_IN_PLAY = 0.03
cdef double WHIM_IN_STAGES = 0.08


cdef void look_ahead(
    Teacher* teacher, State* state, int horizon, Rng* rng, int seats, Outcome* outcomes
) noexcept nogil:
    cdef Choices choices
    cdef Tally tally
    cdef int seat
    if teacher.spec.trick_count - horizon <= PLAYED_OUT:
        horizon = teacher.spec.trick_count
    while is_short_of(state, horizon):
        score_moves(teacher.model, teacher.spec, state, &choices)
        play(teacher.spec, state, pick_move(&choices, teacher.temperature, rng))
    if state.phase != OVER:
        judge(teacher.model, teacher.spec, state, seats, outcomes)
        return
    tally_deal(teacher.spec, state, &tally)
    for seat in range(teacher.spec.players):
        outcomes[seat] = outcome_in(&tally, seat)


cdef int pick_moves(Teacher* teacher, Choices* choices) noexcept nogil:
    """Brings the best few to the front, and then some others. Returns how many."""
    cdef int size = min(choices.size, BEST_MOVES + OTHER_MOVES)
    cdef int i, j, pick
    for i in range(size):
        pick = i + below(&teacher.rng, choices.size - i)
        for j in range(i, choices.size if i < BEST_MOVES else 0):
            if choices.scores[j] > choices.scores[pick]:
                pick = j
        choices.moves[i], choices.moves[pick] = choices.moves[pick], choices.moves[i]
        choices.scores[i], choices.scores[pick] = choices.scores[pick], choices.scores[i]
    return size


cdef bint teach_policy(Teacher* teacher, const State* deal, Example* example) noexcept nogil:
    cdef const RuleSpec* spec = teacher.spec
    cdef int horizon = deal.tricks_done + (deal.phase == PLAYING)
    cdef Outcome outcomes[MAX_PLAYERS]
    cdef Situation situation
    cdef Choices choices
    cdef State state
    cdef Rng luck
    cdef int i
    score_moves(teacher.model, spec, deal, &choices)
    if choices.size < 2:
        return False
    describe_view(spec, &teacher.model.policy_encoding, deal, &example.inputs, &situation)
    example.size = pick_moves(teacher, &choices)
    for i in range(example.size):
        ask_of_move(
            spec, &teacher.model.policy_encoding, deal, &situation, choices.moves[i], &example.questions[i]
        )
        state, luck = deal[0], teacher.rng  # every move meets the same luck
        play(spec, &state, choices.moves[i])
        look_ahead(teacher, &state, horizon, &luck, 1 << decider_of(spec, deal), outcomes)
        example.targets[i] = worth_of(teacher.model, spec, outcomes[decider_of(spec, deal)])
    teacher.rng = luck
    return True


cdef void draw_afresh(const RuleSpec* spec, State* state, Rng* rng) noexcept nogil:
    """Puts back the cards just drawn, which the critic does not see, and shuffles the stock."""
    cdef int drawn = drawn_before_last_trick(spec, state)
    cdef int draws = state.drawn - drawn
    cdef Bits fresh = cards_at(&state.stock[drawn], draws)
    cdef int i
    if drawn >= spec.draw_count:
        return
    for i in range(spec.players):
        state.hands[i] = minus(state.hands[i], fresh)
    state.shown = minus(state.shown, minus(fresh, only(state.turn_up)))
    shuffle(rng, &state.stock[drawn], spec.stock_size - drawn - (spec.trump_source == TRUMP_TURN_UP))
    state.drawn = drawn
    for i in range(draws):
        draw(state, seat_after(spec, state.leader, i))
    if uses(spec, SHOWN_DRAWS):
        show(state, cards_at(&state.stock[drawn], draws))


cdef inline void set_question(Example* example, int step, int measure, double target) noexcept nogil:
    ask_of_seat(step, measure, &example.questions[example.size])
    example.targets[example.size] = target
    example.size += 1


cdef bint teach_critic(Teacher* teacher, const State* deal, Example* example) noexcept nogil:
    cdef const RuleSpec* spec = teacher.spec
    cdef Outcome outcomes[MAX_PLAYERS]
    cdef Outcome means[MAX_PLAYERS]
    cdef Situation situation
    cdef State state
    cdef int seat, step, horizon
    if deal.phase != PLAYING or deal.trick.size or spec.trick_count - deal.tricks_done <= PLAYED_OUT:
        return False
    if deal.aside_count and plays_before_aside(deal, deal.aside_count - 1) == play_count(spec, deal):
        return False
    for seat in range(spec.players):
        means[seat] = Outcome(0, 0, 0)
    for _ in range(ROLLOUTS):
        state, horizon = deal[0], deal.tricks_done + 1
        while as_fraction(next_word(&teacher.rng)) < ONE_MORE_TRICK:
            horizon += 1
        draw_afresh(spec, &state, &teacher.rng)
        look_ahead(teacher, &state, horizon, &teacher.rng, (1 << spec.players) - 1, outcomes)
        for seat in range(spec.players):
            accumulate(&means[seat], outcomes[seat], 1.0 / <int>ROLLOUTS)
    describe_deal(spec, &teacher.model.critic_encoding, deal, &example.inputs, &situation)
    example.size = 0
    for step in range(spec.players):
        seat = seat_after(spec, deal.turn, step)
        means[seat].points -= situation.totals[seat]
        set_question(example, step, CHANCE, means[seat].chance)
        set_question(example, step, POINTS, means[seat].points * <int>POINTS_SCALE / teacher.model.span)
        if not chance_sets_payoff(spec):
            set_question(example, step, PAYOFF, means[seat].payoff / teacher.model.stake)
    return True


cdef int whim(const RuleSpec* spec, const State* deal, Rng* rng) noexcept nogil:
    """The more bids an auction has, the more it leans to the low ones, since a deal with a wild
    bid teaches little."""
    cdef Moves legal = legal_moves(spec, deal)
    cdef int index = below(rng, count_moves(legal))
    cdef int choices = count_moves(legal) if deal.phase == BIDDING and uses(spec, AUCTION) else 0
    while choices > 2:
        index, choices = below(rng, index + 1), choices // 4
    return nth_move(legal, index)


cdef int explore(Teacher* teacher, const State* deal) noexcept nogil:
    cdef Choices choices
    if as_fraction(next_word(&teacher.rng)) < (WHIM_IN_PLAY if deal.phase == PLAYING else WHIM_IN_STAGES):
        return whim(teacher.spec, deal, &teacher.rng)
    score_moves(teacher.model, teacher.spec, deal, &choices)
    return pick_move(&choices, teacher.temperature, &teacher.rng)
