import json
import subprocess
import sys

import nibabel as nib
import numpy as np
import pytest
import SimpleITK as sitk

from gliomaseg.contract import InvalidInput, Job, MriSequence, Output, Region, SourceFile
from gliomaseg.core.cases import find_cases
from gliomaseg.core.image import Grid, Image, resample
from gliomaseg.core.image.itk import to_itk
from gliomaseg.core.journal import Journal
from gliomaseg.core.model import Predictor
from gliomaseg.core.model.runtimes import TorchRuntime
from gliomaseg.core.phantom import make_phantom
from tests.images import ORIENTATIONS, affine_of, centre_mm, dice, loaded, reoriented, saved
from tests.reports import segmented
from tests.service import gliomaseg


def job_of(images, folder, **options):
    return Job(tuple(saved(image, folder / f"{s}.nii") for s, image in images.items()), **options)


def labels_of(outcome):
    image = loaded(outcome.files["segmentation.nii.gz"])
    return Image.from_affine(np.asarray(image.dataobj), image.affine)


@pytest.fixture(scope="module")
def clean(pipeline, phantom, tmp_path_factory):
    job = job_of(phantom.images, tmp_path_factory.mktemp("clean"), outputs=frozenset(ASKED))
    return segmented(pipeline, job)


ASKED = (Output.PROBABILITIES, Output.UNCERTAINTY, Output.IMAGES)


def test_masks_are_nested_and_match_the_report(clean, phantom):
    labels = labels_of(clean).array
    assert labels.dtype == np.uint8
    report = json.loads(clean.files["report.json"])
    for region, values in zip(Region, [(1, 2, 3), (1, 3), (3,)], strict=True):
        mask = np.asarray(loaded(clean.files[f"{region}.nii.gz"]).dataobj)
        np.testing.assert_array_equal(mask, np.isin(labels, values))
        assert report["volumes_ml"][region] == pytest.approx(mask.sum() / 1000, abs=0.01)
        assert dice(mask > 0, phantom.truth.mask(region)) > 0.8
    assert sorted(report["files"]) == sorted(clean.files)
    assert not report["had_skull"]
    assert report["sequences"]["t1c"]["source"] == "t1c.nii"


def test_doubtful_scans_need_review_however_sure_the_network_is(clean, pipeline, phantom, tmp_path):
    t1 = phantom.images[MriSequence.T1]
    partial = Image(t1.array * (np.arange(t1.grid.shape[2]) > 64), t1.grid)
    report = segmented(
        pipeline, job_of(phantom.images | {MriSequence.T1: partial}, tmp_path)
    ).report
    flag, *_ = report["flags"]
    assert (flag["code"], flag["sequence"], flag["region"]) == ("partial_coverage", "t1", None)
    assert report["warnings"][0] == flag["message"] and "covers only" in flag["message"]
    assert min(report["confidence"].values()) > 0.85
    assert report["needs_review"] and not clean.report["needs_review"]


def test_maps_lie_on_the_mask(clean, phantom):
    tumour = labels_of(clean).array > 0
    probability = loaded(clean.files["probability_whole_tumour.nii.gz"]).get_fdata()
    uncertainty = loaded(clean.files["uncertainty.nii.gz"]).get_fdata()
    assert dice(probability > 0.5, tumour) > 0.97
    assert uncertainty.min() >= 0 and uncertainty.max() <= 1.0001
    assert uncertainty[np.abs(probability - 0.5) < 0.1].min() > 0.95
    flair = loaded(clean.files["images/flair.nii.gz"]).dataobj
    np.testing.assert_array_equal(flair, phantom.images[MriSequence.FLAIR].array)


@pytest.mark.slow
def test_a_lesion_stays_on_its_side_in_any_orientation(small_pipeline, phantom, tmp_path):
    expected = labels_of(segmented(small_pipeline, job_of(phantom.images, tmp_path)))
    assert centre_mm(expected.array, expected.grid.affine)[0] > 25  # the patient's right
    # Each order of axes and each set of flips; test_prepare.py has their other pairings.
    for number, orientation in list(enumerate(ORIENTATIONS))[::5]:
        images = {s: reoriented(image, orientation) for s, image in phantom.images.items()}
        # One sequence is stored in yet another order.
        images["t2"] = reoriented(phantom.images["t2"], ORIENTATIONS[number - 17])
        found = labels_of(segmented(small_pipeline, job_of(images, tmp_path)))
        np.testing.assert_allclose(found.grid.affine, images["t1c"].grid.affine)
        np.testing.assert_array_equal(found.array, reoriented(expected, orientation).array)


def nan_background(image, path):
    array = np.where(image.array == 0, np.nan, image.array * 1e-3)
    nib.Nifti1Image(array[..., None], image.grid.affine).to_filename(path.with_suffix(".nii"))


def scaled_integers(image, path):
    saved(Image(image.array * 0.37, image.grid), path.with_suffix(".nii"), np.int16)


def nrrd(image, path):
    sitk.WriteImage(to_itk(image), path.with_suffix(".nrrd"))


def rounded_oblique(image, path):
    affine = affine_of(degrees=(12, -8, 17)).round(3 if path.name == "t2" else 6)
    saved(Image.from_affine(image.array, affine), path.with_suffix(".nii"))


@pytest.mark.parametrize("save", [nan_background, scaled_integers, nrrd, rounded_oblique])
def test_files_as_users_save_them_give_the_clean_mask(save, pipeline, phantom, clean, tmp_path):
    for sequence, image in phantom.images.items():
        save(image, tmp_path / sequence)
    found = labels_of(segmented(pipeline, Job(tuple(map(SourceFile.at, tmp_path.iterdir())))))
    expected = labels_of(clean).array
    assert np.count_nonzero(found.array != expected) < 0.01 * np.count_nonzero(expected)


@pytest.mark.parametrize("spacing", [(0.7, 0.7, 1.3), (1.2, 0.9, 3)])
def test_other_spacings_give_the_mask_in_the_same_place(
    spacing, pipeline, phantom, clean, tmp_path
):
    shape = tuple(int(side / step) for side, step in zip((168, 200, 150), spacing, strict=True))
    grid = Grid(shape, affine_of(spacing, origin=(-83.2, -99.1, -73.4)))
    images = {sequence: resample(image, grid) for sequence, image in phantom.images.items()}
    found, expected = labels_of(segmented(pipeline, job_of(images, tmp_path))), labels_of(clean)
    assert found.grid.matches(grid)
    shift = centre_mm(found.array, grid.affine) - centre_mm(expected.array, expected.grid.affine)
    assert np.linalg.norm(shift) < 0.6
    assert dice(found.array > 0, resample(expected, grid, nearest=True).array > 0) > 0.93


def test_without_t1c_enhancing_tumour_is_not_assessed(pipeline, phantom, tmp_path):
    images = {sequence: phantom.images[sequence] for sequence in ("t2", "flair")}
    outcome = segmented(pipeline, job_of(images, tmp_path, outputs=frozenset(ASKED)))
    assert outcome.report["volumes_ml"][Region.ENHANCING_TUMOUR] is None
    assert outcome.report["not_assessed"] == [Region.ENHANCING_TUMOUR]
    notes = [(note["code"], note["sequence"] or note["region"]) for note in outcome.report["notes"]]
    assert notes[:3] == [
        ("sequence_missing", "t1"),
        ("sequence_missing", "t1c"),
        ("not_assessed", "enhancing_tumour"),
    ]
    assert not any("enhancing" in name for name in outcome.files)
    assert labels_of(outcome).array.max() == 2


def test_a_model_trained_on_complete_studies_refuses_others(pipeline, phantom, tmp_path):
    predictor = Predictor(pipeline.model, pipeline.predictor.runtime)
    predictor.description = predictor.description.model_copy(
        update={"accepts_missing_sequences": False}
    )
    study = pipeline.examine(job_of(phantom.images, tmp_path), Journal()).study
    with pytest.raises(InvalidInput, match="no T1,"):
        predictor.predict(study.without([MriSequence.T1]), Journal())


def test_a_healthy_brain_gives_an_empty_mask_and_says_so(pipeline, tmp_path):
    job = job_of(make_phantom(tumour_at=None).images, tmp_path, outputs=frozenset(ASKED))
    outcome = segmented(pipeline, job)
    assert not labels_of(outcome).array.any() and not outcome.report["tumour_found"]
    assert "No tumour was found." in outcome.report["warnings"]


@pytest.mark.slow
def test_a_distant_second_lesion_is_found(pipeline, phantom, tmp_path):
    other = make_phantom(tumour_at=(-34, -38, 6), tumour_radius=10)
    second = other.truth.mask(Region.WHOLE_TUMOUR)
    images = {
        sequence: Image(np.where(second, other.images[sequence].array, image.array), image.grid)
        for sequence, image in phantom.images.items()
    }
    assert (
        labels_of(segmented(pipeline, job_of(images, tmp_path))).array[second].astype(bool).mean()
        > 0.7
    )


def test_the_served_runtime_agrees_with_fp32_torch_on_real_cases(pipeline, shared_data):
    exact = Predictor(pipeline.model, TorchRuntime(pipeline.model))
    for case in find_cases(shared_data / "original"):
        findings = pipeline.examine(case.labelled_job(), Journal())
        expected = exact.predict(findings.study, Journal()).segmentation
        for region in Region:
            assert dice(findings.segmentation.mask(region), expected.mask(region)) > 0.975


def test_a_prepared_study_loads_nothing_heavy_and_no_telemetry(phantom_folder):
    script = """
import sys
from pathlib import Path
from gliomaseg.contract import Job, SourceFile
from gliomaseg.core.pipeline import Pipeline
pipeline = Pipeline()
pipeline.segment(Job(tuple(map(SourceFile.at, Path(sys.argv[1]).iterdir()))))
print(pipeline.predictor.runtime.name, *(name for name, module in sys.modules.items() if module))
"""
    words = subprocess.check_output(
        [sys.executable, "-c", script, phantom_folder], text=True
    ).split()
    if words[0] != "OpenVINO":
        pytest.skip("this machine runs the network on its GPU")
    assert not {"torch", "monai", "SimpleITK", "highdicom", "openvino_telemetry"} & set(words)


@pytest.mark.slow
def test_a_cpu_with_only_avx2_gives_the_same_mask(phantom_folder, clean, tmp_path):
    capped = gliomaseg(
        "segment", phantom_folder, "-o", tmp_path, env={"ONEDNN_MAX_CPU_ISA": "AVX2"}
    )
    assert capped.returncode == 0, capped.stderr
    found, expected = nib.load(tmp_path / "segmentation.nii.gz").dataobj, labels_of(clean).array
    assert np.count_nonzero(np.asarray(found) != expected) < 0.001 * np.count_nonzero(expected)
