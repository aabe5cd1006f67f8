"""The head networks' figures in docs/scanner-studies.md: python -m benchmarks.heads DATA"""

import csv
import tempfile
from collections import Counter
from itertools import combinations
from pathlib import Path
from statistics import median

import click
import numpy as np
from nibabel.affines import from_matvec
from scipy import ndimage
from scipy.spatial.transform import Rotation

from benchmarks.harness import seconds_of
from gliomaseg.contract import InvalidInput, Job, Region, SourceFile
from gliomaseg.core.cases import Case, find_cases
from gliomaseg.core.image import RAS, Affine, Image, millimetre_grid, moved, resample
from gliomaseg.core.intake import read_named_scans, take_in
from gliomaseg.core.intake.brain import find_brain
from gliomaseg.core.intake.guards import check_names
from gliomaseg.core.journal import Journal
from gliomaseg.core.pipeline import Pipeline
from gliomaseg.core.read import read_image
from gliomaseg.core.write import Findings
from gliomaseg.training.heads.subjects import taught_brain
from tests.images import dice, saved


def outline_of(case: Case) -> SourceFile | None:
    return next((file for file in case.files if file.name.startswith("outline")), None)


def summary(values: list[float]) -> str:
    return f"mean {np.mean(values):.3f} and least {min(values):.3f}, of {len(values)}"


def report_verdicts(cases: list[Case]) -> None:
    counts: Counter[str] = Counter()
    for case in cases:
        try:
            take_in(Job(case.files), journal := Journal())
        except InvalidInput as error:
            print(f"  {case.name}: refused: {error}")
            continue
        counts["accepted"] += 1
        counts["flagged"] += bool(journal.flags)
        for flag in journal.flags:
            print(f"  {case.name}: {flag['message']}")
    print(f"  of {len(cases)} studies:", dict(counts))


def report_sequences(cases: list[Case]) -> None:
    right, caught = [], []
    for case in cases:
        scans = read_named_scans(Job(case.files), Journal())
        evidence = {name: find_brain(scan, Journal()).evidence for name, scan in scans.items()}
        for name, own in evidence.items():
            right.append((seen := max(own, key=own.__getitem__)) == name)
            if seen != name:
                print(f"  {case.name}: {name} taken for {seen}, by {own[seen] - own[name]:.1f}")
        for a, b in combinations(scans, 2):
            try:
                swapped = evidence | {a: evidence[b], b: evidence[a]}
                check_names(dict(scans), swapped, (), journal := Journal())
                caught.append(bool(journal.flags))
            except InvalidInput:
                caught.append(True)
            if not caught[-1]:
                print(f"  {case.name}: a swap of {a} and {b} passes")
    print(f"  identified {sum(right)} of {len(right)}; swaps caught {sum(caught)} of {len(caught)}")


def report_brains(cases: list[Case]) -> None:
    dices, held, seconds = [], [], []
    for case in cases:
        scans = read_named_scans(Job(case.files), Journal())
        brains = [find_brain(scan, Journal()) for scan in scans.values()]
        if not brains[0].had_skull:
            continue
        seconds += [seconds_of(find_brain, scan, Journal()) for scan in scans.values()]
        teacher = taught_brain(Case(case.name, ()), [scan.image for scan in scans.values()])
        for brain in brains:
            grid = brain.image.grid
            dices.append(dice(brain.mask_on(grid), resample(teacher, grid).array > 0.5))
        if file := outline_of(case):
            study, outline = take_in(Job(case.files), Journal()), read_image(file)
            used = study.brains[study.anchor]
            inside = resample(Image((used.array != 0).astype("f4"), used.grid), outline.grid)
            held.append(float((inside.array > 0.5)[outline.array > 0].mean()))
    print(f"  Dice with the teacher: {summary(dices)}")
    print(
        "  share of each outlined tumour inside:",
        *np.sort(held).round(3),
        f"mean {np.mean(held):.4f}",
    )
    print(f"  seconds a sequence, to find and identify: median {median(seconds):.3f}")


def report_tumours(found: dict[str, Findings], cases: list[Case], table: Path) -> None:
    with table.open(encoding="utf-8", newline="") as stream:
        sides = {row["case"]: row["side"] for row in csv.DictReader(stream)}
    dices, right = [], 0
    for case in filter(outline_of, cases):
        findings, outline = found[case.name], read_image(outline_of(case))
        dices.append(dice(findings.segmentation.mask(Region.WHOLE_TUMOUR), outline.array > 0))
        right += [lesion["side"] for lesion in findings.report["lesions"][:1]] == [sides[case.name]]
    print(f"  whole tumour's Dice: {summary(dices)}; the recorded side in {right}")


def turned(pipeline: Pipeline, upright: Findings, turn: Affine) -> Findings:
    """The head turned, and scanned anew on the scanner's own axes at 1 mm."""
    with tempfile.TemporaryDirectory() as folder:
        files = []
        for name, scan in upright.study.scans.items():
            image = moved(scan.image, turn)
            inside = Image((image.array != 0).astype("f4"), image.grid)
            grid = millimetre_grid(image.grid, along=RAS)
            array = resample(image, grid).array * (resample(inside, grid).array > 0.5)
            files.append(saved(Image(array, grid), Path(folder, f"{name}.nii")))
        return pipeline.examine(Job(tuple(files)), Journal())


def report_turns(pipeline: Pipeline, found: dict[str, Findings]) -> None:
    random, new_lesions = np.random.default_rng(0), 0
    dices: dict[Region, list[float]] = {region: [] for region in Region}
    for name, upright in found.items():
        turn = from_matvec(Rotation.random(None, random).as_matrix())
        try:
            other = turned(pipeline, upright, turn).segmentation
        except InvalidInput as error:
            print(f"  {name}: refused: {error}")
            continue
        for region in upright.segmentation.regions:
            mask = moved(Image(other.mask(region).astype("f4"), other.grid), np.linalg.inv(turn))
            back = resample(mask, upright.segmentation.grid).array > 0.5
            before = upright.segmentation.mask(region)
            if (upright.report["volumes_ml"][region] or 0) > 1:
                dices[region].append(dice(back, before))
            if region is Region.WHOLE_TUMOUR:
                lesions, count = ndimage.label(back, np.ones((3, 3, 3)))
                for number in set(range(1, count + 1)) - set(lesions[before]):
                    ml = (
                        np.count_nonzero(lesions == number)
                        * upright.segmentation.grid.voxel_mm3
                        / 1000
                    )
                    if ml > 0.05:
                        new_lesions += 1
                        print(f"  {name}: a new lesion of {ml:.2f} ml")
    for region, values in dices.items():
        reached = sum(value >= 0.93 for value in values)
        print(f"  {region}'s Dice: {summary(values)}; {reached} reach 0.93")
    print(f"  new lesions: {new_lesions}")


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--table", type=Path, default="../shared/data/heads.csv", show_default=True)
@click.option(
    "--only",
    multiple=True,
    type=click.Choice(["train", "verdicts", "sequences", "brains", "tumours", "turns"]),
)
def main(data: Path, table: Path, only: tuple[str, ...]) -> None:
    """Measure on DATA, which holds train/, val/ and heads/SET/{train,val}/."""

    def cases(split: str) -> list[Case]:
        trees = [data / split, *sorted(data.glob(f"heads/*/{split}"))]
        return [case for tree in trees for case in find_cases(tree)]

    def wanted(section: str) -> bool:
        if is_wanted := not only or section in only:
            print(section, flush=True)
        return is_wanted

    val, pipeline = cases("val"), Pipeline()
    for section, report in (
        ("verdicts", report_verdicts),
        ("sequences", report_sequences),
        ("brains", report_brains),
    ):
        if wanted(section):
            report(val)
    if not only or {"tumours", "turns"} & set(only):
        found = {case.name: pipeline.examine(Job(case.files), Journal()) for case in val}
        if wanted("tumours"):
            report_tumours(found, val, table)
        if wanted("turns"):
            report_turns(pipeline, dict(list(found.items())[::2]))
    if wanted("train"):
        report_verdicts(cases("train"))


if __name__ == "__main__":
    main()
