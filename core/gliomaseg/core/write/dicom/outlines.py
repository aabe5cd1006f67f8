"""A section of a mask as closed polygons that keep its holes."""

from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np
from contourpy import contour_generator
from numpy.typing import NDArray

Polygon: TypeAlias = NDArray[np.float64]  # (points, 2): column and row, in pixels


def outlines(section: NDArray[np.bool_]) -> Iterator[Polygon]:
    """A polygon for each piece of a (column, row) mask, halfway between pixels in and out.

    Holes are joined to the outside by a channel of no width (the keyhole of PS3.3 C.8.8.6.3),
    which readers fill rightly whether they add polygons up or cancel nested ones.
    """
    generator = contour_generator(z=np.pad(section.T, 1).astype(float), fill_type="OuterOffset")
    filled: Any = generator.filled(0.5, 2)
    for points, offsets in zip(*filled, strict=True):
        outer, *holes = (_halved(ring - 1) for ring in np.split(points, offsets[1:-1]))
        for hole in sorted(map(_from_leftmost, holes), key=lambda hole: hole[0, 0]):
            outer = _joined(outer, hole)
        yield _corners(outer)


def _halved(ring: Polygon) -> Polygon:
    """Opened, and with each edge's midpoint, so that it has a point wherever it passes a row."""
    return np.stack([ring[:-1], (ring[:-1] + ring[1:]) / 2], axis=1).reshape(-1, 2)


def _from_leftmost(hole: Polygon) -> Polygon:
    """Started at its leftmost point between two rows, where a channel meets no pixel's centre."""
    between_rows = hole[:, 1] % 1 == 0.5
    return np.roll(hole, -np.argmin(np.where(between_rows, hole[:, 0], np.inf)), axis=0)


def _joined(outer: Polygon, hole: Polygon) -> Polygon:
    """Cut leftwards to the nearest edge; holes further left are part of `outer` by now."""
    column, row = hole[0]
    in_line = (outer[:, 1] == row) & (outer[:, 0] < column)
    at = int(np.argmax(np.where(in_line, outer[:, 0], -np.inf)))
    return np.concatenate([outer[: at + 1], hole, hole[:1], outer[at:]])


def _corners(polygon: Polygon) -> Polygon:
    before, after = polygon - np.roll(polygon, 1, axis=0), np.roll(polygon, -1, axis=0) - polygon
    return np.asarray(polygon[(np.sign(before) != np.sign(after)).any(axis=1)])
