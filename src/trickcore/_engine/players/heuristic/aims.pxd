# What a seat should try for. A formula is not analysed: it is shown made-up endings, and its scores tell.

from libc.string cimport memcpy, memset

from trickcore._engine.base.bits cimport (
    UNKNOWN, Bits, count, either, has, is_empty, minus, nothing, nth, pop_first
)
from trickcore._engine.rules.asides cimport record_aside
from trickcore._engine.rules.fool cimport add_to_pile
from trickcore._engine.rules.formula cimport OP_TOOK, cards_of
from trickcore._engine.rules.moves cimport FIRST_CALL
from trickcore._engine.rules.score cimport whole_total
from trickcore._engine.rules.sides cimport form_sides
from trickcore._engine.rules.spec cimport (
    AUCTION, CALL_CARD, FORMULA, LOWEST_WINS, MAX_PLAYERS, NOBODY, OVER, TRICK_BIDS, Aims, RuleSpec, Stage,
    auction_makes_sides, seat_after, stage_at, uses
)
from trickcore._engine.rules.stages.auction cimport lowest_offer
from trickcore._engine.rules.state cimport (
    State, allied, bid_of, next_opponent, note_winner, play_of, sits_out, trick_size, winner_of
)
from trickcore._engine.rules.tally cimport Tally, tally_deal
from trickcore._engine.rules.trick cimport Play


cdef inline void make_soloist(
    const RuleSpec* spec, State* state, int seat, int offer, bint is_alone
) noexcept nogil:
    state.contract.soloist, state.contract.bids[seat] = seat, offer
    if auction_makes_sides(spec):
        form_sides(spec, seat, NOBODY if is_alone else seat_after(spec, seat, 1), state.contract.sides)


cdef inline void share_tricks(const RuleSpec* spec, State* state, int seat, int tricks) noexcept nogil:
    """A partner takes the tricks that it bid, and the opponents take turns at the rest."""
    cdef int other
    for _ in range(tricks):
        note_winner(state, seat)
    for other in range(spec.players if uses(spec, TRICK_BIDS) else 0):
        if other != seat and allied(state, seat, other):
            for _ in range(min(bid_of(spec, state, other), spec.trick_count - state.tricks_done)):
                note_winner(state, other)
    other = seat
    while state.tricks_done < spec.trick_count:
        other = next_opponent(spec, state, seat, other)
        if not sits_out(state, other):
            note_winner(state, other)


cdef inline Bits cards_the_score_counts(const RuleSpec* spec, const State* state) noexcept nogil:
    cdef Bits cards = nothing()
    cdef int i
    for i in range(spec.tables.score.size):
        if spec.tables.nodes[i].op == OP_TOOK:
            cards = either(cards, cards_of(state, &spec.tables.nodes[i]))
    return cards


cdef inline void share_cards(const RuleSpec* spec, State* state, int seat, float share) noexcept nogil:
    """If the seat has a hand, the cards that the score counts stay with their holders. It then gets each
    other card that keeps it nearer to its share of the points."""
    cdef const Play* row = play_of(spec, state)
    cdef Bits hand = state.hands[seat]
    cdef Bits settled = nothing() if is_empty(hand) else cards_the_score_counts(spec, state)
    cdef Bits others = minus(spec.deck, settled)
    cdef int settled_count = count(settled)
    cdef float owed = 0
    cdef float weight
    cdef int other = seat
    cdef int i, card
    for i in range(spec.deck_size):
        card = pop_first(&others) if is_empty(settled) else pop_first(&settled)
        weight = max(row.points[card], -row.points[card]) + <float>0.01
        owed += share * weight
        if has(hand, card) if i < settled_count else 2 * owed > weight:
            owed -= weight
            add_to_pile(spec, state, seat, card)
        else:
            other = next_opponent(spec, state, seat, other)
            add_to_pile(spec, state, other, card)
    for i in range(spec.trick_count):
        state.points[winner_of(state, i)] += row.points_per_trick
    state.points[winner_of(state, spec.trick_count - 1)] += row.last_trick


cdef inline void imagine_ending(
    const RuleSpec* spec, const State* settled, int seat, float share, Tally* tally
) noexcept nogil:
    """Takes a deal with every side settled and no card played, and gives the seat a share of everything. Each
    term stays within what real play allows, so the formula is as safe here as there."""
    cdef State state = settled[0]
    cdef int stage
    for stage in range(state.stage + 1, spec.stage_count + 1):
        state.stage_starts[stage] = state.move_count
    state.stage, state.phase = spec.stage_count, OVER
    state.contract.leader, state.contract.keeper = seat, NOBODY
    memset(&state.moves[state.move_count], UNKNOWN, trick_size(spec, &state) * spec.trick_count)
    state.move_count += trick_size(spec, &state) * spec.trick_count
    share = min(max(share, <float>0), <float>1)
    share_tricks(spec, &state, seat, <int>(share * spec.trick_count + <float>0.5))
    share_cards(spec, &state, seat, share)
    tally_deal(spec, &state, tally)


cdef inline void list_gains(const RuleSpec* spec, const State* settled, int* gains) noexcept nogil:
    """Seat 0's score with each number of tricks."""
    cdef Tally tally
    cdef int tricks
    for tricks in range(spec.trick_count + 1):
        imagine_ending(spec, settled, 0, <float>tricks / spec.trick_count, &tally)
        gains[tricks] = -tally.scores[0] if uses(spec, LOWEST_WINS) else tally.scores[0]


cdef inline void find_meld_gains(const RuleSpec* spec, const State* settled, Aims* aims) noexcept nogil:
    cdef float share = 0.25 if aims.avoids_tricks else 0.75
    cdef Tally unsaid, said
    cdef State state
    cdef int i
    for i in range(spec.meld_count):
        state = settled[0]
        imagine_ending(spec, &state, 0, share, &unsaid)
        record_aside(spec, &state, spec.first_meld + i)
        imagine_ending(spec, &state, 0, share, &said)
        aims.meld_gains[i] = said.payoffs[0] - unsaid.payoffs[0]


cdef inline void find_aims(const RuleSpec* spec, Aims* aims) noexcept nogil:
    cdef const Stage* stage
    cdef State state
    cdef int rising = 0
    cdef int i, seat, bid
    aims.sign = -1 if uses(spec, FORMULA | LOWEST_WINS) and whole_total(spec, spec.usual) < 0 else 1
    aims.avoids_tricks = uses(spec, LOWEST_WINS) and aims.sign > 0
    if not uses(spec, FORMULA):
        return
    memset(&state, 0, sizeof(State))
    memset(state.contract.bids, UNKNOWN, MAX_PLAYERS)
    memcpy(state.contract.sides, spec.side, MAX_PLAYERS)
    state.dealer = spec.players - 1
    for i in range(spec.stage_count):
        stage = stage_at(spec, i)
        if stage.kind == AUCTION:
            make_soloist(spec, &state, 0, lowest_offer(spec, stage), not uses(spec, CALL_CARD))
        elif stage.kind == TRICK_BIDS:
            for seat in range(spec.players):
                state.contract.bids[seat] = FIRST_CALL + nth(stage.calls, spec.trick_count // spec.players)
            find_meld_gains(spec, &state, aims)
            for bid in range(spec.trick_count + 1):
                state.contract.bids[0] = FIRST_CALL + nth(stage.calls, bid)
                list_gains(spec, &state, aims.gains[bid])
            return
    list_gains(spec, &state, aims.gains[0])
    # Steps are counted and not summed, so that one prize for taking everything does not decide it.
    for i in range(spec.trick_count):
        rising += (aims.gains[0][i + 1] > aims.gains[0][i]) - (aims.gains[0][i + 1] < aims.gains[0][i])
    aims.avoids_tricks = rising < 0 if rising else aims.avoids_tricks
    find_meld_gains(spec, &state, aims)


cdef inline float expected_gain(const int* gains, int most, float tricks) noexcept nogil:
    """The mean of gains[0] to gains[most], for a seat that should win about that many tricks."""
    cdef float width = <float>0.5 + <float>0.5 * tricks
    cdef float total = 0
    cdef float weights = 0
    cdef float weight
    cdef int won
    for won in range(most + 1):
        weight = 1 / (1 + (won - tricks) * (won - tricks) / (2 * width))
        weight *= weight * weight
        total += weight * gains[won]
        weights += weight
    return total / weights
