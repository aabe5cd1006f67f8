import json
import zipfile

import pytest

from gliomaseg.contract import InvalidInput
from gliomaseg.core.cases import find_cases
from gliomaseg.core.cases.patients import patients_of
from tests.dicom_fixtures import numbered_image, save, series_datasets, uid, write_series

SCANS = ["t1.nii.gz", "t1ce.nii.gz", "t2.nii.gz", "flair.nii.gz"]


def touch(root, *names):
    for name in names:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).touch()


def found(root, **options):
    return {case.name: {file.name for file in case.files} for case in find_cases(root, **options)}


def results_in(folder):
    names = ["segmentation.nii.gz", "whole_tumour.nii.gz", "images/t1.nii.gz", "report.json"]
    touch(folder, *names)
    (folder / "report.json").write_text(json.dumps({"model": {"hash": "0"}, "files": names}))


def test_brats_tree(tmp_path):
    touch(tmp_path, *(f"HGG/A/A_{name}" for name in [*SCANS, "seg.nii.gz"]), "name_mapping.csv")
    touch(tmp_path, "LGG/B/B-t2f.nii.gz", "LGG/B/._B-t2f.nii.gz", "__MACOSX/C/t2.nii")
    first, second = find_cases(tmp_path)
    assert (first.name, second.name) == ("HGG/A", "LGG/B")
    assert first.labelled_job().reference.path == tmp_path / "HGG/A/A_seg.nii.gz"
    assert [file.name for file in second.files] == ["B-t2f.nii.gz"]
    with pytest.raises(InvalidInput, match="needs one label map"):
        second.labelled_job()
    assert list(found(tmp_path / "HGG" / "A")) == ["A"]


@pytest.mark.parametrize(
    ("name", "patient"),
    [
        ("train/BraTS-GLI-00002-001", "BraTS-GLI-00002"),
        ("UPENN-GBM-00001_21", "UPENN-GBM-00001"),
        ("HGG/BraTS20_Training_001", "BraTS20_Training_001"),
        ("site/sub-07/ses-2", "sub-07"),
        ("sub-07_ses-2", "sub-07"),
    ],
)
def test_visits_belong_to_one_patient(name, patient):
    assert patients_of([name]) == [patient]


def test_decathlon_task(tmp_path):
    touch(tmp_path, "dataset.json", "imagesTr/B_1.nii.gz", "imagesTr/._B_1.nii.gz")
    touch(tmp_path, "labelsTr/B_1.nii.gz", "imagesTs/B_2.nii.gz")
    (case,) = find_cases(tmp_path)
    assert case.references[0].path == tmp_path / "labelsTr/B_1.nii.gz"
    assert found(tmp_path, test_images=True) == {
        "B_1": {"B_1.nii.gz", "dataset.json"},
        "B_2": {"B_2.nii.gz", "dataset.json"},
    }
    assert list(found(tmp_path / "imagesTs")) == ["B_2"]


def test_bids_tree(tmp_path):
    kept = {"anat/s_T1w.nii.gz", "anat/s_T1w.json", "anat/s_ce-gad_T1w.nii.gz", "anat/s_FLAIR.nii"}
    others = {"anat/s_T2starw.nii.gz", "anat/s_part-phase_T1w.nii.gz", "dwi/s_dwi.nii.gz"}
    for visit in ("sub-01/ses-a", "sub-01/ses-b", "sub-02", "derivatives/x/sub-02"):
        touch(tmp_path / visit, *kept, *others)
    touch(tmp_path, "dataset_description.json")
    assert found(tmp_path) == {"sub-01/ses-a": kept, "sub-01/ses-b": kept, "sub-02": kept}


def test_one_folder_of_many_patients_is_split_by_name(tmp_path):
    touch(tmp_path, *(f"{case}_{name}" for case in ("p_1", "p_2") for name in [*SCANS, "seg.nii"]))
    cases = find_cases(tmp_path)
    assert [(case.name, len(case.files)) for case in cases] == [("p_1", 5), ("p_2", 5)]
    assert cases[1].references[0].name == "p_2_seg.nii"


def test_a_folder_for_each_sequence_is_one_case_but_visits_are_two(tmp_path):
    inner = {"T1/a_t1.nii", "FLAIR/a_flair.nii", "seg/a_seg.nii"}
    touch(tmp_path / "A", *inner)
    touch(tmp_path / "B", *(f"{visit}/{name}" for visit in ("T1", "T2") for name in SCANS))
    assert found(tmp_path) == {"A": inner, "B/T1": set(SCANS), "B/T2": set(SCANS)}


def test_results_and_corrections_are_not_cases(tmp_path):
    touch(tmp_path / "A", *SCANS)
    for folder in ("A", "A/out", "A/out/corrected", "elsewhere"):
        results_in(tmp_path / folder)
    touch(tmp_path / "run", "batch.json", "cases.csv", "A/fixed.nii.gz")
    with zipfile.ZipFile(tmp_path / "download.zip", "w") as archive:
        for name in ("report.json", "segmentation.nii.gz", "images/t1.nii.gz"):
            archive.writestr(name, "")
    (case,) = find_cases(tmp_path)
    assert ({file.name for file in case.files}, case.references) == (set(SCANS), ())


def test_zips(tmp_path):
    touch(tmp_path, "A.zip", "B.ZIP", "C.zip", "C/t2.nii", "C/all.zip", "D/t1.zip", "D/flair.zip")
    assert found(tmp_path) == {
        "A": {"A.zip"},
        "B": {"B.ZIP"},
        "C": {"t2.nii"},
        "C/all": {"all.zip"},
        "D": {"t1.zip", "flair.zip"},
    }


def test_dicom_studies_are_grouped_by_their_uid(tmp_path):
    image = numbered_image()
    for study in ("P1/2020", "P1/2021", "P2"):
        for number in (1, 2):
            write_series(
                image, tmp_path / study / f"S{number}", number=number, study_uid=uid(study)
            )
    for number, study in enumerate("xy"):
        save(series_datasets(image, number=number, study_uid=uid(study)), tmp_path / "flat")
    write_series(image, tmp_path / "P2" / "CT", study_uid=uid("ct"), Modality="CT")
    touch(tmp_path, "P2/outline_seg.nii.gz", "P1/2020/S1/0-readme.txt")
    assert {name: len(files) for name, files in found(tmp_path).items()} == {
        "P1/2020": 18,
        "P1/2021": 18,
        "P2": 19,
        f"flat/{uid('x')}": 9,
        f"flat/{uid('y')}": 9,
    }


def test_a_truncated_slice_stays_with_its_study(tmp_path):
    last = write_series(numbered_image(), tmp_path / "A")[-1]
    last.write_bytes(last.read_bytes()[:200])
    assert len(found(tmp_path)["A"]) == 9


def test_links_are_followed_but_not_in_circles(tmp_path):
    touch(tmp_path, "store/t2.nii", "cohort/notes.txt")
    (tmp_path / "cohort/A").symlink_to(tmp_path / "store")
    (tmp_path / "cohort/again").symlink_to(tmp_path / "cohort")
    (tmp_path / "store/flair.nii").symlink_to(tmp_path / "not fetched")
    assert found(tmp_path / "cohort") == {"A": {"t2.nii", "flair.nii"}}


def test_nothing_found_is_an_error(tmp_path):
    with pytest.raises(InvalidInput, match="holds no cases"):
        find_cases(tmp_path)


@pytest.mark.parametrize(
    ("pattern", "visits"),
    [
        ("p{}/{}", ["2023", "2024"]),
        ("p{}/{}", ["preop"]),
        ("p{}/{}", ["first", "second"]),
        ("site/p{}/{}/mri", ["baseline", "followup1"]),
        ("p{}_{}", ["2023-01-05", "2024-06-01"]),
        ("BraTS-GLI-0000{}-{}", ["000", "001"]),
        ("sub-0{}/{}", ["ses-a", "ses-b"]),
        ("HGG/Brats18_{}_{}", ["1"]),
    ],
)
def test_a_patients_visits_share_a_patient_and_no_others_do(pattern, visits):
    patients = patients_of([pattern.format(n, visit) for n in range(5) for visit in visits])
    assert patients == [patient for patient in dict.fromkeys(patients) for _ in visits]
    assert len(set(patients)) == 5


def test_a_zip_beside_image_files_is_a_case_too(tmp_path):
    touch(tmp_path, *(f"{case}_{name}" for case in "AB" for name in SCANS), "C.zip")
    assert set(found(tmp_path)) == {"A", "B", "C"}


def references(root):
    return {case.name: [file.path.name for file in case.references] for case in find_cases(root)}


@pytest.mark.parametrize(
    ("pattern", "names"),
    [
        ("{case}/scans/{n}-{scan}/resources/NIFTI/files/{scan}.nii", ["p1", "p2"]),
        ("{case}/scans/{n}/files/image.nii", ["p1", "p2"]),
        ("{case}/week-0/{scan}.nii {case}/week-0/GLIO/registered/{scan}_bet.nii", None),
        ("{case}/week-0/{scan}.nii {case}/week-0/auto-segmentation/native/{scan}.nii", None),
        ("{case}/raw/{scan}.nii {case}/preprocessed/{scan}.nii", ["p1/raw", "p2/raw"]),
        ("{case}/{case}_{scan}.nii/scan.nii", ["p1", "p2"]),
        ("{scan}/{case}.nii", ["p1", "p2"]),
        ("{case}_000{m}.nii", ["p1", "p2"]),
        ("scans/{case}/{n}.nii", ["scans/p1", "scans/p2"]),
        ("{case}_{scan}_ax.nii {case}_{scan}_ax.json", ["p1", "p2"]),
        ("sub-{case}_run-{n}_{scan}.nii", ["sub-p1", "sub-p2"]),
        ("{case}/{n}_AX_{scan}.nii {case}/1{n}_COR_{scan}.nii", ["p1", "p2"]),
    ],
)
def test_a_visit_is_one_case(tmp_path, pattern, names):
    for case in ("p1", "p2"):
        for n, scan in enumerate(("T1", "T1GD", "T2", "FLAIR"), 1):
            touch(tmp_path, *pattern.format(case=case, n=n, m=n - 1, scan=scan).split())
    cases = found(tmp_path)
    assert list(cases) == (names or ["p1/week-0", "p2/week-0"])
    assert all(len(files) in (4, 8) for files in cases.values())


def test_patients_with_one_scan_stay_apart(tmp_path):
    touch(tmp_path / "side", "001_t2.nii", "001_flair.nii", "002_flair.nii", "002_seg.nii")
    touch(tmp_path / "only", "a_flair.nii", "b_flair.nii")
    touch(tmp_path / "folders", "a/t2.nii", "b/flair.nii", "c/t1.nii")
    assert {name: len(files) for name, files in found(tmp_path).items()} == {
        "side/001": 2,
        "side/002": 2,
        "only/a": 1,
        "only/b": 1,
        "folders/a": 1,
        "folders/b": 1,
        "folders/c": 1,
    }


def test_nnunets_raw_layout(tmp_path):
    channels = [f"imagesTr/B_{case}_000{n}.nii.gz" for case in ("001", "002") for n in range(4)]
    touch(tmp_path, "dataset.json", *channels, "labelsTr/B_001.nii.gz")
    assert references(tmp_path) == {"B_001": ["B_001.nii.gz"], "B_002": []}


@pytest.mark.parametrize(
    "names",
    [
        "p1/p1_tumor_segmentation p1/p1_brain_segmentation p1/p1_brain_parenchyma_segmentation",
        "p1/p1_GlistrBoost_ManuallyCorrected p1/p1_GlistrBoost",
        "p1/lesion_mask p1/brain_mask p1/mask",
        "p1/masks/tumour",
        "labels/p1 labels/p2",
        "images_segm/p1_segm automated_segm/p1_automated_approx_segm",
        "masks/p1/seg",
    ],
)
def test_the_tumours_label_map_is_found(tmp_path, names):
    paths = [f"{name}.nii" for name in names.split()]
    touch(tmp_path, *paths, "p1/p1_t2.nii", "p1/p1_flair.nii")
    assert references(tmp_path) == {"p1": [paths[0].rpartition("/")[2]]}


def test_a_folder_for_each_sequence_has_one_for_the_labels_too(tmp_path):
    touch(tmp_path, *(f"{kind}/{case}.nii" for kind in ("T2", "FLAIR", "seg") for case in "ab"))
    assert [case.references[0].name for case in find_cases(tmp_path)] == ["seg/a.nii", "seg/b.nii"]


def test_a_label_map_that_fits_two_cases_is_neithers(tmp_path):
    touch(tmp_path, "a/p1/t2.nii", "b/p1/t2.nii", "labels/p1.nii")
    assert references(tmp_path) == {"a/p1": [], "b/p1": []}


def test_a_study_of_contrast_alone_joins_that_days_other(tmp_path):
    for number, (study, echo) in enumerate((("a", 100), ("b", 5)), 1):
        options = {"number": number, "study_uid": uid(study), "EchoTime": echo}
        write_series(numbered_image(), tmp_path / "P1" / study, **options)
    assert {name: len(files) for name, files in found(tmp_path).items()} == {"P1": 18}


def test_a_data_set_that_is_called_segmentation_is_no_folder_of_labels(tmp_path):
    write_series(numbered_image(), tmp_path / "segmentation/P1")
    touch(tmp_path, "segmentation/P1/outline_seg.nii")
    assert references(tmp_path) == {"segmentation/P1": ["outline_seg.nii"]}
