"""Gets a player's actions for some rows of a frame. Each kind of player sees only the mover's view."""

from cpython.buffer cimport PyBUF_CONTIG, PyBUF_CONTIG_RO
from cpython.ref cimport PyObject
from libc.stdint cimport int64_t, uint8_t

from trickcore._engine.base.bits cimport Bits
from trickcore._engine.base.interruption cimport Watch
from trickcore._engine.rules.deal cimport legal_moves
from trickcore._engine.rules.moves cimport Moves
from trickcore._engine.rules.spec cimport RuleSpec
from trickcore._plumbing.array_pool cimport data_of
from trickcore._plumbing.threads cimport share_out
from trickcore.ai._built_in cimport BuiltIn, ask_callable
from trickcore.batch._frame cimport THE_MOVER, Frame
from trickcore.batch._parts cimport rows_in_a_part
from trickcore.batch._stepping cimport Legal, Step, allows, choose_from_view, write_masks
from trickcore.view._position cimport refuse_action

import functools

from trickcore._plumbing.array_arguments import integers
from trickcore.ai._failure import FAILURES, failure_in_rows, fewest_failing_rows
from trickcore.ai._players import Expert
from trickcore.ai._policy import Policy


cdef object ask(Frame frame, object rows, object player, str title):
    if not len(rows):
        return rows
    if isinstance(player, BuiltIn):
        return ask_built_in(frame, rows, player)
    if isinstance(player, Policy):
        return ask_policy(frame, rows, player, title)
    actions = [ask_with_view(frame, row, player, title) for row in rows.tolist()]
    return frame.numpy.array(actions, frame.numpy.int64)


cdef struct Asking:
    const Step* step
    PyObject* player
    const int64_t* rows
    int64_t* actions
    Py_ssize_t count, part_size


cdef int ask_part(void* context, Py_ssize_t part, int worker, Watch* watch) except -1 nogil:
    cdef const Asking* asking = <Asking*>context
    cdef const RuleSpec* spec = asking.step.spec
    cdef Py_ssize_t i
    cdef int move
    for i in range(part * asking.part_size, min((part + 1) * asking.part_size, asking.count)):
        move = choose_from_view(asking.player, spec, &asking.step.rows[asking.rows[i]].state, watch)
        asking.actions[i] = spec.action_of[move]
    return 0


cdef object ask_built_in(Frame frame, object rows, BuiltIn player):
    ready, actions = player.ready_for(frame.rules), frame.numpy.empty_like(rows)
    cdef Asking asking = Asking(
        &frame.step, <PyObject*>ready, <int64_t*>data_of(rows, PyBUF_CONTIG_RO),
        <int64_t*>data_of(actions, PyBUF_CONTIG), len(rows),
        rows_in_a_part(len(rows), frame.step.threads, isinstance(player, Expert)),
    )
    share_out(ask_part, &asking, (asking.count - 1) // asking.part_size + 1, frame.step.threads, True)
    return actions


cdef int ask_with_view(Frame frame, Py_ssize_t row, object player, str title) except -1:
    try:
        return frame.step.spec.action_of[ask_callable(player, frame.rules, &frame.step.rows[row].state)]
    except FAILURES as error:
        raise blame(frame, [row], player, title, error) from error


cdef class _Question:
    """What a Policy is shown of some rows. The legal moves are kept apart, since it may change the masks."""

    cdef object observations, masks, legal_storage
    cdef Legal legal


cdef _Question question_for(Frame frame, object rows):
    cdef const RuleSpec* spec = frame.step.spec
    cdef const int64_t* chosen = <int64_t*>data_of(rows, PyBUF_CONTIG_RO)
    cdef Py_ssize_t count = len(rows)
    cdef _Question question = _Question()
    cdef Moves moves
    cdef Py_ssize_t i
    question.observations = frame.seen_by(THE_MOVER, rows)
    question.masks = frame.new_array((count, spec.action_count), frame.numpy.bool_)
    question.legal_storage = frame.new_array((count, sizeof(Moves)), frame.numpy.uint8)
    cdef uint8_t* masks = <uint8_t*>data_of(question.masks, PyBUF_CONTIG)
    cdef Bits* sets = <Bits*>data_of(question.legal_storage, PyBUF_CONTIG)
    question.legal = Legal(sets, sets + count)
    with nogil:
        for i in range(count):
            moves = legal_moves(spec, &frame.step.rows[chosen[i]].state)
            question.legal.cards[i], question.legal.calls[i] = moves.cards, moves.calls
        write_masks(spec, question.legal, count, masks)
    return question


cdef object ask_policy(Frame frame, object rows, object policy, str title):
    cdef _Question question = question_for(frame, rows)
    cdef Py_ssize_t i, row
    try:
        answer = policy.function(question.observations, question.masks)
    except FAILURES as error:
        fewest = fewest_failing_rows(rows, functools.partial(call_policy, frame, policy), error)
        raise blame(frame, fewest, policy, title, error) from error
    try:
        given = integers(frame.numpy, answer, "actions", len(rows))
    except Exception as error:
        raise blame(frame, rows, policy, title, error) from error
    actions = given.astype(frame.numpy.int64, order="C")
    cdef const int64_t* chosen = <int64_t*>data_of(actions, PyBUF_CONTIG_RO)
    for i in range(len(rows)):
        if not allows(frame.step.spec, question.legal, i, chosen[i]):
            row = rows[i]
            refusal = refuse_action(frame.rules, &frame.step.rows[row].state, int(given[i]))
            raise blame(frame, rows[i:i + 1], policy, title, refusal) from refusal
    return actions


def call_policy(Frame frame not None, policy, rows):
    cdef _Question question = question_for(frame, rows)
    return policy.function(question.observations, question.masks)


cdef object blame(Frame frame, object rows, object player, str title, object error):
    """The record is of the mover's view, since whoever catches this may be a learner in another seat."""
    game = frame.game(rows[0])
    return failure_in_rows(title, player, game.view(game.turn), error, rows)
