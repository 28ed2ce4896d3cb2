from trickcore._engine.base.rng cimport Rng
from trickcore._engine.network.model cimport Model
from trickcore._engine.rules.spec cimport RuleSpec


cdef struct Teacher:
    const Model* model
    const RuleSpec* spec
    Rng rng
    double temperature
    double lesson_share  # of the choices in card play, that make a lesson for the policy
