"""Accounting for the files that were given and not used."""

from collections.abc import Collection, Iterable
from pathlib import Path

from gliomaseg.contract import (
    FlagCode,
    Job,
    MriSequence,
    SourceFile,
    is_hidden,
    is_image_name,
)
from gliomaseg.contract.names import DETACHED_VOXEL_SUFFIXES
from gliomaseg.contract.report import remark
from gliomaseg.core.journal import Journal
from gliomaseg.core.read import is_dicom, is_map, mr_study_of
from gliomaseg.core.read.names import sequence_of_file

_MOST_LISTED = 50


def list_unused(
    job: Job, used: Iterable[Path], found: Collection[MriSequence], journal: Journal
) -> None:
    """List the job's other files, and flag one that could be a sequence that was not `found`."""
    known = {*used, *(file.path for file in job.roles.values())}
    files = [
        file
        for file in job.files
        if file.path not in known and not is_hidden(file.name) and not is_companion(file.name)
    ]
    files.sort(key=lambda file: not is_image_name(file.name))
    for file in files[:_MOST_LISTED]:
        journal.leave_out(file.name, _reason(file, found))
    if rest := files[_MOST_LISTED:]:
        journal.leave_out(f"{len(rest):,} more files", f"the first is {rest[0].name}")

    missing = set(MriSequence) - set(found)
    is_dicom_study = bool(journal.series)
    for file in files if missing else ():
        named = sequence_of_file(file.name)
        if (_is_scan(file) and named not in found) or (
            not is_dicom_study and mr_study_of(file) is not None
        ):
            names = " or ".join(s.display_name for s in MriSequence if s in missing)
            message = f"{file.name} was not used, and could be the missing {names}."
            journal.flags.append(remark(FlagCode.INPUT_UNUSED, message))
            return


def is_companion(name: str) -> bool:
    """Sidecars, descriptions and the voxels of detached headers go with an image."""
    return name.lower().endswith((".json", ".bval", ".bvec", *DETACHED_VOXEL_SUFFIXES))


def _is_scan(file: SourceFile) -> bool:
    return is_image_name(file.name) and not is_map(file.name)


def _reason(file: SourceFile, found: Collection[MriSequence]) -> str:
    if is_dicom(file):
        return "it is DICOM, but of no series that was read"
    if not is_image_name(file.name):
        return "it is not an image"
    if is_map(file.name):
        return "it is named like a mask or a map"
    if (named := sequence_of_file(file.name)) and named in found:
        return f"another was taken as the {named.display_name}"
    return "it was not taken for any of the four sequences"
