"""What a vector environment needs of a Batch beyond its public methods: rows that start one by one."""

from libc.stdint cimport uint64_t

from trickcore._engine.base.rng cimport scramble
from trickcore._plumbing.arguments cimport seed_key, whole
from trickcore.batch._frame cimport Frame
from trickcore.batch._rows cimport Rows, read_opponents
from trickcore.batch._stepping cimport Row, deal_row, set_deals, start_deals
from trickcore.batch.core cimport Batch, batch_of, rows_of
from trickcore.game cimport Game
from trickcore.rules._rule_set cimport RuleSet, checked_rules
from trickcore.view._position cimport read_seat

from trickcore.errors import TrickcoreError


cdef void seed_row(Row* row, uint64_t key, int players) noexcept:
    """Seeds that count up take the dealers in turn, and no other pattern of seeds favours one."""
    start_deals(row, scramble(key), (scramble(key // players) % players + key % players) % players)


cdef int check_rules(RuleSet rules, RuleSet wanted) except -1:
    if rules is not wanted and rules.definition != wanted.definition:
        raise TrickcoreError("an environment's rules cannot change")
    return 0


def checked_opponents(rules, opponents):
    return read_opponents(checked_rules(rules), opponents)


def start_episodes(rules, opponents, bint deals_again, Batch earlier, dict seeds, dict games):
    """A new batch like `earlier`, with new games in the rows that are the keys of `seeds`.

    A seed of None goes on with the row's deals. With no earlier batch, every row needs a seed. A row that is
    a key of `games` too gets that game, which is at the caller's turn.
    """
    cdef RuleSet checked = checked_rules(rules)
    cdef Frame before = None if earlier is None else rows_of(earlier).current()
    cdef Py_ssize_t size = len(seeds) if before is None else before.step.size
    cdef Rows rows = Rows(checked, size, read_opponents(checked, opponents), deals_again, 1)
    cdef Frame frame = rows.first_frame()
    cdef Py_ssize_t i
    cdef Game game
    cdef Row* row
    if before is not None:
        check_rules(before.rules, checked)
    for i in range(size):
        row = &frame.step.rows[i]
        if before is not None:
            row[0] = before.step.rows[i]
            if i not in seeds:
                continue
        if before is None or seeds[i] is not None:
            seed_row(row, seed_key(seeds[i]), checked.spec.players)
        if i in games:
            game = Game.copy(games[i])
            check_rules(game.rule_set, checked)
            row.state = game.state
        else:
            with nogil:
                deal_row(&frame.step, i)
    return batch_of(rows.start(frame))


def step_episodes(Batch batch not None, actions, where, bint skips_illegal, abandon):
    """As Batch.step, and also a list of the rows whose illegal actions were skipped.

    `abandon` is None, or flags rows to be dealt again after the move, if that does not end their games.
    """
    cdef Frame frame
    frame, skipped = rows_of(batch).step(actions, where, skips_illegal, abandon)
    return frame.rewards, frame.done, skipped


def endings_of(Batch batch not None):
    """The rows whose games the last step ended or abandoned, and a batch of those games."""
    cdef Frame stepped = rows_of(batch).current()
    cdef Py_ssize_t count = whole(stepped.step.ending_count, "the number of endings", 1, stepped.step.size)
    cdef Rows rows = Rows(stepped.rules, count, rows_of(batch).opponents, False, 1)
    cdef Frame frame = rows.first_frame()
    cdef Py_ssize_t i
    for i in range(rows.size):
        frame.step.rows[i].state = stepped.step.endings[i].state
        set_deals(&frame.step.rows[i], 0, 0)
    return [stepped.step.endings[i].row for i in range(rows.size)], batch_of(rows.start(frame))


def leads_of(Batch batch not None, seat):
    """By row, the lead in points that the seat's view shows it to have."""
    cdef int viewer = read_seat(&rows_of(batch).rules.spec, seat, "seat")
    return rows_of(batch).current().leads(viewer)
