# A rule set as the engine reads it. Python has checked it, so nothing here can be inconsistent. The
# limits and the mechanisms are passed on from here, since whatever reads a spec needs them.

from libc.stdint cimport int16_t, uint8_t, uint64_t

from trickcore._engine.base.bits cimport (
    CARD_COUNT, UNKNOWN, Bits, DeckPlaces, either, lowest_bit, minus, nothing
)
from trickcore._engine.rules.limits cimport *
from trickcore._engine.rules.mechanisms cimport *
from trickcore._engine.rules.moves cimport FIRST_CALL, MAX_ACTIONS
from trickcore._engine.rules.trick cimport MAX_ROWS, ROWS_PER_TRICK, Play


cdef enum:
    NOBODY = 15
    MAX_TRICKS = CARD_COUNT >> 1
    NO_PLAY = -1
    HAND_FEATURES = 4


cdef enum:
    # A role picks out a seat. It is one of these, or a card's id for the holder of that card.
    THE_SOLOIST = CARD_COUNT
    THE_DEALER
    AFTER_THE_DEALER
    BEFORE_THE_DEALER
    AFTER_THE_SOLOIST
    SEAT_ZERO  # and the other seats after it


cdef enum:
    TRUMP_FIXED
    TRUMP_TURN_UP
    TRUMP_DEALERS_LAST


cdef struct Program:
    # A formula, as some of Tables.nodes. Its operands count from its start. A size of 0 is no formula.
    int16_t start
    int16_t size
    bint is_common  # every one of its nodes is, and none gathers the seats' values


cdef struct Word:
    int stages  # a mask of those that offer it; for a meld, the bit after the last
    Program when  # it may be said
    int value  # an offer's or a meld's worth, a number of tricks, or a suit
    int trump_value  # a meld's, while all its cards are trumps
    int play  # the row that it selects, or NO_PLAY
    bint names_only_trump  # so `play` is a suit, for the TrickRules that are in force
    int rank  # an offer's place in its auction, from 1
    bint is_alone  # the speaker's partners sit out
    bint in_any_trick  # a meld
    bint on_lead  # a meld that only a leader may declare
    bint binds  # a meld: the seat's card must be one of its cards
    Bits higher  # the offers that outrank it
    int needs  # the move that must have been bid before this offer, or UNKNOWN
    int stock_side  # that this offer gives the stock to, or NOBODY
    Bits callable  # the cards that this offer lets the soloist call


cdef struct Holding:
    # What a hand needs in order to say a word: see holdings.pxd.
    Bits cards
    int size  # how many of them
    Bits without
    uint8_t order[CARD_COUNT]  # of the cards


cdef struct Stage:
    Mechanisms kind
    const void* functions  # its StageKind, which cannot be named until State has been
    int phase
    Program when  # it happens
    int role  # of the seat that moves first
    bint leads  # whoever says this stage's word leads the first trick
    Bits calls  # its words, without the pass
    bint may_pass
    Bits cards  # CALL_CARD: those that may be called. EXCHANGE: those that may not be discarded
    Bits last_resort  # EXCHANGE: those that are discarded face up, once nothing else can go
    bint shows_stock  # EXCHANGE
    int throw_in  # AUCTION: the word that throws the deal in, as a move; or NO_SUCH_CALL
    int hold  # AUCTION: in a duel, the word that keeps the standing bid, as a move; or NO_SUCH_CALL
    uint8_t offers[MAX_CHOICES]  # AUCTION: as moves, from the lowest
    Bits dependent  # AUCTION: the offers that need another
    int doubles  # AUCTION: how many times a bid may be doubled
    int first_double  # AUCTION: as a move; any redouble is the next
    bint first_of_strain  # AUCTION: is the soloist, in place of the highest bidder
    bint once  # AUCTION
    bint first_bid_wins  # AUCTION
    bint last_is_stuck  # AUCTION
    bint dealer_must_play  # AUCTION
    bint dealer_may_not_even  # TRICK_BIDS
    bint names_trump  # CALL_CARD
    Bits tiers[MAX_TIERS]  # CALL_CARD: each is open to a hand with all the cards before it; or empty
    int size  # cards that each seat passes, or is dealt; or that the exchanger discards
    bint takes_turn_up  # EXCHANGE: in place of the stock. DEAL_MORE: as one of the cards of `role`
    uint8_t steps[MAX_PLAYERS]  # by dealer, how far on they go


cdef struct Node:
    # One step of a formula: see formula.pxd.
    int op
    int operands[3]
    int group
    int number  # a constant, a divisor, a trick, a suit, a word's move, or where a lookup's table starts
    int size  # of that table
    const Bits* cards  # by row, since they may be named by the trump
    bint is_common  # its value is the same for every seat


cdef struct Target:
    # An offer, as natural bidding sees it: see players/heuristic/targets.pxd.
    float share  # of the tricks or points, that makes it
    float payoff  # if it is just made
    int rank_below  # of the next lower offer in its strain, or 0
    int level  # how many of those there are
    bint adds_bonus
    int bonuses  # that it and they add


cdef struct HandWeights:
    # They give a soloist's share from its hand: see players/heuristic/hand_weights.pyx.
    float of_no_cards
    float by_feature[HAND_FEATURES]


cdef struct Aims:
    # What the built-in players make of the score: see players/heuristic/aims.pxd.
    int sign  # of the points that an average trick brings; or 0 if the score never reads them
    bint avoids_tricks[MAX_ROWS]
    int gains[MAX_TRICKS + 1][MAX_TRICKS + 1]  # by tricks bid and tricks won; more is better
    float meld_gains[MAX_MELDS]
    Bits counters[MAX_ROWS]  # the cards that bring what an average trick does; all, if only tricks count
    Bits rich[MAX_ROWS]  # the plain cards that are worth over two average ones
    Bits costly[MAX_ROWS]  # those that are worth over three such tricks
    bint has_nil  # a bid of no tricks that is worth attacking
    bint has_moon  # a prize for taking everything, where each trick otherwise hurts
    bint has_slam  # or where each helps
    bint pools_bids  # a side's tricks go towards its bids together
    HandWeights hand_weights  # a guess, until a player first needs them
    bint has_hand_weights
    bint has_natural_bids  # if so, the rest are filled in
    int first_bonus  # the rank of the lowest offer that adds one
    float least_payoffs[ROWS_PER_TRICK]  # by strain, of its lowest offer
    Target targets[MAX_CHOICES]  # from the lowest offer


cdef struct Shortcuts:
    # What an observation looks up, since a Batch writes millions.
    DeckPlaces deck
    Bits only[UNKNOWN + 1]  # by card of the deck, its set; otherwise empty
    uint8_t seats_from[MAX_PLAYERS][MAX_PLAYERS]  # by viewer and steps
    uint64_t seat_flags[MAX_PLAYERS][NOBODY + 1]  # by viewer and seat, a byte of 1 as many steps on


cdef struct Tables:
    # The parts of a rule set that are too large to copy about.
    Stage stages[MAX_STAGES]
    Word words[MAX_CALLS]
    Holding throw_in
    const Holding* melds[MAX_MELDS]  # each by row
    Bits no_cards[MAX_ROWS]  # for a node that has none
    Bits conditional_words
    uint8_t swap_for[CARD_COUNT]  # by turn-up, the card that may be given for it; or UNKNOWN
    Bits swapped_on_lead  # the turn-ups that only a leader may take
    Bits swapped_without_trick  # those that a side may take before it has won one
    Program score  # it starts at 0
    Program ends_when
    Program opens_when
    Program next_carry
    int carry_group  # the seats that share a carry, as a formula's group
    int node_count
    Node nodes[MAX_ALL_NODES]
    int number_count
    int numbers[MAX_NUMBERS]
    Aims aims
    Shortcuts shortcuts
    Play plays[MAX_ROWS]  # last, since there is memory only for the rows that the rules have


cdef struct RuleSpec:
    const Tables* tables
    const Play* usual  # the row that holds unless the turn-up or a stage selects another
    Mechanisms mechanisms
    Bits deck
    Bits excuse  # the Fool, or empty
    int row_count  # of Tables.plays
    int layout  # the version of the observation
    int players
    int sides
    int hand_size  # as first dealt
    int deck_size
    int stock_size
    int draw_count  # the cards drawn in card play: the stock, or none
    int stock_side  # that the stock counts for unless an offer says otherwise, or NOBODY
    int trick_count
    int action_count
    int trump_source
    int fool_price  # what the excuse's side gives the trick's winner for it: a pip's points, or 0
    int least_carry
    int most_carry
    int leader  # a role; with OPENING_CARD, that card
    int stage_count
    int auction_rounds
    int rung_count  # see ladder.pxd
    int vulnerable_seats  # a mask
    int announcing_stages  # a mask of those whose one word a formula may read
    int first_open_stage  # no hand is open before it, since an earlier one moves cards face down
    uint8_t stage_of_kind[STAGE_KINDS]
    int pass_move  # or NO_SUCH_CALL
    int first_meld  # as a move; the others follow it
    int meld_count
    int swap_move  # or NO_SUCH_CALL
    int close_move  # or NO_SUCH_CALL
    Bits pips  # with PIP_FOR_FOOL: what the excuse is exchanged for
    uint8_t side[MAX_PLAYERS]  # unless an auction makes them
    uint8_t move_of[MAX_ACTIONS]  # by action number; the deck's cards come first
    uint8_t action_of[256]  # by move


cdef inline bint uses(const RuleSpec* spec, Mechanisms mechanisms) noexcept nogil:
    """Whether the rules use any of them."""
    return spec.mechanisms & mechanisms != 0


cdef inline bint uses_only(const RuleSpec* spec, Mechanisms mechanisms) noexcept nogil:
    return not spec.mechanisms & ~mechanisms


cdef inline bint auction_makes_sides(const RuleSpec* spec) noexcept nogil:
    return spec.mechanisms & (AUCTION | FIXED_SIDES) == AUCTION


cdef inline const Stage* stage_at(const RuleSpec* spec, int index) noexcept nogil:
    return &spec.tables.stages[index]


cdef inline int stage_index(const RuleSpec* spec, Mechanisms kind) noexcept nogil:
    """The index of the stage of that kind, for rules that have one."""
    return spec.stage_of_kind[lowest_bit(kind)]


cdef inline const Word* word_for(const RuleSpec* spec, int move) noexcept nogil:
    return &spec.tables.words[move - FIRST_CALL]


cdef inline int call_count(const RuleSpec* spec) noexcept nogil:
    return spec.action_count - spec.deck_size


cdef inline Bits undiscardable(const RuleSpec* spec) noexcept nogil:
    return stage_at(spec, stage_index(spec, EXCHANGE)).cards if uses(spec, EXCHANGE) else nothing()


cdef inline Bits last_resort(const RuleSpec* spec) noexcept nogil:
    return stage_at(spec, stage_index(spec, EXCHANGE)).last_resort if uses(spec, OPEN_EXCHANGE) else nothing()


cdef inline Bits discardable_face_down(const RuleSpec* spec) noexcept nogil:
    return minus(spec.deck, either(undiscardable(spec), last_resort(spec)))


cdef inline bint shows_stock(const RuleSpec* spec) noexcept nogil:
    """Whether everybody sees each card that is taken from it."""
    if uses(spec, OPEN_EXCHANGE):
        return stage_at(spec, stage_index(spec, EXCHANGE)).shows_stock
    return uses(spec, SHOWN_DRAWS)


cdef inline int seat_after(const RuleSpec* spec, int seat, int steps) noexcept nogil:
    """steps is from 0 to the number of players."""
    cdef unsigned int later = seat + steps
    return min(later, later - spec.players)  # below zero wraps round; a branch here would be a coin toss


cdef inline int steps_between(const RuleSpec* spec, int start, int seat) noexcept nogil:
    return seat_after(spec, seat, spec.players - start)


cdef inline int steps_from_dealer(const RuleSpec* spec, int role) noexcept nogil:
    """For a role that the deal has yet to fill, the seat after the dealer stands in."""
    return 0 if role == THE_DEALER else spec.players - 1 if role == BEFORE_THE_DEALER else 1


cdef inline int seat_before_stages(const RuleSpec* spec, int dealer, int role) noexcept nogil:
    return role - SEAT_ZERO if role >= SEAT_ZERO else seat_after(spec, dealer, steps_from_dealer(spec, role))


cdef inline int default_dealer(const RuleSpec* spec) noexcept nogil:
    """The dealer with whom seat 0 is the first to act."""
    cdef int role = stage_at(spec, 0).role if spec.stage_count else spec.leader
    return seat_after(spec, 0, spec.players - steps_from_dealer(spec, role))
