import json
import shutil
import signal
import subprocess
import time

import nibabel
import numpy as np
import pandas as pd
import pytest
from filelock import FileLock
from pypdf import PdfReader

from gliomaseg.core.image import Image, Segmentation
from gliomaseg.core.phantom import make_phantom
from gliomaseg.core.write import encode_nifti, encode_segmentation
from tests.cohorts import batch, make_cohort, rows, small_phantom, two_sequences
from tests.dicom_fixtures import write_study
from tests.service import GLIOMASEG, eventually, gliomaseg, workers_of
from tests.small_model import small_model, small_service

pytestmark = pytest.mark.slow


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def cohort(tmp_path):
    return make_cohort(tmp_path / "cohort", "a", "b")


def without_enhancement():
    labels = small_phantom().truth.labels
    return encode_segmentation(Segmentation(Image(np.minimum(labels.array, 2), labels.grid)))


def test_a_failure_is_recorded_and_the_rest_go_on(tmp_path, out):
    cohort = make_cohort(tmp_path / "cohort", "=cmd()", "broken", "site/Müller")
    flair = cohort / "broken/synthetic_flair.nii.gz"
    flair.write_bytes(flair.read_bytes()[:5000])
    swapped = small_phantom().save(cohort / "swapped")
    for one, other in ("t1", "spare"), ("t2", "t1"), ("spare", "t2"):
        (swapped / f"synthetic_{one}.nii.gz").rename(swapped / f"synthetic_{other}.nii.gz")
    printed = batch(cohort, out, "--features", "--jobs", 2, status=1)
    assert "give --trust-names.\n2 done, 2 failed" in printed

    cases = pd.read_csv(out / "cases.csv", index_col="case")
    assert list(cases.index[cases.status == "done"]) == ["'=cmd()", "site/Müller"]
    codes = cases.error_code[cases.status == "failed"]
    assert codes.to_dict() == {"broken": "unreadable_file", "swapped": "wrong_sequence"}
    assert "synthetic_flair.nii.gz is truncated" in cases.error["broken"]
    assert not (out / "broken").exists()
    report = json.loads((out / "site/Müller/report.json").read_text())
    row = cases.loc["site/Müller"]
    assert row.whole_tumour_ml == report["volumes_ml"]["whole_tumour"] > 0
    assert row.confidence == min(report["confidence"].values())
    assert row.whole_tumour_dice == pytest.approx(
        report["scores"]["whole_tumour"]["dice"], abs=1e-6
    )

    text, binary = pd.read_csv(out / "features.csv"), pd.read_parquet(out / "features.parquet")
    assert (list(text.case), list(binary.case)) == (["'=cmd()", row.name], ["=cmd()", row.name])
    pd.testing.assert_frame_equal(text.iloc[:, 1:], binary.iloc[:, 1:])
    assert (out / "features.csv").read_bytes().startswith(b"\xef\xbb\xbfcase,")  # for Excel


def test_a_second_run_redoes_only_what_changed(cohort, tmp_path):
    out = cohort / "results"
    assert "2 to do" in batch(cohort, out)
    table = (out / "cases.csv").read_bytes()
    assert table.startswith(b"case,status,")
    assert "2 found, 2 already done, 0 to do" in batch(cohort, out)
    assert (out / "cases.csv").read_bytes() == table

    (out / "a/notes.txt").write_text("mine")
    two_sequences(small_phantom(radius=16)).save(cohort / "a")
    assert "[1/1] a done" in batch(cohort, out)
    assert float(rows(out)["a"]["whole_tumour_ml"]) < float(rows(out)["b"]["whole_tumour_ml"])
    assert (out / "a/notes.txt").read_text() == "mine"

    (out / "b/tumour_core.nii.gz").unlink()
    assert "[1/1] b done" in batch(cohort, out)
    assert "2 to do" in batch(cohort, out, "--features")
    assert "0 to do" in batch(cohort, out)
    assert list(rows(out, "features.csv")) == ["a", "b"]

    model = shutil.copytree(small_model(), tmp_path / "model")
    description = json.loads((model / "model.json").read_text())
    (model / "model.json").write_text(json.dumps(description | {"id": "another"}))
    assert "2 to do" in batch(cohort, out, "--model", model)
    assert rows(out)["a"]["model"] == "another"
    assert not (out / "features.csv").exists()


def test_a_correction_is_never_replaced_and_gives_its_own_features(cohort, out, tmp_path):
    batch(cohort, out)
    edited = out / "a/segmentation.nii.gz"
    edited.write_bytes(without_enhancement())
    assert "was changed after it was written" in batch(cohort, out, "--html", status=1)
    assert edited.read_bytes() == without_enhancement()

    (tmp_path / "corrections").mkdir()
    edited.rename(tmp_path / "corrections/a.nii.gz")
    batch(cohort, out, "--masks", tmp_path / "corrections", "--features")
    assert [row["edited"] for row in rows(out).values()] == ["TRUE", "FALSE"]
    features = rows(out, "features.csv")["a"]
    assert {cell for name, cell in features.items() if name.startswith("enhancing")} == {""}
    voxels = np.count_nonzero(small_phantom().truth.labels.array)
    assert float(features["whole_tumour_shape_VoxelVolume"]) == 8 * voxels


def test_a_label_map_that_cannot_be_used_costs_only_the_scores(cohort, out):
    (cohort / "a/synthetic_truth.nii.gz").write_bytes(encode_nifti(small_phantom().truth.labels))
    shutil.copy(cohort / "b/synthetic_truth.nii.gz", cohort / "b/second_seg.nii.gz")
    batch(cohort, out)
    first, second = rows(out).values()
    assert "Not scored: The label convention" in first["warnings"]
    assert "Not scored: both second_seg.nii.gz and" in second["warnings"]
    assert first["whole_tumour_dice"] == second["whole_tumour_dice"] == ""
    batch(cohort, out, "--labels", "brats2023")
    assert float(rows(out)["a"]["whole_tumour_dice"]) > 0


def test_every_layout_gives_the_same_volumes(tmp_path, out):
    root = small_phantom().save(tmp_path / "cohort/brats").parent
    images = small_phantom().images
    write_study(images, root / "dicom")
    shutil.make_archive(root / "zipped", "zip", root / "brats")
    (root / "sub-01/anat").mkdir(parents=True)
    for image, suffix in zip(images.values(), ("T1w", "ce-gad_T1w", "T2w", "FLAIR"), strict=True):
        (root / f"sub-01/anat/sub-01_{suffix}.nii.gz").write_bytes(encode_nifti(image))
    (root / "task/imagesTs").mkdir(parents=True)
    stacked = np.stack([images[name].array for name in ("flair", "t1", "t1c", "t2")], axis=3)
    nibabel.Nifti1Image(stacked, images["t1"].grid.affine).to_filename(root / "task/imagesTs/x.nii")
    modality = dict(enumerate(["FLAIR", "T1w", "t1gd", "T2w"]))
    (root / "task/dataset.json").write_text(json.dumps({"modality": modality}))
    batch(root, out, "--jobs", 2)
    table = rows(out)
    assert list(table) == ["brats", "dicom", "sub-01", "task/x", "zipped"]
    assert {row["sequences"] for row in table.values()} >= {"t1 t1c t2 flair"}
    volumes = [float(row["whole_tumour_ml"]) for row in table.values()]
    assert volumes == pytest.approx([volumes[0]] * 5, rel=0.01)


def test_a_manifest_through_a_service_equals_a_folder_in_process(cohort, out, tmp_path):
    manifest = tmp_path / "list.csv"
    manifest.write_text(
        "Case;Study;Reference\n"
        + "".join(f"{name};cohort\\{name};cohort/{name}/synthetic_truth.nii.gz\n" for name in "abc")
    )
    batch(cohort, tmp_path / "local", "--features")
    with small_service() as service:
        batch(manifest, out, "--features", "--server", service.address, status=1)
        one = gliomaseg(
            "segment",
            cohort / "a",
            "-o",
            tmp_path / "one",
            "--features",
            "--server",
            service.address,
        )
    remote = rows(out)
    assert "cannot be read" in remote.pop("c")["error"]
    assert remote == rows(tmp_path / "local")
    assert rows(out, "features.csv") == rows(tmp_path / "local", "features.csv")
    assert one.returncode == 0, one.stderr
    assert (tmp_path / "one/features.csv").read_bytes() == (out / "a/features.csv").read_bytes()


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_an_interrupted_run_leaves_whole_cases_and_goes_on(tmp_path, out, stop):
    cohort = make_cohort(tmp_path / "cohort", *"abcd")
    with subprocess.Popen(
        [*GLIOMASEG, "batch", cohort, "-o", out, "--jobs=1", "--model", small_model()]
    ) as process:
        eventually((out / "a").exists)
        process.send_signal(stop)
    finished = list(out.glob("[a-d]"))
    for folder in finished:
        listed = json.loads((folder / "report.json").read_text())["files"]
        assert {path.name for path in folder.iterdir()} - {"inputs.json"} == {*listed, "case.json"}
    if stop == signal.SIGTERM:
        assert (process.returncode, rows(out)["d"]["status"]) == (130, "pending")
    assert f"{len(finished)} already done" in batch(cohort, out)
    assert [row["status"] for row in rows(out).values()] == ["done"] * 4


def test_a_crash_of_the_decoder_fails_one_case(tmp_path, out):
    cohort = make_cohort(tmp_path / "cohort", *"abcd")
    with subprocess.Popen(
        [*GLIOMASEG, "batch", cohort, "-o", out, "--jobs=1", "--model", small_model()]
    ) as process:
        eventually((out / "a").exists)
        (worker,) = workers_of(process)
        worker.suspend()  # its job is the next, if it is between two
        time.sleep(0.5)
        worker.send_signal(signal.SIGSEGV)
        worker.resume()
    (error,) = (row["error"] for row in rows(out).values() if row["status"] != "done")
    assert process.returncode == 1 and "crashed" in error


def test_other_peoples_files_and_runs_are_left_alone(cohort, out):
    assert "holds the input" in batch(cohort, cohort, status=1)
    out.mkdir()
    with FileLock(out / ".lock"):
        assert "Another run is writing" in batch(cohort, out, status=1)
    (out / "cases.csv").write_text("clinical data")
    assert "cases.csv would be replaced" in batch(cohort, out, status=1)
    assert (out / "cases.csv").read_text() == "clinical data"


def test_a_misnamed_correction_is_an_error_and_maps_go_with_a_good_one(cohort, out, tmp_path):
    masks = tmp_path / "masks"
    masks.mkdir()
    for name in ("a", "bb"):
        (masks / f"{name}.nii.gz").write_bytes(without_enhancement())
    assert "bb.nii.gz is the mask of none" in batch(cohort, out, "--masks", masks, status=1)
    (masks / "bb.nii.gz").unlink()
    batch(cohort, out, "--masks", masks, "--uncertainty")
    assert rows(out)["a"]["edited"] != rows(out)["b"]["edited"]
    assert (out / "a/uncertainty.nii.gz").exists()


def test_a_dry_run_says_what_is_taken_for_what_and_writes_nothing(cohort, out):
    (cohort / "b/synthetic_flair.nii.gz").rename(cohort / "b/scan7.nii.gz")
    (cohort / "c").mkdir()
    shutil.copy(cohort / "a/synthetic_t1c.nii.gz", cohort / "c")
    lines = [line.split()[:2] for line in batch(cohort, out, "--dry-run", status=1).splitlines()]
    assert ["flair", "scan7.nii.gz"] in lines and ["reference", "synthetic_truth.nii.gz"] in lines
    assert lines[-3:-1] == [["c"], ["error", "The"]] and not out.exists()


def test_a_table_of_labels_reaches_a_service_and_the_cavity_the_table(cohort, out, tmp_path):
    (tmp_path / "masks").mkdir()
    (tmp_path / "masks/a.nii.gz").write_bytes(encode_nifti(small_phantom().truth.labels))
    flags = ["--masks", tmp_path / "masks", "--labels", "1=cavity,2=oedema,3=core"]
    with small_service("--workers", 1) as service:
        batch(cohort, out, *flags, "--server", service.address)
    cases = rows(out)
    assert float(cases["a"]["cavity_ml"]) > 1 and cases["a"]["enhancing_tumour_ml"] == ""
    assert cases["b"]["cavity_ml"] == ""


def test_a_frequency_map_follows_the_masks(tmp_path):
    cohort, out = tmp_path / "in", tmp_path / "out"
    for name, x in ("a", 32), ("b", 32), ("c", -32):
        make_phantom(spacing=2, tumour_at=(x, 14, 12), tumour_radius=22).save(cohort / name)
    batch(cohort, out, "--mni", "--pdf", "--jobs", 1)
    shares = nibabel.load(out / "frequency-map.nii.gz")
    for x, share in ((-32, 1 / 3), (32, 2 / 3)):
        lesion = json.loads((out / "ca"[x > 0] / "report.json").read_text())["lesions"][0]
        centre = lesion["location"]["centre_mni_mm"]
        index = np.rint(np.linalg.inv(shares.affine) @ [*centre, 1])[:3].astype(int)
        assert centre[0] * x > 0 and shares.get_fdata()[*index] == pytest.approx(share)
    assert "Case: b" in PdfReader(out / "b/report.pdf").pages[0].extract_text()
    assert (out / "frequency-map.png").stat().st_size > 10_000
