"""A study's radiomic features as files."""

import io
import json
import platform

from gliomaseg.contract import InvalidInput
from gliomaseg.contract.names import FEATURES_CSV, FEATURES_JSON, FEATURES_PARQUET
from gliomaseg.core.measure.features import FEATURE_SETTINGS, feature_columns
from gliomaseg.core.write.findings import Findings
from gliomaseg.core.write.tables import Row, write_csv, write_parquet

PARQUET_METADATA = {"gliomaseg.settings": json.dumps(FEATURE_SETTINGS)}


def table_columns() -> tuple[str, ...]:
    return (*feature_columns(), "needs_review")


def table_row(features: Row, needs_review: bool) -> Row:
    """The flag is 1 or 0, so that the table stays all numbers."""
    return {**features, "needs_review": float(needs_review)}


def feature_files(findings: Findings) -> dict[str, bytes]:
    """One row as CSV and as Parquet, and as JSON together with the settings."""
    if platform.system() == "Windows":
        raise InvalidInput("Features cannot be computed on Windows; use WSL or --server.")
    # Imported late: a cohort's tables need the names alone, and not the library.
    from gliomaseg.core.measure.features.extraction import extract

    row = extract(findings.study.brains, findings.segmentation)
    text, parquet = io.BytesIO(), io.BytesIO()
    rows = [table_row(row, findings.report["needs_review"])]
    write_csv(text, table_columns(), rows, ascii_only=True)
    write_parquet(parquet, (), table_columns(), rows, PARQUET_METADATA)
    flags = findings.report["flags"]
    record = {"format_version": 1, "settings": FEATURE_SETTINGS, "features": row, "flags": flags}
    return {
        FEATURES_CSV: text.getvalue(),
        FEATURES_PARQUET: parquet.getvalue(),
        FEATURES_JSON: json.dumps(record, indent=2).encode(),
    }
