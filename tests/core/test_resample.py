import numpy as np
from hypothesis import given
from nibabel.affines import apply_affine

from gliomaseg.core.image import Grid, Image, millimetre_grid, resample
from tests.images import affine_of, affines, numbered, orientations, reoriented


def ramp(grid):
    """Linear in the patient's coordinates, so interpolation is exact."""
    places = apply_affine(grid.affine, np.moveaxis(np.indices(grid.shape), 0, -1))
    return Image((places @ (1.0, 3.0, 7.0)).astype(np.float32), grid)


@given(affines, orientations)
def test_coinciding_voxels_are_copied_exactly(affine, orientation):
    image = numbered(affine=affine)
    box = (slice(1, 4), slice(0, 5), slice(2, 7))
    expected = np.zeros_like(image.array)
    expected[box] = image.array[box]
    placed = resample(reoriented(image.crop(box), orientation), image.grid)
    assert placed.array.dtype == np.int16
    np.testing.assert_array_equal(placed.array, expected)


@given(affines, orientations)
def test_interpolation_keeps_values_in_their_place(affine, orientation):
    image = reoriented(ramp(Grid((24, 25, 26), affine)), orientation)
    target = Grid((3, 4, 2), affine_of((0.7, 0.6, 1.1), (30, 5, 50), image.grid.corners().mean(0)))
    np.testing.assert_allclose(resample(image, target).array, ramp(target).array, atol=0.01)


@given(affines)
def test_millimetre_grid_covers_the_same_space(affine):
    grid = Grid((20, 30, 10), affine)
    fine = millimetre_grid(grid)
    np.testing.assert_allclose(fine.spacing, 1, atol=0.03)
    assert np.linalg.norm(fine.corners(0.5) - grid.corners(0.5), axis=1).max() < 0.6


def test_an_image_far_away_gives_zeros():
    far = Grid((4, 4, 4), affine_of(origin=(500, 0, 0)))
    assert not resample(numbered(), far).array.any()
