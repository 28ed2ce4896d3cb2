# A position, some questions about it, and the answers to learn. Examples travel from the workers packed as
# 16-bit numbers, and their rows are then those of the whole family of rules.

from libc.stdint cimport int32_t, uint16_t
from libc.stdlib cimport realloc
from libc.string cimport memcpy

from trickcore._engine.simulate.layers cimport (
    CARDS, CONTEXT, MAX_INPUTS, MAX_QUESTIONS, PART_COUNT, QUESTIONS, TABLE_COUNT, THE_CONTEXT, Inputs,
    Question
)


cdef struct Example:
    int size
    float targets[MAX_QUESTIONS]
    Question questions[MAX_QUESTIONS]
    Inputs inputs


cdef enum:
    # A packed example starts with these. Then come the questions, and each list of rows after its size.
    LENGTH
    QUESTION_COUNT  # 0 once it has been struck out
    TARGETS


cdef struct Notebook:
    # Packed examples for one network.
    const int32_t* family_rows[TABLE_COUNT]  # by row of the rules in hand
    int rules_row  # of the context, which says what those rules are
    uint16_t* numbers
    size_t size, capacity


cdef inline uint16_t* pack_rows(
    const int32_t* family_rows, const uint16_t* rows, int size, uint16_t* out
) noexcept nogil:
    cdef int i
    for i in range(size):
        out[i] = family_rows[rows[i]]
    return out + size


cdef inline int write_down(Notebook* book, const Example* example) except -1 nogil:
    cdef const Inputs* inputs = &example.inputs
    cdef const Question* question
    cdef uint16_t* out
    cdef int i
    if book.capacity < book.size + sizeof(Example):
        book.capacity = 2 * book.capacity + sizeof(Example)
        out = <uint16_t*>realloc(book.numbers, book.capacity * sizeof(uint16_t))
        if out == NULL:
            with gil:
                raise MemoryError
        book.numbers = out
    cdef uint16_t* start = book.numbers + book.size
    memcpy(start + TARGETS, example.targets, example.size * sizeof(float))
    out = start + TARGETS + 2 * example.size
    for i in range(example.size):
        question = &example.questions[i]
        out[0], out[1] = question.part, question.size
        out = pack_rows(book.family_rows[<int>QUESTIONS], question.rows, question.size, out + 2)
    for i in range(PART_COUNT):
        out[0] = inputs.sizes[i]
        out = pack_rows(book.family_rows[<int>CARDS], inputs.rows[i], inputs.sizes[i], out + 1)
    out[0], out[1] = min(inputs.sizes[<int>THE_CONTEXT] + 1, <int>MAX_INPUTS), book.rules_row
    out = pack_rows(book.family_rows[<int>CONTEXT], inputs.rows[<int>THE_CONTEXT], out[0] - 1, out + 2)
    start[<int>LENGTH], start[<int>QUESTION_COUNT] = out - start, example.size
    book.size += out - start
    return 0


cdef inline void unpack(const uint16_t* packed, Example* example) noexcept nogil:
    cdef int i, j
    example.size = packed[<int>QUESTION_COUNT]
    memcpy(example.targets, packed + TARGETS, example.size * sizeof(float))
    packed += TARGETS + 2 * example.size
    for i in range(example.size):
        example.questions[i].part, example.questions[i].size = packed[0], packed[1]
        for j in range(packed[1]):
            example.questions[i].rows[j] = packed[2 + j]
        packed += 2 + packed[1]
    for i in range(PART_COUNT + 1):
        example.inputs.sizes[i] = packed[0]
        memcpy(example.inputs.rows[i], packed + 1, packed[0] * sizeof(uint16_t))
        packed += 1 + packed[0]
