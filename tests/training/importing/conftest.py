import numpy as np
import pytest
import torch

from gliomaseg.core.phantom import make_phantom
from tests.training.importing.foreign import save_study


@pytest.fixture(scope="session")
def coarse():
    return make_phantom(seed=1, spacing=2)


@pytest.fixture(scope="session")
def stored(coarse, tmp_path_factory):
    """The phantom in the order of the models' training files, and in another."""
    root = tmp_path_factory.mktemp("stored")
    return [save_study(coarse, root / axes, axes) for axes in ("LPS", "ASL")]


@pytest.fixture(scope="session")
def batches():
    """Normalised patches of another phantom, with its labels. The sequences are in our order."""
    phantom, random = make_phantom(spacing=2), np.random.default_rng(0)
    scans = [image.array for image in phantom.images.values()]
    channels = [(a - a[a > 0].mean()) / a[a > 0].std() * (a > 0) for a in scans]
    both = torch.tensor(np.stack([*channels, phantom.truth.labels.array]), dtype=torch.float32)

    def patch(low, high):
        return both[:, *(slice(n, n + 24) for n in random.integers(low, high))]

    pairs = [
        torch.stack([patch((38, 36, 24), (54, 52, 40)), patch(0, (60, 76, 51))]) for _ in range(70)
    ]
    return [(pair[:, :4], pair[:, 4:]) for pair in pairs]
