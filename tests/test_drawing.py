import re
from xml.etree import ElementTree

import pytest
from helpers import every_rule_set, positions
from staged_games import STAGED

import trickcore as tc

SVG = "{http://www.w3.org/2000/svg}"


@every_rule_set
def test_it_draws_the_hand_and_the_table_and_nothing_unseen(rules):
    for game in list(positions(rules, 2))[::3]:
        for view in (game.view(1), game.view(None)):
            drawn = {title.text for title in ElementTree.fromstring(tc.svg(view)).iter(f"{SVG}title")}
            assert drawn >= set(map(rules.deck.name, [*view.hand, *view.table]))
            assert drawn.isdisjoint(map(rules.deck.name, set(view.unseen) - {view.called}))


def marked(picture, name):
    groups = ElementTree.fromstring(picture).iter(f"{SVG}g")
    return [group for group in groups if name in group.get("class", "").split()]


@pytest.mark.parametrize("rules", [tc.Tarocchi(), tc.Hearts(), tc.Briscola()], ids=repr)
def test_each_card_is_marked_with_its_name_and_whether_it_is_playable(rules):
    for view in (game.view(0) for game in positions(rules, 2)):
        cards, playable = (
            marked(tc.svg(view), "card"),
            {str(move) for move in view.legal_moves()} - {"play", "pass"},
        )
        assert {card.get("data-card") for card in cards} >= set(map(str, [*view.hand, *view.table]))
        assert {card.get("data-card") for card in cards if card.get("data-playable") == "true"} == playable
        assert len(marked(tc.svg(view), "playable")) == len(playable)


def test_seats_sit_clockwise_from_the_viewer_with_their_sides():
    seats = marked(tc.svg(tc.Game(tc.Briscola(players=4), 1).view(1)), "seat")
    x, y = ({int(seat.get("data-seat")): int(seat[0].get(axis)) for seat in seats} for axis in "xy")
    assert x[2] < x[1] == x[3] < x[0] and y[3] < y[2] == y[0] < y[1]
    assert [seat[1].text for seat in seats] == [f"team {number}, points: 0" for number in (2, 1, 2, 1)]
    game = tc.Game(tc.Tarocchi(), 1)
    game.play("play")
    assert [seat[1].text.split(",")[0] for seat in marked(tc.svg(game.view(0)), "seat")] == [
        "soloist",
        "ally",
        "ally",
    ]


def test_it_shows_the_result():
    *_, before, game = positions(tc.Tarocchi(all_pass="dealer"), 1)
    (result,) = marked(tc.svg(game.view(0)), "result")
    assert game.view(0).events[-1].message().startswith("".join(result.itertext()) + " The discards")
    assert marked(tc.svg(before.view(0)), "result") == []


def test_it_takes_the_callers_art_and_asks_only_about_what_the_seat_sees():
    view, asked = tc.Game(tc.Briscola(), 1).view(0), []

    def images(art):
        return [
            image.get("href") for image in ElementTree.fromstring(tc.svg(view, art=art)).iter(f"{SVG}image")
        ]

    assert len(images(lambda card: asked.append(card) or f'{card}.png?a&"b')) == 8
    assert set(asked) == {None, view.turn_up, *view.hand}
    assert images({view.hand[0]: 'a&"b.png', str(view.turn_up): "up.png"}) == ['a&"b.png', "up.png"]
    for bad in ("cards/", lambda card: 3):
        with pytest.raises(TypeError, match="art"):
            images(bad)


def labels(view, **options):
    return [
        text.text
        for text in ElementTree.fromstring(tc.svg(view, **options)).iter(f"{SVG}text")
        if text.get("text-anchor")
    ]


@pytest.mark.parametrize("rules", STAGED.values(), ids=STAGED)
def test_it_draws_what_the_stages_have_settled_as_far_as_the_seat_knows(rules):
    games = list(positions(rules, 2))
    for view in (game.view(seat) for game in [*games[::5], games[-1]] for seat in (1, None)):
        drawn = {title.text for title in ElementTree.fromstring(tc.svg(view)).iter(f"{SVG}title")}
        assert drawn >= {rules.deck.name(card) for card in [*view.hand, *view.table, view.called] if card}
        assert drawn.isdisjoint(map(rules.deck.name, set(view.unseen) - {view.called}))
        seats = sorted(marked(tc.svg(view), "seat"), key=lambda seat: int(seat.get("data-seat")))
        text = " ".join(part for seat in seats for part in seat.itertext())
        sides = [view.side(seat) for seat in range(rules.players)]
        assert [seat.get("data-side") for seat in seats] == [None if s is None else str(s) for s in sides]
        if view.called:
            assert (text.count("partner") + 1, text.count("defender")) == (sides.count(0), sides.count(1))
        scores = re.findall(r"score: (-?\d+)", text)
        assert sorted(map(int, scores)) == sorted(view.scores or ())
        assert sum(map(int, re.findall(r"tricks: (\d+)", text))) == len(view.tricks)


def test_it_labels_the_bids_the_call_and_the_pass():
    game = tc.Game(tc.Chiamata(), 1)
    for move in ("ace", "pass", "king", "pass", "pass", "pass", "KD"):
        game.play(move)
    assert {"prese: 0, dice: re", "chiamata: re di denari", "obiettivo: 61"} <= {
        *labels(game.view(0), language="it")
    }
    assert "passing to Seat 0" in labels(tc.Game(tc.Hearts(passing="right"), 1).view(1))


@pytest.mark.parametrize(("letter", "width"), [("n", 0.55), ("W", 1), ("山", 1)])
def test_long_names_of_seven_seats_do_not_overlap(letter, width):
    picture = tc.svg(tc.Game(tc.OhHell(players=7), 1).view(0), names=[letter * 3000] * 7)
    names = [seat[0] for seat in marked(picture, "seat") if seat[0].get("y") == "28"]
    room = int(names[1].get("x")) - int(names[0].get("x"))
    assert max(width * len(text.text) * int(text.get("font-size")) for text in names) <= room
    assert min(int(text.get("font-size")) for text in names) >= 10


def test_text_from_users_is_escaped():
    rules = tc.Rules(name="<script>&", players=2, hand_size=3, trick=tc.Briscola().trick)
    picture = tc.svg(tc.Game(rules).view(0), names=['"><b>x</b>', "a\x00b"])
    texts = set(ElementTree.fromstring(picture).itertext())
    assert {"<script>&", '▸ "><b>x</b>', "ab"} <= texts
    assert picture._repr_svg_() == picture


def test_it_takes_a_view_and_a_name_for_each_seat():
    game = tc.Game(tc.Briscola())
    with pytest.raises(TypeError, match="View"):
        tc.svg(game)
    with pytest.raises(tc.TrickcoreError, match="names"):
        tc.svg(game.view(0), names=["one"])


@pytest.mark.parametrize(
    ("unit", "last_trick", "written"),
    [(3, 0, "3⅔"), (3, 1, "4"), (2, -10, "½"), (2, -14, "-1½"), (5, 0, "2 1/5"), (10, -7, "2/5")],
)
def test_it_writes_points_as_players_count_them(unit, last_trick, written):
    trick = tc.TrickRules(deck=tc.Deck("italian", "AD 2D"), order="A 2", points={"A": 11})
    rules = tc.Rules(name="one", players=2, hand_size=1, trick=trick, last_trick=last_trick, unit=unit)
    game = tc.Game.from_deal(rules, ["AD", "2D"])
    game.play("AD"), game.play("2D")
    assert game.result.points == (11 + last_trick, 0)
    assert f"points: {written}" in labels(game.view(0))
