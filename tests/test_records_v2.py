"""Version 2 of the record format."""

import copy
import inspect
import json
import pickle
import random
import unicodedata

import pytest
from fuzz import damage
from helpers import ROOT, schema_validator
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import make, make_v2, make_v3

import trickcore as tc
from trickcore import events
from trickcore.scoring import is_dealer, me
from trickcore.scoring._parts import KINDS
from trickcore.stages import Auction, CallCard, Offer

SAMPLES = ROOT / "tests" / "samples" / "v2"
VALUES = make_v2.records()
# Than the samples: in rules, in the presets' options, in views and in advice.
LATER_FIELDS = {"aliases", "spanish", "jack_of_diamonds", "clean_first_trick", "moon", "hook", "scoring"}
LATER_FIELDS |= {"open_hands", "carry", "next_carry", "de", "match_chance", "ranked_by"}
STAGES = {kind for kind in vars(tc.stages).values() if tc.stages.Stage in getattr(kind, "__bases__", ())}
CONSTANT = {"type": "constant", "number": 1}


def sample(name):
    return json.loads((SAMPLES / f"{name}.json").read_text())


def edited(name, path, value):
    record = inner = sample(name)
    *steps, last = [int(step) if step.lstrip("-").isdigit() else step for step in path.split(".")]
    for step in steps:
        inner = inner[step]
    if value is ...:
        del inner[last]
    else:
        inner[last] = value
    return record


def positions(rules, seed):
    game, rng = tc.Game(rules, seed, dealer=seed % rules.players), random.Random(seed)
    yield game
    while not game.is_over:
        game.play(rng.choice(game.legal_moves()))
        yield game


def as_version_2(fields):
    later = LATER_FIELDS | ({"trumps"} if "hook" in fields else set())
    fields |= {"version": 2} if "version" in fields else {}
    return {name: value for name, value in fields.items() if name not in later}


@pytest.mark.parametrize("name", VALUES)
def test_version_2_records_still_open_and_lose_no_field(name):
    record, value = sample(name), VALUES[name]
    loaded = tc.from_dict(record)
    assert (loaded, type(getattr(loaded, "rules", None))) == (value, type(getattr(value, "rules", None)))
    assert record == json.loads(tc.dumps(value), object_hook=as_version_2)
    assert record["version"] == 2
    schema_validator().validate(record)


def test_english_stands_in_for_the_german_that_old_advice_lacks():
    advice = tc.from_dict(sample("advice"))
    assert (advice.message("de"), advice.message("it")) == ("bids", "dichiara")


def test_version_2_batches_still_open_and_go_on():
    chosen, dealing = pickle.loads((SAMPLES / "batches.pickle").read_bytes())
    assert [len(chosen.game(row).history) for row in range(3)] == [6, 64, 64]
    assert chosen.finished == {1: chosen.game(1)}
    for _ in range(60):
        chosen.step(chosen.masks.argmax(1)), dealing.step(dealing.masks.argmax(1))
        assert dealing.game(0) == dealing.game(2) != dealing.game(1)
        assert set(dealing.turns) <= {0, 2, 3}
    assert chosen.turns.tolist() == [-1] * 3


def test_version_2_pickles_still_open():
    assert pickle.loads((SAMPLES / "values.pickle").read_bytes()) == make_v2.pickled()
    assert pickle.loads((SAMPLES / "play.pickle").read_bytes()) == make_v2.pickled_play()
    saved, made = pickle.loads((SAMPLES / "app.pickle").read_bytes()), make_v2.pickled_app()
    assert saved == made
    assert [event.message() for event in saved[1]] == [event.message() for event in made[1]]
    formula = pickle.loads((SAMPLES / "formula.pickle").read_bytes())
    assert make_v2.solo().replace(score=formula) == make_v2.solo()


def test_the_samples_have_every_field_stage_part_and_event():
    places = damage.by_field([*map(sample, VALUES), *map(tc.to_dict, make_v3.all_records().values())])
    types = {holder[key] for holder, key in places["type"]}
    parts = [tc.Rules, Offer, tc.stages.ThrowIn, tc.Ban, tc.Meld, tc.Swap, tc.Carry, *STAGES]
    assert {field for part in parts for field in inspect.signature(part).parameters} <= places.keys()
    assert KINDS.keys() <= types
    stages = [*make_v2.solo().stages, *make_v2.misere().stages, *make_v3.taken().stages]
    assert set(map(type, stages)) == STAGES
    values = [*VALUES.values(), *make.records().values(), *make_v3.all_records().values()]
    told = [value.events for value in values if type(value) is tc.View]
    assert {type(event).__name__ for some in told for event in some} == {*events.__all__} - {"Event"}


WHIST = tc.Rules(name="whist", players=4, sides=2, hand_size=6, trick=make_v2.TRICK)


@pytest.mark.parametrize(
    "rules",
    [
        WHIST,
        WHIST.replace(stock=tc.Stock.LEFT_OUT, stages=[], leader=tc.Seat.AFTER_DEALER),
        tc.Briscola().replace(),
        tc.Briscola(players=4, partners_look=True).replace(),
        tc.Tarocchi(target=50, all_pass="dealer", high_trumps_from=7).replace(),
        tc.Briscola(players=4, partners_look=True).replace(name="ours"),
        tc.Briscola().replace(lowest_wins=True),
        tc.Tarocchi().replace(leader=tc.Seat.SOLOIST),
        tc.Tarocchi().replace(stages=tc.Tarocchi().stages[:1]),
        make_v2.misere().replace(name="tarocchi"),
        make_v2.solo().replace(name="tarocchi"),
        WHIST.replace(name="hearts"),
        WHIST.replace(score=0),
        WHIST.replace(sides=(0, 1, 0, 1)),
        WHIST.replace(sides=(0, 0, 1, 1)),
        WHIST.replace(unit=2),
        tc.Rules(name="deck", players=3, hand_size=26, trick=tc.FrenchTarot().trick),
        WHIST.replace(leader="9C"),
        tc.Hearts().replace(),
        tc.Hearts(passing="none"),
    ],
    ids=lambda rules: rules.name,
)
def test_all_rules_are_written_in_one_version_and_keep_their_class(rules):
    match = tc.Match(rules, deals=1, seed=1)
    for value in (rules, match.game, match.game.view(0), match):
        assert tc.to_dict(value)["version"] == 3
    loaded = tc.loads(tc.dumps(match))
    assert (loaded, type(loaded.rules)) == (match, type(rules))


def test_every_event_is_written_in_the_newest_version_and_only_some_are_read_in_version_1():
    def ended(payoff):
        return events.Ended(tc.Result((0, 0), (payoff, -payoff), (0,)), tc.CardSet())

    in_both = [events.BidMade(0, tc.Bid.PASS), events.Played(1, tc.Card("fool")), ended(8.0)]
    added = [events.BidMade(0, tc.Call("Big Game")), events.CardPassed(0, 1, None), ended(8.25)]
    for event in in_both + added:
        record = tc.to_dict(event)
        assert (record["version"], tc.from_dict(record)) == (3, event)
        schema_validator().validate(record)
    assert [tc.from_dict(tc.to_dict(event) | {"version": 1}) for event in in_both] == in_both
    for event in added:
        with pytest.raises(tc.InvalidRecord):
            tc.from_dict(tc.to_dict(event) | {"version": 1})


def test_version_1_is_read_as_release_1_0_read_it():
    own = {"scores": "2 to 1", "stage": "final", "lowest_wins": True, "stages": 3, "target": "Rome"}
    for name in ("rules", "ally_view", "match"):
        record = json.loads((SAMPLES.with_name("v1") / f"{name}.json").read_text()) | own
        assert tc.from_dict(record) == make.records()[name]
        schema_validator().validate(record)
    record = edited("hearts_game", "version", 1)
    assert not schema_validator().is_valid(record)
    with pytest.raises(tc.InvalidRecord, match="must be 'briscola' or 'tarocchi', not 'hearts'"):
        tc.from_dict(record)


@pytest.mark.parametrize(
    "rules",
    [make_v2.solo(), make_v2.misere(), WHIST.replace(opening_card="AS")],
    ids=lambda rules: rules.name,
)
def test_every_view_comes_back_and_tells_nothing_that_was_hidden(rules):
    seats = [None, *range(rules.players)]
    for number, game in enumerate(positions(rules, 1)):
        for seat in seats if game.stage or game.is_over or not number else [seats[number % len(seats)]]:
            view = game.view(seat)
            text = tc.dumps(view)
            assert tc.loads(text) == view
            assert tc.dumps(tc.Game.from_view(view, number).view(seat)) == text
            named = {view.called, *view.legal_moves()}
            assert not [card for card in view.unseen if card not in named and f'"{card}"' in text]
    assert tc.loads(tc.dumps(game)).scores == game.scores == tuple(json.loads(text)["scores"])


def test_a_view_shows_a_secret_partner_only_to_that_partner():
    game = tc.Game(tc.Chiamata(auction="points"), 1)
    game.play("120")
    game.play(game.view(3).hand[0])
    sides = {seat: tc.to_dict(game.view(seat))["side"] for seat in (None, 1, 3)}
    assert sides == {None: [0, *[None] * 4], 1: [0, 1, None, None, None], 3: [0, 1, 1, 0, 1]}


def test_the_longest_deal_and_the_largest_scores_fit():
    rules = tc.Rules(
        name="long",
        players=3,
        hand_size=26,
        trick=tc.Tarocchi().trick,
        stages=[Auction(Offer(f"bid {number}", number) for number in range(79)), CallCard()],
        score=1_000_000 * (2 * is_dealer - 1),
    )
    game = tc.Game(rules, 1)
    for move in ["bid 0", "bid 1", "pass", *(f"bid {number}" for number in range(2, 79))]:
        game.play(move)
    make.played(game, 160)
    assert (len(game.history), max(game.scores)) == (159, 1_000_000)
    for value in (game, game.view(0)):
        assert tc.loads(tc.dumps(value)) == value


def test_a_formula_at_its_limit_stays_flat():
    score = me.tricks
    for _ in range(255):
        score = score & score
    rules = WHIST.replace(score=score)
    assert len(tc.to_dict(rules)["score"]) == 256
    assert tc.loads(tc.dumps(rules)) == rules


def test_a_view_opens_with_fewer_or_more_ready_to_draw_fields():
    record = sample("solo_view")
    needed = {key: record[key] for key in ("format", "version", "kind", "rules", "seat", "events")}
    for data in (needed, {**record, "prompt": "your turn"}):
        schema_validator().validate(data)
        assert tc.from_dict(data) == VALUES["solo_view"]


@pytest.mark.parametrize("name", ["solo_game", "solo_view", "misere_rules", "chiamata_view"])
def test_untidy_records_load_as_the_clean_one(name):
    def untidy(data, key=None):
        if isinstance(data, dict):
            return {key: untidy(part, key) for key, part in reversed(data.items())}
        if isinstance(data, list):
            return [untidy(part, key) for part in data]
        if isinstance(data, str) and key not in ("name", "word", "needs", "auction"):
            return f" {data.swapcase()}"
        return float(data) if type(data) is int else data

    assert tc.loads(json.dumps(untidy(sample(name)), ensure_ascii=False).encode("utf-8-sig")) == VALUES[name]


def test_a_field_may_spell_out_its_default():
    defaults = {"stages": [], "opening_card": None, "score": None, "bans": [], "lowest_wins": False}
    record = sample("tarot_rules") | defaults
    schema_validator().validate(record)
    assert tc.from_dict(record) == VALUES["tarot_rules"]


@pytest.mark.parametrize(
    ("name", "path"),
    [
        ("misere_rules", ""),
        ("misere_rules", "bans.0."),
        ("misere_rules", "trick."),
        ("misere_rules", "trick.deck."),
        ("misere_rules", "trick.order."),
        ("misere_rules", "score.0."),
        ("oh_hell_match", "rules."),
        ("list_match", "later_rules.0."),
        ("brisca_view", "rules.swaps.0."),
        ("french_tarot_view", "rules.melds.0."),
        ("french_tarot_view", "rules.stages.0.throw_in."),
        ("solo_game", "rules.stages.0.offers.1."),
        *(("solo_game", f"rules.stages.{index}.") for index in range(5)),
    ],
)
def test_a_field_of_the_rules_that_is_not_known_is_refused(name, path):
    record = edited(name, f"{path}jokers", [])
    assert not schema_validator().is_valid(record)
    with pytest.raises(tc.InvalidRecord, match="has the field 'jokers', which") as refused:
        tc.from_dict(record)
    place = str(refused.value).partition(":")[0].replace("[", ".").replace("]", "")
    assert place == (path.rstrip(".") or "the record")


@pytest.mark.parametrize(
    ("name", "path", "value", "message"),
    [
        ("misere_rules", "stages", [None] * 9, "stages: may have at most 8 entries"),
        ("misere_rules", "bans", [None] * 5, "bans: may have at most 4 entries"),
        ("misere_rules", "score", [None] * 257, "score: may have at most 256 entries"),
        ("misere_rules", "score", [], "score: must have at least one part"),
        ("misere_rules", "score", "me.points", "score: must be a list"),
        (
            "misere_rules",
            "score.1",
            {"type": "abs", "of": [1]},
            "score[1].of: may list only the parts before",
        ),
        ("misere_rules", "score.1", {"type": "abs", "of": [-1]}, "score[1].of: may list only the parts"),
        ("misere_rules", "score.1", {"type": "+", "of": [0]}, "score[1].of: must list 2 of the parts, not 1"),
        (
            "misere_rules",
            "score.1",
            {"type": "//", "of": [0], "divisor": 0},
            "score[1]: formula: the constant",
        ),
        ("misere_rules", "score.1", {"type": "eval"}, "score[1].type: must be 'constant' or"),
        ("misere_rules", "score.0.group", "takers", "score reads takers, but the stages have no Auction"),
        ("misere_rules", "score.1.number", 2**31 - 1, "score could overflow"),
        (
            "misere_rules",
            "score",
            [CONSTANT, {"type": "lookup", "of": [0], "numbers": [0] * 513}],
            "score[1].numbers: may have at most 512 entries",
        ),
        (
            "misere_rules",
            "score",
            [CONSTANT, *[{"type": "lookup", "of": [0], "numbers": [0] * 300}] * 2, None],
            "score: may have at most 512 numbers",
        ),
        ("misere_rules", "stages.0.type", "meld", "stages[0].type: must be 'announce' or 'auction' or"),
        ("misere_rules", "stages.0.count", ..., "stages[0].count: is missing"),
        ("misere_rules", "stages.0.count", 0, "stages[0]: count must be"),
        ("misere_rules", "stages.1.by", "dealr", "stages[1].by: must be 'soloist', 'dealer'"),
        ("misere_rules", "bans.0.cards.0", "2H", "bans[0].cards[0]: "),
        ("misere_rules", "lowest_wins", 1, "lowest_wins: must be true or false"),
        ("solo_game", "rules.stages.0.offers", [None] * 80, "rules.stages[0].offers: may have at most 79"),
        ("solo_game", "rules.stages.4.word", "x" * 41, "rules.stages[4]: word must be 1 to 40"),
        ("solo_game", "moves", ["pass"] * 1025, "moves: may have at most 1024"),
        ("solo_game", "moves.0", "più", "moves[0]: "),
        ("hearts_game", "rules.bans", ..., "rules.bans: does not agree with the preset"),
        ("hearts_game", "rules.score.2.number", 25, "rules.score: does not agree with the preset"),
        ("hearts_game", "rules.preset.passing", "left", "rules.stages: does not agree with the preset"),
        ("hearts_game", "rules.preset.sun", True, "rules.preset: has the unknown option 'sun'"),
        ("hearts_view", "events.1.card", "2C", "events[1]: "),
        ("hearts_view", "events.13.giver", 3, "events[13]: does not follow"),
        ("solo_view", "scores.0", 1000, "scores: does not agree"),
        ("solo_view", "events.-2.scores.0", 1000, "does not follow"),
        ("solo_view", "events.1.bid", "small game", "events[1]: "),
        ("chiamata_view", "side", [0] * 5, "side: does not agree"),
        ("chiamata_view", "bids", [None] * 5, "bids: does not agree"),
        ("chiamata_view", "called", None, "called: must be a string"),
        ("chiamata_view", "stage", 0, "stage: does not agree"),
    ],
    ids=lambda value: value[:24] if isinstance(value, str) else "",
)
def test_a_damaged_record_names_the_place(name, path, value, message):
    with pytest.raises(tc.InvalidRecord) as refused:
        tc.from_dict(edited(name, path, copy.deepcopy(value)))
    assert message in str(refused.value)


def test_random_edits_get_no_other_error():
    outcomes = []

    @settings(max_examples=120)
    @given(st.sampled_from(list(VALUES)), st.integers(1, 3), st.randoms(use_true_random=True))
    def check(name, edits, rng):
        record = sample(name)
        for _ in range(edits):
            damage.edit(record, rng.choice)
        outcomes.append(damage.opens(json.dumps(record)))

    check()
    assert min(outcomes.count(True), outcomes.count(False)) > 5


@pytest.mark.parametrize("name", ["french_tarot_view", "solo_game", "solo_view", "misere_rules"])
def test_decomposed_accents_make_no_difference(name):
    text = json.dumps(sample(name), ensure_ascii=False)
    assert (decomposed := unicodedata.normalize("NFD", text)) != text
    assert tc.loads(decomposed) == VALUES[name]


def test_nor_do_they_in_a_declared_game():
    def named(word):
        return WHIST.replace(name=word, melds=[tc.Meld(word, 1, "AS")], score=me.said(word))

    assert tc.loads(tc.dumps(named("piu\N{COMBINING GRAVE ACCENT}"))) == named("più") == named("piu\u0300")
