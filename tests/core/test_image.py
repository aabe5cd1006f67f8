import numpy as np
import pytest
from hypothesis import given
from hypothesis.extra.numpy import arrays

from gliomaseg.core.image import Grid, Image, bounding_box
from gliomaseg.core.image.itk import from_itk, to_itk
from tests.images import affine_of, affines, centre_mm, numbered, orientations, reoriented


@given(affines, orientations)
def test_reorienting_back_restores_voxels_and_affine(affine, orientation):
    image = numbered(affine=affine)
    restored = reoriented(image, orientation).oriented_like(affine)
    np.testing.assert_array_equal(restored.array, image.array)
    np.testing.assert_allclose(restored.grid.affine, affine, atol=1e-4)


@given(affines)
def test_cropping_leaves_a_voxel_in_its_place(affine):
    image = numbered(affine=affine)
    part = image.crop((slice(1, 4), slice(2, 6), slice(3, 5)))
    value = image.array[2, 4, 3]
    expected = centre_mm(image.array == value, affine)
    np.testing.assert_allclose(
        centre_mm(part.array == value, part.grid.affine), expected, atol=1e-9
    )


@given(affines)
def test_itk_sees_a_voxel_at_the_same_place_in_lps(affine):
    image = numbered(affine=affine)
    converted = to_itk(image)
    assert converted[1, 2, 3] == image.array[1, 2, 3]
    expected = (affine @ [1, 2, 3, 1])[:3] * (-1, -1, 1)
    np.testing.assert_allclose(
        converted.TransformIndexToPhysicalPoint((1, 2, 3)), expected, atol=1e-9
    )
    assert from_itk(converted).grid.matches(image.grid)


@given(arrays(bool, (4, 5, 6)), orientations)
def test_bounding_box_in_any_memory_order(mask, orientation):
    mask = mask.transpose(orientation[:, 0])
    voxels = np.argwhere(mask)
    expected = (
        tuple(map(slice, voxels.min(axis=0), voxels.max(axis=0) + 1)) if len(voxels) else None
    )
    assert bounding_box(mask) == expected


def test_grids_match_when_rounded_but_not_when_shifted():
    grid = Grid((240, 240, 155), affine_of(degrees=(11, -7, 19)))
    assert grid.matches(Grid(grid.shape, grid.affine.round(4)))
    assert not grid.matches(Grid(grid.shape, affine_of(degrees=(11, -7, 19), origin=(-6.5, 11, 3))))


def test_an_array_must_fit_its_grid():
    with pytest.raises(ValueError, match="does not fit"):
        Image(np.zeros((2, 3, 4)), Grid((4, 3, 2), np.eye(4)))
