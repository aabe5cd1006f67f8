"""`gliomaseg batch`."""

import signal
import sys
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

import click
from rich import progress
from rich.console import Console

from gliomaseg.client import Client, Connector
from gliomaseg.client.cli import (
    ACCEPT_OPTION,
    FEATURE_SETTINGS_OPTION,
    LABELS_OPTION,
    TRUST_OPTION,
    connection_options,
    output_flags,
    show_advice,
    show_left_out,
)
from gliomaseg.client.extras import needing
from gliomaseg.client.inputs import read_settings
from gliomaseg.contract import CASES_CSV, GliomasegError, Output
from gliomaseg.contract.folders import absolute
from gliomaseg.contract.names import printable
from gliomaseg.contract.scratch import scratch_folder
from gliomaseg.core.features import settings_record
from gliomaseg.server.cohort.entry import Entry
from gliomaseg.server.cohort.listing import list_entries, refuse_inputs_in
from gliomaseg.server.cohort.run import CohortRun
from gliomaseg.server.cohort.store import CONTACT_SHEET, Store
from gliomaseg.server.cohort.tables import Status, Summary
from gliomaseg.server.cohort.timelines import write_timelines
from gliomaseg.server.cohort.work import Attempt, CohortConfig, run_in_threads

_INTERRUPTED = 130
_OUTPUTS = (
    Output.FEATURES,
    Output.IMAGES,
    Output.HTML,
    Output.PDF,
    Output.IDENTIFIERS,
    Output.MNI,
    Output.PROBABILITIES,
    Output.UNCERTAINTY,
)


@click.command()
@output_flags(*_OUTPUTS)
@click.argument("cohort", type=click.Path(exists=True, path_type=Path))
@click.option(
    "-o",
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for the results. Cases that are done there are skipped.",
)
@click.option("--dry-run", is_flag=True, help="Only print what would be taken for what.")
@click.option(
    "--masks",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Use the masks here, as CASE.nii.gz or in CASE/, in place of the model's.",
)
@ACCEPT_OPTION
@TRUST_OPTION
@LABELS_OPTION
@FEATURE_SETTINGS_OPTION
@click.option(
    "--jobs",
    type=click.IntRange(1),
    default=3,
    show_default=True,
    help="Cases in hand at once, without --scheduler.",
)
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask scheduler's workers.")
@connection_options
def batch(
    cohort: Path,
    out: Path | None,
    dry_run: bool,
    masks: Path | None,
    accept_mask: bool,
    trust_names: bool,
    labels: str | None,
    feature_settings: Path | None,
    jobs: int,
    scheduler: str | None,
    connect: Connector,
    **wanted: bool,
) -> None:
    """Segment COHORT: a tree of image files, DICOM studies, zips or masks, or a CSV manifest.

    The exit status is 0 if every case is done, 1 if any failed, and 130 after an interruption.
    """
    if not (out or dry_run):
        raise click.UsageError("Missing option '-o' / '--out'.")
    if scheduler:
        with needing("cluster", "--scheduler"):
            from gliomaseg.server.cohort.cluster import run_on_cluster
    if settings := read_settings(feature_settings):
        wanted[Output.FEATURES] = True
        with suppress(ModuleNotFoundError):  # with the thin install, the service checks them
            from gliomaseg.core.features.protocol import read_protocol

            read_protocol(settings)
    if wanted[Output.MNI]:
        with needing("core", "The frequency map of --mni"):
            import gliomaseg.core.write.frequency_picture  # noqa: F401
    if masks and out and masks.resolve() == out.resolve():
        raise GliomasegError(
            "The results would replace the masks in --masks; choose another --out."
        )
    entries = list_entries(
        cohort.absolute(), masks and masks.absolute(), labels, accept_mask, show_left_out
    )
    entries = [replace(entry, trust_names=trust_names) for entry in entries]
    if dry_run or not out:
        sys.exit(_show_plan(entries))
    refuse_inputs_in(out, entries)
    home = absolute(cohort if cohort.is_dir() else cohort.parent)
    outputs = (Output.OVERLAY, *(name for name in _OUTPUTS if wanted[name]))
    with connect() as client, _writing_to(out):
        file = feature_settings and feature_settings.absolute()
        config = CohortConfig(
            client.model()["hash"], outputs, file, settings, settings_record(settings)
        )
        store = Store(out, config)
        with store.claimed():
            run = CohortRun(entries, home, store)
            _announce(run, entries)
            try:
                if run.to_do and scheduler:
                    _follow(run, run_on_cluster(scheduler, connect, run.to_do, store.config))
                elif run.to_do and connect.server:
                    _follow(run, run_in_threads(client, run.to_do, store.config, jobs))
                elif run.to_do:
                    with _workers(connect.model, min(jobs, len(run.to_do))) as workers:
                        _follow(run, run_in_threads(workers, run.to_do, store.config, jobs))
            except KeyboardInterrupt:
                click.echo("Interrupted; run the same command to go on.", err=True)
            finally:
                run.write_tables()
            if not run.counts()[Status.PENDING]:
                write_timelines(client, store, list(run.summaries.values()))
    show_advice(run.codes())
    counts = run.counts()
    tally = ", ".join(f"{counts[status]} {status}" for status in Status if counts[status])
    click.echo(f"{tally}. See {out / CASES_CSV} and {out / CONTACT_SHEET}")
    sys.exit(_INTERRUPTED if counts[Status.PENDING] else min(counts[Status.FAILED], 1))


def _show_plan(entries: list[Entry]) -> int:
    """Gives the exit status."""
    from gliomaseg.server.cohort.dry_run import planned  # it needs more than the thin install

    failures = 0
    for entry in entries:
        plan = planned(entry)
        failures += "error" in plan
        click.echo(printable("\n".join([entry.name, *(f"  {k:<10}{v}" for k, v in plan.items())])))
    click.echo(f"{len(entries)} cases, of which {failures} would fail. Nothing was written.")
    return min(failures, 1)


@contextmanager
def _workers(model: Path | None, most: int) -> Iterator[Client]:
    """One for each core at most, as each holds a model and uses all cores for the network."""
    from gliomaseg.core import usable_cores
    from gliomaseg.core.model.runtimes import mention_an_idle_gpu
    from gliomaseg.server.workers import Supervisor, load_pipeline

    mention_an_idle_gpu()
    with scratch_folder("batch") as scratch:
        count = min(most, usable_cores())
        with Client.using(Supervisor(partial(load_pipeline, model), count, scratch)) as client:
            yield client


@contextmanager
def _writing_to(out: Path) -> Iterator[None]:
    # Job schedulers stop a run with SIGTERM, and it should end as tidily as on Ctrl-C.
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    except OSError as error:
        raise GliomasegError(f"The results cannot be saved in {out}: {error.strerror}.") from None
    finally:
        signal.signal(signal.SIGTERM, before)


def _announce(run: CohortRun, entries: list[Entry]) -> None:
    given = sum("mask" in entry.roles for entry in entries)
    click.echo(
        f"Cases: {len(entries)} found{f' ({given} with a given mask)' if given else ''}, "
        f"{run.counts()[Status.DONE]} already done, {len(run.to_do)} to do.",
        err=True,
    )
    for summary in run.summaries.values():
        if summary.status is Status.FAILED:
            click.echo(_line(summary), err=True)


def _follow(run: CohortRun, attempts: Generator[tuple[Entry, Attempt], None, None]) -> None:
    """A bar on a terminal, and a line for each case in a log."""
    console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
    bar = progress.Progress(
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
        "left",
        console=console,
        transient=True,
        refresh_per_second=2,
        speed_estimate_period=600,
        disable=not console.is_terminal,
    )
    with bar, closing(attempts):
        bar.add_task("", total=len(run.to_do))
        task = bar.tasks[0]
        for entry, attempt in attempts:
            summary = run.record(entry, attempt)
            bar.advance(task.id)
            if not console.is_terminal:
                left = f", {task.time_remaining:.0f} s left" if task.time_remaining else ""
                console.print(f"[{task.completed:.0f}/{len(run.to_do)}{left}] {_line(summary)}")
            elif summary.status is Status.FAILED:
                console.print(_line(summary))


def _line(summary: Summary) -> str:
    cause = f": {summary.cells['error']}" if summary.status is Status.FAILED else ""
    review = ", needs review" if summary.cells.get("needs_review") else ""
    return printable(f"{summary.case} {summary.status}{review}{cause}")
