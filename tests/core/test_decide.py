import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gliomaseg.contract import Region
from gliomaseg.core.image import Image
from gliomaseg.core.journal import Journal
from gliomaseg.core.model import Model, postprocess
from gliomaseg.core.model.confidence import judge
from tests.images import affine_of

MAIN, SECOND = np.s_[2:22, 2:22, 2:22], np.s_[30:35, 30:35, 30:34]


@pytest.fixture(scope="module")
def decision():
    return Model.open().description.decision


def postprocessed(arrays, decision):
    images = {r: Image.from_affine(a, affine_of()) for r, a in zip(Region, arrays, strict=True)}
    journal = Journal()
    return postprocess(images, images[Region.WHOLE_TUMOUR].grid, decision, journal), journal


def two_lesions(main, second):
    probability = np.zeros((40, 41, 42), np.float32)
    probability[MAIN], probability[SECOND] = main, second
    return [probability] * 3


def test_a_small_sure_second_lesion_is_kept(decision):
    prediction, journal = postprocessed(two_lesions(0.99, 0.9), decision)
    assert (prediction.segmentation.labels.array[SECOND] == 3).all()
    assert not journal.flags and not journal.notes


@given(st.floats(0.61, 1))
def test_a_second_lesion_is_never_dropped_in_silence(decision, second):
    prediction, journal = postprocessed(two_lesions(0.99, second), decision)
    for region in Region:
        kept = prediction.segmentation.mask(region)[SECOND].all()
        assert kept or any(
            "1 doubtful piece of up to 0.10" in note["message"] for note in journal.notes
        )


def test_an_unsure_mask_has_low_confidence_and_needs_review(decision):
    (sure, _), (unsure, journal) = (
        postprocessed(two_lesions(p, 0), decision) for p in (0.99, 0.62)
    )
    assert (journal.flags[0]["code"], journal.flags[0]["region"]) == (
        "low_confidence",
        "whole_tumour",
    )
    high, low = (judge(one.evidence, decision)[0] for one in (sure, unsure))
    assert all(low[region] < high[region] for region in Region)


def test_a_region_that_is_empty_only_for_doubt_is_flagged(decision):
    prediction, journal = postprocessed(two_lesions(0, 0.62), decision)
    assert prediction.segmentation.box is None
    assert journal.flags[0]["code"] == "only_doubtful_pieces"


def test_an_inner_region_never_leaves_the_outer(decision):
    outer, inner = two_lesions(0.99, 0)[0], two_lesions(0.99, 0.99)[0]
    labels = postprocessed([outer, inner, inner], decision)[0].segmentation.labels.array
    assert (labels[MAIN] == 3).all() and not labels[SECOND].any()


@pytest.mark.parametrize(("width", "flagged"), [(6, True), (20, False)])
def test_thin_patches_without_a_mass_are_flagged_as_unlike_glioma(decision, width, flagged):
    whole = np.zeros((70, 40, 40), np.float32)
    whole[2 : 2 + width, 2:30, 2:30] = whole[40:46, 2:30, 5:11] = whole[55:61, 2:12, 5:11] = 0.99
    _, journal = postprocessed([whole, whole * 0, whole * 0], decision)
    assert [flag["code"] for flag in journal.flags] == ["unlike_glioma"] * flagged
