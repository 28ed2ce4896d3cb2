"""Game: one deal in progress, with every card in it."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.object cimport Py_TYPE, PyTypeObject
from cpython.ref cimport PyObject
from libc.stdint cimport int16_t, uint8_t, uint32_t
from libc.string cimport memcmp, memcpy

from trickcore._engine.base.bits cimport CARD_COUNT, Bits, add, has, nothing, remove
from trickcore._engine.base.rng cimport Rng, fit_below, seed_rng, swap
from trickcore._engine.knowledge.sampler cimport Sampler, sample_past, sample_present
from trickcore._engine.rules.card_play cimport legal_cards, offers_only_cards
from trickcore._engine.rules.deal cimport Dealing, deal, deal_shuffled, is_legal, legal_moves, play, rewind
from trickcore._engine.rules.move_list cimport list_history
from trickcore._engine.rules.moves cimport NO_SUCH_CALL, card_moves, has_move
from trickcore._engine.rules.spec cimport MAX_MOVES, MAX_PLAYERS, NOBODY, OVER, TRUMP_DEALERS_LAST, RuleSpec
from trickcore._engine.rules.state cimport State, decider_of, is_dummy, stock_left
from trickcore._plumbing.arguments cimport refuse_second_init, seed_key
from trickcore.cards.sets cimport _Card, card_or_none, card_set
from trickcore.rules._rule_set cimport (
    RuleSet, card_tuple, checked_rules, move_object, move_tuple, move_written_as, moves_at, own_call,
    read_move
)
from trickcore.view._position cimport (
    Position, describe, history_of, read_dealing, read_seat, refuse_move, spec_of
)
from trickcore.view.core cimport checked_view, sampler_of, view_of

from itertools import islice
from os import urandom
from sys import intern

from trickcore._plumbing.attributes import copy_state, deep_copy_state, default_state
from trickcore._messages import Message
from trickcore.cards import Card
from trickcore.errors import InvalidDeal, Reason, TrickcoreError, wrong_type
from trickcore.tricks._refusals import refusal

cdef type CARD = Card
cdef object SEED = intern("seed")


cdef int deal_from_system(const RuleSpec* spec, State* state, Dealing dealing) except -1:
    """Shuffles with the system's randomness alone: no generator's state is large enough for 78 cards."""
    cdef uint8_t order[CARD_COUNT]
    cdef uint32_t randoms[CARD_COUNT]
    cdef int choice = -1
    cdef int i = spec.deck_size - 1
    cdef bytes fresh
    memcpy(order, spec.move_of, spec.deck_size)
    while i:
        if choice < 0:
            fresh = urandom(sizeof(randoms))
            memcpy(randoms, <const char*>fresh, min(<size_t>len(fresh), sizeof(randoms)))
        choice = fit_below(randoms[i], i + 1)
        if choice >= 0:
            swap(order, i, choice)
            i -= 1
    deal(spec, state, order, dealing)
    return 0


cdef int read_deal(RuleSet rules, object hands, object stock, uint8_t* order) except -1:
    """Writes the deck in the order that deal() takes."""
    cdef const RuleSpec* spec = &rules.spec
    cdef Bits dealt = nothing()
    cdef int size = 0
    cdef int card
    if isinstance(hands, str) or not hasattr(hands, "__iter__"):
        raise wrong_type("hands", "a sequence with one hand for each seat", hands)
    hands = list(islice(hands, CARD_COUNT))
    if len(hands) != spec.players:
        raise InvalidDeal(f"hands must hold {spec.players} hands, not {len(hands)}")
    parts = [(f"the hand of seat {seat}", hand, spec.hand_size) for seat, hand in enumerate(hands)]
    for name, cards, wanted in [*parts, ("the stock", stock, spec.stock_size)]:
        cards = rules.trick_rules.read_dealt(cards, name)
        if len(cards) != wanted:
            raise InvalidDeal(f"{name} must have {wanted} cards, not {len(cards)}")
        for card in cards:
            if has(dealt, card):
                raise InvalidDeal(f"{rules.deck.name(card_or_none(card))} is dealt twice")
            add(&dealt, card)
            order[size] = card
            size += 1
    return 0


cdef bint read_written_deal(RuleSet rules, object hands, object stock, uint8_t* order) except -1:
    """Like read_deal(), for lists of canonical names. It returns False for anything else."""
    cdef Bits left = rules.spec.deck
    cdef int seat, card, size
    if type(hands) is not list or len(hands) != rules.spec.players:
        return False
    for seat, names in enumerate([*hands, stock]):
        size = rules.spec.hand_size if seat < rules.spec.players else rules.spec.stock_size
        if type(names) is not list or len(names) != size:
            return False
        for name in <list>names:
            card = move_written_as(rules, name)
            if card >= CARD_COUNT or not has(left, card):
                return False
            remove(&left, card)
            order[0] = card
            order += 1
    return True


cdef inline Game new_game(type kind, RuleSet rules, const State* state):
    cdef Game game = Game.__new__(Game) if kind is Game else Game.__new__(kind)
    game.rule_set = rules
    game.state = state[0]
    return game


cdef Game game_at(RuleSet rules, const State* state):
    return new_game(Game, rules, state)


cdef Game set_up(Game game, object rules, object seed, object dealer, object carry):
    cdef RuleSet checked = checked_rules(rules)
    cdef int16_t amounts[MAX_PLAYERS]
    cdef Dealing dealing = read_dealing(checked, dealer, carry, amounts)
    cdef State state
    cdef Rng rng
    if seed is None:
        deal_from_system(&checked.spec, &state, dealing)
    else:
        seed_rng(&rng, seed_key(seed))
        deal_shuffled(&checked.spec, &state, &rng, dealing)
    if game.rule_set is not None:
        refuse_second_init(game)
    game.state = state
    game.rule_set = checked
    return game


cdef extern from *:
    """
    #define set_call(kind, function) (((PyTypeObject*)(kind))->tp_vectorcall = (vectorcallfunc)(function))
    """
    void set_call(type kind, object (*function)(type, PyObject**, size_t, PyObject*))
    Py_ssize_t PyVectorcall_NARGS(size_t flagged_count)


cdef object call_game(type kind, PyObject** arguments, size_t flagged_count, PyObject* keywords):
    """What Game(...) runs, though not for a subclass. The usual call needs no tuple and no dict."""
    cdef Py_ssize_t count = PyVectorcall_NARGS(flagged_count)
    cdef tuple names = () if keywords == NULL else <tuple>keywords
    if count + len(names) == 2 and (not names or count and names[0] is SEED):
        return set_up(Game.__new__(Game), <object>arguments[0], <object>arguments[1], None, None)
    given = [<object>arguments[i] for i in range(count + len(names))]
    return type.__call__(kind, *given[:count], **dict(zip(names, given[count:], strict=True)))


cdef enum:
    WHOEVER = -1  # the caller named no seat; NOBODY is a spectator


cdef int check_turn(Game game, int seat) except -1:
    if game.state.phase == OVER:
        raise refusal(Reason.GAME_OVER, (), game.rule_set.deck)
    if seat != WHOEVER and seat != decider_of(&game.rule_set.spec, &game.state):
        key = "spectator" if seat == NOBODY else "dummy" if is_dummy(&game.state, seat) else None
        raise refusal(Reason.OUT_OF_TURN, (), game.rule_set.deck, key=key)
    return 0


def _restore_game(kind, rules, hands, stock, dealer, moves, carry=None):
    if not (isinstance(kind, type) and issubclass(kind, Game)):
        raise wrong_type("a pickled game's class", "Game", kind)
    cdef Game game = Game.from_deal(rules, hands, stock, dealer, carry=carry)
    for move in moves:
        game.play(move)
    return new_game(kind, game.rule_set, &game.state)


@cython.no_gc
cdef class Game(Position):
    """Game(rules, seed=None, *, dealer=None, carry=None)
--

One deal, with every card in it. Hand a player its :meth:`view`, never the game.

    :param rules: the game to play.
    :param seed: any ``int``; the same seed deals the same cards in every release. Without one, the whole
        shuffle comes from the operating system's randomness.
    :param dealer: by default, the one with whom seat 0 is the first to act.
    :param carry: by seat, the number that it brings into the deal, in rules with a :class:`Carry`; by default
        all 0.

    Games are equal when their rules, deal and history are. A refused call changes nothing.
    """

    def __init__(self, rules, seed=None, *, dealer=None, carry=None):
        set_up(self, rules, seed, dealer, carry)

    @classmethod
    def from_deal(cls, rules, hands, stock=(), dealer=None, *, carry=None):
        """A game with these hands, by seat, and this stock, in drawing order with any turn-up last.

        With ``Trump.DEALERS_LAST``, the turn-up is the last card listed in the dealer's hand.
        """
        cdef RuleSet checked = checked_rules(rules)
        cdef int16_t amounts[MAX_PLAYERS]
        cdef Dealing dealing = read_dealing(checked, dealer, carry, amounts)
        cdef uint8_t order[CARD_COUNT]
        cdef State state
        read_deal(checked, hands, stock, order)
        deal(&checked.spec, &state, order, dealing)
        return new_game(cls, checked, &state)

    @classmethod
    def from_view(cls, view, seed=None):
        """A game drawn uniformly from the deals and histories that the view's seat cannot tell apart."""
        cdef const Sampler* sampler = sampler_of(checked_view(view))
        cdef State state
        cdef Rng rng
        seed_rng(&rng, seed_key(seed))
        sample_present(sampler, &rng, &state, NULL)
        sample_past(sampler, &rng, &state)
        return new_game(cls, (<Position>view).rule_set, &state)

    @cython.always_allow_keywords(False)
    def legal_moves(self):
        """The moves of the seat to move, as a tuple in the order of ``rules.moves``."""
        cdef const RuleSpec* spec = spec_of(self)
        cdef Bits cards
        if offers_only_cards(spec, &self.state):  # a Bits stays in registers, where a Moves would not
            self.offered.cards = cards = legal_cards(spec, &self.state)
            return card_tuple(cards)
        self.offered = legal_moves(spec, &self.state)
        return move_tuple(self.rule_set, self.offered)

    def play(self, move, /, seat=...):
        """Makes a move: a card, a :class:`Bid`, a :class:`Call`, or the name of any of them.

        A server passes ``seat``, so that a move out of turn is refused before it is looked at. A seat of
        ``None`` is a spectator, whose turn it never is.

        :raises IllegalMove: with the reason and the legal moves.
        """
        cdef const RuleSpec* spec = spec_of(self)
        cdef int mover = WHOEVER
        cdef int number
        if seat is not ...:
            mover = NOBODY if seat is None else read_seat(spec, seat, "seat")
            check_turn(self, mover)
        if Py_TYPE(move) == <PyTypeObject*>CARD and has(spec.deck, (<_Card>move).id):
            number = (<_Card>move).id
        elif (number := own_call(self.rule_set, move)) == NO_SUCH_CALL:
            number = read_move(self.rule_set, move, self.state.phase, legal_moves(spec, &self.state))
            # Reading a name runs Python code, so another thread may have moved meanwhile.
            check_turn(self, mover)
        if not has_move(self.offered, number) and not is_legal(spec, &self.state, number):
            raise refuse_move(self.rule_set, &self.state, number)
        self.offered = card_moves(nothing())
        play(spec, &self.state, number)

    def undo(self):
        """Takes back the last move, and returns it."""
        cdef const RuleSpec* spec = spec_of(self)
        cdef State later = self.state
        cdef uint8_t moves[MAX_MOVES]
        cdef int size = list_history(spec, &later, moves)
        cdef int i
        if not size:
            raise TrickcoreError(Message("refusal.nothing_to_undo"))
        self.offered = card_moves(nothing())
        rewind(spec, &later, &self.state)
        for i in range(size - 1):
            play(spec, &self.state, moves[i])
        return move_object(self.rule_set, moves[size - 1])

    def copy(self):
        """An independent game in the same position."""
        spec_of(self)
        cdef Game twin = new_game(<type>Py_TYPE(self), self.rule_set, &self.state)
        if type(self) is not Game:
            copy_state(self, twin)
        return twin

    def view(self, seat):
        """What the seat knows, as a :class:`View`. A seat of ``None`` is a spectator."""
        cdef const RuleSpec* spec = spec_of(self)
        return view_of(self.rule_set, &self.state, NOBODY if seat is None else read_seat(spec, seat, "seat"))

    def hand(self, seat):
        """The cards that the seat holds."""
        return card_set(self.state.hands[read_seat(spec_of(self), seat, "seat")])

    @property
    def stock(self):
        """The cards not yet drawn, in drawing order; or those that are left out."""
        cdef int size = stock_left(spec_of(self), &self.state)
        return moves_at(self.rule_set, &self.state.stock[self.state.drawn], size)

    @property
    def history(self):
        """Every move so far, in order."""
        spec_of(self)
        return history_of(self.rule_set, &self.state)

    @staticmethod
    def _as_written(rules, hands, stock, dealer, moves, carry):
        """The game of a record that is just as dumps() writes one, or None. It says nothing of what is
        wrong."""
        cdef RuleSet checked = checked_rules(rules)
        cdef const RuleSpec* spec = &checked.spec
        cdef int16_t amounts[MAX_PLAYERS]
        cdef uint8_t order[CARD_COUNT]
        cdef State state
        cdef int move
        if type(dealer) is not int or type(moves) is not list or not read_written_deal(
            checked, hands, stock, order
        ):
            return None
        try:
            deal(spec, &state, order, read_dealing(checked, dealer, carry, amounts))
        except TrickcoreError:
            return None
        for name in <list>moves:
            move = move_written_as(checked, name)
            if move == NO_SUCH_CALL or not is_legal(spec, &state, move):
                return None
            play(spec, &state, move)
        return game_at(checked, &state)

    def _deal(self):
        """The names of the hands and the stock as dealt, for from_deal()."""
        cdef const RuleSpec* spec = spec_of(self)
        cdef State opening
        rewind(spec, &self.state, &opening)
        hands = [list(card_tuple(opening.hands[seat])) for seat in range(spec.players)]
        if spec.trump_source == TRUMP_DEALERS_LAST:
            hands[opening.dealer].remove(self.turn_up)
            hands[opening.dealer].append(self.turn_up)
        stock = moves_at(self.rule_set, opening.stock, spec.stock_size)
        return [[str(card) for card in hand] for hand in hands], [str(card) for card in stock]

    def __copy__(self):
        return Game.copy(self)

    def __deepcopy__(self, memo, /):
        spec_of(self)
        cdef Game twin = new_game(<type>Py_TYPE(self), self.rule_set, &self.state)
        if type(self) is not Game:
            deep_copy_state(self, twin, memo)
        return twin

    def __eq__(self, other):
        if not isinstance(other, Game):
            return NotImplemented
        return self.rules == other.rules and not memcmp(&self.state, &(<Game>other).state, sizeof(State))

    def __repr__(self):
        return f"<{type(self).__name__}: {describe(self)}>"

    def __getstate__(self):
        return default_state(self)

    def __reduce__(self):
        PyErr_CheckSignals()  # pickling a large Batch runs no Python code that would
        moves = [str(move) for move in self.history]
        arguments = (type(self), self.rules, *self._deal(), self.dealer, moves, self.carry)
        return _restore_game, arguments, None if type(self) is Game else self.__getstate__()


set_call(Game, call_game)
