import json
import os
from hashlib import sha256
from itertools import count
from pathlib import Path

import pytest

from gliomaseg.client import GliomasegError, InvalidInput, Result


def result(mark, *names, inputs=(), digests=True):
    report = {
        "format_version": 1,
        "model": {"hash": mark},
        "flags": [],
        "files": [*names, "report.json"],
        "mask_digests": dict.fromkeys(names if digests else (), sha256(mark.encode()).hexdigest()),
    }
    files = dict.fromkeys(names, mark.encode()) | {"report.json": json.dumps(report).encode()}
    return Result(files, inputs)


def held(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


@pytest.fixture
def out(tmp_path):
    names = ("segmentation.nii.gz", "enhancing_tumour.nii.gz", "images/t1.nii.gz", "dicom/seg.dcm")
    folder = result("old", *names).save(tmp_path / "new" / "out")
    (folder / "notes.txt").write_bytes(b"mine")
    (folder / "dicom/scan.dcm").write_bytes(b"mine")
    return folder


def test_stale_results_go_and_the_users_files_stay(out):
    new = result("new", "segmentation.nii.gz")
    new.save(out)
    assert held(out) == new.files | {"notes.txt": b"mine", "dicom/scan.dcm": b"mine"}
    assert not (out / "images").exists()


@pytest.mark.parametrize("operation", ["write_bytes", "replace"])
def test_a_failure_at_any_step_leaves_the_earlier_results(out, monkeypatch, operation):
    before, new = held(out), result("new", "segmentation.nii.gz", "overlay.png")
    real = getattr(Path, operation)
    for failing in count():
        steps = count()

        def faulty(path, argument, steps=steps, failing=failing):
            if next(steps) == failing:
                raise OSError(28, "No space left on device")
            return real(path, argument)

        monkeypatch.setattr(Path, operation, faulty)
        try:
            new.save(out)
            break
        except GliomasegError as error:
            assert "No space left" in str(error)
            assert held(out) == before
    assert failing >= len(new.files)


@pytest.mark.parametrize("name", ["segmentation.nii.gz", "images/t1.nii.gz"])
def test_an_input_is_neither_overwritten_nor_removed(out, tmp_path, name):
    before = held(out)
    (tmp_path / "link").symlink_to(out / name)
    with pytest.raises(InvalidInput, match="is an input"):
        result("new", "segmentation.nii.gz", inputs=(tmp_path / "link",)).save(out)
    assert held(out) == before


@pytest.mark.parametrize(
    "name", ["../x", "a/../../x", "..\\x", "C:x", ".profile", "a//b", "", "a\n"]
)
def test_a_servers_file_names_are_not_trusted(tmp_path, name):
    with pytest.raises(GliomasegError, match="unsafe file name"):
        result("new", "segmentation.nii.gz", name).save(tmp_path / "a" / "out")
    assert not list(tmp_path.iterdir())


def test_a_report_cannot_have_files_outside_the_folder_removed(out):
    outside = out.parent / "kept"
    outside.write_text("mine")
    report = {"model": {"hash": "0"}, "files": ["../kept", str(outside), "report.json"]}
    (out / "report.json").write_text(json.dumps(report))
    result("new", "overlay.png").save(out)
    assert outside.read_text() == "mine"


def test_a_servers_report_cannot_mark_the_users_files_for_removal(out):
    report = {"model": {"hash": "0"}, "files": ["report.json", "notes.txt"]}
    with pytest.raises(GliomasegError, match=r"lists notes\.txt"):
        Result({"report.json": json.dumps(report).encode()}).save(out)


@pytest.mark.parametrize("digests", [True, False])
@pytest.mark.parametrize("name", ["segmentation.nii.gz", "enhancing_tumour.nii.gz"])
def test_a_corrected_mask_is_neither_overwritten_nor_removed(tmp_path, name, digests):
    result("old", "segmentation.nii.gz", "enhancing_tumour.nii.gz", digests=digests).save(tmp_path)
    (tmp_path / name).write_bytes(b"corrected")
    os.utime(tmp_path / "report.json", (0, (tmp_path / name).stat().st_mtime - 60))
    before = held(tmp_path)
    with pytest.raises(InvalidInput, match="was changed after it was written"):
        result("new", "segmentation.nii.gz").save(tmp_path)
    assert held(tmp_path) == before


@pytest.mark.parametrize("name", ["report.json", "segmentation.nii.gz"])
def test_a_file_that_is_not_ours_is_not_replaced(tmp_path, name):
    (tmp_path / name).write_bytes(b"{}")
    with pytest.raises(InvalidInput, match="is not an earlier result"):
        result("new", "segmentation.nii.gz").save(tmp_path)
    assert held(tmp_path) == {name: b"{}"}
