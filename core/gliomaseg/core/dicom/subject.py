"""What all the DICOM results of one run share: the source series, the identity and the UIDs."""

import hashlib
import io
import re
from collections.abc import Iterable
from copy import deepcopy
from datetime import datetime
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
from pydicom.config import IGNORE
from pydicom.dataelem import DataElement
from pydicom.dataset import Dataset, FileMetaDataset
from pydicom.sr.coding import Code
from pydicom.uid import UID, ExplicitVRLittleEndian
from pydicom.valuerep import format_number_as_ds

from gliomaseg.core.dicom.instance import Frame
from gliomaseg.core.dicom.provenance import MANUFACTURER, derived_uid
from gliomaseg.core.dicom.series import Series, find_series
from gliomaseg.core.errors import InputError
from gliomaseg.core.findings import Findings
from gliomaseg.core.job import SourceFile

VERSION = version("gliomaseg")
# Type 2: present in a result even if an anonymiser removed them from its source.
_ALWAYS_COPIED = (
    *("PatientName", "PatientID", "PatientBirthDate", "PatientSex", "StudyInstanceUID"),
    *("StudyDate", "StudyTime", "StudyID", "AccessionNumber", "ReferringPhysicianName"),
)
# The source's character set is kept, so that a PACS sees the very same name and ID.
_COPIED_IF_SET = (
    *("SpecificCharacterSet", "IssuerOfPatientID", "StudyDescription", "PatientAge"),
    *("DeidentificationMethod", "DeidentificationMethodCodeSequence"),
)


class Subject:
    """The findings, tied to the series whose grid the mask is on."""

    def __init__(self, findings: Findings) -> None:
        self.findings = findings
        self.report = findings.report
        anchor = findings.study.scans[findings.study.anchor]
        if not anchor.dicom_files:
            raise InputError(
                f"DICOM results refer to the source images, and {anchor.source} is not DICOM."
            )
        self.series = _series_of(anchor.dicom_files)
        self.stack = self.series.stack
        if not self.stack.grid.matches(findings.segmentation.grid):
            raise ValueError("the mask is not on the grid of its source series")
        self.frame_of_reference_uid = UID(
            self.series.header.get("FrameOfReferenceUID") or derived_uid(self.series.uid, "frame")
        )
        self.model_name = plain(self.report.model.id)
        self._fingerprint = self._digest()
        self._now = datetime.now()

    def uid(self, *role: object) -> UID:
        """The same for the same images, model and mask, so that a retry makes no second copy."""
        return derived_uid(self._fingerprint, *map(str, role))

    def title(self, kind: str) -> str:
        remarks = ["research only"]
        remarks += ["edited"] if self.report.edited else []
        remarks += [] if self.report.tumour_found else ["no tumour found"]
        return f"gliomaseg {kind} ({', '.join(remarks)})"

    def new_instance(
        self, sop_class: UID, modality: str, kind: str, series_number: int, number: int = 1
    ) -> Dataset:
        """The patient, study, series, equipment and SOP common modules."""
        date, time = f"{self._now:%Y%m%d}", f"{self._now:%H%M%S}"
        dataset = item(
            SOPClassUID=sop_class,
            SOPInstanceUID=self.uid(sop_class, number),
            InstanceNumber=number,
            InstanceCreationDate=date,
            InstanceCreationTime=time,
            Modality=modality,
            SeriesInstanceUID=self.uid(sop_class),
            SeriesNumber=series_number,
            SeriesDescription=self.title(kind),
            SeriesDate=date,
            SeriesTime=time,
            Manufacturer=MANUFACTURER,
            ManufacturerModelName=self.model_name,
            DeviceSerialNumber=self.report.model.hash[:16],
            SoftwareVersions=[VERSION, self.model_name, self.report.model.hash],
        )
        if modality != "RTSTRUCT":
            dataset.ContentDate, dataset.ContentTime = date, time
        header = self.series.header
        for keyword in (*_ALWAYS_COPIED, *_COPIED_IF_SET):
            if header.get(keyword):
                dataset.add(deepcopy(header[keyword]))
            elif keyword in _ALWAYS_COPIED:
                setattr(dataset, keyword, "")
        if header.get("PatientIdentityRemoved") == "YES":
            dataset.PatientIdentityRemoved = "YES"
            if "DeidentificationMethodCodeSequence" not in dataset:
                dataset.setdefault("DeidentificationMethod", "As the source images")
        return dataset

    def source_instances(self) -> list[Dataset]:
        instances = {frame.instance: frame for frame in self.stack.frames}
        return [reference_to(frame.instance.summary) for frame in instances.values()]

    def _digest(self) -> str:
        segmentation = self.findings.segmentation
        facts: list[object] = [VERSION, self.report.model.hash, self.report.edited]
        facts += [self.series.header.StudyInstanceUID, *segmentation.regions, segmentation.box]
        facts += [frame.get("SOPInstanceUID") for frame in self.stack.frames]
        digest = hashlib.sha256()
        for sequence, scan in sorted(self.findings.study.scans.items()):
            facts += [sequence, scan.image.grid.shape]
            # Every slice counts, without reading the other series' headers again.
            digest.update(np.ascontiguousarray(scan.image.array[::8, ::8]).data)
        digest.update("\n".join(map(str, facts)).encode())
        if segmentation.box:
            digest.update(segmentation.labels.array[segmentation.box].tobytes(order="F"))
        return digest.hexdigest()


def item(**attributes: Any) -> Dataset:
    dataset = Dataset()
    for keyword, value in attributes.items():
        setattr(dataset, keyword, value)
    return dataset


def coded(code: Code, **attributes: Any) -> list[Dataset]:
    """A code sequence of one item."""
    return [
        item(
            CodeValue=code.value,
            CodingSchemeDesignator=code.scheme_designator,
            CodeMeaning=code.meaning,
            **attributes,
        )
    ]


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


def _series_of(paths: Iterable[Path]) -> Series:
    # Numbered, as a file's name on disk need not be the one that it was accepted under.
    (series,) = find_series(SourceFile(f"image {n:05}", path) for n, path in enumerate(paths))
    return series
