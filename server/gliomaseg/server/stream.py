"""Reading and writing a call's messages, with a bound on how long the caller may take."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import grpc
from google.protobuf.message import DecodeError

from gliomaseg.client.errors import InvalidInput
from gliomaseg.client.request import MAX_FILES, SEQUENCES, Request
from gliomaseg.client.transfer import Ledger
from gliomaseg.server import spool
from gliomaseg.server.refusal import Refusal
from gliomaseg.v1 import segmentation_pb2 as pb

_SLOWEST_BYTES_A_SECOND = 32 << 10
_ROLES = (*SEQUENCES, "reference", "mask", "prediction")
_NEEDED = {pb.ScoreHeader: ("prediction", "reference"), pb.MeasureHeader: ("mask",)}


class Stream:
    def __init__(self, context: "grpc.aio.ServicerContext[Any, Any]", stall_seconds: float) -> None:
        self._context = context
        self._stall_seconds = self._patience = stall_seconds

    async def header(self) -> Any:
        message = await self._read()
        if message is None or not message.HasField("header"):
            raise InvalidInput("The stream must start with a header that lists its files.")
        if not 0 < len(message.header.files) <= MAX_FILES:
            raise InvalidInput(f"The header must list from 1 to {MAX_FILES:,} files.")
        return message.header

    async def receive(self, header: Any, folder: Path) -> Request:
        """Store the header's files in the folder."""
        ledger = Ledger(header.files, InvalidInput)
        request = _request(header, folder)
        while (message := await self._read()) is not None:
            if not message.HasField("chunk"):
                raise InvalidInput("Every message after the header must be a chunk.")
            data, name = ledger.enter(message.chunk), message.chunk.name
            spool.append(request.files[name], name, data, first=message.chunk.offset == 0)
            self._credit(len(data))
        ledger.close()
        for file in header.files:
            if not file.size:
                spool.append(request.files[file.name], file.name, b"", first=True)
                await asyncio.sleep(0)
        return request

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
        """Bytes buy time, so that a trickle runs out of it as silence does."""
        self._patience = min(self._patience + size / _SLOWEST_BYTES_A_SECOND, self._stall_seconds)

    @asynccontextmanager
    async def _waiting(self, what: str) -> AsyncIterator[None]:
        started = time.monotonic()
        try:
            async with asyncio.timeout(self._patience):
                yield
        except TimeoutError:
            raise Refusal(grpc.StatusCode.DEADLINE_EXCEEDED, f"The {what} stalled.") from None
        self._patience -= time.monotonic() - started


def _request(header: Any, folder: Path) -> Request:
    roles = {role: name for role in _ROLES if (name := getattr(header, role, ""))}
    for role in _NEEDED.get(type(header), ()):
        if role not in roles:
            raise InvalidInput(f"The header does not say which file is the {role}.")
    return Request(
        files={file.name: spool.place_of(file.name, folder) for file in header.files},
        roles=roles,
        series=dict(getattr(header, "series", {})),
        labels=_word(pb.Convention, header.labels) if header.labels else None,
        outputs=tuple(_word(pb.Output, value) for value in set(getattr(header, "outputs", ()))),
        midline=tuple(getattr(header, "midline", ())),
    )


def _word(enum: Any, value: int) -> str:
    """OUTPUT_HTML as "html". An unknown number stays one, for Request to refuse."""
    return str(enum.Name(value).partition("_")[2].lower() if value in enum.values() else value)
