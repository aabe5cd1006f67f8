"""Running cases side by side in this process."""

import ctypes
import platform
import threading
from collections.abc import Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from itertools import islice

from gliomaseg.client import Client, GliomasegError
from gliomaseg.server.cohort.entry import Entry
from gliomaseg.server.cohort.work import Attempt, Settings, attempt

_M_ARENA_MAX = -8  # from glibc's malloc.h


def share_one_heap() -> None:
    """glibc gives each thread a heap that keeps what it frees, so memory would creep upwards."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def run_in_threads(
    client: Client, entries: Sequence[Entry], settings: Settings, jobs: int
) -> Generator[tuple[Entry, Attempt], None, None]:
    """While one case is in the network, others are read and written. Few are in memory."""
    stopping = threading.Event()

    def check(stage: str) -> None:
        if stopping.is_set():
            raise GliomasegError("The run was stopped.")

    waiting = iter(entries)
    running: dict[Future[Attempt], Entry] = {}
    pool = ThreadPoolExecutor(jobs)
    try:
        while True:
            for entry in islice(waiting, 2 * jobs - len(running)):
                running[pool.submit(attempt, client, entry, settings, check)] = entry
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                yield running.pop(future), future.result()
    finally:
        stopping.set()
        pool.shutdown(wait=False, cancel_futures=True)
