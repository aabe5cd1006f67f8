"""Scoring a model on labelled cases, and fitting its decision settings to them."""

from gliomaseg.training.evaluate.calibration import Calibration
from gliomaseg.training.evaluate.evaluation import Evaluation
from gliomaseg.training.evaluate.tables import comparison_table, tables_of

__all__ = ["Calibration", "Evaluation", "comparison_table", "tables_of"]
