"""Running a step in its own thread, and the step that segments."""

import logging
import threading
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from io import BytesIO
from typing import TypeAlias

from pydicom import dcmread

from gliomaseg.client import Client
from gliomaseg.contract import InvalidInput, Output, Stage, Unavailable
from gliomaseg.contract.errors import Aborted, InternalError, as_known
from gliomaseg.server.gateway.archives import Archive
from gliomaseg.server.gateway.jobs import BROKEN_OFF, QueuedJob, Reason, State
from gliomaseg.server.gateway.metrics import SEGMENT_SECONDS
from gliomaseg.server.gateway.priors import comparison
from gliomaseg.server.gateway.rules import Rules
from gliomaseg.server.gateway.spool import Spool

_log = logging.getLogger(__name__)

Connect: TypeAlias = Callable[[], AbstractContextManager[Client]]

# Above the strikes that fail a job, since a crashing study kills only the worker.
MAX_INTERRUPTIONS = 10
_EVERY_STUDY = Rules()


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
    spool: Spool,
    connect: Connect,
    outputs: Sequence[Output],
    stop: threading.Event,
    rules: Rules = _EVERY_STUDY,
    archive: Archive | None = None,
) -> bool:
    jobs = spool.jobs
    spool.catch_up()
    # There is one such step, so a job that is segmenting now was left by a gateway that died.
    waiting = State.RECEIVING, State.QUEUED, State.SEGMENTING
    if not (job := jobs.next_due(*waiting)):
        return False
    instances, missing = spool.instances(job.study_uid)
    # Outside the transaction, which would hold up receiving. A retry overrules the rules.
    objection = rules.objection(instances) if job.state == State.RECEIVING else None
    with spool.database.transaction():
        if jobs.next_due(*waiting) != job:  # more has arrived
            return True
        if objection:
            jobs.advance(job, State.SKIPPED, Reason("not_taken", objection))
            return True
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
        with SEGMENT_SECONDS.time(), connect() as client:
            result = client.segment(study, outputs=outputs, on_progress=on_progress)
            results = [data for name, data in result.files.items() if name.startswith("dicom/")]
            if archive:
                results += comparison(
                    archive, client, instances, result, spool.scratch, on_progress
                )
    except Exception as error:
        if client and isinstance(error, InvalidInput):  # the study's fault, not the connection's
            jobs.advance(job, State.REFUSED, Reason.of(error))
            return True
        # An outage before the work began, or our own stop, is not held against the study.
        suspect = Stage.READING in stages or isinstance(as_known(error), Aborted | InternalError)
        jobs.set_back(job, State.QUEUED, Reason.of(error), strike=suspect and not stop.is_set())
    else:
        _keep_results(spool, job, results)
    return True


def _keep_results(spool: Spool, job: QueuedJob, results: list[bytes]) -> None:
    if not results:
        spool.jobs.advance(job, State.FAILED, Reason("no_result", "There was no DICOM result."))
        return
    try:
        spool.add_results(job, {dcmread(BytesIO(one)).SOPInstanceUID: one for one in results})
    except OSError as error:
        reason = Reason("no_room", f"The results cannot be kept: {error.strerror}.")
        spool.jobs.set_back(job, State.QUEUED, reason, strike=False)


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
