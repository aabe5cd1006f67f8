"""An evaluation as tables of text, for the terminal and the HTML report alike."""

from typing import Any, NamedTuple

import numpy as np

from gliomaseg.contract import Region, Report
from gliomaseg.training.evaluate.evaluation import Evaluation, averages_of

_METRICS = {
    "dice": "Dice",
    "lesionwise_dice": "Lesion-wise Dice",
    "hd95_mm": "HD95, mm",
    "lesionwise_hd95_mm": "Lesion-wise HD95, mm",
    "sensitivity": "Sensitivity",
    "precision": "Precision",
}
_CONFIDENCE = {
    "calibration_error": "Calibration error",
    "confidence_rank_correlation": "Confidence: rank correlation with Dice",
    "confidence_error": "Confidence: mean distance from Dice",
}
# The range of fewer cases holds the true median less than 95% of the time.
_FEWEST_CASES = 6


class TextTable(NamedTuple):
    title: str
    header: list[str]
    rows: list[list[str]]


def tables_of(evaluation: Evaluation) -> list[TextTable]:
    """Those that have rows, the summary last."""
    tables = (_case_table, _tumour_free_table, _counts_table, _summary_table)
    return [table for make in tables if (table := make(evaluation)).rows]


def comparison_table(before: Evaluation, after: Evaluation) -> TextTable:
    """Two models on the cases that both could score."""
    rows = []
    for region in Region:
        pairs = [
            [one.scores(case)[region]["dice"] for one in (before, after)]
            for case in after.reports
            if case in before.reports and region in after.scores(case)
        ]
        if pairs:
            means = (f"{mean:.3f}" for mean in np.mean(pairs, axis=0))
            change = _interval(averages_of(np.diff(pairs)[:, 0]), "mean", "dice", len(pairs))
            rows.append([f"{region.display_name}, mean Dice of {len(pairs)}", *means, change])
    both = zip(_counts_table(before, True).rows, _counts_table(after, True).rows, strict=True)
    rows += [[name, old, new, ""] for (name, old), (_, new) in both if {old, new} != {"0 of 0"}]
    header = ["", "Before", "After", "Paired change"]
    return TextTable("The two models on the same cases, with 95% bootstrap intervals", header, rows)


def _counts_table(evaluation: Evaluation, with_empty: bool = False) -> TextTable:
    rows = [
        [name.capitalize(), f"{some} of {total}"]
        for name, (some, total) in evaluation.counts().items()
        if total or with_empty
    ]
    return TextTable("Flags and lesions", ["", "Count"], rows)


def _tumour_free_table(evaluation: Evaluation) -> TextTable:
    rows = [
        [case, f"{report['volumes_ml'][Region.WHOLE_TUMOUR]:.1f}", _doubts(report)]
        for case, report in evaluation.tumour_free.items()
    ]
    return TextTable("Studies without tumour", ["Case", "Marked, ml", "Review"], rows)


def _doubts(report: Report) -> str:
    return "yes" if report["needs_review"] else ""


def _summary_table(evaluation: Evaluation) -> TextTable:
    summary = evaluation.summary()
    rows = [
        [
            f"{name}, {average}",
            *(_interval(s[metric], average, metric, s["cases"]) for s in summary.values()),
        ]
        for metric, name in _METRICS.items()
        for average in ("mean", "median")
    ]
    rows += [
        [name, *("-" if s[key] is None else f"{s[key]:.3f}" for s in summary.values())]
        for key, name in _CONFIDENCE.items()
    ]
    title = f"{len(evaluation.reports)} cases, with 95% bootstrap intervals"
    return TextTable(
        title, ["", *(region.display_name for region in summary)], rows if summary else []
    )


def _case_table(evaluation: Evaluation) -> TextTable:
    rows, regions = [], [region for region in Region if region in evaluation.voxels]
    for case in sorted(evaluation.reports, key=evaluation.mean_dice):
        report, scores = evaluation.reports[case], evaluation.scores(case)
        stated = {region: f"{dice:.2f}" for region, dice in report["confidence"].items()}
        cells = [
            f"{scores[r]['dice']:.3f} ({stated.get(r, 'empty')})" if r in scores else "not assessed"
            for r in regions
        ]
        rows.append([case, *cells, _doubts(report)])
    header = ["Case", *(region.display_name for region in regions), "Review"]
    return TextTable("Dice (and confidence), the worst case first", header, rows)


def _interval(averages: dict[str, Any], average: str, metric: str, cases: int) -> str:
    digits = 1 if metric.endswith("_mm") else 3
    low, high = averages[f"{average}_interval"]
    bounds = f"{low:.{digits}f}, {high:.{digits}f}" if cases >= _FEWEST_CASES else "too few cases"
    return f"{averages[average]:.{digits}f} [{bounds}]"
