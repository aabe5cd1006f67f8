"""Radiomic features. `extraction.extract` computes them, and loads the library that does."""

from gliomaseg.core.measure.features.catalogue import (
    FEATURE_SETTINGS,
    FEATURES_VERSION,
    feature_columns,
)

__all__ = ["FEATURES_VERSION", "FEATURE_SETTINGS", "feature_columns"]
