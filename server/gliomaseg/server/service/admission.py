"""Which calls are let in. It is decided before their files are read."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from gliomaseg.contract import Unavailable
from gliomaseg.contract.errors import Full, OverLimit
from gliomaseg.server.service.config import MEGABYTE, ServiceConfig


class Admission:
    def __init__(self, config: ServiceConfig) -> None:
        self._config = config
        self._closed = False
        self._empty = asyncio.Event()
        self.calls = 0
        self.reserved_bytes = 0

    @contextmanager
    def slot(self) -> Iterator[None]:
        """A slot at a worker or in the queue, kept from the upload to the download's end."""
        if self._closed:
            raise Unavailable("The service is stopping.")
        if self.calls >= self._config.workers + self._config.queue:
            raise Full("The service's queue is full; try later.")
        self.calls += 1
        self._empty.clear()
        try:
            yield
        finally:
            self.calls -= 1
            if not self.calls:
                self._empty.set()

    @contextmanager
    def reserve(self, size: int) -> Iterator[None]:
        """Memory for an upload. None may take it all, or a slow one would shut out the rest."""
        budget = self._config.upload_budget
        limit = min(self._config.max_upload_mb * MEGABYTE, budget * 3 // 4)
        if size > limit:
            raise OverLimit(
                f"The files hold {size / MEGABYTE:,.1f} MB, and this service's limit is "
                f"{limit // MEGABYTE:,} MB a call (set by its --max-upload-mb and --memory-mb)."
            )
        if self.reserved_bytes + size > budget:
            raise Full("The service's memory is full; try later.")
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
