import csv
import io
import json
from importlib.metadata import version
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pyarrow import parquet

from gliomaseg.contract import Label, MriSequence
from gliomaseg.contract.errors import OverLimit
from gliomaseg.core.features.catalogue import FEATURE_SETTINGS
from gliomaseg.core.features.extraction import extract as extract_by
from gliomaseg.core.features.fractal import box_dimension, fractal_features
from gliomaseg.core.features.ibsi import intensity_features, shape_features
from gliomaseg.core.features.protocol import Protocol
from gliomaseg.core.features.subject import Subject
from gliomaseg.core.image import Image, Segmentation
from gliomaseg.core.phantom import make_phantom
from gliomaseg.core.write.features import feature_files
from tests.reports import findings_of

# The digital phantom of the Image Biomarker Standardisation Initiative (Zwanenburg et al.,
# Radiology 2020), 2 mm voxels, with 0 outside its region; and IBSI's reference values for it.
IBSI_SLICES = (
    "14411 14611 41641 44641",
    "14411 11611 01311 44611",
    "14400 11111 11011 11611",
    "14400 11111 11111 11611",
)
IBSI_VALUES = Path(__file__).parent / "data" / "ibsi_digital_phantom.csv"


def extract(brains, segmentation):
    return extract_by(Subject(brains, segmentation), Protocol())


@pytest.fixture(scope="module")
def small():
    return make_phantom(tumour_radius=14)


@pytest.fixture(scope="module")
def features(small):
    return extract(small.images, small.truth)


def changed(images, change):
    return {name: Image(change(image.array), image.grid) for name, image in images.items()}


def empty_columns(row):
    return {column for column, value in row.items() if value is None}


def test_every_feature_equals_the_ibsi_reference_value():
    image = np.array([[list(row) for row in rows.split()] for rows in IBSI_SLICES], float)
    found = shape_features(image > 0, (2, 2, 2)) | intensity_features(image, image > 0, bins=6)
    rows = list(csv.DictReader(IBSI_VALUES.read_text().splitlines()))
    assert set(found) == {row["feature"] for row in rows}
    for row in rows:  # IBSI publishes three significant digits
        assert float(f"{found[row['feature']]:.3g}") == float(row["value"]), row


def test_the_settings_name_the_installed_library():
    assert FEATURE_SETTINGS["library"] == f"flash-radiomics {version('flash-radiomics')}"


def test_all_columns_are_filled_and_mean_what_they_say(small, features):
    assert tuple(features) == tuple(Protocol().columns())
    assert not empty_columns(features)
    enhancing, t1c = small.truth.labels.array == Label.ENHANCING, small.images["t1c"].array
    expected = (t1c[enhancing].mean() - t1c[t1c > 0].mean()) / t1c[t1c > 0].std()
    assert features["enhancing_tumour_t1c_firstorder_Mean"] == pytest.approx(expected, rel=1e-6)
    assert features["enhancing_tumour_shape_VoxelVolume"] == enhancing.sum()


@pytest.mark.parametrize(
    "change", [lambda a: a * 10.0, lambda a: a * np.float32(0.1), lambda a: a * 3.0 - 500]
)
def test_the_unit_of_intensity_changes_nothing(small, features, change):
    scaled = extract(changed(small.images, change), small.truth)
    assert scaled == pytest.approx(features, rel=1e-5, abs=1e-6)


def test_axis_order_changes_nothing(small, features):
    turn = np.diag([-1, 1, -1, 1])[:, [1, 2, 0, 3]]
    images = {name: image.oriented_like(turn) for name, image in small.images.items()}
    turned = extract(images, Segmentation(small.truth.labels.oriented_like(turn)))
    assert turned == pytest.approx(features, rel=1e-6)


def test_finer_voxels_give_the_same_features(small, features):
    def halved(image):
        split = np.diag([1, 0.5, 1, 1])
        split[1, 3] = -0.25
        return Image.from_affine(image.array.repeat(2, axis=1), image.grid.affine @ split)

    images = {name: halved(image) for name, image in small.images.items()}
    found = extract(images, Segmentation(halved(small.truth.labels)))
    assert found == pytest.approx(features, rel=1e-5, abs=1e-6)


def test_an_absent_region_or_sequence_gives_empty_cells(small):
    labels = small.truth.labels
    mask = Segmentation(Image(np.minimum(labels.array, 2), labels.grid))
    row = extract({s: image for s, image in small.images.items() if s != MriSequence.T2}, mask)
    assert empty_columns(row) == {c for c in row if c.startswith("enhancing") or "_t2_" in c}
    nothing = extract(small.images, Segmentation(Image(labels.array * 0, labels.grid)))
    assert set(nothing.values()) == {None}


def test_a_single_voxel_has_no_texture(small):
    labels = np.zeros_like(small.truth.labels.array)
    labels[80, 100, 70] = Label.OEDEMA
    row = extract(small.images, Segmentation(Image(labels, small.truth.grid)))
    assert row["whole_tumour_shape_VoxelVolume"] == 1
    assert row["whole_tumour_t1_firstorder_Range"] == 0
    assert row["whole_tumour_t1_glcm_Contrast"] is None
    assert row["whole_tumour_shape_Elongation"] is None


def test_voxels_that_a_sequence_does_not_cover_are_left_out(small, features):
    def cut(array):
        return array * (np.arange(array.shape[2]) < 87)

    column = "whole_tumour_flair_firstorder_Minimum"
    assert extract(changed(small.images, cut), small.truth)[column] > features[column] - 0.2


def test_fractal_dimension_of_known_shapes():
    cube = fractal_features(np.ones((64, 64, 64), bool))
    shells = [side**3 - (side - 2) ** 3 for side in (4, 8, 16, 32, 64)]
    assert cube["fractal_VolumeDimension"] == pytest.approx(3)
    assert cube["fractal_SurfaceDimension"] == pytest.approx(
        np.polyfit(range(5), np.log2(shells), 1)[0]
    )
    assert np.isnan(box_dimension(np.ones((7, 7, 7), bool)))
    assert box_dimension(np.ones((64, 1, 64), bool)) == pytest.approx(2)
    i, j, k = np.ogrid[:64, :64, :1]
    sierpinski_triangle = (i & j) + k == 0
    assert box_dimension(sierpinski_triangle) == pytest.approx(np.log2(3))


def test_noise_is_refused_as_a_mask():
    with pytest.raises(OverLimit, match="is it a tumour mask"):
        shape_features(np.random.default_rng(0).random((80, 80, 80)) < 0.5)


def test_the_three_files_agree_and_record_the_settings(small):
    files = feature_files(findings_of({MriSequence.FLAIR: small.images["flair"]}, small.truth))
    record = json.loads(files["features.json"])
    table = parquet.read_table(io.BytesIO(files["features.parquet"]))
    assert table.to_pylist() == [record["features"] | {"needs_review": 0}]
    assert (
        json.loads(table.schema.metadata[b"gliomaseg.settings"])
        == record["settings"]
        == FEATURE_SETTINGS
    )
    pd.testing.assert_frame_equal(pd.read_csv(io.BytesIO(files["features.csv"])), table.to_pandas())
