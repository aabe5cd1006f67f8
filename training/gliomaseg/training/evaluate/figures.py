"""The plots of a run and of an evaluation, as PNG."""

import io
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from gliomaseg.contract import Region
from gliomaseg.training.evaluate.evaluation import Evaluation

# The overlay's yellow is too pale on white.
_COLOURS = dict(zip(Region, ("#0072b2", "#e69f00", "#009e73"), strict=True))


def training_curves(history: Sequence[Mapping[str, float]]) -> bytes:
    figure, (loss, dice) = _panels(("Training loss", "step", ""), ("Validation Dice", "step", ""))
    loss.plot([row["step"] for row in history], [row["loss"] for row in history], linewidth=0.8)
    for region in Region:
        rows = [row for row in history if region in row]
        _line(dice, region, [r["step"] for r in rows], [r[region] for r in rows], marker=".")
    dice.legend()
    return _png(figure)


def voxel_curves(evaluation: Evaluation) -> bytes:
    figure, (reliability, roc, recall) = _panels(
        ("Reliability", "stated probability", "share that is tumour"),
        ("ROC", "false positive rate in the brain", "sensitivity"),
        ("Precision and recall", "recall", "precision"),
    )
    reliability.plot((0, 1), (0, 1), color="0.7", linestyle=":")
    roc.set_xscale("symlog", linthresh=1e-4)
    for region, counts in evaluation.voxels.items():
        stated, observed, _ = counts.reliability()
        sensitivity, false_rate, precision = counts.curves()
        _line(reliability, region, stated, observed, marker=".")
        _line(roc, region, false_rate, sensitivity)
        _line(recall, region, sensitivity, precision)
    if evaluation.voxels:
        reliability.legend()
    return _png(figure)


def case_plots(evaluation: Evaluation) -> bytes:
    figure, (confidence, confusion) = _panels(
        ("Confidence against Dice", "confidence", "Dice"),
        ("Labels: share of each reference row", "model", "reference"),
    )
    confidence.plot((0, 1), (0, 1), color="0.7", linestyle=":")
    for region in evaluation.voxels:
        stated, dice = evaluation.stated_and_true_dice(region)
        _line(confidence, region, stated, dice, marker="o", linestyle="", alpha=0.7)
    if evaluation.voxels:
        confidence.legend()
    shares = evaluation.confusion / evaluation.confusion.sum(axis=1, keepdims=True).clip(min=1)
    names = ["other", *(label.name.lower() for label in sorted(Region.WHOLE_TUMOUR.labels))]
    confusion.imshow(shares, cmap="Blues", vmin=0, vmax=1)
    confusion.set_xticks(range(len(names)), names)
    confusion.set_yticks(range(len(names)), names)
    for (row, column), share in np.ndenumerate(shares):
        colour = "white" if share > 0.5 else "black"
        confusion.text(column, row, f"{share:.1%}", ha="center", va="center", color=colour)
    return _png(figure)


def _panels(*titles: tuple[str, str, str]) -> tuple[Figure, Any]:
    figure = Figure((4.6 * len(titles), 3.9), layout="constrained")
    panels = figure.subplots(1, len(titles), squeeze=False)[0]
    for panel, (title, across, up) in zip(panels, titles, strict=True):
        panel.set(title=title, xlabel=across, ylabel=up)
    return figure, panels


def _line(panel: Any, region: Region, across: Any, up: Any, **style: Any) -> None:
    panel.plot(across, up, color=_COLOURS[region], label=region.display_name, **style)


def _png(figure: Figure) -> bytes:
    stream = io.BytesIO()
    figure.savefig(stream, format="png", dpi=100)
    return stream.getvalue()
