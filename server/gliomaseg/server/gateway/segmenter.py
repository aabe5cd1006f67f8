"""Segmenting in a child process, so that a decoder that crashes or hangs costs one attempt."""

import multiprocessing
import os
import signal
import tempfile
import threading
import time
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path

from gliomaseg.client import Client, GliomasegError, InvalidInput, Unavailable
from gliomaseg.core.job import Stage

_START_SECONDS = 300


@dataclass(frozen=True)
class Refusal:
    """The study cannot be segmented, now or later."""

    reason: str


@dataclass(frozen=True)
class Setback:
    """The attempt failed. If work on the study had begun, the study may be the cause."""

    reason: str
    begun: bool = True
    is_outage: bool = False


Answer = list[bytes] | Refusal | Setback


class Segmenter:
    """Keeps one warm child, and replaces it when it dies."""

    def __init__(
        self, connect: Callable[[], Client], outputs: Sequence[str], scratch: Path, limit: float
    ) -> None:
        self._arguments = (connect, tuple(outputs), scratch)
        self._limit = limit
        self._child: tuple[BaseProcess, Connection] | None = None

    def check(self, stop: threading.Event) -> Setback | None:
        """Load the model or reach the service, and say what is wrong if anything is."""
        answer = self._ask(None, _START_SECONDS, stop)
        return answer if isinstance(answer, Setback) else None

    def segment(self, instances: list[Path], stop: threading.Event) -> Answer:
        """The DICOM results of a study, as the bytes of each file."""
        if not (self._child and self._child[0].is_alive()):
            self.close()
            if setback := self.check(stop):
                return Setback(setback.reason, begun=False)
        return self._ask(instances, self._limit, stop)

    def close(self) -> int | None:
        """End the child, and give its exit code."""
        if self._child is None:
            return None
        (process, pipe), self._child = self._child, None
        process.kill()
        process.join()
        pipe.close()
        return process.exitcode

    def _ask(self, instances: list[Path] | None, limit: float, stop: threading.Event) -> Answer:
        deadline = time.monotonic() + limit
        pipe = self._pipe()
        try:
            pipe.send(instances)
            while not stop.is_set() and time.monotonic() < deadline:
                if pipe.poll(0.1):
                    answer: Answer = pipe.recv()
                    return answer
        except (EOFError, OSError):
            reason = f"The segmenting process died (exit code {self.close()})."
        else:
            self.close()
            reason = f"Segmenting took over {limit:g} s."
        return Setback("The gateway was stopped.", False) if stop.is_set() else Setback(reason)

    def _pipe(self) -> Connection:
        if self._child is None:
            context = multiprocessing.get_context("spawn")
            ours, theirs = context.Pipe()
            process = context.Process(target=_serve, args=(theirs, *self._arguments))
            process.start()
            theirs.close()
            self._child = process, ours
        return self._child[1]


def describe(error: BaseException) -> str:
    """Where an unforeseen error arose, without its text, which may quote a patient's header."""
    frame = traceback.extract_tb(error.__traceback__)[-1]
    kind = error.strerror if isinstance(error, OSError) and error.strerror else type(error).__name__
    return f"{kind} in {Path(frame.filename).name}, line {frame.lineno}."


def _serve(
    pipe: Connection, connect: Callable[[], Client], outputs: tuple[str, ...], scratch: Path
) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the gateway ends its child itself
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    tempfile.tempdir = str(scratch)
    # Decoders print what they find in headers.
    with Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), 1)
        os.dup2(nowhere.fileno(), 2)
    client = None
    while True:
        instances = pipe.recv()
        stages: list[str] = []
        answer: Answer = []
        try:
            client = client or connect()
            if instances is None:
                client.model()
            else:
                study = {f"instance-{n:05}.dcm": path for n, path in enumerate(instances, 1)}
                files = client.segment(study, outputs=outputs, on_progress=stages.append).files
                answer = [files[name] for name in files if name.startswith("dicom/")]
        except InvalidInput as error:
            answer = Refusal(str(error)) if instances else Setback(str(error), begun=False)
        except GliomasegError as error:
            answer = Setback(str(error), Stage.READING in stages, isinstance(error, Unavailable))
        except Exception as error:
            answer = Setback(describe(error))
        pipe.send(answer)


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)
