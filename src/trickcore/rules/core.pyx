"""Rules: a game as a value, compiled into the engine's RuleSpec."""

from cpython.ref cimport PyObject, Py_INCREF
from cpython.sequence cimport PySequence_Fast_ITEMS
from cpython.tuple cimport PyTuple_New
from libc.stdint cimport uint8_t, uint64_t

from trickcore._engine.base.bits cimport (
    CARD_COUNT, Bits, add, both, count, has, is_empty, lowest_bit, nothing, suit_cards
)
from trickcore._engine.rules.mechanisms cimport CALLING, OVER, PLAYING
from trickcore._engine.rules.moves cimport (
    FIRST_CALL, NO_SUCH_CALL, Moves, card_moves, count_moves, has_moves, pop_move
)
from trickcore._engine.rules.spec cimport RuleSpec
from trickcore._plumbing.arguments cimport pickled_dict, pickled_parts, refuse_blank, refuse_second_init
from trickcore.cards.sets cimport card_or_none
from trickcore.rules._compiler cimport compile_rules

from trickcore._plumbing.attributes import (
    can_have_attributes, copy_state, deep_copy_state, default_state, set_state
)
from trickcore._messages import Message
from trickcore._plumbing.pydantic_hooks import record_core_schema, record_json_schema
from trickcore.cards import Card
from trickcore.cards._parsing import ambiguous
from trickcore.cards._words import check_length
from trickcore.cards.suit import SUITS
from trickcore.errors import InvalidCard, TrickcoreError, shown, wrong_type
from trickcore.rules._calls import CallReader, calls_of
from trickcore.rules._definition import Definition
from trickcore.rules._defining import define
from trickcore.rules._move_names import move_name
from trickcore.rules._values import Bid, Call, Fool, bid_words
from trickcore.scoring._program import formula_of
from trickcore.rules._stage import Seat

cdef tuple CARDS = tuple([card_or_none(card) for card in range(CARD_COUNT)])
cdef dict CARD_IDS = {str(card): card.id for card in CARDS}


cdef object move_object(Rules rules, int move):
    """None for a move that was not seen, or that the rules lack."""
    if move < FIRST_CALL:
        return card_or_none(move)
    return rules.calls[move - FIRST_CALL] if move != NO_SUCH_CALL else None


cdef inline PyObject** fill_slots(PyObject** slot, PyObject** known, uint64_t word) noexcept:
    while word:
        slot[0] = known[lowest_bit(word)]
        Py_INCREF(<object>slot[0])
        slot += 1
        word &= word - 1
    return slot


cdef inline tuple members_of(tuple known, Bits chosen):
    cdef tuple made = PyTuple_New(count(chosen))
    cdef PyObject** slot = fill_slots(PySequence_Fast_ITEMS(made), PySequence_Fast_ITEMS(known), chosen.low)
    if chosen.high:
        fill_slots(slot, PySequence_Fast_ITEMS(known) + 64, chosen.high)
    return made


cdef tuple card_tuple(Bits cards):
    return members_of(CARDS, cards)


cdef tuple move_tuple(Rules rules, Moves moves):
    if is_empty(moves.calls):
        return members_of(CARDS, moves.cards)
    return members_of(CARDS, moves.cards) + members_of(rules.calls, moves.calls)


cdef tuple moves_at(Rules rules, const uint8_t* moves, int size):
    return tuple([move_object(rules, moves[i]) for i in range(size)])


cdef Rules checked_rules(object rules):
    if not isinstance(rules, Rules):
        raise wrong_type("rules", "a Rules value, such as Briscola()", rules)
    if (<Rules>rules).trick_rules is None:
        refuse_blank(rules)
    return <Rules>rules


cdef int only_move(Rules rules, str text, Moves fitting) except -1:
    if count_moves(fitting) > 1:
        raise ambiguous(text, [move_name(move, rules.deck) for move in move_tuple(rules, fitting)])
    return pop_move(&fitting)


cdef int read_text(Rules rules, object text, bint is_typed, int phase, Moves offered) except -1:
    """`is_typed` is false for the word of a Bid or a Call, which is never a card's name."""
    cdef bint wants_word = expects_word(phase)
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


cdef int read_move(Rules rules, object move, int phase, Moves offered) except -1:
    """A bare suit, or an alias that several words share, means the one of the offered moves that it fits.
    Where one of the game's own words is due, text that means nothing counts as a word that it lacks."""
    cdef int i
    if isinstance(move, Card):
        return rules.trick_rules.read_card(move)
    # Records and clients send this name. No word of the rules can be that of one of their cards.
    if type(move) is str and move in CARD_IDS and has(rules.spec.deck, CARD_IDS[move]):
        return CARD_IDS[move]
    for i in range(len(rules.calls)):
        if rules.calls[i] is move:
            return FIRST_CALL + i
    if not isinstance(move, (str, Bid, Call)):
        raise wrong_type("a move", "a Card, a Bid, a Call or its name", move)
    text = move if isinstance(move, str) else str(move)
    check_length(text)
    return read_text(rules, text, text is move, phase, offered)


cdef object definition_of(Rules rules):
    return checked_rules(rules).definition


cdef object copy_rules(Rules rules, object memo):
    """A memo makes it a deep copy. Only a subclass's own attributes can change, so the rest is shared."""
    if not can_have_attributes(checked_rules(rules)):
        return rules
    cdef Rules twin = Rules.__new__(type(rules))
    twin.spec, twin.definition, twin.move_objects = rules.spec, rules.definition, rules.move_objects
    twin.tables, twin.calls, twin.call_reader = rules.tables, rules.calls, rules.call_reader
    twin.trick_rules = rules.trick_rules
    if memo is None:
        copy_state(rules, twin)
    else:
        deep_copy_state(rules, twin, memo)
    return twin


def _restore_rules(kind, arguments):
    if not (isinstance(kind, type) and issubclass(kind, Rules)):
        raise wrong_type("the class of pickled rules", "Rules", kind)
    rules = Rules.__new__(kind)
    rules._set_up_again(pickled_dict(arguments))
    return rules


cdef class Rules:
    """Rules(*, name, players, hand_size, trick, sides=None, trump=None, points_per_trick=0, last_trick=0, \
stages=(), stock=None, leader=None, opening_card=None, bans=(), fool=None, counting='cards', \
partners_look=False, score=None, lowest_wins=False, unit=1, stock_side=None, melds=(), swaps=())
--

A trick-taking game, declared as data. Frozen, hashable and equal by value.

    :param name: what records and reports call the game.
    :param players: 2 to 8.
    :param hand_size: cards dealt to each seat. Any left over are the stock.
    :param trick: the deck and the rules of a trick.
    :param sides: each seat's side, such as ``(0, 1, 1)``; or a number, which puts seat ``s`` on side
        ``s % sides``. By default each plays alone. An auction makes two.
    :param trump: ``None``, a fixed :class:`Suit`, or a :class:`Trump`.
    :param points_per_trick: added for each trick won.
    :param last_trick: added for winning the last one.
    :param stages: up to eight of :mod:`trickcore.stages`, in the order in which they happen.
    :param stock: a :class:`Stock`. By default it is drawn unseen, which needs ``Follow.FREE``, unless an
        ``Exchange`` takes it or it counts for a side.
    :param leader: who leads the first trick: a :class:`Seat`, a seat's number, or a card for its holder. By
        default, the seat after the dealer.
    :param opening_card: its holder leads, and must lead it.
    :param bans: up to four :class:`Ban` values.
    :param fool: a :class:`Fool`; by default ``Fool.TAKEN``.
    :param counting: ``"cards"`` adds up their points. ``"threes"`` takes 2 off a side's total for each full
        group of three cards, and 1 for any left over.
    :param partners_look: partners see each other's hands once the stock is gone.
    :param score: a formula from :mod:`trickcore.scoring`, for what each seat writes on the score sheet.
        Without one, the side with the most points wins; or after an auction the soloist's side, if it has
        as many points as its bid is worth.
    :param lowest_wins: whether a low score, or without a formula few points, is good.
    :param unit: how many of the points above make one that players count, such as 3 for a game that counts
        in thirds. It changes only pictures, and what is put into words.
    :param stock_side: the stock is left out, and counts for this side at the end.
    :param melds: up to 32 :class:`Meld` values.
    :param swaps: up to four :class:`Swap` values.

    :raises InvalidRules: naming the field, if the parts cannot work together or would show a hidden card.
    """

    def __init__(
        self, *, name, players, hand_size, trick, sides=None, trump=None, points_per_trick=0, last_trick=0,
        stages=(), stock=None, leader=None, opening_card=None, bans=(), fool=None, counting="cards",
        partners_look=False, score=None, lowest_wins=False, unit=1, stock_side=None, melds=(), swaps=(),
    ):
        cdef RuleSpec spec
        leader = Seat.AFTER_DEALER if leader is None else leader
        fool = Fool.TAKEN if fool is None else fool
        definition = define(Definition(
            name, players, sides, hand_size, trump, trick, points_per_trick, last_trick, stages, stock,
            leader, opening_card, bans, fool, counting, partners_look, score, lowest_wins, unit, stock_side,
            melds, swaps,
        ))
        cdef tuple calls = calls_of(definition)
        tables = compile_rules(definition, calls, &spec)
        call_reader = CallReader(calls, definition)
        cdef tuple moves = card_tuple(spec.deck) + calls
        if self.trick_rules is not None:
            refuse_second_init(self)
        self.spec, self.definition, self.tables = spec, definition, tables
        self.move_objects, self.calls, self.call_reader = moves, calls, call_reader
        self.trick_rules = trick

    @property
    def _definition(self):
        return definition_of(self)

    @property
    def name(self):
        """The game's name."""
        return definition_of(self).name

    @property
    def players(self):
        """The number of seats."""
        return checked_rules(self).spec.players

    @property
    def sides(self):
        """The number of sides."""
        return checked_rules(self).spec.sides

    @property
    def hand_size(self):
        """The number of cards dealt to each seat."""
        return checked_rules(self).spec.hand_size

    @property
    def trump(self):
        """``None``, the fixed trump :class:`Suit`, or the :class:`Trump` by which a deal chooses one."""
        return definition_of(self).trump

    @property
    def points_per_trick(self):
        """Points for each trick won."""
        return checked_rules(self).spec.usual.points_per_trick

    @property
    def last_trick(self):
        """Points for winning the last trick."""
        return checked_rules(self).spec.usual.last_trick

    @property
    def stages(self):
        """The stages, with their cards read."""
        return definition_of(self).stages

    @property
    def stock(self):
        """The :class:`Stock`: what becomes of the cards that are not dealt."""
        return definition_of(self).stock

    @property
    def stock_side(self):
        """The side that a stock which is left out counts for, or ``None``."""
        return definition_of(self).stock_side

    @property
    def leader(self):
        """Who leads the first trick, unless a stage or the opening card decides that."""
        return definition_of(self).leader

    @property
    def opening_card(self):
        """The card that must be led first, or ``None``."""
        return definition_of(self).opening_card

    @property
    def bans(self):
        """The :class:`Ban` values, with their cards read."""
        return definition_of(self).bans

    @property
    def melds(self):
        """The :class:`Meld` values, with their cards read."""
        return definition_of(self).melds

    @property
    def swaps(self):
        """The :class:`Swap` values, with their cards read."""
        return definition_of(self).swaps

    @property
    def fool(self):
        """The :class:`Fool`: what becomes of an excuse."""
        return definition_of(self).fool

    @property
    def counting(self):
        """How a side's cards are counted."""
        return definition_of(self).counting

    @property
    def partners_look(self):
        """Whether partners see each other's hands once the stock is gone."""
        return definition_of(self).partners_look

    @property
    def lowest_wins(self):
        """Whether a low score is good."""
        return definition_of(self).lowest_wins

    @property
    def unit(self):
        """How many of the rules' points make one that players count."""
        return definition_of(self).unit

    @property
    def score(self):
        """The score's formula, or ``None``."""
        program = definition_of(self).score
        return program and formula_of(program)

    @property
    def trick(self):
        """The :class:`TrickRules`."""
        return checked_rules(self).trick_rules

    @property
    def deck(self):
        """The :class:`Deck` in play."""
        return checked_rules(self).trick_rules.deck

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

    def _arguments(self):
        """The keywords that the class's constructor needs to make these rules again."""
        return definition_of(self).arguments()

    def _set_up_again(self, arguments):
        Rules.__init__(self, **arguments)

    def __eq__(self, other):
        if not isinstance(other, Rules):
            return NotImplemented
        return self is other or definition_of(self) == definition_of(other)

    def __hash__(self):
        return hash(definition_of(self))

    def __repr__(self):
        arguments = [f"{name}={value!r}" for name, value in self._arguments().items()]
        return f"{type(self).__name__}({', '.join(arguments)})"

    def __copy__(self):
        return copy_rules(self, None)

    def __deepcopy__(self, memo, /):
        return copy_rules(self, memo)

    def __reduce__(self):
        return _restore_rules, (type(self), self._arguments()), self.__getstate__()

    def __getstate__(self):
        return default_state(self)

    def __setstate__(self, state, /):
        if self.trick_rules is None:  # releases 1.0 and 1.1 pickled the arguments with the attributes
            arguments, state = pickled_parts(state, 2)
            self._set_up_again(pickled_dict(arguments))
        set_state(self, state)

    @classmethod
    def __get_pydantic_core_schema__(cls, source, handler, /):
        return record_core_schema(cls)

    @classmethod
    def __get_pydantic_json_schema__(cls, schema, handler, /):
        return record_json_schema(cls)
