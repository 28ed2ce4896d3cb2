"""The two networks for two-player Briscola, in integers. training/ defines their inputs and writes the model.

The model is the policy and then the critic. Each is a row of first-layer sums for every input value, then
three layers, each followed by its bias. Activations are scaled by 512 and the layers' weights by 1024.
"""

from libc.stdint cimport int16_t, int32_t, uint16_t, uint64_t
from libc.string cimport memset

from trickcore._engine.base.bits cimport SUIT_SIZE, Bits, lowest_bit, minus, nothing, only
from trickcore._engine.knowledge.visibility cimport unseen_cards
from trickcore._engine.players.prospects cimport Outcome
from trickcore._engine.players.trials cimport logistic
from trickcore._engine.rules.spec cimport RuleSpec
from trickcore._engine.rules.state cimport State, cards_at, table_of
from trickcore._engine.simulate.dispatch cimport Tier, active_tier

cdef enum:
    RANKS = 10
    DECIDED = 61
    FIRST_WIDTH = 192
    WIDTH = 64
    NUMBER_ROWS = RANKS + LAST_TRICK + 1 + 2 * (DECIDED + 1)
    LAYERS_SIZE = (FIRST_WIDTH + 2 * WIDTH + 3) * WIDTH
    POLICY_SIZE = (3 * 4 * RANKS + NUMBER_ROWS) * FIRST_WIDTH + LAYERS_SIZE
    CRITIC_SIZE = POLICY_SIZE + 4 * RANKS * FIRST_WIDTH

cdef double OUTPUT_SCALE = 512 * 1024


cdef int model_size() noexcept nogil:
    return POLICY_SIZE + CRITIC_SIZE


cdef inline void rectify(const int32_t* sums, int16_t* activations) noexcept nogil:
    cdef int i
    for i in range(WIDTH):
        activations[i] = min(max(sums[i], 0) >> 10, 32767)


cdef inline void evaluate(
    const int16_t* weights, const RuleSpec* spec, const State* state, const Bits* planes, int plane_count,
    int32_t* sums, int* place_of_suit
) noexcept nogil:
    cdef const Tier* tier = active_tier()
    cdef uint16_t rows[64]
    cdef int16_t activations[FIRST_WIDTH]
    cdef uint64_t keys[4]
    cdef uint64_t ranks
    cdef int inputs = FIRST_WIDTH
    cdef int size = 0
    cdef int turn, plane, i
    # Trumps come first, and the plain suits are sorted by what is in them.
    for turn in range(4):
        keys[turn] = turn
        for plane in range(plane_count):
            ranks = planes[plane].low >> (SUIT_SIZE * ((state.contract.trump + turn) & 3))
            ranks = (ranks & 0x7F) | ((ranks >> 3) & 0x180) | ((ranks >> 4) & 0x200)  # no 8, 9, 10 or queen
            keys[turn] |= ranks << (RANKS * plane + 2)
    keys[1], keys[2] = min(keys[1], keys[2]), max(keys[1], keys[2])
    keys[2], keys[3] = min(keys[2], keys[3]), max(keys[2], keys[3])
    keys[1], keys[2] = min(keys[1], keys[2]), max(keys[1], keys[2])
    for turn in range(4):
        place_of_suit[(state.contract.trump + keys[turn]) & 3] = turn
    for plane in range(plane_count):
        ranks = 0
        for turn in range(4):
            ranks |= ((keys[turn] >> (RANKS * plane + 2)) & 0x3FF) << (RANKS * turn)
        while ranks:
            rows[size] = 4 * RANKS * plane + lowest_bit(ranks)
            size += 1
            ranks &= ranks - 1
    i = 4 * RANKS * plane_count
    rows[size] = i + spec.action_of[state.turn_up] % RANKS
    i += RANKS
    rows[size + 1] = i + state.tricks_done
    i += LAST_TRICK + 1
    rows[size + 2] = i + min(<int>state.points[state.turn], <int>DECIDED)
    i += DECIDED + 1
    rows[size + 3] = i + min(<int>state.points[1 - state.turn], <int>DECIDED)

    memset(activations, 0, sizeof(activations))
    tier.add_rows(weights, FIRST_WIDTH, rows, size + 4, activations)
    weights += (4 * RANKS * plane_count + NUMBER_ROWS) * FIRST_WIDTH
    for i in range(FIRST_WIDTH):
        activations[i] = max(activations[i], <int16_t>0)
    for turn in range(3):
        if turn:
            rectify(sums, activations)
        for i in range(WIDTH):
            sums[i] = weights[inputs * WIDTH + i] * 1024
        tier.multiply(weights, activations, inputs, WIDTH, sums)
        weights += (inputs + 1) * WIDTH
        inputs = WIDTH


cdef void score_cards(
    const int16_t* model, const RuleSpec* spec, const State* state, double* scores
) noexcept nogil:
    cdef Bits planes[3]
    cdef int32_t sums[WIDTH]
    cdef int place_of_suit[4]
    cdef uint64_t hand = state.hands[state.turn].low
    cdef int i, action
    planes[0] = state.hands[state.turn]
    planes[1] = cards_at(table_of(state), state.trick.size)
    planes[2] = unseen_cards(spec, state, state.turn)
    evaluate(model, spec, state, planes, 3, sums, place_of_suit)
    for i in range(HAND_SIZE):
        action = spec.action_of[lowest_bit(hand)]
        hand &= hand - 1
        scores[i] = sums[place_of_suit[action // RANKS] * RANKS + action % RANKS] / (10 * OUTPUT_SCALE)


cdef Outcome judge(const int16_t* model, const RuleSpec* spec, const State* state) noexcept nogil:
    cdef Bits undrawn = cards_at(&state.stock[state.drawn - 2], spec.stock_size - state.drawn + 2)
    cdef int own = state.points[state.turn]
    cdef int other = state.points[1 - state.turn]
    cdef Bits planes[4]
    cdef int32_t sums[WIDTH]
    cdef int place_of_suit[4]
    planes[0] = minus(state.hands[state.turn], undrawn)
    planes[1] = minus(state.hands[1 - state.turn], undrawn)
    planes[2] = nothing()
    planes[3] = minus(undrawn, only(state.turn_up))
    evaluate(model + <int>POLICY_SIZE, spec, state, planes, 4, sums, place_of_suit)
    cdef double left = spec.deck_points - own - other
    cdef double margin = min(max(32 * (sums[1] / OUTPUT_SCALE), -left), left)
    cdef double chance = 1 if own >= DECIDED else 0 if other >= DECIDED else logistic(sums[0] / OUTPUT_SCALE)
    return Outcome(chance, own + (left + margin) / 2, 2 * chance - 1)
