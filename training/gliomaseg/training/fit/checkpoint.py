"""A run's saved state, from which it resumes."""

import os
import pickle
from pathlib import Path
from typing import Any, TypedDict

import torch

from gliomaseg.contract import InvalidInput

FORMAT_VERSION = 1
CHECKPOINT = "checkpoint.pt"


class Checkpoint(TypedDict):
    config: dict[str, Any]
    origin: dict[str, Any]  # which cases and which starting model
    step: int
    seconds: float
    history: list[dict[str, float]]
    network: dict[str, Any]
    optimisers: list[dict[str, Any]]


def save_checkpoint(checkpoint: Checkpoint, run: Path) -> None:
    partial = run / f".{CHECKPOINT}.partial"
    with partial.open("wb") as stream:
        torch.save({"format_version": FORMAT_VERSION, **checkpoint}, stream)
        stream.flush()
        os.fsync(stream.fileno())
    partial.replace(run / CHECKPOINT)


def load_checkpoint(run: Path) -> Checkpoint | None:
    path = run / CHECKPOINT
    if not path.exists():
        return None
    try:
        saved = torch.load(path, map_location="cpu", weights_only=True)
        version = saved.pop("format_version")
    except (OSError, RuntimeError, EOFError, KeyError, pickle.UnpicklingError):
        raise InvalidInput(f"{path} is damaged; remove it to start the run again.") from None
    if version != FORMAT_VERSION:
        raise InvalidInput(
            f"{path} has checkpoint format {version}; upgrade gliomaseg to resume it."
        )
    checkpoint: Checkpoint = saved
    return checkpoint
