"""How voxel probabilities compare with the reference, kept as a histogram of fixed size."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize_scalar
from scipy.special import expit, logit

from gliomaseg.core.model.logits import CONTESTED_LOGIT

Numbers = NDArray[np.float64]

_LOGITS = np.linspace(-12, 12, 241)
# The brain's many obvious negatives would make any model look calibrated.
_CONTESTED = _LOGITS > CONTESTED_LOGIT
_RELIABILITY_BINS = 10


@dataclass
class VoxelCounts:
    """Voxels inside and outside the reference, by the logit that the model gave them."""

    inside: Numbers = field(default_factory=lambda: np.zeros(len(_LOGITS)))
    outside: Numbers = field(default_factory=lambda: np.zeros(len(_LOGITS)))

    def add(self, probability: NDArray[np.float32], truth: NDArray[np.bool_]) -> None:
        logits = logit(probability).clip(_LOGITS[0], _LOGITS[-1])
        steps = (logits - _LOGITS[0]) / (_LOGITS[1] - _LOGITS[0])
        bins = np.rint(steps).astype(np.intp)
        self.inside += np.bincount(bins[truth], minlength=len(_LOGITS))
        self.outside += np.bincount(bins[~truth], minlength=len(_LOGITS))

    def reliability(self) -> tuple[Numbers, Numbers, Numbers]:
        """For each tenth of probability: its mean, the share of true voxels, and their number."""
        probability = expit(_LOGITS[_CONTESTED])
        inside, total = self.inside[_CONTESTED], (self.inside + self.outside)[_CONTESTED]
        bins = (probability * _RELIABILITY_BINS).astype(int)
        stated, true, voxels = (np.bincount(bins, w) for w in (probability * total, inside, total))
        used = voxels > 0
        return stated[used] / voxels[used], true[used] / voxels[used], voxels[used].astype(float)

    def calibration_error(self) -> float | None:
        stated, observed, voxels = self.reliability()
        return float(np.average(np.abs(stated - observed), weights=voxels)) if voxels.size else None

    def curves(self) -> tuple[Numbers, Numbers, Numbers]:
        """Sensitivity, false positive rate and precision, as the threshold falls."""
        found, false = self.inside[::-1].cumsum(), self.outside[::-1].cumsum()
        used = found + false > 0
        found, false = found[used], false[used]
        return (
            found / max(self.inside.sum(), 1),
            false / max(self.outside.sum(), 1),
            found / (found + false),
        )

    def best_temperature(self) -> float:
        """What the logits should be divided by to make the reference most likely."""
        logits = _LOGITS[_CONTESTED]
        inside, outside = self.inside[_CONTESTED], self.outside[_CONTESTED]
        if not (inside.any() and outside.any()):
            return 1.0

        def log_loss(temperature: float) -> float:
            scaled = logits / temperature
            return float(inside @ np.logaddexp(0, -scaled) + outside @ np.logaddexp(0, scaled))

        return float(minimize_scalar(log_loss, bounds=(0.5, 4), method="bounded").x)
