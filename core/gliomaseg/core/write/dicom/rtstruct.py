"""The mask as an RT Structure Set (PS3.3 A.19), drawn on the source's own slices."""

from collections.abc import Iterator

import numpy as np
from nibabel.affines import apply_affine
from pydicom.dataset import Dataset
from pydicom.uid import ImplicitVRLittleEndian, RTStructureSetStorage

from gliomaseg.contract import Region
from gliomaseg.core.image import LPS_TO_RAS, region_mask
from gliomaseg.core.write.dicom import terms
from gliomaseg.core.write.dicom.derivation import Derivation
from gliomaseg.core.write.dicom.elements import coded, encode, item, reference_to_frame
from gliomaseg.core.write.dicom.outlines import outlines
from gliomaseg.core.write.findings import Findings

SERIES_NUMBER = 9004
_STUDY_CLASS = "1.2.840.10008.3.1.2.3.1"  # retired, but what planning systems expect here


def rtstruct_files(findings: Findings) -> dict[str, bytes]:
    derivation = Derivation(findings)
    numbered = list(enumerate(findings.segmentation.regions, 1))
    dataset = derivation.new_instance(RTStructureSetStorage, "RTSTRUCT", "contours", SERIES_NUMBER)
    dataset.update(
        item(
            OperatorsName="",
            FrameOfReferenceUID=derivation.frame_of_reference_uid,
            PositionReferenceIndicator="",
            StructureSetLabel="gliomaseg",
            StructureSetName=dataset.SeriesDescription,
            StructureSetDescription=derivation.comments,
            StructureSetDate=dataset.SeriesDate,
            StructureSetTime=dataset.SeriesTime,
            ApprovalStatus="UNAPPROVED",
            ReferencedFrameOfReferenceSequence=[_source(derivation)],
            StructureSetROISequence=[_roi(derivation, *pair) for pair in numbered],
            ROIContourSequence=[_roi_contour(derivation, *pair) for pair in numbered],
            RTROIObservationsSequence=[_observation(*pair) for pair in numbered],
        )
    )
    # Explicit VR would limit a contour to 64 KB of text.
    return {"dicom/rtstruct.dcm": encode(dataset, ImplicitVRLittleEndian)}


def _source(derivation: Derivation) -> Dataset:
    series = item(
        SeriesInstanceUID=derivation.series.uid, ContourImageSequence=derivation.source_instances()
    )
    study = item(
        ReferencedSOPClassUID=_STUDY_CLASS,
        ReferencedSOPInstanceUID=derivation.series.header.StudyInstanceUID,
        RTReferencedSeriesSequence=[series],
    )
    return item(
        FrameOfReferenceUID=derivation.frame_of_reference_uid, RTReferencedStudySequence=[study]
    )


def _roi(derivation: Derivation, number: int, region: Region) -> Dataset:
    return item(
        ROINumber=number,
        ReferencedFrameOfReferenceUID=derivation.frame_of_reference_uid,
        ROIName=region.display_name,
        ROIVolume=f"{derivation.report['volumes_ml'][region]:.3f}",
        ROIGenerationAlgorithm="SEMIAUTOMATIC" if derivation.report["edited"] else "AUTOMATIC",
        ROIGenerationDescription=derivation.author,
    )


def _roi_contour(derivation: Derivation, number: int, region: Region) -> Dataset:
    roi = item(ReferencedROINumber=number, ROIDisplayColor=list(region.colour))
    if contours := list(_contours(derivation, region)):
        roi.ContourSequence = contours
    return roi


def _observation(number: int, region: Region) -> Dataset:
    return item(
        ObservationNumber=number,
        ReferencedROINumber=number,
        SegmentedPropertyCategoryCodeSequence=coded(terms.CATEGORY),
        RTROIIdentificationCodeSequence=coded(terms.TYPES[region]),
        RTROIInterpretedType="",  # which volume is a target is the physician's decision
        ROIInterpreter="",
    )


def _contours(derivation: Derivation, region: Region) -> Iterator[Dataset]:
    segmentation = derivation.findings.segmentation
    if (box := segmentation.box) is None:
        return
    mask = region_mask(segmentation.labels.array[box], region)
    to_patient = LPS_TO_RAS @ derivation.stack.grid.affine
    for index in np.flatnonzero(mask.any(axis=(0, 1))).tolist():
        frame = derivation.stack.frames[box[2].start + index]
        # From the slice's own position, as planning systems match contours to slices closely.
        to_patient[:3, 3] = frame.numbers("ImagePositionPatient")
        for polygon in outlines(mask[:, :, index]):
            pixels = np.insert(polygon + np.array([box[0].start, box[1].start]), 2, 0, axis=1)
            yield item(
                ContourImageSequence=[reference_to_frame(frame)],
                ContourGeometricType="CLOSED_PLANAR",
                NumberOfContourPoints=len(polygon),
                ContourData=apply_affine(to_patient, pixels).round(4).ravel().tolist(),
            )
