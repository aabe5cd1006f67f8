"""python -m gliomaseg.training.heads, which trains the networks in core/shipped/heads."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import click
import numpy as np
from safetensors.numpy import save_file

from gliomaseg.contract import InvalidInput, Job, SourceFile
from gliomaseg.core.cases import Case, find_cases
from gliomaseg.core.intake import take_in
from gliomaseg.core.journal import Journal
from gliomaseg.core.model.anatomy import ANATOMY
from gliomaseg.core.read import read_image
from gliomaseg.training.heads.anatomy import fit_anatomy
from gliomaseg.training.heads.atlas import Atlas
from gliomaseg.training.heads.examples import Examples
from gliomaseg.training.heads.fitting import fit
from gliomaseg.training.heads.midlines import BentSlabs, Slab
from gliomaseg.training.heads.networks import MIDLINE_RECIPE, RECIPES, Batches, Recipe
from gliomaseg.training.heads.shipping import ship
from gliomaseg.training.heads.subjects import Subject, case_subjects, phantom_subjects
from gliomaseg.training.terminal import with_progress

_FOLDER = click.Path(file_okay=False, path_type=Path)
_EXISTING = click.Path(exists=True, path_type=Path)
_DATA = click.argument("data", nargs=-1, required=True, type=_FOLDER)
_RUN = click.option(
    "--run", required=True, type=_FOLDER, help="For labelled scans and checkpoints."
)
_OUT = click.option("-o", "--out", required=True, type=_FOLDER)
_CASES_PER_DRAWN_SKULL = 9


@click.group()
def main() -> None:
    """Train the networks that know a head's anatomy. The same command resumes a run."""


@main.command()
@_DATA
@click.option("--atlas", required=True, type=_EXISTING)
@_RUN
@_OUT
@click.option("--leave-out", multiple=True, metavar="CASE", help="One that the teacher fails on.")
def intake(
    data: tuple[Path, ...], atlas: Path, run: Path, out: Path, leave_out: tuple[str, ...]
) -> None:
    """Those for the brain, its pose and its sequence, on the correctly named cases in DATA."""

    def labelled() -> Iterator[Subject]:
        standard = Atlas(atlas)
        for index, case in enumerate(_cases(data)):
            if case.name not in leave_out:
                schematic = index % _CASES_PER_DRAWN_SKULL == 0
                yield from case_subjects(case, standard, schematic=schematic)
        yield from phantom_subjects()

    subjects = list(map(Subject.load, _kept(labelled(), run / "subjects")))
    for recipe in RECIPES:
        _train(recipe, Examples(subjects, recipe.view), run, out)


@main.command()
@_DATA
@_RUN
@_OUT
def midline(data: tuple[Path, ...], run: Path, out: Path) -> None:
    """The one that traces the midline, on the cases in DATA."""

    def traced() -> Iterator[Slab]:
        for case in _cases(data):
            with suppress(InvalidInput):
                if slab := Slab.of(take_in(Job(case.files), Journal())):
                    yield slab

    slabs = list(map(Slab.load, _kept(traced(), run / "slabs")))
    _train(MIDLINE_RECIPE, BentSlabs(slabs), run, out)


@main.command()
@click.argument("sri24", type=_EXISTING)
@click.argument("mni_t1", type=_EXISTING)
@_OUT
def anatomy(sri24: Path, mni_t1: Path, out: Path) -> None:
    """The one for lobes, on the atlas SRI24. MNI_T1 is the stripped ICBM 152 template."""
    atlas = Atlas(sri24 / "spgr.nii.gz")
    to_mni = np.linalg.inv(atlas.register(read_image(SourceFile.at(mni_t1))))
    to_mni[0], to_mni[1:, 0] = (to_mni[0, 0], 0, 0, 0), 0  # both spaces are symmetric about x = 0
    weights = fit_anatomy(sri24, atlas.to_standard) | {"to_mni": to_mni.astype(np.float32)}
    out.mkdir(parents=True, exist_ok=True)
    save_file(weights, out / ANATOMY.name)


def _cases(trees: Iterable[Path]) -> Iterable[Case]:
    return with_progress([case for tree in trees for case in find_cases(tree)], "Labelling")


def _kept(labelled: Iterable[Subject | Slab], folder: Path) -> list[Path]:
    """Their files. They are made only if the folder is not there yet."""
    if not folder.exists():
        (partial := folder.with_suffix(".partial")).mkdir(parents=True, exist_ok=True, mode=0o700)
        for index, one in enumerate(labelled):
            one.save(partial / f"{index:05}.npz")
        partial.rename(folder)
    return sorted(folder.glob("*.npz"))


def _train(recipe: Recipe, examples: Batches, run: Path, out: Path) -> None:
    ship(recipe, fit(recipe, examples, run / recipe.view.name, click.echo), examples, out)


if __name__ == "__main__":
    main()
