"""Checks that a study's scans are what their names say. A swap gives a plausible, wrong mask."""

from collections.abc import Collection, Iterator, Mapping
from itertools import combinations

from gliomaseg.contract import FlagCode, InvalidInput, MriSequence, Remark
from gliomaseg.contract.errors import WrongSequence
from gliomaseg.contract.report import remark
from gliomaseg.core.image import Image, Scan
from gliomaseg.core.image.study import has_t2_or_flair
from gliomaseg.core.intake.agreement import Agreement, DetailSample
from gliomaseg.core.intake.brain import likeliest_sequence
from gliomaseg.core.journal import Journal
from gliomaseg.core.model.head import Evidence
from gliomaseg.core.model.head_views import OTHER

_SAME_IMAGE_CORRELATION = 0.99
# Log odds against the given names. The clear ones lie well past any correctly named `train` scan.
_SWAPPED = 4.0
_MISNAMED = 5.0
_DOUBTFUL = 2.0
_T1_WEIGHTED = {MriSequence.T1, MriSequence.T1C}
_HOW_TO_OVERRULE = "if the names are right, have them trusted"


def do_without(
    sequence: MriSequence, cause: InvalidInput, scans: dict[MriSequence, Scan], journal: Journal
) -> None:
    """Take a scan out of the study, with a flag. Raises `cause` if the rest are too few."""
    cause.sequence = sequence
    if not has_t2_or_flair(scans.keys() - {sequence}):
        raise cause
    journal.leave_out(scans.pop(sequence).source, str(cause).removesuffix("."))
    message = f"The {sequence.display_name} was left out. {cause}"
    journal.flags.append(remark(FlagCode.SEQUENCE_LEFT_OUT, message, sequence=sequence))


def refuse_duplicates(
    scans: Mapping[MriSequence, Scan],
    images: Mapping[MriSequence, Image],
    details: Mapping[MriSequence, DetailSample],
) -> None:
    for first, second in combinations(scans, 2):
        if (
            images[first].grid.matches(images[second].grid)
            and Agreement(details[first], details[second]).correlation() > _SAME_IMAGE_CORRELATION
        ):
            raise WrongSequence(
                f"{scans[first].source} and {scans[second].source} are one image, given as both "
                f"the {first.display_name} and the {second.display_name}.",
                sequence=second,
            )


def check_names(
    scans: dict[MriSequence, Scan],
    evidence: Mapping[MriSequence, Evidence],
    trusted: Collection[MriSequence],
    journal: Journal,
) -> None:
    """Refuse a clear swap, do without a scan that is clearly misnamed, and flag any doubt.

    What is `trusted` is only ever flagged.
    """
    given = {named: f"{scans[named].source}, given as the {named.display_name}," for named in scans}
    swaps = list(_swaps(evidence))
    for first, second, odds in swaps:
        message = f"{given[first]} and {given[second]} look swapped"
        if odds > _SWAPPED and not {first, second} & set(trusted):
            raise WrongSequence(f"{message}; {_HOW_TO_OVERRULE}.", sequence=first)
        journal.flags.append(_doubt(f"{message}.", first))
    for named, own in evidence.items():
        seen = max(own, key=own.__getitem__)
        odds, is_contrast = own[seen] - own[named], {named, seen} == _T1_WEIGHTED
        if seen == named or any(named in swap for swap in swaps):
            continue
        other = "none of the four" if seen == OTHER else f"a {MriSequence(seen).display_name}"
        message = f"{given[named]} looks like {other}"
        # Faint enhancement makes a T1c look like a T1, so that alone never costs the scan.
        if odds > _MISNAMED and not is_contrast and named not in trusted:
            do_without(named, WrongSequence(f"{message}; {_HOW_TO_OVERRULE}."), scans, journal)
        elif _matters(named, seen, evidence) if is_contrast else odds > _DOUBTFUL:
            journal.flags.append(_doubt(f"{message}.", named))


def _swaps(
    evidence: Mapping[MriSequence, Evidence],
) -> Iterator[tuple[MriSequence, MriSequence, float]]:
    for first, second in combinations(evidence, 2):
        # A pair shares its patient and scanner, whose effects cancel in the sum.
        odds = sum(evidence[a][b] - evidence[a][a] for a, b in ((first, second), (second, first)))
        if odds > 0 and {likeliest_sequence(evidence[s]) for s in (first, second)} <= {
            first,
            second,
        }:
            yield first, second, odds


def _matters(named: MriSequence, seen: str, evidence: Mapping[MriSequence, Evidence]) -> bool:
    """For a T1 that looks like a T1c or the reverse. Beside its partner, their order decides."""
    partner = MriSequence(seen)
    if partner not in evidence:
        return (
            named is MriSequence.T1C or evidence[named][seen] - evidence[named][named] > _DOUBTFUL
        )
    t1, t1c = (
        e[MriSequence.T1C] - e[MriSequence.T1]
        for e in map(evidence.__getitem__, sorted(_T1_WEIGHTED))
    )
    return named is MriSequence.T1C and t1c - t1 < _DOUBTFUL


def _doubt(message: str, sequence: MriSequence) -> Remark:
    return remark(FlagCode.SEQUENCE_IN_DOUBT, message, sequence=sequence)
