from dataclasses import replace

import pytest

from gliomaseg.core.image import Image
from gliomaseg.core.phantom import make_phantom
from tests.cohorts import two_sequences
from tests.load import PeakMemory, all_at_once
from tests.small_model import small_service

pytestmark = pytest.mark.slow

CALLERS = 32


def test_32_callers_each_get_their_own_mask_within_3_gb(tmp_path):
    places = [(32, 14, 12), (-32, 14, 12), (28, -36, 4), (-28, -36, 4)]
    phantoms = [two_sequences(make_phantom(spacing=2, tumour_at=place)) for place in places]
    truths = []
    for caller in range(CALLERS):
        phantom = phantoms[caller % len(places)]
        affine = phantom.truth.grid.affine.copy()
        affine[0, 3] += caller  # so that no two studies are the same
        images = {s: Image.from_affine(image.array, affine) for s, image in phantom.images.items()}
        replace(phantom, images=images).save(tmp_path / str(caller))
        truths.append((phantom.truth.labels.array > 0, affine))

    with small_service(workers=2) as service, PeakMemory(service) as memory:
        results = all_at_once(service, [tmp_path / str(caller) for caller in range(CALLERS)])
        assert [line["outcome"] for line in service.events("call")] == ["OK"] * CALLERS
    assert 0 < memory.peak <= 3e9
    for result, (true, affine) in zip(results, truths, strict=True):
        found, found_affine = result.array("whole_tumour")
        assert found_affine == pytest.approx(affine)
        assert 2 * (found & true).sum() / (found.sum() + true.sum()) > 0.7
