"""From the paths that a user gives to the named files of a request."""

import os
from collections.abc import Iterator, Mapping
from itertools import chain, count, islice
from pathlib import Path
from typing import TypeAlias

from gliomaseg.client.errors import InvalidInput
from gliomaseg.client.request import MAX_FILES
from gliomaseg.client.saving import earlier_results

PathLike: TypeAlias = str | os.PathLike[str]
Study: TypeAlias = PathLike | Mapping[str, PathLike]

_DATASET_JSON = "dataset.json"
_DETACHED_HEADERS = (".mhd", ".nhdr")
_DETACHED_VOXELS = (".raw", ".zraw", ".raw.gz")


def gather(study: Study | None, **given: PathLike | None) -> tuple[dict[str, Path], dict[str, str]]:
    """Every file under a name of its own, and the name of the file in each given role."""
    files: dict[str, Path] = {}
    described: list[Path] = []  # files that a dataset.json near them may explain
    try:
        if isinstance(study, Mapping):
            files = {_as_text(name): _regular(Path(path)) for name, path in study.items()}
        elif study is not None and Path(study).is_dir():
            files = _list_folder(Path(study))
        elif study is not None:
            described.append(files[_add(files, Path(study))])
        roles = {role: _add(files, Path(path)) for role, path in given.items() if path is not None}
        described += [files[roles[role]] for role in ("reference", "mask") if role in roles]
        if not any(path.name == _DATASET_JSON for path in files.values()):
            folders = (folder for path in described for folder in _absolute(path).parents[:2])
            if found := next((f for f in folders if os.path.isfile(f / _DATASET_JSON)), None):  # noqa: PTH113
                _add(files, found / _DATASET_JSON)
    except OSError as error:
        raise unreadable(error) from None
    if len(files) > MAX_FILES:
        raise InvalidInput(f"The study has more than {MAX_FILES:,} files, which is the limit.")
    return files, roles


def unreadable(error: OSError) -> InvalidInput:
    return InvalidInput(f"{error.filename or 'A file'} cannot be read: {error.strerror}.")


def _list_folder(root: Path) -> dict[str, Path]:
    paths = list(islice(_walk(root, set(), set()), MAX_FILES + 1))
    if not paths:
        raise InvalidInput(f"{root} holds no files of a study.")
    return {_as_text(path.relative_to(root).as_posix()): path for path in paths}


def _walk(folder: Path, visited: set[Path], results: set[Path]) -> Iterator[Path]:
    real = folder.resolve()
    if real in visited:  # through a link
        return
    visited.add(real)
    results.update(folder / name for name in earlier_results(folder))
    with os.scandir(folder) as scan:
        entries = sorted(scan, key=lambda entry: entry.name)
    for entry in entries:
        path = folder / entry.name
        if entry.name.startswith(".") or entry.name == "__MACOSX" or path in results:
            continue
        if entry.is_dir():
            yield from _walk(path, visited, results)
        elif entry.is_file():
            yield path
        else:
            path.stat()  # a broken link may be a sequence, so it must not pass for absent


def _add(files: dict[str, Path], path: Path) -> str:
    """Put the file among the others, unless it is there already, and give its name."""
    _regular(path)
    for name, known in files.items():
        if known.name == path.name and known.parent.samefile(path.parent):
            return name
    group = [path]
    if path.suffix.lower() in _DETACHED_HEADERS:
        beside = (path.with_name(path.stem + suffix) for suffix in _DETACHED_VOXELS)
        group += [voxels for voxels in beside if voxels.is_file()]
    taken = {name.partition("/")[0].casefold() for name in files}
    prefixes = chain(["", f"{_absolute(path).parent.name or 'root'}/"], map("{}/".format, count(2)))
    while True:
        prefix = next(prefixes)
        named = {_as_text(prefix + member.name): member for member in group}
        if taken.isdisjoint(name.partition("/")[0].casefold() for name in named):
            files.update(named)
            return next(iter(named))


def _regular(path: Path) -> Path:
    path.stat()
    if not path.is_file():
        raise InvalidInput(f"{path} is a folder or a pipe, where one file is expected.")
    return path


def _absolute(path: Path) -> Path:
    """Without "..", and without following links, as the user sees the folders."""
    return Path(os.path.abspath(path))  # noqa: PTH100


def _as_text(name: str) -> str:
    """The name with any bytes that are not UTF-8 spelt out."""
    return os.fsencode(name).decode(errors="backslashreplace")
