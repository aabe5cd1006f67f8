"""Reading the scans of a study that comes as image files, however they are named."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import PurePosixPath

from gliomaseg.contract import FlagCode, Job, MriSequence, Stage
from gliomaseg.contract.errors import AmbiguousStudy
from gliomaseg.contract.report import remark
from gliomaseg.core.image import Scan
from gliomaseg.core.image.study import require_t2_or_flair
from gliomaseg.core.intake.brain import Brain
from gliomaseg.core.intake.choice import Identification
from gliomaseg.core.intake.file_names import HOW_TO_JOIN, refuse_mixed_cases
from gliomaseg.core.intake.file_series import FileSeries, file_series
from gliomaseg.core.intake.identification import find_sequences, might_be, require_enough
from gliomaseg.core.intake.named_scans import (
    are_plainly_named,
    check_one_study,
    read_named_scans,
    refuse_other_formats,
    scan_files,
)
from gliomaseg.core.intake.scope import name_flags
from gliomaseg.core.intake.unused import list_unused
from gliomaseg.core.intake.visits import names_a_visit, of_different_visits
from gliomaseg.core.journal import Journal


def read_file_scans(
    job: Job, journal: Journal
) -> tuple[dict[MriSequence, Scan], dict[MriSequence, Brain]]:
    """The scans, and the brains of those that had to be identified."""
    if are_plainly_named(job):
        with journal.stage(Stage.READING):
            scans = read_named_scans(job, journal)
        require_t2_or_flair(scans)
        return scans, {}

    with journal.stage(Stage.READING):
        scans = read_named_scans(Job(named=job.named), Journal()) if job.named else {}
    series = {one.name: one for one in file_series(scan_files(job), job.files)}
    found = find_sequences(list(series.values()), set(MriSequence) - set(scans), journal)
    _refuse_several_studies(
        [one for one in found.identified if one.sequence in found.taken], series
    )
    chosen = dict(job.named)
    for sequence, taken in found.taken.items():
        source = series[taken.series.name]
        chosen[sequence] = source.file
        reason = taken.reason.replace(
            "its headers", "its sidecar" if source.has_sidecar else "its name"
        )
        scans[sequence] = Scan(taken.brain.image, source.name, reason)
        if sequence not in might_be(source):
            message = f"{source.name} was taken as the {sequence.display_name}, against its name."
            journal.flags.append(remark(FlagCode.SEQUENCE_IN_DOUBT, message, sequence=sequence))
    refuse_other_formats(job, set(MriSequence) - set(scans))
    require_enough(scans, journal)
    check_one_study(chosen, job, journal)
    journal.flags += name_flags(file.name for file in chosen.values())
    list_unused(job, (one.file.path for one in series.values()), scans, journal)
    brains = {sequence: taken.brain for sequence, taken in found.taken.items()}
    return {sequence: scans[sequence] for sequence in MriSequence if sequence in scans}, brains


def _refuse_several_studies(
    identified: Sequence[Identification], series: dict[str, FileSeries]
) -> None:
    """Of two runs the better is taken, which must never choose between patients or visits."""
    sequences = {series[one.candidate.series.name]: one.sequence for one in identified}
    files = [one.file for one in sequences]
    refuse_mixed_cases(files)
    days = {one.day: one.file for one in sequences if one.day}
    folders = defaultdict(list)
    for file in files:
        folders[PurePosixPath(file.name).parent].append(file)
    filled = [inside[0] for inside in folders.values() if len(inside) > 1]
    pair = of_different_visits(files) or (list(days.values())[:2] if len(days) > 1 else None)
    counts = Counter(sequences.values())
    are_tied = all(one.has_sidecar or names_a_visit(one.name) for one in sequences)
    if not pair and counts and min(counts.values()) > 1 and (len(filled) > 1 or not are_tied):
        first = next(iter(counts))
        pair = [one.file for one, sequence in sequences.items() if sequence is first][:2]
    if pair:
        raise AmbiguousStudy(
            f"{pair[0].name} and {pair[1].name} could be of different studies; give one study at "
            f"a time or, {HOW_TO_JOIN}."
        )
