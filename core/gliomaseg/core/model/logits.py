"""The logits around the tumour: one pass over the brain, and a second look at what it found."""

from typing import Any, NamedTuple

import numpy as np
from einops import rearrange
from numpy.typing import NDArray

from gliomaseg.contract import Region
from gliomaseg.core.image import RAS, Box, Image, Mask, averaged, bounding_box
from gliomaseg.core.model.description import Architecture
from gliomaseg.core.model.runtimes import Runtime

Stack = NDArray[np.float32]  # (channel, d, h, w)

CONTESTED_LOGIT = -4.0  # voxels below it are plainly not tumour
NEGLIGIBLE_LOGIT = -3.0  # outside the box around higher ones, probabilities count as zero
CERTAINLY_NOT = np.float32(-30)
_CONTEXT_MM = 8
_NEIGHBOUR_WEIGHT = 0.125


def unfold_subvoxels(logits: Any) -> Any:
    """The network works at 2 mm, and gives eight 1 mm logits a voxel for each region.

    (..., region × 8, d, h, w) becomes (..., region, 2d, 2h, 2w), for arrays and tensors alike.
    """
    return rearrange(logits, "... (r a b c) d h w -> ... r (d a) (h b) (w c)", a=2, b=2, c=2)


class TwoPasses(NamedTuple):
    logits: Stack  # for each region
    box: Box  # of the channels, which the logits cover
    disagreement: list[float]  # for each region, one minus the Dice between the passes


def tumour_logits(runtime: Runtime, channels: Stack, architecture: Architecture) -> TwoPasses:
    multiple, shape, found = architecture.size_multiple, channels.shape[1:], None
    if architecture.scouts and (window := _scouted(runtime, channels, multiple)):
        found = _first_pass(runtime, channels, window)
        if found and _is_cut_off(*found, window, shape):
            found = None
    # Only a look at all of the brain can say that there is no tumour, or where it ends.
    found = found or _first_pass(runtime, channels, tuple(slice(0, side) for side in shape))
    if not found:
        nothing = np.full((len(Region), 2, 2, 2), CERTAINLY_NOT)
        return TwoPasses(nothing, (slice(0, 2),) * 3, [0] * len(Region))
    logits, box = found

    # Mirrored, and on the other of the two 2 mm lattices, the network errs in other places.
    window = _window(box, shape, multiple, odd=True)
    mirrored = np.ascontiguousarray(channels[:, *window][..., ::-1])
    second = unfold_subvoxels(runtime(mirrored))[..., ::-1]
    inside = (slice(b.start - w.start, b.stop - w.start) for b, w in zip(box, window, strict=True))
    second = second[:, *inside]
    disagreement = list(map(_disagreement, logits > 0, second > 0))
    logits += second
    logits /= 2
    return TwoPasses(logits, box, disagreement)


def _scouted(runtime: Runtime, channels: Stack, multiple: int) -> Box | None:
    """A window around all that may be tumour, from a pass at half scale and an eighth the cost."""
    half = np.stack([averaged(Image.from_affine(one, RAS), 2).array for one in channels])
    padded = np.pad(half, [(0, 0), *((0, -side % multiple) for side in half.shape[1:])])
    coarse = bounding_box(runtime(np.ascontiguousarray(padded)).max(axis=0) > NEGLIGIBLE_LOGIT)
    if coarse is None:
        return None
    box = tuple(slice(4 * span.start, 4 * span.stop) for span in coarse)
    return _window(box, channels.shape[1:], multiple, odd=False)


def _first_pass(runtime: Runtime, channels: Stack, window: Box) -> tuple[Stack, Box] | None:
    """The logits in the box around all that are not negligible, and that box."""
    folded = runtime(np.ascontiguousarray(channels[:, *window]))
    coarse = bounding_box(folded.max(axis=0) > NEGLIGIBLE_LOGIT, margin=1)
    if coarse is None:
        return None
    box = tuple(
        slice(outer.start + 2 * span.start, outer.start + 2 * span.stop)
        for outer, span in zip(window, coarse, strict=True)
    )
    return np.array(unfold_subvoxels(folded[:, *coarse])), box


def _is_cut_off(logits: Stack, box: Box, window: Box, shape: tuple[int, ...]) -> bool:
    """Whether marked voxels reach a side of the window that has more of the brain beyond it."""
    return any(
        (logits.take(face, axis + 1) > 0).any()
        for axis, (span, outer, side) in enumerate(zip(box, window, shape, strict=True))
        for face, reached in (
            (0, span.start == outer.start > 0),
            (-1, span.stop == outer.stop < side),
        )
        if reached
    )


def _disagreement(first: Mask, second: Mask) -> float:
    marked = int(np.count_nonzero(first)) + int(np.count_nonzero(second))
    return int(np.count_nonzero(first ^ second)) / max(marked, 1)


def smoothed(logits: NDArray[np.float32]) -> NDArray[np.float32]:
    """Where the network is unsure, its eight sub-voxels disagree and would draw stripes."""
    for axis in range(3):
        lines = logits.swapaxes(0, axis)
        flow = np.diff(lines, axis=0)
        flow *= _NEIGHBOUR_WEIGHT
        lines[:-1] += flow
        lines[1:] -= flow
    return logits


def calibrated(logits: NDArray[np.float32], temperature: float) -> NDArray[np.float32]:
    """Probabilities. Only contested logits are softened, or the whole brain would seem doubtful."""
    values = np.maximum(logits, CONTESTED_LOGIT)
    values *= 1 / temperature - 1
    values += logits
    values /= 2
    np.tanh(values, out=values)  # the sigmoid, without overflow
    values += 1
    values /= 2
    return values


def _window(box: Box, shape: tuple[int, ...], multiple: int, *, odd: bool) -> Box:
    """Covers `box` with context. It starts at even indices or, where there is room, odd ones."""

    def widened(span: slice, side: int) -> slice:
        size = span.stop - span.start + 2 * _CONTEXT_MM
        size = min(size + -size % multiple, side)
        start = min(max((span.start + span.stop - size) // 4 * 2 + odd, 0), side - size)
        return slice(start, start + size)

    return tuple(map(widened, box, shape))
