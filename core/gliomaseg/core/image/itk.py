"""Conversion to and from SimpleITK, whose world is LPS+ and whose arrays run (k, j, i)."""

import numpy as np
import SimpleITK as sitk

from gliomaseg.core.image.geometry import LPS_TO_RAS, Grid, Image


def itk_geometry(grid: Grid) -> tuple[list[float], list[float], list[float]]:
    """Origin, spacing and direction."""
    affine = LPS_TO_RAS @ grid.affine
    direction = affine[:3, :3] / grid.spacing
    return affine[:3, 3].tolist(), grid.spacing.tolist(), direction.ravel().tolist()


def to_itk(image: Image) -> sitk.Image:
    # SimpleITK's own copy of an array in another order goes voxel by voxel.
    converted = sitk.GetImageFromArray(np.ascontiguousarray(image.array.T))
    origin, spacing, direction = itk_geometry(image.grid)
    converted.SetOrigin(origin)
    converted.SetSpacing(spacing)
    converted.SetDirection(direction)
    return converted


def from_itk(image: sitk.Image) -> Image:
    affine = np.eye(4)
    affine[:3, :3] = np.reshape(image.GetDirection(), (3, 3)) * image.GetSpacing()
    affine[:3, 3] = image.GetOrigin()
    return Image.from_affine(sitk.GetArrayFromImage(image).T, LPS_TO_RAS @ affine)
