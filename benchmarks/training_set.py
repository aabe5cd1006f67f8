"""The shipped model's data, as trees for `gliomaseg train` and `evaluate`.

    python -m benchmarks.training_set DATA OUT

OUT/train and OUT/val hold a folder for each patient, with links into DATA.
"""

import csv
from pathlib import Path

import click
import nibabel as nib
import numpy as np
from nibabel.affines import apply_affine, from_matvec
from scipy import ndimage, optimize

from gliomaseg.contract import CONVENTIONS, Job, Label, SourceFile
from gliomaseg.core.image import Image, bounding_box, moved, resample
from gliomaseg.core.intake import take_in
from gliomaseg.core.journal import Journal
from gliomaseg.core.read import read_image, read_label_map
from gliomaseg.training.labelling import LABELLING
from tests.images import dice

OUTLINE = "outline_mask.nii.gz"
# The outlines are tighter than BraTS's whole tumour, so their band lies mostly outside.
OUTLINED = """file = "outline_mask.nii.gz"
regions = ["whole_tumour"]
ignore_inside_mm = 1
ignore_outside_mm = {}
weight = 0.25
"""
BAND_MM, WIDE_BAND_MM = 4, 20
# More than 4 ml of bright FLAIR adjoins these outlines beyond the usual band.
INCOMPLETE = {"TCGA_DU_5852", "TCGA_DU_7299", "TCGA_FG_7643"}
REGISTERED = "ignore_inside_mm = 2\nignore_outside_mm = 2\nweight = 0.6\n"
TUMOUR_FREE = "has_tumour = false\nweight = 0.6\n"
LEAST_DICE = 0.75  # between a registered mask and the head's own outline


def registered(mask: Image, head: Path) -> tuple[Image, float]:
    """A mask in standard space on the head's grid, and its Dice with the head's outline.

    Intake's standard coordinates place it. It has no images, so the outline refines that.
    """
    outline = read_image(SourceFile.at(head / OUTLINE))
    study = take_in(Job(tuple(map(SourceFile.at, head.iterdir()))), Journal())
    points = apply_affine(study.to_standard, Image(outline.array > 0, outline.grid).points())[::5]
    centre, whole = points.mean(axis=0), mask.array > 0
    depth = ndimage.gaussian_filter(whole.astype(np.float32), 2)
    to_voxels = np.linalg.inv(mask.grid.affine)

    def correction(parameters: np.ndarray) -> np.ndarray:
        # Without a change of volume, or the outline would shrink into the mask.
        matrix = np.eye(3) + parameters[3:].reshape(3, 3) / 50
        matrix /= np.cbrt(np.linalg.det(matrix))
        return from_matvec(matrix, centre + parameters[:3] - matrix @ centre)

    def cost(parameters: np.ndarray) -> float:
        voxels = apply_affine(to_voxels @ correction(parameters), points)
        inside = ndimage.map_coordinates(depth, voxels.T, np.float64, order=1).mean()
        return 1e-4 * parameters[:3] @ parameters[:3] + 5e-4 * np.sum(parameters[3:] ** 2) - inside

    best = optimize.minimize(cost, np.zeros(12), method="L-BFGS-B", options={"eps": 0.05}).x
    placed = moved(mask, np.linalg.inv(correction(best) @ study.to_standard))
    labels = resample(placed, outline.grid, nearest=True)
    agreement = dice(labels.array > 0, outline.array > 0)
    filled = np.where((labels.array == 0) & (outline.array > 0), Label.OEDEMA, labels.array)
    return Image(filled.astype(np.uint8), labels.grid), agreement


def from_atlas(file: Path) -> np.ndarray:
    """From the atlas's world, which BraTS masks share, into standard space."""
    atlas = read_image(SourceFile.at(file))
    brain = atlas.grid.crop(bounding_box(atlas.array))
    return from_matvec(np.eye(3), -brain.corners().mean(axis=0))


def link(source: Path, target: Path) -> None:
    target.mkdir(parents=True)
    for file in source.iterdir():
        (target / file.name).symlink_to(file.resolve())


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("out", type=click.Path(file_okay=False, path_type=Path))
@click.option("--tables", type=Path, default="../shared/data", show_default=True)
def main(data: Path, out: Path, tables: Path) -> None:
    """DATA holds train/, val/ and heads/SET/{train,val}/; --tables has the rest."""
    for case in (*data.glob("train/*"), *data.glob("val/*")):
        link(case, out / case.parent.name / case.name / case.name)
    with (tables / "heads.csv").open(encoding="utf-8", newline="") as stream:
        rows = [row for row in csv.DictReader(stream) if row["set"] != "follow-up"]
    centring = from_atlas(tables / "sri24" / "spgr.nii.gz")
    for row in rows:
        head = data / "heads" / row["set"] / row["split"] / row["case"]
        link(head, target := out / row["split"] / row["patient"] / row["case"])
        band = WIDE_BAND_MM if row["case"] in INCOMPLETE else BAND_MM
        labelling = TUMOUR_FREE if row["set"] == "no-tumour" else OUTLINED.format(band)
        file = tables / "masks" / f"{row['case'].replace('_', '-')}_seg.nii.gz"
        if row["split"] == "train" and file.exists():
            mask = read_label_map(SourceFile.at(file), CONVENTIONS["brats2021"]).segmentation()
            labels, agreement = registered(moved(mask.labels, centring), head)
            print(f"{row['case']}: the registered mask has Dice {agreement:.2f} with the outline")
            if agreement >= LEAST_DICE:
                image = nib.Nifti1Image(labels.array, labels.grid.affine)
                nib.save(image, target / "registered-seg.nii.gz")
                labelling = REGISTERED
        (target / LABELLING).write_text(labelling, encoding="utf-8")


if __name__ == "__main__":
    main()
