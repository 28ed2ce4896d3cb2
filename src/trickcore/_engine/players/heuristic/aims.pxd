# What a seat should try for. A formula is not analysed: it is shown made-up endings, and its scores tell.

from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memcpy, memset

from trickcore._engine.base.bits cimport (
    UNKNOWN, Bits, add, both, count, either, first, has, is_empty, lowest_bit, minus, nothing, nth, overlap,
    pop_first, remove
)
from trickcore._engine.rules.asides cimport record_aside
from trickcore._engine.rules.fool cimport add_to_pile
from trickcore._engine.rules.formula cimport GROUP_SIDE, OP_BID, OP_POINTS, OP_TOOK, cards_of
from trickcore._engine.rules.melds cimport binds_at_any_turn, holding_for
from trickcore._engine.rules.moves cimport FIRST_CALL
from trickcore._engine.rules.offers cimport take_effect
from trickcore._engine.rules.score cimport whole_total
from trickcore._engine.rules.sides cimport form_sides
from trickcore._engine.rules.spec cimport (
    AUCTION, CALL_CARD, FORMULA, HAND_FEATURES, HELD_CARDS, LOWEST_WINS, MAX_PLAYERS, MAX_TRICKS, NOBODY,
    NO_PLAY, OFFERED_PLAY, OVER, TRICK_BIDS, Aims, RuleSpec, Stage, Word, auction_makes_sides, call_count,
    seat_after, stage_at, uses, word_for
)
from trickcore._engine.rules.state cimport (
    State, allied, bid_of, leave_stage, next_opponent, note_winner, play_count, play_of, player_of,
    ranking_of, record_move, sits_out, trick_size, winner_of
)
from trickcore._engine.rules.tally cimport Tally, tally_deal
from trickcore._engine.rules.trick cimport ROWS_PER_TRICK, TRUMP_GROUP, Play, with_trump


cdef inline bint avoids_tricks(const RuleSpec* spec, const State* state) noexcept nogil:
    return spec.tables.aims.avoids_tricks[state.contract.play]


cdef inline bint can_wait(const RuleSpec* spec, const State* state, int meld, int card) noexcept nogil:
    """A meld that would bind the seat is kept until it means to play one of those cards anyway."""
    return binds_at_any_turn(word_for(spec, meld)) and not has(holding_for(spec, state, meld).cards, card)


cdef inline void imagine_deal(const RuleSpec* spec, State* state) noexcept nogil:
    """One with no cards, in which seat 0 comes after the dealer."""
    memset(state, 0, sizeof(State))
    memset(state.contract.bids, UNKNOWN, MAX_PLAYERS)
    memcpy(state.contract.sides, spec.side, MAX_PLAYERS)
    state.dealer, state.closer = spec.players - 1, NOBODY


cdef inline void make_soloist(
    const RuleSpec* spec, State* state, int seat, int offer, bint is_alone
) noexcept nogil:
    state.contract.soloist, state.contract.bids[seat] = seat, offer
    if auction_makes_sides(spec):
        form_sides(spec, seat, NOBODY if is_alone else seat_after(spec, seat, 1), state.contract.sides)


cdef inline void imagine_word(const RuleSpec* spec, State* state, int seat, int move) noexcept nogil:
    """The seat says it in the stage that is going on, and that ends the stage."""
    state.openers[state.stage] = seat
    record_move(state, move)
    if move != spec.pass_move:
        take_effect(spec, state, seat, move)
    leave_stage(state)


cdef inline void share_tricks(const RuleSpec* spec, State* state, int seat, int tricks) noexcept nogil:
    """A partner takes the tricks that it bid, and the opponents take turns at the rest."""
    cdef int other
    for _ in range(tricks):
        note_winner(state, seat)
    for other in range(spec.players if uses(spec, TRICK_BIDS) else 0):
        if other != seat and allied(state, seat, other) and not sits_out(state, other):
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


cdef inline void make_up_plays(const RuleSpec* spec, State* state, int seat) noexcept nogil:
    """For a score that reads what was held: the seat plays its own cards, and the others play the rest. The
    trumps go first, in case there are more cards than plays."""
    cdef uint8_t* plays = &state.moves[state.move_count - play_count(spec, state)]
    cdef Bits trumps = ranking_of(spec, state).members[TRUMP_GROUP]
    cdef Bits own = state.hands[seat]
    cdef Bits others = minus(spec.deck, own)
    cdef Bits* cards
    cdef int i
    for i in range(play_count(spec, state)):
        cards = &own if player_of(spec, state, i) == seat else &others
        if not is_empty(cards[0]):
            plays[i] = first(both(cards[0], trumps) if overlap(cards[0], trumps) else cards[0])
            remove(cards, plays[i])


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
    if uses(spec, HELD_CARDS):
        make_up_plays(spec, &state, seat)
    tally_deal(spec, &state, tally)


cdef inline void list_gains(const RuleSpec* spec, const State* settled, int* gains) noexcept nogil:
    """Seat 0's score with each number of tricks."""
    cdef Tally tally
    cdef int tricks
    for tricks in range(spec.trick_count + 1):
        imagine_ending(spec, settled, 0, <float>tricks / spec.trick_count, &tally)
        gains[tricks] = -tally.scores[0] if uses(spec, LOWEST_WINS) else tally.scores[0]


cdef inline float meld_gain(const RuleSpec* spec, const State* settled, int meld, float share) noexcept nogil:
    cdef State state = settled[0]
    cdef Tally unsaid, said
    imagine_ending(spec, &state, 0, share, &unsaid)
    record_aside(spec, &state, meld)
    imagine_ending(spec, &state, 0, share, &said)
    return said.payoffs[0] - unsaid.payoffs[0]


cdef inline void find_meld_gains(const RuleSpec* spec, const State* settled, Aims* aims) noexcept nogil:
    """For a side that does well; or where that would win as much without the meld, for one that is level."""
    cdef float share = 0.25 if avoids_tricks(spec, settled) else 0.75
    cdef int i
    for i in range(spec.meld_count):
        aims.meld_gains[i] = meld_gain(spec, settled, spec.first_meld + i, share)
        if not aims.meld_gains[i]:
            aims.meld_gains[i] = meld_gain(spec, settled, spec.first_meld + i, 0.5)


cdef inline int slope_of(const RuleSpec* spec, const int* gains) noexcept nogil:
    """Steps are counted and not summed, so that one prize for taking everything does not decide it."""
    cdef int rising = 0
    cdef int i
    for i in range(spec.trick_count):
        rising += (gains[i + 1] > gains[i]) - (gains[i + 1] < gains[i])
    return rising


cdef inline void avoid_tricks_in(Aims* aims, int first_row, int rows, bint avoids) noexcept nogil:
    cdef int row
    for row in range(first_row, first_row + rows):
        aims.avoids_tricks[row] = avoids


cdef inline void find_aim_after(
    const RuleSpec* spec, const State* usual, int move, Aims* aims
) noexcept nogil:
    """For a word that selects the rules of a trick, as a misère does."""
    cdef const Word* word = word_for(spec, move)
    cdef int gains[MAX_TRICKS + 1]
    cdef State state = usual[0]
    while state.stage < lowest_bit(word.stages):
        leave_stage(&state)
    if stage_at(spec, state.stage).kind == AUCTION:
        state.contract.bids[0] = move
    imagine_word(spec, &state, 0, move)
    list_gains(spec, &state, gains)
    cdef int slope = slope_of(spec, gains)
    if slope and word.play < ROWS_PER_TRICK:
        aims.avoids_tricks[word.play] = slope < 0
    elif slope:  # a later word may name any trump for it
        avoid_tricks_in(aims, with_trump(word.play, 0), ROWS_PER_TRICK, slope < 0)


cdef inline void read_trick_bids(const RuleSpec* spec, Aims* aims) noexcept nogil:
    """A nil is worth attacking if to break it costs more than any one trick gains an average bid."""
    cdef const int* gains = aims.gains[max(spec.trick_count // spec.players, 1)]
    cdef int best_step = 0
    cdef int i
    for i in range(spec.trick_count):
        best_step = max(best_step, gains[i + 1] - gains[i])
    aims.has_nil = aims.gains[0][0] - aims.gains[0][1] > best_step
    for i in range(spec.tables.score.size if spec.sides < spec.players else 0):
        aims.pools_bids |= spec.tables.nodes[i].op == OP_BID and spec.tables.nodes[i].group == GROUP_SIDE


cdef inline void find_prizes(const RuleSpec* spec, Aims* aims) noexcept nogil:
    """For a slam, the last trick must pay over twice what the one before it did."""
    cdef const int* gains = aims.gains[0]
    cdef int last = spec.trick_count
    if last < 3:
        return
    if slope_of(spec, gains) < 0:
        aims.has_moon = gains[last] > gains[1]
    else:
        aims.has_slam = gains[last] - gains[last - 1] > 2 * max(<int64_t>gains[last - 1] - gains[last - 2], 0)


cdef inline int sign_of_points(const RuleSpec* spec) noexcept nogil:
    cdef bint are_read = not uses(spec, FORMULA)
    cdef int i
    for i in range(spec.tables.node_count):
        are_read |= spec.tables.nodes[i].op in (OP_POINTS, OP_TOOK)
    if not are_read:
        return 0
    return -1 if uses(spec, FORMULA | LOWEST_WINS) and whole_total(spec, spec.usual) < 0 else 1


cdef inline void sort_cards(const RuleSpec* spec, int index, Aims* aims) noexcept nogil:
    cdef const Play* row = &spec.tables.plays[index]
    cdef int whole = aims.sign * whole_total(spec, row)
    cdef Bits cards = spec.deck
    cdef int card, points
    aims.counters[index], aims.rich[index], aims.costly[index] = nothing(), nothing(), nothing()
    while not is_empty(cards):
        card = pop_first(&cards)
        points = aims.sign * row.points[card]
        if points > 0 or not aims.sign * row.deck_points:
            add(&aims.counters[index], card)
        if points > 0 and points * spec.deck_size > 2 * whole and row.ranking.group[card] != TRUMP_GROUP:
            add(&aims.rich[index], card)
        if points > 0 and points * spec.trick_count > 3 * whole:
            add(&aims.costly[index], card)


cdef inline void find_aims(const RuleSpec* spec, Aims* aims) noexcept nogil:
    cdef const Stage* stage
    cdef State state
    cdef int i, seat, bid
    aims.sign = sign_of_points(spec)
    avoid_tricks_in(aims, 0, spec.row_count, uses(spec, LOWEST_WINS) and aims.sign >= 0)
    for i in range(spec.row_count):
        sort_cards(spec, i, aims)
    for i in range(HAND_FEATURES):
        aims.hand_weights.by_feature[i] = <float>1 / HAND_FEATURES
    if not uses(spec, FORMULA):
        return
    imagine_deal(spec, &state)
    for i in range(spec.stage_count):
        stage = stage_at(spec, i)
        if stage.kind == AUCTION:
            make_soloist(spec, &state, 0, stage.offers[0], not uses(spec, CALL_CARD))
        elif stage.kind == TRICK_BIDS:
            for seat in range(spec.players):
                state.contract.bids[seat] = FIRST_CALL + nth(stage.calls, spec.trick_count // spec.players)
            find_meld_gains(spec, &state, aims)
            for bid in range(spec.trick_count + 1):
                state.contract.bids[0] = FIRST_CALL + nth(stage.calls, bid)
                list_gains(spec, &state, aims.gains[bid])
            read_trick_bids(spec, aims)
            return
    list_gains(spec, &state, aims.gains[0])
    find_prizes(spec, aims)
    if slope_of(spec, aims.gains[0]):
        avoid_tricks_in(aims, 0, spec.row_count, slope_of(spec, aims.gains[0]) < 0)
    for i in range(call_count(spec) if uses(spec, OFFERED_PLAY) else 0):
        if spec.tables.words[i].play != NO_PLAY and not spec.tables.words[i].names_only_trump:
            find_aim_after(spec, &state, FIRST_CALL + i, aims)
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
