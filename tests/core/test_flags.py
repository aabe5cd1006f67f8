"""Flags on synthetic studies: what raises them, what keeps them, and where they show."""

import csv
import io
import json
import threading
import time
from dataclasses import replace

import nibabel as nib
import numpy as np
import pytest
import SimpleITK as sitk
from PIL import Image as Picture
from pydicom import dcmread

from gliomaseg.contract import InvalidInput, Job, MriSequence, Output, Region, SourceFile
from gliomaseg.core import in_threads
from gliomaseg.core.image import Segmentation
from gliomaseg.core.image.itk import to_itk
from gliomaseg.core.journal import Journal
from gliomaseg.core.model import Decision, Predictor, runtimes
from gliomaseg.core.model.description import RegionDecision
from gliomaseg.core.phantom import make_phantom
from gliomaseg.core.pipeline import Pipeline
from gliomaseg.core.read import read_image
from gliomaseg.core.write import encode_segmentation, output_files
from gliomaseg.core.write.key_images import WARNING_COLOUR
from tests.dicom_fixtures import source_files, write_study
from tests.images import numbered, saved
from tests.reports import segmented

T1, T1C, T2, FLAIR = MriSequence


@pytest.fixture(scope="module")
def images():
    made = make_phantom(spacing=2).images
    return {sequence: made[sequence] for sequence in (T1C, FLAIR)}


@pytest.fixture(scope="module")
def doubting(pipeline):
    """The shipped network, never sure enough of its core."""
    own = Pipeline()
    own.predictor = Predictor(pipeline.model, pipeline.predictor.runtime)
    decision = Decision(tumour_core=RegionDecision(review_below=1))
    own.predictor.description = pipeline.model.description.model_copy(update={"decision": decision})
    return own


def files_of(images, folder, pattern="{}.nii"):
    for sequence, image in images.items():
        (folder / pattern.format(sequence)).parent.mkdir(exist_ok=True)
        saved(image, folder / pattern.format(sequence))
    return source_files(folder)


def codes(report, kind="flags"):
    return [one["code"] for one in report[kind]]


def warns(picture):
    return (np.asarray(picture) == WARNING_COLOUR).all(axis=2).any()


def lower_part(image):
    return image.crop((slice(0, 84), slice(0, 100), slice(0, 44)))


def test_a_cut_tumour_is_at_least_its_volume(pipeline, images, tmp_path):
    files = files_of({sequence: lower_part(image) for sequence, image in images.items()}, tmp_path)
    result = segmented(pipeline, Job(files, outputs=frozenset({Output.HTML})))
    assert "tumour_at_edge" in codes(result.report)
    volume = result.report["volumes_ml"]["whole_tumour"]
    assert f"at least {volume:.2f}".encode() in result.files["report.html"]


@pytest.mark.slow
def test_tumour_past_the_end_of_the_t1c_still_counts(pipeline, images, tmp_path):
    whole = segmented(pipeline, Job(files_of(images, tmp_path))).report
    files = files_of(images | {T1C: lower_part(images[T1C])}, tmp_path)
    report = segmented(pipeline, Job(files)).report
    assert "tumour_outside_grid" in codes(report)
    expected = whole["volumes_ml"]["whole_tumour"]
    assert report["volumes_ml"]["whole_tumour"] == pytest.approx(expected, rel=0.1)


@pytest.mark.parametrize(
    ("headers", "expected"),
    [
        ({"PatientAge": "045Y", "StudyDescription": "MR brain pre-op, post contrast"}, []),
        ({"PatientAge": "009Y"}, ["child"]),
        ({"PatientBirthDate": "20150101"}, ["child"]),
        ({"StudyDescription": "MRI BRAIN POST-OP"}, ["post_operative"]),
        ({"LossyImageCompression": "01"}, ["lossy_compression"]),
    ],
)
@pytest.mark.slow
def test_studies_outside_what_the_model_learnt(pipeline, images, tmp_path, headers, expected):
    files = source_files(write_study(images, tmp_path, **headers))
    assert codes(pipeline.examine(Job(files), Journal()).report) == expected


@pytest.mark.slow
def test_a_flag_shows_in_every_result(pipeline, images, tmp_path):
    outputs = frozenset({Output.OVERLAY, Output.HTML, Output.RTSTRUCT, Output.FEATURES})
    findings = pipeline.examine(
        Job(source_files(write_study(images, tmp_path, PatientAge="009Y"))), Journal()
    )
    flagged, message = output_files(findings, outputs), findings.report["flags"][0]["message"]
    unflagged = findings.report | {"flags": [], "needs_review": False, "warnings": []}
    plain = output_files(replace(findings, report=unflagged), outputs)

    assert message.encode() in flagged["report.html"]
    assert codes(json.loads(flagged["features.json"])) == ["child"]
    (row,) = csv.DictReader(io.StringIO(flagged["features.csv"].decode()))
    assert float(row["needs_review"]) == 1
    assert warns(Picture.open(io.BytesIO(flagged["overlay.png"])).convert("RGB"))
    assert not warns(Picture.open(io.BytesIO(plain["overlay.png"])).convert("RGB"))
    for name in (name for name in flagged if name.endswith(".dcm")):
        with_flag, without = (dcmread(io.BytesIO(files[name])) for files in (flagged, plain))
        assert "needs review" in with_flag.SeriesDescription and message.encode() in flagged[name]
        assert "review" not in without.SeriesDescription
        assert with_flag.SOPInstanceUID != without.SOPInstanceUID
        assert "key_image" not in name or warns(with_flag.pixel_array) > warns(without.pixel_array)


@pytest.mark.slow
def test_only_a_person_settles_doubt_about_the_mask(doubting, images, tmp_path_factory):
    files = files_of(images, tmp_path_factory.mktemp("study"), "postop_{}.nii")
    findings = doubting.examine(Job(files), Journal())
    assert codes(findings.report) == ["post_operative", "low_confidence"]
    labels = findings.segmentation.labels
    labels.array[tuple(np.argwhere(labels.array)[0])] = 0
    mask = SourceFile.at(tmp_path_factory.mktemp("mask") / "edited.nii.gz")
    mask.path.write_bytes(encode_segmentation(Segmentation(labels)))

    assert codes(segmented(doubting, Job(files, mask=mask)).report) == codes(findings.report)
    job = Job(files, mask=mask, accept_mask=True, outputs=frozenset({Output.UNCERTAINTY}))
    accepted = segmented(doubting, job)
    assert codes(accepted.report) == ["post_operative"] and "uncertainty.nii.gz" in accepted.files
    assert "mask_accepted" in codes(accepted.report, "notes")


@pytest.mark.slow
def test_the_model_is_not_the_author_of_a_given_mask(pipeline, images, tmp_path):
    files = source_files(write_study(images, tmp_path))
    (tmp_path / "own.nii.gz").write_bytes(encode_segmentation(make_phantom(spacing=2).truth))
    job = Job(
        files, mask=SourceFile.at(tmp_path / "own.nii.gz"), outputs=frozenset({Output.RTSTRUCT})
    )
    written = [content for name, content in pipeline.segment(job).items() if name.endswith(".dcm")]
    assert len(written) > 3
    for mark in (pipeline.model.description.id, pipeline.model.hash[:12]):
        assert not any(mark.encode() in content for content in written)


def test_an_empty_region_has_no_expected_dice(pipeline, tmp_path):
    made = make_phantom(spacing=2, tumour_at=None).images
    report = segmented(pipeline, Job(files_of(made, tmp_path))).report
    assert report["volumes_ml"][Region.ENHANCING_TUMOUR] == 0 and report["confidence"] == {}


def test_a_named_file_displaces_only_itself(pipeline, images, tmp_path):
    *_, t1c = files = files_of(images, tmp_path, "{}/image.nii")
    job = Job(files, named={T1C: SourceFile.at(t1c.path)})
    assert set(pipeline.examine(job, Journal()).study.scans) == {T1C, FLAIR}


def test_what_was_not_used_is_listed(pipeline, images, tmp_path):
    (tmp_path / "notes.txt").write_text("")
    saved(images[T1C], tmp_path / "brain_mask.nii")
    report = segmented(pipeline, Job(files_of(images, tmp_path))).report
    assert {one["source"] for one in report["left_out"]} == {"notes.txt", "brain_mask.nii"}
    assert not report["flags"]


def test_a_result_in_metres_gives_millimetres(pipeline, images, tmp_path):
    for sequence, image in images.items():
        nifti = nib.Nifti1Image(image.array, np.diag([1e-3, 1e-3, 1e-3, 1]) @ image.grid.affine)
        nifti.header.set_xyzt_units("meter")
        nifti.to_filename(tmp_path / f"{sequence}.nii")
    _, affine = segmented(pipeline, Job(source_files(tmp_path))).array()
    np.testing.assert_allclose(affine, images[T1C].grid.affine, atol=1e-3)


@pytest.mark.parametrize(("units", "factor"), [("cm", 10), ("mm", 1), ("furlong", None)])
def test_an_nrrd_is_read_in_its_own_units(tmp_path, units, factor):
    image, path = numbered(), tmp_path / "t2.nrrd"
    sitk.WriteImage(to_itk(image), path)
    line = f'space units: "{units}" "{units}" "{units}"\nspace origin'.encode()
    path.write_bytes(path.read_bytes().replace(b"space origin", line))
    if factor:
        found = read_image(SourceFile.at(path)).grid
        np.testing.assert_allclose(found.affine[:3], factor * image.grid.affine[:3])
    else:
        with pytest.raises(InvalidInput, match="units of length"):
            read_image(SourceFile.at(path))


def test_a_gpu_that_torch_cannot_use_gives_way_to_the_cpu(pipeline, monkeypatch):
    import torch

    if torch.cuda.is_available():
        pytest.skip("this machine's GPU works")
    monkeypatch.setattr(runtimes, "_has_cuda", lambda: True)
    assert runtimes.best_runtime(pipeline.model).name == "OpenVINO int8"


def test_a_gpu_without_torch_is_mentioned(pipeline, monkeypatch, caplog):
    caplog.set_level("WARNING", runtimes.__name__)  # libraries in other tests move the root's level
    monkeypatch.setattr(runtimes, "_has_driver", lambda: True)
    monkeypatch.setattr(runtimes, "_has_torch", lambda: False)
    assert runtimes.best_runtime(pipeline.model).name == "OpenVINO int8"
    assert caplog.text.count("install gliomaseg[gpu]") == 1


def test_threads_keep_within_a_cpu_limit(pipeline, monkeypatch):
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")  # loky takes this as it takes a container's quota
    compiled = runtimes.OpenVinoRuntime.of(pipeline.model)._compiled
    assert compiled.get_property("INFERENCE_NUM_THREADS") == 1
    assert len(set(in_threads(lambda _: time.sleep(0.01) or threading.get_ident(), range(4)))) == 1
