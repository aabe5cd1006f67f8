"""Telling marks that are scattered like white-matter disease from a mass."""

import numpy as np
from scipy import ndimage

from gliomaseg.core.image import Image, bounding_box

_FEWEST_PATCHES = 3
_SMALLEST_PATCH_MM3 = 50
# The radius of the largest ball that fits inside. The thinnest glioma in `train` has 8.5 mm,
_THINNEST_MASS_MM = 6
_THINNEST_SHARE = 0.35  # which is 0.47 of the radius of a ball of its volume.


def patches_without_a_mass(marked: Image) -> int:
    """How many patches a mask has, if they are several and all thin; otherwise zero."""
    if not (box := bounding_box(marked.array, margin=1)):
        return 0
    inside = marked.array[box]
    sizes = (
        np.bincount(ndimage.label(inside, np.ones((3, 3, 3)))[0][inside]) * marked.grid.voxel_mm3
    )
    if (count := int(np.count_nonzero(sizes > _SMALLEST_PATCH_MM3))) < _FEWEST_PATCHES:
        return 0
    as_a_ball = np.cbrt(3 * sizes.sum() / (4 * np.pi))
    thickest = ndimage.distance_transform_edt(inside, marked.grid.spacing).max()
    return count if thickest < max(_THINNEST_MASS_MM, _THINNEST_SHARE * as_a_ball) else 0
