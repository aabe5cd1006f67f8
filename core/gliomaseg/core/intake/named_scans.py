"""Reading image files whose names alone say which sequence each is."""

import math
from collections.abc import Collection, Mapping

from gliomaseg.contract import (
    DATASET_JSON,
    FlagCode,
    Job,
    MriSequence,
    SourceFile,
    is_hidden,
    is_image_name,
)
from gliomaseg.contract.errors import AmbiguousStudy, MissingSequence, UnsupportedFormat
from gliomaseg.contract.report import remark
from gliomaseg.core import in_threads
from gliomaseg.core.image import Scan
from gliomaseg.core.intake.file_names import (
    HOW_TO_JOIN,
    only_candidate,
    refuse_mixed_cases,
    sort_by_name,
    without_copies,
)
from gliomaseg.core.intake.file_series import file_series
from gliomaseg.core.intake.headers import why_unwanted
from gliomaseg.core.intake.identification import might_be
from gliomaseg.core.intake.scope import name_flags
from gliomaseg.core.intake.unused import is_companion, list_unused
from gliomaseg.core.intake.visits import of_different_visits
from gliomaseg.core.journal import Journal
from gliomaseg.core.read import decathlon, find_description, is_map, read_image, read_volumes
from gliomaseg.core.read.volumes import read_shape

_HOW_TO_NAME = "name the files t1, t1c, t2 and flair, or choose the sequences yourself"
_ANY_SLICES = 1000


def scan_files(job: Job) -> list[SourceFile]:
    """The images that could be scans, and that the user gave no role."""
    return without_copies([file for file in _open_files(job) if is_image_name(file.name)])


def are_plainly_named(job: Job) -> bool:
    """Whether names settle every sequence, so that voxels only have to check them."""
    images = scan_files(job)
    if job.trust_names or _stack(job, images) or _channels(job, images):
        return True
    recognised, unrecognised = sort_by_name(images)
    named = {sequence: files for sequence, files in recognised.items() if sequence not in job.named}
    if unrecognised and len({*named, *job.named}) < len(MriSequence):
        return False
    series = {one.file: one for one in file_series(images, job.files)}
    return all(
        len(files) == 1
        and sequence in might_be(series[files[0]])
        and not why_unwanted(series[files[0]].acquisition, "", _ANY_SLICES)
        for sequence, files in named.items()
    )


def named_files(job: Job) -> dict[MriSequence, SourceFile]:
    """By the job, by nnU-Net's channel numbers, or by name. No file is read but a description."""
    images = scan_files(job)
    if stack := _stack(job, images):
        return dict.fromkeys(filter(None, stack.values()), images[0])
    recognised, unrecognised = sort_by_name(images)
    if channels := _channels(job, images):
        recognised, unrecognised = channels, []
    chosen = {
        sequence: job.named.get(sequence) or only_candidate(sequence, recognised[sequence])
        for sequence in MriSequence
        if sequence in job.named or sequence in recognised
    }
    # A sequence counts as absent only if no file could be it.
    if unrecognised and len(chosen) < len(MriSequence):
        raise AmbiguousStudy(
            f"{unrecognised[0].name} does not say which sequence it is; {_HOW_TO_NAME} "
            "(a 4D file needs its dataset.json)."
        )
    refuse_other_formats(job, set(MriSequence) - set(chosen))
    if not chosen:
        found = f"{job.files[0].name} is not a scan, and no" if job.files else "No"
        raise MissingSequence(
            f"{found} NIfTI, NRRD, MHA or DICOM scans were found; {_HOW_TO_NAME}."
        )
    return chosen


def read_named_scans(job: Job, journal: Journal) -> dict[MriSequence, Scan]:
    """The job's image files as they are, by the sequence that their names or the job give."""
    images = scan_files(job)
    if stack := _stack(job, images):
        scans = _read_stacked(images[0], stack)
        list_unused(job, [images[0].path], scans, journal)
        return scans
    chosen = named_files(job)
    check_one_study(chosen, job, journal)
    journal.flags += name_flags(file.name for file in chosen.values())
    by_channel = _channels(job, images)
    if by_channel:
        for file in set(images) - set(chosen.values()):
            journal.leave_out(file.name, f"its channel in {DATASET_JSON} is none of the four")
    used = [*chosen.values(), *(images if by_channel else ())]
    list_unused(job, (file.path for file in used), chosen, journal)
    loaded, source = (
        in_threads(read_image, chosen.values()),
        DATASET_JSON if by_channel else "file name",
    )
    return {
        sequence: Scan(image, file.name, "given" if sequence in job.named else source)
        for (sequence, file), image in zip(chosen.items(), loaded, strict=True)
    }


def check_one_study(chosen: Mapping[MriSequence, SourceFile], job: Job, journal: Journal) -> None:
    """Files that the user named are only flagged, as naming them is how a refusal is overruled."""
    found = {sequence: file for sequence, file in chosen.items() if sequence not in job.named}
    if pair := of_different_visits(found.values(), found):
        raise AmbiguousStudy(
            f"{pair[0].name} and {pair[1].name} are named like different visits; {HOW_TO_JOIN}."
        )
    refuse_mixed_cases(found.values())
    if pair := of_different_visits(chosen.values(), chosen):
        message = f"{pair[0].name} and {pair[1].name} are named like different visits."
        journal.flags.append(remark(FlagCode.MIXED_VISITS, message))


def refuse_other_formats(job: Job, missing: Collection[MriSequence]) -> None:
    others = (f for f in _open_files(job) if not is_image_name(f.name) and not is_companion(f.name))
    lookalikes, _ = sort_by_name(others if missing else ())
    for sequence in sorted(set(missing) & set(lookalikes)):
        raise UnsupportedFormat(
            f"{lookalikes[sequence][0].name} is named like the {sequence.display_name} but is "
            "not a NIfTI, NRRD or MHA file; convert or remove it.",
            sequence=sequence,
        )


def _open_files(job: Job) -> list[SourceFile]:
    given = {file.path for file in job.roles.values()}
    return [f for f in job.files if not (f.path in given or is_hidden(f.name) or is_map(f.name))]


def _stack(job: Job, images: list[SourceFile]) -> dict[int, MriSequence | None]:
    """The channels of a Decathlon file, if the study is one."""
    description = find_description(job.files)
    if not description or len(images) != 1 or job.named or decathlon.channel_of(images[0].name):
        return {}
    return (
        {}
        if sort_by_name(images)[0] and _is_single(images[0])
        else decathlon.channel_sequences(description)
    )


def _is_single(image: SourceFile) -> bool:
    return math.prod(read_shape(image)[3:]) == 1


def _channels(job: Job, images: list[SourceFile]) -> dict[MriSequence, list[SourceFile]]:
    """nnU-Net's files, one for each channel, if the study is those."""
    places = {file: place for file in images if (place := decathlon.channel_of(file.name))}
    description = find_description(job.files)
    if not (description and places and len(places) == len(images)):
        return {}
    sequences = decathlon.channel_sequences(description)
    channels: dict[MriSequence, list[SourceFile]] = {}
    for file, (_, number) in places.items():
        if sequence := sequences.get(number):
            channels.setdefault(sequence, []).append(file)
    return channels


def _read_stacked(
    file: SourceFile, channels: Mapping[int, MriSequence | None]
) -> dict[MriSequence, Scan]:
    images = read_volumes(file)
    if list(range(len(images))) != sorted(channels):
        raise AmbiguousStudy(
            f"{file.name} holds {len(images)} volumes, but {DATASET_JSON} lists {len(channels)}."
        )
    scans = {
        sequence: Scan(images[index], f"{file.name} (volume {index})", DATASET_JSON)
        for index, sequence in channels.items()
        if sequence
    }
    if len(scans) < len(channels):
        raise AmbiguousStudy(
            f"The channels in {DATASET_JSON} are not distinct ones among T1, T1c, T2 and FLAIR."
        )
    return scans
