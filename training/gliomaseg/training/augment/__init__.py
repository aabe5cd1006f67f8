"""Cutting patches from cases, and changing them at random."""

from gliomaseg.training.augment.acquisition import augmentations
from gliomaseg.training.augment.patches import CHANNEL, CutPatch, Patch, to_device

__all__ = ["CHANNEL", "CutPatch", "Patch", "augmentations", "to_device"]
