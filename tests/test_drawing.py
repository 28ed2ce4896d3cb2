from xml.etree import ElementTree

import pytest
from helpers import every_rule_set, positions

import trickcore as tc

SVG = "{http://www.w3.org/2000/svg}"


@every_rule_set
def test_it_draws_the_hand_and_the_table_and_nothing_unseen(rules):
    for game in list(positions(rules, 2))[::3]:
        for view in (game.view(1), game.view(None)):
            drawn = {title.text for title in ElementTree.fromstring(tc.svg(view)).iter(f"{SVG}title")}
            assert drawn >= set(map(rules.deck.name, [*view.hand, *view.table]))
            assert drawn.isdisjoint(map(rules.deck.name, view.unseen))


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
