import json

import numpy as np
import pytest
import SimpleITK as sitk
from hypothesis import given
from hypothesis import strategies as st

from gliomaseg.contract import CONVENTIONS, Convention, InvalidInput, Region, SourceFile, Tissue
from gliomaseg.core.image import Grid, Image
from gliomaseg.core.image.itk import to_itk
from gliomaseg.core.measure import measure
from gliomaseg.core.read import read_label_map
from gliomaseg.core.write import encode_segmentation
from tests.images import ORIENTATIONS, affine_of, reoriented, saved

OURS = np.random.default_rng(0).integers(0, 4, (5, 6, 7), np.uint8)
WHOLE, CORE, ENHANCING = Region


def stored(necrosis, oedema, enhancing):
    values = np.array([0, necrosis, oedema, enhancing], np.float32)[OURS]
    return Image.from_affine(values, affine_of())


def read(file, labels=None, description=None):
    return read_label_map(file, labels and Convention.parse(labels), description).segmentation()


@pytest.mark.parametrize(
    ("name", "values", "flag"),
    [
        ("case_seg.nii.gz", (1, 2, 4), None),
        ("CASE-SEG.nii.gz", (1, 2, 3), None),
        ("VSD.Brain_3more.XX.O.OT.54517.nii", (3, 2, 4), None),
        ("BraTS-PED-00001-000-seg.nii", (3, 4, 1), None),
        ("mask.nii", (2, 1, 3), "Decathlon"),
        ("case_seg.nii", (1, 2, 3), "BraTS 2023"),
        ("case_seg.nii", (30, 10, 20), "10=edema; 20=enhancing; 30=necrosis"),
    ],
)
@pytest.mark.parametrize("stored_as", [np.uint8, np.int16, np.float32])
def test_each_convention_reads_into_ours(name, values, flag, stored_as, tmp_path):
    mask = read(saved(stored(*values), tmp_path / name, stored_as), flag)
    np.testing.assert_array_equal(mask.labels.array, OURS)
    assert mask.regions == tuple(Region)


@pytest.mark.parametrize(
    ("name", "values", "flag", "regions"),
    [
        ("p1_seg.nii", (1, 1, 1), None, [WHOLE]),
        ("drawn.nii", (255, 255, 255), None, [WHOLE]),
        ("p1_tumour_core.nii", (1, 0, 1), None, [CORE]),
        ("enhancing_tumour.nii", (0, 0, 1), None, [ENHANCING]),
        ("p1.nii", (1, 1, 2), "hd-glio", [WHOLE, ENHANCING]),
        ("p1.nii", (2, 1, 2), "1=oedema,2=core,9=other", [WHOLE, CORE]),
    ],
)
def test_a_region_without_a_label_is_not_assessed(name, values, flag, regions, tmp_path):
    mask = read(saved(stored(*values), tmp_path / name), flag)
    assert list(mask.regions) == regions
    for region in regions:
        np.testing.assert_array_equal(mask.mask(region), np.isin(OURS, region.labels))


def test_a_cavity_is_outside_every_region_and_has_a_volume(tmp_path):
    mask = read(saved(stored(4, 2, 2), tmp_path / "BraTS-GLI-02001-100-seg.nii"))
    measured = measure(mask)
    assert measured["label_volumes_ml"]["cavity"] == (OURS == 1).sum() / 1000
    assert list(measured["volumes_ml"].values()) == [(OURS > 1).sum() / 1000, 0, 0]


@given(st.lists(st.sampled_from(Tissue), min_size=3, max_size=3))
def test_what_any_table_gives_survives_our_own_file(tmp_path_factory, tissues):
    convention, folder = Convention.of(dict(enumerate(tissues, 1))), tmp_path_factory.mktemp("map")
    if not convention.regions:
        with pytest.raises(InvalidInput, match="not a known label convention"):
            Convention.parse(convention.name)
        return
    first = read(saved(stored(1, 2, 3), folder / "a.nii"), convention.name)
    (folder / "b.nii.gz").write_bytes(encode_segmentation(first))
    second = read(SourceFile.at(folder / "b.nii.gz"), "decathlon")  # our header wins
    np.testing.assert_array_equal(second.with_cavity().array, first.with_cavity().array)
    assert second.regions == first.regions


@pytest.mark.parametrize(
    "labels",
    [
        {"0": "background", "1": "edema", "2": "non-enhancing tumor", "3": "enhancing tumour"},
        {"background": 0, "Oedema": 1, "necrosis": 2, "enhancing": 3},
        {"background": 0, "whole tumor": [1, 2, 3], "tumor core": [2, 3], "enhancing tumor": [3]},
    ],
)
def test_dataset_json_gives_the_meaning(labels, tmp_path):
    (tmp_path / "dataset.json").write_text(json.dumps({"labels": labels}))
    description = SourceFile.at(tmp_path / "dataset.json")
    mask = read(saved(stored(2, 1, 3), tmp_path / "BRATS_1.nii"), None, description)
    np.testing.assert_array_equal(mask.labels.array, OURS)
    assert mask.regions == tuple(Region)


@pytest.mark.parametrize(
    ("name", "values", "cause"),
    [
        ("mask.nii", (1, 2, 3), "unclear"),
        ("mask.nii", (1, 2, 4), "unclear"),
        ("case-seg.nii", (4, 2, 2), "unclear"),
        ("BraTS-PED-00001-000-seg.nii", (2, 0, 1), "unclear"),
        ("case_seg.nii", (1, 2, 3), "unclear"),
        ("case_seg.nii", (1, 2, 7), "value 7"),
        ("case_seg.nii", (1, 2, 0.5), "value 0.5"),
    ],
)
def test_nothing_is_guessed(name, values, cause, tmp_path):
    with pytest.raises(InvalidInput, match=f"{name}.*{cause}"):
        read(saved(stored(*values), tmp_path / name, np.float32))


@pytest.mark.parametrize("text", ["", "1=bone", "1=core,1=oedema", "0=tumour", "1=cavity", "2021"])
def test_a_bad_table_is_refused(text):
    with pytest.raises(InvalidInput, match="not a known label convention"):
        Convention.parse(text)


def test_a_brain_mask_is_no_outline(tmp_path):
    brain = Image.from_affine(np.ones((11, 11, 11), np.uint8), affine_of((10, 10, 10)))
    with pytest.raises(InvalidInput, match="1,331 ml: a brain"):
        read(saved(brain, tmp_path / "mask.nii"))


def test_a_mask_is_turned_and_padded_to_fit_but_never_moved(tmp_path):
    image = Image.from_affine(np.pad(OURS, 3), affine_of())
    part = reoriented(image.crop((slice(2, 9),) * 2 + (slice(3, 11),)), ORIENTATIONS[29])
    cropped = read_label_map(saved(part, tmp_path / "a-seg.nii"))
    np.testing.assert_array_equal(cropped.on(image.grid, "b").values.array, image.array)
    for origin in ((-7.5, 11, 3), (-2, 11, 3)):
        with pytest.raises(InvalidInput, match=r"a-seg\.nii is not on the grid of b"):
            cropped.on(Grid(image.grid.shape, affine_of(origin=origin)), "b")


def slicer_file(path, layers, segments):
    """`segments` are triples of name, layer and value."""
    images = [to_itk(Image.from_affine(np.uint8(layer), affine_of())) for layer in layers]
    image = sitk.Compose(images) if len(images) > 1 else images[0]
    for index, segment in enumerate(segments):
        for key, value in zip(("Name", "Layer", "LabelValue"), segment, strict=True):
            image.SetMetaData(f"Segment{index}_{key}", str(value))
    sitk.WriteImage(image, path)
    return SourceFile.at(path)


@pytest.mark.parametrize(
    ("layers", "segments", "flag"),
    [
        (
            [OURS == 3, OURS > 0, OURS % 2],
            [("ET", 0, 1), ("Whole tumour", 1, 1), ("TumorCore", 2, 1)],
            None,
        ),
        (
            [np.array([0, 3, 1, 2])[OURS], OURS * 0 + 1],
            [("edema", 0, 1), ("Enhancing", 0, 2), ("necrosis", 0, 3), ("Brain", 1, 1)],
            "brats2023",  # which the renumbered segments do not follow
        ),
        ([OURS], [(f"Segment_{value}", 0, value) for value in (1, 2, 3)], "brats2023"),
        (
            [OURS > 0, OURS % 2, OURS == 3],
            [("a", 0, 1), ("b", 1, 1), ("c", 2, 1)],
            "1=tumour,2=core,3=enhancing",
        ),
    ],
)
def test_slicers_segments_go_by_their_names(layers, segments, flag, tmp_path):
    mask = read(slicer_file(tmp_path / "a.seg.nrrd", layers, segments), flag)
    np.testing.assert_array_equal(mask.labels.array, OURS)
    assert mask.regions == tuple(Region)


def test_segments_that_say_nothing_are_listed(tmp_path):
    file = slicer_file(tmp_path / "a.seg.nrrd", [OURS], [("oedema", 0, 2), ("mine", 0, 1)])
    with pytest.raises(InvalidInput, match=r"2 'oedema', 1 'mine'.*table"):
        read(file)


def test_every_convention_is_documented(pytestconfig):
    text = (pytestconfig.rootpath / "docs/inputs.md").read_text(encoding="utf-8")
    assert [name for name in CONVENTIONS if f"`{name}`" not in text] == []
