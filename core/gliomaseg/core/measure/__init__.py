"""Numbers from masks: volumes, diameters, location and scores."""

from gliomaseg.core.measure.diameters import Plane, measuring_plane
from gliomaseg.core.measure.lesions import measure
from gliomaseg.core.measure.location import Placement
from gliomaseg.core.measure.midline import midline_of, midline_shift
from gliomaseg.core.measure.scores import lesions_found, score

__all__ = [
    "Placement",
    "Plane",
    "lesions_found",
    "measure",
    "measuring_plane",
    "midline_of",
    "midline_shift",
    "score",
]
