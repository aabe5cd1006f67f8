import io
import tarfile

import highdicom
import numpy as np
import pytest

from gliomaseg.contract import Job
from gliomaseg.core.image import Image, resample
from tests.dicom_fixtures import source_files
from tests.reports import segmented

pytestmark = pytest.mark.slow


def first_segment(source):
    volume = highdicom.seg.segread(source).get_volume()
    affine = np.diag([-1, -1, 1, 1]) @ volume.affine
    return Image.from_affine(volume.array[..., 0].astype(np.uint8), affine)


def test_our_seg_covers_the_collections_own_outline(pipeline, shared_data, tmp_path):
    with tarfile.open(shared_data / "ReMIND-022.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    outcome = segmented(pipeline, Job(source_files(tmp_path)))
    assert outcome.report["had_skull"]
    files = outcome.files
    outline = first_segment(tmp_path / "ReMIND-022/Tumor_segmentation.dcm")
    ours = resample(first_segment(io.BytesIO(files["dicom/seg.dcm"])), outline.grid, nearest=True)
    share = ours.array[outline.array > 0].mean()
    print(f"{share:.1%} of the collection's outline lies inside the whole tumour")
    assert share > 0.8
