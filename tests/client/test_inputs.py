import json
import os

import pytest

from gliomaseg.client import InvalidInput, inputs
from gliomaseg.client.inputs import gather


def touch(root, *names):
    for name in names:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).touch()
    return [root / name for name in names]


def test_a_folder_is_listed_without_hidden_files_pipes_or_loops(tmp_path):
    touch(tmp_path, "t1.nii", "deep/IM1", ".DS_Store", ".git/x", "__MACOSX/t1.nii", "deep/._IM1")
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "deep" / "up").symlink_to(tmp_path)
    assert sorted(gather(tmp_path)[0]) == ["deep/IM1", "t1.nii"]


@pytest.mark.parametrize("out", ["", "out/"])
def test_earlier_results_are_not_taken_for_the_study(tmp_path, out):
    results = ["report.json", "images/t1.nii.gz", "dicom/seg.dcm"]
    touch(tmp_path, "t1.nii", "dicom/scan.dcm", *(out + name for name in results))
    report = {"model": {"hash": "0"}, "files": results}
    (tmp_path / out / "report.json").write_text(json.dumps(report))
    assert sorted(gather(tmp_path)[0]) == ["dicom/scan.dcm", "t1.nii"]


def test_a_broken_link_does_not_pass_for_a_missing_sequence(tmp_path):
    touch(tmp_path, "t2.nii")
    (tmp_path / "t1c.nii").symlink_to(tmp_path / "annex")
    with pytest.raises(InvalidInput, match=r"t1c\.nii cannot be read"):
        gather(tmp_path)


def test_a_decathlon_case_brings_its_description_and_keeps_its_label_apart(tmp_path, monkeypatch):
    image, label, description = touch(
        tmp_path, "imagesTr/a.nii.gz", "labelsTr/a.nii.gz", "dataset.json"
    )
    monkeypatch.chdir(image.parent)
    files, roles = gather("a.nii.gz", reference="../labelsTr/a.nii.gz")
    assert {name: path.resolve() for name, path in files.items()} == {
        "a.nii.gz": image,
        "labelsTr/a.nii.gz": label,
        "dataset.json": description,
        "labelsTr/a.nii.gz.dataset.json": description,
    }
    assert roles == {"reference": "labelsTr/a.nii.gz"}


def test_files_of_one_name_stay_apart_and_beside_their_voxels(tmp_path):
    names = [f"{s}/scan/image.{kind}" for s in ("t1", "t2", "flair") for kind in ("mhd", "raw")]
    touch(tmp_path, *names)
    given = {s: tmp_path / s / "scan/image.mhd" for s in ("t1", "t2", "flair")}
    files, roles = gather(None, **given)
    for sequence, name in roles.items():
        assert files[name] == given[sequence]
        assert files[name.replace(".mhd", ".raw")] == given[sequence].with_suffix(".raw")


def test_a_reference_inside_the_study_is_sent_once(tmp_path):
    _, reference = touch(tmp_path, "t1.nii", "masks/mine.nii")
    files, roles = gather(tmp_path, reference=reference)
    assert sorted(files) == ["masks/mine.nii", "t1.nii"]
    assert roles == {"reference": "masks/mine.nii"}


def test_a_name_that_is_not_utf8_can_be_sent(tmp_path):
    touch(tmp_path, os.fsdecode(b"M\xfcller_t1.nii"))
    assert [name.encode() for name in gather(tmp_path)[0]] == [rb"M\xfcller_t1.nii"]


def test_absent_empty_and_oversized_studies_are_refused(tmp_path, monkeypatch):
    with pytest.raises(InvalidInput, match="absent cannot be read: No such file"):
        gather(tmp_path / "absent")
    with pytest.raises(InvalidInput, match="holds no files"):
        gather(tmp_path)
    with pytest.raises(InvalidInput, match="is a folder"):
        gather(None, t1=tmp_path)
    touch(tmp_path, *"abcd")
    monkeypatch.setattr(inputs, "MAX_FILES", 3)
    with pytest.raises(InvalidInput, match="more than 3 files"):
        gather(tmp_path)
