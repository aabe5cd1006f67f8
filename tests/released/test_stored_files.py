"""What a release stored still opens. The zips were written by 0.1.0, from synthetic input."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from gliomaseg.client.cli import main
from gliomaseg.contract import InvalidInput, Job, Output, Report, SourceFile
from gliomaseg.contract.report import decode_report
from gliomaseg.core.phantom import make_phantom
from gliomaseg.server.cohort.features import write_features
from gliomaseg.server.cohort.store import Store
from gliomaseg.server.cohort.tables import Summary, write_cases
from gliomaseg.server.cohort.work import CohortConfig
from gliomaseg.server.gateway.spool import open_spool
from gliomaseg.server.gateway.steps import segment_next
from gliomaseg.training.fit.checkpoint import load_checkpoint
from tests.cohorts import rows
from tests.dicom_fixtures import source_files
from tests.service import gliomaseg


@pytest.fixture
def stored(tmp_path):
    for archive in Path(__file__).parent.glob("*.zip"):
        shutil.unpack_archive(archive, tmp_path)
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


@pytest.mark.slow
def test_a_stored_model_finds_what_a_stored_result_holds(stored, cohort):
    earlier, later = stored / "result", stored / "again"
    options = ["--model", stored / "run", "--reference", earlier / "segmentation.nii.gz"]
    report = printed("segment", cohort / "synthetic-0", "-o", later, *options)
    assert all(scores["dice"] > 0.85 for scores in report["scores"].values())
    assert "different models" in json.dumps(printed("compare", earlier, later))


@pytest.fixture
def train(monkeypatch):
    """In this process and without quantising, which would take most of the time."""
    monkeypatch.setattr("gliomaseg.training.export.graph.quantised", lambda graph, samples: graph)
    return lambda *arguments: CliRunner().invoke(main, ["train", *map(str, arguments)])


@pytest.mark.slow
def test_a_stored_run_resumes(stored, cohort, train):
    run = stored / "run"
    result = train(cohort, "-o", run, "--config", run / "config.toml", "--steps", "310")
    assert "Resuming at step 300" in result.stderr and result.exit_code == 0
    assert [row["step"] for row in load_checkpoint(run)["history"]] == list(range(10, 311, 10))


@pytest.mark.slow
def test_a_stored_fine_tuning_run_resumes_whatever_model_ships(stored, cohort, train):
    run = stored / "fine-tuned"
    arguments = [cohort, "-o", run, "--config", run / "config.toml", "--steps", 20]
    other = shutil.copytree(stored / "run/model", stored / "other")
    (other / "model.json").write_text((other / "model.json").read_text() + " ")
    assert "differs in its start" in train(*arguments, "--init", other).stderr
    result = train(*arguments, "--init")
    assert "Resuming at step 10" in result.stderr and result.exit_code == 0


def test_a_stored_report_gets_flags_and_notes(stored):
    earlier = json.loads((stored / "result/report.json").read_text())
    content = json.dumps(earlier | {"needs_review": True, "warnings": ["A warning."]}).encode()
    report = decode_report(content, "report.json")
    assert report.keys() == Report.__annotations__.keys()
    assert report["lesions"] == [lesion | {"location": None} for lesion in earlier["lesions"]]
    assert [one["code"] for one in (*report["flags"], *report["notes"])] == ["unspecified"] * 2


def test_a_stored_cohort_run_gives_its_tables_and_guards_its_corrections(stored):
    out, name = stored / "batch", "synthetic-0"
    record = json.loads((out / name / "case.json").read_text())
    tables = rows(out), rows(out, "features.csv")
    store = Store(out, CohortConfig(record["model_hash"], ("overlay", "features")))
    store.version = record["version"]  # another release would segment the case again
    with store.claimed():
        summaries = [Summary.done(name, store.current(name, record["fingerprint"]))]
        write_cases(store, summaries)
        write_features(store, summaries)
    assert tables[0][name].items() <= rows(out)[name].items()
    assert rows(out, "features.csv")[name] == tables[1][name] | {"needs_review": "0.0"}
    (out / name / "segmentation.nii.gz").write_bytes(b"corrected")
    with pytest.raises(InvalidInput, match="was changed after it was written"):
        store.refuse_if_edited(name)


def test_stored_features_are_those_of_their_mask_today(stored, cohort, pipeline):
    case = stored / "batch/synthetic-0"
    earlier = json.loads((case / "features.json").read_text())
    mask = SourceFile.at(case / "segmentation.nii.gz")
    job = Job(source_files(cohort / case.name), mask=mask, outputs=frozenset([Output.FEATURES]))
    today = json.loads(pipeline.segment(job)["features.json"])
    assert today["settings"] == earlier["settings"]
    assert today["features"] == pytest.approx(earlier["features"], rel=1e-4, abs=1e-6)


def test_a_stored_broken_transfer_is_still_not_segmented(stored):
    with closing(sqlite3.connect(stored / "spool/jobs.sqlite")) as database, database:
        database.execute("UPDATE jobs SET reason = 'The transfer broke off.', due = 0 WHERE id = 2")
    with open_spool(stored / "spool") as spool:
        segment_next(spool, None, [], None)
        assert [(job.state, job.code) for job in spool.jobs.all()][1] == ("failed", "broken_off")


def test_a_stored_spool_keeps_its_jobs_images_and_results(stored):
    with open_spool(stored / "spool") as spool:
        sending, receiving = spool.jobs.all()
        assert (sending.state, receiving.state) == ("sending", "receiving")
        assert spool.unsent_results(sending)["1.1.2"].read_bytes() == b"result"
        [image], missing = spool.instances(receiving.study_uid)
        assert (image.read_bytes(), missing) == (b"second image", 0)
