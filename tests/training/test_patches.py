from copy import deepcopy
from dataclasses import replace
from types import SimpleNamespace
from typing import get_type_hints

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from gliomaseg.core.model.description import Probability
from gliomaseg.training.augment import CutPatch, augmentations
from gliomaseg.training.augment.acquisition import HalfScale
from gliomaseg.training.config import Augmentation, Config
from gliomaseg.training.fit.batches import Batches
from gliomaseg.training.fit.loss import RegionLoss
from gliomaseg.training.labelling import Labelling

seeds = st.integers(0, 2**31)
TYPES = get_type_hints(Augmentation, include_extras=True)
CHANCES = [name for name in Augmentation.model_fields if TYPES[name] == Probability]
NOTHING = dict.fromkeys(CHANCES, 0) | {"near_tumour": 1}
SPATIAL = {"near_tumour", "flip", "rotation", "zoom", "elastic"}
TESTED_APART = {"paste_core_alone", "paste_shrunken", "paste_lesions", "wide_ventricles"}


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


@given(seeds)
def test_what_the_label_leaves_open_moves_with_the_image(seed):
    outlined = case() | {"depth": (case()["depth"] > 1).byte()}
    outlined["most_depth"] = 3 * (case()["depth"] > 0).byte()
    settings = Augmentation(**NOTHING | {"flip": 0.5, "rotation": 1})
    patch, full = (CutPatch(32, settings).set_random_state(seed)(c) for c in (outlined, case()))
    assert torch.equal(patch.regions[0], full.regions[1]) and not patch.regions[1:].any()
    assert torch.equal(patch.unknown[0], full.regions[0] & ~full.regions[1])
    assert torch.equal(patch.unknown[2], full.regions[0]) and not full.unknown.any()


@given(seeds)
def test_at_half_scale_no_tumour_is_lost(seed):
    patch = cut(seed, flip=0.5)
    halved = HalfScale(1, Augmentation())(deepcopy(patch))
    assert halved.channels.shape == patch.channels.shape
    torch.testing.assert_close(halved.channels.mean(), patch.channels.mean())
    assert halved.regions[:, :16, :16, :16][:, *(patch.regions[2].nonzero().T // 2)].all()
    assert not halved.regions[0][halved.channels[0] == 0].any()
    assert halved.regions[0][halved.channels[0] > 1].all()


def donors(patch):
    return SimpleNamespace(with_tumour=lambda host, zoom: patch, tumour_free=lambda host: patch)


def brain(channels, regions):
    return replace(cut(0), channels=channels, regions=regions, unknown=torch.zeros_like(regions))


def augmented(seed, patch, donor=None, **settings):
    augment = augmentations(Augmentation(**NOTHING | settings), donors(donor))
    return augment.set_random_state(seed)(deepcopy(patch))


@pytest.mark.parametrize("name", sorted(set(CHANCES) - SPATIAL - TESTED_APART))
def test_each_change_acts_and_keeps_regions_nested(name):
    patch, settings = cut(1), Augmentation(**NOTHING | {name: 1})
    patch.channels[1] *= 2
    before = patch.channels.clone()
    augment = augmentations(settings, donors(cut(2)))
    augment.set_random_state(3)
    for _ in range(4):  # a single draw may change nothing
        augment(patch)
    assert patch.channels.isfinite().all() and not torch.allclose(patch.channels, before)
    assert (patch.regions[:-1] >= patch.regions[1:]).all()
    assert patch.channels.any(dim=(1, 2, 3)).tolist() == patch.present
    assert patch.present[2] or patch.present[3]
    if name != "misalignment":
        assert not patch.channels[before == 0].any()


@given(seeds)
def test_a_cyst_stays_core_and_does_not_enhance(seed):
    before = cut(seed)
    after = augmented(seed, before, cyst=1)
    assert torch.equal(after.regions[:2], before.regions[:2])
    assert torch.equal(
        after.channels[:, ~before.regions[1]], before.channels[:, ~before.regions[1]]
    )
    dark_on_t1c = after.channels[1] < 0
    assert not after.regions[2][dark_on_t1c].any()


@given(seeds, st.sampled_from(["bleeding", "tumour_contrast"]))
def test_blood_and_contrast_leave_the_labels_and_a_missing_sequence_alone(seed, name):
    before = cut(seed)
    before.channels[0], before.present[0] = 0, False
    after = augmented(seed, before, **{name: 1})
    assert torch.equal(after.regions, before.regions) and not after.channels[0].any()


@given(seeds)
def test_ventricles_widen_up_to_the_tumour_and_surface_fluid_does_not(seed):
    channels, regions = torch.full((4, 64, 64, 64), 0.1), torch.zeros(3, 64, 64, 64, dtype=bool)
    water = torch.tensor([-2.0, -2, 3, -2]).view(4, 1, 1, 1)
    channels[:, :8], channels[:, 8:12], channels[:, 44:56, 20:44, 24:36] = 0, water, water
    regions[0, 40:60, 20:44, 36:50] = True
    before = brain(channels, regions)
    after = augmented(seed, before, wide_ventricles=1)
    assert (after.channels[2, 24:] > 2).sum() > 1.2 * (channels[2, 24:] > 2).sum()
    assert torch.equal(after.channels[:, :20], channels[:, :20])
    assert torch.equal(after.channels[:, regions[0]], channels[:, regions[0]])
    assert torch.equal(after.regions, regions)


def test_a_patch_without_ventricles_gets_none():
    assert torch.equal(augmented(0, cut(1), wide_ventricles=1).channels, cut(1).channels)


@pytest.mark.parametrize("alone", [0, 1])
def test_a_pasted_core_leaves_its_far_oedema_behind(alone):
    donor, healthy = cut(1), cut(1)
    donor.channels[:], healthy.channels[:] = 2, 1  # brain throughout
    donor.regions[0], donor.regions[1:], healthy.regions[:] = True, False, False
    donor.regions[1, :6, :6, :6] = True
    pasted = augmented(0, healthy, donor, paste_tumour=1, paste_core_alone=alone)
    assert torch.equal(pasted.regions[1], donor.regions[1])
    assert pasted.regions[0, 16:].any() != bool(alone)


@given(seeds)
def test_pasted_lesions_are_background_and_keep_clear_of_the_tumour(seed):
    host, donor = (
        brain(torch.full((4, 64, 64, 64), 0.1), torch.zeros(3, 64, 64, 64, dtype=bool))
        for _ in range(2)
    )
    host.regions[0, 44:60, 20:44, 20:44] = True
    donor.channels[3, 8:16, 28:36, 28:36] = donor.channels[3, 40:50, 28:36, 28:36] = 3
    after = augmented(seed, host, donor, paste_lesions=1)
    t1, _, t2, flair = after.channels[:, 12, 32, 32]
    assert flair > 1.5 and t2 > 0.8 and t1 <= 0.1
    assert torch.equal(after.channels[:, 24:], host.channels[:, 24:])
    assert torch.equal(after.regions, host.regions) and not after.unknown.any()


class Cases(list):
    def __init__(self, cases, labellings=None):
        super().__init__(cases)
        self.labellings = labellings or [Labelling()] * len(cases)


def batches(cases, batch_size, **settings):
    augmentation = Augmentation(**NOTHING | settings)
    config = Config(patch_size=32, batch_size=batch_size, augmentation=augmentation)
    return Batches(cases, config, torch.device("cpu"), rank=0)


def test_a_case_is_drawn_by_its_weight_and_teaches_only_what_is_known():
    outlined = case() | {"depth": case()["depth"].clamp(max=1)}
    outlined["most_depth"] = 3 * outlined["depth"]
    cases = Cases([case(), outlined], [Labelling(), Labelling(weight=0.25)])
    batch = batches(cases, 200, favour_small=0)[0]
    partial = ~batch.known.flatten(1).all(dim=1)
    assert partial.float().mean() == pytest.approx(0.2, abs=0.07)
    assert batch.known[:, 0].all()
    assert torch.equal(batch.known[partial, 1], ~batch.regions[partial, 0])


def test_a_donor_has_every_sequence_of_its_host_and_can_be_shrunken():
    lacking = case() | {"present": torch.tensor([True, True, False, True])}
    assert batches(Cases([lacking]), 1).with_tumour(cut(0), zoom=1) is None
    small = batches(Cases([case()]), 1).with_tumour(cut(0), zoom=0.5)
    assert 6 < (case()["depth"] > 0).sum() / small.regions[0].sum() < 10


@pytest.mark.parametrize(("power", "share"), [(0, 1 / 2), (1, 1 / 5)])
def test_cases_with_much_enhancement_are_drawn_less_often(power, share):
    small, large = case(), case()
    large["depth"][:] = 0
    large["depth"][:20, :20, :20] = 3  # four times the volume up to which all cases are equal
    large["channels"] = -large["channels"]
    batch = batches(Cases([small, large]), 300, favour_small=power)[0]
    drawn = (batch.channels.sum(dim=(1, 2, 3, 4)) < 0).float().mean()
    assert drawn == pytest.approx(share, abs=0.07)


def test_an_unassessable_region_teaches_nothing():
    logits = torch.zeros(1, 24, 4, 4, 4, requires_grad=True)
    regions = torch.from_numpy(np.random.default_rng(0).random((1, 3, 8, 8, 8)) < 0.3)
    RegionLoss()(logits, regions, torch.tensor([True, True, False]).view(1, 3, 1, 1, 1)).backward()
    assert logits.grad[:, :16].all() and not logits.grad[:, 16:].any()
