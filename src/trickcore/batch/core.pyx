"""Batch: many games that step together, seen as arrays."""

cimport cython
from cpython.buffer cimport PyBUF_CONTIG, PyBUF_CONTIG_RO
from cpython.ref cimport PyObject
from libc.stdint cimport int64_t, int8_t, uint64_t, uint8_t
from libc.string cimport memset

from trickcore._arguments cimport (
    pickled_dict, pickled_parts, refuse_blank, refuse_second_init, seed_key, whole
)
from trickcore._array_pool cimport ArrayPool, data_of
from trickcore._built_in cimport BuiltIn
from trickcore._engine.base.bits cimport (
    CACHE_LINE, Bits, flattened, is_empty, out_of_line, pop_first, prefetch
)
from trickcore._engine.base.interruption cimport Watch, check_for_interruption, report_work
from trickcore._engine.base.rng cimport Rng, seed_rng, substream
from trickcore._engine.knowledge.observation cimport Layout, Spread, lay_out, observe
from trickcore._engine.knowledge.visibility cimport copy_view
from trickcore._engine.rules.card_play cimport awaits_card, legal_cards, play_card
from trickcore._engine.rules.deal cimport deal_shuffled, legal_moves, play
from trickcore._engine.rules.moves cimport Moves, card_moves, has_move, moves_of
from trickcore._engine.rules.spec cimport (
    DRAWS, MAX_PLAYERS, SOLO_MECHANISMS, THREES, RuleSpec, call_count, default_dealer, uses_only
)
from trickcore._engine.rules.state cimport OVER, State
from trickcore._engine.rules.tally cimport Tally, tally_deal
from trickcore._engine.simulate.dispatch cimport SPREAD_SLACK, active_tier
from trickcore._position cimport read_seat, refuse_move
from trickcore.game cimport Game, game_at
from trickcore.rules.core cimport Rules, checked_rules

import copyreg
from collections.abc import Mapping

from trickcore._optional import require
from trickcore.ai._players import Expert
from trickcore.errors import InvalidRecord, Reason, TrickcoreError, wrong_type
from trickcore.tricks._refusals import in_row, refusal

cdef enum:
    MAX_GAMES = 1 << 22
    SKIPPED = -1  # in place of an action
    MOST_QUICK_MOVES = 1 << 18  # a step with no more, and no search, ends before Ctrl-C would seem slow
    WORK_OF_A_MOVE = 4
    ROWS_AHEAD = 4


cdef struct Row:
    State state
    uint64_t deals  # dealt so far in this row


cdef struct Legal:
    # By row. They follow the rows in memory, so that a pass over them alone is quick.
    Bits* cards
    Bits* calls


cdef inline Legal legal_after(Row* rows, Py_ssize_t size) noexcept nogil:
    return Legal(<Bits*>(rows + size), <Bits*>(rows + size) + size)


cdef struct Outputs:
    uint8_t* observations
    uint8_t* masks
    int8_t* turns
    float* rewards
    uint8_t* done
    uint8_t* endings  # or NULL: each finished game, as the seat that made the step sees it


cdef struct Step:
    Row* rows  # the batch's own, or a copy that replaces them once the step is done
    const int64_t* actions  # or NULL, to write the outputs only
    Watch* watch  # NULL if the rows are the batch's own and have actions


@cython.final
cdef class Batch:
    """Batch(rules, size, seed=None, *, opponents=None)
--

Many games that step together, with the GIL released. It needs the ``rl`` extra.

    :param rules: the game to play.
    :param size: the number of games, up to 4,194,304.
    :param seed: fixes every deal. A row's deals do not depend on the size or on other rows.
    :param opponents: built-in players by seat. They move inside :meth:`step`, so their turns never show.

    The deal passes on after each game of a row. An array that has been handed out never changes. A step
    that Ctrl-C stops has moved no game.
    """

    cdef Rules rule_set
    cdef object storage  # the array that holds the rows
    cdef Row* rows
    cdef Py_ssize_t size
    cdef uint64_t key
    cdef Layout layout
    cdef dict opponents
    cdef PyObject* player_at[MAX_PLAYERS]  # borrowed from `opponents`
    cdef object numpy
    cdef ArrayPool storage_pool, observation_pool, mask_pool, turn_pool, reward_pool, done_pool
    cdef tuple arrays  # observations, masks and turns
    cdef bint has_quick_steps
    cdef bint busy
    cdef bint is_half_stepped

    def __init__(self, rules, size, seed=None, *, opponents=None):
        cdef Watch watch = Watch(0, NULL)
        cdef Py_ssize_t i
        self.set_up(rules, size, seed_key(seed), opponents)
        try:
            with nogil:
                for i in range(self.size):
                    self.rows[i].deals = 0
                    self.deal(&self.rows[i], i, &watch)
                    report_work(&watch, WORK_OF_A_MOVE)
            self.advance(None)
        finally:
            self.end_set_up()

    cdef int set_up(self, object rules, object size, uint64_t key, object opponents) except -1:
        """Leaves the batch busy, with its rows still to be filled."""
        cdef Rules checked = checked_rules(rules)
        cdef Py_ssize_t count = whole(size, "size", 1, MAX_GAMES)
        if opponents is not None and not isinstance(opponents, Mapping):
            raise wrong_type("opponents", "a mapping from seats to built-in players", opponents)
        cdef dict by_seat = {
            read_seat(&checked.spec, seat, "a seat in opponents"): player
            for seat, player in (opponents or {}).items()
        }
        for player in by_seat.values():
            if not isinstance(player, BuiltIn):
                raise wrong_type("an opponent in a Batch", "Random, Heuristic or Expert", player)
        if len(by_seat) == checked.spec.players:
            raise TrickcoreError("opponents must leave at least one seat free")
        numpy = require("numpy", "rl", "Batch")
        cdef Layout layout
        lay_out(&checked.spec, &layout)
        pools = (
            ArrayPool(numpy, (count, sizeof(Row) + sizeof(Moves)), numpy.uint8),
            ArrayPool(numpy, (count, layout.size), numpy.uint8, SPREAD_SLACK),
            ArrayPool(numpy, (count, checked.spec.action_count), numpy.bool_, SPREAD_SLACK),
            ArrayPool(numpy, (count,), numpy.int8),
            ArrayPool(numpy, (count, checked.spec.players), numpy.float32),
            ArrayPool(numpy, (count,), numpy.bool_),
        )
        storage = (<ArrayPool>pools[0]).new_array()
        has_search = any([isinstance(player, Expert) for player in by_seat.values()])
        if self.rows != NULL:
            refuse_second_init(self)
        self.storage, self.rows = storage, <Row*>data_of(storage, PyBUF_CONTIG)
        self.busy = True
        self.rule_set, self.size, self.key, self.opponents, self.numpy = checked, count, key, by_seat, numpy
        self.has_quick_steps = not has_search and count * (1 + len(by_seat)) <= MOST_QUICK_MOVES
        for seat in range(MAX_PLAYERS):
            self.player_at[seat] = NULL
        for seat, player in by_seat.items():
            self.player_at[seat] = <PyObject*>player
        self.storage_pool, self.observation_pool, self.mask_pool = pools[:3]
        self.turn_pool, self.reward_pool, self.done_pool = pools[3:]
        self.layout = layout
        return 0

    cdef int end_set_up(self) except -1:
        """A set-up that was cut short leaves the batch blank."""
        if self.arrays is None:
            self.rows, self.storage = NULL, None
        self.busy = False
        return 0

    cdef int check_ready(self, bint to_step=False) except -1:
        """A long step leaves the old position whole until its end, so a signal handler may save that."""
        if self.is_half_stepped or (self.busy and (to_step or self.arrays is None)):
            raise RuntimeError("this Batch is in use by another thread")
        if self.arrays is None:
            refuse_blank(self)
        return 0

    cdef int let_opponents_move(self, State* state, Watch* watch) except -1 nogil:
        cdef const RuleSpec* spec = &self.rule_set.spec
        cdef State view
        while state.phase != OVER and self.player_at[state.turn] != NULL:
            copy_view_of_mover(spec, state, &view)
            play(spec, state, (<BuiltIn>self.player_at[state.turn]).choose(spec, &view, watch))
            report_work(watch, WORK_OF_A_MOVE)
        return 0

    cdef int deal(self, Row* row, Py_ssize_t index, Watch* watch) except -1 nogil:
        """Deals until a game lasts to one of the caller's turns."""
        cdef const RuleSpec* spec = &self.rule_set.spec
        cdef Rng rng
        while True:
            seed_rng(&rng, substream(substream(self.key, index), row.deals))
            deal_shuffled(spec, &row.state, &rng, (default_dealer(spec) + row.deals) % spec.players)
            row.deals += 1
            self.let_opponents_move(&row.state, watch)
            if row.state.phase != OVER:
                return 0

    cdef int finish_step(
        self, const Step* step, Py_ssize_t index, int mover, const Outputs* out
    ) except -1 nogil:
        cdef const RuleSpec* spec = &self.rule_set.spec
        cdef State* state = &step.rows[index].state
        cdef uint8_t* ending
        cdef Tally tally
        cdef int seat
        self.let_opponents_move(state, step.watch)
        if state.phase != OVER:
            return 0
        tally_deal(spec, state, &tally)
        for seat in range(spec.players):
            out.rewards[index * spec.players + seat] = tally.payoffs[seat]
        out.done[index] = True
        if out.endings != NULL:
            ending = out.endings + index * self.layout.size
            observe_ending(spec, &self.layout, state, mover, ending)
        return self.deal(&step.rows[index], index, step.watch)

    cdef tuple advance(self, object actions, object endings=None):
        """Allocates first, and takes a long step on a copy, so that a failure changes nothing."""
        cdef bint is_quick = self.has_quick_steps and actions is not None
        storage = self.storage if is_quick or actions is None else self.storage_pool.new_array()
        observations, masks = self.observation_pool.new_array(), self.mask_pool.new_array()
        turns, rewards = self.turn_pool.new_array(), self.reward_pool.new_array()
        done = self.done_pool.new_array()
        cdef tuple arrays = (observations, masks, turns)
        cdef const int64_t* chosen = NULL if actions is None else <int64_t*>data_of(actions, PyBUF_CONTIG_RO)
        cdef Outputs out = Outputs(
            self.observation_pool.latest, self.mask_pool.latest, <int8_t*>self.turn_pool.latest,
            <float*>self.reward_pool.latest, self.done_pool.latest, NULL,
        )
        if endings is not None:
            out.endings = <uint8_t*>data_of(endings, PyBUF_CONTIG)
        cdef Watch watch = Watch(0, NULL)
        cdef Step step = Step(self.rows, chosen, &watch)
        if storage is not self.storage:
            step.rows = <Row*>self.storage_pool.latest
        if is_quick:
            step.watch, self.is_half_stepped = NULL, True
        advance_all(self, step, out)
        if not is_quick:
            check_for_interruption(&watch)
        self.rows, self.storage, self.arrays, self.is_half_stepped = step.rows, storage, arrays, False
        return rewards, done

    cdef int check_actions(self, object actions, object given, bint skip_illegal) except -1:
        cdef const RuleSpec* spec = &self.rule_set.spec
        cdef int64_t* chosen = <int64_t*>data_of(actions, PyBUF_CONTIG)
        cdef Legal allowed = legal_after(self.rows, self.size)
        cdef Py_ssize_t i
        for i in range(self.size):
            if not 0 <= chosen[i] < spec.action_count:
                legal = game_at(self.rule_set, &self.rows[i].state).legal_moves()
                raise in_row(i, refusal(
                    Reason.NO_SUCH_ACTION, legal, self.rule_set.deck, last=spec.action_count - 1,
                    action=given[i],
                ))
            if has_move(moves_of(allowed.cards[i], allowed.calls[i]), spec.move_of[chosen[i]]):
                continue
            if skip_illegal:
                chosen[i] = SKIPPED
            else:
                raise in_row(i, refuse_move(self.rule_set, &self.rows[i].state, spec.move_of[chosen[i]]))
        return 0

    def step(self, actions):
        """Makes one move in every game, and deals the finished ones again.

        :param actions: an index into ``rules.moves`` for each row, of any integer dtype.
        :returns: ``rewards``, each seat's payoff in a game that has just ended, as ``(size, players)``
            ``float32``; and ``done``, as ``(size,)`` ``bool``.
        :raises IllegalMove: naming the first bad row. No game has moved.
        """
        return self.take_step(actions, False, None)[:2]

    def _step_for_env(self, actions, bint skip_illegal):
        """As step(), and also which rows were skipped and the last observation of each finished game."""
        self.check_ready()
        endings = self.observation_pool.new_array()
        rewards, done, taken = self.take_step(actions, skip_illegal, endings)
        return rewards, done, taken == <int>SKIPPED, endings[done]

    cdef tuple take_step(self, object actions, bint skip_illegal, object endings):
        self.check_ready()
        try:
            given = self.numpy.asarray(actions)
        except ValueError:
            raise TrickcoreError(f"actions must have shape ({self.size},), and these are ragged") from None
        if given.dtype.kind not in "iu":
            raise TypeError(f"actions must be integers of at most 64 bits, not {given.dtype}")
        if given.shape != (self.size,):
            raise TrickcoreError(f"actions must have shape ({self.size},), not {given.shape}")
        # A copy, so that no other thread can change an action after it is checked.
        actions = given.astype(self.numpy.int64, order="C")
        self.check_ready(True)
        self.busy = True
        try:
            self.check_actions(actions, given, skip_illegal)
            return (*self.advance(actions, endings), actions)
        finally:
            self.busy = False

    def game(self, index):
        """A copy of the game in that row."""
        self.check_ready()
        cdef Py_ssize_t i = whole(index, "index", 0, self.size - 1)
        self.check_ready()
        return game_at(self.rule_set, &self.rows[i].state)

    @property
    def rules(self):
        """The :class:`Rules` of the games."""
        self.check_ready()
        return self.rule_set

    @property
    def observations(self):
        """``(size, layout.size)`` ``uint8``: each game as the seat to move sees it."""
        self.check_ready()
        return self.arrays[0]

    @property
    def masks(self):
        """``(size, len(rules.moves))`` ``bool``: the legal actions."""
        self.check_ready()
        return self.arrays[1]

    @property
    def turns(self):
        """``(size,)`` ``int8``: the seat to move."""
        self.check_ready()
        return self.arrays[2]

    def __len__(self):
        self.check_ready()
        return self.size

    def __repr__(self):
        return f"<Batch of {len(self)} games of {self.rules.name}>"

    def __reduce__(self):
        self.check_ready()
        rows = [(self.game(i), self.rows[i].deals) for i in range(self.size)]
        return copyreg.__newobj__, (Batch,), (self.rule_set, self.key, dict(self.opponents), rows)

    def __setstate__(self, state, /):
        cdef Game game
        rules, key, opponents, rows = pickled_parts(state, 4)
        rows = [pickled_parts(row, 2) for row in rows]
        saved = [(Game.copy(game), whole(deals, "deals", 1, 1 << 62)) for game, deals in rows]
        has_rules, opponents = isinstance(rules, Rules), pickled_dict(opponents)
        for game, _ in saved:
            if not has_rules or game.rule_set != rules or game.state.phase == OVER or game.turn in opponents:
                raise InvalidRecord("a game of this pickled Batch does not fit it")
        self.set_up(rules, len(saved), seed_key(key), opponents)
        try:
            for i, (game, deals) in enumerate(saved):
                self.rows[i].state = game.state
                self.rows[i].deals = deals
            self.advance(None)
        finally:
            self.end_set_up()


cdef out_of_line copy_view_of_mover(const RuleSpec* spec, const State* state, State* view) noexcept nogil:
    copy_view(spec, state, state.turn, view)


cdef out_of_line observe_ending(
    const RuleSpec* spec, const Layout* layout, const State* state, int seat, uint8_t* ending
) noexcept nogil:
    observe(spec, layout, active_tier().spread, state, seat, ending)


cdef inline void prefetch_row(const Row* row) noexcept nogil:
    """The caller's work between two steps pushes the rows out of the cache."""
    prefetch(row.state.hands)
    prefetch(row.state.piles)
    prefetch(&row.state.shown)
    prefetch(&row.state.turn)
    prefetch(row.state.stock)
    prefetch(row.state.moves)
    prefetch(row.state.moves + <int>CACHE_LINE)


cdef inline void show_row(
    const RuleSpec* spec, const Layout* layout, Spread spread, const Row* row, const Outputs* out,
    Py_ssize_t i
) noexcept nogil:
    """Rows are written in order, so each one overwrites the slack of the one before."""
    cdef int seat = row.state.turn & (MAX_PLAYERS - 1)  # it is never NOBODY, and this tells the compiler
    out.turns[i] = seat
    observe(spec, layout, spread, &row.state, seat, out.observations + i * layout.size)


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


cdef inline int advance_rows(
    Batch batch, Step step, Outputs out, int players, int mechanisms
) except -1 nogil:
    """`mechanisms` has at least those that the rules use."""
    cdef const RuleSpec* rules = &batch.rule_set.spec
    # Local copies cannot change under a store to a byte, so they stay in registers or fold away. That lasts
    # only while no call can see them, so the stages get the original.
    cdef RuleSpec spec = rules[0]
    cdef Spread spread = active_tier().spread
    cdef Py_ssize_t size = batch.size
    cdef Legal legal = legal_after(step.rows, size)
    cdef Layout layout
    cdef Py_ssize_t i
    cdef Moves moves
    cdef Row* row
    cdef int mover
    spec.players = min(players, <int>MAX_PLAYERS)
    spec.mechanisms &= mechanisms
    if mechanisms == SOLO_MECHANISMS:
        spec.is_simple_solo = True
        spec.mechanisms |= SOLO_MECHANISMS & ~THREES
    lay_out(&spec, &layout)
    for i in range(size):
        row = &step.rows[i]
        prefetch_row(&batch.rows[min(i + ROWS_AHEAD, size - 1)])
        if step.watch != NULL:
            report_work(step.watch, WORK_OF_A_MOVE)
            row[0] = batch.rows[i]
        if step.actions != NULL and step.actions[i] != SKIPPED:
            mover = row.state.turn
            if awaits_card(&spec, &row.state):
                play_card(&spec, &row.state, rules.move_of[step.actions[i]])
            else:
                play(rules, &row.state, rules.move_of[step.actions[i]])
            if row.state.phase == OVER or batch.player_at[row.state.turn] != NULL:
                batch.finish_step(&step, i, mover, &out)
        if awaits_card(&spec, &row.state):
            moves = card_moves(legal_cards(&spec, &row.state))
        else:
            moves = legal_moves(rules, &row.state)
        legal.cards[i], legal.calls[i] = moves.cards, moves.calls
        # A set that has just been changed in part is slow to read whole, so the observations lag by a row.
        if i:
            show_row(&spec, &layout, spread, row - 1, &out, i - 1)
    show_row(&spec, &layout, spread, &step.rows[size - 1], &out, size - 1)
    write_masks(rules, legal, size, out.masks)
    return 0


# Constants let the compiler unroll the loops over seats, and drop what these rules lack.
cdef flattened advance_plain_pairs(Batch batch, Step step, Outputs out) except *:
    with nogil:
        advance_rows(batch, step, out, 2, DRAWS)


cdef flattened advance_simple_solos(Batch batch, Step step, Outputs out) except *:
    with nogil:
        advance_rows(batch, step, out, 3, SOLO_MECHANISMS)


cdef int advance_all(Batch batch, Step step, Outputs out) except -1:
    cdef const RuleSpec* spec = &batch.rule_set.spec
    memset(out.rewards, 0, batch.size * spec.players * sizeof(float))
    memset(out.done, 0, batch.size)
    if spec.players == 2 and uses_only(spec, DRAWS):
        advance_plain_pairs(batch, step, out)
    elif spec.is_simple_solo:
        advance_simple_solos(batch, step, out)
    else:
        with nogil:
            advance_rows(batch, step, out, spec.players, -1)
    return 0
