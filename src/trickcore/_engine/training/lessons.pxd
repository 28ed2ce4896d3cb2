from trickcore._engine.base.rng cimport Rng
from trickcore._engine.network.model cimport Model
from trickcore._engine.rules.spec cimport RuleSpec
from trickcore._engine.rules.state cimport State
from trickcore._engine.training.example cimport Example


cdef struct Teacher:
    const Model* model
    const RuleSpec* spec
    Rng rng
    double temperature


# Each returns whether the position had a lesson, and so whether it wrote the example.
cdef bint teach_policy(Teacher* teacher, const State* deal, Example* example) noexcept nogil
cdef bint teach_critic(Teacher* teacher, const State* deal, Example* example) noexcept nogil
# The move that self-play goes on with.
cdef int explore(Teacher* teacher, const State* deal) noexcept nogil
