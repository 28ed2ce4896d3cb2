# The mechanisms that rules may use, each a bit of RuleSpec.mechanisms. A fast path lists those that it knows,
# and declines the rest. An enum has only 32 bits, so each name here stands for the C expression beside it.

from libc.stdint cimport uint64_t


ctypedef uint64_t Mechanisms


cdef extern from *:
    # The kinds of stage have the low 12 bits.
    const Mechanisms AUCTION "(1ULL << 0)"
    const Mechanisms TRICK_BIDS "(1ULL << 1)"
    const Mechanisms NAME_TRUMP "(1ULL << 2)"
    const Mechanisms CALL_CARD "(1ULL << 3)"
    const Mechanisms EXCHANGE "(1ULL << 4)"
    const Mechanisms ANNOUNCE "(1ULL << 5)"
    const Mechanisms PASS_CARDS "(1ULL << 6)"
    const Mechanisms DECLARE "(1ULL << 7)"
    const Mechanisms DEAL_MORE "(1ULL << 8)"
    const Mechanisms ONE_WORD "(1ULL << 2 | 1ULL << 5 | 1ULL << 7)"  # one seat says one word
    const Mechanisms ANY_STAGE "0xFFFULL"

    const Mechanisms LADDER "(1ULL << 12)"  # an auction in which a pass is not final
    const Mechanisms BESIDE_SOLOIST "(1ULL << 13)"  # a role that is the seat after the soloist
    const Mechanisms DUMMY "(1ULL << 14)"  # always with OPEN_HANDS
    const Mechanisms VULNERABILITY "(1ULL << 15)"
    const Mechanisms DRAWS "(1ULL << 16)"
    const Mechanisms SHOWN_DRAWS "(1ULL << 17)"  # always with DRAWS
    const Mechanisms LEFT_OUT "(1ULL << 18)"  # a stock that is not drawn
    const Mechanisms COUNTED_STOCK "(1ULL << 19)"  # it may stay out of play and count for a side
    const Mechanisms OPEN_EXCHANGE "(1ULL << 20)"  # one that shows the stock, or may show a discard
    const Mechanisms PARTNERS_LOOK "(1ULL << 21)"
    const Mechanisms SEATING "(1ULL << 22)"  # sides that do not simply alternate round the table
    const Mechanisms OTHER_LEADER "(1ULL << 23)"  # than the seat after the dealer
    const Mechanisms OPENING_CARD "(1ULL << 24)"
    const Mechanisms BANS "(1ULL << 25)"
    const Mechanisms THREES "(1ULL << 26)"
    const Mechanisms FORMULA "(1ULL << 27)"
    const Mechanisms LOWEST_WINS "(1ULL << 28)"
    const Mechanisms SELECTED_PLAY "(1ULL << 29)"  # a word selects the Play
    const Mechanisms CARRY "(1ULL << 30)"
    const Mechanisms CAPPED_BIDS "(1ULL << 31)"  # a side may not bid more tricks than there are
    const Mechanisms PIP_FOR_FOOL "(1ULL << 32)"
    const Mechanisms KEPT_FOOL "(1ULL << 33)"
    const Mechanisms FRENCH_FOOL "(1ULL << 34)"
    const Mechanisms RETURNED_FOOL "(7ULL << 32)"  # any of those three
    const Mechanisms MELDS "(1ULL << 35)"
    const Mechanisms SWAPS "(1ULL << 36)"
    const Mechanisms CONDITIONS "(1ULL << 37)"  # on a stage or a word
    const Mechanisms EARLY_END "(1ULL << 38)"
    const Mechanisms NAMED_BY_TRUMP "(1ULL << 39)"  # a ban, a meld or a formula differs from row to row
    const Mechanisms OPEN_HANDS "(1ULL << 40)"
    const Mechanisms OPENING_HANDS "(1ULL << 41)"  # only some, or later; always with OPEN_HANDS
    const Mechanisms TRUMP_ORDER "(1ULL << 42)"  # the trump suit has an order or points of its own
    const Mechanisms SPARED_PARTNER "(1ULL << 43)"  # nobody need trump while a partner is winning
    const Mechanisms OFFERED_PLAY "(1ULL << 44)"  # an offer selects the Play; always with SELECTED_PLAY
    const Mechanisms FIXED_SIDES "(1ULL << 45)"  # an auction that leaves the sides as they are
    const Mechanisms OTHER_AUCTION "(1ULL << 46)"  # a duel, rounds, a stuck seat, or a first bid that wins
    const Mechanisms SITTING_OUT "(1ULL << 47)"
    const Mechanisms PROPOSED_TRUMP "(1ULL << 48)"  # a turn-up that does not name the trump
    const Mechanisms TAKEN_TURN_UP "(1ULL << 49)"  # a stage takes it, and may leave the rest of the stock
    const Mechanisms IDLE_DISCARDS "(1ULL << 50)"  # they count for nobody, and stay hidden
    const Mechanisms MELDS_IN_PLAY "(1ULL << 51)"  # one that may come in any trick, or binds the next card
    const Mechanisms HELD_CARDS "(1ULL << 52)"  # a formula reads the cards that seats held
    const Mechanisms CLOSING "(1ULL << 53)"
    const Mechanisms LATE_DUTY "(1ULL << 54)"  # another duty to follow, once the stock is closed or gone
    const Mechanisms TIMED_SWAPS "(1ULL << 55)"  # one that is only for a leader, or needs no trick
    const Mechanisms ASIDES "(3ULL << 35 | 1ULL << 53)"  # melds, swaps or a closing
    # Those that must be looked at after a card, which card_play.pxd does not do.
    const Mechanisms CHECKED_IN_PLAY "(1ULL << 38 | 1ULL << 41 | 1ULL << 43 | 1ULL << 47 | 3ULL << 53)"

    # The duties have the top 8 bits, in the order of trickcore.Follow. Free play is no mechanism.
    const Mechanisms SUIT_DUTY "(1ULL << 56)"
    const Mechanisms TRUMP_DUTY "(1ULL << 57)"
    const Mechanisms OVERTRUMP_DUTY "(1ULL << 58)"
    const Mechanisms JASS_DUTY "(1ULL << 59)"
    const Mechanisms WINNING_DUTY "(1ULL << 60)"
    const Mechanisms ANY_DUTY "(0xFFULL << 56)"

    # Those that release 1.1 had. Its observation layout is promised to rules that use no other.
    const Mechanisms OF_LAYOUT_2 "(0x7FULL | 0x3FFFULL << 16 | 0x1FULL << 32 | 7ULL << 56)"


cdef enum:
    STAGE_KINDS = 12


cdef enum:
    # What kind of move a deal is waiting for, in the order of trickcore.Phase.
    BIDDING
    DISCARDING
    PLAYING
    OVER
    PASSING
    CALLING
    NAMING_TRUMP
    ANNOUNCING
