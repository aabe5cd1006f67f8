"""`gliomaseg train`, `evaluate` and `tune`. Each imports its work late, so that help is quick."""

import json
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from gliomaseg.client.cli import LABELS_OPTION, show_left_out, with_options
from gliomaseg.contract import InvalidInput, MriSequence
from gliomaseg.contract.names import counted

if TYPE_CHECKING:
    from gliomaseg.core.cases import Case
    from gliomaseg.training.data import Split
    from gliomaseg.training.evaluate import Evaluation
    from gliomaseg.training.runs import Run

_SHIPPED = "shipped"
_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
_NEW_FOLDER = click.Path(file_okay=False, path_type=Path)


_run_options = with_options(
    click.argument("data", type=_FOLDER),
    click.option("-o", "--out", required=True, type=_NEW_FOLDER, help="The run's folder."),
    click.option("--val", type=_FOLDER, help="Validation cases; by default a share of DATA."),
    click.option("--config", "config_file", type=click.Path(path_type=Path), help="TOML."),
    click.option(
        "--init",
        is_flag=False,
        flag_value=_SHIPPED,
        metavar="[MODEL]",
        help="Fine-tune this model folder or, with no value, the shipped model.",
    ),
    click.option("--freeze-encoder", is_flag=True, default=None, help="Train the decoder only."),
    click.option("--steps", type=int, help="Stop after this many steps."),
    click.option("--minutes", type=float, help="Stop after this long; 60 if neither is set."),
    click.option("--seed", type=int, help="Seeds the split, weights and patches."),
    LABELS_OPTION,
)


@click.command()
@_run_options
@click.option(
    "--folds",
    type=click.IntRange(min=2),
    help="Cross-validate first, fit thresholds and confidence to that, then train on all of DATA.",
)
def train(data: Path, val: Path | None, folds: int | None, **settings: Any) -> None:
    """Train a model on the labelled cases in DATA. The same command resumes it."""
    with _open_run(**settings) as run:
        split = _split(run, data, val, 0 if folds else run.config.validation_share)
        if not (folds or split.validation) and run.processes.is_main:
            click.echo("No patient is held out, so this run will not be validated.", err=True)
        if folds:
            run, evaluation = run.cross_validate(split.training, folds)
            if run.processes.is_main:
                _present(evaluation, run.folder / "cross-validation")
        model = run.make_model(split)
        if model and split.validation:
            evaluation = _scored(model.folder, split.validation, run.config.labels)
            model.redescribed(scores=evaluation.summary())
            start = run.start.model if run.start else None
            before = _scored(start.folder, split.validation, run.config.labels) if start else None
            _present(evaluation, run.folder, before=before)
        if model:
            click.echo(f"Serve it with: gliomaseg serve --model {model.folder}")


@click.command()
@_run_options
@click.option("--trials", type=click.IntRange(min=1), default=20, show_default=True)
def tune(data: Path, val: Path | None, trials: int, **settings: Any) -> None:
    """Search optimiser, learning rate and dropout on DATA. The same command resumes it.

    --steps or --minutes sets the length of each trial.
    """
    from gliomaseg.training.tuning import search

    with _open_run(**settings) as run:
        if run.processes.size > 1:
            raise InvalidInput("Tuning runs in one process; start it without torchrun.")
        study = search(run, _split(run, data, val, run.config.validation_share), trials)
    click.echo(f"Best mean Dice {study.best_value:.3f} with {study.best_params}.")
    click.echo(f"Train with: --config {run.folder / 'best.toml'}")


@click.command()
@click.argument("data", type=_FOLDER)
@click.option(
    "--model",
    "models",
    multiple=True,
    metavar="FOLDER",
    help=f'A model folder, or "{_SHIPPED}", the default. Give two to compare them.',
)
@click.option("--calibrate", is_flag=True, help="Fit the model's confidence to DATA, and store it.")
@click.option("-o", "--out", type=_NEW_FOLDER, help="Write the HTML report and its JSON here.")
@click.option(
    "--without",
    type=click.Choice([sequence.value for sequence in MriSequence]),
    multiple=True,
    help="Leave this sequence out of every case.",
)
@LABELS_OPTION
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of tables.")
def evaluate(
    data: Path,
    models: tuple[str, ...],
    calibrate: bool,
    out: Path | None,
    without: tuple[str, ...],
    labels: str | None,
    as_json: bool,
) -> None:
    """Score a model on the labelled cases in DATA, through the serving pipeline."""
    folders = [None if model == _SHIPPED else Path(model) for model in models] or [None]
    if len(folders) > 2 or (len(folders) == 2 and (as_json or calibrate)):
        raise click.UsageError("Give --model twice at most, and once with --json or --calibrate.")
    if calibrate and (without or not folders[0]):
        raise click.UsageError("--calibrate needs --model with a folder, and no --without.")
    settings = (_cases(data), labels, [MriSequence(sequence) for sequence in without])
    if calibrate and folders[0]:
        from gliomaseg.training.recalibration import recalibrate

        recalibrate(folders[0], *settings[:2])
        click.echo(f"{folders[0]} now states a confidence, fitted to the cases below.", err=True)
    *before, evaluation = (_scored(folder, *settings) for folder in folders)
    _present(evaluation, out, as_json, *before)


def _scored(
    model: Path | None,
    cases: list["Case"],
    labels: str | None,
    without: Collection[MriSequence] = (),
) -> "Evaluation":
    from gliomaseg.core.pipeline import Pipeline
    from gliomaseg.training.evaluate import Evaluation
    from gliomaseg.training.terminal import with_progress

    return Evaluation().run(Pipeline(model), with_progress(cases, "Scoring"), labels, without)


@contextmanager
def _open_run(
    out: Path, config_file: Path | None, init: str | None, **flags: Any
) -> Iterator["Run"]:
    from gliomaseg.training.config import Config
    from gliomaseg.training.fit import find_starting_model, join_processes
    from gliomaseg.training.runs import Run

    config, start = Config(id=out.resolve().name), None
    if init:
        start = find_starting_model(out, None if init == _SHIPPED else Path(init))
        config = config.model_copy(
            update={"network": start.architecture, "decision": start.decision}
        )
    if config_file:
        config = config.with_file(config_file)
    given = {name: value for name, value in flags.items() if value is not None}
    if given.keys() & {"steps", "minutes"}:  # either flag replaces the file's whole length
        given = {"steps": None, "minutes": None} | given
    config = config.changed(given)
    if (config.freeze_encoder or config.freeze_statistics) and not start:
        raise InvalidInput("Only parts of a trained model can be frozen; add --init.")
    if config.starting_model_share and not start:
        raise InvalidInput("starting_model_share needs a model to start from; add --init.")
    if start and not start.architecture.has_weights_of(config.network):
        raise InvalidInput(
            "With --init the network is the model's own; only dropout and scouts can change."
        )
    with join_processes() as processes:
        yield Run(out, out / ".cache", config, processes, start)


def _split(run: "Run", data: Path, val: Path | None, share: float) -> "Split":
    from gliomaseg.training.data import given_split, hold_out
    from gliomaseg.training.data.patients import as_begun, write_patients

    found, held_out = _cases(data), _cases(val) if val else []
    cases, held_out = as_begun(run.folder, found), as_begun(run.folder, held_out)
    split = given_split(cases, held_out) if val else hold_out(cases, share, run.config.seed)
    if cases != found:
        click.echo(
            "This run began with an earlier release, whose split may have a patient on both "
            "sides; start a new run for scores to rely on.",
            err=True,
        )
    elif run.processes.is_main:
        write_patients(run.folder, split)
    return split


def _cases(folder: Path) -> list["Case"]:
    from gliomaseg.core.cases import find_cases

    return find_cases(folder, on_left_out=show_left_out)


def _present(
    evaluation: "Evaluation",
    out: Path | None,
    as_json: bool = False,
    before: "Evaluation | None" = None,
) -> None:
    from gliomaseg.training.evaluate import comparison_table, tables_of
    from gliomaseg.training.terminal import print_table

    if as_json:
        click.echo(json.dumps(evaluation.as_json(), indent=2))
    else:
        for table in tables_of(evaluation):
            print_table(table)
    if before:
        print_table(comparison_table(before, evaluation))
    if out and (evaluation.reports or evaluation.tumour_free):
        from gliomaseg.training.evaluate.report import write_evaluation

        click.echo(f"Report: {write_evaluation(evaluation, out)}", err=True)
    if evaluation.failures:
        causes = "".join(f"\n{case}: {cause}" for case, cause in evaluation.failures.items())
        failed = counted(len(evaluation.failures), "case")
        raise InvalidInput(f"{failed} could not be scored:{causes}")
