import numpy as np
import pytest
from hypothesis import given

from gliomaseg.contract import MriSequence
from gliomaseg.contract.errors import OverLimit
from gliomaseg.core.image import Image
from gliomaseg.core.model import prepare
from tests.images import affine_of, affines, centre_mm, orientations, reoriented

BRAIN = np.pad(np.random.default_rng(0).normal(100, 10, (21, 26, 19)).astype(np.float32), 3)
ORDER = tuple(MriSequence)


def prepared(image):
    return prepare({MriSequence.T2: image}, ORDER, 8)


@given(orientations)
def test_storage_order_changes_nothing(orientation):
    image = Image.from_affine(BRAIN, affine_of())
    clean, turned = prepared(image), prepared(reoriented(image, orientation))
    np.testing.assert_array_equal(turned.channels, clean.channels)
    assert turned.grid.matches(clean.grid)


@given(affines)
def test_a_spot_keeps_its_place_on_any_grid(affine):
    array = BRAIN.copy()
    array[6:12, 18:24, 8:14] = 1000
    result = prepared(Image.from_affine(array, affine))
    found = centre_mm(result.channels[ORDER.index("t2")] > 3.5, result.grid.affine)
    assert np.linalg.norm(found - centre_mm(array == 1000, affine)) < 0.9
    assert all(side % 8 == 0 for side in result.grid.shape)


def test_scale_and_offset_change_nothing():
    clean = prepared(Image.from_affine(BRAIN, affine_of()))
    rescaled = prepared(Image.from_affine(BRAIN * 37 - 1024, affine_of()))
    np.testing.assert_allclose(rescaled.channels, clean.channels, atol=1e-3)


def test_channels_follow_the_models_order_and_missing_ones_are_zero():
    channels = prepare(
        {MriSequence.T2: Image.from_affine(BRAIN, affine_of())}, ORDER[::-1]
    ).channels
    assert channels.any(axis=(1, 2, 3)).tolist() == [False, True, False, False]


def test_a_brain_larger_than_any_head_is_refused():
    with pytest.raises(OverLimit, match="voxel size"):
        prepared(Image.from_affine(BRAIN, affine_of((20, 20, 20))))
