"""From a study to its segmentation, by any model."""

import threading
from dataclasses import replace

from gliomaseg.contract import Region, Stage, assessable_regions
from gliomaseg.contract.errors import MissingSequence
from gliomaseg.core import in_threads
from gliomaseg.core.image import Image, Study, resample
from gliomaseg.core.journal import Journal
from gliomaseg.core.model.brats_space import in_brats_space
from gliomaseg.core.model.folder import Model
from gliomaseg.core.model.logits import calibrated
from gliomaseg.core.model.postprocessing import Prediction, postprocess
from gliomaseg.core.model.preparation import Prepared, prepare
from gliomaseg.core.model.region_logits import ImportedNetworks, Networks, OwnNetwork
from gliomaseg.core.model.runtimes import Runtime


class Predictor:
    def __init__(self, model: Model, runtime: Runtime | None = None) -> None:
        """`runtime` is for our own network; by default it is the best that this machine has."""
        self.description = model.description
        self._networks: Networks = (
            ImportedNetworks(model) if self.description.imported else OwnNetwork(model, runtime)
        )
        self._running = threading.Lock()

    @property
    def runtime(self) -> Runtime:
        return self._networks.runtime

    def warm_up(self) -> None:
        with self._running:
            self._networks.warm_up()

    def prepare(self, study: Study) -> Prepared:
        """The network's input.

        Raises:
            MissingSequence: The study lacks a sequence that this model cannot do without.
        """
        description = self.description
        missing = [sequence for sequence in description.sequences if sequence not in study.brains]
        if missing and not description.accepts_missing_sequences:
            needed = ", ".join(sequence.display_name for sequence in description.sequences)
            raise MissingSequence(
                f"The study has no {missing[0].display_name}, and the model {description.id} "
                f"needs all of {needed}.",
                sequence=missing[0],
            )
        return prepare(
            in_brats_space(study) if description.preparation.space == "brats" else study.brains,
            description.sequences,
            description.size_multiple,
            study.pose,
            description.preparation,
        )

    def predict(self, study: Study, journal: Journal) -> Prediction:
        """The mask on the anchor's grid. Threads may call this at once, and take turns."""
        decision, grid = self.description.decision, study.scans[study.anchor].image.grid
        with journal.stage(Stage.PREPARING):
            prepared = self.prepare(study)
        with journal.stage(Stage.SEGMENTING):
            with self._running:
                logits = self._networks(prepared)
            spacing = dict.fromkeys(f"{mm:.2g}" for mm in self.description.preparation.spacing_mm)
            journal.steps.append(
                f"Segmented at {' by '.join(spacing)} mm with {self.runtime.name}."
            )

            def probability(region: Region) -> Image:
                image = logits.regions[region]
                return Image(calibrated(image.array, decision[region].temperature), image.grid)

            regions = [r for r in assessable_regions(study.brains) if r in logits.regions]
            probabilities = dict(zip(regions, in_threads(probability, regions), strict=True))
            prediction = postprocess(probabilities, grid, decision, journal, logits.disagreement)
            if logits.cavity is None:
                return prediction
            tumour = prediction.segmentation
            cavity = (resample(logits.cavity, grid).array > 0) & (tumour.labels.array == 0)
            return replace(prediction, segmentation=replace(tumour, cavity=cavity))
