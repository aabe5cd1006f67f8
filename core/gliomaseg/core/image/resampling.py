"""Moving an image onto another grid."""

from collections.abc import Sequence

import numpy as np
from nibabel.affines import from_matvec

from gliomaseg.core.image.geometry import Affine, Grid, Image


def resample(image: Image, grid: Grid, *, nearest: bool = False, cubic: bool = False) -> Image:
    """The image on `grid`, zero where it has no data. May share memory with `image`.

    Where the two grids' voxels coincide, values are copied exactly. Otherwise they are
    interpolated into float32, linearly or by a `cubic` spline; `nearest` keeps their type.
    """
    turned = image.oriented_like(grid.affine)
    target, source = grid.box_around(turned.grid), turned.grid.box_around(grid)
    if not grid.crop(target).matches(turned.grid.crop(source)):
        return _interpolate(image, grid, nearest, cubic)
    overlap = turned.array[source]
    if overlap.shape == grid.shape:
        return Image(overlap, grid)
    array = np.zeros(grid.shape, overlap.dtype, order="F")
    array[target] = overlap
    return Image(array, grid)


def _interpolate(image: Image, grid: Grid, nearest: bool, cubic: bool) -> Image:
    # Imported late: studies that are already at 1 mm never pay for loading ITK.
    import SimpleITK as sitk

    from gliomaseg.core.image.itk import itk_geometry, to_itk

    smooth = sitk.sitkBSpline if cubic else sitk.sitkLinear
    resampled = sitk.Resample(
        to_itk(image),
        grid.shape,
        sitk.Transform(),
        sitk.sitkNearestNeighbor if nearest else smooth,
        *itk_geometry(grid),
        0.0,
        sitk.sitkUnknown if nearest else sitk.sitkFloat32,
    )
    return Image(sitk.GetArrayFromImage(resampled).T, grid)


def millimetre_grid(grid: Grid, along: Affine | None = None) -> Grid:
    """A 1 mm grid over the same space, on perpendicular axes like its own or `along`'s."""
    own = grid.affine[:3, :3] / grid.spacing
    left, _, right = np.linalg.svd(own if along is None else along[:3, :3])
    axes = left @ right
    corners = grid.corners(border=0.5) @ axes
    low, high = corners.min(axis=0), corners.max(axis=0)
    shape = np.maximum(np.rint(high - low), 1)
    affine = np.eye(4)
    affine[:3, :3] = axes
    affine[:3, 3] = axes @ ((low + high - shape + 1) / 2)
    millimetre = Grid(tuple(int(size) for size in shape), affine)
    return grid if grid.matches(millimetre) else millimetre


def stretched_grid(grid: Grid, spacing: Sequence[float]) -> Grid:
    """Over exactly the same space, with the whole number of voxels that is nearest to `spacing`."""
    shape = np.maximum(np.rint(grid.spacing * grid.shape / spacing), 1)
    zoom = grid.shape / shape
    affine = grid.affine @ from_matvec(np.diag(zoom), (zoom - 1) / 2)
    return Grid(tuple(int(size) for size in shape), affine)
