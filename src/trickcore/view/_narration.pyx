"""Retells a view by playing its moves again. Other seats' hands are wrong in that replay, but the rules
never look at them, and one that is shown whole is right by then."""

from libc.stdint cimport uint8_t

from trickcore._engine.base.bits cimport CARD_COUNT, UNKNOWN, Bits, both, either, has, minus, nothing, only
from trickcore._engine.knowledge.visibility cimport is_newly_shown, list_seen_history
from trickcore._engine.rules.deal cimport play, rewind, sought_card
from trickcore._engine.rules.hands cimport hands_before_play, shown_in_aside
from trickcore._engine.rules.melds cimport is_meld
from trickcore._engine.rules.move_list cimport list_history, moves_made_in_stage
from trickcore._engine.rules.spec cimport (
    CARRY, FORMULA, MAX_MOVES, MAX_PLAYERS, NOBODY, OVER, PLAYING, RuleSpec, uses
)
from trickcore._engine.rules.stage_kind cimport Span, arrivals_in, shown_before_stage
from trickcore._engine.rules.state cimport (
    State, are_discards_turned_up, cards_at, discards_of, drawer_of, has_open_hand, table_of, trick_size
)
from trickcore.cards.sets cimport card_or_none, card_set
from trickcore.rules._rule_set cimport RuleSet, move_object, moves_at
from trickcore.view._position cimport result_of, scores_of

from trickcore.view import _events as events


cdef object own_hand(const State* state, int viewer):
    return card_set(nothing() if viewer == NOBODY else state.hands[viewer])


cdef list draws_since(const RuleSpec* spec, const State* before, const State* now):
    cdef int i
    return [(drawer_of(spec, now, i), card_or_none(now.stock[i])) for i in range(before.drawn, now.drawn)]


cdef list newly_sitting_out(const RuleSpec* spec, int before, const State* now):
    cdef int seats = now.contract.sitting_out & ~before
    cdef int seat
    return [events.SatOut(seat) for seat in range(spec.players) if (seats >> seat) & 1]


cdef object hand_shown(const RuleSpec* spec, const State* view, const State* now, int seat):
    cdef Bits hands[MAX_PLAYERS]
    cdef Bits hand = minus(now.hands[seat], only(UNKNOWN))
    if seat == view.contract.exchanger:  # the replay has left its unseen discards in that hand
        hands_before_play(spec, view, hands)
        hand = both(hand, hands[seat])
    return events.HandShown(seat, card_set(hand))


cdef object holder_found(const RuleSpec* spec, const State* now, Bits shown_before):
    """The card whose holder has just been given the turn, or None."""
    if now.phase == OVER or now.aside_count or moves_made_in_stage(spec, now):
        return None
    cdef int role = sought_card(spec, now)
    shown_before = either(shown_before, shown_before_stage(spec, now, now.stage))
    is_found = role < CARD_COUNT and has(minus(now.shown, shown_before), role)
    return card_or_none(role) if is_found else None


cdef object cards_of_aside(const RuleSpec* spec, const State* view, const State* before):
    """Read from the whole view, since the replay's hands are wrong."""
    return card_set(shown_in_aside(spec, view, before.aside_count))


cdef object cards_arrived(const RuleSpec* spec, const State* before, const State* now, int viewer):
    """Those that the move brought to the viewer from another hand."""
    cdef Span arrived = arrivals_in(spec, now, before.stage, viewer)
    return card_set(cards_at(&now.moves[arrived.start], arrived.size))


cdef object event_of_move(RuleSet rules, const State* view, const State* before, const State* now, int move):
    """The move is UNKNOWN if the viewer did not see it."""
    made = move_object(rules, move)
    if before.phase != PLAYING:
        return rules.definition.stages[before.stage]._event(before.turn, made, before.dealer)
    if is_meld(&rules.spec, move):
        return events.Melded(before.turn, made, cards_of_aside(&rules.spec, view, before))
    if move == rules.spec.close_move:
        return events.Closed(before.turn)
    if move == rules.spec.swap_move:
        return events.Swapped(before.turn, card_or_none(now.turn_up), card_or_none(before.turn_up))
    return events.Played(before.turn, made)


cdef tuple narrate(RuleSet rules, const State* view, int viewer):
    cdef const RuleSpec* spec = &rules.spec
    cdef State before, now
    cdef uint8_t[MAX_MOVES] moves, seen
    cdef int i
    list_seen_history(spec, view, viewer, seen)
    rewind(spec, view, &now)
    told = [events.Dealt(now.dealer, own_hand(&now, viewer), card_or_none(now.turn_up))]
    if uses(spec, CARRY):
        told.append(events.Carried(tuple([now.carry[i] for i in range(spec.players)])))
    told += newly_sitting_out(spec, 0, &now)
    told += [hand_shown(spec, view, &now, i) for i in range(spec.players) if has_open_hand(&now, i)]
    if (card := holder_found(spec, &now, only(now.turn_up))) is not None:
        told.append(events.HolderFound(now.turn, card))
    for i in range(list_history(spec, view, moves)):
        before = now
        play(spec, &now, moves[i])
        told.append(event_of_move(rules, view, &before, &now, seen[i]))
        told += newly_sitting_out(spec, before.contract.sitting_out, &now)
        if now.tricks_done != before.tricks_done:
            cards = moves_at(rules, table_of(&now) - trick_size(spec, &now), trick_size(spec, &now))
            told.append(events.TrickWon(now.leader, cards))
        if now.pip != before.pip:
            told.append(events.PipPaid(now.payer, now.creditor, card_or_none(now.pip)))
        for seat, card in draws_since(spec, &before, &now):
            told.append(events.Drew(seat, card))
        if now.turn_up_taker != before.turn_up_taker:
            told.append(events.Drew(now.turn_up_taker, card_or_none(now.turn_up)))
        if cards := cards_arrived(spec, &before, &now, viewer):
            told.append(rules.definition.stages[before.stage]._arrival(viewer, cards, now.dealer))
        for seat in range(spec.players):
            if is_newly_shown(spec, &before, &now, viewer, seat):
                told.append(hand_shown(spec, view, &now, seat))
        if (card := holder_found(spec, &now, before.shown)) is not None:
            told.append(events.HolderFound(now.turn, card))
    if view.phase == OVER:
        if uses(spec, FORMULA):
            told.append(events.Scored(scores_of(spec, view)))
        cards = card_set(discards_of(spec, view) if are_discards_turned_up(spec, view) else nothing())
        told.append(events.Ended(result_of(spec, view), cards))
    return tuple(told)
