"""What the sequence classifier sees: local contrast and depth at points all over a brain.

The features ignore intensity scale and offset, axis order and the head's pose, so that neither a
normalised image nor a tilted head needs training data of its own.
"""

import numpy as np
from numpy.typing import NDArray

from gliomaseg.core.image import Image, Volume, bounding_box, foreground, sparse
from gliomaseg.core.image.sampling import spread_over, strides_of

POINT_COUNT = 3072
FEATURE_COUNT = 14
_NEIGHBOUR_DISTANCES_MM = (2.0, 5.0)
_DEPTH_SCALES_MM = (5.0, 16.0)


def point_features(image: Image, sample: Image | None = None) -> NDArray[np.float32]:
    """(point, feature). The image's `sparse` sample, made if not given, must not be blank."""
    sample = sample or sparse(image)
    whole = foreground(sample.array)
    box = bounding_box(whole)
    assert box is not None
    background = sample.array[~whole][0]
    inside, spacing = whole[box], sample.grid.spacing
    points = np.unravel_index(spread_over(inside, POINT_COUNT), inside.shape)

    raw = sample.array[box][points]
    ordered = np.sort(raw)
    low, middle, high = ordered[[POINT_COUNT // 10, POINT_COUNT // 2, -POINT_COUNT // 10]]
    scale = 2 / float(high - low or ordered[-1] - ordered[0] or 1)
    values = (raw - middle) * scale

    near, far = (_blurred(inside, mm / spacing)[points] for mm in _DEPTH_SCALES_MM)
    centred = np.clip((sample.array[box] - middle) * scale, -2, 2) * inside
    shading = _blurred(centred, _DEPTH_SCALES_MM[1] / spacing)[points] / far
    contrasts = [values, values - shading]

    voxels = (np.array(points).T + [span.start for span in box]).T * strides_of(image.grid)[:, None]
    for distance in _NEIGHBOUR_DISTANCES_MM:
        around = _neighbours(image, voxels, distance)
        rises = np.where(around == background, 0, around - raw) * scale
        contrasts += [
            *_in_order(*rises.mean(axis=1)),
            np.abs(np.diff(rises, axis=1)).mean((0, 1)),
        ]

    offsets = np.array(points) * spacing[:, None]
    radius = np.linalg.norm(offsets - offsets.mean(axis=1, keepdims=True), axis=0)
    rank = np.searchsorted(ordered, raw) / POINT_COUNT
    places = [4 * near - 3, 4 * far - 3, 2 * radius / (radius.mean() or 1) - 2, 2 * rank - 1]
    return np.stack(
        [*np.arcsinh(2 * np.array(contrasts, np.float32)), *places], 1, dtype=np.float32
    )


def _in_order(a: Volume, b: Volume, c: Volume) -> list[Volume]:
    """Elementwise, which is quicker than sorting thousands of triples."""
    low, high = np.minimum(a, b), np.maximum(a, b)
    return [np.minimum(low, c), np.maximum(low, np.minimum(high, c)), np.maximum(high, c)]


def _neighbours(image: Image, voxels: NDArray[np.intp], distance_mm: float) -> NDArray[np.float32]:
    """(axis, side, point): the values `distance_mm` before and after each voxel."""
    values = np.empty((3, 2, voxels.shape[1]), np.float32)
    for axis, step in enumerate(strides_of(image.grid, distance_mm)):
        index = list(voxels)
        index[axis] = np.clip(voxels[axis] + [[-step], [step]], 0, image.grid.shape[axis] - 1)
        values[axis] = image.array[tuple(index)]
    return values


def _blurred(array: Volume, sigmas: NDArray[np.float64]) -> Volume:
    """A Gaussian blur as matrix products, several times quicker than scipy's at this size."""
    array = array.astype(np.float32)
    for sigma in sigmas:
        positions = np.arange(len(array), dtype=np.float32) / np.float32(sigma)
        distances = np.minimum(np.abs(positions - positions[:, None]), 6)  # avoids slow denormals
        kernel = np.exp(-(distances**2) / 2) / np.float32(sigma * np.sqrt(2 * np.pi))
        array = np.ascontiguousarray(np.moveaxis(array, 0, 2)) @ kernel
    return array
