"""The mask as an RT Structure Set (PS3.3 A.19), drawn on the source's own slices."""

from collections.abc import Iterator

import numpy as np
from nibabel.affines import apply_affine
from pydicom.dataset import Dataset
from pydicom.uid import ImplicitVRLittleEndian, RTStructureSetStorage

from gliomaseg.core.anatomy import Region
from gliomaseg.core.dicom import terms
from gliomaseg.core.dicom.outlines import outlines
from gliomaseg.core.dicom.stack import LPS_TO_RAS
from gliomaseg.core.dicom.subject import Subject, coded, encode, item, reference_to_frame
from gliomaseg.core.findings import Findings
from gliomaseg.core.report import NOTICE
from gliomaseg.core.segmentation import region_mask

SERIES_NUMBER = 9004
_STUDY_CLASS = "1.2.840.10008.3.1.2.3.1"  # retired, but what planning systems expect here


def rtstruct_files(findings: Findings) -> dict[str, bytes]:
    subject = Subject(findings)
    numbered = list(enumerate(findings.segmentation.regions, 1))
    dataset = subject.new_instance(RTStructureSetStorage, "RTSTRUCT", "contours", SERIES_NUMBER)
    dataset.update(
        item(
            OperatorsName="",
            FrameOfReferenceUID=subject.frame_of_reference_uid,
            PositionReferenceIndicator="",
            StructureSetLabel="gliomaseg",
            StructureSetName=dataset.SeriesDescription,
            StructureSetDescription=NOTICE,
            StructureSetDate=dataset.SeriesDate,
            StructureSetTime=dataset.SeriesTime,
            ApprovalStatus="UNAPPROVED",
            ReferencedFrameOfReferenceSequence=[_source(subject)],
            StructureSetROISequence=[_roi(subject, *pair) for pair in numbered],
            ROIContourSequence=[_roi_contour(subject, *pair) for pair in numbered],
            RTROIObservationsSequence=[_observation(*pair) for pair in numbered],
        )
    )
    # Explicit VR would limit a contour to 64 KB of text.
    return {"dicom/rtstruct.dcm": encode(dataset, ImplicitVRLittleEndian)}


def _source(subject: Subject) -> Dataset:
    series = item(
        SeriesInstanceUID=subject.series.uid, ContourImageSequence=subject.source_instances()
    )
    study = item(
        ReferencedSOPClassUID=_STUDY_CLASS,
        ReferencedSOPInstanceUID=subject.series.header.StudyInstanceUID,
        RTReferencedSeriesSequence=[series],
    )
    return item(
        FrameOfReferenceUID=subject.frame_of_reference_uid, RTReferencedStudySequence=[study]
    )


def _roi(subject: Subject, number: int, region: Region) -> Dataset:
    return item(
        ROINumber=number,
        ReferencedFrameOfReferenceUID=subject.frame_of_reference_uid,
        ROIName=region.display_name,
        ROIVolume=f"{subject.report.volumes_ml[region]:.3f}",
        ROIGenerationAlgorithm="SEMIAUTOMATIC" if subject.report.edited else "AUTOMATIC",
        ROIGenerationDescription=subject.model_name,
    )


def _roi_contour(subject: Subject, number: int, region: Region) -> Dataset:
    roi = item(ReferencedROINumber=number, ROIDisplayColor=list(region.colour))
    if contours := list(_contours(subject, region)):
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


def _contours(subject: Subject, region: Region) -> Iterator[Dataset]:
    segmentation = subject.findings.segmentation
    if (box := segmentation.box) is None:
        return
    mask = region_mask(segmentation.labels.array[box], region)
    to_patient = LPS_TO_RAS @ subject.stack.grid.affine
    for index in np.flatnonzero(mask.any(axis=(0, 1))).tolist():
        frame = subject.stack.frames[box[2].start + index]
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
