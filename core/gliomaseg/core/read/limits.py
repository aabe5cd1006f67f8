"""Refusing an image by its header, before any voxel is decoded."""

import math
from collections.abc import Sequence

import numpy as np

from gliomaseg.contract.errors import BadGeometry, OverLimit
from gliomaseg.contract.limits import MAX_DISTANCE_MM, MAX_EXTENT_MM, MAX_VOLUMES, MAX_VOXELS
from gliomaseg.core.image import Grid


def check_voxel_count(name: str, shape: Sequence[int]) -> None:
    sides = " × ".join(map(str, shape))
    if math.prod(shape[:3]) > MAX_VOXELS:
        raise OverLimit(f"{name} claims {sides} voxels, and the limit is {MAX_VOXELS:,} a volume.")
    if (volumes := math.prod(shape[3:])) > MAX_VOLUMES:
        raise OverLimit(f"{name} claims {volumes:,} volumes, and the limit is {MAX_VOLUMES}.")


def check_size(name: str, shape: Sequence[int], spacing: Sequence[float]) -> None:
    check_voxel_count(name, shape)
    extent = max(size * step for size, step in zip(shape[:3], spacing[:3], strict=True))
    if extent < 1:
        raise OverLimit(f"{name} claims to be {extent:.2g} mm across; check its unit of length.")
    if extent > MAX_EXTENT_MM:
        raise OverLimit(
            f"{name} claims to be {extent:,.0f} mm across, and the limit is "
            f"{MAX_EXTENT_MM:,.0f} mm; check its voxel size."
        )


def check_place(name: str, grid: Grid) -> None:
    if not np.abs(grid.affine[:3, 3]).max() <= MAX_DISTANCE_MM:
        raise BadGeometry(
            f"{name} claims to lie over {MAX_DISTANCE_MM / 1000:.0f} m from the origin; its "
            "header is damaged."
        )
