"""Telling sequences and masks apart by their file names."""

import re
from collections.abc import Iterable
from itertools import combinations, takewhile
from pathlib import PurePosixPath

from gliomaseg.core.anatomy import MriSequence, Region
from gliomaseg.core.errors import InputError
from gliomaseg.core.job import SourceFile

REPORT = "report.json"
SEGMENTATION = "segmentation.nii.gz"

_CONTRAST = r"c|ce|(post)?(gd|gad|gado|gadolinium|contrast|km)|post"
_SEQUENCE_WORDS = {
    MriSequence.T1: re.compile(r"t1[wn]?(pre)?|mprage"),
    MriSequence.T1C: re.compile(rf"t1w?({_CONTRAST})|(c|ce|gd)t1w?"),
    MriSequence.T2: re.compile(r"t2w?"),
    MriSequence.FLAIR: re.compile(r"(t2w?)?flair|t2f|fla|(dark)?fluid"),
}
_NO_CONTRAST_WORDS = {"pre", "no", "non", "none", "without", "wo"}
_OTHER_CONTRAST_WORDS = {"star", "swi", "dwi", "adc", "map"}  # as in t2_star
_ACQUISITION_WORD = re.compile(
    rf"ax(ial)?|tra|sag(ittal)?|cor(onal)?|[23]d|\d+mm|[tf]?se|fs|iso|pre|{_CONTRAST}"
)
_LABEL_WORDS = {"seg", "segm", "segmentation", "dseg", "label", "labels", "truth", "gt"}
_OTHER_MAP_WORDS = {"mask", "brainmask", "defacemask", "probability", "uncertainty"}


def stem(name: str) -> str:
    return re.sub(r"\.(nii(\.gz)?|nrrd|nhdr|mha|mhd)$", "", PurePosixPath(name).name, flags=re.I)


def is_hidden(name: str) -> bool:
    return any(part.startswith(".") or part == "__MACOSX" for part in PurePosixPath(name).parts)


def is_label_map(name: str) -> bool:
    words = _words(stem(name))
    return not _LABEL_WORDS.isdisjoint(words) and not _sequences_in(words[-1:])


def is_map(name: str) -> bool:
    """Whether the name is that of a mask or of one of our own results, not of a scan."""
    words = _words(stem(name))
    is_scan = _sequences_in(words[-1:]) or "applied" in words
    marked = not _OTHER_MAP_WORDS.isdisjoint(words) and not is_scan
    return marked or is_label_map(name) or stem(name) in list(Region)


def sort_by_name(
    scans: Iterable[SourceFile],
) -> tuple[dict[MriSequence, list[SourceFile]], list[SourceFile]]:
    """The files that name each sequence, and those that name none or several."""
    words = {file: _telling_words(file.name) for file in scans}
    # A prefix that the scans share is the case's name, even if it looks like "T1" or "post".
    shared = _shared_word_count([own for own in words.values() if _sequences_in(own)])
    recognised: dict[MriSequence, list[SourceFile]] = {}
    unrecognised = []
    for file, own in words.items():
        sequences = _sequences_in(own) and _sequences_in(own[shared:])
        if len(sequences) == 1:
            recognised.setdefault(sequences.pop(), []).append(file)
        else:
            unrecognised.append(file)
    return recognised, unrecognised


def only_candidate(sequence: MriSequence, files: list[SourceFile]) -> SourceFile:
    # UCSF-PDGM has a bias-corrected copy beside each scan.
    plain = [file for file in files if _words(stem(file.name))[-1:] != ["bias"]] or files
    if len(plain) > 1:
        raise InputError(
            f"{plain[0].name} and {plain[1].name} both look like the {sequence.display_name}; "
            f"give one study at a time, or choose with --{sequence}."
        )
    return plain[0]


def refuse_mixed_cases(files: Iterable[SourceFile]) -> None:
    """Scans of two patients fit together well enough to give a plausible mask."""
    for first, second in combinations(files, 2):
        pairs = zip(_case_words(first.name), _case_words(second.name), strict=False)
        if any(one != other for one, other in pairs):
            raise InputError(
                f"{first.name} and {second.name} are named like different cases; if they are one "
                "study, give the files with --t1, --t1c, --t2 and --flair."
            )


def sequence_named(text: str) -> MriSequence | None:
    sequences = _sequences_in(_words(text))
    return sequences.pop() if len(sequences) == 1 else None


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.lower())


def _telling_words(name: str) -> list[str]:
    """Those of the file's name or, as in t1/image.nii.gz, of its folder's."""
    own = _words(stem(name))
    return own if _sequences_in(own) else _words(PurePosixPath(name).parent.name)


def _case_words(name: str) -> list[str]:
    """What stands before the sequence in a path, less what describes the acquisition."""
    text = re.sub(r"_(acq|ce|rec|run|desc)-[^_]+", "", name.lower())  # BIDS entities
    text = re.sub(r"(^|/)\d{1,4}[-_ ]", r"\1", text)  # a series number
    before = takewhile(lambda word: not _sequences_in([word]), _words(text))
    return [word for word in before if not _ACQUISITION_WORD.fullmatch(word)]


def _shared_word_count(names: list[list[str]]) -> int:
    """The most leading words that all names share and can do without."""
    alike = takewhile(lambda column: len(set(column)) == 1, zip(*names, strict=False))
    shared = len(list(alike)) if len(names) > 1 else 0
    while shared and not all(_sequences_in(words[shared:]) for words in names):
        shared -= 1
    return shared


def _sequences_in(words: list[str]) -> set[MriSequence]:
    if any(word in _OTHER_CONTRAST_WORDS for word in words[1:]):
        return set()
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
