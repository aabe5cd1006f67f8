"""From a study's stripped, aligned brains to the network's input. Training uses the same."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gliomaseg.contract import MriSequence
from gliomaseg.contract.errors import NotBrainMri, OverLimit
from gliomaseg.core import in_threads
from gliomaseg.core.image import (
    RAS,
    SAR,
    Affine,
    Grid,
    Image,
    Mask,
    Volume,
    bounding_box,
    foreground,
    millimetre_grid,
    resample,
)

MAX_BRAIN_BOX_ML = 17_000  # a 257 mm cube; a usual brain's box is 3,500 ml
_OUTLIER_PERCENT = 0.5
_SCORE_RANGE = (-5.0, 9.0)


@dataclass(frozen=True)
class Prepared:
    channels: NDArray[np.float32]  # (sequence, *grid.shape); zero outside and where missing
    grid: Grid  # 1 mm, around the brain


def prepare(
    brains: Mapping[MriSequence, Image],
    sequences: Sequence[MriSequence],
    size_multiple: int = 1,
    pose: Affine = RAS,
) -> Prepared:
    """Orient, crop, normalise and bring to 1 mm.

    Args:
        brains: Stripped and aligned, as in `Study.brains`.
        sequences: The order of the channels.
        size_multiple: Each side is padded to a multiple of this.
        pose: The head's, as in `Study.pose`.

    Raises:
        InvalidInput: A brain is blank, or larger than any head.
    """
    turned = {name: brain.oriented_like(pose @ SAR) for name, brain in brains.items()}
    masks = dict(
        zip(turned, in_threads(lambda b: foreground(b.array), turned.values()), strict=True)
    )
    boxes = dict(zip(masks, in_threads(bounding_box, masks.values()), strict=True))
    found = [box for box in boxes.values() if box]
    if len(found) < len(boxes):
        blank = next(name for name, box in boxes.items() if not box)
        raise NotBrainMri(f"The {blank.display_name} is blank inside the brain.", sequence=blank)
    box = tuple(
        slice(min(span.start for span in spans), max(span.stop for span in spans))
        for spans in zip(*found, strict=True)
    )
    native = next(iter(turned.values())).grid.crop(box)
    tight = millimetre_grid(native)
    if np.prod(tight.shape) > MAX_BRAIN_BOX_ML * 1000:
        raise OverLimit(
            f"The brain spans {' × '.join(map(str, tight.shape))} mm, more than any head; "
            "check the voxel size."
        )
    spare = [-size % size_multiple for size in tight.shape]
    grid = tight.crop(
        tuple(slice(-(s // 2), n + s - s // 2) for n, s in zip(tight.shape, spare, strict=True))
    )
    channels = np.zeros((len(sequences), *grid.shape), np.float32)

    def fill(name: MriSequence) -> None:
        array, mask = turned[name].array[box], masks[name][box]
        target = channels[sequences.index(name)][grid.box_around(tight)]
        if tight is native:
            _standardise(array, mask, out=target)
        else:
            scores = _standardise(array, mask, out=np.empty(array.shape, np.float32))
            target[...] = resample(Image(scores, native), tight).array

    in_threads(fill, turned)
    return Prepared(channels, grid)


def _standardise(array: Volume, brain: Mask, out: NDArray[np.float32]) -> NDArray[np.float32]:
    """Z-scores within the brain, by statistics that a few extreme voxels cannot move."""
    sample = array[::3, ::3, ::3][brain[::3, ::3, ::3]].astype(np.float32)
    if sample.size < 2:
        sample = array[brain].astype(np.float32)
    sample = sample.clip(*np.percentile(sample, (_OUTLIER_PERCENT, 100 - _OUTLIER_PERCENT)))
    mean, scale = np.float32(sample.mean()), np.float32(1 / (sample.std() or 1))
    for start in range(0, len(array), 4):  # a few slices at a time stay in the cache
        slab = slice(start, start + 4)
        scores = np.subtract(array[slab], mean, dtype=np.float32)
        scores *= scale
        np.multiply(scores.clip(*_SCORE_RANGE, out=scores), brain[slab], out=out[slab])
    return out
