"""Adding the graph that OpenVINO runs on the CPU to a model."""

import io
import logging
import tempfile
import warnings
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import nncf
import numpy as np
import openvino
import torch
from einops import rearrange
from monai.transforms import DivisiblePad, SpatialCrop
from numpy.typing import NDArray
from openvino import opset13

from gliomaseg.contract import MriSequence
from gliomaseg.core.model import Model
from gliomaseg.core.model.folder import CPU_GRAPH, CPU_WEIGHTS, WEIGHTS
from gliomaseg.core.model.network import Network
from gliomaseg.core.model.runtimes import OpenVinoRuntime, TorchRuntime
from gliomaseg.training.data import CachedCases

_SAMPLES = 24
_SAMPLE_SIZE = 96
_LEAST_AGREEMENT = 0.985  # Dice between the int8 and fp32 masks, pooled over the samples


def export_model(model: Model, cases: CachedCases, folder: Path) -> Model:
    """The model with an int8 graph, calibrated on `cases`, or a float one if int8 disagrees."""
    multiple = model.description.size_multiple
    samples = _samples(cases, multiple)
    graph = traced(
        Network.from_model(model), (len(MriSequence), *[2 * multiple] * 3), any_size=True
    )
    float_files = serialised(graph)
    files, precision = serialised(quantised(with_pointwise_upsampling(graph), samples)), "int8"
    if _agreement(model, files, samples) < _LEAST_AGREEMENT:
        files, precision = float_files, "float"
    description = model.description.model_copy(update={"cpu_precision": precision})
    return Model.write(folder, description, {WEIGHTS: model.read(WEIGHTS), **files})


def _samples(cases: CachedCases, multiple: int) -> list[NDArray[np.float32]]:
    samples = []
    for index in np.unique(np.linspace(0, len(cases) - 1, _SAMPLES).astype(int)):
        case = cases[int(index)]
        middle = torch.tensor(case["depth"].shape) // 2
        centre = case["centres"][-1] if len(case["centres"]) else middle
        crop = SpatialCrop(centre.tolist(), [_SAMPLE_SIZE] * 3)(case["channels"].float())
        samples.append(np.ascontiguousarray(DivisiblePad(multiple)(crop).numpy()))
    return samples


def traced(network: torch.nn.Module, shape: tuple[int, ...], *, any_size: bool = False) -> Any:
    declared = [1, shape[0], -1, -1, -1] if any_size else [1, *shape]
    example = torch.zeros(1, *shape)
    with warnings.catch_warnings(action="ignore"), torch.no_grad():
        script = torch.jit.trace(network.eval(), example, check_trace=False)
        return openvino.convert_model(script, example_input=example, input=declared)


def with_pointwise_upsampling(graph: Any) -> Any:
    """The same function. OpenVINO runs transposed convolutions in floats, even in an int8 graph.

    One whose kernel is its stride equals a pointwise one with a channel for each sub-voxel.
    """
    for node in graph.get_ordered_ops():
        if node.get_type_name() == "ConvolutionBackpropData":
            kernel = rearrange(
                node.input_value(1).get_node().data, "i o a b c -> (a b c o) i 1 1 1"
            )
            ones, zeros = [1] * 3, [0] * 3
            folded = opset13.convolution(node.input_value(0), kernel, ones, zeros, zeros, ones)
            node.output(0).replace(opset13.depth_to_space(folded, "blocks_first", 2).output(0))
    graph.validate_nodes_and_infer_types()
    return graph


def quantised(graph: Any, samples: list[NDArray[np.float32]]) -> Any:
    nncf.set_log_level(logging.ERROR)
    settings = nncf.AdvancedQuantizationParameters(
        # Seven-bit weights: CPUs without VNNI add products in 16 bits, which would overflow.
        overflow_fix=nncf.OverflowFix.ENABLE,
        disable_bias_correction=True,  # it makes masks 1.5% larger than fp32's
    )
    with redirect_stdout(io.StringIO()):  # its progress bars
        return nncf.quantize(
            graph,
            nncf.Dataset([sample[None] for sample in samples]),
            subset_size=len(samples),
            preset=nncf.QuantizationPreset.MIXED,
            advanced_parameters=settings,
        )


def serialised(graph: Any) -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as folder:
        openvino.save_model(graph, Path(folder, CPU_GRAPH))
        return {name: Path(folder, name).read_bytes() for name in (CPU_GRAPH, CPU_WEIGHTS)}


def _agreement(model: Model, files: dict[str, bytes], samples: list[NDArray[np.float32]]) -> float:
    """The lowest of the regions' Dice."""
    try:
        int8 = OpenVinoRuntime(files[CPU_GRAPH], files[CPU_WEIGHTS], "int8")
    except RuntimeError:  # calibrating a barely trained network can give ranges that overflow
        return 0.0
    runtimes = TorchRuntime(model), int8
    regions = len(model.description.regions)
    shared, marked = np.ones(regions), np.full(regions, 2.0)
    for sample in samples:
        exact, rounded = (run(sample).reshape(regions, -1) > 0 for run in runtimes)
        shared += (exact & rounded).sum(axis=1)
        marked += exact.sum(axis=1) + rounded.sum(axis=1)
    return float((2 * shared / marked).min())
