"""`timeline.csv`: a row for each visit of the patients who have several."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from gliomaseg.client import Client, VisitFacts
from gliomaseg.client.reviews import Verdict
from gliomaseg.client.timeline import date_in
from gliomaseg.contract import GliomasegError, Region
from gliomaseg.contract.course import TimelineVisit
from gliomaseg.contract.errors import AmbiguousStudy
from gliomaseg.core.cases import patients_of
from gliomaseg.core.tables import Cell, Row, write_csv
from gliomaseg.server.cohort.store import TIMELINE_CSV, Store
from gliomaseg.server.cohort.tables import Status, Summary

_SIZES = (*(f"{region}_ml" for region in Region), "enhancing_mm2", "non_enhancing_mm2")
_AGAINST = ("against_baseline", "against_previous", "against_nadir")
_COLUMNS = (
    *("patient", "case", "visit", "date", "imaging_response", "rule", "new_lesions"),
    *("needs_review", "flags", "reason", "error"),
    *(name for size in _SIZES for name in (size, *(f"{size}_{other}" for other in _AGAINST))),
)
_FIRST = re.compile(r"(?<![a-z])(pre(?![a-z])|pre[-_ ]?(op|surg|treat)|baseline)", re.IGNORECASE)
_OPERATED = re.compile(r"(?<![a-z])post[-_ ]?(op|surg)", re.IGNORECASE)


def write_timelines(client: Client, store: Store, summaries: Sequence[Summary]) -> None:
    by_patient = defaultdict(list)
    for patient, one in zip(patients_of([one.case for one in summaries]), summaries, strict=True):
        if one.cells.get("verdict") != Verdict.EXCLUDED:
            by_patient[patient].append(one)
    rows: list[Row] = []
    for patient, visits in by_patient.items():
        try:
            rows += [{"patient": patient, **row} for row in _rows(client, store, visits)]
        except GliomasegError as error:
            rows += [{"patient": patient, "case": one.case, "error": str(error)} for one in visits]
    if rows:
        ascii_only = all(str(cell).isascii() for row in rows for cell in row.values())
        with store.writing(TIMELINE_CSV) as stream:
            write_csv(stream, _COLUMNS, rows, ascii_only=ascii_only)


def _rows(client: Client, store: Store, visits: Sequence[Summary]) -> Iterator[Row]:
    if len(visits) < 2:
        return
    if failed := [one.case for one in visits if one.status is not Status.DONE]:
        raise GliomasegError(f"{failed[0]} has no result, and may be the baseline or the nadir.")
    dates = {one.case: str(one.cells["study_date"] or date_in(one.case)) for one in visits}
    names = list(dates) if len(set(dates.values()) - {""}) == len(dates) else _by_name(list(dates))
    facts = [
        VisitFacts(name, dates[name], post_operative=bool(_OPERATED.search(name))) for name in names
    ]
    timeline = client.timeline([(store.out / known.name, known) for known in facts])
    yield from map(_row, timeline.report["visits"])


def _by_name(names: Sequence[str]) -> list[str]:
    """Before treatment, after surgery, then by their numbers, if the rest of them is the same."""

    def stage(name: str) -> int:
        return 0 if _FIRST.search(name) else 1 if _OPERATED.search(name) else 2

    wordings = {(stage(name), re.sub(r"\d+", "", name)) for name in names}
    has_day_first = any(re.search(r"\d\d[-_.]\d\d[-_.](19|20)\d\d", name) for name in names)
    if has_day_first or len(wordings) > len(set(map(stage, names))):
        raise AmbiguousStudy("The visits have no dates, and their names do not give their order.")
    return sorted(names, key=lambda name: (stage(name), list(map(int, re.findall(r"\d+", name)))))


def _row(visit: TimelineVisit) -> Row:
    cells: dict[str, Cell] = {
        "case": visit["name"],
        "visit": visit["number"],
        "date": visit["date"],
        "imaging_response": visit["imaging_response"],
        "rule": visit["rule"],
        "new_lesions": len(visit["new_lesions"]),
        "needs_review": bool(visit["rests_on_flagged"]),
        "flags": " ".join(dict.fromkeys(flag["code"] for flag in visit["flags"])),
        "reason": visit["reason"],
    }
    products = (one["sum_of_products_mm2"] for one in (visit["enhancing"], visit["non_enhancing"]))
    for size, changes in zip(_SIZES, (*visit["volumes_ml"].values(), *products), strict=True):
        cells[size] = changes["value"]
        cells[f"{size}_against_baseline"] = changes["against_baseline"]
        cells[f"{size}_against_previous"] = changes["against_previous"]
        cells[f"{size}_against_nadir"] = changes["against_nadir"]
    return cells
