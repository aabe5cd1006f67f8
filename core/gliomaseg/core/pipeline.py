"""The one path that every study takes, whoever sent it."""

import errno
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from hashlib import sha256
from pathlib import Path

import numpy as np

from gliomaseg.contract import (
    REPORT,
    InvalidInput,
    Job,
    Json,
    Label,
    Measurements,
    NoteCode,
    OnProgress,
    Output,
    Scores,
    Stage,
)
from gliomaseg.contract.errors import Aborted, BadLabels, Full, MissingSequence
from gliomaseg.contract.names import MASKS
from gliomaseg.contract.report import encode_report, remark
from gliomaseg.core.correct import Guide, propose
from gliomaseg.core.features.protocol import read_protocol
from gliomaseg.core.given_mask import (
    has_scans,
    label_map_of,
    read_mask,
    require_whole_tumour,
    with_given_mask,
)
from gliomaseg.core.image import Study
from gliomaseg.core.intake import edge_flags, take_in
from gliomaseg.core.journal import Journal
from gliomaseg.core.measure import Placement, measure, midline_shift, score
from gliomaseg.core.model import Model, Prediction, Predictor, head
from gliomaseg.core.model.brats_space import standard_of_brats
from gliomaseg.core.read import expanded, is_dicom, read_image
from gliomaseg.core.reporting import findings_of
from gliomaseg.core.write import Findings, encode_nifti, output_files

# The overlay is a default, so it is passed over and not refused.
_WITHOUT_SCANS = {Output.FEATURES, Output.MNI, Output.IDENTIFIERS, Output.OVERLAY}


@contextmanager
def _explaining_shortages() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        raise Full("The temporary folder has no room for the study.") from None
    except MemoryError:
        raise Aborted("The study needs more memory than there is.") from None


class Pipeline:
    """The `Backend` that does the work. Threads may share one; they take turns at the network.

    The model is loaded on first need, since scoring and measuring do without.

    Args:
        model_folder: By default, the shipped model's.

    Example:
        files = Pipeline().segment(Job(tuple(map(SourceFile.at, study.iterdir()))))
    """

    def __init__(self, model_folder: Path | None = None) -> None:
        self._model_folder = model_folder
        self._loading = threading.Lock()

    @cached_property
    def model(self) -> Model:
        return Model.open(self._model_folder)

    @cached_property
    def predictor(self) -> Predictor:
        return Predictor(self.model)

    def warm_up(self) -> None:
        """Load the networks, so that the first study is as quick as the rest."""
        self.predictor.warm_up()
        head.warm_up()

    @_explaining_shortages()
    def segment(self, job: Job, on_progress: OnProgress = lambda stage: None) -> dict[str, bytes]:
        """The result's files by relative name, `report.json` among them.

        Raises:
            InvalidInput: The study is refused; the error's class says why.
            ModelError: The model folder cannot be used.
        """
        journal = Journal(on_progress)
        try:
            with expanded(job) as job:
                findings = self.examine(job, journal)
                with journal.stage(Stage.WRITING):
                    files = output_files(findings, job.outputs)
        except InvalidInput as error:
            error.series = journal.series
            raise
        timings = {stage: round(seconds, 4) for stage, seconds in journal.seconds.items()}
        digests = {name: sha256(files[name]).hexdigest() for name in MASKS if name in files}
        findings.report.update(
            {"timings": timings, "files": [*files, REPORT], "mask_digests": digests}
        )
        return files | {REPORT: encode_report(findings.report)}

    def examine(self, job: Job, journal: Journal) -> Findings:
        """All of `segment` but its zips and its files."""
        if job.feature_settings:
            read_protocol(job.feature_settings)  # a mistake in them is told before any long work
        if job.mask and not has_scans(job):
            return self._measure_alone(job, journal)
        with self._loading:
            model, predictor = self.model, self.predictor
        study = take_in(job, journal).without(job.without)
        if imported := model.description.imported:
            settled = [population.flag for population in imported.learnt_from]
            journal.flags[:] = [flag for flag in journal.flags if flag["code"] not in settled]
        reference = read_mask(job.reference, job, study, journal) if job.reference else None
        if job.mask:
            prediction = with_given_mask(job, study, predictor, journal)
        else:
            prediction = predictor.predict(study, journal)
        with journal.stage(Stage.MEASURING):
            journal.flags += edge_flags(study, prediction.segmentation)
            placement = Placement(study.to_standard, midline_shift(study))
            return findings_of(job, study, prediction, reference, placement, model, journal)

    def _measure_alone(self, job: Job, journal: Journal) -> Findings:
        assert job.mask
        if job.reference or job.outputs - _WITHOUT_SCANS:
            raise MissingSequence("A mask without scans gives only measurements, features and MNI.")
        with journal.stage(Stage.MEASURING):
            mask = require_whole_tumour(label_map_of(job.mask, job).segmentation(), job.mask.name)
            to_standard = standard_of_brats(mask.labels)
            placed = "it is taken to lie on the atlas, as it has BraTS's grid"
            if to_standard is None:
                placed = "it has no location, as it does not have BraTS's grid"
            journal.notes.append(remark(NoteCode.MASK_ALONE, f"The mask has no scans; {placed}."))
            placement = None if to_standard is None else Placement(to_standard)
            study, prediction = Study({}, {}), Prediction(mask)
            return findings_of(job, study, prediction, None, placement, self.model, journal)

    @_explaining_shortages()
    def score(self, job: Job) -> dict[str, Scores]:
        """The job's mask against its reference, by region."""
        assert job.mask and job.reference
        # Contours are filled on the other map's grid, so that one is read first.
        first, second = sorted((job.reference, job.mask), key=is_dicom)
        maps = {first: label_map_of(first, job)}
        maps[second] = label_map_of(second, job, [("", maps[first].values.grid)])
        outer = max(maps[job.reference], maps[job.mask], key=lambda one: one.values.array.size)
        predicted, expected = (
            maps[file].on(outer.values.grid, outer.name).segmentation()
            for file in (job.mask, job.reference)
        )
        if not (scores := score(predicted, expected)):
            raise BadLabels(f"{job.mask.name} and {job.reference.name} have no region in common.")
        return scores

    @_explaining_shortages()
    def measure(self, job: Job) -> Measurements:
        """The volumes and lesions of the job's mask."""
        assert job.mask
        mask = require_whole_tumour(label_map_of(job.mask, job).segmentation(), job.mask.name)
        return measure(mask, job.midline and list(job.midline))

    @_explaining_shortages()
    def correct(self, job: Job) -> bytes:
        """The proposal for the job's gesture, as a `.nii.gz` on the mask's grid."""
        assert job.mask and job.gesture
        labels = read_image(job.mask)
        if labels.array.dtype != np.uint8 or labels.array.max() > max(Label):
            raise BadLabels(f"{job.mask.name} must have gliomaseg's own labels, 0 to 4, as uint8.")
        return encode_nifti(propose(Guide.read(job.files), labels, job.gesture))

    @_explaining_shortages()
    def timeline(self, job: Job) -> dict[str, bytes]:
        """`timeline.json` and its reports, from the results of the job's visits."""
        from gliomaseg.core.follow import read_visits, timeline_files, timeline_of  # loads ITK

        assert job.course
        visits = read_visits(job)
        return timeline_files(job, visits, timeline_of(job.course, visits))

    def describe_model(self) -> Json:
        return {**self.model.description.model_dump(mode="json"), "hash": self.model.hash}

    def close(self) -> None:
        """Free the network's memory."""
        vars(self).pop("predictor", None)
