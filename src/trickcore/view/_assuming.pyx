"""Reads what a caller assumes about the hidden cards, and refuses what no deal allows."""

from trickcore._engine.base.bits cimport Bits, both, count, either, first, is_empty, minus
from trickcore._engine.knowledge.assumptions cimport Assumptions, assume
from trickcore._engine.knowledge.deduction cimport find_knowledge
from trickcore._engine.knowledge.sampler cimport can_be_placed
from trickcore._engine.rules.hands cimport hand_size_of
from trickcore._engine.rules.places cimport MAX_PLACES, THE_STOCK, Knowledge
from trickcore._engine.rules.spec cimport RuleSpec
from trickcore._engine.rules.state cimport State, cards_at, stock_left
from trickcore.cards.sets cimport CardSet, card_or_none, card_set
from trickcore.rules._rule_set cimport RuleSet
from trickcore.view._position cimport read_seat

from collections.abc import Mapping

from trickcore.declaring._cards import cards_in, frozen_cards
from trickcore.errors import InvalidDeal, InvalidRules, wrong_type


cdef list read_places(RuleSet rules, object given, str name):
    """Pairs of a place and a CardSet."""
    if given is None:
        return []
    if not isinstance(given, Mapping):
        raise wrong_type(name, "a mapping from seats to cards", given)
    try:
        return [
            (
                <int>THE_STOCK if seat is None else read_seat(&rules.spec, seat, f"a seat in {name}"),
                cards_in(rules.deck, frozen_cards(cards, name), name),
            )
            for seat, cards in given.items()
        ]
    except InvalidRules as error:
        raise InvalidDeal(str(error)) from None


cdef str name_of(int place):
    return "the stock" if place == THE_STOCK else f"seat {place}"


cdef int refuse_any(RuleSet rules, Bits cards, int place, str verb, str why) except -1:
    if not is_empty(cards):
        name = rules.deck.name(card_or_none(first(cards)))
        raise InvalidDeal(f"{name_of(place)} cannot {verb} {name}: {why}")
    return 0


cdef int add_held(
    RuleSet rules, const Knowledge* seen, int place, Bits cards, Assumptions* assumed
) except -1:
    cdef int other
    cards = minus(cards, seen.places[place].known)
    refuse_any(rules, minus(cards, seen.pool), place, "hold", "it has been seen elsewhere")
    refuse_any(rules, both(cards, seen.places[place].lacking), place, "hold", "the play has ruled that out")
    refuse_any(rules, both(cards, assumed.lacked[place]), place, "hold", "it is assumed to lack that card")
    for other in range(MAX_PLACES):
        if other != place:
            why = f"{name_of(other)} is assumed to hold it"
            refuse_any(rules, both(cards, assumed.held[other]), place, "hold", why)
    assumed.held[place] = either(assumed.held[place], cards)
    return 0


cdef int check_room(const RuleSpec* spec, const State* view, int place, Bits held) except -1:
    cdef int size = stock_left(spec, view) if place == THE_STOCK else hand_size_of(spec, view, place)
    held = either(held, cards_at(&view.stock[view.drawn], size) if place == THE_STOCK else view.hands[place])
    if count(held) > size:
        raise InvalidDeal(f"{name_of(place)} cannot hold {count(held)} cards: it has {size}")
    return 0


cdef int add_assumptions(
    RuleSet rules, const State* view, object holds, object lacks, Assumptions* assumed
) except -1:
    cdef Knowledge seen
    cdef CardSet cards
    cdef int place
    find_knowledge(&rules.spec, view, &seen)
    for place, cards in read_places(rules, holds, "holds"):
        add_held(rules, &seen, place, cards.cards, assumed)
        check_room(&rules.spec, view, place, assumed.held[place])
    for place, cards in read_places(rules, lacks, "lacks"):
        known = seen.places[place].known
        refuse_any(rules, both(cards.cards, known), place, "lack", "it has been seen there")
        refuse_any(rules, both(cards.cards, assumed.held[place]), place, "lack", "it is assumed to hold it")
        assumed.lacked[place] = either(assumed.lacked[place], both(cards.cards, seen.pool))
    assume(assumed, &seen)
    if not can_be_placed(&seen):
        raise InvalidDeal("no deal fits these assumptions: they leave some hidden cards with no place to be")
    return 0


cdef dict by_place(const Bits* cards):
    cdef int place
    return {
        None if place == THE_STOCK else place: [str(card) for card in card_set(cards[place])]
        for place in range(MAX_PLACES)
        if not is_empty(cards[place])
    }


cdef tuple listed_assumptions(const Assumptions* assumed):
    return ({}, {}) if assumed == NULL else (by_place(assumed.held), by_place(assumed.lacked))
