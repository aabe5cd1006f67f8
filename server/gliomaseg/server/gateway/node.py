"""The gateway as a whole: the receiver and the workers around one spool."""

import logging
import ssl
import threading
import warnings
from collections.abc import Callable, Collection, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from gliomaseg.client import Client
from gliomaseg.core.errors import InputError
from gliomaseg.server.gateway.callers import Caller, addresses_of
from gliomaseg.server.gateway.destinations import Destination
from gliomaseg.server.gateway.receiver import Receiver
from gliomaseg.server.gateway.segmenter import Segmenter
from gliomaseg.server.gateway.spool import open_spool
from gliomaseg.server.gateway.workers import Kind, repeat, segment_next, send_next

_log = logging.getLogger(__name__)
_POLL_SECONDS = 0.1  # polling also finds what `gliomaseg jobs --retry` has changed


@dataclass(frozen=True, kw_only=True)
class Gateway:
    spool: Path
    connect: Callable[[], Client]
    destination: Destination
    kinds: Collection[Kind]
    ae_title: str
    host: str
    port: int
    callers: Sequence[Caller]
    tls: ssl.SSLContext | None
    quiet_seconds: float
    keep_seconds: float
    limit_seconds: float
    reserve_bytes: int

    def __post_init__(self) -> None:
        addresses = addresses_of(self.host)
        if not addresses:
            raise InputError(f"{self.host!r} is no address to listen on.")
        if not self.callers and not all(address.is_loopback for address in addresses):
            raise InputError(
                f"{self.host} can be reached from other machines; "
                "name each caller with --allow AET@HOST."
            )

    def run(self, stop: threading.Event, on_listening: Callable[[int], None]) -> None:
        """Serve until `stop` is set. Whatever is unfinished then goes on at the next start."""
        _silence_libraries()
        with ExitStack() as stack:
            spool = stack.enter_context(open_spool(self.spool, self.reserve_bytes))
            outputs = ["rtstruct"] if Kind.RTSTRUCT in self.kinds else []
            segmenter = Segmenter(self.connect, outputs, spool.scratch, self.limit_seconds)
            stack.enter_context(closing(segmenter))
            setback = segmenter.check(stop)
            if stop.is_set():
                return
            if setback and not setback.is_outage:
                raise InputError(setback.reason)
            if setback:
                _log.warning("%s Studies will wait for it.", setback.reason)

            receiver = Receiver(spool, self.ae_title, self.quiet_seconds, self.callers)
            port = stack.enter_context(receiver.listening(self.host, self.port, self.tls))
            for step, pause in (
                (receiver.hold_open, min(1, self.quiet_seconds / 4)),
                (partial(segment_next, spool, segmenter, stop), _POLL_SECONDS),
                (partial(send_next, spool, self.destination, self.kinds), _POLL_SECONDS),
                (partial(spool.clear, self.keep_seconds), min(60, max(1, self.keep_seconds))),
            ):
                thread = threading.Thread(target=repeat, args=(step, pause, stop), daemon=True)
                thread.start()
                stack.callback(thread.join, 3)  # a PACS that hangs is not waited for
            stack.callback(stop.set)
            on_listening(port)
            stop.wait()


def _silence_libraries() -> None:
    """Their warnings and logs quote header values, such as a malformed patient name."""
    warnings.simplefilter("ignore")
    for name in ("pydicom", "pynetdicom", "dicomweb_client", "urllib3"):
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)
