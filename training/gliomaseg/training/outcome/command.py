"""`gliomaseg outcome`."""

import io
from collections.abc import Sequence
from pathlib import Path

import click
import numpy as np
from pydantic import ValidationError
from rich.console import Console
from rich.progress import Progress

from gliomaseg.client.cli import EXISTING_FILE
from gliomaseg.client.saving import listed_in, save_files
from gliomaseg.contract import NOTICE, InvalidInput
from gliomaseg.contract.names import printable
from gliomaseg.contract.report import encode_report
from gliomaseg.core.tables import write_csv
from gliomaseg.core.write.document import as_html
from gliomaseg.training.outcome.cohort import (
    SURVIVAL,
    Array,
    Columns,
    Outcomes,
    feature_names,
    joined,
    patients,
    predictors,
)
from gliomaseg.training.outcome.model import OutcomeModel
from gliomaseg.training.outcome.report import figures, listed, page, summary
from gliomaseg.training.outcome.validation import Analysis

FORMAT_VERSION = 1
_FIGURES, _MODEL, _SCORES = "outcome.json", "outcome-model.json", "outcome-scores.csv"
_NAMES_PRINTED = 5


@click.command()
@click.argument("features", type=click.Path(exists=True, path_type=Path))
@click.argument("clinical", required=False, type=EXISTING_FILE)
@click.option(
    "-o",
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for the results.",
)
@click.option(
    "--target",
    default=SURVIVAL,
    show_default=True,
    help="survival, survival-class, or a column of classes.",
)
@click.option(
    "--covariate",
    multiple=True,
    metavar="COLUMN",
    help="A clinical number that the model always has, such as age.",
)
@click.option(
    "--site", default="", metavar="COLUMN", help="Scale the features within each of its values."
)
@click.option(
    "--shuffles",
    type=click.IntRange(1),
    default=20,
    show_default=True,
    help="Runs with shuffled outcomes.",
)
@click.option(
    "--apply",
    type=EXISTING_FILE,
    metavar="MODEL",
    help=f"Only score the cases, with an earlier {_MODEL}.",
)
def outcome(
    features: Path,
    clinical: Path | None,
    out: Path,
    target: str,
    covariate: tuple[str, ...],
    site: str,
    shuffles: int,
    apply: Path | None,
) -> None:
    """Relate FEATURES, a CSV table or a `batch` result, to an outcome in the table CLINICAL."""
    tables = [Columns.read(path) for path in (features, clinical) if path]
    if apply:
        files = _apply(apply, tables)
    elif clinical:
        files = _analyse(tables[0], tables[1], target, covariate, site, shuffles)
    else:
        raise click.UsageError("Give CLINICAL, or a model with --apply.")
    # Scores of new cases never replace an analysis.
    save_files(
        files,
        out,
        [path for path in (features, clinical, apply) if path],
        () if apply else listed_in(out / _FIGURES),
    )
    click.echo(printable(f"Saved in {click.format_filename(out)}. {NOTICE}"))


def _analyse(
    every_feature: Columns,
    every_fact: Columns,
    target: str,
    covariates: Sequence[str],
    site: str,
    shuffles: int,
) -> dict[str, bytes]:
    features, clinical = joined(every_feature, every_fact)
    outcomes, names = Outcomes.read(clinical, target), feature_names(features, clinical)
    given = predictors([*covariates, *names], site, clinical, features)
    has_values = np.isfinite(given.values[:, len(covariates) :]).any(axis=1)
    cases, used = np.array(features.cases), np.flatnonzero(outcomes.known & has_values)
    left_out = {
        "not_in_the_clinical_table": sorted(set(every_feature.cases) - set(features.cases)),
        "not_in_the_feature_table": sorted(set(every_fact.cases) - set(clinical.cases)),
        "outcome_unknown": cases[~outcomes.known].tolist(),
        "no_feature_values": cases[outcomes.known & ~has_values].tolist(),
    }
    _tell_left_out(left_out)
    deaths = outcomes.days[used][outcomes.died[used] == 1]
    horizon_days = float(np.nanmedian(deaths)) if outcomes.classes is None and deaths.size else 0
    analysis = Analysis(
        given, outcomes, patients(features, clinical), len(covariates), horizon_days
    ).of(used)
    analysis.require_enough()
    ages = clinical.numbers("age")[used] if clinical.heading("age") else None
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task, scores = bar.add_task("Cross-validating", total=shuffles), analysis.out_of_fold()
        found = figures(analysis, scores, ages, shuffles, lambda: bar.advance(task))
    model = analysis.tuned().model_copy(update={"target": target, "site_column": site})
    found = {
        "format_version": FORMAT_VERSION,
        "notice": NOTICE,
        "target": target,
        "features": len(names),
        **found,
        "left_out": left_out,
    }
    click.echo("\n".join(summary(found)))
    files = {
        "outcome.html": as_html(page(found, analysis, scores, model)),
        _MODEL: model.model_dump_json(indent=2).encode(),
        _SCORES: _scores_csv(model, cases[used].tolist(), scores),
    }
    return files | {_FIGURES: encode_report(found | {"files": [*files, _FIGURES]})}


def _apply(path: Path, tables: Sequence[Columns]) -> dict[str, bytes]:
    try:
        model = OutcomeModel.model_validate_json(path.read_bytes())
    except ValidationError:
        raise InvalidInput(
            f"{path} is not an {_MODEL} of this release or an earlier one."
        ) from None
    needed = filter(None, (*model.features, model.site_column))
    if absent := [name for name in needed if not any(table.heading(name) for table in tables)]:
        raise InvalidInput(
            f"The model needs the columns {listed(absent, 3)}. Give features that were made with "
            "the same settings, and after them the clinical table for a covariate or a site."
        )
    matched = joined(*tables) if len(tables) == 2 else tables
    _tell_left_out(
        {"not_in_the_clinical_table": sorted(set(tables[0].cases) - set(matched[0].cases))}
    )
    given = predictors(model.features, model.site_column, *matched)
    if new := sorted(set(given.sites.tolist()) - set(model.scales)):
        click.echo(
            printable(f"These sites are scaled like all cases together: {listed(new)}."), err=True
        )
    return {_SCORES: _scores_csv(model, matched[0].cases, model.scores(given), given.values)}


def _scores_csv(
    model: OutcomeModel, cases: Sequence[str], scores: Array, values: Array | None = None
) -> bytes:
    """With `values`, missing features are counted, and a case that has none gets no score."""
    names = [
        f"probability_{name}" for name in model.classes or [f"dead_by_day_{model.horizon_days:.0f}"]
    ]
    columns = ["case", *names]
    rows = [
        dict(zip(columns, [case, *own], strict=True))
        for case, own in zip(cases, scores.round(4).tolist(), strict=True)
    ]
    if values is not None:
        columns.append("missing_features")
        rows = [
            ({"case": row["case"]} if missing.all() else row) | {columns[-1]: int(missing.sum())}
            for row, missing in zip(rows, np.isnan(values), strict=True)
        ]
    content = io.BytesIO()
    write_csv(content, columns, rows, ascii_only="".join([*cases, *names]).isascii())
    return content.getvalue()


def _tell_left_out(left_out: dict[str, list[str]]) -> None:
    for reason, cases in left_out.items():
        if cases:
            names = listed(cases, _NAMES_PRINTED)
            click.echo(
                printable(f"Left out {len(cases)}, {reason.replace('_', ' ')}: {names}"), err=True
            )
