"""Reading the scans of a study that comes as DICOM series."""

from collections.abc import Mapping, Sequence

from gliomaseg.contract import InvalidInput, Job, MriSequence, Stage
from gliomaseg.contract.errors import AmbiguousStudy, NotBrainMri
from gliomaseg.contract.job import NO_SERIES
from gliomaseg.contract.report import SeriesName
from gliomaseg.core.image import Scan
from gliomaseg.core.intake.brain import Brain
from gliomaseg.core.intake.file_scans import read_file_scans
from gliomaseg.core.intake.identification import MOST_LISTED, find_sequences, require_enough
from gliomaseg.core.intake.named_scans import read_named_scans
from gliomaseg.core.intake.scope import series_flags
from gliomaseg.core.intake.unused import list_unused
from gliomaseg.core.journal import Journal
from gliomaseg.core.read.dicom import Series, find_series


def read_dicom_scans(
    job: Job, journal: Journal
) -> tuple[dict[MriSequence, Scan], dict[MriSequence, Brain]]:
    """The scans, and the brains of those that were identified rather than given by the user."""
    if both := sorted(set(job.series) & set(job.named)):
        raise InvalidInput(f"The {both[0].display_name} was given as both a file and a series.")
    with journal.stage(Stage.READING):
        found = find_series(job.files)
        journal.series = [SeriesName(id=series.id, name=series.name) for series in found]
    # Such as a folder of image files that also holds earlier DICOM results.
    if not found and not job.series:
        return read_file_scans(job, journal)
    with journal.stage(Stage.READING):
        scans = read_named_scans(Job(named=job.named), journal) if job.named else {}
        chosen, rest = _read_chosen(found, job.series, journal)
    scans |= chosen
    brains = {}
    wanted = set(MriSequence) - set(scans) - set(job.series)
    for sequence, taken in find_sequences(rest, wanted, journal).taken.items():
        series = next(one for one in rest if one is taken.series)
        scans[sequence] = Scan(taken.brain.image, series.name, taken.reason, series)
        brains[sequence] = taken.brain
    require_enough(scans, journal)
    used = [scan.series for scan in scans.values() if scan.series]
    journal.flags += series_flags(used)
    if (count := len({series.study_uid for series in used})) > 1:
        journal.steps.append(f"Joined {count} DICOM studies of one patient and one day.")
    list_unused(job, (path for series in found for path in series.files), scans, journal)
    return {sequence: scans[sequence] for sequence in MriSequence if sequence in scans}, brains


def _read_chosen(
    found: Sequence[Series], choices: Mapping[MriSequence, str], journal: Journal
) -> tuple[dict[MriSequence, Scan], list[Series]]:
    """The series that the user chose by number or UID, and the rest."""
    scans, rest = {}, list(found)
    for sequence, choice in choices.items():
        if choice == NO_SERIES:
            continue
        matches = [
            series
            for series in found
            if choice.strip() in (str(series.number), series.uid, series.id)
        ]
        if not matches:
            names = ", ".join(series.name for series in found[:MOST_LISTED]) or "no DICOM images"
            raise InvalidInput(f"The study has no series {choice}; it has {names}.")
        if len(matches) > 1:
            ids = " or ".join(series.id for series in matches[:MOST_LISTED])
            raise AmbiguousStudy(f"Several series go by {choice}; choose {ids}.")
        (series,) = matches
        if series not in rest:
            raise InvalidInput(f"{series.name} was chosen for two sequences.")
        if series.acquisition.modality not in ("MR", ""):
            raise NotBrainMri(f"{series.name} is not an MRI.", sequence=sequence)
        rest.remove(series)
        scans[sequence] = Scan(series.read(), series.name, "chosen", series)
        journal.steps += series.notes
    return scans, rest
