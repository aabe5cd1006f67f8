"""Running the network on the best that this machine has."""

import ctypes
import logging
import os
from collections.abc import Callable
from contextlib import suppress
from importlib.util import find_spec
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from gliomaseg.contract import MriSequence
from gliomaseg.contract.errors import ModelError
from gliomaseg.core import usable_cores
from gliomaseg.core.model.folder import Model, graph_names

_log = logging.getLogger(__name__)


class Runtime(Protocol):
    name: str

    def __call__(self, channels: NDArray[np.float32]) -> NDArray[np.float32]:
        """(sequence, d, h, w) to logits, which are valid until the next call."""


class OpenVinoRuntime:
    def __init__(self, graph: bytes, weights: bytes, precision: str) -> None:
        import openvino

        core = openvino.Core()
        settings: dict[str, object] = {
            "PERFORMANCE_HINT": "LATENCY",
            "INFERENCE_NUM_THREADS": usable_cores(),
            "ENABLE_CPU_PINNING": False,  # or several workers would share the same cores
            "CPU_RUNTIME_CACHE_CAPACITY": "64",  # or each new shape of brain would keep memory
        }
        if precision == "int8":
            # The few other layers would take bf16, which gains little, differs between CPUs, and
            # gives nonsense where ONEDNN_MAX_CPU_ISA rules it out.
            settings["INFERENCE_PRECISION_HINT"] = "f32"
        self.name = f"OpenVINO {precision}"
        self._compiled = core.compile_model(core.read_model(graph, weights), "CPU", settings)
        self._request = self._compiled.create_infer_request()

    @classmethod
    def of(cls, model: Model, member: int = 0) -> "OpenVinoRuntime":
        graph, weights = graph_names(member)
        try:
            return cls(model.read(graph), model.read(weights), str(model.description.cpu_precision))
        except RuntimeError:
            raise ModelError(f"{model.folder / graph} does not load in OpenVINO.") from None

    def release_memory(self) -> None:
        """Until the next call. An ensemble's networks would otherwise each keep their own."""
        self._compiled.release_memory()

    def __call__(self, channels: NDArray[np.float32]) -> NDArray[np.float32]:
        outputs = self._request.infer(channels[None], share_inputs=True, share_outputs=True)
        logits: NDArray[np.float32] = outputs[0][0]
        return logits


class TorchRuntime:
    """Mixed precision on CUDA. On the CPU it is the fp32 path that others are checked against."""

    def __init__(self, model: Model, device: str = "cpu") -> None:
        import torch

        from gliomaseg.core.model.network import Network

        self.name = f"torch {device}"
        self._device = torch.device(device)
        self._network = Network.from_model(model).to(self._device)

    def __call__(self, channels: NDArray[np.float32]) -> NDArray[np.float32]:
        import torch

        batch = torch.from_numpy(channels)[None].to(self._device)
        batch = batch.contiguous(memory_format=torch.channels_last_3d)
        on_gpu = self._device.type == "cuda"
        with torch.inference_mode(), torch.autocast("cuda", torch.float16, enabled=on_gpu):
            logits: NDArray[np.float32] = self._network(batch)[0].float().cpu().numpy()
        return logits


def best_runtime(model: Model) -> Runtime:
    mention_an_idle_gpu()
    if _has_cuda():
        # A GPU can be too old for this torch, or full, and only using it shows that.
        with suppress(RuntimeError, AssertionError):
            runtime = TorchRuntime(model, "cuda")
            side = 2 * model.description.size_multiple
            runtime(np.zeros((len(MriSequence), side, side, side), np.float32))
            return runtime
    if model.description.cpu_precision:
        return OpenVinoRuntime.of(model)
    if not _has_torch():
        raise ModelError(
            f"{model.folder} has no graph for the CPU; install gliomaseg[gpu] to run it."
        )
    return TorchRuntime(model)


def mention_an_idle_gpu(say: Callable[[str], object] = _log.warning) -> None:
    """Workers' output is discarded, so whoever starts them calls this too."""
    if _has_driver() and not _has_torch():
        say("This machine has an NVIDIA driver; to segment on its GPU, install gliomaseg[gpu].")


def _has_cuda() -> bool:
    # Importing torch takes seconds, so it is asked only where NVIDIA's driver is installed.
    if not (_has_driver() and _has_torch()):
        return False
    import torch

    return torch.cuda.is_available()


def _has_driver() -> bool:
    try:
        ctypes.CDLL("nvcuda.dll" if os.name == "nt" else "libcuda.so.1")
    except OSError:
        return False
    return True


def _has_torch() -> bool:
    return all(map(find_spec, ("torch", "monai")))
