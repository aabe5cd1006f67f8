"""Checks that a study's scans are what their names say. A swap gives a plausible, wrong mask."""

from collections.abc import Collection, Mapping
from itertools import combinations

import numpy as np

from gliomaseg.contract import FlagCode, MriSequence, Remark
from gliomaseg.contract.errors import WrongSequence
from gliomaseg.contract.report import remark
from gliomaseg.core.image import Image, Scan
from gliomaseg.core.image.study import anchor_of
from gliomaseg.core.intake.agreement import Agreement, DetailSample
from gliomaseg.core.intake.brain import WHOLE_BRAIN, Brain
from gliomaseg.core.intake.classifier import Evidence, likeliest_sequence

_SAME_IMAGE_CORRELATION = 0.99
# Log odds against the given names, each well past the worst for correctly named, unseen cases.
_SWAPPED = 5.0
_MISNAMED = 8.0
_MISNAMED_CONTRAST = 12.0  # faint enhancement makes a lone T1c look much like a T1
_DOUBTFUL = 4.0
_FULL_COVERAGE = 0.85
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
        if odds(named, other) > _DOUBTFUL:
            clear = _MISNAMED_CONTRAST if {named, other} == _T1_WEIGHTED else _MISNAMED
            message = f"{given(named)} looks like a {other.display_name}."
            doubts.append((message, odds(named, other) > clear, (named,)))
    for message, is_clear, concerned in doubts:
        if is_clear and set(concerned).isdisjoint(trusted):
            raise WrongSequence(message, sequence=concerned[0])
    return [remark(FlagCode.SEQUENCE_IN_DOUBT, text, sequence=of[0]) for text, _, of in doubts]


def coverage_flags(
    scans: Mapping[MriSequence, Scan],
    brains: Mapping[MriSequence, Brain],
    aligned: Mapping[MriSequence, DetailSample],
) -> list[Remark]:
    sizes = {sequence: np.count_nonzero(detail.inside) for sequence, detail in aligned.items()}
    shares = {sequence: float(size / max(sizes.values())) for sequence, size in sizes.items()}
    # Aligning cuts the others to the anchor's outline, so its own share comes from the volumes.
    anchor = anchor_of(scans)
    most = max(b.millilitres * (WHOLE_BRAIN if b.had_skull else 1) for b in brains.values())
    shares[anchor] = brains[anchor].millilitres / most
    return [
        remark(
            FlagCode.PARTIAL_COVERAGE,
            f"{scans[sequence].source} covers only about {share:.0%} of the brain, so tumour may "
            "be missed.",
            sequence=sequence,
        )
        for sequence, share in shares.items()
        if share < _FULL_COVERAGE
    ]


def handedness_flags(scan: Scan, sequence: MriSequence) -> list[Remark]:
    header = scan.image.grid.header
    if header is None or not (header["qform_code"] and header["sform_code"]):
        return []
    # A qform is a rotation and positive voxel sizes, mirrored if pixdim[0] is negative.
    if (header["pixdim"][0] < 0) == (np.linalg.det(header.get_sform()) < 0):
        return []
    message = (
        f"The qform and sform of {scan.source} are mirror images, so programs will disagree about "
        "left and right; the sform was used."
    )
    return [remark(FlagCode.HANDEDNESS, message, sequence=sequence)]
