"""Reading and writing a call's messages, with a bound on how long the caller may take."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Any

import grpc
from google.protobuf.message import DecodeError

from gliomaseg.contract import InvalidInput, Job
from gliomaseg.contract.errors import TimedOut
from gliomaseg.contract.limits import MAX_FILES
from gliomaseg.server.service.uploads import append, place_of
from gliomaseg.v1.headers import to_job
from gliomaseg.v1.transfer import ChunkChecker

_SLOWEST_BYTES_A_SECOND = 32 << 10


class Stream:
    def __init__(self, context: "grpc.aio.ServicerContext[Any, Any]", stall_seconds: float) -> None:
        self._context = context
        self._stall_seconds = self._seconds_left = stall_seconds

    async def header(self) -> Any:
        message = await self._read()
        if message is None or not message.HasField("header"):
            raise InvalidInput("The stream must start with a header that lists its files.")
        if not 0 < len(message.header.files) <= MAX_FILES:
            raise InvalidInput(f"The header must list from 1 to {MAX_FILES:,} files.")
        return message.header

    async def receive(self, header: Any, folder: Path) -> Job:
        """Store the header's files in the folder."""
        checker = ChunkChecker(header.files, InvalidInput)
        job = to_job(header, partial(place_of, folder=folder))
        paths = {file.name: file.path for file in job.all_files}
        while (message := await self._read()) is not None:
            if not message.HasField("chunk"):
                raise InvalidInput("Every message after the header must be a chunk.")
            data, name = checker.accept(message.chunk), message.chunk.name
            append(paths[name], name, data, first=message.chunk.offset == 0)
            self._credit(len(data))
        checker.close()
        for file in header.files:
            if not file.size:
                append(paths[file.name], file.name, b"", first=True)
                await asyncio.sleep(0)
        return job

    async def send(self, message: Any) -> None:
        self._credit(message.ByteSize())
        async with self._waiting("download"):
            await self._context.write(message)

    async def _read(self) -> Any:
        try:
            async with self._waiting("upload"):
                message: Any = await self._context.read()
        except DecodeError:
            raise InvalidInput("A message is not valid protobuf of this call's type.") from None
        return None if message is grpc.aio.EOF else message

    def _credit(self, size: int) -> None:
        """Each byte extends the time allowed, so a very slow transfer times out too."""
        self._seconds_left = min(
            self._seconds_left + size / _SLOWEST_BYTES_A_SECOND, self._stall_seconds
        )

    @asynccontextmanager
    async def _waiting(self, what: str) -> AsyncIterator[None]:
        started = time.monotonic()
        try:
            async with asyncio.timeout(self._seconds_left):
                yield
        except TimeoutError:
            raise TimedOut(f"The {what} stalled.") from None
        self._seconds_left -= time.monotonic() - started
