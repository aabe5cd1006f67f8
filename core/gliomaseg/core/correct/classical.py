"""The classical tools: a threshold, region growing, a watershed, and filling between slices."""

from itertools import pairwise

import numpy as np
import SimpleITK as sitk
from numpy.typing import NDArray
from scipy import ndimage

from gliomaseg.contract import InvalidInput
from gliomaseg.core.correct.reach import Field, Voxel
from gliomaseg.core.image import Image, Mask

_WIDEST_TOLERANCE = 3.0  # z-scores
_SMOOTHING_MM = 0.7


def threshold_strengths(scores: Field, inside: Mask) -> Field:
    """From 0 for the highest scores inside, to 1 for the lowest."""
    low, high = np.percentile(scores[inside], (1, 99))
    strengths = ((high - scores) / max(high - low, 1e-3)).clip(0, 1)
    return np.where(inside, strengths, 2).astype(np.float32)


def growth_strengths(scores: Field, seed: Voxel) -> Field:
    """In proportion to the tolerance at which each voxel becomes connected to the seed."""
    smooth = ndimage.gaussian_filter(scores, _SMOOTHING_MM)
    difference = np.abs(smooth - smooth[seed]) / np.float32(_WIDEST_TOLERANCE)
    marker = np.full_like(difference, difference.max())
    marker[seed] = 0
    flooded = sitk.ReconstructionByErosion(*map(sitk.GetImageFromArray, (marker, difference)))
    return np.asarray(sitk.GetArrayFromImage(flooded))


def watershed(scores: Field, inside: Mask, outside: Mask) -> Mask:
    edges = ndimage.gaussian_gradient_magnitude(scores, 1)
    markers = np.where(inside, 1, 2 * outside).astype(np.uint8)
    basins = sitk.MorphologicalWatershedFromMarkers(
        sitk.GetImageFromArray(edges), sitk.GetImageFromArray(markers), markWatershedLine=False
    )
    return np.asarray(sitk.GetArrayFromImage(basins) == 1)


def between_slices(drawn: Image, voxels: NDArray[np.intp], axis: int) -> Mask:
    """Blend the outlines that hold `voxels` from each of their slices to the next."""
    slices, spacing = np.moveaxis(drawn.array, axis, 0), np.delete(drawn.grid.spacing, axis)
    outlines = {}
    for index in np.unique(voxels[:, axis]).tolist():
        pieces, _ = ndimage.label(slices[index])
        held = pieces[*np.delete(voxels[voxels[:, axis] == index], axis, axis=1).T]
        if held.any():
            outlines[index] = np.isin(pieces, held[held > 0])
    if len(outlines) < 2:
        raise InvalidInput("Draw the tissue on two or more slices of one view first.")
    filled = np.zeros(drawn.grid.shape, bool)
    for first, last in pairwise(outlines):
        shapes = outlines[first], outlines[last]
        depths = [
            ndimage.distance_transform_edt(shape, spacing)
            - ndimage.distance_transform_edt(~shape, spacing)
            for shape in shapes
        ]
        # Each outline slides to the other's centre, or two that do not overlap would fade out.
        shift = np.subtract(*map(ndimage.center_of_mass, shapes[::-1]))
        for index in range(first + 1, last):
            share = (index - first) / (last - first)
            start, end = (
                ndimage.shift(depth, shift * (share - number), order=1, mode="nearest")
                for number, depth in enumerate(depths)
            )
            np.moveaxis(filled, axis, 0)[index] = (1 - share) * start + share * end > 0
    return filled
