"""Examples for the midline network: brains whose symmetry shows their midline, then bent.

Symmetry fails just where a mass has squeezed one ventricle, so it cannot measure by itself.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import torch
from numpy.typing import NDArray
from scipy import ndimage
from torch import Tensor
from torch.nn import functional

from gliomaseg.core.image import Study, resample
from gliomaseg.core.model.head_views import MIDLINE, normalised

_Array = NDArray[np.float64]

_WIDE = replace(MIDLINE, shape=(128, *MIDLINE.shape[1:]))  # with room for bending
_ALONG_MM = MIDLINE.centres_mm(axis=1)
_SEPTUM = (_ALONG_MM > -10) & (_ALONG_MM < 35)
_MIRRORED_MM = 8  # on each side of a point
_LARGEST_SHIFT_MM, _LARGEST_END_MM = 16, 5
_COST_PER_MM = 0.002  # so that a featureless section has no shift
_LEVELS, _LEVELS_AGREE_MM = 3, 4.0
_CLEAREST_SHARE = 0.75


class Traced(NamedTuple):
    image: Tensor  # (1, across, along, level)
    columns: Tensor  # (along, level): the midline's index across


@dataclass(frozen=True)
class Slab:
    sequences: NDArray[np.float16]  # (sequence, across, along, level)
    midline_mm: _Array  # (along, level), from the middle
    clarity: float  # the mean symmetry along the septum

    @classmethod
    def of(cls, study: Study) -> Self | None:
        """None if the sections disagree about the midline."""
        grid = _WIDE.grid(study.pose)
        slabs = np.stack([normalised(resample(b, grid).array) for b in study.brains.values()])
        symmetry = np.mean([_symmetry(slab) for slab in slabs], axis=0)
        levels = [_trace(part.mean(axis=2)) for part in np.array_split(symmetry, _LEVELS, axis=2)]
        curves = np.column_stack([curve for curve, _ in levels])
        if np.ptp(curves[_SEPTUM], axis=1).max() > _LEVELS_AGREE_MM:
            return None
        by_section = ndimage.zoom(curves, (1, grid.shape[2] / _LEVELS), order=1)
        return cls(slabs.astype(np.float16), by_section, float(np.mean([s for _, s in levels])))

    def save(self, path: Path) -> None:
        np.savez(path, **vars(self))

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as saved:
            return cls(saved["sequences"], saved["midline_mm"], float(saved["clarity"]))


class BentSlabs:
    def __init__(self, slabs: Sequence[Slab]) -> None:
        clearest = sorted(slabs, key=lambda slab: -slab.clarity)
        self._slabs = clearest[: max(round(_CLEAREST_SHARE * len(slabs)), 1)]

    def batch(self, size: int, seed: Sequence[int]) -> Traced:
        random = np.random.default_rng(seed)
        torch.manual_seed(random.integers(2**31))
        bent = [_bent(self._slabs[n], random) for n in random.integers(len(self._slabs), size=size)]
        return Traced(*map(torch.stack, zip(*bent, strict=True)))


def _bent(slab: Slab, random: np.random.Generator) -> Traced:
    """As by a mass on one side: it pushes the midline, squeezes its own ventricle, and shows."""
    image = torch.from_numpy(random.choice(slab.sequences)).float()
    own = torch.from_numpy(slab.midline_mm).float()
    if random.random() < 0.5:
        image, own = image.flip(0), -own
    x, y, z = torch.meshgrid(
        *(torch.from_numpy(MIDLINE.centres_mm(axis)).float() for axis in range(3)), indexing="ij"
    )
    uniform = random.uniform
    force = uniform(0, 1) if random.random() < 0.75 else 0.0
    apex = uniform(-35, 50)
    bulge = torch.exp(-0.5 * ((y - apex) / uniform(18, 42)) ** 2) * (1 + uniform(-0.02, 0.01) * z)
    free = (1 - (y / 88) ** 4).clamp(min=0)  # the skull holds the ends
    bulge *= free
    pose_error = uniform(-3, 3) + uniform(-0.04, 0.04) * y + uniform(-0.1, 0.1) * z
    midline = own / 2 + pose_error + 17 * force * bulge
    beside = x - midline  # the mass is on the negative side
    squeezed = beside - uniform(0, 22) * force * bulge * torch.tanh(-beside / uniform(2, 9))
    widened = beside * uniform(0.6, 1.25)
    source_x = own + torch.where(beside < 0, squeezed, widened)
    pushed = uniform(0, 14) * force * torch.tanh((y - apex) / 20) * torch.tanh(-beside / 10).relu()
    source = torch.stack([source_x, y - free * pushed, z], dim=-1)
    half = (torch.tensor(_WIDE.shape) - 1) * torch.tensor(_WIDE.spacing_mm) / 2
    places = (source / half).flip(-1)[None]
    image = functional.grid_sample(image[None, None], places, "nearest", "border", True)[0, 0]

    inside = image > 0
    for _ in range(2 if force else 0):
        reach = ((beside + uniform(8, 35)) / uniform(10, 32)) ** 2
        reach += ((y - apex + uniform(-10, 10)) / uniform(12, 45)) ** 2 + 0.4 * _noise(5)
        share = torch.sigmoid((1 - reach) * uniform(3, 20)) * torch.sigmoid(-beside - uniform(1, 6))
        image = image.lerp(uniform(0.2, 1.3) + uniform(0, 0.2) * _noise(9), share * uniform(0.5, 1))
    if random.random() < 0.3:  # thick slices, or a scan in another plane
        axis = int(random.choice(3, p=(0.1, 0.2, 0.7)))
        sigma = uniform(1, 2.2) / MIDLINE.spacing_mm[axis]
        image = torch.from_numpy(ndimage.gaussian_filter1d(image.numpy(), sigma, axis))
    image = image.clamp(min=0.01) ** uniform(0.7, 1.4) * (1 + 0.08 * _noise(3))
    image += uniform(0, 0.04) * torch.randn_like(image)
    image = torch.from_numpy(normalised((image * inside).numpy()))
    midline = midline[0]
    if random.random() < 0.5:
        image, midline = image.flip(0), -midline
    return Traced(image[None], midline + (len(image) - 1) / 2)


def _noise(knots: int) -> Tensor:
    coarse = torch.randn(1, 1, knots, 2 * knots, 2)
    return functional.interpolate(coarse, MIDLINE.shape, mode="trilinear")[0, 0]


def _symmetry(slab: NDArray[np.float32]) -> _Array:
    """The correlation of what lies left of each point with the mirror image of what lies right."""
    windows = np.lib.stride_tricks.sliding_window_view(slab, 2 * _MIRRORED_MM + 1, axis=0)
    windows = windows - windows.mean(axis=-1, keepdims=True)
    agreement, energy = (
        ndimage.uniform_filter1d(np.einsum("...i,...i", windows, other), 3, axis=1)
        for other in (windows[..., ::-1], windows)
    )
    # Plain white matter is symmetric too, and must not count.
    return np.asarray(agreement / (energy + np.median(energy) + 1e-9))


def _trace(symmetry: _Array) -> tuple[_Array, float]:
    """The line with one bulge that has the most symmetry, and how much that is at the septum."""
    forward = (_ALONG_MM - _ALONG_MM[0]) / np.ptp(_ALONG_MM)
    ends = np.arange(-_LARGEST_END_MM, _LARGEST_END_MM + 0.1, 0.5)
    lines = np.array([back + (front - back) * forward for back, front in product(ends, ends)])
    apices_and_widths = product(range(-15, 46, 10), (18, 26, 36))
    shapes = np.array([np.exp(-0.5 * ((_ALONG_MM - at) / mm) ** 2) for at, mm in apices_and_widths])
    shapes -= shapes[:, :1] * (1 - forward) + shapes[:, -1:] * forward
    heights = np.arange(-_LARGEST_SHIFT_MM, _LARGEST_SHIFT_MM + 0.1, 0.5)
    bulges = np.concatenate(heights[:, None, None] * shapes)

    def along(curves: _Array) -> _Array:
        places = np.broadcast_arrays(curves + (len(symmetry) - 1) / 2, np.arange(len(_ALONG_MM)))
        return np.asarray(ndimage.map_coordinates(symmetry, places, order=1))

    def best(curves: _Array, rest: _Array) -> _Array:
        scores = along(curves + rest).mean(axis=1) - _COST_PER_MM * np.abs(curves).max(axis=1)
        return np.asarray(curves[scores.argmax()])

    bulge = best(bulges, line := np.zeros_like(forward))
    for _ in range(2):
        line = best(lines, bulge)
        bulge = best(bulges, line)
    return line + bulge, float(along(line + bulge)[_SEPTUM].mean())
