# What narrows a hand beyond the duty to follow: the opening card and the bans.

from trickcore._engine.base.bits cimport (
    UNKNOWN, Bits, both, either, has, is_empty, minus, nothing, only, overlap, suit_cards, suit_of
)
from trickcore._engine.rules.spec cimport BANS, OPENING_CARD, RuleSpec, uses
from trickcore._engine.rules.state cimport State, all_piles, cards_at, play_count, play_of, table_of
from trickcore._engine.rules.trick cimport Ban, Play, Trick, choices_beside, ruled_out_by


cdef inline bint must_open(const RuleSpec* spec, int plays) noexcept nogil:
    """Whether the play that comes after that many others has to be the opening card."""
    return uses(spec, OPENING_CARD) and plays == 0


cdef inline bint is_in_force(const Ban* ban, const Trick* trick, int tricks_done, Bits played) noexcept nogil:
    return not (trick.size if ban.is_on_lead else tricks_done) and not overlap(ban.until, played)


cdef inline Bits banned_by(const RuleSpec* spec, const Ban* ban, int called) noexcept nogil:
    if ban.is_on_called_suit and called != UNKNOWN:
        return minus(suit_cards(suit_of(called)), either(only(called), spec.excuse))
    return ban.cards


cdef inline Bits cards_played(const RuleSpec* spec, const State* state) noexcept nogil:
    return either(all_piles(spec, state), cards_at(table_of(state), state.trick.size))


cdef inline Bits unbanned(const RuleSpec* spec, const State* state, Bits cards) noexcept nogil:
    """Takes the cards that the duty to follow allows. A ban lapses if it would leave none."""
    cdef const Play* row = play_of(spec, state)
    cdef const Ban* ban
    cdef Bits left
    cdef int i
    if must_open(spec, play_count(spec, state)):
        return only(spec.leader)
    if state.trick.size and state.tricks_done:
        return cards
    cdef Bits played = cards_played(spec, state)
    for i in range(row.ban_count):
        ban = &row.bans[i]
        left = minus(cards, banned_by(spec, ban, state.contract.called))
        if is_in_force(ban, &state.trick, state.tricks_done, played) and not is_empty(left):
            cards = left
    return cards


cdef inline bint may_yet_hold(const RuleSpec* spec, const State* state, const Ban* ban) noexcept nogil:
    return (ban.is_on_lead or not state.tricks_done) and not overlap(ban.until, cards_played(spec, state))


cdef inline Bits ruled_out_by_bans(
    const RuleSpec* spec, const State* state, const Play* row, const Trick* trick, int tricks_done,
    Bits played, int card
) noexcept nogil:
    """A banned card shows that the hand had nothing else that it could have played. A heart that is led too
    early rules out the other three suits; one that is thrown on a first trick, all but the banned cards."""
    cdef Bits lacking = nothing()
    cdef const Ban* ban
    cdef Bits banned
    cdef int i
    if must_open(spec, tricks_done * spec.players + trick.size):
        return lacking
    cdef Bits choices = both(choices_beside(row, trick, card), spec.deck)
    for i in range(row.ban_count):
        ban = &row.bans[i]
        if not is_in_force(ban, trick, tricks_done, played):
            continue
        banned = banned_by(spec, ban, state.contract.called)
        if has(banned, card):
            lacking = either(lacking, minus(choices, banned))
        else:
            choices = minus(choices, banned)
    return lacking


cdef inline Bits ruled_out_by_play(const RuleSpec* spec, const State* state, int card) noexcept nogil:
    """The cards that the seat to move cannot hold, if this card is a legal play."""
    cdef const Play* row = play_of(spec, state)
    cdef Bits lacking = ruled_out_by(row, &state.trick, card)
    if not uses(spec, BANS):
        return lacking
    cdef Bits played = cards_played(spec, state)
    return either(lacking, ruled_out_by_bans(spec, state, row, &state.trick, state.tricks_done, played, card))
