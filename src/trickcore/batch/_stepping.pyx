"""The loops that move a Batch's rows, without the GIL."""

from cpython.ref cimport PyObject
from libc.stdint cimport int16_t, int64_t, uint64_t, uint8_t
from libc.string cimport memcpy, memset

from trickcore._engine.base.bits cimport CACHE_LINE, Bits, is_empty, out_of_line, pop_first, prefetch
from trickcore._engine.base.interruption cimport Watch, report_work
from trickcore._engine.base.rng cimport Rng, seed_rng, substream
from trickcore._engine.knowledge.observation cimport Layout, Spread, lay_out, observe, write_observation
from trickcore._engine.knowledge.visibility cimport copy_view
from trickcore._engine.rules.card_play cimport awaits_card, legal_cards, play_card
from trickcore._engine.rules.deal cimport Dealing, deal_shuffled, legal_moves, play
from trickcore._engine.rules.moves cimport Moves, card_moves
from trickcore._engine.rules.spec cimport (
    ANY_DUTY, AUCTION, CARRY, DRAWS, EXCHANGE, LEFT_OUT, MAX_PLAYERS, NOBODY, OTHER_LEADER, OVER,
    PIP_FOR_FOOL, THREES, Mechanisms, RuleSpec, call_count, default_dealer, uses, uses_only
)
from trickcore._engine.rules.state cimport State, decider_of
from trickcore._engine.rules.tally cimport Tally, find_next_carry, tally_deal
from trickcore._engine.simulate.dispatch cimport SPREAD_SLACK, active_tier
from trickcore.ai._built_in cimport BuiltIn

from trickcore.errors import TrickcoreError

cdef enum:
    ROWS_AHEAD = 4
    MOST_SKIPPED = 1000  # deals in a row


cdef out_of_line copy_view_of_mover(const RuleSpec* spec, const State* state, State* view) noexcept nogil:
    copy_view(spec, state, decider_of(spec, state), view)


cdef int choose_from_view(
    PyObject* built_in, const RuleSpec* spec, const State* state, Watch* watch
) except -1 nogil:
    cdef State view
    report_work(watch, WORK_OF_A_ROW)
    copy_view_of_mover(spec, state, &view)
    return (<BuiltIn>built_in).choose(spec, &view, watch)


cdef void deal_next(const RuleSpec* spec, Row* row) noexcept nogil:
    cdef int16_t carry[MAX_PLAYERS]
    cdef Dealing dealing = Dealing((default_dealer(spec) + row.deals) % spec.players, NULL)
    cdef Rng rng
    if uses(spec, CARRY):
        find_next_carry(spec, &row.state, carry)
        dealing.carry = carry
    seed_rng(&rng, substream(row.stream, row.deals))
    deal_shuffled(spec, &row.state, &rng, dealing)
    row.deals += 1
    row.unplayed_deals += 1


cdef void keep_ending(Step* step, Py_ssize_t index) noexcept nogil:
    step.endings[step.ending_count].state = step.rows[index].state
    step.endings[step.ending_count].row = index
    step.ending_count += 1


cdef void pay_out(Step* step, Py_ssize_t index) noexcept nogil:
    cdef Tally tally
    cdef int seat
    tally_deal(step.spec, &step.rows[index].state, &tally)
    for seat in range(step.spec.players):
        step.out.rewards[index * step.spec.players + seat] = tally.payoffs[seat]
    step.out.done[index] = True
    keep_ending(step, index)


cdef int play_on(Step* step, Py_ssize_t index) except -1 nogil:
    """Makes the built-in opponents' moves. A deal that ends before the caller's first turn is skipped."""
    cdef Row* row = &step.rows[index]
    cdef PyObject* built_in
    cdef int seat
    while True:
        seat = decider_of(step.spec, &row.state)
        if row.state.phase == OVER:
            if not row.unplayed_deals:
                pay_out(step, index)
                if not step.seating.deals_again:
                    return 0
            elif row.unplayed_deals > MOST_SKIPPED:
                with gil:
                    raise TrickcoreError(f"{<int>MOST_SKIPPED} deals in a row left no move for the caller")
            deal_next(step.spec, row)
        elif not (step.seating.opponents >> seat) & 1:
            row.unplayed_deals = 0
            return 0
        elif step.seating.built_in[seat] != NULL:
            built_in = step.seating.built_in[seat]
            play(step.spec, &row.state, choose_from_view(built_in, step.spec, &row.state, step.watch))
        else:
            step.waiting[step.waiting_count] = index
            step.waiting_count += 1
            return 0


cdef int deal_row(Step* step, Py_ssize_t index) except -1 nogil:
    report_work(step.watch, WORK_OF_A_ROW)
    deal_next(step.spec, &step.rows[index])
    return play_on(step, index)


cdef inline const Row* original_of(const Step* step, Py_ssize_t index) noexcept nogil:
    return &step.uncopied[index if step.order == NULL else step.order[index]]


cdef out_of_line copy_row(Step* step, Py_ssize_t index) noexcept nogil:
    cdef const char* later = <const char*>original_of(step, min(index + ROWS_AHEAD, step.size - 1))
    cdef size_t line
    for line in range(sizeof(Row) // CACHE_LINE + 1):
        prefetch(later + line * CACHE_LINE)
    step.rows[index] = original_of(step, index)[0]


cdef int move_row(Step* step, Py_ssize_t index, int64_t action) except -1 nogil:
    play(step.spec, &step.rows[index].state, step.spec.move_of[action])
    return play_on(step, index)


cdef int move_rows(Step* step, const void* actions) except -1 nogil:
    cdef Py_ssize_t i
    for i in range(step.first, step.end):
        report_work(step.watch, WORK_OF_A_ROW)
        if step.uncopied != NULL:
            copy_row(step, i)
        if (<const int64_t*>actions)[i] != WAIT:
            move_row(step, i, (<const int64_t*>actions)[i])
    return 0


cdef int move_waiting_rows(Step* step, const int64_t* actions) except -1 nogil:
    """A row that has to wait again goes into a place of the list that has already been read."""
    cdef Py_ssize_t count = step.waiting_count
    cdef Py_ssize_t i
    step.waiting_count = 0
    for i in range(count):
        report_work(step.watch, WORK_OF_A_ROW)
        move_row(step, step.waiting[i], actions[i])
    return 0


cdef int abandon_rows(Step* step, const uint8_t* chosen) except -1 nogil:
    cdef Py_ssize_t i
    for i in range(step.size):
        if chosen[i] and not step.out.done[i]:
            if step.rows[i].state.phase != OVER:
                keep_ending(step, i)
            deal_row(step, i)
    return 0


cdef inline void prefetch_row(const Row* row) noexcept nogil:
    """The caller's work between two steps pushes the rows out of the cache."""
    cdef const char* rest = <const char*>&row.state.shown
    cdef int line
    prefetch(row.state.hands)
    prefetch(row.state.piles)
    for line in range(6):  # up to the moves of a long deal
        prefetch(rest + line * CACHE_LINE)


cdef inline int observer_of(const Step* step, const RuleSpec* spec, const State* state) noexcept nogil:
    return step.seating.onlooker if state.turn == NOBODY else decider_of(spec, state)


cdef out_of_line observe_any_row(const Step* step, Py_ssize_t i) noexcept nogil:
    cdef const State* state = &step.rows[i].state
    cdef Layout layout
    lay_out(step.spec, &layout)
    observe(
        step.spec, &layout, active_tier().spread, state, observer_of(step, step.spec, state),
        step.out.observations + i * layout.size,
    )


cdef void write_masks(const RuleSpec* spec, Legal legal, Py_ssize_t size, uint8_t* masks) noexcept nogil:
    cdef Py_ssize_t i
    cdef Bits calls
    if call_count(spec):
        memset(masks, 0, size * spec.action_count)
    active_tier().spread(
        <const uint64_t*>legal.cards, size, &spec.tables.shortcuts.deck, spec.action_count, masks
    )
    for i in range(size if call_count(spec) else 0):
        calls = legal.calls[i]
        while not is_empty(calls):
            masks[i * spec.action_count + spec.deck_size + pop_first(&calls)] = True


cdef inline Py_ssize_t start_of_seam(const Step* step, Py_ssize_t first, Py_ssize_t end) noexcept nogil:
    """A mask is the shorter of a row's outputs."""
    return end if end == step.size else max(end - 1 - SPREAD_SLACK // step.spec.action_count, first)


cdef inline void write_masks_of(const Step* step, Py_ssize_t first, Py_ssize_t end) noexcept nogil:
    cdef Legal legal = legal_after(step.rows, step.size)
    write_masks(
        step.spec, Legal(legal.cards + first, legal.calls + first), end - first,
        step.out.masks + first * step.spec.action_count,
    )


cdef void show_seam(const Step* step, Py_ssize_t first, Py_ssize_t end) noexcept nogil:
    cdef uint8_t spoilt[2][<int>SPREAD_SLACK]
    cdef Layout layout
    cdef Py_ssize_t i
    lay_out(step.spec, &layout)
    cdef uint8_t* next_observation = step.out.observations + end * layout.size
    cdef uint8_t* next_mask = step.out.masks + end * step.spec.action_count
    memcpy(spoilt[0], next_observation, SPREAD_SLACK)
    memcpy(spoilt[1], next_mask, SPREAD_SLACK)
    for i in range(start_of_seam(step, first, end), end):
        observe_any_row(step, i)
    write_masks_of(step, start_of_seam(step, first, end), end)
    memcpy(next_observation, spoilt[0], SPREAD_SLACK)
    memcpy(next_mask, spoilt[1], SPREAD_SLACK)


cdef inline int move_and_show(
    Step* step, const int64_t* actions, int players, int version, Mechanisms needed, Mechanisms allowed
) except -1 nogil:
    """The rules have that many players and that layout, and use all the needed mechanisms and only allowed
    ones. Given as constants, these let the compiler unroll the loops and drop what the rules lack."""
    cdef const RuleSpec* rules = step.spec
    # Local copies cannot change under a store to a byte, so they stay in registers or fold away. That lasts
    # only while no call can see them, so the stages get the original.
    cdef RuleSpec spec = rules[0]
    cdef Outputs out = step.out
    cdef Row* rows = step.rows
    cdef int needs_playing_on = step.seating.opponents | 1 << NOBODY  # a mask of turns
    cdef Spread spread = active_tier().spread
    cdef Py_ssize_t first = step.first
    cdef Py_ssize_t end = step.end
    cdef Py_ssize_t seam = start_of_seam(step, first, end)
    cdef Legal legal = legal_after(rows, step.size)
    cdef Layout layout
    cdef Py_ssize_t i
    cdef Moves moves
    cdef State* state
    cdef int mover
    spec.players = min(players, <int>MAX_PLAYERS)
    spec.layout, spec.mechanisms = version, spec.mechanisms & allowed | needed
    lay_out(&spec, &layout)
    for i in range(first, end + 1):
        if i < end:
            state = &rows[i].state
            prefetch_row(&rows[min(i + ROWS_AHEAD, end - 1)])
            if step.watch != NULL:
                report_work(step.watch, WORK_OF_A_ROW)
                if step.uncopied != NULL:
                    copy_row(step, i)
            if actions != NULL and actions[i] != WAIT:
                if awaits_card(&spec, state):
                    play_card(&spec, state, rules.move_of[actions[i]])
                else:
                    play(rules, state, rules.move_of[actions[i]])
                if (needs_playing_on >> decider_of(&spec, state)) & 1:
                    play_on(step, i)
            if awaits_card(&spec, state):
                moves = card_moves(legal_cards(&spec, state))
            else:
                moves = legal_moves(rules, state)
            legal.cards[i], legal.calls[i] = moves.cards, moves.calls
            out.turns[i] = -1 if state.turn == NOBODY else decider_of(&spec, state)
        # A set that has just been changed in part is slow to read whole, so the observations lag by a row.
        # They are written in order, so each one overwrites the slack of the one before.
        if first < i <= seam:
            state = &rows[i - 1].state
            mover = decider_of(&spec, state) & (MAX_PLAYERS - 1)  # so the compiler knows it is not NOBODY
            if state.turn == NOBODY:
                observe_any_row(step, i - 1)
            else:
                write_observation(
                    &spec, &layout, spread, state, mover, True, out.observations + (i - 1) * layout.size
                )
    write_masks_of(step, first, seam)
    return 0


# Cython cannot give a function an attribute, so C declares these two first.
cdef extern from *:
    """
    static TC_FLATTEN int show_plain_pairs(void* step, const int64_t* actions);
    static TC_FLATTEN int show_exchanging_trios(void* step, const int64_t* actions);
    """


cdef int show_plain_pairs "show_plain_pairs"(void* step, const int64_t* actions) except -1 nogil:
    return move_and_show(<Step*>step, actions, 2, 1, 0, DRAWS)


cdef int show_exchanging_trios "show_exchanging_trios"(void* step, const int64_t* actions) except -1 nogil:
    cdef Mechanisms needed = AUCTION | EXCHANGE | LEFT_OUT | OTHER_LEADER | PIP_FOR_FOOL | ANY_DUTY
    return move_and_show(<Step*>step, actions, 3, 1, needed, needed | THREES)


cdef int show_rows(Step* step, const void* actions) except -1 nogil:
    cdef const RuleSpec* spec = step.spec
    if spec.players == 2 and uses_only(spec, DRAWS):
        return show_plain_pairs(step, <const int64_t*>actions)
    if spec.layout == 1 and uses(spec, EXCHANGE) and uses(spec, ANY_DUTY):
        return show_exchanging_trios(step, <const int64_t*>actions)
    return move_and_show(step, <const int64_t*>actions, spec.players, spec.layout, 0, ~<Mechanisms>0)
