"""Numbers from masks: volumes, diameters, sides, scores and radiomic features."""

from gliomaseg.core.measure.diameters import Plane, measuring_plane
from gliomaseg.core.measure.lesions import measure
from gliomaseg.core.measure.midline import midline_of
from gliomaseg.core.measure.scores import lesions_found, score

__all__ = ["Plane", "lesions_found", "measure", "measuring_plane", "midline_of", "score"]
