"""Sparse samples of an image, which take the same short time whatever its size."""

import numpy as np
from numpy.typing import NDArray

from gliomaseg.core.image.geometry import Grid, Image

SAMPLE_STEP_MM = 5.0


def strides_of(grid: Grid, step_mm: float = SAMPLE_STEP_MM) -> NDArray[np.intp]:
    """The whole number of voxels along each axis that is nearest to `step_mm`."""
    wanted = np.rint(step_mm / grid.spacing.round(3))
    return np.asarray(np.clip(wanted, 1, np.maximum(np.array(grid.shape) - 1, 1)), np.intp)


def sparse(image: Image, step_mm: float = SAMPLE_STEP_MM) -> Image:
    """Every n-th voxel, as float32."""
    strides = strides_of(image.grid, step_mm)
    array = image.array[tuple(slice(None, None, stride) for stride in strides)]
    return Image.from_affine(array.astype(np.float32), image.grid.affine * [*strides, 1])


def averaged(image: Image, step_mm: float) -> Image:
    """The means of blocks at most `step_mm` wide, as float32; interpolation alone would alias."""
    array, affine = image.array, image.grid.affine.copy()
    for axis in np.argsort(-np.abs(array.strides)):  # the slowest axis is the quickest to sum
        size = array.shape[axis]
        width = min(int(step_mm / image.grid.spacing[axis] + 0.01), size // 2)
        if width > 1:
            planes = np.moveaxis(array, axis, 0)[: size - size % width]
            total = planes[::width].astype(np.float32)
            for start in range(1, width):
                total += planes[start::width]
            total /= width
            array = np.moveaxis(total, 0, axis)
            affine[:, 3] += affine[:, axis] * (width - 1) / 2
            affine[:, axis] *= width
    return Image.from_affine(array.astype(np.float32, copy=False), affine)
