"""The gateway as a whole: the receiver and the steps around one spool."""

import logging
import math
import ssl
import tempfile
import threading
import warnings
from collections.abc import Callable, Sequence
from contextlib import ExitStack, nullcontext
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from gliomaseg.client import Client, Connector
from gliomaseg.contract import InvalidInput, Output, Unavailable
from gliomaseg.contract.addresses import join_address
from gliomaseg.core.model.runtimes import mention_an_idle_gpu
from gliomaseg.server.gateway.archives import Archive
from gliomaseg.server.gateway.callers import Caller, addresses_of
from gliomaseg.server.gateway.monitor import monitoring
from gliomaseg.server.gateway.receiver import Receiver
from gliomaseg.server.gateway.rules import Rules
from gliomaseg.server.gateway.sending import Route, notify_next, outputs_for, send_next
from gliomaseg.server.gateway.spool import Spool, open_spool
from gliomaseg.server.gateway.steps import Connect, repeat, segment_next
from gliomaseg.server.workers import Supervisor, load_pipeline

_log = logging.getLogger(__name__)
_POLL_SECONDS = 0.1  # polling also finds what `gliomaseg jobs --retry` has changed


@dataclass(frozen=True, kw_only=True)
class Gateway:
    spool: Path
    connect: Connector
    routes: Sequence[Route]
    rules: Rules
    archive: Archive | None  # of earlier studies
    ae_title: str
    host: str
    port: int
    callers: Sequence[Caller]
    tls: ssl.SSLContext | None
    quiet_seconds: float
    keep_seconds: float
    limit_seconds: float
    reserve_bytes: int
    monitor_host: str
    metrics_port: int | None

    def __post_init__(self) -> None:
        addresses = addresses_of(self.host)
        if not addresses:
            raise InvalidInput(f"{self.host!r} is no address to listen on.")
        if not self.callers and not all(address.is_loopback for address in addresses):
            raise InvalidInput(
                f"{self.host} can be reached from other machines; "
                "name each caller with --allow AET@HOST."
            )

    def run(self, stop: threading.Event, on_listening: Callable[[int], None]) -> None:
        """Serve until `stop` is set. Whatever is unfinished then goes on at the next start."""
        _silence_libraries()
        with ExitStack() as stack:
            spool = stack.enter_context(open_spool(self.spool, self.reserve_bytes))
            threads = stack.enter_context(ExitStack())  # joined once the worker has been ended
            outputs = outputs_for(self.routes)
            outputs += [Output.IDENTIFIERS] if self.archive else []  # for the timeline's heading
            worker = None if self.connect.server else self._worker(spool, stack)
            connect: Connect = (
                (lambda: nullcontext(Client.using(worker))) if worker else self._service()
            )
            if self.metrics_port is not None:
                port = stack.enter_context(
                    monitoring(
                        spool,
                        lambda: not (worker and worker.failure),
                        self.monitor_host,
                        self.metrics_port,
                    )
                )
                _log.info("metrics and health at http://%s", join_address(self.monitor_host, port))
            receiver = Receiver(spool, self.ae_title, self.quiet_seconds, self.callers)
            port = stack.enter_context(receiver.listening(self.host, self.port, self.tls))
            for step, pause in (
                (receiver.hold_open, min(1, self.quiet_seconds / 4)),
                (
                    partial(segment_next, spool, connect, outputs, stop, self.rules, self.archive),
                    _POLL_SECONDS,
                ),
                (partial(send_next, spool, self.routes), _POLL_SECONDS),
                (partial(notify_next, spool, self.routes), _POLL_SECONDS),
                (partial(spool.clear, self.keep_seconds), min(60, max(1, self.keep_seconds))),
            ):
                thread = threading.Thread(target=repeat, args=(step, pause, stop), daemon=True)
                thread.start()
                threads.callback(thread.join, 3)  # a PACS that hangs is not waited for
            stack.callback(stop.set)
            on_listening(port)
            # A signal that reaches another thread does not wake this one, which runs the handler.
            while not stop.wait(_POLL_SECONDS):
                pass

    def _service(self) -> Connect:
        """A new connection for each study, so that one to a service that was down is not kept."""
        timeout = min(self.connect.settings.get("timeout") or math.inf, self.limit_seconds)
        connect = replace(self.connect, settings=self.connect.settings | {"timeout": timeout})
        try:
            with connect() as client:
                client.model()
        except Unavailable as error:
            _log.warning("%s Studies will wait for it.", error)
        return connect

    def _worker(self, spool: Spool, stack: ExitStack) -> Supervisor:
        mention_an_idle_gpu()
        make_backend = partial(load_pipeline, self.connect.model, warm_up=True)
        scratch = Path(tempfile.mkdtemp(dir=spool.scratch))
        supervisor = Supervisor(make_backend, 1, scratch, self.limit_seconds)
        stack.callback(supervisor.close)
        return supervisor


def _silence_libraries() -> None:
    """Their warnings and logs quote header values, such as a malformed patient name."""
    warnings.simplefilter("ignore")
    for name in ("pydicom", "pynetdicom", "dicomweb_client", "urllib3", "werkzeug"):
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)
