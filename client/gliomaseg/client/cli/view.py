"""`gliomaseg view`."""

import threading
import time
import webbrowser
from contextlib import suppress
from pathlib import Path

import click

from gliomaseg.client.api import Connector
from gliomaseg.client.cli.options import (
    EXISTING_FILE,
    LABELS_OPTION,
    TRUST_OPTION,
    connection_options,
)
from gliomaseg.client.reviews import REVIEWED
from gliomaseg.contract.folders import absolute
from gliomaseg.contract.names import printable, study_name
from gliomaseg.contract.scratch import scratch_folder

_DEFAULT_OUT = "gliomaseg-results"


@click.command(short_help="See, check and correct a study in the browser.")
@click.argument("study", required=False, type=click.Path(exists=True, path_type=Path))
@click.option(
    "-o",
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help=f"Where Save makes a folder for each study.  [default: {_DEFAULT_OUT}]",
)
@click.option(
    "--reference",
    type=EXISTING_FILE,
    metavar="MASK",
    help="Show this label map of STUDY, and score against it.",
)
@click.option(
    "--mask", type=EXISTING_FILE, metavar="MASK", help="Go on editing this label map of STUDY."
)
@click.option(
    "--earlier",
    type=click.Path(exists=True, path_type=Path),
    metavar="VISIT",
    help="Show this study or result of the same patient beside STUDY.",
)
@LABELS_OPTION
@TRUST_OPTION
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="By default, a free one.")
@click.option("--no-browser", is_flag=True, help="Only print the URL.")
@connection_options
def view(
    study: Path | None,
    out: Path | None,
    reference: Path | None,
    mask: Path | None,
    earlier: Path | None,
    labels: str | None,
    trust_names: bool,
    port: int,
    no_browser: bool,
    connect: Connector,
) -> None:
    """See, check and correct a study in the browser. Name STUDY here, or drop it on the page.

    STUDY may also be a folder that Save made, or the results of `batch`, which become a worklist.
    """
    from gliomaseg.client.viewer import PageServer, Source, Worklist, Workspace  # loads Flask

    if (reference or mask or earlier) and not study:
        raise click.UsageError(
            "--reference, --mask and --earlier need the STUDY that they belong to."
        )
    is_cohort = study is not None and Worklist.is_at(study)
    if is_cohort and (out or reference or mask or earlier or labels or trust_names):
        raise click.UsageError("A worklist's cases open as `batch` took them, without options.")
    out = absolute(study) / REVIEWED if study and is_cohort else _results_folder(out, study)
    source = (
        Source(
            study,
            study_name(absolute(study)),
            reference,
            mask,
            labels,
            trust_names,
            earlier=earlier,
        )
        if study and not is_cohort
        else None
    )
    with connect() as client, scratch_folder("view") as scratch:
        worklist = (
            Worklist(absolute(study), client.model()["hash"]) if study and is_cohort else None
        )
        workspace = Workspace(client, scratch, out, source, worklist)
        try:
            with PageServer(workspace, port) as server:
                click.echo(server.url)
                click.echo(printable(f"Save writes to {out}. Stop with Ctrl-C."), err=True)
                if not no_browser:
                    _open_browser(server.url, scratch)
                _wait_for_interrupt()
                warned_of = None
                while workspace.unsaved not in (None, warned_of):
                    warned_of = workspace.unsaved
                    _wait_for_interrupt(
                        "\nThe page has unsaved edits. Ctrl-C again stops anyway.\n"
                    )
        finally:
            workspace.close()
            if copy := workspace.recovery_copy:
                with suppress(OSError):  # the terminal has closed
                    click.echo(printable(f"Go on with the edits by --mask {copy}"), err=True)


def _results_folder(out: Path | None, study: Path | None) -> Path:
    """Never inside the study, where saved images would later pass for its own."""
    folder = (out or Path(_DEFAULT_OUT)).resolve()
    if not study or not folder.is_relative_to(study.resolve()):
        return folder
    if out:
        raise click.UsageError("--out must lie outside STUDY.")
    return study.resolve().parent / _DEFAULT_OUT


def _open_browser(url: str, scratch: Path) -> None:
    """Through a private file, as every local user can read a browser's command line."""
    forward = scratch / "open.html"
    forward.write_text(f'<!doctype html><meta http-equiv="refresh" content="0; url={url}">')
    threading.Thread(target=webbrowser.open, args=[forward.as_uri()], daemon=True).start()


def _wait_for_interrupt(prompt: str = "") -> None:
    with suppress(KeyboardInterrupt):
        click.echo(prompt, err=True, nl=False)
        while True:
            time.sleep(0.2)
