"""Finding the four sequences among a study's series or files, by their headers and voxels."""

import math
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from gliomaseg.contract import FlagCode, InvalidInput, MriSequence, Stage
from gliomaseg.contract.errors import AmbiguousStudy, NotBrainMri, OverLimit
from gliomaseg.contract.limits import MAX_VOXELS
from gliomaseg.contract.report import remark
from gliomaseg.core.image import Scan
from gliomaseg.core.image.study import require_t2_or_flair
from gliomaseg.core.intake.brain import WHOLE_BRAIN, Brain, find_brain, likeliest_sequence
from gliomaseg.core.intake.choice import (
    COARSEST_PIXEL_MM,
    SURE,
    AnySeries,
    Candidate,
    Identification,
    choose,
    identify,
)
from gliomaseg.core.intake.headers import described_as, header_evidence, is_derived, why_unwanted
from gliomaseg.core.journal import Journal
from gliomaseg.core.model.head_views import OTHER

MAX_CANDIDATES = 24
MOST_LISTED = 16  # series in one message
_MUCH_COARSER = 1.5
_HOW_TO_CHOOSE = "choose the sequences yourself"


class Taken(NamedTuple):
    series: AnySeries
    brain: Brain
    reason: str


class Found(NamedTuple):
    taken: dict[MriSequence, Taken]
    identified: list[Identification]  # those that were passed over too


def require_enough(scans: Mapping[MriSequence, Scan], journal: Journal) -> None:
    seen = [f"{scan.source} is the {name.display_name}" for name, scan in scans.items()]
    seen += [f"left out {s['source']}: {s['reason']}" for s in journal.left_out[:MOST_LISTED]]
    require_t2_or_flair(scans, seen)


def find_sequences(
    found: Sequence[AnySeries], wanted: Collection[MriSequence], journal: Journal
) -> Found:
    """The best series for each wanted sequence that has one. The journal says why not the rest."""
    if not wanted:
        for series in found:
            journal.leave_out(series.name, "all four sequences were given")
        return Found({}, [])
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
    return Found(taken, identified)


def _pass_over(
    series: AnySeries, error: InvalidInput, missing: set[MriSequence], journal: Journal
) -> None:
    """An unusable series is flagged if it could be a missing sequence."""
    if kind := described_as(series.description):
        journal.leave_out(series.name, f"it is {kind}")
        return
    could_be = [sequence for sequence in MriSequence if sequence in missing & might_be(series)]
    is_named = len(might_be(series)) <= 2
    # Damage can be mended by sending the series again, which a doubt about its voxels cannot.
    if could_be and is_named and not isinstance(error, NotBrainMri):
        raise error
    journal.leave_out(series.name, str(error).removesuffix("."))
    if could_be:
        names = " or ".join(sequence.display_name for sequence in could_be)
        message = f"{series.name} was left out, and could be the missing {names}. {error}"
        only = could_be[0] if len(could_be) == 1 else None
        journal.flags.append(remark(FlagCode.SEQUENCE_LEFT_OUT, message, sequence=only))


def _usable(found: Sequence[AnySeries], journal: Journal) -> list[AnySeries]:
    reasons = {series: _why_unwanted(series) for series in found}
    originals = [might_be(s) for s in found if not reasons[s] and not is_derived(s.acquisition)]
    for series in found:
        # Converters mark whole studies as derived, and some archives keep only a scan's reformat.
        kinds = might_be(series)
        stands_in = not originals or (len(kinds) <= 2 and originals.count(kinds) < len(kinds))
        if is_derived(series.acquisition) and not stands_in:
            reasons[series] = reasons[series] or "it is derived"
        if reason := reasons[series]:
            journal.leave_out(series.name, reason)
    usable = [series for series in found if not reasons[series]]
    voxels = 0
    for series in usable:
        with suppress(InvalidInput):  # reported when it is read
            voxels += math.prod(series.shape[:3])
    if len(usable) > MAX_CANDIDATES or voxels > 4 * MAX_VOXELS:
        raise OverLimit(
            f"The study has {len(usable)} anatomical series of {voxels:,} voxels in all, and the "
            f"limits are {MAX_CANDIDATES} and {4 * MAX_VOXELS:,}; leave some out."
        )
    return usable


def _why_unwanted(series: AnySeries) -> str | None:
    if reason := why_unwanted(series.acquisition, series.description, series.frame_count):
        return reason
    with suppress(InvalidInput):  # reported when it is read
        if (volumes := math.prod(series.shape[3:])) > 1 and len(might_be(series)) > 2:
            return f"it holds {volumes} volumes, and a 4D study needs its dataset.json"
    return None


def _examine(
    usable: Sequence[AnySeries], journal: Journal
) -> tuple[list[Candidate], dict[AnySeries, InvalidInput]]:
    def examined(series: AnySeries, journal: Journal) -> Candidate | InvalidInput:
        try:
            with journal.stage(Stage.READING):
                scan = Scan(series.read(), series.name, "")
            brain = find_brain(scan, journal)
        except InvalidInput as error:
            return error
        if brain.evidence[OTHER] > brain.evidence[likeliest_sequence(brain.evidence)]:
            return NotBrainMri(f"{series.name} looks like none of the four sequences.")
        hints = header_evidence(series.acquisition, series.description)
        return Candidate(series, brain, hints, described_as(series.description))

    found = dict(zip(usable, journal.side_by_side(Stage.READING, examined, usable), strict=True))
    candidates = [one for one in found.values() if isinstance(one, Candidate)]
    failures = {series: one for series, one in found.items() if isinstance(one, InvalidInput)}
    # What is described as another kind counts only if it shows the whole brain, as it claims to.
    most = max((candidate.brain.millilitres for candidate in candidates), default=0)
    for candidate in [one for one in candidates if one.described_as]:
        seen, series = likeliest_sequence(candidate.brain.evidence), candidate.series
        if candidate.brain.millilitres < WHOLE_BRAIN * most or seen not in might_be(series):
            journal.leave_out(series.name, f"it is {candidate.described_as}")
            candidates.remove(candidate)
    return candidates, failures


def _take(
    rivals: Sequence[Identification], identified: Sequence[Identification], journal: Journal
) -> Taken:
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
    pixels = {one: sorted(one.candidate.brain.image.grid.spacing)[1] for one in identified}
    if best.sequence is MriSequence.T2 and not best.candidate.hints:
        # Diffusion maps look like a T2, which is otherwise among a study's finest scans.
        is_coarse = pixels[best] > max(COARSEST_PIXEL_MM, _MUCH_COARSER * min(pixels.values()))
        doubts += ["has the coarse pixels of a diffusion map"] if is_coarse else []
    for doubt in doubts:
        message = f"{series.name} was taken as the {name} but {doubt}."
        journal.flags.append(remark(FlagCode.SEQUENCE_IN_DOUBT, message, sequence=best.sequence))
    reason = f"identified by {best.grounds}"
    for other, merit in beaten.items():
        journal.leave_out(other.name, f"it is also a {name}, and {series.name} {merit}")
        reason += f"; preferred to {other.name} because it {merit}"
    journal.steps += series.notes
    return Taken(series, brain, reason)


def might_be(series: AnySeries) -> set[MriSequence]:
    hints = header_evidence(series.acquisition, series.description)
    best = max(hints.get(sequence, 0) for sequence in MriSequence)
    return {sequence for sequence in MriSequence if hints.get(sequence, 0) == best}
