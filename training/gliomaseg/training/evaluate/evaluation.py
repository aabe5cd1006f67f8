"""Scoring a model on labelled cases, through the pipeline that serves it."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import stats

from gliomaseg.contract import InvalidInput, MriSequence, Region, Report, Scores
from gliomaseg.contract.names import OVERLAY
from gliomaseg.core.cases import Case
from gliomaseg.core.image import foreground, resample
from gliomaseg.core.journal import Journal
from gliomaseg.core.measure import lesions_found, score
from gliomaseg.core.pipeline import Pipeline
from gliomaseg.core.write import Findings
from gliomaseg.core.write.overlay import overlay_files
from gliomaseg.training.evaluate.reliability import VoxelCounts
from gliomaseg.training.labelling import Labelling

FORMAT_VERSION = 1
POOR_DICE = {Region.WHOLE_TUMOUR: 0.8, Region.TUMOUR_CORE: 0.7, Region.ENHANCING_TUMOUR: 0.7}
_LESION_SIZES_ML = {"under 1 ml": (0, 1), "1 to 10 ml": (1, 10), "over 10 ml": (10, np.inf)}
_NOTABLE_MARK_ML = 1
_WORST_CASES = 6
_RESAMPLES = 2000
_CLASSES = len(Region) + 1


@dataclass
class Evaluation:
    reports: dict[str, Report] = field(default_factory=dict)
    tumour_free: dict[str, Report] = field(default_factory=dict)  # these have no Dice
    failures: dict[str, str] = field(default_factory=dict)
    lesions: list[tuple[float, bool]] = field(default_factory=list)  # millilitres, and found
    voxels: dict[Region, VoxelCounts] = field(default_factory=dict)
    # Brain voxels, by the reference's label and then by ours.
    confusion: NDArray[np.int64] = field(default_factory=lambda: np.zeros((_CLASSES,) * 2, int))
    worst_overlays: dict[str, bytes] = field(default_factory=dict)  # PNG, the worst first

    def run(
        self,
        pipeline: Pipeline,
        cases: Iterable[Case],
        labels: str | None = None,
        without: Collection[MriSequence] = (),
        on_findings: Callable[[Findings, Labelling], None] = lambda findings, labelling: None,
    ) -> "Evaluation":
        """Add these cases, segmented `without` those sequences. A refused one goes to `failures`.

        Example:
            Evaluation().run(Pipeline(), find_cases(folder)).summary()
        """
        for case in cases:
            try:
                labelling = Labelling.of(case)
                with case.unzipped() as files:
                    job = replace(labelling.job(files, labels), without=frozenset(without))
                    findings = pipeline.examine(replace(job, reference=None), Journal())
                    findings = replace(findings, reference=labelling.reference(job, findings.study))
            except InvalidInput as error:
                self.failures[case.name] = str(error)
            else:
                self._add(case.name, findings, labelling)
                on_findings(findings, labelling)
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
        return {region: self._summarise(region) for region in Region if region in self.voxels}

    def counts(self) -> dict[str, tuple[int, int]]:
        """How often the flags and the masks are right: each is so many, of so many."""
        poor_flagged, good_flagged = [], []
        for case, report in self.reports.items():
            scores, named = self.scores(case), {flag["region"] for flag in report["flags"]}
            poor = [
                region for region in scores if scores[region]["dice"] < POOR_DICE[Region(region)]
            ]
            poor_flagged += [region in named for region in poor]
            good_flagged += [] if poor else [report["needs_review"]]
        marked = [
            report["needs_review"]
            for report in self.tumour_free.values()
            if (report["volumes_ml"][Region.WHOLE_TUMOUR] or 0) > _NOTABLE_MARK_ML
        ]
        outcomes = {
            "poor regions flagged": poor_flagged,
            "good studies flagged": good_flagged,
            **{
                f"lesions {name} found": [found for ml, found in self.lesions if low <= ml < high]
                for name, (low, high) in _LESION_SIZES_ML.items()
            },
        }
        return {name: (sum(each), len(each)) for name, each in outcomes.items()} | {
            "tumour-free studies with over 1 ml marked": (len(marked), len(self.tumour_free)),
            "of those, flagged": (sum(marked), len(marked)),
        }

    def as_json(self) -> dict[str, Any]:
        shown = {"model", "scores", "volumes_ml", "confidence", "absence", "needs_review", "flags"}

        def brief(reports: dict[str, Report]) -> dict[str, Any]:
            return {
                case: {key: value for key, value in report.items() if key in shown}
                for case, report in reports.items()
            }

        return {
            "format_version": FORMAT_VERSION,
            "summary": self.summary(),
            "counts": self.counts(),
            "cases": brief(self.reports),
            "tumour_free": brief(self.tumour_free),
            "failures": self.failures,
            "confusion": self.confusion.tolist(),
        }

    def _add(self, case: str, findings: Findings, labelling: Labelling) -> None:
        study, reference, grid = findings.study, findings.reference, findings.segmentation.grid
        assert reference is not None
        if not labelling.has_tumour:
            self.tumour_free[case] = findings.report
            return
        if not (scores := score(findings.segmentation, reference)):
            self.failures[case] = "The study's sequences cannot show the region that is labelled."
            return
        findings.report["scores"] = scores
        self.reports[case] = findings.report
        if Region.WHOLE_TUMOUR in scores:
            self.lesions += lesions_found(findings.segmentation, reference)
        brain = foreground(resample(study.brains[study.anchor], grid, nearest=True).array).T
        expected, found = (
            reference.labels.array.T[brain],
            findings.segmentation.labels.array.T[brain],
        )
        if len(reference.regions) == len(Region):
            pairs = np.bincount(expected * _CLASSES + found, minlength=_CLASSES**2)
            self.confusion += pairs.reshape(_CLASSES, _CLASSES)
        for region in map(Region, scores):
            counts = self.voxels.setdefault(region, VoxelCounts())
            if not labelling.is_rough:  # or its errors would count as the model's
                probability = resample(findings.probabilities[region], grid).array.T[brain]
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
            **{metric: averages_of(values) for metric, values in columns.items()},
            "calibration_error": self.voxels[region].calibration_error(),
            "confidence_rank_correlation": rank,
            "confidence_error": float(np.abs(confidence - dice).mean()) if dice.size else None,
        }


def averages_of(values: NDArray[np.float64]) -> dict[str, Any]:
    """Mean and median, each with a 95% percentile bootstrap interval over cases."""
    resampled = np.random.default_rng(0).choice(values, (_RESAMPLES, len(values)))
    averages: dict[str, Any] = {}
    for name, average in (("mean", np.mean), ("median", np.median)):
        averages[name] = float(average(values))
        averages[f"{name}_interval"] = np.percentile(
            average(resampled, axis=1), (2.5, 97.5)
        ).tolist()
    return averages
