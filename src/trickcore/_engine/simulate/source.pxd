# Where simulate's games come from: fresh deals, one game, or samples of a view. A game's number alone decides
# its cards and its moves.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy

from trickcore._engine.base.bits cimport CARD_COUNT
from trickcore._engine.base.rng cimport Rng, seed_rng, substream
from trickcore._engine.knowledge.sampler cimport Sampler
from trickcore._engine.rules.deal cimport legal_moves
from trickcore._engine.rules.move_list cimport moves_made_in_stage
from trickcore._engine.rules.moves cimport Moves, pop_move
from trickcore._engine.rules.places cimport THE_STOCK
from trickcore._engine.rules.spec cimport (
    DRAWS, OPEN_HANDS, PARTNERS_LOOK, PLAYING, SHOWN_DRAWS, RuleSpec, steps_between, uses_only
)
from trickcore._engine.rules.state cimport State
from trickcore._engine.simulate.dice cimport MAX_LANES, SLOT_PLAY, RunDice, stage_slot
from trickcore._engine.simulate.quick_tables cimport QuickTables
from trickcore._engine.simulate.tables cimport Pool, PoolGap


cdef struct Source:
    const RuleSpec* spec
    const Sampler* sampler  # or NULL
    uint64_t key
    bint is_fresh
    # The pool is shuffled whole; otherwise each card is given a place, which is quicker for sets.
    bint is_shuffled
    int forced_slot
    int forced_index
    State state  # unless it is fresh
    # Who plays: chance if the tables are NULL, and otherwise Quick. The kernels have their own copy of it.
    const QuickTables* quick
    uint64_t quick_key
    int (*quick_move)(const RuleSpec*, const State*, const QuickTables*, int) noexcept nogil
    # In this many turns of 100, Quick plays a random card, unless its seat is in the mask. Only a search
    # asks for that, and only of the general kernel.
    int slips
    int careful_seats
    Pool pool
    uint8_t cards[CARD_COUNT]  # the pool's, by id


cdef inline bint is_free_play(const RuleSpec* spec) noexcept nogil:
    """Whether the short kernel knows the rules."""
    return uses_only(spec, DRAWS | SHOWN_DRAWS | PARTNERS_LOOK | OPEN_HANDS)


cdef inline void add_gap(Pool* pool, int place, int room, int bin) noexcept nogil:
    pool.gaps[pool.gap_count] = PoolGap(place, room, bin)
    pool.gap_count += room > 0


cdef inline void fill_pool(Source* source, const uint8_t* cards, int size, int bins) noexcept nogil:
    cdef int i
    source.pool.size, source.pool.bin_count = size, bins
    source.is_shuffled = bins < 2 and is_free_play(source.spec)
    memcpy(source.cards, cards, size)
    for i in range(size):
        source.pool.cards[i] = source.spec.action_of[cards[i]]


cdef inline void make_source(
    Source* source, const RuleSpec* spec, const State* game, const Sampler* sampler, uint64_t key
) noexcept nogil:
    """Fills a blank source from a game, a sampler, or neither."""
    cdef int i, bin
    source.spec, source.sampler, source.key, source.forced_slot = spec, sampler, key, -1
    if sampler != NULL:
        source.state = sampler.view
        fill_pool(source, sampler.pool, sampler.pool_size, sampler.bin_count)
        for bin in range(sampler.bin_count):
            for i in range(sampler.gap_count):
                if sampler.bin_of[i] == bin:
                    add_gap(&source.pool, sampler.gaps[i].place, sampler.gaps[i].room, bin)
    elif game != NULL:
        source.state = game[0]
        fill_pool(source, spec.move_of, 0, 0)
    else:
        source.is_fresh = True
        fill_pool(source, spec.move_of, spec.deck_size, 1)
        for i in range(spec.players):
            add_gap(&source.pool, i, spec.hand_size, 0)
        add_gap(&source.pool, THE_STOCK, spec.stock_size, 0)


cdef inline int turns_taken(const RuleSpec* spec, const State* state) noexcept nogil:
    """In card play, counting those that a seat sat out."""
    return state.tricks_done * spec.players + steps_between(spec, state.leader, state.turn)


cdef inline int slot_of_turn(const RuleSpec* spec, const State* state) noexcept nogil:
    if state.phase == PLAYING:
        return SLOT_PLAY + turns_taken(spec, state)
    return stage_slot(state.stage, moves_made_in_stage(spec, state))


cdef inline void force_first_move(Source* source, int move) noexcept nogil:
    """The seat to move has the same legal moves in every sample of its view, so an index stands for one."""
    cdef Moves legal = legal_moves(source.spec, &source.state)
    source.forced_slot = slot_of_turn(source.spec, &source.state)
    while pop_move(&legal) != move:
        source.forced_index += 1


cdef inline RunDice dice_of(const Source* source, uint64_t number) noexcept nogil:
    cdef uint64_t stream = substream(source.key, number // MAX_LANES)
    return RunDice(stream, number % MAX_LANES, source.forced_slot, source.forced_index)


cdef inline int steady_games(const Source* source, uint64_t first) noexcept nogil:
    """For how many games of a run, from that one on, Quick has only its own luck. From one deal it would then
    always play the same game, so there the dice add to its luck in all but the first."""
    return <int>MAX_LANES if source.is_fresh or source.sampler != NULL else first == 0


cdef inline void seed_sample(const Source* source, uint64_t number, Rng* rng) noexcept nogil:
    """For the sampler, which needs a generator."""
    seed_rng(rng, substream(~source.key, number))
