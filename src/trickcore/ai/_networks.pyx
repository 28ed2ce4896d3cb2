"""A model's two networks, laid out for the engine."""

cimport cython
from libc.stdint cimport int16_t, int64_t, uint8_t

from trickcore._engine.base.bits cimport CACHE_LINE
from trickcore._engine.network.encoding cimport Encoding, plan_encoding, span_of_points
from trickcore._engine.network.model cimport CALIBRATION_TERMS
from trickcore._engine.simulate.layers cimport (
    ACTIVATION_SCALE, CONTEXT, LAYER_COUNT, LAYER_WIDTHS, MAX_ACTIVATION, MAX_WIDTH, PART_WIDTH, TABLE_COUNT,
    WEIGHT_BITS, Network
)
from trickcore.rules._rule_set cimport RuleSet, checked_rules

ACTIVATION_UNIT = ACTIVATION_SCALE
NO_CALIBRATION = (0.0,) * CALIBRATION_TERMS
WEIGHT_UNIT = 1 << WEIGHT_BITS
WIDTHS = tuple([LAYER_WIDTHS[layer] for layer in range(LAYER_COUNT + 1)])


def as_played(rules):
    """All that a model depends on. It is read from the compiled rules, since a subclass that misreported
    itself could send the engine outside the tables."""
    return tuple([item for item in checked_rules(rules).definition.compared.items() if item[0] != "name"])


cdef inline int table_width(int table) noexcept:
    return MAX_WIDTH if table == CONTEXT else PART_WIDTH


def table_shapes(rules, bint is_critic):
    """For each of a network's tables: its rows, its width, and the start and size of each number's rows."""
    cdef Encoding encoding
    plan_encoding(&checked_rules(rules).spec, is_critic, &encoding)
    scales = [encoding.scales[i] for i in range(encoding.scale_count)]
    return [
        (
            encoding.rows[table], table_width(table),
            [(scale["start"], scale["size"]) for scale in scales if scale["table"] == table],
        )
        for table in range(TABLE_COUNT)
    ]


cdef list block_sizes(const Encoding* encoding):
    """The number of weights in each table, and then in each layer."""
    tables = [encoding.rows[i] * table_width(i) for i in range(TABLE_COUNT)]
    return tables + [(LAYER_WIDTHS[i] + 1) * LAYER_WIDTHS[i + 1] for i in range(LAYER_COUNT)]


cdef void lay_out(list sizes, const int16_t* weights, Network* network):
    cdef Py_ssize_t block, size
    for block, size in enumerate(sizes):
        if block < TABLE_COUNT:
            network.tables[block] = weights
        else:
            network.layers[block - TABLE_COUNT] = weights
        weights += size


cdef bint can_overflow(const Network* network) noexcept:
    cdef const int16_t* weights
    cdef int64_t most
    cdef int layer, size, width, i, j
    for layer in range(LAYER_COUNT):
        weights, size, width = network.layers[layer], LAYER_WIDTHS[layer], LAYER_WIDTHS[layer + 1]
        for j in range(width):
            most = abs(<int>weights[size * width + j]) << WEIGHT_BITS
            for i in range(size):
                most += abs(<int>weights[(i - i % 2) * width + 2 * j + i % 2]) * <int64_t>MAX_ACTIVATION
            if most >> 31:
                return True
    return False


@cython.final
cdef class Networks:
    """It takes the policy's weights and then the critic's, as little-endian int16. It raises ValueError if
    they do not fit the rules."""

    def __cinit__(self, rules, double stake, tuple calibration not None, bytes weights not None):
        cdef RuleSet checked = checked_rules(rules)
        cdef const uint8_t* pairs = weights
        cdef Py_ssize_t i
        plan_encoding(&checked.spec, False, &self.model.policy_encoding)
        plan_encoding(&checked.spec, True, &self.model.critic_encoding)
        self.model.span, self.model.stake = span_of_points(&checked.spec), stake
        policy, critic = block_sizes(&self.model.policy_encoding), block_sizes(&self.model.critic_encoding)
        if not 1e-6 <= stake <= 1e15:
            raise ValueError("its stake is out of range")
        if not all([-100 <= each <= 100 for each in calibration]) or len(calibration) != CALIBRATION_TERMS:
            raise ValueError("its calibration is out of range")
        self.model.calibration = calibration
        if len(weights) != 2 * sum(policy + critic):
            raise ValueError("it has the wrong number of weights")
        # Vectors that span two cache lines would make Expert take up to half as long again.
        self.memory = bytearray(len(weights) + CACHE_LINE)
        cdef char* start = self.memory
        cdef int16_t* numbers = <int16_t*>(start + -<size_t>start % CACHE_LINE)
        for i in range(len(weights) // 2):
            numbers[i] = <int16_t>(pairs[2 * i] | pairs[2 * i + 1] << 8)
        lay_out(policy, numbers, &self.model.policy)
        lay_out(critic, numbers + <Py_ssize_t>sum(policy), &self.model.critic)
        if can_overflow(&self.model.policy) or can_overflow(&self.model.critic):
            raise ValueError("its weights are too large")
        self.played = as_played(checked)

    cpdef bint can_play(self, RuleSet rules) except -1:
        return as_played(rules) == self.played
