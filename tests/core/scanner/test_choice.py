from types import SimpleNamespace

import pytest

from gliomaseg.core.intake.choice import Candidate, identify


@pytest.mark.parametrize(
    ("enhancements", "sequences"),
    [
        ([-2], "t1"),
        ([-9, 8], "t1 t1c"),
        ([-9, -1], "t1 t1c"),  # a faint T1c beside its T1
        ([1, 10], "t1 t1c"),  # a T1 with bright arteries beside its T1c
        ([6, 14], "t1c t1c"),
        ([-15, -8], "t1 t1"),
        ([-8, 3, 14], "t1 t1c t1c"),
    ],
)
def test_t1_weighted_series_are_compared_with_each_other(enhancements, sequences):
    candidates = [
        Candidate(
            None, SimpleNamespace(evidence={"t1": 0, "t1c": odds, "t2": -30, "flair": -30}), {}
        )
        for odds in enhancements
    ]
    assert " ".join(verdict.sequence for verdict in identify(candidates)) == sequences
