"""One DICOM file: its header and its frames, parsed no further than is needed."""

import io
import itertools
import math
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any, BinaryIO

from pydicom import config
from pydicom.dataset import Dataset
from pydicom.filereader import read_dataset, read_preamble
from pydicom.multival import MultiValue
from pydicom.tag import BaseTag, Tag
from pydicom.uid import (
    UID,
    DeflatedExplicitVRLittleEndian,
    ExplicitVRBigEndian,
    ImplicitVRLittleEndian,
)

from gliomaseg.contract import GliomasegError, SourceFile
from gliomaseg.contract.errors import UnreadableFile

# Scanners and anonymisers bend the rules on values, and pydicom's warnings would log those values.
config.settings.reading_validation_mode = config.IGNORE

_MAX_META_BYTES = 4096
_MAX_TOP_LEVEL_BYTES = 4 << 20
_MAX_HEADER_BYTES = 32 << 20  # with the functional groups
_MAX_VALUE_BYTES = 16 << 10  # longer ones, such as private blobs, are not kept
_MAX_ELEMENTS = 5000
_MAX_ITEMS = 100_000  # an enhanced image has about twenty a frame, and each takes a kilobyte parsed
_FUNCTIONAL_GROUPS = 0x5200_9229
_PIXEL_DATA = 0x7FE0_0010
# All that is kept of each file, so that a study of many thousands stays small.
_SUMMARY_TAGS: list[BaseTag | int] = [
    Tag(keyword)
    for keyword in (
        *("PatientID", "PatientName", "StudyInstanceUID", "SeriesInstanceUID", "Manufacturer"),
        *("SOPClassUID", "SOPInstanceUID", "Modality", "ImageType", "EchoTime", "NumberOfFrames"),
        *("ImagePositionPatient", "ImageOrientationPatient", "PixelSpacing", "Rows", "Columns"),
        *("SamplesPerPixel", "PhotometricInterpretation", "BitsAllocated", "BitsStored"),
        *("SliceThickness", "PixelRepresentation", "RescaleSlope", "RescaleIntercept"),
        *("FrameOfReferenceUID", "PixelPaddingValue", "PixelPaddingRangeLimit", "StudyDate"),
        *("AcquisitionNumber", "TemporalPositionIdentifier", "DiffusionBValue", "InstanceNumber"),
    )
]
# The functional groups in which enhanced images keep what classic ones have at the top.
_MACRO_OF = {
    "ImagePositionPatient": "PlanePositionSequence",
    "ImageOrientationPatient": "PlaneOrientationSequence",
    "PixelSpacing": "PixelMeasuresSequence",
    "SliceThickness": "PixelMeasuresSequence",
    "RescaleSlope": "PixelValueTransformationSequence",
    "RescaleIntercept": "PixelValueTransformationSequence",
    "FrameType": "MRImageFrameTypeSequence",
    "ComplexImageComponent": "MRImageFrameTypeSequence",
    "AcquisitionContrast": "MRImageFrameTypeSequence",
    "EffectiveEchoTime": "MREchoSequence",
    "RepetitionTime": "MRTimingAndRelatedParametersSequence",
    "FlipAngle": "MRTimingAndRelatedParametersSequence",
    "InversionTimes": "MRModifierSequence",
    "DiffusionBValue": "MRDiffusionSequence",
    "ContrastBolusAgentAdministered": "ContrastBolusUsageSequence",
    "TemporalPositionIndex": "FrameContentSequence",
}
# A Legacy Converted image keeps its sources' other attributes here (PS3.3 C.7.6.16.2.25).
_UNASSIGNED = (
    "UnassignedPerFrameConvertedAttributesSequence",
    "UnassignedSharedConvertedAttributesSequence",
)
_CLASSIC_ACQUISITION = (
    *("EchoTime", "InversionTime", "ScanningSequence", "SequenceName", "MRAcquisitionType"),
    "ContrastBolusAgent",
)
FRAME_KEYWORDS = (*_MACRO_OF, *_CLASSIC_ACQUISITION)


@contextmanager
def parsing(subject: str) -> Iterator[None]:
    """Report any failure as damage to `subject`. pydicom raises many types, and at first use."""
    try:
        yield
    except (GliomasegError, MemoryError):
        raise
    except Exception as error:
        raise UnreadableFile(f"{subject} is truncated or damaged.") from error


@dataclass(frozen=True, eq=False)
class Instance:
    file: SourceFile
    syntax: UID
    start: int  # of the data set in the file
    summary: Dataset
    classic_pixels_at: int | None  # within the data set, if no functional groups come first

    @classmethod
    def read(cls, file: SourceFile) -> "Instance | None":
        """None for an object that is no image, such as a DICOMDIR, a report or a segmentation."""
        with parsing(file.name), file.path.open("rb") as stream:
            meta = _read_meta(stream)
            if _is_no_image(meta.get("MediaStorageSOPClassUID")):
                return None
            syntax = UID(meta.get("TransferSyntaxUID") or ImplicitVRLittleEndian)
            start = stream.tell()
            summary, pixels_at = _parse(stream, syntax, _FUNCTIONAL_GROUPS, _SUMMARY_TAGS)
            if _is_no_image(summary.get("SOPClassUID")):
                return None
        return cls(file, syntax, start, summary, pixels_at)

    def top_level(self) -> Dataset:
        """A new copy of the header up to the functional groups, which are slow to parse."""
        return self._parse_until(_FUNCTIONAL_GROUPS)[0]

    @cached_property
    def _whole(self) -> tuple[Dataset, int | None]:
        return self._parse_until(_PIXEL_DATA)

    def _parse_until(self, tag: int) -> tuple[Dataset, int | None]:
        with parsing(self.file.name), self.file.path.open("rb") as stream:
            stream.seek(self.start)
            return _parse(stream, self.syntax, tag, None)

    @cached_property
    def frame_count(self) -> int:
        return max(int(self.summary.get("NumberOfFrames") or 1), 1)

    @cached_property
    def frames(self) -> list["Frame"]:
        if self.classic_pixels_at is not None and self.frame_count == 1:
            return [Frame(self, 0, ())]
        header, pixels_at = self._whole
        if pixels_at is None:
            raise EOFError("no pixel data")
        shared = list(header.get("SharedFunctionalGroupsSequence") or [])[:1]
        own = list(header.get("PerFrameFunctionalGroupsSequence") or [])
        return [Frame(self, i, (*own[i : i + 1], *shared)) for i in range(self.frame_count)]

    def pixel_element(self, size: int) -> bytes:
        """At most `size` bytes from the start of the pixel data's tag."""
        offset = self.classic_pixels_at or self._whole[1]
        if offset is None:
            return b""
        with self.file.path.open("rb") as stream:
            stream.seek(self.start)
            return _data_set_bytes(stream, self.syntax, offset, size)


@dataclass(frozen=True, eq=False)
class Frame:
    instance: Instance
    index: int
    groups: tuple[Dataset, ...]  # functional groups: its own, then the shared ones

    def get(self, keyword: str) -> Any:
        """An attribute's value, wherever this kind of image keeps it."""
        for group in self.groups:
            for macro in filter(None, (_MACRO_OF.get(keyword), *_UNASSIGNED)):
                if (items := group.get(macro)) and keyword in items[0]:
                    return items[0].get(keyword)
        return self.instance.summary.get(keyword)

    def numbers(self, keyword: str) -> tuple[float, ...]:
        try:
            return numbers(self.get(keyword))
        except ValueError:
            raise UnreadableFile(f"{self.instance.file.name} has an invalid {keyword}.") from None


def values(value: Any) -> list[Any]:
    """An attribute's values as a list, be they none, one or several."""
    listed = list(value) if isinstance(value, MultiValue | list | tuple) else [value]
    return [item for item in listed if item is not None and item != ""]


def numbers(value: Any) -> tuple[float, ...]:
    converted = tuple(map(float, values(value)))
    if not all(map(math.isfinite, converted)):
        raise ValueError("not a finite number")
    return converted


def transfer_syntax(file: SourceFile) -> str | None:
    with file.path.open("rb") as stream:
        syntax: str | None = _read_meta(stream).get("TransferSyntaxUID")
    return syntax


def _read_meta(stream: BinaryIO) -> Dataset:
    """Leaves the stream at the start of the data set."""
    read_preamble(stream, force=True)
    at = stream.tell()
    head = io.BytesIO(stream.read(_MAX_META_BYTES))
    meta = read_dataset(head, False, True, stop_when=lambda tag, *_: tag >> 16 != 2)
    stream.seek(at + head.tell())
    return meta


def _is_no_image(sop_class: str | None) -> bool:
    keyword = UID(sop_class or "").keyword
    return bool(keyword) and "ImageStorage" not in keyword


def _parse(
    stream: BinaryIO, syntax: UID, stop_tag: int, tags: list[BaseTag | int] | None
) -> tuple[Dataset, int | None]:
    """The data set before `stop_tag`, and the offset of the pixel data if that comes next."""
    whole = stop_tag == _PIXEL_DATA
    content = _data_set_bytes(
        stream, syntax, 0, _MAX_HEADER_BYTES if whole else _MAX_TOP_LEVEL_BYTES
    )
    little = syntax != ExplicitVRBigEndian
    # The parser sees no more sequence items than the limit, and then an early end.
    item = b"\xfe\xff\0\xe0" if little else b"\xff\xfe\xe0\0"
    if len(content) > 8 * _MAX_ITEMS and content.count(item) > _MAX_ITEMS:
        content = content[: -len(content.split(item, _MAX_ITEMS)[-1])]
    buffer = io.BytesIO(content)
    # By content, since a bare data set does not say, and some headers are wrong.
    implicit = not (content[4:6].isalpha() and content[4:6].isupper())
    elements = itertools.count()
    dataset = read_dataset(
        buffer,
        implicit,
        little,
        stop_when=lambda tag, *_: int(tag) >= stop_tag or next(elements) > _MAX_ELEMENTS,
        defer_size=None if whole else _MAX_VALUE_BYTES,
        specific_tags=tags,
    )
    offset = buffer.tell()
    at_pixels = content.startswith(b"\xe0\x7f\x10\0" if little else b"\x7f\xe0\0\x10", offset)
    return dataset, offset if at_pixels else None


def _data_set_bytes(stream: BinaryIO, syntax: UID, offset: int, size: int) -> bytes:
    """pydicom itself would inflate a deflated file whole, however large that is."""
    start = stream.tell()
    left = stream.seek(0, io.SEEK_END) - start
    if syntax == DeflatedExplicitVRLittleEndian:
        stream.seek(start)
        packed = stream.read(min(left, 2 * (offset + size)))
        return zlib.decompressobj(-zlib.MAX_WBITS).decompress(packed, offset + size)[offset:]
    stream.seek(start + offset)
    return stream.read(max(min(size, left - offset), 0))
