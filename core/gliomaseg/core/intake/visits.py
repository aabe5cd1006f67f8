"""What file names say of the visit. Scans months apart fit together, and give a plausible mask."""

import re
from collections.abc import Collection, Mapping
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
_SUBJECT = re.compile(r"(?<![a-z])sub-[a-z0-9]")
_PRE_OR_POST_FOLDER = re.compile(r"(?:^|/)(pre|post)/")


def names_a_visit(name: str) -> bool:
    """Whether the name ties its file to one date, visit or BIDS subject."""
    return any(mark.search(name.lower()) for mark in (*_MARKS, _SUBJECT))


def of_different_visits(
    files: Collection[SourceFile], taken: Mapping[MriSequence, SourceFile] | None = None
) -> tuple[SourceFile, SourceFile] | None:
    """Two files whose names give different dates or visits, if there are any.

    Once it is known what each is `taken` for, folders named pre and post count too.
    """

    def read(mark: re.Pattern[str]) -> dict[SourceFile, str]:
        found = {file: mark.search(file.name.lower()) for file in files}
        return {file: re.sub(r"[-_. ]", "", match[1]) for file, match in found.items() if match}

    readings, folders = list(map(read, _MARKS)), read(_PRE_OR_POST_FOLDER)
    t1_weighted = [
        folders.get(taken[s]) for s in (MriSequence.T1, MriSequence.T1C) if taken and s in taken
    ]
    for reading in (
        readings if not taken or t1_weighted == ["pre", "post"] else [*readings, folders]
    ):
        for first, second in combinations(reading, 2):
            if reading[first] != reading[second]:
                return first, second
    return None
