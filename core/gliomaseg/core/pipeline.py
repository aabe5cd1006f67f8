"""The one path that every study takes, whoever sent it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from gliomaseg.core import decathlon
from gliomaseg.core.anatomy import MriSequence, Region
from gliomaseg.core.archives import expanded
from gliomaseg.core.conventions import on_grid, read_segmentation
from gliomaseg.core.decide import Prediction
from gliomaseg.core.findings import Findings
from gliomaseg.core.intake import take_in
from gliomaseg.core.job import Convention, Job, SourceFile, Stage
from gliomaseg.core.journal import Journal
from gliomaseg.core.measure import measure
from gliomaseg.core.midline import find_midline
from gliomaseg.core.model import Model
from gliomaseg.core.naming import REPORT
from gliomaseg.core.outputs import output_files
from gliomaseg.core.predictor import Predictor
from gliomaseg.core.report import ModelIdentity, Report, SequenceSource
from gliomaseg.core.scores import Scores, score
from gliomaseg.core.segmentation import Segmentation
from gliomaseg.core.study import Study


@dataclass(frozen=True)
class Outcome:
    report: Report
    files: dict[str, bytes]  # by relative name, `report.json` among them


class Pipeline:
    """A loaded model. Several threads may run jobs at once; they take turns at the network."""

    def __init__(self, model_folder: Path | None = None) -> None:
        self.model = Model.open(model_folder)
        self.predictor = Predictor(self.model)

    def warm_up(self) -> None:
        """Pay the network's first-call costs before a study is waiting."""
        self.predictor.warm_up()

    def run(self, job: Job, on_stage: Callable[[Stage], None] = lambda stage: None) -> Outcome:
        """Segment a study and make its files. `on_stage` may raise to stop the work."""
        journal = Journal(on_stage)
        with expanded(job) as job:
            findings = self.examine(job, journal)
            with journal.stage(Stage.WRITING):
                files = output_files(findings, job.outputs)
        timings = {stage: round(seconds, 4) for stage, seconds in journal.seconds.items()}
        report = findings.report.model_copy(update={"timings": timings, "files": [*files, REPORT]})
        return Outcome(report, files | {REPORT: report.model_dump_json(indent=2).encode()})

    def examine(self, job: Job, journal: Journal) -> Findings:
        study = take_in(job, journal).without(job.without)
        doubtful_scans = bool(journal.warnings)
        reference = read_mask(job.reference, job, study) if job.reference else None
        if job.mask:
            prediction = Prediction(read_mask(job.mask, job, study))
        else:
            prediction = self.predictor.predict(study, journal)
            if doubtful_scans:  # the network can be sure of a mask from the wrong scans
                prediction = replace(prediction, needs_review=True)
        with journal.stage(Stage.MEASURING):
            report = self._report(job, study, prediction, reference, journal)
        return Findings(study, prediction.segmentation, reference, prediction.probabilities, report)

    def _report(
        self,
        job: Job,
        study: Study,
        prediction: Prediction,
        reference: Segmentation | None,
        journal: Journal,
    ) -> Report:
        segmentation = prediction.segmentation
        not_assessed = [region for region in Region if region not in segmentation.regions]
        warnings = [
            *(f"The study has no {s.display_name}." for s in MriSequence if s not in study.scans),
            *(
                f"{region.display_name} was not assessed: it needs a T1c."
                for region in not_assessed
            ),
            *journal.warnings,
        ]
        if segmentation.box is None:
            warnings.append("No tumour was found.")
        return Report(
            **dict(measure(segmentation, find_midline(study.brains[study.anchor]))),
            model=ModelIdentity(id=self.model.description.id, hash=self.model.hash),
            edited=job.mask is not None,
            sequences={
                sequence: SequenceSource(source=scan.source, reason=scan.reason)
                for sequence, scan in study.scans.items()
            },
            grid=study.anchor,
            had_skull=study.had_skull,
            not_assessed=not_assessed,
            tumour_found=segmentation.box is not None,
            confidence=dict(prediction.confidence),
            needs_review=prediction.needs_review,
            scores=score(segmentation, reference) if reference else None,
            steps=journal.steps,
            warnings=warnings,
        )


def read_mask(file: SourceFile, job: Job, study: Study) -> Segmentation:
    """One of the job's label maps, on the grid of the study's masks."""
    # A data set's description covers its references, not a mask that may be a copy of ours.
    description = decathlon.find_description(job.files) if file is job.reference else None
    mask = read_segmentation(file, job.labels, description)
    anchor = study.scans[study.anchor]
    return on_grid(mask, anchor.image.grid, file.name, anchor.source)


def score_files(
    prediction: SourceFile,
    reference: SourceFile,
    labels: Convention | None = None,
    description: SourceFile | None = None,
) -> dict[Region, Scores]:
    """Score two label maps. `description` is the reference's `dataset.json`, if it has one."""
    predicted = read_segmentation(prediction, labels)
    expected = read_segmentation(reference, labels, description)
    return score(on_grid(predicted, expected.grid, prediction.name, reference.name), expected)
