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

from gliomaseg.contract import MANUFACTURER, NOTICE, Region
from gliomaseg.contract.report import Diameters, Point, flag_summary, is_lower_bound
from gliomaseg.core.write.dicom import terms
from gliomaseg.core.write.dicom.derivation import Derivation
from gliomaseg.core.write.dicom.elements import derived_uid, item, plain, reference_to
from gliomaseg.core.write.dicom.seg import segment_number

SERIES_NUMBER = 9002
MAX_LESIONS = 5  # and as many enhancing foci; RANO follows no more
_MILLILITRE = Code("ml", "UCUM", "milliliter")
_MILLIMETRE = Code("mm", "UCUM", "millimeter")
_PROCEDURE = Code("25056-3", "LN", "MRI unspecified body region")
_EVALUATIONS = Code("C0034375", "UMLS", "Qualitative Evaluations")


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
    largest = [diameters for _, diameters in _pieces(derivation, region)[:1]]
    return sr.VolumetricROIMeasurementsAndQualitativeEvaluations(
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
            sr.Measurement(codes.SCT.Volume, round(volume, 3), _MILLILITRE),
            *(axis for diameters in largest for axis in _axes(derivation, diameters, drawn=False)),
        ],
    )


def _lesion_groups(derivation: Derivation) -> Iterator[Any]:
    for region, noun in (
        (Region.WHOLE_TUMOUR, "Lesion"),
        (Region.ENHANCING_TUMOUR, "Enhancing focus"),
    ):
        for number, (volume, diameters) in enumerate(_pieces(derivation, region)[:MAX_LESIONS], 1):
            name = f"{noun} {number}"
            yield sr.MeasurementsAndQualitativeEvaluations(
                tracking_identifier=sr.TrackingIdentifier(derivation.uid(name), name),
                finding_type=terms.MODIFIERS.get(region, terms.TYPES[region]),
                finding_sites=[sr.FindingSite(terms.SITE)],
                measurements=[
                    sr.Measurement(codes.SCT.Volume, round(volume, 3), _MILLILITRE),
                    *_axes(derivation, diameters, drawn=True),
                ],
            )


def _pieces(derivation: Derivation, region: Region) -> list[tuple[float, Diameters]]:
    """Volume and diameters of the region's measured pieces, largest first."""
    lesions = derivation.report["lesions"]
    if region is Region.WHOLE_TUMOUR:
        return [(lesion["volumes_ml"][region] or 0.0, lesion["diameters"]) for lesion in lesions]
    if region is Region.TUMOUR_CORE:
        return []
    foci = [
        (f["volume_ml"], f["diameters"]) for lesion in lesions for f in lesion["enhancing_foci"]
    ]
    return sorted(foci, key=lambda focus: -focus[1]["product_mm2"])


def _axes(derivation: Derivation, diameters: Diameters, *, drawn: bool) -> Iterator[sr.Measurement]:
    for name, length, ends in (
        (codes.SCT.LongAxis, diameters["longest_mm"], diameters["longest_ends"]),
        (codes.SCT.ShortAxis, diameters["perpendicular_mm"], diameters["perpendicular_ends"]),
    ):
        # A line can be drawn on an image only if it was measured in the source's own plane.
        lines = (
            [_line(derivation, diameters["slice"], ends)]
            if drawn and diameters["axis"] == 2
            else None
        )
        yield sr.Measurement(name, round(length, 1), _MILLIMETRE, referenced_coordinates=lines)


def _line(derivation: Derivation, index: int, ends: list[Point]) -> sr.CoordinatesForMeasurement:
    frame, grid = derivation.stack.frames[index], derivation.stack.grid
    # SCOORD counts from the first pixel's corner, not its centre (PS3.3 C.18.6).
    points = apply_affine(np.linalg.inv(grid.affine), ends)[:, :2] + 0.5
    image = sr.SourceImageForRegion(
        frame.get("SOPClassUID"),
        frame.get("SOPInstanceUID"),
        [frame.index + 1] if frame.instance.frame_count > 1 else None,
    )
    return sr.CoordinatesForMeasurement("POLYLINE", points.clip(0, grid.shape[:2]), image)


def _remarks(derivation: Derivation) -> sr.ContainerContentItem:
    edited = ["The mask was supplied or edited by the user."] if derivation.report["edited"] else []
    review = [f"{flag_summary(derivation.report)}."] if derivation.report["flags"] else []
    review += (
        ["Each volume is at least what is given."] if is_lower_bound(derivation.report) else []
    )
    container = sr.ContainerContentItem(_EVALUATIONS, False, relationship_type="CONTAINS")
    container.ContentSequence = sr.ContentSequence(
        [
            sr.TextContentItem(codes.DCM.Comment, plain(text, 1024), "CONTAINS")
            for text in (NOTICE, *edited, *review, *derivation.report["warnings"])
        ]
    )
    return container
