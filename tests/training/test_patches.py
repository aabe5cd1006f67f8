import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from gliomaseg.training.augment import augmentations
from gliomaseg.training.config import Augmentation
from gliomaseg.training.loss import RegionLoss
from gliomaseg.training.patches import CutPatch

seeds = st.integers(0, 2**31)
CHANCES = [name for name, field in Augmentation.model_fields.items() if "Le(le=1)" in str(field)]
CHANCES = [name for name in CHANCES if not name.endswith("_spread")]
NOTHING = dict.fromkeys(CHANCES, 0) | {"near_tumour": 1}


def case():
    """Every channel is brighter the deeper a voxel lies in an off-centre tumour."""
    depth = torch.zeros(40, 50, 45, dtype=torch.uint8)
    depth[8:28, 22:46, 5:27] = 1
    depth[11:25, 25:43, 8:24] = 2
    depth[14:22, 29:39, 11:21] = 3
    channels = (depth + 1.0).expand(4, -1, -1, -1).half()
    present = torch.ones(4, dtype=torch.bool)
    return {"channels": channels, "depth": depth, "centres": depth.nonzero(), "present": present}


def cut(seed, **settings):
    return CutPatch(32, Augmentation(**NOTHING | settings)).set_random_state(seed)(case())


@given(seeds)
def test_labels_move_with_the_image(seed):
    patch = cut(seed, flip=0.5, rotation=1, zoom=1, elastic=1)
    seen, labelled = (patch.channels[0] - 1).round().clamp(min=0), patch.regions.sum(dim=0)
    assert labelled.any()
    assert (seen != labelled).sum() < 0.02 * (labelled > 0).sum()


@given(seeds)
def test_plain_crops_equal_interpolated_ones(seed):
    plain, turned = cut(seed, flip=0.5), cut(seed, flip=0.5, rotation=1, rotation_degrees=1e-5)
    torch.testing.assert_close(plain.channels, turned.channels, atol=2e-3, rtol=0)
    assert torch.equal(plain.regions, turned.regions)


@pytest.mark.parametrize(
    "name", sorted(set(CHANCES) - {"near_tumour", "flip", "rotation", "zoom", "elastic"})
)
def test_each_change_acts_and_keeps_regions_nested(name):
    patch, settings = cut(1), Augmentation(**NOTHING | {name: 1})
    patch.channels[1] *= 2
    before = patch.channels.clone()
    augment = augmentations(settings, lambda: cut(2))
    augment.set_random_state(3)
    for _ in range(4):  # a single draw may change nothing
        augment(patch)
    assert patch.channels.isfinite().all() and not torch.allclose(patch.channels, before)
    assert (patch.regions[:-1] >= patch.regions[1:]).all()
    assert patch.channels.any(dim=(1, 2, 3)).tolist() == patch.present
    assert patch.present[2] or patch.present[3]
    if name != "misalignment":
        assert not patch.channels[before == 0].any()


def test_an_unassessable_region_teaches_nothing():
    logits = torch.zeros(1, 24, 4, 4, 4, requires_grad=True)
    regions = torch.from_numpy(np.random.default_rng(0).random((1, 3, 8, 8, 8)) < 0.3)
    RegionLoss()(logits, regions, torch.tensor([True, True, False]).view(1, 3, 1, 1, 1)).backward()
    assert logits.grad[:, :16].all() and not logits.grad[:, 16:].any()
