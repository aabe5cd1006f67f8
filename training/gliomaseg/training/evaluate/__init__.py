"""Scoring a model on labelled cases, and fitting its decision settings to them."""

from gliomaseg.training.evaluate.calibration import HeldOut, fit_decision
from gliomaseg.training.evaluate.evaluation import Evaluation
from gliomaseg.training.evaluate.tables import comparison_table, tables_of

__all__ = ["Evaluation", "HeldOut", "comparison_table", "fit_decision", "tables_of"]
