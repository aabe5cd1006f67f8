"""The logits around the tumour: one pass over the brain, and a second look at what it found."""

from typing import Any, NamedTuple

import numpy as np
from einops import rearrange
from numpy.typing import NDArray

from gliomaseg.core.image import Box, Mask, bounding_box
from gliomaseg.core.model.runtimes import Runtime

Stack = NDArray[np.float32]  # (channel, d, h, w)

CONTESTED_LOGIT = -4.0  # voxels below it are plainly not tumour
NEGLIGIBLE_LOGIT = -3.0  # outside the box around higher ones, probabilities count as zero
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


def tumour_logits(runtime: Runtime, channels: Stack, size_multiple: int) -> TwoPasses:
    folded = runtime(channels)
    coarse = bounding_box(folded.max(axis=0) > NEGLIGIBLE_LOGIT, margin=1)
    if coarse is None:
        corner = np.array(unfold_subvoxels(folded[:, :1, :1, :1]))
        return TwoPasses(corner, (slice(0, 2),) * 3, [0] * len(corner))
    logits = np.array(unfold_subvoxels(folded[:, *coarse]))
    box = tuple(slice(2 * span.start, 2 * span.stop) for span in coarse)

    # Mirrored, and on the other of the two 2 mm lattices, the network errs in other places.
    window = tuple(
        _odd_window(span, side, size_multiple)
        for span, side in zip(box, channels.shape[1:], strict=True)
    )
    mirrored = np.ascontiguousarray(channels[:, *window][..., ::-1])
    second = unfold_subvoxels(runtime(mirrored))[..., ::-1]
    inside = (slice(b.start - w.start, b.stop - w.start) for b, w in zip(box, window, strict=True))
    second = second[:, *inside]
    disagreement = list(map(_disagreement, logits > 0, second > 0))
    logits += second
    logits /= 2
    return TwoPasses(logits, box, disagreement)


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


def _odd_window(span: slice, side: int, multiple: int) -> slice:
    """Covers `span` with context, and starts at an odd index where there is room."""
    size = span.stop - span.start + 2 * _CONTEXT_MM
    size = min(size + -size % multiple, side)
    start = min(max((span.start + span.stop - size) // 2 | 1, 0), side - size)
    return slice(start, start + size)
