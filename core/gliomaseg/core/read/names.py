"""What the words of one file's name say: a sequence, a label map or another map."""

import re

from gliomaseg.contract import MriSequence, Region, stem

CONTRAST_WORD = r"c|ce|(post)?(gd|gad|gado|gadolinium|contrast|km)|post"
_SEQUENCE_WORDS = {
    MriSequence.T1: re.compile(r"t1[wn]?(pre)?|mprage"),
    MriSequence.T1C: re.compile(rf"t1w?({CONTRAST_WORD})|(c|ce|gd)t1w?"),
    MriSequence.T2: re.compile(r"t2w?"),
    MriSequence.FLAIR: re.compile(r"(t2w?)?flair|t2f|fla|(dark)?fluid"),
}
_NO_CONTRAST_WORDS = {"pre", "no", "non", "none", "without", "wo"}
_OTHER_CONTRAST_WORDS = {"star", "swi", "dwi", "adc", "map"}  # as in t2_star
_LABEL_WORDS = {"seg", "segm", "segmentation", "dseg", "label", "labels", "truth", "gt"}
_OTHER_MAP_WORDS = {"mask", "brainmask", "defacemask", "probability", "uncertainty"}


def is_label_map(name: str) -> bool:
    words = words_of(stem(name))
    return not _LABEL_WORDS.isdisjoint(words) and not sequences_in(words[-1:])


def is_map(name: str) -> bool:
    """Whether the name is that of a mask or of one of our own results, not of a scan."""
    words = words_of(stem(name))
    is_scan = sequences_in(words[-1:]) or "applied" in words
    marked = not _OTHER_MAP_WORDS.isdisjoint(words) and not is_scan
    return marked or is_label_map(name) or stem(name) in list(Region)


def sequence_named(text: str) -> MriSequence | None:
    sequences = sequences_in(words_of(text))
    return sequences.pop() if len(sequences) == 1 else None


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.lower())


def sequences_in(words: list[str]) -> set[MriSequence]:
    if any(word in _OTHER_CONTRAST_WORDS for word in words[1:]):
        return set()
    found = {
        sequence
        for sequence, pattern in _SEQUENCE_WORDS.items()
        if any(pattern.fullmatch(word) for word in words)
    }
    contrast = any(re.fullmatch(CONTRAST_WORD, word) for word in words)
    if MriSequence.T1 in found and contrast and _NO_CONTRAST_WORDS.isdisjoint(words):
        found.add(MriSequence.T1C)
    if MriSequence.T1C in found:
        found.discard(MriSequence.T1)
    if MriSequence.FLAIR in found:
        found.discard(MriSequence.T2)
    return found
