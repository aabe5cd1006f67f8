"""What a release stored still opens. Each zip was written by its release, from synthetic input."""

import json
import shutil
from pathlib import Path

import pytest

from gliomaseg.core.phantom import make_phantom
from gliomaseg.server.gateway.spool import open_spool
from gliomaseg.training.checkpoint import load_checkpoint
from tests.service import gliomaseg


@pytest.fixture(params=sorted(Path(__file__).parent.glob("*.zip")), ids=lambda path: path.stem)
def stored(request, tmp_path):
    shutil.unpack_archive(request.param, tmp_path)
    return tmp_path


@pytest.fixture(scope="module")
def cohort(tmp_path_factory):
    root = tmp_path_factory.mktemp("cohort")
    for seed, place in enumerate([(30, 10, 10), (-28, -20, 5), (25, -30, 0)]):
        make_phantom(seed=seed, spacing=2, tumour_at=place).save(root / f"synthetic-{seed}")
    return root


def printed(*arguments):
    result = gliomaseg(*arguments, "--json")
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def test_a_stored_model_finds_what_a_stored_result_holds(stored, cohort):
    earlier, later = stored / "result", stored / "again"
    options = ["--model", stored / "run", "--reference", earlier / "segmentation.nii.gz"]
    report = printed("segment", cohort / "synthetic-0", "-o", later, *options)
    assert all(scores["dice"] > 0.85 for scores in report["scores"].values())
    assert "different models" in json.dumps(printed("compare", earlier, later))


def test_a_stored_run_resumes(stored, cohort):
    run = stored / "run"
    result = gliomaseg(
        "train", cohort, "-o", run, "--config", run / "config.toml", "--steps", "310"
    )
    assert "Resuming at step 300" in result.stderr and result.returncode == 0
    assert [row["step"] for row in load_checkpoint(run)["history"]] == list(range(10, 311, 10))


def test_a_stored_spool_keeps_its_jobs_images_and_results(stored):
    with open_spool(stored / "spool") as spool:
        sending, receiving = spool.jobs.all()
        assert (sending.state, receiving.state) == ("sending", "receiving")
        assert spool.unsent_results(sending)["1.1.2"].read_bytes() == b"result"
        [image], missing = spool.instances(receiving.study_uid)
        assert (image.read_bytes(), missing) == (b"second image", 0)
