"""Tables that open cleanly in pandas, R and Excel."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import IO, TypeAlias

Cell: TypeAlias = str | float | bool | None  # None is an empty cell
Row: TypeAlias = Mapping[str, Cell]

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_ROWS_PER_GROUP = 500


def write_csv(
    target: IO[bytes], columns: Sequence[str], rows: Iterable[Row], *, ascii_only: bool
) -> None:
    """Excel needs a byte-order mark to read UTF-8, and some readers trip on one, so a table
    whose text the caller knows to be `ascii_only` goes without."""
    stream = io.TextIOWrapper(target, "utf-8" if ascii_only else "utf-8-sig", "replace", newline="")
    writer = csv.writer(stream)
    writer.writerow(columns)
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
