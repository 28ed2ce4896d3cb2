"""The sparse layers of kernels/network.h in floats, forwards and backwards. NumPy does the dense ones.

Only the trainer calls these, with arrays of the right shapes.
"""

from libc.string cimport memcpy, memset

from trickcore._engine.base.maths cimport exponential, logistic
from trickcore._engine.network.encoding cimport CHANCE, MEASURE_COUNT, POINTS
from trickcore._engine.network.model cimport SCORE_SCALE
from trickcore._engine.simulate.layers cimport (
    ANSWER_DIVISOR, MAX_WIDTH, NO_PART, PART_COUNT, PART_WIDTH, SUMMARY, THE_CONTEXT, TRUMP_PART, Inputs,
    Question
)
from trickcore._engine.training.example cimport MAX_QUESTIONS, Example

EXAMPLE_SIZE = sizeof(Example)
PARTS_SHAPE = (NO_PART + 1, PART_WIDTH)

cdef double POINTS_WEIGHT = 0.3  # in the critic's loss
cdef double EVEN_SHARE = 0.15  # of the policy's loss, spread over the moves however unlikely they are


cdef inline void add_to(float* sums, const float* row, size_t width) noexcept nogil:
    cdef size_t j
    for j in range(width):
        sums[j] += row[j]


cdef inline void gather(
    const float* table, size_t width, const unsigned short* rows, size_t size, float* sums
) noexcept nogil:
    """Four rows at a time, so that the sums are loaded and stored less often."""
    cdef const float* a
    cdef const float* b
    cdef const float* c
    cdef const float* d
    cdef size_t i, j
    for i in range(size % 4):
        add_to(sums, table + rows[i] * width, width)
    for i in range(size % 4, size, 4):
        a, b = table + rows[i] * width, table + rows[i + 1] * width
        c, d = table + rows[i + 2] * width, table + rows[i + 3] * width
        for j in range(width):
            sums[j] += (a[j] + b[j]) + (c[j] + d[j])


cdef inline void scatter(
    float* table, size_t width, const unsigned short* rows, size_t size, const float* slopes
) noexcept nogil:
    cdef size_t i
    for i in range(size):
        add_to(table + rows[i] * width, slopes, width)


def read_inputs(
    const unsigned char[:, ::1] examples, const float[:, ::1] context, const float[:, ::1] cards,
    float[:, :, ::1] parts, float[:, ::1] pooled
):
    """Writes each part's activations, and what the first dense layer reads."""
    cdef float shared[MAX_WIDTH]
    cdef const Inputs* inputs
    cdef float* part
    cdef Py_ssize_t n
    cdef size_t i, j, half
    for n in range(examples.shape[0]):
        inputs = &(<const Example*>&examples[n, 0]).inputs
        memset(shared, 0, sizeof(shared))
        memset(&pooled[n, 0], 0, sizeof(shared))
        gather(
            &context[0, 0], MAX_WIDTH, inputs.rows[<int>THE_CONTEXT], inputs.sizes[<int>THE_CONTEXT], shared
        )
        for i in range(NO_PART + 1):
            part = &parts[n, i, 0]
            if i == NO_PART or not inputs.sizes[i]:
                memset(part, 0, PART_WIDTH * sizeof(float))
                continue
            half = PART_WIDTH * (i == TRUMP_PART)
            memcpy(part, &shared[half], PART_WIDTH * sizeof(float))
            gather(&cards[0, 0], PART_WIDTH, inputs.rows[i], inputs.sizes[i], part)
            for j in range(PART_WIDTH):
                part[j] = max(part[j], <float>0)
            add_to(&pooled[n, half], part, PART_WIDTH)


def learn_inputs(
    const unsigned char[:, ::1] examples, const float[:, :, ::1] parts, const float[:, :, ::1] part_slopes,
    const float[:, ::1] pooled_slopes, float[:, ::1] context_slopes, float[:, ::1] card_slopes
):
    """Adds to the last two."""
    cdef float shared[MAX_WIDTH]
    cdef float slopes[PART_WIDTH]
    cdef const float* part
    cdef const Inputs* inputs
    cdef Py_ssize_t n
    cdef size_t i, j, half
    for n in range(examples.shape[0]):
        inputs = &(<const Example*>&examples[n, 0]).inputs
        memset(shared, 0, sizeof(shared))
        for i in range(PART_COUNT):
            if inputs.sizes[i]:
                half, part = PART_WIDTH * (i == TRUMP_PART), &parts[n, i, 0]
                memcpy(slopes, &part_slopes[n, i, 0], sizeof(slopes))
                add_to(slopes, &pooled_slopes[n, half], PART_WIDTH)
                for j in range(PART_WIDTH):
                    slopes[j] = slopes[j] if part[j] > 0 else <float>0
                scatter(&card_slopes[0, 0], PART_WIDTH, inputs.rows[i], inputs.sizes[i], slopes)
                add_to(&shared[half], slopes, PART_WIDTH)
        scatter(
            &context_slopes[0, 0], MAX_WIDTH, inputs.rows[<int>THE_CONTEXT], inputs.sizes[<int>THE_CONTEXT],
            shared
        )


cdef double policy_slopes(const Example* example, double temperature, double* answers) noexcept nogil:
    """Replaces each answer by the loss's slope, and returns the worth that the favourite move gives up. Only
    the differences between moves matter, and most of all those between the likely ones."""
    cdef double weights[MAX_QUESTIONS]
    cdef double total = 0
    cdef double mean_error = 0
    cdef double level = 0
    cdef double most = example.targets[0]
    cdef int best = 0
    cdef int i
    for i in range(example.size):
        answers[i] /= <int>SCORE_SCALE
        most = max(most, <double>example.targets[i])
        best = i if answers[i] > answers[best] else best
    for i in range(example.size):
        weights[i] = exponential((answers[i] - answers[best]) / (2 * temperature))
        total += weights[i]
    for i in range(example.size):
        weights[i] = (1 - EVEN_SHARE) * weights[i] / total + EVEN_SHARE / example.size
        mean_error += weights[i] * (answers[i] - example.targets[i])
        level += weights[i] * answers[i]
    for i in range(example.size):
        # Without the slight pull to zero, nothing would hold the scores' common level.
        answers[i] = weights[i] * (answers[i] - example.targets[i] - mean_error + 0.01 * level)
    return most - example.targets[best]


cdef double critic_slopes(const Example* example, double* answers) noexcept nogil:
    """Replaces each answer by the loss's slope, and returns the squared error in the leader's chance."""
    cdef double error = logistic(answers[0]) - example.targets[0]
    cdef int i, measure
    for i in range(example.size):
        measure = example.questions[i].rows[0] % MEASURE_COUNT
        answers[i] = (logistic(answers[i]) if measure == CHANCE else answers[i]) - example.targets[i]
        answers[i] *= POINTS_WEIGHT if measure == POINTS else 1
    return error * error


cdef inline double dot_halves(const float* sums) noexcept nogil:
    cdef float products[SUMMARY]  # a running total could not be vectorised
    cdef size_t width = SUMMARY
    cdef size_t j
    for j in range(width):
        products[j] = sums[j] * sums[SUMMARY + j]
    while width > 1:
        width //= 2
        add_to(products, products + width, width)
    return products[0]


def learn_answers(
    const unsigned char[:, ::1] examples, double temperature, bint wakes, const float[:, ::1] table,
    const float[:, :, ::1] parts, const float[:, ::1] summaries, float[:, ::1] table_slopes,
    float[:, :, ::1] part_slopes, float[:, ::1] summary_slopes
):
    """Adds to the table's slopes, writes the other two, and returns the sum of the examples' errors. The
    temperature is a policy's, or 0 for a critic.

    Where no move is better than another, a policy learns to switch every activation off, and then no slope
    gets through. Under other rules the choice may matter, so it can be told to wake such answers."""
    cdef float sums[MAX_QUESTIONS][PART_WIDTH]
    cdef float slopes[PART_WIDTH]
    cdef double answers[MAX_QUESTIONS]
    cdef bint is_asleep[MAX_QUESTIONS]
    cdef const Example* example
    cdef const Question* question
    cdef double error = 0
    cdef float slope
    cdef Py_ssize_t n
    cdef Py_ssize_t i, j
    for n in range(examples.shape[0]):
        example = <const Example*>&examples[n, 0]
        memset(&part_slopes[n, 0, 0], 0, (NO_PART + 1) * sizeof(slopes))
        memset(&summary_slopes[n, 0], 0, SUMMARY * sizeof(float))
        for i in range(example.size):
            question = &example.questions[i]
            memcpy(sums[i], &parts[n, question.part, 0], sizeof(slopes))
            gather(&table[0, 0], PART_WIDTH, question.rows, question.size, sums[i])
            add_to(sums[i], &summaries[n, 0], SUMMARY)
            for j in range(SUMMARY):
                sums[i][j] = max(sums[i][j], <float>0)
            answers[i] = dot_halves(sums[i]) / <int>ANSWER_DIVISOR
            is_asleep[i] = answers[i] == 0
        if temperature:
            error += policy_slopes(example, temperature, answers)
        else:
            error += critic_slopes(example, answers)
        for i in range(example.size):
            question = &example.questions[i]
            slope = answers[i] / <int>ANSWER_DIVISOR
            for j in range(SUMMARY):
                slopes[j] = slope * sums[i][SUMMARY + j]
                slopes[SUMMARY + j] = slope * sums[i][j]
            if wakes and is_asleep[i]:
                for j in range(SUMMARY):
                    slopes[j] = min(slopes[j], <float>0)
            else:
                for j in range(SUMMARY):
                    slopes[j] = slopes[j] if sums[i][j] > 0 else <float>0
            scatter(&table_slopes[0, 0], PART_WIDTH, question.rows, question.size, slopes)
            add_to(&part_slopes[n, question.part, 0], slopes, PART_WIDTH)
            add_to(&summary_slopes[n, 0], slopes, SUMMARY)
    return error
