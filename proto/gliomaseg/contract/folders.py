"""The one folder walker. It passes over hidden files and our own results."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from gliomaseg.contract.errors import UnreadableFile
from gliomaseg.contract.limits import MAX_JSON_BYTES
from gliomaseg.contract.names import CASES_CSV, COHORT_RECORD, REPORT, is_hidden

_PART = r"[A-Za-z0-9_][A-Za-z0-9_.-]{0,200}"
RESULT_NAME = re.compile(rf"({_PART}/)?{_PART}")
_SYSTEM_FOLDERS = {"lost+found", "$RECYCLE.BIN", "System Volume Information", "@eaDir"}


@dataclass(frozen=True)
class Folder:
    path: Path
    files: list[str]  # sorted; a broken link counts, so that it is not taken for an absent file
    folders: list[str]  # remove a name to keep the walk out of it


def walk(root: Path) -> Iterator[Folder]:
    """Each folder under `root`, before those inside it, as `os.walk` gives them.

    Links are followed, unless they lead in a circle. Pipes and devices are left out.

    Raises:
        UnreadableFile: A folder cannot be listed.
    """
    return _walk(root, frozenset(), frozenset())


def earlier_results(folder: Path) -> set[str]:
    """The files that a report of ours in this folder lists. Results may lie beside their scans."""
    with suppress(OSError):
        if (folder / REPORT).is_file():
            with (folder / REPORT).open("rb") as stream:
                return listed_results(stream.read(MAX_JSON_BYTES))
    return set()


def listed_results(report: bytes) -> set[str]:
    with suppress(ValueError, KeyError, TypeError, RecursionError):  # it is not one of ours
        content = json.loads(report)
        if "hash" in content["model"]:
            return {name for name in content["files"] if RESULT_NAME.fullmatch(name)}
    return set()


def absolute(path: Path) -> Path:
    """Without "..", and without following links, as the user sees the folders."""
    return Path(os.path.abspath(path))  # noqa: PTH100


def _walk(path: Path, above: frozenset[Path], results: frozenset[Path]) -> Iterator[Folder]:
    real = path.resolve()
    if real in above:
        return
    try:
        with os.scandir(path) as scan:
            entries = {entry.name: entry for entry in scan}
    except OSError as error:
        raise UnreadableFile.of(error, path) from None
    if above and COHORT_RECORD in entries and CASES_CSV in entries:
        return
    if REPORT in entries:
        results |= {path / name for name in earlier_results(path)}
    folder = Folder(path, [], [])
    for name, entry in sorted(entries.items()):
        if is_hidden(name) or name in _SYSTEM_FOLDERS or (results and path / name in results):
            continue
        # Unlike the entry's own methods, these do not raise on a link to itself.
        if os.path.isdir(entry):  # noqa: PTH112
            folder.folders.append(name)
        elif os.path.isfile(entry) or not os.path.exists(entry):  # noqa: PTH110, PTH113
            folder.files.append(name)
    yield folder
    for name in folder.folders:
        yield from _walk(path / name, above | {real}, results)
