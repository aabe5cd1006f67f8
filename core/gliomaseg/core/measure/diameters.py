"""RANO's two perpendicular diameters of a lesion in one slice."""

from enum import StrEnum
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
from contourpy import contour_generator
from nibabel.affines import apply_affine
from nibabel.orientations import io_orientation
from numpy.typing import NDArray
from scipy import ndimage

from gliomaseg.contract.report import Diameters
from gliomaseg.core.image import Box, Grid, Mask

_Array: TypeAlias = NDArray[np.floating[Any]]

MEASURABLE_MM = 10.0
_THICK_SLICE_RATIO = 1.5
_SECTIONS_TRIED = 3
_SPECK_MM2 = 30  # too small to be measurable, so one section will do
_OUTLINE_POINTS = 160
_CROSSINGS = 41
_BORDER = 2


class Plane(StrEnum):
    """In the order of the RAS axes that they cut."""

    SAGITTAL = "sagittal"
    CORONAL = "coronal"
    AXIAL = "axial"


@lru_cache(maxsize=1)
def measuring_plane(grid: Grid) -> tuple[Plane, int]:
    """The axial slices, or the acquired ones if they are thick; and the array axis across them."""
    world_axes = io_orientation(grid.affine)[:, 0].astype(int).tolist()
    thick = grid.spacing.max() > _THICK_SLICE_RATIO * np.median(grid.spacing)
    axis = int(grid.spacing.argmax()) if thick else world_axes.index(2)
    return list(Plane)[world_axes[axis]], axis


def find_diameters(lesion: Mask, box: Box, grid: Grid, cavity: Mask | None = None) -> Diameters:
    """Of the lesion's largest sections, the one with the largest product.

    `lesion` fills `box`. No line crosses the `cavity`, which fills `grid`.
    """
    plane, axis = measuring_plane(grid)
    in_plane = [other for other in range(3) if other != axis]
    affine = grid.crop(box).affine
    steps = affine[:3, in_plane]
    to_mm = np.linalg.cholesky(steps.T @ steps)  # right for sheared pixels too
    sections = np.moveaxis(lesion, axis, 0)
    areas = np.count_nonzero(sections, axis=(1, 2))
    cavities = np.moveaxis(np.zeros_like(lesion) if cavity is None else cavity[box], axis, 0)
    least_mm = max(MEASURABLE_MM, 2 * float(grid.spacing[axis]))
    # Of equal sections, the middle one.
    order = np.lexsort((np.abs(np.arange(len(areas)) - (len(areas) - 1) / 2), -areas))

    def in_section(index: int) -> Diameters:
        field = _smooth(sections[index], cavities[index])
        longest = _longest_chord(field, to_mm)
        pixels = np.concatenate([longest, _perpendicular_chord(field, longest, to_mm)]) - _BORDER
        ends = apply_affine(affine, np.insert(pixels, axis, index, axis=1))
        lengths = np.linalg.norm(ends[::2] - ends[1::2], axis=1).round(1).tolist()
        ends = ends.round(2).tolist()
        return Diameters(
            longest_mm=lengths[0],
            perpendicular_mm=lengths[1],
            product_mm2=round(lengths[0] * lengths[1], 1),
            measurable=min(lengths) >= least_mm and len(sections) > 1,
            plane=plane,
            axis=axis,
            slice=box[axis].start + index,
            longest_ends=ends[:2],
            perpendicular_ends=ends[2:],
        )

    speck = areas.max() * np.linalg.det(to_mm) < _SPECK_MM2
    found = map(in_section, order[: 1 if speck else _SECTIONS_TRIED].tolist())
    return max(found, key=lambda diameters: (diameters["measurable"], diameters["product_mm2"]))


def _smooth(section: Mask, cavity: Mask) -> _Array:
    """Above one half inside the section, holes included, with its staircase edge evened out."""
    padded = np.pad(section, _BORDER)
    gaps, _ = ndimage.label(~padded)
    filled = (gaps != gaps[0, 0]) & ~np.pad(cavity, _BORDER)
    field = ndimage.correlate(filled.astype(float), np.outer((1, 2, 1), (1, 2, 1)) / 16)
    # Smoothing must neither erase a thin part nor bridge a narrow gap.
    agrees = np.where(filled, field > 0.5, field < 0.5)
    return np.asarray(np.where(agrees, field, 0.25 + 0.5 * filled))


def _outline(field: _Array) -> _Array:
    """Where the field passes one half between neighbouring pixels."""
    rings: Any = contour_generator(z=field.T).lines(0.5)
    return np.concatenate([ring[:-1] for ring in rings])


def _longest_chord(field: _Array, to_mm: _Array) -> _Array:
    """The ends, in pixels, of the longest line that stays inside."""
    points = _outline(field)
    offsets = (points - points.mean(axis=0)) @ to_mm
    if len(points) > _OUTLINE_POINTS:
        # Thinned evenly around the outline, keeping the outermost point of each run.
        around = np.argsort(np.arctan2(*offsets.T))
        run = -(-len(points) // _OUTLINE_POINTS)
        runs = np.resize(around, (-(-len(points) // run), run))
        kept = runs[np.arange(len(runs)), np.hypot(*offsets.T)[runs].argmax(axis=1)]
        points, offsets = points[kept], offsets[kept]
    first, second = np.triu_indices(len(points), 1)
    places = offsets[:, 0] + 1j * offsets[:, 1]
    by_length = np.argsort(-np.abs(places[first] - places[second]))
    inside = field > 0.5
    for batch in np.split(by_length, [16, 128, 512, 2048]):
        starts, stops = points[first[batch]], points[second[batch]]
        # A coarse look discards most lines cheaply; the last one steps pixel by pixel.
        for samples in (6, int(np.hypot(*field.shape))):
            along = (np.arange(samples) + 0.5) / samples
            spans = stops - starts
            # Ends lie between pixels, so the last pixel of each line is not tested.
            margin = np.minimum(1 / np.maximum(np.hypot(*spans.T), 1), 0.5)[:, None]
            along = margin + along * (1 - 2 * margin)
            rows, columns = (
                (starts[:, [axis]] + along * spans[:, [axis]] + 0.5).astype(int) for axis in (0, 1)
            )
            stays = inside[rows, columns].all(axis=1)
            starts, stops = starts[stays], stops[stays]
        if len(starts):
            return np.array([starts[0], stops[0]])
    return points[[first[by_length[-1]], second[by_length[-1]]]]


def _perpendicular_chord(field: _Array, longest: _Array, to_mm: _Array) -> _Array:
    """The longest line inside that crosses `longest` at a right angle."""
    span = longest[1] - longest[0]
    along_mm = span @ to_mm
    step = np.array([-along_mm[1], along_mm[0]]) @ np.linalg.inv(to_mm)
    step /= np.hypot(*step)
    # From the middle outwards, so that the middle one wins among equals.
    shares = 0.5 + np.array(sorted(np.linspace(-0.45, 0.45, _CROSSINGS), key=abs))
    crossings = longest[0] + shares[:, None] * span
    distances = np.arange(int(np.abs(step) @ field.shape) + 1)
    reaches = []
    for direction in (-step, step):
        places = crossings.T[:, :, None] + direction[:, None, None] * distances
        values = ndimage.map_coordinates(field, places, order=1)
        values[:, 0] = np.maximum(values[:, 0], 0.51)  # `longest` may graze the edge
        values[:, -1] = 0
        out = (values <= 0.5).argmax(axis=1)
        last, beyond = (values[np.arange(len(out)), index] for index in (out - 1, out))
        reaches.append(out - 1 + (last - 0.5) / (last - beyond))
    best = int((reaches[0] + reaches[1]).round(2).argmax())
    return np.asarray(crossings[best] + np.outer([-reaches[0][best], reaches[1][best]], step))
