"""The series that may have arrived only in part. Part of a series gives part of the tumour."""

import time
import uuid
from dataclasses import dataclass, field

from gliomaseg.server.gateway.database import Database

UNKNOWN = ""  # in place of the UID, for a series that is not MR or was not recorded


@dataclass
class Sending:
    """One association's way through its series."""

    id: str = field(default_factory=lambda: uuid.uuid4().hex)
    opened: float = field(default_factory=time.time)
    order: list[tuple[str, str]] = field(default_factory=list)  # study and series UIDs

    def move_to(self, study_uid: str, series_uid: str) -> None:
        if self.order[-1:] != [(study_uid, series_uid)] and not self.interleaves:
            self.order.append((study_uid, series_uid))

    @property
    def interleaves(self) -> bool:
        """It came back to a series, so moving on does not mean that one is complete."""
        return self.order[-1] in self.order[:-1] if self.order else False


class OpenSeries:
    def __init__(self, database: Database) -> None:
        self._database = database

    def note_object(self, sending: Sending, study_uid: str, series_uid: str) -> None:
        """Sending a series anew, after an earlier association's last image of it, mends it."""
        sending.move_to(study_uid, series_uid)
        if not sending.interleaves:
            self._database.execute(
                "DELETE FROM open_series WHERE association = ? AND study_uid = ?",
                *(sending.id, study_uid),
            )
        if series_uid != UNKNOWN:
            self._database.execute(
                "DELETE FROM open_series "
                "WHERE study_uid = ? AND series_uid IN (?, ?) AND latest < ?",
                *(study_uid, series_uid, UNKNOWN, sending.opened),
            )
        self._database.execute(
            "REPLACE INTO open_series VALUES (?, ?, ?, ?, FALSE)",
            *(study_uid, series_uid, sending.id, time.time()),
        )

    def note_release(self, sending: Sending) -> None:
        self._database.execute("DELETE FROM open_series WHERE association = ?", sending.id)

    def note_break(self, sending: Sending | None) -> list[str]:
        """Of one association or, after a restart, of all. Gives the studies left short."""
        waiting = "study_uid IN (SELECT study_uid FROM jobs WHERE state = 'receiving')"
        own, values = ("association = ?", [sending.id]) if sending else ("TRUE", [])
        execute = self._database.execute
        execute(f"UPDATE open_series SET broken = TRUE WHERE {own} AND {waiting}", *values)
        execute(f"DELETE FROM open_series WHERE {own} AND NOT broken", *values)
        rows = execute(f"SELECT DISTINCT study_uid FROM open_series WHERE {own}", *values)
        return [study_uid for (study_uid,) in rows]

    def doubt_all_waiting(self) -> None:
        self._database.execute(
            "REPLACE INTO open_series SELECT study_uid, ?, '', 0, TRUE FROM jobs "
            "WHERE state IN ('receiving', 'queued')",
            UNKNOWN,
        )

    def has_broken(self, study_uid: str) -> bool:
        query = "SELECT 1 FROM open_series WHERE study_uid = ? AND broken"
        return bool(self._database.execute(query, study_uid))

    def forget(self, study_uid: str) -> None:
        self._database.execute("DELETE FROM open_series WHERE study_uid = ?", study_uid)
