"""Fitting each region's confidence, and the limit for review, to how predictions turned out."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy import optimize

from gliomaseg.contract import Region, Scores
from gliomaseg.core.model import Decision
from gliomaseg.core.model.confidence import Evidence, confidence_flags, signs_of
from gliomaseg.core.model.description import RegionDecision, Sign
from gliomaseg.training.evaluate.evaluation import POOR_DICE

_LEAST_ERROR = 0.02
_SHRINKAGE = 1.0  # towards the defaults, which few cases then hardly move
_GOOD_STUDIES_FLAGGED = 0.2
# A region is flagged if its expected shortfall is over one of these shares of a poor region's.
_CAUTIONS = np.arange(0.5, 1.01, 0.025)


class Outcome(NamedTuple):
    evidence: Mapping[Region, Evidence]
    scores: Mapping[str, Scores]

    @property
    def is_good(self) -> bool:
        return all(one["dice"] >= POOR_DICE[Region(r)] for r, one in self.scores.items())


def fit_confidence(outcomes: Sequence[Outcome], decision: Decision) -> Decision:
    for region in Region:
        scored = [one for one in outcomes if region in one.scores]
        if drawn := [one for one in scored if one.evidence[region].marked_mm3]:
            empty = [one for one in scored if not one.evidence[region].marked_mm3]
            scale, weights = _fit_shortfall(region, drawn)
            decision = decision.changed(
                region, error_scale=scale, sign_weights=weights, absence=_fit_absence(region, empty)
            )
    good = [one for one in outcomes if one.is_good]
    for caution in _CAUTIONS:
        for region, poor in POOR_DICE.items():
            decision = decision.changed(
                region, review_below=round(1 - float(caution) * (1 - poor), 3)
            )
        flagged = sum(any(confidence_flags(one.evidence, decision)) for one in good)
        if flagged <= _GOOD_STUDIES_FLAGGED * len(good):
            break
    return decision


def _fit_shortfall(region: Region, outcomes: Sequence[Outcome]) -> tuple[float, dict[Sign, float]]:
    """On logarithms, so that a few total misses do not make every good case distrusted."""
    signs = [signs_of(region, one.evidence) for one in outcomes]
    terms = np.array([[1, *(row[sign] for sign in Sign)] for row in signs])
    errors = [
        (1 - one.scores[region]["dice"], one.evidence[region].implied_error) for one in outcomes
    ]
    real, implied = np.log(np.maximum(errors, _LEAST_ERROR)).T
    prior = np.eye(1 + len(Sign))[1:] * _SHRINKAGE
    # No sign may count as reassuring. The uncertainty already counts once, in `implied`.
    least = [-np.inf, *(-1 if sign is Sign.UNCERTAIN else 0 for sign in Sign)]
    constant, *weights = optimize.lsq_linear(
        np.vstack([terms, prior]), np.pad(real - implied, (0, len(prior))), (least, np.inf)
    ).x
    return round(float(np.exp(constant)), 3), dict(
        zip(Sign, np.round(weights, 2).tolist(), strict=True)
    )


def _fit_absence(region: Region, outcomes: Sequence[Outcome]) -> tuple[float, float]:
    """By logistic regression. An empty mask has Dice 1 if the reference is empty too, or else 0."""
    if region is not Region.WHOLE_TUMOUR:  # without a tumour, there is no question of its parts
        outcomes = [one for one in outcomes if one.evidence[Region.WHOLE_TUMOUR].marked_mm3]
    hints = np.array([one.evidence[region].hint_of_presence for one in outcomes])
    absent = np.array([1 if one.scores[region]["dice"] else -1 for one in outcomes])
    default = np.array(RegionDecision().absence, float)

    def loss(line: np.ndarray) -> float:
        misfit = np.logaddexp(0, -absent * (line[0] + line[1] * hints)).sum()
        return float(misfit + _SHRINKAGE * np.sum((line - default) ** 2) / 2)

    log_odds, slope = optimize.minimize(loss, default, bounds=[(None, None), (None, 0)]).x
    return round(float(log_odds), 2), round(float(slope), 2)
