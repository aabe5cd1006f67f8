"""Many callers at once, and the service's memory meanwhile."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil

from gliomaseg.client import Client


def total(service, quantity):
    """Summed over the service and its workers."""
    found = 0.0
    for process in (
        psutil.Process(service.process.pid),
        *psutil.Process(service.process.pid).children(),
    ):
        with suppress(psutil.NoSuchProcess):
            found += quantity(process)
    return found


def memory(service):
    return total(service, lambda process: process.memory_info().rss)


class PeakMemory:
    """The largest sum of resident sets, in which shared libraries count once for each process."""

    def __init__(self, service):
        self.peak = 0.0
        self._done = threading.Event()
        self._sampler = threading.Thread(target=self._sample, args=(service,))

    def _sample(self, service):
        while not self._done.wait(0.05):
            self.peak = max(self.peak, memory(service))

    def __enter__(self):
        self._sampler.start()
        return self

    def __exit__(self, *error):
        self._done.set()
        self._sampler.join()


def all_at_once(service, studies):
    """Each study from a caller with a connection of its own."""

    def call(study):
        with Client(service.address) as client:
            return client.segment(study)

    with ThreadPoolExecutor(len(studies)) as threads:
        return list(threads.map(call, studies))
