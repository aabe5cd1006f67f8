"""`gliomaseg segment`, `score` and `health`."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from gliomaseg.client.api import Client
from gliomaseg.client.connection import TLS_OPTIONS, connection_options, setting, with_options
from gliomaseg.client.request import CONVENTIONS, SEQUENCES

_PATH = click.Path(path_type=Path)
_LABELS = click.option(
    "--labels",
    type=click.Choice(CONVENTIONS, case_sensitive=False),
    help="What the label maps' values mean, if their names or headers do not say.",
)
_OUTPUT_HELP = {
    "html": "Write a self-contained HTML report.",
    "probabilities": "Write each region's probability map.",
    "uncertainty": "Write a map of the model's uncertainty.",
    "images": "Write the sequences, aligned, on the mask's grid.",
    "rtstruct": "Write an RT Structure Set, for a DICOM study.",
    "features": "Write radiomics features.",
}


def _parse_series(context: object, option: object, choices: tuple[str, ...]) -> dict[str, str]:
    series: dict[str, str] = {}
    for choice in ",".join(choices).split(",") if choices else ():
        sequence, _, number = (part.strip() for part in choice.lower().partition("="))
        if sequence not in SEQUENCES or not number or sequence in series:
            raise click.BadParameter(f"give each of {', '.join(SEQUENCES)} once, as in t1c=5.")
        series[sequence] = number
    return series


@click.command()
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
        click.option(f"--{name}", type=_PATH, metavar="FILE", help=f"The {shown}, by itself.")
        for name, shown in zip(SEQUENCES, ("T1", "T1c", "T2", "FLAIR"), strict=True)
    ),
    click.option(
        "--series",
        multiple=True,
        callback=_parse_series,
        metavar="SEQUENCE=N",
        help="Choose a DICOM series by number or UID, as in t1c=5; may be repeated.",
    ),
    click.option("--reference", type=_PATH, metavar="MASK", help="Score against this label map."),
    click.option("--mask", type=_PATH, metavar="MASK", help="Use this label map, not the model's."),
    _LABELS,
    click.option("--overlay/--no-overlay", default=True, help="Write overlay.png (the default)."),
    *(click.option(f"--{name}", is_flag=True, help=text) for name, text in _OUTPUT_HELP.items()),
    click.option("--json", "as_json", is_flag=True, help="Print report.json, not a table."),
    click.option("--dicomweb", metavar="URL", help="Pull STUDY, a study UID, from this archive."),
)
@connection_options
def segment(
    study: str | None,
    out: Path,
    dicomweb: str | None,
    as_json: bool,
    connect: Callable[[], Client],
    **given: Any,
) -> None:
    """Segment STUDY: a folder of NIfTI, NRRD, MHA or DICOM files, a zip, or a 4D file."""
    from gliomaseg.client.archive import pulled_study
    from gliomaseg.client.terminal import progress, show_report

    outputs = [name for name in ("overlay", *_OUTPUT_HELP) if given.pop(name)]
    with progress() as on_progress, connect() as client:
        if dicomweb:
            on_progress("pulling")
            with pulled_study(dicomweb, study) as folder:
                result = client.segment(folder, outputs=outputs, on_progress=on_progress, **given)
        else:
            result = client.segment(study, outputs=outputs, on_progress=on_progress, **given)
    result.save(out)
    if as_json:
        click.echo(json.dumps(result.report, indent=2))
    else:
        show_report(result.report, out)


@click.command()
@click.argument("prediction", type=_PATH)
@click.argument("reference", type=_PATH)
@_LABELS
@click.option("--json", "as_json", is_flag=True, help="Print JSON, not a table.")
@connection_options
def score(
    prediction: Path,
    reference: Path,
    labels: str | None,
    as_json: bool,
    connect: Callable[[], Client],
) -> None:
    """Score the label map PREDICTION against REFERENCE, as the BraTS 2023 challenge does."""
    from gliomaseg.client.terminal import show_scores

    with connect() as client:
        scores = client.score(prediction, reference, labels)
    if as_json:
        click.echo(json.dumps(scores, indent=2))
    else:
        show_scores(scores)


@click.command()
@with_options(
    setting("--server", "address", default="localhost:50051", metavar="HOST:PORT"), *TLS_OPTIONS
)
def health(**endpoint: Any) -> None:
    """Exit with 0 if the service is serving, and with 1 if it is not."""
    from gliomaseg.client.channel import Endpoint
    from gliomaseg.client.remote import check_health

    check_health(Endpoint(**endpoint))
    click.echo("serving")
