"""Which files are one case's, where a case spans folders or a folder holds several cases."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from gliomaseg.contract import DATASET_JSON, is_image_name, stem, walk
from gliomaseg.contract.folders import Folder
from gliomaseg.contract.names import SCAN_FOLDERS
from gliomaseg.core.cases.case import name_within
from gliomaseg.core.read.decathlon import channel_of
from gliomaseg.core.read.names import (
    case_words,
    derived_words,
    is_label_folder,
    is_map,
    sequence_named,
    sequence_of_file,
    sequences_in,
    words_of,
)

_XNAT_SCAN = re.compile(r"[1-9]\d{0,3}(\D|$)")
_MOST_CHANNELS = 8


def is_scan(name: str) -> bool:
    return is_image_name(name) and not is_map(name)


def take_series_folders(folder: Folder) -> list[Path]:
    """The files of `T1/`, `3-FLAIR/files/` and so on, which are one case and not several."""
    named = {name for name in folder.folders if sequences_in(words_of(name))}
    are_numbered = folder.path.name in SCAN_FOLDERS and all(map(_XNAT_SCAN.match, folder.folders))
    all_are_series = are_numbered or 2 * len(named) >= len(folder.folders) > 2
    has_scans = bool(named) or any(map(is_scan, folder.files))
    taken = []
    for name in list(folder.folders):
        is_labels = has_scans and is_label_folder(name)
        if not (name in named or all_are_series or is_labels):
            continue
        paths = [inner.path / file for inner in walk(folder.path / name) for file in inner.files]
        images = [path.name for path in paths if is_image_name(path.name)]
        # A visit may be called T1 too, but it has several sequences.
        if images and len({sequence_named(stem(image)) for image in images} - {None}) < 2:
            taken += paths
            folder.folders.remove(name)
    return taken


def drop_derived_folders(folder: Folder) -> list[Path]:
    """Keep the walk out of what a tool made of the scans here, or of those in `raw`."""
    raw = [name for name in folder.folders if name.lower() in ("raw", "orig", "original")]
    listings = [folder.files, *(next(walk(folder.path / name)).files for name in raw)]
    if not folder.folders or not any(map(_is_a_study, listings)):
        return []

    def is_derived(name: str) -> bool:
        marks = (
            derived_words(name_within(folder.path, inner.path / file))
            for inner in walk(folder.path / name)
            for file in filter(is_scan, inner.files)
        )
        return bool(next(marks, None)) and all(marks)

    dropped = [name for name in folder.folders if name not in raw and is_derived(name)]
    folder.folders[:] = [name for name in folder.folders if name not in dropped]
    return [folder.path / name for name in dropped]


def _is_a_study(names: list[str]) -> bool:
    """Of plain files, with each sequence once."""
    plain = (name for name in names if is_scan(name) and not derived_words(name))
    counts = Counter(filter(None, map(sequence_of_file, plain)))
    return len(counts) > 1 and max(counts.values()) == 1


def by_case(home: Path, paths: Sequence[Path]) -> dict[str, list[Path]]:
    """Split cases that lie side by side, as `A_t1` and `B_t1`, or as `T1/A` and `T1/B`.

    A single case is under the empty name. Files that fit none of several are left out.
    """
    names = {path: name_within(home, path) for path in paths}
    found = {path: sequence_of_file(name) for path, name in names.items() if is_scan(name)}
    sequences = Counter(filter(None, found.values()))
    if not sequences and len(channels := by_channels(list(found))) > 1:
        description = [path for path in paths if path.name == DATASET_JSON]
        return {case: own + description for case, own in channels.items()}
    if max(sequences.values(), default=0) < 2:
        return {"": list(paths)}
    prefixes = sorted((_prefix(path.name) for path in found if found[path]), key=len, reverse=True)
    counts = Counter(tuple(case_words(prefix)) for prefix in prefixes)
    if (
        len(counts) < 2
        or () in counts
        # Else these are series numbers, or a scanner's words.
        or (max(counts.values()) < 2 and len(sequences) > 1)
        or (len(set(map(len, counts))) > 1 and sorted(counts.values())[-2] < 2)
    ):
        return {"": list(paths)}
    shortest = {tuple(case_words(prefix)): prefix for prefix in prefixes}
    groups = defaultdict(list)
    for path in paths:
        own = tuple(case_words(stem(path.name)))
        if key := next((own[:n] for n in range(len(own), 0, -1) if own[:n] in shortest), None):
            groups[shortest[key]].append(path)
    return groups


def by_channels(scans: Sequence[Path]) -> dict[str, list[Path]]:
    """nnU-Net's cases, which have a file for each channel. Empty if these are not such files."""
    places = {path: place for path in scans if (place := channel_of(path.name))}
    numbers = {number for _, number in places.values()}
    if len(places) < len(scans) or 0 not in numbers or len(numbers) > _MOST_CHANNELS:
        return {}
    cases = defaultdict(list)
    for path, (case, _) in places.items():
        cases[case].append(path)
    return cases


def _prefix(name: str) -> str:
    """What stands before the sequence, or before BIDS's other entities."""
    text = stem(name)
    if bids := re.match(r"sub-[^_]+(_ses-[^_]+)?(?=_)", text):
        return bids[0]
    words = [word for word in re.finditer(r"[^\W_]+", text) if sequences_in([word[0].lower()])]
    return text[: words[0].start()].rstrip("-_ .") if words else text
