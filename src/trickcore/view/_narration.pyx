"""Retells a view by playing its moves again. Other seats' hands are wrong in that replay, but the rules
never look at them, and a partner's is right by the time that it is shown."""

from trickcore._engine.base.bits cimport UNKNOWN, Bits, first, is_empty, minus, nothing, only
from trickcore._engine.knowledge.visibility cimport sees_hand
from trickcore._engine.rules.deal cimport play, rewind
from trickcore._engine.rules.spec cimport FORMULA, NOBODY, RuleSpec, uses
from trickcore._engine.rules.stages.pass_cards cimport giver_to, received_by, receiver_from
from trickcore._engine.rules.state cimport (
    CALLING, DISCARDING, NAMING_TRUMP, OVER, PASSING, PLAYING, State, discards_of, drawer_of, table_of
)
from trickcore._position cimport result_of, scores_of
from trickcore.cards.sets cimport card_or_none, card_set
from trickcore.rules.core cimport Rules, move_object, moves_at

from trickcore.cards.suit import SUITS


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


cdef object holder_found(const State* now, Bits shown_before):
    """The card whose holder has just been given the turn, or None."""
    cdef Bits found = minus(now.shown, shown_before)
    return None if is_empty(found) else card_or_none(first(found))


cdef bint passes_arrive(const State* before, const State* now, int viewer) noexcept:
    return before.phase == PASSING and now.phase != PASSING and viewer != NOBODY


cdef object move_seen(Rules rules, const State* before, int move, int viewer):
    """A view keeps the cards that it received among their giver's moves, but did not see them passed."""
    return None if before.phase == PASSING and before.turn != viewer else move_object(rules, move)


cdef object event_of_move(object events, const RuleSpec* spec, const State* before, const State* now, move):
    if before.phase == PLAYING:
        return events.Played(before.turn, move)
    if before.phase == DISCARDING:
        return events.Discarded(before.turn, move)
    if before.phase == PASSING:
        return events.CardPassed(before.turn, receiver_from(spec, before, before.turn), move)
    if before.phase == CALLING:
        return events.CardCalled(before.turn, move)
    if before.phase == NAMING_TRUMP:
        return events.TrumpNamed(before.turn, SUITS[now.contract.trump])
    return events.BidMade(before.turn, move)


cdef tuple narrate(Rules rules, const State* view, int viewer):
    # Imported here because dataclasses would double the time that importing trickcore takes.
    from trickcore import events

    cdef const RuleSpec* spec = &rules.spec
    cdef State before, now
    cdef int i
    rewind(spec, view, &now)
    told = [events.Dealt(now.dealer, own_hand(&now, viewer), card_or_none(now.turn_up))]
    if (card := holder_found(&now, only(now.turn_up))) is not None:
        told.append(events.HolderFound(now.turn, card))
    for i in range(view.move_count):
        before = now
        play(spec, &now, view.moves[i])
        move = move_seen(rules, &before, view.moves[i], viewer)
        told.append(event_of_move(events, spec, &before, &now, move))
        if now.tricks_done != before.tricks_done:
            cards = moves_at(rules, table_of(&now) - spec.players, spec.players)
            told.append(events.TrickWon(now.leader, cards))
        if now.pip != before.pip:
            told.append(events.PipPaid(now.payer, now.creditor, card_or_none(now.pip)))
        for seat, card in draws_since(spec, &before, &now):
            told.append(events.Drew(seat, card))
        if passes_arrive(&before, &now, viewer):
            cards = card_set(received_by(spec, &now, viewer))
            told.append(events.Received(viewer, giver_to(spec, &now, viewer), cards))
        for seat, cards in hands_shown_since(spec, &before, &now, viewer):
            told.append(events.HandShown(seat, cards))
        if (card := holder_found(&now, before.shown)) is not None:
            told.append(events.HolderFound(now.turn, card))
    if view.phase == OVER:
        if uses(spec, FORMULA):
            told.append(events.Scored(scores_of(spec, view)))
        told.append(events.Ended(result_of(spec, view), card_set(discards_of(spec, view))))
    return tuple(told)


cdef list names(object cards):
    return [str(card) for card in cards]


cdef tuple turn_if_found(const State* now, Bits shown_before):
    return () if holder_found(now, shown_before) is None else (now.turn,)


cdef tuple steps_of(Rules rules, const State* view, int viewer):
    cdef const RuleSpec* spec = &rules.spec
    cdef State before, now
    cdef int i
    rewind(spec, view, &now)
    hand, first_turn = names(own_hand(&now, viewer)), turn_if_found(&now, only(now.turn_up))
    steps = []
    for i in range(view.move_count):
        before = now
        play(spec, &now, view.moves[i])
        move = move_seen(rules, &before, view.moves[i], viewer)
        drew = [card for seat, card in draws_since(spec, &before, &now) if seat == viewer]
        if passes_arrive(&before, &now, viewer):
            drew = card_set(received_by(spec, &now, viewer))
        shown = {seat: names(cards) for seat, cards in hands_shown_since(spec, &before, &now, viewer)}
        steps.append((move and str(move), names(drew), shown or None) + turn_if_found(&now, before.shown))
    return hand, steps, first_turn
