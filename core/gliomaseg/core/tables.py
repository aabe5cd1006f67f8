"""Reading tables as people save them, and writing ones that open cleanly in pandas, R and Excel."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import IO, Any, TypeAlias, TypeVar

from gliomaseg.contract.errors import InvalidInput, OverLimit, UnreadableFile

Cell: TypeAlias = str | float | bool | None  # None is an empty cell
Row: TypeAlias = Mapping[str, Cell]
Parsed = TypeVar("Parsed")

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_ROWS_PER_GROUP = 500
_MOST_TITLE_LINES = 100


MAX_BYTES = 256 << 20
MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "none", "-"}  # in lower case
# As `heading_key` gives them. Of several in one table, the earliest here wins.
_CASE_HEADINGS = ("case", "caseid", "id", "subject", "subjectid", "patient", "patientid", "name")


@dataclass(frozen=True)
class TextTable:
    """A CSV file with commas, semicolons, tabs or bars, whose headings may stand below a title."""

    name: str
    headings: list[str]
    delimiter: str
    _text: str
    _heading_line: int

    @classmethod
    def read(cls, path: Path, is_wanted: Callable[[str], bool], wanted: str) -> "TextTable":
        """The headings are the first row that has a wanted one."""
        text = _read_text(path)
        for number, line in enumerate(text.split("\n", _MOST_TITLE_LINES)[:_MOST_TITLE_LINES], 1):
            splits = {
                mark: _cells(next(_reader([line], mark), []))
                for mark in ",;\t|"
                if _splits(line, mark)
            }
            counts = {mark: sum(map(is_wanted, cells)) for mark, cells in splits.items()}
            if any(counts.values()):
                delimiter = max(counts, key=counts.__getitem__)
                return cls(path.name, splits[delimiter], delimiter, text, number)
        raise InvalidInput(f"{path.name} has no heading row with {wanted}.")

    @property
    def case_column(self) -> int | None:
        keys = list(map(heading_key, self.headings))
        return next((keys.index(key) for key in _CASE_HEADINGS if key in keys), None)

    def parsed(self, parse: Callable[[list[str]], Parsed]) -> list[Parsed]:
        """Each row, with a cell for each heading. An error from `parse` gets the line's number."""
        reader, width = (
            _reader(io.StringIO(self._text), self.delimiter, strict=True),
            len(self.headings),
        )
        rows = []
        try:
            for cells in map(_cells, reader):
                if reader.line_num > self._heading_line and any(cells) and cells != self.headings:
                    if any(cells[width:]):
                        raise InvalidInput(
                            "it has more cells than headings; quote a name that holds the separator"
                        )
                    rows.append(parse([*cells, *[""] * width][:width]))
        except (csv.Error, InvalidInput) as error:
            cause = str(error).removesuffix(".")
            raise InvalidInput(f"{self.name}, line {reader.line_num}: {cause}.") from None
        if not rows:
            raise InvalidInput(f"{self.name} lists no cases.")
        return rows


def heading_key(heading: str) -> str:
    """In lower case and without punctuation."""
    return re.sub(r"[\W_]", "", heading.lower())


def names_cases(heading: str) -> bool:
    return heading_key(heading) in _CASE_HEADINGS


def _splits(line: str, delimiter: str) -> bool:
    """Into cells that are short enough for the csv module."""
    return max(map(len, line.split(delimiter))) < csv.field_size_limit()


def _reader(lines: Iterable[str], delimiter: str, *, strict: bool = False) -> Any:
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _cells(row: list[str]) -> list[str]:
    return [cell.strip() for cell in row]


def _read_text(path: Path) -> str:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise OverLimit(f"{path.name} is past the {MAX_BYTES >> 20} MiB of a table.")
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise UnreadableFile.of(error, path) from None
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise InvalidInput(
            f"{path.name} is not UTF-8 text; give a table that was saved as CSV UTF-8."
        )
    return text


def write_csv(
    target: IO[bytes], columns: Sequence[str], rows: Iterable[Row], *, ascii_only: bool
) -> None:
    """Excel needs a byte-order mark to read UTF-8, and some readers trip on one, so a table
    whose text the caller knows to be `ascii_only` goes without."""
    stream = io.TextIOWrapper(target, "utf-8" if ascii_only else "utf-8-sig", "replace", newline="")
    writer = csv.writer(stream)
    writer.writerow(map(_inert, columns))
    writer.writerows([_inert(row.get(column)) for column in columns] for row in rows)
    stream.detach()


def write_parquet(
    target: IO[bytes],
    text_columns: Sequence[str],
    number_columns: Sequence[str],
    rows: Iterable[Row],
    metadata: Mapping[str, str],
) -> None:
    import pyarrow as pa  # slow to import
    from pyarrow import parquet

    fields = [(name, pa.string()) for name in text_columns]
    schema = pa.schema(fields + [(name, pa.float64()) for name in number_columns], metadata)
    remaining = iter(rows)
    with parquet.ParquetWriter(
        target, schema, use_dictionary=False, write_statistics=False
    ) as writer:
        while group := pa.array(islice(remaining, _ROWS_PER_GROUP), pa.struct(schema)):
            writer.write_batch(pa.RecordBatch.from_arrays(group.flatten(), schema=schema))


def _inert(cell: Cell) -> Cell:
    """A spreadsheet would run text that starts like a formula."""
    if isinstance(cell, str) and cell.lstrip(" ").startswith(_FORMULA_STARTS):
        return f"'{cell}"
    return str(cell).upper() if isinstance(cell, bool) else cell
