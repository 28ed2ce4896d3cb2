from libc.stdint cimport uint8_t

from trickcore._engine.base.bits cimport CARD_COUNT, Bits
from trickcore._engine.rules.spec cimport MAX_PLAYERS, MAX_STAGES, RuleSpec
from trickcore._engine.rules.trick cimport MAX_ROWS
from trickcore._engine.simulate.layers cimport PART_COUNT, TABLE_COUNT


cdef enum:
    LENGTHS = 16  # of a holding in one part; the last stands for any more
    STAGE_STEPS = 8
    RIVAL_COUNTS = 8
    OWN_COUNTS = 4
    MAX_BLOCKS = 4 * MAX_PLAYERS + 4 * PART_COUNT + MAX_STAGES + 48


cdef enum:
    # What the critic is asked about each seat.
    CHANCE
    POINTS
    PAYOFF
    MEASURE_COUNT


cdef struct Scale:
    # The rows of a number.
    int start
    int size
    int low
    int shift  # a row covers 1 << shift values


cdef enum Unit:
    # What each row of a block stands for.
    PLACE  # nothing but its place in the block
    NUMBER
    SLOT
    WORD
    MELD
    STAGE


cdef struct Block:
    # Some rows, with enough to name each one. A family of rules shares the rows whose names are the same.
    const char* name
    int table
    Unit unit
    int owner  # a number of steps round the table, a part or a stage; or 0
    int planes
    Scale rows  # of the first plane


cdef struct Encoding:
    # Where each fact has its rows, for one rule set. Seats are counted from the seat to move.
    bint is_critic  # it sees every hand; a policy sees one seat's view
    int rows[TABLE_COUNT]
    int block_count
    Block blocks[MAX_BLOCKS]
    bint is_race  # two sides, each of which needs some total to win
    bint has_alike_suits
    Bits telling  # the cards that the score formula asks about

    # CARDS. A part is a plain suit, or the trumps with the excuse.
    # A plane has a row for each slot, and the planes of several seats follow each other.
    uint8_t part_of[MAX_ROWS][CARD_COUNT]  # by row of play
    uint8_t slot_of[MAX_ROWS][CARD_COUNT]
    int slots
    int suit_size, trump_size  # in slots; the excuse has the last
    int held, unplaced, laid, last_laid, taken, turn_up, called
    int facts_of[PART_COUNT]  # where a part's own rows start; these four count from there
    int lengths, unplaced_length, voids, is_led

    # CONTEXT
    int stage, stage_step, dealer, trump, place, winner, relations, soloist, out_of_auction, is_secret
    int announced, auction_round, melds, passes_to, debtor, sitting_out
    int doubles, vulnerable, closer, is_late
    Scale tricks_left, pot, own_total, other_total
    Scale matadors  # which set the stakes, and cannot be read off the hands once some are played
    Scale bids[MAX_PLAYERS]
    Scale tricks[MAX_PLAYERS]
    Scale points[MAX_PLAYERS]
    Scale carry[MAX_PLAYERS]

    # QUESTIONS: a policy is asked about each move.
    int card_in_stage[MAX_STAGES + 1]
    int standing, rivals, neighbours
    Scale word
    Scale pot_after[3]  # if the card takes the lead, if an ally keeps it, and otherwise


cdef void plan_encoding(const RuleSpec* spec, bint is_critic, Encoding* encoding) noexcept nogil
# How far apart two totals can be.
cdef int span_of_points(const RuleSpec* spec) noexcept nogil
