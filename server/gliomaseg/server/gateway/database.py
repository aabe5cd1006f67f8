"""The SQLite file that says what the spool holds. A file not listed in it does not count."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from gliomaseg.contract import InvalidInput

FILE_NAME = "jobs.sqlite"

# The script at index n brings a file from format n to format n + 1.
_MIGRATIONS = (
    """
CREATE TABLE jobs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    study_uid TEXT NOT NULL,
    caller TEXT NOT NULL,
    state TEXT NOT NULL,
    reason TEXT NOT NULL DEFAULT '',
    created REAL NOT NULL,
    changed REAL NOT NULL,
    due REAL NOT NULL,
    attempts INTEGER NOT NULL DEFAULT 0,  -- at the present step; sets the back-off
    strikes INTEGER NOT NULL DEFAULT 0,  -- failed attempts that the study itself may have caused
    in_transfer INTEGER NOT NULL DEFAULT 0,  -- the sender has not ended its association
    cleared INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX jobs_by_study ON jobs (study_uid);
CREATE INDEX jobs_by_state ON jobs (state, due);
CREATE TABLE instances (
    study_uid TEXT NOT NULL,
    uid TEXT NOT NULL,
    digest TEXT,  -- NULL: offered, but there was no room for it
    PRIMARY KEY (study_uid, uid)
) WITHOUT ROWID;
CREATE TABLE results (
    job INTEGER NOT NULL,
    uid TEXT NOT NULL,
    sent INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (job, uid)
);
""",
    """
ALTER TABLE jobs ADD COLUMN code TEXT NOT NULL DEFAULT '';  -- of the reason
UPDATE jobs SET code = 'unspecified' WHERE reason != '';
UPDATE jobs SET code = 'broken_off' WHERE reason LIKE 'The transfer broke off.%';
CREATE TABLE open_series (  -- those whose sender has not said that they are complete
    study_uid TEXT NOT NULL,
    series_uid TEXT NOT NULL,  -- empty if it is not known, or not MR
    association TEXT NOT NULL,
    latest REAL NOT NULL,  -- when its last object came
    broken INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (study_uid, series_uid, association)
) WITHOUT ROWID;
-- That table takes the place of jobs.in_transfer.
INSERT OR IGNORE INTO open_series SELECT study_uid, '', '', 0, TRUE FROM jobs
WHERE state = 'receiving' AND (in_transfer OR code = 'broken_off');
""",
    """
ALTER TABLE jobs ADD COLUMN accession TEXT NOT NULL DEFAULT '';
ALTER TABLE jobs ADD COLUMN notice_due REAL;  -- set while the PACS is owed a notice
CREATE TABLE deliveries (  -- results.sent means that every destination has it
    study_uid TEXT NOT NULL,
    uid TEXT NOT NULL,
    destination TEXT NOT NULL,
    PRIMARY KEY (study_uid, uid, destination)
) WITHOUT ROWID;
""",
)
FORMAT_VERSION = len(_MIGRATIONS)


class Database:
    """One connection, shared by threads. A commit is on disk when it returns."""

    def __init__(self, folder: Path) -> None:
        self._lock = threading.RLock()
        try:
            self._connection = sqlite3.connect(
                folder / FILE_NAME, timeout=30, isolation_level=None, check_same_thread=False
            )
            self._connection.row_factory = sqlite3.Row
            version = self.execute("PRAGMA user_version")[0][0]
            if version > FORMAT_VERSION:
                raise InvalidInput(
                    f"The spool {folder} has format {version}, and this release of gliomaseg "
                    f"reads up to {FORMAT_VERSION}."
                )
            self._connection.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;")
            for number, script in enumerate(_MIGRATIONS[version:], version + 1):
                self._connection.executescript(
                    f"BEGIN IMMEDIATE; {script} PRAGMA user_version = {number}; COMMIT;"
                )
        except sqlite3.Error as error:
            raise InvalidInput(f"{folder / FILE_NAME} cannot be opened: {error}.") from None

    def execute(self, statement: str, *values: Any) -> list[sqlite3.Row]:
        with self._lock:
            return self._connection.execute(statement, values).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing, with other threads and processes kept out. One may hold another."""
        with self._lock:
            if self._connection.in_transaction:
                yield
                return
            with self._connection:
                self._connection.execute("BEGIN IMMEDIATE")
                yield

    def close(self) -> None:
        with self._lock:
            self._connection.close()
