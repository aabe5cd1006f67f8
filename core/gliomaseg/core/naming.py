"""Telling sequences and masks apart by their file names."""

import re
from collections.abc import Iterable
from pathlib import PurePosixPath

from gliomaseg.core.anatomy import MriSequence, Region
from gliomaseg.core.errors import InputError
from gliomaseg.core.job import SourceFile

_CONTRAST = r"c|ce|gd|gad|gado|post|postcontrast|contrast|km"
_SEQUENCE_WORDS = {
    MriSequence.T1: re.compile(r"t1[wn]?(pre)?|mprage"),
    MriSequence.T1C: re.compile(rf"t1w?({_CONTRAST})|(c|ce|gd)t1w?"),
    MriSequence.T2: re.compile(r"t2w?"),
    MriSequence.FLAIR: re.compile(r"(t2w?)?flair|t2f|fla"),
}
_NO_CONTRAST_WORDS = {"pre", "no", "non", "none", "without", "wo"}
_LABEL_WORDS = {"seg", "segm", "segmentation", "dseg", "label", "labels", "truth", "gt"}
_OTHER_MAP_WORDS = {"mask", "brainmask", "defacemask", "probability", "uncertainty"}


def stem(name: str) -> str:
    return re.sub(r"\.(nii(\.gz)?|nrrd|nhdr|mha|mhd)$", "", PurePosixPath(name).name, flags=re.I)


def is_hidden(name: str) -> bool:
    return any(part.startswith(".") or part == "__MACOSX" for part in PurePosixPath(name).parts)


def is_label_map(name: str) -> bool:
    return not _LABEL_WORDS.isdisjoint(_words(name)) and not _sequences_in(_words(name)[-1:])


def is_map(name: str) -> bool:
    """Whether the name is that of a mask or of one of our own results, not of a scan."""
    words = _words(name)
    marked = not _OTHER_MAP_WORDS.isdisjoint(words) and not _sequences_in(words[-1:])
    return marked or is_label_map(name) or stem(name) in list(Region)


def sort_by_name(
    scans: Iterable[SourceFile],
) -> tuple[dict[MriSequence, list[SourceFile]], list[SourceFile]]:
    """The files that name each sequence, and those that name none or several."""
    words = {file: _words(file.name) for file in scans}
    shared = _shared_word_count(list(words.values()))
    recognised: dict[MriSequence, list[SourceFile]] = {}
    unrecognised = []
    for file, own in words.items():
        # A prefix that all files share is the case's name, even if it looks like "T1" or "post".
        sequences = _sequences_in(own[shared:]) or _sequences_in(own)
        if len(sequences) == 1:
            recognised.setdefault(sequences.pop(), []).append(file)
        else:
            unrecognised.append(file)
    return recognised, unrecognised


def only_candidate(sequence: MriSequence, files: list[SourceFile]) -> SourceFile:
    if len(files) > 1:
        raise InputError(
            f"{files[0].name} and {files[1].name} both look like the {sequence.display_name}; "
            f"give one study at a time, or choose with --{sequence}."
        )
    return files[0]


def sequence_named(text: str) -> MriSequence | None:
    sequences = _sequences_in(_words(text))
    return sequences.pop() if len(sequences) == 1 else None


def _words(name: str) -> list[str]:
    return re.findall(r"[a-z0-9]+", stem(name).lower())


def _shared_word_count(names: list[list[str]]) -> int:
    columns = zip(*names, strict=False)
    differing = (index for index, column in enumerate(columns) if len(set(column)) > 1)
    return next(differing, min(map(len, names), default=0))


def _sequences_in(words: list[str]) -> set[MriSequence]:
    found = {
        sequence
        for sequence, pattern in _SEQUENCE_WORDS.items()
        if any(pattern.fullmatch(word) for word in words)
    }
    contrast = any(re.fullmatch(_CONTRAST, word) for word in words)
    if MriSequence.T1 in found and contrast and _NO_CONTRAST_WORDS.isdisjoint(words):
        found.add(MriSequence.T1C)
    if MriSequence.T1C in found:
        found.discard(MriSequence.T1)
    if MriSequence.FLAIR in found:
        found.discard(MriSequence.T2)
    return found
