"""Putting a head where BraTS has it: rigidly on the SRI24 atlas, in 240 × 240 × 155 voxels."""

from collections.abc import Mapping
from functools import reduce

import numpy as np
from nibabel.affines import from_matvec

from gliomaseg.contract import MriSequence
from gliomaseg.core import in_threads
from gliomaseg.core.image import LPS_TO_RAS, Affine, Grid, Image, Mask, Study, foreground, resample

BRATS_SHAPE = (240, 240, 155)
BRATS_AXES = "LPS"
_TO_STANDARD = from_matvec(np.diag([-1.0, -1, 1]), (119, 129, -72.5))  # from BraTS's indices


def in_brats_space(study: Study) -> Mapping[MriSequence, Image]:
    """The study's brains. One that came on BraTS's grid keeps the pose that it has there."""
    brains, grid = study.brains, study.scans[study.anchor].image.oriented_like(study.pose).grid
    came_on_it = grid.shape == BRATS_SHAPE and np.allclose(grid.spacing, 1, atol=0.01)
    own = brains[study.anchor]
    if came_on_it and own.oriented_like(study.pose).grid.matches(grid):
        return brains
    masks = {name: foreground(brain.array) for name, brain in brains.items()}
    if not came_on_it:
        grid = _grid_for(Image(reduce(np.logical_or, masks.values()), own.grid), study.pose)
    moved = in_threads(lambda name: _brain_on(brains[name], masks[name], grid), brains)
    return dict(zip(brains, moved, strict=True))


def standard_of_brats(image: Image) -> Affine | None:
    """From its world into standard space, if it lies on BraTS's grid and so on the atlas."""
    grid = image.oriented_like(LPS_TO_RAS).grid
    is_on_it = grid.shape == BRATS_SHAPE and np.allclose(grid.spacing, 1, atol=0.01)
    return _TO_STANDARD @ np.linalg.inv(grid.affine) if is_on_it else None


def _grid_for(mask: Image, pose: Affine) -> Grid:
    """Shifted, or else grown, where it would cut off part of the brain."""
    grid = Grid(BRATS_SHAPE, pose @ _TO_STANDARD)
    sample = Image.from_affine(mask.array[::2, ::2, ::2], mask.grid.affine * (2, 2, 2, 1))
    indices, _ = grid.voxels_at(sample.points())
    low, high = indices.min(axis=0) - 1, indices.max(axis=0) + 2
    starts = np.minimum(np.maximum(high - BRATS_SHAPE, 0), low)
    stops = np.maximum(starts + BRATS_SHAPE, high)
    return grid.crop(tuple(map(slice, starts.tolist(), stops.tolist())))


def _brain_on(brain: Image, mask: Mask, grid: Grid) -> Image:
    """With as sharp an outline as before; a fading one would change the voxels' statistics."""
    total, share = (
        resample(Image(array.astype(np.float32), brain.grid), grid).array
        for array in (brain.array * mask, mask)
    )
    inside = np.zeros(grid.shape, np.float32, order="F")
    return Image(np.divide(total, share, out=inside, where=share > 0.5), grid)
