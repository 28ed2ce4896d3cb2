# Cards that can play no differently, of which the search tries only one.

from trickcore._engine.base.bits cimport Bits, both, either, has, is_empty, minus, only, pop_first
from trickcore._engine.rules.deal cimport legal_moves
from trickcore._engine.rules.formula cimport cards_of
from trickcore._engine.rules.melds cimport holding_for
from trickcore._engine.rules.moves cimport FIRST_CALL
from trickcore._engine.rules.spec cimport (
    ANY_DUTY, AUCTION, EXCHANGE, LEFT_OUT, MELDS_IN_PLAY, OTHER_LEADER, PLAYING, RETURNED_FOOL, THE_SOLOIST,
    THREES, Mechanisms, RuleSpec, Tables, stage_at, uses, uses_only
)
from trickcore._engine.rules.state cimport State, all_piles, play_of
from trickcore._engine.rules.trick cimport Play, Ranking


cdef inline bint has_plain_exchange(const RuleSpec* spec) noexcept nogil:
    """Whether the soloist exchanges unseen, and nothing that is said or scored later depends on its cards."""
    cdef Mechanisms known = AUCTION | EXCHANGE | LEFT_OUT | OTHER_LEADER | RETURNED_FOOL | THREES | ANY_DUTY
    return uses_only(spec, known) and spec.stage_count == 2 and stage_at(spec, 1).role == THE_SOLOIST


cdef inline bint tells_apart(Bits cards, int a, int b) noexcept nogil:
    return has(cards, a) != has(cards, b)


cdef inline bint are_named_alike(const RuleSpec* spec, const State* state, int a, int b) noexcept nogil:
    """Whether every part of the rules that lists cards has both of these, or neither."""
    cdef const Tables* tables = spec.tables
    cdef const Play* row = play_of(spec, state)
    cdef int i
    for i in range(row.ban_count):
        if tells_apart(row.bans[i].cards, a, b) or tells_apart(row.bans[i].until, a, b):
            return False
    for i in range(tables.node_count):
        if tells_apart(cards_of(state, &tables.nodes[i]), a, b):
            return False
    for i in range(spec.meld_count if uses(spec, MELDS_IN_PLAY) else 0):
        if tells_apart(holding_for(spec, state, spec.first_meld + i).cards, a, b):
            return False
    return not tells_apart(only(state.contract.called), a, b) and not tells_apart(spec.pips, a, b)


cdef inline int lowest_twin(const RuleSpec* spec, const State* state, int move) noexcept nogil:
    """The weakest legal card that can play no differently from this one."""
    cdef const Play* row = play_of(spec, state)
    if move >= FIRST_CALL or not (state.phase == PLAYING or has_plain_exchange(spec)):
        return move
    cdef const Ranking* ranking = &row.ranking
    cdef Bits others = minus(spec.deck, either(all_piles(spec, state), state.hands[state.turn]))
    cdef Bits cards = both(legal_moves(spec, state).cards, ranking.members[ranking.group[move]])
    cdef int card
    while not is_empty(cards):
        card = pop_first(&cards)
        if (
            ranking.power[card] < ranking.power[move] and row.points[card] == row.points[move]
            and is_empty(both(others, minus(ranking.above[card], ranking.above[move])))
            and are_named_alike(spec, state, card, move)
        ):
            move = card
    return move
