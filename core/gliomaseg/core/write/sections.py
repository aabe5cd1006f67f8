"""Square pictures of one slice, as radiologists hang them: the patient's right on the left."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from nibabel.affines import apply_affine
from nibabel.orientations import io_orientation
from numpy.typing import NDArray
from scipy import ndimage

from gliomaseg.contract.report import Point
from gliomaseg.core.image import Grid, Image, Volume
from gliomaseg.core.measure import Plane

# The RAS directions of a picture's right and down, and the letters at its left, right, top, bottom.
_HANGING = {
    Plane.AXIAL: ((-1, 0, 0), (0, -1, 0), "RLAP"),
    Plane.CORONAL: ((-1, 0, 0), (0, 0, -1), "RLSI"),
    Plane.SAGITTAL: ((0, -1, 0), (0, 0, -1), "APSI"),
}


@dataclass(frozen=True)
class Section:
    plane: Plane
    corner: NDArray[np.float64]  # the centre of the top left pixel, in RAS
    steps: NDArray[np.float64]  # (2, 3): one pixel down, and one to the right
    size: int

    @classmethod
    def through(
        cls, point: Point, plane: Plane, grid: Grid, centre: Point, width_mm: float, size: int
    ) -> "Section":
        """Along the slice of `grid` that holds `point`, so that no slices blend; about `centre`."""
        axis = io_orientation(grid.affine)[:, 0].tolist().index(list(Plane).index(plane))
        to_voxels = np.linalg.inv(grid.affine)
        on_slice = apply_affine(grid.affine, np.rint(apply_affine(to_voxels, point)))
        normal = to_voxels[axis, :3] / np.linalg.norm(to_voxels[axis, :3])
        right, down = np.array(_HANGING[plane][:2], float)
        right -= (right @ normal) * normal
        right /= np.linalg.norm(right)
        across = np.cross(normal, right)
        steps = np.array([across * np.sign(across @ down), right]) * width_mm / size
        middle = centre + ((on_slice - centre) @ normal) * normal
        return cls(plane, middle - steps.sum(axis=0) * (size - 1) / 2, steps, size)

    @property
    def letters(self) -> str:
        return _HANGING[self.plane][2]

    @cached_property
    def pixel_mm(self) -> float:
        return float(np.linalg.norm(self.steps[0]))

    def pixel_of(self, point: Point) -> tuple[float, float]:
        """As (x, y)."""
        row, column = self.steps @ (point - self.corner) / self.pixel_mm**2
        return float(column), float(row)

    def sample(self, image: Image, *, nearest: bool = False) -> Volume:
        """As (row, column); outside the image, zero if `nearest` and otherwise NaN."""
        to_voxels = np.linalg.inv(image.grid.affine)
        matrix = np.zeros((3, 3))
        matrix[:, :2] = to_voxels[:3, :3] @ self.steps.T
        offset = apply_affine(to_voxels, self.corner)
        shape = (self.size, self.size, 1)
        # Only the slab under the picture is copied and converted.
        last = self.size - 1
        reach = offset + np.array([(0, 0), (0, last), (last, 0), (last, last)]) @ matrix[:, :2].T
        reach = reach.round(6)
        starts = np.clip(np.floor(reach.min(axis=0)), 0, image.grid.shape).astype(int)
        stops = np.clip(np.ceil(reach.max(axis=0)) + 1, starts, image.grid.shape).astype(int)
        slab = image.array[tuple(map(slice, starts, stops))].astype(np.float32)
        # The border keeps rounding errors from pushing a section off a slab of one slice.
        slab = np.pad(slab, 1, mode="constant" if nearest or not slab.size else "edge")
        return np.asarray(
            ndimage.affine_transform(
                slab,
                matrix,
                offset - starts + 1,
                shape,
                order=0 if nearest else 1,
                cval=0 if nearest else np.nan,
            )[..., 0]
        )
