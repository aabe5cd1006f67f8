"""A worker process: it holds a warm model and carries out one order at a time."""

import os
import pickle
import resource
import shutil
import signal
import socket
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any

from grpc import StatusCode

from gliomaseg.client.errors import GliomasegError
from gliomaseg.server.orders import LENGTH, Done, Order, Progress, framed
from gliomaseg.server.refusal import Refusal

if TYPE_CHECKING:
    from gliomaseg.server.engine import Engine


class _Link:
    """The socket to the service, read by a thread so that a cancel is seen during the work."""

    def __init__(self, descriptor: int, spool: Path) -> None:
        self._socket, self._spool = socket.socket(fileno=descriptor), spool
        self.orders: SimpleQueue[Order] = SimpleQueue()
        self._cancelled = False
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    def send(self, message: object) -> None:
        try:
            self._socket.sendall(framed(message))
        except ConnectionError:
            self._listener.join()

    def on_stage(self, stage: str) -> None:
        if self._cancelled:
            raise Refusal(StatusCode.CANCELLED, "The call was cancelled.")
        self.send(Progress(stage))

    def _listen(self) -> None:
        with suppress(ConnectionError, EOFError, pickle.UnpicklingError):
            stream = self._socket.makefile("rb")
            while prefix := stream.read(LENGTH.size):
                message = pickle.loads(stream.read(*LENGTH.unpack(prefix)))
                self._cancelled = not isinstance(message, Order)
                if isinstance(message, Order):
                    self.orders.put(message)
        # The service was killed, and left its callers' studies behind.
        shutil.rmtree(self._spool, ignore_errors=True)
        os._exit(1)


def main(descriptor: str, spool: str, model: str | None = None) -> None:
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, signal.SIG_IGN)  # the service ends us once its calls are done
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a dump would hold the study
    with suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("1000")  # sooner us than the service
    link = _Link(int(descriptor), Path(spool))
    try:
        engine = _start(model)
        link.send(Done(engine.model()))
    except Exception as error:
        known = isinstance(error, GliomasegError)
        message = str(error) if known else f"The model cannot be loaded: {error!r}"
        link.send(Done(Refusal(StatusCode.ABORTED, message)))
        return
    while True:
        link.send(Done(_carry_out(link.orders.get(), engine, link)))


def _start(model: str | None) -> "Engine":
    from gliomaseg.server.engine import Engine  # here, so that a broken install is reported

    engine = Engine(None if model is None else Path(model))
    engine.warm_up()
    return engine


def _carry_out(order: Order, engine: "Engine", link: _Link) -> Any:
    # What the pipeline unpacks then goes with the call's folder, even if this process dies.
    tempfile.tempdir = str(order.folder)
    try:
        if order.method == "segment":
            return engine.segment(order.request, link.on_stage)
        link.on_stage("measuring")
        return getattr(engine, order.method)(order.request)
    except Exception as error:
        return Refusal.of(error)
    finally:
        tempfile.tempdir = None


if __name__ == "__main__":
    main(*sys.argv[1:])
