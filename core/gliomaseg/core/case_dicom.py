"""Telling apart the DICOM studies in a tree, without reading every header."""

import re
from collections import defaultdict
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

from gliomaseg.core.dicom import is_dicom
from gliomaseg.core.errors import InputError
from gliomaseg.core.job import SourceFile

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
    # Without one of its slices a study could give a wrong result, so it must meet the damage.
    if damaged := studies.pop(_UNREADABLE, []):
        if not studies:
            return {_digest(ascii(paths[0].parent)): damaged}
        return {study: files + damaged for study, files in studies.items()}
    return studies


def _study_of(path: Path) -> str | None:
    """None for a file that is not an MR image."""
    file = SourceFile.at(path)
    try:
        if not is_dicom(file):
            return None
        # Imported late: trees of image files never pay for pydicom.
        from gliomaseg.core.dicom.instance import Instance, blaming
        from gliomaseg.core.dicom.provenance import is_our_result

        if (instance := Instance.read(file)) is None:
            return None
        with blaming(file.name):
            header = instance.summary
            if header.Modality != "MR" or is_our_result(header):
                return None
            uid = str(header.StudyInstanceUID)
    except InputError:
        return _UNREADABLE
    return uid if re.fullmatch(r"\d[\d.]{0,63}", uid) else _digest(ascii(uid))


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]
