"""Label maps beside their study, whose scans can say what the values mean and where they lie."""

import json

import numpy as np
import pytest

from gliomaseg.client import Client
from gliomaseg.contract import Convention, InvalidInput, Job, MriSequence
from gliomaseg.core.given_mask import read_mask
from gliomaseg.core.image import Image, Scan, Study, moved
from gliomaseg.core.journal import Journal
from gliomaseg.core.phantom import make_phantom
from tests.images import affine_of, dice, saved

PHANTOM = make_phantom(spacing=2)
TRUTH = PHANTOM.truth.labels
STUDY = Study({s: Scan(image, s, "") for s, image in PHANTOM.images.items()}, PHANTOM.images)


def stored(path, necrosis, oedema, enhancing):
    return saved(Image(np.uint8([0, necrosis, oedema, enhancing])[TRUTH.array], TRUTH.grid), path)


def read(file, labels=None, study=STUDY):
    job = Job(reference=file, labels=labels and Convention.parse(labels))
    mask = read_mask(file, job, study, journal := Journal())
    return mask, [flag["code"] for flag in journal.flags]


@pytest.mark.parametrize(
    ("name", "values", "convention"),
    [
        ("labels.nii", (1, 2, 4), "brats2021"),
        ("labels.nii", (2, 4, 1), "brats-ped"),
        ("BraTS-PED-00001-000-seg.nii", (2, 0, 1), "brats-ped"),
        ("BraTS-PED-00001-000-seg.nii", (1, 2, 3), "brats2023"),
        ("p1-seg.nii", (4, 2, 3), "brats2024"),
        ("p1-seg.nii", (2, 2, 4), "brats2021"),
    ],
)
def test_the_t1c_decides_between_readings(tmp_path, name, values, convention):
    mask, flags = read(stored(tmp_path / name, *values))
    assert (mask.convention, flags) == (convention, [])
    np.testing.assert_array_equal(mask.labels.array == 3, TRUTH.array == 3)


def test_what_the_t1c_cannot_tell_is_asked(tmp_path):
    with pytest.raises(InvalidInput, match=r"unclear.*brats2023 \(1 necrosis.*decathlon \(1 oed"):
        read(stored(tmp_path / "labels.nii", 1, 2, 3))


@pytest.mark.parametrize(
    ("values", "labels"),
    [((4, 2, 2), "brats2021"), ((2, 0, 1), "brats2023"), ((1, 1, 1), "brats2021")],
)
def test_a_stated_convention_that_does_not_fit_is_flagged(tmp_path, values, labels):
    assert read(stored(tmp_path / "a.nii", *values), labels)[1] == ["labels_in_doubt"]


def test_a_mask_follows_the_scan_that_it_was_drawn_on(tmp_path):
    motion, flair = affine_of(degrees=(0, 0, 9), origin=(7, -5, 3)), MriSequence.FLAIR
    scans = {**STUDY.scans, flair: Scan(moved(PHANTOM.images[flair], motion), "flair", "")}
    study = Study(scans, STUDY.brains, registered={flair: PHANTOM.images[flair]})
    mask, _ = read(saved(moved(TRUTH, motion), tmp_path / "a-seg.nii"), study=study)
    assert mask.grid is STUDY.scans[MriSequence.T1C].image.grid
    assert dice(mask.labels.array > 0, TRUTH.array > 0) == 1


@pytest.fixture
def client(small_pipeline):
    return Client.using(small_pipeline)


def test_an_outline_gives_only_the_whole_tumour(client, tmp_path):
    study, outline = PHANTOM.save(tmp_path / "in"), stored(tmp_path / "p1_seg.nii", 1, 1, 1).path
    result = client.segment(study, mask=outline, reference=outline, outputs=["html", "overlay"])
    report = result.report
    assert report["conventions"] == {"mask": "outline", "reference": "outline"}
    assert report["not_assessed"] == ["tumour_core", "enhancing_tumour"]
    assert list(report["scores"]) == ["whole_tumour"]
    assert set(report["label_volumes_ml"].values()) == {None}
    again = client.measure(result.save(tmp_path / "out") / "segmentation.nii.gz")
    assert again["volumes_ml"] == report["volumes_ml"]


def test_a_cavity_is_in_the_masks_and_the_report(client, tmp_path):
    mask = stored(tmp_path / "a.nii", 4, 2, 3).path
    result = client.segment(PHANTOM.save(tmp_path / "in"), mask=mask, labels="brats2024")
    np.testing.assert_array_equal(result.array()[0] == 4, TRUTH.array == 1)
    np.testing.assert_array_equal(result.array("resection_cavity")[0], TRUTH.array == 1)
    np.testing.assert_array_equal(result.array("whole_tumour")[0], TRUTH.array > 1)
    assert result.report["label_volumes_ml"]["cavity"] == (TRUTH.array == 1).sum() * 8 / 1000
    assert "resection_cavity" in [note["code"] for note in result.report["notes"]]


def test_a_dataset_json_describes_only_the_maps_beside_it(client, tmp_path):
    (tmp_path / "task/labelsTr").mkdir(parents=True)
    names = {"1": "edema", "2": "non-enhancing tumor", "3": "enhancing tumour"}
    (tmp_path / "task/dataset.json").write_text(json.dumps({"labels": names}))
    theirs = stored(tmp_path / "task/labelsTr/1.nii", 2, 1, 3).path
    plain = stored(tmp_path / "a-seg.nii", 1, 2, 3).path
    for pair in ((theirs, plain), (plain, theirs)):
        assert {scores["dice"] for scores in client.score(*pair).values()} == {1}
    assert client.measure(theirs) == client.measure(plain)
