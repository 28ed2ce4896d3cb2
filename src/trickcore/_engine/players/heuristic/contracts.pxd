# The heuristic's words and discards, in rules whose stages shape the contract. It sketches the rest of the
# stages after each word, with itself as the soloist, and says the one whose contract should pay most.

from libc.stdint cimport uint64_t

from trickcore._engine.base.bits cimport (
    CARD_COUNT, UNKNOWN, Bits, both, count, first, is_empty, minus, nothing, pop_first
)
from trickcore._engine.players.heuristic.aims cimport avoids_tricks, imagine_word, make_soloist
from trickcore._engine.players.heuristic.ducking cimport card_to_be_rid_of
from trickcore._engine.players.heuristic.outlook cimport Outlook, later_win, points_in_trick, survey
from trickcore._engine.players.heuristic.prospects cimport Sketch, expected_payoff, expected_share
from trickcore._engine.rules.conditions cimport is_stage_barred, unbarred_words
from trickcore._engine.rules.ladder cimport auction_of
from trickcore._engine.rules.moves cimport FIRST_CALL, Moves, call_moves, has_move, has_moves, pop_move
from trickcore._engine.rules.spec cimport (
    AUCTION, CALL_CARD, DEAL_MORE, DECLARE, EXCHANGE, FIXED_SIDES, IDLE_DISCARDS, LADDER, MAX_CALLS, NOBODY,
    NO_PLAY, OFFERED_PLAY, ONE_WORD, OTHER_AUCTION, PLAYING, TAKEN_TURN_UP, Mechanisms, RuleSpec, Stage,
    stage_at, uses, word_for
)
from trickcore._engine.rules.stages.exchange cimport is_stock_given_away
from trickcore._engine.rules.state cimport State, leave_stage, seat_in_role, standing_bid, take_turn_up
from trickcore._engine.rules.trick cimport TRUMP_GROUP


cdef enum:
    HOPELESS = -(1 << 30)  # below any payoff


cdef struct Prospect:
    double payoff
    int move  # that selects the row, if a later stage leaves that to the seat
    int row


cdef inline bint shapes_contract(const RuleSpec* spec) noexcept nogil:
    cdef Mechanisms auctions = FIXED_SIDES | OTHER_AUCTION | LADDER
    return uses(spec, auctions | DECLARE | DEAL_MORE | OFFERED_PLAY | TAKEN_TURN_UP)


cdef inline void begin_sketch(
    const RuleSpec* spec, const State* state, int offer, Sketch* sketch
) noexcept nogil:
    """With an offer, the seat to move has won the auction with it. The true sides may be secret, so the
    soloist's partner is made up."""
    cdef int soloist = state.turn if state.contract.soloist == NOBODY else state.contract.soloist
    sketch.state, sketch.new_cards = state[0], 0
    sketch.state.phase, sketch.state.has_secret_sides = PLAYING, False
    if offer == UNKNOWN and state.contract.soloist != NOBODY:
        offer = state.contract.bids[soloist]
    elif offer == UNKNOWN and uses(spec, AUCTION):
        offer = auction_of(spec).offers[0]
    if offer != UNKNOWN:
        make_soloist(spec, &sketch.state, soloist, offer, not uses(spec, CALL_CARD))


cdef inline bint selects_row(const RuleSpec* spec, Bits words) noexcept nogil:
    while not is_empty(words):
        if word_for(spec, FIRST_CALL + pop_first(&words)).play != NO_PLAY:
            return True
    return False


cdef inline Bits sketch_stages(const RuleSpec* spec, Sketch* sketch, bint stops_to_select) noexcept nogil:
    """Goes on to card play, with the seat saying as little as it may. Or it stops where the seat selects the
    row, and returns the words for that."""
    cdef State* state = &sketch.state
    cdef const Stage* stage
    cdef Bits words
    cdef int seat
    while state.stage < spec.stage_count:
        stage, words = stage_at(spec, state.stage), nothing()
        # Who holds a card is hidden until its stage begins.
        seat = NOBODY if stage.role < CARD_COUNT else seat_in_role(spec, state, stage.role)
        if seat == NOBODY or is_stage_barred(spec, state):
            pass
        elif stage.takes_turn_up:
            take_turn_up(state, seat)
        elif seat == state.turn and stage.kind == EXCHANGE and not is_stock_given_away(spec, state):
            sketch.new_cards = stage.size
        elif seat == state.turn and stage.kind & ONE_WORD:
            words = unbarred_words(spec, state, stage.calls)
        if stops_to_select and selects_row(spec, words):
            return words
        if is_empty(words) or stage.may_pass:
            leave_stage(state)
        else:
            imagine_word(spec, state, seat, FIRST_CALL + first(words))
    return nothing()


cdef inline float lead_in(const RuleSpec* spec, const State* state, float share) noexcept nogil:
    """How far the share is on the right side of a half; or for a hand that wants no trick, of one trick."""
    return <float>1 / spec.trick_count - share if avoids_tricks(spec, state) else share - <float>0.5


cdef inline void sketch_after(
    const RuleSpec* spec, const Sketch* before, int move, Sketch* after
) noexcept nogil:
    after[0] = before[0]
    imagine_word(spec, &after.state, after.state.turn, move)
    sketch_stages(spec, after, False)


cdef inline Prospect best_row(
    const RuleSpec* spec, const Sketch* sketch, Bits words, bint must_play
) noexcept nogil:
    """Scoring is slow. So it is tried only on the words with a lead and on the nearest to one, unless the
    seat has to play and none of those pays."""
    cdef Prospect best = Prospect(<int>HOPELESS, UNKNOWN, 0)
    cdef float[<int>MAX_CALLS] shares, leads
    cdef Bits left = words
    cdef float least = -2
    cdef double payoff
    cdef Sketch after
    cdef int word, sweep
    while not is_empty(left):
        word = pop_first(&left)
        sketch_after(spec, sketch, FIRST_CALL + word, &after)
        shares[word] = expected_share(spec, &after)
        leads[word] = lead_in(spec, &after.state, shares[word])
        least = min(max(least, leads[word]), <float>0)
    for sweep in range(1 + must_play):
        left = words if best.payoff <= 0 else nothing()
        while not is_empty(left):
            word = pop_first(&left)
            if (leads[word] >= least) == sweep:
                continue
            sketch_after(spec, sketch, FIRST_CALL + word, &after)
            # Of two that pay alike, the safer.
            payoff = expected_payoff(spec, &after.state, shares[word]) + leads[word] / 1024
            if payoff > best.payoff:
                best = Prospect(payoff, FIRST_CALL + word, after.state.contract.play)
    return best


cdef inline Prospect prospect_of(const RuleSpec* spec, Sketch* sketch, bint must_play) noexcept nogil:
    cdef const State* state = &sketch.state
    cdef Bits words = sketch_stages(spec, sketch, True)
    if not is_empty(words):
        return best_row(spec, sketch, words, must_play)
    cdef float share = expected_share(spec, sketch)
    cdef double payoff = expected_payoff(spec, state, share) + lead_in(spec, state, share) / 1024
    return Prospect(payoff, UNKNOWN, state.contract.play)


cdef inline double payoff_of_winning(const RuleSpec* spec, const State* state, int offer) noexcept nogil:
    cdef Sketch sketch
    begin_sketch(spec, state, offer, &sketch)
    sketch.state.contract.doubles = 0
    imagine_word(spec, &sketch.state, state.turn, offer)
    return prospect_of(spec, &sketch, False).payoff


cdef inline int best_bid(
    const RuleSpec* spec, const State* state, const Stage* stage, Moves legal
) noexcept nogil:
    """Of the offers that lead to the same play, only the lowest is looked at."""
    cdef Moves offers = call_moves(both(legal.calls, stage.calls))
    cdef bint may_pass = has_move(legal, spec.pass_move)
    cdef double most = 0 if may_pass else <int>HOPELESS
    cdef int best = stage.throw_in if has_move(legal, stage.throw_in) else spec.pass_move
    cdef uint64_t tried = 0
    cdef uint64_t kind
    cdef double payoff
    cdef int offer
    if has_move(legal, stage.hold):
        return stage.hold if payoff_of_winning(spec, state, standing_bid(state)) > 0 else best
    while has_moves(offers):
        offer = pop_move(&offers)
        kind = <uint64_t>1 << (2 * (word_for(spec, offer).play + 1) + word_for(spec, offer).is_alone)
        if not tried & kind:
            tried, payoff = tried | kind, payoff_of_winning(spec, state, offer)
            if payoff > most:
                most, best = payoff, offer
    return best


cdef inline int best_declaration(
    const RuleSpec* spec, const State* state, const Stage* stage, Moves legal
) noexcept nogil:
    cdef Bits words = both(legal.calls, stage.calls)
    cdef Prospect best = Prospect(<int>HOPELESS, UNKNOWN, 0)
    cdef Sketch sketch, after
    cdef double payoff
    cdef int move
    begin_sketch(spec, state, UNKNOWN, &sketch)
    if selects_row(spec, words):
        best, legal.calls = best_row(spec, &sketch, words, True), minus(legal.calls, words)
    while has_moves(legal):
        move, after = pop_move(&legal), sketch
        imagine_word(spec, &after.state, state.turn, move)
        payoff = prospect_of(spec, &after, True).payoff
        if payoff > best.payoff or (payoff == best.payoff and move == spec.pass_move):
            best.payoff, best.move = payoff, move
    return best.move


cdef inline int discard_for_row(const RuleSpec* spec, const State* state, Bits legal) noexcept nogil:
    """Keeps trumps and winners. It banks points if discards count, and shortens a suit so as to trump it."""
    cdef Bits hand = state.hands[state.turn]
    cdef float best_value = -1e30
    cdef int best = first(legal)
    cdef Outlook outlook
    cdef float wins, value
    cdef int card, group
    survey(spec, state, &outlook)
    if avoids_tricks(spec, state):
        return card_to_be_rid_of(spec, state, &outlook, legal)
    while not is_empty(legal):
        card = pop_first(&legal)
        group, wins = outlook.ranking.group[card], later_win(spec, &outlook, hand, card)
        value = -1 if group == TRUMP_GROUP else <float>1 / count(both(hand, outlook.ranking.members[group]))
        value = (value - wins * spec.players) * outlook.worth
        if not uses(spec, IDLE_DISCARDS):
            value += (1 - wins) * points_in_trick(spec, outlook.row, card)
        if value > best_value:
            best_value, best = value, card
    return best


cdef inline int discard_for_contract(const RuleSpec* spec, const State* state, Bits legal) noexcept nogil:
    """For the row that it means to select."""
    cdef State planned = state[0]
    cdef Sketch sketch
    begin_sketch(spec, state, UNKNOWN, &sketch)
    leave_stage(&sketch.state)
    cdef Bits words = sketch_stages(spec, &sketch, True)
    if not is_empty(words):
        planned.contract.play = best_row(spec, &sketch, words, True).row
    return discard_for_row(spec, &planned, legal)
