"""View: an immutable snapshot of what one seat knows."""

cimport cython
from libc.stdint cimport int16_t, uint8_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcmp

from trickcore._engine.base.bits cimport UNKNOWN, Bits, is_empty, minus, nothing, only
from trickcore._engine.knowledge.assumptions cimport Assumptions
from trickcore._engine.knowledge.observation cimport MAX_OBSERVATION, Layout, lay_out, observe
from trickcore._engine.knowledge.open_state cimport HiddenLayout, lay_out_hidden
from trickcore._engine.knowledge.sampler cimport Sampler, free_sampler, new_sampler
from trickcore._engine.knowledge.visibility cimport fill_view, list_seen_history, unplaced_cards, unseen_cards
from trickcore._engine.rules.deal cimport Dealing, legal_moves
from trickcore._engine.rules.hands cimport dealt_hands
from trickcore._engine.rules.move_list cimport list_history
from trickcore._engine.rules.moves cimport Moves, has_moves, pop_move
from trickcore._engine.rules.score cimport lead_of
from trickcore._engine.rules.spec cimport (
    CARRY, FORMULA, MAX_MOVES, MAX_PLAYERS, NOBODY, PARTNERS_LOOK, RuleSpec, uses
)
from trickcore._engine.rules.state cimport State, decider_of, is_thrown_in
from trickcore._engine.rules.tally cimport values_of_node
from trickcore._engine.simulate.dispatch cimport active_tier
from trickcore._plumbing.arguments cimport pickled_dict, pickled_parts, whole
from trickcore.cards.sets cimport card_set
from trickcore.rules._rule_set cimport RuleSet, checked_rules, move_tuple, moves_at
from trickcore.view._assuming cimport add_assumptions, listed_assumptions
from trickcore.view._following cimport follow, open_view
from trickcore.view._narration cimport narrate
from trickcore.view._position cimport Position, describe, read_dealing, read_seat, spec_of

from trickcore._plumbing.optional import require_numpy
from trickcore.errors import TrickcoreError, wrong_type
from trickcore.view._event_notes import add_notes
from trickcore.view._prompt import prompt_of
from trickcore.view._score_sheet import score_sheet_of
from trickcore.view._steps import steps_in


cdef inline View new_view(RuleSet rules, int viewer):
    cdef View view = View.__new__(View)
    view.rule_set = rules
    view.viewer = viewer
    return view


cdef View view_of(RuleSet rules, const State* state, int viewer):
    cdef View view = new_view(rules, viewer)
    fill_view(&rules.spec, state, viewer, &view.state)  # a new object is all zeros
    return view


cdef View checked_view(object view):
    if not isinstance(view, View):
        raise wrong_type("view", "a View, such as game.view(seat)", view)
    spec_of(<View>view)
    return <View>view


cdef const Sampler* sampler_of(View view) except NULL:
    if view.sampler == NULL:
        view.sampler = new_sampler(spec_of(view), &view.state, view.viewer, view.assumed)
        if view.sampler == NULL:
            raise MemoryError
    return view.sampler


cdef bytes packed(Bits cards):
    return card_set(cards).bits.to_bytes(10, "little")


cdef bytes packed_assumptions(View view):
    return b"" if view.assumed == NULL else (<const char*>view.assumed)[:sizeof(Assumptions)]


def _layout_of(rules):
    """The layout's version, and where each part starts."""
    cdef const RuleSpec* spec = &checked_rules(rules).spec
    cdef Layout layout
    lay_out(spec, &layout)
    return spec.layout, layout


def _hidden_layout_of(rules):
    """Where each part that a state adds to an observation starts."""
    cdef const RuleSpec* spec = &checked_rules(rules).spec
    cdef Layout seen
    cdef HiddenLayout hidden
    lay_out(spec, &seen)
    lay_out_hidden(spec, &seen, &hidden)
    return hidden


def _restore_view(rules, seat, hand, turn_up, dealer, steps, turn=None, holds=None, lacks=None, more=None):
    view = View.start(rules, seat, hand, turn_up, dealer, turn=turn, **pickled_dict(more or {}))
    for step in steps:
        if type(step) is tuple and len(step) == 3:
            step += (None,)
        move, drew, shown, turn = pickled_parts(step, 4)
        view = view.after(move, drew, shown=shown, turn=turn)
    return view.assuming(holds, lacks)


@cython.final
@cython.no_gc
cdef class View(Position):
    """What one seat has seen of a deal, and nothing else. Immutable and hashable.

    Get one from :meth:`Game.view`, or follow a game elsewhere with :meth:`start` and :meth:`after`.
    Two views are equal exactly when their seats have seen the same things, and assume the same.
    """

    def __init__(self, *args, **kwargs):
        raise TypeError("a View comes from game.view(seat) or View.start(...)")

    def __dealloc__(self):
        if self.sampler != NULL:
            free_sampler(self.sampler)
        if self.assumed != NULL:
            free(self.assumed)

    @staticmethod
    def start(rules, seat, hand=(), turn_up=None, dealer=None, *, turn=None, carry=None, shown=None):
        """The view of a deal before its first move. A seat of ``None`` is a spectator, who has no hand.

        :param turn: the seat that moves first, if a card that this seat does not hold decides that.
        :param carry: by seat, the number that it brings into the deal.
        :param shown: by seat, each other hand that is open from the start.
        """
        cdef RuleSet checked = checked_rules(rules)
        cdef View view = new_view(checked, NOBODY if seat is None else read_seat(&checked.spec, seat, "seat"))
        cdef int16_t amounts[MAX_PLAYERS]
        cdef Dealing dealing = read_dealing(checked, dealer, carry, amounts)
        open_view(checked, &view.state, view.viewer, hand, turn_up, dealing, shown, turn)
        return view

    def after(self, move, drew=(), *, shown=None, turn=None):
        """The view after the next move, by whoever's turn it is.

        :param move: ``None`` for a discard or a passed card that this seat does not see.
        :param drew: the cards that the move brought into this seat's hand, from the stock or from another
            seat. The turn-up may be left out.
        :param shown: the cards that the move turned up, by seat or under ``None`` for the stock. Cards that
            are drawn face up go under the seat that took them, or all under ``None`` in drawing order. With
            ``partners_look``, the move that empties the stock shows each partner's hand. So does any move
            that opens a hand. A meld's cards may be left out if its word tells which they are.
        :param turn: the seat that moves next, if a card that this seat has not seen decides that.
        :raises IllegalMove: if no deal could have led to it.
        """
        spec_of(self)
        cdef View view = new_view(self.rule_set, self.viewer)
        follow(self.rule_set, &self.state, self.viewer, move, drew, shown, turn, &view.state)
        return view

    def assuming(self, holds=None, lacks=None):
        """The view with more knowledge, such as a partner's signal. Samples, :func:`simulate`, the built-in
        players and advice honour it. It adds to any earlier assumptions, and :meth:`after` drops them all.

        :param holds: by seat, cards that it holds now. The key ``None`` is the stock.
        :param lacks: likewise, cards that it does not hold now. A suit or a rank stands for its cards.
        :raises InvalidDeal: if no deal fits both the view and the assumptions.
        """
        spec_of(self)
        cdef View view = new_view(self.rule_set, self.viewer)
        view.state = self.state
        view.assumed = <Assumptions*>calloc(1, sizeof(Assumptions))
        if view.assumed == NULL:
            raise MemoryError
        if self.assumed != NULL:
            view.assumed[0] = self.assumed[0]
        add_assumptions(self.rule_set, &self.state, holds, lacks, view.assumed)
        return view if any(listed_assumptions(view.assumed)) else self

    def _assumptions(self):
        """The two arguments of assuming() that lead here from the view without any."""
        return listed_assumptions(self.assumed)

    @property
    def seat(self):
        """Whose view this is, or ``None`` for a spectator."""
        spec_of(self)
        return None if self.viewer == NOBODY else self.viewer

    @property
    def hand(self):
        """The seat's own cards."""
        spec_of(self)
        return card_set(nothing() if self.viewer == NOBODY else self.state.hands[self.viewer])

    def legal_moves(self):
        """The seat's moves, in the order of ``rules.moves``; none when it is not this seat's turn."""
        cdef const RuleSpec* spec = spec_of(self)
        if self.viewer != decider_of(spec, &self.state):
            return ()
        return move_tuple(self.rule_set, legal_moves(spec, &self.state))

    def mask(self):
        """For each of ``rules.moves``, whether it is legal, as a NumPy ``bool`` array. It needs NumPy."""
        cdef const RuleSpec* spec = spec_of(self)
        cdef bytearray flags = bytearray(spec.action_count)
        cdef Moves legal
        numpy = require_numpy("A mask")
        if self.viewer == decider_of(spec, &self.state):
            legal = legal_moves(spec, &self.state)
            while has_moves(legal):
                flags[spec.action_of[pop_move(&legal)]] = True
        return numpy.frombuffer(flags, numpy.bool_)

    def known(self, seat):
        """The cards that have been seen to be in that seat's hand."""
        return card_set(self.state.hands[read_seat(spec_of(self), seat, "seat")])

    @property
    def unseen(self):
        """The cards that this seat has not seen at all."""
        return card_set(unseen_cards(spec_of(self), &self.state, self.viewer))

    @property
    def _unplaced(self):
        """The unseen cards, and those that were shown but may since have been discarded."""
        return card_set(unplaced_cards(spec_of(self), &self.state, self.viewer))

    @property
    def _lead(self):
        """In points, over the seats that are not known to be this one's allies."""
        return lead_of(spec_of(self), &self.state, read_seat(spec_of(self), self.seat, "seat"))

    @property
    def history(self):
        """Every move so far, in order, with ``None`` for one that another seat made face down."""
        cdef uint8_t moves[MAX_MOVES]
        cdef int size = list_seen_history(spec_of(self), &self.state, self.viewer, moves)
        return moves_at(self.rule_set, moves, size)

    @property
    def events(self):
        """What the seat saw, in order. Play only appends, so ``events[n:]`` brings a client up to date."""
        told = narrate(self.rules, &self.state, self.viewer)
        add_notes(self, told)
        return told

    def prompt(self, language="en", names=None):
        """What this seat is, and what it must do now and why, in a few sentences. Out of turn, it says whom
        the table is waiting for; at the end, how the deal went.

        :param language: ``"en"``, ``"it"``, ``"es"``, ``"fr"`` or ``"de"``.
        :param names: the players, by seat. This seat is always "you".
        """
        return prompt_of(self, language, names)

    def score_sheet(self, language="en"):
        """How this seat's score came about, as a :class:`ScoreLine` for each label of the formula that gave
        or cost it something. The amounts add up to the score. It is empty until the deal is over."""
        return score_sheet_of(self, language)

    def _values_of_node(self, node):
        """By seat, what one node of the score's program came to."""
        cdef const RuleSpec* spec = spec_of(self)
        cdef int values[MAX_PLAYERS]
        if not (self.is_over and uses(spec, FORMULA)) or is_thrown_in(spec, &self.state):
            raise TrickcoreError("only a deal that a formula has scored has such values")
        values_of_node(spec, &self.state, whole(node, "node", 0, spec.tables.score.size - 1), values)
        return [values[seat] for seat in range(spec.players)]

    @property
    def key(self):
        """The events and any assumptions as bytes: an information-set key for these rules, in one release."""
        cdef const RuleSpec* spec = spec_of(self)
        cdef const State* state = &self.state
        cdef Bits hands[MAX_PLAYERS]
        cdef int i
        cdef uint8_t moves[MAX_MOVES]
        cdef int size = list_history(spec, state, moves)
        key = bytes([self.viewer << 4 | state.dealer, state.first_turn_up, size & 255, size >> 8])
        key += (<const char*>moves)[:size]
        if uses(spec, CARRY):
            key += repr(self.carry).encode()
        if not is_empty(minus(state.shown, only(state.turn_up))) or uses(spec, PARTNERS_LOOK):
            key += bytes([state.contract.leader])
            for i in range(spec.players):
                key += packed(state.hands[i])
        if self.viewer != NOBODY:
            dealt_hands(spec, state, hands)
            key += packed(hands[self.viewer])
        key += bytes([state.stock[i] for i in range(state.drawn) if state.stock[i] != UNKNOWN])
        return key + packed_assumptions(self)

    def observation(self):
        """The view as a NumPy ``uint8`` array: see :func:`observation_layout`. It needs NumPy."""
        cdef const RuleSpec* spec = spec_of(self)
        cdef uint8_t observed[MAX_OBSERVATION]
        cdef Layout layout
        numpy = require_numpy("An observation")
        lay_out(spec, &layout)
        observe(spec, &layout, active_tier().spread, &self.state, self.viewer, observed)
        return numpy.frombuffer(bytearray((<const char*>observed)[:layout.size]), numpy.uint8)

    def __eq__(self, other):
        if not isinstance(other, View):
            return NotImplemented
        return (
            self.rules == other.rules and self.viewer == (<View>other).viewer
            and not memcmp(&self.state, &(<View>other).state, sizeof(State))
            and packed_assumptions(self) == packed_assumptions(other)
        )

    def __hash__(self):
        spec_of(self)
        return hash((<const char*>&self.state)[:sizeof(State)] + packed_assumptions(self)) ^ self.viewer

    def __repr__(self):
        note = "" if self.assumed == NULL else ", with assumptions"
        if self.seat is None:
            return f"<View of a spectator: {describe(self)}{note}>"
        hand = " ".join([self.rules.deck.code(card) for card in self.hand])
        return f"<View of seat {self.viewer}: {describe(self)}, hand {hand or 'empty'}{note}>"

    def __copy__(self):
        return self

    def __deepcopy__(self, memo, /):
        return self

    def __reduce__(self):
        told = narrate(self.rules, &self.state, self.viewer)
        opening, *steps = [tuple(step) for _, step in steps_in(told, self.rules, self.seat)]
        hand, turn_up = list(map(str, told[0].hand)), told[0].turn_up and str(told[0].turn_up)
        start = self.rules, self.seat, hand, turn_up, self.dealer
        more = {"carry": self.carry, "shown": opening[2]}
        return _restore_view, (*start, steps, opening[3], *self._assumptions(), more)
