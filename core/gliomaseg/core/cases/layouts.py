"""Finding the cases in a folder of many."""

import os
import re
import zipfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import TypeAlias

from gliomaseg.contract import (
    DATASET_JSON,
    REPORT,
    SEGMENTATION,
    Convention,
    InvalidInput,
    Job,
    SourceFile,
    is_hidden,
    is_image_name,
    stem,
    walk,
)
from gliomaseg.contract.folders import Folder, absolute
from gliomaseg.core.cases.dicom_studies import studies_among
from gliomaseg.core.cases.patients import patients_of
from gliomaseg.core.read import expanded, is_label_map, is_map, sequence_named

_BIDS_LEVEL = re.compile(r"(sub|ses)-[A-Za-z0-9+]+")
_BIDS_FILE = re.compile(r"(?!.*_part-(phase|real|imag)).*_(T1w|T2w|FLAIR|dseg)\.[\w.]+")
_NOT_BIDS_RAW_DATA = {"derivatives", "sourcedata", "code", "stimuli"}
_DECATHLON_FOLDERS = {"imagesTr": "labelsTr", "imagesTs": "labelsTs"}

OnLeftOut: TypeAlias = Callable[[Path, str], object]


@dataclass(frozen=True)
class Case:
    name: str  # its place in the tree, with forward slashes
    files: tuple[SourceFile, ...]
    references: tuple[SourceFile, ...] = ()  # every label map found with it
    patient: str = ""  # `find_cases` tells it from all the names

    @contextmanager
    def unzipped(self) -> Iterator["Case"]:
        """With each zip replaced by its files, which exist until the block ends."""
        with expanded(Job(self.files)) as job:
            yield replace(
                self, files=job.files, references=self.references or _label_maps(job.files)
            )

    def labelled_job(self, labels: Convention | None = None) -> Job:
        if len(self.references) != 1:
            found = ", ".join(file.name for file in self.references) or "none"
            raise InvalidInput(f"The case needs one label map, such as *_seg; found {found}.")
        return Job(self.files, reference=self.references[0], labels=labels)


def find_cases(
    root: Path, *, test_images: bool = False, on_left_out: OnLeftOut = lambda path, reason: None
) -> list[Case]:
    """The cases of a BraTS, Decathlon or BIDS tree, or of one of DICOM studies or zips.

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
    cases.sort(key=lambda case: case.name)
    patients = patients_of([case.name for case in cases])
    return [replace(case, patient=patient) for case, patient in zip(cases, patients, strict=True)]


class _Tree:
    def __init__(self, root: Path, test_images: bool, on_left_out: OnLeftOut) -> None:
        self.root, self._test_images, self._leave_out = root, test_images, on_left_out
        self._studies: dict[str, list[Path]] = defaultdict(list)
        self._label_maps: dict[Path, list[Path]] = {}

    def cases_in(self, folder: Folder) -> Iterator[Case]:
        """The cases of image files or zips here. DICOM files are kept for `dicom_cases`."""
        path = folder.path
        if path.name in _DECATHLON_FOLDERS and (path.parent / DATASET_JSON).exists():
            if self._test_images or path.name == "imagesTr" or path == self.root:
                yield from self._decathlon_cases(folder)
            return
        self._prune(folder)
        paths = [path / name for name in folder.files] + _take_sequence_folders(folder)
        if path.name == "anat" and _BIDS_LEVEL.fullmatch(path.parent.name):
            wanted = [file for file in paths if _BIDS_FILE.fullmatch(file.name)]
            if any(_is_scan(file.name) for file in wanted):
                yield _case(self._name(path.parent), path.parent, wanted)
                return
        zips = [file for file in paths if file.suffix.lower() == ".zip"]
        scans = [file for file in paths if _is_scan(file.name)]
        if scans or _one_for_each_sequence(zips):
            zips = [file for file in zips if not sequence_named(file.stem)]
            paths = [file for file in paths if file not in zips]
            groups = _by_case_prefix(scans, paths)
            for prefix, group in groups.items():
                yield _case(self._name(path / prefix), path, group)
            for stray in sorted(set(paths).difference(*groups.values())):
                self._leave_out(stray, "its name fits none of the cases beside it")
            yield from self._zipped_cases(folder, zips, scans)
            return
        yield from self._zipped_cases(folder, zips, scans)
        self._label_maps[path] = [file for file in paths if is_image_name(file.name)]
        for study, files in studies_among(paths).items():
            self._studies[study] += files

    def dicom_cases(self, taken: Iterable[str]) -> Iterator[Case]:
        """Each is named for the folder that holds it all, and by its UID too if that is shared."""
        homes = {
            study: Path(os.path.commonpath(list({file.parent for file in files})))
            for study, files in self._studies.items()
        }
        uses = Counter([*taken, *map(self._name, homes.values())])
        for study, home in homes.items():
            files = self._studies[study]
            if uses[self._name(home)] > 1:
                yield _case(self._name(home / study), home, files)
            else:
                labels = [f for f in self._label_maps.get(home, []) if is_label_map(f.name)]
                yield _case(self._name(home), home, list(dict.fromkeys(files + labels)))

    def _zipped_cases(self, folder: Folder, zips: list[Path], scans: list[Path]) -> Iterator[Case]:
        for archive in zips:
            members = _members(archive)
            names = {member.name for member in members}
            zipped = {
                (member.name, size)
                for member, size in members.items()
                if _is_scan(member.name) and member.parent.name != "images"
            }
            if archive.stem in folder.folders:
                self._leave_out(archive, "a folder beside it has its name")
            elif zipped and zipped <= {(s.name, s.stat().st_size) for s in scans if s.exists()}:
                self._leave_out(archive, "its scans lie beside it")
            elif zipped or not {REPORT, SEGMENTATION} <= names:  # else it holds our results
                yield _case(self._name(folder.path / archive.stem), folder.path, [archive])

    def _prune(self, folder: Folder) -> None:
        """Leave out what BIDS and the Decathlon keep beside the scans."""
        skipped: set[str] = set()
        if "dataset_description.json" in folder.files:
            skipped = _NOT_BIDS_RAW_DATA
        elif DATASET_JSON in folder.files:
            skipped = set(_DECATHLON_FOLDERS.values())
        elif _BIDS_LEVEL.fullmatch(folder.path.name):
            skipped = {"func", "dwi", "fmap", "perf", "pet", "swi", "mrs"}
        folder.folders[:] = [name for name in folder.folders if name not in skipped]

    def _decathlon_cases(self, folder: Folder) -> Iterator[Case]:
        task, labels = folder.path.parent, _DECATHLON_FOLDERS[folder.path.name]
        description = SourceFile.at(task / DATASET_JSON)
        for name in filter(is_image_name, folder.files):
            label = SourceFile(f"{labels}/{name}", task / labels / name)
            yield Case(
                self._name((self.root if folder.path == self.root else task) / stem(name)),
                (SourceFile.at(folder.path / name), description),
                (label,) if label.path.exists() else (),
            )

    def _name(self, path: Path) -> str:
        inside = path.is_relative_to(self.root) and path != self.root
        return path.relative_to(self.root).as_posix() if inside else path.name


def _case(name: str, home: Path, paths: Iterable[Path]) -> Case:
    files = tuple(SourceFile(path.relative_to(home).as_posix(), path) for path in paths)
    return Case(name, files, _label_maps(files))


def _label_maps(files: Iterable[SourceFile]) -> tuple[SourceFile, ...]:
    return tuple(file for file in files if is_image_name(file.name) and is_label_map(file.name))


def _is_scan(name: str) -> bool:
    return is_image_name(name) and not is_map(name)


def _one_for_each_sequence(paths: list[Path]) -> bool:
    sequences = {sequence_named(path.name) for path in paths}
    return len(sequences) == len(paths) > 1 and None not in sequences


def _take_sequence_folders(folder: Folder) -> list[Path]:
    """The files of `T1/`, `FLAIR/` and so on, which are one case and not four."""
    taken = []
    for name in [name for name in folder.folders if sequence_named(name) or is_label_map(name)]:
        inner = next(walk(folder.path / name))
        if sum(map(is_image_name, inner.files)) == 1 and not inner.folders:
            taken += [inner.path / file for file in inner.files]
            folder.folders.remove(name)
    return taken


def _by_case_prefix(scans: list[Path], paths: list[Path]) -> dict[str, list[Path]]:
    """Split a folder in which `A_t1`, `A_t2`, `B_t1` and `B_t2` lie side by side."""

    def prefix(path: Path) -> str:
        return re.sub(r"[-_ ][^-_ ]*$", "", stem(path.name))

    counts = Counter(map(prefix, scans))
    last_words = [sequence_named(stem(scan.name).removeprefix(prefix(scan))) for scan in scans]
    if len(counts) < 2 or min(counts.values()) < 2 or None in last_words:
        return {"": paths}
    if len(set(last_words)) == len(scans):  # no sequence comes twice
        return {"": paths}
    groups: dict[str, list[Path]] = {name: [] for name in counts}
    for path in paths:
        groups.get(prefix(path), []).append(path)
    return groups


def _members(archive: Path) -> dict[PurePosixPath, int]:
    """The size of each. None are listed for a damaged zip, which as a case fails with its cause."""
    try:
        with zipfile.ZipFile(archive) as opened:
            visible = (one for one in opened.infolist() if not is_hidden(one.filename))
            return {PurePosixPath(one.filename): one.file_size for one in visible}
    except (OSError, ValueError, NotImplementedError, zipfile.BadZipFile):
        return {}
