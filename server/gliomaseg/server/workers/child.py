"""What runs in a worker process.

It sends the model's description or an error, and then serves. For each `(method, job, folder)`
it sends the name of each stage, and then the result or an error. None asks it to cancel.
"""

import ctypes
import multiprocessing
import os
import platform
import shutil
import signal
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path

from gliomaseg.contract import Backend, GliomasegError, Stage
from gliomaseg.contract.errors import Aborted, ModelError, as_known

_M_ARENA_MAX = -8  # from glibc's malloc.h


def load_pipeline(model: Path | None, warm_up: bool = False) -> Backend:
    from gliomaseg.core.pipeline import Pipeline  # here, so that the supervisor stays small

    pipeline = Pipeline(model)
    if warm_up:
        pipeline.warm_up()
    return pipeline


def serve(connection: Connection, make_backend: Callable[[], Backend], scratch: Path) -> None:
    _set_up_process()
    threading.Thread(target=_exit_with_parent, args=[scratch]).start()

    def on_progress(stage: str) -> None:
        if connection.poll():
            raise Aborted("The call was cancelled.")
        connection.send(stage)

    try:
        backend = make_backend()
        connection.send(backend.describe_model())
    except Exception as error:
        known = isinstance(error, GliomasegError)
        connection.send(error if known else ModelError(f"The model cannot be loaded: {error!r}"))
        return
    while True:
        if (order := connection.recv()) is None:
            continue
        # What the pipeline unpacks is then removed with the job's folder, even if we crash.
        method, job, tempfile.tempdir = order
        try:
            if method == "segment":
                connection.send(backend.segment(job, on_progress))
            else:
                on_progress(Stage.MEASURING.value)
                connection.send(getattr(backend, method)(job))
        except Exception as error:
            connection.send(as_known(error))


def _set_up_process() -> None:
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, signal.SIG_IGN)  # the supervisor ends us once its jobs are done
    with Path(os.devnull).open("wb") as nowhere:  # decoders print names and header values
        os.dup2(nowhere.fileno(), 1)
        os.dup2(nowhere.fileno(), 2)
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a core dump would hold the study
    if platform.libc_ver()[0] == "glibc":
        # By default each thread gets a heap that keeps what it frees, and memory creeps up.
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
    with suppress(OSError):  # short of memory, Linux then kills us and not the supervisor
        Path("/proc/self/oom_score_adj").write_text("1000")


def _exit_with_parent(scratch: Path) -> None:
    """A supervisor that was killed cannot remove its studies. The process waits for this thread."""
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    shutil.rmtree(scratch, ignore_errors=True)
    os._exit(1)
