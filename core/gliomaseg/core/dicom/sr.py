"""Volumes and diameters as a TID 1500 measurement report."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from highdicom import sr
from nibabel.affines import apply_affine
from pydicom.dataset import Dataset
from pydicom.sr.codedict import codes
from pydicom.sr.coding import Code
from pydicom.uid import ComprehensiveSRStorage

from gliomaseg.core.anatomy import Region
from gliomaseg.core.diameters import Diameters, Point
from gliomaseg.core.dicom import terms
from gliomaseg.core.dicom.provenance import MANUFACTURER, derived_uid
from gliomaseg.core.dicom.seg import segment_number
from gliomaseg.core.dicom.subject import Subject, item, plain, reference_to
from gliomaseg.core.report import NOTICE

SERIES_NUMBER = 9002
MAX_LESIONS = 5  # and as many enhancing foci; RANO follows no more
_MILLILITRE = Code("ml", "UCUM", "milliliter")
_MILLIMETRE = Code("mm", "UCUM", "millimeter")
_PROCEDURE = Code("25056-3", "LN", "MRI unspecified body region")
_EVALUATIONS = Code("C0034375", "UMLS", "Qualitative Evaluations")


def make_sr(subject: Subject, seg: Dataset) -> Dataset:
    regions = subject.findings.segmentation.regions
    (root,) = sr.MeasurementReport(
        observation_context=_observer(subject),
        procedure_reported=_PROCEDURE,
        imaging_measurements=[
            *(_region_group(subject, seg, region) for region in regions),
            *_lesion_groups(subject),
        ],
        title=codes.DCM.ImagingMeasurementReport,
    )
    root.ContentSequence.append(_remarks(subject))
    evidence = {
        subject.series.uid: subject.source_instances(),
        seg.SeriesInstanceUID: [reference_to(seg)],
    }
    document = subject.new_instance(ComprehensiveSRStorage, "SR", "report", SERIES_NUMBER)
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


def _observer(subject: Subject) -> sr.ObservationContext:
    device = sr.DeviceObserverIdentifyingAttributes(
        uid=derived_uid(subject.report.model.hash),
        name=MANUFACTURER,
        manufacturer_name=MANUFACTURER,
        model_name=subject.model_name,
        serial_number=subject.report.model.hash,
    )
    return sr.ObservationContext(
        observer_device_context=sr.ObserverContext(codes.DCM.Device, device)
    )


def _region_group(subject: Subject, seg: Dataset, region: Region) -> Any:
    """A segment's volume, with the diameters of its largest lesion or focus."""
    volume = subject.report.volumes_ml[region] or 0.0
    largest = [diameters for _, diameters in _pieces(subject, region)[:1]]
    return sr.VolumetricROIMeasurementsAndQualitativeEvaluations(
        tracking_identifier=sr.TrackingIdentifier(subject.uid(region), region.display_name),
        referenced_segment=sr.ReferencedSegment(
            seg.SOPClassUID,
            seg.SOPInstanceUID,
            segment_number(subject, region),
            source_series=sr.SourceSeriesForSegmentation(subject.series.uid),
        ),
        finding_type=terms.MODIFIERS.get(region, terms.TYPES[region]),
        finding_sites=[sr.FindingSite(terms.SITE)],
        algorithm_id=sr.AlgorithmIdentification(subject.model_name, subject.report.model.hash),
        measurements=[
            sr.Measurement(codes.SCT.Volume, round(volume, 3), _MILLILITRE),
            *(axis for diameters in largest for axis in _axes(subject, diameters, drawn=False)),
        ],
    )


def _lesion_groups(subject: Subject) -> Iterator[Any]:
    for region, noun in (
        (Region.WHOLE_TUMOUR, "Lesion"),
        (Region.ENHANCING_TUMOUR, "Enhancing focus"),
    ):
        for number, (volume, diameters) in enumerate(_pieces(subject, region)[:MAX_LESIONS], 1):
            name = f"{noun} {number}"
            yield sr.MeasurementsAndQualitativeEvaluations(
                tracking_identifier=sr.TrackingIdentifier(subject.uid(name), name),
                finding_type=terms.MODIFIERS.get(region, terms.TYPES[region]),
                finding_sites=[sr.FindingSite(terms.SITE)],
                measurements=[
                    sr.Measurement(codes.SCT.Volume, round(volume, 3), _MILLILITRE),
                    *_axes(subject, diameters, drawn=True),
                ],
            )


def _pieces(subject: Subject, region: Region) -> list[tuple[float, Diameters]]:
    """Volume and diameters of the region's measured pieces, largest first."""
    lesions = subject.report.lesions
    if region is Region.WHOLE_TUMOUR:
        return [(lesion.volumes_ml[region] or 0.0, lesion.diameters) for lesion in lesions]
    if region is Region.TUMOUR_CORE:
        return []
    foci = [(f.volume_ml, f.diameters) for lesion in lesions for f in lesion.enhancing_foci]
    return sorted(foci, key=lambda focus: -focus[1].product_mm2)


def _axes(subject: Subject, diameters: Diameters, *, drawn: bool) -> Iterator[sr.Measurement]:
    for name, length, ends in (
        (codes.SCT.LongAxis, diameters.longest_mm, diameters.longest_ends),
        (codes.SCT.ShortAxis, diameters.perpendicular_mm, diameters.perpendicular_ends),
    ):
        # A line can be drawn on an image only if it was measured in the source's own plane.
        lines = [_line(subject, diameters.slice, ends)] if drawn and diameters.axis == 2 else None
        yield sr.Measurement(name, round(length, 1), _MILLIMETRE, referenced_coordinates=lines)


def _line(subject: Subject, index: int, ends: tuple[Point, Point]) -> sr.CoordinatesForMeasurement:
    frame, grid = subject.stack.frames[index], subject.stack.grid
    # SCOORD counts from the first pixel's corner, not its centre (PS3.3 C.18.6).
    points = apply_affine(np.linalg.inv(grid.affine), ends)[:, :2] + 0.5
    image = sr.SourceImageForRegion(
        frame.get("SOPClassUID"),
        frame.get("SOPInstanceUID"),
        [frame.index + 1] if frame.instance.frame_count > 1 else None,
    )
    return sr.CoordinatesForMeasurement("POLYLINE", points.clip(0, grid.shape[:2]), image)


def _remarks(subject: Subject) -> sr.ContainerContentItem:
    edited = ["The mask was supplied or edited by the user."] if subject.report.edited else []
    review = ["This mask is in doubt; review it."] if subject.report.needs_review else []
    container = sr.ContainerContentItem(_EVALUATIONS, False, relationship_type="CONTAINS")
    container.ContentSequence = sr.ContentSequence(
        [
            sr.TextContentItem(codes.DCM.Comment, plain(text, 1024), "CONTAINS")
            for text in (NOTICE, *edited, *review, *subject.report.warnings)
        ]
    )
    return container
