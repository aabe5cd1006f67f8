"""Worker processes, so that a crash, a cancel or a lack of memory costs one call at most."""

import asyncio
import pickle
import socket
import sys
from asyncio.subprocess import DEVNULL, Process
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import psutil
from grpc import StatusCode

from gliomaseg.client.errors import GliomasegError
from gliomaseg.client.request import Json
from gliomaseg.server.monitoring import WORKER_RESTARTS, log
from gliomaseg.server.orders import LENGTH, Cancel, Done, Order, Progress, framed
from gliomaseg.server.refusal import Refusal
from gliomaseg.server.settings import MEGABYTE, Settings

_CANCEL_GRACE_SECONDS = 1.5  # about what a new worker would cost
_MEMORY_CHECK_SECONDS = 0.05
_RESTART_PAUSE_SECONDS = 2
_RESTART_ATTEMPTS = 3


class _Worker:
    def __init__(
        self, process: Process, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> None:
        self._process, self._writer = process, writer
        self._on_stage: Callable[[str], None] = lambda stage: None
        self._answer: asyncio.Future[Any] = asyncio.get_running_loop().create_future()
        self._verdict: Refusal | None = None
        self.ended = asyncio.create_task(self._listen(reader))

    @classmethod
    async def start(cls, spool: Path, model: Path | None) -> Self:
        ours, theirs = socket.socketpair()
        with theirs:
            process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", "gliomaseg.server.worker", str(theirs.fileno())),
                *(str(path) for path in (spool, model) if path),
                pass_fds=[theirs.fileno()],
                start_new_session=True,
                # Decoders print file names and header values, which must not reach the log.
                stdin=DEVNULL,
                stdout=DEVNULL,
                stderr=DEVNULL,
            )
        return cls(process, *await asyncio.open_connection(sock=ours, limit=MEGABYTE))

    @property
    def usable(self) -> bool:
        return self._verdict is None

    def memory(self) -> int:
        with suppress(psutil.Error):
            if self.usable:
                return psutil.Process(self._process.pid).memory_info().rss
        return 0

    async def answer(self) -> Any:
        value = await asyncio.shield(self._answer)
        if isinstance(value, Refusal):
            raise value
        return value

    async def carry_out(self, order: Order, on_stage: Callable[[str], None]) -> Any:
        """If cancelled, this returns only once the process has let go of the call's files."""
        self._answer, self._on_stage = asyncio.get_running_loop().create_future(), on_stage
        self._writer.write(framed(order))
        try:
            return await self.answer()
        except asyncio.CancelledError:
            self._writer.write(framed(Cancel()))
            await asyncio.wait([self._answer], timeout=_CANCEL_GRACE_SECONDS)
            raise
        finally:
            if not self._answer.done():
                self.kill()
                await asyncio.shield(self.ended)
            self._answer = asyncio.get_running_loop().create_future()  # forget the result

    def kill(self, code: StatusCode = StatusCode.ABORTED, message: str = "") -> None:
        """End the process. Its order fails with the first reason given."""
        self._verdict = self._verdict or Refusal(code, message)
        with suppress(psutil.Error):
            if self._process.returncode is None:
                psutil.Process(self._process.pid).kill()

    async def _listen(self, reader: asyncio.StreamReader) -> int:
        with suppress(asyncio.IncompleteReadError, ConnectionError):
            while True:
                (size,) = LENGTH.unpack(await reader.readexactly(LENGTH.size))
                self._take(pickle.loads(await reader.readexactly(size)))
        self.kill(message="The worker crashed or ran out of memory on this input.")
        status = await self._process.wait()
        self._writer.close()
        if not self._answer.done():
            self._answer.set_result(self._verdict)
        return status

    def _take(self, message: Progress | Done) -> None:
        if isinstance(message, Progress):
            self._on_stage(message.stage)
        elif not self._answer.done():
            self._answer.set_result(message.value)


class Pool:
    def __init__(self, settings: Settings, spool: Path) -> None:
        self._settings, self._spool = settings, spool
        self._workers: set[_Worker] = set()
        self._idle: asyncio.LifoQueue[_Worker] = asyncio.LifoQueue()  # the warmest first
        self._ready: set[_Worker] = set()
        self.busy: set[_Worker] = set()
        self.waiting = 0
        self.model: Json = {}

    async def start(self) -> None:
        # The first goes alone: it may have to compile the model, which the others then find done.
        await self._add()
        await asyncio.gather(*(self._add() for _ in range(self._settings.workers - 1)))
        if self.memory() > self._settings.worker_budget:
            raise GliomasegError(
                f"{self._settings.workers} idle workers need {self.memory() // MEGABYTE} MB, more "
                "than three quarters of --memory-mb; raise it, or lower --workers."
            )

    async def supervise(self) -> None:
        """Replace workers that end, and keep them within their memory. Ends if none is left."""
        keepers = [asyncio.create_task(self._keep_replacing(worker)) for worker in self._workers]
        try:
            while not any(keeper.done() for keeper in keepers):
                await asyncio.sleep(_MEMORY_CHECK_SECONDS)
                if self.busy and self.memory() > self._settings.worker_budget:
                    self._free_memory()
        finally:
            for keeper in keepers:
                keeper.cancel()

    async def stop(self) -> None:
        for worker in self._workers:
            worker.kill(StatusCode.UNAVAILABLE, "The service stopped.")
        await asyncio.gather(*(worker.ended for worker in self._workers))

    def memory(self) -> int:
        return sum(worker.memory() for worker in self._workers)

    @property
    def ready(self) -> int:
        return len(self._ready)

    async def run(self, order: Order, on_stage: Callable[[str], None]) -> Any:
        """Wait for a worker, and have it carry out the order."""
        if self._idle.empty():
            on_stage("queued")
        self.waiting += 1
        try:
            while not (worker := await self._idle.get()).usable:
                pass
        finally:
            self.waiting -= 1
        self.busy.add(worker)
        seconds = self._settings.work_seconds
        too_long = f"The work took longer than this service's limit of {seconds:g} s."
        timer = asyncio.get_running_loop().call_later(
            seconds, worker.kill, StatusCode.ABORTED, too_long
        )
        try:
            return await worker.carry_out(order, on_stage)
        finally:
            timer.cancel()
            self.busy.remove(worker)
            if worker.memory() > self._settings.worker_budget / self._settings.workers:
                worker.kill()  # it has kept more than its share
            if worker.usable:
                self._idle.put_nowait(worker)

    def _free_memory(self) -> None:
        largest = max(self.busy, key=_Worker.memory)
        if len(self.busy) > 1:
            largest.kill(StatusCode.RESOURCE_EXHAUSTED, "The service's memory is full; try later.")
        else:
            limit = f"{self._settings.memory_mb:,} MB"
            largest.kill(message=f"The study needs more memory than this service has ({limit}).")

    async def _add(self) -> _Worker:
        worker = await _Worker.start(self._spool, self._settings.model)
        self._workers.add(worker)
        worker.ended.add_done_callback(lambda _: self._forget(worker))
        try:
            model = await worker.answer()
        except Refusal as refusal:
            raise GliomasegError(refusal.message) from None
        if self.model and model["hash"] != self.model["hash"]:
            worker.kill()
            raise GliomasegError("The model folder has changed since the start.")
        self.model = model
        self._ready.add(worker)
        self._idle.put_nowait(worker)
        return worker

    def _forget(self, worker: _Worker) -> None:
        self._workers.discard(worker)
        self._ready.discard(worker)

    async def _keep_replacing(self, worker: _Worker | None) -> None:
        while worker:
            log("worker_ended", exit_status=await asyncio.shield(worker.ended))
            WORKER_RESTARTS.inc()
            worker = await self._replacement()

    async def _replacement(self) -> _Worker | None:
        attempts = 0
        while True:
            try:
                return await self._add()
            except (GliomasegError, OSError) as error:
                log("worker_failed_to_start", reason=str(error))
                attempts += 1
                if attempts >= _RESTART_ATTEMPTS and not self.ready:
                    return None
            await asyncio.sleep(_RESTART_PAUSE_SECONDS)
