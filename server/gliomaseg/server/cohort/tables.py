"""`cases.csv` and the feature tables."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from gliomaseg.client.reviews import Verdict
from gliomaseg.contract import CASES_CSV, Json, Output, Region, Scores
from gliomaseg.contract.names import FEATURES_CSV, FEATURES_JSON, FEATURES_PARQUET
from gliomaseg.core.measure.features import FEATURES_VERSION
from gliomaseg.core.write import write_csv, write_parquet
from gliomaseg.core.write.features import PARQUET_METADATA, table_columns, table_row
from gliomaseg.core.write.tables import Cell, Row
from gliomaseg.server.cohort.store import Store, Stored

_COLUMNS = (
    *("case", "status", "error", "needs_review", "confidence", "edited", "sequences"),
    *(f"{region}_ml" for region in Region),
    "lesion_count",
    *(f"{region}_confidence" for region in Region),
    *(f"{region}_{score}" for region in Region for score in Scores.__annotations__),
    *("warnings", "model", "model_hash", "flags", "cavity_ml", "verdict"),
)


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
    has_features: bool = False
    has_mni: bool = False
    study_date: str | None = None

    @classmethod
    def failed(cls, case: str, cause: str) -> "Summary":
        return cls(case, Status.FAILED, {"error": cause})

    @classmethod
    def done(cls, case: str, stored: Stored, verdict: Verdict | None = None) -> "Summary":
        report = stored.report
        cells: dict[str, Cell] = {
            "needs_review": report["needs_review"],
            "flags": " ".join(dict.fromkeys(flag["code"] for flag in report["flags"])),
            "cavity_ml": report["label_volumes_ml"]["cavity"],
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
        scores: Json = report["scores"] or {}
        cells |= {f"{r}_{name}": round(v, 6) for r in scores for name, v in scores[r].items()}
        has_features = stored.record.outputs.get("features") == FEATURES_VERSION
        counts, has_mni = verdict is not Verdict.EXCLUDED, Output.MNI in stored.record.outputs
        return cls(
            case,
            Status.DONE,
            cells,
            has_features and counts,
            has_mni and counts,
            report["study_date"],
        )


def write_cases(store: Store, summaries: Sequence[Summary]) -> None:
    rows = [{"case": one.case, "status": one.status.value, **one.cells} for one in summaries]
    ascii_only = all(str(cell).isascii() for row in rows for cell in row.values())
    with store.writing(CASES_CSV) as stream:
        write_csv(stream, _COLUMNS, rows, ascii_only=ascii_only)


def write_features(store: Store, summaries: Sequence[Summary]) -> None:
    """A row for each done case that has features, read one at a time."""
    cases = {one.case: bool(one.cells["needs_review"]) for one in summaries if one.has_features}
    if not cases and "features" not in store.config.outputs:
        for name in (FEATURES_CSV, FEATURES_PARQUET):  # they would describe earlier masks
            (store.out / name).unlink(missing_ok=True)
        return

    def rows() -> Iterator[Row]:
        for case, needs_review in cases.items():
            record = json.loads((store.out / case / FEATURES_JSON).read_bytes())
            yield {"case": case, **table_row(record["features"], needs_review)}

    with store.writing(FEATURES_CSV) as stream:
        ascii_only = all(map(str.isascii, cases))
        write_csv(stream, ("case", *table_columns()), rows(), ascii_only=ascii_only)
    with store.writing(FEATURES_PARQUET) as stream:
        write_parquet(stream, ("case",), table_columns(), rows(), PARQUET_METADATA)
