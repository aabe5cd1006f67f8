"""Reading the scans of a study that comes as DICOM series."""

import math
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress

from gliomaseg.contract import FlagCode, InvalidInput, Job, MriSequence, Stage
from gliomaseg.contract.errors import AmbiguousStudy, NotBrainMri, OverLimit
from gliomaseg.contract.limits import MAX_VOXELS
from gliomaseg.contract.report import SeriesName, remark
from gliomaseg.core.image import Scan
from gliomaseg.core.image.study import require_t2_or_flair
from gliomaseg.core.intake.brain import WHOLE_BRAIN, Brain, find_brain, likeliest_sequence
from gliomaseg.core.intake.choice import SURE, Candidate, Identification, choose, identify
from gliomaseg.core.intake.headers import described_as, header_evidence, is_derived, why_unwanted
from gliomaseg.core.intake.named_scans import read_named_scans
from gliomaseg.core.intake.scope import series_flags
from gliomaseg.core.intake.unused import list_unused
from gliomaseg.core.journal import Journal
from gliomaseg.core.model.head_views import OTHER
from gliomaseg.core.read.dicom import Series, find_series

MAX_CANDIDATES = 24
_MOST_LISTED = 16  # series in one message
_HOW_TO_CHOOSE = "choose with --series, such as --series t1c=5"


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
            scans = read_named_scans(job, journal)
            require_t2_or_flair(scans)
            return scans, {}
        scans = read_named_scans(Job(named=job.named), journal) if job.named else {}
        chosen, rest = _read_chosen(found, job.series, journal)
    scans |= chosen
    brains = {}
    wanted = set(MriSequence) - set(scans)
    for sequence, (scan, brain) in _find_sequences(rest, wanted, journal).items():
        scans[sequence], brains[sequence] = scan, brain
    seen = [f"{scan.source} is the {name.display_name}" for name, scan in scans.items()]
    seen += [f"left out {s['source']}: {s['reason']}" for s in journal.left_out[:_MOST_LISTED]]
    require_t2_or_flair(scans, seen)
    taken = [scan.series for scan in scans.values() if scan.series]
    journal.flags += series_flags(taken)
    if (count := len({series.study_uid for series in taken})) > 1:
        journal.steps.append(f"Joined {count} DICOM studies of one patient and one day.")
    list_unused(job, (path for series in found for path in series.files), scans, journal)
    return {sequence: scans[sequence] for sequence in MriSequence if sequence in scans}, brains


def _read_chosen(
    found: Sequence[Series], choices: Mapping[MriSequence, str], journal: Journal
) -> tuple[dict[MriSequence, Scan], list[Series]]:
    """The series that the user chose by number or UID, and the rest."""
    scans, rest = {}, list(found)
    for sequence, choice in choices.items():
        matches = [
            series
            for series in found
            if choice.strip() in (str(series.number), series.uid, series.id)
        ]
        if not matches:
            names = ", ".join(series.name for series in found[:_MOST_LISTED]) or "no DICOM images"
            raise InvalidInput(f"The study has no series {choice}; it has {names}.")
        if len(matches) > 1:
            ids = " or ".join(series.id for series in matches[:_MOST_LISTED])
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


def _find_sequences(
    found: Sequence[Series], wanted: Collection[MriSequence], journal: Journal
) -> dict[MriSequence, tuple[Scan, Brain]]:
    """The best series for each wanted sequence that has one. The journal says why not the rest."""
    if not wanted:
        for series in found:
            journal.leave_out(series.name, "all four sequences were given")
        return {}
    candidates, failures = _examine(_usable(found, journal), journal)
    identified = identify(candidates)
    taken = {}
    for sequence in MriSequence:
        rivals = [one for one in identified if one.sequence == sequence]
        if sequence not in wanted:
            for rival in rivals:
                journal.leave_out(
                    rival.candidate.series.name, f"the {sequence.display_name} was given"
                )
        elif rivals:
            taken[sequence] = _take(rivals, identified, journal)

    plain = [i.candidate.series.name for i in identified if i.sequence == MriSequence.T1]
    if len(plain) > 1 and MriSequence.T1C in set(wanted) - set(taken):
        message = f"No contrast shows in {' or '.join(plain)}; if one had it, {_HOW_TO_CHOOSE}."
        journal.flags.append(remark(FlagCode.SEQUENCE_IN_DOUBT, message, sequence=MriSequence.T1C))

    for series, error in failures.items():
        _pass_over(series, error, set(wanted) - set(taken), journal)
    return taken


def _pass_over(
    series: Series, error: InvalidInput, missing: set[MriSequence], journal: Journal
) -> None:
    """An unusable series is flagged if it could be a missing sequence."""
    if kind := described_as(series.description):
        journal.leave_out(series.name, f"it is {kind}")
        return
    could_be = [sequence for sequence in MriSequence if sequence in missing & _might_be(series)]
    is_named = len(_might_be(series)) <= 2
    # Damage can be mended by sending the series again, which a doubt about its voxels cannot.
    if could_be and is_named and not isinstance(error, NotBrainMri):
        raise error
    journal.leave_out(series.name, str(error).removesuffix("."))
    if could_be:
        names = " or ".join(sequence.display_name for sequence in could_be)
        message = f"{series.name} was left out, and could be the missing {names}. {error}"
        only = could_be[0] if len(could_be) == 1 else None
        journal.flags.append(remark(FlagCode.SEQUENCE_LEFT_OUT, message, sequence=only))


def _usable(found: Sequence[Series], journal: Journal) -> list[Series]:
    reasons = {s: why_unwanted(s.acquisition, s.description, s.frame_count) for s in found}
    originals = [_might_be(s) for s in found if not reasons[s] and not is_derived(s.acquisition)]
    for series in found:
        # Converters mark whole studies as derived, and some archives keep only a scan's reformat.
        kinds = _might_be(series)
        stands_in = not originals or (len(kinds) <= 2 and originals.count(kinds) < len(kinds))
        if is_derived(series.acquisition) and not stands_in:
            reasons[series] = reasons[series] or "it is derived"
        if reason := reasons[series]:
            journal.leave_out(series.name, reason)
    usable = [series for series in found if not reasons[series]]
    voxels = 0
    for series in usable:
        with suppress(InvalidInput):  # reported when it is read
            voxels += math.prod(series.grid.shape)
    if len(usable) > MAX_CANDIDATES or voxels > 4 * MAX_VOXELS:
        raise OverLimit(
            f"The study has {len(usable)} anatomical series of {voxels:,} voxels in all, and the "
            f"limits are {MAX_CANDIDATES} and {4 * MAX_VOXELS:,}; leave some out."
        )
    return usable


def _examine(
    usable: Sequence[Series], journal: Journal
) -> tuple[list[Candidate], dict[Series, InvalidInput]]:
    candidates, failures = [], {}
    for series in usable:
        try:
            with journal.stage(Stage.READING):
                scan = Scan(series.read(), series.name, "")
            brain = find_brain(scan, journal)
            if brain.evidence[OTHER] > brain.evidence[likeliest_sequence(brain.evidence)]:
                raise NotBrainMri(f"{series.name} looks like none of the four sequences.")
        except InvalidInput as error:
            failures[series] = error
        else:
            hints = header_evidence(series.acquisition, series.description)
            candidates.append(Candidate(series, brain, hints, described_as(series.description)))
    # What is described as another kind counts only if it shows the whole brain, as it claims to.
    most = max((candidate.brain.millilitres for candidate in candidates), default=0)
    for candidate in [one for one in candidates if one.described_as]:
        seen, series = likeliest_sequence(candidate.brain.evidence), candidate.series
        if candidate.brain.millilitres < WHOLE_BRAIN * most or seen not in _might_be(series):
            journal.leave_out(series.name, f"it is {candidate.described_as}")
            candidates.remove(candidate)
    return candidates, failures


def _take(
    rivals: Sequence[Identification], identified: Sequence[Identification], journal: Journal
) -> tuple[Scan, Brain]:
    best, beaten = choose(rivals)
    series, brain = best.candidate.series, best.candidate.brain
    name, rival = best.sequence.display_name, best.rival.display_name
    for other in beaten:
        if other.study_uid != series.study_uid:  # such as before and during surgery
            raise AmbiguousStudy(
                f"The files hold 2 studies that each have a {name}, {series.name} and "
                f"{other.name}; give one study at a time, or {_HOW_TO_CHOOSE}.",
                sequence=best.sequence,
            )
    # A T1 that may have had contrast changes little, if the study has a T1c anyway.
    has_t1c = any(one.sequence is MriSequence.T1C for one in identified)
    is_harmless = has_t1c and (best.sequence, best.rival) == (MriSequence.T1, MriSequence.T1C)
    doubts = [f"may be a {rival}"] if best.margin < SURE and not is_harmless else []
    doubts += [f"is described as {kind}"] if (kind := best.candidate.described_as) else []
    for doubt in doubts:
        message = f"{series.name} was taken as the {name} but {doubt}."
        journal.flags.append(remark(FlagCode.SEQUENCE_IN_DOUBT, message, sequence=best.sequence))
    reason = f"identified by {best.grounds}"
    for other, merit in beaten.items():
        journal.leave_out(other.name, f"it is also a {name}, and {series.name} {merit}")
        reason += f"; preferred to {other.name} because it {merit}"
    journal.steps += series.notes
    return Scan(brain.image, series.name, reason, series), brain


def _might_be(series: Series) -> set[MriSequence]:
    hints = header_evidence(series.acquisition, series.description)
    best = max(hints.get(sequence, 0) for sequence in MriSequence)
    return {sequence for sequence in MriSequence if hints.get(sequence, 0) == best}
