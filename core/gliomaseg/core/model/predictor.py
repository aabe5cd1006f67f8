"""From a study to its segmentation, by the network."""

import threading

import numpy as np

from gliomaseg.contract import MriSequence, Region, Stage, assessable_regions
from gliomaseg.contract.errors import MissingSequence
from gliomaseg.core import in_threads
from gliomaseg.core.image import Image, Study
from gliomaseg.core.journal import Journal
from gliomaseg.core.model.folder import Model
from gliomaseg.core.model.logits import calibrated, smoothed, tumour_logits
from gliomaseg.core.model.postprocessing import Prediction, postprocess
from gliomaseg.core.model.preparation import Prepared, prepare
from gliomaseg.core.model.runtimes import Runtime, best_runtime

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
        """The mask on the anchor's grid. Threads may call this at once, and take turns.

        Raises:
            MissingSequence: The study lacks a sequence that this model cannot do without.
        """
        description = self.description
        missing = [sequence for sequence in MriSequence if sequence not in study.brains]
        if missing and not description.accepts_missing_sequences:
            raise MissingSequence(
                f"The study has no {missing[0].display_name}, and the model {description.id} "
                "was trained on complete studies only.",
                sequence=missing[0],
            )
        with journal.stage(Stage.PREPARING):
            prepared = prepare(
                study.brains,
                description.sequences,
                description.architecture.size_multiple,
                study.pose,
            )
        with journal.stage(Stage.SEGMENTING):
            probabilities = self._probabilities(prepared, assessable_regions(study.brains))
            journal.steps.append(f"Segmented at 1 mm with {self.runtime.name}.")
            grid = study.scans[study.anchor].image.grid
            return postprocess(probabilities, grid, description.decision, journal)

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
