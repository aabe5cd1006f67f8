"""Progress and results, as the terminal shows them."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from gliomaseg.client.cli.advice import advice_on
from gliomaseg.client.comparison import Comparison
from gliomaseg.contract import OnProgress, Region, Report
from gliomaseg.contract.names import printable
from gliomaseg.contract.report import flag_summary, volume_text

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
        click.echo(printable(f"{sequence:<6}{taken['source']}"))
    for unused in report["left_out"]:
        click.secho(printable(f"Left out {unused['source']}: {unused['reason']}."), dim=True)
    click.secho(printable(report["impression"]), bold=True)
    volumes = report["volumes_ml"]
    columns = {"Volume ml": [volume_text(report, region, 2) for region in volumes]}
    if confidence := report["confidence"]:
        columns["Confidence"] = [
            f"{confidence[region]:.2f}" if region in confidence else "" for region in volumes
        ]
    if scores := report["scores"]:
        columns |= _score_columns(scores, list(volumes), ["dice", "hd95_mm"])
    _show_table(list(volumes), columns)
    if report["needs_review"]:
        click.secho(f"{flag_summary(report)}.", fg="red", bold=True)
    for warning in report["warnings"]:
        click.secho(printable(f"Warning: {warning}"), fg="yellow")
    show_advice(flag["code"] for flag in report["flags"])
    click.echo(printable(f"Saved in {click.format_filename(out)}. {report['notice']}"))


def show_advice(codes: Iterable[str]) -> None:
    context = click.get_current_context(silent=True)
    for advice in advice_on(codes, context.command if context else None):
        click.echo(advice)


def show_left_out(path: Path, reason: str) -> None:
    click.echo(printable(f"Left out {click.format_filename(path)}: {reason}."), err=True)


def show_scores(scores: Mapping[str, Any]) -> None:
    _show_table(list(scores), _score_columns(scores, list(scores), list(_SCORES)))


def show_comparison(comparison: Comparison) -> None:
    from rich.console import Console
    from rich.table import Column, Table

    headings = ("Before", "After", "Change", "Crosses")
    table = Table("", *(Column(heading, justify="right") for heading in headings), box=None)
    for change in comparison.changes:
        table.add_row(*change.cells)
    notes = map(printable, comparison.notes)
    Console().print(table, "", *notes, sep="\n", markup=False, highlight=False)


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
