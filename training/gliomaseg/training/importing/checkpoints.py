"""Reading other people's torch checkpoints without running what they name."""

import io
import pickle
from typing import Any

import torch

from gliomaseg.contract.errors import ModelError
from gliomaseg.training.importing.source import Place

# nnU-Net logs its losses as numpy's numbers, which nothing here needs.
_SKIPPED = ("numpy.dtype", "numpy.core.multiarray.scalar", "numpy._core.multiarray.scalar")


class _Skipped:
    def __init__(self, *arguments: object) -> None: ...
    def __setstate__(self, state: object) -> None: ...


def read_checkpoint(file: Place) -> Any:
    """Its tensors and plain data."""
    with (
        file.open("rb") as stream,
        torch.serialization.safe_globals([(_Skipped, name) for name in _SKIPPED]),
    ):
        try:
            return torch.load(io.BytesIO(stream.read()), map_location="cpu", weights_only=True)
        except (pickle.UnpicklingError, EOFError, RuntimeError):
            raise ModelError(
                f"{file.name} is damaged, or holds more than tensors and plain data; loading "
                "such a file could run code."
            ) from None


def with_weights(network: torch.nn.Module, weights: dict[str, Any], name: str) -> torch.nn.Module:
    unwrapped = {
        key.removeprefix("module.").removeprefix("_orig_mod."): tensor
        for key, tensor in weights.items()
    }
    try:
        network.load_state_dict(unwrapped)
    except RuntimeError:
        raise ModelError(
            f"The weights in {name} do not fit the network that the model's files describe; it "
            "may have been built by code of its own. Export it to ONNX, and import that."
        ) from None
    return network.eval()
