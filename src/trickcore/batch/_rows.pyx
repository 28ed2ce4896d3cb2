"""Rows: a Batch's memory and opponents, and the step to its next frame, which is all or nothing."""

cimport cython
from cpython.buffer cimport PyBUF_CONTIG, PyBUF_CONTIG_RO
from cpython.ref cimport PyObject, _Py_REFCNT
from libc.stdint cimport int64_t, int8_t, uint8_t
from libc.string cimport memset

from trickcore._engine.base.bits cimport lowest_bit
from trickcore._engine.base.interruption cimport check_for_interruption
from trickcore._engine.knowledge.observation cimport Layout, lay_out
from trickcore._engine.rules.moves cimport Moves
from trickcore._engine.rules.spec cimport NOBODY, OVER, RuleSpec
from trickcore._engine.rules.state cimport decider_of
from trickcore._engine.simulate.dispatch cimport SPREAD_SLACK
from trickcore._plumbing.array_pool cimport ArrayPool, data_of
from trickcore.ai._built_in cimport BuiltIn
from trickcore.batch._asking cimport ask
from trickcore.batch._frame cimport Frame
from trickcore.batch._parts cimport in_parts, show_in_parts
from trickcore.batch._stepping cimport (
    WAIT, Ending, Legal, Row, Step, abandon_rows, allows, legal_after, move_rows, move_waiting_rows
)
from trickcore.rules._rule_set cimport RuleSet
from trickcore.view._position cimport read_seat, refuse_action

from collections.abc import Mapping

from trickcore._plumbing.array_arguments import flags, integers
from trickcore._plumbing.optional import require_numpy
from trickcore.ai._players import Expert
from trickcore.ai._policy import Policy
from trickcore.errors import TrickcoreError, wrong_type
from trickcore.tricks._refusals import in_row

cdef enum:
    MOST_QUICK_MOVES = 1 << 18  # a step with no more, and no search, ends before Ctrl-C would seem slow


cdef dict read_opponents(RuleSet rules, object opponents):
    if opponents is not None and not isinstance(opponents, Mapping):
        raise wrong_type("opponents", "a mapping from seats to players", opponents)
    cdef dict by_seat = {
        read_seat(&rules.spec, seat, "a seat in opponents"): player
        for seat, player in (opponents or {}).items()
    }
    for player in by_seat.values():
        if not isinstance(player, BuiltIn) and not isinstance(player, Policy):
            raise wrong_type("an opponent in a Batch", "Random, Quick, Heuristic, Expert or a Policy", player)
    if len(by_seat) == rules.spec.players:
        raise TrickcoreError("opponents must leave at least one seat free")
    return by_seat


cdef int refuse_other_thread() except -1:
    raise RuntimeError("this Batch is in use by another thread, or by a step that has not returned")


cdef list check_actions(Frame frame, object actions, object given, object where, bint skips_illegal):
    """Puts WAIT in place of the actions that are not to be made, and returns the rows of the illegal ones."""
    cdef const RuleSpec* spec = frame.step.spec
    cdef int64_t* chosen = <int64_t*>data_of(actions, PyBUF_CONTIG)
    cdef const uint8_t* is_active = NULL if where is None else <uint8_t*>data_of(where, PyBUF_CONTIG_RO)
    cdef Legal legal = legal_after(frame.step.rows, frame.step.size)
    cdef list skipped = []
    cdef Py_ssize_t i
    for i in range(frame.step.size):
        if is_active == NULL or is_active[i]:
            if allows(spec, legal, i, chosen[i]):
                continue
            if frame.step.rows[i].state.phase != OVER:
                if not (skips_illegal and 0 <= chosen[i] < spec.action_count):
                    raise in_row(i, refuse_action(frame.rules, &frame.step.rows[i].state, int(given[i])))
                skipped.append(i)
        chosen[i] = WAIT
    return skipped


@cython.final
cdef class Rows:
    def __cinit__(
        self, RuleSet rules not None, Py_ssize_t size, dict opponents not None, bint deals_again, int threads
    ):
        cdef Layout layout
        lay_out(&rules.spec, &layout)
        self.rules, self.size, self.seating.deals_again = rules, size, deals_again
        self.threads = threads
        self.numpy = numpy = require_numpy("Batch")
        self.seat_opponents(opponents)
        self.storage_pool = ArrayPool(numpy, (size, sizeof(Row) + sizeof(Moves)), numpy.uint8)
        self.observation_pool = ArrayPool(numpy, (size, layout.size), numpy.uint8, SPREAD_SLACK)
        self.mask_pool = ArrayPool(numpy, (size, rules.spec.action_count), numpy.bool_, SPREAD_SLACK)
        self.turn_pool = ArrayPool(numpy, (size,), numpy.int8)

    cdef int seat_opponents(self, dict opponents) except -1:
        cdef int players = self.rules.spec.players
        cdef int seat
        cdef dict policies = {}
        self.opponents, self.built_in = opponents, []
        self.has_quick_steps = self.size * (1 + len(opponents)) <= MOST_QUICK_MOVES
        if opponents and self.rules._definition.may_leave_a_seat_no_move:
            self.has_quick_steps = False  # deal after deal may pass the caller by, and then the step fails
        for seat, player in opponents.items():
            self.seating.opponents |= 1 << seat
            self.seating.searches |= isinstance(player, Expert)
            self.has_quick_steps &= not isinstance(player, (Expert, Policy))
            if isinstance(player, BuiltIn):
                self.built_in.append((<BuiltIn>player).ready_for(self.rules))
                self.seating.built_in[seat] = <PyObject*>self.built_in[len(self.built_in) - 1]
            else:
                # By identity, since to compare two networks may be slow, or an error.
                if id(player.function) not in policies:
                    policies[id(player.function)] = player, self.numpy.zeros(players, self.numpy.bool_)
                policies[id(player.function)][1][seat] = True
        self.policies = list(policies.values())
        is_alone = len(opponents) == players - 1
        self.seating.onlooker = lowest_bit(~self.seating.opponents) if is_alone else NOBODY
        return 0

    cdef Frame new_frame(self):
        cdef Frame frame = Frame.__new__(Frame)
        cdef Step* step = &frame.step
        frame.rules, frame.numpy = self.rules, self.numpy
        step.spec, step.seating, step.size = &self.rules.spec, self.seating, self.size
        step.threads, step.first, step.end = self.threads, 0, self.size
        frame.observations, frame.masks = self.observation_pool.new_array(), self.mask_pool.new_array()
        frame.turns = self.turn_pool.new_array()
        step.out.observations, step.out.masks = self.observation_pool.latest, self.mask_pool.latest
        step.out.turns = <int8_t*>self.turn_pool.latest
        if self.policies:
            frame.waiting = self.numpy.empty(self.size, self.numpy.int64)
            step.waiting = <int64_t*>data_of(frame.waiting, PyBUF_CONTIG)
        return frame

    cdef int add_storage(self, Frame frame) except -1:
        """Work on rows of its own can be given up, so Ctrl-C may stop it."""
        frame.storage = self.storage_pool.new_array()
        frame.step.rows, frame.step.watch = <Row*>self.storage_pool.latest, &frame.watch
        return 0

    cdef Frame first_frame(self):
        cdef Frame frame = self.new_frame()
        self.add_storage(frame)
        return frame

    cdef Rows start(self, Frame frame):
        self.answer_policies(frame)
        show_in_parts(&frame.step, NULL)
        self.frame, frame.has_own_observations = frame, True
        return self

    cdef Frame current(self):
        """A long step leaves the old frame whole, so a signal handler or a Policy may read that."""
        if self.is_half_stepped:
            refuse_other_thread()
        return self.frame

    cdef Frame next_frame(self):
        """A step that cannot fail works on the rows in place, unless somebody is reading them."""
        cdef Frame frame = self.new_frame()
        cdef Step* step = &frame.step
        if self.ending_pool is None:
            self.reward_pool = ArrayPool(self.numpy, (self.size, step.spec.players), self.numpy.float32)
            self.done_pool = ArrayPool(self.numpy, (self.size,), self.numpy.bool_)
            self.ending_pool = ArrayPool(self.numpy, (self.size, sizeof(Ending)), self.numpy.uint8)
        frame.rewards, frame.done = self.reward_pool.new_array(), self.done_pool.new_array()
        frame.ending_storage = self.ending_pool.new_array()
        step.out.rewards, step.out.done = <float*>self.reward_pool.latest, self.done_pool.latest
        step.endings = <Ending*>self.ending_pool.latest
        memset(step.out.rewards, 0, self.size * step.spec.players * sizeof(float))
        memset(step.out.done, 0, self.size)
        if self.has_quick_steps and _Py_REFCNT(<PyObject*>self.frame) == 1:
            frame.storage, step.rows, self.is_half_stepped = self.frame.storage, self.frame.step.rows, True
        else:
            self.add_storage(frame)
            step.uncopied = self.frame.step.rows
        return frame

    cdef int answer_policies(self, Frame frame) except -1:
        """Each Policy is called once for all the rows that wait for it, until none does."""
        cdef const int64_t* chosen
        cdef int8_t* turns
        cdef Py_ssize_t i
        while frame.step.waiting_count:
            rows = frame.waiting[:frame.step.waiting_count]
            actions, seats = self.numpy.empty_like(rows), self.numpy.empty(len(rows), self.numpy.int8)
            turns = <int8_t*>data_of(seats, PyBUF_CONTIG)
            for i in range(frame.step.waiting_count):
                turns[i] = decider_of(frame.step.spec, &frame.step.rows[frame.step.waiting[i]].state)
            for policy, has_seat in self.policies:
                own = has_seat[seats]
                actions[own] = ask(frame, rows[own], policy, "an opponent")
            chosen = <int64_t*>data_of(actions, PyBUF_CONTIG_RO)
            with nogil:
                move_waiting_rows(&frame.step, chosen)
        return 0

    cdef int make_moves(self, Frame frame, object actions, object abandon) except -1:
        cdef const int64_t* chosen = <int64_t*>data_of(actions, PyBUF_CONTIG_RO)
        cdef const uint8_t* abandoned
        if not self.policies and abandon is None:
            return show_in_parts(&frame.step, chosen)
        in_parts(&frame.step, move_rows, chosen)
        self.answer_policies(frame)
        if abandon is not None:
            abandoned = <uint8_t*>data_of(abandon, PyBUF_CONTIG_RO)
            with nogil:
                abandon_rows(&frame.step, abandoned)
            self.answer_policies(frame)
        return show_in_parts(&frame.step, NULL)

    cdef tuple step(self, object actions, object where, bint skips_illegal=False, object abandon=None):
        cdef Frame frame
        given = integers(self.numpy, actions, "actions", self.size)
        # A copy, so that no other thread can change an action after it is checked.
        actions = given.astype(self.numpy.int64, order="C")
        where = None if where is None else flags(self.numpy, where, "where", self.size)
        abandon = None if abandon is None else flags(self.numpy, abandon, "abandon", self.size)
        if self.is_busy:
            refuse_other_thread()
        self.is_busy = True
        try:
            skipped = check_actions(self.frame, actions, given, where, skips_illegal)
            frame = self.next_frame()
            self.make_moves(frame, actions, abandon)
            if frame.step.watch != NULL:
                check_for_interruption(frame.step.watch)
            if not frame.step.ending_count:
                frame.ending_storage = None  # so that the next step touches no new memory
            self.frame, frame.has_own_observations, self.is_half_stepped = frame, True, False
            return frame, skipped
        finally:
            self.is_busy = False
