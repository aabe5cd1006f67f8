"""From a study's stripped, aligned brains to the network's input. Training uses the same."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np
from nibabel.affines import from_matvec
from nibabel.orientations import axcodes2ornt
from numpy.typing import NDArray
from scipy import ndimage

from gliomaseg.contract import MriSequence
from gliomaseg.contract.errors import NotBrainMri, OverLimit
from gliomaseg.core import in_threads
from gliomaseg.core.image import (
    RAS,
    Affine,
    Box,
    Grid,
    Image,
    Mask,
    bounding_box,
    foreground,
    millimetre_grid,
    resample,
)
from gliomaseg.core.image.resampling import stretched_grid
from gliomaseg.core.model.description import Preparation
from gliomaseg.core.model.normalisation import normalise

MAX_BRAIN_BOX_ML = 17_000  # a 257 mm cube; a usual brain's box is 3,500 ml
_MOST_BACKGROUND_MM = 100  # around the brain, for a network that takes whole images
_OUR_OWN = Preparation()


@dataclass(frozen=True)
class Prepared:
    channels: NDArray[np.float32]  # (sequence, *grid.shape); zero outside and where missing
    grid: Grid
    native: Grid  # the voxels that the channels were made from


def prepare(
    brains: Mapping[MriSequence, Image],
    sequences: Sequence[MriSequence],
    size_multiple: int = 1,
    pose: Affine = RAS,
    expected: Preparation = _OUR_OWN,
) -> Prepared:
    """Orient, crop, normalise and resample, as the network was trained.

    Args:
        brains: Stripped and aligned, as in `Study.brains`.
        sequences: The order of the channels.
        size_multiple: Each side is padded to a multiple of this.
        pose: The head's, as in `Study.pose`.

    Raises:
        InvalidInput: A brain is blank, or larger than any head.
    """
    brains = {name: brain for name, brain in brains.items() if name in sequences}
    axes = pose @ _axes(expected.axes)
    turned = {name: brain.oriented_like(axes) for name, brain in brains.items()}
    masks = dict(
        zip(turned, in_threads(lambda b: foreground(b.array), turned.values()), strict=True)
    )
    whole, box = next(iter(turned.values())).grid, _box_of_brains(masks)
    if np.prod(span := millimetre_grid(whole.crop(box)).shape) > MAX_BRAIN_BOX_ML * 1000:
        raise OverLimit(
            f"The brain spans {' × '.join(map(str, span))} mm, more than any head; "
            "check the voxel size."
        )
    if not expected.crop:
        box = whole.box_around(whole.crop(box).grown(_MOST_BACKGROUND_MM))
    native = whole.crop(box)
    if expected.spacing_mm == _OUR_OWN.spacing_mm:
        tight = millimetre_grid(native)
    else:
        tight = stretched_grid(native, expected.spacing_mm)
    spare = [-size % size_multiple for size in tight.shape]
    grid = tight.crop(
        tuple(slice(-(s // 2), n + s - s // 2) for n, s in zip(tight.shape, spare, strict=True))
    )
    channels = np.zeros((len(sequences), *grid.shape), np.float32)
    masks = {name: mask[box] for name, mask in masks.items()}
    if expected.normalisation == "brain":
        masks = dict.fromkeys(masks, _filled(reduce(np.logical_or, masks.values())))

    def fill(name: MriSequence) -> None:
        target = channels[sequences.index(name)][grid.box_around(tight)]
        scores = target if tight is native else np.empty(native.shape, np.float32)
        normalise(expected.normalisation, turned[name].array[box], masks[name], out=scores)
        if tight is not native:
            cubic = expected.interpolation == "cubic"
            target[...] = resample(Image(scores, native), tight, cubic=cubic).array

    in_threads(fill, turned)
    return Prepared(channels, grid, native)


def _axes(codes: str) -> Affine:
    axis, direction = axcodes2ornt(tuple(codes)).T
    return np.asarray(from_matvec(np.eye(3)[:, axis.astype(int)] * direction))


def _box_of_brains(masks: Mapping[MriSequence, Mask]) -> Box:
    boxes = dict(zip(masks, in_threads(bounding_box, masks.values()), strict=True))
    found = [box for box in boxes.values() if box]
    if len(found) < len(boxes):
        blank = next(name for name, box in boxes.items() if not box)
        raise NotBrainMri(f"The {blank.display_name} is blank inside the brain.", sequence=blank)
    return tuple(
        slice(min(span.start for span in spans), max(span.stop for span in spans))
        for spans in zip(*found, strict=True)
    )


def _filled(mask: Mask) -> Mask:
    """As `binary_fill_holes` gives, in a fraction of its time."""
    pieces, _ = ndimage.label(np.pad(~mask, 1, constant_values=True))
    return np.asarray(pieces[1:-1, 1:-1, 1:-1] != pieces[0, 0, 0])
