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
    NOTICE,
    REPORT,
    InvalidInput,
    Job,
    Json,
    Label,
    Measurements,
    MriSequence,
    NoteCode,
    OnProgress,
    Output,
    Region,
    Remark,
    Report,
    Scores,
    Stage,
)
from gliomaseg.contract.errors import Aborted, BadLabels, Full
from gliomaseg.contract.names import MASKS
from gliomaseg.contract.report import (
    REPORT_VERSION,
    SequenceSource,
    Volumes,
    encode_report,
    remark,
)
from gliomaseg.core.correct import Guide, propose
from gliomaseg.core.given_mask import label_map_of, read_mask, require_whole_tumour, with_given_mask
from gliomaseg.core.image import Segmentation, Study
from gliomaseg.core.intake import edge_flags, take_in
from gliomaseg.core.journal import Journal
from gliomaseg.core.measure import Placement, measure, midline_shift, score
from gliomaseg.core.model import Model, Predictor, head
from gliomaseg.core.model.confidence import judge
from gliomaseg.core.read import expanded, is_dicom, read_image
from gliomaseg.core.write import Findings, encode_nifti, impression, output_files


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
        segmentation = prediction.segmentation
        with journal.stage(Stage.MEASURING):
            journal.flags += edge_flags(study, segmentation)
            placement = Placement(study.to_standard, midline_shift(study))
            measured = measure(segmentation, placement)
            volumes = measured["volumes_ml"]
            for region, ml in prediction.outside_ml.items():
                volumes[region] = round((volumes[region] or 0) + ml, 3)
            notes = [
                *_absences(study, volumes, job, model),
                *_label_notes(measured, reference, job),
                *journal.notes,
            ]
            confidence, absence = judge(prediction.evidence, predictor.description.decision)
            series, named = study.scans[study.anchor].series, Output.IDENTIFIERS in job.outputs
            report = Report(
                **measured,
                format_version=REPORT_VERSION,
                notice=NOTICE,
                impression="",
                study_date=series.study_date if series else None,
                identifiers=series.identifiers if series and named else None,
                midline_shift_mm=placement.midline_shift_mm,
                to_mni=placement.to_mni.round(6).tolist(),
                model=model.identity,
                edited=job.mask is not None,
                conventions={
                    role: given.convention
                    for role, given in (("mask", segmentation), ("reference", reference))
                    if given and given.convention
                },
                sequences={
                    name: SequenceSource(
                        source=scan.source,
                        reason=scan.reason,
                        series=scan.series.id if scan.series else None,
                    )
                    for name, scan in study.scans.items()
                },
                series=journal.series,
                left_out=journal.left_out,
                grid=study.anchor,
                affine=segmentation.grid.affine.tolist(),
                slice_numbers=series.stack.numbers if series else None,
                had_skull=study.had_skull,
                not_assessed=[region for region in Region if region not in segmentation.regions],
                tumour_found=segmentation.box is not None or bool(prediction.outside_ml),
                confidence={str(r): dice for r, dice in confidence.items() if volumes[r]},
                absence={str(region): chance for region, chance in absence.items()},
                needs_review=bool(journal.flags),
                flags=journal.flags,
                notes=notes,
                warnings=[one["message"] for one in (*journal.flags, *notes)],
                scores=score(segmentation, reference) if reference else None,
                steps=journal.steps,
                timings={},
                files=[],
                mask_digests={},
            )
            report["impression"] = impression(report)
        return Findings(
            study,
            segmentation,
            reference,
            prediction.probabilities,
            report,
            prediction.evidence,
            job.case,
        )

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


def _absences(study: Study, volumes: Volumes, job: Job, model: Model) -> Iterator[Remark]:
    for sequence in MriSequence:
        if sequence not in study.scans:
            message = f"The study has no {sequence.display_name}."
            yield remark(NoteCode.SEQUENCE_MISSING, message, sequence=sequence)
    for region in Region:
        if volumes[region] is None:
            author = job.mask.name if job.mask else f"the model {model.description.id}"
            could = not job.mask and region in model.description.regions
            cause = "it needs a T1c" if could else f"{author} has no label for it"
            message = f"{region.display_name} was not assessed: {cause}."
            yield remark(NoteCode.NOT_ASSESSED, message, region)
        elif volumes[Region.WHOLE_TUMOUR] and not volumes[region]:
            message = f"{region.display_name} is empty, which does not rule out a faint one."
            yield remark(NoteCode.REGION_EMPTY, message, region)
    if not volumes[Region.WHOLE_TUMOUR]:
        yield remark(NoteCode.NO_TUMOUR, "No tumour was found.")


def _label_notes(
    measured: Measurements, reference: Segmentation | None, job: Job
) -> Iterator[Remark]:
    if cavity := measured["label_volumes_ml"]["cavity"]:
        message = f"The mask has a resection cavity of {cavity:.1f} ml, outside every region."
        yield remark(NoteCode.RESECTION_CAVITY, message)
    for region in Region:
        if reference and job.reference and region not in reference.regions:
            message = (
                f"{region.display_name} was not scored: {job.reference.name} has no label for it."
            )
            yield remark(NoteCode.NOT_SCORED, message, region)
