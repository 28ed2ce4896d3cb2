"""Infers the other hands from their play, by Bayes' rule."""

from libc.stdint cimport uint8_t, uint64_t

from trickcore._engine.base.bits cimport Bits
from trickcore._engine.base.rng cimport Rng, as_fraction, next_word, scramble
from trickcore._engine.knowledge.visibility cimport unplaced_cards
from trickcore._engine.players.heuristic.natural_meanings cimport bids_naturally
from trickcore._engine.players.search.move_chances cimport Predictor, chance_of_move
from trickcore._engine.rules.deal cimport legal_moves, play, rewind
from trickcore._engine.rules.ladder cimport is_on_ladder
from trickcore._engine.rules.move_list cimport list_history
from trickcore._engine.rules.moves cimport count_moves
from trickcore._engine.rules.spec cimport BIDDING, MAX_MOVES, PLAYING, RuleSpec, stage_at
from trickcore._engine.rules.stage_kind cimport StageKind, open_kind
from trickcore._engine.rules.state cimport State, decider_of, standing_bid

cdef enum:
    TELLING_TRICKS = 5
    TELLING_PLAYS = 12  # of the other seats, at most

# By the last clue, a deal must be this many times as likely as the mean to be sure to go on.
cdef double LAST_HURDLE = 3


cdef struct Clue:
    State state
    int move
    int number  # in the history


cdef inline bint is_last_bid(
    const RuleSpec* spec, const State* deal, const State* earlier, int move
) noexcept nogil:
    """A seat's last bid says all that its earlier ones did."""
    if move == stage_at(spec, earlier.stage).hold:
        move = standing_bid(earlier)
    return move in (spec.pass_move, deal.contract.bids[earlier.turn])


cdef inline bint is_clue(
    const Predictor* predictor, int viewer, const State* deal, const State* state, int move
) noexcept nogil:
    """Discards and passes are left out, since a sample has made them up. Natural bids are weighed all
    together."""
    cdef const RuleSpec* spec = predictor.spec
    cdef int tricks = min(<int>TELLING_TRICKS, <int>TELLING_PLAYS // (spec.players - 1))
    cdef const StageKind* kind = open_kind(spec, state)
    if decider_of(spec, state) == viewer or (kind != NULL and not kind.is_aloud):
        return False
    if is_on_ladder(spec, state) and bids_naturally(spec):
        return False
    if state.phase == BIDDING:
        return is_last_bid(spec, deal, state, move)
    if state.phase != PLAYING:
        return True
    return (deal.tricks_done - state.tricks_done) * spec.players + deal.trick.size - state.trick.size <= (
        tricks * spec.players
    )


cdef int list_clues(const Predictor* predictor, int viewer, const State* deal, Clue* clues) noexcept nogil:
    cdef const RuleSpec* spec = predictor.spec
    cdef uint8_t moves[MAX_MOVES]
    cdef int size = 0
    cdef State state
    cdef int i
    rewind(spec, deal, &state)
    for i in range(list_history(spec, deal, moves)):
        if size < MAX_CLUES and is_clue(predictor, viewer, deal, &state, moves[i]):
            clues[size].state = state  # on its own, since a tuple would copy it twice
            clues[size].move, clues[size].number = moves[i], i
            size += 1
        play(spec, &state, moves[i])
    return size


cdef double chance_of_clue(Inference* inference, Predictor* predictor, const Clue* clue) noexcept nogil:
    """Where hands are small, the samples meet the same ones again and again."""
    cdef const RuleSpec* spec = predictor.spec
    cdef Bits hand = clue.state.hands[clue.state.turn]
    cdef Bits unplaced = unplaced_cards(spec, &clue.state, decider_of(spec, &clue.state))
    cdef uint64_t key = scramble(scramble(scramble(hand.low) ^ unplaced.low) ^ clue.number)
    if count_moves(legal_moves(spec, &clue.state)) == 1:
        return 1
    key = scramble(key ^ hand.high ^ unplaced.high << 32)
    cdef uint64_t* entry = &inference.memo[key % MEMO_SIZE]
    if (entry[0] ^ key) >> 16:
        entry[0] = key >> 16 << 16
        entry[0] |= <uint64_t>(65535 * chance_of_move(predictor, &clue.state, clue.move))
    return (entry[0] & 65535) / 65535.0


cdef double weigh_by_clues(
    Inference* inference, Predictor* predictor, const State* deal, double weight, Rng* rng
) noexcept nogil:
    cdef Clue clues[MAX_CLUES]
    cdef int size = list_clues(predictor, inference.viewer, deal, clues)
    cdef double hurdle
    cdef int i
    inference.samples += 1
    predictor.work += 3 + deal.move_count // 6 + size // 2
    for i in range(size):
        # The latest say the most about the cards that are left.
        weight *= chance_of_clue(inference, predictor, &clues[size - 1 - i])
        inference.totals[i] += weight
        hurdle = LAST_HURDLE * (i + 1) / size * inference.totals[i] / inference.samples
        if weight < hurdle and inference.samples > 1:
            if weight < hurdle * as_fraction(next_word(rng)):
                return 0
            weight = hurdle
    return weight
