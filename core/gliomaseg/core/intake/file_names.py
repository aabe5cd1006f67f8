"""Sorting a study's files into sequences by their names."""

import re
from collections.abc import Iterable, Sequence
from itertools import combinations, takewhile

from gliomaseg.contract import MriSequence, SourceFile, stem
from gliomaseg.contract.errors import AmbiguousStudy
from gliomaseg.core.read.names import (
    case_words,
    derived_words,
    sequences_in,
    telling_words,
    words_of,
)

HOW_TO_JOIN = "if they are one study, choose the sequences yourself"
_SCANNERS_TOO = {"brain", "skull", "ss", "norm"}  # these mark a copy only if nothing else differs
_SERIES_NUMBER = re.compile(r"(^|/)\d{1,5}(\.0+)?[-_ ]")


def sort_by_name(
    scans: Iterable[SourceFile],
) -> tuple[dict[MriSequence, list[SourceFile]], list[SourceFile]]:
    """The files that name each sequence, and those that name none or several."""
    recognised: dict[MriSequence, list[SourceFile]] = {}
    unrecognised = []
    for file, own in own_words(scans).items():
        if len(sequences := sequences_in(own)) == 1:
            recognised.setdefault(sequences.pop(), []).append(file)
        else:
            unrecognised.append(file)
    return recognised, unrecognised


def own_words(scans: Iterable[SourceFile]) -> dict[SourceFile, list[str]]:
    """Each file's telling words, without a prefix that the scans share.

    That is the case's name, even if it looks like "T1" or "post".
    """
    words = {file: telling_words(file.name) for file in scans}
    named = [own for own in words.values() if sequences_in(own)]
    alike = takewhile(
        lambda column: len(set(column)) == 1, zip(*(named or words.values()), strict=False)
    )
    shared = [column[0] for column in alike] if len(named or words) > 1 else []
    while shared and not all(sequences_in(own[len(shared) :]) for own in named):
        shared.pop()
    return {
        file: own[len(shared) :] if own[: len(shared)] == shared else own
        for file, own in words.items()
    }


def without_copies(scans: Sequence[SourceFile]) -> list[SourceFile]:
    """A tool's stripped, registered or corrected copy gives way to the plain file."""
    copies = set()
    for files in sort_by_name(scans)[0].values():
        marks = {file: derived_words(file.name) for file in files}
        least = min(marks.values(), key=len)
        plain = [words_of(stem(file.name)) for file in files if marks[file] == least]
        for file in (file for file in files if marks[file] > least):
            added = marks[file] - least
            if (
                added - _SCANNERS_TOO
                or [w for w in words_of(stem(file.name)) if w not in added] in plain
            ):
                copies.add(file)
    return [file for file in scans if file not in copies]


def only_candidate(sequence: MriSequence, files: list[SourceFile]) -> SourceFile:
    if len(files) > 1:
        raise AmbiguousStudy(
            f"{files[0].name} and {files[1].name} both look like the {sequence.display_name}; "
            f"give one study at a time, or choose with --{sequence}.",
            sequence=sequence,
        )
    return files[0]


def refuse_mixed_cases(files: Iterable[SourceFile]) -> None:
    """Scans of two patients fit together well enough to give a plausible mask."""
    named = {
        file: case_words(_SERIES_NUMBER.sub(r"\1", file.name))
        for file in files
        if sequences_in(words_of(file.name))
    }
    for first, second in combinations(named, 2):
        # Scanners put words of their own before the sequence, but seldom numbers.
        are_terse = all(sequences_in(words_of(stem(f.name))[-1:]) for f in (first, second))
        pairs = zip(named[first], named[second], strict=False)
        if any(a != b and (are_terse or re.search(r"\d", a + b)) for a, b in pairs):
            raise AmbiguousStudy(
                f"{first.name} and {second.name} are named like different cases; {HOW_TO_JOIN}."
            )
