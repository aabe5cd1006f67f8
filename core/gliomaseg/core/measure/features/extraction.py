"""From a study and its mask to one row of features."""

import math
from collections.abc import Callable, Mapping
from functools import partial

import numpy as np

from gliomaseg.contract import MriSequence
from gliomaseg.core import in_threads
from gliomaseg.core.image import (
    SAR,
    Grid,
    Image,
    Mask,
    Segmentation,
    Volume,
    bounding_box,
    foreground,
    millimetre_grid,
    region_mask,
    resample,
)
from gliomaseg.core.measure.features.catalogue import feature_columns
from gliomaseg.core.measure.features.fractal import fractal_features
from gliomaseg.core.measure.features.ibsi import intensity_features, shape_features

_DIGITS = 9  # significant; the library works from single-precision intensities


def extract(
    brains: Mapping[MriSequence, Image], segmentation: Segmentation
) -> dict[str, float | None]:
    """Every column; None for an absent region or sequence, and for an undefined value."""
    found = _features(brains, segmentation)
    values = {column: found.get(column, math.nan) for column in feature_columns()}
    return {
        column: float(f"{value:.{_DIGITS}g}") if math.isfinite(value) else None
        for column, value in values.items()
    }


def _features(brains: Mapping[MriSequence, Image], segmentation: Segmentation) -> dict[str, float]:
    if segmentation.box is None:
        return {}
    # In one orientation, so that a file's axis order changes nothing.
    whole = millimetre_grid(next(iter(brains.values())).oriented_like(SAR).grid)
    grid = whole.crop(whole.box_around(segmentation.grid.crop(segmentation.box)))
    if 0 in grid.shape:
        return {}
    tumour = segmentation.labels.crop(segmentation.box)
    labels = np.ascontiguousarray(resample(tumour, grid, nearest=True).array)
    images = in_threads(lambda brain: _normalised(brain, grid), brains.values())
    tasks: list[tuple[str, Callable[[], dict[str, float]]]] = []
    for region in segmentation.regions:
        mask = region_mask(labels, region)
        if (box := bounding_box(mask)) is None:
            continue
        mask = np.ascontiguousarray(mask[box])
        tasks += [(region, partial(work, mask)) for work in (shape_features, fractal_features)]
        for sequence, (scores, covered) in zip(brains, images, strict=True):
            if (inside := mask & covered[box]).any():
                work = partial(intensity_features, scores[box], inside)
                tasks.append((f"{region}_{sequence}", work))
    results = in_threads(lambda task: task[1](), tasks)
    return {
        f"{prefix}_{name}": value
        for (prefix, _), features in zip(tasks, results, strict=True)
        for name, value in features.items()
    }


def _normalised(brain: Image, grid: Grid) -> tuple[Volume, Mask]:
    """Z-scores on `grid`, and where the sequence has data: some cover only part of the brain."""
    inside = foreground(brain.array)
    values = brain.array.T[inside.T].astype(np.float64)
    mean, spread = values.mean(), values.std() or 1
    near = tuple(
        slice(max(span.start - 1, 0), min(span.stop + 1, size))
        for span, size in zip(brain.grid.box_around(grid), brain.grid.shape, strict=True)
    )
    native, inside = brain.grid.crop(near), inside[near]
    scores = resample(Image((brain.array[near] - mean) / spread * inside, native), grid)
    covered = resample(Image(inside.view(np.uint8), native), grid, nearest=True)
    return np.ascontiguousarray(scores.array), np.ascontiguousarray(covered.array, bool)
