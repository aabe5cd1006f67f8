import json
import shutil
import subprocess
import sys
import time
import tomllib

import nibabel as nib
import numpy as np
import optuna
import pytest
import safetensors.torch
import torch
from click.testing import CliRunner
from optuna.storages.journal import JournalFileBackend, JournalStorage

from gliomaseg.client import Client
from gliomaseg.client.cli import main
from gliomaseg.core.model import Model
from gliomaseg.core.model.folder import SHIPPED, WEIGHTS
from gliomaseg.training.fit.checkpoint import load_checkpoint
from tests.service import running_service

pytestmark = pytest.mark.slow


def command(*arguments, succeeds=True):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert (result.exit_code == 0) == succeeds, result.output
    return result


@pytest.fixture(autouse=True)
def without_quantising(monkeypatch):
    """It takes most of a short run. The module's `trained` run is made before this applies."""
    monkeypatch.setattr("gliomaseg.training.export.graph.quantised", lambda graph, samples: graph)


def weights(run):
    return safetensors.torch.load(Model.open(run).read(WEIGHTS))


@pytest.fixture(scope="module")
def trained(cohort, tiny_config, tmp_path_factory):
    """A run that was killed once, and what it printed when it was started again."""
    run = tmp_path_factory.mktemp("run")
    arguments = ["train", cohort, "-o", run, "--config", tiny_config, "--steps", "300"]
    with subprocess.Popen([sys.executable, "-m", "gliomaseg.client", *arguments]) as process:
        while process.poll() is None and not (run / "checkpoint.pt").exists():
            time.sleep(0.02)
        process.kill()
    assert not (run / "model").exists()
    return run, command(*arguments).output


def test_a_killed_run_resumes_learns_and_is_served(trained, cohort):
    run, output = trained
    assert "Resuming at step" in output
    history = load_checkpoint(run)["history"]
    assert [row["step"] for row in history] == list(range(10, 301, 10))
    assert (run / "curves.png").read_bytes().startswith(b"\x89PNG")
    model = Model.open(run)
    assert model.description.scores["whole_tumour"]["dice"]["mean"] > 0.7
    case = cohort / "synthetic-0"
    with running_service("--model", run / "model") as service, Client(service.address) as client:
        report = client.segment(case, reference=case / "synthetic_truth.nii.gz").report
    assert report["model"]["hash"] == model.hash
    assert report["scores"]["whole_tumour"]["dice"] > 0.7


def test_a_run_is_not_resumed_with_other_settings(trained, cohort, tiny_config):
    arguments = ["train", cohort, "-o", trained[0], "--config", tiny_config, "--seed", 5]
    assert "differs in its seed" in command(*arguments, succeeds=False).output


def test_fine_tuning_with_a_frozen_encoder(trained, cohort, tiny_config, tmp_path):
    options = ["--config", tiny_config, "--steps", 3, "--init", trained[0], "--freeze-encoder"]
    printed = command("train", cohort, "-o", tmp_path, *options).output
    assert printed.partition("Paired change")[2].count("[too few cases]") == 3
    assert "began from" in command("train", cohort, "-o", tmp_path, "--init", succeeds=False).output
    before, after = weights(trained[0]), weights(tmp_path)
    changed = {name.split(".")[1] for name in before if not torch.equal(before[name], after[name])}
    assert changed == {"upsamples", "output_block"}


def test_fine_tuning_can_add_scouting(trained, cohort, tiny_config, tmp_path):
    scouting = tmp_path / "scouting.toml"
    scouting.write_text(tiny_config.read_text().replace("[network]", "[network]\nscouts = true"))
    run = tmp_path / "run"
    command("train", cohort, "-o", run, "--config", scouting, "--steps", 10, "--init", trained[0])
    description = Model.open(run).description
    assert description.architecture.scouts
    assert description.scores["whole_tumour"]["dice"]["mean"] > 0.7


def test_the_starting_model_takes_its_share_without_more_training(
    trained, cohort, tiny_config, tmp_path
):
    run, averaging = tmp_path / "run", tmp_path / "averaging.toml"
    averaging.write_text("starting_model_share = 0.75\n" + tiny_config.read_text())
    arguments = ["train", cohort, "-o", run, "--steps", 3, "--init", trained[0], "--config"]
    command(*arguments, tiny_config)
    before, tuned = weights(trained[0]), weights(run)
    assert "Resuming at step 3" in command(*arguments, averaging).output
    for name, tensor in weights(run).items():
        if tensor.is_floating_point():
            expected = 0.75 * before[name] + 0.25 * tuned[name]
            torch.testing.assert_close(tensor, expected, atol=1e-4, rtol=4e-3)


def test_cross_validation_scores_each_case_once(trained, cohort, tiny_config, tmp_path):
    options = ["--config", tiny_config, "--steps", 2, "--init", trained[0], "--folds", 2]
    command("train", cohort, "-o", tmp_path, *options)
    scored = json.loads((tmp_path / "cross-validation" / "evaluation.json").read_text())["cases"]
    seen = [load_checkpoint(tmp_path / f"fold-{n}")["origin"]["cases"] for n in (1, 2)]
    hashes = [Model.open(tmp_path / f"fold-{n}").hash for n in (1, 2)]
    assert len(scored) == 3
    assert all(name not in seen[hashes.index(c["model"]["hash"])] for name, c in scored.items())
    final = Model.open(tmp_path).description
    assert final.training["cases"] == 3
    assert final.decision != Model.open(trained[0]).description.decision


def test_a_run_from_the_shipped_model_resumes_after_another_has_shipped(
    trained, cohort, tiny_config, tmp_path, monkeypatch
):
    arguments = ["train", cohort, "-o", tmp_path, "--config", tiny_config, "--steps"]
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr("gliomaseg.core.model.folder.SHIPPED", trained[0] / "model")
        command(*arguments, 2, "--init")
    assert "Resuming at step 2" in command(*arguments, 3, "--init").output
    started_from = Model.open(tmp_path).description.training["started_from"]
    assert started_from == Model.open(trained[0]).description.id
    assert "began from" in command(*arguments, 4, "--init", SHIPPED, succeeds=False).output


def test_tuning_resumes_and_finishes_a_killed_trial(cohort, tiny_config, tmp_path):
    arguments = ["tune", cohort, "-o", tmp_path, "--config", tiny_config, "--steps", 2, "--trials"]
    command(*arguments, 1)
    storage = JournalStorage(JournalFileBackend(str(tmp_path / "search.log")))
    study = optuna.load_study(study_name="gliomaseg", storage=storage)
    study.ask().suggest_float("dropout", 0.25, 0.25)
    command(*arguments, 2)
    assert [trial.state.name for trial in study.trials] == ["COMPLETE", "FAIL", "COMPLETE"]
    assert study.trials[2].params["dropout"] == 0.25
    best = tomllib.loads((tmp_path / "best.toml").read_text())
    assert best["optimiser"]["name"] == study.best_params["optimiser"]


def test_evaluate_reads_decathlon_and_reports_a_bad_case(cohort, tmp_path):
    for folder in ("imagesTr", "labelsTr"):
        (tmp_path / folder).mkdir()
    order = ["flair", "t1", "t1c", "t2"]
    names = {"0": "background", "1": "edema", "2": "non-enhancing tumor", "3": "enhancing tumour"}
    description = {"modality": dict(enumerate(order)), "labels": names}
    (tmp_path / "dataset.json").write_text(json.dumps(description))
    source = cohort / "synthetic-0"
    stacked = nib.concat_images([str(source / f"synthetic_{name}.nii.gz") for name in order])
    truth = nib.load(source / "synthetic_truth.nii.gz")
    labels = nib.Nifti1Image(np.uint8([0, 2, 1, 3])[np.asarray(truth.dataobj)], truth.affine)
    stacked.to_filename(tmp_path / "imagesTr" / "<b>1.nii")
    labels.to_filename(tmp_path / "labelsTr" / "<b>1.nii")
    shutil.copy(tmp_path / "imagesTr" / "<b>1.nii", tmp_path / "imagesTr" / "unlabelled.nii")

    result = command("evaluate", tmp_path, "--json", "-o", tmp_path / "out", succeeds=False)
    evaluation = json.loads(result.stdout)
    assert all(region["dice"]["mean"] > 0.7 for region in evaluation["summary"].values())
    assert "unlabelled: The case needs one label map" in result.stderr
    page = (tmp_path / "out" / "evaluation.html").read_text()
    assert page.count("data:image/png") == 3 and "&lt;b&gt;1" in page and "<b>" not in page


def test_zipped_cases_are_trained_on_and_scored_like_folders(cohort, tiny_config, tmp_path):
    for case in cohort.iterdir():
        shutil.make_archive(tmp_path / "zips" / case.name, "zip", cohort, case.name)
    runs = tmp_path / "from-folders", tmp_path / "from-zips"
    for data, run in zip((cohort, tmp_path / "zips"), runs, strict=True):
        command("train", data, "-o", run, "--config", tiny_config, "--steps", 3)
    torch.testing.assert_close(*map(weights, runs))
    assert Model.open(runs[0]).description.scores == Model.open(runs[1]).description.scores != {}


def test_evaluate_without_t1c_leaves_out_enhancing_tumour(cohort):
    result = command("evaluate", cohort / "synthetic-0", "--without", "t1c", "--json")
    assert list(json.loads(result.stdout)["summary"]) == ["whole_tumour", "tumour_core"]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ("stepz = 3", "stepz: Extra inputs"),
        ("[network]\npooling = 'min'", "network.pooling"),
        ("patch_size = 50", "multiple of 16"),
        ("[augmentation]\nzoom_range = [2, 1]", "lower bound"),
        ("steps = ", "cannot be read as TOML"),
        ("freeze_encoder = true", "--init"),
        ("freeze_statistics = true", "--init"),
        ("starting_model_share = 0.5", "--init"),
    ],
)
def test_a_bad_setting_is_named(settings, cause, cohort, tmp_path):
    (tmp_path / "bad.toml").write_text(settings)
    arguments = ["train", cohort, "-o", tmp_path / "run", "--config", tmp_path / "bad.toml"]
    assert cause in command(*arguments, succeeds=False).output
    assert not (tmp_path / "run").exists()
