import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gliomaseg.core.anatomy import Region
from gliomaseg.core.decide import conclude
from gliomaseg.core.image import Image
from gliomaseg.core.journal import Journal
from gliomaseg.core.model import Model
from tests.images import affine_of

MAIN, SECOND = np.s_[2:22, 2:22, 2:22], np.s_[30:35, 30:35, 30:34]


@pytest.fixture(scope="module")
def decision():
    return Model.open().description.decision


def concluded(arrays, decision):
    images = {r: Image.from_affine(a, affine_of()) for r, a in zip(Region, arrays, strict=True)}
    journal = Journal()
    return conclude(images, images[Region.WHOLE_TUMOUR].grid, decision, journal), journal.warnings


def two_lesions(main, second):
    probability = np.zeros((40, 41, 42), np.float32)
    probability[MAIN], probability[SECOND] = main, second
    return [probability] * 3


def test_a_small_sure_second_lesion_is_kept(decision):
    prediction, warnings = concluded(two_lesions(0.99, 0.9), decision)
    assert (prediction.segmentation.labels.array[SECOND] == 3).all()
    assert not warnings and not prediction.needs_review


@given(st.floats(0.61, 1))
def test_a_second_lesion_is_never_dropped_in_silence(decision, second):
    prediction, warnings = concluded(two_lesions(0.99, second), decision)
    for region in Region:
        kept = prediction.segmentation.mask(region)[SECOND].all()
        assert kept or any("0.10 ml were left out" in warning for warning in warnings)


def test_an_unsure_mask_has_low_confidence_and_needs_review(decision):
    sure, unsure = (concluded(two_lesions(p, 0), decision)[0] for p in (0.99, 0.62))
    assert unsure.needs_review
    assert all(unsure.confidence[region] < sure.confidence[region] for region in Region)


def test_an_inner_region_never_leaves_the_outer(decision):
    outer, inner = two_lesions(0.99, 0)[0], two_lesions(0.99, 0.99)[0]
    labels = concluded([outer, inner, inner], decision)[0].segmentation.labels.array
    assert (labels[MAIN] == 3).all() and not labels[SECOND].any()
