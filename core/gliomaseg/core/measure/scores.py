"""Overlap and distance between two masks, as the BraTS 2023 challenge defines them."""

from functools import cached_property, lru_cache
from itertools import product

import numpy as np
from scipy import ndimage

from gliomaseg.contract import Region, Scores
from gliomaseg.core.image import Grid, Mask, Segmentation, bounding_box, region_mask
from gliomaseg.core.measure.surfaces import Indices, Surface, hd95

MISSED_HD95_MM = 374.0  # the diagonal of a BraTS volume
_DILATIONS = 3
_IGNORED_LESION_MM3 = 50.0  # and less


def score(prediction: Segmentation, reference: Segmentation) -> dict[str, Scores]:
    """Scores for the regions assessed in both masks, as docs/scores.md defines them.

    Raises:
        ValueError: The masks are on different grids.
    """
    if not prediction.grid.matches(reference.grid):
        raise ValueError("the prediction and the reference are on different grids")
    boxes = [box for box in (prediction.box, reference.box) if box] or [(slice(0, 1),) * 3]
    box = tuple(
        slice(
            max(min(s.start for s in spans) - _DILATIONS, 0),
            max(s.stop for s in spans) + _DILATIONS,
        )
        for spans in zip(*boxes, strict=True)
    )
    predicted = np.ascontiguousarray(prediction.labels.array[box])
    expected = np.ascontiguousarray(reference.labels.array[box])
    return {
        region: _score(
            region_mask(predicted, region), region_mask(expected, region), reference.grid
        )
        for region in Region
        if region in prediction.regions and region in reference.regions
    }


def lesions_found(prediction: Segmentation, reference: Segmentation) -> list[tuple[float, bool]]:
    """Each whole-tumour lesion of the reference: its millilitres, and whether a tenth is marked."""
    if not (box := reference.box):
        return []
    grid, expected = reference.grid, reference.labels.array[box] > 0
    lesions = _Pieces(expected, _dilate(expected), tuple(grid.spacing.tolist()))
    marked = lesions.numbers[expected & (prediction.labels.array[box] > 0)]
    overlaps = np.bincount(marked, minlength=lesions.count + 1)
    return [
        (size * grid.voxel_mm3 / 1000, overlap >= size / 10)
        for size, overlap in zip(lesions.sizes.tolist(), overlaps.tolist(), strict=True)
        if size * grid.voxel_mm3 > _IGNORED_LESION_MM3
    ]


def _score(predicted: Mask, expected: Mask, grid: Grid) -> Scores:
    box = bounding_box(predicted | expected, margin=_DILATIONS) or (slice(0, 1),) * 3
    predicted, expected = predicted[box], expected[box]
    spacing = tuple(grid.spacing.tolist())
    found = _Pieces(predicted, predicted, spacing)
    lesions = _Pieces(expected, _dilate(expected), spacing)
    overlap = int(np.count_nonzero(predicted & expected))
    found_size, expected_size = int(found.sizes.sum()), int(lesions.sizes.sum())

    @lru_cache(maxsize=1)  # most masks have one lesion, whose distance is the region's own
    def distance(of_found: tuple[int, ...], of_lesions: tuple[int, ...]) -> float:
        if of_found and of_lesions:
            return hd95(found.surface(of_found), lesions.surface(of_lesions))
        return MISSED_HD95_MM if of_found or of_lesions else 0.0

    def share(part: int, whole: int) -> float:
        return part / whole if whole else float(found_size == expected_size)

    hd95_mm = distance(tuple(range(1, found.count + 1)), tuple(range(1, lesions.count + 1)))
    touching = _touching(lesions, found)
    overlaps = np.bincount(lesions.numbers[predicted & expected], minlength=lesions.count + 1)
    # Rounded, so that the last digits of an affine do not decide a lesion of exactly 50 mm³.
    kept = np.flatnonzero((lesions.sizes * grid.voxel_mm3).round(3) > _IGNORED_LESION_MM3)
    pairs = []
    for lesion in kept.tolist():
        pieces = touching.get(lesion, [])
        dice = 2 * overlaps[lesion] / (lesions.sizes[lesion] + found.sizes[pieces].sum())
        pairs.append((dice, distance(tuple(pieces), (lesion,))))
    pairs += [(0.0, MISSED_HD95_MM)] * (found.count - len(set().union(*touching.values())))
    lesionwise_dice, lesionwise_hd95_mm = np.mean(pairs or [(1.0, 0.0)], axis=0).tolist()
    return Scores(
        dice=share(2 * overlap, found_size + expected_size),
        hd95_mm=hd95_mm,
        sensitivity=share(overlap, expected_size),
        precision=share(overlap, found_size),
        lesionwise_dice=lesionwise_dice,
        lesionwise_hd95_mm=lesionwise_hd95_mm,
    )


class _Pieces:
    """A mask's voxels, numbered from 1 by the 26-connected part of `zones` that holds them."""

    def __init__(self, mask: Mask, zones: Mask, spacing: tuple[float, ...]) -> None:
        self._mask, self._spacing = mask, spacing
        self.numbers, self.count = ndimage.label(zones, np.ones((3, 3, 3)))
        self.sizes = np.bincount(self.numbers[mask], minlength=self.count + 1)
        self._latest: dict[tuple[int, ...], Surface] = {}

    def surface(self, pieces: tuple[int, ...]) -> Surface:
        if len(pieces) == self.count:
            return self._whole
        if pieces not in self._latest:  # one large piece may touch many lesions in a row
            order, starts = self._elements
            elements = np.concatenate([order[starts[n] : starts[n + 1]] for n in pieces])
            self._latest = {pieces: self._whole.part(elements)}
        return self._latest[pieces]

    @cached_property
    def _whole(self) -> Surface:
        return Surface.of(self._mask, self._spacing)

    @cached_property
    def _elements(self) -> tuple[Indices, Indices]:
        """The surface's elements in order of piece, and where each piece starts among them."""
        # The eight voxels around a corner are all neighbours, so they share one number or none.
        sides = [
            (np.maximum(axis - 1, 0), np.minimum(axis, size - 1))
            for axis, size in zip(self._whole.corners.T, self.numbers.shape, strict=True)
        ]
        owners = np.max([self.numbers[voxel] for voxel in product(*sides)], axis=0)
        order = np.argsort(owners, kind="stable")
        return order, np.searchsorted(owners[order], np.arange(self.count + 2))


def _touching(lesions: _Pieces, found: _Pieces) -> dict[int, list[int]]:
    """The predicted pieces that reach into each lesion's zone."""
    both = (lesions.numbers > 0) & (found.numbers > 0)
    keys = lesions.numbers[both].astype(np.int64) * (found.count + 1) + found.numbers[both]
    touching: dict[int, list[int]] = {}
    for key in np.unique(keys[np.diff(keys, prepend=0) != 0]).tolist():
        lesion, piece = divmod(key, found.count + 1)
        touching.setdefault(lesion, []).append(piece)
    return touching


def _dilate(mask: Mask) -> Mask:
    """With the 18-neighbour element, which is three squares; many times quicker than SciPy."""
    for _ in range(_DILATIONS):
        first, second = _widen(mask, 0), _widen(mask, 1)
        mask = _widen(first, 1) | _widen(first | second, 2)
    return mask


def _widen(mask: Mask, axis: int) -> Mask:
    wider = mask.copy()
    source, target = mask.swapaxes(0, axis), wider.swapaxes(0, axis)
    target[1:] |= source[:-1]
    target[:-1] |= source[1:]
    return wider
