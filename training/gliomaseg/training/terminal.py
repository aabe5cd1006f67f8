"""Progress and tables in the terminal."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from rich.console import Console
from rich.progress import track
from rich.table import Table

from gliomaseg.contract.names import printable
from gliomaseg.training.evaluate.tables import TextTable

Item = TypeVar("Item")


def with_progress(items: Sequence[Item], title: str, shown: bool = True) -> Iterable[Item]:
    console = Console(stderr=True)
    return track(
        items, title, console=console, transient=True, disable=not (shown and console.is_terminal)
    )


def print_table(text: TextTable) -> None:
    table = Table(*text.header, title=text.title, title_justify="left", box=None)
    for row in text.rows:
        table.add_row(*map(printable, row))
    console = Console(markup=False, emoji=False, highlight=False)  # case names stay text
    if not console.is_terminal:
        console.width = 200
    console.print(table, "")
