"""Telling apart the DICOM studies in a tree, without reading every header."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from gliomaseg.contract import InvalidInput, MriSequence, SourceFile
from gliomaseg.core.read import mr_study_of
from gliomaseg.core.read.names import sequences_in, words_of

_UNREADABLE = ""
_T2_WEIGHTED_MS = 60  # of echo time


def studies_among(paths: Sequence[Path]) -> dict[str, list[Path]]:
    """One folder's files by MR study. Keys are study UIDs, or hashes fit to be folder names."""
    if not paths:
        return {}
    # Most folders hold one series. If the samples mislead, the pipeline refuses the mixture.
    samples = {_study_of(path) for path in {paths[0], paths[len(paths) // 2], paths[-1]}}
    if len(samples) == 1 and (only := samples.pop()):
        return {only: list(paths)}
    studies: dict[str, list[Path]] = defaultdict(list)
    for path in paths:
        if (study := _study_of(path)) is not None:
            studies[study].append(path)
    # A damaged file joins every study here, since leaving out a slice could give a wrong result.
    if damaged := studies.pop(_UNREADABLE, []):
        if not studies:
            return {_digest(ascii(paths[0].parent)): damaged}
        return {study: files + damaged for study, files in studies.items()}
    return studies


def joined_visits(studies: dict[str, list[Path]]) -> dict[str, list[Path]]:
    """A study without a T2 or FLAIR joins the one that its patient had that day."""
    if len(studies) < 2:
        return studies
    from gliomaseg.core.read.dicom import Instance, find_series  # loads pydicom
    from gliomaseg.core.read.dicom.series import visit_of

    def stands_alone(study: str) -> bool:
        return any(
            (series.acquisition.echo_ms or 0) > _T2_WEIGHTED_MS
            or sequences_in(words_of(series.description)) & {MriSequence.T2, MriSequence.FLAIR}
            for series in find_series(map(SourceFile.at, studies[study]))
        )

    visits = defaultdict(list)
    for study, paths in studies.items():
        with suppress(InvalidInput):  # its case reports that
            if instance := Instance.read(SourceFile.at(paths[len(paths) // 2])):
                visits[visit_of(instance)].append(study)
    joined = dict(studies)
    for same_day in (group for group in visits.values() if len(group) > 1):
        with suppress(InvalidInput):
            if len(whole := list(filter(stands_alone, same_day))) == 1:
                joined[whole[0]] = [path for study in same_day for path in joined.pop(study)]
    return joined


def _study_of(path: Path) -> str | None:
    uid = mr_study_of(SourceFile.at(path))
    return uid if not uid or re.fullmatch(r"\d[\d.]{0,63}", uid) else _digest(ascii(uid))


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]
