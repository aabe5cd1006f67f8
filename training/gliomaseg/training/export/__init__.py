"""From trained weights to a model folder that serves on a CPU."""

from gliomaseg.training.export.graph import export_model

__all__ = ["export_model"]
