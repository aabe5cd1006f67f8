"""Accuracy on raw DICOM studies: python -m benchmarks.scanner_accuracy DATA"""

import tarfile
import tempfile
from collections import Counter
from pathlib import Path

import click
import highdicom
import numpy as np
from nibabel.affines import apply_affine

from benchmarks.scanner_studies import write_scanner_like
from gliomaseg.contract import InvalidInput, Job, MriSequence, Region
from gliomaseg.core.cases import Case, find_cases
from gliomaseg.core.image import LPS_TO_RAS, Affine, Image, Segmentation, moved, resample
from gliomaseg.core.intake.brain import find_brain
from gliomaseg.core.intake.registration import FixedBrain
from gliomaseg.core.journal import Journal
from gliomaseg.core.pipeline import Pipeline
from gliomaseg.core.write import Findings
from tests.dicom_fixtures import source_files


def dice(found: Segmentation, motion: Affine, reference: Segmentation) -> list[float]:
    """Against the untouched reference, after undoing the known `motion` of the mask's grid."""
    values = []
    for region in Region:
        mask = moved(Image(found.mask(region).astype("f4"), found.grid), np.linalg.inv(motion))
        ours, theirs = resample(mask, reference.grid).array > 0.5, reference.mask(region)
        total = np.count_nonzero(ours) + np.count_nonzero(theirs)
        values.append(2 * np.count_nonzero(ours & theirs) / total if total else 1.0)
    return values


def own_misalignment(clean: Findings) -> dict[MriSequence, Affine]:
    """What registration makes of the published images, which are not perfectly aligned."""
    scans = clean.study.scans
    brains = {name: find_brain(scan, Journal()) for name, scan in scans.items()}
    target = FixedBrain(brains.pop(clean.study.anchor))
    return {name: target.register(brain).motion for name, brain in brains.items()}


def report_scanner_like(cases: list[Case], pipeline: Pipeline) -> None:
    dices: dict[str, list[list[float]]] = {"clean": [], "stripped": [], "with skull": []}
    errors: dict[str, list[list[float]]] = {"stripped": [], "with skull": []}
    identified: Counter[str] = Counter()
    for case in cases:
        clean = pipeline.examine(case.labelled_job(), Journal())
        assert clean.reference
        dices["clean"].append(dice(clean.segmentation, np.eye(4), clean.reference))
        anchor = clean.study.anchor
        brain = clean.study.brains[anchor]
        points = apply_affine(brain.grid.affine, np.argwhere(brain.array)[::200])
        residuals = own_misalignment(clean)
        for kind in errors:
            with tempfile.TemporaryDirectory() as folder:
                names, motions = write_scanner_like(case, Path(folder), skull=kind != "stripped")
                try:
                    raw = pipeline.examine(Job(source_files(Path(folder))), Journal())
                except InvalidInput as error:
                    print(f"  {case.name}, {kind}: refused, and scored 0: {error}")
                    dices[kind].append([0.0] * len(Region))
                    continue
            dices[kind].append(dice(raw.segmentation, motions[anchor], clean.reference))
            print(f"  {case.name}, {kind}:", *np.round(dices[kind][-1], 3), *raw.report["warnings"])
            scans = raw.study.scans
            right = [name for name in scans if scans[name].source == names[name]]
            identified[kind] += len(right)
            for name in set(right) - {anchor} if anchor in right else ():
                found = raw.study.aligned(name).grid.affine @ np.linalg.inv(
                    scans[name].image.grid.affine
                )
                placed = apply_affine(
                    np.linalg.inv(motions[anchor]) @ found @ motions[name], points
                )
                truths = points, apply_affine(residuals[name], points)
                errors[kind].append([np.linalg.norm(placed - t, axis=1).mean() for t in truths])

    for kind, values in dices.items():
        print(f"{kind}: mean Dice WT, TC, ET", *np.mean(values, axis=0).round(3))
        if kind in errors:
            changes = np.mean(np.subtract(values, dices["clean"]), axis=1)
            means = np.random.default_rng(0).choice(changes, (10_000, len(changes))).mean(axis=1)
            low, high = np.percentile(means, [2.5, 97.5])
            print(f"  change in mean Dice: {changes.mean():+.3f} (95%: {low:+.3f} to {high:+.3f})")
            print(f"  series identified: {identified[kind]} of {len(MriSequence) * len(cases)}")
            for truth, mm in zip(
                ("published", "re-registered"), np.transpose(errors[kind]), strict=True
            ):
                print(f"  mm from the {truth} alignment: mean {mm.mean():.2f}, most {mm.max():.2f}")


def report_remind(archive: Path, pipeline: Pipeline) -> None:
    with tempfile.TemporaryDirectory() as folder, tarfile.open(archive) as packed:
        packed.extractall(folder, filter="data")
        findings = pipeline.examine(Job(source_files(Path(folder))), Journal())
        theirs = highdicom.seg.segread(next(Path(folder).rglob("*segmentation.dcm")))
        volume = theirs.get_volume(combine_segments=True)
    grid = findings.segmentation.grid
    outline = Image.from_affine((volume.array > 0).astype("f4"), LPS_TO_RAS @ volume.affine)
    inside = resample(outline, grid).array > 0.5
    print(f"ReMIND-022: its SEG holds {inside.sum() * grid.voxel_mm3 / 1000:.2f} ml")
    for region in Region:
        share = findings.segmentation.mask(region)[inside].mean()
        print(f"  {share:.0%} of it in our {region} of {findings.report['volumes_ml'][region]} ml")
    print(*(f"  {step}" for step in findings.report["steps"]), sep="\n")


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--remind", type=click.Path(exists=True, path_type=Path), help="ReMIND-022.tar.xz")
def main(data: Path, remind: Path | None) -> None:
    """Measure on DATA, which holds train/ and val/."""
    pipeline = Pipeline()
    print(f"Scanner-like val studies, with model {pipeline.model.description.id}")
    report_scanner_like(find_cases(data / "val"), pipeline)
    if remind:
        report_remind(remind, pipeline)


if __name__ == "__main__":
    main()
