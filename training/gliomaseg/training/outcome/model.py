"""A linear model of the outcome, with all that it learns from its cases. It is stored as JSON."""

import warnings
from typing import Any, Literal, Self

import numpy as np
import pandas as pd
from lifelines import CoxPHFitter, NelsonAalenFitter
from pydantic import FiniteFloat, model_validator
from scipy.special import softmax
from sklearn.feature_selection import f_classif, r_regression
from sklearn.linear_model import LogisticRegression

from gliomaseg.contract import InvalidInput
from gliomaseg.core.model.description import FrozenModel
from gliomaseg.training.outcome.cohort import Array, Outcomes, Predictors

_MOST_MISSING = 0.2
_LARGEST_Z = 4  # radiomic features have long tails
_MOST_CORRELATION = 0.9  # with a feature that is already chosen
_LEAST_SITE = 5  # cases; smaller sites share the scale of all
_RIDGE = 0.3


class Scale(FrozenModel):
    means: list[FiniteFloat]
    spreads: list[FiniteFloat]


class OutcomeModel(FrozenModel):
    format_version: Literal[1] = 1
    target: str = ""
    site_column: str = ""
    features: list[str]
    scales: dict[str, Scale]  # by site; that of all cases has no name
    classes: list[str]  # empty for survival
    weights: list[list[FiniteFloat]]  # for each class, or for the log hazard
    intercepts: list[FiniteFloat]
    horizon_days: FiniteFloat = 0
    baseline_hazard: FiniteFloat = 0  # cumulative, up to the horizon

    @model_validator(mode="after")
    def _sizes_agree(self) -> Self:
        rows = [*self.weights, *(row for s in self.scales.values() for row in (s.means, s.spreads))]
        outputs = {len(self.weights), len(self.intercepts), len(self.classes) or 1}
        if (
            {len(row) for row in rows} != {len(self.features)}
            or len(outputs) > 1
            or "" not in self.scales
        ):
            raise ValueError("its lists do not fit each other")
        return self

    def scores(self, given: Predictors) -> Array:
        """(case, class) probabilities, or (case, 1) that of death within the horizon."""
        columns = [given.names.index(name) for name in self.features]
        scaled = _scaled(given.values[:, columns], given.sites, self.scales)
        linear = scaled @ np.transpose(self.weights) + self.intercepts
        return np.asarray(
            softmax(linear, 1)
            if self.classes
            else -np.expm1(-self.baseline_hazard * np.exp(linear))
        )


def fit(
    given: Predictors, outcomes: Outcomes, count: int, kept: int, horizon_days: float
) -> OutcomeModel:
    """On the first `kept` columns, and the `count` others that go best with the outcome."""
    with warnings.catch_warnings(action="ignore"):  # of constant columns, and lifelines' advice
        scales = _scales(given)
        scaled = _scaled(given.values, given.sites, scales)
        is_usable = (np.isnan(given.values).mean(axis=0) <= _MOST_MISSING) & (
            np.ptp(scaled, axis=0) > 0
        )
        chosen = _chosen(
            scaled, np.nan_to_num(_relevance(scaled, outcomes)), is_usable, count, kept
        )
        if not chosen:
            raise InvalidInput("No feature both varies and is known for four fifths of the cases.")
        head = (
            _cox(scaled[:, chosen], outcomes, horizon_days)
            if outcomes.classes is None
            else _logistic(scaled[:, chosen], outcomes.classes)
        )
    return OutcomeModel(
        features=[given.names[column] for column in chosen],
        scales={
            site: Scale(
                means=[own.means[c] for c in chosen], spreads=[own.spreads[c] for c in chosen]
            )
            for site, own in scales.items()
        },
        **head,
    )


def _scales(given: Predictors) -> dict[str, Scale]:
    sites, counts = np.unique(given.sites, return_counts=True)
    groups = {str(site): given.values[given.sites == site] for site in sites[counts >= _LEAST_SITE]}
    return {
        site: Scale.model_construct(
            means=np.nan_to_num(np.nanmean(values, axis=0)).tolist(),
            spreads=np.nan_to_num(np.nanstd(values, axis=0)).tolist(),
        )
        for site, values in (groups | {"": given.values}).items()
    }


def _scaled(values: Array, sites: Array, scales: dict[str, Scale]) -> Array:
    """Z-scores within each site. A missing value is its site's mean."""
    scaled = np.zeros(values.shape)
    for site in np.unique(sites):
        own, rows = scales.get(site, scales[""]), sites == site
        spreads = np.array(own.spreads)
        # A constant column's spread is only rounding.
        spreads[spreads <= 1e-9 * np.abs(own.means)] = np.inf
        scaled[rows] = (values[rows] - own.means) / spreads
    return np.nan_to_num(scaled).clip(-_LARGEST_Z, _LARGEST_Z)


def _relevance(scaled: Array, outcomes: Outcomes) -> Array:
    if outcomes.classes is not None:
        return np.asarray(f_classif(scaled, outcomes.classes)[0])
    # The correlation with the martingale residuals, which is close to Cox's score test.
    hazard = NelsonAalenFitter().fit(outcomes.days, outcomes.died)
    residuals = outcomes.died - hazard.cumulative_hazard_at_times(outcomes.days).to_numpy()
    return np.asarray(np.abs(r_regression(scaled, residuals)))


def _chosen(scaled: Array, relevance: Array, is_usable: Array, count: int, kept: int) -> list[int]:
    chosen = [column for column in range(kept) if np.ptp(scaled[:, column])]
    wanted, unit = len(chosen) + count, scaled / np.linalg.norm(scaled, axis=0).clip(min=1e-12)
    for column in np.argsort(-relevance, kind="stable").tolist():
        if len(chosen) == wanted:
            break
        if (
            column >= kept
            and is_usable[column]
            and (np.abs(unit[:, column] @ unit[:, chosen]) < _MOST_CORRELATION).all()
        ):
            chosen.append(column)
    return chosen


def _cox(scaled: Array, outcomes: Outcomes, horizon_days: float) -> dict[str, Any]:
    table = pd.DataFrame(scaled).rename(columns=str).assign(days=outcomes.days, died=outcomes.died)
    cox = CoxPHFitter(penalizer=_RIDGE).fit(table, "days", "died")
    weights, hazard = cox.params_.to_numpy(), cox.baseline_cumulative_hazard_.iloc[:, 0]
    return {
        "classes": [],
        "weights": [weights.tolist()],
        "intercepts": [-float(scaled.mean(axis=0) @ weights)],  # lifelines' baseline is at the mean
        "horizon_days": horizon_days,
        "baseline_hazard": float(np.interp(horizon_days, hazard.index, hazard)),
    }


def _logistic(scaled: Array, classes: Array) -> dict[str, Any]:
    model = LogisticRegression(C=_RIDGE, max_iter=1000).fit(scaled, classes)
    weights, intercepts = model.coef_, model.intercept_
    if len(weights) == 1:  # two classes have one row, against a first of zeros
        weights, intercepts = np.vstack([0 * weights, weights]), np.append(0, intercepts)
    return {
        "classes": model.classes_.tolist(),
        "weights": weights.tolist(),
        "intercepts": intercepts.tolist(),
    }
