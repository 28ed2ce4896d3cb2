"""Where a Batch's first games come from: fresh deals, chosen games, samples, other rows or a pickle."""

from cpython.buffer cimport PyBUF_CONTIG_RO
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int64_t, uint64_t

from trickcore._engine.base.interruption cimport report_work
from trickcore._engine.base.rng cimport Rng, seed_rng, substream
from trickcore._engine.knowledge.sampler cimport Sampler, sample_past, sample_present
from trickcore._engine.rules.spec cimport OVER
from trickcore._plumbing.arguments cimport pickled_dict, pickled_parts, seed_key, whole
from trickcore._plumbing.array_pool cimport data_of
from trickcore._plumbing.threads cimport read_threads
from trickcore.batch._frame cimport Frame
from trickcore.batch._parts cimport in_parts
from trickcore.batch._rows cimport MAX_ROWS, Rows, read_opponents
from trickcore.batch._stepping cimport WORK_OF_A_ROW, Step, deal_row, set_deals, start_deals
from trickcore.game cimport Game
from trickcore.rules._rule_set cimport RuleSet, checked_rules
from trickcore.view._position cimport Position, spec_of
from trickcore.view.core cimport View, sampler_of

from trickcore._plumbing.arguments import listed_up_to
from trickcore._plumbing.array_arguments import integers
from trickcore.errors import InvalidRecord, TrickcoreError, shown, wrong_type


cdef struct Sampling:
    const Sampler** samplers  # by view
    Py_ssize_t samples  # of each
    uint64_t key


cdef int deal_rows(Step* step, const void* key) except -1 nogil:
    cdef Py_ssize_t i
    for i in range(step.first, step.end):
        start_deals(&step.rows[i], substream((<const uint64_t*>key)[0], i), 0)
        deal_row(step, i)
    return 0


cdef Rows dealt_rows(object rules, object size, object seed, object opponents, object threads):
    cdef uint64_t key = seed_key(seed)
    cdef RuleSet checked = checked_rules(rules)
    size, opponents = whole(size, "size", 1, MAX_ROWS), read_opponents(checked, opponents)
    cdef Rows rows = Rows(checked, size, opponents, True, read_threads(threads))
    cdef Frame frame = rows.first_frame()
    in_parts(&frame.step, deal_rows, &key)
    return rows.start(frame)


cdef int check_count(Py_ssize_t count, str name) except -1:
    if not 1 <= count <= MAX_ROWS:
        raise TrickcoreError(f"a Batch needs from 1 to {<int>MAX_ROWS} {name}, not {'more' if count else 0}")
    return 0


cdef RuleSet shared_rules(list positions, type kind=Game, str place="row"):
    cdef RuleSet rules = None
    cdef RuleSet other
    cdef Py_ssize_t i
    for i, position in enumerate(positions):
        if not isinstance(position, kind):
            raise wrong_type(
                f"the game for row {i}" if kind is Game else f"view {i}", f"a {kind.__name__}", position
            )
        spec_of(<Position>position)
        other = (<Position>position).rule_set
        if rules is None:
            rules = other
        elif other is not rules and other.definition != rules.definition:
            raise TrickcoreError(
                f"{place} {i} has other rules than {place} 0: {shown(other)} against {shown(rules)}"
            )
    return rules


cdef Rows rows_from_games(object games, object threads):
    cdef list listed = listed_up_to(games, MAX_ROWS, "games", "Games")
    check_count(len(listed), "games")
    cdef Rows rows = Rows(shared_rules(listed), len(listed), {}, False, read_threads(threads))
    cdef Frame frame = rows.first_frame()
    cdef Py_ssize_t i
    for i in range(rows.size):
        report_work(frame.step.watch, WORK_OF_A_ROW)
        frame.step.rows[i].state = (<Game>listed[i]).state
        set_deals(&frame.step.rows[i], 0, 0)
    return rows.start(frame)


cdef int sample_rows(Step* step, const void* argument) except -1 nogil:
    cdef const Sampling* sampling = <const Sampling*>argument
    cdef const Sampler* sampler
    cdef Rng rng
    cdef Py_ssize_t i
    for i in range(step.first, step.end):
        report_work(step.watch, WORK_OF_A_ROW)
        sampler = sampling.samplers[i // sampling.samples]
        # Each view has a range of streams of its own, so no sample depends on how many there are.
        seed_rng(
            &rng, substream(sampling.key, <uint64_t>(i // sampling.samples) * MAX_ROWS + i % sampling.samples)
        )
        sample_present(sampler, &rng, &step.rows[i].state, step.watch)
        sample_past(sampler, &rng, &step.rows[i].state)
        set_deals(&step.rows[i], 0, 0)
    return 0


cdef Rows rows_from_views(object views, object samples, str name, object seed, object threads):
    """`name` is what the caller calls the number of samples."""
    cdef Sampling sampling = Sampling(NULL, whole(samples, name, 1, MAX_ROWS), seed_key(seed))
    cdef list listed = listed_up_to(views, MAX_ROWS // sampling.samples, "views", "Views")
    cdef Py_ssize_t size = len(listed) * sampling.samples
    cdef Py_ssize_t i
    check_count(size, "samples in all")
    cdef Rows rows = Rows(shared_rules(listed, View, "view"), size, {}, False, read_threads(threads))
    cdef bytearray samplers = bytearray(len(listed) * sizeof(Sampler*))
    cdef Frame frame = rows.first_frame()
    sampling.samplers = <const Sampler**><char*>samplers
    for i in range(len(listed)):
        PyErr_CheckSignals()  # a view may take milliseconds to count its deals
        sampling.samplers[i] = sampler_of(listed[i])
    in_parts(&frame.step, sample_rows, &sampling)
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
    cdef Rows rows = Rows(source.rules, count, source.opponents, source.seating.deals_again, source.threads)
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
    return (*state, rows.seating.deals_again, dict(frame.finished()), rows.threads)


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
    if type(state) is tuple and len(state) in (4, 6):  # from earlier releases
        state += (True, {}, 1)[len(state) - 4:]
    rules, streams, opponents, pairs, deals_again, finished, threads = pickled_parts(state, 7)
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
    cdef Rows rows = Rows(checked, len(games), opponents, deals_again, read_threads(threads))
    cdef Frame frame = rows.first_frame()
    cdef Py_ssize_t i
    for i, stream in enumerate(restored_streams(streams, rows.size)):
        frame.step.rows[i].state = (<Game>games[i]).state
        set_deals(&frame.step.rows[i], stream, whole(pairs[i][1], "deals", 0, 1 << 62))
    frame.known_finished = finished
    return rows.start(frame)
