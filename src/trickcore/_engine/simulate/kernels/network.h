/* A network in integers, so that it gives the same answers on every machine.
 *
 * Each part of the cards has its own first layer: the sum of its rows and of the context's. The plain suits'
 * activations are then added together, so that their order means nothing, and go with the trumps' through a
 * few dense layers to a summary. A question adds its rows to its part's activations and splits that in two.
 * The answer is the second half's dot product with the first, once that has met the summary and a rectifier.
 *
 * The widths here are those of a network whose breadth is 1. At a breadth of 2, each is twice as large.
 */
#ifndef TRICKCORE_NETWORK_H
#define TRICKCORE_NETWORK_H

#include <stdint.h>

enum {
    TC_TRUMP_PART = 4, /* after the plain suits */
    TC_PARTS = 5,
    TC_SUMMARY = 64,
    TC_PART_WIDTH = 2 * TC_SUMMARY,
    TC_MAX_WIDTH = 2 * TC_PART_WIDTH, /* which the first dense layer reads */
    TC_MAX_BREADTH = 2,
    TC_LAYERS = 3,
    TC_MAX_INPUTS = 120, /* in one list: every card, the last trick again, and the facts of a part */
    TC_MAX_QUESTION_ROWS = 5,
    TC_ANSWER_DIVISOR = 8,
    TC_WEIGHT_BITS = 10,
    TC_MAX_ACTIVATION = 8191,
    TC_MAX_FACTOR = 4095 /* so that an answer fits 32 bits */
};

static const int TC_WIDTHS[TC_LAYERS + 1] = {TC_MAX_WIDTH, 128, 64, TC_SUMMARY};

enum { TC_CONTEXT, TC_CARD_ROWS, TC_QUESTIONS, TC_TABLES };

typedef struct {
    int breadth;
    const int16_t *tables[TC_TABLES]; /* a row of the context has the plain suits' half, then the trumps' */
    /* weights[input / 2][output][input % 2], and then the bias. No sum can overflow 32 bits. */
    const int16_t *layers[TC_LAYERS];
} tc_network;

/* The rows that are true of a position: a list for each part, and then the context's. */
typedef struct {
    int sizes[TC_PARTS + 1]; /* 0 for a part that has no cards under this trump suit */
    uint16_t rows[TC_PARTS + 1][TC_MAX_INPUTS];
} tc_inputs;

typedef struct {
    uint16_t part; /* TC_PARTS for none */
    uint16_t size;
    uint16_t rows[TC_MAX_QUESTION_ROWS];
} tc_question;

/* The same network in floats, for the trainer; or the slopes of its weights. */
typedef struct {
    int breadth;
    float *tables[TC_TABLES];
    float *layers[TC_LAYERS];     /* weights[input][output], and then the bias */
    float *transposed[TC_LAYERS]; /* weights[output][input]; the slopes have none */
} tc_floats;

enum { TC_MAX_QUESTIONS = 24, TC_WIDEST = TC_MAX_BREADTH * TC_MAX_WIDTH };

/* The units of a layer that are not 0. */
typedef struct {
    int size;
    uint16_t places[TC_WIDEST];
    float values[TC_WIDEST];
} tc_active;

/* What a pass forwards leaves for the pass backwards. */
typedef struct {
    float parts[TC_PARTS][TC_WIDEST / 2];
    float sums[TC_MAX_QUESTIONS][TC_WIDEST / 2];
    tc_active active[TC_LAYERS];
    float answers[TC_MAX_QUESTIONS];
} tc_activations;

#endif
