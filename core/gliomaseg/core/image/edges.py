"""Where a scan ends inside the body. A brain is round, so a flat side is a cut."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gliomaseg.core.image.geometry import Grid, Image, Points, background
from gliomaseg.core.image.sampling import SAMPLE_STEP_MM

# No whole brain's outermost 5 mm is wider than 5,000 mm². A narrower side may be a dome that looks
# flat in the sample, so it counts only if the scan itself is flat there, to a millimetre.
_WIDE_SLAB_MM2, _WIDE_FACET_MM2, _FLAT_MM2 = 6500, 2500, 1500
_FACETS_TRIED = 16
_SAME_SIDE_COSINE = 0.95


@dataclass(frozen=True, eq=False)
class Edge:
    """A plane beyond which a scan shows nothing."""

    normal: NDArray[np.float64]  # outwards, of length one
    offset: float
    area_mm2: float = 0.0  # of the brain that it cuts through, if that was measured

    def distances(self, points: Points) -> NDArray[np.float64]:
        """Positive beyond the edge."""
        return (points * self.normal).sum(axis=-1) - self.offset  # type: ignore[no-any-return]


def face_of(grid: Grid, axis: int, index: int) -> Edge:
    """The outer side of the first (0) or last (-1) slice along an axis."""
    normal = np.linalg.inv(grid.affine)[axis, :3] * (1 if index else -1)
    normal /= np.linalg.norm(normal)
    return Edge(normal, float((grid.corners(border=0.5) @ normal).max()))


def flat_sides(brain: Image, scan: Image) -> list[Edge]:
    """From a sparse sample of a brain's mask, so each lies up to one step inside the true cut."""
    from scipy.spatial import ConvexHull, QhullError  # slow to import

    points = brain.points()
    try:
        hull = ConvexHull(points)
    except (QhullError, ValueError):
        return []  # a single slice, all of whose brain lies at the grid's faces
    first, second, third = points[hull.simplices].swapaxes(0, 1)
    triangles = np.linalg.norm(np.cross(second - first, third - first), axis=1) / 2
    planes, facet_of = np.unique(hull.equations.round(6), axis=0, return_inverse=True)
    facets = np.bincount(facet_of.ravel(), triangles)
    step = max(SAMPLE_STEP_MM, brain.grid.spacing.max())
    coarseness = step / SAMPLE_STEP_MM
    sides: list[Edge] = []
    for facet in np.argsort(-facets)[:_FACETS_TRIED]:
        normal, offset = planes[facet, :3], -planes[facet, 3]
        side = Edge(normal, offset)
        near = points[side.distances(points) > -0.99 * step]
        slab = len(near) * brain.grid.voxel_mm3 / step
        if any(other.normal @ normal > _SAME_SIDE_COSINE for other in sides):
            continue
        if slab > _WIDE_SLAB_MM2 * coarseness or (
            facets[facet] > _WIDE_FACET_MM2 * coarseness
            and slab * _flat_share(side, near, scan, step) > _FLAT_MM2 * coarseness
        ):
            sides.append(Edge(normal, offset, float(slab)))
    return sides


def _flat_share(side: Edge, points: Points, scan: Image, step_mm: float) -> float:
    """Of the points, those beyond which the scan ends on one plane."""
    walk = np.arange(0, 2.4 * step_mm, 0.5)
    indices, shown = scan.grid.voxels_at(
        (points[:, None] + walk[:, None] * side.normal).reshape(-1, 3)
    )
    shown[shown] = scan.array[tuple(indices[shown].T)] != background(scan.array)
    shown = shown.reshape(len(points), -1)
    ends = side.distances(points) + walk[shown.argmin(axis=1)]
    return float(np.mean(~shown.all(axis=1) & (ends > np.quantile(ends, 0.95) - 1.01)))
