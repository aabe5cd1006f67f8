"""Labelled cases: their splits, their cache, and imitations of raw scans."""

from gliomaseg.training.data.dataset import CachedCases, PreparedCase
from gliomaseg.training.data.splits import Split, folds, given_split, hold_out

__all__ = ["CachedCases", "PreparedCase", "Split", "folds", "given_split", "hold_out"]
