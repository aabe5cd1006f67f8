"""Importing a model and using it, as its user does."""

import nibabel as nib
import numpy as np
from click.testing import CliRunner
from nibabel.orientations import axcodes2ornt, ornt_transform

from gliomaseg.client import Client
from gliomaseg.client.cli import main
from tests.images import dice

SEQUENCES = ("t1", "t1c", "t2", "flair")


def save_study(phantom, folder, axes):
    folder.mkdir(parents=True)
    for sequence, image in phantom.images.items():
        change = ornt_transform(axcodes2ornt("RAS"), axcodes2ornt(axes))
        turned = nib.Nifti1Image(image.array, image.grid.affine).as_reoriented(change)
        turned.to_filename(folder / f"{sequence}.nii.gz")
    return folder


def imported(source, out, *options):
    result = CliRunner().invoke(main, ["import-model", *map(str, (source, "-o", out, *options))])
    assert result.exit_code == 0, (result.output, result.exception)
    return out


def refusal(source, out, *options):
    result = CliRunner().invoke(main, ["import-model", *map(str, (source, "-o", out, *options))])
    assert result.exit_code == 1 and isinstance(result.exception, SystemExit), result.exception
    assert not out.exists() and not list(out.parent.glob(".importing*"))
    return result.output


def assert_same_masks(model, studies, theirs, least=0.99):
    """`theirs` has our label values, on the first study's grid."""
    order = nib.io_orientation(nib.load(studies[0] / "t1.nii.gz").affine)
    with Client.local(model=model) as client:
        for study in studies:
            result = client.segment(study)
            result.save(out := model.with_name(f"result-{study.name}"))
            mask = nib.load(out / "segmentation.nii.gz")
            ours = mask.as_reoriented(ornt_transform(nib.io_orientation(mask.affine), order))
            for labels in ((1, 2, 3), (1, 3), (3,)):
                expected = np.isin(theirs, labels)
                assert 500 < expected.sum() < 0.2 * expected.size
                assert dice(np.isin(ours.dataobj, labels), expected) >= least
    return result
