"""From probabilities to a mask, and how far that mask can be trusted."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from gliomaseg.contract import FlagCode, NoteCode, Region
from gliomaseg.contract.report import remark
from gliomaseg.core.image import Grid, Image, Mask, Segmentation, bounding_box, resample
from gliomaseg.core.journal import Journal
from gliomaseg.core.model.description import Decision, RegionDecision
from gliomaseg.core.model.pattern import patches_without_a_mass

_NOTABLE_PIECE_MM3 = 50  # the BraTS challenge's smallest lesion
_LEAST_CORE_MM3 = 1000
_TOLERATED_MISS_MM3 = 200.0  # with nothing marked, this much expected tumour halves the confidence


@dataclass(frozen=True)
class Prediction:
    segmentation: Segmentation
    probabilities: Mapping[Region, Image] = field(default_factory=dict)
    confidence: Mapping[Region, float] = field(default_factory=dict)
    outside_ml: Mapping[Region, float] = field(default_factory=dict)  # what the grid cannot hold


def postprocess(
    probabilities: Mapping[Region, Image], grid: Grid, decision: Decision, journal: Journal
) -> Prediction:
    """Decide each region at 1 mm, then draw it on `grid` from the interpolated probabilities.

    Args:
        probabilities: At 1 mm, for the assessed regions, outermost first.
        journal: Gets a flag for low confidence, and a remark on the pieces that were left out.
    """
    labels = np.zeros(grid.shape, np.uint8, order="F")
    confidences, outside = {}, {}
    outer: Mask | bool = True
    outer_label = core_mm3 = 0
    for region, image in probabilities.items():
        rule = decision[region]
        kept = image.array * outer
        left_out = _remove_doubtful_pieces(kept, rule)
        mask = kept >= rule.threshold
        if box := bounding_box(mask, margin=1):
            piece = Image(kept, image.grid).crop(box)
            target = grid.box_around(piece.grid)
            if not grid.voxels_at(piece.grid.corners())[1].all():
                _, held = grid.voxels_at(Image(mask[box], piece.grid).points())
                outside[region] = np.count_nonzero(~held) / 1000
            if labels[target].size:
                drawn = resample(piece, grid.crop(target)).array >= rule.threshold
                labels[target][drawn & (labels[target] == outer_label)] = region.labels[0]
        if notable := [size for size in left_out if size > _NOTABLE_PIECE_MM3]:
            message = (
                f"{region.display_name}: {len(notable)} doubtful piece(s) of up to "
                f"{max(notable) / 1000:.2f} ml were left out; the probability maps show them."
            )
            if box:
                journal.notes.append(remark(NoteCode.PIECES_LEFT_OUT, message, region))
            else:
                journal.flags.append(remark(FlagCode.ONLY_DOUBTFUL_PIECES, message, region))
        confidences[region] = round(max(0, 1 - rule.error_scale * _implied_error(image, mask)), 3)
        if confidences[region] < rule.review_below:
            message = (
                f"{region.display_name}: the model expects a Dice of only "
                f"{confidences[region]:.2f}; check this outline."
                if box
                else f"{region.display_name}: none was found, but the model is unsure of that."
            )
            journal.flags.append(remark(FlagCode.LOW_CONFIDENCE, message, region))
        if region is Region.TUMOUR_CORE:
            core_mm3 = int(np.count_nonzero(mask))
        outer, outer_label = mask, region.labels[0]
    segmentation = Segmentation(Image(labels, grid), tuple(probabilities))
    if segmentation.box and core_mm3 < _LEAST_CORE_MM3:
        whole = probabilities[Region.WHOLE_TUMOUR].array >= decision.whole_tumour.threshold
        if patches := patches_without_a_mass(whole):
            message = (
                f"Whole tumour: {patches} thin patches and no mass are more like white-matter "
                "disease than glioma; check whether there is a tumour."
            )
            journal.flags.append(remark(FlagCode.UNLIKE_GLIOMA, message, Region.WHOLE_TUMOUR))
    if 1000 * outside.get(Region.WHOLE_TUMOUR, 0) <= _NOTABLE_PIECE_MM3:
        return Prediction(segmentation, probabilities, confidences)
    message = (
        f"{outside[Region.WHOLE_TUMOUR]:.1f} ml of the tumour lies outside the masks' grid. The "
        "model's volumes count it; the masks, lesions and diameters do not."
    )
    journal.flags.append(remark(FlagCode.TUMOUR_OUTSIDE_GRID, message, Region.WHOLE_TUMOUR))
    return Prediction(segmentation, probabilities, confidences, outside)


def _remove_doubtful_pieces(probability: NDArray[np.float32], rule: RegionDecision) -> list[int]:
    """Set them to zero in place, and give their sizes. A voxel is a cubic millimetre."""
    marked = probability >= rule.threshold
    box = bounding_box(marked)
    if box is None:
        return []
    inside = marked[box]
    values = probability[box][inside]
    pieces = ndimage.label(inside, np.ones((3, 3, 3)))[0][inside] - 1
    sizes = np.bincount(pieces)
    certainty = np.bincount(pieces, values) / sizes
    doubtful = (sizes < rule.doubtful_piece_mm3) & (certainty < rule.least_certainty)
    left_out = doubtful | (sizes < rule.smallest_piece_mm3)
    if left_out.any():
        probability[box][inside] = values * ~left_out[pieces]
    return [int(size) for size in sizes[left_out]]


def _implied_error(probability: Image, mask: Mask) -> float:
    """One minus the Dice that `mask` would have if the probabilities were exact."""
    marked, expected = int(np.count_nonzero(mask)), float(probability.array.sum())
    if not marked:
        return expected / (expected + _TOLERATED_MISS_MM3)
    return 1 - 2 * float(probability.array[mask].sum()) / (marked + expected)
