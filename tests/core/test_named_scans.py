import json

import nibabel as nib
import numpy as np
import pytest

from gliomaseg.contract import InvalidInput, Job, MriSequence, SourceFile
from gliomaseg.core.intake import read_named_scans
from gliomaseg.core.journal import Journal
from tests.images import numbered, saved


def files_named(folder, names):
    paths = (folder / f"{hash(name)}.nii.gz" for name in names)
    return tuple(
        SourceFile(n, saved(numbered(), p).path) for n, p in zip(names, paths, strict=True)
    )


def sources(job):
    return {sequence: scan.source for sequence, scan in read_named_scans(job, Journal()).items()}


@pytest.mark.parametrize(
    "names",
    [
        "BraTS2021_00003_t1 BraTS2021_00003_t1ce BraTS2021_00003_t2 BraTS2021_00003_flair",
        "BraTS-GLI-1-t1n BraTS-GLI-1-t1c BraTS-GLI-1-t2w BraTS-GLI-1-t2f",
        "anat/sub-1_T1w anat/sub-1_ce-gad_T1w anat/sub-1_T2w anat/sub-1_FLAIR",
        "sub-1_ce-none_T1w sub-1_ce-gadolinium_T1w sub-1_T2w sub-1_FLAIR",
        "sub-1_T1w sub-1_ce-Dotarem_run-1_T1w sub-1_T2w sub-1_FLAIR",
        "T1 T1GD T2 FLAIR",
        "t1_pre t1_post t2 t2_flair",
        "Ax_T1 Ax_T1+C Ax_T2 Ax_T2_FLAIR",
        "t1 ct1 t2 flair",
        "t1_mprage t1_mprage_postGd t2_tse_tra t2_tirm_tra_dark-fluid",
        "3_Sag_3D_T1 12_Ax_T1_post 5_Ax_FSE_T2 701_Cor_FLAIR",
        "t1/image t1c/image t2/image flair/image",
        "brain_t1_mask_applied brain_t1c brain_t2 brain_flair",
        "T2_visit_t1 T2_visit_t1c T2_visit_t2 T2_visit_flair",
        "post_op_t1 post_op_t1c post_op_t2 post_op_flair",
        "patient_C_t1 patient_C_t1c patient_C_t2 patient_C_flair",
    ],
)
def test_sequences_are_found_by_name(names, tmp_path):
    names = [f"{name}.nii.gz" for name in names.split()]
    clutter = [".t1.nii.gz", "._flair.nii.gz", "__MACOSX/t2.nii", "t1_seg.nii.gz", "notes.txt"]
    clutter += ["out/whole_tumour.nii.gz", "brain_mask.nii.gz", "adc.nii.gz", "t2_star.nii"]
    job = Job(files_named(tmp_path, [*clutter, *reversed(names)]))
    assert sources(job) == dict(zip(MriSequence, names, strict=True))


@pytest.mark.parametrize(
    "names", ["A_t1 A_t1ce B_t2 B_flair", "p1/t1 p1/t1c p2/t2", "sub-1_T1w sub-2_acq-x_FLAIR"]
)
def test_two_cases_are_never_taken_for_one(names, tmp_path):
    with pytest.raises(InvalidInput, match="named like different cases"):
        read_named_scans(
            Job(files_named(tmp_path, [f"{name}.nii" for name in names.split()])), Journal()
        )


def test_a_bias_corrected_copy_is_no_second_candidate(tmp_path):
    assert sources(Job(files_named(tmp_path, ["T2_bias.nii", "T2.nii"]))) == {"t2": "T2.nii"}


def test_a_given_file_settles_two_candidates(tmp_path):
    files = files_named(tmp_path, ["t2.nii", "t2_repeat.NII.GZ", "flair.nii"])
    with pytest.raises(InvalidInput, match=r"t2.nii and t2_repeat.NII.GZ both look like the T2"):
        read_named_scans(Job(files), Journal())
    chosen = sources(Job(files, named={MriSequence.T2: files[1]}))
    assert chosen == {"t2": "t2_repeat.NII.GZ", "flair": "flair.nii"}


def test_a_given_file_is_not_also_sorted_by_its_name(tmp_path):
    first, second = (saved(numbered(), tmp_path / name) for name in ("scan7.nii", "t2.nii"))
    job = Job((first, second), named={MriSequence.T1C: first})
    assert sources(job) == {"t1c": "scan7.nii", "t2": "t2.nii"}


@pytest.mark.parametrize("stray", ["scan7.nii.gz", "t1_flair.nii", "t1c.nii.gz.part", "t1c.mgz"])
def test_a_sequence_is_not_missing_while_a_file_could_be_it(stray, tmp_path):
    with pytest.raises(InvalidInput, match=f"^{stray}"):
        read_named_scans(
            Job(files_named(tmp_path, ["t2.nii", "flair.nii", "t2.json", stray])), Journal()
        )


def test_a_4d_file_follows_its_dataset_json(tmp_path):
    stacked = np.stack([np.full((4, 5, 6), value, np.int16) for value in range(4)], axis=-1)
    nib.Nifti1Image(stacked, np.eye(4)).to_filename(tmp_path / "BRATS_001.nii.gz")
    modality = {"0": "FLAIR", "1": "T1w", "2": "t1gd", "3": "T2w"}
    (tmp_path / "dataset.json").write_text(json.dumps({"modality": modality}), "utf-8-sig")
    image, description = (SourceFile.at(tmp_path / n) for n in ("BRATS_001.nii.gz", "dataset.json"))
    scans = read_named_scans(Job((image, description)), Journal())
    values = {sequence: scan.image.array.max() for sequence, scan in scans.items()}
    assert values == {"flair": 0, "t1": 1, "t1c": 2, "t2": 3}
    with pytest.raises(InvalidInput, match=r"needs its dataset\.json"):
        read_named_scans(Job((image,)), Journal())
