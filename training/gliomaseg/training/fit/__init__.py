"""The training loop, and what it needs to resume."""

from gliomaseg.training.fit.processes import Processes, join_processes
from gliomaseg.training.fit.starting_model import StartingModel, find_starting_model
from gliomaseg.training.fit.trainer import DivergedError, Trainer
from gliomaseg.training.fit.validation import quick_dice

__all__ = [
    "DivergedError",
    "Processes",
    "StartingModel",
    "Trainer",
    "find_starting_model",
    "join_processes",
    "quick_dice",
]
