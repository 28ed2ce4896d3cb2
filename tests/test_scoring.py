import copy
import itertools
import pickle

import numpy as np
import pytest

import trickcore as tc
from trickcore import scoring
from trickcore.scoring import (
    Formula,
    highest,
    is_dealer,
    is_soloist,
    is_taker,
    lookup,
    me,
    side,
    soloist,
    table,
    takers,
    where,
)
from trickcore.scoring._nodes import Node, Op

MAX_NODES = 256
TAROT, CHIAMATA, HEARTS = tc.FrenchTarot(players=5), tc.Chiamata(), tc.Hearts()
OH_HELL = tc.OhHell(tricks=12)


def compile_score(formula, rules):
    return rules.replace(score=formula)._definition.program


def french_tarot():
    oudlers = tc.CardSet(["trump 1", "trump 21", "fool"])
    margin = takers.points - 2 * lookup(takers.took(oudlers), [56, 51, 41, 36])
    stake = (25 + (abs(margin) + 1) // 2) * soloist.bid
    slam = takers.tricks == 15
    petit = table.played("trump 1", -1) * where(takers.won(-1), 10, -10)
    chelem = where(soloist.said("chelem"), where(slam, 400, -200), 200 * slam) - 200 * (takers.tricks == 0)
    each = where(margin >= 0, stake, -stake) + petit * soloist.bid + chelem
    return each * where(is_soloist, 6 - 2 * takers.size, where(is_taker, 1, -1))


def chiamata():
    stake = where(is_soloist, 6 - 2 * takers.size, where(is_taker, 1, -1))
    cappotto = (takers.points == 0) | (takers.points == 120)
    return where(takers.points >= soloist.bid, stake, -stake) * (1 + cappotto)


def spades():
    over = side.tricks - side.bid
    nil = where(me.bid == 0, where(~me.tricks, 100, -100), 0)
    return where(over >= 0, 10 * side.bid + over - 100 * (over // 10), -10 * side.bid) + side.sum(nil)


REAL = [
    (french_tarot(), TAROT),
    (chiamata(), CHIAMATA),
    (spades(), OH_HELL),
    (where(highest(me.points) == 26, 26 - me.points, me.points), HEARTS),
    (lookup(takers.took("K"), [0, 1, 2, 4, 8]), CHIAMATA),
    (lookup(takers.size - 1, [4, 2]), CHIAMATA),
    (lookup(where(me.tricks > 2, 2, me.tricks), [0, 5, 20]), HEARTS),
    (lookup(where(me.tricks - 11 < 0, 0, me.tricks - 11), [0, 5, 20]), HEARTS),
    (sum(me.won(trick) * trick for trick in range(13)), HEARTS),
    (Formula(7), HEARTS),
]


def pasted(text):
    return eval(text, {name: getattr(scoring, name) for name in scoring.__all__})


@pytest.mark.parametrize(("formula", "rules"), REAL)
def test_a_real_score_compiles_and_survives_printing_pickling_and_copying(formula, rules):
    program = compile_score(formula, rules)
    assert len(set(program)) == len(program)
    assert all(operand < place for place, node in enumerate(program) for operand in node.operands)
    again = rules.replace(score=formula).score
    twins = [again, pasted(repr(again)), pasted(repr(formula)), pickle.loads(pickle.dumps(formula))]
    for twin in [*twins, copy.copy(formula), copy.deepcopy(formula)]:
        assert compile_score(twin, rules) == program


@pytest.mark.parametrize(
    "source",
    [
        "where(highest(me.points) == 26, 26 - me.points, me.points)",
        "me.points - (side.bid - 1) * -2",
        "-(me.tricks + 1) // 2 * (table.size // 3)",
        "(me.tricks > 1) & ~is_dealer | (me.bid >= 2)",
        "(me.tricks < 1) != (me.bid <= 2)",
        "is_taker & (is_soloist | 1)",
        "takers.sum(abs(me.took('hearts QS') - side.played(['fool', 'K'], -1)))",
        "lookup(soloist.said('it\"s') + me.won(0), [3, -1, 2])",
        "Formula(3)",
        "-Formula(3) + abs(Formula(-1)) * (Formula(2) - 1) + (Formula(3) == me.bid)",
    ],
)
def test_a_formula_prints_as_it_was_written(source):
    assert repr(pasted(source)) == source


def test_the_program_is_flat_and_shares_equal_parts():
    assert compile_score(-side.won(-1) + (side.won(12) > 0), HEARTS) == (
        Node(Op.CONSTANT),
        Node(Op.WON, group=1, number=12),
        Node(Op.SUBTRACT, (0, 1)),
        Node(Op.LESS, (0, 1)),
        Node(Op.ADD, (2, 3)),
    )
    assert compile_score(~me.tricks, HEARTS) == compile_score(me.tricks == 0, HEARTS)
    assert compile_score(np.int64(3) - me.tricks, HEARTS) == compile_score(3 - me.tricks, HEARTS)
    assert compile_score(5, HEARTS) == (Node(Op.CONSTANT, number=5),)


def test_cards_are_read_against_the_deck_in_any_form():
    hearts, queen = tc.FRENCH_DECK.cards.of(tc.Suit.CUPS), tc.FRENCH_DECK.parse("QS")
    for cards in ["hearts QS", [tc.Suit.CUPS, queen], iter(["hearts", "QS"]), hearts | tc.CardSet([queen])]:
        assert list(compile_score(me.took(cards), HEARTS)[0].cards) == sorted([*hearts, queen])
    assert list(compile_score(me.took(queen), HEARTS)[0].cards) == [queen]
    assert len(compile_score(me.took(tc.Suit.TRUMPS), TAROT)[0].cards) == 22


@pytest.mark.parametrize(
    ("formula", "rules", "message"),
    [
        (soloist.points, HEARTS, "soloist, but the stages have no Auction"),
        (takers.sum(1), OH_HELL, "takers, but"),
        (is_soloist, OH_HELL, "is_soloist, but"),
        (is_taker + is_dealer, OH_HELL, "is_taker, but"),
        (table.bid, HEARTS, "table.bid, but"),
        (me.said("slam"), TAROT, "'slam'.*'chelem'"),
        (me.said("slam"), HEARTS, "no stage has words"),
        (me.won(13), HEARTS, "trick 13"),
        (me.played("QS", -14), HEARTS, "trick -14"),
        (me.took(tc.CardSet(["fool"])), HEARTS, "fool"),
        (me.took("nonsense"), HEARTS, "nonsense"),
        (lookup(me.tricks, range(13)), HEARTS, "0 to 12, but its index could be from 0 to 13"),
        (lookup(me.tricks - 1, range(20)), HEARTS, "from -1"),
        (lookup(where(me.tricks > 3, 2, me.tricks), [0, 1, 2]), HEARTS, "0 to 3"),
        (lookup(side.size, range(3)), HEARTS, "1 to 3"),
        (me.points * 100_000_000 // 100_000_000, HEARTS, "overflow.*2600000000"),
        (where(0, table.sum(2**29), 0) == 0, HEARTS, "overflow"),
        (abs(Formula(-(2**31))) > 0, HEARTS, "overflow"),
        (me.points * 40_000, HEARTS, "within 1000000"),
        (Formula(-1_000_001), HEARTS, "within 1000000"),
        (lookup(0, range(300)) + lookup(1, range(300)), HEARTS, "512 numbers"),
    ],
)
def test_a_formula_that_cannot_work_is_refused(formula, rules, message):
    with pytest.raises(tc.InvalidRules, match=f"^score.*{message}"):
        compile_score(formula, rules)


@pytest.mark.parametrize(
    ("source", "error", "message"),
    [
        ("1 if is_dealer else 0", TypeError, "where.*&"),
        ("0 < me.tricks < 3", TypeError, "where.*&"),
        ("max(me.tricks, 3)", TypeError, "where"),
        ("me.points / 3", TypeError, "use //"),
        ("3 // me.points", TypeError, "positive constant"),
        ("me.points // me.tricks", TypeError, "constant after //"),
        ("me.points // 0", tc.InvalidRules, "constant after //"),
        ("me.points % 0", tc.InvalidRules, "constant after //"),
        ("1.5 * me.points", TypeError, "whole numbers"),
        ("me.points == 0.5", TypeError, "whole numbers"),
        ("me.bid == 'garde'", TypeError, "said"),
        ("me.bid + None", TypeError, "a Formula or an int"),
        ("where(me == soloist, 1, 0)", TypeError, "is_soloist"),
        ("highest(me)", TypeError, "me.points"),
        ("me.points + 2**31", tc.InvalidRules, "a number"),
        ("me.said(0)", TypeError, "a str"),
        ("me.won(me.bid)", TypeError, "an int"),
        ("me.took(3)", TypeError, "cards"),
        ("me.took([3])", TypeError, "cards must be a card"),
        ("lookup(me.bid, [])", tc.InvalidRules, "1 to 512"),
        ("lookup(me.bid, {0: 5})", TypeError, "a list of ints"),
        ("lookup(me.bid, [me.bid])", TypeError, "an int"),
    ],
)
def test_a_slip_is_met_with_advice(source, error, message):
    with pytest.raises(error, match=f"^formula: .*{message}"):
        pasted(source)


@pytest.mark.parametrize("score", [1.0, True, "me.points", me, len])
def test_a_score_is_a_formula_or_an_int(score):
    with pytest.raises(TypeError, match=r"^score must be a Formula"):
        compile_score(score, HEARTS)


def test_endless_lists_are_refused():
    with pytest.raises(tc.InvalidRules, match="512"):
        lookup(0, itertools.count())
    with pytest.raises(tc.InvalidRules, match="200"):
        me.took(itertools.repeat("K"))


def test_formulas_and_groups_are_immutable():
    for value, name in [(is_dealer, "_kind"), (me, "_name")]:
        with pytest.raises(AttributeError, match=r"cannot (assign|delete)"):
            setattr(value, name, "table")
    assert repr(pickle.loads(pickle.dumps(takers)).size) == "takers.size"
    assert me.points not in [None, object()]


@pytest.mark.parametrize(
    "row",
    ["rows", None, (), ("abs", (0,)), ("abs", (0,), {}, 0), ([], (), {}), ("abs", 0, {}), ("abs", (0,), "")],
)
def test_a_damaged_pickle_names_the_part(row):
    make, (rows,) = is_dealer.__reduce__()
    with pytest.raises(tc.InvalidRules, match="part 1 is damaged"):
        make([*rows, row])


def test_the_limit_counts_different_parts():
    formula = me.tricks
    for _ in range(MAX_NODES - 1):
        formula = abs(formula)
    program = compile_score(formula, HEARTS)
    assert len(program) == MAX_NODES
    assert compile_score(pasted(repr(formula)), HEARTS) == program
    for larger in [abs(formula), sum(me.tricks == number for number in range(100))]:
        with pytest.raises(tc.InvalidRules, match="at most 256 different parts"):
            compile_score(larger, HEARTS)


def test_sharing_and_depth_cost_no_more_than_the_parts():
    shared = is_dealer
    for _ in range(200):
        shared = shared & shared
    assert len(repr(shared)) < 5000
    assert compile_score(pasted(repr(shared)), HEARTS) == compile_score(shared, HEARTS)

    deep = me.tricks
    for _ in range(5000):
        deep = 1 - deep
    assert repr(pickle.loads(pickle.dumps(deep))) == repr(deep) == repr(pasted(repr(deep)))
    with pytest.raises(tc.InvalidRules, match="at most 256"):
        compile_score(deep, HEARTS)
