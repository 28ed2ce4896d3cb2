from trickcore._engine.network.encoding cimport MEASURE_COUNT
from trickcore._engine.rules.spec cimport MAX_PLAYERS
from trickcore._engine.simulate.layers cimport Inputs, Question


cdef enum:
    MAX_QUESTIONS = MEASURE_COUNT * MAX_PLAYERS


cdef struct Example:
    # A position, some questions about it, and the answers to learn.
    int size
    float targets[MAX_QUESTIONS]
    Question questions[MAX_QUESTIONS]
    Inputs inputs
