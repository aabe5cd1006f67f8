"""Running cases on a Dask cluster. Workers send results back, and only the caller writes them."""

import logging
import pickle
import threading
import uuid
from collections.abc import Generator, Sequence
from concurrent.futures import CancelledError
from dataclasses import replace

import distributed

from gliomaseg.client import Client, Connector
from gliomaseg.contract import GliomasegError, Unavailable
from gliomaseg.contract.errors import Aborted
from gliomaseg.server.cohort.entry import Entry
from gliomaseg.server.cohort.work import Attempt, CohortConfig, attempt

_CONNECT_SECONDS = 15
_clients: dict[str, Client] = {}  # of this worker process, kept between cases and runs
_clients_lock = threading.Lock()


def run_on_cluster(
    scheduler: str, connect: Connector, entries: Sequence[Entry], config: CohortConfig
) -> Generator[tuple[Entry, Attempt], None, None]:
    """Dask gives a lost worker's cases to the others, and each is yielded once."""
    # A lost scheduler is reported below, in a sentence and not as Dask's traceback.
    logging.getLogger("distributed.client").addFilter(lambda record: not record.exc_info)
    try:
        cluster = distributed.Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise Unavailable(f"No Dask scheduler answers at {scheduler}: {error}") from None
    if connect.model:
        connect = replace(connect, model=connect.model.absolute())
    # Packed, as Dask would look through dataclasses for tasks, and show their fields in its logs.
    tasks = [pickle.dumps((connect, entry, config)) for entry in entries]
    with cluster:
        keys = [f"gliomaseg-{uuid.uuid4().hex}" for _ in entries]
        waiting = dict(zip(keys, entries, strict=True))
        for future in distributed.as_completed(
            cluster.map(_work, tasks, key=keys), loop=cluster.loop
        ):
            try:
                outcome = future.result()
            except distributed.KilledWorker:
                outcome = Aborted("Every worker that took this case died; memory may be short.")
            except (CancelledError, OSError):
                raise Unavailable(f"The Dask scheduler at {scheduler} was lost.") from None
            except Exception as error:
                outcome = GliomasegError(f"A worker could not run gliomaseg: {error!r}.")
            future.release()
            yield waiting.pop(future.key), outcome


def _work(task: bytes) -> Attempt:
    connect, entry, config = pickle.loads(task)
    key = ascii((connect, connect.settings, config.model_hash))
    try:
        with _clients_lock:
            if key not in _clients:
                _clients[key] = connect()
    except GliomasegError as error:
        return error
    return attempt(_clients[key], entry, config)
