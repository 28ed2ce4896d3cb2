"""RuleSet: the compiled base of Rules, which holds the engine's RuleSpec and reads moves."""

from cpython.ref cimport PyObject
from cpython.sequence cimport PySequence_Fast_ITEMS
from libc.stdint cimport uint8_t

from trickcore._engine.base.bits cimport CARD_COUNT, Bits, add, both, has, is_empty, nothing, same, suit_cards
from trickcore._engine.rules.moves cimport (
    FIRST_CALL, NO_SUCH_CALL, Moves, card_moves, count_moves, has_moves, pop_move
)
from trickcore._engine.rules.spec cimport CALLING, OVER, PLAYING, RuleSpec, stage_at
from trickcore._plumbing.arguments cimport refuse_blank, refuse_second_init
from trickcore._plumbing.tuples cimport members_in_spare, members_of, spares_for
from trickcore.cards.sets cimport card_or_none
from trickcore.rules._compiler cimport compile_rules

from trickcore._plumbing.attributes import can_have_attributes, copy_state, deep_copy_state
from trickcore._messages import Message
from trickcore.cards import Card
from trickcore.cards._parsing import ambiguous
from trickcore.cards._words import check_length
from trickcore.cards.suit import SUITS
from trickcore.errors import InvalidCard, TrickcoreError, shown, wrong_type
from trickcore.rules._calls import CallReader, calls_of
from trickcore.rules._defining import define
from trickcore.rules._move_names import move_name
from trickcore.rules._values import Bid, Call, bid_words

cdef tuple CARDS = tuple([card_or_none(card) for card in range(CARD_COUNT)])
cdef tuple SPARE_TUPLES = spares_for(CARDS)
cdef bint is_second_spares_turn = False
cdef dict CARD_IDS = {str(card): card.id for card in CARDS}


cdef object move_object(RuleSet rules, int move):
    """None for a move that was not seen, or that the rules lack."""
    if move < FIRST_CALL:
        return card_or_none(move)
    return rules.calls[move - FIRST_CALL] if move != NO_SUCH_CALL else None


cdef tuple card_tuple(Bits cards):
    global is_second_spares_turn
    is_second_spares_turn = not is_second_spares_turn
    return members_in_spare(CARDS, SPARE_TUPLES, cards, is_second_spares_turn)


cdef tuple call_tuple(RuleSet rules, Bits calls):
    """Of at least one. The same few sets come up deal after deal."""
    cdef int place = ((calls.low + 3 * calls.high) * 0x9E3779B97F4A7C15ULL) >> (64 - KEPT_CALL_BITS)
    if same(rules.kept_call_sets[place], calls):
        return <tuple>rules.kept_calls[place]
    cdef tuple made = members_of(rules.calls, calls)
    rules.kept_calls[place], rules.kept_call_sets[place] = made, calls
    return made


cdef tuple moves_at(RuleSet rules, const uint8_t* moves, int size):
    return tuple([move_object(rules, moves[i]) for i in range(size)])


cdef RuleSet checked_rules(object rules):
    if not isinstance(rules, RuleSet):
        raise wrong_type("rules", "a Rules value, such as Briscola()", rules)
    if (<RuleSet>rules).trick_rules is None:
        refuse_blank(rules)
    return <RuleSet>rules


cdef int only_move(RuleSet rules, str text, Moves fitting) except -1:
    if count_moves(fitting) > 1:
        raise ambiguous(text, [move_name(move, rules.deck) for move in move_tuple(rules, fitting)])
    return pop_move(&fitting)


cdef bint has_words_in(const RuleSpec* spec, int phase) noexcept:
    cdef int index
    for index in range(spec.stage_count):
        if stage_at(spec, index).phase == phase and not is_empty(stage_at(spec, index).calls):
            return True
    return False


cdef int read_text(RuleSet rules, object text, bint is_typed, int phase, Moves offered) except -1:
    """`is_typed` is false for the word of a Bid or a Call, which is never a card's name."""
    cdef bint wants_word = has_words_in(&rules.spec, phase)
    cdef Moves fitting = card_moves(nothing())
    reader = rules.call_reader
    places = reader.find(text, wants_word)
    for place in places:
        if has(offered.calls, place):
            add(&fitting.calls, place)
    if has_moves(fitting):
        return only_move(rules, str(text), fitting)
    # A word that cannot be said now gives way to a suit or a card of the same name.
    cdef bint may_be_suit = not wants_word and phase != OVER and (is_typed or not places)
    suit = reader.suit_in(text, phase == CALLING) if may_be_suit else None
    if suit is not None:
        fitting.cards = both(offered.cards, suit_cards(SUITS.index(suit)))
        if not has_moves(fitting):
            raise InvalidCard(Message("parsing.none_fits", suit=rules.deck._named(suit)))
        return only_move(rules, str(text), fitting)
    if places and (wants_word or not is_typed or not reader.names_card(text)):
        return FIRST_CALL + <int>places[0]
    if not is_typed or text.strip().casefold() in bid_words():
        return NO_SUCH_CALL
    try:
        return rules.trick_rules.read_card(text)
    except InvalidCard:
        if wants_word and isinstance(rules.calls[0], Call):
            return NO_SUCH_CALL
        raise


cdef int own_call(RuleSet rules, object move) noexcept:
    """The number of the very object that legal_moves() gave, or else NO_SUCH_CALL."""
    cdef PyObject** calls = PySequence_Fast_ITEMS(rules.calls)
    cdef int i
    for i in reversed(range(len(rules.calls))):  # the pass is last
        if calls[i] == <PyObject*>move:
            return FIRST_CALL + i
    return NO_SUCH_CALL


cdef int move_written_as(RuleSet rules, object name) except -1:
    """Records and clients send canonical names. For anything else, this gives NO_SUCH_CALL."""
    if type(name) is not str:
        return NO_SUCH_CALL
    card = CARD_IDS.get(name)
    if card is not None and has(rules.spec.deck, card):  # no word of the rules can be the name of their card
        return card
    return rules.move_by_word.get(name, <int>NO_SUCH_CALL)


cdef int read_move(RuleSet rules, object move, int phase, Moves offered) except -1:
    """A bare suit, or an alias that several words share, means the one of the offered moves that it fits.
    Where one of the game's own words is due, text that means nothing counts as a word that it lacks."""
    if isinstance(move, Card):
        return rules.trick_rules.read_card(move)
    cdef int own = move_written_as(rules, move)
    if own < CARD_COUNT:
        return own
    own = own_call(rules, move)
    if own != NO_SUCH_CALL:
        return own
    if not isinstance(move, (str, Bid, Call)):
        raise wrong_type("a move", "a Card, a Bid, a Call or its name", move)
    text = move if isinstance(move, str) else str(move)
    check_length(text)
    return read_text(rules, text, text is move, phase, offered)


cdef object copy_rules(RuleSet rules, object memo):
    """A memo makes it a deep copy. Only a subclass's own attributes can change, so the rest is shared."""
    if not can_have_attributes(checked_rules(rules)):
        return rules
    cdef RuleSet twin = RuleSet.__new__(type(rules))
    twin.spec, twin.definition, twin.move_objects = rules.spec, rules.definition, rules.move_objects
    twin.tables, twin.calls, twin.call_reader = rules.tables, rules.calls, rules.call_reader
    twin.trick_rules, twin.move_by_word = rules.trick_rules, rules.move_by_word
    if memo is None:
        copy_state(rules, twin)
    else:
        deep_copy_state(rules, twin, memo)
    return twin


cdef class RuleSet:
    def __cinit__(self):
        self.kept_calls = [None] * (1 << KEPT_CALL_BITS)

    def _set_up(self, dict arguments not None):
        cdef RuleSpec spec
        definition = define(arguments)
        cdef tuple calls = calls_of(definition)
        move_by_word = {str(call): <int>FIRST_CALL + index for index, call in enumerate(calls)}
        tables = compile_rules(definition, move_by_word, &spec)
        call_reader = CallReader(calls, definition)
        cdef tuple moves = card_tuple(spec.deck) + calls
        if self.trick_rules is not None:
            refuse_second_init(self)
        self.spec, self.definition, self.tables = spec, definition, tables
        self.move_objects, self.calls, self.call_reader = moves, calls, call_reader
        self.move_by_word = move_by_word
        self.trick_rules = definition.trick

    @property
    def _is_blank(self):
        return self.trick_rules is None

    @property
    def _definition(self):
        return checked_rules(self).definition

    @property
    def _has_nil(self):
        return checked_rules(self).spec.tables.aims.has_nil

    @property
    def _has_moon(self):
        return checked_rules(self).spec.tables.aims.has_moon

    @property
    def _has_slam(self):
        return checked_rules(self).spec.tables.aims.has_slam

    @property
    def _pools_bids(self):
        return checked_rules(self).spec.tables.aims.pools_bids

    @property
    def moves(self):
        """Every possible move: the deck's cards by id, each :class:`Call`, then each :class:`Bid` in use."""
        return checked_rules(self).move_objects

    def action(self, move, /):
        """The move's index in :attr:`moves`."""
        cdef int number = read_move(self, move, PLAYING, every_move(checked_rules(self)))
        if number == NO_SUCH_CALL:
            lacking = f"move {shown(str(move))}" if self.calls else "bidding"
            raise TrickcoreError(f"{self.name} has no {lacking}")
        return self.spec.action_of[number]

    def __eq__(self, other):
        if not isinstance(other, RuleSet):
            return NotImplemented
        return self is other or self._definition == other._definition

    def __hash__(self):
        return hash(self._definition)

    def __copy__(self):
        return copy_rules(self, None)

    def __deepcopy__(self, memo, /):
        return copy_rules(self, memo)
