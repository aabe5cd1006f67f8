"""Progress and results, as the terminal shows them."""

import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from gliomaseg.client.comparison import Comparison
from gliomaseg.contract import OnProgress, Region, Report

_NOT_ASSESSED = "not assessed"
_SCORES = {
    "dice": ("Dice", ".3f"),
    "hd95_mm": ("HD95 mm", ".1f"),
    "sensitivity": ("Sensitivity", ".3f"),
    "precision": ("Precision", ".3f"),
    "lesionwise_dice": ("Lesion\nDice", ".3f"),
    "lesionwise_hd95_mm": ("Lesion\nHD95 mm", ".1f"),
}


@contextmanager
def progress() -> Iterator[OnProgress]:
    """A spinner with the stage's name, where a person is watching."""
    if not sys.stderr.isatty():
        yield lambda stage: None
        return
    from rich.console import Console

    with Console(stderr=True).status("Starting") as status:
        yield lambda stage: status.update(stage.capitalize())


def show_report(report: Report, out: Path) -> None:
    for sequence, taken in report["sequences"].items():
        click.echo(f"{sequence:<6}{taken['source']}")
    volumes = report["volumes_ml"]
    columns = {
        "Volume ml": [_NOT_ASSESSED if ml is None else f"{ml:.2f}" for ml in volumes.values()]
    }
    if confidence := report["confidence"]:
        columns["Confidence"] = [
            f"{confidence[region]:.2f}" if region in confidence else "" for region in volumes
        ]
    if scores := report["scores"]:
        columns |= _score_columns(scores, list(volumes), ["dice", "hd95_mm"])
    _show_table(list(volumes), columns)
    if report["needs_review"]:
        click.secho("Needs review: this mask is in doubt.", fg="red", bold=True)
    for warning in report["warnings"]:
        click.secho(f"Warning: {warning}", fg="yellow")
    click.echo(f"Saved in {click.format_filename(out)}. {report['notice']}")


def show_scores(scores: Mapping[str, Any]) -> None:
    _show_table(list(scores), _score_columns(scores, list(scores), list(_SCORES)))


def show_comparison(comparison: Comparison) -> None:
    from rich.console import Console
    from rich.table import Column, Table

    headings = ("Before", "After", "Change", "Crosses")
    table = Table("", *(Column(heading, justify="right") for heading in headings), box=None)
    for change in comparison.changes:
        table.add_row(*change.cells)
    Console().print(table, "", *comparison.notes, sep="\n", markup=False, highlight=False)


def _score_columns(
    scores: Mapping[str, Any], regions: list[str], names: list[str]
) -> dict[str, list[str]]:
    return {
        _SCORES[name][0]: [
            format(scores[region][name], _SCORES[name][1]) if region in scores else ""
            for region in regions
        ]
        for name in names
    }


def _show_table(regions: list[str], columns: dict[str, list[str]]) -> None:
    from rich.box import SIMPLE_HEAD
    from rich.console import Console
    from rich.table import Column, Table

    headings = (Column(heading, justify="right") for heading in columns)
    table = Table("Region", *headings, box=SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for region, *cells in zip(regions, *columns.values(), strict=True):
        table.add_row(Region(region).display_name, *cells)
    Console(markup=False).print(table)
