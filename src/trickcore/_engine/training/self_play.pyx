"""Plays games by the policy, with some whims, and writes down the lessons that they hold."""

from libc.stdint cimport int16_t
from libc.string cimport memset

from trickcore._engine.base.bits cimport UNKNOWN
from trickcore._engine.base.rng cimport Rng, as_fraction, below, next_word
from trickcore._engine.network.model cimport Choices, is_judged_after, pick_move, score_moves
from trickcore._engine.players.heuristic.choice cimport heuristic_move
from trickcore._engine.players.heuristic.natural_meanings cimport bids_naturally
from trickcore._engine.rules.deal cimport Dealing, deal_shuffled, play
from trickcore._engine.rules.ladder cimport is_on_ladder
from trickcore._engine.rules.spec cimport (
    AUCTION, BIDDING, MAX_PLAYERS, NOBODY, OVER, PLAYING, RuleSpec, uses
)
from trickcore._engine.rules.state cimport State, decider_of
from trickcore._engine.rules.tally cimport Tally, find_next_carry, tally_deal
from trickcore._engine.training.critic_lessons cimport MOST_IN_STAGES, Lessons, begin_lesson, finish_lessons
from trickcore._engine.training.policy_lessons cimport teach_policy, teach_the_one_move
from trickcore._engine.training.rare_hands cimport deal_rare_hand

# How often a move is made at random. Without many such bids, a policy that had learnt to pass would never
# find out what a contract is worth.
cdef double WHIM_IN_PLAY = 0.03
cdef double WHIM_IN_STAGES = 0.08
cdef double WHIM_WITH_A_RARE_HAND = 0.2
# A bid that the policy never makes is badly played, and so goes on looking bad. With a rare hand it often
# makes one that it only likes less.
cdef double NEAR_BID_WITH_A_RARE_HAND = 0.6
cdef double NEAR_BID_TEMPERATURE = 0.15
cdef double RARE_HANDS = 0.12  # of the deals
cdef double JUDGED_IN_STAGES = 0.2  # of those positions; the search never asks the critic there


cdef inline bint happens(Rng* rng, double chance) noexcept nogil:
    return as_fraction(next_word(rng)) < chance


cdef int whim(const RuleSpec* spec, const State* deal, const Choices* choices, Rng* rng) noexcept nogil:
    """The more bids an auction has, the more it leans to the low ones, since with a usual hand a wild bid
    teaches little."""
    cdef int index = below(rng, choices.size)
    cdef int bids = choices.size if deal.phase == BIDDING and uses(spec, AUCTION) else 0
    while bids > 2:
        index, bids = below(rng, index + 1), bids // 4
    return choices.moves[index]


cdef int explore(Teacher* teacher, const State* deal, const Choices* choices, int favoured) noexcept nogil:
    """A move to make in place of the policy's, or UNKNOWN."""
    cdef bint is_rare_bid = deal.phase != PLAYING and deal.turn == favoured
    cdef Choices softened
    if is_rare_bid and happens(&teacher.rng, WHIM_WITH_A_RARE_HAND):
        return choices.moves[below(&teacher.rng, choices.size)]
    if is_rare_bid and deal.phase == BIDDING and happens(&teacher.rng, NEAR_BID_WITH_A_RARE_HAND):
        softened = choices[0]
        return pick_move(&softened, NEAR_BID_TEMPERATURE, &teacher.rng)
    if happens(&teacher.rng, WHIM_IN_PLAY if deal.phase == PLAYING else WHIM_IN_STAGES):
        return whim(teacher.spec, deal, choices, &teacher.rng)
    return UNKNOWN


cdef int make_move(
    Teacher* teacher, State* deal, int favoured, Lessons* lessons, Notebook* for_policy
) except -1 nogil:
    """Beside a rare hand, the other seats would learn to expect too many of those. So they are not taught."""
    cdef const RuleSpec* spec = teacher.spec
    cdef Choices choices
    cdef int usual, move
    score_moves(teacher.model, spec, deal, &choices)
    cdef bint has_lesson = (
        choices.size > 1 and favoured in (NOBODY, decider_of(spec, deal))
        and happens(&teacher.rng, teacher.lesson_share * (1 if deal.phase == PLAYING else 2))
    )
    if is_on_ladder(spec, deal) and bids_naturally(spec):  # any other call would mislead the partner
        move = usual = heuristic_move(spec, deal)
        if has_lesson:
            teach_the_one_move(teacher, deal, choices, move, for_policy)
    else:
        if has_lesson:
            teach_policy(teacher, deal, choices, for_policy)
        move = explore(teacher, deal, &choices, favoured)
        usual = pick_move(&choices, teacher.temperature, &teacher.rng)
        move = usual if move == UNKNOWN else move
    if move != usual and lessons.size:
        lessons.each[lessons.size - 1].is_spoilt = True
    play(spec, deal, move)
    return 0


cdef int play_game(
    Teacher* teacher, State* deal, int favoured, Notebook* for_policy, Notebook* for_critic
) except -1 nogil:
    cdef int judged_tricks = 0
    cdef Lessons lessons
    cdef Tally ending
    lessons.size = 0
    while deal.phase != OVER:
        if deal.phase != PLAYING:
            if lessons.size < MOST_IN_STAGES and happens(&teacher.rng, JUDGED_IN_STAGES):
                begin_lesson(teacher, deal, &lessons, for_critic)
        elif judged_tricks <= deal.tricks_done and is_judged_after(teacher.spec, deal.tricks_done):
            judged_tricks = deal.tricks_done + 1
            begin_lesson(teacher, deal, &lessons, for_critic)
        make_move(teacher, deal, favoured, &lessons, for_policy)
    tally_deal(teacher.spec, deal, &ending)
    finish_lessons(teacher, &lessons, &ending, for_critic)
    return 0


cdef int play_games(Teacher* teacher, int games, Notebook* for_policy, Notebook* for_critic) except -1 nogil:
    cdef const RuleSpec* spec = teacher.spec
    cdef int16_t carry[MAX_PLAYERS]
    cdef Dealing dealing
    cdef State deal
    cdef int favoured
    memset(carry, 0, sizeof(carry))
    for _ in range(games):
        dealing = Dealing(below(&teacher.rng, spec.players), &carry[0])
        if happens(&teacher.rng, RARE_HANDS):
            favoured = below(&teacher.rng, spec.players)
            deal_rare_hand(spec, &deal, favoured, &teacher.rng, dealing)
        else:
            favoured = NOBODY
            deal_shuffled(spec, &deal, &teacher.rng, dealing)
        play_game(teacher, &deal, favoured, for_policy, for_critic)
        find_next_carry(spec, &deal, carry)
    return 0
