# What Quick makes of a rule set. kernels/quick_tables.h explains the fields.

from libc.stdint cimport int8_t, uint8_t, uint32_t, uint64_t


cdef extern from "simulate/kernels/quick_tables.h" nogil:
    enum:
        CHEAPEST "TC_CHEAPEST"
        RICHEST "TC_RICHEST"
        HIGHEST "TC_HIGHEST"
        ORDER_COUNT "TC_ORDERS"
        ROW_IN_FORCE "TC_ROW_IN_FORCE"
        BEST_OPEN_ROW "TC_BEST_OPEN_ROW"
        MEAN_STRENGTH "TC_MEAN_STRENGTH"
        MOST_STRENGTH "TC_MOST_STRENGTH"
        NEVER "TC_NEVER"
        LUCK_FACTOR "TC_LUCK_FACTOR"

    ctypedef struct CardOrder "tc_order":
        uint8_t[80] place, card_at
        uint8_t[10][2][16] nibble_place

    ctypedef struct CardValues "tc_card_values":
        CardOrder[3] orders
        int8_t[80] worth

    ctypedef struct QuickTables "tc_quick":
        int has_points, has_trick_bids, worth_a_trump, counts_turn_up
        uint8_t[10] small
        uint8_t[80] suit_if_small, is_worth_taking
        uint8_t[32] ranking, avoids_tricks
        uint8_t[8][16] later
        uint8_t[96] ducks_from, ducks_up_to, is_nil, judged_under, needs, needs_to_double
        uint8_t[32][32] meld_appeal
        uint32_t rows, open_rows
        int[8] chooses_row_after
        uint8_t[16] tricks_to_bid
        uint8_t[32][10][2][16] strength
        CardValues* values

    int luck_of_slot "tc_luck_of_slot"(uint64_t key, int slot)
