"""The steps of intake, in order."""

from dataclasses import replace

from gliomaseg.contract import Job, MriSequence, Stage, is_hidden, is_image_name
from gliomaseg.contract.errors import NotBrainMri
from gliomaseg.core.image import Scan, Study
from gliomaseg.core.image.study import anchor_of, has_t2_or_flair, require_t2_or_flair
from gliomaseg.core.intake import guards
from gliomaseg.core.intake.agreement import DetailSample, all_aligned
from gliomaseg.core.intake.brain import Brain, best_placed, find_brain
from gliomaseg.core.intake.coverage import coverage_flags, gap_flags
from gliomaseg.core.intake.file_names import sort_by_name
from gliomaseg.core.intake.file_scans import read_file_scans
from gliomaseg.core.intake.named_scans import are_plainly_named, check_one_study, named_files
from gliomaseg.core.intake.placement import is_square_to, placement_flags
from gliomaseg.core.journal import Journal
from gliomaseg.core.read import is_dicom, is_map


def take_in(job: Job, journal: Journal) -> Study:
    """The job's study, with its sequences known, stripped and aligned.

    Images that are already stripped and aligned are only checked, on sparse samples.

    Args:
        job: With its zips already `expanded`.
        journal: Gets the steps taken, and a flag for each doubt about the scans.

    Raises:
        InvalidInput: The study is refused; the error's class says why.
    """
    scans, brains = _read(job, journal)
    given = [sequence for sequence in scans if sequence not in brains]
    found = journal.side_by_side(Stage.IDENTIFYING, _brain_or_fault, [scans[s] for s in given])
    for sequence, brain in zip(given, found, strict=True):
        if isinstance(brain, Brain):
            brains[sequence] = brain
        else:
            guards.do_without(sequence, brain, scans, journal)

    axes = scans[anchor_of(scans)].image.grid.affine
    images = {sequence: scan.image.oriented_like(axes) for sequence, scan in scans.items()}
    details = {sequence: DetailSample(image) for sequence, image in images.items()}
    guards.refuse_duplicates(scans, images, details)
    evidence = {sequence: brains[sequence].evidence for sequence in given if sequence in scans}
    guards.check_names(scans, evidence, given if job.trust_names else job.series, journal)
    brains = {sequence: brains[sequence] for sequence in scans}

    grid, space = scans[anchor_of(scans)].image.grid, best_placed(brains.values()).sighting
    if (
        not any(brain.had_skull for brain in brains.values())
        and all(images[sequence].grid.matches(grid) for sequence in scans)
        and is_square_to(grid, space.pose)
        and all_aligned([details[sequence] for sequence in scans])
    ):
        prepared = {sequence: images[sequence] for sequence in scans}
        study = Study(scans, prepared, to_standard=space.to_standard, pose=space.pose)
    else:
        study = _strip_and_align(scans, brains, journal)
        details = {sequence: DetailSample(image) for sequence, image in study.brains.items()}
        guards.refuse_duplicates(study.scans, study.brains, details)
    journal.flags += [
        *placement_flags(study),
        *gap_flags(study.scans),
        *coverage_flags(study.scans, brains, details),
    ]
    return replace(study, edges={sequence: brains[sequence].edges for sequence in study.scans})


def preview(job: Job) -> dict[MriSequence, str]:
    """What `take_in` would take for each sequence. Voxels are read only if names do not say.

    Raises:
        InvalidInput: The study would be refused, as far as that shows by then.
    """
    if not (job.series or _is_dicom_study(job)) and are_plainly_named(job):
        check_one_study(files := named_files(job), job, Journal())
        require_t2_or_flair(files)
        return {sequence: file.name for sequence, file in files.items()}
    return {sequence: scan.source for sequence, scan in _read(job, Journal())[0].items()}


def _read(job: Job, journal: Journal) -> tuple[dict[MriSequence, Scan], dict[MriSequence, Brain]]:
    """The scans, and the brains of those that had to be identified."""
    if job.series or _is_dicom_study(job):
        from gliomaseg.core.intake.dicom_scans import read_dicom_scans  # loads pydicom

        return read_dicom_scans(job, journal)
    return read_file_scans(job, journal)


def _brain_or_fault(scan: Scan, journal: Journal) -> Brain | NotBrainMri:
    try:
        return find_brain(scan, journal)
    except NotBrainMri as error:
        return error


def _is_dicom_study(job: Job) -> bool:
    """Whether there is DICOM, and no usable study of image files beside it."""
    visible = [file for file in job.files if not is_hidden(file.name)]
    named, _ = sort_by_name(f for f in visible if is_image_name(f.name) and not is_map(f.name))
    return not has_t2_or_flair(named) and any(map(is_dicom, visible))


def _strip_and_align(
    scans: dict[MriSequence, Scan], brains: dict[MriSequence, Brain], journal: Journal
) -> Study:
    journal.steps += [
        f"Found {brain.millilitres:,.0f} ml of brain inside the {sequence.display_name}'s skull."
        for sequence, brain in brains.items()
        if brain.had_skull
    ]
    with journal.stage(Stage.ALIGNING):
        from gliomaseg.core.intake.alignment import align  # loads SimpleITK

        return align(scans, brains, journal)
