"""What a Game and a View have in common: everything that the whole table can see."""

cimport cython

from trickcore._arguments cimport refuse_blank, whole
from trickcore._engine.base.bits cimport BID_PLAY, has
from trickcore._engine.rules.play cimport default_dealer, legal_moves
from trickcore._engine.rules.score cimport payoff, side_totals, winning_seats
from trickcore._engine.rules.state cimport (
    BIDDING, DISCARDING, MAX_PLAYERS, NOBODY, OVER, RuleSpec, State, discards_of, hand_size_of, leader_of,
    plays_of, side_of, table_of, winner_of
)
from trickcore.cards.sets cimport card_or_none, card_set
from trickcore.rules.core cimport Rules, move_tuple, moves_at

from trickcore.errors import Reason
from trickcore.rules import Phase, Result, Trick
from trickcore.tricks._refusals import refusal

cdef tuple PHASES = tuple(Phase)


cdef int refuse_blank_position(Position position) except -1:
    return refuse_blank(position)


cdef int read_seat(const RuleSpec* spec, object seat, str name) except -1:
    return whole(seat, name, 0, spec.players - 1)


cdef int read_dealer(const RuleSpec* spec, object dealer) except -1:
    return default_dealer(spec) if dealer is None else read_seat(spec, dealer, "dealer")


cdef object result_of(const RuleSpec* spec, const State* state):
    cdef int totals[MAX_PLAYERS]
    side_totals(spec, state, totals)
    cdef int winners = winning_seats(spec, state, totals)
    return Result(
        tuple([totals[seat] for seat in range(spec.players)]),
        tuple([payoff(spec, winners, seat) for seat in range(spec.players)]),
        tuple([seat for seat in range(spec.players) if (winners >> seat) & 1]),
    )


cdef object refuse_move(Rules rules, const State* state, int move):
    """The error for a move that is not among the legal ones of a seat whose hand is known."""
    legal = move_tuple(legal_moves(&rules.spec, state))
    if state.phase == OVER:
        reason = Reason.GAME_OVER
    elif state.phase == BIDDING:
        reason = Reason.BID_EXPECTED
    elif move >= BID_PLAY:
        reason = Reason.CARD_EXPECTED
    elif state.phase == DISCARDING and has(state.hands[state.turn], move):
        reason = Reason.CANNOT_DISCARD
    else:
        return rules.trick_rules.refuse_card(move, state.hands[state.turn], &state.trick, state.trump, legal)
    return refusal(reason, legal, rules.deck, card_or_none(move))


cdef str describe(Position position):
    """The part of a repr that anybody may see."""
    progress = f"{position.rules.name}, {position.phase.value}, {position.state.move_count} moves made"
    return progress if position.state.phase == OVER else f"{progress}, seat {position.state.turn} to move"


cdef inline const State* state_of(Position position) except NULL:
    spec_of(position)
    return &position.state


cdef inline object seat_or_none(int seat):
    return None if seat == NOBODY else seat


@cython.no_gc
cdef class Position:
    @property
    def rules(self):
        """The :class:`Rules` of the game."""
        spec_of(self)
        return self.rule_set

    @property
    def turn(self):
        """The seat to move, or ``None`` once the deal is over."""
        return seat_or_none(state_of(self).turn)

    @property
    def is_over(self):
        """Whether the deal has ended."""
        return state_of(self).phase == OVER

    @property
    def phase(self):
        """The :class:`Phase` of the deal."""
        return PHASES[state_of(self).phase]

    @property
    def dealer(self):
        """The seat that dealt."""
        return state_of(self).dealer

    @property
    def leader(self):
        """The seat that leads the open trick, or the next one."""
        return state_of(self).leader

    @property
    def soloist(self):
        """The seat that won the bidding, or ``None``."""
        return seat_or_none(state_of(self).soloist)

    def side(self, seat):
        """The number of the seat's side. A soloist is side 0 and the allies side 1; before there is a
        soloist, the answer is ``None``."""
        cdef const RuleSpec* spec = spec_of(self)
        cdef int number = read_seat(spec, seat, "seat")
        return None if spec.bidding and self.state.soloist == NOBODY else side_of(spec, &self.state, number)

    @property
    def trump(self):
        """The trump :class:`Suit`, or ``None``."""
        cdef int trump = state_of(self).trump
        return self.rule_set.trick_rules.trump_suit(trump)

    @property
    def turn_up(self):
        """The card that named the trump suit, even after it has been drawn or played; or ``None``."""
        return card_or_none(state_of(self).turn_up)

    @property
    def table(self):
        """The cards of the open trick, in the order played."""
        return moves_at(table_of(state_of(self)), self.state.trick.size)

    @property
    def tricks(self):
        """The finished tricks, each a :class:`Trick`."""
        cdef const RuleSpec* spec = spec_of(self)
        cdef State state = self.state  # a copy, since making a Trick lets other threads run
        cdef int i
        return tuple([
            Trick(
                leader_of(spec, &state, i),
                moves_at(plays_of(spec, &state) + i * spec.players, spec.players),
                winner_of(&state, i),
            )
            for i in range(state.tricks_done)
        ])

    def captured(self, seat):
        """The seat's own pile, without discards."""
        return card_set(self.state.piles[read_seat(spec_of(self), seat, "seat")])

    @property
    def discards(self):
        """The soloist's discards, less any pip paid from them. Other seats see them when the deal ends."""
        return card_set(discards_of(spec_of(self), &self.state))

    @property
    def points(self):
        """By seat, the total of that seat's side so far. A view counts only the discards it has seen."""
        cdef const RuleSpec* spec = spec_of(self)
        cdef int totals[MAX_PLAYERS]
        side_totals(spec, &self.state, totals)
        return tuple([totals[seat] for seat in range(spec.players)])

    @property
    def stock_size(self):
        """The number of cards left in the stock, counting a turn-up."""
        return spec_of(self).stock_size - self.state.drawn

    @property
    def hand_sizes(self):
        """By seat, the number of cards held."""
        cdef const RuleSpec* spec = spec_of(self)
        return tuple([hand_size_of(spec, &self.state, seat) for seat in range(spec.players)])

    @property
    def result(self):
        """The :class:`Result`, or ``None`` until the deal is over."""
        return result_of(spec_of(self), &self.state) if state_of(self).phase == OVER else None
