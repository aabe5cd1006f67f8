import io
import subprocess
from dataclasses import replace

import numpy as np
import pydicom
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.path import Path as Outline
from nibabel.affines import apply_affine

from gliomaseg.contract import InvalidInput, Region, SourceFile
from gliomaseg.core.read import read_image
from gliomaseg.core.write.dicom.outlines import outlines
from gliomaseg.core.write.dicom.rtstruct import rtstruct_files
from tests.dicom_fixtures import PLANES, TUMOUR, assert_same_image, tumour_findings
from tests.programs import require


def filled(polygon, shape):
    centres = np.indices(shape).reshape(2, -1).T
    return Outline(polygon).contains_points(centres).reshape(shape)


@given(st.integers(0, 10**6), st.floats(0.3, 0.95))
def test_polygons_cover_each_pixel_of_any_section_once(seed, density):
    section = np.random.default_rng(seed).random((17, 12)) < density
    covered = sum(filled(polygon, section.shape).astype(int) for polygon in outlines(section))
    np.testing.assert_array_equal(covered, section)


def test_a_ring_is_one_polygon_and_an_island_in_it_another():
    section = np.pad(np.pad([[True]], 1), 1, constant_values=True)
    assert sorted(filled(polygon, (5, 5)).sum() for polygon in outlines(section)) == [1, 16]


@pytest.mark.parametrize(("plane", "enhanced"), [*((p, False) for p in PLANES), ("oblique", True)])
def test_matplotlib_fills_the_contours_back_into_the_mask(tmp_path, plane, enhanced):
    findings = tumour_findings(tmp_path, plane=plane, enhanced=enhanced)
    dataset = pydicom.dcmread(io.BytesIO(rtstruct_files(findings)["dicom/rtstruct.dcm"]))
    to_voxels = np.linalg.inv(np.diag([-1, -1, 1, 1]) @ findings.segmentation.grid.affine)
    sources = {d.SOPInstanceUID: d for d in map(pydicom.dcmread, tmp_path.iterdir())}
    scan = findings.study.aligned(findings.study.anchor)
    for roi, region in zip(dataset.ROIContourSequence, Region, strict=True):
        mask = np.zeros(TUMOUR.shape, bool)
        for contour in roi.ContourSequence:
            points = apply_affine(to_voxels, np.reshape(contour.ContourData, (-1, 3)))
            index = round(points[0, 2])
            np.testing.assert_allclose(points[:, 2], index, atol=1e-3)
            mask[:, :, index] |= filled(points[:, :2], TUMOUR.shape[:2])
            reference = contour.ContourImageSequence[0]
            pixels = sources[reference.ReferencedSOPInstanceUID].pixel_array
            pixels = pixels[reference.ReferencedFrameNumber - 1] if enhanced else pixels
            np.testing.assert_array_equal(pixels.T, scan.array[:, :, index])
        np.testing.assert_array_equal(mask, findings.segmentation.mask(region))


def test_plastimatch_rasterises_the_contours_with_their_holes(tmp_path):
    findings = tumour_findings(tmp_path / "in")
    (tmp_path / "rs.dcm").write_bytes(rtstruct_files(findings)["dicom/rtstruct.dcm"])
    command = [require("plastimatch"), "convert", "--input", "rs.dcm", "--referenced-ct", "in"]
    command += ["--output-prefix", "out", "--prefix-format", "nii.gz"]
    subprocess.run(command, check=True, capture_output=True, cwd=tmp_path)
    for region in Region:
        found = read_image(SourceFile.at(tmp_path / "out" / f"{region.display_name}.nii.gz"))
        expected = replace(findings.segmentation.labels, array=findings.segmentation.mask(region))
        assert_same_image(found, expected)


def test_a_study_that_is_not_dicom_is_refused(tmp_path):
    findings = tumour_findings(tmp_path)
    scans = {
        sequence: replace(scan, source="t1c.nii.gz", series=None)
        for sequence, scan in findings.study.scans.items()
    }
    with pytest.raises(InvalidInput, match=r"t1c\.nii\.gz is not DICOM"):
        rtstruct_files(replace(findings, study=replace(findings.study, scans=scans)))
