"""Volumes of a segmentation, and its lesions."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from gliomaseg.contract import Label, Measurements, Region
from gliomaseg.contract.report import EnhancingFocus, Lesion, Midline, Volumes
from gliomaseg.core.image import (
    Box,
    Grid,
    Image,
    Mask,
    Segmentation,
    Volume,
    bounding_box,
    region_mask,
)
from gliomaseg.core.measure.diameters import find_diameters, measuring_plane
from gliomaseg.core.measure.location import Placement, Sample, locate
from gliomaseg.core.measure.midline import midline_of, side_of
from gliomaseg.core.measure.vasari import vasari_features

MAX_LISTED_LESIONS = 30
MAX_LISTED_FOCI = 10
SMALLEST_FOCUS_MM3 = 50


class _Piece(NamedTuple):
    mask: Mask
    box: Box  # that `mask` fills, in the array it was cut from


def measure(segmentation: Segmentation, place: Placement | Midline | None = None) -> Measurements:
    """Volumes, lesions and diameters, as docs/measurements.md defines them.

    Args:
        place: How the brain lies, which gives each lesion's location. A midline gives its side.

    Example:
        measure(segmentation)["lesions"][0]["diameters"]["longest_mm"]
    """
    count, pieces = _lesion_pieces(segmentation)
    counts = _label_counts(segmentation.labels.array[segmentation.box or (slice(0, 0),) * 3])
    # A label means its tissue only if the regions on both sides of it were assessed.
    whole, core, enhancing = (region in segmentation.regions for region in Region)
    grid, cavity = segmentation.grid, segmentation.cavity
    placement = place if isinstance(place, Placement) else None
    midline = midline_of(place.to_standard) if isinstance(place, Placement) else place
    lesions = [
        _lesion(number, one, segmentation, midline, placement)
        for number, one in enumerate(pieces, 1)
    ]
    return Measurements(
        volumes_ml=_region_volumes(counts, segmentation),
        label_volumes_ml={
            "necrosis": _ml(counts[Label.NECROSIS], grid) if core and enhancing else None,
            "oedema": _ml(counts[Label.OEDEMA], grid) if whole and core else None,
            "enhancing": _ml(counts[Label.ENHANCING], grid) if enhancing else None,
            "cavity": None if cavity is None else _ml(int(np.count_nonzero(cavity)), grid),
        },
        lesion_count=count,
        lesions=lesions,
        midline=midline,
        vasari=vasari_features(segmentation, lesions, placement) if placement else {},
    )


def _lesion(
    number: int,
    piece: _Piece,
    segmentation: Segmentation,
    midline: Midline | None,
    placement: Placement | None,
) -> Lesion:
    grid = segmentation.grid
    labels = segmentation.labels.array[piece.box] * piece.mask
    sample = Sample.of(piece.mask, grid.crop(piece.box))
    voxels, points = sample.voxels + [span.start for span in piece.box], sample.points
    centre = points.mean(axis=0)
    return Lesion(
        number=number,
        volumes_ml=_region_volumes(_label_counts(labels), segmentation),
        side=side_of(points, midline) if midline else None,
        location=locate(sample, placement) if placement else None,
        centre_mm=centre.round(1).tolist(),
        voxel=voxels[np.square(points - centre).sum(axis=1).argmin()].tolist(),
        diameters=find_diameters(piece.mask, piece.box, grid, segmentation.cavity),
        enhancing_foci=[_focus(one, segmentation) for one in _focus_pieces(piece, segmentation)],
    )


def sampled_lesions(segmentation: Segmentation) -> Iterator[tuple[Sample, list[Sample]]]:
    """The lesions that `measure` lists, each with its enhancing foci, in the same order."""

    def sample(piece: _Piece) -> Sample:
        return Sample.of(piece.mask, segmentation.grid.crop(piece.box))

    for piece in _lesion_pieces(segmentation)[1]:
        yield sample(piece), list(map(sample, _focus_pieces(piece, segmentation)))


def lesion_masks(segmentation: Segmentation) -> list[Image]:
    """Of the lesions that `measure` lists, in the same order."""
    pieces = _lesion_pieces(segmentation)[1]
    return [Image(piece.mask, segmentation.grid.crop(piece.box)) for piece in pieces]


def _lesion_pieces(segmentation: Segmentation) -> tuple[int, list[_Piece]]:
    box = segmentation.box or (slice(0, 0),) * 3
    count, pieces = _largest_pieces(segmentation.labels.array[box] != 0, MAX_LISTED_LESIONS)
    return count, [_Piece(piece.mask, _within(box, piece.box)) for piece in pieces]


def _focus(piece: _Piece, segmentation: Segmentation) -> EnhancingFocus:
    grid, voxels = segmentation.grid, _enhancing_voxels(piece, segmentation)
    return EnhancingFocus(
        volume_ml=_ml(voxels, grid),
        enclosed_ml=_ml(int(np.count_nonzero(piece.mask)) - voxels, grid),
        diameters=find_diameters(piece.mask, piece.box, grid, segmentation.cavity),
    )


def _enhancing_voxels(piece: _Piece, segmentation: Segmentation) -> int:
    labels = segmentation.labels.array[piece.box]
    return int(np.count_nonzero((labels == Label.ENHANCING.value) & piece.mask))


def _focus_pieces(lesion: _Piece, segmentation: Segmentation) -> Iterator[_Piece]:
    grid, labels = segmentation.grid, segmentation.labels.array[lesion.box] * lesion.mask
    inner = bounding_box(labels == Label.ENHANCING.value)
    if inner is None or Region.ENHANCING_TUMOUR not in segmentation.regions:
        return
    enhancing = labels[inner] == Label.ENHANCING.value
    # Core counts where enhancement flanks it in the slice, so that an open ring is measured
    # across, and a non-enhancing core beside a nodule is not.
    flanked = np.zeros_like(enhancing)
    for axis in {0, 1, 2} - {measuring_plane(grid)[1]}:
        after = np.logical_or.accumulate(enhancing, axis)
        flanked |= after & np.flip(np.logical_or.accumulate(np.flip(enhancing, axis), axis), axis)
    flanked &= region_mask(labels[inner], Region.TUMOUR_CORE)
    for piece in _largest_pieces(flanked, MAX_LISTED_FOCI)[1]:
        placed = _Piece(piece.mask, _within(_within(lesion.box, inner), piece.box))
        if _enhancing_voxels(placed, segmentation) * grid.voxel_mm3 >= SMALLEST_FOCUS_MM3:
            yield placed


def _largest_pieces(mask: Mask, limit: int) -> tuple[int, list[_Piece]]:
    """How many 26-connected pieces there are, and the largest of them in order."""
    if not mask.size:
        return 0, []
    # Transposed, as SciPy is quickest on C order and our arrays are in Fortran order.
    numbers, count = ndimage.label(mask.T, np.ones((3, 3, 3)))
    if count == 1:
        return 1, [_Piece(mask[box], box) for box in [bounding_box(mask)] if box]
    boxes = ndimage.find_objects(numbers)
    largest = np.argsort(-np.bincount(numbers[mask.T])[1:], kind="stable")[:limit].tolist()
    return count, [_Piece((numbers[boxes[n]] == n + 1).T, boxes[n][::-1]) for n in largest]


def _within(outer: Box, inner: Box) -> Box:
    return tuple(
        slice(origin.start + span.start, origin.start + span.stop)
        for origin, span in zip(outer, inner, strict=True)
    )


def _label_counts(labels: Volume) -> dict[Label, int]:
    return {
        label: int(np.count_nonzero(labels == label.value)) for label in Region.WHOLE_TUMOUR.labels
    }


def _region_volumes(counts: dict[Label, int], segmentation: Segmentation) -> Volumes:
    return {
        region: _ml(sum(counts[label] for label in region.labels), segmentation.grid)
        if region in segmentation.regions
        else None
        for region in Region
    }


def _ml(voxels: int, grid: Grid) -> float:
    return round(voxels * grid.voxel_mm3 / 1000, 6)
