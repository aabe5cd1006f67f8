import contextlib
import gzip
import random
import shutil
import subprocess
import tarfile
from pathlib import Path

import nibabel
import numpy as np
import pydicom
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydicom import uid as uids
from pydicom.fileset import FileSet
from scipy.spatial.transform import Rotation

from gliomaseg.contract import InvalidInput, MriSequence, SourceFile
from gliomaseg.contract.errors import OverLimit
from gliomaseg.core.image import Image
from gliomaseg.core.read import is_dicom, read_image
from gliomaseg.core.read.dicom import find_series
from tests.dicom_fixtures import (
    HEADERS,
    PLANES,
    assert_same_image,
    numbered_image,
    read_folder,
    save,
    series_datasets,
    source_files,
    uid,
    write_series,
)
from tests.programs import require

IMAGE = numbered_image("oblique")
both_kinds = pytest.mark.parametrize("enhanced", [False, True], ids=["classic", "enhanced"])


def slices(image=IMAGE, **options):
    return series_datasets(image, number=7, SeriesDescription="t2 tra", **options)


def again(datasets, **changes):
    """The instances as further ones of their series."""
    for dataset in datasets:
        dataset.update({"SOPInstanceUID": uid(dataset.SOPInstanceUID), **changes})
    return datasets


def refusal(datasets, folder):
    save(datasets, folder)
    (series,) = find_series(source_files(folder))
    with pytest.raises(InvalidInput, match=r"^series 7 \(t2 tra\) ") as caught:
        series.read()
    return str(caught.value)


def by_dcm2niix(folder, out):
    out.mkdir()
    command = [require("dcm2niix"), "-g", "i", "-b", "n", "-z", "n", "-p", "n", "-o", out, folder]
    subprocess.run(command, check=True, capture_output=True)
    (path,) = out.glob("*.nii")
    return read_image(SourceFile.at(path))


@both_kinds
@pytest.mark.parametrize("plane", PLANES)
def test_geometry_is_that_written_and_that_of_dcm2niix(tmp_path, plane, enhanced):
    image = numbered_image(plane)
    write_series(image, tmp_path / "in", enhanced=enhanced)
    found = read_folder(tmp_path / "in")
    assert_same_image(found, image)
    assert found.array.flags.f_contiguous
    assert_same_image(found, by_dcm2niix(tmp_path / "in", tmp_path / "out"))


def test_the_real_study_is_read_as_dcm2niix_reads_it(shared_data, tmp_path):
    with tarfile.open(shared_data / "ReMIND-022.tar.xz") as archive:
        archive.extractall(tmp_path / "in", filter="data")
    found = find_series(source_files(tmp_path / "in"))
    assert [series.frame_count for series in found] == [176, 192]  # and not the SEG
    for series in found:
        expected = by_dcm2niix(series.files[0].parent, tmp_path / series.uid)
        assert_same_image(series.read(), expected, tolerance_mm=0.05)


@pytest.mark.slow
def test_a_philips_enhanced_header_is_read_as_dcm2niix_reads_it(tmp_path):
    sample = Path(nibabel.__file__).parent / "nicom/tests/data/philips_mprage.dcm.gz"
    with gzip.open(sample) as stream:
        dataset = pydicom.dcmread(stream)
    # The sample's own pixels are blank.
    noise = np.random.default_rng(0).integers(0, 4000, len(dataset.PixelData) // 2, np.uint16)
    dataset.PixelData = noise.tobytes()
    save([dataset], tmp_path / "in")
    (series,) = find_series(source_files(tmp_path / "in"))
    expected = by_dcm2niix(tmp_path / "in", tmp_path / "out")
    found = series.read().oriented_like(expected.grid.affine)
    np.testing.assert_allclose(found.array, expected.array, rtol=1e-5)
    np.testing.assert_allclose(found.grid.corners(), expected.grid.corners(), atol=0.01)
    facts = series.acquisition
    assert (facts.acquisition_type, facts.scanning_sequence) == ("3D", ("GR",))
    assert (facts.repetition_ms, facts.echo_ms) == pytest.approx((7.57, 3.51), abs=0.01)


@given(st.integers(0, 10**6), st.booleans())
def test_any_orientation_in_any_order_is_read_back(tmp_path_factory, seed, mirrored):
    generator = np.random.default_rng(seed)
    affine = np.eye(4)
    affine[:3, :3] = Rotation.random(None, generator).as_matrix() * generator.uniform(0.3, 6, 3)
    affine[:3, 2] *= -1 if mirrored else 1
    affine[:3, 3] = generator.uniform(-900, 900, 3)
    image = Image.from_affine(numbered_image(shape=(5, 4, 3)).array, affine)
    datasets = series_datasets(image, InstanceNumber=1)
    random.Random(seed).shuffle(datasets)
    folder = tmp_path_factory.mktemp("any")
    save(datasets, folder)
    assert_same_image(read_folder(folder), image)


def test_enhanced_frames_are_ordered_by_position(tmp_path):
    (dataset,) = slices(enhanced=True)
    order = [4, 0, 8, 2, 6, 1, 7, 3, 5]
    groups = dataset.PerFrameFunctionalGroupsSequence
    dataset.PerFrameFunctionalGroupsSequence = [groups[index] for index in order]
    dataset.PixelData = IMAGE.array[:, :, order].tobytes(order="F")
    save([dataset], tmp_path)
    assert_same_image(read_folder(tmp_path), IMAGE)


def test_coarsely_rounded_headers_are_one_volume(tmp_path):
    image = numbered_image("oblique", (8, 6, 70))
    datasets = slices(image)
    for dataset in datasets:
        dataset.ImagePositionPatient = [round(x, 1) for x in dataset.ImagePositionPatient]
        dataset.ImageOrientationPatient = [round(x, 3) for x in dataset.ImageOrientationPatient]
    save(datasets, tmp_path)
    assert_same_image(read_folder(tmp_path), image, tolerance_mm=0.25)


def test_spacing_comes_from_positions_and_not_from_thickness(tmp_path):
    save(slices(SliceThickness=2, SpacingBetweenSlices=9), tmp_path)
    assert_same_image(read_folder(tmp_path), IMAGE)


def test_a_disc_with_a_dicomdir_and_stray_files(tmp_path):
    disc = FileSet()
    for path in write_series(IMAGE, tmp_path / "flat", number=3):
        disc.add(path)
    disc.write(tmp_path / "disc")
    strays = {"AUTORUN.INF": b"[autorun]", "empty": b"", "viewer.exe": b"MZ" + bytes(999)}
    for name, content in strays.items():
        (tmp_path / "disc" / name).write_bytes(content)
    for name in ("rtplan.dcm", "reportsi.dcm", "liver_1frame.dcm"):  # of other patients, too
        shutil.copy(Path(pydicom.__file__).parent / "data/test_files" / name, tmp_path / "disc")
    assert_same_image(read_folder(tmp_path / "disc"), IMAGE)
    files = source_files(tmp_path / "disc")
    assert {file.name for file in files if not is_dicom(file)} == set(strays)


@pytest.mark.parametrize("implicit", [False, True])
def test_bare_data_sets_without_a_preamble(tmp_path, implicit):
    for index, dataset in enumerate(slices()):
        del dataset.file_meta
        dataset.save_as(tmp_path / str(index), implicit_vr=implicit, little_endian=True)
    assert_same_image(read_folder(tmp_path), IMAGE)


def test_series_are_told_apart_in_one_flat_folder(tmp_path):
    for number, plane in ((10, "axial"), (2, "coronal")):
        write_series(numbered_image(plane), tmp_path, number=number, SeriesDescription="a\nb é")
    first, second = find_series(source_files(tmp_path))
    assert (first.name, second.number, second.frame_count) == ("series 2 (ab é)", 10, 9)
    assert_same_image(first.read(), numbered_image("coronal"))


@both_kinds
def test_acquisition_facts_are_the_same_for_both_kinds(tmp_path, enhanced):
    headers = HEADERS[MriSequence.FLAIR] | {"ContrastBolusAgent": "Gd", "SeriesTime": "101500.25"}
    write_series(IMAGE, tmp_path, enhanced=enhanced, **headers)
    facts = find_series(source_files(tmp_path))[0].acquisition
    assert (facts.repetition_ms, facts.echo_ms, facts.inversion_ms) == (9000, 110, 2500)
    assert (facts.acquisition_type, facts.scanning_sequence) == ("2D", ("SE", "IR"))
    assert (facts.contrast, facts.thickness_mm, facts.started) == (True, 3, "20240102101500")
    assert facts.image_type[:3] == ("ORIGINAL", "PRIMARY", "M")


@pytest.mark.parametrize(
    ("plane", "changes"),
    [
        ("sagittal", {}),
        ("oblique", {"ImageType": ["ORIGINAL", "PRIMARY", "LOCALIZER"]}),
        (
            "oblique",
            {"SOPClassUID": uids.SecondaryCaptureImageStorage, "ImagePositionPatient": None},
        ),
    ],
)
def test_a_localiser_under_the_series_uid_is_left_out(tmp_path, plane, changes):
    save(again(slices(numbered_image(plane, (8, 8, 1))), **changes) + slices(), tmp_path)
    (series,) = find_series(source_files(tmp_path))
    assert_same_image(series.read(), IMAGE)
    assert series.header.Rows == 14
    assert "left out 1 of 10 images (localiser" in series.notes[0]


def test_a_file_that_was_copied_twice_counts_once(tmp_path):
    save(slices() + slices()[2:5], tmp_path)
    assert_same_image(read_folder(tmp_path), IMAGE)


def test_slices_that_an_anonymiser_gave_one_uid_all_count(tmp_path):
    save(slices(SOPInstanceUID="1.2.3"), tmp_path)
    assert_same_image(read_folder(tmp_path), IMAGE)


@both_kinds
@pytest.mark.parametrize(
    "other", [{"EchoTime": 12}, {"EchoTime": 90, "ImageType": ["ORIGINAL", "PRIMARY", "P"]}]
)
def test_of_two_echoes_or_components_the_t2_magnitude_is_taken(tmp_path, other, enhanced):
    unwanted = again(slices(Image(IMAGE.array[::-1], IMAGE.grid), enhanced=enhanced, **other))
    save(unwanted + slices(EchoTime=90, enhanced=enhanced), tmp_path)
    (series,) = find_series(source_files(tmp_path))
    assert_same_image(series.read(), IMAGE)
    assert (series.acquisition.echo_ms, series.frame_count, len(series.notes)) == (90, 9, 1)


@pytest.mark.parametrize("repeated", [slice(3, 4), slice(None)])
def test_a_repeated_position_is_refused(tmp_path, repeated):
    assert "repeated position" in refusal(slices() + again(slices()[repeated]), tmp_path)


@pytest.mark.parametrize("missing", [1, 4, 7])
def test_a_missing_slice_is_refused(tmp_path, missing):
    datasets = slices()
    del datasets[missing]
    message = refusal(datasets, tmp_path)
    assert f"missing slice: slices {missing} and {missing + 1} of 8 lie 6 mm apart" in message


@both_kinds
def test_a_sheared_stack_is_refused(tmp_path, enhanced):
    affine = IMAGE.grid.affine.copy()
    affine[:3, 2] += 0.1 * affine[:3, 1]  # two degrees
    sheared = Image.from_affine(IMAGE.array, affine)
    assert "sheared" in refusal(slices(sheared, enhanced=enhanced), tmp_path)


@both_kinds
@pytest.mark.parametrize("value", [None, ""], ids=["absent", "empty"])
@pytest.mark.parametrize("tag", ["ImagePositionPatient", "ImageOrientationPatient", "PixelSpacing"])
def test_absent_position_tags_are_refused(tmp_path, tag, value, enhanced):
    assert f"lacks {tag} in 9 of 9" in refusal(slices(enhanced=enhanced, **{tag: value}), tmp_path)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"ImagePositionPatient": None}, "lacks ImagePositionPatient in 1 of 9"),
        ({"ImageOrientationPatient": [1, 0, 0, 0, 1, 0]}, "different planes"),
        ({"PixelSpacing": [1, 1]}, "different sizes"),
        ({"Rows": 7}, "different sizes"),
        ({"FrameOfReferenceUID": "1.2"}, "different frames of reference"),
    ],
)
def test_one_odd_slice_is_refused(tmp_path, changes, cause):
    datasets = slices()
    datasets[-1].update(changes)
    assert cause in refusal(datasets, tmp_path)


def test_uneven_spacing_is_refused(tmp_path):
    datasets = slices(numbered_image())
    datasets[4].ImagePositionPatient[2] += 1
    assert "uneven slice spacing, from 2 to 4 mm" in refusal(datasets, tmp_path)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"ImageOrientationPatient": [0] * 6}, "not two perpendicular unit vectors"),
        ({"PixelSpacing": [0, 1]}, "not positive"),
        ({"PixelSpacing": [900, 900]}, "mm across"),
        ({"ImageType": ["ORIGINAL", "PRIMARY", "M", "MOSAIC"]}, "mosaic"),
    ],
)
def test_what_is_no_volume_of_intensities_is_refused(tmp_path, changes, cause):
    assert cause in refusal(slices(**changes), tmp_path)


def test_a_single_slice_is_refused(tmp_path):
    assert "single slice" in refusal(slices()[:1], tmp_path)


@both_kinds
def test_anonymised_headers_without_type_2_attributes(tmp_path, enhanced):
    gone = "PatientName PatientID PatientSex StudyDate SeriesNumber InstanceNumber Manufacturer"
    gone += " SliceThickness EchoTime RepetitionTime MRAcquisitionType FrameOfReferenceUID"
    write_series(IMAGE, tmp_path, enhanced=enhanced, **dict.fromkeys(gone.split()))
    (series,) = find_series(source_files(tmp_path))
    assert_same_image(series.read(), IMAGE)
    assert (series.number, series.name) == (None, f"series {series.uid}")
    assert series.acquisition.echo_ms is None


@pytest.mark.parametrize(
    ("first", "second", "kind"),
    [
        ({}, {"PatientID": "OTHER"}, "patients"),
        ({"PatientID": ""}, {"PatientID": "", "PatientName": "Other^One"}, "patients"),
        ({}, {"study_uid": uid("later"), "StudyDate": "20301231"}, "studies"),
    ],
)
def test_two_patients_or_studies_are_refused(tmp_path, first, second, kind):
    write_series(IMAGE, tmp_path / "a", **first)
    write_series(IMAGE, tmp_path / "b", number=2, **second)
    with pytest.raises(
        InvalidInput, match=f"2 {kind}, such as a/IM1_0000 and b/IM2_0000"
    ) as caught:
        find_series(source_files(tmp_path))
    assert "other" not in str(caught.value).lower()


def test_a_damaged_series_does_not_spoil_the_others(tmp_path):
    write_series(IMAGE, tmp_path, number=1)
    (path,) = write_series(IMAGE, tmp_path, number=2, enhanced=True)
    content = path.read_bytes()
    path.write_bytes(content[: content.index(b"\xe0\x7f\x10\x00") - 99])
    sound, damaged = find_series(source_files(tmp_path))
    assert_same_image(sound.read(), IMAGE)
    with pytest.raises(InvalidInput, match="IM2_0000 of series 2 is truncated"):
        damaged.read()


@pytest.mark.filterwarnings("ignore:Unknown encoding")
def test_a_last_slice_cut_anywhere_is_never_passed_over(tmp_path):
    path = write_series(numbered_image(shape=(4, 3, 3)), tmp_path)[-1]
    content = path.read_bytes()
    for length in range(132, len(content), 3):
        path.write_bytes(content[:length])
        with pytest.raises(InvalidInput):
            read_folder(tmp_path)


@both_kinds
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_damaged_headers_raise_nothing_but_input_errors(tmp_path, enhanced):
    path = write_series(numbered_image(shape=(4, 3, 2)), tmp_path, enhanced=enhanced)[0]
    content, generator, read = path.read_bytes(), random.Random(0), 0
    for _ in range(250):
        at = generator.randrange(132, len(content))
        path.write_bytes(content[:at] + generator.randbytes(1) + content[at + 1 :])
        with contextlib.suppress(InvalidInput):
            for series in find_series(source_files(tmp_path)):
                read += series.read().array.shape == (4, 3, 2)
    assert 0 < read < 250


def test_too_many_files_are_refused_before_any_is_opened(tmp_path):
    with pytest.raises(OverLimit, match="50,001 files"):
        find_series(SourceFile(str(index), tmp_path) for index in range(50_001))
