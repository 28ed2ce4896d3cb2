/* The network of asking.h in floats, forwards and backwards, for the trainer. Most activations are 0, so even
 * a dense layer is a sum of a few of its rows. The includer supplies ROUTINE, INLINE, gather_rows() and
 * scatter_rows(), and the compiler vectorises the rest for that instruction set. */
#include <math.h>
#include <string.h>

#include "network.h"

enum { RUN_OF_FLOATS = 64 }; /* every width is a multiple of it */

/* The engine skips activations of 0, so they are pushed down while more than this share are above it. */
static const float MOST_ACTIVE = 0.25f, THRIFT = 0.02f;

/* It also clips an activation at 16 and a factor at 8, and would then answer otherwise than was learnt. So
 * whatever comes near that is pushed back. */
static const float SAFE_ACTIVATION = 10, SAFE_FACTOR = 5, PUSH_BACK = 0.01f;

INLINE float push_back(float value, float safe) {
    float within = value < -safe ? -safe : value;
    within = within > safe ? safe : within;
    return PUSH_BACK * (value - within);
}

INLINE void add_floats(float *restrict sums, const float *restrict row, float factor, size_t width) {
    for (size_t j = 0; j < width / RUN_OF_FLOATS * RUN_OF_FLOATS; j++) sums[j] += factor * row[j];
}

INLINE void list_active(const float *signal, size_t width, tc_active *active) {
    int size = 0;
    for (size_t j = 0; j < width; j++) {
        active->places[size] = (uint16_t)j;
        size += signal[j] > 0;
    }
    for (int i = 0; i < size; i++) active->values[i] = signal[active->places[i]];
    active->size = size;
}

INLINE float dot_product(const float *a, const float *b, size_t width) {
    float sums[RUN_OF_FLOATS] = {0}, total = 0; /* one running total could not be vectorised */
    for (size_t first = 0; first < width; first += RUN_OF_FLOATS)
        for (size_t j = 0; j < RUN_OF_FLOATS; j++) sums[j] += a[first + j] * b[first + j];
    for (size_t j = 0; j < 16; j++) total += (sums[j] + sums[16 + j]) + (sums[32 + j] + sums[48 + j]);
    return total;
}

ROUTINE void forwards(const tc_floats *network, const tc_inputs *inputs, const tc_question *questions,
                      int count, tc_activations *kept) {
    const size_t breadth = (size_t)network->breadth, part_width = breadth * TC_PART_WIDTH;
    const size_t summary = breadth * TC_SUMMARY;
    TC_ALIGNED float context[TC_WIDEST], signal[TC_WIDEST];
    memset(context, 0, 2 * part_width * sizeof(float));
    memset(signal, 0, 2 * part_width * sizeof(float));
    gather_rows(network->tables[TC_CONTEXT], 2 * part_width, inputs->rows[TC_PARTS], NULL,
                inputs->sizes[TC_PARTS], context);
    for (int i = 0; i < TC_PARTS; i++) {
        size_t half = part_width * (i == TC_TRUMP_PART);
        float *part = kept->parts[i];
        memset(part, 0, part_width * sizeof(float));
        if (!inputs->sizes[i]) continue;
        gather_rows(network->tables[TC_CARD_ROWS], part_width, inputs->rows[i], NULL, inputs->sizes[i], part);
        for (size_t j = 0; j < part_width; j++) {
            float sum = part[j] + context[half + j];
            part[j] = sum > 0 ? sum : 0;
        }
        add_floats(signal + half, part, 1, part_width);
    }
    for (int i = 0; i < TC_LAYERS; i++) {
        size_t size = breadth * (size_t)TC_WIDTHS[i], width = breadth * (size_t)TC_WIDTHS[i + 1];
        tc_active *active = &kept->active[i];
        list_active(signal, size, active);
        memcpy(signal, network->layers[i] + size * width, width * sizeof(float));
        gather_rows(network->layers[i], width, active->places, active->values, active->size, signal);
    }
    for (int i = 0; i < count; i++) {
        float *sums = kept->sums[i];
        const tc_question *asked = &questions[i];
        if (asked->part < TC_PARTS) memcpy(sums, kept->parts[asked->part], part_width * sizeof(float));
        else memset(sums, 0, part_width * sizeof(float));
        gather_rows(network->tables[TC_QUESTIONS], part_width, asked->rows, NULL, asked->size, sums);
        for (size_t j = 0; j < summary; j++) {
            float sum = sums[j] + signal[j];
            sums[j] = sum > 0 ? sum : 0;
        }
        kept->answers[i] = dot_product(sums, sums + summary, summary) / (float)(breadth * TC_ANSWER_DIVISOR);
    }
}

/* Where no move is better than another, a policy learns to switch every activation off, and then no slope
 * would get through. Under other rules the choice may matter, so such an answer gets any slope that wakes it.
 * */
INLINE void slopes_of_answer(const float *restrict sums, size_t summary, float answer, float slope,
                             float *restrict slopes) {
    for (size_t j = 0; j < summary; j++) {
        float through = slope * sums[summary + j];
        through = ((sums[j] > 0) | ((answer == 0) & (through < 0))) ? through : 0;
        slopes[j] = through + push_back(sums[j], SAFE_ACTIVATION);
        slopes[summary + j] = slope * sums[j] + push_back(sums[summary + j], SAFE_FACTOR);
    }
}

/* Takes the slopes of a layer's outputs, in `signal` and in `outputs`, and leaves those of its inputs there.
 * */
INLINE void learn_layer(const tc_floats *network, int layer, const tc_active *inputs, float *signal,
                        tc_active *outputs, tc_floats *slopes) {
    size_t size = (size_t)(network->breadth * TC_WIDTHS[layer]);
    size_t width = (size_t)(network->breadth * TC_WIDTHS[layer + 1]);
    TC_ALIGNED float all[TC_WIDEST];
    float push = 0;
    scatter_rows(slopes->layers[layer], width, inputs->places, inputs->values, inputs->size, signal);
    add_floats(slopes->layers[layer] + size * width, signal, 1, width);
    memset(all, 0, size * sizeof(float));
    gather_rows(network->transposed[layer], size, outputs->places, outputs->values, outputs->size, all);
    if ((float)inputs->size > MOST_ACTIVE * (float)size)
        for (int i = 0; i < 16; i++) push += THRIFT / 16 * fabsf(all[inputs->places[i]]);
    memset(signal, 0, size * sizeof(float));
    for (int i = 0; i < inputs->size; i++) {
        outputs->places[i] = inputs->places[i];
        outputs->values[i] = all[inputs->places[i]] + push + push_back(inputs->values[i], SAFE_ACTIVATION);
        signal[inputs->places[i]] = outputs->values[i];
    }
    outputs->size = inputs->size;
}

ROUTINE void backwards(const tc_floats *network, const tc_inputs *inputs, const tc_question *questions,
                       int count, const tc_activations *kept, const float *of_answers, tc_floats *slopes) {
    const size_t breadth = (size_t)network->breadth, part_width = breadth * TC_PART_WIDTH;
    const size_t summary = breadth * TC_SUMMARY;
    TC_ALIGNED float parts[TC_PARTS][TC_WIDEST / 2], signal[TC_WIDEST], context[TC_WIDEST];
    tc_active outputs;
    for (int i = 0; i < TC_PARTS; i++) memset(parts[i], 0, part_width * sizeof(float));
    memset(signal, 0, summary * sizeof(float));
    for (int i = 0; i < count; i++) {
        const tc_question *asked = &questions[i];
        float slope = of_answers[i] / (float)(breadth * TC_ANSWER_DIVISOR);
        slopes_of_answer(kept->sums[i], summary, kept->answers[i], slope, context);
        scatter_rows(slopes->tables[TC_QUESTIONS], part_width, asked->rows, NULL, asked->size, context);
        if (asked->part < TC_PARTS) add_floats(parts[asked->part], context, 1, part_width);
        add_floats(signal, context, 1, summary);
    }
    outputs.size = 0;
    for (size_t j = 0; j < summary; j++) {
        outputs.places[outputs.size] = (uint16_t)j;
        outputs.values[outputs.size] = signal[j];
        outputs.size += signal[j] != 0;
    }
    for (int i = TC_LAYERS - 1; i >= 0; i--)
        learn_layer(network, i, &kept->active[i], signal, &outputs, slopes);
    memset(context, 0, 2 * part_width * sizeof(float));
    for (int i = 0; i < TC_PARTS; i++) {
        size_t half = part_width * (i == TC_TRUMP_PART);
        if (!inputs->sizes[i]) continue;
        for (size_t j = 0; j < part_width; j++) {
            float sum = parts[i][j] + signal[half + j];
            parts[i][j] = kept->parts[i][j] > 0 ? sum : 0;
        }
        scatter_rows(slopes->tables[TC_CARD_ROWS], part_width, inputs->rows[i], NULL, inputs->sizes[i],
                     parts[i]);
        add_floats(context + half, parts[i], 1, part_width);
    }
    scatter_rows(slopes->tables[TC_CONTEXT], 2 * part_width, inputs->rows[TC_PARTS], NULL,
                 inputs->sizes[TC_PARTS], context);
}
