"""Timelines of scans, through each interface."""

import json
import shutil
from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner
from nibabel.affines import apply_affine
from pypdf import PdfReader

from gliomaseg.client import Client, InvalidInput
from gliomaseg.client.cli import main
from gliomaseg.core.image import moved
from gliomaseg.core.phantom import make_phantom
from tests.cohorts import batch, rows
from tests.images import affine_of
from tests.small_model import small_model, small_service

pytestmark = pytest.mark.slow
MOTION = affine_of(degrees=(6, -4, 8), origin=(40, -25, 60))


@pytest.fixture(scope="module")
def patient(tmp_path_factory):
    """The head lies elsewhere at the second visit, and its tumour has grown."""
    root = tmp_path_factory.mktemp("cohort") / "p1"
    make_phantom(spacing=2, tumour_radius=18).save(root / "week-9")
    later = make_phantom(spacing=2, tumour_radius=25)
    images = {sequence: moved(image, MOTION) for sequence, image in later.images.items()}
    replace(later, images=images).save(root / "week-10")
    for truth in root.glob("*/*truth*"):
        truth.unlink()
    return root


def timeline(*arguments):
    return CliRunner().invoke(main, ["timeline", *map(str, arguments)], catch_exceptions=False)


def test_studies_through_a_service_and_then_their_results(patient, tmp_path):
    out = tmp_path / "out"
    with small_service() as service:
        studies = patient / "week-10", patient / "week-9"
        dates = "--date", "1=2030-06-01", "--date", f"{studies[1]}=2030-01-01"
        run = timeline(*studies, "-o", out, "--pdf", *dates, "--server", service.address)
    assert "2. week-10 2030-06-01: progression" in run.output
    second = json.loads((out / "timeline.json").read_text())["visits"][1]
    points = 50 * np.eye(3)
    assert apply_affine(second["to_first"] @ MOTION, points) == pytest.approx(points, abs=1)
    assert second["new_lesions"] == [] and "after_treatment" in str(second["flags"])
    pages = PdfReader(out / "timeline.pdf").pages
    assert "progression" in pages[0].extract_text() and sum(len(p.images) for p in pages) >= 4

    visits = [shutil.move(out / f"visit-{number}", tmp_path) for number in (1, 2)]
    again = json.loads(timeline(*visits, "-o", out, "--untreated", "--json").output)["visits"][1]
    assert again["volumes_ml"] == second["volumes_ml"]
    assert "after_treatment" not in str(again["flags"])
    assert {path.name for path in out.iterdir()} == {"timeline.json", "timeline.html"}


def test_batch_orders_visits_by_their_numbers_or_says_that_it_cannot(patient, tmp_path):
    cohort = shutil.copytree(patient, tmp_path / "in/p1").parent
    for name in ("week-9", "month-1"):
        shutil.copytree(patient / "week-9", cohort / "p2" / name)
    batch(cohort, tmp_path / "out", "--jobs", 1)
    found = rows(tmp_path / "out", "timeline.csv")
    responses = [found[f"p1/week-{week}"]["imaging_response"] for week in (9, 10)]
    assert responses == ["baseline", "progression"]
    assert "do not give their order" in found["p2/month-1"]["error"]


def test_two_people_are_not_one_head(shared_data):
    with Client.local(small_model()) as client, pytest.raises(InvalidInput, match="one person"):
        client.timeline(sorted((shared_data / "original").iterdir()))
