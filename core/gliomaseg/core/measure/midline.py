"""The plane between the hemispheres. Neither x = 0 nor the grid's centre can be trusted for it."""

from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

from gliomaseg.contract.report import Midline
from gliomaseg.core.image import Affine

_CENTRAL_MM = 3  # the plane is no more exact than this
_CROSSING_SHARE = 0.25


class Side(StrEnum):
    LEFT = "left"
    RIGHT = "right"
    MIDLINE = "midline"


def midline_of(to_standard: Affine) -> Midline:
    """The plane on which the standard x is zero."""
    return list(np.round(to_standard[0] / np.linalg.norm(to_standard[0, :3]), 4).tolist())


def side_of(points_mm: NDArray[np.float64], midline: Midline) -> Side:
    """Midline means centred on the plane, or with a quarter or more on each side of it."""
    rightward = points_mm @ midline[:3] + midline[3]
    share = (rightward > 0).mean()
    if abs(rightward.mean()) < _CENTRAL_MM or min(share, 1 - share) >= _CROSSING_SHARE:
        return Side.MIDLINE
    return Side.RIGHT if share > 0.5 else Side.LEFT
