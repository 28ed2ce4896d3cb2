"""Writes a checked definition into the engine's structs."""

cimport cython
from libc.string cimport memset

from trickcore._engine.base.bits cimport (
    UNKNOWN, Bits, add, count, either, is_empty, lowest_bit, minus, nothing, pop_first
)
from trickcore._engine.knowledge.observation cimport write_shortcuts
from trickcore._engine.players.heuristic.aims cimport find_aims
from trickcore._engine.players.heuristic.targets cimport find_targets
from trickcore._engine.rules.formula cimport (
    OP_AUCTION_ROUND, OP_HELD, OP_LOOKUP, OP_MATADORS, OP_SAID, OP_SUM, OP_TRUMP_IS, OP_TURNED_UP,
    OP_VULNERABLE, is_common
)
from trickcore._engine.rules.moves cimport FIRST_CALL, NO_SUCH_CALL, only_call
from trickcore._engine.rules.spec cimport (
    AFTER_THE_DEALER, ANNOUNCE, ANY_DUTY, AUCTION, BANS, BEFORE_THE_DEALER, BESIDE_SOLOIST, CAPPED_BIDS,
    CARRY, CLOSING, CONDITIONS, COUNTED_STOCK, DECLARE, DRAWS, DUMMY, EARLY_END, EXCHANGE, FIXED_SIDES,
    FORMULA, FRENCH_FOOL, HELD_CARDS, IDLE_DISCARDS, KEPT_FOOL, LADDER, LATE_DUTY, LEFT_OUT, LOWEST_WINS,
    MELDS, MELDS_IN_PLAY, NAMED_BY_TRUMP, NOBODY, NO_PLAY, OFFERED_PLAY, OF_LAYOUT_2, OPENING_CARD,
    OPENING_HANDS, OPEN_EXCHANGE, OPEN_HANDS, OTHER_AUCTION, OTHER_LEADER, PARTNERS_LOOK, PIP_FOR_FOOL,
    PROPOSED_TRUMP, SEATING, SEAT_ZERO, SELECTED_PLAY, SHOWN_DRAWS, SITTING_OUT, SPARED_PARTNER, SUIT_DUTY,
    SWAPS, TAKEN_TURN_UP, THE_DEALER, THE_SOLOIST, THREES, TIMED_SWAPS, TRUMP_DEALERS_LAST, TRUMP_FIXED,
    TRUMP_ORDER, TRUMP_TURN_UP, VULNERABILITY, Holding, Mechanisms, Node, Program, RuleSpec, Stage, Tables,
    Word, stage_at, uses, uses_only
)
from trickcore._engine.rules.stage_kind cimport StageKind
from trickcore._engine.rules.stages.kinds cimport kind_named
from trickcore._engine.rules.trick cimport (
    FOLLOW_FREE, FOLLOW_SUIT, MAX_ROWS, NO_TRUMP_SUIT, ROWS_PER_TRICK, Ban, Play
)
from trickcore.cards.sets cimport CardSet
from trickcore.tricks.core cimport TrickRules

from trickcore.declaring._trump_cards import cards_under, follows_trump
from trickcore.rules._swap import SWAP_WORD, swaps_by_turn_up
from trickcore.rules._values import CLOSE_WORD, Fool, Phase, Stock, Trump
from trickcore.scoring._nodes import GROUPS, TRUMP_SUITS, Op
from trickcore.scoring._program import program_of
from trickcore.rules._stage import Effect
from trickcore.declaring._roles import Seat

cdef dict OPS = {op: number for number, op in enumerate(Op)}
cdef tuple SEATS = tuple(Seat)
cdef tuple PHASES = tuple(Phase)
cdef dict FOOL_MECHANISMS = {
    Fool.TAKEN: 0, Fool.KEPT: KEPT_FOOL, Fool.PIP: PIP_FOR_FOOL, Fool.FRENCH: FRENCH_FOOL
}


@cython.final
@cython.no_gc
cdef class TableStore:
    cdef void* reserve(self, size_t size) except NULL:
        """Zeros that last as long as the tables."""
        cdef bytearray zeros = bytearray(size)
        self.buffers.append(zeros)
        return <char*>zeros


cdef Bits cards_or(object cards, Bits otherwise) except *:
    return otherwise if cards is None else (<CardSet?>cards).cards


cdef object cards_in_row(RuleSpec* spec, object definition, object cards, int row):
    """Those of a list that may name some by the trump."""
    if type(cards) is not tuple or not follows_trump(cards):
        return cards
    spec.mechanisms |= NAMED_BY_TRUMP if definition.trump_may_vary else 0
    trick = definition.trick_rules[row // ROWS_PER_TRICK]
    return cards_under(cards, trick, TRUMP_SUITS[row % ROWS_PER_TRICK])


cdef Bits set_in_row(RuleSpec* spec, object definition, object cards, int row) except *:
    cards = cards_in_row(spec, definition, cards, row)
    return cards_or(CardSet(cards) if type(cards) is tuple else cards, nothing())


cdef int role_of(RuleSpec* spec, object role) except -1:
    spec.mechanisms |= BESIDE_SOLOIST if role is Seat.AFTER_SOLOIST else 0
    if isinstance(role, int):
        return <int>SEAT_ZERO + <int>role
    return <int>THE_SOLOIST + SEATS.index(role) if isinstance(role, Seat) else role.id


cdef int side_or_nobody(object side) except -1:
    return NOBODY if side is None else <int>side


cdef int compile_holding(Holding* holding, object cards, int size, Bits without) except -1:
    cdef int place
    holding.size, holding.without = size, without
    for place, card in enumerate(cards):
        holding.order[place] = card.id
        add(&holding.cards, holding.order[place])
    return 0


cdef void ban_called_suit(RuleSpec* spec, Tables* tables) noexcept:
    cdef Play* row
    cdef int i
    for i in range(spec.row_count):
        row = &tables.plays[i]
        row.bans[row.ban_count] = Ban(nothing(), True, True, spec.deck)
        row.ban_count += 1
    spec.mechanisms |= BANS


cdef int compile_word(
    RuleSpec* spec, Word* word, object definition, object declared, dict move_by_word
) except -1:
    word.value, word.needs = declared.value, move_by_word.get(declared.needs, <int>UNKNOWN)
    word.callable, word.stock_side = cards_or(declared.calls, spec.deck), side_or_nobody(declared.stock_side)
    spec.mechanisms |= COUNTED_STOCK if word.stock_side != NOBODY else 0
    word.is_alone = declared.is_alone
    spec.mechanisms |= SITTING_OUT if word.is_alone else 0
    if declared.trick is not None or declared.trump is not None:
        word.play, word.names_only_trump = TRUMP_SUITS.index(declared.trump), declared.trick is None
        if not word.names_only_trump:
            word.play += ROWS_PER_TRICK * <int>definition.trick_rules.index(declared.trick)
        spec.mechanisms |= SELECTED_PLAY
    return 0


cdef int compile_words(
    RuleSpec* spec, Tables* tables, object definition, int index, dict move_by_word
) except -1:
    cdef Stage* stage = &tables.stages[index]
    cdef Word* word
    cdef int i
    stage.throw_in = stage.hold = stage.first_double = NO_SUCH_CALL
    for said in definition.stages[index]._words(definition.setting):
        i = move_by_word[said.text]
        if said.throws_in:
            stage.throw_in = i
            cards, without = said.throws_in
            compile_holding(&tables.throw_in, cards, len(cards), cards_or(without, nothing()))
            continue
        if said.holds:
            stage.hold = i
            continue
        if said.doubles:
            stage.first_double, stage.doubles = min(stage.first_double, i), stage.doubles + 1
            continue
        stage.offers[count(stage.calls)] = i
        stage.calls = either(stage.calls, only_call(i))
        word = &tables.words[i - FIRST_CALL]
        word.stages, word.rank = word.stages | 1 << index, count(stage.calls)
        word.higher = stage.calls  # for now, those that are not
        compile_word(spec, word, definition, said, move_by_word)
        stage.dependent = stage.dependent if word.needs == UNKNOWN else either(stage.dependent, only_call(i))
    cdef Bits offers = stage.calls
    while not is_empty(offers):
        word = &tables.words[pop_first(&offers)]
        word.higher = minus(stage.calls, word.higher)
    return 0


cdef int compile_stage(
    RuleSpec* spec, Tables* tables, object definition, int index, dict move_by_word
) except -1:
    cdef Stage* stage = &tables.stages[index]
    cdef int i
    declared = definition.stages[index]
    cdef const StageKind* kind = kind_named(declared._type)
    stage.kind, stage.functions, stage.role = kind.mechanism, kind, role_of(spec, declared._first_seat())
    spec.mechanisms |= stage.kind
    spec.first_open_stage = spec.first_open_stage if kind.is_aloud else index + 1
    spec.stage_of_kind[lowest_bit(stage.kind)] = index
    compile_words(spec, tables, definition, index, move_by_word)

    settings, effects = declared._settings(), declared._effects()
    stage.phase = kind.phase if settings.phase is None else <int>PHASES.index(settings.phase)
    stage.may_pass = settings.may_pass
    spec.announcing_stages |= (stage.kind & (ANNOUNCE | DECLARE) != 0) << index
    spec.mechanisms |= OFFERED_PLAY if Effect.OFFERS_PLAY in effects else 0
    stage.leads, stage.names_trump = Effect.CHOOSES_LEADER in effects, Effect.CHOOSES_TRUMP in effects
    stage.shows_stock, stage.size, stage.once = Effect.SHOWS_STOCK in effects, settings.size, settings.once
    stage.dealer_must_play, stage.last_is_stuck = settings.dealer_must_play, settings.last_is_stuck
    stage.first_bid_wins, stage.takes_turn_up = settings.first_bid_wins, Effect.TAKES_TURN_UP in effects
    spec.mechanisms |= TAKEN_TURN_UP if stage.takes_turn_up else 0
    if stage.kind == EXCHANGE and Effect.COUNTS_DISCARDS not in effects:
        spec.mechanisms |= IDLE_DISCARDS
    spec.auction_rounds = max(spec.auction_rounds, <int>settings.rounds)
    if stage.last_is_stuck or stage.first_bid_wins or stage.hold != NO_SUCH_CALL or settings.rounds > 1:
        spec.mechanisms |= OTHER_AUCTION
    spec.mechanisms |= FIXED_SIDES if stage.kind == AUCTION and Effect.MAKES_SIDES not in effects else 0
    stage.first_of_strain = settings.first_of_strain
    if settings.rungs:
        spec.rung_count = settings.rungs
        spec.mechanisms |= LADDER
    stage.dealer_may_not_even = settings.dealer_may_not_even
    stage.size = spec.stock_size if Effect.TAKES_STOCK in effects else stage.size
    stage.cards = cards_or(settings.cards, spec.deck)
    stage.last_resort = cards_or(settings.last_resort, nothing())
    for i, cards in enumerate(settings.tiers):
        stage.tiers[i] = cards_or(cards, nothing())
    for i, step in enumerate(settings.steps):
        stage.steps[i] = step
    spec.mechanisms |= OPEN_EXCHANGE if stage.shows_stock or settings.last_resort else 0
    spec.mechanisms |= CAPPED_BIDS if settings.caps_side else 0
    if settings.bans_called_suit:
        ban_called_suit(spec, tables)
    return 0


cdef int compile_play(RuleSpec* spec, Play* row, object definition, int index) except -1:
    row[0] = (<TrickRules?>definition.trick_rules[index // ROWS_PER_TRICK]).plays[index % ROWS_PER_TRICK]
    row.points_per_trick, row.last_trick = definition.points_per_trick, definition.last_trick
    row.lowest_wins = definition.lowest_wins
    for ban in definition.bans:
        row.bans[row.ban_count] = Ban(
            set_in_row(spec, definition, ban.cards, index), False, ban.on == "lead",
            set_in_row(spec, definition, ban.until, index),
        )
        row.ban_count += 1
    return 0


cdef int compile_asides(RuleSpec* spec, TableStore store, object definition, dict move_by_word) except -1:
    cdef Tables* tables = store.tables
    cdef Word* word
    cdef Holding* holdings
    cdef int row
    spec.first_meld = move_by_word[definition.melds[0].word] if definition.melds else <int>FIRST_CALL
    for meld in definition.melds:
        word = &tables.words[spec.first_meld + spec.meld_count - FIRST_CALL]
        word.stages, word.value = 1 << spec.stage_count, meld.value
        word.trump_value = meld.value if meld.trump_value is None else meld.trump_value
        spec.mechanisms |= NAMED_BY_TRUMP if word.trump_value != word.value else 0
        word.in_any_trick, word.on_lead, word.binds = meld.on != "first trick", meld.on == "lead", meld.binds
        spec.mechanisms |= MELDS_IN_PLAY if word.in_any_trick or word.binds else 0
        tables.melds[spec.meld_count] = holdings = <Holding*>store.reserve(spec.row_count * sizeof(Holding))
        for row in range(spec.row_count):
            cards, without = cards_in_row(spec, definition, meld.cards, row), meld.without
            compile_holding(&holdings[row], cards, meld._size, set_in_row(spec, definition, without, row))
        spec.meld_count += 1
    spec.close_move = NO_SUCH_CALL
    if uses(spec, CLOSING):
        spec.close_move = move_by_word[CLOSE_WORD]
        tables.words[spec.close_move - FIRST_CALL].stages = 1 << spec.stage_count
    return 0


cdef int compile_swaps(RuleSpec* spec, Tables* tables, object definition, dict move_by_word) except -1:
    spec.swap_move = move_by_word[SWAP_WORD] if definition.swaps else <int>NO_SUCH_CALL
    memset(tables.swap_for, UNKNOWN, sizeof(tables.swap_for))
    for turn_up, (card, swap) in swaps_by_turn_up(definition.swaps).items() if definition.swaps else ():
        tables.swap_for[<int>turn_up.id] = card.id
        if swap.on == "lead":
            add(&tables.swapped_on_lead, turn_up.id)
        if not swap.needs_trick:
            add(&tables.swapped_without_trick, turn_up.id)
        spec.mechanisms |= TIMED_SWAPS if swap.on == "lead" or not swap.needs_trick else 0
    return 0


cdef int compile_nodes(
    RuleSpec* spec, TableStore store, object definition, tuple program, dict move_by_word
) except -1:
    cdef Tables* tables = store.tables
    cdef const Node* first = &tables.nodes[tables.node_count]
    cdef Node* node
    cdef Bits* by_row
    cdef int i
    for step in program:
        node = &tables.nodes[tables.node_count]
        op, operands, node.group, node.number, word, cards, table = step
        node.op = OPS[op]
        by_row = <Bits*>store.reserve(spec.row_count * sizeof(Bits)) if cards else &tables.no_cards[0]
        for i in range(spec.row_count if cards else 0):
            by_row[i] = set_in_row(spec, definition, cards, i)
        node.cards = by_row
        for i, operand in enumerate(operands):
            node.operands[i] = operand
        node.is_common = is_common(first, node, len(operands))
        if node.op == OP_SAID:
            node.number = move_by_word[word]
        elif node.op == OP_LOOKUP:
            node.number, node.size = tables.number_count, len(table)
        elif node.op in (OP_TRUMP_IS, OP_TURNED_UP):
            spec.mechanisms |= NAMED_BY_TRUMP
        elif node.op in (OP_HELD, OP_MATADORS):
            spec.mechanisms |= HELD_CARDS
        elif node.op == OP_AUCTION_ROUND:
            spec.mechanisms |= OTHER_AUCTION
        elif node.op == OP_VULNERABLE:
            spec.mechanisms |= VULNERABILITY
        for number in table:
            tables.numbers[tables.number_count] = number
            tables.number_count += 1
        tables.node_count += 1
    return 0


cdef Program place_of(const Tables* tables, object formula, dict starts) except *:
    cdef tuple program = program_of(formula)
    cdef Program place = Program(starts[program] if program else 0, len(program), True)
    cdef int i
    for i in range(place.start, place.start + place.size):
        place.is_common &= tables.nodes[i].is_common and tables.nodes[i].op < OP_SUM
    return place


cdef int compile_formulas(RuleSpec* spec, TableStore store, object definition, dict move_by_word) except -1:
    """The score comes first, and equal formulas share their nodes."""
    cdef Tables* tables = store.tables
    cdef dict starts = {}
    cdef int i
    for program in map(program_of, definition.formulas):
        if starts.setdefault(program, tables.node_count) == tables.node_count:
            compile_nodes(spec, store, definition, program, move_by_word)
    tables.score = place_of(tables, definition.score, starts)
    tables.ends_when = place_of(tables, definition.ends_when, starts)
    spec.mechanisms |= EARLY_END if tables.ends_when.size else 0
    tables.opens_when = place_of(tables, definition.conditions.get("open_hands"), starts)
    for i, stage in enumerate(definition.stages):
        tables.stages[i].when = place_of(tables, stage.when, starts)
        spec.mechanisms |= CONDITIONS if tables.stages[i].when.size else 0
    words = [(word.text, word.when) for word in definition.words]
    words += [(meld.word, meld.when) for meld in definition.melds]
    for text, when in [*words, (CLOSE_WORD, definition.conditions.get("may_close"))]:
        if when is not None:
            i = <int>move_by_word[text] - FIRST_CALL
            tables.words[i].when = place_of(tables, when, starts)
            add(&tables.conditional_words, i)
            spec.mechanisms |= CONDITIONS
    if (carry := definition.carry) is not None:
        tables.next_carry = place_of(tables, carry.next, starts)
        tables.carry_group = GROUPS.index("me" if carry.shared_by == "seat" else carry.shared_by)
        spec.least_carry, spec.most_carry = carry.least, carry.most
        spec.mechanisms |= CARRY
    return 0


cdef int compile_deal(RuleSpec* spec, object definition) except -1:
    cdef TrickRules trick = <TrickRules?>definition.trick
    cdef int seat
    setting = definition.setting
    spec.deck, spec.excuse = trick.cards, trick.plays[0].excuse
    spec.players = definition.players
    spec.sides = definition.sides
    spec.hand_size = definition.hand_size
    spec.deck_size = count(spec.deck)
    spec.stock_size = setting.stock_size
    spec.draw_count = spec.stock_size if definition.draws else 0
    spec.stock_side = side_or_nobody(definition.stock_side)
    spec.trick_count = setting.tricks
    spec.leader = role_of(spec, definition.opening_card or definition.leader)
    spec.usual = &spec.tables.plays[<int>NO_TRUMP_SUIT]
    if isinstance(definition.trump, Trump):
        spec.trump_source = TRUMP_TURN_UP if definition.has_turn_up_in_stock else TRUMP_DEALERS_LAST
        spec.mechanisms |= PROPOSED_TRUMP if definition.trump is Trump.PROPOSED else 0
    else:
        spec.trump_source = TRUMP_FIXED
        spec.usual = &spec.tables.plays[trick.read_trump(definition.trump)]
    seating = definition.seating
    for seat in range(spec.players):
        spec.side[seat] = seating[seat] if seating else seat % spec.sides
    for seat in definition.vulnerable_seats:
        spec.vulnerable_seats |= 1 << seat
    return 0


cdef Mechanisms mechanisms_of_trick(TrickRules trick) except? 0:
    cdef const Play* row = &trick.plays[0]
    return (
        (SUIT_DUTY << (row.follow - FOLLOW_SUIT) if row.follow != FOLLOW_FREE else 0)
        | (SPARED_PARTNER if row.spares_partner else 0)
        | (TRUMP_ORDER if trick.definition.trump_orders or trick.definition.trump_points else 0)
    )


cdef Mechanisms mechanisms_of_play(const RuleSpec* spec, object definition) except? 0:
    cdef bint opens_hands = definition.dummy or definition.open_hands is not False
    return (
        (DRAWS if spec.draw_count else LEFT_OUT if spec.stock_size else 0)
        | (SHOWN_DRAWS if definition.stock is Stock.SHOWN else 0)
        | (PARTNERS_LOOK if definition.partners_look else 0)
        | (OPEN_HANDS if opens_hands else 0)
        | (OPENING_HANDS if opens_hands and definition.open_hands is not True else 0)
        | (DUMMY if definition.dummy else 0)
        | (VULNERABILITY if definition.vulnerable_seats else 0)
        | (0 if definition.may_close is False else CLOSING)
        | (0 if definition.follow_after_stock is None else LATE_DUTY)
        | (OTHER_LEADER if spec.leader != AFTER_THE_DEALER else 0)
        | (OPENING_CARD if definition.opening_card is not None else 0)
        | (BANS if definition.bans else 0)
        | <Mechanisms>FOOL_MECHANISMS[definition.fool]
        | (THREES if definition.counting == "threes" else 0)
        | (FORMULA if definition.program else 0)
        | (LOWEST_WINS if definition.lowest_wins else 0)
        | (MELDS if definition.melds else 0)
        | (SWAPS if definition.swaps else 0)
        | (SEATING if definition.seating else 0)
        | (COUNTED_STOCK if spec.stock_side != NOBODY else 0)
    )


cdef void number_actions(RuleSpec* spec, int calls) noexcept:
    cdef Bits cards = spec.deck
    cdef int i
    memset(spec.action_of, UNKNOWN, sizeof(spec.action_of))
    spec.action_count = spec.deck_size + calls
    for i in range(spec.action_count):
        spec.move_of[i] = pop_first(&cards) if i < spec.deck_size else FIRST_CALL + i - spec.deck_size
        spec.action_of[spec.move_of[i]] = i


cdef int layout_version(const RuleSpec* spec, list words) except -1:
    """Layout 1 is promised to the rules that release 1.0 could express: those with no stage and no rule of
    play but the trick's, and those with its one form of auction and exchange. Layout 2 is promised to those
    of release 1.1."""
    cdef const Stage* auction = stage_at(spec, 0)
    cdef Mechanisms solo = AUCTION | EXCHANGE | LEFT_OUT | OTHER_LEADER | PIP_FOR_FOOL
    cdef bint had_auction = (
        spec.mechanisms & ~(THREES | ANY_DUTY) == solo and words == ["play", "pass"]
        and spec.players == 3 and spec.leader == BEFORE_THE_DEALER and stage_at(spec, 1).role == THE_SOLOIST
        and auction.kind == AUCTION and auction.role == THE_DEALER and auction.once
    )
    if not uses_only(spec, OF_LAYOUT_2):
        return 3
    return 1 if had_auction or uses_only(spec, DRAWS | PARTNERS_LOOK | ANY_DUTY) else 2


cdef TableStore compile_rules(object definition, dict move_by_word, RuleSpec* spec):
    cdef TableStore store = TableStore()
    cdef int index
    memset(spec, 0, sizeof(RuleSpec))
    for trick in definition.trick_rules:
        spec.row_count += ROWS_PER_TRICK
        spec.mechanisms |= mechanisms_of_trick(trick)
    store.buffers = []
    store.tables = <Tables*>store.reserve(sizeof(Tables) - (<int>MAX_ROWS - spec.row_count) * sizeof(Play))
    spec.tables = store.tables
    for index in range(spec.row_count):
        compile_play(spec, &store.tables.plays[index], definition, index)
    compile_deal(spec, definition)
    number_actions(spec, len(move_by_word))
    write_shortcuts(spec, &store.tables.shortcuts)
    spec.mechanisms |= mechanisms_of_play(spec, definition)
    for index in range(len(move_by_word)):
        store.tables.words[index].play = NO_PLAY
    spec.pass_move = move_by_word.get("pass", <int>NO_SUCH_CALL)
    spec.stage_count = len(definition.stages)
    for index in range(spec.stage_count):
        compile_stage(spec, store.tables, definition, index, move_by_word)
    if uses(spec, PIP_FOR_FOOL | FRENCH_FOOL):
        spec.fool_price = spec.usual.points[definition.pips[0].id]  # they are all worth the same
    if uses(spec, PIP_FOR_FOOL):
        spec.pips = cards_or(definition.pips, nothing())
    compile_asides(spec, store, definition, move_by_word)
    compile_swaps(spec, store.tables, definition, move_by_word)
    compile_formulas(spec, store, definition, move_by_word)
    spec.layout = layout_version(spec, list(move_by_word))
    find_aims(spec, &store.tables.aims)
    find_targets(spec, &store.tables.aims)
    return store
