"""Where a Batch's first games come from: fresh deals, chosen games, samples, other rows or a pickle."""

from cpython.buffer cimport PyBUF_CONTIG_RO
from libc.stdint cimport int64_t, uint64_t

from trickcore._engine.base.interruption cimport report_work
from trickcore._engine.base.rng cimport Rng, seed_rng, substream
from trickcore._engine.knowledge.sampler cimport Sampler, sample_past, sample_present
from trickcore._engine.rules.spec cimport OVER
from trickcore._plumbing.arguments cimport pickled_dict, pickled_parts, seed_key, whole
from trickcore._plumbing.array_pool cimport data_of
from trickcore.batch._frame cimport Frame
from trickcore.batch._rows cimport MAX_ROWS, Rows, read_opponents
from trickcore.batch._stepping cimport WORK_OF_A_ROW, Row, deal_row, set_deals, start_deals
from trickcore.game cimport Game
from trickcore.rules._rule_set cimport RuleSet, checked_rules
from trickcore.view._position cimport spec_of
from trickcore.view.core cimport View, checked_view, sampler_of

from itertools import islice

from trickcore._plumbing.array_arguments import integers
from trickcore.errors import InvalidRecord, TrickcoreError, shown, wrong_type


cdef Rows dealt_rows(object rules, object size, object seed, object opponents):
    cdef uint64_t key = seed_key(seed)
    cdef RuleSet checked = checked_rules(rules)
    cdef Rows rows = Rows(checked, whole(size, "size", 1, MAX_ROWS), read_opponents(checked, opponents), True)
    cdef Frame frame = rows.first_frame()
    cdef Py_ssize_t i
    with nogil:
        for i in range(rows.size):
            start_deals(&frame.step.rows[i], substream(key, i), 0)
            deal_row(&frame.step, i)
    return rows.start(frame)


cdef int check_count(Py_ssize_t count, str name) except -1:
    if not 1 <= count <= MAX_ROWS:
        raise TrickcoreError(f"a Batch needs from 1 to {<int>MAX_ROWS} {name}, not {'more' if count else 0}")
    return 0


cdef RuleSet shared_rules(list games):
    cdef RuleSet rules = None
    cdef RuleSet other
    cdef Py_ssize_t i
    for i, game in enumerate(games):
        if not isinstance(game, Game):
            raise wrong_type(f"the game for row {i}", "a Game", game)
        spec_of(<Game>game)
        other = (<Game>game).rule_set
        if rules is None:
            rules = other
        elif other is not rules and other.definition != rules.definition:
            raise TrickcoreError(f"row {i} has other rules than row 0: {shown(other)} against {shown(rules)}")
    return rules


cdef Rows rows_from_games(object games):
    if isinstance(games, str) or not hasattr(games, "__iter__"):
        raise wrong_type("games", "an iterable of Games", games)
    cdef list listed = list(islice(games, MAX_ROWS + 1))
    check_count(len(listed), "games")
    cdef Rows rows = Rows(shared_rules(listed), len(listed), {}, False)
    cdef Frame frame = rows.first_frame()
    cdef Py_ssize_t i
    for i in range(rows.size):
        report_work(frame.step.watch, WORK_OF_A_ROW)
        frame.step.rows[i].state = (<Game>listed[i]).state
        set_deals(&frame.step.rows[i], 0, 0)
    return rows.start(frame)


cdef Rows rows_from_view(object view, object size, object seed):
    cdef View checked = checked_view(view)
    cdef uint64_t key = seed_key(seed)
    cdef Rows rows = Rows(checked.rule_set, whole(size, "size", 1, MAX_ROWS), {}, False)
    cdef const Sampler* sampler = sampler_of(checked)
    cdef Frame frame = rows.first_frame()
    cdef Row* row
    cdef Rng rng
    cdef Py_ssize_t i
    with nogil:
        for i in range(rows.size):
            row = &frame.step.rows[i]
            report_work(frame.step.watch, WORK_OF_A_ROW)
            seed_rng(&rng, substream(key, i))
            sample_present(sampler, &rng, &row.state, frame.step.watch)
            sample_past(sampler, &rng, &row.state)
            set_deals(row, 0, 0)
    return rows.start(frame)


cdef Rows taken_rows(Rows source, object numbers):
    given = integers(source.numpy, numbers, "rows", None)
    cdef Py_ssize_t count = len(given)
    cdef Py_ssize_t i
    check_count(count, "rows")
    numbers = given.astype(source.numpy.int64, order="C")
    cdef const int64_t* chosen = <int64_t*>data_of(numbers, PyBUF_CONTIG_RO)
    for i in range(count):
        if not 0 <= chosen[i] < source.size:
            raise TrickcoreError(
                f"there is no row {given[i]}, which rows[{i}] asks for: the rows are 0 to {source.size - 1}"
            )
    cdef Rows rows = Rows(source.rules, count, source.opponents, source.seating.deals_again)
    cdef Frame frame = rows.first_frame()
    cdef Frame original = source.current()
    frame.step.uncopied, frame.step.order = original.step.rows, chosen
    return rows.start(frame)


cdef tuple saved_state(Rows rows):
    cdef Frame frame = rows.current()
    cdef Py_ssize_t i
    streams = [frame.step.rows[i].stream for i in range(rows.size)]
    games = [(frame.game(i), frame.step.rows[i].deals) for i in range(rows.size)]
    state = (rows.rules, streams, dict(rows.opponents), games)
    if rows.seating.deals_again and not frame.finished():
        return state
    return (*state, rows.seating.deals_again, dict(frame.finished()))


cdef list restored_streams(object streams, Py_ssize_t size):
    """Release 1.0 saved one key for all the rows."""
    cdef uint64_t key
    if type(streams) is not list:
        key = seed_key(streams)
        return [substream(key, i) for i in range(size)]
    if len(streams) != size:
        raise InvalidRecord("this pickled Batch does not have a seed for each game")
    return [seed_key(stream) for stream in streams]


cdef Rows restored_rows(object state):
    cdef Game game
    if type(state) is tuple and len(state) == 4:
        state += (True, {})
    rules, streams, opponents, pairs, deals_again, finished = pickled_parts(state, 6)
    pairs = [pickled_parts(pair, 2) for pair in pairs]
    cdef list games = [Game.copy(game) for game, _ in pairs]
    check_count(len(games), "games")
    if not isinstance(rules, RuleSet) or type(deals_again) is not bool:
        raise InvalidRecord("this pickled Batch is damaged")
    cdef RuleSet checked = checked_rules(rules)
    fits = shared_rules([*games, *pickled_dict(finished).values()]).definition == checked.definition
    opponents = read_opponents(checked, pickled_dict(opponents))
    for game in games:
        fits &= game.turn not in opponents and not (deals_again and game.state.phase == OVER)
    if not fits:
        raise InvalidRecord("a game of this pickled Batch does not fit it")
    cdef Rows rows = Rows(checked, len(games), opponents, deals_again)
    cdef Frame frame = rows.first_frame()
    cdef Py_ssize_t i
    for i, stream in enumerate(restored_streams(streams, rows.size)):
        frame.step.rows[i].state = (<Game>games[i]).state
        set_deals(&frame.step.rows[i], stream, whole(pairs[i][1], "deals", 0, 1 << 62))
    frame.known_finished = finished
    return rows.start(frame)
