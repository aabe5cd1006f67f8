"""Telling apart the DICOM studies in a tree, without reading every header."""

import re
from collections import defaultdict
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

from gliomaseg.contract import MANUFACTURER, InvalidInput, SourceFile
from gliomaseg.core.read import is_dicom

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
    """None for a file that is not an MR image."""
    file = SourceFile.at(path)
    try:
        if not is_dicom(file):
            return None
        # Imported late: trees of image files never pay for pydicom.
        from gliomaseg.core.read.dicom import Instance
        from gliomaseg.core.read.dicom.instance import parsing

        if (instance := Instance.read(file)) is None:
            return None
        with parsing(file.name):
            header = instance.summary
            if header.Modality != "MR" or header.get("Manufacturer") == MANUFACTURER:
                return None
            uid = str(header.StudyInstanceUID)
    except InvalidInput:
        return _UNREADABLE
    return uid if re.fullmatch(r"\d[\d.]{0,63}", uid) else _digest(ascii(uid))


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]
