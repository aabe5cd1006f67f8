"""An ONNX file, with the TOML file beside it that says what the graph does not."""

from pathlib import Path
from typing import Any, Literal

import openvino

from gliomaseg.contract import MriSequence, Tissue
from gliomaseg.contract.errors import ModelError
from gliomaseg.core.model.description import (
    AxisCodes,
    FrozenModel,
    Outputs,
    Preparation,
    Spacing,
    Windows,
    WindowSide,
)
from gliomaseg.training.config import read_toml
from gliomaseg.training.importing.source import Answers, Source

_ACTIVATIONS = ("Sigmoid", "Softmax", "LogSoftmax")


class _Description(FrozenModel):
    sequences: tuple[MriSequence, ...]
    normalisation: Literal["nonzero", "brain", "image", "range"]
    space: Literal["own", "brats"]
    axes: AxisCodes
    spacing_mm: tuple[Spacing, Spacing, Spacing]
    crop: bool
    activation: Literal["sigmoid", "softmax"]
    outputs: tuple[Tissue, ...]
    window: tuple[WindowSide, WindowSide, WindowSide] | None = None  # if the graph takes any size
    overlap: float = 0.5
    blending: Literal["constant", "gaussian"] = "gaussian"
    licence: str | None = None


def read_onnx(file: Path, answers: Answers) -> Source:
    beside = file.with_suffix(".toml")
    given = {name: getattr(answers, name) for name in ("sequences", "outputs", "axes", "space")}
    settings = read_toml(beside) if beside.exists() else {}
    settings |= {name: value for name, value in given.items() if value}
    fields = _Description.model_fields.items()
    if missing := [name for name, field in fields if field.is_required() and name not in settings]:
        raise ModelError(f"{file.name} needs a {beside.name} that sets {', '.join(missing)}.")
    described = _Description.model_validate(settings)
    graph = _without_activation(openvino.Core().read_model(file))
    sides = list(graph.input().partial_shape)[2:]
    if len(sides) != 3:
        raise ModelError(f"{file.name} must take (batch, sequence) and three axes of a volume.")
    if not (described.window or all(side.is_static for side in sides)):
        raise ModelError(f"{file.name} takes any size, so {beside.name} must set window.")
    size: Any = described.window or tuple(side.get_length() for side in sides)
    graph.reshape([1, len(described.sequences), *size])
    return Source(
        name=file.stem,
        origin=f"ONNX file {file.name}",
        licence=described.licence,
        sequences=described.sequences,
        preparation=Preparation(**described.model_dump(include=set(Preparation.model_fields))),
        windows=Windows(size=size, overlap=described.overlap, blending=described.blending),
        outputs=Outputs(activation=described.activation, tissues=described.outputs),
        graphs=[graph],
    )


def _without_activation(graph: Any) -> Any:
    """The first output alone, as logits. Any others are those of deep supervision."""
    last = graph.get_results()[0].input_value(0)
    if last.node.get_type_name() in _ACTIVATIONS:
        last = last.node.input_value(0)
    return openvino.Model([last], graph.get_parameters())
