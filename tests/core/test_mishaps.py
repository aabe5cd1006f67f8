"""Real cases through what goes wrong on the way from a scanner. None may end silently wrong."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

import nibabel as nib
import numpy as np
import pytest
import SimpleITK as sitk

from gliomaseg.contract import InvalidInput, Job, MriSequence
from gliomaseg.core.cases import find_cases
from gliomaseg.core.image import RAS, Image
from gliomaseg.core.image.itk import to_itk
from gliomaseg.core.journal import Journal
from tests.dicom_fixtures import source_files, write_study

T1, T1C, T2, FLAIR = MriSequence
# The last is for under 300 ml of brain, whose message asks about coverage.
CUT = {"tumour_at_edge", "tumour_outside_grid", "partial_coverage", "not_brain_mri"}


@dataclass
class Subject:
    images: dict  # in RAS order
    centre: np.ndarray  # of the tumour, as an index
    report: dict
    other: dict  # another patient's images
    folder: Path
    random: np.random.Generator

    def save(self, images=None, names=None, edit=lambda nifti: None):
        for sequence, image in (images or self.images).items():
            path = self.folder / (names or {}).get(sequence, f"{sequence}.nii")
            path.parent.mkdir(exist_ok=True)
            nifti = nib.Nifti1Image(image.array, image.grid.affine)
            nifti.set_qform(image.grid.affine, 1)
            edit(nifti)
            nifti.to_filename(path)

    def near_centre(self, axis):
        return int(self.centre[axis]) + int(self.random.integers(-4, 5))


def cut(axis, side, subject, sequences=tuple(MriSequence), blank=False):
    kept, at = [slice(0, size) for size in subject.images[T2].grid.shape], subject.near_centre(axis)
    kept[axis] = slice(at, kept[axis].stop) if side else slice(0, at)
    shown = np.zeros(subject.images[T2].grid.shape, bool)
    shown[tuple(kept)] = True
    changed = {
        s: Image(image.array * shown, image.grid) if blank else image.crop(tuple(kept))
        for s, image in subject.images.items()
        if s in sequences
    }
    subject.save(subject.images | changed)


def blank_slices(subject):
    lost = np.abs(np.arange(subject.images[T2].grid.shape[2]) - subject.near_centre(2)) < 6
    subject.save({s: Image(i.array * ~lost, i.grid) for s, i in subject.images.items()})


def as_dicom(subject, **headers):
    write_study({T1C: subject.images[T1C]}, subject.folder, SeriesDate="20240102")
    write_study({FLAIR: subject.images[FLAIR]}, subject.folder, **headers)
    write_study({s: subject.images[s] for s in (T1, T2)}, subject.folder)


def lost_files(subject, to_the_end):
    as_dicom(subject)
    at = subject.near_centre(2)
    for path in sorted((subject.folder / "SE2").iterdir())[at : None if to_the_end else at + 3]:
        path.unlink()


def template_sform(subject):
    subject.save(edit=lambda n: n.set_sform(np.diag([1.1, 1.12, 1.1, 1]) @ n.affine, 4))


def wrong_qform(subject):
    subject.save(edit=lambda n: n.set_sform(n.affine @ np.diag([1.2, 1.2, 1, 1]), 1))


def in_metres(subject):
    metres = np.diag([1e-3, 1e-3, 1e-3, 1])
    images = {
        s: Image.from_affine(i.array, metres @ i.grid.affine) for s, i in subject.images.items()
    }
    subject.save(images, edit=lambda nifti: nifti.header.set_xyzt_units("meter"))


def bare_arrays(subject):
    lps = np.diag([-1, -1, 1, 1])
    subject.save(
        {s: Image.from_affine(i.oriented_like(lps).array, RAS) for s, i in subject.images.items()}
    )


def nrrd_without_anatomy(subject):
    for sequence, image in subject.images.items():
        sitk.WriteImage(to_itk(image), path := subject.folder / f"{sequence}.nrrd")
        path.write_bytes(path.read_bytes().replace(b"left-posterior-superior", b"3D-right-handed"))


def far_away(subject):
    affine = subject.images[T2].grid.affine.copy()
    affine[1, 3] = 1e38
    subject.save(subject.images | {T2: Image.from_affine(subject.images[T2].array, affine)})


# Each mishap, with the codes that would name its true cause.
MISHAPS = {
    **{
        f"all cut on side {side} of axis {axis}": (partial(cut, axis, side), CUT)
        for axis in range(3)
        for side in (0, 1)
    },
    "all blanked above": (partial(cut, 2, 0, blank=True), CUT),
    "T1c ends early": (partial(cut, 2, 0, sequences=[T1C]), CUT),
    "FLAIR ends early": (partial(cut, 2, 0, sequences=[FLAIR]), CUT),
    "blank slices": (blank_slices, {"missing_slices"}),
    "files lost inside": (partial(lost_files, to_the_end=False), {"bad_geometry"}),
    "files lost at the end": (partial(lost_files, to_the_end=True), CUT),
    "template sform": (template_sform, set()),
    "metres": (in_metres, set()),
    "forms that disagree": (wrong_qform, {"scale_in_doubt"}),
    "far from the origin": (far_away, {"bad_geometry"}),
    "T1 as the only T1c": (
        lambda s: s.save({T1C: s.images[T1], T2: s.images[T2], FLAIR: s.images[FLAIR]}),
        {"sequence_in_doubt", "wrong_sequence"},
    ),
}
# These must be named even if the volumes happen to be right.
ALWAYS_NAMED = {
    "bare arrays": (bare_arrays, {"orientation_in_doubt"}),
    "NRRD without anatomy": (nrrd_without_anatomy, {"bad_geometry"}),
    "another patient's FLAIR": (
        lambda s: s.save(s.images | {FLAIR: s.other[FLAIR]}),
        {"sequence_left_out", "weak_alignment"},
    ),
    "dated names": (
        lambda s: s.save(names={T1C: "t1c_2023-01-05.nii", FLAIR: "flair_2024-06-01.nii"}),
        {"ambiguous_study"},
    ),
    "pre and post folders": (
        lambda s: s.save(names={T1C: "pre/t1c.nii", FLAIR: "post/flair.nii"}),
        {"ambiguous_study"},
    ),
    "series of two dates": (partial(as_dicom, SeriesDate="20240601"), {"mixed_visits"}),
    "series of two patients": (partial(as_dicom, PatientID="OTHER"), {"ambiguous_study"}),
}


def clean_subject(pipeline, case):
    findings = pipeline.examine(Job(case.files), Journal())
    images = {s: scan.image.oriented_like(RAS) for s, scan in findings.study.scans.items()}
    centre = np.argwhere(findings.segmentation.labels.oriented_like(RAS).array).mean(axis=0)
    return images, centre, findings.report


def outcome(pipeline, subject):
    """Whether the volumes are within 10% of the clean run's, and the codes that were given."""
    try:
        report = pipeline.examine(Job(source_files(subject.folder)), Journal()).report
    except InvalidInput as error:
        return False, {error.code}
    expected = pytest.approx(subject.report["volumes_ml"], rel=0.1, abs=0.1)
    return report["volumes_ml"] == expected, {flag["code"] for flag in report["flags"]}


@pytest.fixture(scope="module")
def clean(pipeline, shared_data):
    return [clean_subject(pipeline, case) for case in find_cases(shared_data / "original")]


def test_the_clean_cases_have_no_flag_about_their_scans(clean):
    assert {flag["code"] for *_, report in clean for flag in report["flags"]} <= {"low_confidence"}


@pytest.mark.parametrize("name", [*MISHAPS, *ALWAYS_NAMED])
def test_a_mishap_changes_nothing_or_is_named(pipeline, clean, tmp_path, name):
    index = [*MISHAPS, *ALWAYS_NAMED].index(name) % len(clean)
    mishap, causes = (MISHAPS | ALWAYS_NAMED)[name]
    random = np.random.default_rng([index, *name.encode()])
    subject = Subject(*clean[index], clean[1 - index][0], tmp_path, random)
    mishap(subject)
    is_right, codes = outcome(pipeline, subject)
    assert codes & causes or (is_right and name in MISHAPS)
