"""What the words of one file's name say: a sequence, a label map or another map."""

import re
from functools import lru_cache
from itertools import takewhile

from gliomaseg.contract import MriSequence, stem
from gliomaseg.contract.names import MASKS

CONTRAST_WORD = r"c|ce|(post)?(gd|gad|gado|gadolinium|contrast|km)|post"
_SEQUENCE_WORDS = {
    MriSequence.T1: re.compile(r"t1[wn]?(pre)?|mprage"),
    MriSequence.T1C: re.compile(rf"t1w?({CONTRAST_WORD})|(c|ce|gd)t1w?"),
    MriSequence.T2: re.compile(r"t2w?"),
    MriSequence.FLAIR: re.compile(r"(t2w?)?flair|t2f|fla|(dark)?fluid"),
}
_NO_CONTRAST_WORDS = {"pre", "no", "non", "none", "without", "wo"}
_OTHER_CONTRAST_WORDS = {"star", "swi", "dwi", "adc", "map", "phase"}  # as in t2_star
_ACQUISITION_WORD = re.compile(
    rf"ax(ial)?|tra|sag(ittal)?|cor(onal)?|obl(ique)?|[23]d|\d+mm|[tf]?se|fs|iso|pre|{CONTRAST_WORD}"
)
_LABEL_WORD = re.compile(r"d?segm?s?|segmentations?|labels?(map)?|(ground)?truth|gt|glistrboost")
_MAP_WORD = re.compile(r"(brain|deface)?masks?|probability|uncertainty")
_OUTLINE_WORD = re.compile(r"tumou?rs?|lesions?|outline|roi|gtv")
# What tools add to the names of their copies, and call their folders.
_DERIVED_WORD = re.compile(
    r"bias|n4|(un)?(skull)?strip(ped)?|skull|ss|bet|brain|(co)?reg(istered)?|r2s|aligned|resampled"
    r"|norm(ali[sz]ed)?|mni\d*|sri(24)?|atlas|(pre)?proc(essed)?|deriv(ed|atives)|segmentation"
)
_BIDS_NAME = re.compile(r"sub-[^_]+(?P<entities>(_[a-z]+-[^_]+)*)_(?P<suffix>[a-z0-9]+)")
_REMEMBERED = 1 << 16  # a tree's names are each asked about several times
_BRATS2015_TRUTH = re.compile(r"vsd\..*\.ot\.\d+")


def _has_word(pattern: re.Pattern[str], words: list[str]) -> bool:
    return any(map(pattern.fullmatch, words))


@lru_cache(_REMEMBERED)
def is_label_map(name: str) -> bool:
    """Of a tumour or of anything else."""
    words = words_of(stem(name))
    folder = words_of(name.rpartition("/")[0].rpartition("/")[2])
    is_marked = _has_word(_LABEL_WORD, words) or (
        _has_word(_OUTLINE_WORD, words) and _has_word(_MAP_WORD, words)
    )
    # A scanner's name for a scan may end in "tumour" too.
    if not sequences_in(words):
        is_marked |= _has_word(_OUTLINE_WORD, words[-1:])
        is_marked |= len(folder) == 1 and is_label_folder(folder[0])
    if f"{stem(name)}.nii.gz" in MASKS[1:] or "probability" in words or sequences_in(words[-1:]):
        return False
    return is_marked or bool(_BRATS2015_TRUTH.fullmatch(stem(name).lower()))


def is_label_folder(name: str) -> bool:
    return _has_word(_LABEL_WORD, words := words_of(name)) or _has_word(_MAP_WORD, words)


@lru_cache(_REMEMBERED)
def is_map(name: str) -> bool:
    """Whether the name is that of a mask or of one of our own results, not of a scan."""
    words = words_of(stem(name))
    is_scan = sequences_in(words[-1:]) or "applied" in words
    marked = _has_word(_MAP_WORD, words) and not is_scan
    return marked or is_label_map(name) or f"{stem(name)}.nii.gz" in MASKS


def derived_words(name: str) -> set[str]:
    """Those in a relative path that mark a tool's copy of a scan."""
    return set(filter(_DERIVED_WORD.fullmatch, words_of(name)))


def telling_words(name: str) -> list[str]:
    """Those of a file's name that may give its sequence or, as in t1/image.nii, of a folder's."""
    if bids := _BIDS_NAME.fullmatch(stem(name).lower()):
        entities = dict(pair.split("-", 1) for pair in bids["entities"].split("_")[1:])
        agent = [] if entities.get("ce", "none") in _NO_CONTRAST_WORDS else ["ce"]
        part = ["phase"] if entities.get("part", "mag") != "mag" else []
        # Some write the agent into the acquisition's label.
        acquired = re.findall(r"gad|gd|post|contrast", entities.get("acq", ""))
        return [bids["suffix"], *agent, *acquired[:1], *part]
    own = words_of(stem(name))
    folders = map(words_of, reversed(name.split("/")[:-1]))
    return own if sequences_in(own) else next(filter(sequences_in, folders), own)


@lru_cache(_REMEMBERED)
def sequence_of_file(name: str) -> MriSequence | None:
    return sequence_named(" ".join(telling_words(name)))


def case_words(name: str) -> list[str]:
    """What stands before the sequence in a path, less what describes the acquisition."""
    text = (
        re.sub(r"_(?!ses-)[a-z]+-[^_/]+(?=_)", "", name.lower()) if "sub-" in name else name.lower()
    )
    before = takewhile(lambda word: not sequences_in([word]), words_of(text))
    return [word for word in before if not _ACQUISITION_WORD.fullmatch(word)]


def without_label_words(name: str) -> list[str]:
    """The words of a label map's name that may be its case's."""
    patterns = (_LABEL_WORD, _MAP_WORD, _OUTLINE_WORD, re.compile(r"auto\w*|approx|manual\w*"))
    return [word for word in words_of(stem(name)) if not any(p.fullmatch(word) for p in patterns)]


def sequence_named(text: str) -> MriSequence | None:
    sequences = sequences_in(words_of(text))
    return sequences.pop() if len(sequences) == 1 else None


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.lower())


def sequences_in(words: list[str]) -> set[MriSequence]:
    if any(word in _OTHER_CONTRAST_WORDS for word in words[1:]):
        return set()
    found = set(filter(None, map(_sequence_word, words)))
    contrast = MriSequence.T1 in found and any(re.fullmatch(CONTRAST_WORD, word) for word in words)
    if contrast and _NO_CONTRAST_WORDS.isdisjoint(words):
        found.add(MriSequence.T1C)
    if MriSequence.T1C in found:
        found.discard(MriSequence.T1)
    if MriSequence.FLAIR in found:
        found.discard(MriSequence.T2)
    return found


@lru_cache(_REMEMBERED)
def _sequence_word(word: str) -> MriSequence | None:
    return next((s for s, pattern in _SEQUENCE_WORDS.items() if pattern.fullmatch(word)), None)
