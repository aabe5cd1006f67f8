"""Features by a settings file."""

import json
import logging
from dataclasses import replace

import numpy as np
import pytest
from radiomics.featureextractor import RadiomicsFeatureExtractor

from gliomaseg.contract import InvalidInput, MriSequence
from gliomaseg.core.features.protocol import read_protocol
from gliomaseg.core.features.regions import region_masks
from gliomaseg.core.image import Image, Segmentation
from gliomaseg.core.image.itk import to_itk
from gliomaseg.core.phantom import make_phantom
from gliomaseg.core.write.features import feature_files
from gliomaseg.server.cohort.features import stability
from tests.images import affine_of
from tests.reports import findings_of

T1C = MriSequence.T1C


@pytest.fixture(scope="module")
def small():
    return make_phantom(spacing=3, tumour_radius=20)


def record(image, mask, settings):
    findings = replace(findings_of({T1C: image}, mask), feature_settings=json.dumps(settings))
    return json.loads(feature_files(findings)["features.json"])


@pytest.mark.parametrize(
    "settings",
    [
        {"setting": {"binWidth": 20, "voxelArrayShift": 50}},
        {
            "setting": {
                "normalize": True,
                "normalizeScale": 100,
                "removeOutliers": 3,
                "binWidth": 5,
            },
            "imageType": {"LoG": {"sigma": [3.0]}, "Wavelet": {"binWidth": 3}},
            "featureClass": {"firstorder": None, "glcm": ["Contrast", "Idn"]},
        },
        {
            "setting": {"resampledPixelSpacing": [2.17, 2.17, 0], "binCount": 16, "padDistance": 4},
            "imageType": {"Original": {}, "LoG": {"sigma": [2.5]}},
        },
    ],
    ids=["plain", "filtered", "resampled"],
)
def test_pyradiomics_gives_the_same_from_the_same_file(small, settings):
    logging.getLogger("radiomics").setLevel(logging.ERROR)
    affine = affine_of((2.5, 3, 3.5), (10, 0, 20))
    image = Image.from_affine(small.images[T1C].array, affine)
    labels = Image.from_affine(small.truth.labels.array, affine)
    ours = record(
        image, Segmentation(labels), settings | {"gliomaseg": {"regions": ["whole_tumour"]}}
    )
    mask = to_itk(replace(labels, array=np.uint8(labels.array > 0)))
    theirs = RadiomicsFeatureExtractor(settings).execute(to_itk(image), mask)
    compared, within = 0, 1e-2 if "resampledPixelSpacing" in settings["setting"] else 2e-3
    for name, value in theirs.items():
        name = name.removeprefix("original_")
        column = f"whole_tumour_{'' if name.startswith('shape') else 't1c_'}{name}"
        if column in ours["features"]:
            expected = float(value) - 3 * name.endswith("Kurtosis")
            assert ours["features"][column] == pytest.approx(expected, rel=within, abs=1e-4), name
            compared += 1
    assert compared > 95


def test_further_regions(small):
    names = ["oedema", "necrosis", "ring_6mm", "mirrored", "lesion_1", "lesion_2"]
    masks = region_masks(names, small.truth, small.images[T1C], [1, 0, 0, 0])
    tumour = small.truth.labels.points()
    points = {name: mask.points() for name, mask in masks.items()}
    assert list(masks) == names[:-1] and len(points["lesion_1"]) == len(tumour)
    assert len(points["oedema"]) == (small.truth.labels.array == 2).sum()
    assert points["mirrored"].mean(axis=0) == pytest.approx(
        tumour.mean(axis=0) * [-1, 1, 1], abs=0.3
    )
    distances = np.linalg.norm(points["ring_6mm"][:, None] - tumour, axis=2).min(axis=1)
    assert (distances.min(), distances.max()) == (3, 6)
    wide = region_masks(["ring_30mm"], small.truth, small.images[T1C], None)["ring_30mm"]
    assert small.images[T1C].array[*small.truth.grid.voxels_at(wide.points())[0].T].all()


def test_n4_takes_away_most_of_a_shading(small):
    plain = small.images[T1C]
    shaded = Image(plain.array * np.exp(np.linspace(-0.3, 0.3, 56))[:, None, None], plain.grid)

    def mean(image, n4):
        return record(image, small.truth, {"gliomaseg": {"n4": n4}})["features"][
            "whole_tumour_t1c_firstorder_Mean"
        ]

    errors = [abs(mean(shaded, n4) - mean(plain, n4)) for n4 in (False, True)]
    assert errors[1] < 0.4 * errors[0]


def test_perturbations_change_features_a_little(small):
    found = record(small.images[T1C], small.truth, {"gliomaseg": {"perturbations": 2}})
    own, *others = (
        r["whole_tumour_shape_VoxelVolume"] for r in (found["features"], *found["perturbed"])
    )
    assert len({own, *others}) == 3 and others == pytest.approx([own] * 2, rel=0.1)


def test_the_icc_is_that_of_shrout_and_fleiss():
    ratings = [(9, 2, 5, 8), (6, 1, 3, 2), (8, 4, 6, 8), (7, 1, 2, 6), (10, 5, 6, 9), (6, 2, 4, 7)]
    cases = [[{"a": 1e6 + one, "b": None} for one in row] for row in ratings]
    first, second = stability(["a", "b"], iter([*cases, [{"a": None}] * 4]))
    assert (round(first["icc"], 2), first["cases"], second["icc"]) == (0.17, 6, None)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("setting: {force2D: true}", "force2D"),
        ("setting: {resegmentRange: [1, 2]}", "resegmentRange"),
        ("imageType: {Square: {}}", "Square"),
        ("imageType: {LoG: {}}", "needs a sigma"),
        ("featureClass: {glcm: [MCC]}", "MCC"),
        ("voxelSetting: {}", "voxelSetting"),
        ("gliomaseg: {regions: [ring_99mm]}", "ring_99mm"),
        ("setting: [", "not YAML"),
        ("# nothing", "not supported"),
    ],
)
def test_what_is_not_supported_is_an_error(text, cause):
    with pytest.raises(InvalidInput, match=cause):
        read_protocol(text)
