"""Changes to a patch that imitate the tumours and look-alikes that a small data set lacks."""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from gliomaseg.contract import MriSequence, Region
from gliomaseg.training.augment.patches import (
    CHANNEL,
    PER_CHANNEL,
    REGION,
    Donors,
    Patch,
    RandomPatchTransform,
    smooth_field,
    to_device,
)
from gliomaseg.training.config import Augmentation

# Intensities are in standard deviations of the brain.
# A cyst's fluid ranges from water, which FLAIR suppresses, to protein, which it does not.
_FLUID = {
    MriSequence.T1: (-3.2, -1.0),
    MriSequence.T1C: (-2.8, -0.9),
    MriSequence.T2: (1.8, 4.5),
    MriSequence.FLAIR: (-3.0, 1.0),
}
_SEEPAGE = {MriSequence.T1: -0.3, MriSequence.T1C: -0.2, MriSequence.T2: 0.5, MriSequence.FLAIR: 1}
# A white-matter lesion's contrast in each sequence, over its contrast in the donor's FLAIR.
_LESION = {
    MriSequence.T1: (-0.6, 0.0),
    MriSequence.T1C: (-0.4, 0.0),
    MriSequence.T2: (0.3, 1.0),
    MriSequence.FLAIR: (0.6, 1.2),
}
_SHRUNKEN = (0.3, 0.65)


def _imaged(patch: Patch) -> Tensor:
    """The brain, in each sequence that is there. A lone voxel at zero is no hole in it."""
    present = to_device(patch.present, patch.channels).view(PER_CHANNEL)
    return patch.channels.any(dim=0) * present


def _blotches(
    like: Tensor, across_mm: float, level: float, random: np.random.RandomState
) -> Tensor:
    """One in random blotches and zero between them. A lower `level` covers more."""
    size = like.shape[-1]
    knots = random.normal(size=(1, *[round(size / across_mm) + 2] * 3))
    return ((smooth_field(to_device(knots, like), size)[0] - level) * across_mm / 2).clamp(0, 1)


def _blurred(volumes: Tensor, mm: int) -> Tensor:
    coarse = functional.avg_pool3d(volumes[None], mm)
    return functional.interpolate(coarse, volumes.shape[1:], mode="trilinear")[0]


def _spread(mask: Tensor, mm: int) -> Tensor:
    """The share of each voxel's surroundings, about `mm` to each side, that the mask covers."""
    shares = functional.avg_pool3d(mask[None, None].float(), 4)
    for _ in range(max(round(mm**2 / 24), 1)):
        shares = functional.avg_pool3d(functional.pad(shares, (1,) * 6, "replicate"), 3, 1)
    return functional.interpolate(shares, mask.shape, mode="trilinear")[0, 0]


def _halo(mask: Tensor) -> Tensor:
    """One on the mask and just around it, fading to zero a few millimetres out."""
    coarse = functional.max_pool3d(mask[None, None].float(), 2)
    grown = functional.max_pool3d(coarse, 3, 1, 1)
    faded = functional.avg_pool3d(grown, 3, 1, 1, count_include_pad=False)
    return functional.interpolate(faded, scale_factor=2, mode="trilinear")[0, 0]


class PasteTumour(RandomPatchTransform):
    """Blend in another patient's tumour: new surroundings for it, and a second lesion here."""

    def __init__(self, settings: Augmentation, donors: Donors) -> None:
        super().__init__(settings.paste_tumour, settings)
        self.donors = donors

    def change(self, patch: Patch) -> None:
        # Small tumours are rare in the data, and without these would pass for other lesions.
        shrunken = self.R.rand() < self.settings.paste_shrunken
        if donor := self.donors.with_tumour(patch, self.R.uniform(*_SHRUNKEN) if shrunken else 1):
            both_brains = patch.channels.any(dim=0) & donor.channels.any(dim=0)
            # The core alone is a tumour with hardly any oedema.
            alone = self.R.rand() < self.settings.paste_core_alone
            part = Region.TUMOUR_CORE if alone else Region.WHOLE_TUMOUR
            weight = _halo(donor.regions[REGION[part]]) * both_brains
            patch.channels = torch.lerp(patch.channels, donor.channels, weight * _imaged(patch))
            patch.regions = torch.where(weight > 0.5, donor.regions, patch.regions)
            patch.unknown = torch.where(weight > 0.5, donor.unknown, patch.unknown)


class PasteLesions(RandomPatchTransform):
    """Add the white-matter lesions of a patient without tumour, where they lay, as background."""

    def __init__(self, settings: Augmentation, donors: Donors) -> None:
        super().__init__(settings.paste_lesions, settings)
        self.donors = donors

    def change(self, patch: Patch) -> None:
        if donor := self.donors.tumour_free(patch):
            flair, host = (one.channels[CHANNEL[MriSequence.FLAIR]] for one in (donor, patch))
            bright = (_blurred(flair[None], 2)[0] * 2.5 - 2.25).clamp(0, 1)
            # The cortex is bright too, and beside a tumour a lesion would be its oedema.
            barred = (flair == 0) | ~patch.channels.any(dim=0) | patch.maybe_tumour()
            allowed = (1 - _spread(barred, 8) * 20).clamp(0, 1) * ~barred
            lesions = (flair - 0.3) * bright * allowed * (host + 1).clamp(0, 1)  # not in fluid
            contrasts = [self.R.uniform(*_LESION[sequence]) for sequence in MriSequence]
            shift = lesions * to_device(contrasts, flair).view(PER_CHANNEL)
            patch.channels += shift * (patch.channels != 0)


class FadeEnhancement(RandomPatchTransform):
    """Move the core's T1c towards its T1, since faint and absent enhancement are rare."""

    def change(self, patch: Patch) -> None:
        if not patch.present[CHANNEL[MriSequence.T1]]:
            return
        t1, t1c = patch.channels[CHANNEL[MriSequence.T1]], patch.channels[CHANNEL[MriSequence.T1C]]
        removed = 1.0 if self.R.rand() < 0.4 else self.R.uniform(0.2, 0.6)
        weight = removed * _halo(patch.regions[REGION[Region.TUMOUR_CORE]]) * (t1c != 0)
        t1c.lerp_(t1, weight)
        if removed == 1:
            patch.regions[REGION[Region.ENHANCING_TUMOUR]] = False


class Cyst(RandomPatchTransform):
    """Fill part of the core with fluid, inside a thin wall. It stays core, and does not enhance."""

    def change(self, patch: Patch) -> None:
        core = patch.regions[REGION[Region.TUMOUR_CORE]]
        within_wall = (_blurred(core[None].float(), 4)[0] * 5 - 3.5).clamp(0, 1) * core
        weight = within_wall * _blotches(core, 25, self.R.uniform(-1.2, 0), self.R)
        levels = [self.R.uniform(*_FLUID[sequence]) for sequence in MriSequence]
        fluid = to_device(levels, core).view(PER_CHANNEL)
        texture = patch.channels * 0.1 + torch.randn_like(patch.channels) * self.R.uniform(0, 0.12)
        patch.channels = patch.channels.lerp(fluid + texture, weight * _imaged(patch))
        patch.regions[REGION[Region.ENHANCING_TUMOUR]] &= weight < 0.5


class WideVentricles(RandomPatchTransform):
    """Hydrocephalus. Without it, `Cyst` teaches that every large pool of fluid is tumour."""

    def change(self, patch: Patch) -> None:
        t1c, t2, flair = (
            patch.channels[CHANNEL[sequence]]
            for sequence in (MriSequence.T1C, MriSequence.T2, MriSequence.FLAIR)
        )
        tumour, brain = patch.maybe_tumour(), patch.channels.any(dim=0)
        fluid = (t2 - t1c > 2) & (flair <= 0) & ~tumour
        # Sulci hold fluid too, but they are thin or near the surface.
        deep = _spread(~brain, 12) < 0.02
        ventricles = fluid & deep & (_blurred(fluid[None].float(), 4)[0] > 0.7)
        water = (patch.channels * ventricles).sum((1, 2, 3), keepdim=True)
        water /= ventricles.sum().clamp(min=1)
        nearness = _spread(ventricles, self.R.randint(5, 14)) / self.R.uniform(0.015, 0.08)
        healthy = (1 - _blurred(tumour[None].float(), 2)) * ~tumour * _imaged(patch)
        weight = ((nearness - 1) * 3).clamp(0, 1) * healthy
        # Fluid under pressure seeps into the lining, which then looks like a cyst's wall.
        lining = (nearness * 2 - 1).clamp(0, 1) * healthy * max(self.R.uniform(-0.5, 2), 0)
        patch.channels += lining * to_device([_SEEPAGE[name] for name in MriSequence], t2).view(
            PER_CHANNEL
        )
        grain = torch.randn_like(patch.channels) * self.R.uniform(0, 0.15)
        patch.channels = patch.channels.lerp(water + grain, weight)


class Bleeding(RandomPatchTransform):
    """Blood in the core: dark on T2, and in places bright on T1 with or without contrast."""

    def change(self, patch: Patch) -> None:
        core, enhancing = (
            patch.regions[REGION[region]]
            for region in (Region.TUMOUR_CORE, Region.ENHANCING_TUMOUR)
        )
        inside = _blurred(core[None].float(), 2)[0]
        dark, bright = (
            inside * _blotches(core, self.R.uniform(6, 20), self.R.uniform(*levels), self.R)
            for levels in ((-0.6, 0.3), (0, 0.8))
        )
        bright *= _blurred((~enhancing)[None].float(), 2)[0]
        on_t1 = bright * self.R.uniform(0, 4)
        shifts = {
            MriSequence.T1: on_t1,
            MriSequence.T1C: on_t1 * 0.7,  # contrast widens the T1c's standard deviation
            MriSequence.T2: dark * self.R.uniform(-4.5, -1),
            MriSequence.FLAIR: dark * self.R.uniform(-3.5, 1),
        }
        shift = torch.stack([shifts[sequence] for sequence in MriSequence])
        patch.channels = (patch.channels + shift * (patch.channels != 0)).clamp(min=-5)


class TumourContrast(RandomPatchTransform):
    """Make the tumour stand out less, or more, in each sequence. Its texture stays."""

    def change(self, patch: Patch) -> None:
        gain = to_device(self.R.uniform(-0.6, 0.3, PER_CHANNEL), patch.channels)
        weight = _halo(patch.regions[REGION[Region.WHOLE_TUMOUR]]) * (patch.channels != 0)
        patch.channels += _blurred(patch.channels, 4) * gain * weight
