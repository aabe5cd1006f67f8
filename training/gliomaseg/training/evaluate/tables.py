"""An evaluation as tables of text, for the terminal and the HTML report alike."""

from typing import Any, NamedTuple

from gliomaseg.training.evaluate.evaluation import Evaluation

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


class TextTable(NamedTuple):
    title: str
    header: list[str]
    rows: list[list[str]]


def summary_table(evaluation: Evaluation) -> TextTable:
    summary = evaluation.summary()
    rows = [
        [f"{name}, {average}", *(_interval(s[metric], average, metric) for s in summary.values())]
        for metric, name in _METRICS.items()
        for average in ("mean", "median")
    ]
    rows += [
        [name, *("-" if s[key] is None else f"{s[key]:.3f}" for s in summary.values())]
        for key, name in _CONFIDENCE.items()
    ]
    title = f"{len(evaluation.reports)} cases, with 95% bootstrap intervals"
    return TextTable(title, ["", *(region.display_name for region in summary)], rows)


def case_table(evaluation: Evaluation) -> TextTable:
    rows = []
    for case in sorted(evaluation.reports, key=evaluation.mean_dice):
        report, scores = evaluation.reports[case], evaluation.scores(case)
        stated = {region: f"{dice:.2f}" for region, dice in report["confidence"].items()}
        cells = [
            f"{scores[r]['dice']:.3f} ({stated.get(r, 'empty')})" if r in scores else "not assessed"
            for r in evaluation.voxels
        ]
        rows.append([case, *cells, "yes" if report["needs_review"] else ""])
    header = ["Case", *(region.display_name for region in evaluation.voxels), "Review"]
    return TextTable("Dice (and confidence), the worst case first", header, rows)


def _interval(averages: dict[str, Any], average: str, metric: str) -> str:
    digits = 1 if metric.endswith("_mm") else 3
    low, high = averages[f"{average}_interval"]
    return f"{averages[average]:.{digits}f} [{low:.{digits}f}, {high:.{digits}f}]"
