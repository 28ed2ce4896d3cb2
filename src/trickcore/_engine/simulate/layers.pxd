from libc.stdint cimport int16_t, uint16_t


cdef extern from "simulate/kernels/network.h" nogil:
    enum:
        TRUMP_PART "TC_TRUMP_PART"
        PART_COUNT "TC_PARTS"
        NO_PART "TC_PARTS"
        THE_CONTEXT "TC_PARTS"
        PART_WIDTH "TC_PART_WIDTH"
        MAX_WIDTH "TC_MAX_WIDTH"
        MAX_BREADTH "TC_MAX_BREADTH"
        MAX_QUESTIONS "TC_MAX_QUESTIONS"
        ANSWER_DIVISOR "TC_ANSWER_DIVISOR"
        LAYER_COUNT "TC_LAYERS"
        MAX_INPUTS "TC_MAX_INPUTS"
        MAX_QUESTION_ROWS "TC_MAX_QUESTION_ROWS"
        WEIGHT_BITS "TC_WEIGHT_BITS"
        MAX_ACTIVATION "TC_MAX_ACTIVATION"
        CONTEXT "TC_CONTEXT"
        CARDS "TC_CARD_ROWS"
        QUESTIONS "TC_QUESTIONS"
        TABLE_COUNT "TC_TABLES"

    const int* LAYER_WIDTHS "TC_WIDTHS"

    ctypedef struct Network "tc_network":
        int breadth
        const int16_t* tables[TABLE_COUNT]
        const int16_t* layers[LAYER_COUNT]

    ctypedef struct Inputs "tc_inputs":
        int sizes[PART_COUNT + 1]
        uint16_t rows[PART_COUNT + 1][MAX_INPUTS]

    ctypedef struct Question "tc_question":
        uint16_t part
        uint16_t size
        uint16_t rows[MAX_QUESTION_ROWS]

    ctypedef struct Floats "tc_floats":
        int breadth
        float* tables[TABLE_COUNT]
        float* layers[LAYER_COUNT]
        float* transposed[LAYER_COUNT]

    ctypedef struct Activations "tc_activations":
        float answers[MAX_QUESTIONS]


cdef enum:
    ACTIVATION_SCALE = 512
