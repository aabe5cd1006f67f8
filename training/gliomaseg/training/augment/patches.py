"""Cutting a randomly placed, turned and warped patch from a case, in one interpolation."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

import numpy as np
import torch
from monai.transforms import RandomizableTransform
from monai.transforms.utils import create_rotate
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from gliomaseg.contract import MriSequence, Region
from gliomaseg.training.config import Augmentation
from gliomaseg.training.data import PreparedCase

CHANNEL = {sequence: index for index, sequence in enumerate(MriSequence)}
REGION = {region: index for index, region in enumerate(Region)}
PER_CHANNEL = (len(MriSequence), 1, 1, 1)
_ELASTIC_KNOTS = 6


class Placement(NamedTuple):
    centre: NDArray[np.float64]  # as shares of the brain's box, and so alike in every case
    matrix: NDArray[np.float64]


@dataclass
class Patch:
    channels: Tensor  # float32 (MriSequence, n, n, n), exactly zero outside the brain
    regions: Tensor  # bool (Region, n, n, n)
    unknown: Tensor  # bool (Region, n, n, n), where the label does not say
    present: list[bool]  # for each sequence
    placement: Placement

    def maybe_tumour(self) -> Tensor:
        whole = REGION[Region.WHOLE_TUMOUR]
        return self.regions[whole] | self.unknown[whole]


class Donors(Protocol):
    """Patches of other cases, to blend into one. Each is None if no case suits."""

    def with_tumour(self, host: Patch, zoom: float) -> Patch | None:
        """It has all the host's sequences."""

    def tumour_free(self, host: Patch) -> Patch | None:
        """It has a FLAIR, and shows the same part of the brain as the host."""


def to_device(values: Any, like: Tensor) -> Tensor:
    """The values as a tensor on `like`'s device. The copy does not wait for the GPU."""
    return torch.as_tensor(values, dtype=torch.float32).to(like.device, non_blocking=True)


def smooth_field(knots: Tensor, size: int) -> Tensor:
    return functional.interpolate(knots[None], (size,) * 3, mode="trilinear", align_corners=True)[0]


class RandomPatchTransform(RandomizableTransform):
    """A change to some of the patches. It keeps the background at zero."""

    def __init__(self, chance: float, settings: Augmentation) -> None:
        super().__init__(prob=chance)
        self.settings = settings

    def __call__(self, patch: Patch) -> Patch:
        if self.R.rand() < self.prob:
            self.change(patch)
        return patch

    def change(self, patch: Patch) -> None:
        raise NotImplementedError

    def some_channels(self) -> list[int]:
        """A random choice of at least one."""
        chosen = self.R.rand(len(CHANNEL)) < 0.4
        chosen[self.R.randint(len(CHANNEL))] = True
        return np.flatnonzero(chosen).tolist()


class CutPatch(RandomizableTransform):
    """MONAI's own spatial transforms build their grids on the CPU, which starves a GPU."""

    def __init__(self, size: int, settings: Augmentation) -> None:
        super().__init__()
        self.size, self.settings = size, settings

    def __call__(
        self, case: PreparedCase, placement: Placement | None = None, zoom: float = 1
    ) -> Patch:
        shape = np.array(case["depth"].shape)
        placement = placement or Placement(self._centre(case, shape) / shape, self._matrix() / zoom)
        # With an even size, a centre between voxels leaves an unturned patch unblurred.
        centre, matrix = np.floor(placement.centre * shape) + 0.5, placement.matrix
        warp_mm = self.settings.elastic_mm * (self.R.rand() < self.settings.elastic)
        reach = np.abs(matrix).sum(axis=1) * self.size / 2 + 4 * warp_mm + 1
        low = np.clip(centre - reach, 0, shape - 1).astype(int)
        high = np.clip(centre + reach + 1, low + 1, shape).astype(int)
        box = tuple(map(slice, low, high))
        depths = [case["depth"], *([case["most_depth"]] if "most_depth" in case else [])]
        masks = [depth[box] > outer for depth in depths for outer in range(len(Region))]
        source = torch.cat([case["channels"][:, *box].float(), torch.stack(masks)])

        if warp_mm or (np.abs(matrix) != np.eye(3)).any():
            sampled = self._interpolate(source, centre - low, matrix, warp_mm)
        else:  # the same result, many times quicker on a CPU
            before = (self.size / 2 - 0.5 - centre + low).astype(int)
            after = self.size - before - (high - low)
            padded = functional.pad(source, np.column_stack([before, after])[::-1].ravel().tolist())
            sampled = padded.flip((np.flatnonzero(np.diag(matrix) < 0) + 1).tolist())
        channels, inside = sampled[: len(MriSequence)], sampled[len(MriSequence) :] > 0.5
        surely, maybe = inside[: len(Region)], inside[-len(Region) :]
        # Rounding in the grid leaks a trace of the brain into the voxels beside it.
        channels = functional.hardshrink(channels, 1e-3)
        return Patch(channels, surely, maybe & ~surely, case["present"].tolist(), placement)

    def _interpolate(
        self,
        source: Tensor,
        centre: NDArray[np.float64],
        matrix: NDArray[np.float64],
        warp_mm: float,
    ) -> Tensor:
        # The map is linear between knots, so it is laid out on them and then interpolated.
        steps = np.linspace(-1, 1, _ELASTIC_KNOTS) * (self.size - 1) / 2
        offsets = np.stack(np.meshgrid(steps, steps, steps, indexing="ij"), axis=-1)
        knots = offsets @ matrix.T + centre + self.R.normal(0, warp_mm, offsets.shape)
        normalised = ((2 * knots + 1) / source.shape[1:] - 1)[..., ::-1]  # as w, h, d
        grid = smooth_field(to_device(np.moveaxis(normalised, -1, 0).copy(), source), self.size)
        points = grid.movedim(0, -1)[None]
        return functional.grid_sample(source[None], points, align_corners=False)[0]

    def _centre(self, case: PreparedCase, shape: NDArray[np.int_]) -> NDArray[np.float64]:
        if len(case["centres"]) and self.R.rand() < self.settings.near_tumour:
            voxel = case["centres"][self.R.randint(len(case["centres"]))].numpy()
            centre = voxel + self.R.uniform(-0.3, 0.3, 3) * self.size
        else:
            centre = self.R.uniform(0, 1, 3) * shape
        edge = np.minimum(0.3 * self.size, shape / 2)
        return np.asarray(np.clip(centre, edge, shape - edge))

    def _matrix(self) -> NDArray[np.float64]:
        settings = self.settings
        matrix = np.diag(np.where(self.R.rand(3) < settings.flip, -1.0, 1.0))
        if self.R.rand() < settings.rotation:
            angles = np.radians(self.R.uniform(-1, 1, 3) * settings.rotation_degrees)
            matrix = np.asarray(create_rotate(3, angles.tolist()))[:3, :3] @ matrix
        if self.R.rand() < settings.zoom:
            zoom = np.exp(self.R.uniform(*np.log(settings.zoom_range)) + self.R.normal(0, 0.05, 3))
            matrix = matrix / zoom
        return matrix
