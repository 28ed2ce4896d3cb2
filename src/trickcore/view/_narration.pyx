"""Retells a view by playing its moves again. Other seats' hands are wrong in that replay, but the rules
never look at them, and a partner's is right by the time that it is shown."""

from trickcore._engine.base.bits cimport UNKNOWN, minus, nothing, only
from trickcore._engine.knowledge.visibility cimport sees_hand
from trickcore._engine.rules.play cimport play, rewind
from trickcore._engine.rules.state cimport (
    BIDDING, DISCARDING, NOBODY, OVER, RuleSpec, State, discards_of, drawer_of, table_of
)
from trickcore._position cimport result_of
from trickcore.cards.sets cimport card_or_none, card_set
from trickcore.rules.core cimport move_object, moves_at


cdef object own_hand(const State* state, int viewer):
    return card_set(nothing() if viewer == NOBODY else state.hands[viewer])


cdef list draws_since(const RuleSpec* spec, const State* before, const State* now):
    cdef int i
    return [(drawer_of(spec, now, i), card_or_none(now.stock[i])) for i in range(before.drawn, now.drawn)]


cdef list hands_shown_since(const RuleSpec* spec, const State* before, const State* now, int viewer):
    cdef int seat
    return [
        (seat, card_set(minus(now.hands[seat], only(UNKNOWN))))
        for seat in range(spec.players)
        if sees_hand(spec, now, viewer, seat) and not sees_hand(spec, before, viewer, seat)
    ]


cdef tuple narrate(const RuleSpec* spec, const State* view, int viewer):
    # Imported here because dataclasses would double the time that importing trickcore takes.
    from trickcore import events

    cdef State before, now
    cdef int i
    rewind(spec, view, &now)
    told = [events.Dealt(now.dealer, own_hand(&now, viewer), card_or_none(now.turn_up))]
    for i in range(view.move_count):
        before = now
        play(spec, &now, view.moves[i])
        kind = (
            events.BidMade if before.phase == BIDDING
            else events.Discarded if before.phase == DISCARDING
            else events.Played
        )
        told.append(kind(before.turn, move_object(view.moves[i])))
        if now.tricks_done != before.tricks_done:
            told.append(events.TrickWon(now.leader, moves_at(table_of(&now) - spec.players, spec.players)))
        if now.pip != before.pip:
            told.append(events.PipPaid(now.payer, now.creditor, card_or_none(now.pip)))
        for seat, card in draws_since(spec, &before, &now):
            told.append(events.Drew(seat, card))
        for seat, cards in hands_shown_since(spec, &before, &now, viewer):
            told.append(events.HandShown(seat, cards))
    if view.phase == OVER:
        told.append(events.Ended(result_of(spec, view), card_set(discards_of(spec, view))))
    return tuple(told)


cdef list names(object cards):
    return [str(card) for card in cards]


cdef tuple steps_of(const RuleSpec* spec, const State* view, int viewer):
    cdef State before, now
    cdef int i
    rewind(spec, view, &now)
    hand = names(own_hand(&now, viewer))
    steps = []
    for i in range(view.move_count):
        before = now
        play(spec, &now, view.moves[i])
        move = move_object(view.moves[i])
        drew = names([card for seat, card in draws_since(spec, &before, &now) if seat == viewer])
        shown = {seat: names(cards) for seat, cards in hands_shown_since(spec, &before, &now, viewer)}
        steps.append((move and str(move), drew, shown or None))
    return hand, steps
