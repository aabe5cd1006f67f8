"""`gliomaseg segment`, `score`, `compare` and `health`."""

import json
import os
from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from gliomaseg.client import extras
from gliomaseg.client.api import Connector
from gliomaseg.client.cli.options import (
    ACCEPT_OPTION,
    CALL_OPTIONS,
    FEATURE_SETTINGS_OPTION,
    LABELS_OPTION,
    TLS_OPTIONS,
    TRUST_OPTION,
    connection_options,
    output_flags,
    setting,
    with_options,
)
from gliomaseg.client.cli.terminal import progress, show_comparison, show_report, show_scores
from gliomaseg.client.comparison import compare_reports, read_report
from gliomaseg.contract import InvalidInput, MriSequence, Output
from gliomaseg.contract.scratch import scratch_folder

_PATH = click.Path(path_type=Path)
_JSON_OPTION = click.option("--json", "as_json", is_flag=True, help="Print JSON, not a table.")


def _parse_series(context: object, option: object, choices: tuple[str, ...]) -> dict[str, str]:
    series: dict[str, str] = {}
    for choice in ",".join(choices).split(",") if choices else ():
        sequence, _, number = (part.strip() for part in choice.lower().partition("="))
        if sequence not in list(MriSequence) or not number or sequence in series:
            raise click.BadParameter(f"give each of {', '.join(MriSequence)} once, as in t1c=5.")
        series[sequence] = number
    return series


@click.command(short_help="Segment one study.")
@click.argument("study", required=False)
@click.option(
    "-o",
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for the results. Earlier results there are replaced.",
)
@with_options(
    *(
        click.option(f"--{s}", type=_PATH, metavar="FILE", help=f"The {s.display_name}, by itself.")
        for s in MriSequence
    ),
    click.option(
        "--series",
        multiple=True,
        callback=_parse_series,
        metavar="SEQUENCE=N",
        help="Choose a DICOM series by number or UID, as in t1c=5; may be repeated.",
    ),
    TRUST_OPTION,
    click.option("--reference", type=_PATH, metavar="MASK", help="Score against this label map."),
    click.option("--mask", type=_PATH, metavar="MASK", help="Use this label map, not the model's."),
    ACCEPT_OPTION,
    LABELS_OPTION,
    click.option("--overlay/--no-overlay", default=True, help="Write overlay.png (the default)."),
    output_flags(*(output for output in Output if output not in (Output.OVERLAY, Output.GUIDE))),
    FEATURE_SETTINGS_OPTION,
    click.option("--case", metavar="NAME", help="What the reports call it; by default STUDY."),
    click.option("--json", "as_json", is_flag=True, help="Print report.json, not a table."),
    click.option("--dicomweb", metavar="URL", help="Pull STUDY, a study UID, from this archive."),
)
@connection_options
def segment(
    study: str | None,
    out: Path,
    dicomweb: str | None,
    as_json: bool,
    connect: Connector,
    **given: Any,
) -> None:
    """Segment STUDY: a folder of NIfTI, NRRD, MHA or DICOM files, a zip, or a 4D file."""
    outputs = [output for output in Output if given.pop(output, False)]
    if dicomweb and not study:
        raise InvalidInput("--dicomweb needs a Study Instance UID as STUDY.")
    with progress() as on_progress, connect() as client, ExitStack() as stack:
        if dicomweb and study:
            on_progress("pulling")
            given["case"] = given["case"] or study
            folder = stack.enter_context(scratch_folder("pull")) / "study"
            token = os.environ.get("GLIOMASEG_DICOMWEB_TOKEN")
            study = str(extras.pull_study(dicomweb, study, folder, token))
        result = client.segment(study, outputs=outputs, on_progress=on_progress, **given)
    result.save(out)
    if as_json:
        click.echo(json.dumps(result.report, indent=2))
    else:
        show_report(result.report, out)


@click.command(short_help="Score a mask against a reference.")
@click.argument("prediction", type=_PATH)
@click.argument("reference", type=_PATH)
@LABELS_OPTION
@_JSON_OPTION
@connection_options
def score(
    prediction: Path,
    reference: Path,
    labels: str | None,
    as_json: bool,
    connect: Connector,
) -> None:
    """Score the label map PREDICTION against REFERENCE, as the BraTS 2023 challenge does."""
    with connect() as client:
        scores = client.score(prediction, reference, labels)
    if as_json:
        click.echo(json.dumps(scores, indent=2))
    else:
        show_scores(scores)


@click.command(short_help="Give the change between two results.")
@click.argument("before", type=click.Path(exists=True, path_type=Path))
@click.argument("after", type=click.Path(exists=True, path_type=Path))
@_JSON_OPTION
def compare(before: Path, after: Path, as_json: bool) -> None:
    """Give the change from the result folder BEFORE to AFTER, and the RANO thresholds crossed."""
    comparison = compare_reports(read_report(before), read_report(after))
    if as_json:
        click.echo(json.dumps(asdict(comparison), indent=2))
    else:
        show_comparison(comparison)


@click.command(short_help="Ask a service whether it is serving.")
@with_options(
    setting("--server", "address", default="localhost:50051", metavar="HOST:PORT"),
    *TLS_OPTIONS,
    *CALL_OPTIONS,
)
def health(token_file: Path | None, timeout: float | None, **endpoint: Any) -> None:
    """Exit with 0 if the service is serving, and with 1 if it is not. It needs no token."""
    from gliomaseg.client.channel import Endpoint
    from gliomaseg.client.remote import check_health

    check_health(Endpoint(**endpoint), timeout or 10)
    click.echo("serving")
