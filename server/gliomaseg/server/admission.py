"""Which calls are let in. It is decided before their files are read."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from grpc import StatusCode

from gliomaseg.client.errors import InvalidInput
from gliomaseg.server.refusal import Refusal
from gliomaseg.server.settings import MEGABYTE, Settings


class Admission:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._closed = False
        self._empty = asyncio.Event()
        self.calls = 0
        self.reserved_bytes = 0

    @contextmanager
    def place(self) -> Iterator[None]:
        """A place at a worker or in the queue, kept from the upload to the download's end."""
        if self._closed:
            raise Refusal(StatusCode.UNAVAILABLE, "The service is stopping.")
        if self.calls >= self._settings.workers + self._settings.queue:
            raise Refusal(StatusCode.RESOURCE_EXHAUSTED, "The service's queue is full; try later.")
        self.calls += 1
        self._empty.clear()
        try:
            yield
        finally:
            self.calls -= 1
            if not self.calls:
                self._empty.set()

    @contextmanager
    def room(self, size: int) -> Iterator[None]:
        """Room for an upload. None may take it all, or a slow one would shut out the rest."""
        budget = self._settings.upload_budget
        limit = min(self._settings.max_upload_mb * MEGABYTE, budget * 3 // 4)
        if size > limit:
            raise InvalidInput(
                f"The files hold {size / MEGABYTE:,.1f} MB, and this service's limit is "
                f"{limit // MEGABYTE:,} MB a call (set by its --max-upload-mb and --memory-mb)."
            )
        if self.reserved_bytes + size > budget:
            raise Refusal(StatusCode.RESOURCE_EXHAUSTED, "The service's memory is full; try later.")
        self.reserved_bytes += size
        try:
            yield
        finally:
            self.reserved_bytes -= size

    async def drain(self) -> None:
        """Let no more in, and wait for those inside."""
        self._closed = True
        if self.calls:
            await self._empty.wait()
