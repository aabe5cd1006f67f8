"""Studies that come as image files. DICOM studies are in scanner/test_dicom_scans.py."""

import subprocess
import sys
from itertools import combinations

import numpy as np
import pytest
from nibabel.nifti1 import Nifti1Header

from gliomaseg.contract import InvalidInput, Job, MriSequence, SourceFile, Stage
from gliomaseg.contract.report import remark
from gliomaseg.core.image import Grid, Image
from gliomaseg.core.intake import take_in
from gliomaseg.core.journal import Journal
from gliomaseg.core.phantom import make_phantom
from gliomaseg.core.write import encode_nifti
from gliomaseg.training.data.scanner_simulation import HeadModel, scanner_like, smooth_noise
from tests.dicom_fixtures import source_files

T1, T1C, T2, FLAIR = MriSequence


@pytest.fixture(scope="module")
def images():
    return make_phantom(spacing=2).images


@pytest.fixture(scope="module")
def real_folders(shared_data):
    first, second = sorted(path for path in (shared_data / "original").iterdir() if path.is_dir())
    return first, second


@pytest.fixture
def take(tmp_path):
    def take(images, **options):
        for sequence, image in images.items():
            (tmp_path / f"{sequence}.nii.gz").write_bytes(encode_nifti(image))
        named = {sequence: SourceFile.at(tmp_path / f"{sequence}.nii.gz") for sequence in images}
        journal = Journal()
        return take_in(Job(named=named, **options), journal), journal

    return take


def changed(image, change):
    return Image(np.asarray(change(image.array), np.float32), image.grid)


def bottle(shape):
    i, j, _ = np.indices(shape)
    return np.hypot(i - shape[0] / 2, j - shape[1] / 2) < 30


def worst_error_mm(study, sequence, true_affine):
    """At the corners of a 100 mm cube in the middle of the scan."""
    found = study.aligned(sequence).grid
    middle = (np.array(found.shape) - 1) / 2
    corners = middle + (np.indices((2, 2, 2)).reshape(3, -1).T - 0.5) * 100 / found.spacing
    return np.linalg.norm(np.c_[corners, np.ones(8)] @ (found.affine - true_affine).T, axis=1).max()


@pytest.mark.parametrize("spacing", [1, 2, 3])
@pytest.mark.parametrize("tumour_at", [(32, 14, 12), None])
def test_prepared_input_passes_untouched(take, spacing, tumour_at):
    images = make_phantom(spacing=spacing, tumour_at=tumour_at).images
    study, journal = take(images)
    assert (journal.steps, journal.flags, study.registered) == ([], [], {})
    assert set(journal.seconds) == {Stage.READING, Stage.IDENTIFYING}
    for sequence, image in images.items():
        np.testing.assert_array_equal(study.brains[sequence].array, image.array)


def test_prepared_input_loads_no_heavy_library(phantom_folder):
    script = (
        "import sys, pathlib\n"
        "from gliomaseg.core.intake.steps import Job, Journal, take_in\n"
        "from gliomaseg.contract import SourceFile\n"
        "files = tuple(map(SourceFile.at, pathlib.Path(sys.argv[1]).iterdir()))\n"
        "take_in(Job(files), Journal())\n"
        "print({'torch', 'SimpleITK', 'highdicom'} & set(sys.modules))"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script, phantom_folder], text=True)
    assert loaded.strip() == "set()"


def test_real_cases_pass_and_their_swaps_do_not(real_folders):
    for folder in real_folders:
        journal = Journal()
        files = tuple(file for file in source_files(folder) if "seg." not in file.name)
        study = take_in(Job(files), journal)
        assert (journal.steps, journal.flags) == ([], [])
        given = {
            s: next(f for f in files if f.name == scan.source) for s, scan in study.scans.items()
        }
        for a, b in ((T1, T1C), (T2, FLAIR)):
            with pytest.raises(InvalidInput, match="look swapped"):
                take_in(Job(named=given | {a: given[b], b: given[a]}), Journal())


@pytest.mark.parametrize("subset", [(T2,), (FLAIR,), (T1, T2), (T1C, FLAIR), (T1, T2, FLAIR)])
def test_any_subset_with_t2_or_flair_is_taken(take, images, subset):
    study, journal = take({sequence: images[sequence] for sequence in subset})
    assert tuple(study.brains) == subset
    assert journal.steps == []


def test_t2_or_flair_is_needed(take, images):
    with pytest.raises(InvalidInput, match="neither a T2 nor a FLAIR"):
        take({T1: images[T1], T1C: images[T1C]})


def test_intensity_scale_and_offset_do_not_matter(take, images):
    _, journal = take({s: changed(image, lambda a: a / 300 - 2) for s, image in images.items()})
    assert (journal.steps, journal.flags) == ([], [])


@pytest.mark.parametrize("value", [0, 7])
def test_a_blank_sequence_is_left_out_unless_it_is_needed(take, images, value):
    blank = {T2: changed(images[T2], lambda a: a * 0 + value)}
    study, journal = take(images | blank)
    assert tuple(study.scans) == (T1, T1C, FLAIR)
    assert journal.flags == [
        remark("sequence_left_out", "The T2 was left out. t2.nii.gz is blank.", sequence=T2)
    ]
    with pytest.raises(InvalidInput, match=r"t2.nii.gz is blank"):
        take({T1C: images[T1C]} | blank)


@pytest.mark.parametrize(
    "copy",
    [
        lambda image: image,
        lambda image: changed(image, lambda a: a * 0.37 + 5),
        lambda image: image.oriented_like(np.diag([-1, 1, -1, 1])[:, [1, 2, 0, 3]]),
    ],
    ids=["same", "rescaled", "reoriented"],
)
def test_one_image_as_two_sequences_is_refused(take, images, copy):
    with pytest.raises(InvalidInput, match=r"t1.nii.gz and t1c.nii.gz are one image"):
        take(images | {T1: copy(images[T1C])})


@pytest.mark.parametrize(("first", "second"), list(combinations(MriSequence, 2)))
def test_swapped_sequences_are_refused_by_name(take, images, first, second):
    with pytest.raises(InvalidInput, match=rf"{first}.nii.gz, .* {second}.nii.gz, .* look swapped"):
        take(images | {first: images[second], second: images[first]})


def test_one_wrong_name_is_refused(take, images):
    with pytest.raises(InvalidInput, match=r"flair.nii.gz, given as the FLAIR, looks like a T2"):
        take({T1C: images[T1C], FLAIR: images[T2]})


def test_a_misnamed_scan_that_the_study_can_do_without_is_left_out(take, images):
    study, journal = take({T1: images[T2], FLAIR: images[FLAIR]})
    assert tuple(study.scans) == (FLAIR,)
    assert [(flag["code"], flag["sequence"]) for flag in journal.flags] == [
        ("sequence_left_out", T1)
    ]


def test_trusted_names_are_honoured_with_a_flag(take, images):
    study, journal = take(images | {T2: images[FLAIR], FLAIR: images[T2]}, trust_names=True)
    np.testing.assert_array_equal(study.brains[T2].array, images[FLAIR].array)
    assert [flag["code"] for flag in journal.flags] == ["sequence_in_doubt"]


@pytest.mark.parametrize(
    "air",
    [
        lambda shape, random: random.normal(450, 200, shape).clip(0),
        lambda shape, random: np.full(shape, 400),
        lambda shape, random: np.full(shape, -2000),
    ],
    ids=["noisy", "grey", "padded"],
)
def test_any_air_gives_the_same_brain(take, images, air):
    random = np.random.default_rng(0)
    head = Image((model := HeadModel.of(images)).head(T1, random), model.grid)
    t1 = changed(head, lambda a: np.where(a > 20, a, air(a.shape, random)))
    study, journal = take({T1: t1, FLAIR: images[FLAIR]})
    assert np.count_nonzero(study.brains[T1].array) / 1000 == pytest.approx(1360, rel=0.1)
    assert not journal.flags


def test_partial_coverage_is_taken_with_a_warning(take, images):
    upper = np.arange(images[FLAIR].grid.shape[2]) > 32
    _, journal = take(images | {FLAIR: changed(images[FLAIR], lambda a: a * upper)})
    assert journal.steps == []
    (warning,) = journal.flags
    assert "flair.nii.gz covers only about 6" in warning["message"]


@pytest.mark.parametrize("cut", [T1C, T2])
def test_a_slab_is_aligned_with_a_warning(take, images, cut):
    slab = images[cut].crop((slice(0, 84), slice(0, 100), slice(32, 75)))
    study, journal = take({T1C: images[T1C], T2: images[T2]} | {cut: slab})
    assert worst_error_mm(study, T2, study.scans[T2].image.grid.affine) < 0.5
    (warning,) = journal.flags
    assert f"{cut}.nii.gz covers only about 6" in warning["message"]


def test_mirrored_qform_is_warned_of(take, images):
    grid, header = images[T1C].grid, Nifti1Header()
    header.set_sform(grid.affine, 1)
    header.set_qform(np.diag([-1, 1, 1, 1]) @ grid.affine, 1)
    _, journal = take(
        images | {T1C: Image(images[T1C].array, Grid(grid.shape, grid.affine, header))}
    )
    (warning,) = journal.flags
    assert "qform and sform of t1c.nii.gz are mirror images" in warning["message"]


def test_shifted_file_on_the_same_grid_is_aligned(take, images):
    study, journal = take(images | {T2: changed(images[T2], lambda a: np.roll(a, 4, axis=1))})
    expected = images[T2].grid.affine.copy()
    expected[1, 3] -= 8
    assert set(study.registered) == {T2}
    assert worst_error_mm(study, T2, expected) < 0.5
    assert Stage.STRIPPING not in journal.seconds


@pytest.mark.parametrize("skull", [False, True])
def test_moved_thick_scans_are_aligned(take, images, skull):
    scans, motions = scanner_like(images, np.random.default_rng(0), skull=skull)
    study, journal = take(scans)
    assert (Stage.STRIPPING in journal.seconds) == skull
    assert sum("registration quality" in step for step in journal.steps) == 3
    for sequence in (T1, T2, FLAIR):
        true = motions[T1C] @ np.linalg.inv(motions[sequence]) @ scans[sequence].grid.affine
        assert worst_error_mm(study, sequence, true) < 1
        brain = study.brains[sequence]
        assert brain.grid.matches(study.brains[T1C].grid)
        np.testing.assert_allclose(brain.grid.spacing, 1, atol=1e-6)
        assert np.count_nonzero(brain.array) / 1000 == pytest.approx(1360, rel=0.1)


def test_far_and_turned_frame_of_reference_is_aligned(take, images):
    elsewhere = np.array([[0.8, -0.6, 0, 700], [0.6, 0.8, 0, -400], [0, 0, 1, 90], [0, 0, 0, 1]])
    t2 = Image.from_affine(images[T2].array, elsewhere @ images[T2].grid.affine)
    study, _ = take({T1C: images[T1C], T2: t2})
    assert worst_error_mm(study, T2, images[T2].grid.affine) < 0.5


@pytest.mark.slow
def test_heads_on_one_grid_are_stripped_the_same_way_each_time(take, images):
    subject, random = HeadModel.of(images), np.random.default_rng(0)
    heads = {s: Image(subject.head(s, random), subject.grid) for s in (T1C, FLAIR)}
    (study, journal), (again, _) = take(heads), take(heads)
    assert "of brain inside the T1c's skull" in journal.steps[0]
    assert np.count_nonzero(study.brains[FLAIR].array) / 1000 == pytest.approx(1360, rel=0.1)
    np.testing.assert_array_equal(study.brains[FLAIR].array, again.brains[FLAIR].array)


def test_another_patient_and_a_mirror_image_are_refused(take, real_folders):
    first, second = (take_in(Job(source_files(f)), Journal()).brains for f in real_folders)
    with pytest.raises(InvalidInput, match=r"t2.nii.gz could not be aligned to t1c.nii.gz"):
        take({T1C: first[T1C], T2: second[T2]})
    study, journal = take(first | {T2: second[T2]})
    assert T2 not in study.scans and journal.flags[0]["code"] == "sequence_left_out"
    with pytest.raises(InvalidInput, match=r"t2.nii.gz and t1c.nii.gz are mirror images"):
        take({T1C: first[T1C], T2: changed(first[T2], lambda a: a[::-1])})


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda a, random: random.random(a.shape), "plausible"),
        (lambda a, random: (a > 0) * 1.0, "is a mask"),
        (
            lambda a, random: bottle(a.shape) * 900 + np.abs(random.normal(0, 15, a.shape)),
            "plausible",
        ),
        (lambda a, random: (a > 0) * (9 + smooth_noise(a.shape, 8, random)), "plausible"),
        (lambda a, random: np.where(a > 0, a / 20, -1000 + random.random(a.shape)), "is a CT"),
    ],
    ids=["noise", "mask", "bottle", "blobs", "ct"],
)
def test_what_is_not_a_brain_mri_is_refused(take, images, make, message):
    with pytest.raises(InvalidInput, match=message):
        take({FLAIR: changed(images[FLAIR], lambda a: make(a, np.random.default_rng(0)))})


def test_wrong_voxel_size_is_refused(take, images):
    with pytest.raises(InvalidInput, match=r"shows 1\d\d ml of brain.*voxel size"):
        take({T2: Image.from_affine(images[T2].array, np.eye(4))})
