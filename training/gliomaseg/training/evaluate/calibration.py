"""Fitting temperatures, thresholds and confidence to predictions for cases not trained on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import logit

from gliomaseg.contract import Region
from gliomaseg.core.image import Image, Segmentation, bounding_box
from gliomaseg.core.journal import Journal
from gliomaseg.core.measure import score
from gliomaseg.core.model import Decision, postprocess
from gliomaseg.core.model.logits import calibrated
from gliomaseg.core.write import Findings
from gliomaseg.training.evaluate.reliability import VoxelCounts

# Tried one at a time, in this order. A sure piece of 100 mm³ survives any of them.
_CANDIDATES: dict[str, Sequence[float]] = {
    "least_certainty": (0, 0.7, 0.75, 0.8, 0.85),
    "smallest_piece_mm3": (20, 50, 90),
    "doubtful_piece_mm3": (300, 1000, 3000),
    "threshold": (0.3, 0.4, 0.5, 0.6),
}
_LEAST_GAIN = 0.001


@dataclass(frozen=True)
class HeldOut:
    """One case's probabilities and reference, cropped so that many fit in memory."""

    probabilities: Mapping[Region, Image]
    reference: Segmentation

    @classmethod
    def of(cls, findings: Findings) -> "HeldOut":
        reference = findings.reference
        assert reference is not None
        needed = reference.labels.array > 0
        needed[reference.grid.box_around(findings.probabilities[Region.WHOLE_TUMOUR].grid)] = True
        labels = reference.labels.crop(bounding_box(needed) or (slice(0, 1),) * 3)
        return cls(
            {
                r: Image(p.array.astype(np.float16), p.grid)
                for r, p in findings.probabilities.items()
            },
            Segmentation(Image(labels.array.copy(), labels.grid), reference.regions),
        )

    def outcome(self, decision: Decision) -> NDArray[np.float64]:
        """Dice, lesion-wise Dice and confidence for each region; NaN where it was not scored."""
        probabilities = {}
        for region, image in self.probabilities.items():
            logits = logit(image.array.astype(np.float32)).clip(-30, 30)
            probabilities[region] = Image(
                calibrated(logits, decision[region].temperature), image.grid
            )
        prediction = postprocess(probabilities, self.reference.grid, decision, Journal())
        table = np.full((len(Region), 3), np.nan)
        scores = score(prediction.segmentation, self.reference)
        for row, region in zip(table, Region, strict=True):
            if found := scores.get(region):
                row[:] = found["dice"], found["lesionwise_dice"], prediction.confidence[region]
        return table


def fit_decision(
    cases: Sequence[HeldOut], voxels: Mapping[Region, VoxelCounts], start: Decision
) -> Decision:
    """Improve on `start`. `cases` and `voxels` must come from models at temperature 1."""

    def outcomes(decision: Decision) -> NDArray[np.float64]:
        return np.nan_to_num([case.outcome(decision) for case in cases], nan=1.0)

    temperatures = {
        region: round(counts.best_temperature(), 2) for region, counts in voxels.items()
    }
    decision = _changed(start, "temperature", temperatures)
    decision = _changed(decision, "error_scale", dict.fromkeys(Region, 1.0))
    best = outcomes(decision)
    for setting, values in _CANDIDATES.items():
        for value in values:
            if all(getattr(decision[region], setting) == value for region in Region):
                continue
            tried = outcomes(_changed(decision, setting, dict.fromkeys(Region, value)))
            gains = (tried - best)[..., :2].mean(axis=2)
            # Without the case that gains most, so that no single case decides a setting.
            robust = (gains.sum(axis=0) - gains.max(axis=0)) / len(cases) > _LEAST_GAIN
            improved = [region for region, better in zip(Region, robust, strict=True) if better]
            decision = _changed(decision, setting, dict.fromkeys(improved, value))
            best[:, robust] = tried[:, robust]

    # The ratio of mean errors would follow a few total misses, and so distrust every good case.
    real, _, implied = np.median(1 - outcomes(decision), axis=0).T
    scales = (np.maximum(real, 0.01) / np.maximum(implied, 0.01)).round(2)
    return _changed(decision, "error_scale", dict(zip(Region, scales.tolist(), strict=True)))


def _changed(decision: Decision, setting: str, values: Mapping[Region, Any]) -> Decision:
    rules = {r.value: decision[r].model_copy(update={setting: v}) for r, v in values.items()}
    return decision.model_copy(update=rules)
