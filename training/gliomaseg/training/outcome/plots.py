"""Kaplan-Meier, ROC, calibration and confusion plots of the out-of-fold scores."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from lifelines import KaplanMeierFitter
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image as Picture
from sklearn.calibration import calibration_curve
from sklearn.metrics import ConfusionMatrixDisplay, roc_curve

from gliomaseg.training.outcome.cohort import Array, Outcomes

_BINS = 4


def plots(
    outcomes: Outcomes, scores: Array, horizon_days: float
) -> Iterator[tuple[str, Picture.Image]]:
    """For survival, the last three are of death within the horizon, where that is known."""
    if outcomes.classes is None:
        risk = scores[:, 0]
        groups = np.where(risk > np.median(risk), "higher risk", "lower risk")
        names = np.array([f"{state} at {horizon_days:.0f} days" for state in ("alive", "dead")])
        is_known = (outcomes.died == 1) | (outcomes.days > horizon_days)
        truth = (outcomes.days <= horizon_days)[is_known].astype(int)
        scores = np.column_stack([1 - risk, risk])[is_known]
    else:
        names, truth = np.unique(outcomes.classes, return_inverse=True)
        groups = np.char.add("taken for ", names[scores.argmax(axis=1)])
    labels = [name.replace("$", r"\$") for name in names]  # or Matplotlib would read a formula
    shown = [1] if len(names) == 2 else range(len(names))

    if outcomes.has_survival.any():
        panel = _panel("Kaplan-Meier", "days", "share alive")
        for group in np.unique(groups[outcomes.has_survival]):
            own = outcomes.of(outcomes.has_survival & (groups == group))
            label = f"{group} ({len(own.days)})".replace("$", r"\$")
            KaplanMeierFitter(label=label).fit(own.days, own.died).plot_survival_function(
                ax=panel, show_censors=True
            )
        panel.set_xlabel("days")
        yield _drawn(panel)

    roc = _panel("ROC", "false positive rate", "sensitivity")
    calibration = _panel("Calibration", "predicted probability", "observed share")
    for index in shown:
        roc.plot(*roc_curve(truth == index, scores[:, index])[:2], label=labels[index])
        observed, stated = calibration_curve(
            truth == index, scores[:, index], n_bins=_BINS, strategy="quantile"
        )
        calibration.plot(stated, observed, marker="o", label=labels[index])
    for panel in (roc, calibration):
        panel.plot((0, 1), (0, 1), color="0.7", linestyle=":")
        panel.legend()
        yield _drawn(panel)

    panel = _panel("Confusion", "", "")
    ConfusionMatrixDisplay.from_predictions(
        truth,
        scores.argmax(axis=1),
        labels=range(len(names)),
        display_labels=labels,
        cmap="Blues",
        colorbar=False,
        ax=panel,
    )
    panel.set(aspect="auto", xlabel="predicted", ylabel="observed")
    yield _drawn(panel)


def _panel(title: str, across: str, up: str) -> Any:
    panel = Figure((4.6, 3.7), 150, layout="constrained").subplots()
    panel.set(title=title, xlabel=across, ylabel=up)
    return panel


def _drawn(panel: Any) -> tuple[str, Picture.Image]:
    pixels, size = FigureCanvasAgg(panel.figure).print_to_buffer()  # type: ignore[no-untyped-call]
    return panel.get_title(), Picture.frombytes("RGBA", size, pixels).convert("RGB")
