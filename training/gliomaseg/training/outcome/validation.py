"""Nested cross-validation by patient. All that is learnt is learnt inside a fold."""

import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np
from lifelines.utils import concordance_index
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import StratifiedGroupKFold
from sklearn.utils.parallel import Parallel, delayed

from gliomaseg.contract import InvalidInput
from gliomaseg.core import usable_cores
from gliomaseg.training.outcome.cohort import Array, Outcomes, Predictors
from gliomaseg.training.outcome.model import OutcomeModel, fit

OUTER_FOLDS, INNER_FOLDS = 5, 3
FEATURE_COUNTS = (2, 6, 16)
_LEAST_PATIENTS, _LEAST_OF_A_KIND = 20, 5
_RESAMPLES = 500


@dataclass(frozen=True)
class Analysis:
    given: Predictors
    outcomes: Outcomes
    patients: Array
    kept: int  # the first columns, which are not up for selection
    horizon_days: float

    def require_enough(self) -> None:
        if (count := len(set(self.patients))) < _LEAST_PATIENTS:
            raise InvalidInput(
                f"{count} patients have features and an outcome, and {_LEAST_PATIENTS} are needed."
            )
        kinds = Counter(
            kind for _, kind in set(zip(self.patients, self.outcomes.strata.tolist(), strict=True))
        )
        if self.outcomes.classes is None:
            if kinds[1] < 2 * _LEAST_OF_A_KIND:
                raise InvalidInput(
                    f"Survival needs {2 * _LEAST_OF_A_KIND} deaths, and there are {kinds[1]}."
                )
        elif len(kinds) < 2 or min(kinds.values()) < _LEAST_OF_A_KIND:
            listed = ", ".join(f"{kind} {number}" for kind, number in sorted(kinds.items()))
            raise InvalidInput(
                f"Two classes or more are needed, each of {_LEAST_OF_A_KIND} patients; there "
                f"are {listed:.200}."
            )

    def of(self, rows: Array) -> "Analysis":
        return Analysis(
            self.given.of(rows),
            self.outcomes.of(rows),
            self.patients[rows],
            self.kept,
            self.horizon_days,
        )

    def tuned(self) -> OutcomeModel:
        """With the number of features that does best in a cross-validation of its own."""

        def merit(count: int) -> float:
            scores = self.out_of_fold(lambda part: part._fitted(count), INNER_FOLDS)
            return concordance(self.outcomes, scores)

        has_choice = len(self.given.names) - self.kept > FEATURE_COUNTS[0]
        return self._fitted(max(FEATURE_COUNTS, key=merit) if has_choice else FEATURE_COUNTS[0])

    def out_of_fold(
        self, learn: Callable[["Analysis"], OutcomeModel] = tuned, folds: int = OUTER_FOLDS
    ) -> Array:
        """Each case's scores, by a model that has not seen its patient."""
        strata, splitter = (
            self.outcomes.strata,
            StratifiedGroupKFold(folds, shuffle=True, random_state=0),
        )
        names = [] if self.outcomes.classes is None else np.unique(strata).tolist()
        scores = np.zeros((len(strata), len(names) or 1))
        with warnings.catch_warnings(action="ignore"):  # there may be fewer survivors than folds
            splits = list(splitter.split(strata, strata, self.patients))
        for seen, unseen in splits:
            model = learn(self.of(seen))
            columns = [names.index(name) for name in model.classes] or [0]
            scores[np.ix_(unseen, columns)] = model.scores(self.given.of(unseen))
        return scores

    def _fitted(self, count: int) -> OutcomeModel:
        return fit(self.given, self.outcomes, count, self.kept, self.horizon_days)


def concordance(outcomes: Outcomes, scores: Array) -> float:
    """Harrell's for survival. For classes it is the AUC, averaged over each against the rest."""
    if outcomes.classes is None:
        return float(concordance_index(outcomes.days, -scores[:, 0], outcomes.died))
    members = outcomes.classes[:, None] == np.unique(outcomes.classes)
    return float(roc_auc_score(members, scores))


def shuffled_concordances(analysis: Analysis, shuffles: int) -> Iterator[float]:
    """Of the whole analysis with the outcomes shuffled, on all cores."""

    def repeat(order: Array) -> float:
        mixed = replace(analysis, outcomes=analysis.outcomes.of(order))
        return concordance(mixed.outcomes, mixed.out_of_fold())

    random = np.random.default_rng(0)
    orders = [random.permutation(len(analysis.patients)) for _ in range(shuffles)]
    # Without `max_nbytes`, patients' features would pass through temporary files.
    pool = Parallel(min(shuffles, usable_cores()), return_as="generator", max_nbytes=None)
    yield from pool(map(delayed(repeat), orders))


def accuracy(outcomes: Outcomes, scores: Array) -> float:
    return float(np.mean(np.unique(outcomes.strata)[scores.argmax(axis=1)] == outcomes.strata))


def interval(analysis: Analysis, figure: Callable[[Outcomes, Array], float]) -> list[float]:
    """Of 95%, by resampling patients. `figure` gets their outcomes and their rows."""
    random, outcomes = np.random.default_rng(0), analysis.outcomes
    rows_of = [np.flatnonzero(analysis.patients == one) for one in np.unique(analysis.patients)]
    figures = []
    for drawn in random.integers(len(rows_of), size=(_RESAMPLES, len(rows_of))):
        rows = np.concatenate([rows_of[patient] for patient in drawn])
        has_all = outcomes.classes is None or set(outcomes.strata[rows]) == set(outcomes.strata)
        with suppress(ZeroDivisionError):  # no two patients can be compared
            figures += [figure(outcomes.of(rows), rows)] if has_all else []
    return list(np.percentile(figures, (2.5, 97.5)).round(3).tolist())
