"""Telling apart the DICOM studies in a tree, without reading every header."""

import re
from collections import defaultdict
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

from gliomaseg.contract import SourceFile
from gliomaseg.core.read import mr_study_of

_UNREADABLE = ""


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


def _study_of(path: Path) -> str | None:
    uid = mr_study_of(SourceFile.at(path))
    return uid if not uid or re.fullmatch(r"\d[\d.]{0,63}", uid) else _digest(ascii(uid))


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]
