"""Has Quick play out the deals that the search has chosen, on a kernel where one can.

A kernel deals its own cards, but can be told which bin of gaps each goes to. With a bin for each gap, that
fixes the deal, but for the order of a stock. The plain path gives the same endings.
"""

from libc.stdint cimport uint8_t, uint64_t
from libc.stdlib cimport free, malloc

from trickcore._engine.base.bits cimport UNKNOWN, Bits, is_empty, pop_first
from trickcore._engine.base.rng cimport substream
from trickcore._engine.knowledge.sampler cimport Sampler
from trickcore._engine.players.quick.choice cimport quick_move
from trickcore._engine.players.search.hidden_moves cimport has_cards_laid_unseen
from trickcore._engine.rules.places cimport THE_DISCARDS, THE_STOCK
from trickcore._engine.rules.score cimport seats_on_side
from trickcore._engine.rules.spec cimport PLAYING, RuleSpec, auction_makes_sides
from trickcore._engine.rules.state cimport State, cards_at, discards_made, plays_left, stock_left
from trickcore._engine.rules.tally cimport find_next_carry, tally_deal
from trickcore._engine.simulate.dealing cimport deal_from_bins
from trickcore._engine.simulate.dice cimport MAX_LANES, Dice, factor_at, open_dice
from trickcore._engine.simulate.dispatch cimport Tier, active_tier
from trickcore._engine.simulate.kernel_start cimport write_start
from trickcore._engine.simulate.playout cimport play_out
from trickcore._engine.simulate.quick_tables cimport QuickTables
from trickcore._engine.simulate.runs cimport play_placed_block
from trickcore._engine.simulate.source cimport Source, dice_of, force_first_move, make_source
from trickcore._engine.simulate.sums cimport read_lane
from trickcore._engine.simulate.tables cimport KernelRules, workspace_size

cdef enum:
    # Of 100 cards that the other seats play, those that are random. Without any, the search would count on
    # Quick's every habit.
    SLIPS = 12


cdef int careful_seats(const RuleSpec* spec, const State* view, int viewer) noexcept nogil:
    """Those whose cards the viewer chooses. Before card play, its partners too: their slips would be a reason
    to play alone."""
    if view.phase != PLAYING and not auction_makes_sides(spec):
        return seats_on_side(spec, spec.side, spec.side[viewer])
    return 1 << viewer | (view.contract.dummies if viewer == view.contract.soloist else 0)


cdef bint open_playouts(
    QuickPlayouts* playouts, const Sampler* sampler, const QuickTables* quick, const KernelRules* rules,
    uint64_t key
) noexcept nogil:
    cdef const RuleSpec* spec = sampler.spec
    cdef const Tier* tier = active_tier()
    cdef Source* source = &playouts.source
    cdef int i
    make_source(source, spec, NULL, sampler, key)
    source.is_shuffled, source.pool.bin_count = False, source.pool.gap_count
    for i in range(source.pool.gap_count):
        source.pool.gaps[i].bin = i
    source.quick, source.quick_move, source.slips = quick, quick_move, SLIPS
    source.careful_seats = careful_seats(spec, &sampler.view, sampler.viewer)
    # A kernel would choose those cards at random.
    playouts.fits_kernels = rules != NULL and not has_cards_laid_unseen(spec, &sampler.view)
    if not (playouts.fits_kernels and tier.lanes):
        return True
    playouts.lanes.kernel, playouts.lanes.count, playouts.lanes.rules = tier.any_game, tier.lanes, rules
    write_start(source, &playouts.lanes.start)
    playouts.block.used, playouts.block.workspace = tier.lanes, malloc(workspace_size(rules))
    return playouts.block.workspace != NULL


cdef void close_playouts(QuickPlayouts* playouts) noexcept nogil:
    free(playouts.block.workspace)


cdef inline Bits cards_in_place(const RuleSpec* spec, const State* deal, int place) noexcept nogil:
    if place == THE_STOCK:
        return cards_at(&deal.stock[deal.drawn], stock_left(spec, deal))
    return discards_made(spec, deal) if place == THE_DISCARDS else deal.hands[place]


cdef void load_deals(QuickPlayouts* playouts, const State* deals, int size) noexcept nogil:
    cdef const Source* source = &playouts.source
    cdef uint8_t gap_of_card[UNKNOWN + 1]
    cdef Bits cards
    cdef int deal, gap, i
    playouts.deals, playouts.deal_count = deals, size
    for deal in range(size if playouts.fits_kernels else 0):
        for gap in range(source.pool.gap_count):
            cards = cards_in_place(source.spec, &deals[deal], source.pool.gaps[gap].place)
            while not is_empty(cards):
                gap_of_card[pop_first(&cards)] = gap
        for i in range(source.pool.size):
            playouts.bins[deal][i] = gap_of_card[source.cards[i]]


cdef void play_on_kernel(QuickPlayouts* playouts, uint64_t first, int size, Ending* endings) noexcept nogil:
    cdef const Source* source = &playouts.source
    cdef Block* block = &playouts.block
    cdef const uint8_t* bins
    cdef int done = 0
    cdef int lane, i
    while done < size:
        for lane in range(playouts.lanes.count):
            bins = playouts.bins[(done + lane) % playouts.deal_count]
            for i in range(source.pool.size):
                block.bins[i][lane] = bins[i]
        play_placed_block(source, &playouts.lanes, first + done, block)
        for lane in range(min(playouts.lanes.count, size - done)):
            read_lane(source.spec, playouts.lanes.rules.least, block, lane, &endings[done + lane].tally)
        done += playouts.lanes.count


cdef void play_plainly(
    const QuickPlayouts* playouts, uint64_t first, int size, Ending* endings
) noexcept nogil:
    cdef const Source* source = &playouts.source
    cdef State state
    cdef Dice dice
    cdef int lane
    open_dice(&dice, dice_of(source, first))
    for lane in range(size):
        dice.factor = factor_at(lane)[0]
        if playouts.fits_kernels:
            deal_from_bins(source, &dice, playouts.bins[lane % playouts.deal_count], &state)
        else:
            state = playouts.deals[lane % playouts.deal_count]
        play_out(source, first + lane, &state, &dice)
        tally_deal(source.spec, &state, &endings[lane].tally)
        find_next_carry(source.spec, &state, endings[lane].carry)


cdef int play_deals(QuickPlayouts* playouts, int move, int run, int size, Ending* endings) noexcept nogil:
    cdef Source* source = &playouts.source
    cdef int moves = (
        plays_left(source.spec, &source.state) + 8 * (source.spec.stage_count - source.state.stage)
    )
    source.forced_index, source.quick_key = 0, substream(source.key, ~<uint64_t>run)
    force_first_move(source, move)
    if playouts.lanes.kernel != NULL:
        play_on_kernel(playouts, <uint64_t>run * MAX_LANES, size, endings)
    else:
        play_plainly(playouts, <uint64_t>run * MAX_LANES, size, endings)
    # It may not depend on the machine, or the search would.
    return size * (moves + 16) // 10 if playouts.fits_kernels else size * (moves + 6) * 2 // 3
