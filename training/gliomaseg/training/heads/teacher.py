"""Brain masks to learn from, by the first of deepbet's two networks."""

import warnings
from functools import cache
from importlib.metadata import distribution
from typing import Any

import numpy as np
import torch
from scipy import ndimage

from gliomaseg.core.image import RAS, Grid, Image, averaged, resample
from gliomaseg.core.image.geometry import largest_piece

_SIDE = 128  # voxels along each axis of the network's input
_FIELD_MM = np.array([[190, 230, 190], [260, 280, 280]])  # least and most, about as it was trained
_MOST_DOUBT = 0.06  # undecided voxels for each one of brain: 0.02 for a head


def brain_probability(scan: Image) -> Image | None:
    """For an upright head that fills its image. None where deepbet is unsure."""
    own = scan.oriented_like(RAS).grid
    field = np.clip(own.spacing * own.shape + 20, *_FIELD_MM)
    affine = np.eye(4)
    affine[:3, :3] = own.affine[:3, :3] / own.spacing * field / _SIDE
    affine[:3, 3] = own.corners().mean(axis=0) - affine[:3, :3].sum(axis=1) * (_SIDE - 1) / 2
    head = resample(averaged(scan, 2.0), Grid((_SIDE,) * 3, affine))
    # deepbet's own normalisation.
    low, high = np.quantile(head.array, [0.005, 0.995]).tolist()
    scaled = np.clip((head.array - low) / (high - low), 0, 1)
    batch = np.ascontiguousarray(0.226 * (scaled - scaled.mean()) / scaled.std() + 0.449, "f4")
    with torch.inference_mode():
        probability = _network()(torch.from_numpy(batch)[None, None])[0, 1].numpy()
    brain = ndimage.binary_fill_holes(largest_piece(probability > 0.5))
    if np.count_nonzero(np.abs(probability - 0.5) < 0.4) >= _MOST_DOUBT * brain.sum():
        return None
    confined = np.where(brain == (probability > 0.5), probability, brain)
    return Image(confined.astype(np.float32), head.grid)


@cache
def _network() -> Any:
    # By its file: importing deepbet itself would load pandas and a GUI toolkit too.
    file = distribution("deepbet").locate_file("data/models/bbox_model.pt")
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        return torch.jit.load(str(file), map_location="cpu").eval()
