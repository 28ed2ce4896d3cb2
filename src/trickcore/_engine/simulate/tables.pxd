# What a game kernel reads and writes. kernels/tables.h explains the fields.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint64_t

from trickcore._engine.simulate.dice cimport RunDice
from trickcore._engine.simulate.quick_tables cimport QuickTables


cdef extern from "simulate/kernels/tables.h" nogil:
    enum:
        TC_SOLOIST, TC_AFTER_SOLOIST, TC_HOLDER, TC_TRUMP_KEY, TC_ANY_CARD, TC_TRUMPS, TC_SET_BYTES, TC_ROWS
        TC_MUST_FOLLOW, TC_MUST_TRUMP, TC_MUST_OVERTRUMP, TC_MUST_WIN, TC_SPARES_PARTNER, TC_JASS
        TC_SWAP_ON_LEAD, TC_SWAP_NEEDS_TRICK

    ctypedef struct KernelCards "tc_cards":
        uint8_t[10] usual
        const uint8_t (*by_row)[32]

    ctypedef struct KernelRanking "tc_ranking":
        uint8_t[80] key, points
        uint8_t[10][16] members, allowed
        uint8_t[10][96] stronger
        uint8_t[10] highest_rank
        uint8_t[10][2][16] nibble_points, nibble_rank

    ctypedef struct KernelProgram "tc_program":
        int start, size

    ctypedef struct KernelStage "tc_stage":
        int kind, leads, names_trump, size, takes_turn_up, keeps_discards, may_pass, is_heard_by_formulas
        int calls_partner, bids_tricks, dealer_may_not_even, caps_side
        int once, dealer_must_play, last_is_stuck, first_bid_wins, first_of_strain, is_ladder, rounds, doubles
        int word_count, offer_count, lowest_offer, throw_in, hold, first_double
        int notes_bidders, has_conditions, conditions_read_bids
        KernelProgram when
        uint8_t[8] role, steps
        uint8_t[96] words, ranks, unusual
        int unusual_count
        uint8_t[10] cards, last_resort
        uint8_t[8][10] tiers

    ctypedef struct KernelHolding "tc_holding":
        KernelCards cards, without
        int size

    ctypedef struct KernelMeld "tc_meld":
        KernelHolding holding
        int in_any_trick, on_lead, binds, trump_value, can_wait
        uint8_t[32] family, is_of_trumps

    ctypedef struct KernelBan "tc_ban":
        KernelCards cards, until
        int is_on_called_suit, is_on_lead

    ctypedef struct KernelNode "tc_node":
        int op, group, number, scored
        int[3] operands
        uint16_t[8] values
        KernelCards cards

    ctypedef struct KernelRules "tc_rules":
        int players, hand_size, deck_size, stock_size, trick_count, draw_count, stock_used
        int has_turn_up, turns_up, turn_up_names_trump, opening_card
        int row_count, ranking_count, first_trump_byte, has_late_duty, may_sit_out
        int excuse, returns_excuse, pays_pip, is_french, excuse_price
        int points_per_trick, last_trick, counts_in_threes, lowest_wins, vulnerable_seats, least
        int auction_makes_sides, has_call, pass_word, swap_word, close_word, first_meld
        int word_count, stage_count, meld_count, ban_count, value_count
        int melds_in_any_trick, has_small_values, reads_held, counts_tricks, counts_points
        KernelProgram score, ends_when
        uint8_t[8] leader
        uint8_t[16] side, allies
        uint8_t[80] suit, swap_for, swap_limits, deduction
        uint8_t[10][16] printed
        uint8_t[10] deck, excuses
        uint8_t[32] ranking, promoted, trump, duty
        KernelCards trumps, top_trump, pips
        uint8_t[96] rank, needs, stock_side, small_value, target, is_alone, selects
        int32_t[128] value
        KernelProgram[96] when
        uint8_t[96][10] callable
        KernelStage[8] stages
        KernelHolding throw_in
        KernelMeld[32] melds
        KernelBan[5] bans
        const int* numbers
        KernelNode* nodes
        KernelRanking* rankings
        uint8_t (*unused_rows)[32]

    cdef struct PoolGap "tc_gap":
        int place, room, bin

    ctypedef struct Pool "tc_pool":
        int size, gap_count, bin_count
        uint8_t[80] cards
        PoolGap[10] gaps

    ctypedef struct Start "tc_start":
        int is_fresh, dealer, stage, stage_moves, turn, opener, first_leader, leader, drawn, turns
        int row, turn_up, first_turn_up, soloist, exchanger, keeper, stock_side, called, takers, sitting_out
        int top_bidder, out_of_auction, passed_rounds, doubles, debtor, creditor, may_end_early, closer
        uint8_t[8] bids, points, points_at_closing, tricks_at_closing
        int[8] carry
        uint8_t[168] moves
        uint8_t[80] played, stock
        uint8_t[40] winners
        uint8_t[96] bidders, said
        uint8_t[32] said_before_closing
        uint8_t[10][10] hands
        uint8_t[8][10] piles, played_by
        uint8_t[10] spares, bound
        Pool pool

    ctypedef struct Trace "tc_trace":
        int lane, size
        uint8_t[1024] seats, moves

    ctypedef struct Block "tc_block":
        RunDice dice
        int used
        const QuickTables* quick
        uint64_t quick_key
        int steady_lanes, slips, careful_seats
        Trace* trace
        void* workspace
        uint8_t[80][64] bins
        uint8_t[8][64] totals
        uint8_t[64] winners
        int64_t[8] score_sums

    int score_in_lane "tc_score_in_lane"(const Block* block, int seat, int lane)
    int workspace_size "tc_workspace_size"(const KernelRules* rules)
