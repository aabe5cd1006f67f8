import numpy as np
import pytest

from gliomaseg.training.evaluate.evaluation import averages_of
from gliomaseg.training.evaluate.tables import _interval


@pytest.mark.parametrize(
    ("cases", "shown"), [(5, "0.500 [too few cases]"), (6, "0.500 [0.500, 0.500]")]
)
def test_an_interval_is_shown_from_six_cases_on(cases, shown):
    assert _interval(averages_of(np.full(cases, 0.5)), "mean", "dice", cases) == shown
