import numpy as np
import pytest

from gliomaseg.contract import Region
from gliomaseg.core.model import Decision
from gliomaseg.core.model.confidence import Evidence, confidence_flags, judge
from gliomaseg.training.evaluate.confidence_fit import Outcome, fit_confidence

WHOLE, CORE, ENHANCING = Region


def drawn(mm3, disagreement=0.06):
    """Its probabilities imply a Dice of 0.95."""
    return Evidence(mm3, mm3, mm3, 0.95 * mm3, disagreement)


def empty(expected_mm3):
    return Evidence(0, 0, expected_mm3, 0, 0)


def tumour(enhancing):
    return {WHOLE: drawn(60_000), CORE: drawn(20_000), ENHANCING: enhancing}


def scores(*dice):
    return {region: {"dice": value} for region, value in zip(Region, dice, strict=True)}


@pytest.fixture(scope="module")
def decision():
    """Fitted where cores fail if little enhances, and enhancement hides behind a faint hint."""
    random, outcomes = np.random.default_rng(0), []
    for _ in range(40):
        noise = random.uniform(-0.01, 0.01)
        outcomes += [
            Outcome(tumour(drawn(15_000)), scores(0.95, 0.95 + noise, 0.95)),
            Outcome(tumour(drawn(15_000, 0.4)), scores(0.95, 0.95, 0.6 + noise)),
            Outcome(tumour(empty(1)), scores(0.95, 0.5 + noise, 1)),
            Outcome(tumour(empty(40)), scores(0.95, 0.5, random.random() < 0.3)),
        ]
    return fit_confidence(outcomes, Decision())


def test_a_usual_tumour_is_trusted(decision):
    assert judge(tumour(drawn(15_000)), decision)[0][CORE] == pytest.approx(0.95, abs=0.01)
    assert not list(confidence_flags(tumour(drawn(15_000)), decision))


@pytest.mark.parametrize(
    ("enhancing", "region", "reason"),
    [(drawn(15_000, 0.4), ENHANCING, "second look"), (empty(1), CORE, "seen to enhance")],
)
def test_a_flag_names_the_region_and_what_went_with_failure(decision, enhancing, region, reason):
    (flag,) = confidence_flags(tumour(enhancing), decision)
    assert flag["region"] == region and reason in flag["message"]


def test_an_empty_region_gets_the_observed_probability_of_being_absent(decision):
    sure, unsure = (judge(tumour(empty(mm3)), decision)[1][ENHANCING] for mm3 in (1, 40))
    assert sure > 0.9 and unsure == pytest.approx(0.35, abs=0.12)
    assert ENHANCING in [flag["region"] for flag in confidence_flags(tumour(empty(40)), decision)]


def test_a_model_that_was_never_fitted_states_nothing():
    unfitted = Decision()
    for region in Region:
        unfitted = unfitted.changed(region, error_scale=None)
    assert judge(tumour(empty(5000)), unfitted) == ({}, {})
