"""Volumes and diameters as a TID 1500 measurement report.

Every number has coordinates on an image, as OHIF shows nothing of a report if one lacks them.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from highdicom import sr
from nibabel.affines import apply_affine
from pydicom.dataset import Dataset
from pydicom.sr.codedict import codes
from pydicom.sr.coding import Code
from pydicom.uid import ComprehensiveSRStorage

from gliomaseg.contract import MANUFACTURER, NOTICE, Region
from gliomaseg.contract.anatomy import Structure
from gliomaseg.contract.report import Diameters, Lesion, flag_summary, is_lower_bound
from gliomaseg.core.image import region_mask
from gliomaseg.core.write.dicom import terms
from gliomaseg.core.write.dicom.derivation import Derivation
from gliomaseg.core.write.dicom.elements import derived_uid, item, plain, reference_to
from gliomaseg.core.write.dicom.seg import segment_number

SERIES_NUMBER = 9002
MAX_LESIONS = 5  # and as many enhancing foci; RANO follows no more
# How far up its region a point lies: off the middle, where the lines and their labels are.
_POINT_AT = dict(zip(Region, (0.1, 0.3, 0.8), strict=True))
_MILLILITRE = Code("ml", "UCUM", "milliliter")
_MILLIMETRE = Code("mm", "UCUM", "millimeter")
_PROCEDURE = Code("25056-3", "LN", "MRI unspecified body region")
_EVALUATIONS = Code("C0034375", "UMLS", "Qualitative Evaluations")


class _Piece(NamedTuple):
    volume_ml: float
    diameters: Diameters
    lesion: Lesion  # that it is, or lies in


def make_sr(derivation: Derivation, seg: Dataset) -> Dataset:
    regions = derivation.findings.segmentation.regions
    (root,) = sr.MeasurementReport(
        observation_context=_observer(derivation),
        procedure_reported=_PROCEDURE,
        imaging_measurements=[
            *(_region_group(derivation, seg, region) for region in regions),
            *_lesion_groups(derivation),
        ],
        title=codes.DCM.ImagingMeasurementReport,
    )
    root.ContentSequence.append(_remarks(derivation))
    evidence = {
        derivation.series.uid: derivation.source_instances(),
        seg.SeriesInstanceUID: [reference_to(seg)],
    }
    document = derivation.new_instance(ComprehensiveSRStorage, "SR", "report", SERIES_NUMBER)
    document.update(root)
    document.update(
        item(
            CompletionFlag="COMPLETE",
            VerificationFlag="UNVERIFIED",
            PreliminaryFlag="PRELIMINARY",
            PerformedProcedureCodeSequence=[],
            ReferencedPerformedProcedureStepSequence=[],
            CurrentRequestedProcedureEvidenceSequence=[
                item(
                    StudyInstanceUID=document.StudyInstanceUID,
                    ReferencedSeriesSequence=[
                        item(SeriesInstanceUID=uid, ReferencedSOPSequence=instances)
                        for uid, instances in evidence.items()
                    ],
                )
            ],
        )
    )
    return document


def _observer(derivation: Derivation) -> sr.ObservationContext:
    model = derivation.model
    device = sr.DeviceObserverIdentifyingAttributes(
        uid=derived_uid(model["hash"] if model else MANUFACTURER),
        name=MANUFACTURER,
        manufacturer_name=MANUFACTURER,
        model_name=model["id"] if model else None,
        serial_number=model["hash"] if model else None,
    )
    return sr.ObservationContext(
        observer_device_context=sr.ObserverContext(codes.DCM.Device, device)
    )


def _region_group(derivation: Derivation, seg: Dataset, region: Region) -> Any:
    """A segment's volume, with the diameters of its largest lesion or focus."""
    volume, model = derivation.report["volumes_ml"][region] or 0.0, derivation.model
    largest = [piece.diameters for piece in _pieces(derivation, region)[:1]]
    group = sr.VolumetricROIMeasurementsAndQualitativeEvaluations(
        tracking_identifier=sr.TrackingIdentifier(derivation.uid(region), region.display_name),
        referenced_segment=sr.ReferencedSegment(
            seg.SOPClassUID,
            seg.SOPInstanceUID,
            segment_number(derivation, region),
            source_series=sr.SourceSeriesForSegmentation(derivation.series.uid),
        ),
        finding_type=terms.MODIFIERS.get(region, terms.TYPES[region]),
        finding_sites=[sr.FindingSite(terms.SITE)],
        algorithm_id=sr.AlgorithmIdentification(model["id"], model["hash"], derivation.credit)
        if model
        else None,
        measurements=[
            _volume(volume),
            *(axis for diameters in largest for axis in _axes(derivation, diameters, drawn=False)),
        ],
    )
    return _for_ohif(
        group, region.display_name, _mark(derivation, "POINT", _voxel_in(derivation, region))
    )


def _for_ohif(group: Any, name: str, mark: list[sr.CoordinatesForMeasurement]) -> Any:
    """Numbers without coordinates get `mark`, which TID 1411 allows by being extensible.

    OHIF labels a mark with its group's comments, and not with its tracking identifier.
    """
    for one in group[0].ContentSequence:
        if one.ValueType == "NUM" and "ContentSequence" not in one:
            one.ContentSequence = sr.ContentSequence(mark)
    group[0].ContentSequence.append(sr.TextContentItem(codes.DCM.Comment, name, "CONTAINS"))
    return group


def _lesion_groups(derivation: Derivation) -> Iterator[Any]:
    for region, noun in (
        (Region.WHOLE_TUMOUR, "Lesion"),
        (Region.ENHANCING_TUMOUR, "Enhancing focus"),
    ):
        for number, piece in enumerate(_pieces(derivation, region)[:MAX_LESIONS], 1):
            name, diameters = f"{noun} {number}", piece.diameters
            # A line can be drawn on an image only if it was measured in the source's own plane.
            drawn = diameters["axis"] == 2
            ends = _voxels(derivation, diameters["longest_ends"])
            mark = ("POLYLINE", ends) if drawn else ("POINT", ends.mean(axis=0, keepdims=True))
            group = sr.MeasurementsAndQualitativeEvaluations(
                tracking_identifier=sr.TrackingIdentifier(derivation.uid(name), name),
                finding_type=terms.MODIFIERS.get(region, terms.TYPES[region]),
                finding_sites=[_site(piece.lesion)],
                measurements=[
                    _volume(piece.volume_ml),
                    *_axes(derivation, diameters, drawn=drawn),
                ],
            )
            yield _for_ohif(group, name, _mark(derivation, *mark))


def _site(lesion: Lesion) -> sr.FindingSite:
    site = terms.SITE
    if where := lesion["location"]:
        structures = map(Structure, where["shares"])
        site = terms.SITES[next(one for one in structures if one.lobe == where["lobe"])]
    return sr.FindingSite(site, terms.LATERALITIES.get(lesion["side"] or ""))


def _pieces(derivation: Derivation, region: Region) -> list[_Piece]:
    """The region's measured pieces, largest first."""
    lesions = derivation.report["lesions"]
    if region is Region.WHOLE_TUMOUR:
        return [_Piece(one["volumes_ml"][region] or 0.0, one["diameters"], one) for one in lesions]
    if region is Region.TUMOUR_CORE:
        return []
    foci = [
        _Piece(focus["volume_ml"], focus["diameters"], lesion)
        for lesion in lesions
        for focus in lesion["enhancing_foci"]
    ]
    return sorted(foci, key=lambda focus: -focus.diameters["product_mm2"])


def _volume(ml: float) -> sr.Measurement:
    return sr.Measurement(codes.SCT.Volume, round(ml, 3), _MILLILITRE)


def _axes(derivation: Derivation, diameters: Diameters, *, drawn: bool) -> Iterator[sr.Measurement]:
    for name, length, ends in (
        (codes.SCT.LongAxis, diameters["longest_mm"], diameters["longest_ends"]),
        (codes.SCT.ShortAxis, diameters["perpendicular_mm"], diameters["perpendicular_ends"]),
    ):
        line = _mark(derivation, "POLYLINE", _voxels(derivation, ends)) if drawn else None
        yield sr.Measurement(name, round(length, 1), _MILLIMETRE, referenced_coordinates=line)


def _voxels(derivation: Derivation, points: Any) -> Any:
    return apply_affine(np.linalg.inv(derivation.stack.grid.affine), points)


def _voxel_in(derivation: Derivation, region: Region) -> Any:
    """One of the region's. For an empty one, a corner outside the head."""
    segmentation = derivation.findings.segmentation
    box = segmentation.box or (slice(0, 0),) * 3
    inside = region_mask(segmentation.labels.array[box], region)
    if not inside.any():
        return np.array([[0, 0, list(Region).index(region)]])
    voxels = np.argwhere(inside.T)[:, ::-1] + [span.start for span in box]
    return voxels[[int(_POINT_AT[region] * len(voxels))]]


def _mark(derivation: Derivation, graphic: str, voxels: Any) -> list[sr.CoordinatesForMeasurement]:
    shape = derivation.stack.grid.shape
    frame = derivation.stack.frames[round(voxels[0, 2].clip(0, shape[2] - 1))]
    image = sr.SourceImageForRegion(
        frame.get("SOPClassUID"),
        frame.get("SOPInstanceUID"),
        [frame.index + 1] if frame.instance.frame_count > 1 else None,
    )
    # SCOORD counts from the first pixel's corner, not its centre (PS3.3 C.18.6).
    return [sr.CoordinatesForMeasurement(graphic, (voxels[:, :2] + 0.5).clip(0, shape[:2]), image)]


def _remarks(derivation: Derivation) -> sr.ContainerContentItem:
    edited = ["The mask was supplied or edited by the user."] if derivation.report["edited"] else []
    review = [f"{flag_summary(derivation.report)}."] if derivation.report["flags"] else []
    review += (
        ["Each volume is at least what is given."] if is_lower_bound(derivation.report) else []
    )
    impression = derivation.report["impression"].replace("×", "x")
    container = sr.ContainerContentItem(_EVALUATIONS, False, relationship_type="CONTAINS")
    container.ContentSequence = sr.ContentSequence(
        [
            sr.TextContentItem(codes.DCM.Comment, plain(text, 1024), "CONTAINS")
            for text in (NOTICE, impression, *edited, *review, *derivation.report["warnings"])
        ]
    )
    return container
