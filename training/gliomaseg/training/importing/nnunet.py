"""An nnU-Net v2 result folder, read as `nnUNetv2_predict` reads it."""

from collections.abc import Iterator, Sequence
from math import prod
from typing import Any

import numpy as np
from torch import nn

from gliomaseg.contract.errors import ModelError
from gliomaseg.core.model.brats_space import BRATS_AXES, BRATS_SHAPE
from gliomaseg.core.model.description import Outputs, Preparation, Windows
from gliomaseg.training.export.graph import traced
from gliomaseg.training.importing.checkpoints import read_checkpoint, with_weights
from gliomaseg.training.importing.source import (
    Answers,
    Place,
    Source,
    ask_for_axes,
    ask_for_space,
    read_settings,
    unreproducible,
)

PLANS = "plans.json"
_CHECKPOINT = "checkpoint_final.pth"
_FINGERPRINT = "dataset_fingerprint.json"
_READERS = ("SimpleITKIO", "NibabelIO")  # both give an array's axes in reverse
_REORIENTING = "WithReorient"  # to RAS
_NORMALISATIONS = {
    ("ZScoreNormalization", True): "brain",
    ("ZScoreNormalization", False): "image",
    ("RescaleTo01Normalization", False): "range",
}
_INTERPOLATIONS = {1: "linear", 3: "cubic"}
_USUAL_STEPS = {
    "preprocessor_name": "DefaultPreprocessor",
    "resampling_fn_data": "resample_data_or_seg_to_shape",
    "resampling_fn_probabilities": "resample_data_or_seg_to_shape",
    "label_manager": "LabelManager",
}
_PACKAGES = ("torch.nn.", "dynamic_network_architectures.")
_LAYERS = (nn.Conv3d, nn.InstanceNorm3d, nn.BatchNorm3d, nn.Dropout3d, nn.LeakyReLU, nn.ReLU)


def read_nnunet(folder: Place, answers: Answers) -> Source:
    plans, dataset = read_settings(folder / PLANS), read_settings(folder / "dataset.json")
    folds = _folds(folder, answers.folds)
    first = read_checkpoint(folder / folds[0] / _CHECKPOINT)
    trainer, name = first["trainer_name"], first["init_args"]["configuration"]
    mirror_axes = tuple(first.get("inference_allowed_mirroring_axes") or ())
    settings = plans | _configuration(plans, name)
    if len(settings["patch_size"]) < 3 or settings.get("previous_stage"):
        raise ModelError(f"{name} is a 2D model or a cascade; import the 3d_fullres one.")
    if answers.mirror and not mirror_axes:
        raise ModelError("The model was trained without mirroring; leave out --mirror.")
    names = dataset.get("channel_names") or dataset["modality"]
    sequences = answers.sequences_for([names[number] for number in sorted(names, key=int)])
    outputs = _outputs(dataset, answers)
    preparation = _preparation(settings, _is_brats_grid(folder), len(mirror_axes) == 3, answers)

    def graphs() -> Iterator[Any]:
        for fold in folds:
            weights = read_checkpoint(folder / fold / _CHECKPOINT)["network_weights"]
            network = _network(settings, len(sequences), len(outputs.tissues))
            shape = (len(sequences), *settings["patch_size"])
            yield traced(with_weights(network, weights, f"{fold}/{_CHECKPOINT}"), shape)

    return Source(
        name=plans["dataset_name"],
        origin=f"nnU-Net {plans['dataset_name']}, {trainer}, {plans['plans_name']}, {name}, "
        + " + ".join(folds),
        licence=dataset.get("licence") or dataset.get("license"),
        sequences=sequences,
        preparation=preparation,
        windows=Windows(
            size=settings["patch_size"],
            style="nnunet",
            blending="gaussian",
            mirror_axes=mirror_axes if answers.mirror else (),
        ),
        outputs=outputs,
        graphs=graphs(),
    )


def _folds(folder: Place, wanted: Sequence[str]) -> list[str]:
    trained = sorted(one.name for one in folder.iterdir() if (one / _CHECKPOINT).exists())
    chosen = [f"fold_{fold}" for fold in dict.fromkeys(wanted)]
    if not trained or set(chosen) - set(trained):
        has = f"; it has {', '.join(trained)}" if trained else ""
        missing = next((fold for fold in chosen if fold not in trained), "fold_0")
        raise ModelError(f"{folder.name} has no {missing}/{_CHECKPOINT}{has}.")
    return chosen or [fold for fold in trained if fold != "fold_all"] or trained


def _configuration(plans: Any, name: str) -> Any:
    own = plans["configurations"][name]
    return _configuration(plans, own["inherits_from"]) | own if "inherits_from" in own else own


def _outputs(dataset: Any, answers: Answers) -> Outputs:
    labels = {
        name: np.ravel(value).astype(int).tolist() for name, value in dataset["labels"].items()
    }
    labels.pop("ignore", None)
    if any(len(values) > 1 for values in labels.values()):  # regions, painted as they are listed
        names = [name for name, values in labels.items() if any(values)]
        order = tuple(range(len(names)))
        return Outputs(activation="sigmoid", tissues=answers.tissues_for(names), paint_order=order)
    names = sorted(labels, key=labels.__getitem__)
    return Outputs(activation="softmax", tissues=answers.tissues_for(names))


def _is_brats_grid(folder: Place) -> bool:
    """The fingerprint has the cropped images' sizes, and what share of the whole they were."""
    if not (folder / _FINGERPRINT).exists():
        return False
    fingerprint = read_settings(folder / _FINGERPRINT)
    shapes = np.array(fingerprint["shapes_after_crop"])
    voxels = np.median(shapes.prod(axis=1)) / fingerprint["median_relative_size_after_cropping"]
    return bool(
        np.isclose(voxels, prod(BRATS_SHAPE), rtol=1e-4)
        and np.allclose(fingerprint["spacings"], 1, atol=0.01)
        and np.median(shapes, axis=0).argmax() == 1
    )


def _preparation(
    settings: Any, is_brats: bool, learnt_mirrored: bool, answers: Answers
) -> Preparation:
    reader = settings["image_reader_writer"]
    schemes = set(
        zip(settings["normalization_schemes"], settings["use_mask_for_norm"], strict=True)
    )
    order = settings["resampling_fn_data_kwargs"].get("order", 3)
    for name, usual in _USUAL_STEPS.items():
        if settings.get(name, usual) != usual:
            raise unreproducible(f"the {name} {settings[name]}")
    if reader.removesuffix(_REORIENTING) not in _READERS:
        raise unreproducible(f"the reader {reader}")
    if len(schemes) > 1 or not schemes <= _NORMALISATIONS.keys():
        raise unreproducible(" with ".join(sorted(scheme for scheme, _ in schemes)))
    if order not in _INTERPOLATIONS:
        raise unreproducible(f"resampling of order {order}")
    normalisation = _NORMALISATIONS[schemes.pop()]
    if not (answers.space or is_brats or normalisation == "brain"):
        raise ask_for_space("The model's training images had little empty background")
    # Files on BraTS's grid differ only by flips, and a model that learnt mirrored takes any.
    known = BRATS_AXES if is_brats and learnt_mirrored else None
    axes = "RAS" if reader.endswith(_REORIENTING) else answers.axes or known
    if not axes:
        raise ask_for_axes("nnU-Net took the model's training images as they were stored")
    return Preparation.model_validate(
        {
            "normalisation": normalisation,
            "space": answers.space or ("brats" if is_brats else "own"),
            "axes": "".join(axes[::-1][axis] for axis in settings["transpose_forward"]),
            "spacing_mm": settings["spacing"],
            "interpolation": _INTERPOLATIONS[order],
        }
    )


def _network(settings: Any, inputs: int, outputs: int) -> nn.Module:
    from dynamic_network_architectures.architectures.unet import PlainConvUNet, ResidualEncoderUNet

    def known(name: str, classes: Sequence[Any]) -> Any:
        """nnU-Net would import whatever the plans name."""
        for one in classes:
            if name.rpartition(".")[2] == one.__name__ and name.startswith(_PACKAGES):
                return one
        raise unreproducible(f"the class {name}")

    architecture = settings.get("architecture") or _earlier_architecture(settings)
    arguments = dict(architecture["arch_kwargs"])
    for name in architecture["_kw_requires_import"]:
        arguments[name] = arguments[name] and known(arguments[name], _LAYERS)
    kind = known(architecture["network_class_name"], (PlainConvUNet, ResidualEncoderUNet))
    network: nn.Module = kind(
        input_channels=inputs, num_classes=outputs, **arguments | {"deep_supervision": False}
    )
    return network


def _earlier_architecture(settings: Any) -> dict[str, Any]:
    """Plans from before nnU-Net 2.3 list the network's sizes, and leave its layers unsaid."""
    kind, depths = settings["UNet_class_name"], settings["n_conv_per_stage_encoder"]
    first, most = settings["UNet_base_num_features"], settings["unet_max_num_features"]
    return {
        "network_class_name": f"dynamic_network_architectures.{kind}",
        "_kw_requires_import": [],
        "arch_kwargs": {
            "n_stages": len(depths),
            "features_per_stage": [min(first << stage, most) for stage in range(len(depths))],
            "kernel_sizes": settings["conv_kernel_sizes"],
            "strides": settings["pool_op_kernel_sizes"],
            "n_conv_per_stage" if kind == "PlainConvUNet" else "n_blocks_per_stage": depths,
            "n_conv_per_stage_decoder": settings["n_conv_per_stage_decoder"],
            "conv_op": nn.Conv3d,
            "conv_bias": True,
            "norm_op": nn.InstanceNorm3d,
            "norm_op_kwargs": {"affine": True},
            "nonlin": nn.LeakyReLU,
            "nonlin_kwargs": {"inplace": True},
        },
    }
