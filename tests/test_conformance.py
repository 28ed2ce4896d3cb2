import conformance
import pytest
from helpers import RULE_SETS, every_rule_set
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import rule_sets


@pytest.mark.parametrize("name", RULE_SETS)
def test_agrees_with_the_model_move_for_move(name):
    for seed in range(30):
        assert conformance.play_beside_model(*RULE_SETS[name], seed).phase == "over"


@every_rule_set
@pytest.mark.parametrize("check", conformance.CHECKS)
def test_conforms(rules, check):
    for seed in (1, 2):
        check(rules, seed)


@settings(max_examples=40)
@given(rule_sets(), st.integers(0, 1000))
def test_generated_rules_conform(generated, seed):
    rules, spec = generated
    for number in range(4):
        conformance.play_beside_model(rules, spec, seed + number)
    for check in conformance.CHECKS:
        check(rules, seed)
