"""The mask as a binary DICOM Segmentation (PS3.3 A.51), frame for frame on its source.

Every segment has every slice, in the source's own orientation: viewers have been reported to
misplace reoriented grids and those with empty frames left out. highdicom's constructor is not
used, as it needs complete headers and puts a one-word patient name into a warning.
"""

from collections.abc import Iterator
from itertools import chain

import numpy as np
from highdicom.color import CIELabColor
from pydicom.dataelem import DataElement
from pydicom.dataset import Dataset
from pydicom.uid import SegmentationStorage

from gliomaseg.contract import Region
from gliomaseg.contract.report import flag_summary
from gliomaseg.core.image import Segmentation
from gliomaseg.core.read.dicom import Frame
from gliomaseg.core.write.dicom import terms
from gliomaseg.core.write.dicom.derivation import GIVEN_MASK, Derivation
from gliomaseg.core.write.dicom.elements import (
    coded,
    decimals,
    encode,
    encoded_elements,
    encoded_sequence,
    item,
    reference_to_frame,
)

SERIES_NUMBER = 9001
_CAVITY_RGB = (204, 121, 167)
# Pairs of the attribute and its functional group: segment number, then position.
_DIMENSIONS = ((0x0062_000B, 0x0062_000A), (0x0020_0032, 0x0020_9113))


def make_seg(derivation: Derivation) -> Dataset:
    """Without its frames, which `encode_seg` adds."""
    segmentation, frames = derivation.findings.segmentation, derivation.stack.frames
    segments = [_region_segment(derivation, region) for region in segmentation.regions]
    if segmentation.has_cavity:
        segments.append(_segment(derivation, len(segments) + 1, terms.CAVITY.meaning, _CAVITY_RGB))
        segments[-1].SegmentedPropertyTypeCodeSequence = coded(terms.CAVITY)
    organisation = derivation.uid("dimensions")
    seg = derivation.new_instance(SegmentationStorage, "SEG", "SEG", SERIES_NUMBER)
    seg.update(
        item(
            ImageType=["DERIVED", "PRIMARY"],
            BodyPartExamined="BRAIN",
            ContentLabel="GLIOMASEG",
            ContentDescription=seg.SeriesDescription,
            ContentCreatorName="",
            ContentQualification="RESEARCH",
            ImageComments=derivation.comments,
            FrameOfReferenceUID=derivation.frame_of_reference_uid,
            PositionReferenceIndicator="",
            ReferencedSeriesSequence=[
                item(
                    SeriesInstanceUID=derivation.series.uid,
                    ReferencedInstanceSequence=derivation.source_instances(),
                )
            ],
            SegmentationType="BINARY",
            SegmentsOverlap="YES",
            SegmentSequence=segments,
            DimensionOrganizationSequence=[item(DimensionOrganizationUID=organisation)],
            DimensionIndexSequence=[
                item(
                    DimensionOrganizationUID=organisation,
                    DimensionIndexPointer=attribute,
                    FunctionalGroupPointer=group,
                )
                for attribute, group in _DIMENSIONS
            ],
            SharedFunctionalGroupsSequence=[_shared_groups(derivation)],
            NumberOfFrames=len(frames) * len(segments),
            Columns=segmentation.grid.shape[0],
            Rows=segmentation.grid.shape[1],
            SamplesPerPixel=1,
            PhotometricInterpretation="MONOCHROME2",
            BitsAllocated=1,
            BitsStored=1,
            HighBit=0,
            PixelRepresentation=0,
            **_lossiness(derivation),
        )
    )
    return seg


def encode_seg(derivation: Derivation, seg: Dataset) -> bytes:
    """The file: `make_seg`'s data set, and then its frames, whose two tags come last."""
    groups = _frame_groups(derivation.stack.frames, len(seg.SegmentSequence))
    pixels = DataElement("PixelData", "OB", _packed(derivation.findings.segmentation))
    return b"".join(
        (
            encode(seg),
            encoded_sequence("PerFrameFunctionalGroupsSequence", *groups),
            encoded_elements([pixels]),
        )
    )


def segment_number(derivation: Derivation, region: Region) -> int:
    return derivation.findings.segmentation.regions.index(region) + 1


def _region_segment(derivation: Derivation, region: Region) -> Dataset:
    modifiers = {}
    if modifier := terms.MODIFIERS.get(region):
        modifiers["SegmentedPropertyTypeModifierCodeSequence"] = coded(modifier)
    number, is_empty = (
        segment_number(derivation, region),
        not derivation.report["volumes_ml"][region],
    )
    segment = _segment(derivation, number, region.display_name, region.colour, is_empty)
    segment.SegmentedPropertyTypeCodeSequence = coded(terms.TYPES[region], **modifiers)
    segment.TrackingID, segment.TrackingUID = region.display_name, derivation.uid(region)
    return segment


def _segment(
    derivation: Derivation,
    number: int,
    name: str,
    rgb: tuple[int, int, int],
    is_empty: bool = False,
) -> Dataset:
    model = derivation.model
    origin = "Found by the model" if model else GIVEN_MASK
    description = ["None found" if is_empty else origin, flag_summary(derivation.report)]
    segment = item(
        SegmentNumber=number,
        SegmentLabel=name,
        SegmentDescription=". ".join(filter(None, description)),
        SegmentAlgorithmType="AUTOMATIC" if model else "SEMIAUTOMATIC",
        SegmentAlgorithmName=derivation.author,
        SegmentedPropertyCategoryCodeSequence=coded(terms.CATEGORY),
        AnatomicRegionSequence=coded(terms.SITE),
        RecommendedDisplayCIELabValue=list(CIELabColor.from_rgb(*rgb).value),
    )
    if model:
        segment.SegmentationAlgorithmIdentificationSequence = [
            item(
                AlgorithmFamilyCodeSequence=coded(terms.ALGORITHM_FAMILY),
                AlgorithmName=model["id"],
                AlgorithmVersion=model["hash"],
            )
        ]
    return segment


def _lossiness(derivation: Derivation) -> dict[str, object]:
    """Each lossy step of each source series (PS3.3 C.8.20.2.2)."""
    used = [scan.series for scan in derivation.findings.study.scans.values() if scan.series]
    lossy = [series for series in used if series.circumstances.is_lossy]
    steps = dict.fromkeys(step for series in lossy for step in series.lossy_steps)
    attributes: dict[str, object] = {"LossyImageCompression": "01" if lossy else "00"}
    if steps:
        attributes["LossyImageCompressionMethod"] = [method for method, _ in steps]
        attributes["LossyImageCompressionRatio"] = decimals(ratio for _, ratio in steps)
    return attributes


def _shared_groups(derivation: Derivation) -> Dataset:
    first = derivation.stack.frames[0]
    step = decimals([round(derivation.stack.grid.spacing[2], 6)])
    measures = item(
        PixelSpacing=decimals(first.numbers("PixelSpacing")),
        # Not the source's thickness: some readers take this for the step, and voxels leave no gap.
        SliceThickness=step,
        SpacingBetweenSlices=step,
    )
    orientation = item(ImageOrientationPatient=decimals(first.numbers("ImageOrientationPatient")))
    return item(PixelMeasuresSequence=[measures], PlaneOrientationSequence=[orientation])


def _frame_groups(frames: tuple[Frame, ...], segment_count: int) -> Iterator[bytes]:
    """Segment by segment, slice by slice. As data sets they would take five times as long."""

    def macro(keyword: str, attribute: str, vr: str, value: object) -> bytes:
        return encoded_sequence(keyword, encoded_elements([DataElement(attribute, vr, value)]))

    purpose = encoded_elements(
        item(
            SpatialLocationsPreserved="YES",
            PurposeOfReferenceCodeSequence=coded(terms.SOURCE_IMAGE),
        )
    )
    how = encoded_elements(item(DerivationCodeSequence=coded(terms.SEGMENTATION)))
    slices = []
    for frame in frames:
        source = encoded_elements(reference_to_frame(frame)) + purpose
        derived = encoded_sequence("SourceImageSequence", source) + how
        position = decimals(frame.numbers("ImagePositionPatient"))
        slices.append(
            (
                encoded_sequence("DerivationImageSequence", derived),
                macro("PlanePositionSequence", "ImagePositionPatient", "DS", position),
            )
        )
    for number in range(1, segment_count + 1):
        segment = macro("SegmentIdentificationSequence", "ReferencedSegmentNumber", "US", number)
        for index, (derived, placed) in enumerate(slices, 1):
            content = macro("FrameContentSequence", "DimensionIndexValues", "UL", [number, index])
            yield derived + content + placed + segment  # in the order of their tags


def _packed(segmentation: Segmentation) -> bytes:
    """One bit a pixel, with no padding between frames or segments (PS3.5 8.1.1)."""
    pieces, left_over = [], np.zeros(0, bool)
    cavity = [segmentation.cavity] if segmentation.has_cavity else []
    for mask in chain(map(segmentation.mask, segmentation.regions), cavity):
        bits = np.ravel(np.asarray(mask), order="F")
        bits = np.concatenate([left_over, bits]) if left_over.size else bits
        whole = bits.size - bits.size % 8
        pieces.append(np.packbits(bits[:whole], bitorder="little").tobytes())
        left_over = bits[whole:]
    content = b"".join([*pieces, np.packbits(left_over, bitorder="little").tobytes()])
    return content + b"\0" * (len(content) % 2)
