# The order in which the solver tries its cards. It changes only how long a search takes.

from libc.stdint cimport uint64_t

from trickcore._engine.base.bits cimport highest_bit, lowest_bit, popcount
from trickcore._engine.rules.trick cimport FOLLOW_FREE, Play
from trickcore._engine.solver.position cimport (
    OpenDeal, OpenTrick, Solver, Weights, above, beaters, bit, choices, with_card
)


cdef enum:
    HISTORY_BITS = 10  # a history stays within 2**HISTORY_BITS of zero
    # Fitted with the weights for free play.
    DRAWN_TRUMP = 240
    DRAWN_TRUMP_POINT = 64
    DRAWN_POINT = 7


cdef inline void choose_weights(const Play* row, Weights* weights) noexcept nogil:
    """For a lead and for a later card. They were fitted by random search, to make the fewest nodes in endings
    of free play with a stock, for four players and for six; of bridge deals; and of four games with card
    points and a duty to follow."""
    if row.follow == FOLLOW_FREE:
        weights[0] = Weights(
            trick=161, point=7, beats=0, rank=-4, trump=-201, trump_point=-10, length=18, lowest=-42,
            excuse=0, reply=0, history=826,
        )
        weights[1] = Weights(
            trick=166, point=29, beats=47, rank=-6, trump=-200, trump_point=-61, length=-17, lowest=1,
            excuse=0, reply=0, history=0,
        )
    elif not row.deck_points:
        weights[0] = Weights(
            trick=262, point=21, beats=0, rank=-12, trump=-31, trump_point=0, length=-3, lowest=-4,
            excuse=0, reply=-111, history=974,
        )
        weights[1] = Weights(
            trick=563, point=64, beats=387, rank=-39, trump=-81, trump_point=0, length=53, lowest=54,
            excuse=0, reply=-58, history=428,
        )
    else:
        weights[0] = Weights(
            trick=122, point=21, beats=0, rank=-2, trump=-61, trump_point=-60, length=-6, lowest=-12,
            excuse=-37, reply=-55, history=569,
        )
        weights[1] = Weights(
            trick=235, point=64, beats=201, rank=-9, trump=66, trump_point=-68, length=37, lowest=71,
            excuse=26, reply=-11, history=343,
        )


cdef inline void weigh_draws(Solver* solver) noexcept nogil:
    """Whoever takes a trick draws first, so a trump next in the stock makes it worth taking."""
    cdef const OpenDeal* deal = &solver.deal
    cdef int at, seat, i, card, worth
    for at in range(deal.stock_size):
        seat, solver.draw_worth[at] = at % deal.players, 0
        for i in range(at - seat, at - seat + deal.players):
            card = deal.stock[i]
            if (deal.trumps >> card) & 1:
                worth = DRAWN_TRUMP + DRAWN_TRUMP_POINT * deal.points[card]
            else:
                worth = DRAWN_POINT * deal.points[card]
            solver.draw_worth[at] += -worth if deal.side[seat] else worth
            seat = deal.next_seat[seat]


cdef inline int promise(const Solver* solver, const OpenTrick* trick, int seat, int card) noexcept nogil:
    """How good a card looks, if each later seat takes the trick from the other side when it can."""
    cdef const OpenDeal* deal = &solver.deal
    cdef const Weights* weights = &solver.weights[trick.size != 0]
    cdef OpenTrick after = with_card(deal, trick[0], seat, card)
    cdef uint64_t own = deal.hands[seat] & deal.group[card]
    cdef uint64_t able, options
    cdef int side = deal.side[seat]
    cdef int later = seat
    cdef int value = (
        weights.beats * (after.best == card)
        + weights.rank * popcount(deal.live & deal.group[card] & ~above(card))
        + <int>((deal.trumps >> card) & 1) * (weights.trump + weights.trump_point * deal.points[card])
        + weights.length * popcount(own)
        + weights.lowest * ((own & -own) == bit(card))
        + weights.excuse * (card == deal.excuse)
        + ((weights.history * solver.history[trick.size != 0][seat][card]) >> HISTORY_BITS)
    )
    cdef int i, reply
    for i in range(after.size, deal.players):
        later = deal.next_seat[later]
        options = choices(deal, after, deal.hands[later])
        value += weights.reply * popcount(options) * (deal.side[later] != side)
        able = options & beaters(deal, after)
        if able and (after.best < 0 or deal.side[later] != deal.side[after.winner] or able == options):
            reply = lowest_bit(able) if i == deal.players - 1 else highest_bit(able)
            after = with_card(deal, after, later, reply)
    cdef int stake = weights.trick + weights.point * (after.points + deal.per_trick)
    if deal.drawn < deal.stock_size:
        value += solver.draw_worth[deal.drawn + after.winner] * (1 - 2 * side)
    return value + (stake if deal.side[after.winner] == side else -stake)


cdef inline int rank_cards(
    const Solver* solver, const OpenTrick* trick, int seat, uint64_t cards, int* ranked
) noexcept nogil:
    """Writes each card in the low six bits of a number that is higher for a better one. Returns how many."""
    cdef int size = 0
    if not cards & (cards - 1):
        ranked[0] = lowest_bit(cards)
        return 1
    while cards:
        ranked[size] = promise(solver, trick, seat, lowest_bit(cards)) * 64 + lowest_bit(cards)
        cards &= cards - 1
        size += 1
    return size


cdef inline int pop_highest(int* ranked, int size) noexcept nogil:
    cdef int top = 0
    cdef int i
    for i in range(1, size):
        top = i if ranked[i] > ranked[top] else top
    cdef int highest = ranked[top]
    ranked[top] = ranked[size - 1]
    return highest


cdef inline int pop_best(int* ranked, int size) noexcept nogil:
    return pop_highest(ranked, size) & 63


cdef inline void note_mistake(
    Solver* solver, const OpenTrick* trick, int seat, int card, uint64_t failed
) noexcept nogil:
    """The card settled a position after the others had failed to. To prefer it elsewhere also makes lines
    meet."""
    cdef int* history = solver.history[trick.size != 0][seat]
    cdef int step = min(16 * (solver.deal.tricks_left + 1), 1 << (HISTORY_BITS - 1))
    history[card] += step - ((history[card] * step) >> HISTORY_BITS)
    while failed:
        history[lowest_bit(failed)] -= step + ((history[lowest_bit(failed)] * step) >> HISTORY_BITS)
        failed &= failed - 1
