"""A MONAI bundle, read from its inference config and its metadata."""

import re
from collections.abc import Collection
from itertools import dropwhile
from typing import Any

import numpy as np
from monai.networks import nets

from gliomaseg.contract.errors import ModelError
from gliomaseg.core.model.brats_space import BRATS_AXES
from gliomaseg.core.model.description import Outputs, Preparation, Windows
from gliomaseg.training.export.graph import traced
from gliomaseg.training.importing.bundle_config import BundleConfig, Component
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

METADATA = "configs/metadata.json"
CONFIGS = ("configs/inference.json", "configs/inference.yaml", "configs/inference.yml")
WEIGHTS = "models/model.pt"
LICENCE = "LICENSE"
_NETWORKS = ("SegResNet", "SegResNetDS", "UNet", "DynUNet", "BasicUNet")
# Each step that we reproduce, with the arguments that it may be given.
_HOUSEKEEPING = {
    "EnsureTyped": "data_type track_meta device",
    "ToTensord": "",
    "ToDeviced": "device",
}
_PREPROCESSING = _HOUSEKEEPING | {
    "LoadImaged": "image_only ensure_channel_first",
    "EnsureChannelFirstd": "",
    "Orientationd": "axcodes",
    "Spacingd": "pixdim mode",
    "CropForegroundd": "source_key allow_smaller",
    "NormalizeIntensityd": "nonzero channel_wise",
    "ScaleIntensityd": "channel_wise",
}
_POSTPROCESSING = _HOUSEKEEPING | {
    "Activationsd": "sigmoid softmax",
    "AsDiscreted": "threshold argmax",
    "Invertd": "transform orig_keys meta_keys nearest_interp to_tensor device",
    "Lambdad": "func",
}
_WINDOWS = {"SlidingWindowInferer": "roi_size sw_batch_size overlap mode progress device sw_device"}
# "where(x[[2]] > 0, 4, where(...))" only numbers the labels; the outermost one wins.
_NUMBERING = re.compile(r"\$lambda x:(\s*torch\.where\(x\[+\d\]+ > 0, \d+,)+ 0\)+")


def read_bundle(folder: Place, answers: Answers) -> Source:
    metadata = read_settings(folder / METADATA)
    name = next((name for name in CONFIGS if (folder / name).exists()), CONFIGS[0])
    config = BundleConfig(read_settings(folder / name))
    inputs, outputs = (
        _channel_names(metadata["network_data_format"][side]) for side in ("inputs", "outputs")
    )
    sequences, windows = answers.sequences_for(inputs), _windows(config)
    preparation = _preparation(config, metadata, answers)
    meaning = _outputs(config, outputs, answers)
    title = metadata.get("name") or metadata.get("task") or folder.name
    return Source(
        name=folder.name,
        origin=f"MONAI bundle {title} {metadata.get('version', '')}".rstrip(),
        licence=_licence(folder / LICENCE),
        sequences=sequences,
        preparation=preparation,
        windows=windows,
        outputs=meaning,
        graphs=[traced(_network(folder, config), (len(sequences), *windows.size))],
    )


def _channel_names(tensors: Any) -> list[str]:
    (tensor,) = tensors.values()
    names = {int(number): name for number, name in tensor.get("channel_def", {}).items()}
    return [names.get(number, "") for number in range(tensor.get("num_channels", len(names)))]


def _steps(config: BundleConfig, key: str, known: dict[str, str]) -> dict[str, Component]:
    steps: dict[str, Component] = {}
    for step in config.components(config.content[key], f"its {key}"):
        name = re.sub("(D|Dict)$", "d", step.name)
        if name == "SaveImaged":
            continue
        if name not in known or (name in steps and name not in _HOUSEKEEPING):
            raise unreproducible(f"the step {step.name}")
        if unknown := step.arguments.keys() - {"keys", "allow_missing_keys", *known[name].split()}:
            raise unreproducible(f"{step.name} with {min(unknown)}")
        steps[name] = step
    return steps


def _require(step: Component, argument: str, allowed: Collection[Any], default: Any) -> Any:
    """An argument may be listed for each key, of which the image's comes first."""
    if (value := np.ravel(step.get(argument, default)).tolist()[0]) not in allowed:
        raise unreproducible(f"{step.name} with {argument} {value}")
    return value


def _preparation(config: BundleConfig, metadata: Any, answers: Answers) -> Preparation:
    steps = _steps(config, "preprocessing", _PREPROCESSING)
    scalings = [steps[name] for name in ("NormalizeIntensityd", "ScaleIntensityd") if name in steps]
    if len(scalings) != 1:
        raise unreproducible("intensities that are scaled twice, or not at all")
    _require(scalings[0], "channel_wise", [True], False)
    if "ScaleIntensityd" in steps:
        normalisation = "range"
    else:
        normalisation = "nonzero" if scalings[0].get("nonzero") else "image"
    # After a scaling, MONAI would crop to what is brighter than the mean.
    if "CropForegroundd" in dropwhile(lambda name: name != "NormalizeIntensityd", steps):
        raise unreproducible("CropForegroundd after NormalizeIntensityd")
    spacing = 1
    if resampling := steps.get("Spacingd"):
        _require(resampling, "mode", ["bilinear", "trilinear"], "bilinear")
        spacing = resampling.get("pixdim")

    story = " ".join(
        str(metadata.get(key)) for key in ("name", "task", "description", "data_source")
    )
    is_brats = "brats" in story.lower()
    if not (answers.space or is_brats):
        raise ask_for_space("The bundle does not say that it learnt from BraTS")
    as_published = is_brats and not re.search("decathlon|task_?01", story.lower())
    if orientation := steps.get("Orientationd"):
        axes = orientation.get("axcodes")
    elif not (axes := answers.axes or (as_published and BRATS_AXES)):
        raise ask_for_axes("The bundle takes images as they are stored")
    if not (resampling or is_brats or answers.space == "brats"):
        raise ModelError(
            "The bundle takes voxels of any size; add a Spacingd with that of its training images."
        )
    return Preparation.model_validate(
        {
            "normalisation": normalisation,
            "space": answers.space or "brats",
            "axes": axes,
            "spacing_mm": np.broadcast_to(spacing, 3).tolist(),
            "crop": "CropForegroundd" in steps,
        }
    )


def _windows(config: BundleConfig) -> Windows:
    (inferer,) = _steps(config, "inferer", _WINDOWS).values()
    return Windows(
        size=np.broadcast_to(inferer.get("roi_size"), 3).tolist(),
        overlap=inferer.get("overlap", 0.25),
        blending=inferer.get("mode", "constant"),
    )


def _outputs(config: BundleConfig, names: list[str], answers: Answers) -> Outputs:
    steps, order = _steps(config, "postprocessing", _POSTPROCESSING), None
    activation, decision = steps.get("Activationsd"), steps.get("AsDiscreted")
    sigmoid = bool(activation and activation.get("sigmoid"))
    if not (sigmoid or (decision and decision.get("argmax"))):
        raise unreproducible("an output with neither a sigmoid nor an argmax")
    if sigmoid and decision:
        _require(decision, "threshold", [0.5], None)
    if numbering := steps.get("Lambdad"):
        if not _NUMBERING.fullmatch(text := str(numbering.arguments["func"])):
            raise unreproducible(f"the function {text!r:.120}")
        order = tuple(map(int, re.findall(r"\[(\d)\]", text)))[::-1]
    return Outputs(
        activation="sigmoid" if sigmoid else "softmax",
        tissues=answers.tissues_for(names),
        paint_order=order,
    )


def _network(folder: Place, config: BundleConfig) -> Any:
    key = "network" if "network" in config.content else "network_def"
    (described,) = config.components(config.content[key], "its network")
    if described.name not in _NETWORKS:
        raise ModelError(
            f"The bundle's network is a {described.name}, not one of {', '.join(_NETWORKS)}. "
            "Export it to ONNX, and import that."
        )
    network = getattr(nets, described.name)(**{a: described.get(a) for a in described.arguments})
    named = re.search(r"models/[\w.-]+\.pth?", str(config.content.get("handlers")))
    file = named[0] if named else WEIGHTS
    saved = read_checkpoint(folder / file)
    return with_weights(network, saved.get("model", saved.get("state_dict", saved)), file)


def _licence(file: Place) -> str | None:
    """The text's first paragraph, which names it."""
    if not file.exists():
        return None
    text = file.read_text(encoding="utf-8", errors="replace").strip()
    return " ".join(re.split(r"\n\s*\n", text)[0].split())[:200]
