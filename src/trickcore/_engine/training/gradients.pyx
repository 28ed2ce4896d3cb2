"""The losses of the two networks, and their slopes over many examples.

Only the trainer calls this, with arrays of the right shapes.
"""

from libc.stdint cimport int64_t, uint16_t
from libc.stdlib cimport free, malloc

from trickcore._engine.base.maths cimport exponential, logistic
from trickcore._engine.network.encoding cimport CHANCE, MEASURE_COUNT, POINTS
from trickcore._engine.network.model cimport SCORE_SCALE
from trickcore._engine.simulate.dispatch cimport Tier, active_tier
from trickcore._engine.simulate.layers cimport LAYER_COUNT, MAX_QUESTIONS, TABLE_COUNT, Activations, Floats
from trickcore._engine.training.example cimport LENGTH, QUESTION_COUNT, Example, unpack

cdef double POINTS_WEIGHT = 0.3  # in the critic's loss
cdef double DOUBT = 0.0005  # in each chance, or the log of a sure win's odds would grow for ever
cdef double EVEN_SHARE = 0.15  # of the policy's loss, spread over the moves however unlikely they are


cdef void policy_slopes(const Example* example, double temperature, double* answers) noexcept nogil:
    """Replaces each answer by the loss's slope. Only the differences between moves matter, and most of all
    those between the likely ones."""
    cdef double weights[MAX_QUESTIONS]
    cdef double total = 0
    cdef double mean_error = 0
    cdef double level = 0
    cdef int best = 0
    cdef int i
    for i in range(example.size):
        answers[i] /= <int>SCORE_SCALE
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


cdef void critic_slopes(const Example* example, double* answers) noexcept nogil:
    """Replaces each answer by the loss's slope."""
    cdef int i, measure
    for i in range(example.size):
        measure = example.questions[i].rows[0] % MEASURE_COUNT
        if measure == CHANCE:
            answers[i] = logistic(answers[i]) - DOUBT - (1 - 2 * DOUBT) * example.targets[i]
        else:
            answers[i] = (answers[i] - example.targets[i]) * (POINTS_WEIGHT if measure == POINTS else 1)


def list_starts(const uint16_t[::1] packed, int64_t[::1] starts):
    """Writes where each example starts that has not been struck out, and returns how many there are."""
    cdef Py_ssize_t at = 0
    cdef Py_ssize_t size = 0
    while at < packed.shape[0]:
        starts[size] = at
        size += packed[at + QUESTION_COUNT] > 0
        at += packed[at + LENGTH]
    return size


cdef float* floats_of(float[:, ::1] matrix) except NULL:
    return &matrix[0, 0]


cdef int point_into(list matrices, int breadth, Floats* network) except -1:
    """The tables, the layers, and perhaps the layers transposed."""
    cdef int i
    network.breadth = breadth
    for i, matrix in enumerate(matrices):
        if i < TABLE_COUNT:
            network.tables[i] = floats_of(matrix)
        elif i < TABLE_COUNT + LAYER_COUNT:
            network.layers[i - TABLE_COUNT] = floats_of(matrix)
        else:
            network.transposed[i - TABLE_COUNT - LAYER_COUNT] = floats_of(matrix)
    return 0


cdef void learn_from(
    const Example* example, double temperature, const Floats* network, Activations* kept, Floats* slopes
) noexcept nogil:
    cdef const Tier* tier = active_tier()
    cdef double answers[MAX_QUESTIONS]
    cdef float of_answers[MAX_QUESTIONS]
    cdef int i
    tier.forwards(network, &example.inputs, example.questions, example.size, kept)
    for i in range(example.size):
        answers[i] = kept.answers[i]
    if temperature:
        policy_slopes(example, temperature, answers)
    else:
        critic_slopes(example, answers)
    for i in range(example.size):
        of_answers[i] = answers[i]
    tier.backwards(network, &example.inputs, example.questions, example.size, kept, of_answers, slopes)


def add_slopes(
    const uint16_t[::1] packed, const int64_t[::1] starts, double temperature, int breadth, list weights,
    list slopes
):
    """The temperature is a policy's, or 0 for a critic."""
    cdef Floats network, sums
    point_into(weights, breadth, &network)
    point_into(slopes, breadth, &sums)
    cdef Activations* kept = <Activations*>malloc(sizeof(Activations))
    cdef Example example
    cdef Py_ssize_t i
    if kept == NULL:
        raise MemoryError
    with nogil:
        for i in range(starts.shape[0]):
            unpack(&packed[starts[i]], &example)
            learn_from(&example, temperature, &network, kept, &sums)
    free(kept)
