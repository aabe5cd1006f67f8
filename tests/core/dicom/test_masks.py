"""Masks that come back as a DICOM SEG or RTSTRUCT."""

import tarfile
from dataclasses import replace

import highdicom
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gliomaseg.contract import InvalidInput, Job, Region, SourceFile
from gliomaseg.core.given_mask import read_mask
from gliomaseg.core.intake import take_in
from gliomaseg.core.journal import Journal
from gliomaseg.core.read import read_label_map
from gliomaseg.core.write.dicom import result_files
from gliomaseg.core.write.dicom.rtstruct import rtstruct_files
from tests.dicom_fixtures import PLANES, TUMOUR, source_files, tumour_findings, uid

WRITERS = {"seg": result_files, "rtstruct": rtstruct_files}


def written(findings, kind, folder):
    (path := folder / "mask").write_bytes(WRITERS[kind](findings)[f"dicom/{kind}.dcm"])
    return SourceFile.at(path)


def read_back(file, findings):
    return read_mask(file, Job(reference=file), findings.study, Journal())


@pytest.mark.parametrize("kind", WRITERS)
@pytest.mark.parametrize("plane", PLANES)
def test_our_own_come_back_voxel_for_voxel(tmp_path, kind, plane):
    findings = tumour_findings(tmp_path / "in", plane=plane)
    mask = read_back(written(findings, kind, tmp_path), findings)
    np.testing.assert_array_equal(mask.labels.array, TUMOUR)
    assert mask.regions == tuple(Region)


@given(st.integers(0, 10**6))
def test_contours_of_any_shape_fill_back(tmp_path_factory, seed):
    folder, labels = tmp_path_factory.mktemp("any"), np.zeros_like(TUMOUR)
    labels[:9, :8, 2:4] = np.random.default_rng(seed).integers(0, 4, (9, 8, 2))
    findings = tumour_findings(folder / "in", labels=labels)
    mask = read_back(written(findings, "rtstruct", folder), findings)
    np.testing.assert_array_equal(mask.labels.array, labels)


def test_a_cavity_is_a_segment_of_its_own(tmp_path):
    findings = tumour_findings(tmp_path / "in", labels=TUMOUR * (TUMOUR != 1))
    findings = replace(findings, segmentation=replace(findings.segmentation, cavity=TUMOUR == 1))
    file = written(findings, "seg", tmp_path)
    assert highdicom.seg.segread(file.path).SegmentSequence[3].SegmentLabel == "Resection cavity"
    np.testing.assert_array_equal(read_back(file, findings).cavity, TUMOUR == 1)


@pytest.mark.parametrize("kind", WRITERS)
def test_one_of_another_study_is_refused(tmp_path, kind):
    ours = tumour_findings(tmp_path / "a")
    other = tumour_findings(tmp_path / "b", number=7, FrameOfReferenceUID=uid("other"))
    with pytest.raises(InvalidInput, match="another frame of reference"):
        read_back(written(other, kind, tmp_path), ours)


def test_contours_need_the_slices_that_they_lie_on(tmp_path):
    file = written(tumour_findings(tmp_path / "in"), "rtstruct", tmp_path)
    with pytest.raises(InvalidInput, match="do not lie on the slices"):
        read_label_map(file)


@pytest.mark.parametrize("kind", WRITERS)
def test_a_damaged_one_is_refused_or_read(tmp_path, kind):
    findings = tumour_findings(tmp_path / "in")
    file, random, refused = written(findings, kind, tmp_path), np.random.default_rng(0), 0
    whole = np.frombuffer(file.path.read_bytes(), np.uint8)
    for _ in range(25):
        damaged = whole.copy()
        damaged[random.integers(132, len(whole), 4)] = random.integers(0, 256, 4)
        file.path.write_bytes(damaged[: random.choice([len(whole), len(whole) // 2])].tobytes())
        try:
            read_back(file, findings)
        except InvalidInput:
            refused += 1
    assert refused > 5


def test_an_image_is_no_mask(tmp_path):
    findings = tumour_findings(tmp_path)
    with pytest.raises(InvalidInput, match="neither a SEG nor an RTSTRUCT"):
        read_back(source_files(tmp_path)[0], findings)


def test_a_collections_own_seg_is_an_outline(shared_data, tmp_path):
    with tarfile.open(shared_data / "ReMIND-022.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    file = SourceFile.at(next(tmp_path.rglob("*segmentation.dcm")))
    job = Job(source_files(tmp_path), reference=file)
    mask = read_mask(file, job, take_in(job, Journal()), Journal())
    assert mask.regions == (Region.WHOLE_TUMOUR,)
    millilitres = np.count_nonzero(mask.labels.array) * mask.grid.voxel_mm3 / 1000
    assert millilitres == pytest.approx(0.76, abs=0.03)
