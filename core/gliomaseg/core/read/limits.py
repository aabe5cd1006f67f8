"""Refusing an image by its header, before any voxel is decoded."""

import math
from collections.abc import Sequence

from gliomaseg.contract.errors import OverLimit
from gliomaseg.contract.limits import MAX_EXTENT_MM, MAX_VOLUMES, MAX_VOXELS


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
