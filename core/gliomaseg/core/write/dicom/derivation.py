"""What all the DICOM results of one run share: the source series, the identity and the UIDs."""

import hashlib
from datetime import datetime

import numpy as np
from pydicom.dataset import Dataset
from pydicom.uid import UID

from gliomaseg.contract import MANUFACTURER, NOTICE, InvalidInput
from gliomaseg.contract.report import ModelIdentity, flag_summary
from gliomaseg.core.write.dicom.elements import derived_uid, item, plain, reference_to
from gliomaseg.core.write.dicom.identity import VERSION, new_instance, patient_and_study
from gliomaseg.core.write.findings import Findings

GIVEN_MASK = "Supplied or edited by the user"
_LONG_STRING, _SHORT_TEXT = 64, 1024  # the characters that these VRs hold


class Derivation:
    """The findings, tied to the series whose grid the mask is on."""

    def __init__(self, findings: Findings) -> None:
        self.findings = findings
        self.report = findings.report
        anchor = findings.study.scans[findings.study.anchor]
        if not anchor.series:
            raise InvalidInput(
                f"DICOM results refer to the source images, and {anchor.source} is not DICOM."
            )
        self.series = anchor.series
        self.stack = self.series.stack
        if not self.stack.grid.matches(findings.segmentation.grid):
            raise ValueError("the mask is not on the grid of its source series")
        self.frame_of_reference_uid = UID(
            self.series.header.get("FrameOfReferenceUID") or derived_uid(self.series.uid, "frame")
        )
        # None for a given mask, whose author we do not know.
        model = ModelIdentity(
            id=plain(self.report["model"]["id"]), hash=self.report["model"]["hash"]
        )
        self.model = None if self.report["edited"] else model
        self.credit = [
            plain(f"{name}: {text}", _SHORT_TEXT)
            for name, text in self.report["model"].items()
            if name in ("source", "licence")
        ]
        self.author = self.model["id"] if self.model else GIVEN_MASK
        flags = (flag["message"] for flag in self.report["flags"])
        review = f" {flag_summary(self.report)}. {' '.join(flags)}" if self.report["flags"] else ""
        self.comments = plain(NOTICE + review, _SHORT_TEXT)
        self._identity = patient_and_study(self.stack.frames[0].instance, self.series.name)
        self._fingerprint = self._digest()
        self._now = datetime.now()

    def uid(self, *role: object) -> UID:
        """The same for the same images, model, mask and flags, so a retry makes no second copy."""
        return derived_uid(self._fingerprint, *map(str, role))

    def title(self, kind: str) -> str:
        """With as many remarks as a series description holds, the weightiest first."""
        remarks = ["needs review"] if self.report["flags"] else []
        remarks += ["research only"]
        remarks += ["edited"] if self.report["edited"] else []
        remarks += [] if self.report["tumour_found"] else ["no tumour found"]
        while len(title := f"gliomaseg {kind} ({', '.join(remarks)})") > _LONG_STRING:
            remarks.pop()
        return title

    def new_instance(
        self, sop_class: UID, modality: str, kind: str, series_number: int, number: int = 1
    ) -> Dataset:
        """The patient, study, series, equipment and SOP common modules."""
        dataset = new_instance(self._identity, sop_class, modality, self._now)
        dataset.update(
            item(
                SOPInstanceUID=self.uid(sop_class, series_number, number),
                InstanceNumber=number,
                SeriesInstanceUID=self.uid(sop_class, series_number),
                SeriesNumber=series_number,
                SeriesDescription=self.title(kind),
                ManufacturerModelName=self.model["id"] if self.model else MANUFACTURER,
                DeviceSerialNumber=self.model["hash"][:16] if self.model else VERSION,
                SoftwareVersions=[VERSION, *(self.model or {}).values()],
            )
        )
        return dataset

    def source_instances(self) -> list[Dataset]:
        instances = {frame.instance: frame for frame in self.stack.frames}
        return [reference_to(frame.instance.summary) for frame in instances.values()]

    def _digest(self) -> str:
        segmentation = self.findings.segmentation
        facts: list[object] = [VERSION, self.report["model"]["hash"], self.report["edited"]]
        facts += [self.series.header.StudyInstanceUID, *segmentation.regions, segmentation.box]
        facts += [flag["code"] for flag in self.report["flags"]]
        facts += [frame.get("SOPInstanceUID") for frame in self.stack.frames]
        digest = hashlib.sha256()
        for sequence, scan in sorted(self.findings.study.scans.items()):
            facts += [sequence, scan.image.grid.shape]
            # Every slice counts, without reading the other series' headers again.
            digest.update(np.ascontiguousarray(scan.image.array[::8, ::8]).data)
        digest.update("\n".join(map(str, facts)).encode())
        if segmentation.box:
            digest.update(segmentation.labels.array[segmentation.box].tobytes(order="F"))
        if segmentation.cavity is not None and segmentation.has_cavity:
            digest.update(segmentation.cavity.tobytes(order="F"))
        return digest.hexdigest()
