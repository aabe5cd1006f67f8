"""Tiny real nnU-Nets, against nnU-Net's own predictor."""

import copy
import json
import os
import re
import shutil

import numpy as np
import pytest
import torch

from gliomaseg.client import Client
from gliomaseg.contract.errors import MissingSequence
from gliomaseg.core.model import Model
from tests.training.importing.foreign import SEQUENCES, assert_same_masks, imported, refusal

pytestmark = pytest.mark.slow
CONFIGURATION = "Dataset001_Synthetic/nnUNetTrainer__nnUNetPlans__3d_fullres"
REGIONS = {
    "labels": {"background": 0, "whole tumor": [1, 2, 3], "tumor core": [1, 3], "enhancing": [3]},
    "regions_class_order": [2, 1, 3],
}
LABELS = {"labels": {"background": 0, "edema": 2, "NCR": 1, "ET": 3}}
UNETS = "dynamic_network_architectures.architectures.unet"
KERNELS, STRIDES = [[3, 3, 3]] * 2, [[1, 1, 1], [2, 2, 2]]
RESIDUAL = {
    "architecture": {
        "network_class_name": f"{UNETS}.ResidualEncoderUNet",
        "arch_kwargs": {
            "n_stages": 2,
            "features_per_stage": [8, 8],
            "conv_op": "torch.nn.modules.conv.Conv3d",
            "kernel_sizes": KERNELS,
            "strides": STRIDES,
            "n_blocks_per_stage": [1, 1],
            "n_conv_per_stage_decoder": [1],
            "conv_bias": True,
            "norm_op": "torch.nn.modules.batchnorm.BatchNorm3d",
            "dropout_op": None,
            "nonlin": "torch.nn.LeakyReLU",
            "nonlin_kwargs": {"inplace": True},
        },
        "_kw_requires_import": ["conv_op", "norm_op", "dropout_op", "nonlin"],
    }
}
PLAIN_BEFORE_2_3 = {
    "UNet_class_name": "PlainConvUNet",
    "UNet_base_num_features": 8,
    "unet_max_num_features": 8,
    "n_conv_per_stage_encoder": [1, 1],
    "n_conv_per_stage_decoder": [1],
    "num_pool_per_axis": [1, 1, 1],
    "pool_op_kernel_sizes": STRIDES,
    "conv_kernel_sizes": KERNELS,
}


def plans_with(settings, transpose):
    resampling = {}
    for kind, order in (("data", 3), ("seg", 1), ("probabilities", 1)):
        resampling[f"resampling_fn_{kind}"] = "resample_data_or_seg_to_shape"
        resampling[f"resampling_fn_{kind}_kwargs"] = {"is_seg": kind == "seg", "order": order}
    base = resampling | {
        "preprocessor_name": "DefaultPreprocessor",
        "patch_size": [40, 48, 40],
        "spacing": [2, 2, 2],
        "normalization_schemes": ["ZScoreNormalization"] * 4,
        "use_mask_for_norm": [True] * 4,
    }
    return {
        "dataset_name": "Dataset001_Synthetic",
        "plans_name": "nnUNetPlans",
        "image_reader_writer": "SimpleITKIO",
        "transpose_forward": transpose,
        "transpose_backward": np.argsort(transpose).tolist(),
        "foreground_intensity_properties_per_channel": {str(n): {} for n in range(4)},
        "configurations": {"base": base, "3d_fullres": {"inherits_from": "base", **settings}},
    }


def write_result(root, batches, labels, settings, transpose=(0, 1, 2), folds=1):
    from nnunetv2.training.nnUNetTrainer.nnUNetTrainer import nnUNetTrainer
    from nnunetv2.utilities.plans_handling.plans_handler import PlansManager

    (folder := root / CONFIGURATION).mkdir(parents=True)
    plans = plans_with(settings, list(transpose))
    dataset = labels | {"channel_names": dict(enumerate(("T1", "T1ce", "T2", "Flair")))}
    (folder / "plans.json").write_text(json.dumps(plans))
    (folder / "dataset.json").write_text(json.dumps(dataset | {"licence": "CC0 <b>"}))
    manager = PlansManager(copy.deepcopy(plans))
    outputs = manager.get_label_manager(dataset).num_segmentation_heads
    torch.manual_seed(0)
    network = nnUNetTrainer.build_network_architecture(
        manager, manager.get_configuration("3d_fullres"), 4, outputs, False
    )
    optimiser = torch.optim.Adam(network.parameters(), 0.03)
    for fold in range(folds):  # each goes on from the one before
        for channels, truth in batches[:: 1 + 6 * fold]:
            if labels is REGIONS:
                wanted = torch.cat([truth > 0, truth % 2 == 1, truth == 3], dim=1).float()
                loss = torch.nn.functional.binary_cross_entropy_with_logits(
                    network(channels), wanted
                )
            else:
                wanted = truth[:, 0].long()
                loss = torch.nn.functional.cross_entropy(network(channels), wanted)
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
        checkpoint = {
            "network_weights": network.state_dict(),
            "logging": {"train_losses": [np.float32(0.5)]},
            "init_args": {"configuration": "3d_fullres", "device": torch.device("cpu")},
            "trainer_name": "nnUNetTrainer",
            "inference_allowed_mirroring_axes": (0, 2),
        }
        (folder / f"fold_{fold}").mkdir()
        torch.save(checkpoint, folder / f"fold_{fold}/checkpoint_final.pth")
    return folder


def their_mask(folder, study, mirror=False):
    from nnunetv2.imageio.simpleitk_reader_writer import SimpleITKIO
    from nnunetv2.inference.predict_from_raw_data import nnUNetPredictor

    predictor = nnUNetPredictor(use_mirroring=mirror, device=torch.device("cpu"), allow_tqdm=False)
    predictor.initialize_from_trained_model_folder(str(folder), None)
    images = SimpleITKIO().read_images([str(study / f"{name}.nii.gz") for name in SEQUENCES])
    threads = torch.get_num_threads()
    try:
        return predictor.predict_single_npy_array(*images).T
    finally:
        torch.set_num_threads(threads)


@pytest.fixture(scope="module")
def ensemble(batches, tmp_path_factory):
    root = tmp_path_factory.mktemp("nnunet")
    return write_result(root, batches, REGIONS, PLAIN_BEFORE_2_3, (2, 0, 1), folds=2)


def test_a_zipped_ensemble_of_regions_agrees_when_mirrored(ensemble, stored, tmp_path):
    archive = shutil.make_archive(tmp_path / "exported", "zip", ensemble.parents[1])
    model = imported(archive, tmp_path / "model", "--axes", "LPS", "--mirror")
    report = assert_same_masks(model, stored, their_mask(ensemble, stored[0], mirror=True)).report
    assert report["model"]["source"].endswith("3d_fullres, fold_0 + fold_1")
    assert report["model"]["licence"] == "CC0 <b>"
    assert not report["confidence"] and not report["absence"]
    with Client.local(model=model) as client, pytest.raises(MissingSequence, match="no T2,"):
        client.segment(**{name: stored[0] / f"{name}.nii.gz" for name in ("t1", "t1c", "flair")})


def test_a_residual_model_of_labels_agrees_at_another_spacing(batches, stored, tmp_path):
    folder = write_result(tmp_path, batches, LABELS, RESIDUAL | {"spacing": [2.5, 1.7, 1.9]})
    model = imported(folder / "fold_0", tmp_path / "model", "--axes", "lps")
    theirs = their_mask(folder, stored[0])
    assert_same_masks(model, stored, theirs)

    options = ("--axes", "LPS", "--outputs", "other,cavity,oedema,enhancing")
    (study := shutil.copytree(stored[0], tmp_path / "study") / "t1.nii.gz").rename(
        study.with_name("postop_t1.nii.gz")
    )
    with Client.local(imported(folder, tmp_path / "treated", *options)) as client:
        report = client.segment(study.parent).report
    cavity_ml = np.count_nonzero(theirs == 1) * 8 / 1000
    assert report["label_volumes_ml"]["cavity"] == pytest.approx(cavity_ml, rel=0.03)
    assert report["not_assessed"] == ["tumour_core"] and not report["flags"]


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("plans.json", "ZScoreNormalization", "CTNormalization", "CTNormalization.*reproduce"),
        ("plans.json", "DefaultPreprocessor", "Own", "preprocessor_name Own"),
        ("plans.json", "true, true, true, true", "false, false, false, false", "--space"),
        ("plans.json", "[40, 48, 40]", "[40, 48]", "2D"),
        ("plans.json", "PlainConvUNet", "os.system", "class.*reproduce"),
        ("plans.json", 'max_num_features": 8', 'max_num_features": 16', "do not fit"),
        ("plans.json", "transpose_forward", "x", "lacks the setting 'transpose_forward'"),
        ("plans.json", "}", "", "damaged"),
        ("dataset.json", "T1ce", "zscore", "4 input channels.*--sequences"),
        ("dataset.json", "T1ce", "T1", "each sequence once"),
        ("dataset.json", "whole tumor", "region 1", "3 output channels.*--outputs"),
    ],
)
def test_what_cannot_be_reproduced_or_is_left_open_is_refused(
    ensemble, tmp_path, file, old, new, cause
):
    folder = shutil.copytree(ensemble, tmp_path / "changed")
    (folder / file).write_text((folder / file).read_text().replace(old, new))
    assert re.search(cause, refusal(folder, tmp_path / "model", "--axes", "LPS"))


def test_the_axes_are_asked_for_unless_the_fingerprint_shows_brats(ensemble, tmp_path):
    folder = shutil.copytree(ensemble, tmp_path / "changed")
    fingerprint = {
        "shapes_after_crop": [[140, 170, 130]],
        "spacings": [[1, 1, 1]],
        "median_relative_size_after_cropping": 140 * 170 * 130 / (240 * 240 * 155),
    }
    (folder / "dataset_fingerprint.json").write_text(json.dumps(fingerprint))
    assert "--axes" in refusal(folder, tmp_path / "model")  # it did not learn every mirror image
    checkpoint = torch.load(file := folder / "fold_1/checkpoint_final.pth", weights_only=False)
    torch.save(checkpoint | {"inference_allowed_mirroring_axes": (0, 1, 2)}, file)
    expected = Model.open(
        imported(folder, tmp_path / "model", "--folds", 1)
    ).description.preparation
    assert (expected.space, expected.axes) == ("brats", "LSP")


def test_one_of_several_configurations_must_be_chosen(ensemble, tmp_path):
    for name in ("3d_fullres", "3d_lowres"):
        shutil.copytree(ensemble, tmp_path / "results" / f"nnUNetTrainer__nnUNetPlans__{name}")
    assert "--configuration" in refusal(tmp_path / "results", tmp_path / "model")
    options = ("--configuration", "3d_fullres", "--folds", "4")
    assert "no fold_4" in refusal(tmp_path / "results", tmp_path / "model", *options)


def test_a_checkpoint_that_names_code_is_not_run(ensemble, tmp_path):
    class MakesAFolder:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "ran"),)

    folder = shutil.copytree(ensemble, tmp_path / "changed")
    torch.save({"network_weights": MakesAFolder()}, folder / "fold_0/checkpoint_final.pth")
    assert "more than tensors" in refusal(folder, tmp_path / "model")
    assert not (tmp_path / "ran").exists()
