"""Surfaces of masks and the distance between them, as in DeepMind's `surface-distance`.

That package's own functions transform the whole box for every pair of masks. Here only its
table of areas is used, and a surface is a list of points, so that cost follows surface size.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gliomaseg.core.image import Mask

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

_FRACTION = 0.95
_PATCH_SIDE_MM = 4.0


@dataclass(frozen=True, eq=False)
class Surface:
    """Marching-cubes elements, one at each voxel corner where inside meets outside."""

    corners: Indices  # (n, 3); corner (i, j, k) lies between voxels i - 1 and i, and so on
    areas: Floats  # (n,), mm²
    spacing: tuple[float, ...]

    @classmethod
    def of(cls, mask: Mask, spacing: tuple[float, ...]) -> "Surface":
        # One bit for each of the eight voxels around a corner, the first voxel highest.
        codes = np.pad(mask, 1).view(np.uint8)
        codes = codes[:, :, :-1] * np.uint8(2) + codes[:, :, 1:]
        codes = codes[:, :-1] * np.uint8(4) + codes[:, 1:]
        codes = codes[:-1] * np.uint8(16) + codes[1:]
        flat = np.flatnonzero((codes != 0) & (codes != 255))
        corners = np.column_stack(np.unravel_index(flat, codes.shape))
        return cls(corners, _area_table(spacing)[codes.ravel()[flat]], spacing)

    def part(self, elements: Indices) -> "Surface":
        return Surface(self.corners[elements], self.areas[elements], self.spacing)

    @cached_property
    def points(self) -> Floats:
        return np.asarray(self.corners * np.array(self.spacing))

    @cached_property
    def tree(self) -> Any:
        from scipy.spatial import KDTree  # slow to import

        return KDTree(self.points, leafsize=24, balanced_tree=False)

    @cached_property
    def patches(self) -> tuple[Floats, Indices, Floats]:
        """A point for each small patch, each element's patch, and its distance from that point."""
        cells = (self.points / _PATCH_SIDE_MM).astype(np.intp)
        keys = np.ravel_multi_index(tuple(cells.T), tuple(cells.max(axis=0) + 1))
        _, patch, sizes = np.unique(keys, return_inverse=True, return_counts=True)
        centres = np.column_stack([np.bincount(patch, axis) / sizes for axis in self.points.T])
        return centres, patch, np.linalg.norm(self.points - centres[patch], axis=1)


def hd95(first: Surface, second: Surface) -> float:
    """The larger of the two directed, area-weighted 95th percentiles. Neither may be empty."""
    return max(_directed(first, second), _directed(second, first))


def _directed(source: Surface, target: Surface) -> float:
    # A patch's distance bounds its elements'. Only those that may be the percentile need more.
    centres, patch, offsets = source.patches
    distances = target.tree.query(centres)[0][patch]
    nearest, farthest = distances - offsets - 1e-9, distances + offsets + 1e-9
    open_ = (farthest >= _percentile(nearest, source.areas)) & (
        nearest <= _percentile(farthest, source.areas)
    )
    distances[open_] = target.tree.query(source.points[open_])[0]
    return _percentile(distances, source.areas)


def _percentile(distances: Floats, areas: Floats) -> float:
    order = np.argsort(distances)
    share = np.cumsum(areas[order])
    return float(distances[order[np.searchsorted(share, _FRACTION * share[-1])]])


@lru_cache(maxsize=8)
def _area_table(spacing: tuple[float, ...]) -> Floats:
    from surface_distance.lookup_tables import create_table_neighbour_code_to_surface_area

    return np.asarray(create_table_neighbour_code_to_surface_area(spacing))
