"""Other people's radiomics pipelines take our masks and images as they are."""

import os
from importlib.util import find_spec

import nibabel
import numpy as np
import pytest
import SimpleITK as sitk
from nibabel.eulerangles import euler2mat

from gliomaseg.contract import Job, Output
from gliomaseg.core.image import Image
from gliomaseg.core.image.itk import to_itk
from tests.cohorts import small_phantom
from tests.dicom_fixtures import source_files, write_study

TOLERANCE = 1e-6  # pyradiomics' default
OBLIQUE = nibabel.affines.from_matvec(euler2mat(0.21, -0.13, 0.3), [103.37, -91.113, 17.7])


def write_input(kind, folder):
    """Gives the T1c's own file, if the masks should fit it."""
    images = {
        name: Image.from_affine(image.array, OBLIQUE @ image.grid.affine)
        for name, image in small_phantom().images.items()
    }
    if kind == "dicom":
        write_study(images, folder)
        return None
    folder.mkdir()
    for name, image in images.items():
        if kind == "nrrd":
            sitk.WriteImage(to_itk(image), folder / f"{name}.{kind}")
            continue
        nifti = nibabel.Nifti1Image(image.array, None)
        nifti.set_sform(image.grid.affine, 0 if kind == "qform only" else "aligned")
        nifti.set_qform(np.diag([-2, -2, 2, 1]) if kind == "forms differ" else image.grid.affine, 1)
        nifti.to_filename(folder / f"{name}.nii")
    # NRRD and MHA keep more digits than a NIfTI header can, so for them it is `images/` that fits.
    return next(folder.glob("t1c.nii"), None)


@pytest.fixture(scope="module", params=["oblique", "qform only", "forms differ", "nrrd", "dicom"])
def segmented(request, small_pipeline, tmp_path_factory):
    """The output folder, and every image that should fit its masks."""
    out = tmp_path_factory.mktemp("outside")
    t1c = write_input(request.param, out / "study")
    job = Job(source_files(out / "study"), outputs=frozenset({Output.IMAGES}))
    for name, content in small_pipeline.segment(job).items():
        (out / name).parent.mkdir(exist_ok=True)
        (out / name).write_bytes(content)
    return out, [*(out / "images").iterdir(), *filter(None, [t1c])]


def test_simpleitk_reads_the_same_geometry(segmented):
    out, images = segmented
    for mask in map(sitk.ReadImage, (out / "segmentation.nii.gz", out / "whole_tumour.nii.gz")):
        for image in map(sitk.ReadImage, images):
            assert image.GetSize() == mask.GetSize()
            for read in (sitk.Image.GetOrigin, sitk.Image.GetSpacing, sitk.Image.GetDirection):
                assert read(image) == pytest.approx(read(mask), rel=0, abs=TOLERANCE)


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_pyradiomics_accepts_them_uncorrected(segmented):
    if not find_spec("radiomics"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("pyradiomics is not installed")
    from radiomics.featureextractor import RadiomicsFeatureExtractor

    out, images = segmented
    extractor = RadiomicsFeatureExtractor(additionalInfo=False, correctMask=False)
    extractor.disableAllFeatures()
    extractor.enableFeaturesByName(firstorder=["Mean"])
    mask = nibabel.load(out / "whole_tumour.nii.gz").get_fdata() > 0
    for image in images:
        found = extractor.execute(str(image), str(out / "whole_tumour.nii.gz"))
        expected = sitk.GetArrayFromImage(sitk.ReadImage(image)).T[mask].mean()
        assert found["original_firstorder_Mean"] == pytest.approx(expected)
