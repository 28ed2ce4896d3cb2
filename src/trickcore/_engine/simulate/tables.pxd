# What a game kernel reads and writes. kernels/tables.h explains the fields.

from libc.stdint cimport int32_t, int64_t, uint8_t

from trickcore._engine.simulate.dice cimport RunDice


cdef extern from "simulate/kernels/tables.h" nogil:
    enum:
        TC_SOLOIST
        TC_HOLDER
        TC_SUIT_TRUMP
        TC_FIXED_TRUMP
        TC_ANY_CARD
        TC_TRUMPS
        TC_SET_BYTES

    ctypedef struct KernelStage "tc_stage":
        int kind, leads, once, dealer_must_play, dealer_may_not_even, caps_side, names_trump, size
        int word_count, offer_count, lowest_offer, throw_in
        uint8_t[8] role, steps
        uint8_t[96] words
        uint8_t[10] cards, last_resort
        uint8_t[8][10] tiers

    ctypedef struct KernelHolding "tc_holding":
        uint8_t[10] cards, without
        int size, family

    ctypedef struct KernelBan "tc_ban":
        uint8_t[10] cards, until
        int is_on_called_suit, is_on_lead

    ctypedef struct KernelNode "tc_node":
        int op, group, number, row, stride
        int[3] operands
        uint8_t[10] cards

    ctypedef struct KernelRules "tc_rules":
        int players, hand_size, deck_size, trick_count, draw_count, turns_up, shows_dealers_last, opening_card
        int must_follow, must_trump, must_overtrump, highest_key, first_trump_byte
        int excuse, returns_excuse, pays_pip, is_french, excuse_price
        int points_per_trick, last_trick, counts_in_threes, lowest_wins, least
        int has_auction, has_call, pass_word, swap_word, first_meld
        int word_count, stage_count, meld_count, ban_count, node_count, row_count
        uint8_t[8] leader
        uint8_t[16] side, allies
        uint8_t[80] key, suit, points, swap_for, deduction
        uint8_t[10][16] members, allowed, printed
        uint8_t[10][96] stronger
        uint8_t[10][2][16] nibble_points
        uint8_t[10] deck, pips, excuses, last_resort
        uint8_t[96] rank, needs, stock_side, small_value, target
        int32_t[128] value
        uint8_t[96][10] callable
        KernelStage[8] stages
        KernelHolding throw_in
        KernelHolding[32] melds
        KernelBan[5] bans
        KernelNode[256] nodes
        const int* numbers

    cdef struct PoolGap "tc_gap":
        int place, room, bin

    ctypedef struct Pool "tc_pool":
        int size, gap_count, bin_count
        uint8_t[80] cards
        PoolGap[10] gaps

    ctypedef struct Start "tc_start":
        int is_fresh, dealer, stage, stage_moves, turn, first_leader, leader, plays, drawn
        int trump, turn_up, soloist, exchanger, stock_side, called, takers, top_bidder, out_of_auction
        int debtor, creditor
        uint8_t[8] bids, points
        int[8] carry
        uint8_t[160] moves
        uint8_t[80] played, stock
        uint8_t[40] winners
        uint8_t[96] said
        uint8_t[10][10] hands
        uint8_t[8][10] piles
        Pool pool

    ctypedef struct Trace "tc_trace":
        int lane, size
        uint8_t[160] seats, moves

    ctypedef struct Block "tc_block":
        RunDice dice
        int used
        Trace* trace
        void* workspace
        uint8_t[80][64] bins
        uint8_t[8][64] totals
        uint8_t[64] winners
        int64_t[8] scores

    int workspace_size "tc_workspace_size"(const KernelRules* rules)
