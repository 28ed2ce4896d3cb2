"""Shares compiled work out among threads.

concurrent.futures would run Python code in the caller, where Ctrl-C could strike halfway through work that
must be all or nothing. Here the caller runs none. The helpers end with the work, so a fork inherits none.
"""

cimport cython
from cpython.pythread cimport (
    WAIT_LOCK, PyThread_acquire_lock, PyThread_allocate_lock, PyThread_free_lock, PyThread_release_lock,
    PyThread_type_lock
)

from trickcore._engine.base.interruption cimport Watch, check_for_interruption
from trickcore._plumbing.arguments cimport whole

from _thread import start_new_thread


cdef extern from "pythread.h" nogil:
    int acquire_within "PyThread_acquire_lock_timed"(PyThread_type_lock lock, long long microseconds, int)


cdef enum:
    MAX_THREADS = 256
    PATIENCE = 20_000  # microseconds between looks for a signal


cpdef int read_threads(object threads) except -1:
    return whole(threads, "threads", 1, MAX_THREADS)


@cython.final
@cython.internal
cdef class Crew:
    cdef Work work
    cdef void* context
    cdef bint may_interrupt
    cdef bint is_called_off
    cdef object failure
    cdef PyThread_type_lock all_done  # it is held until the last part ends
    cdef PyThread_type_lock guard  # of these three
    cdef Py_ssize_t parts, claimed, running

    def __cinit__(self):
        self.guard, self.all_done = PyThread_allocate_lock(), PyThread_allocate_lock()
        if self.guard == NULL or self.all_done == NULL:
            raise MemoryError
        PyThread_acquire_lock(self.all_done, WAIT_LOCK)

    def __dealloc__(self):
        if self.guard != NULL:
            PyThread_free_lock(self.guard)
        if self.all_done != NULL:
            PyThread_free_lock(self.all_done)

    cdef Py_ssize_t next_part(self, bint has_ended_one) noexcept nogil:
        """Or -1, if none is left."""
        cdef Py_ssize_t part = -1
        PyThread_acquire_lock(self.guard, WAIT_LOCK)
        self.running -= has_ended_one
        if self.claimed < self.parts and not self.is_called_off:
            part = self.claimed
            self.claimed, self.running = self.claimed + 1, self.running + 1
        elif has_ended_one and not self.running:
            PyThread_release_lock(self.all_done)
        PyThread_release_lock(self.guard)
        return part

    cdef void call_off(self, object error) noexcept:
        if self.failure is None:
            self.failure, self.is_called_off = error, True

    cdef void take_parts(self, int worker) noexcept:
        """A helper that comes too late finds none, and so never touches the work."""
        cdef Watch watch = Watch(0, &self.is_called_off)
        cdef Py_ssize_t part = -1
        try:
            with nogil:
                while (part := self.next_part(part >= 0)) >= 0:
                    self.work(self.context, part, worker, &watch if self.may_interrupt else NULL)
        except BaseException as error:
            self.call_off(error)
            self.next_part(True)

    def help(self, int worker):
        self.take_parts(worker)

    cdef void wait(self) noexcept:
        cdef Watch watch = Watch(0, NULL)
        cdef bint is_done = False
        while not is_done:
            try:
                with nogil:
                    is_done = acquire_within(self.all_done, PATIENCE, False)
                    if self.may_interrupt and not is_done:
                        check_for_interruption(&watch)
            except BaseException as error:
                self.call_off(error)


cdef int share_out(Work work, void* context, Py_ssize_t parts, int threads, bint may_interrupt) except -1:
    cdef Watch watch = Watch(0, NULL)
    cdef Py_ssize_t part
    cdef int worker
    if threads == 1 or parts < 2:
        with nogil:
            for part in range(parts):
                work(context, part, 0, &watch if may_interrupt else NULL)
        return 0
    cdef Crew crew = Crew()
    crew.work, crew.context, crew.parts, crew.may_interrupt = work, context, parts, may_interrupt
    for worker in range(1, min(threads, parts)):
        try:
            start_new_thread(crew.help, (worker,))
        except (RuntimeError, MemoryError):  # there are no more to be had, as in a browser
            break
    crew.take_parts(0)
    crew.wait()
    if crew.failure is not None:
        raise crew.failure
    return 0
