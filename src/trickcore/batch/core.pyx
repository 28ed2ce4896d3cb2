"""Batch: many games that step together, seen as arrays."""

cimport cython

from trickcore._engine.rules.spec cimport NOBODY
from trickcore._plumbing.arguments cimport refuse_blank, refuse_second_init, whole
from trickcore.ai._built_in cimport check_player
from trickcore.ai._networks cimport Networks
from trickcore.batch._asking cimport ask
from trickcore.batch._frame cimport Frame
from trickcore.batch._rows cimport Rows
from trickcore.batch._sources cimport (
    dealt_rows, restored_rows, rows_from_games, rows_from_views, saved_state, taken_rows
)
from trickcore.view._position cimport read_seat
from trickcore.view.core cimport checked_view

import copyreg

from trickcore._plumbing.array_arguments import flags


cdef Rows rows_of(Batch batch):
    if batch.rows is None:
        refuse_blank(batch)
    return batch.rows


cdef Batch batch_of(Rows rows):
    cdef Batch batch = Batch.__new__(Batch)
    batch.rows = rows
    return batch


cdef inline Frame frame_of(Batch batch):
    return rows_of(batch).current()


cdef int set_up(Batch batch, Rows rows) except -1:
    if batch.rows is not None:
        refuse_second_init(batch)
    batch.rows = rows
    return 0


@cython.final
cdef class Batch:
    """Batch(rules, size, seed=None, *, opponents=None, threads=1)
--

Many games that step together, with the GIL released. It needs NumPy, and no other package.

    :param rules: the game to play.
    :param size: the number of games, up to 4,194,304.
    :param seed: fixes every deal. A row's deals do not depend on the size or on other rows.
    :param opponents: by seat, a built-in player or a :class:`~trickcore.ai.Policy`. They move inside
        :meth:`step`, so their turns never show. A deal in which only they move is skipped, and 1,000 of
        those in a row are an error.
    :param threads: from 1 to 256. They share the dealing, :meth:`step`, and a built-in player's
        :meth:`actions_of`. No result depends on them. They pay from a few thousand rows, or with an Expert.

    A finished game is dealt again in the same step, and the deal and any carry pass on. In a batch from
    :meth:`from_games`, :meth:`from_view` or :meth:`from_views`, it stays finished instead.

    An array that has been handed out never changes. A step that fails, or that Ctrl-C stops, has moved no
    game.
    """

    def __init__(self, rules, size, seed=None, *, opponents=None, threads=1):
        set_up(self, dealt_rows(rules, size, seed, opponents, threads))

    @staticmethod
    def from_games(games, *, threads=1):
        """A row for a copy of each game. They must have equal rules, and may be at any point."""
        return batch_of(rows_from_games(games, threads))

    @staticmethod
    def from_view(view, size, seed=None, *, threads=1):
        """That many samples, each drawn as :meth:`Game.from_view` draws one. A row's sample does not depend
        on the size."""
        return batch_of(rows_from_views([checked_view(view)], size, "size", seed, threads))

    @staticmethod
    def from_views(views, samples, seed=None, *, threads=1):
        """That many samples of each view, as :meth:`from_view` draws them. Row ``i * samples + j`` has sample
        ``j`` of view ``i``, which does not depend on the other views or on ``samples``.

        :param views: they must have equal rules, and may be of any seats and at any point.
        """
        return batch_of(rows_from_views(views, samples, "samples", seed, threads))

    def take(self, rows):
        """A new batch of copies of those rows, in that order. A row may be named more than once.

        A copy goes on as its row would, with the same opponents, threads and later deals, if any.
        """
        return batch_of(taken_rows(rows_of(self), rows))

    def step(self, actions, where=None):
        """Makes one move in every game that is not finished.

        :param actions: an index into ``rules.moves`` for each row, of any integer dtype. It is not looked
            at in a row that does not move.
        :param where: a ``bool`` for each row. Only the rows that are true move.
        :returns: ``rewards``, each seat's payoff in a game that has just ended, as ``(size, players)``
            ``float32``; and ``done``, whether it has just ended, as ``(size,)`` ``bool``.
        :raises IllegalMove: naming the first bad row.
        :raises PlayerFailed: naming the row, if a Policy among the opponents raises or moves illegally.
        """
        cdef Frame frame = rows_of(self).step(actions, where)[0]
        return frame.rewards, frame.done

    def actions_of(self, player, where=None):
        """What any player would do in each row, from the mover's view, as ``(size,)`` ``int64``.

        :param where: a ``bool`` for each row. The player is asked only where it is true. The other rows get
            -1, as finished ones do.
        :raises PlayerFailed: naming the row, if the player raises or moves illegally.
        """
        return self._actions_of(player, where, "the player")

    def _actions_of(self, player, where, str title not None):
        """`title` says in an error who the player is."""
        cdef Frame frame = frame_of(self)
        check_player(player)
        numpy, size = frame.numpy, frame.step.size
        rows = frame.unfinished(None if where is None else flags(numpy, where, "where", size))
        actions = numpy.full(size, -1, numpy.int64)
        actions[rows] = ask(frame, rows, player, title)
        return actions

    def _answers_of(self, model, bint are_values):
        return frame_of(self).answers(<Networks?>model._networks_for(rows_of(self).rules), are_values)

    def game(self, index):
        """A copy of the game in that row."""
        cdef Py_ssize_t i = whole(index, "index", 0, rows_of(self).size - 1)
        return frame_of(self).game(i)

    def observe(self, seat):
        """``(size, layout.size)`` ``uint8``: each game as that seat sees it, or a spectator for ``None``."""
        cdef int viewer = NOBODY if seat is None else read_seat(&rows_of(self).rules.spec, seat, "seat")
        return frame_of(self).seen_by(viewer)

    @property
    def rules(self):
        """The :class:`Rules` of the games."""
        return rows_of(self).rules

    @property
    def observations(self):
        """``(size, layout.size)`` ``uint8``: each game as the seat to move sees it, or a spectator once it is
        finished."""
        cdef Frame frame = frame_of(self)
        frame.has_own_observations = False
        return frame.observations

    @property
    def masks(self):
        """``(size, len(rules.moves))`` ``bool``: the legal actions. A finished row has none."""
        return frame_of(self).masks

    @property
    def turns(self):
        """``(size,)`` ``int8``: the seat to move, or -1 in a finished row."""
        return frame_of(self).turns

    @property
    def finished(self):
        """A ``dict`` from row to :class:`Game`, of the games that the last step ended."""
        return frame_of(self).finished()

    @property
    def histories(self):
        """``(size, longest deal)`` ``int16``: the :attr:`View.history` of the seat to move as actions, with
        -1 for a move that it did not see and -2 after the last. A finished row has a spectator's."""
        return frame_of(self).histories()

    @property
    def states(self):
        """``(size, state_layout(rules).size)`` ``uint8``: each game with all its cards open.

        **It holds hidden cards and secret partners.** Give it to a critic in training, never to a player.
        """
        return frame_of(self).states()

    def __len__(self):
        return rows_of(self).size

    def __repr__(self):
        return f"<Batch of {len(self)} games of {self.rules.name}>"

    def __reduce__(self):
        return copyreg.__newobj__, (Batch,), saved_state(rows_of(self))

    def __setstate__(self, state, /):
        set_up(self, restored_rows(state))
