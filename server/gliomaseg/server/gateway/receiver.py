"""The Verification and Storage SCP."""

import logging
import socket
import socketserver
import sqlite3
import ssl
import threading
import time
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from io import BytesIO

from pydicom import Dataset
from pydicom.filereader import read_dataset
from pydicom.uid import (
    UID,
    EnhancedMRImageStorage,
    LegacyConvertedEnhancedMRImageStorage,
    MRImageStorage,
)
from pynetdicom import _config, evt
from pynetdicom.ae import ApplicationEntity
from pynetdicom.association import Association
from pynetdicom.events import Event
from pynetdicom.transport import RequestHandler, ThreadedAssociationServer

from gliomaseg.contract import MANUFACTURER, InvalidInput
from gliomaseg.core.read.dicom.circumstances import identifiers_of
from gliomaseg.core.read.dicom.codecs import preference
from gliomaseg.server.gateway.callers import Caller
from gliomaseg.server.gateway.dicomweb import UID_PATTERN
from gliomaseg.server.gateway.metrics import INSTANCES
from gliomaseg.server.gateway.open_series import UNKNOWN, Sending
from gliomaseg.server.gateway.spool import Arrival, Spool

_log = logging.getLogger(__name__)

SUCCESS, OUT_OF_RESOURCES, CANNOT_UNDERSTAND = 0x0000, 0xA700, 0xC000
MAX_ASSOCIATIONS = 32
MAX_INSTANCE_BYTES = 2 << 30
_MAX_INFLATED_HEADER_BYTES = 16 << 20
_IDLE_SECONDS = 60
_BROKEN_TRANSFER_PERIODS = 6  # quiet periods that a sender gets to come back in
MR_IMAGES = (MRImageStorage, EnhancedMRImageStorage, LegacyConvertedEnhancedMRImageStorage)
_VERIFICATION = "1.2.840.10008.1.1"


@dataclass
class _Transfer:
    """What is known of one open association."""

    sending: Sending = field(default_factory=Sending)
    current: str | None = None
    last_busy: float = 0
    unanswered_bytes: int = 0


class Receiver:
    def __init__(
        self, spool: Spool, ae_title: str, quiet: float, callers: Sequence[Caller] = ()
    ) -> None:
        """With no `callers`, anyone who can reach the port is admitted."""
        self._spool = spool
        self._ae_title = ae_title
        self._quiet = quiet
        self._grace = _BROKEN_TRANSFER_PERIODS * quiet
        self._callers = callers
        self._transfers: dict[Association, _Transfer] = {}

    @contextmanager
    def listening(self, host: str, port: int, tls: ssl.SSLContext | None = None) -> Iterator[int]:
        """Serve in the background, and give the port."""
        # A PACS routes whole studies, and retries for ever if one private object is turned down.
        _config.UNRESTRICTED_STORAGE_SERVICE = True
        _config.LOG_HANDLER_LEVEL = "none"
        entity = ApplicationEntity(self._ae_title)
        entity.add_supported_context(_VERIFICATION)
        entity.maximum_associations = MAX_ASSOCIATIONS
        entity.maximum_pdu_size = 1 << 20
        entity.network_timeout = _IDLE_SECONDS
        try:
            server = entity.make_server(
                (host, port),
                evt_handlers=[
                    (evt.EVT_REQUESTED, self._on_request),
                    (evt.EVT_DATA_RECV, self._on_data),
                    (evt.EVT_DATA_SENT, self._on_answer),
                    (evt.EVT_C_ECHO, self._on_echo),
                    (evt.EVT_C_STORE, self._on_counted_store),
                    (evt.EVT_RELEASED, self._on_release),
                    (evt.EVT_ABORTED, self._on_abort),
                    (evt.EVT_CONN_CLOSE, _end_if_never_requested),
                ],
                server_class=_Server,
                request_handler=_handler_class(tls),
            )
        except OSError as error:
            raise InvalidInput(f"Cannot listen on {host}:{port}: {error.strerror}.") from None
        self._spool.resume(self._quiet, self._grace)
        threading.Thread(target=server.serve_forever, args=(0.1,), daemon=True).start()
        try:
            yield server.server_address[1]
        finally:
            socketserver.BaseServer.shutdown(server)
            server.server_close()
            for association in server.active_associations:
                association.abort()

    def hold_open(self) -> None:
        """Extend the quiet period of studies with an instance still in transit. Call it often."""
        for association, transfer in list(self._transfers.items()):
            if not association.is_alive():  # pynetdicom can end one without an event
                self._note_break(association)
            elif transfer.current and transfer.unanswered_bytes:
                transfer.last_busy = time.monotonic()
                self._spool.jobs.postpone(transfer.current, self._quiet)

    def _on_request(self, event: Event) -> None:
        association = event.assoc
        assert association.requestor.primitive
        calling = association.requestor.primitive.calling_ae_title
        called = association.requestor.primitive.called_ae_title
        address = association.requestor.address
        # The reasons are those of PS3.8 table 9-21.
        if self._callers and not any(c.admits(calling, address) for c in self._callers):
            reason, cause = 0x03, "it is not among the allowed callers"
        elif called != self._ae_title:
            reason, cause = 0x07, f"it called {called}, and this is {self._ae_title}"
        else:
            self._transfers[association] = _Transfer()
            # pynetdicom accepts the first transfer syntax of each context.
            for context in association.requestor.requested_contexts:
                context.transfer_syntax = [
                    *sorted(map(UID, context.transfer_syntax), key=preference)
                ]
            return
        _log.warning("rejected %s@%s: %s", calling, address, cause)
        association.acse.send_reject(0x01, 0x01, reason)
        association.kill()

    def _on_data(self, event: Event) -> None:
        transfer = self._transfers.get(event.assoc)
        if transfer is None:
            return
        transfer.unanswered_bytes += len(event.data)
        if transfer.unanswered_bytes > MAX_INSTANCE_BYTES:
            _log.warning("cut off %s: an instance is too large", event.assoc.requestor.ae_title)
            if event.assoc.dul.socket:
                event.assoc.dul.socket.close()

    def _on_answer(self, event: Event) -> None:
        if transfer := self._transfers.get(event.assoc):
            transfer.unanswered_bytes = 0
        # Else a sender with Nagle's algorithm on, as DCMTK is, waits 40 ms in a small instance.
        link = event.assoc.dul.socket
        if link and link.socket and hasattr(socket, "TCP_QUICKACK"):
            link.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, 1)

    def _on_echo(self, event: Event) -> int:
        self._transfers[event.assoc].current = None
        return SUCCESS

    def _on_counted_store(self, event: Event) -> int:
        status = self._on_store(event)
        INSTANCES.labels(f"{status:04X}").inc()
        return status

    def _on_store(self, event: Event) -> int:
        transfer = self._transfers[event.assoc]
        caller = event.assoc.requestor.ae_title
        try:
            header = _read_header(event)
            study_uid, uid = _uid(header, "StudyInstanceUID"), _uid(header, "SOPInstanceUID")
            series_uid = str(header.get("SeriesInstanceUID") or uid)
            accession = identifiers_of(header)["accession_number"][:64]
            if header.get("Manufacturer") == MANUFACTURER:
                return SUCCESS
        except Exception:  # pydicom raises many kinds, and their text may quote the patient
            _log.warning("turned down an instance from %s: unreadable header or UIDs", caller)
            return CANNOT_UNDERSTAND
        transfer.current, transfer.last_busy = study_uid, time.monotonic()
        is_mr = event.context.abstract_syntax in MR_IMAGES
        arrival = Arrival(
            study_uid, series_uid if is_mr else UNKNOWN, uid, caller, transfer.sending, accession
        )
        try:
            content = event.encoded_dataset() if is_mr else None
            self._spool.add_instance(arrival, content, self._quiet)
        except (OSError, sqlite3.Error) as error:
            _log.error("turned down an instance from %s: %s", caller, error)
            if is_mr:
                self._spool.record(
                    partial(self._spool.add_missing, study_uid, uid, caller, self._grace)
                )
            return OUT_OF_RESOURCES
        return SUCCESS

    def _on_release(self, event: Event) -> None:
        sending = self._transfers.pop(event.assoc).sending
        self._spool.record(partial(self._spool.jobs.open_series.note_release, sending))

    def _on_abort(self, event: Event) -> None:
        self._note_break(event.assoc)

    def _note_break(self, association: Association) -> None:
        transfer = self._transfers.pop(association, _Transfer())
        # Some senders never release; one that had long been idle had nothing more to send.
        if time.monotonic() - transfer.last_busy < _IDLE_SECONDS / 2:
            self._spool.record(partial(self._spool.jobs.note_break, transfer.sending, self._grace))
        else:
            self._spool.record(partial(self._spool.jobs.open_series.note_release, transfer.sending))


def _end_if_never_requested(event: Event) -> None:
    """Else a monitor's probe of the port would hold one of the associations for 30 s."""
    if event.assoc.requestor.primitive is None:
        event.assoc.dul.to_user_queue.put(None)  # type: ignore[arg-type]


def _read_header(event: Event) -> Dataset:
    """The attributes up to the study's and series' identity; no pixel is decoded here."""
    syntax = UID(event.context.transfer_syntax)
    content = event.encoded_dataset(include_meta=False)
    known = not syntax.is_private and syntax.is_transfer_syntax
    if known and syntax.is_deflated:
        content = zlib.decompressobj(-zlib.MAX_WBITS).decompress(
            content, _MAX_INFLATED_HEADER_BYTES
        )
    return read_dataset(
        BytesIO(content),
        is_implicit_VR=known and syntax.is_implicit_VR,
        is_little_endian=not known or syntax.is_little_endian,
        stop_when=lambda tag, vr, length: tag >> 16 > 0x0020,
    )


def _uid(header: Dataset, keyword: str) -> str:
    value = str(header[keyword].value)
    if not UID_PATTERN.fullmatch(value):
        raise ValueError(f"{keyword} is malformed")
    return value


class _Server(ThreadedAssociationServer):
    daemon_threads = True
    request_queue_size = 64


def _handler_class(tls: ssl.SSLContext | None) -> type[RequestHandler]:
    """pynetdicom shakes hands in its accepting thread, where one silent peer would stop all."""

    class Handler(RequestHandler):
        def handle(self) -> None:
            self.request.settimeout(_IDLE_SECONDS)
            self.request.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            if tls:
                try:
                    self.request = tls.wrap_socket(self.request, server_side=True)
                except OSError as error:
                    _log.warning("no TLS with %s: %s", self.client_address[0], error)
                    return
            super().handle()

    return Handler
