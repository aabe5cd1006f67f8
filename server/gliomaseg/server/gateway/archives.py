"""Finding and fetching a patient's studies: by QIDO and WADO, or by C-FIND and C-GET."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count, product
from pathlib import Path
from typing import Protocol

import requests
from pydicom import Dataset
from pydicom.uid import UncompressedTransferSyntaxes
from pynetdicom import evt
from pynetdicom.association import Association
from pynetdicom.events import Event
from pynetdicom.presentation import build_context, build_role

from gliomaseg.contract import GliomasegError
from gliomaseg.contract.limits import MAX_STUDY_BYTES
from gliomaseg.core.read.dicom.codecs import CODECS
from gliomaseg.core.write.dicom.elements import item
from gliomaseg.server.gateway import dicomweb
from gliomaseg.server.gateway.destinations import DicomNode, DicomWebServer, Unreachable
from gliomaseg.server.gateway.receiver import MR_IMAGES, OUT_OF_RESOURCES, SUCCESS

_FIND, _GET = "1.2.840.10008.5.1.4.1.2.2.1", "1.2.840.10008.5.1.4.1.2.2.3"  # of the study root
_PENDING = (0xFF00, 0xFF01)
_ASKED_FOR = ("StudyInstanceUID", "StudyDate", "IssuerOfPatientID", "PatientBirthDate")


class Archive(Protocol):
    def studies_of(self, patient_id: str) -> list[Dataset]:
        """MR studies. An archive may match loosely, so the caller checks whose they are."""

    def fetch(self, study_uid: str, folder: Path) -> None:
        """All of its MR images, or an error."""


@dataclass(frozen=True)
class DicomWebArchive:
    server: DicomWebServer

    def studies_of(self, patient_id: str) -> list[Dataset]:
        wanted = {"PatientID": patient_id, "ModalitiesInStudy": "MR"}
        try:
            found = self.server.connect().search_for_studies(
                search_filters=wanted, fields=_ASKED_FOR
            )
        except requests.RequestException as error:
            raise Unreachable(dicomweb.explain(error, str(self.server))) from None
        return list(map(Dataset.from_json, found))

    def fetch(self, study_uid: str, folder: Path) -> None:
        dicomweb.fetch_study(self.server.connect(), study_uid, folder)


@dataclass(frozen=True)
class DicomArchive:
    node: DicomNode

    def studies_of(self, patient_id: str) -> list[Dataset]:
        query = item(
            SpecificCharacterSet="ISO_IR 192",
            QueryRetrieveLevel="STUDY",
            PatientID=patient_id,
            ModalitiesInStudy="MR",
            **dict.fromkeys(_ASKED_FOR, ""),
        )
        with self._associated() as association:
            return self._matches(association.send_c_find(query, _FIND))

    def fetch(self, study_uid: str, folder: Path) -> None:
        """Series by series, so that the study's other objects do not count as failures."""
        numbers, size = count(1), 0

        def keep(event: Event) -> int:
            nonlocal size
            size += len(content := event.encoded_dataset())
            if size > MAX_STUDY_BYTES:
                return OUT_OF_RESOURCES
            (folder / f"instance-{next(numbers):05}.dcm").write_bytes(content)
            return SUCCESS

        level = {"QueryRetrieveLevel": "SERIES", "StudyInstanceUID": study_uid}
        with self._associated() as association:
            association.bind(evt.EVT_C_STORE, keep)
            query = item(**level, Modality="MR", SeriesInstanceUID="")
            for series in self._matches(association.send_c_find(query, _FIND)):
                wanted = item(**level, SeriesInstanceUID=series.SeriesInstanceUID)
                self._matches(association.send_c_get(wanted, _GET))

    @contextmanager
    def _associated(self) -> Iterator[Association]:
        images = product(MR_IMAGES, (*UncompressedTransferSyntaxes, *CODECS))
        association = self.node.associate(
            [build_context(_FIND), build_context(_GET), *(build_context(*pair) for pair in images)],
            ext_neg=[build_role(sop_class, scp_role=True) for sop_class in MR_IMAGES],
        )
        try:
            if {_FIND, _GET} - {one.abstract_syntax for one in association.accepted_contexts}:
                raise GliomasegError(f"{self.node} does not offer both C-FIND and C-GET.")
            yield association
        finally:
            association.release()

    def _matches(self, answers: Iterator[tuple[Dataset, Dataset | None]]) -> list[Dataset]:
        matches = []
        for answer, match in answers:
            if (status := answer.get("Status")) is None:
                raise Unreachable(f"{self.node} broke off.")
            if status not in (SUCCESS, *_PENDING):
                raise GliomasegError(f"{self.node} answered with the status {status:04X}.")
            matches += [match] if match else []
        return matches
