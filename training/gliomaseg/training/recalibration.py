"""Fitting a finished model's confidence to cases that it did not learn from."""

from collections.abc import Sequence
from pathlib import Path

from gliomaseg.contract import InvalidInput, Region
from gliomaseg.core.cases import Case
from gliomaseg.core.model.folder import SHIPPED
from gliomaseg.core.pipeline import Pipeline
from gliomaseg.training.evaluate import Calibration, Evaluation
from gliomaseg.training.terminal import with_progress

FEWEST_CASES = 10


def recalibrate(folder: Path, cases: Sequence[Case], labels: str | None) -> None:
    """Rewrite the model's description. Its thresholds stay."""
    pipeline, calibration = Pipeline(folder), Calibration()
    description = pipeline.model.description
    if pipeline.model.folder.samefile(SHIPPED):
        raise InvalidInput("Copy the shipped model's folder, and calibrate the copy.")
    plain = description.decision
    for region in Region:
        plain = plain.changed(region, temperature=1.0)
    pipeline.predictor.description = description.model_copy(update={"decision": plain})
    evaluation = Evaluation()
    if len(cases) >= FEWEST_CASES:
        shown = with_progress(cases, "Calibrating")
        evaluation.run(pipeline, shown, labels, on_findings=calibration.keep)
    if len(evaluation.reports) < FEWEST_CASES:
        causes = "".join(f"\n{case}: {cause}" for case, cause in evaluation.failures.items())
        raise InvalidInput(
            f"Calibrating needs {FEWEST_CASES} labelled cases with a tumour.{causes}"
        )
    decision = calibration.fit(evaluation.voxels, description.decision, change_masks=False)
    pipeline.model.redescribed(decision=decision)
