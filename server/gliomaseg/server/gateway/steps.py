"""The steps that take jobs from the queue. Each runs in its own thread and waits for no other."""

import logging
import threading
from collections.abc import Callable, Collection, Sequence
from contextlib import AbstractContextManager
from enum import StrEnum
from io import BytesIO
from typing import TypeAlias

from pydicom import Dataset, dcmread
from pydicom.uid import RTStructureSetStorage, SegmentationStorage

from gliomaseg.client import Client
from gliomaseg.contract import InvalidInput, Output, Stage, Unavailable
from gliomaseg.contract.errors import Aborted, InternalError, as_known
from gliomaseg.server.gateway.destinations import Declined, Destination, Unreachable
from gliomaseg.server.gateway.jobs import BROKEN_OFF, QueuedJob, Reason, State
from gliomaseg.server.gateway.spool import Spool

_log = logging.getLogger(__name__)

Connect: TypeAlias = Callable[[], AbstractContextManager[Client]]

MAX_STRIKES = 3
# Higher, since a crashing study kills only the worker, and seldom the gateway.
MAX_INTERRUPTIONS = 10


class Kind(StrEnum):
    """The kinds of result, in the order they are sent: the report refers to the segments."""

    SEG = "seg"
    SR = "sr"
    RTSTRUCT = "rtstruct"
    KEY_IMAGES = "key-images"

    @classmethod
    def of(cls, dataset: Dataset) -> "Kind":
        if dataset.Modality == "SR":
            return cls.SR
        kinds = {SegmentationStorage: cls.SEG, RTStructureSetStorage: cls.RTSTRUCT}
        return kinds.get(dataset.SOPClassUID, cls.KEY_IMAGES)


def repeat(step: Callable[[], bool | None], pause: float, stop: threading.Event) -> None:
    """Run a step until told to stop, pausing whenever it found no work."""
    while not stop.is_set():
        try:
            if not step():
                stop.wait(pause)
        except Exception as error:  # such as a database on a full disk; the job stays due
            _log.error("the spool cannot be worked on: %s", as_known(error))
            stop.wait(5)


def segment_next(
    spool: Spool, connect: Connect, outputs: Sequence[Output], stop: threading.Event
) -> bool:
    jobs = spool.jobs
    spool.catch_up()
    with spool.database.transaction():
        # There is one such step, so a job that is segmenting now was left by a gateway that died.
        job = jobs.next_due(State.RECEIVING, State.QUEUED, State.SEGMENTING)
        if job is None:
            return False
        instances, missing = spool.instances(job.study_uid)
        if obstacle := _obstacle(spool, job, len(instances), missing):
            jobs.advance(job, *obstacle)
            return True
        jobs.begin_segmenting(job)

    study = {f"instance-{number:05}.dcm": path for number, path in enumerate(instances, 1)}
    stages: list[str] = []

    def on_progress(stage: str) -> None:
        if stop.is_set():
            raise Unavailable("The gateway was stopped.")
        stages.append(stage)

    client = None
    try:
        with connect() as client:
            files = client.segment(study, outputs=outputs, on_progress=on_progress).files
    except Exception as error:
        if client and isinstance(error, InvalidInput):  # the study's fault, not the connection's
            jobs.advance(job, State.REFUSED, Reason.of(error))
            return True
        # An outage before the work began, or our own stop, is not held against the study.
        suspect = Stage.READING in stages or isinstance(as_known(error), Aborted | InternalError)
        _set_back(spool, job, State.QUEUED, Reason.of(error), strike=suspect and not stop.is_set())
    else:
        _keep_results(spool, job, [files[name] for name in files if name.startswith("dicom/")])
    return True


def send_next(spool: Spool, destination: Destination, kinds: Collection[Kind]) -> bool:
    job = spool.jobs.next_due(State.SENDING)
    if job is None:
        return False
    try:
        _send(spool, job, destination, kinds)
    except Exception as error:
        strike = not isinstance(error, Unreachable)
        _set_back(spool, job, State.SENDING, Reason.of(error), strike=strike)
    else:
        spool.jobs.advance(job, State.DELIVERED)
    return True


def _keep_results(spool: Spool, job: QueuedJob, results: list[bytes]) -> None:
    if not results:
        spool.jobs.advance(job, State.FAILED, Reason("no_result", "There was no DICOM result."))
        return
    try:
        spool.add_results(job, {dcmread(BytesIO(one)).SOPInstanceUID: one for one in results})
    except OSError as error:
        reason = Reason("no_room", f"The results cannot be kept: {error.strerror}.")
        _set_back(spool, job, State.QUEUED, reason, strike=False)


def _obstacle(
    spool: Spool, job: QueuedJob, images: int, missing: int
) -> tuple[State, Reason] | None:
    if spool.jobs.is_replaced(job):
        return State.SKIPPED, Reason("superseded", "More images came; a later job has them all.")
    if missing:
        message = f"{missing} of its images found no room and were not sent again."
        return State.FAILED, Reason("no_room", message)
    if not images:
        return State.REFUSED, Reason("no_mr_images", "The study holds no MR images.")
    if spool.jobs.open_series.has_broken(job.study_uid):
        message = f"{BROKEN_OFF.message} Send the study again, or retry to use what arrived."
        return State.FAILED, Reason(BROKEN_OFF.code, message)
    if job.strikes >= MAX_INTERRUPTIONS:
        message = f"The gateway died {job.strikes} times during this study."
        return State.FAILED, Reason("interrupted", message)
    return None


def _send(spool: Spool, job: QueuedJob, destination: Destination, kinds: Collection[Kind]) -> None:
    """Send all that the destination does not have yet, even if it declines some."""
    unsent = [dcmread(path) for path in spool.unsent_results(job).values()]
    datasets = [d for kind in Kind if kind in kinds for d in unsent if Kind.of(d) == kind]
    declined: set[str] = set()
    if datasets:
        with destination.open(datasets) as store:
            for dataset in datasets:
                try:
                    store(dataset)
                    spool.mark_sent(job, dataset.SOPInstanceUID)
                except Declined as error:
                    declined.add(str(error))
    if declined:
        raise Declined(" ".join(sorted(declined)))


def _set_back(spool: Spool, job: QueuedJob, state: State, reason: Reason, *, strike: bool) -> None:
    if strike and job.strikes + 1 >= MAX_STRIKES:
        spool.jobs.advance(job, State.FAILED, reason)
    else:
        spool.jobs.try_later(job, state, reason, strike=strike)
