"""The ways in which networks expect a scan's intensities to be scaled."""

import numpy as np
from numpy.typing import NDArray

from gliomaseg.core.image import Mask, Volume

_OUTLIER_PERCENT = 0.5
_SCORE_RANGE = (-5.0, 9.0)
_LEAST_SPREAD = 1e-8


def normalise(method: str, array: Volume, brain: Mask, out: NDArray[np.float32]) -> None:
    """Write into `out`, by one of the methods of `Preparation.normalisation`."""
    if method == "robust":
        _robust_scores(array, brain, out)
        return
    out[...] = array
    if method == "range":
        offset, spread = out.min(), np.ptp(out)
    else:
        values = out if method == "image" else out[brain]
        offset, spread = values.mean(), values.std()
    out -= offset
    out /= max(float(spread), _LEAST_SPREAD)
    if method in ("nonzero", "brain"):
        out *= brain


def _robust_scores(array: Volume, brain: Mask, out: NDArray[np.float32]) -> None:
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
