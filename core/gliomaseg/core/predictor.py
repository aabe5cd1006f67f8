"""From a study to its segmentation, by the network."""

import threading

import numpy as np

from gliomaseg.core.anatomy import MriSequence, Region, assessable_regions
from gliomaseg.core.decide import Prediction, conclude
from gliomaseg.core.errors import InputError
from gliomaseg.core.image import Image, bounding_box
from gliomaseg.core.job import Stage
from gliomaseg.core.journal import Journal
from gliomaseg.core.model import Model
from gliomaseg.core.prepare import Prepared, prepare
from gliomaseg.core.runtimes import Runtime, best_runtime
from gliomaseg.core.study import Study
from gliomaseg.core.subvoxels import unfold_subvoxels

_NEGLIGIBLE_LOGIT = -4.0  # outside the box around higher ones, probabilities count as zero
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
        with self._runtime_lock:
            folded = self.runtime(prepared.channels)
            box = bounding_box(folded.max(axis=0) > _NEGLIGIBLE_LOGIT, 1) or (slice(0, 1),) * 3
            logits = np.array(unfold_subvoxels(folded[:, *box]), copy=True)
        fine_box = tuple(slice(2 * span.start, 2 * span.stop) for span in box)
        brain = prepared.channels[:, *fine_box].any(axis=0)
        probabilities = {}
        for region in regions:
            scale = np.float32(0.5 / self.description.decision[region].temperature)
            sigmoid = (np.tanh(logits[self.description.regions.index(region)] * scale) + 1) / 2
            probabilities[region] = Image(sigmoid * brain, prepared.grid.crop(fine_box))
        return probabilities
