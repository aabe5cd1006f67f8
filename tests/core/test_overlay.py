import io

import numpy as np
import pytest
from nibabel.affines import from_matvec
from PIL import Image as Picture
from scipy import ndimage
from scipy.spatial.transform import Rotation

from gliomaseg.contract import MriSequence, Region
from gliomaseg.core.image import Grid, Image, Segmentation, resample
from gliomaseg.core.write.key_images import SIZE
from gliomaseg.core.write.overlay import overlay_files
from tests.reports import findings_of

OBLIQUE = Rotation.from_euler("xyz", (20, 8, -10), degrees=True).as_matrix()
AXES = {
    "RAS": np.diag([2, 2, 2]),
    "LPS, thick": np.diag([-1.5, -1.5, 6]),
    "sagittal, thick": np.array([[0, 0, -5], [-2, 0, 0], [0, -2, 0]]),
    "oblique": OBLIQUE @ np.diag([-2, 2, 3]),
}


@pytest.mark.parametrize("name", AXES)
def test_outlines_lie_on_the_tumour_in_radiological_convention(phantom, name):
    shape = np.rint(200 / np.linalg.norm(AXES[name], axis=0)).astype(int)
    grid = Grid(tuple(shape.tolist()), from_matvec(1.0 * AXES[name], -AXES[name] @ shape / 2))
    labels = resample(phantom.truth.labels, grid, nearest=True)
    # The scan keeps a grid of its own, as a registered one does.
    scan = phantom.images[MriSequence.FLAIR]
    findings = findings_of({MriSequence.FLAIR: scan}, Segmentation(labels, tuple(Region)[:2]))
    pictures = findings.key_images
    assert len(pictures) == 4
    for pixels in map(np.asarray, pictures):
        outline = (pixels == Region.WHOLE_TUMOUR.colour).all(axis=2)
        bright = ndimage.binary_opening(pixels.min(axis=2) > 200, iterations=2)
        extents = [np.percentile(np.argwhere(m), (0, 100), axis=0) for m in (outline, bright)]
        np.testing.assert_allclose(*extents, atol=14)
        # The tumour is right, anterior and superior, so it shows up and to the left in each plane.
        assert (np.argwhere(outline).mean(axis=0) < SIZE / 2).all()


def test_without_a_tumour_the_brain_shows(phantom):
    empty = Segmentation(Image(np.zeros_like(phantom.truth.labels.array), phantom.truth.grid))
    content = overlay_files(findings_of(phantom.images, empty))["overlay.png"]
    pixels = np.asarray(Picture.open(io.BytesIO(content)))[: 2 * SIZE]
    assert (np.ptp(pixels, axis=2) == 0).all()
    assert (pixels > 40).mean() > 0.2
