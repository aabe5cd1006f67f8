"""Where results go: a DICOM node by C-STORE, or a DICOMweb server by STOW-RS."""

import re
import socket
import ssl
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from http import HTTPStatus
from itertools import product
from pathlib import Path
from typing import Any, Protocol

import requests
from dicomweb_client.web import DICOMwebClient
from pydicom import Dataset
from pydicom.uid import ExplicitVRLittleEndian, ImplicitVRLittleEndian
from pynetdicom import evt
from pynetdicom.ae import ApplicationEntity
from pynetdicom.association import Association
from pynetdicom.events import Event
from pynetdicom.presentation import PresentationContext, build_context
from pynetdicom.status import code_to_category

from gliomaseg.contract import GliomasegError, InvalidInput, Unavailable
from gliomaseg.server.gateway import dicomweb
from gliomaseg.server.gateway.callers import checked_ae_title

# It has the instance already, from an attempt whose answer was lost. The second is Azure's.
_DUPLICATE = (0x0111, 45070)
# dcm4chee's lasting refusals, such as of a rejected instance, among the codes for a full archive.
_REFUSED_FOR_GOOD = range(0xA770, 0xA77A)
_NODE = re.compile(r"(?P<title>.+)@(?:\[(?P<ipv6>.+)\]|(?P<host>[^:@\s]+)):(?P<port>\d{1,5})")
_ABOUT_THE_INSTANCE = {
    HTTPStatus.BAD_REQUEST,
    HTTPStatus.CONFLICT,
    HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    HTTPStatus.UNSUPPORTED_MEDIA_TYPE,
}

Store = Callable[[Dataset], None]


class Unreachable(Unavailable):
    """The destination takes nothing for now. The message is fit for a log."""

    code = "unreachable"


class Declined(GliomasegError):
    """The destination works, and will not have this instance. The message is fit for a log."""

    code = "declined"


class Destination(Protocol):
    def open(self, datasets: Sequence[Dataset]) -> AbstractContextManager[Store]:
        """A function that stores one of `datasets`, and returns only if it was taken."""


@dataclass(frozen=True)
class DicomNode:
    ae_title: str
    host: str
    port: int
    calling_ae_title: str
    tls: ssl.SSLContext | None = None

    @classmethod
    def parse(cls, text: str, calling_ae_title: str, tls: ssl.SSLContext | None) -> "DicomNode":
        match = _NODE.fullmatch(text)
        if not match or not 0 < int(match["port"]) < 65536:
            raise InvalidInput(f"{text!r} is neither AET@HOST:PORT nor an http(s) URL.")
        host = match["ipv6"] or match["host"]
        return cls(
            checked_ae_title(match["title"]), host, int(match["port"]), calling_ae_title, tls
        )

    def __str__(self) -> str:
        return f"{self.ae_title}@{self.host}:{self.port}"

    @contextmanager
    def open(self, datasets: Sequence[Dataset]) -> Iterator[Store]:
        association = self._associate(datasets)

        def store(dataset: Dataset) -> None:
            nonlocal association
            kind = dataset.SOPClassUID
            if kind not in {context.abstract_syntax for context in association.accepted_contexts}:
                raise Declined(f"{self} does not accept {kind.name}.")
            answer = association.send_c_store(dataset) if association.is_established else Dataset()
            if "Status" not in answer:
                # If it answers again at once, it is up, and the instance was the trouble.
                association = self._associate(datasets)
                raise Declined(f"{self} broke off the association on {kind.name}.")
            if code_to_category(answer.Status) not in ("Success", "Warning"):
                _check_failure(self, dataset, answer.Status)

        try:
            yield store
        finally:
            association.release()

    def _associate(self, datasets: Sequence[Dataset]) -> Association:
        sop_classes = {dataset.SOPClassUID for dataset in datasets}
        syntaxes = ExplicitVRLittleEndian, ImplicitVRLittleEndian
        return self.associate([build_context(*pair) for pair in product(sop_classes, syntaxes)])

    def associate(self, contexts: list[PresentationContext], **options: Any) -> Association:
        entity = ApplicationEntity(self.calling_ae_title)
        entity.connection_timeout, entity.dimse_timeout, entity.network_timeout = 10, 120, 120
        try:
            association = entity.associate(
                self.host,
                self.port,
                contexts,
                ae_title=self.ae_title,
                tls_args=(self.tls, self.host) if self.tls else None,
                evt_handlers=[(evt.EVT_CONN_OPEN, _tune_socket)],
                **options,
            )
        except OSError:
            raise Unreachable(f"The name {self.host} does not resolve.") from None
        if association.is_rejected:
            raise Unreachable(f"{self} rejected the association; check both AE titles there.")
        if not association.is_established and not association.rejected_contexts:
            way = " over TLS, or its certificate is not trusted" if self.tls else ""
            raise Unreachable(f"{self} does not answer{way}.")
        return association


class DicomWebServer:
    def __init__(self, url: str, token_file: Path | None, ca: Path | None) -> None:
        self._url, self._token_file, self._ca = url, token_file, ca
        self._client = self.connect()

    def __str__(self) -> str:
        return self._client.base_url

    @contextmanager
    def open(self, datasets: Sequence[Dataset]) -> Iterator[Store]:
        if self._token_file:  # whatever renews the token rewrites the file
            try:
                self._client = self.connect()
            except (OSError, InvalidInput):
                raise Unreachable(f"{self._token_file} holds no token that can be read.") from None
        yield self._store

    def connect(self) -> DICOMwebClient:
        file = self._token_file
        token = file.read_text("utf-8-sig", "replace").strip() if file else None
        return dicomweb.open_client(self._url, token, self._ca)

    def _store(self, dataset: Dataset) -> None:
        try:
            answer = self._client.store_instances([dataset])
        except requests.RequestException as error:
            if error.response is None or error.response.status_code not in _ABOUT_THE_INSTANCE:
                raise Unreachable(dicomweb.explain(error, str(self))) from None
            try:
                answer = Dataset.from_json(error.response.json())
                reason = answer.FailedSOPSequence[0].FailureReason
            except (ValueError, TypeError, AttributeError, LookupError):
                raise Declined(dicomweb.explain(error, str(self))) from None
            _check_failure(self, dataset, reason)
            return
        if answer.get("FailedSOPSequence"):
            _check_failure(self, dataset, answer.FailedSOPSequence[0].FailureReason)
        elif not answer.get("ReferencedSOPSequence"):
            # A login page, too, comes with status 200.
            raise Unreachable(f"{self} did not confirm the instance; is it a DICOMweb root?")


def _check_failure(destination: Destination, dataset: Dataset, status: int) -> None:
    """C-STORE and STOW-RS share these codes."""
    if status >> 8 == 0xA7 and status not in _REFUSED_FOR_GOOD:
        raise Unreachable(f"{destination} is out of resources (status {status:04X}).")
    if status not in _DUPLICATE:
        raise Declined(f"{destination} answered {dataset.SOPClassUID.name} with {status:04X}.")


def _tune_socket(event: Event) -> None:
    link = event.assoc.dul.socket
    if link and link.socket:
        link.socket.settimeout(120)  # pynetdicom would wait for ever on a peer that stops reading
        link.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
