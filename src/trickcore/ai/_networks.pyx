"""A model's two networks, laid out for the engine and for one rule set."""

cimport cython
from libc.stdint cimport int16_t, int32_t, int64_t, uint8_t

from trickcore._engine.base.bits cimport CACHE_LINE
from trickcore._engine.network.encoding cimport Encoding, plan_encoding, span_of_points
from trickcore._engine.network.model cimport CALIBRATION_TERMS, Model
from trickcore._engine.rules.spec cimport RuleSpec
from trickcore._engine.simulate.layers cimport (
    ACTIVATION_SCALE, CONTEXT, LAYER_COUNT, LAYER_WIDTHS, MAX_ACTIVATION, MAX_BREADTH, MAX_WIDTH, PART_WIDTH,
    TABLE_COUNT, WEIGHT_BITS, Network
)
from trickcore.rules._rule_set cimport checked_rules

ACTIVATION_UNIT = ACTIVATION_SCALE
NO_CALIBRATION = (0.0,) * CALIBRATION_TERMS
WEIGHT_UNIT = 1 << WEIGHT_BITS
# At a breadth of 1.
TABLE_WIDTHS = tuple([MAX_WIDTH if table == CONTEXT else PART_WIDTH for table in range(TABLE_COUNT)])
WIDTHS = tuple([LAYER_WIDTHS[layer] for layer in range(LAYER_COUNT + 1)])


def as_played(rules):
    """All that a model depends on. It is read from the compiled rules, since a subclass that misreported
    itself could send the engine outside the tables."""
    return tuple([item for item in checked_rules(rules).definition.compared.items() if item[0] != "name"])


cpdef list block_sizes(rows, int breadth):
    """The number of weights in each table, given their rows, and then in each layer."""
    tables = [rows[i] * breadth * TABLE_WIDTHS[i] for i in range(TABLE_COUNT)]
    return tables + [(breadth * WIDTHS[i] + 1) * breadth * WIDTHS[i + 1] for i in range(LAYER_COUNT)]


cdef inline void add_weights(int16_t* sums, const uint8_t* pairs, Py_ssize_t size) noexcept:
    cdef Py_ssize_t i
    for i in range(size):
        sums[i] = <int16_t>(sums[i] + (pairs[2 * i] | pairs[2 * i + 1] << 8))


cdef int add_row(int16_t* sums, const uint8_t* table, Py_ssize_t rows, int width, int row) except -1:
    """A row of -1 is one that the file lacks."""
    if not -1 <= row < rows:
        raise IndexError(row)
    if row >= 0:
        add_weights(sums, table + 2 * <Py_ssize_t>row * width, width)
    return 0


cdef bint can_overflow(const Network* network) noexcept:
    cdef const int16_t* weights
    cdef int64_t most
    cdef int layer, size, width, i, j
    for layer in range(LAYER_COUNT):
        weights, size, width = network.layers[layer], LAYER_WIDTHS[layer], LAYER_WIDTHS[layer + 1]
        size, width = network.breadth * size, network.breadth * width
        for j in range(width):
            most = abs(<int>weights[size * width + j]) << WEIGHT_BITS
            for i in range(size):
                most += abs(<int>weights[(i - i % 2) * width + 2 * j + i % 2]) * <int64_t>MAX_ACTIVATION
            if most >> 31:
                return True
    return False


cdef bytearray lay_out(const RuleSpec* spec, const Encoding* encoding, layers, selection, Network* network):
    """Returns the memory that the network points into."""
    cdef bytes weights = layers.weights
    cdef const uint8_t* source = weights
    cdef const int32_t[::1] picked
    cdef int table, i, width
    if layers.breadth not in range(1, MAX_BREADTH + 1):
        raise ValueError("its breadth is out of range")
    network.breadth = layers.breadth
    given = [len(layers.rows[table]) for table in range(TABLE_COUNT)]
    if len(weights) != 2 * sum(block_sizes(given, network.breadth)):
        raise ValueError("it has the wrong number of weights")
    sizes = block_sizes([encoding.rows[table] for table in range(TABLE_COUNT)], network.breadth)
    # Vectors that span two cache lines would make Expert take up to half as long again.
    cdef bytearray memory = bytearray(2 * sum(sizes) + CACHE_LINE)
    cdef char* start = memory
    cdef int16_t* numbers = <int16_t*>(start + -<size_t>start % CACHE_LINE)
    for table in range(TABLE_COUNT):
        network.tables[table], picked = numbers, selection.rows[table]
        width = network.breadth * TABLE_WIDTHS[table]
        for i in range(min(len(picked), encoding.rows[table])):
            add_row(numbers + i * width, source, given[table], width, picked[i])
        # Just one stage is always true of a position, so its row can bring the rules' traits along.
        for row in selection.traits if table == CONTEXT else ():
            for i in range(encoding.stage, encoding.stage + spec.stage_count + 1):
                add_row(numbers + i * width, source, given[table], width, row)
        numbers, source = numbers + <Py_ssize_t>sizes[table], source + 2 * width * <Py_ssize_t>given[table]
    add_weights(numbers, source, sum(sizes[TABLE_COUNT:]))
    for i in range(LAYER_COUNT):
        network.layers[i] = numbers
        numbers += <Py_ssize_t>sizes[TABLE_COUNT + i]
    if can_overflow(network):
        raise ValueError("its weights are too large")
    return memory


@cython.final
cdef class Networks:
    """It takes the Layers of the policy and of the critic, and the Selection of each for these rules. It
    raises ValueError if they are not sound."""

    def __cinit__(
        self, rules, layers, selections, double stake, calibration=NO_CALIBRATION, judges_stages=True
    ):
        self.rules = checked_rules(rules)
        cdef const RuleSpec* spec = &self.rules.spec
        cdef Model* model = &self.model
        plan_encoding(spec, False, &model.policy_encoding)
        plan_encoding(spec, True, &model.critic_encoding)
        model.span, model.stake, model.judges_stages = span_of_points(spec), stake, judges_stages
        if not all([-100 <= each <= 100 for each in calibration]) or len(calibration) != CALIBRATION_TERMS:
            raise ValueError("its calibration is out of range")
        model.calibration = calibration
        self.memory = (
            lay_out(spec, &model.policy_encoding, layers[0], selections[0], &model.policy),
            lay_out(spec, &model.critic_encoding, layers[1], selections[1], &model.critic),
        )
