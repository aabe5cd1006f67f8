"""Masks in DICOM: a Segmentation (PS3.3 A.51) or an RT Structure Set (A.19)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import highdicom
import numpy as np
from nibabel.affines import apply_affine
from numpy.typing import NDArray
from pydicom import dcmread
from pydicom.dataset import Dataset
from pydicom.uid import DeflatedExplicitVRLittleEndian

from gliomaseg.contract import SourceFile
from gliomaseg.contract.errors import BadLabels, OverLimit, UnsupportedFormat
from gliomaseg.contract.limits import MAX_VOXELS
from gliomaseg.core.image import LPS_TO_RAS, Grid, Mask
from gliomaseg.core.image.geometry import Points
from gliomaseg.core.read.dicom.instance import parsing, transfer_syntax
from gliomaseg.core.read.limits import check_place, check_size
from gliomaseg.core.read.segments import Segment

MAX_BYTES = 512 << 20
_ON_A_SLICE = 0.1  # of the distance between slices


@dataclass(frozen=True)
class DicomMask:
    segments: list[Segment]
    grid: Grid
    frame_of_reference: str
    series_uids: frozenset[str]  # of the images that it was drawn on


def read_dicom_mask(file: SourceFile, grids: Sequence[tuple[str, Grid]]) -> DicomMask:
    """Contours are filled on one of `grids`, each of which comes with its series' UID, if any."""
    with parsing(file.name):
        if file.path.stat().st_size > MAX_BYTES:
            raise OverLimit(f"{file.name} is past the {MAX_BYTES >> 20} MiB of a DICOM mask.")
        if transfer_syntax(file) == DeflatedExplicitVRLittleEndian:  # pydicom inflates unbounded
            raise UnsupportedFormat(f"{file.name} is deflated, which is not read for masks.")
        dataset = dcmread(file.path, force=True)
        if dataset.get("Modality") == "SEG":
            return _segmentation(dataset, file.name)
        if dataset.get("Modality") == "RTSTRUCT":
            return _structure_set(dataset, file.name, grids)
    raise BadLabels(f"{file.name} is DICOM, but neither a SEG nor an RTSTRUCT.")


def _segmentation(dataset: Dataset, name: str) -> DicomMask:
    if dataset.Rows * dataset.Columns * int(dataset.NumberOfFrames) > 4 * MAX_VOXELS:
        raise OverLimit(f"{name} claims more than {4 * MAX_VOXELS:,} voxels, which is the limit.")
    seg = highdicom.seg.Segmentation.from_dataset(dataset, copy=False)
    if (geometry := seg.get_volume_geometry()) is None:
        raise BadLabels(f"The frames of {name} do not form a volume.")
    grid = Grid(tuple(geometry.spatial_shape), LPS_TO_RAS @ geometry.affine)
    check_size(name, grid.shape, grid.spacing.tolist())
    check_place(name, grid)

    def draw(number: int) -> Mask:
        with parsing(name):
            return np.asarray(seg.get_volume(segment_numbers=[number]).array[..., 0] >= 0.5)

    segments = [
        Segment(
            int(one.SegmentNumber),
            (str(one.SegmentLabel), *_meanings(one.get("SegmentedPropertyTypeCodeSequence"))),
            partial(draw, int(one.SegmentNumber)),
        )
        for one in seg.SegmentSequence
        if one.SegmentNumber  # a label map's background is zero
    ]
    sources = frozenset(str(s.SeriesInstanceUID) for s in seg.get("ReferencedSeriesSequence", ()))
    return DicomMask(segments, grid, str(seg.get("FrameOfReferenceUID", "")), sources)


def _meanings(codes: Any) -> list[str]:
    return [str(code.get("CodeMeaning", "")) for code in codes or ()]


def _structure_set(dataset: Dataset, name: str, grids: Sequence[tuple[str, Grid]]) -> DicomMask:
    contours = {
        int(roi.ReferencedROINumber): [
            np.array(contour.ContourData, float).reshape(-1, 3) * LPS_TO_RAS.diagonal()[:3]
            for contour in roi.get("ContourSequence", ())
            if contour.ContourGeometricType.startswith("CLOSED")
        ]
        for roi in dataset.ROIContourSequence
    }
    sources = frozenset(
        str(series.SeriesInstanceUID)
        for frame in dataset.get("ReferencedFrameOfReferenceSequence", ())
        for study in frame.get("RTReferencedStudySequence", ())
        for series in study.get("RTReferencedSeriesSequence", ())
    )
    every = [contour for own in contours.values() for contour in own]
    for _, grid in sorted(grids, key=lambda pair: pair[0] not in sources):
        if (axis := _slice_axis(every, grid)) is not None:
            segments = [
                Segment(
                    number := int(roi.ROINumber),
                    (str(roi.get("ROIName", "")),),
                    partial(_filled, contours.get(number, []), grid, axis),
                )
                for roi in dataset.StructureSetROISequence
            ]
            frame = str(dataset.StructureSetROISequence[0].ReferencedFrameOfReferenceUID)
            return DicomMask(segments, grid, frame, sources)
    raise BadLabels(
        f"The contours of {name} do not lie on the slices of any image that was given with it."
    )


def _slice_axis(contours: list[Points], grid: Grid) -> int | None:
    to_voxels = np.linalg.inv(grid.affine)
    voxels = [apply_affine(to_voxels, contour) for contour in contours]
    for axis in (2, 1, 0):
        slices = [round(points[0, axis]) for points in voxels]
        steps = np.diff(np.unique(slices))
        if (
            all(
                np.abs(points[:, axis] - index).max() < _ON_A_SLICE
                and 0 <= index < grid.shape[axis]
                for points, index in zip(voxels, slices, strict=True)
            )
            and (not steps.size or steps.min() == 1)  # or they were drawn on thicker slices
        ):
            return axis
    return None


def _filled(contours: list[Points], grid: Grid, axis: int) -> Mask:
    """The voxels whose centres lie inside an odd number of contours, so that holes stay open."""
    mask = np.zeros(grid.shape, bool)
    slices, to_voxels = np.moveaxis(mask, axis, 0), np.linalg.inv(grid.affine)
    for contour in contours:
        voxels = apply_affine(to_voxels, contour)
        slices[round(voxels[0, axis])] ^= _inside(np.delete(voxels, axis, 1), slices.shape[1:])
    return mask


def _inside(polygon: NDArray[np.float64], shape: tuple[int, ...]) -> Mask:
    polygon = polygon.round(3)  # decimal text must not decide a vertex that lies on a row
    start, end = polygon, np.roll(polygon, -1, axis=0)
    rows = np.arange(shape[0])[:, None]
    row, edge = np.nonzero((start[:, 0] <= rows) != (end[:, 0] <= rows))
    along = (row - start[edge, 0]) / (end[edge, 0] - start[edge, 0])
    column = np.ceil(start[edge, 1] + along * (end[edge, 1] - start[edge, 1]))
    crossings = np.zeros((shape[0], shape[1] + 1), int)
    np.add.at(crossings, (row, column.clip(0, shape[1]).astype(int)), 1)
    return np.asarray(crossings.cumsum(axis=1)[:, :-1] % 2 == 1)
