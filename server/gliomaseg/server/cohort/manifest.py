"""A cohort listed in a CSV file, as people and spreadsheets save it."""

import os
import re
from dataclasses import replace
from pathlib import Path

from gliomaseg.contract import (
    Convention,
    InvalidInput,
    MriSequence,
    is_image_name,
)
from gliomaseg.contract.folders import absolute
from gliomaseg.contract.names import stem, study_name
from gliomaseg.core.read import sequence_named
from gliomaseg.core.tables import MISSING, TextTable, heading_key
from gliomaseg.server.cohort.entry import Entry

# Headings as `heading_key` gives them.
_HEADINGS = {
    "study": ("study", "folder", "path", "studypath", "studyfolder"),
    "reference": ("reference", "seg", "truth", "groundtruth"),
    "mask": ("mask",),
    "labels": ("labels", "convention"),
}
_SERIES = re.compile(r"\d+(\.\d+)*")
_SIGNED = re.compile(r"[-+]\d+(\.\d+)?")  # as text it would be guarded like a formula
_INPUTS = ("study", "mask", *MriSequence)
_EXPECTED = "a study or mask column, or t1, t1c, t2 and flair columns"


def read_manifest(path: Path) -> list[Entry]:
    """Paths are relative to the manifest's folder. Other columns are kept as the cases' facts."""
    table = TextTable.read(path, lambda heading: _role(heading) in _INPUTS, _EXPECTED)
    columns, home = _columns(table), absolute(path).parent

    def entry(cells: list[str]) -> Entry:
        others = [(table.headings[n], cell) for n, cell in enumerate(cells) if n not in columns]
        _refuse_images(others)
        facts = {
            name: float(cell) if _SIGNED.fullmatch(cell) else cell for name, cell in others if name
        }
        return replace(_entry({role: cells[n] for n, role in columns.items()}, home), facts=facts)

    return table.parsed(entry)


def _role(heading: str) -> str | None:
    key = heading_key(heading)
    if role := next((role for role, keys in _HEADINGS.items() if key in keys), None):
        return role
    # As one word, so that "T2 volume" is no image, and "T1 post" and "T1+C" are.
    sequence = sequence_named(re.sub("(path|file|filename|image)$", "", key))
    return sequence.value if sequence else None


def _columns(table: TextTable) -> dict[int, str]:
    headings, name = table.headings, table.name
    indices: dict[str, int] = {}
    for index, heading in enumerate(headings):
        if (role := _role(heading)) and indices.setdefault(role, index) != index:
            raise InvalidInput(
                f"{name} has two columns for the {role}: {headings[indices[role]]} and {heading}."
            )
    if table.case_column is not None:
        indices["case"] = table.case_column
    return {index: role for role, index in indices.items()}


def _refuse_images(others: list[tuple[str, str]]) -> None:
    for heading, cell in others:
        # A misspelt heading would otherwise pass for a sequence or mask that the cohort lacks.
        if is_image_name(cell):
            raise InvalidInput(
                f"the column {heading!r} holds images, but is none of study, t1, t1c, t2, "
                "flair, reference and mask; rename or remove it"
            )


def _entry(row: dict[str, str], home: Path) -> Entry:
    name = row.pop("case").replace("\N{NO-BREAK SPACE}", " ") if "case" in row else None
    given = {role: cell for role, cell in row.items() if cell.lower() not in MISSING}
    labels = Convention.parse(given.pop("labels")).name if "labels" in given else None
    series = {
        sequence.value: re.sub(r"^(\d+)\.0$", r"\1", given.pop(sequence))  # pandas writes 5 as 5.0
        for sequence in MriSequence
        if _SERIES.fullmatch(given.get(sequence, ""))
    }
    paths = {
        role: home / os.path.expanduser(cell.replace("\\", "/"))  # noqa: PTH111
        for role, cell in given.items()
    }
    study = paths.pop("study", None)
    if name is None:
        folders = (path.parent.name for role, path in paths.items() if role in list(MriSequence))
        name = study_name(study) if study else next(folders, "")
        name = name or (stem(paths["mask"].name) if "mask" in paths else "")
    if not name:
        raise InvalidInput("the case has no name")
    return Entry(name, study, paths, series, labels)
