"""A head gives the same result however it lies."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nibabel.affines import apply_affine, from_matvec
from scipy.spatial.transform import Rotation

from gliomaseg.contract import Job, Output, Region
from gliomaseg.core.cases import find_cases
from gliomaseg.core.image import RAS, Image, millimetre_grid, moved, resample
from gliomaseg.core.image.geometry import turn_degrees
from gliomaseg.core.journal import Journal
from gliomaseg.core.model.head import fit_space
from tests.images import dice, loaded, saved
from tests.reports import segmented


@given(st.integers(0, 999), st.sampled_from([-70, -20, 5]))
def test_left_and_right_follow_from_the_other_two_axes(seed, leftmost):
    random = np.random.default_rng(seed)
    standard = random.uniform([leftmost, -85, -60], [70, 85, 60], (2000, 3))
    pose = from_matvec(Rotation.random(None, random).as_matrix(), random.normal(0, 200, 3))
    places = np.column_stack([np.abs(standard[:, 0]), standard[:, 1:]])
    to_standard, found, misfit = fit_space(apply_affine(pose, standard), places)
    np.testing.assert_allclose(to_standard @ pose, np.eye(4), atol=0.05)
    assert turn_degrees(np.linalg.inv(pose) @ found) < 0.5 and misfit < 0.5


@pytest.fixture(scope="module")
def upright(pipeline, shared_data):
    return pipeline.examine(Job(find_cases(shared_data / "original")[1].files), Journal())


@pytest.mark.parametrize(
    ("degrees", "rescanned"),
    [((0, 90, 0), False), ((0, 0, 180), False), ((40, 25, -130), False), ((-35, 40, 45), True)],
)
def test_a_turned_head_has_the_same_tumour_on_the_same_side(
    pipeline, upright, tmp_path, degrees, rescanned
):
    turn = from_matvec(Rotation.from_euler("xyz", degrees, degrees=True).as_matrix())
    images = {name: moved(scan.image, turn) for name, scan in upright.study.scans.items()}
    if rescanned:
        images = {s: resample(i, millimetre_grid(i.grid, along=RAS)) for s, i in images.items()}
    files = tuple(saved(image, tmp_path / f"{name}.nii") for name, image in images.items())
    findings = pipeline.examine(Job(files), Journal())
    for region in Region:
        mask = Image(findings.segmentation.mask(region).astype("f4"), findings.segmentation.grid)
        back = resample(moved(mask, np.linalg.inv(turn)), upright.segmentation.grid).array > 0.5
        assert dice(back, upright.segmentation.mask(region)) > (0.9 if rescanned else 0.99)
    assert [lesion["side"] for lesion in findings.report["lesions"]] == ["left"]
    assert [flag["code"] for flag in findings.report["flags"]] == ["orientation_in_doubt"]


def test_the_images_come_with_the_brains_mask(small_pipeline, phantom, tmp_path):
    flair = phantom.images["flair"]
    job = Job((saved(flair, tmp_path / "flair.nii"),), outputs=frozenset({Output.IMAGES}))
    mask = loaded(segmented(small_pipeline, job).files["images/brain_mask.nii.gz"])
    np.testing.assert_array_equal(mask.dataobj, flair.array != 0)
