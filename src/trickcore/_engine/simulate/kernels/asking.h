/* Runs the network of network.h. The includer supplies ROUTINE, INLINE, add_rows() and multiply(), and the
 * compiler vectorises the rest for that instruction set. */
#include <string.h>

#include "network.h"

#define CLIPPED(number, low, high) ((number) < (low) ? (low) : (number) > (high) ? (high) : (number))

static const int16_t NO_ACTIVATIONS[TC_WIDEST] = {0};

INLINE void ask_at(const int breadth, const tc_network *network, const tc_inputs *inputs,
                   const tc_question *questions, int count, int32_t *answers) {
    const int part_width = breadth * TC_PART_WIDTH, summary = breadth * TC_SUMMARY;
    TC_ALIGNED int16_t context[TC_WIDEST], parts[TC_PARTS][TC_WIDEST / 2], signal[TC_WIDEST];
    TC_ALIGNED int32_t sums[TC_WIDEST / 2];
    add_rows(network->tables[TC_CONTEXT], 2 * part_width, inputs->rows[TC_PARTS], inputs->sizes[TC_PARTS],
             NO_ACTIVATIONS, context);
    for (int i = 0; i < TC_PARTS; i++) {
        const int16_t *half = context + part_width * (i == TC_TRUMP_PART);
        add_rows(network->tables[TC_CARD_ROWS], part_width, inputs->rows[i], inputs->sizes[i],
                 inputs->sizes[i] ? half : NO_ACTIVATIONS, parts[i]);
        for (int j = 0; j < part_width; j++) parts[i][j] = CLIPPED(parts[i][j], 0, TC_MAX_ACTIVATION);
    }
    for (int j = 0; j < part_width; j++) {
        int16_t plain = (int16_t)(parts[0][j] + parts[1][j] + parts[2][j] + parts[3][j]);
        signal[j] = plain > TC_MAX_ACTIVATION ? TC_MAX_ACTIVATION : plain;
        signal[part_width + j] = parts[TC_TRUMP_PART][j];
    }
    for (int i = 0; i < TC_LAYERS; i++) {
        size_t size = (size_t)(breadth * TC_WIDTHS[i]);
        size_t width = (size_t)(breadth * TC_WIDTHS[i + 1]) / 64 * 64;
        int32_t low = i + 1 < TC_LAYERS ? 0 : -TC_MAX_ACTIVATION;
        const int16_t *bias = network->layers[i] + size * width;
        for (size_t j = 0; j < width; j++) sums[j] = bias[j] * (1 << TC_WEIGHT_BITS);
        multiply(network->layers[i], signal, (int)size, (int)width, sums);
        for (size_t j = 0; j < width; j++) {
            int32_t scaled = sums[j] >> TC_WEIGHT_BITS;
            scaled = scaled < low ? low : scaled;
            signal[j] = (int16_t)(scaled > TC_MAX_ACTIVATION ? TC_MAX_ACTIVATION : scaled);
        }
    }
    for (int i = 0; i < count; i++) {
        const int16_t *start = questions[i].part < TC_PARTS ? parts[questions[i].part] : NO_ACTIVATIONS;
        add_rows(network->tables[TC_QUESTIONS], part_width, questions[i].rows, questions[i].size, start,
                 context);
        answers[i] = 0;
        for (int first = 0; first < summary; first += TC_SUMMARY) { /* the mean of these, lest it overflow */
            int32_t total = 0;
            for (int j = 0; j < TC_SUMMARY; j++) {
                int16_t activation = (int16_t)(context[first + j] + signal[first + j]);
                int16_t factor = context[summary + first + j];
                activation = CLIPPED(activation, 0, TC_MAX_ACTIVATION);
                factor = CLIPPED(factor, -TC_MAX_FACTOR, TC_MAX_FACTOR);
                total += activation * factor;
            }
            answers[i] += total / breadth;
        }
    }
}

ROUTINE void ask(const tc_network *network, const tc_inputs *inputs, const tc_question *questions, int count,
                 int32_t *answers) {
    if (network->breadth == 1) ask_at(1, network, inputs, questions, count, answers);
    else ask_at(TC_MAX_BREADTH, network, inputs, questions, count, answers);
}
