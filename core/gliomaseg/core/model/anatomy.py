"""What lies at a place in standard space, as a small network learnt it from an atlas."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from gliomaseg.contract.anatomy import Structure
from gliomaseg.core.image import Affine, Mask
from gliomaseg.core.image.geometry import Points
from gliomaseg.core.model.folder import SHIPPED

ANATOMY = SHIPPED / "heads" / "anatomy.safetensors"
LAYERS = 4


class Zone(StrEnum):
    """Unlike the structures, which share out all of space, these overlap and leave gaps."""

    BRAIN = "brain"
    CORTEX = "cortex"
    VENTRICLE = "ventricle"


@dataclass(frozen=True)
class Anatomy:
    """Of each of some points."""

    structures: NDArray[np.intp]  # the place in `Structure`
    zones: dict[Zone, Mask]

    def within(self, *structures: Structure) -> Mask:
        return np.isin(self.structures, [list(Structure).index(one) for one in structures])


def anatomy_at(standard: Points) -> Anatomy:
    weights = _weights()
    values = waves(standard, weights["frequencies"])
    for layer in range(LAYERS):
        # einsum stays on this thread, where BLAS's idle threads would slow the next network.
        values = np.einsum("pi,oi->po", values, weights[f"weight{layer}"]) + weights[f"bias{layer}"]
        values = np.maximum(values, 0) if layer + 1 < LAYERS else values
    structures, zones = np.split(values, [len(Structure)], axis=1)
    return Anatomy(structures.argmax(axis=1), dict(zip(Zone, zones.T > 0, strict=True)))


def standard_to_mni() -> Affine:
    """Into ICBM 152 2009a."""
    return np.asarray(_weights()["to_mni"], np.float64)


def waves(standard: Points, frequencies: NDArray[np.float32]) -> NDArray[np.float32]:
    """The network's input. Both hemispheres give the same."""
    folded = np.column_stack([np.abs(standard[:, 0]), standard[:, 1:]]).astype(np.float32)
    phases = np.einsum("pi,if->pf", folded, frequencies)
    return np.hstack([np.sin(phases), np.cos(phases)])


@cache
def _weights() -> dict[str, NDArray[Any]]:
    return load_file(ANATOMY)
