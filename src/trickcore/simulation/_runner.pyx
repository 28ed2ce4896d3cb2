"""Plays numbered random games with the GIL released. A game's number alone decides how it goes."""

cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.string cimport memset

from trickcore._arguments cimport seed_key, whole
from trickcore._engine.base.interruption cimport Watch
from trickcore._engine.base.rng cimport Rng, seed_rng, substream
from trickcore._engine.knowledge.sampler cimport Sampler, sample_present
from trickcore._engine.rules.score cimport share_of_stake
from trickcore._engine.rules.spec cimport MAX_PLAYERS, RuleSpec
from trickcore._engine.rules.state cimport State
from trickcore._engine.rules.tally cimport Tally, tally_deal
from trickcore._engine.simulate.dispatch cimport (
    MAX_LANES, Block, Kernel, KernelRules, Tier, active_tier, tier_named
)
from trickcore._engine.simulate.kernel_rules cimport kernel_for, write_kernel_rules
from trickcore._engine.simulate.playout cimport PlayoutRng, play_fresh_deal, play_out, seed_playout
from trickcore._position cimport Position, history_of, spec_of
from trickcore.rules.core cimport Rules, checked_rules, move_object
from trickcore.view.core cimport View, sampler_of

from trickcore.errors import wrong_type

cdef enum:
    MAX_CHUNK = 1 << 20
    PARTS = 840  # a payoff is a whole number of these, for any number of players


cdef struct Sums:
    int64_t by_winners[1 << MAX_PLAYERS]
    int64_t points[MAX_PLAYERS]
    int64_t squares[MAX_PLAYERS]
    int64_t payoffs[MAX_PLAYERS]  # in PARTS


cdef inline int64_t in_parts(double payoff) noexcept nogil:
    return <int64_t>(payoff * <int>PARTS + (0.5 if payoff > 0 else -0.5))


@cython.final
cdef class Runner:
    """Threads share one: only call_off() changes it."""

    cdef object source
    cdef Rules rules
    cdef uint64_t key
    cdef bint fresh_deals
    cdef State position
    cdef const Sampler* sampler  # belongs to the source
    cdef const Tier* tier
    cdef Kernel kernel
    cdef KernelRules kernel_rules
    cdef bint is_called_off

    def __cinit__(self, source, seed, str tier=None):
        if isinstance(source, Rules):
            self.rules = checked_rules(source)
            self.fresh_deals = True
        elif isinstance(source, Position):
            spec_of(source)
            self.rules = (<Position>source).rule_set
            self.position = (<Position>source).state
            self.sampler = sampler_of(source) if isinstance(source, View) else NULL
        else:
            raise wrong_type("what to simulate", "a Rules, a Game or a View", source)
        self.source = source
        self.key = seed_key(seed)
        self.tier = active_tier() if tier is None else tier_named(tier)
        self.kernel = kernel_for(&self.rules.spec, self.tier) if self.fresh_deals else NULL
        if self.kernel != NULL:
            write_kernel_rules(&self.rules.spec, &self.kernel_rules)

    @property
    def kernel_name(self):
        return "plain" if self.kernel == NULL else self.tier.name.decode()

    @property
    def parts(self):
        return PARTS

    def call_off(self):
        """Makes a run() that is stuck on a hard view, in any thread, raise InterruptedError."""
        self.is_called_off = True

    cdef int play_one(self, uint64_t number, State* state, Watch* watch) except -1 nogil:
        cdef const RuleSpec* spec = &self.rules.spec
        cdef uint64_t stream = substream(self.key, number)
        cdef PlayoutRng playout
        cdef Rng rng
        seed_playout(&playout, stream)
        if self.fresh_deals:
            play_fresh_deal(spec, state, &playout)
            return 0
        if self.sampler == NULL:
            state[0] = self.position
        else:
            seed_rng(&rng, ~stream)
            sample_present(self.sampler, &rng, state, watch)
        play_out(spec, state, &playout)
        return 0

    cdef void play_block(self, uint64_t first, Block* block) noexcept nogil:
        cdef PlayoutRng playout[MAX_LANES]
        cdef uint64_t key = self.key
        cdef int lane
        for lane in range(self.tier.lanes):
            seed_playout(&playout[lane], substream(key, first + lane))
        self.kernel(&self.kernel_rules, <const uint32_t*>playout, block)

    cdef int sum_plain(self, uint64_t first, int games, Sums* sums) except -1 nogil:
        cdef const RuleSpec* spec = &self.rules.spec
        cdef Watch watch = Watch(0, &self.is_called_off)
        cdef Tally tally
        cdef State state
        cdef int i, seat
        for i in range(games):
            self.play_one(first + i, &state, &watch)
            tally_deal(spec, &state, &tally)
            sums.by_winners[tally.winners] += 1
            for seat in range(spec.players):
                sums.points[seat] += tally.totals[seat]
                sums.squares[seat] += tally.totals[seat] * tally.totals[seat]
                sums.payoffs[seat] += in_parts(tally.payoffs[seat])
        return 0

    cdef void sum_blocks(self, uint64_t first, int games, Sums* sums) noexcept nogil:
        cdef Block block
        cdef int done = 0
        cdef int used, lane, seat, winners
        cdef int64_t payoff
        cdef uint32_t points, squares
        while done < games:
            self.play_block(first + done, &block)
            used = min(self.tier.lanes, games - done)
            done += used
            for lane in range(used):
                sums.by_winners[block.winners[lane]] += 1
            for seat in range(self.kernel_rules.players):
                points = squares = 0
                for lane in range(used):
                    points += block.totals[seat][lane]
                    squares += block.totals[seat][lane] * block.totals[seat][lane]
                sums.points[seat] += points
                sums.squares[seat] += squares
        for winners in range(1 << self.kernel_rules.players):
            for seat in range(self.kernel_rules.players if sums.by_winners[winners] else 0):
                payoff = in_parts(share_of_stake(&self.rules.spec, winners, seat))
                sums.payoffs[seat] += sums.by_winners[winners] * payoff

    def run(self, uint64_t first, games):
        """The draws; then, by seat, the wins and the sums of points, their squares, and payoffs in parts."""
        cdef int count = whole(games, "games", 0, MAX_CHUNK)
        cdef int players = self.rules.spec.players
        cdef int64_t wins[MAX_PLAYERS]
        cdef int seat, winners
        cdef Sums sums
        memset(&sums, 0, sizeof(sums))
        with nogil:
            if self.kernel == NULL:
                self.sum_plain(first, count, &sums)
            else:
                self.sum_blocks(first, count, &sums)
        for seat in range(players):
            wins[seat] = 0
            for winners in range(1 << players):
                wins[seat] += sums.by_winners[winners] * ((winners >> seat) & 1)
        return (
            sums.by_winners[0],
            [wins[seat] for seat in range(players)],
            [sums.points[seat] for seat in range(players)],
            [sums.squares[seat] for seat in range(players)],
            [sums.payoffs[seat] for seat in range(players)],
        )

    def trace(self, uint64_t number):
        """One game's moves, totals and mask of winners, so that tests can hold the tiers equal."""
        cdef const RuleSpec* spec = &self.rules.spec
        cdef Tally tally
        cdef State state
        cdef Block block
        cdef int lane, i
        if self.kernel == NULL:
            self.play_one(number, &state, NULL)
            tally_deal(spec, &state, &tally)
            moves = history_of(self.rules, &state)
            return moves, [tally.totals[i] for i in range(spec.players)], tally.winners
        lane = number % self.tier.lanes
        self.play_block(number - lane, &block)
        moves = tuple([
            move_object(self.rules, spec.move_of[block.moves[i][lane]])
            for i in range(spec.deck_size + spec.players * spec.is_simple_solo)
        ])
        return moves, [block.totals[i][lane] for i in range(spec.players)], block.winners[lane]
