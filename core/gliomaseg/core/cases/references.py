"""Finding a case's label map, among its own files or in a folder of label maps."""

import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from gliomaseg.contract import DATASET_JSON, SourceFile, is_image_name, stem, walk
from gliomaseg.contract.names import DETACHED_VOXEL_SUFFIXES
from gliomaseg.core.read.names import (
    is_label_folder,
    is_label_map,
    is_map,
    sequence_of_file,
    without_label_words,
    words_of,
)

_OF_THE_BRAIN = re.compile(
    r"\b(brain|skull|head|tissue)( \w+)? (seg|mask|label)|parenchyma|\b(aseg|aparc|synthseg|pve)\b"
)
_BESIDE_LABELS = (".json", ".csv", ".tsv", ".txt", ".md", ".db", *DETACHED_VOXEL_SUFFIXES)
_OF_A_TUMOUR = re.compile(r"tumou?r|lesion|glio")
# The first of these that tells label maps apart decides: drawn, not automatic, and not just a mask.
_MERITS = (
    (r"manual|corrected|expert|edited", True),
    (r"auto|pred|approx|hd glio|deepbratumia", False),
    (r"seg|label|truth|\bgt\b", True),
)


def references_among(files: Iterable[SourceFile]) -> tuple[SourceFile, ...]:
    return _likeliest(f for f in files if is_image_name(f.name) and is_label_map(f.name))


def _likeliest(label_maps: Iterable[SourceFile]) -> tuple[SourceFile, ...]:
    merits = {}
    for file in label_maps:
        own = " ".join(words_of(stem(file.name)))
        if _OF_A_TUMOUR.search(own) or not _OF_THE_BRAIN.search(own):
            path = " ".join(words_of(file.name))
            merits[file] = [bool(re.search(words, path)) == good for words, good in _MERITS]
    return tuple(file for file in merits if merits[file] == max(merits.values()))


class LabelFolders:
    """Label maps that lie apart from the scans, in a folder such as `labels`, by their cases."""

    def __init__(self) -> None:
        self._files: dict[tuple[Path, tuple[str, ...]], list[SourceFile]] = defaultdict(list)

    def take(self, folder: Path, scope: Path) -> bool:
        """Whether `folder` holds only label maps. They may be of the cases below `scope`."""
        paths = []
        for inner in walk(folder) if is_label_folder(folder.name) else ():
            for name in inner.files:
                if is_image_name(name) and (is_map(name) or not sequence_of_file(name)):
                    paths.append(inner.path / name)
                elif name == DATASET_JSON or not name.lower().endswith(_BESIDE_LABELS):
                    return False  # as a data set that is called "segmentation" would
        for path in paths:
            case = without_label_words(path.name) or words_of(
                path.parent.relative_to(folder).as_posix()
            )
            file = SourceFile(path.relative_to(scope).as_posix(), path)
            self._files[scope, tuple(case)].append(file)
        return bool(paths)

    def of(self, place: Path) -> tuple[SourceFile, ...]:
        """For the case that is named after `place`. BIDS names it by two folders."""
        for scope in place.parents if self._files else ():
            for name in (place.name, f"{place.parent.name} {place.name}"):
                if files := self._files.get((scope, tuple(words_of(name)))):
                    return _likeliest(files)
        return ()

    def all(self) -> list[Path]:
        return [file.path for files in self._files.values() for file in files]
