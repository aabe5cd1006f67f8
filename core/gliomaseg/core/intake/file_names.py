"""Sorting a study's files into sequences by their names."""

import re
from collections.abc import Iterable
from itertools import combinations, takewhile
from pathlib import PurePosixPath

from gliomaseg.contract import MriSequence, SourceFile, stem
from gliomaseg.contract.errors import AmbiguousStudy
from gliomaseg.core.read.names import CONTRAST_WORD, sequences_in, words_of

_ACQUISITION_WORD = re.compile(
    rf"ax(ial)?|tra|sag(ittal)?|cor(onal)?|[23]d|\d+mm|[tf]?se|fs|iso|pre|{CONTRAST_WORD}"
)


def sort_by_name(
    scans: Iterable[SourceFile],
) -> tuple[dict[MriSequence, list[SourceFile]], list[SourceFile]]:
    """The files that name each sequence, and those that name none or several."""
    words = {file: _telling_words(file.name) for file in scans}
    # A prefix that the scans share is the case's name, even if it looks like "T1" or "post".
    shared = _shared_word_count([own for own in words.values() if sequences_in(own)])
    recognised: dict[MriSequence, list[SourceFile]] = {}
    unrecognised = []
    for file, own in words.items():
        sequences = sequences_in(own) and sequences_in(own[shared:])
        if len(sequences) == 1:
            recognised.setdefault(sequences.pop(), []).append(file)
        else:
            unrecognised.append(file)
    return recognised, unrecognised


def only_candidate(sequence: MriSequence, files: list[SourceFile]) -> SourceFile:
    # UCSF-PDGM has a bias-corrected copy beside each scan.
    plain = [file for file in files if words_of(stem(file.name))[-1:] != ["bias"]] or files
    if len(plain) > 1:
        raise AmbiguousStudy(
            f"{plain[0].name} and {plain[1].name} both look like the {sequence.display_name}; "
            f"give one study at a time, or choose with --{sequence}.",
            sequence=sequence,
        )
    return plain[0]


def refuse_mixed_cases(files: Iterable[SourceFile]) -> None:
    """Scans of two patients fit together well enough to give a plausible mask."""
    for first, second in combinations(files, 2):
        pairs = zip(_case_words(first.name), _case_words(second.name), strict=False)
        if any(one != other for one, other in pairs):
            raise AmbiguousStudy(
                f"{first.name} and {second.name} are named like different cases; if they are one "
                "study, give the files with --t1, --t1c, --t2 and --flair."
            )


def _telling_words(name: str) -> list[str]:
    """Those of the file's name or, as in t1/image.nii.gz, of its folder's."""
    own = words_of(stem(name))
    return own if sequences_in(own) else words_of(PurePosixPath(name).parent.name)


def _case_words(name: str) -> list[str]:
    """What stands before the sequence in a path, less what describes the acquisition."""
    text = re.sub(r"_(acq|ce|rec|run|desc)-[^_]+", "", name.lower())  # BIDS entities
    text = re.sub(r"(^|/)\d{1,4}[-_ ]", r"\1", text)  # a series number
    before = takewhile(lambda word: not sequences_in([word]), words_of(text))
    return [word for word in before if not _ACQUISITION_WORD.fullmatch(word)]


def _shared_word_count(names: list[list[str]]) -> int:
    """The most leading words that all names share and can do without."""
    alike = takewhile(lambda column: len(set(column)) == 1, zip(*names, strict=False))
    shared = len(list(alike)) if len(names) > 1 else 0
    while shared and not all(sequences_in(words[shared:]) for words in names):
        shared -= 1
    return shared
