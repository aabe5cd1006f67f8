"""The steps that take jobs from the queue. Each runs in its own thread and waits for no other."""

import logging
import threading
from collections.abc import Callable, Collection
from enum import StrEnum
from io import BytesIO

from pydicom import Dataset, dcmread
from pydicom.uid import RTStructureSetStorage, SegmentationStorage

from gliomaseg.server.gateway.destinations import Declined, Destination, Unreachable
from gliomaseg.server.gateway.jobs import BROKEN_OFF, QueuedJob, State
from gliomaseg.server.gateway.segmenter import Refusal, Segmenter, Setback, describe
from gliomaseg.server.gateway.spool import Spool

_log = logging.getLogger(__name__)

MAX_STRIKES = 3
# A gateway that dies is seldom the study's doing, as the child takes those blows.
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
            _log.error("the spool cannot be worked on: %s", describe(error))
            stop.wait(5)


def segment_next(spool: Spool, segmenter: Segmenter, stop: threading.Event) -> bool:
    jobs = spool.jobs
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

    answer = segmenter.segment(instances, stop)
    if isinstance(answer, Refusal):
        jobs.advance(job, State.REFUSED, answer.reason)
    elif isinstance(answer, Setback):
        _set_back(spool, job, State.QUEUED, answer.reason, strike=answer.begun)
    elif not answer:
        jobs.advance(job, State.FAILED, "Segmenting gave no DICOM result.")
    else:
        results = {_header(content).SOPInstanceUID: content for content in answer}
        try:
            spool.add_results(job, results)
        except OSError as error:
            reason = f"The results cannot be kept: {error.strerror}."
            _set_back(spool, job, State.QUEUED, reason, strike=False)
    return True


def send_next(spool: Spool, destination: Destination, kinds: Collection[Kind]) -> bool:
    job = spool.jobs.next_due(State.SENDING)
    if job is None:
        return False
    try:
        declined = _send(spool, job, destination, kinds)
    except Unreachable as error:
        _set_back(spool, job, State.SENDING, str(error), strike=False)
    except Exception as error:
        _set_back(spool, job, State.SENDING, describe(error), strike=True)
    else:
        if declined:
            _set_back(spool, job, State.SENDING, " ".join(sorted(declined)), strike=True)
        else:
            spool.jobs.advance(job, State.DELIVERED)
    return True


def _obstacle(spool: Spool, job: QueuedJob, images: int, missing: int) -> tuple[State, str] | None:
    if spool.jobs.is_replaced(job):
        return State.SKIPPED, "More images came, and a later job has them all."
    if missing:
        return State.FAILED, f"{missing} of its images found no room and were not sent again."
    if not images:
        return State.REFUSED, "The study holds no MR images."
    if job.reason == BROKEN_OFF:  # part of a series would give part of the tumour
        return State.FAILED, f"{BROKEN_OFF} Send the study again, or retry to use what arrived."
    if job.strikes >= MAX_INTERRUPTIONS:
        return State.FAILED, f"The gateway died {job.strikes} times during this study."
    return None


def _send(
    spool: Spool, job: QueuedJob, destination: Destination, kinds: Collection[Kind]
) -> set[str]:
    """Send what the destination does not have yet, and give its reasons for what it declines."""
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
    return declined


def _set_back(spool: Spool, job: QueuedJob, state: State, reason: str, *, strike: bool) -> None:
    if strike and job.strikes + 1 >= MAX_STRIKES:
        spool.jobs.advance(job, State.FAILED, reason)
    else:
        spool.jobs.try_later(job, state, reason, strike=strike)


def _header(content: bytes) -> Dataset:
    return dcmread(BytesIO(content), specific_tags=["SOPInstanceUID"])
