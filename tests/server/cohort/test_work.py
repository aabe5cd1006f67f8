from types import SimpleNamespace

import pytest

from gliomaseg.client import Client
from gliomaseg.contract import GliomasegError
from gliomaseg.server.cohort.entry import Entry
from gliomaseg.server.cohort.work import CohortConfig, attempt
from tests.cohorts import small_phantom
from tests.small_model import small_model


@pytest.mark.parametrize(
    ("changes", "cause"),
    [({"model_hash": "0"}, "Another model answered"), ({"features": {}}, "with other settings")],
)
def test_results_made_in_another_way_never_join_the_table(tmp_path, changes, cause):
    entry = Entry("a", small_phantom().save(tmp_path))
    with Client.local(small_model()) as client:
        usual = {"model_hash": client.model()["hash"], "outputs": ("features",)}
        outcome = attempt(client, entry, CohortConfig(**usual | changes))
    assert isinstance(outcome, GliomasegError)
    assert cause in str(outcome)


def test_an_unforeseen_fault_fails_its_case_alone(tmp_path):
    faulty = SimpleNamespace(segment=lambda *arguments, **options: 1 / 0)
    assert "ZeroDivisionError" in str(attempt(faulty, Entry("a", tmp_path), CohortConfig("0", ())))
