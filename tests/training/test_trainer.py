import shutil
import subprocess
import sys

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit, logit

from gliomaseg.contract import InvalidInput, Region
from gliomaseg.core.cases import Case, find_cases
from gliomaseg.core.image import Image, Segmentation
from gliomaseg.core.model import Decision
from gliomaseg.core.model.confidence import judge
from gliomaseg.core.phantom import make_phantom
from gliomaseg.core.write import encode_segmentation
from gliomaseg.training.config import Config
from gliomaseg.training.data import CachedCases, folds, given_split, hold_out
from gliomaseg.training.evaluate import Calibration
from gliomaseg.training.evaluate.calibration import HeldOut
from gliomaseg.training.evaluate.reliability import VoxelCounts
from gliomaseg.training.fit import Processes, Trainer
from gliomaseg.training.fit.batches import Batches
from gliomaseg.training.fit.checkpoint import load_checkpoint
from gliomaseg.training.fit.loss import RegionLoss
from gliomaseg.training.fit.optimisers import Optimisers
from gliomaseg.training.runs import write_config

VISITS = [
    Case(f"BraTS-GLI-{patient:05}-{visit:03}", (), patient=f"BraTS-GLI-{patient:05}")
    for patient in range(9)
    for visit in (0, 1)
]


@pytest.fixture(scope="module")
def cases(cohort, tmp_path_factory):
    return CachedCases(find_cases(cohort), None, tmp_path_factory.mktemp("cache"))


@pytest.mark.parametrize("optimiser", ["muon", "adamw", "sgd"])
@pytest.mark.slow
def test_a_resumed_run_equals_an_unbroken_one(optimiser, cases, tiny_config, tmp_path_factory):
    changes = {"steps": 22, "cases_in_memory": 2, "optimiser": {"name": optimiser}}
    config = Config().with_file(tiny_config).changed(changes | {"network": {"dropout": 0.1}})

    def trainer(folder):
        return Trainer(cases, config, folder, Processes(torch.device("cpu")))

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


@pytest.mark.parametrize("shape", [(6, 4, 3, 3, 3), (40, 1, 3, 3, 3)])
def test_muon_moves_a_kernel_as_torchs_moves_its_matrix(shape):
    torch.manual_seed(0)
    conv = torch.nn.Conv3d(shape[1], shape[0], 3).to(memory_format=torch.channels_last_3d)
    start = conv.weight.detach().flatten(1).clone()
    ours, matrix = Optimisers(conv, Config().optimiser, 0.01), start.clone()
    theirs = torch.optim.Muon([matrix], 0.01, weight_decay=0.05, adjust_lr_fn="match_rms_adamw")
    for _ in range(4):
        conv.weight.grad = torch.randn_like(conv.weight) / 100
        matrix.grad = conv.weight.grad.flatten(1).clone()
        ours.step(progress=Config().optimiser.warm_up)
        theirs.step()
    assert (conv.weight.flatten(1) - matrix).norm() < 0.05 * (matrix - start).norm()


@pytest.mark.parametrize("frozen", [False, True])
def test_frozen_statistics_stay_while_the_weights_learn(frozen, cases, tiny_config, tmp_path):
    config = Config().with_file(tiny_config).changed({"steps": 2, "freeze_statistics": frozen})
    trainer = Trainer(cases, config, tmp_path, Processes(torch.device("cpu")))
    norm = trainer.network.unet.input_block.norm1
    mean, weight = norm.running_mean.clone(), norm.weight.detach().clone()
    trainer.train()
    assert torch.equal(norm.running_mean, mean) == frozen
    assert not torch.equal(norm.weight, weight)


@pytest.mark.slow
def test_two_processes_take_the_mean_of_their_gradients(cases, cohort, tiny_config, tmp_path):
    changes = {
        "steps": 3,
        "validation_share": 0,
        "optimiser": {"name": "sgd", "learning_rate": 0.5},
    }
    config, cpu = Config().with_file(tiny_config).changed(changes), torch.device("cpu")
    write_config(config, tmp_path / "two.toml")
    launcher = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node", "2"]
    launcher += ["--rdzv-backend", "c10d", "--rdzv-endpoint", "127.0.0.1:0"]
    launcher += ["--local-addr", "127.0.0.1", "-m", "gliomaseg.client"]
    arguments = ["train", cohort, "--config", tmp_path / "two.toml", "-o", tmp_path / "two"]
    subprocess.run([*launcher, *arguments], check=True)
    trained = load_checkpoint(tmp_path / "two")["network"]

    def largest_difference(ranks):
        network = Trainer(cases, config, tmp_path, Processes(cpu)).network
        optimisers = Optimisers(network, config.optimiser, config.optimiser.learning_rate)
        for step in range(config.steps):
            for rank in ranks:
                channels, *targets = Batches(cases, config, cpu, rank)[step]
                (RegionLoss()(network(channels), *targets) / len(ranks)).backward()
            optimisers.step(step / config.steps)
        return max((own - trained[name]).abs().max() for name, own in network.named_parameters())

    assert largest_difference([0, 1]) < largest_difference([0]) / 20


def test_a_changed_mask_is_not_served_from_the_cache(cohort, tmp_path):
    folder = shutil.copytree(cohort / "synthetic-0", tmp_path / "case")
    dataset = CachedCases(find_cases(folder), None, tmp_path / "cache")
    assert dataset[0]["depth"].max() == 3
    empty = make_phantom(spacing=2, tumour_at=None).truth
    (folder / "synthetic_truth.nii.gz").write_bytes(encode_segmentation(empty))
    assert not dataset[0]["depth"].any()


def test_a_bad_case_is_named(cohort, tmp_path):
    folder = shutil.copytree(cohort / "synthetic-0", tmp_path / "case")
    (folder / "synthetic_t2.nii.gz").write_bytes(b"")
    with pytest.raises(InvalidInput, match=r"case: synthetic_t2\.nii\.gz"):
        CachedCases(find_cases(folder), None, tmp_path / "cache")[0]


@given(st.integers(2, 9), st.integers(0, 1000))
def test_no_patient_is_on_both_sides(count, seed):
    splits = folds(VISITS, count, seed)
    assert sorted(case.name for s in splits for case in s.validation) == [c.name for c in VISITS]
    for training, validation in [*splits, hold_out(VISITS, count / 10, seed)]:
        assert training and validation
        assert not {case.name[:-4] for case in training} & {case.name[:-4] for case in validation}


def test_a_validation_folder_may_not_share_a_patient():
    with pytest.raises(InvalidInput, match="BraTS-GLI-00001"):
        given_split(VISITS[:3], VISITS[3:])


@pytest.mark.parametrize("temperature", [1, 2])
def test_overconfidence_is_measured_and_its_temperature_found(temperature):
    random = np.random.default_rng(0)
    logits = random.normal(0, 2, 400_000)
    counts = VoxelCounts()
    counts.add(1 / (1 + np.exp(-logits * temperature)), random.logistic(size=len(logits)) < logits)
    assert counts.best_temperature() == pytest.approx(temperature, abs=0.05)
    assert (counts.calibration_error() < 0.01) == (temperature == 1)


def held_out(edge, speck=0.0):
    """A ball whose probability is `edge` at its true surface, and a false speck beside it."""
    radius = np.linalg.norm(np.indices((40, 40, 40)) - 15.5, axis=0)
    probability = expit(logit(edge) + 11 - radius).astype(np.float32)
    probability[32:37, 32:37, 32:37] = speck
    reference = Segmentation(Image.from_affine(np.uint8(3 * (radius < 11)), np.eye(4)))
    return HeldOut(dict.fromkeys(Region, Image(probability, reference.grid)), reference, {}, False)


@pytest.mark.parametrize(
    ("cases", "threshold", "least_certainty"),
    [
        ([(0.5, 0)] * 3, 0.5, 0.7),
        ([(0.3, 0)] * 3, 0.3, 0.7),
        ([(0.5, 0.78)] * 3, 0.5, 0.8),
        ([(0.5, 0.78), (0.5, 0), (0.5, 0)], 0.5, 0.7),  # one case decides nothing
    ],
)
def test_the_fitted_decision_undoes_a_known_bias(cases, threshold, least_certainty):
    calibration = Calibration()
    calibration.cases = [held_out(*case) for case in cases]
    decision = calibration.fit(dict.fromkeys(Region, VoxelCounts()), Decision())
    for region in Region:
        rule = decision[region]
        assert (rule.threshold, rule.least_certainty) == (threshold, least_certainty)
    evidence, scores = calibration.cases[-1].outcome(decision)
    for region, confidence in judge(evidence, decision)[0].items():
        assert scores[region]["dice"] == pytest.approx(1, abs=0.005)
        assert confidence == pytest.approx(1, abs=0.03)
