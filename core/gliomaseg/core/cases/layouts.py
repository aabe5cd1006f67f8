"""Finding the cases in a folder of many."""

import os
import re
import zipfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import TypeAlias

from gliomaseg.contract import (
    DATASET_JSON,
    REPORT,
    SEGMENTATION,
    InvalidInput,
    SourceFile,
    is_hidden,
    is_image_name,
    stem,
    walk,
)
from gliomaseg.contract.folders import Folder, absolute
from gliomaseg.contract.names import SCAN_FOLDERS
from gliomaseg.core.cases.case import Case
from gliomaseg.core.cases.dicom_studies import joined_visits, studies_among
from gliomaseg.core.cases.grouping import (
    by_case,
    by_channels,
    drop_derived_folders,
    is_scan,
    take_series_folders,
)
from gliomaseg.core.cases.patients import patients_of
from gliomaseg.core.cases.references import LabelFolders
from gliomaseg.core.read import is_label_map, sequence_named
from gliomaseg.core.read.names import is_label_folder

_BIDS_LEVEL = re.compile(r"(sub|ses)-[A-Za-z0-9+]+")
_BIDS_FILE = re.compile(r"(?!.*_part-(phase|real|imag)).*_(T1w|T2w|FLAIR|dseg)\.[\w.]+")
_NOT_BIDS_RAW_DATA = {"derivatives", "sourcedata", "code", "stimuli"}
_DECATHLON_FOLDERS = {"imagesTr": "labelsTr", "imagesTs": "labelsTs"}

OnLeftOut: TypeAlias = Callable[[Path, str], object]


def find_cases(
    root: Path, *, test_images: bool = False, on_left_out: OnLeftOut = lambda path, reason: None
) -> list[Case]:
    """The cases in a tree of image files, DICOM studies or zips, as docs/cohorts.md lists them.

    Our own results are passed over. With `test_images`, a Decathlon task's `imagesTs` counts too.
    `on_left_out` gets each image or zip that belongs to no case, and the reason.

    Raises:
        InvalidInput: `root` is no folder, cannot be read, or holds no case.

    Example:
        jobs = [case.labelled_job() for case in find_cases(Path("Task01_BrainTumour"))]
    """
    if not root.is_dir():
        raise InvalidInput(f"{root} is not a folder.")
    tree = _Tree(absolute(root), test_images, on_left_out)
    cases = [case for folder in walk(tree.root) for case in tree.cases_in(folder)]
    cases += tree.dicom_cases(taken=[case.name for case in cases])
    if not cases:
        raise InvalidInput(f"{root} holds no cases: no NIfTI, NRRD, MHA or DICOM images, or zips.")
    cases = tree.with_distant_references(cases)
    cases.sort(key=lambda case: case.name)
    patients = patients_of([case.name for case in cases])
    return [replace(case, patient=patient) for case, patient in zip(cases, patients, strict=True)]


class _Tree:
    def __init__(self, root: Path, test_images: bool, on_left_out: OnLeftOut) -> None:
        self.root, self._test_images, self._leave_out = root, test_images, on_left_out
        self._studies: dict[str, list[Path]] = defaultdict(list)
        self._label_maps: dict[Path, list[Path]] = {}
        self._label_folders = LabelFolders()

    def cases_in(self, folder: Folder) -> Iterator[Case]:
        """The cases of image files or zips here. DICOM files are kept for `dicom_cases`."""
        path = folder.path
        if path.name in _DECATHLON_FOLDERS and (path.parent / DATASET_JSON).exists():
            if self._test_images or path.name == "imagesTr" or path == self.root:
                yield from self._decathlon_cases(folder)
            return
        self._prune(folder)
        for derived in drop_derived_folders(folder):
            self._leave_out(derived, "a tool made it from the scans beside it")
        paths = [path / name for name in folder.files] + take_series_folders(folder)
        for name in list(filter(is_label_folder, folder.folders)):
            if self._label_folders.take(path / name, path):
                folder.folders.remove(name)
        if path.name == "anat" and _BIDS_LEVEL.fullmatch(path.parent.name):
            wanted = [file for file in paths if _BIDS_FILE.fullmatch(file.name)]
            if any(is_scan(file.name) for file in wanted):
                yield Case.of(self._name(path.parent), path.parent, wanted)
                return
        zips = [file for file in paths if file.suffix.lower() == ".zip"]
        scans = [file for file in paths if is_scan(file.name)]
        if scans or _one_for_each_sequence(zips):
            zips = [file for file in zips if not sequence_named(file.stem)]
            paths = [file for file in paths if file not in zips]
            groups = by_case(path, paths)
            for prefix, group in groups.items():
                home = path.parent if path.name in SCAN_FOLDERS and not prefix else path
                yield Case.of(self._name(home / prefix), path, group)
            for stray in sorted(set(paths).difference(*groups.values())):
                self._leave_out(stray, "its name fits none of the cases beside it")
            yield from self._zipped_cases(folder, zips, scans)
            return
        yield from self._zipped_cases(folder, zips, scans)
        self._label_maps[path] = [file for file in paths if is_image_name(file.name)]
        for study, files in studies_among(paths).items():
            self._studies[study] += files

    def with_distant_references(self, cases: list[Case]) -> list[Case]:
        """A label map that would fit several cases is none's."""
        found = {case.name: self._label_folders.of(self.root / case.name) for case in cases}
        uses = Counter(file.path for files in found.values() for file in files)
        for path in self._label_folders.all():
            if uses[path] != 1:
                self._leave_out(path, "it is the label map of no one case")
        return [
            replace(case, references=tuple(f for f in found[case.name] if uses[f.path] == 1))
            if found[case.name] and not case.references
            else case
            for case in cases
        ]

    def dicom_cases(self, taken: Iterable[str]) -> Iterator[Case]:
        """Each is named for the folder that holds it all, and by its UID too if that is shared."""
        self._studies = joined_visits(self._studies)
        homes = {
            study: Path(os.path.commonpath(list({file.parent for file in files})))
            for study, files in self._studies.items()
        }
        uses = Counter([*taken, *map(self._name, homes.values())])
        for study, home in homes.items():
            files = self._studies[study]
            if uses[self._name(home)] > 1:
                yield Case.of(self._name(home / study), home, files)
            else:
                labels = [f for f in self._label_maps.get(home, []) if is_label_map(f.name)]
                yield Case.of(self._name(home), home, list(dict.fromkeys(files + labels)))

    def _zipped_cases(self, folder: Folder, zips: list[Path], scans: list[Path]) -> Iterator[Case]:
        for archive in zips:
            members = _members(archive)
            names = {member.name for member in members}
            zipped = {
                (member.name, size)
                for member, size in members.items()
                if is_scan(member.name) and member.parent.name != "images"
            }
            if archive.stem in folder.folders:
                self._leave_out(archive, "a folder beside it has its name")
            elif zipped and zipped <= {(s.name, s.stat().st_size) for s in scans if s.exists()}:
                self._leave_out(archive, "its scans lie beside it")
            elif zipped or not {REPORT, SEGMENTATION} <= names:  # else it holds our results
                yield Case.of(self._name(folder.path / archive.stem), folder.path, [archive])

    def _prune(self, folder: Folder) -> None:
        """Leave out what BIDS and the Decathlon keep beside the scans."""
        skipped: set[str] = set()
        if "dataset_description.json" in folder.files:
            skipped = _NOT_BIDS_RAW_DATA
            for derived in (folder.path / "derivatives").glob("*/"):
                self._label_folders.take(derived, folder.path)
        elif DATASET_JSON in folder.files:
            skipped = set(_DECATHLON_FOLDERS.values())
        elif _BIDS_LEVEL.fullmatch(folder.path.name):
            skipped = {"func", "dwi", "fmap", "perf", "pet", "swi", "mrs"}
        folder.folders[:] = [name for name in folder.folders if name not in skipped]

    def _decathlon_cases(self, folder: Folder) -> Iterator[Case]:
        task, labels = folder.path.parent, _DECATHLON_FOLDERS[folder.path.name]
        description = SourceFile.at(task / DATASET_JSON)
        paths = [folder.path / name for name in filter(is_image_name, folder.files)]
        cases = by_channels(paths) or {stem(path.name): [path] for path in paths}
        for case, own in cases.items():
            name = case + own[0].name.removeprefix(stem(own[0].name))
            label = SourceFile(f"{labels}/{name}", task / labels / name)
            yield Case(
                self._name((self.root if folder.path == self.root else task) / case),
                (*map(SourceFile.at, own), description),
                (label,) if label.path.exists() else (),
            )

    def _name(self, path: Path) -> str:
        inside = path.is_relative_to(self.root) and path != self.root
        return path.relative_to(self.root).as_posix() if inside else path.name


def _one_for_each_sequence(paths: list[Path]) -> bool:
    sequences = {sequence_named(path.name) for path in paths}
    return len(sequences) == len(paths) > 1 and None not in sequences


def _members(archive: Path) -> dict[PurePosixPath, int]:
    """The size of each. None are listed for a damaged zip, which as a case fails with its cause."""
    try:
        with zipfile.ZipFile(archive) as opened:
            visible = (one for one in opened.infolist() if not is_hidden(one.filename))
            return {PurePosixPath(one.filename): one.file_size for one in visible}
    except (OSError, ValueError, NotImplementedError, zipfile.BadZipFile):
        return {}
