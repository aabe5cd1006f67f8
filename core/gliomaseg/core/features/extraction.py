"""From a study and its mask to one row of features."""

import math
from collections.abc import Callable, Iterator, Mapping
from functools import partial

import numpy as np

from gliomaseg.contract import MriSequence
from gliomaseg.core import in_threads
from gliomaseg.core.features.catalogue import MASK_FAMILIES
from gliomaseg.core.features.filters import filtered, prepared, working_grid
from gliomaseg.core.features.fractal import fractal_features
from gliomaseg.core.features.ibsi import intensity_features, shape_features
from gliomaseg.core.features.protocol import Protocol
from gliomaseg.core.features.regions import region_masks
from gliomaseg.core.features.subject import Subject
from gliomaseg.core.image import (
    RAS,
    SAR,
    Box,
    Grid,
    Image,
    Mask,
    Volume,
    bounding_box,
    foreground,
    millimetre_grid,
    resample,
)

_DIGITS = 9  # significant; the library works from single-precision intensities

_Task = tuple[str, Callable[[], dict[str, float]]]  # with the prefix of its columns


def extract(subject: Subject, protocol: Protocol) -> dict[str, float | None]:
    """Every column; None for an absent region or sequence, and for an undefined value."""
    brain = next(iter(subject.brains.values()), None)
    masks = region_masks(protocol.gliomaseg.regions, subject.segmentation, brain, subject.midline)
    make_tasks = _as_pyradiomics if protocol.follows_pyradiomics else _by_default
    tasks = list(make_tasks(subject, masks, protocol)) if masks else []
    found = {
        f"{prefix}_{name}": value
        for (prefix, _), features in zip(
            tasks, in_threads(lambda task: task[1](), tasks), strict=True
        )
        for name, value in features.items()
    }
    values = {
        column: found.get(column, math.nan) for column in protocol.columns(has_scans=bool(brain))
    }
    return {
        column: float(f"{value:.{_DIGITS}g}") if math.isfinite(value) else None
        for column, value in values.items()
    }


def _by_default(
    subject: Subject, masks: Mapping[str, Image], protocol: Protocol
) -> Iterator[_Task]:
    # In one orientation, so that a file's axis order changes nothing.
    first = next(iter(subject.brains.values()), subject.segmentation.labels)
    whole = millimetre_grid(first.oriented_like(SAR).grid)
    boxes = zip(*(whole.box_around(mask.grid) for mask in masks.values()), strict=True)
    grid = whole.crop(
        tuple(slice(min(s.start for s in spans), max(s.stop for s in spans)) for spans in boxes)
    )
    if 0 in grid.shape:
        return
    images = in_threads(lambda brain: _normalised(brain, grid), subject.brains.values())
    for region, own in masks.items():
        if (box := bounding_box(on_grid := _on(own, grid))) is None:
            continue
        mask = np.ascontiguousarray(on_grid[box])
        yield from ((region, partial(work, mask)) for work in (shape_features, fractal_features))
        for sequence, (scores, covered) in zip(subject.brains, images, strict=True):
            if (inside := mask & covered[box]).any():
                yield f"{region}_{sequence}", partial(intensity_features, scores[box], inside)


def _as_pyradiomics(
    subject: Subject, masks: Mapping[str, Image], protocol: Protocol
) -> Iterator[_Task]:
    setting, families = protocol.setting, protocol.families
    scales = dict.fromkeys(subject.scans, (0.0, 1.0))
    for sequence, scan in subject.scans.items() if setting.normalize else ():
        values = scan.array
        if protocol.gliomaseg.normalize_over_brain:
            brain = subject.brains[sequence]
            values = values[_on(Image(foreground(brain.array), brain.grid), scan.grid)]
        scales[sequence] = values.mean(dtype=float), values.std(dtype=float, ddof=1) or 1

    def of_scan(sequence: MriSequence, grid: Grid, mask: Mask, box: Box) -> dict[str, float]:
        image = prepared(subject.scans[sequence], grid, setting, *scales[sequence])
        found: dict[str, float] = {}
        for kind in protocol.imageType:
            own = protocol.filtering(kind)
            for name, array in zip(
                protocol.image_names(kind), filtered(image, kind, own), strict=True
            ):
                if array is not None:
                    features = intensity_features(
                        array[box], mask, own.binCount, own.binWidth, own.voxelArrayShift, families
                    )
                    found |= {f"{name}_{key}".lstrip("_"): value for key, value in features.items()}
        return found

    for region, own in masks.items():
        grid = working_grid(own, subject.segmentation.grid, protocol)
        if (box := bounding_box(on_grid := _on_without_ties(own, grid).T)) is None:
            continue
        mask = np.ascontiguousarray(on_grid[box])
        dimensions = sum(size > 1 for size in mask.shape)
        if dimensions < setting.minimumROIDimensions or mask.sum() <= (setting.minimumROISize or 0):
            continue
        if "shape" in families:
            yield region, partial(shape_features, mask, grid.spacing.tolist())
        if "fractal" in families:
            yield region, partial(fractal_features, mask)
        for sequence in subject.scans if families.keys() - MASK_FAMILIES else ():
            yield f"{region}_{sequence}", partial(of_scan, sequence, grid, mask, box)


def _on(mask: Image, grid: Grid) -> Mask:
    return np.asarray(
        resample(Image(mask.array.view(np.uint8), mask.grid), grid, nearest=True).array, bool
    )


def _on_without_ties(mask: Image, grid: Grid) -> Mask:
    """At twice the spacing each voxel lies midway between two, and rounding must not choose."""
    in_indices = (np.linalg.inv(mask.grid.affine) @ grid.affine).round(9)
    in_indices[:3, 3] += 1e-6
    return _on(Image.from_affine(mask.array, RAS), Grid(grid.shape, in_indices))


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
