"""Finding the cases in a folder of many."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from gliomaseg.core.decathlon import DATASET_JSON
from gliomaseg.core.errors import InputError
from gliomaseg.core.job import Convention, Job, SourceFile
from gliomaseg.core.naming import is_hidden, is_label_map, is_map, stem
from gliomaseg.core.volumes import is_image_name

# BraTS 2023, UPENN-GBM and BIDS number a patient's visits after the patient's own name.
_VISIT = re.compile(r"(?<=-\d{5})(-\d{3}|_\d\d)$|[_/]ses-.*", re.IGNORECASE)


@dataclass(frozen=True)
class Case:
    name: str
    files: tuple[SourceFile, ...]
    references: tuple[SourceFile, ...] = ()  # every label map found with it

    @property
    def patient(self) -> str:
        return _VISIT.sub("", self.name.rpartition("/")[2] if "sub-" not in self.name else self.name)

    def labelled_job(self, labels: Convention | None = None) -> Job:
        if len(self.references) != 1:
            found = ", ".join(file.name for file in self.references) or "none"
            raise InputError(f"{self.name} needs one label map, such as *_seg; found {found}.")
        return Job(self.files, reference=self.references[0], labels=labels)


def find_cases(root: Path) -> list[Case]:
    """The cases of a Decathlon task, or of a tree with a folder of images for each case."""
    if not root.is_dir():
        raise InputError(f"{root} is not a folder.")
    cases = _decathlon_cases(root) if (root / "imagesTr").is_dir() else _folder_cases(root)
    if not cases:
        raise InputError(f"{root} holds no BraTS or Decathlon cases.")
    return sorted(cases, key=lambda case: case.name)


def _decathlon_cases(root: Path) -> list[Case]:
    description = SourceFile.at(root / DATASET_JSON)
    cases = []
    for image in (root / "imagesTr").iterdir():
        if is_image_name(image.name) and not is_hidden(image.name):
            label = SourceFile(f"labelsTr/{image.name}", root / "labelsTr" / image.name)
            references = (label,) if label.path.exists() else ()
            cases.append(Case(stem(image.name), (SourceFile.at(image), description), references))
    return cases


def _folder_cases(root: Path) -> list[Case]:
    cases = []
    for parent, folders, names in os.walk(root, followlinks=True):
        folders[:] = [name for name in folders if not is_hidden(name)]
        folder = Path(parent)
        files = [SourceFile.at(folder / name) for name in sorted(names) if not is_hidden(name)]
        images = [file for file in files if is_image_name(file.name)]
        if any(not is_map(file.name) for file in images):
            name = folder.relative_to(root).as_posix() if folder != root else root.resolve().name
            references = tuple(file for file in images if is_label_map(file.name))
            cases.append(Case(name, tuple(files), references))
    return cases
