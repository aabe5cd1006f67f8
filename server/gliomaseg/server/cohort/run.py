"""A cohort run: plan it, record each case as it ends, and write the tables."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from gliomaseg.client.reviews import CaseReview, Verdict
from gliomaseg.contract import GliomasegError
from gliomaseg.server.cohort.contact_sheet import write_contact_sheet
from gliomaseg.server.cohort.entry import Entry
from gliomaseg.server.cohort.features import write_features
from gliomaseg.server.cohort.frequency_map import write_frequency_map
from gliomaseg.server.cohort.store import TIMELINE_CSV, Store, Stored
from gliomaseg.server.cohort.tables import Status, Summary, write_cases, write_lesions
from gliomaseg.server.cohort.work import Attempt


class CohortRun:
    """Making one sorts the entries into those that are done, cannot be done, and are `to_do`."""

    def __init__(self, entries: Sequence[Entry], home: Path, store: Store) -> None:
        self._store = store
        self._given = {entry.name: entry for entry in entries}
        self._fingerprints: dict[str, str] = {}
        self._verdicts: dict[str, Verdict | None] = {}
        self.to_do: list[Entry] = []
        self.summaries = {entry.name: self._plan(entry, home) for entry in entries}

    def _plan(self, entry: Entry, home: Path) -> Summary:
        try:
            entry = self._as_reviewed(entry)
            # Taken before the work, so that a file replaced meanwhile counts as changed next time.
            self._fingerprints[entry.name] = fingerprint = entry.fingerprint(home)
            self._store.refuse_if_edited(entry.name)
        except GliomasegError as error:
            return Summary.failed(entry.name, error)
        if stored := self._store.current(entry.name, fingerprint):
            return self._done(entry.name, stored)
        self.to_do.append(entry)
        return Summary(entry.name, Status.PENDING)

    def _as_reviewed(self, entry: Entry) -> Entry:
        review = CaseReview.of(self._store.out, entry.name)
        self._verdicts[entry.name] = review.verdict
        if not (mask := review.checked_mask):
            return entry
        review.require_same_scans(entry.inputs())
        return replace(entry, roles={**entry.roles, "mask": mask.absolute()}, accept_mask=True)

    def _done(self, name: str, stored: Stored) -> Summary:
        inputs = self._given[name].inputs(scored=bool(stored.report["scores"]))
        self._store.keep_inputs(name, inputs)
        return Summary.done(name, stored, self._verdicts[name])

    def record(self, entry: Entry, attempt: Attempt) -> Summary:
        name = entry.name
        try:
            if isinstance(attempt, GliomasegError):
                raise attempt
            fingerprint = self._fingerprints[name]
            stored = self._store.commit(name, fingerprint, attempt.result, attempt.warnings)
            summary = self._done(name, stored)
        except GliomasegError as error:
            summary = Summary.failed(name, error)
        except OSError as error:
            cause = f"The results cannot be saved: {error.strerror}."
            summary = Summary.failed(name, GliomasegError(cause))
        self.summaries[name] = summary
        return summary

    def codes(self) -> set[str]:
        """Of every case's failure or flags."""
        return {
            code
            for summary in self.summaries.values()
            for column in ("error_code", "flags")
            for code in str(summary.cells.get(column, "")).split()
        }

    def counts(self) -> Counter[Status]:
        return Counter(summary.status for summary in self.summaries.values())

    def write_tables(self) -> None:
        summaries = list(self.summaries.values())
        (self._store.out / TIMELINE_CSV).unlink(missing_ok=True)  # it is of the earlier masks
        write_cases(self._store, summaries, {name: one.facts for name, one in self._given.items()})
        write_lesions(self._store, summaries)
        write_features(self._store, summaries)
        write_frequency_map(self._store, summaries)
        write_contact_sheet(self._store, summaries)
