"""Plays a run of numbered games, on a kernel or on the plain path, and adds up their results."""

from libc.stdint cimport uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset

from trickcore._engine.base.interruption cimport Watch
from trickcore._engine.base.rng cimport Rng
from trickcore._engine.knowledge.sampler cimport choose_bins
from trickcore._engine.rules.spec cimport OVER, RuleSpec
from trickcore._engine.rules.state cimport State
from trickcore._engine.simulate.dealing cimport deal_game
from trickcore._engine.simulate.dice cimport MAX_LANES, Dice, factor_at, open_dice
from trickcore._engine.simulate.dispatch cimport Tier
from trickcore._engine.simulate.kernel_start cimport write_start
from trickcore._engine.simulate.pair_playout cimport is_small_pair, score_small_pair
from trickcore._engine.simulate.playout cimport play_out
from trickcore._engine.simulate.source cimport Source, dice_of, seed_sample, steady_games
from trickcore._engine.simulate.sums cimport Sums, add_block, add_deal
from trickcore._engine.simulate.tables cimport Block, KernelRules, workspace_size


cdef bint choose_kernel(
    const Source* source, const Tier* tier, const KernelRules* rules, Lanes* lanes
) noexcept nogil:
    cdef bint needs_tries = source.sampler != NULL and source.sampler.rejection != NULL
    if not tier.lanes or source.state.phase == OVER or needs_tries:
        return False
    lanes.kernel = tier.free_play if source.is_shuffled else tier.any_game
    lanes.count, lanes.rules = tier.lanes, rules
    write_start(source, &lanes.start)
    return True


cdef void play_block(const Source* source, const Lanes* lanes, uint64_t first, Block* block) noexcept nogil:
    cdef Rng rngs[MAX_LANES]
    cdef int i
    if source.pool.bin_count > 1:
        for i in range(block.used):
            seed_sample(source, first + i, &rngs[i])
        choose_bins(source.sampler, rngs, block.used, block.bins[0], MAX_LANES)
        # The other lanes are played too, and so need possible deals.
        for i in range(source.pool.size if block.used < lanes.count else 0):
            memset(&block.bins[i][block.used], block.bins[i][0], lanes.count - block.used)
    play_placed_block(source, lanes, first, block)


cdef void play_placed_block(
    const Source* source, const Lanes* lanes, uint64_t first, Block* block
) noexcept nogil:
    block.dice, block.steady_lanes = dice_of(source, first), steady_games(source, first)
    block.quick, block.quick_key = source.quick, source.quick_key
    block.slips, block.careful_seats = source.slips, source.careful_seats
    lanes.kernel(lanes.rules, &lanes.start, block)


cdef int run_kernel(
    const Source* source, const Lanes* lanes, uint64_t first, int games, Sums* sums
) except -1 nogil:
    cdef Block block
    cdef int done = 0
    block.trace, block.workspace = NULL, malloc(workspace_size(lanes.rules))
    if block.workspace == NULL:
        raise MemoryError
    memset(block.score_sums, 0, sizeof(block.score_sums))
    while done < games:
        block.used = min(lanes.count, games - done)
        play_block(source, lanes, first + done, &block)
        add_block(source.spec, lanes.rules.least, &block, sums)
        done += block.used
    free(block.workspace)
    return 0


cdef int run_plain(const Source* source, uint64_t first, int games, Sums* sums, Watch* watch) except -1 nogil:
    cdef const RuleSpec* spec = source.spec
    cdef uint64_t number
    cdef State state
    cdef Dice dice
    cdef Rng rng
    for number in range(first, first + games):
        if number == first or number % MAX_LANES == 0:
            open_dice(&dice, dice_of(source, number))
        dice.factor = factor_at(number % MAX_LANES)[0]
        deal_game(source, number, &dice, &rng, &state, watch)
        if is_small_pair(spec) and source.quick == NULL and state.phase != OVER:
            score_small_pair(spec, &state, &dice)
        else:
            play_out(source, number, &state, &dice)
        add_deal(spec, &state, sums)
    return 0
