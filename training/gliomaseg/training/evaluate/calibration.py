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
from gliomaseg.training.evaluate.confidence_fit import Outcome, fit_confidence
from gliomaseg.training.evaluate.reliability import VoxelCounts
from gliomaseg.training.labelling import Labelling

# Tried one at a time, in this order. A sure piece of 100 mm³ survives any of them.
_CANDIDATES: dict[str, Sequence[float]] = {
    "least_certainty": (0, 0.7, 0.75, 0.8, 0.85),
    "smallest_piece_mm3": (20, 50, 90),
    "doubtful_piece_mm3": (300, 1000, 3000),
    "threshold": (0.3, 0.4, 0.5, 0.6),
}
_LEAST_GAIN = 0.001
_MOST_CASES = 200  # their probabilities are held in memory


@dataclass(frozen=True)
class HeldOut:
    """One case's probabilities and reference, cropped so that many fit in memory."""

    probabilities: Mapping[Region, Image]
    reference: Segmentation
    disagreement: Mapping[Region, float | None]
    is_rough: bool  # such a reference can show a poor mask, but not where an edge belongs

    @classmethod
    def of(cls, findings: Findings, labelling: Labelling) -> "HeldOut":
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
            {region: one.disagreement for region, one in findings.evidence.items()},
            labelling.is_rough,
        )

    def outcome(self, decision: Decision) -> Outcome:
        probabilities = {}
        for region, image in self.probabilities.items():
            logits = logit(image.array.astype(np.float32)).clip(-30, 30)
            probabilities[region] = Image(
                calibrated(logits, decision[region].temperature), image.grid
            )
        grid = self.reference.grid
        prediction = postprocess(probabilities, grid, decision, Journal(), self.disagreement)
        return Outcome(prediction.evidence, score(prediction.segmentation, self.reference))


class Calibration:
    """Collects an `Evaluation`'s findings, which must come from models at temperature 1."""

    def __init__(self) -> None:
        self.cases: list[HeldOut] = []

    def keep(self, findings: Findings, labelling: Labelling) -> None:
        if len(self.cases) < _MOST_CASES:
            self.cases.append(HeldOut.of(findings, labelling))

    def fit(
        self, voxels: Mapping[Region, VoxelCounts], start: Decision, *, change_masks: bool = True
    ) -> Decision:
        """Improve on `start`."""
        temperatures = {r: round(counts.best_temperature(), 2) for r, counts in voxels.items()}
        decision = _changed(start, "temperature", temperatures)
        if change_masks and (exact := [case for case in self.cases if not case.is_rough]):
            decision = _fit_masks(exact, decision)
        return fit_confidence([case.outcome(decision) for case in self.cases], decision)


def _fit_masks(cases: Sequence[HeldOut], decision: Decision) -> Decision:
    def dice(decision: Decision) -> NDArray[np.float64]:
        """The mean of plain and lesion-wise Dice, by case and region."""
        table = np.ones((len(cases), len(Region)))
        for row, case in zip(table, cases, strict=True):
            for region, scores in case.outcome(decision).scores.items():
                row[list(Region).index(Region(region))] = (
                    scores["dice"] + scores["lesionwise_dice"]
                ) / 2
        return table

    best = dice(decision)
    for setting, values in _CANDIDATES.items():
        for value in values:
            if all(getattr(decision[region], setting) == value for region in Region):
                continue
            tried = dice(_changed(decision, setting, dict.fromkeys(Region, value)))
            gains = tried - best
            # Without the case that gains most, so that no single case decides a setting.
            robust = (gains.sum(axis=0) - gains.max(axis=0)) / len(cases) > _LEAST_GAIN
            improved = [region for region, better in zip(Region, robust, strict=True) if better]
            decision = _changed(decision, setting, dict.fromkeys(improved, value))
            best[:, robust] = tried[:, robust]
    return decision


def _changed(decision: Decision, setting: str, values: Mapping[Region, Any]) -> Decision:
    for region, value in values.items():
        decision = decision.changed(region, **{setting: value})
    return decision
