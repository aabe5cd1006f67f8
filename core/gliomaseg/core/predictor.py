"""From a study to its segmentation, by the network."""

import threading

import numpy as np

from gliomaseg.core.anatomy import MriSequence, Region, assessable_regions
from gliomaseg.core.decide import Prediction, conclude
from gliomaseg.core.errors import InputError
from gliomaseg.core.image import Image
from gliomaseg.core.job import Stage
from gliomaseg.core.journal import Journal
from gliomaseg.core.logits import calibrated, smoothed, tumour_logits
from gliomaseg.core.model import Model
from gliomaseg.core.prepare import Prepared, prepare
from gliomaseg.core.runtimes import Runtime, best_runtime
from gliomaseg.core.study import Study
from gliomaseg.core.threads import in_threads

_USUAL_BRAIN_MM = (144, 176, 144)


class Predictor:
    def __init__(self, model: Model, runtime: Runtime | None = None) -> None:
        self.description = model.description
        self.runtime = runtime or best_runtime(model)
        self._runtime_lock = threading.Lock()

    def warm_up(self) -> None:
        multiple = self.description.architecture.size_multiple
        shape = [size + -size % multiple for size in _USUAL_BRAIN_MM]
        with self._runtime_lock:
            self.runtime(np.zeros((len(MriSequence), *shape), np.float32))

    def predict(self, study: Study, journal: Journal) -> Prediction:
        description = self.description
        missing = [sequence for sequence in MriSequence if sequence not in study.brains]
        if missing and not description.accepts_missing_sequences:
            raise InputError(
                f"The study has no {missing[0].display_name}, and the model {description.id} "
                "was trained on complete studies only."
            )
        with journal.stage(Stage.PREPARING):
            prepared = prepare(
                study.brains, description.sequences, description.architecture.size_multiple
            )
        with journal.stage(Stage.SEGMENTING):
            probabilities = self._probabilities(prepared, assessable_regions(study.brains))
            journal.steps.append(f"Segmented at 1 mm with {self.runtime.name}.")
            grid = study.scans[study.anchor].image.grid
            return conclude(probabilities, grid, description.decision, journal)

    def _probabilities(
        self, prepared: Prepared, regions: tuple[Region, ...]
    ) -> dict[Region, Image]:
        description = self.description
        with self._runtime_lock:
            logits, box = tumour_logits(
                self.runtime, prepared.channels, description.architecture.size_multiple
            )
        brain = (prepared.channels[:, *box] != 0).any(axis=0)

        def probability(region: Region) -> Image:
            own = smoothed(logits[description.regions.index(region)])
            values = calibrated(own, description.decision[region].temperature)
            return Image(values * brain, prepared.grid.crop(box))

        return dict(zip(regions, in_threads(probability, regions), strict=True))
