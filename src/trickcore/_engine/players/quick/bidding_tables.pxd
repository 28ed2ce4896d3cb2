# What Quick makes of a rule set's stages: what each card adds to a hand's strength, and what each word needs.
#
# A hand of MEAN_STRENGTH takes an even share of the tricks and points, and a stronger one more. The share
# that a word needs is found as Heuristic finds it, by showing the score made-up endings. Only + - * / touch
# the floats, so every platform gets the same tables.

from trickcore._engine.base.bits cimport Bits, count, first, is_empty, pop_first, popcount
from trickcore._engine.players.heuristic.aims cimport avoids_tricks, imagine_deal, imagine_word, make_soloist
from trickcore._engine.players.heuristic.targets cimport payoff_with
from trickcore._engine.rules.moves cimport FIRST_CALL
from trickcore._engine.rules.offers cimport take_effect
from trickcore._engine.rules.score cimport seats_on_side
from trickcore._engine.rules.spec cimport (
    AUCTION, CALL_CARD, DEAL_MORE, DRAWS, EXCHANGE, NOBODY, NO_PLAY, ONE_WORD, PROPOSED_TRUMP, THE_SOLOIST,
    TRICK_BIDS, TRUMP_FIXED, RuleSpec, Stage, stage_at, stage_index, uses, word_for
)
from trickcore._engine.rules.state cimport State, leave_stage, side_of, trick_size
from trickcore._engine.rules.trick cimport FOLLOW_FREE, NO_GROUP, NO_TRUMP_SUIT, TRUMP_GROUP, Play
from trickcore._engine.simulate.kernel_forms cimport add_in_nibbles
from trickcore._engine.simulate.quick_tables cimport (
    BEST_OPEN_ROW, MEAN_STRENGTH, NEVER, ROW_IN_FORCE, QuickTables
)


cdef enum:
    # These were chosen so that Quick makes about two of three contracts in the built-in games.
    MEAN_DARING = 3  # of the 0 to 7 that luck adds
    RAISE = 2  # each offer needs at least this much more than the one below it
    CAUTION = 10  # the strength that it keeps in hand
    NO_TRUMP_CAUTION = 10  # and more with no trump suit, where a hand has no long trumps to fall back on


cdef inline float card_weight(const RuleSpec* spec, int row, int card) noexcept nogil:
    """Roughly its chance of a trick; or where tricks are avoided, of losing one."""
    cdef const Play* play = &spec.tables.plays[row]
    cdef int group = play.ranking.group[card]
    cdef float size = count(play.ranking.members[group])
    cdef float stronger = count(play.ranking.above[card])
    if spec.tables.aims.avoids_tricks[row]:
        return 1 if group == NO_GROUP else (stronger / size) * (stronger / size)
    cdef float height = max(1 - stronger / (size / spec.players + <float>0.75), <float>0)
    if group >= TRUMP_GROUP:
        return <float>0.45 + <float>0.55 * height
    if is_empty(play.ranking.members[TRUMP_GROUP]):
        return height
    return height * (<float>0.4 if play.follow == FOLLOW_FREE else <float>0.7)


cdef inline int cards_in_full_hand(const RuleSpec* spec) noexcept nogil:
    return spec.hand_size if uses(spec, DRAWS) else spec.trick_count


cdef inline void weigh_cards(const RuleSpec* spec, int row, QuickTables* quick) noexcept nogil:
    cdef int most_cards = cards_in_full_hand(spec) + (spec.stock_size if uses(spec, EXCHANGE) else 1)
    cdef float total = 0
    cdef int action, weight
    for action in range(spec.deck_size):
        total += card_weight(spec, row, spec.move_of[action])
    cdef float scale = (
        <float>(MEAN_STRENGTH * spec.deck_size) / (max(total, <float>1) * cards_in_full_hand(spec))
    )
    for action in range(spec.deck_size):
        weight = <int>(scale * card_weight(spec, row, spec.move_of[action]) + <float>0.5)
        add_in_nibbles(quick.strength[row], action, min(weight, 255 // most_cards))


cdef inline void find_rows(const RuleSpec* spec, QuickTables* quick) noexcept nogil:
    """A word that names only the trump is taken to do so for the usual TrickRules."""
    cdef const Stage* stage
    cdef Bits words
    cdef int index, row, rows
    quick.rows = 1 << spec.usual.trump
    quick.rows |= 0b1111 if spec.trump_source != TRUMP_FIXED and not uses(spec, PROPOSED_TRUMP) else 0
    for index in range(spec.stage_count - 1, -1, -1):
        stage = stage_at(spec, index)
        words, rows = stage.calls, 0b1111 if stage.kind == CALL_CARD and stage.names_trump else 0
        while not is_empty(words):
            row = spec.tables.words[pop_first(&words)].play
            rows |= 0 if row == NO_PLAY else 1 << row
        quick.rows |= rows
        for row in range(0 if stage.kind == AUCTION else spec.row_count):
            quick.open_rows |= rows & (not spec.tables.aims.avoids_tricks[row]) << row
        quick.chooses_row_after[index] = quick.open_rows != 0


cdef inline void imagine_saying(const RuleSpec* spec, int index, int move, State* state) noexcept nogil:
    """Seat 0 says that word in that stage. It bids the lowest offer, and says the first word of any other
    stage that needs one."""
    cdef const Stage* stage
    cdef int i, word
    imagine_deal(spec, state)
    state.contract.play = spec.usual.trump
    for i in range(spec.stage_count):
        stage = stage_at(spec, i)
        word = move if i == index else spec.pass_move if stage.may_pass else stage.offers[0]
        if stage.kind == AUCTION:
            make_soloist(spec, state, 0, move if i == index else stage.offers[0], not uses(spec, CALL_CARD))
            take_effect(spec, state, 0, state.contract.bids[0])
        if stage.kind & ONE_WORD:
            imagine_word(spec, state, 0, word)
        else:
            leave_stage(state)


cdef inline float share_needed(
    const RuleSpec* spec, const State* contract, const State* otherwise
) noexcept nogil:
    """The least share with which a contract pays, and pays more than the other, if there is one; or where
    tricks are avoided, the least that it must leave to the others. If none will do, it is above 1."""
    cdef float failing = 0
    cdef float paying = 2
    cdef float middle, share, to_beat
    for _ in range(7):
        middle = (failing + paying) / 2
        share = 1 - middle if avoids_tricks(spec, contract) else middle
        to_beat = 0 if otherwise == NULL else max(payoff_with(spec, otherwise, share), <float>0)
        if payoff_with(spec, contract, share) > to_beat:
            paying = middle
        else:
            failing = middle
    return paying


cdef inline float strength_for(const RuleSpec* spec, const State* contract, float share) noexcept nogil:
    """The strength with which seat 0's side takes that share. Partners take an even part of what it leaves. A
    strong hand gains more than in proportion, since it also keeps the lead."""
    cdef int side = (
        seats_on_side(spec, contract.contract.sides, side_of(contract, 0)) & ~contract.contract.sitting_out
    )
    cdef float partners = <float>(popcount(side) - 1) / max(trick_size(spec, contract) - 1, 1)
    if avoids_tricks(spec, contract):
        return <int>MEAN_STRENGTH * (2 - (1 - share) * spec.players / popcount(side)) - CAUTION
    cdef float own = (share - partners) / max(1 - partners, <float>0.1)
    return <int>MEAN_STRENGTH * (1 + (own * trick_size(spec, contract) - 1) / 2)


cdef inline float strength_to_come(
    const RuleSpec* spec, const QuickTables* quick, int index, int move
) noexcept nogil:
    """From the cards that later stages give the speaker. A called partner is worth two."""
    cdef const Stage* stage
    cdef float cards = 0
    cdef bint is_own
    cdef int later
    for later in range(index + 1, spec.stage_count):
        stage = stage_at(spec, later)
        is_own = stage.role == THE_SOLOIST and word_for(spec, move).stock_side == NOBODY
        if stage.kind == DEAL_MORE or (stage.kind == EXCHANGE and is_own):
            cards += stage.size - quick.counts_turn_up
        elif stage.kind == CALL_CARD:
            cards += 2
    return cards * <int>MEAN_STRENGTH / cards_in_full_hand(spec)


cdef inline int as_need(float strength) noexcept nogil:
    return <int>min(max(strength + CAUTION + MEAN_DARING, <float>1), <float>NEVER)


cdef inline void read_words(const RuleSpec* spec, int index, QuickTables* quick) noexcept nogil:
    cdef const Stage* stage = stage_at(spec, index)
    cdef int[32] last_need  # by what it is judged under
    cdef State contract, otherwise
    cdef float share, strength
    cdef bint raises_stakes
    cdef int i, move, word, row
    for i in range(32):
        last_need[i] = -RAISE
    imagine_saying(spec, index, spec.pass_move if stage.may_pass else stage.offers[0], &otherwise)
    for i in range(count(stage.calls)):
        move, word = stage.offers[i], stage.offers[i] - FIRST_CALL
        row = word_for(spec, move).play
        imagine_saying(spec, index, move, &contract)
        # A word that only raises the stakes must beat saying the least.
        raises_stakes = stage.kind != AUCTION and row == NO_PLAY and (i > 0 or stage.may_pass)
        share = share_needed(spec, &contract, &otherwise if raises_stakes else NULL)
        strength = strength_for(spec, &contract, share) - strength_to_come(spec, quick, index, move)
        if row == NO_PLAY:
            row = <int>BEST_OPEN_ROW if quick.chooses_row_after[index] else <int>ROW_IN_FORCE
        elif spec.tables.plays[row].trump == NO_TRUMP_SUIT and not avoids_tricks(spec, &contract):
            strength += NO_TRUMP_CAUTION
        quick.judged_under[word] = row
        last_need[row] = min(max(as_need(strength), last_need[row] + RAISE), <int>NEVER)
        quick.needs[word] = NEVER if share > 1 else last_need[row]
        # It doubles if its own hand should take the share that the bidder can spare, and more.
        strength = <int>MEAN_STRENGTH * (<float>1.05 - share) * spec.players
        quick.needs_to_double[word] = NEVER if avoids_tricks(spec, &contract) else as_need(strength)
    for i in range(stage.doubles):
        word = stage.first_double + i - FIRST_CALL
        quick.judged_under[word], quick.needs[word] = ROW_IN_FORCE, NEVER


cdef inline void choose_trick_bids(const RuleSpec* spec, QuickTables* quick) noexcept nogil:
    """It rounds down rather than up, and bids a nil that could be attacked only with next to nothing."""
    cdef bint has_nil = quick.is_nil[first(stage_at(spec, stage_index(spec, TRICK_BIDS)).calls)]
    cdef float tricks
    cdef int step
    for step in range(16):
        tricks = <float>((8 * step + 4 - MEAN_DARING) * spec.trick_count) / (MEAN_STRENGTH * spec.players)
        quick.tricks_to_bid[step] = min(
            max(<int>(tricks + <float>0.15), <int>(has_nil and step > 1)), spec.trick_count
        )


cdef inline void read_stages(const RuleSpec* spec, QuickTables* quick) noexcept nogil:
    cdef const Stage* stage
    cdef int i
    find_rows(spec, quick)
    for i in range(spec.row_count if spec.stage_count else 0):
        weigh_cards(spec, i, quick)
    for i in range(spec.stage_count):
        quick.counts_turn_up |= stage_at(spec, i).takes_turn_up and stage_at(spec, i).role == THE_SOLOIST
    for i in range(spec.stage_count):
        stage = stage_at(spec, i)
        if stage.kind & (AUCTION | ONE_WORD):
            read_words(spec, i, quick)
        elif stage.kind == TRICK_BIDS:
            choose_trick_bids(spec, quick)
