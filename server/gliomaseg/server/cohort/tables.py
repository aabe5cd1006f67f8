"""`cases.csv` and `lesions.csv`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import chain

from gliomaseg.client.reviews import Verdict
from gliomaseg.client.tables import LESION_COLUMNS, SIZE_COLUMNS, lesion_records
from gliomaseg.contract import CASES_CSV, REPORT, GliomasegError, Json, Output, Region, Scores
from gliomaseg.contract.report import Identifiers, decode_report
from gliomaseg.core.tables import Cell, Row, write_csv
from gliomaseg.server.cohort.store import LESIONS_CSV, Store, Stored

_COLUMNS = (
    *("case", "status", "error", "needs_review", "confidence", "edited", "sequences"),
    *(f"{region}_ml" for region in Region),
    "lesion_count",
    *(f"{region}_confidence" for region in Region),
    *(f"{region}_{score}" for region in Region for score in Scores.__annotations__),
    *("warnings", "model", "model_hash", "flags", "cavity_ml", "verdict"),
    *(*SIZE_COLUMNS, "midline_shift_mm", "necrosis_ml", "oedema_ml", "enhancing_ml"),
    *("manufacturer", "scanner_model", "field_strength_t", "error_code"),
)
_IDENTIFIERS = (*Identifiers.__annotations__, "study_date")


class Status(StrEnum):
    DONE = "done"
    FAILED = "failed"
    PENDING = "pending"  # the run ended before its turn


@dataclass(frozen=True)
class Summary:
    """All that is kept of a case while the run goes on."""

    case: str
    status: Status
    cells: Row = field(default_factory=dict)
    outputs: Mapping[str, int] = field(default_factory=dict)  # that count for the cohort's files

    @classmethod
    def failed(cls, case: str, error: GliomasegError) -> "Summary":
        return cls(case, Status.FAILED, {"error": str(error), "error_code": error.code})

    @classmethod
    def done(cls, case: str, stored: Stored, verdict: Verdict | None = None) -> "Summary":
        report = stored.report
        cells: dict[str, Cell] = {
            "needs_review": report["needs_review"],
            "flags": " ".join(dict.fromkeys(flag["code"] for flag in report["flags"])),
            **{f"{label}_ml": ml for label, ml in report["label_volumes_ml"].items()},
            "midline_shift_mm": report["midline_shift_mm"],
            "study_date": report["study_date"],
            "verdict": verdict,
            "edited": report["edited"],
            "lesion_count": report["lesion_count"],
            "confidence": min(report["confidence"].values(), default=None),
            "sequences": " ".join(report["sequences"]),
            "warnings": " ".join([*report["warnings"], *stored.record.warnings]),
            "model": report["model"]["id"],
            "model_hash": report["model"]["hash"],
        }
        for region in Region:
            cells[f"{region}_ml"] = report["volumes_ml"].get(region)
            cells[f"{region}_confidence"] = report["confidence"].get(region)
        for largest in lesion_records(report)[:1]:
            cells |= {name: largest[name] for name in SIZE_COLUMNS}
        if scanner := report["scanner"]:
            cells["manufacturer"], cells["scanner_model"] = (
                scanner["manufacturer"],
                scanner["model"],
            )
            cells["field_strength_t"] = scanner["field_strength_t"]
        cells |= {name: str(text) for name, text in (report["identifiers"] or {}).items()}
        scores: Json = report["scores"] or {}
        cells |= {f"{r}_{name}": round(v, 6) for r in scores for name, v in scores[r].items()}
        outputs = {} if verdict is Verdict.EXCLUDED else stored.record.outputs
        return cls(case, Status.DONE, cells, outputs)


def write_cases(
    store: Store, summaries: Sequence[Summary], facts: Mapping[str, Row] | None = None
) -> None:
    """With each case's `facts` from the manifest, under their own headings if those are free."""
    named = _IDENTIFIERS if Output.IDENTIFIERS in store.config.outputs else ()
    ours, rows = (*_COLUMNS, *named), []
    columns = dict.fromkeys(ours)
    for one in summaries:
        given = (facts or {}).get(one.case, {})
        carried = {f"manifest_{name}" if name in ours else name: given[name] for name in given}
        columns |= dict.fromkeys(carried)
        rows.append({"case": one.case, "status": one.status.value, **one.cells, **carried})
    texts = chain(columns, (str(cell) for row in rows for cell in row.values()))
    with store.writing(CASES_CSV) as stream:
        write_csv(stream, list(columns), rows, ascii_only=all(map(str.isascii, texts)))


def write_lesions(store: Store, summaries: Sequence[Summary]) -> None:
    """The reports are read one at a time."""
    done = [one for one in summaries if one.status is Status.DONE]

    def rows() -> Iterator[Row]:
        for one in done:
            report = decode_report((store.out / one.case / REPORT).read_bytes(), REPORT)
            shared = {name: one.cells[name] for name in ("needs_review", "verdict")}
            yield from ({"case": one.case, **row, **shared} for row in lesion_records(report))

    with store.writing(LESIONS_CSV) as stream:
        columns = "case", *LESION_COLUMNS, "needs_review", "verdict"
        write_csv(stream, columns, rows(), ascii_only=all(one.case.isascii() for one in done))
