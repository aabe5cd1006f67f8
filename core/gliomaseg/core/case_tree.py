"""Walking a tree of cases, past our own results."""

import json
import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from gliomaseg.core.errors import InputError
from gliomaseg.core.naming import REPORT, is_hidden

COHORT_RECORD = "batch.json"  # marks the output folder of a cohort run
_SYSTEM_FOLDERS = {"lost+found", "$RECYCLE.BIN", "System Volume Information", "@eaDir"}


@dataclass(frozen=True)
class Folder:
    path: Path
    files: list[str]  # sorted; a broken link counts, so that it is not taken for an absent file
    folders: list[str]  # the walk enters those that are still listed when it goes on


def walk(root: Path) -> Iterator[Folder]:
    """Each folder, before those inside it. Links are followed, unless they lead in a circle."""
    return _walk(root, frozenset(), frozenset())


def _walk(path: Path, above: frozenset[Path], results: frozenset[Path]) -> Iterator[Folder]:
    real = path.resolve()
    if real in above:
        return
    try:
        with os.scandir(path) as scan:
            entries = sorted((entry.name, os.path.isdir(entry)) for entry in scan)  # noqa: PTH112
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
    if above and (COHORT_RECORD, False) in entries and ("cases.csv", False) in entries:
        return
    if (REPORT, False) in entries:
        results |= {path / name for name in _listed_results(path / REPORT)}
    folder = Folder(path, [], [])
    for name, is_folder in entries:
        if not (is_hidden(name) or name in _SYSTEM_FOLDERS or (results and path / name in results)):
            (folder.folders if is_folder else folder.files).append(name)
    yield folder
    for name in folder.folders:
        yield from _walk(path / name, above | {real}, results)


def _listed_results(report: Path) -> list[str]:
    """Results may lie beside their scans, so only the files that a report of ours lists go."""
    try:
        content = json.loads(report.read_bytes())
        return list(map(str, content["files"])) if "hash" in content["model"] else []
    except (OSError, ValueError, KeyError, TypeError, RecursionError):
        return []
