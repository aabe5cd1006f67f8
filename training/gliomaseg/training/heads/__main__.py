"""python -m gliomaseg.training.heads DATA... --atlas T1 --run RUN -o FOLDER"""

from pathlib import Path

import click

from gliomaseg.core.cases import find_cases
from gliomaseg.training.heads.atlas import Atlas
from gliomaseg.training.heads.fitting import fit
from gliomaseg.training.heads.networks import RECIPES
from gliomaseg.training.heads.shipping import ship
from gliomaseg.training.heads.subjects import Subject, case_subjects, phantom_subjects
from gliomaseg.training.terminal import with_progress

_FOLDER = click.Path(file_okay=False, path_type=Path)
_CASES_PER_DRAWN_SKULL = 9


@click.command()
@click.argument("data", nargs=-1, required=True, type=_FOLDER)
@click.option("--atlas", required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--run", required=True, type=_FOLDER, help="For the labelled scans and checkpoints.")
@click.option("-o", "--out", required=True, type=_FOLDER)
@click.option("--leave-out", multiple=True, metavar="CASE", help="One that the teacher fails on.")
def main(
    data: tuple[Path, ...], atlas: Path, run: Path, out: Path, leave_out: tuple[str, ...]
) -> None:
    """Train the head networks on the correctly named cases in DATA. The same command resumes."""
    folder, standard = run / "subjects", Atlas(atlas)
    if not folder.exists():
        (partial := run / "labelling").mkdir(parents=True, exist_ok=True, mode=0o700)
        cases = [case for tree in data for case in find_cases(tree)]
        for index, case in enumerate(with_progress(cases, "Labelling")):
            schematic, name = index % _CASES_PER_DRAWN_SKULL == 0, case.name.replace("/", "-")
            for one in (
                () if case.name in leave_out else case_subjects(case, standard, schematic=schematic)
            ):
                one.save(partial / f"{name}-{one.source}-{one.sequence}.npz")
        for index, one in enumerate(phantom_subjects()):
            one.save(partial / f"phantom-{index}.npz")
        partial.rename(folder)
    subjects = [Subject.load(path) for path in sorted(folder.glob("*.npz"))]
    networks = {r: fit(r, subjects, run / r.view.name, click.echo) for r in RECIPES}
    ship(networks, subjects, out)


if __name__ == "__main__":
    main()
