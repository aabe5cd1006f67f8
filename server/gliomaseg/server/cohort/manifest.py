"""A cohort listed in a CSV file, as people and spreadsheets save it."""

import csv
import io
import os
import re
from pathlib import Path

from gliomaseg.contract import (
    Convention,
    InvalidInput,
    MriSequence,
    is_image_name,
)
from gliomaseg.contract.errors import OverLimit, UnreadableFile
from gliomaseg.contract.folders import absolute
from gliomaseg.contract.names import study_name
from gliomaseg.core.read import sequence_named
from gliomaseg.server.cohort.entry import Entry

MAX_BYTES = 256 << 20
# Headings in lower case and without punctuation. Of several for the case, the earliest here wins.
_CASE_HEADINGS = ("case", "caseid", "id", "subject", "subjectid", "patient", "patientid", "name")
_HEADINGS = {
    "study": ("study", "folder", "path", "studypath", "studyfolder"),
    "reference": ("reference", "seg", "truth", "groundtruth"),
    "mask": ("mask",),
    "labels": ("labels", "convention"),
}
_MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "none", "-"}
_SERIES = re.compile(r"\d+(\.\d+)*")
_EXPECTED = "a study column, or t1, t1c, t2 and flair columns"


def read_manifest(path: Path) -> list[Entry]:
    """Paths are relative to the manifest's folder. Columns of other facts are passed over."""
    text = _read_text(path)
    found = [header for delimiter in ",;\t|" if (header := _find_header(text, delimiter))]
    if not found:
        raise InvalidInput(f"{path.name} has no heading row with {_EXPECTED}.")
    line, _, delimiter, headings = min(found)
    columns = _columns(headings, path.name)
    home = absolute(path).parent
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    entries = []
    try:
        for raw in reader:
            cells = [cell.strip() for cell in raw]
            if reader.line_num > line and any(cells) and cells != headings:
                _check_cells(cells, headings, columns)
                row = {role: cells[index] for index, role in columns.items() if index < len(cells)}
                entries.append(_entry(row, home))
    except (csv.Error, InvalidInput) as error:
        cause = str(error).removesuffix(".")
        raise InvalidInput(f"{path.name}, line {reader.line_num}: {cause}.") from None
    if not entries:
        raise InvalidInput(f"{path.name} lists no cases.")
    return entries


def _read_text(path: Path) -> str:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise OverLimit(f"{path.name} is past the {MAX_BYTES >> 20} MiB of a manifest.")
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise UnreadableFile.of(error, path) from None
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise InvalidInput(
            f"{path.name} is not UTF-8 text; give a folder, or a manifest saved as CSV UTF-8."
        )
    return text


def _find_header(text: str, delimiter: str) -> tuple[int, int, str, list[str]] | None:
    """The first line that heads a column of images, which may stand below a title."""
    for number, line in enumerate(text[: 1 << 16].split("\n"), 1):
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
        headings = [cell.strip() for cell in cells]
        if count := sum(_role(heading) in ("study", *MriSequence) for heading in headings):
            return number, -count, delimiter, headings
    return None


def _key(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.lower())


def _role(heading: str) -> str | None:
    key = _key(heading)
    if role := next((role for role, keys in _HEADINGS.items() if key in keys), None):
        return role
    # As one word, so that "T2 volume" is no image, and "T1 post" and "T1+C" are.
    sequence = sequence_named(re.sub("(path|file|filename|image)$", "", key))
    return sequence.value if sequence else None


def _columns(headings: list[str], name: str) -> dict[int, str]:
    indices: dict[str, int] = {}
    for index, heading in enumerate(headings):
        if (role := _role(heading)) and indices.setdefault(role, index) != index:
            raise InvalidInput(
                f"{name} has two columns for the {role}: {headings[indices[role]]} and {heading}."
            )
    keys = list(map(_key, headings))
    if key := next((key for key in _CASE_HEADINGS if key in keys), None):
        indices["case"] = keys.index(key)
    return {index: role for role, index in indices.items()}


def _check_cells(cells: list[str], headings: list[str], columns: dict[int, str]) -> None:
    if any(cells[len(headings) :]):
        raise InvalidInput("it has more cells than headings; quote a name that holds the separator")
    for index, cell in enumerate(cells):
        # A misspelt heading would otherwise pass for a sequence or mask that the cohort lacks.
        if index not in columns and is_image_name(cell):
            raise InvalidInput(
                f"the column {headings[index]!r} holds images, but is none of study, t1, t1c, t2, "
                "flair, reference and mask; rename or remove it"
            )


def _entry(row: dict[str, str], home: Path) -> Entry:
    name = row.pop("case").replace("\N{NO-BREAK SPACE}", " ") if "case" in row else None
    given = {role: cell for role, cell in row.items() if cell.lower() not in _MISSING}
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
    if not name:
        raise InvalidInput("the case has no name")
    return Entry(name, study, paths, series, labels)
