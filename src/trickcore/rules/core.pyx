"""Rules: a game as a value, compiled into the engine's RuleSpec."""

from cpython.ref cimport PyObject, Py_INCREF
from cpython.sequence cimport PySequence_Fast_ITEMS
from cpython.tuple cimport PyTuple_New
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from trickcore._arguments cimport pickled_parts, refuse_blank, refuse_second_init
from trickcore._engine.base.bits cimport (
    BID_PASS, BID_PLAY, CARD_COUNT, MOVE_COUNT, UNKNOWN, Bits, add, count, lowest_bit, pop_first
)
from trickcore._engine.rules.state cimport TRUMP_DEALERS_LAST, TRUMP_FIXED, TRUMP_TURN_UP, RuleSpec
from trickcore._engine.rules.trick cimport NO_TRUMP_SUIT, points_of
from trickcore.cards.sets cimport CardSet, card_or_none
from trickcore.tricks.core cimport TrickRules

import copyreg

from trickcore._attributes import (
    attributes_of, can_have_attributes, copy_as_pickled, copy_attributes, deep_copy_attributes,
    pickles_in_its_own_way, set_attributes
)
from trickcore.cards import Card
from trickcore.cards._words import check_length
from trickcore.errors import TrickcoreError, wrong_type
from trickcore.rules._definition import PUBLIC_FIELDS, define
from trickcore.rules._values import Bid, Trump, bid_words

# By the engine's number for each move.
cdef tuple MOVES = (*[card_or_none(card) for card in range(CARD_COUNT)], Bid.PLAY, Bid.PASS)


cdef object move_object(int move):
    return MOVES[move] if move < MOVE_COUNT else None


cdef inline PyObject** fill_slots(PyObject** slot, PyObject** known, uint64_t word) noexcept:
    while word:
        slot[0] = known[lowest_bit(word)]
        Py_INCREF(<object>slot[0])
        slot += 1
        word &= word - 1
    return slot


cdef tuple move_tuple(Bits moves):
    cdef tuple made = PyTuple_New(count(moves))
    cdef PyObject** known = PySequence_Fast_ITEMS(MOVES)
    fill_slots(fill_slots(PySequence_Fast_ITEMS(made), known, moves.low), known + 64, moves.high)
    return made


cdef tuple moves_at(const uint8_t* moves, int size):
    return tuple([move_object(moves[i]) for i in range(size)])


cdef Rules checked_rules(object rules):
    if not isinstance(rules, Rules):
        raise wrong_type("rules", "a Rules value, such as Briscola()", rules)
    if (<Rules>rules).trick_rules is None:
        refuse_blank(rules)
    return <Rules>rules


cdef int read_move(Rules rules, object move) except -1:
    if isinstance(move, str):
        check_length(move)
        move = bid_words().get(move.strip().casefold(), move)
    elif not isinstance(move, (Card, Bid)):
        raise wrong_type("a move", "a Card, a Bid or its name", move)
    if move is MOVES[BID_PLAY]:
        return BID_PLAY
    if move is MOVES[BID_PASS]:
        return BID_PASS
    return rules.trick_rules.read_card(move)


cdef RuleSpec compile_rules(object definition) except *:
    cdef TrickRules trick = <TrickRules?>definition.trick
    cdef Bits moves = trick.spec.deck
    cdef RuleSpec spec
    cdef int i
    memset(&spec, 0, sizeof(spec))
    spec.trick = &trick.spec
    spec.players = definition.players
    spec.sides = definition.sides
    spec.hand_size = definition.hand_size
    spec.deck_size = count(trick.spec.deck)
    spec.deck_points = points_of(spec.trick, trick.spec.deck)
    spec.stock_size = spec.deck_size - spec.players * spec.hand_size
    spec.trick_count = spec.deck_size // spec.players
    spec.points_per_trick = definition.points_per_trick
    spec.last_trick = definition.last_trick
    spec.partners_look = definition.partners_look
    spec.first_lead = 1
    spec.fixed_trump = NO_TRUMP_SUIT
    if isinstance(definition.trump, Trump):
        spec.trump_source = TRUMP_TURN_UP if definition.trump is Trump.TURN_UP else TRUMP_DEALERS_LAST
    else:
        spec.trump_source = TRUMP_FIXED
        spec.fixed_trump = trick.read_trump(definition.trump)
    for i in range(spec.players):
        spec.side[i] = i % spec.sides

    solo = definition.solo
    if solo is not None:
        spec.bidding = True
        spec.trick_count = spec.hand_size
        spec.first_lead = spec.players - 1
        spec.target = solo.target
        spec.count_in_threes = solo.count_in_threes
        spec.dealer_must_play = solo.dealer_must_play
        spec.undiscardable = (<CardSet?>solo.undiscardable).cards
        spec.pips = (<CardSet?>solo.pips).cards
        add(&moves, BID_PLAY)
        add(&moves, BID_PASS)

    memset(spec.action_of, UNKNOWN, MOVE_COUNT)
    spec.action_count = count(moves)
    for i in range(spec.action_count):
        spec.move_of[i] = pop_first(&moves)
        spec.action_of[spec.move_of[i]] = i
        if i < spec.deck_size and trick.spec.points[spec.move_of[i]] < 0:
            add(&spec.penalties, spec.move_of[i])
    return spec


cdef object definition_of(Rules rules):
    return checked_rules(rules).definition


cdef object copy_rules(Rules rules, object memo):
    """A memo makes it a deep copy. Only a subclass's own attributes can change, so the rest is shared."""
    if not can_have_attributes(checked_rules(rules)):
        return rules
    if pickles_in_its_own_way(type(rules), Rules):
        return copy_as_pickled(rules, memo)
    cdef Rules twin = Rules.__new__(type(rules))
    twin.spec, twin.definition, twin.move_objects = rules.spec, rules.definition, rules.move_objects
    twin.trick_rules = rules.trick_rules
    if memo is None:
        copy_attributes(rules, twin)
    else:
        deep_copy_attributes(rules, twin, memo)
    return twin


cdef class Rules:
    """Rules(*, name, players, hand_size, trick, sides=None, trump=None, points_per_trick=0, last_trick=0)
--

A trick-taking game, declared as data. Frozen, hashable and equal by value.

    :param name: what records and reports call the game.
    :param players: 2 to 8.
    :param hand_size: cards dealt to each seat. Any left over are a stock: after each trick its winner
        draws a card, then the others in order. A stock needs ``Follow.FREE``.
    :param trick: the deck and the rules of a trick.
    :param sides: seat ``s`` is on side ``s % sides``. By default each plays alone.
    :param trump: ``None``, a fixed :class:`Suit`, or a :class:`Trump`.
    :param points_per_trick: added for each trick won.
    :param last_trick: added for winning the last one.

    The seat after the dealer leads, and the side with the most points wins.
    """

    def __init__(
        self, *, name, players, hand_size, trick, sides=None, trump=None, points_per_trick=0, last_trick=0
    ):
        Rules._set_up(
            self, name=name, players=players, hand_size=hand_size, trick=trick, sides=sides, trump=trump,
            points_per_trick=points_per_trick, last_trick=last_trick,
        )

    def _set_up(self, **fields):
        """As the constructor, with the fields that only the built-in games may use so far."""
        definition = define(**fields)
        cdef RuleSpec spec = compile_rules(definition)
        cdef TrickRules trick = definition.trick
        cdef tuple moves = moves_at(spec.move_of, spec.action_count)
        if self.trick_rules is not None:
            refuse_second_init(self)
        self.spec = spec
        self.definition = definition
        self.move_objects = moves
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
        return checked_rules(self).spec.points_per_trick

    @property
    def last_trick(self):
        """Points for winning the last trick."""
        return checked_rules(self).spec.last_trick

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
        """Every possible move: the deck's cards by id, then any bids."""
        return checked_rules(self).move_objects

    def action(self, move, /):
        """The move's index in :attr:`moves`."""
        cdef int number = read_move(checked_rules(self), move)
        if self.spec.action_of[number] == UNKNOWN:
            raise TrickcoreError(f"{self.name} has no bidding")
        return self.spec.action_of[number]

    def _arguments(self):
        """The keywords that the class's constructor needs to make these rules again."""
        return dict(zip(PUBLIC_FIELDS, definition_of(self)))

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
        return copyreg.__newobj__, (type(self),), (self._arguments(), attributes_of(self) or None)

    def __setstate__(self, state, /):
        arguments, attributes = pickled_parts(state, 2)
        self._set_up_again(arguments)
        if attributes is not None:
            set_attributes(self, attributes)
