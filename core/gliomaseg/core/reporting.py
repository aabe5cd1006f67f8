"""From a study's mask to the findings and their report."""

from collections.abc import Iterator

from gliomaseg.contract import (
    NOTICE,
    Job,
    Measurements,
    MriSequence,
    NoteCode,
    Output,
    Region,
    Remark,
    Report,
)
from gliomaseg.contract.report import REPORT_VERSION, SequenceSource, Volumes, remark
from gliomaseg.core.image import Segmentation, Study
from gliomaseg.core.journal import Journal
from gliomaseg.core.measure import Placement, measure, score
from gliomaseg.core.model import Model, Prediction
from gliomaseg.core.model.confidence import judge
from gliomaseg.core.write import Findings, impression


def findings_of(
    job: Job,
    study: Study,
    prediction: Prediction,
    reference: Segmentation | None,
    placement: Placement | None,
    model: Model,
    journal: Journal,
) -> Findings:
    segmentation = prediction.segmentation
    measured = measure(segmentation, placement)
    volumes = measured["volumes_ml"]
    for region, ml in prediction.outside_ml.items():
        volumes[region] = round((volumes[region] or 0) + ml, 3)
    notes = [
        *_absences(study, volumes, job, model),
        *_label_notes(measured, reference, job),
        *journal.notes,
    ]
    confidence, absence = judge(prediction.evidence, model.description.decision)
    series = study.series
    report = Report(
        **measured,
        format_version=REPORT_VERSION,
        notice=NOTICE,
        impression="",
        study_date=series.study_date if series else None,
        scanner=series.scanner if series else None,
        identifiers=series.identifiers if series and Output.IDENTIFIERS in job.outputs else None,
        midline_shift_mm=placement.midline_shift_mm if placement else None,
        to_mni=placement.to_mni.round(6).tolist() if placement else None,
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
        grid=study.anchor if study.scans else "",
        affine=segmentation.grid.affine.tolist(),
        slice_numbers=series.stack.numbers if series else None,
        had_skull=study.had_skull,
        not_assessed=[region for region in Region if region not in segmentation.regions],
        tumour_found=segmentation.box is not None or bool(prediction.outside_ml),
        confidence={str(region): dice for region, dice in confidence.items() if volumes[region]},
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
        job.feature_settings,
    )


def _absences(study: Study, volumes: Volumes, job: Job, model: Model) -> Iterator[Remark]:
    for sequence in MriSequence:
        if study.scans and sequence not in study.scans:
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
