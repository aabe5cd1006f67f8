"""The plane between the hemispheres. Neither x = 0 nor the grid's centre can be trusted for it."""

from enum import StrEnum

import numpy as np
from nibabel.affines import apply_affine
from numpy.typing import NDArray

from gliomaseg.contract.report import Midline
from gliomaseg.core.image import Image, foreground, sparse

_CENTRAL_MM = 3  # the plane is no more exact than this
_CROSSING_SHARE = 0.25


class Side(StrEnum):
    LEFT = "left"
    RIGHT = "right"
    MIDLINE = "midline"


def find_midline(brain: Image) -> Midline | None:
    """The plane through a stripped brain's centre that mirrors its outline best."""
    sample = sparse(brain)
    inside, affine = foreground(sample.array), sample.grid.affine
    points = apply_affine(affine, np.argwhere(inside))
    if len(points) < 2:
        return None
    centre = points.mean(axis=0)

    def symmetry(normal: NDArray[np.float64]) -> int:
        mirrored = points - 2 * np.outer((points - centre) @ normal, normal)
        voxels = np.rint(apply_affine(np.linalg.inv(affine), mirrored)).astype(int)
        voxels = voxels[((voxels >= 0) & (voxels < inside.shape)).all(axis=1)]
        return int(inside[tuple(voxels.T)].sum())

    # The head is square to the scanner, or to the planned slices, or else to its own axes only.
    frames = (
        np.eye(3),
        brain.grid.affine[:3, :3] / brain.grid.spacing,
        np.linalg.eigh(np.cov(points.T))[1],
    )
    normals = [frame[:, np.abs(frame[0]).argmax()] for frame in frames]
    normal = max((np.sign(normal[0]) * normal for normal in normals), key=symmetry)
    return list(np.round([*normal, -normal @ centre], 4).tolist())


def side_of(points_mm: NDArray[np.float64], midline: Midline) -> Side:
    """Midline means centred on the plane, or with a quarter or more on each side of it."""
    rightward = points_mm @ midline[:3] + midline[3]
    share = (rightward > 0).mean()
    if abs(rightward.mean()) < _CENTRAL_MM or min(share, 1 - share) >= _CROSSING_SHARE:
        return Side.MIDLINE
    return Side.RIGHT if share > 0.5 else Side.LEFT
