"""Scoring a model on labelled cases, through the pipeline that serves it."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import stats

from gliomaseg.contract import Convention, InvalidInput, Label, MriSequence, Region, Report, Scores
from gliomaseg.contract.names import OVERLAY
from gliomaseg.core.cases import Case
from gliomaseg.core.image import foreground, resample
from gliomaseg.core.journal import Journal
from gliomaseg.core.pipeline import Pipeline
from gliomaseg.core.write import Findings
from gliomaseg.core.write.overlay import overlay_files
from gliomaseg.training.evaluate.reliability import VoxelCounts

FORMAT_VERSION = 1
_WORST_CASES = 6
_RESAMPLES = 2000
_CLASSES = len(Label) + 1


@dataclass
class Evaluation:
    reports: dict[str, Report] = field(default_factory=dict)
    failures: dict[str, str] = field(default_factory=dict)
    voxels: dict[Region, VoxelCounts] = field(default_factory=dict)
    # Brain voxels, by the reference's label and then by ours.
    confusion: NDArray[np.int64] = field(default_factory=lambda: np.zeros((_CLASSES,) * 2, int))
    worst_overlays: dict[str, bytes] = field(default_factory=dict)  # PNG, the worst first

    def run(
        self,
        pipeline: Pipeline,
        cases: Iterable[Case],
        labels: Convention | None = None,
        without: Collection[MriSequence] = (),
        on_findings: Callable[[Findings], None] = lambda findings: None,
    ) -> "Evaluation":
        """Add these cases, segmented `without` those sequences. A refused one goes to `failures`.

        Example:
            Evaluation().run(Pipeline(), find_cases(folder)).summary()
        """
        for case in cases:
            try:
                with case.unzipped() as files:
                    job = replace(files.labelled_job(labels), without=frozenset(without))
                    findings = pipeline.examine(job, Journal())
            except InvalidInput as error:
                self.failures[case.name] = str(error)
            else:
                self._add(case.name, findings)
                on_findings(findings)
        return self

    def scores(self, case: str) -> dict[str, Scores]:
        return self.reports[case]["scores"] or {}

    def mean_dice(self, case: str) -> float:
        return float(np.mean([scores["dice"] for scores in self.scores(case).values()]))

    def stated_and_true_dice(self, region: Region) -> NDArray[np.float64]:
        """Two rows, over the cases in which the model drew the region."""
        pairs = [
            (report["confidence"][region], self.scores(case)[region]["dice"])
            for case, report in self.reports.items()
            if region in report["confidence"] and region in self.scores(case)
        ]
        return np.array(pairs).reshape(-1, 2).T

    def summary(self) -> dict[Region, dict[str, Any]]:
        return {region: self._summarise(region) for region in self.voxels}

    def as_json(self) -> dict[str, Any]:
        shown = {"model", "scores", "confidence", "needs_review", "flags"}
        return {
            "format_version": FORMAT_VERSION,
            "summary": self.summary(),
            "cases": {
                case: {key: value for key, value in report.items() if key in shown}
                for case, report in self.reports.items()
            },
            "failures": self.failures,
            "confusion": self.confusion.tolist(),
        }

    def _add(self, case: str, findings: Findings) -> None:
        study, reference, grid = findings.study, findings.reference, findings.segmentation.grid
        assert reference is not None
        self.reports[case] = findings.report
        brain = foreground(resample(study.brains[study.anchor], grid, nearest=True).array).T
        expected, found = (
            reference.labels.array.T[brain],
            findings.segmentation.labels.array.T[brain],
        )
        pairs = np.bincount(expected * _CLASSES + found, minlength=_CLASSES**2)
        self.confusion += pairs.reshape(_CLASSES, _CLASSES)
        for region in map(Region, self.scores(case)):
            probability = resample(findings.probabilities[region], grid).array.T[brain]
            counts = self.voxels.setdefault(region, VoxelCounts())
            counts.add(probability, reference.mask(region).T[brain])
        worst = sorted([*self.worst_overlays, case], key=self.mean_dice)[:_WORST_CASES]
        self.worst_overlays = {
            name: self.worst_overlays.get(name) or overlay_files(findings)[OVERLAY]
            for name in worst
        }

    def _summarise(self, region: Region) -> dict[str, Any]:
        cases = [case for case in self.reports if region in self.scores(case)]
        columns = {
            metric: np.array([dict(self.scores(case)[region])[metric] for case in cases])
            for metric in Scores.__annotations__
        }
        confidence, dice = self.stated_and_true_dice(region)
        varied = confidence.size and np.ptp(confidence) and np.ptp(dice)
        rank = float(stats.spearmanr(confidence, dice)[0]) if varied else None
        return {
            "cases": len(cases),
            **{metric: _averages(values) for metric, values in columns.items()},
            "calibration_error": self.voxels[region].calibration_error(),
            "confidence_rank_correlation": rank,
            "confidence_error": float(np.abs(confidence - dice).mean()) if dice.size else None,
        }


def _averages(values: NDArray[np.float64]) -> dict[str, Any]:
    """Mean and median, each with a 95% percentile bootstrap interval over cases."""
    resampled = np.random.default_rng(0).choice(values, (_RESAMPLES, len(values)))
    averages: dict[str, Any] = {}
    for name, average in (("mean", np.mean), ("median", np.median)):
        averages[name] = float(average(values))
        averages[f"{name}_interval"] = np.percentile(
            average(resampled, axis=1), (2.5, 97.5)
        ).tolist()
    return averages
