"""Scoring a model on labelled cases, and fitting its decision settings to them."""

from gliomaseg.training.evaluate.calibration import HeldOut, fit_decision
from gliomaseg.training.evaluate.evaluation import Evaluation
from gliomaseg.training.evaluate.tables import case_table, summary_table

__all__ = ["Evaluation", "HeldOut", "case_table", "fit_decision", "summary_table"]
