"""Radiomic features. `extraction.extract` computes them, and loads the libraries that do."""

from gliomaseg.core.features.catalogue import (
    features_version,
    parquet_metadata,
    settings_record,
    table_row,
)

__all__ = ["features_version", "parquet_metadata", "settings_record", "table_row"]
