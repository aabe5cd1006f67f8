"""Checks that the scans show all of the brain, and all of the tumour."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from gliomaseg.contract import FlagCode, MriSequence, Region, Remark
from gliomaseg.contract.names import counted
from gliomaseg.contract.report import remark
from gliomaseg.core.image import Image, Scan, Segmentation, Study
from gliomaseg.core.image.edges import Edge
from gliomaseg.core.image.geometry import background
from gliomaseg.core.image.sampling import strides_of
from gliomaseg.core.image.study import anchor_of
from gliomaseg.core.intake.agreement import DetailSample
from gliomaseg.core.intake.brain import WHOLE_BRAIN, Brain

_FULL_COVERAGE = 0.85
_DEEP_CUT_MM2 = 11_000  # ordinary scans that stop in the cerebellum cut up to 10,400 mm²
_GAP_MM2 = 2000  # of brain on both sides of a blank slice
_GAP_STEP_MM = 8
_NEAR_EDGE_MM = 12  # an edge's plane is known only to a sample's step
_REACH_MM = 3
_LEAST_CONTACT_MM3 = 50


def coverage_flags(
    scans: Mapping[MriSequence, Scan],
    brains: Mapping[MriSequence, Brain],
    aligned: Mapping[MriSequence, DetailSample],
) -> list[Remark]:
    sizes = {sequence: np.count_nonzero(aligned[sequence].inside) for sequence in scans}
    shares = {sequence: float(size / max(sizes.values())) for sequence, size in sizes.items()}
    # Aligning cuts the others to the anchor's outline, so its own share comes from the volumes.
    anchor = anchor_of(scans)
    most = max(brains[s].millilitres * (WHOLE_BRAIN if brains[s].had_skull else 1) for s in scans)
    shares[anchor] = brains[anchor].millilitres / most
    return [
        remark(
            FlagCode.PARTIAL_COVERAGE,
            f"{scans[sequence].source} covers only about {share:.0%} of the brain, so tumour may "
            "be missed.",
            sequence=sequence,
        )
        for sequence, share in shares.items()
        if share < _FULL_COVERAGE
    ]


def gap_flags(scans: Mapping[MriSequence, Scan]) -> Iterator[Remark]:
    for sequence, scan in scans.items():
        if blank := max(_blank_slices(scan.image, axis) for axis in range(3)):
            slices = counted(blank, "blank slice")
            message = f"{scan.source} has {slices} inside, so tumour may be missed."
            yield remark(FlagCode.MISSING_SLICES, message, sequence=sequence)


def edge_flags(study: Study, segmentation: Segmentation) -> Iterator[Remark]:
    """For tumour that reaches the edge of a scan, or that may lie wholly beyond all of them."""
    edges = {sequence: study.edges.get(sequence, ()) for sequence in study.scans}
    reached = [
        s for s in edges if _contact_mm3(study, s, edges[s], segmentation) > _LEAST_CONTACT_MM3
    ]
    if reached:
        message = (
            f"The tumour reaches the edge of the {', '.join(s.display_name for s in reached)}, so "
            "there may be more of it than the volumes say."
        )
        only = reached[0] if len(reached) == 1 else None
        yield remark(FlagCode.TUMOUR_AT_EDGE, message, Region.WHOLE_TUMOUR, only)
        return
    cut = min(max((edge.area_mm2 for edge in own), default=0) for own in edges.values())
    if cut > (_DEEP_CUT_MM2 if segmentation.box else 0):
        message = "Every scan stops short of the whole brain, so tumour may be missed."
        yield remark(FlagCode.PARTIAL_COVERAGE, message)


def _blank_slices(image: Image, axis: int) -> int:
    strides = strides_of(image.grid, _GAP_STEP_MM)
    strides[axis] = 1
    sample = image.array[tuple(slice(None, None, stride) for stride in strides)]
    counts = np.moveaxis(sample != background(image.array), axis, 0).sum(axis=(1, 2))
    areas = counts * strides.prod() * image.grid.voxel_mm3 / image.grid.spacing[axis]
    wide = np.flatnonzero(areas > _GAP_MM2)
    return int(np.count_nonzero(counts[wide[0] : wide[-1]] == 0)) if wide.size else 0


def _contact_mm3(
    study: Study, sequence: MriSequence, edges: Sequence[Edge], segmentation: Segmentation
) -> float:
    """How much tumour lies at an edge, a short step from where the scan shows nothing."""
    if segmentation.box is None:
        return 0
    scan, tumour = study.scans[sequence].image, segmentation.labels.crop(segmentation.box)
    into_scan = scan.grid.affine @ np.linalg.inv(study.aligned(sequence).grid.affine)
    tumour = Image.from_affine(tumour.array, into_scan @ tumour.grid.affine)
    near = [edge for edge in edges if edge.distances(tumour.grid.corners()).max() > -_NEAR_EDGE_MM]
    if not near:
        return 0
    points, count = tumour.points(), 0
    for edge in near:
        step = _REACH_MM + np.abs(edge.normal @ tumour.grid.affine[:3, :3]).max() / 2
        beyond = points[edge.distances(points) > -_NEAR_EDGE_MM] + step * edge.normal
        indices, inside = scan.grid.voxels_at(beyond)
        shown = scan.array[tuple(indices[inside].T)] != background(scan.array)
        count += len(beyond) - int(np.count_nonzero(shown))
    return count * tumour.grid.voxel_mm3
