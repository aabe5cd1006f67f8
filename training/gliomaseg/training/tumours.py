"""Changes to a patch that imitate kinds of tumour of which a small data set has too few."""

from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from gliomaseg.core.anatomy import MriSequence, Region
from gliomaseg.training.config import Augmentation
from gliomaseg.training.patches import (
    CHANNEL,
    PER_CHANNEL,
    REGION,
    Patch,
    Sometimes,
    send,
    smooth_field,
)

# Intensities are in standard deviations of the brain.
# A cyst's fluid ranges from water, which FLAIR suppresses, to protein, which it does not.
_FLUID = {
    MriSequence.T1: (-3.2, -1.0),
    MriSequence.T1C: (-2.8, -0.9),
    MriSequence.T2: (1.8, 4.5),
    MriSequence.FLAIR: (-3.0, 1.0),
}


def _blotches(
    like: Tensor, across_mm: float, level: float, random: np.random.RandomState
) -> Tensor:
    """One in random blotches and zero between them. A lower `level` covers more."""
    size = like.shape[-1]
    knots = random.normal(size=(1, *[round(size / across_mm) + 2] * 3))
    return ((smooth_field(send(knots, like), size)[0] - level) * across_mm / 2).clamp(0, 1)


def _blurred(volumes: Tensor, mm: int) -> Tensor:
    coarse = functional.avg_pool3d(volumes[None], mm)
    return functional.interpolate(coarse, volumes.shape[1:], mode="trilinear")[0]


def _halo(mask: Tensor) -> Tensor:
    """One on the mask and just around it, fading to zero a few millimetres out."""
    coarse = functional.max_pool3d(mask[None, None].float(), 2)
    grown = functional.max_pool3d(coarse, 3, 1, 1)
    faded = functional.avg_pool3d(grown, 3, 1, 1, count_include_pad=False)
    return functional.interpolate(faded, scale_factor=2, mode="trilinear")[0, 0]


class PasteTumour(Sometimes):
    """Blend in another patient's tumour: new surroundings for it, and a second lesion here."""

    def __init__(self, settings: Augmentation, donor: Callable[[], Patch]) -> None:
        super().__init__(settings.paste_tumour, settings)
        self.donor = donor

    def change(self, patch: Patch) -> None:
        donor = self.donor()
        if donor.present == patch.present:
            both_brains = patch.channels.any(dim=0) & donor.channels.any(dim=0)
            # The core alone is a tumour with hardly any oedema.
            alone = self.R.rand() < self.settings.paste_core_alone
            part = Region.TUMOUR_CORE if alone else Region.WHOLE_TUMOUR
            weight = _halo(donor.regions[REGION[part]]) * both_brains
            patch.channels = torch.lerp(patch.channels, donor.channels, weight)
            patch.regions = torch.where(weight > 0.5, donor.regions, patch.regions)


class FadeEnhancement(Sometimes):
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


class Cyst(Sometimes):
    """Fill part of the core with fluid, inside a thin wall. It stays core, and does not enhance."""

    def change(self, patch: Patch) -> None:
        core = patch.regions[REGION[Region.TUMOUR_CORE]]
        within_wall = (_blurred(core[None].float(), 4)[0] * 5 - 3.5).clamp(0, 1) * core
        weight = within_wall * _blotches(core, 25, self.R.uniform(-1.2, 0), self.R)
        levels = [self.R.uniform(*_FLUID[sequence]) for sequence in MriSequence]
        fluid = send(levels, core).view(PER_CHANNEL)
        texture = patch.channels * 0.1 + torch.randn_like(patch.channels) * self.R.uniform(0, 0.12)
        patch.channels = patch.channels.lerp(fluid + texture, weight * (patch.channels != 0))
        patch.regions[REGION[Region.ENHANCING_TUMOUR]] &= weight < 0.5


class Bleeding(Sometimes):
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


class TumourContrast(Sometimes):
    """Make the tumour stand out less, or more, in each sequence. Its texture stays."""

    def change(self, patch: Patch) -> None:
        gain = send(self.R.uniform(-0.6, 0.3, PER_CHANNEL), patch.channels)
        weight = _halo(patch.regions[REGION[Region.WHOLE_TUMOUR]]) * (patch.channels != 0)
        patch.channels += _blurred(patch.channels, 4) * gain * weight
