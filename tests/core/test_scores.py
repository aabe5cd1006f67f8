import csv
from pathlib import Path

import numpy as np
import pytest
import surface_distance
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage

from gliomaseg.contract import CONVENTIONS, Region, SourceFile
from gliomaseg.core.image import Image, Segmentation
from gliomaseg.core.measure import score
from gliomaseg.core.read import read_label_map

# Synthetic masks, and the scores that the BraTS 2023 challenge's own code gives them.
METRICS = Path(__file__).parent / "data" / "metrics"
EXPECTED = list(csv.DictReader((METRICS / "expected.csv").read_text().splitlines()))
FULL = np.ones((3, 3, 3))


def segmentation(mask, spacing=(1, 1, 1), regions=(Region.WHOLE_TUMOUR,)):
    labels = np.asfortranarray(mask, np.uint8) * 3
    return Segmentation(Image.from_affine(labels, np.diag([*spacing, 1])), regions)


def whole(predicted, expected, spacing=(1, 1, 1)):
    scores = score(segmentation(predicted, spacing), segmentation(expected, spacing))
    return scores[Region.WHOLE_TUMOUR]


def plain_scores(predicted, expected, spacing):
    if not predicted.any() or not expected.any():
        return (0, 374) if predicted.any() or expected.any() else (1, 0)
    distances = surface_distance.compute_surface_distances(expected, predicted, spacing)
    return (
        surface_distance.compute_dice_coefficient(expected, predicted),
        surface_distance.compute_robust_hausdorff(distances, 95),
    )


def plain_lesionwise(predicted, expected, spacing):
    element = ndimage.generate_binary_structure(3, 2)
    zones, count = ndimage.label(ndimage.binary_dilation(expected, element, 3), FULL)
    pieces, piece_count = ndimage.label(predicted, FULL)
    pairs, matched = [], set()
    for number in range(1, count + 1):
        lesion, touching = expected & (zones == number), set(pieces[zones == number]) - {0}
        matched |= touching
        if lesion.sum() * np.prod(spacing) > 50:
            pairs.append(plain_scores(np.isin(pieces, list(touching)), lesion, spacing))
    pairs += [(0, 374)] * (piece_count - len(matched))
    return np.mean(pairs, axis=0) if pairs else (1, 0)


@pytest.mark.parametrize("pair", sorted({row["pair"] for row in EXPECTED}))
def test_equals_the_challenge(pair):
    masks = [
        read_label_map(
            SourceFile.at(METRICS / f"{pair}_{role}.nii.gz"), CONVENTIONS["brats2023"]
        ).segmentation()
        for role in ("prediction", "reference")
    ]
    scores = score(*masks)
    for row in (row for row in EXPECTED if row["pair"] == pair):
        for name in ("dice", "hd95_mm", "lesionwise_dice", "lesionwise_hd95_mm"):
            assert scores[row["region"]][name] == pytest.approx(float(row[name]), abs=1e-6)


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@given(st.integers(0, 1000), st.sampled_from([(1, 1, 1), (0.5, 0.9, 3), (5, 2, 1)]))
def test_equals_the_plain_definition(seed, spacing):
    random = np.random.default_rng(seed)
    first, second = ndimage.gaussian_filter(random.normal(size=(2, 36, 30, 24)), (0, 2, 2, 2))
    expected = first > first.std() * random.uniform(2, 3.5)
    predicted = first + second * random.random() > first.std() * random.uniform(1.5, 3.5)
    scores = whole(predicted, expected, spacing)
    assert (scores["dice"], scores["hd95_mm"]) == pytest.approx(
        plain_scores(predicted, expected, spacing)
    )
    assert (scores["lesionwise_dice"], scores["lesionwise_hd95_mm"]) == pytest.approx(
        plain_lesionwise(predicted, expected, spacing)
    )


def test_sensitivity_and_precision():
    expected, predicted, empty = np.zeros((3, 12, 10, 8), bool)
    expected[:8], predicted[6:10] = True, True
    for masks, shares in [
        ((predicted, expected), (0.25, 0.5)),
        ((empty, expected), (0, 0)),
        ((predicted, empty), (0, 0)),
        ((empty, empty), (1, 1)),
    ]:
        assert (whole(*masks)["sensitivity"], whole(*masks)["precision"]) == shares


@pytest.mark.parametrize(("voxels", "dice"), [(50, 1), (51, 0)])
def test_a_missed_lesion_counts_above_50_cubic_millimetres(voxels, dice):
    expected = np.zeros((60, 4, 4), bool)
    expected[:voxels, 1, 1] = True
    assert whole(expected & False, expected, (1.0000001, 1, 1))["lesionwise_dice"] == dice


def test_thousands_of_specks_are_each_a_false_lesion():
    expected = np.zeros((120, 120, 60), bool)
    expected[:10, :10, :10] = True
    predicted = expected.copy()
    predicted[20::4, ::4, ::4] = True
    assert whole(predicted, expected)["lesionwise_dice"] == pytest.approx(1 / (1 + 25 * 30 * 15))


def test_only_regions_assessed_in_both_are_scored():
    mask, two = np.ones((4, 4, 4)), (Region.WHOLE_TUMOUR, Region.TUMOUR_CORE)
    scores = score(segmentation(mask, regions=two), segmentation(mask, regions=tuple(Region)))
    assert tuple(scores) == two


def test_masks_on_different_grids_are_refused():
    with pytest.raises(ValueError, match="different grids"):
        score(segmentation(np.ones((4, 4, 4))), segmentation(np.ones((4, 4, 4)), (2, 1, 1)))
