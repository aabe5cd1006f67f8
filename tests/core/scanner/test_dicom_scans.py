import tarfile

import numpy as np
import pytest
from highdicom.legacy import LegacyConvertedEnhancedMRImage
from pydicom.valuerep import DA, TM

from gliomaseg.contract import InvalidInput, Job, MriSequence, SourceFile
from gliomaseg.contract.errors import OverLimit
from gliomaseg.contract.report import remark
from gliomaseg.core.image import Image
from gliomaseg.core.intake import identification, take_in
from gliomaseg.core.journal import Journal
from gliomaseg.core.phantom import make_phantom
from gliomaseg.core.write import encode_nifti
from tests.dicom_fixtures import (
    HEADERS,
    save,
    series_datasets,
    source_files,
    uid,
    write_series,
    write_study,
)

T1, T1C, T2, FLAIR = MriSequence


@pytest.fixture(scope="module")
def images():
    return make_phantom(spacing=3).images


@pytest.fixture
def add(tmp_path):
    def add(number, image, **attributes):
        return write_series(image, tmp_path / str(number), number=number, **attributes)

    return add


@pytest.fixture
def take(tmp_path):
    def take(**options):
        journal = Journal()
        return take_in(Job(source_files(tmp_path), **options), journal), journal

    return take


def numbers(study):
    return {sequence: int(scan.source.split()[1]) for sequence, scan in study.scans.items()}


@pytest.mark.parametrize("blank", [False, True])
def test_all_four_are_identified(tmp_path, take, images, blank):
    write_study(images, tmp_path, blank=blank)
    study, journal = take()
    assert numbers(study) == {T1: 1, T1C: 2, T2: 3, FLAIR: 4}
    assert (journal.steps, journal.flags) == ([], [])
    grounds = "its voxels" if blank else "its headers and voxels"
    assert {scan.reason for scan in study.scans.values()} == {f"identified by {grounds}"}
    assert len(study.scans[T2].series.files) == images[T2].grid.shape[2]


def test_clear_voxels_outweigh_wrong_descriptions(add, take, images):
    add(1, images[T2], SeriesDescription="AX FLAIR")
    add(2, images[FLAIR], SeriesDescription="AX T2")
    study, _ = take()
    assert numbers(study) == {T2: 1, FLAIR: 2}
    assert study.scans[T2].reason == "identified by its voxels, against its headers"


def test_other_series_are_left_out_with_their_reasons(add, take, images):
    add(1, images[T1], SeriesDescription="3 plane loc")
    add(2, images[T2], ImageType=["DERIVED", "PRIMARY", "DIFFUSION", "ADC"])
    add(3, images[FLAIR], ImageType=["DERIVED", "SECONDARY"])
    add(4, images[T2], **HEADERS[T2])
    study, journal = take()
    assert numbers(study) == {T2: 4}
    assert journal.steps == [
        "Left out series 1 (3 plane loc): it is a localiser.",
        "Left out series 2: it is a diffusion series.",
        "Left out series 3: it is derived.",
    ]


def test_a_study_marked_derived_throughout_is_taken(tmp_path, take, images):
    write_study(images, tmp_path, blank=True, ImageType=["DERIVED", "SECONDARY"])
    assert len(take()[0].scans) == 4


def thick(image):
    array = image.array.reshape(*image.grid.shape[:2], -1, 2).mean(axis=3)
    affine = image.grid.affine * [1, 1, 2, 1]
    affine[2, 3] += image.grid.spacing[2] / 2
    return Image.from_affine(array, affine)


def slab(image):
    return image.crop((*(slice(0, size) for size in image.grid.shape[:2]), slice(20, 36)))


@pytest.mark.parametrize(
    ("worse", "first", "second", "merit"),
    [
        (slab, {}, {"MRAcquisitionType": "3D"}, "covers the whole brain"),
        (lambda image: image, {"MRAcquisitionType": "3D"}, {}, "is 3D"),
        (thick, {}, {}, "has thinner slices"),
        (lambda image: image, {"SeriesTime": "1010"}, {"SeriesTime": "0950"}, "is later"),
    ],
)
def test_the_better_of_two_is_chosen_by_rule(add, take, images, worse, first, second, merit):
    add(1, images[T2], **first)
    add(2, worse(images[T2]), **second)
    study, journal = take()
    assert numbers(study) == {T2: 1}
    assert study.scans[T2].reason.endswith(f"preferred to series 2 because it {merit}")
    assert journal.steps == [f"Left out series 2: it is also a T2, and series 1 {merit}."]


def test_two_scans_after_contrast_do_not_become_a_pair(add, take, images):
    add(1, images[T1C], **HEADERS[T1C])
    add(2, thick(images[T1C]), **HEADERS[T1C])
    add(3, images[T2])
    assert numbers(take()[0]) == {T1C: 1, T2: 3}


def test_two_plain_t1s_and_no_t1c_are_pointed_out(add, take, images):
    for number, sequence in enumerate((T1, T1, T2), start=1):
        add(number, images[sequence])
    study, journal = take()
    assert numbers(study) == {T1: 2, T2: 3}
    assert journal.flags[0]["message"].startswith("No contrast shows in series 1 or series 2; ")


@pytest.mark.parametrize("choice", ["1", uid("first")])
def test_the_user_chooses_by_number_or_uid(add, take, images, choice):
    add(1, images[T2], SeriesInstanceUID=uid("first"), SeriesDescription="localizer")
    add(2, images[T2])
    study, journal = take(series={T2: choice})
    assert (numbers(study), study.scans[T2].reason) == ({T2: 1}, "chosen")
    assert journal.steps == ["Left out series 2: the T2 was given."]


def test_a_choice_against_the_voxels_is_honoured_with_a_warning(add, take, images):
    add(1, images[T2])
    study, journal = take(series={FLAIR: "1"})
    assert numbers(study) == {FLAIR: 1}
    message = "series 1, given as the FLAIR, looks like a T2."
    assert journal.flags == [remark("sequence_in_doubt", message, sequence=FLAIR)]


@pytest.mark.parametrize(
    ("series", "message"),
    [({T2: "9"}, "no series 9; it has series 1"), ({T2: "1", FLAIR: "1"}, "for two sequences")],
)
def test_impossible_choices_are_refused(add, take, images, series, message):
    add(1, images[T2])
    with pytest.raises(InvalidInput, match=message):
        take(series=series)


def test_a_named_file_joins_the_series(add, take, images, tmp_path_factory):
    add(1, images[T1C])
    file = tmp_path_factory.mktemp("named") / "extra.nii.gz"
    file.write_bytes(encode_nifti(images[FLAIR]))
    study, _ = take(named={FLAIR: SourceFile.at(file)})
    assert [scan.source for scan in study.scans.values()] == ["series 1", "extra.nii.gz"]


def test_a_broken_series_is_an_error_unless_another_takes_its_place(add, take, images):
    add(1, images[T2], **HEADERS[T2])
    add(2, images[T1C], **HEADERS[T1C])[20].unlink()
    with pytest.raises(InvalidInput, match=r"series 2 \(t1_se_post\)"):
        take()
    add(3, images[T1C], **HEADERS[T1C])
    study, journal = take()
    assert numbers(study) == {T1C: 3, T2: 1}
    assert journal.steps[0].startswith("Left out series 2")


def test_without_t2_or_flair_the_message_says_what_was_found(add, take, images):
    add(1, images[T1C])
    add(2, images[T2], SeriesDescription="DWI")
    with pytest.raises(
        InvalidInput, match=r"neither.*series 1 is the T1c; left out series 2 \(DWI"
    ):
        take()


def test_too_many_candidates_are_refused(add, take, images, monkeypatch):
    monkeypatch.setattr(identification, "MAX_CANDIDATES", 1)
    add(1, images[T1C])
    add(2, images[T2])
    with pytest.raises(OverLimit, match="2 anatomical series"):
        take()


@pytest.mark.parametrize(
    "description", ["AX T1 LOC POST GD", "3D T1 FA 12 +C", "sub-01_ce-gad_T1w", "T1 post perfusion"]
)
def test_one_word_does_not_drop_a_whole_t1c(add, take, images, description):
    add(1, images[FLAIR])
    add(2, images[T1C], SeriesDescription=description)
    assert numbers(take()[0]) == {T1C: 2, FLAIR: 1}
    add(3, thick(images[T1C]), **HEADERS[T1C])
    assert numbers(take()[0])[T1C] == (3 if "LOC" in description or "perf" in description else 2)


@pytest.mark.parametrize(
    ("headers", "flags"),
    [({"ImageType": ["ORIGINAL", "PRIMARY", "P"]}, []), ({}, ["sequence_left_out"])],
)
def test_a_phase_image_neither_stops_nor_enters_a_study(add, take, images, headers, flags):
    t1 = images[T1]
    ramp = 2048 + 12 * np.indices(t1.grid.shape)[1]
    noise = np.random.default_rng(0).integers(0, 4096, t1.grid.shape)
    add(1, images[FLAIR])
    add(2, Image(np.where(t1.array > 0, ramp, noise), t1.grid), **headers)
    study, journal = take()
    assert numbers(study) == {FLAIR: 1} and [flag["code"] for flag in journal.flags] == flags


def two_volumes(folder, first, second):
    datasets = [
        one
        for image, headers in (first, second)
        for one in series_datasets(image, number=2, **headers)
    ]
    for index, dataset in enumerate(datasets):
        dataset.SOPInstanceUID = uid("volumes", index)
    save(datasets, folder / "2")


def test_before_and_after_contrast_in_one_series_are_split(
    add, take, images, tmp_path, small_pipeline
):
    add(1, images[FLAIR])
    common = {"SeriesDescription": "AX T1 PRE/POST GD"}
    two_volumes(
        tmp_path, *((images[s], common | {"AcquisitionNumber": n}) for n, s in enumerate((T1, T1C)))
    )
    study, journal = take()
    assert {s: scan.series.id for s, scan in study.scans.items()} == {
        T1: "2/1",
        T1C: "2/2",
        FLAIR: "1",
    }
    assert not journal.flags
    seg = small_pipeline.segment(Job(source_files(tmp_path), series={T1C: "2/2"}))["dicom/seg.dcm"]
    count = images[T1].grid.shape[2]
    assert uid("volumes", count).encode() in seg and uid("volumes", 0).encode() not in seg


def test_of_dixon_images_the_water_is_read(add, take, images, tmp_path):
    add(1, images[FLAIR])
    fat = Image(images[T1C].array // 25, images[T1C].grid)
    two_volumes(
        tmp_path,
        *(
            (i, {"ImageType": ["ORIGINAL", "PRIMARY", k]})
            for i, k in ((fat, "F"), (images[T1C], "W"))
        ),
    )
    np.testing.assert_array_equal(take()[0].brains[T1C].array.sum(), images[T1C].array.sum())


def test_diffusion_stored_as_a_spin_echo_is_no_t2(add, take, images, tmp_path):
    add(1, images[FLAIR])
    two_volumes(
        tmp_path, *((images[T2], {"DiffusionBValue": b, "AcquisitionNumber": b}) for b in (1000, 0))
    )
    study, journal = take()
    assert numbers(study) == {FLAIR: 1} and "diffusion" in journal.left_out[0]["reason"]


def test_one_visit_under_two_study_uids_is_one_study(add, take, images):
    add(1, images[FLAIR])
    add(2, images[T1C], study_uid=uid("with contrast"))
    assert numbers(take()[0]) == {T1C: 2, FLAIR: 1}
    add(3, images[FLAIR], study_uid=uid("with contrast"))
    with pytest.raises(InvalidInput, match="2 studies that each have a FLAIR"):
        take()
    add(4, images[T2], study_uid=uid("later"), StudyDate="20240601")
    with pytest.raises(InvalidInput, match="give one study at a time"):
        take(series={FLAIR: "1"})


@pytest.mark.parametrize("inverted", [False, True])
def test_padding_and_inverted_grey_give_the_plain_image(add, take, images, inverted):
    plain = images[FLAIR]
    stored = (plain.array.max() - plain.array if inverted else plain.array).astype(np.int16)
    stored[:3] = -2000
    grey = "MONOCHROME1" if inverted else "MONOCHROME2"
    datasets = series_datasets(Image(stored, plain.grid), PhotometricInterpretation=grey)
    for dataset in datasets:
        dataset.add_new("PixelPaddingValue", "SS", -2000)
    save(datasets, add(1, plain)[0].parent)
    np.testing.assert_array_equal(take()[0].scans[FLAIR].image.array, plain.array)


def test_a_legacy_converted_image_keeps_its_timings(take, images, tmp_path):
    classic = series_datasets(
        images[FLAIR], **HEADERS[FLAIR], AcquisitionDate=DA("20240102"), AcquisitionTime=TM("0900")
    )
    converted = LegacyConvertedEnhancedMRImage(classic, uid("converted"), 1, uid("instance"), 1)
    converted.save_as(tmp_path / "converted.dcm")
    acquisition = take()[0].scans[FLAIR].series.acquisition
    assert (acquisition.echo_ms, acquisition.inversion_ms) == (110, 2500)


def test_a_real_study_is_stripped_and_aligned(shared_data, tmp_path, take):
    with tarfile.open(shared_data / "ReMIND-022.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    study, journal = take()
    assert numbers(study) == {T1C: 1, T2: 2}
    assert {scan.reason for scan in study.scans.values()} == {
        "identified by its headers and voxels"
    }
    assert journal.flags == []
    # deepbet's own two-pass mask holds 1,381 ml, and ours is about a millimetre more generous.
    assert np.count_nonzero(study.brains[T1C].array) / 1000 == pytest.approx(1480, rel=0.06)
