"""From a source of any kind to a model folder."""

import zipfile
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from gliomaseg.contract import Population, Region, Tissue, is_hidden
from gliomaseg.contract.errors import ModelError
from gliomaseg.contract.scratch import scratch_folder
from gliomaseg.core.model import Decision, Model, ModelDescription
from gliomaseg.core.model.description import Imported, RegionDecision
from gliomaseg.core.model.folder import graph_names
from gliomaseg.core.model.runtimes import OpenVinoRuntime
from gliomaseg.training.export.graph import serialised
from gliomaseg.training.importing.bundle import METADATA, read_bundle
from gliomaseg.training.importing.hub import download_bundle, is_hub_name
from gliomaseg.training.importing.nnunet import PLANS, read_nnunet
from gliomaseg.training.importing.onnx import read_onnx
from gliomaseg.training.importing.source import Answers, Place, Source, reading

_DEEPEST = 3  # nnUNet_results/Dataset/configuration, in a zip's own folder
# Each piece is kept, as the model's own code would, and there is no confidence until it is fitted.
_AS_IT_COMES = RegionDecision(smallest_piece_mm3=0, doubtful_piece_mm3=0, error_scale=None)


def import_model(location: str, folder: Path, answers: Answers) -> Model:
    """Write the model at `location`, a path or a name on the hub, into `folder`.

    Raises:
        ModelError: It cannot be imported, or its files leave open what `answers` does not say.
    """
    with ExitStack() as opened, reading(Path(location).name or location):
        source = _read(location, answers, opened)
        description = _described(source, answers)
        files, count = dict[str, bytes](), 0
        for count, graph in enumerate(source.graphs, start=1):
            _check_shapes(graph, source)
            files |= dict(zip(graph_names(count - 1), serialised(graph).values(), strict=True))
    assert description.imported
    imported = description.imported.model_copy(update={"networks": count})
    model = Model.write(folder, description.model_copy(update={"imported": imported}), files)
    _check_logits(model, source)
    return model


def _read(location: str, answers: Answers, opened: ExitStack) -> Source:
    path = Path(location)
    if is_hub_name(location):
        folder = download_bundle(location, opened.enter_context(scratch_folder("hub")))
        source = _read_folder(folder, answers)
        origin = f"{source.origin}, from {location} at {folder.name[:12]}"
        return replace(source, name=path.name, origin=origin)
    if not path.exists():
        raise ModelError(f"{location} does not exist. On the hub, a name is like OWNER/BUNDLE.")
    if path.suffix.lower() == ".onnx":
        _refuse_nnunet_options(answers)
        return read_onnx(path, answers)
    if path.is_dir():
        path = path.resolve()
        if path.name.startswith("fold_") and (path.parent / PLANS).exists():
            return read_nnunet(path.parent, replace(answers, folds=(path.name[5:],)))
        return _read_folder(path, answers)
    return _read_folder(zipfile.Path(opened.enter_context(zipfile.ZipFile(path))), answers)


def _read_folder(top: Place, answers: Answers) -> Source:
    found = dict(_models_in(top))
    if not found:
        raise ModelError(
            f"{top.name} holds no nnU-Net v2 result, with {PLANS} beside its folds, and no MONAI "
            f"bundle, with {METADATA}."
        )
    wanted = answers.configuration or ""
    chosen = [folder for name, folder in found.items() if name.endswith(wanted)]
    if len(chosen) != 1:
        raise ModelError(f"Choose one with --configuration and its name's end: {', '.join(found)}.")
    if (chosen[0] / METADATA).exists():
        _refuse_nnunet_options(answers)
        return read_bundle(chosen[0], answers)
    return read_nnunet(chosen[0], answers)


def _models_in(folder: Place, above: tuple[str, ...] = ()) -> Iterator[tuple[str, Place]]:
    inside = [one for one in folder.iterdir() if one.is_dir() and not is_hidden(one.name)]
    has_folds = any(one.name.startswith("fold_") for one in inside)
    if (has_folds and (folder / PLANS).exists()) or (folder / METADATA).exists():
        yield "/".join(above) or folder.name, folder
    elif len(above) < _DEEPEST:
        for one in sorted(inside, key=lambda one: one.name):
            yield from _models_in(one, (*above, one.name))


def _refuse_nnunet_options(answers: Answers) -> None:
    if answers.folds or answers.mirror:
        raise ModelError("--folds and --mirror are for nnU-Net's models.")


def _described(source: Source, answers: Answers) -> ModelDescription:
    if Region.WHOLE_TUMOUR not in source.outputs.regions:
        raise ModelError(
            f"The model's outputs, read as {','.join(source.outputs.tissues)}, have no oedema or "
            'whole tumour. If they are all that it calls tumour, give the outermost as "tumour" '
            "with --outputs."
        )
    treated = [Population.TREATED] if Tissue.CAVITY in source.outputs.tissues else []
    return ModelDescription(
        id=source.name,
        imported=Imported(
            source=source.origin,
            licence=answers.licence or source.licence or "not stated",
            learnt_from=tuple(sorted({*answers.learnt_from, *treated})),
            windows=source.windows,
            outputs=source.outputs,
        ),
        preparation=source.preparation,
        sequences=source.sequences,
        regions=source.outputs.regions,
        decision=Decision(**dict.fromkeys(Region, _AS_IT_COMES)),
        cpu_precision="float",
    )


def _check_shapes(graph: Any, source: Source) -> None:
    expected = [1, len(source.outputs.tissues), *source.windows.size]
    if (given := list(graph.output(0).shape)) != expected:
        raise ModelError(f"The network gives {given}, where its description implies {expected}.")


def _check_logits(model: Model, source: Source) -> None:
    shape = (len(source.sequences), *source.windows.size)
    given = OpenVinoRuntime.of(model)(np.random.default_rng(0).standard_normal(shape, np.float32))
    if given.min() >= 0 and given.max() <= 1:
        raise ModelError("The network gives probabilities or a mask; export it with its logits.")
