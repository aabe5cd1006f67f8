"""A 3D array together with its place in the patient."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import product
from typing import Any, TypeAlias

import numpy as np
from nibabel.affines import apply_affine, from_matvec, voxel_sizes
from nibabel.nifti1 import Nifti1Header
from nibabel.orientations import apply_orientation, inv_ornt_aff, io_orientation
from numpy.typing import NDArray

Volume: TypeAlias = NDArray[Any]  # (i, j, k)
Mask: TypeAlias = NDArray[np.bool_]  # (i, j, k)
Affine: TypeAlias = NDArray[np.float64]  # (4, 4), voxel index to RAS+ millimetres
Points: TypeAlias = NDArray[np.float64]  # (n, 3), in RAS+ millimetres
Box: TypeAlias = tuple[slice, ...]  # one slice an axis, with explicit start and stop

# Headers keep float32, and some tools round matrices to three or four decimals.
SAME_GRID_TOLERANCE_MM = 0.2
RAS: Affine = np.eye(4)
# Axes that run superior, anterior, right, in which most files' voxels are in memory order.
SAR: Affine = np.eye(4)[:, [2, 1, 0, 3]]
LPS_TO_RAS: Affine = np.diag([-1.0, -1.0, 1.0, 1.0])  # its own inverse


@dataclass(frozen=True, eq=False)
class Grid:
    """Where an array's voxels lie in the patient."""

    shape: tuple[int, ...]
    affine: Affine
    # Readers choose differently between qform and sform, so masks repeat both as they came.
    header: Nifti1Header | None = field(default=None, repr=False)

    @property
    def spacing(self) -> NDArray[np.float64]:
        return np.asarray(voxel_sizes(self.affine))

    @property
    def voxel_mm3(self) -> float:
        return float(abs(np.linalg.det(self.affine[:3, :3])))

    def corners(self, border: float = 0.0) -> NDArray[np.float64]:
        """The eight corner voxels' centres in millimetres, moved out by `border` voxels."""
        indices = list(product(*((-border, size - 1 + border) for size in self.shape)))
        return np.asarray(apply_affine(self.affine, indices))

    def matches(self, other: "Grid") -> bool:
        """Whether equal indices mean the same place in both grids."""
        return self.shape == other.shape and np.allclose(
            self.corners(), other.corners(), rtol=0, atol=SAME_GRID_TOLERANCE_MM
        )

    def voxels_at(self, points: Points) -> tuple[NDArray[np.intp], Mask]:
        """The index nearest to each point, and whether this grid has it."""
        indices = np.rint(apply_affine(np.linalg.inv(self.affine), points)).astype(np.intp)
        return indices, np.asarray(((indices >= 0) & (indices < self.shape)).all(axis=1))

    def crop(self, box: Box) -> "Grid":
        affine = self.affine.copy()
        affine[:3, 3] = apply_affine(self.affine, [span.start for span in box])
        return Grid(tuple(span.stop - span.start for span in box), affine)

    def grown(self, millimetres: float) -> "Grid":
        """With at least that much added on each side."""
        margins = np.ceil(millimetres / self.spacing).astype(int).tolist()
        return self.crop(tuple(slice(-m, n + m) for n, m in zip(self.shape, margins, strict=True)))

    def box_around(self, other: "Grid") -> Box:
        """The voxels of this grid whose centres may lie inside `other`."""
        indices = apply_affine(np.linalg.inv(self.affine), other.corners(border=0.5))
        starts = np.clip(np.ceil(indices.min(axis=0)), 0, self.shape)
        stops = np.clip(np.floor(indices.max(axis=0)) + 1, starts, self.shape)
        return tuple(slice(int(a), int(b)) for a, b in zip(starts, stops, strict=True))


@dataclass(frozen=True, eq=False)
class Image:
    """Voxels on a grid, as in `Image.from_affine(np.zeros((4, 4, 4)), RAS)`."""

    array: Volume
    grid: Grid

    def __post_init__(self) -> None:
        if self.array.shape != self.grid.shape:
            raise ValueError(f"array {self.array.shape} does not fit grid {self.grid.shape}")

    @classmethod
    def from_affine(cls, array: Volume, affine: Affine) -> "Image":
        return cls(array, Grid(array.shape, np.asarray(affine, np.float64)))

    def crop(self, box: Box) -> "Image":
        return Image(self.array[box], self.grid.crop(box))

    def points(self) -> Points:
        """The centres of the non-zero voxels."""
        return np.asarray(apply_affine(self.grid.affine, np.argwhere(self.array)))

    def oriented_like(self, affine: Affine) -> "Image":
        """A view with axes swapped and flipped to run as nearly as possible like `affine`'s."""
        axes = affine[:3, :3] / voxel_sizes(affine)
        change = io_orientation(from_matvec(np.linalg.inv(axes) @ self.grid.affine[:3, :3]))
        return Image.from_affine(
            apply_orientation(self.array, change),
            self.grid.affine @ inv_ornt_aff(change, self.grid.shape),
        )


def moved(image: Image, motion: Affine) -> Image:
    """The same voxels at a new place."""
    return Image.from_affine(image.array, motion @ image.grid.affine)


def turn_degrees(motion: Affine) -> float:
    """The angle of a rigid motion's rotation."""
    return float(np.degrees(np.arccos(np.clip((np.trace(motion[:3, :3]) - 1) / 2, -1, 1))))


def background(array: Volume) -> Any:
    """The value outside the body, which scaling may have moved away from zero."""
    corners = array[tuple(slice(None, None, max(size - 1, 1)) for size in array.shape)]
    return Counter(corners.flat).most_common(1)[0][0]


def foreground(array: Volume) -> Mask:
    return array != background(array)  # type: ignore[no-any-return]


def bounding_box(mask: Volume, margin: int = 0) -> Box | None:
    """The box around the non-zero voxels, or None if there are none."""
    # One pass over the volume along its slowest axis; the rest works on what that leaves.
    slowest = int(np.argmax(np.abs(mask.strides)))
    planes = np.moveaxis(mask, slowest, 0)
    footprint: Any = planes.any(axis=0)
    if not footprint.any():
        return None
    rows, columns = _span(footprint.any(axis=1)), _span(footprint.any(axis=0))
    spans = [rows, columns]
    spans.insert(slowest, _span(planes[:, rows, columns].any(axis=(1, 2))))
    return tuple(
        slice(max(span.start - margin, 0), min(span.stop + margin, size))
        for span, size in zip(spans, mask.shape, strict=True)
    )


def largest_piece(mask: Mask) -> Mask:
    from scipy import ndimage  # slow to import

    pieces, _ = ndimage.label(mask)
    sizes = np.bincount(pieces[mask], minlength=2)
    return np.asarray(pieces == 1 + sizes[1:].argmax())


def _span(occupied: Any) -> slice:
    indices = np.flatnonzero(occupied)
    return slice(int(indices[0]), int(indices[-1]) + 1)
