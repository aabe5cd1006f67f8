"""Finding the brain inside a head, with the first of deepbet's two networks.

The second network refines the outline at eight times the cost and three times the memory.
"""

import threading
import warnings
from functools import cache
from importlib.metadata import distribution
from typing import Any

import numpy as np
import torch
from scipy import ndimage

from gliomaseg.contract.errors import NotBrainMri
from gliomaseg.core.image import (
    RAS,
    Box,
    Grid,
    Image,
    Mask,
    Volume,
    averaged,
    bounding_box,
    resample,
    sparse,
)

_SIDE = 128  # voxels along each axis of the network's input
_FIELD_MM = np.array([[190, 230, 190], [260, 280, 280]])  # least and most, about as it was trained
_AIR_MARGIN_MM = 20
_MOST_DOUBT = 0.06  # undecided voxels for each one of brain: 0.02 for a head, 0.1 for a neck
_LEAST_SOLIDITY = 0.85  # 0.95 for a brain, and 0.8 for what the network finds in a neck

_one_at_a_time = threading.Lock()  # a pass uses every core, and a quarter of a gigabyte


def brain_probability(image: Image, source: str) -> Image:
    """How likely each place is to be brain, on a grid of about 2 mm around the brain."""
    field = _field_around_head(image)
    head = resample(averaged(image.crop(image.grid.box_around(field)), 2.0), field)
    low, high = np.quantile(head.array[::2, ::2, ::2], [0.005, 0.995]).tolist()
    if low < high:
        # deepbet's own normalisation.
        scaled = np.clip((head.array - low) / (high - low), 0, 1)
        normalised = 0.226 * (scaled - scaled.mean()) / scaled.std() + 0.449
        with _one_at_a_time, torch.inference_mode():
            batch = torch.from_numpy(np.ascontiguousarray(normalised, np.float32))[None, None]
            probability = _network()(batch)[0, 1].numpy()
        if box := bounding_box(probability > 0.5, margin=2):
            found = Image(probability, head.grid).crop(box)
            brain = ndimage.binary_fill_holes(_largest_piece(found.array > 0.5))
            doubt = np.count_nonzero(np.abs(probability - 0.5) < 0.4) / brain.sum()
            if doubt < _MOST_DOUBT and _solidity(brain) > _LEAST_SOLIDITY:
                return Image(_confined(found.array, brain), found.grid)
    raise NotBrainMri(f"No plausible brain was found in {source}; is it an MRI of the whole head?")


@cache
def _network() -> Any:
    # By its file: importing deepbet itself would load pandas too.
    file = distribution("deepbet").locate_file("data/models/bbox_model.pt")
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        return torch.jit.load(str(file), map_location="cpu").eval()


def _field_around_head(image: Image) -> Grid:
    """A box along the scan's own axes, which are planned on the head, from above its top down."""
    sample = sparse(image).oriented_like(RAS)
    tissue = sample.array > sample.array.mean()
    whole: Box = tuple(slice(0, size) for size in tissue.shape)
    head = sample.grid.crop(bounding_box(_largest_piece(tissue)) or whole)
    extent = head.spacing * head.shape + 2 * _AIR_MARGIN_MM
    field = np.clip(extent, *_FIELD_MM)
    axes = head.affine[:3, :3] / head.spacing
    centre = head.corners().mean(axis=0) + axes[:, 2] * max(extent[2] - field[2], 0) / 2
    affine = np.eye(4)
    affine[:3, :3] = axes * field / _SIDE
    affine[:3, 3] = centre - affine[:3, :3].sum(axis=1) * (_SIDE - 1) / 2
    return Grid((_SIDE,) * 3, affine)


def _largest_piece(mask: Mask) -> Mask:
    pieces, _ = ndimage.label(mask)
    sizes = np.bincount(pieces[mask], minlength=2)
    return np.asarray(pieces == 1 + sizes[1:].argmax())


def _solidity(brain: Mask) -> float:
    """One for an ellipsoid, and less for anything hollow or branching."""
    variances = np.linalg.eigvalsh(np.cov(np.nonzero(brain), bias=True) + np.eye(3) / 12)
    return float(brain.sum() / (4 / 3 * np.pi * np.sqrt(5 * variances).prod()))


def _confined(probability: Volume, brain: Mask) -> Volume:
    """Islands removed and holes filled, keeping the soft edge that places the outline."""
    return np.where(brain == (probability > 0.5), probability, brain).astype(np.float32)
