"""A run's saved state, from which it resumes."""

import os
import pickle
from pathlib import Path
from typing import Any, TypedDict

import torch

from gliomaseg.core.errors import InputError

FORMAT_VERSION = 1
_NAME = "checkpoint.pt"
# By hash. A run that began with a bare `--init` outlives the release that shipped its model.
FORMERLY_SHIPPED = {
    "ea96407587015496c08dd33ab76ee5f72f8b28f3712a09143e5e7b4eab2a42c5": "gliomaseg-1",
}


class Checkpoint(TypedDict):
    config: dict[str, Any]
    origin: dict[str, Any]  # which cases and which starting model
    step: int
    seconds: float
    history: list[dict[str, float]]
    network: dict[str, Any]
    optimisers: list[dict[str, Any]]


def save_checkpoint(checkpoint: Checkpoint, run: Path) -> None:
    partial = run / f".{_NAME}.partial"
    with partial.open("wb") as stream:
        torch.save({"format_version": FORMAT_VERSION, **checkpoint}, stream)
        stream.flush()
        os.fsync(stream.fileno())
    partial.replace(run / _NAME)


def load_checkpoint(run: Path) -> Checkpoint | None:
    path = run / _NAME
    if not path.exists():
        return None
    try:
        saved = torch.load(path, map_location="cpu", weights_only=True)
        version = saved.pop("format_version")
    except (OSError, RuntimeError, EOFError, KeyError, pickle.UnpicklingError):
        raise InputError(f"{path} is damaged; remove it to start the run again.") from None
    if version != FORMAT_VERSION:
        raise InputError(f"{path} has checkpoint format {version}; upgrade gliomaseg to resume it.")
    checkpoint: Checkpoint = saved
    return checkpoint
