import conformance
import pytest
from helpers import RULE_SETS, every_rule_set, every_vector_tier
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


@every_vector_tier
def test_kernels_match_the_plain_path(tier):
    for rules, _ in RULE_SETS.values():
        for seed in (1, 2):
            conformance.kernel_matches_plain_path(rules, seed, tier)


@every_vector_tier
def test_kernels_match_the_plain_path_in_generated_rules(tier):
    vectorised = []

    @settings(max_examples=150)
    @given(rule_sets(), st.integers(0, 1000))
    def check(generated, seed):
        conformance.kernel_matches_plain_path(generated[0], seed, tier)
        vectorised.append(conformance.fits_a_kernel(generated[0]))

    check()
    assert sum(vectorised) >= 10
