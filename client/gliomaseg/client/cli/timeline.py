"""`gliomaseg timeline`."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from gliomaseg.client.api import Connector
from gliomaseg.client.cli.options import LABELS_OPTION, connection_options, output_flags
from gliomaseg.client.cli.terminal import progress
from gliomaseg.contract import Output, Region
from gliomaseg.contract.course import ClinicalState, Steroids, Timeline, VisitFacts
from gliomaseg.contract.names import printable


@click.command(short_help="Follow one patient's lesions over time.")
@click.argument("visits", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option(
    "-o",
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for the results.",
)
@click.option("--baseline", metavar="N", help="Judge responses against this visit.")
@click.option("--post-operative", multiple=True, metavar="N", help="The first visit after surgery.")
@click.option("--date", multiple=True, metavar="N=DATE", help="A visit's, as in 2=2024-03-31.")
@click.option("--steroids", multiple=True, metavar="N=DOSE", help=f"{', '.join(Steroids)}.")
@click.option("--clinical", multiple=True, metavar="N=STATE", help=f"{', '.join(ClinicalState)}.")
@click.option("--radiotherapy-end", default="", metavar="DATE", help="Its last day.")
@click.option("--untreated", is_flag=True, help="The patient has had no treatment.")
@click.option("--case", default="", metavar="NAME", help="What the reports call the patient.")
@LABELS_OPTION
@output_flags(Output.PDF)
@click.option("--json", "as_json", is_flag=True, help="Print timeline.json, not a summary.")
@connection_options
def timeline(
    visits: tuple[Path, ...],
    out: Path,
    baseline: str | None,
    pdf: bool,
    as_json: bool,
    connect: Connector,
    **given: Any,
) -> None:
    """Follow VISITS: one patient's studies, results or label maps, oldest first if undated.

    N is a visit's place among VISITS, from 1, or its path.
    """
    facts = [VisitFacts() for _ in visits]
    places = {str(n + 1): n for n in range(len(visits))} | {str(v): n for n, v in enumerate(visits)}

    def note(visit: str, **known: Any) -> None:
        if (place := places.get(str(Path(visit)))) is None:
            raise click.UsageError(f"{visit!r} is none of the visits; give 1 to {len(visits)}.")
        facts[place] = replace(facts[place], **known)

    if baseline:
        note(baseline, baseline=True)
    for visit in given.pop("post_operative"):
        note(visit, post_operative=True)
    for name in ("date", "steroids", "clinical"):
        for visit, _, value in (text.rpartition("=") for text in given.pop(name)):
            note(visit, **{name: value.lower()})
    with progress() as on_progress, connect() as client:
        result = client.timeline(
            list(zip(visits, facts, strict=True)),
            outputs=[Output.PDF] if pdf else [],
            on_progress=on_progress,
            **given,
        )
    result.save(out)
    if as_json:
        click.echo(json.dumps(result.report, indent=2))
    else:
        _show(result.report, out)


def _show(report: Timeline, out: Path) -> None:
    for visit in report["visits"]:
        title = " ".join(filter(None, (f"{visit['number']}.", visit["name"], visit["date"])))
        click.secho(printable(f"{title}: {visit['imaging_response']}"), bold=True)
        volumes = [
            f"{region.display_name.lower()} {ml:.1f} ml"
            for region in Region
            if (ml := visit["volumes_ml"][region]["value"]) is not None
        ]
        click.echo(f"   {visit['reason']}\n   {', '.join(volumes).capitalize()}.")
        if visit["response"]:
            click.echo(f"   With the clinical facts: {visit['response']}.")
        for flag in visit["flags"]:
            click.secho(printable(f"   Warning: {flag['message']}"), fg="yellow")
    click.echo("\n".join(report["notes"]))
    click.echo(printable(f"Saved in {click.format_filename(out)}. {report['notice']}"))
