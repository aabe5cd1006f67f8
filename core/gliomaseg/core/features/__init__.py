"""Radiomic features for each region and sequence."""

import io
import json

from gliomaseg.core.features.catalogue import SETTINGS, feature_columns
from gliomaseg.core.findings import Findings
from gliomaseg.core.tables import write_csv, write_parquet

FEATURES_JSON = "features.json"
PARQUET_METADATA = {"gliomaseg.settings": json.dumps(SETTINGS)}


def feature_files(findings: Findings) -> dict[str, bytes]:
    """One row as CSV and as Parquet, and as JSON together with the settings."""
    # Imported late: a cohort's tables need the names alone, and not the library.
    from gliomaseg.core.features.extraction import extract

    row = extract(findings.study.brains, findings.segmentation)
    text, parquet = io.BytesIO(), io.BytesIO()
    write_csv(text, feature_columns(), [row], ascii_only=True)
    write_parquet(parquet, (), feature_columns(), [row], PARQUET_METADATA)
    record = {"format_version": 1, "settings": SETTINGS, "features": row}
    return {
        "features.csv": text.getvalue(),
        "features.parquet": parquet.getvalue(),
        FEATURES_JSON: json.dumps(record, indent=2).encode(),
    }
