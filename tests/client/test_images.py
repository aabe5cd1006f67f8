"""Images in memory, as in a notebook."""

import nibabel
import numpy as np
import pandas as pd
import pytest
import SimpleITK as sitk

from gliomaseg.client import Client, InvalidInput
from gliomaseg.core.image.itk import to_itk
from tests.cohorts import small_phantom
from tests.small_model import small_model, small_service

pytestmark = pytest.mark.slow


def test_each_kind_of_image_gives_what_its_file_gives_through_a_service(tmp_path):
    phantom = small_phantom()
    folder, (t1, _, t2, flair) = phantom.save(tmp_path), phantom.images.values()
    images = {
        "T1": nibabel.MGHImage(t1.array, t1.grid.affine),
        "t1c": nibabel.load(folder / "synthetic_t1c.nii.gz"),
        "t2": (t2.array.astype(np.int64), t2.grid.affine.tolist()),
        "flair": to_itk(flair),
    }
    with small_service() as service, Client(service.address) as client:
        result = client.segment(images, outputs=["overlay"])
        assert result.report["volumes_ml"] == client.segment(folder).report["volumes_ml"]
        for mask in (result.to_nibabel(), result.to_sitk()):
            assert client.measure(mask)["volumes_ml"] == result.report["volumes_ml"]
        whole, affine = result.array("whole_tumour")
        assert client.score((whole > 0, affine), result.to_nibabel())["whole_tumour"]["dice"] == 1
    np.testing.assert_array_equal(sitk.GetArrayFromImage(result.to_sitk()).T, result.array()[0])
    lesions = pd.DataFrame(result.tables["lesions"])
    assert lesions.loc[0, "side"] == "right" and lesions.loc[0, "enhancing_longest_mm"] > 10
    assert f"Whole tumour {result.report['volumes_ml']['whole_tumour']:.1f} ml" in repr(result)
    assert "data:image/png" in result._repr_html_()


@pytest.mark.parametrize(
    "given",
    [
        {"flair": np.ones((4, 4, 4))},
        {"study": np.ones((4, 4, 4, 4))},
        {"study": {"flair": np.ones((4, 4, 4))}},
        {"flair": nibabel.Nifti1Image(np.ones((4, 4, 4)), None)},
        {"flair": (np.ones((4, 4, 4)), np.eye(3))},
        {"study": {"flair": "a.nii", "seg": "b.nii"}},
    ],
)
def test_what_has_no_geometry_or_role_is_explained(given):
    with pytest.raises(InvalidInput, match=r"affine|Key a study"):
        Client.local(small_model()).segment(**given)
