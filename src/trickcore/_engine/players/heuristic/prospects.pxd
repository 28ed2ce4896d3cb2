# What a contract should pay. The hand's tricks are counted card by card under the contract's own rules of
# play, and the score is shown endings that are a little better and a little worse than that.

from libc.math cimport sqrtf

from trickcore._engine.base.bits cimport Bits, both, count, is_empty, minus, only, pop_first, popcount
from trickcore._engine.players.heuristic.aims cimport avoids_tricks, imagine_ending
from trickcore._engine.players.heuristic.outlook cimport (
    Outlook, later_win, points_in_trick, survey, worth_of_a_trick
)
from trickcore._engine.rules.score cimport seats_on_side
from trickcore._engine.rules.spec cimport NOBODY, RuleSpec
from trickcore._engine.rules.state cimport State, allied, discards_made, side_of, sits_out, trick_size
from trickcore._engine.rules.tally cimport Tally
from trickcore._engine.rules.trick cimport Ranking, points_of


cdef struct Sketch:
    # A deal as one seat imagines it, some stages on. It may read only what that seat can see.
    State state
    int new_cards  # unseen ones that the seat will pick up, and then discard as many


cdef inline float forced_tricks(const Outlook* outlook, Bits hand, int new_cards) noexcept nogil:
    """For a hand that wants none. The lowest card of a suit is safe if no unseen card is lower, the next if
    at most one is, and so on. Any other takes a trick half the time, unless it is discarded."""
    cdef const Ranking* ranking = outlook.ranking
    cdef Bits cards = hand
    cdef Bits lower
    cdef int unsafe = 0
    cdef int card
    while not is_empty(cards):
        card = pop_first(&cards)
        lower = minus(ranking.members[ranking.group[card]], ranking.above[card])
        unsafe += count(both(lower, outlook.unseen)) >= count(both(lower, hand))
    return max(unsafe - <float>0.5 * new_cards, <float>0) / 2


cdef inline int side_in_play(const RuleSpec* spec, const State* state) noexcept nogil:
    """How many seats play for the side of the seat to move."""
    cdef int allies = seats_on_side(spec, state.contract.sides, side_of(state, state.turn))
    return popcount(allies & ~state.contract.sitting_out)


cdef inline float share_of_points(const RuleSpec* spec, const Outlook* outlook, float points) noexcept nogil:
    return points / (outlook.worth * spec.deck_size) if outlook.worth > 0 else 0


cdef inline float share_of_cards(
    const RuleSpec* spec, const State* state, const Outlook* outlook, Bits cards
) noexcept nogil:
    """What they should win, of all that there is. A trick holds the card that wins it, and unseen ones."""
    cdef Bits left = outlook.unseen
    cdef float others = 0  # what the rest of a trick is worth
    cdef float points = 0
    cdef int card
    while not is_empty(left):
        others += points_in_trick(spec, outlook.row, pop_first(&left))
    others *= <float>(trick_size(spec, state) - 1) / max(count(outlook.unseen), 1)
    others += worth_of_a_trick(spec, outlook.row)
    left = cards
    while not is_empty(left):
        card = pop_first(&left)
        points += later_win(spec, outlook, cards, card) * (others + points_in_trick(spec, outlook.row, card))
    return share_of_points(spec, outlook, points)


cdef inline float share_set_aside(
    const RuleSpec* spec, const State* state, const Outlook* outlook
) noexcept nogil:
    """What the seat's discards are worth, or a stock that will count for its side."""
    cdef float points = 0
    if state.contract.keeper == state.turn:
        points = points_of(outlook.row, discards_made(spec, state))
    elif state.contract.stock_side == side_of(state, state.turn):
        points = outlook.row.deck_points * (1 - <float>(spec.trick_count * spec.players) / spec.deck_size)
    return share_of_points(spec, outlook, spec.tables.aims.sign * points)


cdef inline float expected_share(const RuleSpec* spec, const Sketch* sketch) noexcept nogil:
    """For the seat's side. What no seen card will win is spread evenly over the unseen cards in play."""
    cdef const State* state = &sketch.state
    cdef Bits hand = state.hands[state.turn]
    cdef int taker = state.turn_up_taker
    cdef int plays = trick_size(spec, state) * spec.trick_count
    cdef int seen = min(count(hand), spec.trick_count)
    cdef float of_turn_up = 0
    cdef float share, rest
    cdef Outlook outlook
    survey(spec, state, &outlook)
    if avoids_tricks(spec, state):
        share = forced_tricks(&outlook, hand, sketch.new_cards) / spec.trick_count
    else:
        share = share_of_cards(spec, state, &outlook, hand) + <float>sketch.new_cards / plays
        share += share_set_aside(spec, state, &outlook)
    if taker != NOBODY and taker != state.turn and not sits_out(state, taker):
        of_turn_up = share_of_cards(spec, state, &outlook, only(state.turn_up))
    rest = max(1 - share - of_turn_up, <float>0)
    share += rest * (side_in_play(spec, state) * spec.trick_count - seen) / (plays - seen)
    if of_turn_up and allied(state, state.turn, taker):
        share += of_turn_up
    return min(max(share, <float>0), <float>1)


cdef inline double payoff_at(
    const RuleSpec* spec, const State* state, float share, int ending
) noexcept nogil:
    """The endings run from bad to good, as if each trick were won with that chance. Each is in the middle of
    an eighth of a normal curve. No count of winners is sure, so it is mixed with one trick of pure luck."""
    cdef float[8] deviations = [-1.53, -0.89, -0.49, -0.16, 0.16, 0.49, 0.89, 1.53]
    cdef float luck = 0 if avoids_tricks(spec, state) else <float>0.5
    cdef float chance = (share * spec.trick_count + luck) / (spec.trick_count + 1)
    cdef float spread = sqrtf(chance * (1 - chance) / spec.trick_count)
    cdef Tally tally
    imagine_ending(spec, state, state.turn, share + deviations[ending] * spread, &tally)
    return tally.payoffs[state.turn]


cdef inline double expected_payoff(const RuleSpec* spec, const State* state, float share) noexcept nogil:
    """An ending between two that pay the same is taken to pay that too."""
    cdef double payoffs[8]
    cdef int[6] between = [3, 1, 2, 5, 4, 6]
    cdef int[6] lower = [0, 0, 1, 3, 3, 5]
    cdef int[6] upper = [7, 3, 3, 7, 5, 7]
    cdef double total
    cdef int i
    payoffs[0], payoffs[7] = payoff_at(spec, state, share, 0), payoff_at(spec, state, share, 7)
    total = payoffs[0] + payoffs[7]
    for i in range(6):
        payoffs[between[i]] = payoffs[lower[i]]
        if payoffs[lower[i]] != payoffs[upper[i]]:
            payoffs[between[i]] = payoff_at(spec, state, share, between[i])
        total += payoffs[between[i]]
    return total / 8
