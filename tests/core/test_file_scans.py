"""Image files whose names do not settle which is which."""

import json
import shutil

import nibabel as nib
import numpy as np
import pytest

from gliomaseg.contract import InvalidInput, Job, MriSequence, SourceFile
from gliomaseg.core.intake import preview
from gliomaseg.core.intake.file_scans import read_file_scans
from gliomaseg.core.journal import Journal
from gliomaseg.core.phantom import make_phantom
from tests.dicom_fixtures import source_files

T1, T1C, T2, FLAIR = MriSequence


@pytest.fixture(scope="module")
def originals(tmp_path_factory):
    return make_phantom(spacing=2).save(tmp_path_factory.mktemp("originals"))


@pytest.fixture
def put(originals, tmp_path):
    def put(name, what, **sidecar):
        """A sequence of the phantom, or noise of some shape."""
        (path := tmp_path / f"{name}.nii.gz").parent.mkdir(parents=True, exist_ok=True)
        if isinstance(what, tuple):
            noise = np.random.default_rng(0).random(what, np.float32)
            nib.Nifti1Image(noise, np.diag([5, 5, 5, 1])).to_filename(path)
        else:
            shutil.copy(originals / f"synthetic_{what}.nii.gz", path)
        if sidecar:
            (tmp_path / f"{name}.json").write_text(json.dumps(sidecar))

    return put


def taken(folder, **options):
    scans, _ = read_file_scans(Job(source_files(folder), **options), journal := Journal())
    return {s: scan.source.removesuffix(".nii.gz") for s, scan in scans.items()}, journal


@pytest.mark.parametrize(
    "names",
    [
        "c a d b",
        "Ax_T1_FLAIR_3 Ax_FSPGR_BRAVO_+C_9 Ax_T2_PROPELLER_4 Ax_T2_FLAIR_5",
        "p7_T1_SE_AX p7_T1_SE_AX_MDC p7_T2_TSE_AX p7_FLAIR_AX",
        "sT1W_3D_TFE sT1W_3D_TFE_Gd T2W_TSE 3D_FLAIR",
        "AXIAL_T1 AXIAL_T1_GD AXIAL_FSE OBL_FLAIR_IRFSE",
        "T1_AX T1_BRAIN_MDC T2_brain_tumor FLAIR_AX",
        "case_0000 case_0001 case_0002 case_0003",
        "sub-1_T1w sub-1_ce-gad_space-T2w_T1w sub-1_space-T1w_T2w sub-1_space-T1w_FLAIR",
        "scans/2/files/image scans/3/files/image scans/4/files/image scans/5/files/image",
    ],
)
def test_any_names_beside_other_series(put, tmp_path, names):
    expected = dict(zip(MriSequence, names.split(), strict=True))
    for sequence, name in expected.items():
        put(name, sequence)
    put("x", (40, 40, 3)), put("y", (40, 40, 30, 7)), put("ep2d_diff_ADC", T2)
    found, journal = taken(tmp_path)
    assert (found, journal.flags, len(journal.left_out)) == (expected, [], 3)


def test_a_sidecar_rules_out_what_is_named_like_a_missing_sequence(put, tmp_path):
    put("flair", FLAIR), put("t1c", T1C), put("t2", T2, ScanningSequence="SE_EP")
    found, journal = taken(tmp_path)
    assert (list(found), journal.flags) == ([T1C, FLAIR], [])
    assert "echo-planar" in journal.left_out[0]["reason"]


def test_of_two_runs_the_later_is_taken_and_the_other_listed(put, tmp_path):
    put("sub-1_run-1_T2w", T2), put("sub-1_run-2_T2w", T2), put("sub-1_FLAIR", FLAIR)
    found, journal = taken(tmp_path)
    assert found[T2] == "sub-1_run-2_T2w" and journal.left_out[0]["reason"].endswith("is later")


def test_voxels_that_overrule_a_name_are_flagged(put, tmp_path):
    put("t2", FLAIR), put("a", T1C)
    found, journal = taken(tmp_path)
    assert found[FLAIR] == "t2" and {flag["code"] for flag in journal.flags} == {
        "sequence_in_doubt"
    }


def test_a_given_file_wins_and_the_rest_are_still_found(put, tmp_path):
    put("a", T1), put("b", FLAIR)
    found, _ = taken(tmp_path, named={T1C: SourceFile.at(tmp_path / "a.nii.gz")})
    assert found == {T1C: "a", FLAIR: "b"}


def test_a_tools_copies_give_way(put, tmp_path):
    for sequence in (T1C, FLAIR):
        for name in ("{}", "{}_bet", "HD-GLIO/registered/{}_r2s"):
            put(name.format(sequence), sequence)
    assert preview(Job(source_files(tmp_path))) == {T1C: "t1c.nii.gz", FLAIR: "flair.nii.gz"}


@pytest.mark.parametrize(
    "names",
    [
        "A_t2 A_flair B_t2 B_flair",
        "a b c d",
        "smith/a smith/b jones/a jones/b",
        "t2_20230105 flair_20230105 t2_20240601 flair_20240601",
        "p1_ax_T2_tse p1_FLAIR p2_ax_T2_tse",
        "FLAIR/p1 - FLAIR/p2",
    ],
)
def test_the_better_is_never_chosen_between_studies(put, tmp_path, names):
    for name, sequence in zip(names.split(), (T2, FLAIR, T2, FLAIR), strict=False):
        put(name, FLAIR if "FLAIR" in name else sequence) if name != "-" else None
    with pytest.raises(InvalidInput, match=r"\.nii\.gz and .*different (cases|studies)"):
        taken(tmp_path)


def test_nnunets_channels_follow_the_dataset_json(put, tmp_path):
    put("c_0000", FLAIR), put("c_0001", T2), put("c_0002", T1C)
    names = {"channel_names": {"0": "Flair", "1": "ADC", "2": "T1ce"}}
    (tmp_path / "dataset.json").write_text(json.dumps(names))
    found, journal = taken(tmp_path)
    assert (found, journal.flags) == ({T1C: "c_0002", FLAIR: "c_0000"}, [])
