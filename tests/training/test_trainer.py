import shutil

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from gliomaseg.core.cases import Case, find_cases
from gliomaseg.core.errors import InputError
from gliomaseg.core.model import Model
from gliomaseg.core.phantom import make_phantom
from gliomaseg.training.checkpoint import load_checkpoint, save_checkpoint
from gliomaseg.training.config import Config
from gliomaseg.training.dataset import CachedCases
from gliomaseg.training.reliability import VoxelCounts
from gliomaseg.training.splits import folds, given_split, hold_out
from gliomaseg.training.team import Team
from gliomaseg.training.trainer import Trainer

VISITS = [
    Case(f"BraTS-GLI-{patient:05}-{visit:03}", ()) for patient in range(9) for visit in (0, 1)
]


@pytest.fixture(scope="module")
def cases(cohort, tmp_path_factory):
    return CachedCases(find_cases(cohort), None, tmp_path_factory.mktemp("cache"))


@pytest.mark.parametrize("optimiser", ["muon", "adamw", "sgd"])
def test_a_resumed_run_equals_an_unbroken_one(optimiser, cases, tiny_config, tmp_path_factory):
    changes = {"steps": 22, "cases_in_memory": 2, "optimiser": {"name": optimiser}}
    config = Config().with_file(tiny_config).changed(changes | {"network": {"dropout": 0.1}})

    def trainer(folder):
        return Trainer(cases, config, folder, Team(torch.device("cpu")))

    def interrupt(running):
        if running.step == 20:
            raise KeyboardInterrupt

    unbroken, folder = trainer(tmp_path_factory.mktemp("whole")), tmp_path_factory.mktemp("broken")
    unbroken.train()
    with pytest.raises(KeyboardInterrupt):
        trainer(folder).train(interrupt)
    resumed = trainer(folder)
    assert resumed.step == 10
    resumed.train()
    torch.testing.assert_close(resumed.network.state_dict(), unbroken.network.state_dict())


@pytest.mark.parametrize("frozen", [False, True])
def test_frozen_statistics_stay_while_the_weights_learn(frozen, cases, tiny_config, tmp_path):
    config = Config().with_file(tiny_config).changed({"steps": 2, "freeze_statistics": frozen})
    trainer = Trainer(cases, config, tmp_path, Team(torch.device("cpu")))
    norm = trainer.network.unet.input_block.norm1
    mean, weight = norm.running_mean.clone(), norm.weight.detach().clone()
    trainer.train()
    assert torch.equal(norm.running_mean, mean) == frozen
    assert not torch.equal(norm.weight, weight)


def test_a_run_from_the_first_shipped_model_resumes_under_a_later_one(cases, tmp_path):
    def trainer(**settings):
        config = Config(patch_size=32, batch_size=1, mixed_precision=False, **settings)
        return Trainer(cases, config, tmp_path, Team(torch.device("cpu")), Model.open(None))

    def began_from(model_hash):
        checkpoint = load_checkpoint(tmp_path)
        checkpoint["origin"]["start"] = model_hash
        save_checkpoint(checkpoint, tmp_path)

    trainer(steps=1).train()
    began_from("ea96407587015496c08dd33ab76ee5f72f8b28f3712a09143e5e7b4eab2a42c5")
    trainer(steps=2).train()
    resumed = trainer(steps=3)
    assert (resumed.step, resumed.started_from) == (2, "gliomaseg-1")
    with pytest.raises(InputError, match="differs in its start"):  # its weights are not at hand
        trainer(steps=3, starting_model_share=0.5)
    began_from("another model")
    with pytest.raises(InputError, match="differs in its start"):
        trainer(steps=3)


def test_a_changed_mask_is_not_served_from_the_cache(cohort, tmp_path):
    folder = shutil.copytree(cohort / "synthetic-0", tmp_path / "case")
    dataset = CachedCases(find_cases(folder), None, tmp_path / "cache")
    assert dataset[0]["depth"].max() == 3
    empty = make_phantom(spacing=2, tumour_at=None).truth
    (folder / "synthetic_truth.nii.gz").write_bytes(empty.encode())
    assert not dataset[0]["depth"].any()


def test_a_bad_case_is_named(cohort, tmp_path):
    folder = shutil.copytree(cohort / "synthetic-0", tmp_path / "case")
    (folder / "synthetic_t2.nii.gz").write_bytes(b"")
    with pytest.raises(InputError, match=r"case: synthetic_t2\.nii\.gz"):
        CachedCases(find_cases(folder), None, tmp_path / "cache")[0]


@given(st.integers(2, 9), st.integers(0, 1000))
def test_no_patient_is_on_both_sides(count, seed):
    splits = folds(VISITS, count, seed)
    assert sorted(case.name for s in splits for case in s.validation) == [c.name for c in VISITS]
    for training, validation in [*splits, hold_out(VISITS, count / 10, seed)]:
        assert training and validation
        assert not {case.name[:-4] for case in training} & {case.name[:-4] for case in validation}


def test_a_validation_folder_may_not_share_a_patient():
    with pytest.raises(InputError, match="BraTS-GLI-00001"):
        given_split(VISITS[:3], VISITS[3:])


@pytest.mark.parametrize("temperature", [1, 2])
def test_overconfidence_is_measured_and_its_temperature_found(temperature):
    random = np.random.default_rng(0)
    logits = random.normal(0, 2, 400_000)
    counts = VoxelCounts()
    counts.add(1 / (1 + np.exp(-logits * temperature)), random.logistic(size=len(logits)) < logits)
    assert counts.best_temperature() == pytest.approx(temperature, abs=0.05)
    assert (counts.calibration_error() < 0.01) == (temperature == 1)
