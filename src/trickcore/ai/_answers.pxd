from trickcore._engine.rules.state cimport State
from trickcore.ai._networks cimport Networks


# Each writes a row of the array that Model's method of that name gives, and returns its work.
cdef int write_policy(Networks networks, const State* state, float* chances) noexcept nogil
cdef int write_value(Networks networks, const State* deal, float* payoffs) noexcept nogil
