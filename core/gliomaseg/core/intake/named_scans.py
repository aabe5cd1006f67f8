"""Reading the scans of a study that comes as image files."""

from gliomaseg.contract import FlagCode, Job, MriSequence, SourceFile, is_hidden, is_image_name
from gliomaseg.contract.errors import AmbiguousStudy, MissingSequence, UnsupportedFormat
from gliomaseg.contract.names import DETACHED_VOXEL_SUFFIXES
from gliomaseg.contract.report import remark
from gliomaseg.core import in_threads
from gliomaseg.core.image import Scan
from gliomaseg.core.intake.file_names import only_candidate, refuse_mixed_cases, sort_by_name
from gliomaseg.core.intake.scope import name_flags
from gliomaseg.core.intake.unused import list_unused
from gliomaseg.core.intake.visits import of_different_visits
from gliomaseg.core.journal import Journal
from gliomaseg.core.read import decathlon, find_description, is_map, read_image, read_volumes

# BIDS side-cars, and the voxels of detached headers, share their image's name.
_COMPANION_SUFFIXES = (".json", *DETACHED_VOXEL_SUFFIXES)
_HOW_TO_NAME = "name the files t1, t1c, t2 and flair, or use --t1, --t1c, --t2 and --flair"


def read_named_scans(job: Job, journal: Journal) -> dict[MriSequence, Scan]:
    """The job's image files as they are, by the sequence that their names or the job give."""
    visible = [file for file in job.files if not is_hidden(file.name) and not is_map(file.name)]
    given = {file.path for file in job.roles.values()}
    visible = [file for file in visible if file.path not in given]
    images = [file for file in visible if is_image_name(file.name)]
    description = find_description(visible)
    if description and len(images) == 1 and not job.named:
        scans = _read_stacked(images[0], description)
        list_unused(job, [images[0].path], scans, journal)
        return scans

    recognised, unrecognised = sort_by_name(images)
    chosen = {
        sequence: job.named.get(sequence) or only_candidate(sequence, recognised[sequence])
        for sequence in MriSequence
        if sequence in job.named or sequence in recognised
    }
    if len(chosen) < len(MriSequence):
        _refuse_overlooked(visible, unrecognised, set(MriSequence) - set(chosen))
    if not chosen:
        found = f"{job.files[0].name} is not a scan, and no" if job.files else "No"
        raise MissingSequence(
            f"{found} NIfTI, NRRD, MHA or DICOM scans were found; {_HOW_TO_NAME}."
        )
    _check_one_study(chosen, job, journal)
    journal.flags += name_flags(file.name for file in chosen.values())
    list_unused(job, (file.path for file in chosen.values()), chosen, journal)
    loaded = in_threads(read_image, chosen.values())
    return {
        sequence: Scan(image, file.name, "given" if sequence in job.named else "file name")
        for (sequence, file), image in zip(chosen.items(), loaded, strict=True)
    }


def _check_one_study(chosen: dict[MriSequence, SourceFile], job: Job, journal: Journal) -> None:
    """Files that the user named are only flagged, as naming them is how a refusal is overruled."""
    found = {sequence: file for sequence, file in chosen.items() if sequence not in job.named}
    if pair := of_different_visits(found):
        raise AmbiguousStudy(
            f"{pair[0].name} and {pair[1].name} are named like different visits; if they are one "
            "study, give the files with --t1, --t1c, --t2 and --flair."
        )
    refuse_mixed_cases(found.values())
    if pair := of_different_visits(chosen):
        message = f"{pair[0].name} and {pair[1].name} are named like different visits."
        journal.flags.append(remark(FlagCode.MIXED_VISITS, message))


def _refuse_overlooked(
    files: list[SourceFile], unrecognised: list[SourceFile], missing: set[MriSequence]
) -> None:
    """A sequence counts as absent only if no file could be it."""
    if unrecognised:
        raise AmbiguousStudy(
            f"{unrecognised[0].name} does not say which sequence it is; {_HOW_TO_NAME} "
            "(a 4D file needs its dataset.json)."
        )
    lookalikes, _ = sort_by_name(
        file for file in files if not file.name.lower().endswith(_COMPANION_SUFFIXES)
    )
    for sequence in sorted(missing & set(lookalikes)):
        raise UnsupportedFormat(
            f"{lookalikes[sequence][0].name} is named like the {sequence.display_name} but is "
            "not a NIfTI, NRRD or MHA file; convert or remove it.",
            sequence=sequence,
        )


def _read_stacked(file: SourceFile, description: SourceFile) -> dict[MriSequence, Scan]:
    sequences = decathlon.channel_sequences(description)
    images = read_volumes(file)
    if len(images) != len(sequences):
        raise AmbiguousStudy(
            f"{file.name} holds {len(images)} volumes, but {description.name} lists "
            f"{len(sequences)}."
        )
    return {
        sequence: Scan(image, f"{file.name} (volume {index})", description.name)
        for index, (sequence, image) in enumerate(zip(sequences, images, strict=True))
    }
