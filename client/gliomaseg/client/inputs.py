"""From the paths that a user gives to the named files of a job."""

import os
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, count, islice
from pathlib import Path
from typing import TypeAlias

from gliomaseg.contract import DATASET_JSON, InvalidInput, walk
from gliomaseg.contract.errors import OverLimit, UnreadableFile
from gliomaseg.contract.folders import absolute
from gliomaseg.contract.limits import MAX_FILES, MAX_SETTINGS_LETTERS
from gliomaseg.contract.names import (
    DETACHED_VOXEL_SUFFIXES,
    MASKS,
    as_text,
    description_name,
    study_name,
)

PathLike: TypeAlias = str | os.PathLike[str]
Study: TypeAlias = PathLike | Mapping[str, PathLike]

_DETACHED_HEADERS = (".mhd", ".nhdr")


def gather(study: Study | None, **given: PathLike | None) -> tuple[dict[str, Path], dict[str, str]]:
    """Every file under a name of its own, and the name of the file in each given role."""
    files: dict[str, Path] = {}
    try:
        if isinstance(study, Mapping):
            files = {as_text(name): _regular(Path(path)) for name, path in study.items()}
        elif study is not None and Path(study).is_dir():
            files = _list_folder(Path(study))
        elif study is not None:
            _add(files, Path(study))
            if found := _description_near(Path(study)):
                _add(files, found)
        roles = {role: _add(files, Path(path)) for role, path in given.items() if path is not None}
        for role in filter(roles.__contains__, ("reference", "mask")):
            if found := _description_near(files[roles[role]]):
                files[description_name(roles[role])] = found
    except OSError as error:
        raise UnreadableFile.of(error) from None
    if len(files) > MAX_FILES:
        raise OverLimit(f"The study has more than {MAX_FILES:,} files, which is the limit.")
    return files, roles


def name_of(study: object, images: Iterable[object]) -> str:
    """After its folder or file. A mapping's files may lie anywhere, so it has none."""
    if isinstance(study, str | os.PathLike):
        return study_name(absolute(Path(study)))
    paths = (Path(image) for image in images if isinstance(image, str | os.PathLike))
    return next((study_name(absolute(path).parent) for path in paths), "")


def read_settings(path: PathLike | None) -> str:
    if path is None:
        return ""
    try:
        with Path(path).open(encoding="utf-8-sig") as stream:
            text = stream.read(MAX_SETTINGS_LETTERS + 1)
    except OSError as error:
        raise UnreadableFile.of(error) from None
    except UnicodeDecodeError:
        raise InvalidInput(f"{path} is not UTF-8 text.") from None
    if not text.strip():
        raise InvalidInput(f"{path} holds no settings.")
    return text


def _description_near(image: Path) -> Path | None:
    """In its folder or the one above. A result of ours that lies in a data set is not of it."""
    candidates = (folder / DATASET_JSON for folder in absolute(image).parents[:2])
    return None if image.name in MASKS else next(filter(os.path.isfile, candidates), None)


def _list_folder(root: Path) -> dict[str, Path]:
    paths = list(islice(_files_under(root), MAX_FILES + 1))
    if not paths:
        raise InvalidInput(f"{root} holds no files of a study.")
    return {as_text(path.relative_to(root).as_posix()): path for path in paths}


def _files_under(root: Path) -> Iterator[Path]:
    seen = set()
    for folder in walk(root):
        if (real := folder.path.resolve()) in seen:  # through a link
            folder.folders.clear()
            continue
        seen.add(real)
        for name in folder.files:
            (folder.path / name).stat()  # a broken link may be a sequence, so it is an error
            yield folder.path / name


def _add(files: dict[str, Path], path: Path) -> str:
    """Put the file among the others, unless it is there already, and give its name."""
    _regular(path)
    for name, known in files.items():
        if known.name == path.name and known.parent.samefile(path.parent):
            return name
    group = [path]
    if path.suffix.lower() in _DETACHED_HEADERS:
        beside = (path.with_name(path.stem + suffix) for suffix in DETACHED_VOXEL_SUFFIXES)
        group += [voxels for voxels in beside if voxels.is_file()]
    taken = {name.partition("/")[0].casefold() for name in files}
    prefixes = chain(["", f"{absolute(path).parent.name or 'root'}/"], map("{}/".format, count(2)))
    while True:
        prefix = next(prefixes)
        named = {as_text(prefix + member.name): member for member in group}
        if taken.isdisjoint(name.partition("/")[0].casefold() for name in named):
            files.update(named)
            return next(iter(named))


def _regular(path: Path) -> Path:
    path.stat()
    if not path.is_file():
        raise InvalidInput(f"{path} is a folder or a pipe, where one file is expected.")
    return path
