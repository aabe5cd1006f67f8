"""Building and encoding DICOM data sets."""

import io
import re
import struct
import uuid
from collections.abc import Iterable
from typing import Any

from highdicom.sr import CodedConcept
from pydicom.config import IGNORE
from pydicom.dataelem import DataElement
from pydicom.dataset import Dataset, FileMetaDataset
from pydicom.filebase import DicomBytesIO
from pydicom.filewriter import write_data_element
from pydicom.sr.coding import Code
from pydicom.tag import Tag
from pydicom.uid import UID, ExplicitVRLittleEndian
from pydicom.valuerep import format_number_as_ds

from gliomaseg.core.read.dicom import Frame

_NAMESPACE = uuid.UUID("6f0d2c0e-51b7-4a53-9d0c-3f6a1c8e7b42")


def derived_uid(*facts: str) -> UID:
    """The UID for these facts, under the root for UUIDs (PS3.5 B.2)."""
    return UID(f"2.25.{uuid.uuid5(_NAMESPACE, repr(facts)).int}")


def item(**attributes: Any) -> Dataset:
    dataset = Dataset()
    for keyword, value in attributes.items():
        setattr(dataset, keyword, value)
    return dataset


def coded(code: Code, **attributes: Any) -> list[Dataset]:
    """A code sequence of one item."""
    concept = CodedConcept.from_code(code)
    concept.update(item(**attributes))
    return [concept]


def reference_to(instance: Dataset) -> Dataset:
    reference = Dataset()
    # Unchecked: anonymisers make UIDs that break the rules, and a reference must repeat them.
    for tag, keyword in ((0x0008_1150, "SOPClassUID"), (0x0008_1155, "SOPInstanceUID")):
        reference.add(DataElement(tag, "UI", instance[keyword].value, validation_mode=IGNORE))
    return reference


def reference_to_frame(frame: Frame) -> Dataset:
    reference = reference_to(frame.instance.summary)
    if frame.instance.frame_count > 1:
        reference.ReferencedFrameNumber = frame.index + 1
    return reference


def decimals(numbers: Iterable[float]) -> list[str]:
    """Within the 16 characters of a decimal string, which sources do not always respect."""
    return [format_number_as_ds(float(number)) for number in numbers]


def plain(text: str, limit: int = 64) -> str:
    """Text that is the same in every character set, and one value."""
    return re.sub(r"[^ -}]|\\", "?", text)[:limit]


def encode(dataset: Dataset, syntax: UID = ExplicitVRLittleEndian) -> bytes:
    dataset.file_meta = FileMetaDataset()
    dataset.file_meta.TransferSyntaxUID = syntax
    content = io.BytesIO()
    dataset.save_as(content, enforce_file_format=True)
    return content.getvalue()


def encoded_elements(elements: Iterable[DataElement]) -> bytes:
    """As they follow a file that `encode` wrote, or stand in one of its sequences."""
    content = DicomBytesIO()
    content.is_little_endian, content.is_implicit_VR = True, False
    for element in elements:
        write_data_element(content, element)
    return content.getvalue()


def encoded_sequence(keyword: str, *items: bytes) -> bytes:
    """Of items that are already encoded (PS3.5 7.5), so that equal parts are encoded once."""
    content = b"".join(struct.pack("<2HI", 0xFFFE, 0xE000, len(one)) + one for one in items)
    tag = Tag(keyword)
    return struct.pack("<2H2s2xI", tag.group, tag.element, b"SQ", len(content)) + content
