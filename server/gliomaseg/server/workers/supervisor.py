"""Worker processes, so that a crash, a hang or a lack of memory costs one job at most."""

import math
import multiprocessing
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from multiprocessing.connection import wait
from pathlib import Path
from queue import Empty, LifoQueue
from tempfile import TemporaryDirectory
from typing import Any, Literal, TypeAlias, cast

import psutil

from gliomaseg.contract import (
    Backend,
    GliomasegError,
    Job,
    Json,
    Measurements,
    OnProgress,
    Scores,
    Stage,
    Unavailable,
)
from gliomaseg.contract.errors import Aborted, Full, ModelError, as_known
from gliomaseg.server.workers.child import serve

Method: TypeAlias = Literal["segment", "score", "measure", "correct", "timeline"]

_POLL_SECONDS = 0.05
_CANCEL_GRACE_SECONDS = 1.5  # about what a new worker would cost
_START_ATTEMPTS = 3
_CRASHED = "The worker crashed or ran out of memory on this input."
_STOPPED = "The workers have been stopped."


class _Worker:
    def __init__(self, make_backend: Callable[[], Backend], scratch: Path) -> None:
        context = multiprocessing.get_context("spawn")
        self._connection, theirs = context.Pipe()
        with theirs:
            self.process = context.Process(target=serve, args=(theirs, make_backend, scratch))
            self.process.start()
        self.ended_by: GliomasegError | None = None

    def send(self, message: object) -> None:
        with suppress(OSError):  # `receive` reports a dead worker
            self._connection.send(message)

    def receive(self, timeout: float | None) -> Any:
        """The next message, or None if there is none in time. A dead worker gives an error."""
        try:
            return self._connection.recv() if self._connection.poll(timeout) else None
        except (EOFError, OSError):
            self.kill(Aborted(_CRASHED))
            return self.ended_by

    def kill(self, cause: GliomasegError | None = None) -> None:
        """End the process. Its job fails with the first cause given."""
        self.ended_by = self.ended_by or cause or Unavailable(_STOPPED)
        self.process.kill()
        wait([self.process.sentinel])

    def memory(self) -> int:
        with suppress(psutil.Error):
            if not self.ended_by:
                return psutil.Process(self.process.pid).memory_info().rss
        return 0


class Supervisor:
    """A `Backend` that runs another in worker processes, and replaces those that end.

    Args:
        make_backend: Called in each worker, so it must pickle.
        workers: How many. All have started when this returns.
        scratch: A folder for temporary files. The workers remove it if this process is killed.
        seconds: The limit for one job.
        memory_bytes: The limit for all workers together.
        on_event: Told of "worker_ended" and "worker_failed_to_start", with their fields.

    Raises:
        GliomasegError: A worker cannot start, as with a damaged model.

    Example:
        with closing(Supervisor(partial(load_pipeline, None), 2, scratch)) as supervisor:
            Client.using(supervisor).segment("study/")
    """

    def __init__(
        self,
        make_backend: Callable[[], Backend],
        workers: int,
        scratch: Path,
        seconds: float = math.inf,
        memory_bytes: float = math.inf,
        on_event: Callable[..., None] = lambda event, **fields: None,
    ) -> None:
        self._make_backend, self._count, self._scratch = make_backend, workers, scratch
        self._seconds, self._memory_bytes, self._on_event = seconds, memory_bytes, on_event
        self._workers: set[_Worker] = set()
        self._ready: set[_Worker] = set()
        self._busy: set[_Worker] = set()
        self._idle: LifoQueue[_Worker] = LifoQueue()  # the last used has the warmest caches
        self._unfinished: set[Future[Any]] = set()
        self._threads = ThreadPoolExecutor(workers)  # jobs wait in its queue
        self._closed, self._spawning = threading.Event(), threading.Lock()
        self._model: Json = {}
        self.failure: GliomasegError | None = None  # set while no worker is left and none starts
        try:
            for worker in [self._spawn() for _ in range(workers)]:
                self._await_start(worker)
                threading.Thread(target=self._keep_replacing, args=[worker], daemon=True).start()
        except BaseException:
            self.close()
            raise

    def submit(
        self, method: Method, job: Job, on_progress: OnProgress, cancelled: threading.Event
    ) -> Future[Any]:
        """Queue a job. The future is done once no worker has its files open.

        Another thread calls `on_progress`. Setting `cancelled` stops the work at its next stage.
        """
        if len(self._unfinished) >= self.ready:
            on_progress(Stage.QUEUED.value)
        future = self._threads.submit(self._run, method, job, on_progress, cancelled)
        self._unfinished.add(future)
        future.add_done_callback(self._unfinished.discard)
        return future

    def segment(self, job: Job, on_progress: OnProgress) -> dict[str, bytes]:
        return dict(self.submit("segment", job, on_progress, self._closed).result())

    def score(self, job: Job) -> dict[str, Scores]:
        return dict(self.submit("score", job, lambda stage: None, self._closed).result())

    def measure(self, job: Job) -> Measurements:
        future = self.submit("measure", job, lambda stage: None, self._closed)
        return cast(Measurements, future.result())

    def correct(self, job: Job) -> bytes:
        return bytes(self.submit("correct", job, lambda stage: None, self._closed).result())

    def timeline(self, job: Job) -> dict[str, bytes]:
        return dict(self.submit("timeline", job, lambda stage: None, self._closed).result())

    def describe_model(self) -> Json:
        return self._model

    def close(self) -> None:
        with self._spawning:
            self._closed.set()
        for worker in list(self._workers):
            worker.kill()
            worker.process.join()
        self._threads.shutdown()

    @property
    def ready(self) -> int:
        return len(self._ready)

    @property
    def busy(self) -> int:
        return len(self._busy)

    @property
    def waiting(self) -> int:
        return len(self._unfinished) - self.busy

    def memory(self) -> int:
        return sum(worker.memory() for worker in list(self._workers))

    def _run(
        self, method: Method, job: Job, on_progress: OnProgress, cancelled: threading.Event
    ) -> Any:
        with TemporaryDirectory(dir=self._scratch, ignore_cleanup_errors=True) as folder:
            worker, answer = self._take_idle(cancelled), None
            self._busy.add(worker)
            try:
                worker.send((method, job, folder))
                answer = self._follow(worker, on_progress, cancelled)
            finally:
                self._busy.remove(worker)
                if answer is None or worker.memory() > self._memory_bytes / self._count:
                    worker.kill()  # it is still at work, or has kept more than its share
                self._idle.put(worker)
        if isinstance(answer, GliomasegError):
            raise answer
        return answer

    def _take_idle(self, cancelled: threading.Event) -> _Worker:
        while not (cancelled.is_set() or self._closed.is_set()):
            if self.failure:
                raise Unavailable(f"No worker can be started: {self.failure}")
            with suppress(Empty):
                if not (worker := self._idle.get(timeout=_POLL_SECONDS)).ended_by:
                    return worker
        raise Unavailable(_STOPPED)

    def _follow(self, worker: _Worker, on_progress: OnProgress, cancelled: threading.Event) -> Any:
        """Pass on the worker's stages and hold it to the limits, until it answers."""
        deadline, cancelling = time.monotonic() + self._seconds, False
        while (message := worker.receive(_POLL_SECONDS)) is None or isinstance(message, str):
            if message:
                on_progress(message)
            if cancelled.is_set() and not cancelling:
                worker.send(None)
                deadline, cancelling = time.monotonic() + _CANCEL_GRACE_SECONDS, True
            if time.monotonic() > deadline:
                worker.kill(Aborted(f"The work took longer than the limit of {self._seconds:g} s."))
            if self.memory() > self._memory_bytes:
                self._free_memory(worker)
        return message

    def _free_memory(self, worker: _Worker) -> None:
        """End this worker if it is the largest at work. With others there, a retry may fit."""
        busy = list(self._busy)
        if worker is max(busy, key=_Worker.memory):
            full = Full("The service's memory is full; try later.")
            too_large = Aborted("The study needs more memory than --memory-mb allows.")
            worker.kill(full if len(busy) > 1 else too_large)

    def _spawn(self) -> _Worker:
        with self._spawning:
            if self._closed.is_set():
                raise Unavailable(_STOPPED)
            self._workers.add(worker := _Worker(self._make_backend, self._scratch))
            return worker

    def _await_start(self, worker: _Worker) -> None:
        model = worker.receive(None)
        if isinstance(model, dict) and self._model and model["hash"] != self._model["hash"]:
            model = ModelError("The model folder has changed since the start; restart to use it.")
        if isinstance(model, GliomasegError):
            worker.kill()
            self._workers.discard(worker)
            raise model
        self._model, self.failure = model, None
        self._ready.add(worker)
        self._idle.put(worker)

    def _keep_replacing(self, worker: _Worker | None) -> None:
        while worker:
            worker.process.join()
            worker.kill(Aborted(_CRASHED))
            self._ready.discard(worker)
            self._workers.discard(worker)
            if self._closed.is_set():
                return
            self._on_event("worker_ended", exit_status=worker.process.exitcode)
            worker = self._replacement()

    def _replacement(self) -> _Worker | None:
        for attempt in count(1):
            try:
                self._await_start(worker := self._spawn())
                return worker
            except (GliomasegError, OSError) as error:
                if self._closed.is_set():
                    break
                self._on_event("worker_failed_to_start", reason=str(error))
                if attempt >= _START_ATTEMPTS and not self.ready:
                    self.failure = as_known(error)
            self._closed.wait(min(2 * attempt, 60))
        return None
