"""Trying an imported model in int8 on the user's cases."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
import openvino

from gliomaseg.contract import InvalidInput, Job, Region
from gliomaseg.core.cases import Case
from gliomaseg.core.image import Study
from gliomaseg.core.intake import take_in
from gliomaseg.core.journal import Journal
from gliomaseg.core.measure import score
from gliomaseg.core.model import Model, Predictor
from gliomaseg.core.model.folder import graph_names
from gliomaseg.core.model.windows import boxes_of, padded_to
from gliomaseg.training.export.graph import quantised, serialised
from gliomaseg.training.terminal import with_progress

LEAST_AGREEMENT = 0.99
FEWEST_CASES = 5
_CALIBRATION_CASES, _COMPARED_CASES = 2, 12
_WINDOWS_PER_CASE = 4


class Trial(NamedTuple):
    model: Model
    agreement: dict[Region, float]  # mean Dice with the unquantised model's masks

    @property
    def agrees(self) -> bool:
        return min(self.agreement.values()) >= LEAST_AGREEMENT


def try_int8(model: Model, cases: Sequence[Case], folder: Path) -> Trial:
    """Calibrate on the first cases, write that model into `folder`, and compare on the others."""
    imported, exact = model.description.imported, Predictor(model)
    assert imported
    samples = []
    for case in cases[:_CALIBRATION_CASES]:
        channels, _ = padded_to(exact.prepare(_study(case)).channels, imported.windows.size)
        boxes = list(boxes_of(imported.windows, channels.shape[1:]))
        for box in islice(boxes, 0, None, -(-len(boxes) // _WINDOWS_PER_CASE)):
            samples.append(np.ascontiguousarray(channels[:, *box]))
    files: dict[str, bytes] = {}
    for names in map(graph_names, with_progress(range(imported.networks), "Quantising")):
        graph = quantised(openvino.Core().read_model(*map(model.read, names)), samples)
        files |= dict(zip(names, serialised(graph).values(), strict=True))
    description = model.description.model_copy(update={"cpu_precision": "int8"})
    rounded = Predictor(candidate := Model.write(folder, description, files))
    dice: dict[Region, list[float]] = {}
    for case in with_progress(cases[_CALIBRATION_CASES:][:_COMPARED_CASES], "Comparing"):
        study = _study(case)
        masks = (one.predict(study, Journal()).segmentation for one in (rounded, exact))
        for region, scores in score(*masks).items():
            dice.setdefault(Region(region), []).append(scores["dice"])
    return Trial(candidate, {region: float(np.mean(each)) for region, each in dice.items()})


def _study(case: Case) -> Study:
    try:
        with case.unzipped() as files:
            return take_in(
                Job(tuple(f for f in files.files if f not in files.references)), Journal()
            )
    except InvalidInput as error:
        raise InvalidInput(f"{case.name}: {error}") from None
