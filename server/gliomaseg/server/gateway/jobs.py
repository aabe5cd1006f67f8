"""The durable queue. A job is one run over a study; a late series makes another job."""

import logging
import time
from dataclasses import dataclass, fields
from enum import StrEnum
from typing import NamedTuple

from gliomaseg.contract import InvalidInput
from gliomaseg.contract.errors import as_known
from gliomaseg.server.gateway.database import Database
from gliomaseg.server.gateway.metrics import JOBS_ENDED
from gliomaseg.server.gateway.open_series import OpenSeries, Sending

_log = logging.getLogger(__name__)
_LONGEST_BACK_OFF_SECONDS = 300
MAX_STRIKES = 3


class State(StrEnum):
    RECEIVING = "receiving"
    QUEUED = "queued"
    SEGMENTING = "segmenting"
    SENDING = "sending"
    DELIVERED = "delivered"
    SKIPPED = "skipped"  # another job of the study stands for it, or a rule leaves it out
    REFUSED = "refused"  # the study cannot be segmented
    FAILED = "failed"  # needs an administrator


ENDED = (State.DELIVERED, State.SKIPPED, State.REFUSED, State.FAILED)


class Reason(NamedTuple):
    """Why a job waits or has ended. The code is one of docs/pacs.md's, or an error's."""

    code: str = ""
    message: str = ""

    @classmethod
    def of(cls, error: Exception) -> "Reason":
        known = as_known(error)
        return cls(known.code, str(known))


NO_REASON = Reason()
BROKEN_OFF = Reason("broken_off", "The transfer broke off.")  # until the sender comes back


@dataclass(frozen=True)
class QueuedJob:
    """A row of the `jobs` table. Times are seconds since the epoch."""

    id: int
    study_uid: str
    caller: str
    state: str
    code: str
    reason: str
    created: float
    changed: float
    due: float
    attempts: int
    strikes: int
    cleared: int
    accession: str


def back_off(attempts: int) -> int:
    return min(1 << attempts, _LONGEST_BACK_OFF_SECONDS)


class JobQueue:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.open_series = OpenSeries(database)

    def all(self) -> list[QueuedJob]:
        return self._select("TRUE ORDER BY id")

    def latest(self, study_uid: str) -> QueuedJob | None:
        return self._first("study_uid = ? ORDER BY id DESC", study_uid)

    def next_due(self, *states: State) -> QueuedJob | None:
        marks = ", ".join("?" * len(states))
        return self._first(f"state IN ({marks}) AND due <= ? ORDER BY due", *states, time.time())

    def next_notice(self) -> QueuedJob | None:
        return self._first("notice_due <= ? ORDER BY notice_due", time.time())

    def postpone_notice(self, job: QueuedJob) -> None:
        """For as long again as it has waited."""
        wait = min(max(time.time() - job.changed, back_off(1)), _LONGEST_BACK_OFF_SECONDS)
        self._database.execute(
            "UPDATE jobs SET notice_due = ? WHERE id = ? AND notice_due IS NOT NULL",
            *(time.time() + wait, job.id),
        )

    def settle_notice(self, job: QueuedJob) -> None:
        self._database.execute(
            "UPDATE jobs SET notice_due = NULL WHERE id = ? AND changed = ?", job.id, job.changed
        )

    def counts(self) -> dict[str, int]:
        """The listed jobs, by state."""
        rows = self._database.execute("SELECT state, count(*) FROM jobs GROUP BY state")
        return dict.fromkeys(map(str, State), 0) | dict(map(tuple, rows))

    def waiting_seconds(self) -> float:
        """Since the oldest job that has not ended began."""
        job = self._first("state NOT IN (?, ?, ?, ?) ORDER BY created", *ENDED)
        return time.time() - job.created if job else 0

    def is_replaced(self, job: QueuedJob) -> bool:
        return bool(self._first("study_uid = ? AND id > ?", job.study_uid, job.id))

    def has_results(self, job: QueuedJob) -> bool:
        return bool(self._database.execute("SELECT 1 FROM results WHERE job = ?", job.id))

    def note_arrival(self, study_uid: str, caller: str, wait: float, *, is_new: bool) -> None:
        """Start the study's quiet period anew, in a new job if the last one came too early."""
        now = time.time()
        job = self.latest(study_uid)
        if job and job.state in (State.RECEIVING, State.QUEUED):
            if self.open_series.has_broken(study_uid):  # its sender keeps the time to come back
                self._update(job, due=max(job.due, now + wait))
            else:
                self._update(job, state=State.RECEIVING, code="", reason="", due=now + wait)
        elif (
            job is None
            or is_new
            or (
                job.state in (State.REFUSED, State.FAILED)
                and not (self.has_results(job) or self.open_series.has_broken(study_uid))
            )
        ):
            self._database.execute(
                "INSERT INTO jobs (study_uid, caller, state, created, changed, due) "
                "VALUES (?, ?, ?, ?, ?, ?)",
                *(study_uid, caller, State.RECEIVING, now, now, now + wait),
            )
            [(job_id,)] = self._database.execute("SELECT last_insert_rowid()")
            _log.info("job %d receiving from %s", job_id, caller)

    def note_accession(self, study_uid: str, accession: str) -> None:
        self._database.execute(
            "UPDATE jobs SET accession = ? WHERE study_uid = ? AND accession = ''",
            *(accession, study_uid),
        )

    def postpone(self, study_uid: str, wait: float) -> None:
        self._database.execute(
            "UPDATE jobs SET due = max(due, ?) WHERE study_uid = ? AND state = ?",
            *(time.time() + wait, study_uid, State.RECEIVING),
        )

    def note_break(self, sending: Sending | None, wait: float) -> None:
        with self._database.transaction():
            for study_uid in self.open_series.note_break(sending):
                self._database.execute(
                    "UPDATE jobs SET due = max(due, ?), code = ?, reason = ? "
                    "WHERE study_uid = ? AND state = ?",
                    *(time.time() + wait, *BROKEN_OFF, study_uid, State.RECEIVING),
                )

    def resume(self, wait: float, wait_if_in_transfer: float) -> None:
        """After a restart, give each study that was being received its waiting time again."""
        self.note_break(None, wait_if_in_transfer)
        for job in self._select("state = ?", State.RECEIVING):
            self.postpone(job.study_uid, wait)

    def begin_segmenting(self, job: QueuedJob) -> None:
        """Count a strike until the attempt ends, in case the gateway dies during it."""
        self._move(job, State.SEGMENTING, NO_REASON, job.attempts + 1, job.strikes + 1)

    def advance(self, job: QueuedJob, state: State, reason: Reason = NO_REASON) -> None:
        self._move(job, state, reason, 0, 0)

    def set_back(self, job: QueuedJob, state: State, reason: Reason, *, strike: bool) -> None:
        """To try again later, or to fail at the last strike."""
        if strike and job.strikes + 1 >= MAX_STRIKES:
            self.advance(job, State.FAILED, reason)
        else:
            self._move(job, state, reason, job.attempts + 1, job.strikes + strike)

    def retry(self, job_id: int) -> State:
        """An administrator's request: send the results again, or make them if there are none."""
        with self._database.transaction():
            job = self._first("id = ?", job_id)
            if job is None:
                raise InvalidInput(f"There is no job {job_id}.")
            if job.cleared:
                raise InvalidInput(f"Job {job_id} has been cleared; send the study again.")
            if job.state == State.SEGMENTING:
                raise InvalidInput(f"Job {job_id} is being segmented.")
            if self.has_results(job):
                if job.state == State.DELIVERED:
                    self._database.execute("UPDATE results SET sent = FALSE WHERE job = ?", job.id)
                    self._database.execute(
                        "DELETE FROM deliveries WHERE study_uid = ?", job.study_uid
                    )
                state = State.SENDING
            elif self.is_replaced(job):
                raise InvalidInput(f"Job {job_id} has been replaced by a later job of its study.")
            else:
                self._database.execute(
                    "DELETE FROM instances WHERE study_uid = ? AND digest IS NULL", job.study_uid
                )
                self.open_series.forget(job.study_uid)
                state = State.QUEUED
            self.advance(job, state)
            return state

    def _move(
        self, job: QueuedJob, state: State, reason: Reason, attempts: int, strikes: int
    ) -> None:
        due = time.time() + (back_off(attempts) if attempts else 0)
        has_no_result = state in (State.REFUSED, State.FAILED) and not self.has_results(job)
        self._update(
            job,
            notice_due=due if has_no_result else None,
            state=state,
            code=reason.code,
            reason=reason.message,
            due=due,
            attempts=attempts,
            strikes=strikes,
        )
        if state in ENDED:
            JOBS_ENDED.labels(state, reason.code).inc()
        level = logging.ERROR if state == State.FAILED else logging.INFO
        # A refusal quotes series descriptions, and people type names into those.
        shown = "see `gliomaseg jobs`" if state == State.REFUSED else reason.message
        _log.log(level, "job %d %s%s", job.id, state, shown and f": {shown}")

    def _update(self, job: QueuedJob, **columns: object) -> None:
        assignments = ", ".join(f"{name} = ?" for name in columns)
        self._database.execute(
            f"UPDATE jobs SET changed = ?, {assignments} WHERE id = ?",
            *(time.time(), *columns.values(), job.id),
        )

    def _select(self, condition: str, *values: object) -> list[QueuedJob]:
        columns = ", ".join(column.name for column in fields(QueuedJob))
        rows = self._database.execute(f"SELECT {columns} FROM jobs WHERE {condition}", *values)
        return [QueuedJob(**row) for row in rows]

    def _first(self, condition: str, *values: object) -> QueuedJob | None:
        return next(iter(self._select(f"{condition} LIMIT 1", *values)), None)
