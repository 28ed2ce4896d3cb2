"""Some games of self-play, as a worker gets them."""

from libc.stdint cimport int32_t, uint16_t, uint64_t
from libc.stdlib cimport free

from trickcore._engine.base.rng cimport seed_rng
from trickcore._engine.simulate.layers cimport TABLE_COUNT
from trickcore._engine.training.example cimport Notebook
from trickcore._engine.training.self_play cimport play_games
from trickcore._engine.training.teacher cimport Teacher
from trickcore.ai._kernel_tables cimport prepare_heuristic
from trickcore.ai._networks cimport Networks


cdef Notebook notebook_for(selection, int rules_row) except *:
    cdef const int32_t[::1] rows
    cdef Notebook book
    cdef int table
    book.rules_row, book.numbers, book.size, book.capacity = rules_row, NULL, 0, 0
    for table in range(TABLE_COUNT):
        rows = selection.rows[table]
        book.family_rows[table] = &rows[0]
    return book


cdef bytes contents_of(const Notebook* book):
    return (<char*>book.numbers)[:book.size * sizeof(uint16_t)] if book.size else b""


def lessons_from(
    Networks networks not None, selections, rules_rows, int games, double temperature, double lesson_share,
    uint64_t key
):
    """Returns the packed examples of the policy and of the critic. The next two arguments have an item for
    each as well."""
    cdef Notebook for_policy = notebook_for(selections[0], rules_rows[0])
    cdef Notebook for_critic = notebook_for(selections[1], rules_rows[1])
    cdef Teacher teacher
    teacher.model, teacher.spec = &networks.model, &networks.rules.spec
    teacher.temperature, teacher.lesson_share = temperature, lesson_share
    seed_rng(&teacher.rng, key)
    prepare_heuristic(networks.rules)
    try:
        with nogil:
            play_games(&teacher, games, &for_policy, &for_critic)
        return contents_of(&for_policy), contents_of(&for_critic)
    finally:
        free(for_policy.numbers)
        free(for_critic.numbers)
