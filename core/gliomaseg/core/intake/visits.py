"""What file names say of the visit. Scans months apart fit together, and give a plausible mask."""

import re
from collections.abc import Mapping
from itertools import combinations

from gliomaseg.contract import MriSequence, SourceFile

_MONTH, _DAY, _YEAR = r"(?:0[1-9]|1[0-2])", r"(?:0[1-9]|[12]\d|3[01])", r"(?:19|20)\d\d"
_MARKS = [
    re.compile(pattern)
    for pattern in (
        rf"(?<!\d)({_YEAR}[-_.]?{_MONTH}[-_.]?{_DAY})(?:\d{{6}})?(?!\d)",
        rf"(?<!\d)({_DAY}[-_.]{_DAY}[-_.]{_YEAR})(?!\d)",
        r"(?<![a-z])(?:visit|tp|timepoint|week|month|session)[-_ ]?0*(\d+)",
        r"(?<![a-z])ses-([a-z0-9]+)",
        r"(?<![a-z])((?:pre|post|intra)[-_ ]?(?:op|surg|rt|treat)|baseline|follow[-_ ]?up\d*)",
    )
]
_PRE_OR_POST_FOLDER = re.compile(r"(?:^|/)(pre|post)/")


def of_different_visits(
    files: Mapping[MriSequence, SourceFile],
) -> tuple[SourceFile, SourceFile] | None:
    """Two files whose names give different dates or visits, if there are any."""

    def read(mark: re.Pattern[str]) -> dict[MriSequence, str]:
        found = {sequence: mark.search(file.name.lower()) for sequence, file in files.items()}
        return {s: re.sub(r"[-_. ]", "", match[1]) for s, match in found.items() if match}

    readings, folders = list(map(read, _MARKS)), read(_PRE_OR_POST_FOLDER)
    means_contrast = (folders.get(MriSequence.T1), folders.get(MriSequence.T1C)) == ("pre", "post")
    for reading in readings if means_contrast else [*readings, folders]:
        for first, second in combinations(reading, 2):
            if reading[first] != reading[second]:
                return files[first], files[second]
    return None
