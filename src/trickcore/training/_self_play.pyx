"""One move of self-play in every row of a Batch, with the lessons that its positions hold."""

from libc.stdint cimport int64_t, uint64_t

from trickcore._engine.base.rng cimport seed_rng
from trickcore._engine.rules.state cimport State
from trickcore._engine.training.example cimport Example
from trickcore._engine.training.lessons cimport Teacher, explore, teach_critic, teach_policy
from trickcore.ai._networks cimport Networks
from trickcore.batch._frame cimport Frame
from trickcore.batch.core cimport Batch, rows_of


cdef Teacher teacher_for(Frame frame, Networks networks, double temperature, uint64_t key):
    cdef Teacher teacher
    teacher.model, teacher.spec, teacher.temperature = &networks.model, &frame.rules.spec, temperature
    seed_rng(&teacher.rng, key)
    return teacher


def choose_actions(Batch batch, Networks networks, double temperature, uint64_t key, int64_t[::1] actions):
    cdef Frame frame = rows_of(batch).current()
    cdef Teacher teacher = teacher_for(frame, networks, temperature, key)
    cdef Py_ssize_t i
    for i in range(frame.step.size):
        actions[i] = teacher.spec.action_of[explore(&teacher, &frame.step.rows[i].state)]


def write_lessons(
    Batch batch, Networks networks, double temperature, uint64_t key, unsigned char[:, ::1] for_policy,
    unsigned char[:, ::1] for_critic
):
    """Each array has room for an example from every row. Returns how many each got."""
    cdef Frame frame = rows_of(batch).current()
    cdef Teacher teacher = teacher_for(frame, networks, temperature, key)
    cdef Py_ssize_t policy_size = 0
    cdef Py_ssize_t critic_size = 0
    cdef Py_ssize_t i
    cdef const State* deal
    for i in range(frame.step.size):
        deal = &frame.step.rows[i].state
        policy_size += teach_policy(&teacher, deal, <Example*>&for_policy[policy_size, 0])
        critic_size += teach_critic(&teacher, deal, <Example*>&for_critic[critic_size, 0])
    return policy_size, critic_size
