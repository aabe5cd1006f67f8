"""Box-counting fractal dimension."""

import math

import numpy as np

from gliomaseg.core.image import Mask

_FEWEST_SIZES = 3


def fractal_features(mask: Mask) -> dict[str, float]:
    """Of a mask cropped to its bounding box, and of its voxels that have a face on its surface."""
    padded = np.pad(mask, 1)
    inner = padded.copy()
    for axis in range(3):
        inner &= np.roll(padded, 1, axis) & np.roll(padded, -1, axis)
    return {
        "fractal_VolumeDimension": box_dimension(mask),
        "fractal_SurfaceDimension": box_dimension(mask & ~inner[1:-1, 1:-1, 1:-1]),
    }


def box_dimension(mask: Mask) -> float:
    """How fast the number of occupied boxes falls as their side doubles; NaN if too small."""
    if max(mask.shape) < 2**_FEWEST_SIZES:
        return math.nan
    # Boxes past a quarter of the extent say little but where the grid lies.
    sizes = max(int(math.log2(max(mask.shape))) - 1, _FEWEST_SIZES)
    counts = []
    for _ in range(sizes):
        counts.append(np.count_nonzero(mask))
        mask = np.pad(mask, [(0, size % 2) for size in mask.shape])
        mask = mask[::2] | mask[1::2]
        mask = mask[:, ::2] | mask[:, 1::2]
        mask = mask[:, :, ::2] | mask[:, :, 1::2]
    return -float(np.polyfit(np.arange(sizes), np.log2(counts), 1)[0])
