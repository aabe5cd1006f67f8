"""Moving an imported network's window over a brain, as its own code would."""

from collections.abc import Iterator
from functools import reduce
from itertools import combinations, product
from math import ceil

import numpy as np
from numpy.typing import NDArray

from gliomaseg.core.image import Box
from gliomaseg.core.model.description import Windows
from gliomaseg.core.model.logits import Stack
from gliomaseg.core.model.runtimes import Runtime

_GAUSSIAN_WIDTH = 1 / 8  # of the window
_LEAST_MONAI_WEIGHT = 1e-3


def window_logits(runtime: Runtime, channels: Stack, windows: Windows) -> Stack:
    """The blended logits for all of `channels`, as a new array."""
    padded, inside = padded_to(channels, windows.size)
    if padded.shape[1:] == windows.size and not windows.mirror_axes:  # there is nothing to blend
        return np.array(runtime(padded)[:, *inside])
    weight, weights = _weight(windows), np.zeros(padded.shape[1:], np.float32)
    total: Stack = np.zeros((0, 0, 0, 0), np.float32)
    for box in boxes_of(windows, padded.shape[1:]):
        for logits in _mirrored_logits(runtime, padded[:, *box], windows):
            if not total.size:
                total = np.zeros((len(logits), *weights.shape), np.float32)
            for number, channel in enumerate(logits):
                total[number][box] += channel * weight
            weights[box] += weight
    total /= weights
    return total[:, *inside]


def padded_to(channels: Stack, size: tuple[int, ...]) -> tuple[Stack, Box]:
    """At least as large as `size`, and where in that `channels` lies."""
    shape = channels.shape[1:]
    spare = np.maximum(np.subtract(size, shape), 0).tolist()
    inside = tuple(slice(s // 2, s // 2 + n) for s, n in zip(spare, shape, strict=True))
    widths = [(0, 0), *((s // 2, s - s // 2) for s in spare)]
    return np.pad(channels, widths) if any(spare) else channels, inside


def boxes_of(windows: Windows, shape: tuple[int, ...]) -> Iterator[Box]:
    def spans(side: int, size: int) -> list[slice]:
        step, last = size * (1 - windows.overlap), side - size
        if windows.style == "nnunet":  # spread evenly
            starts = np.linspace(0, last, ceil(last / step) + 1).round().astype(int).tolist()
        else:
            starts = [*range(0, last, int(step)), last]
        return [slice(start, start + size) for start in starts]

    return product(*map(spans, shape, windows.size))


def _mirrored_logits(runtime: Runtime, window: Stack, windows: Windows) -> Iterator[Stack]:
    mirrored = [axis + 1 for axis in windows.mirror_axes]
    for count in range(len(mirrored) + 1):
        for axes in combinations(mirrored, count):
            yield np.flip(runtime(np.ascontiguousarray(np.flip(window, axes))), axes)


def _weight(windows: Windows) -> NDArray[np.float32]:
    if windows.blending == "constant":
        return np.ones((1, 1, 1), np.float32)

    def bell(size: int) -> NDArray[np.float32]:
        centre = size // 2 if windows.style == "nnunet" else (size - 1) / 2
        distance = (np.arange(size, dtype=np.float32) - centre) / (size * _GAUSSIAN_WIDTH)
        return np.asarray(np.exp(-(distance**2) / 2))

    weight: NDArray[np.float32] = reduce(np.multiply.outer, map(bell, windows.size))
    return weight if windows.style == "nnunet" else weight.clip(min=_LEAST_MONAI_WEIGHT)
