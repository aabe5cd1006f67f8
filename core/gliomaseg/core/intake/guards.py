"""Checks that a study's scans are what their names say. A swap gives a plausible, wrong mask."""

from collections.abc import Collection, Mapping
from itertools import combinations

from gliomaseg.contract import FlagCode, MriSequence, Remark
from gliomaseg.contract.errors import WrongSequence
from gliomaseg.contract.report import remark
from gliomaseg.core.image import Image, Scan
from gliomaseg.core.intake.agreement import Agreement, DetailSample
from gliomaseg.core.intake.classifier import Evidence, likeliest_sequence

_SAME_IMAGE_CORRELATION = 0.99
# Log odds against the given names, each well past the worst for correctly named, unseen cases.
_SWAPPED = 5.0
_MISNAMED = 8.0
_MISNAMED_CONTRAST = 12.0  # faint enhancement makes a lone T1c look much like a T1
_DOUBTFUL = 4.0
_T1_WEIGHTED = {MriSequence.T1, MriSequence.T1C}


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
    scans: Mapping[MriSequence, Scan],
    evidence: Mapping[MriSequence, Evidence],
    trusted: Collection[MriSequence] = (),
) -> list[Remark]:
    """Refuse clear swaps and wrong names, unless `trusted`; flag doubtful ones."""

    def odds(named: MriSequence, other: MriSequence) -> float:
        return evidence[named][other] - evidence[named][named]

    def given(named: MriSequence) -> str:
        return f"{scans[named].source}, given as the {named.display_name},"

    seen = {named: likeliest_sequence(own) for named, own in evidence.items()}
    # Each is a message, whether the fault is clear, and its sequences.
    doubts: list[tuple[str, bool, tuple[MriSequence, ...]]] = []
    for first, second in combinations(evidence, 2):
        # A pair shares its patient and scanner, whose effects cancel in the sum.
        swapped = odds(first, second) + odds(second, first)
        if swapped > 0 and {seen[first], seen[second]} <= {first, second}:
            message = f"{given(first)} and {given(second)} look swapped."
            doubts.append((message, swapped > _SWAPPED, (first, second)))
    for named, other in seen.items():
        # With no other T1-weighted scan to compare it with, the voxels must favour its name.
        is_lone = {named, other} == _T1_WEIGHTED and other not in scans
        if odds(named, other) > (0 if is_lone else _DOUBTFUL):
            clear = _MISNAMED_CONTRAST if {named, other} == _T1_WEIGHTED else _MISNAMED
            message = f"{given(named)} looks like a {other.display_name}."
            doubts.append((message, odds(named, other) > clear, (named,)))
    for message, is_clear, concerned in doubts:
        if is_clear and set(concerned).isdisjoint(trusted):
            raise WrongSequence(message, sequence=concerned[0])
    return [remark(FlagCode.SEQUENCE_IN_DOUBT, text, sequence=of[0]) for text, _, of in doubts]
