"""A model folder, and the way from a study to its mask. Only `network` needs torch."""

from gliomaseg.core.model.description import Architecture, Decision, ModelDescription
from gliomaseg.core.model.folder import Model
from gliomaseg.core.model.postprocessing import Prediction, postprocess
from gliomaseg.core.model.predictor import Predictor
from gliomaseg.core.model.preparation import prepare

__all__ = [
    "Architecture",
    "Decision",
    "Model",
    "ModelDescription",
    "Prediction",
    "Predictor",
    "postprocess",
    "prepare",
]
