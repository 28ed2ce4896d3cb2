"""What a Game and a View have in common: everything that the whole table can see."""

cimport cython
from libc.stdint cimport int16_t, uint8_t
from libc.string cimport memset

from trickcore._engine.base.bits cimport CARD_COUNT, UNKNOWN, Bits, has, is_empty, overlap
from trickcore._engine.rules.asides cimport aside_move
from trickcore._engine.rules.bans cimport banned_by, cards_played, is_in_force, must_open
from trickcore._engine.rules.conditions cimport is_word_barred
from trickcore._engine.rules.deal cimport Dealing, legal_moves
from trickcore._engine.rules.hands cimport hand_size_of
from trickcore._engine.rules.holdings cimport satisfies
from trickcore._engine.rules.melds cimport (
    bound_cards, holding_for, is_in_time, is_meld, lacks_lead_for_meld, repeats_meld, spares_of
)
from trickcore._engine.rules.move_list cimport list_history, moves_made
from trickcore._engine.rules.moves cimport FIRST_CALL, Moves, has_move
from trickcore._engine.rules.score cimport side_totals
from trickcore._engine.rules.spec cimport (
    CLOSING, FORMULA, MAX_MOVES, MAX_PLAYERS, NOBODY, OVER, PLAYING, SWAPS, Holding, RuleSpec, call_count,
    default_dealer, uses, word_for
)
from trickcore._engine.rules.state cimport (
    NO_SIDE, State, allied, bid_of, decider_of, discards_of, draws_left, is_closed, is_dummy, is_thrown_in,
    leader_of, play_count, play_of, plays_of, side_of, sits_out, standing_bid, stock_left, table_of,
    trick_size, winner_of
)
from trickcore._engine.rules.swaps cimport card_to_swap, lacks_lead_for_swap, lacks_trick_for_swap
from trickcore._engine.rules.tally cimport Tally, find_next_carry, tally_deal
from trickcore._engine.rules.trick cimport ROWS_PER_TRICK, Ban, playable
from trickcore._plumbing.arguments cimport refuse_blank, whole
from trickcore.cards.sets cimport card_or_none, card_set
from trickcore.rules._rule_set cimport RuleSet, move_object, move_tuple, moves_at, read_move
from trickcore.tricks.core cimport TrickRules

from trickcore._plumbing.pydantic_hooks import record_core_schema, record_json_schema
from trickcore.errors import Reason
from trickcore.rules import Phase, Result, Trick
from trickcore.rules._carry import read_carry
from trickcore.rules._move_names import move_name
from trickcore.rules._stage import Attempt
from trickcore.tricks._refusals import refusal

cdef tuple PHASES = tuple(Phase)


cdef int refuse_blank_position(Position position) except -1:
    return refuse_blank(position)


cdef int read_seat(const RuleSpec* spec, object seat, str name) except -1:
    return whole(seat, name, 0, spec.players - 1)


cdef Dealing read_dealing(RuleSet rules, object dealer, object carry, int16_t* amounts) except *:
    cdef const RuleSpec* spec = &rules.spec
    cdef int seat = default_dealer(spec) if dealer is None else read_seat(spec, dealer, "dealer")
    cdef int i
    if carry is None:
        return Dealing(seat, NULL)
    memset(amounts, 0, MAX_PLAYERS * sizeof(int16_t))
    for i, amount in enumerate(read_carry(carry, rules.definition.carry, rules.definition.lasting_sides)):
        amounts[i] = amount
    return Dealing(seat, amounts)


cdef object result_of(const RuleSpec* spec, const State* state):
    cdef Tally tally
    cdef int seat
    tally_deal(spec, state, &tally)
    return Result(
        tuple([tally.totals[seat] for seat in range(spec.players)]),
        tuple([tally.payoffs[seat] for seat in range(spec.players)]),
        tuple([seat for seat in range(spec.players) if (tally.winners >> seat) & 1]),
    )


cdef tuple scores_of(const RuleSpec* spec, const State* state):
    cdef Tally tally
    cdef int seat
    if not uses(spec, FORMULA):
        return result_of(spec, state).payoffs
    tally_deal(spec, state, &tally)
    return tuple([tally.scores[seat] for seat in range(spec.players)])


cdef tuple history_of(RuleSet rules, const State* state):
    cdef uint8_t moves[MAX_MOVES]
    cdef int size = list_history(&rules.spec, state, moves)
    return moves_at(rules, moves, size)


cdef TrickRules trick_rules_of(RuleSet rules, const State* state):
    return rules.definition.trick_rules[state.contract.play // ROWS_PER_TRICK]


cdef object refuse_meld(RuleSet rules, const State* state, int meld, tuple legal):
    cdef const Holding* holding = holding_for(&rules.spec, state, meld)
    cdef Bits hand = state.hands[state.turn]
    key = None
    if not is_in_time(&rules.spec, state, meld):
        key = "meld_too_late"
    elif lacks_lead_for_meld(&rules.spec, state, meld):
        key = "meld_not_on_lead"
    elif repeats_meld(&rules.spec, state, meld):
        key = "meld_repeated"
    elif overlap(holding.without, hand):
        key = "meld_spoilt"
    elif satisfies(holding, hand, spares_of(&rules.spec, state, state.turn)):
        key = "meld_unplayable"
    name = move_name(move_object(rules, meld), rules.deck)
    return refusal(Reason.CANNOT_MELD, legal, rules.deck, key=key, meld=name)


cdef object refuse_swap(RuleSet rules, const State* state, tuple legal):
    cdef int card = card_to_swap(&rules.spec, state)
    key = None
    if not draws_left(&rules.spec, state):
        key = "swap_closed" if is_closed(state) else "swap_too_late"
    elif card == UNKNOWN:
        key, card = "no_swap_for_card", state.turn_up
    elif lacks_trick_for_swap(&rules.spec, state):
        key = "swap_too_early"
    elif lacks_lead_for_swap(&rules.spec, state):
        key = "swap_not_on_lead"
    return refusal(Reason.CANNOT_SWAP, legal, rules.deck, card_or_none(card), key=key)


cdef object refuse_closing(RuleSet rules, const State* state, tuple legal):
    key = "closed_already" if is_closed(state) else None if draws_left(&rules.spec, state) else "stock_gone"
    return refusal(Reason.CANNOT_CLOSE, legal, rules.deck, key=key)


cdef object refuse_banned(RuleSet rules, const State* state, int card, tuple legal):
    """The error for a card that the duty to follow allows."""
    cdef const RuleSpec* spec = &rules.spec
    cdef const Ban* ban = &play_of(spec, state).bans[0]
    cdef Bits allowed = legal_moves(spec, state).cards
    cdef int called = state.contract.called
    if must_open(spec, play_count(spec, state)):
        return refusal(Reason.MUST_OPEN, legal, rules.deck, card_or_none(card), opening=legal[0])
    while not (
        has(banned_by(spec, ban, called), card) and not overlap(banned_by(spec, ban, called), allowed)
        and is_in_force(ban, &state.trick, state.tricks_done, cards_played(spec, state))
    ):
        ban += 1
    key = "banned_on_first_trick" if not ban.is_on_lead else None if is_empty(ban.until) else "banned_until"
    key = "called_suit" if ban.is_on_called_suit else key
    return refusal(Reason.BANNED, legal, rules.deck, card_or_none(card), key=key)


cdef object attempt_at(RuleSet rules, const State* state, int move, tuple legal):
    cdef const RuleSpec* spec = &rules.spec
    cdef int seat
    return Attempt(
        move=move_object(rules, move),
        legal=legal,
        deck=rules.deck,
        hand=card_set(state.hands[state.turn]),
        turn_up=card_or_none(state.turn_up),
        standing=None if state.top_bidder == NOBODY else move_object(rules, standing_bid(state)),
        doubles=state.contract.doubles,
        side_bid=sum([
            bid_of(spec, state, seat) for seat in range(spec.players) if allied(state, seat, state.turn)
        ]),
        tricks=spec.trick_count,
    )


cdef object refuse_move(RuleSet rules, const State* position, int move):
    """The error for a move that is not among the legal ones of a seat whose hand is known."""
    cdef const RuleSpec* spec = &rules.spec
    cdef State state = position[0]  # a copy, since making the error lets other threads run
    legal = move_tuple(rules, legal_moves(spec, &state))
    if state.phase == OVER:
        return refusal(Reason.GAME_OVER, legal, rules.deck)
    cdef Bits hand = state.hands[state.turn]
    cdef Bits bound = bound_cards(spec, &state)
    if not is_empty(bound) and not (move < CARD_COUNT and has(bound, move)):
        word = move_name(move_object(rules, aside_move(&state, state.aside_count - 1)), rules.deck)
        return refusal(Reason.BOUND_BY_MELD, legal, rules.deck, meld=word)
    if 0 <= move - FIRST_CALL < call_count(spec) and (word_for(spec, move).stages >> state.stage) & 1:
        if is_in_time(spec, &state, move) and is_word_barred(spec, &state, move):
            word = move_name(move_object(rules, move), rules.deck)
            return refusal(Reason.CONDITION_NOT_MET, legal, rules.deck, word=word)
    if state.phase != PLAYING:
        return rules.definition.stages[state.stage]._refusal(attempt_at(rules, &state, move, legal))
    if is_meld(spec, move):
        return refuse_meld(rules, &state, move, legal)
    if uses(spec, SWAPS) and move == spec.swap_move:
        return refuse_swap(rules, &state, legal)
    if uses(spec, CLOSING) and move == spec.close_move:
        return refuse_closing(rules, &state, legal)
    if move >= CARD_COUNT:
        return refusal(Reason.CARD_EXPECTED, legal, rules.deck)
    if is_dummy(&state, state.turn) and not has(hand, move):
        return refusal(Reason.NOT_IN_HAND, legal, rules.deck, card_or_none(move), key="not_in_dummy")
    if has(playable(play_of(spec, &state), &state.trick, hand), move):
        return refuse_banned(rules, &state, move, legal)
    cdef int trump = play_of(spec, &state).trump
    return trick_rules_of(rules, &state).refuse_card(move, hand, &state.trick, trump, legal)


cdef object refuse_action(RuleSet rules, const State* state, object action):
    """Likewise, for an action's number."""
    if 0 <= action < rules.spec.action_count:
        return refuse_move(rules, state, rules.spec.move_of[<int>action])
    legal = move_tuple(rules, legal_moves(&rules.spec, state))
    return refusal(Reason.NO_SUCH_ACTION, legal, rules.deck, last=rules.spec.action_count - 1, action=action)


cdef int read_legal_move(RuleSet rules, const State* state, object move) except -1:
    cdef Moves legal = legal_moves(&rules.spec, state)
    cdef int number = read_move(rules, move, state.phase, legal)
    if not has_move(legal, number):
        raise refuse_move(rules, state, number)
    return number


cdef str describe(Position position):
    """The part of a repr that anybody may see."""
    moves = moves_made(spec_of(position), &position.state)
    progress = f"{position.rules.name}, {position.phase.value}, {moves} moves made"
    return progress if position.state.phase == OVER else f"{progress}, seat {position.turn} to move"


cdef inline const State* state_of(Position position) except NULL:
    spec_of(position)
    return &position.state


cdef inline object seat_or_none(int seat):
    return None if seat == NOBODY else seat


@cython.freelist(32)
@cython.no_gc
cdef class Position:
    @property
    def rules(self):
        """The :class:`Rules` of the game."""
        spec_of(self)
        return self.rule_set

    @property
    def turn(self):
        """The seat that chooses the next move, or ``None`` once the deal is over."""
        return seat_or_none(decider_of(spec_of(self), &self.state))

    @property
    def on_play(self):
        """The seat whose card is due. It is :attr:`turn`, unless the soloist is to choose a dummy's card."""
        return seat_or_none(state_of(self).turn)

    @property
    def _dummies(self):
        """From the start of card play."""
        return tuple([seat for seat in range(spec_of(self).players) if is_dummy(&self.state, seat)])

    @property
    def is_over(self):
        """Whether the deal has ended."""
        return state_of(self).phase == OVER

    @property
    def _is_thrown_in(self):
        return is_thrown_in(spec_of(self), &self.state)

    @property
    def phase(self):
        """The :class:`Phase` of the deal."""
        return PHASES[state_of(self).phase]

    @property
    def stage(self):
        """The one of ``rules.stages`` that is going on, or ``None`` in card play and after it."""
        cdef const State* state = state_of(self)
        return None if state.phase in (PLAYING, OVER) else self.rule_set.definition.stages[state.stage]

    @property
    def dealer(self):
        """The seat that dealt."""
        return state_of(self).dealer

    @property
    def leader(self):
        """The seat that leads the open trick, or the next one. Where the stages or a card's holder will
        decide that, it is the seat after the dealer until card play begins."""
        return state_of(self).leader

    @property
    def soloist(self):
        """The seat that won the auction, once that has ended; or ``None``."""
        return seat_or_none(state_of(self).contract.soloist)

    @property
    def bids(self):
        """By seat, the value of its last bid, or ``None`` if it has made none. The soloist has the bid that
        won the auction."""
        cdef const RuleSpec* spec = spec_of(self)
        cdef int seat
        return tuple([
            None if self.state.contract.bids[seat] == UNKNOWN else bid_of(spec, &self.state, seat)
            for seat in range(spec.players)
        ])

    @property
    def doubles(self):
        """1 if the standing bid or the contract is doubled, 2 if it is redoubled, and otherwise 0."""
        return state_of(self).contract.doubles

    @property
    def _last_bids(self):
        """By seat, the word of that bid."""
        return moves_at(self.rule_set, state_of(self).contract.bids, spec_of(self).players)

    @property
    def called(self):
        """The card that the soloist called, even after it has been played; or ``None``."""
        return card_or_none(state_of(self).contract.called)

    def side(self, seat):
        """The number of the seat's side. Where an auction makes the sides, the soloist's is 0 and the other
        1. It is ``None`` until it is settled, and in a view for as long as it is secret."""
        cdef int side = side_of(&self.state, read_seat(spec_of(self), seat, "seat"))
        return side if side < NO_SIDE else None

    @property
    def sitting_out(self):
        """The seats that play no cards, since a partner plays alone. The others play to a trick in turn."""
        return tuple([seat for seat in range(spec_of(self).players) if sits_out(&self.state, seat)])

    @property
    def trump(self):
        """The trump :class:`Suit`, or ``None``."""
        cdef int trump = play_of(spec_of(self), &self.state).trump
        return self.rule_set.trick_rules.trump_suit(trump)

    @property
    def trick_rules(self):
        """The :class:`TrickRules` in force: ``rules.trick``, unless an offer has selected others or
        ``follow_after_stock`` has begun."""
        return trick_rules_of(self.rule_set, state_of(self))

    @property
    def turn_up(self):
        """The card that named or proposed the trump suit, even after it has been drawn or played; or
        ``None``. After a swap, it is the card that was given."""
        return card_or_none(state_of(self).turn_up)

    @property
    def _is_turn_up_taken(self):
        """In a stage."""
        return state_of(self).turn_up_taker != NOBODY

    @property
    def table(self):
        """The cards of the open trick, in the order played."""
        return moves_at(self.rule_set, table_of(state_of(self)), self.state.trick.size)

    @property
    def _is_bound(self):
        """Whether the seat to move must play a card of the meld that it has just declared."""
        return not is_empty(bound_cards(spec_of(self), &self.state))

    @property
    def _is_spared(self):
        """Whether a winning partner frees the seat to move from its duty to trump."""
        return bool(state_of(self).trick.is_spared)

    @property
    def tricks(self):
        """The finished tricks, each a :class:`Trick`."""
        cdef const RuleSpec* spec = spec_of(self)
        cdef State state = self.state  # a copy, since making a Trick lets other threads run
        cdef int size = trick_size(spec, &state)
        cdef int i
        return tuple([
            Trick(
                leader_of(&state, i),
                moves_at(self.rule_set, plays_of(spec, &state) + i * size, size),
                winner_of(&state, i),
            )
            for i in range(state.tricks_done)
        ])

    def captured(self, seat):
        """The seat's own pile, without discards."""
        return card_set(self.state.piles[read_seat(spec_of(self), seat, "seat")])

    @property
    def discards(self):
        """The exchange's discards, less any pip paid from them. If they count, other seats see them when the
        deal ends. A stock that counts for a side is here too, from then on."""
        return card_set(discards_of(spec_of(self), &self.state))

    @property
    def points(self):
        """By seat, the total of that seat's side so far. A view counts only the discards that it has seen,
        and adds up only piles that it knows to be on one side."""
        cdef const RuleSpec* spec = spec_of(self)
        cdef int totals[MAX_PLAYERS]
        side_totals(spec, &self.state, totals)
        return tuple([totals[seat] for seat in range(spec.players)])

    @property
    def stock_size(self):
        """The number of cards left in the stock, counting a turn-up."""
        return stock_left(spec_of(self), &self.state)

    @property
    def closed_by(self):
        """The seat that has closed the stock, or ``None``."""
        return seat_or_none(state_of(self).closer)

    @property
    def hand_sizes(self):
        """By seat, the number of cards held."""
        cdef const RuleSpec* spec = spec_of(self)
        return tuple([hand_size_of(spec, &self.state, seat) for seat in range(spec.players)])

    @property
    def result(self):
        """The :class:`Result`, or ``None`` until the deal is over."""
        return result_of(spec_of(self), &self.state) if state_of(self).phase == OVER else None

    @property
    def scores(self):
        """By seat, what goes on the score sheet, or ``None`` until the deal is over. Without a score formula
        they are the payoffs."""
        return scores_of(spec_of(self), &self.state) if state_of(self).phase == OVER else None

    @property
    def carry(self):
        """By seat, the number that it brought into this deal; all 0 in rules with no :class:`Carry`."""
        return tuple([self.state.carry[seat] for seat in range(spec_of(self).players)])

    @property
    def next_carry(self):
        """By seat, the number that it takes into the next deal, or ``None`` until this one is over."""
        cdef const RuleSpec* spec = spec_of(self)
        cdef int16_t carry[MAX_PLAYERS]
        find_next_carry(spec, &self.state, carry)
        return tuple([carry[seat] for seat in range(spec.players)]) if self.state.phase == OVER else None

    @classmethod
    def __get_pydantic_core_schema__(cls, source, handler, /):
        return record_core_schema(cls)

    @classmethod
    def __get_pydantic_json_schema__(cls, schema, handler, /):
        return record_json_schema(cls)
