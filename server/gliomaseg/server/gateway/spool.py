"""The gateway's folder. Each file reaches the disk before the database lists it.

jobs.sqlite
studies/HASH/HASH.dcm        an image; the names are hashes of UIDs
studies/HASH/JOB-HASH.dcm    a result
unrecorded                   there while the database lacks a refusal or a break
scratch/                     emptied at every start
"""

import errno
import fcntl
import hashlib
import os
import shutil
import sqlite3
import threading
import time
import uuid
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from gliomaseg.contract import InvalidInput
from gliomaseg.server.gateway.database import FILE_NAME, Database
from gliomaseg.server.gateway.jobs import ENDED, JobQueue, QueuedJob, Reason, State
from gliomaseg.server.gateway.open_series import Sending

RECORD_SECONDS = 30 * 24 * 3600  # how long a job stays listed, and a failed one keeps its files


class Arrival(NamedTuple):
    study_uid: str
    series_uid: str
    uid: str
    caller: str
    sending: Sending
    accession: str = ""


class Spool:
    def __init__(self, folder: Path, reserve_bytes: int) -> None:
        """`reserve_bytes` of the disk are never given to images, so that results still fit."""
        self.scratch = folder / "scratch"
        self._studies = folder / "studies"
        self._reserve_bytes = reserve_bytes
        self.database = Database(folder)
        self.jobs = JobQueue(self.database)
        self._unrecorded: list[Callable[[], None]] = []
        self._recording = threading.Lock()
        self._unrecorded_mark = folder / "unrecorded"

    @property
    def free_bytes(self) -> int:
        """For images."""
        return max(shutil.disk_usage(self.scratch).free - self._reserve_bytes, 0)

    def record(self, write: Callable[[], None]) -> None:
        """For what must not be forgotten. If the disk is full, it waits for `catch_up`."""
        with self._recording:
            self._unrecorded.append(write)
        try:
            self.catch_up()
        except sqlite3.Error:
            with suppress(OSError):
                self._unrecorded_mark.touch()  # an empty file fits where no page does

    def catch_up(self) -> None:
        """Raises `sqlite3.Error` while the database is behind, as no study can be trusted then."""
        with self._recording:
            while self._unrecorded:
                self._unrecorded[0]()
                del self._unrecorded[0]
                if not self._unrecorded:
                    self._unrecorded_mark.unlink(missing_ok=True)

    def resume(self, wait: float, wait_if_in_transfer: float) -> None:
        if self._unrecorded_mark.exists():
            self.record(self.jobs.open_series.doubt_all_waiting)
        self.record(lambda: self.jobs.resume(wait, wait_if_in_transfer))

    def holds(self, study_uid: str, uid: str, digest: str) -> bool:
        return bool(
            self.database.execute(
                "SELECT 1 FROM instances WHERE study_uid = ? AND uid = ? AND digest = ?",
                *(study_uid, uid, digest),
            )
        )

    def add_instance(self, arrival: Arrival, content: bytes | None, wait: float) -> None:
        """Keep an image, or note another object. Other bytes replace an image; the same do not."""
        study_uid, uid = arrival.study_uid, arrival.uid

        def note(*, is_new: bool) -> None:
            self.jobs.open_series.note_object(arrival.sending, study_uid, arrival.series_uid)
            self.jobs.note_arrival(study_uid, arrival.caller, wait, is_new=is_new)
            self.jobs.note_accession(study_uid, arrival.accession)

        self.catch_up()
        digest = hashlib.sha256(content or b"").hexdigest()
        with self.database.transaction():
            if content is None or self.holds(study_uid, uid, digest):
                note(is_new=False)
                return
        if len(content) > self.free_bytes:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        # The rename is inside the transaction, so that clearing cannot take the folder meanwhile.
        with self._written(content) as written, self.database.transaction():
            self._place(written, self._instance_path(study_uid, uid))
            self.database.execute("REPLACE INTO instances VALUES (?, ?, ?)", study_uid, uid, digest)
            note(is_new=True)

    def add_missing(self, study_uid: str, uid: str, caller: str, wait: float) -> None:
        """Remember an image that was turned away, so that its study is not taken as whole."""
        with self.database.transaction():
            self.database.execute("REPLACE INTO instances VALUES (?, ?, NULL)", study_uid, uid)
            self.jobs.note_arrival(study_uid, caller, wait, is_new=True)

    def instances(self, study_uid: str) -> tuple[list[Path], int]:
        """The study's images, and the number that were turned away and have not come since."""
        rows = self.database.execute(
            "SELECT uid, digest FROM instances WHERE study_uid = ? ORDER BY uid", study_uid
        )
        paths = [self._instance_path(study_uid, row["uid"]) for row in rows if row["digest"]]
        return paths, len(rows) - len(paths)

    def add_results(self, job: QueuedJob, results: Mapping[str, bytes]) -> None:
        """Keep a job's results, given by SOP Instance UID, and queue them for sending."""
        for uid, content in results.items():
            with self._written(content) as written:
                self._place(written, self._result_path(job, uid))
        with self.database.transaction():
            if self.jobs.is_replaced(job):
                self.jobs.advance(
                    job, State.SKIPPED, Reason("superseded", "More images came during the run.")
                )
                return
            # Sending them again could loop with a PACS that routes each changed study to us.
            is_repeat = self._previous_results(job) == set(results)
            for uid in results:
                self.database.execute("INSERT INTO results (job, uid) VALUES (?, ?)", job.id, uid)
            if is_repeat:
                reason = Reason("same_result", "The result is that of the previous job.")
                self.jobs.advance(job, State.SKIPPED, reason)
            else:
                self.jobs.advance(job, State.SENDING)

    def unsent_results(self, job: QueuedJob) -> dict[str, Path]:
        rows = self.database.execute(
            "SELECT uid FROM results WHERE job = ? AND NOT sent ORDER BY rowid", job.id
        )
        return {row["uid"]: self._result_path(job, row["uid"]) for row in rows}

    def deliveries(self, job: QueuedJob, destination: str) -> set[str]:
        """The UIDs of the objects in the job's study that the destination has confirmed."""
        rows = self.database.execute(
            "SELECT uid FROM deliveries WHERE study_uid = ? AND destination = ?",
            *(job.study_uid, destination),
        )
        return {uid for (uid,) in rows}

    def add_delivery(self, job: QueuedJob, destination: str, uid: str) -> None:
        self.database.execute(
            "REPLACE INTO deliveries VALUES (?, ?, ?)", job.study_uid, uid, destination
        )

    def mark_delivered(self, job: QueuedJob) -> None:
        with self.database.transaction():
            self.database.execute("UPDATE results SET sent = TRUE WHERE job = ?", job.id)
            self.jobs.advance(job, State.DELIVERED)

    def clear(self, keep_seconds: float) -> None:
        """Delete the studies whose jobs all ended long enough ago."""
        now = time.time()
        with self.database.transaction():
            expired = self.database.execute(
                "SELECT study_uid FROM jobs WHERE NOT cleared GROUP BY study_uid HAVING "
                "min(state IN (?, ?, ?, ?) AND changed <= CASE state WHEN ? THEN ? ELSE ? END)",
                *ENDED,
                *(State.FAILED, now - max(RECORD_SECONDS, keep_seconds), now - keep_seconds),
            )
            for (study_uid,) in expired:
                for statement in (
                    "DELETE FROM instances WHERE study_uid = ?",
                    "DELETE FROM results WHERE job IN (SELECT id FROM jobs WHERE study_uid = ?)",
                    "DELETE FROM deliveries WHERE study_uid = ?",
                    "UPDATE jobs SET cleared = TRUE, notice_due = NULL WHERE study_uid = ?",
                ):
                    self.database.execute(statement, study_uid)
                self.jobs.open_series.forget(study_uid)
            self.database.execute(
                "DELETE FROM jobs WHERE cleared AND changed < ?", now - RECORD_SECONDS
            )
        self._delete_unlisted_studies()

    def _delete_unlisted_studies(self) -> None:
        with self.database.transaction():
            rows = self.database.execute("SELECT DISTINCT study_uid FROM jobs WHERE NOT cleared")
            unlisted = set(self._studies.iterdir()) - {self._study_path(uid) for (uid,) in rows}
            doomed = [folder.rename(self.scratch / uuid.uuid4().hex) for folder in unlisted]
        for folder in doomed:
            shutil.rmtree(folder)

    def _previous_results(self, job: QueuedJob) -> set[str]:
        rows = self.database.execute(
            "SELECT uid FROM results WHERE job = "
            "(SELECT max(id) FROM jobs JOIN results ON job = id WHERE study_uid = ?)",
            job.study_uid,
        )
        return {uid for (uid,) in rows}

    def _study_path(self, study_uid: str) -> Path:
        return self._studies / _file_name(study_uid)

    def _instance_path(self, study_uid: str, uid: str) -> Path:
        return self._study_path(study_uid) / f"{_file_name(uid)}.dcm"

    def _result_path(self, job: QueuedJob, uid: str) -> Path:
        return self._study_path(job.study_uid) / f"{job.id}-{_file_name(uid)}.dcm"

    @contextmanager
    def _written(self, content: bytes) -> Iterator[Path]:
        path = self.scratch / uuid.uuid4().hex
        try:
            with path.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            yield path
        finally:
            path.unlink(missing_ok=True)

    def _place(self, written: Path, path: Path) -> None:
        if not path.parent.is_dir():
            path.parent.mkdir()
            _sync(self._studies)
        written.replace(path)
        _sync(path.parent)


@contextmanager
def open_spool(folder: Path, reserve_bytes: int = 0) -> Iterator[Spool]:
    """Make the folder a private spool, and be its only gateway."""
    with ExitStack() as stack:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            names = {path.name for path in folder.iterdir()} - {"lost+found"}
            if names and FILE_NAME not in names:
                raise InvalidInput(
                    f"{folder} holds other files; give the spool a folder of its own."
                )
            folder.chmod(0o700)
            fcntl.flock(stack.enter_context(_opened(folder)), fcntl.LOCK_EX | fcntl.LOCK_NB)
            spool = Spool(folder, reserve_bytes)
            stack.callback(spool.database.close)
            shutil.rmtree(spool.scratch, ignore_errors=True)
            spool.scratch.mkdir(exist_ok=True)
            (folder / "studies").mkdir(exist_ok=True)
            _sync(folder)
        except BlockingIOError:
            raise InvalidInput(f"Another gateway is using the spool {folder}.") from None
        except OSError as error:
            raise InvalidInput(f"{folder} cannot be the spool: {error.strerror}.") from None
        yield spool


def _file_name(uid: str) -> str:
    return hashlib.sha256(uid.encode()).hexdigest()[:32]


@contextmanager
def _opened(folder: Path) -> Iterator[int]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        yield descriptor
    finally:
        os.close(descriptor)


def _sync(folder: Path) -> None:
    """A new name survives a power cut only once its folder is written too."""
    with _opened(folder) as descriptor:
        os.fsync(descriptor)
