"""Plays numbered games for a Python caller, with the GIL released."""

cimport cython
from libc.math cimport sqrt
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from trickcore._engine.base.interruption cimport Watch, check_for_interruption, report_work
from trickcore._engine.base.rng cimport Rng
from trickcore._engine.knowledge.sampler cimport Sampler, sample_past
from trickcore._engine.knowledge.visibility cimport copy_view
from trickcore._engine.players.quick.choice cimport quick_move
from trickcore._engine.rules.deal cimport play
from trickcore._engine.rules.move_list cimport list_history, moves_made
from trickcore._engine.rules.spec cimport MAX_MOVES, OVER, RuleSpec
from trickcore._engine.rules.state cimport State, decider_of
from trickcore._engine.rules.tally cimport Tally, tally_deal
from trickcore._engine.simulate.dealing cimport deal_game
from trickcore._engine.simulate.dice cimport MAX_LANES, Dice, open_dice
from trickcore._engine.simulate.dispatch cimport Tier, active_tier, tier_named
from trickcore._engine.simulate.playout cimport play_out
from trickcore._engine.simulate.runs cimport Lanes, choose_kernel, play_block, run_kernel, run_plain
from trickcore._engine.simulate.source cimport Source, dice_of, force_first_move, make_source
from trickcore._engine.simulate.sums cimport PARTS, Sums, add_deal, games_won_by, payoff_of, wins_of
from trickcore._engine.simulate.tables cimport Block, KernelRules, Trace, workspace_size
from trickcore._plumbing.arguments cimport seed_key, whole
from trickcore.ai._built_in cimport BuiltIn, ask_callable, check_player
from trickcore.ai._kernel_tables cimport kernel_rules_of
from trickcore.ai._quick cimport ReadyQuick
from trickcore.rules._rule_set cimport RuleSet, checked_rules, move_object, moves_at
from trickcore.view._position cimport Position, read_legal_move, spec_of
from trickcore.view.core cimport View, sampler_of

from trickcore.errors import Reason, TrickcoreError, wrong_type
from trickcore.tricks._refusals import refusal

cdef enum:
    # Games in a few milliseconds: long enough to hide the GIL, short enough for Ctrl-C to feel instant.
    KERNEL_CHUNK = 1 << 15
    PLAIN_CHUNK = 1 << 11
    PLAYER_CHUNK = 1 << 4
    WORK_OF_A_MOVE = 4


@cython.final
cdef class Runner:
    """Threads share one: only call_off() changes it."""

    cdef object origin  # which owns the sampler
    cdef RuleSet rules
    cdef object player  # or None for chance and for Quick, which the source runs itself
    cdef bint has_built_in
    cdef int first_move  # or -1
    cdef Source source
    cdef Lanes lanes
    cdef bint is_called_off
    cdef readonly str kernel_name
    cdef readonly int chunk

    def __cinit__(self, origin, seed, first=None, player=None, str tier_name=None):
        cdef uint64_t key = seed_key(seed)
        self.origin, self.first_move = origin, -1
        if isinstance(origin, RuleSet):
            self.rules = checked_rules(origin)
            make_source(&self.source, &self.rules.spec, NULL, NULL, key)
        elif isinstance(origin, View):
            make_source(&self.source, spec_of(origin), NULL, sampler_of(origin), key)
            self.rules = (<Position>origin).rule_set
        elif isinstance(origin, Position):
            make_source(&self.source, spec_of(origin), &(<Position>origin).state, NULL, key)
            self.rules = (<Position>origin).rule_set
        else:
            raise wrong_type("what to simulate", "a Rules, a Game or a View", origin)
        if first is not None:
            self.force(first)
        self.kernel_name, self.chunk = "plain", PLAIN_CHUNK
        if player is not None:
            self.seat(player)
        if self.player is None:
            self.try_kernel(active_tier() if tier_name is None else tier_named(tier_name))

    cdef int seat(self, object player) except -1:
        cdef ReadyQuick quick
        check_player(player)
        self.has_built_in = isinstance(player, BuiltIn)
        self.player = (<BuiltIn>player).ready_for(self.rules) if self.has_built_in else player
        if isinstance(self.player, ReadyQuick):
            quick, self.player = self.player, None
            self.source.quick, self.source.quick_key = quick.tables, quick.key
            self.source.quick_move = quick_move
        else:
            self.chunk = PLAYER_CHUNK
        return 0

    cdef int force(self, object first) except -1:
        cdef const State* state = &self.source.state
        if self.source.is_fresh:
            raise TrickcoreError("first needs a Game or a View, since fresh deals differ in their moves")
        cdef const Sampler* sampler = self.source.sampler
        if sampler != NULL and state.phase != OVER and sampler.viewer != decider_of(self.source.spec, state):
            raise refusal(Reason.OUT_OF_TURN, (), self.rules.deck)
        self.first_move = read_legal_move(self.rules, state, first)
        force_first_move(&self.source, self.first_move)
        return 0

    cdef int try_kernel(self, const Tier* tier) except -1:
        cdef const KernelRules* tables = kernel_rules_of(self.rules)
        if tables != NULL and choose_kernel(&self.source, tier, tables, &self.lanes):
            self.kernel_name, self.chunk = tier.name.decode("ascii"), KERNEL_CHUNK
        return 0

    def call_off(self):
        """Makes a long run(), in any thread, raise InterruptedError."""
        self.is_called_off = True

    cdef int ask_player(self, const State* state, Watch* watch) except -1 nogil:
        cdef State view
        report_work(watch, WORK_OF_A_MOVE)
        if self.has_built_in:
            copy_view(self.source.spec, state, decider_of(self.source.spec, state), &view)
            return (<BuiltIn>self.player).choose(self.source.spec, &view, watch)
        with gil:
            check_for_interruption(watch)
            return ask_callable(self.player, self.rules, state)

    cdef int play_one(self, uint64_t number, State* opening, State* state, Watch* watch) except -1 nogil:
        cdef Dice dice
        cdef Rng rng
        open_dice(&dice, dice_of(&self.source, number))
        deal_game(&self.source, number, &dice, &rng, opening, watch)
        if self.source.sampler != NULL:
            sample_past(self.source.sampler, &rng, opening)  # a player may reason from what it drew
        state[0] = opening[0]
        if self.player is None:
            play_out(&self.source, number, state, &dice)
        elif self.first_move >= 0:
            play(self.source.spec, state, self.first_move)
        while state.phase != OVER:
            play(self.source.spec, state, self.ask_player(state, watch))
        return 0

    cdef int add_up(self, uint64_t first, int games, Sums* sums) except -1:
        cdef Watch watch = Watch(0, &self.is_called_off)
        cdef State opening, state
        cdef int i
        if self.lanes.kernel != NULL and first % MAX_LANES:
            raise ValueError(f"a kernel's run must begin at a multiple of {<int>MAX_LANES}")
        with nogil:
            if self.lanes.kernel != NULL:
                run_kernel(&self.source, &self.lanes, first, games, sums)
            elif self.player is None:
                run_plain(&self.source, first, games, sums, &watch)
            else:
                for i in range(games):
                    self.play_one(first + i, &opening, &state, &watch)
                    add_deal(self.source.spec, &state, sums)
        return 0

    def results(self, uint64_t first, games):
        """Each game's mask of winners, totals and payoffs."""
        cdef int count = whole(games, "games", 0, self.chunk)
        cdef int players = self.source.spec.players
        cdef bytearray memory = bytearray(count * sizeof(Tally))
        cdef Tally* tallies = <Tally*><char*>memory
        cdef Sums sums
        memset(&sums, 0, sizeof(sums))
        sums.results = tallies
        self.add_up(first, count, &sums)
        return [
            (tallies[i].winners, list(tallies[i].totals)[:players], list(tallies[i].payoffs)[:players])
            for i in range(count)
        ]

    def run(self, uint64_t first, games):
        """The draws; then, for each seat, its wins and its sums of points, their squares, and payoffs."""
        cdef const RuleSpec* spec = self.source.spec
        cdef Sums sums
        cdef int i
        memset(&sums, 0, sizeof(sums))
        self.add_up(first, whole(games, "games", 0, self.chunk), &sums)
        cdef list found = [games_won_by(&sums, 0)]
        for i in range(spec.players):
            found += (wins_of(spec, &sums, i), sums.points[i], sums.squares[i], payoff_of(spec, &sums, i))
        return found

    def summarise(self, games, list sums not None):
        """The fields of Stats, from what run() gave or from the sums of several runs."""
        cdef list means = [], deviations = [], payoffs = []
        cdef Py_ssize_t i
        parts = games * <int>PARTS
        for i in range(1, len(sums) - 3, 4):
            points = sums[i + 1]
            means.append(points / games)
            deviations.append(sqrt(games * sums[i + 2] - points * points) / <double>games)
            payoffs.append(sums[i + 3] / parts)
        wins = tuple(sums[1::4])
        return games, sums[0], wins, tuple(means), tuple(deviations), self.kernel_name, tuple(payoffs)

    def trace(self, uint64_t number):
        """One game's seats, moves, totals and mask of winners, so that tests can hold the tiers equal."""
        return self.trace_plain(number) if self.lanes.kernel == NULL else self.trace_kernel(number)

    cdef tuple trace_plain(self, uint64_t number):
        cdef const RuleSpec* spec = self.source.spec
        cdef Watch watch = Watch(0, NULL)
        cdef uint8_t moves[MAX_MOVES]
        cdef State opening, state
        cdef Tally tally
        cdef int i
        self.play_one(number, &opening, &state, &watch)
        tally_deal(spec, &state, &tally)
        cdef int start = moves_made(spec, &opening)
        cdef list seats = []
        for i in range(start, list_history(spec, &state, moves)):
            seats.append(opening.turn)
            play(spec, &opening, moves[i])
        totals = [tally.totals[i] for i in range(spec.players)]
        return tuple(seats), moves_at(self.rules, &moves[start], len(seats)), totals, tally.winners

    cdef tuple trace_kernel(self, uint64_t number):
        cdef const RuleSpec* spec = self.source.spec
        cdef bytearray workspace = bytearray(workspace_size(self.lanes.rules))
        cdef Trace trace
        cdef Block block
        cdef int i
        memset(&block, 0, sizeof(block))
        trace.lane, trace.size = number % self.lanes.count, 0
        block.used, block.trace, block.workspace = trace.lane + 1, &trace, <char*>workspace
        play_block(&self.source, &self.lanes, number - trace.lane, &block)
        return (
            tuple(trace.seats[:trace.size]),
            tuple([move_object(self.rules, spec.move_of[trace.moves[i]]) for i in range(trace.size)]),
            [block.totals[i][trace.lane] + self.lanes.rules.least for i in range(spec.players)],
            block.winners[trace.lane],
        )
