"""From probabilities to a mask, and how far that mask can be trusted."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
from scipy import ndimage

from gliomaseg.contract import FlagCode, NoteCode, Region
from gliomaseg.contract.names import counted
from gliomaseg.contract.report import remark
from gliomaseg.core.image import Grid, Image, Mask, Segmentation, bounding_box, resample
from gliomaseg.core.journal import Journal
from gliomaseg.core.model.confidence import Evidence, confidence_flags
from gliomaseg.core.model.description import Decision, RegionDecision
from gliomaseg.core.model.pattern import patches_without_a_mass

_NOTABLE_PIECE_MM3 = 50  # the BraTS challenge's smallest lesion
_LEAST_CORE_MM3 = 1000


@dataclass(frozen=True)
class Prediction:
    segmentation: Segmentation
    probabilities: Mapping[Region, Image] = field(default_factory=dict)
    evidence: Mapping[Region, Evidence] = field(default_factory=dict)
    outside_ml: Mapping[Region, float] = field(default_factory=dict)  # what the grid cannot hold


def postprocess(
    probabilities: Mapping[Region, Image],
    grid: Grid,
    decision: Decision,
    journal: Journal,
    disagreement: Mapping[Region, float | None] | None = None,
) -> Prediction:
    """Decide each region in its own voxels, then draw it on `grid` by interpolation.

    Args:
        probabilities: On one grid, for the assessed regions, outermost first.
        journal: Gets a flag for low confidence, and a remark on the pieces that were left out.
        disagreement: As in `Evidence`.
    """
    labels = np.zeros(grid.shape, np.uint8, order="F")
    evidence, outside = {}, {}
    outer: Mask | bool = True
    outer_label = 0
    for region, image in probabilities.items():
        rule, voxel_mm3 = decision[region], image.grid.voxel_mm3
        kept = image.array * outer
        sizes, left_out = _remove_doubtful_pieces(Image(kept, image.grid), rule)
        mask = kept >= rule.threshold
        if box := bounding_box(mask, margin=1):
            piece = Image(kept, image.grid).crop(box)
            target = grid.box_around(piece.grid)
            if not grid.voxels_at(piece.grid.corners())[1].all():
                _, held = grid.voxels_at(Image(mask[box], piece.grid).points())
                outside[region] = int(np.count_nonzero(~held)) * voxel_mm3 / 1000
            if labels[target].size:
                drawn = resample(piece, grid.crop(target)).array >= rule.threshold
                labels[target][drawn & (labels[target] == outer_label)] = region.labels[0]
        if notable := [size for size in left_out if size > _NOTABLE_PIECE_MM3]:
            message = (
                f"{region.display_name}: left out {counted(len(notable), 'doubtful piece')} of "
                f"up to {max(notable) / 1000:.2f} ml."
            )
            if box:
                journal.notes.append(remark(NoteCode.PIECES_LEFT_OUT, message, region))
            else:
                journal.flags.append(remark(FlagCode.ONLY_DOUBTFUL_PIECES, message, region))
        evidence[region] = Evidence(
            marked_mm3=sum(sizes),
            largest_piece_mm3=max(sizes, default=0),
            expected_mm3=float(image.array.sum()) * voxel_mm3,
            expected_inside_mm3=float(image.array[mask].sum()) * voxel_mm3,
            disagreement=(disagreement or {}).get(region),
        )
        outer, outer_label = mask, region.labels[0]
    segmentation = Segmentation(Image(labels, grid), tuple(probabilities))
    journal.flags += confidence_flags(evidence, decision)
    inner = [
        one.marked_mm3 for region, one in evidence.items() if region is not Region.WHOLE_TUMOUR
    ]
    if segmentation.box and max(inner, default=0) < _LEAST_CORE_MM3:
        whole = probabilities[Region.WHOLE_TUMOUR]
        marked = Image(whole.array >= decision.whole_tumour.threshold, whole.grid)
        if patches := patches_without_a_mass(marked):
            message = (
                f"Whole tumour: {patches} thin patches and no mass are more like white-matter "
                "disease than glioma; check whether there is a tumour."
            )
            journal.flags.append(remark(FlagCode.UNLIKE_GLIOMA, message, Region.WHOLE_TUMOUR))
    if 1000 * outside.get(Region.WHOLE_TUMOUR, 0) <= _NOTABLE_PIECE_MM3:
        return Prediction(segmentation, probabilities, evidence)
    message = (
        f"{outside[Region.WHOLE_TUMOUR]:.1f} ml of the tumour lies outside the masks' grid. The "
        "model's volumes count it; the masks, lesions and diameters do not."
    )
    journal.flags.append(remark(FlagCode.TUMOUR_OUTSIDE_GRID, message, Region.WHOLE_TUMOUR))
    return Prediction(segmentation, probabilities, evidence, outside)


def _remove_doubtful_pieces(image: Image, rule: RegionDecision) -> tuple[list[float], list[float]]:
    """Set their probabilities to zero in place. Gives the mm³ of the kept pieces, and of those."""
    probability = image.array
    marked = probability >= rule.threshold
    box = bounding_box(marked)
    if box is None:
        return [], []
    inside = marked[box]
    values = probability[box][inside]
    pieces = ndimage.label(inside, np.ones((3, 3, 3)))[0][inside] - 1
    voxels = np.bincount(pieces)
    sizes, certainty = voxels * round(image.grid.voxel_mm3, 4), np.bincount(pieces, values) / voxels
    doubtful = (sizes < rule.doubtful_piece_mm3) & (certainty < rule.least_certainty)
    left_out = doubtful | (sizes < rule.smallest_piece_mm3)
    if left_out.any():
        probability[box][inside] = values * ~left_out[pieces]
    return sizes[~left_out].tolist(), sizes[left_out].tolist()
