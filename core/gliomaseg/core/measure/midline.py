"""The plane between the hemispheres, and how far a mass has pushed the midline from it."""

from enum import StrEnum

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from gliomaseg.contract.report import Midline
from gliomaseg.core.image import Affine, Study
from gliomaseg.core.model.head import midline_logits
from gliomaseg.core.model.head_views import MIDLINE

CENTRAL_MM = 3  # the plane is no more exact than this
_CROSSING_SHARE = 0.25
# From back to front: where the falx is attached, and the stretch around the septum.
_BACK_MM, _FRONT_MM, _CENTRE_MM = (-78, -66), (66, 78), (-20, 36)
_LEAST_CERTAINTY = 0.5  # that the midline lies within `_NEAR_MM` of its trace
_NEAR_MM = 2
_LARGEST_JUMP_MM = 6  # between rows; past it the trace has left one structure for another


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
    if abs(rightward.mean()) < CENTRAL_MM or min(share, 1 - share) >= _CROSSING_SHARE:
        return Side.MIDLINE
    return Side.RIGHT if share > 0.5 else Side.LEFT


def midline_shift(study: Study) -> float | None:
    """The midline's greatest distance from the line between its ends, at the septum's level.

    It is positive towards the patient's right, and None if the midline cannot be made out.
    """
    across, along = MIDLINE.centres_mm(axis=0), MIDLINE.centres_mm(axis=1)
    logits = np.mean([midline_logits(brain, study.pose) for brain in study.brains.values()], axis=0)
    odds = np.exp(logits - logits.max(axis=0))
    near = odds * (np.abs(across[:, None, None] - across[logits.argmax(axis=0)]) <= _NEAR_MM)
    trace = np.tensordot(across, near, 1) / near.sum(axis=0)  # (along, level)
    back, front, centre = (
        (along >= a) & (along <= b) for a, b in (_BACK_MM, _FRONT_MM, _CENTRE_MM)
    )
    certainty = (near.sum(axis=0) / odds.sum(axis=0))[centre].mean()
    jump = np.median(np.abs(np.diff(trace[centre], axis=0)).max(axis=0))
    if certainty < _LEAST_CERTAINTY or jump > _LARGEST_JUMP_MM:
        return None
    forward = (along[:, None] - along[back].mean()) / (along[front].mean() - along[back].mean())
    line = (
        np.median(trace[back], axis=0) * (1 - forward) + np.median(trace[front], axis=0) * forward
    )
    shifts = ndimage.median_filter(trace - line, 5)[centre].ravel()
    return round(float(shifts[np.abs(shifts).argmax()]), 1)
