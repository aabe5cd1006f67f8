"""A study's radiomic features as files."""

import io
import json

from gliomaseg.contract.names import FEATURES_CSV, FEATURES_JSON, FEATURES_PARQUET
from gliomaseg.core.measure.features import FEATURE_SETTINGS, feature_columns
from gliomaseg.core.write.findings import Findings
from gliomaseg.core.write.tables import write_csv, write_parquet

PARQUET_METADATA = {"gliomaseg.settings": json.dumps(FEATURE_SETTINGS)}


def feature_files(findings: Findings) -> dict[str, bytes]:
    """One row as CSV and as Parquet, and as JSON together with the settings."""
    # Imported late: a cohort's tables need the names alone, and not the library.
    from gliomaseg.core.measure.features.extraction import extract

    row = extract(findings.study.brains, findings.segmentation)
    text, parquet = io.BytesIO(), io.BytesIO()
    write_csv(text, feature_columns(), [row], ascii_only=True)
    write_parquet(parquet, (), feature_columns(), [row], PARQUET_METADATA)
    record = {"format_version": 1, "settings": FEATURE_SETTINGS, "features": row}
    return {
        FEATURES_CSV: text.getvalue(),
        FEATURES_PARQUET: parquet.getvalue(),
        FEATURES_JSON: json.dumps(record, indent=2).encode(),
    }
