import json

import numpy as np
import pytest

from gliomaseg.contract import Convention, InvalidInput, Region, SourceFile
from gliomaseg.core.image import Grid, Image, Segmentation
from gliomaseg.core.read import on_grid, read_segmentation
from gliomaseg.core.write import encode_segmentation
from tests.images import ORIENTATIONS, affine_of, reoriented, saved

OURS = np.random.default_rng(0).integers(0, 4, (5, 6, 7), np.uint8)


def mask_file(path, necrosis, oedema, enhancing, stored_as=np.uint8):
    values = np.array([0, necrosis, oedema, enhancing], np.float32)[OURS]
    return saved(Image.from_affine(values, affine_of()), path, stored_as)


@pytest.mark.parametrize(
    ("name", "values", "flag"),
    [
        ("case_seg.nii.gz", (1, 2, 4), None),
        ("CASE-SEG.nii.gz", (1, 2, 3), None),
        ("mask.nii", (2, 1, 3), Convention.DECATHLON),
        ("case_seg.nii", (1, 2, 3), Convention.BRATS2023),
    ],
)
@pytest.mark.parametrize("stored_as", [np.uint8, np.int16, np.float32])
def test_each_convention_reads_into_ours(name, values, flag, stored_as, tmp_path):
    file = mask_file(tmp_path / name, *values, stored_as)
    np.testing.assert_array_equal(read_segmentation(file, flag).labels.array, OURS)


def test_dataset_json_gives_the_meaning(tmp_path):
    labels = {"0": "background", "1": "edema", "2": "non-enhancing tumor", "3": "enhancing tumour"}
    (tmp_path / "dataset.json").write_text(json.dumps({"labels": labels}))
    description = SourceFile.at(tmp_path / "dataset.json")
    read = read_segmentation(mask_file(tmp_path / "BRATS_1.nii", 2, 1, 3), None, description)
    np.testing.assert_array_equal(read.labels.array, OURS)


def test_our_header_wins_and_keeps_what_was_not_assessed(tmp_path):
    regions = (Region.WHOLE_TUMOUR, Region.TUMOUR_CORE)
    ours = Segmentation(Image.from_affine(OURS % 3, affine_of()), regions)
    (tmp_path / "x_seg.nii.gz").write_bytes(encode_segmentation(ours))
    read = read_segmentation(SourceFile.at(tmp_path / "x_seg.nii.gz"), Convention.DECATHLON)
    np.testing.assert_array_equal(read.labels.array, OURS % 3)
    assert read.regions == regions


@pytest.mark.parametrize(
    ("name", "values", "cause"),
    [
        ("mask.nii", (1, 2, 3), "unclear"),
        ("mask.nii", (1, 2, 4), "unclear"),
        ("case-seg.nii", (1, 3, 4), "value 4"),
        ("case_seg.nii", (1, 2, 3), "value 3"),
        ("case_seg.nii", (1, 2, 0.5), "value 0.5"),
    ],
)
def test_nothing_is_guessed(name, values, cause, tmp_path):
    with pytest.raises(InvalidInput, match=f"{name}.*{cause}.*--labels"):
        read_segmentation(mask_file(tmp_path / name, *values, np.float32))


def test_a_mask_is_turned_to_fit_but_never_moved():
    image = Image.from_affine(OURS, affine_of())
    turned = Segmentation(reoriented(image, ORIENTATIONS[29]))
    np.testing.assert_array_equal(on_grid(turned, image.grid, "a", "b").labels.array, OURS)
    with pytest.raises(InvalidInput, match="a is not on the grid of b"):
        on_grid(turned, Grid(OURS.shape, affine_of(origin=(-6, 11, 3))), "a", "b")
