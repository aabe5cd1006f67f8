"""Changes to a patch that imitate other scanners and protocols, and the order of all changes.

They are MONAI transforms that keep the background at zero and run on the patch's own device.
"""

from itertools import product

import numpy as np
import torch
from monai.transforms import Compose
from torch import Tensor
from torch.nn import functional

from gliomaseg.contract import MriSequence
from gliomaseg.training.augment.patches import (
    CHANNEL,
    PER_CHANNEL,
    Donors,
    Patch,
    RandomPatchTransform,
    smooth_field,
    to_device,
)
from gliomaseg.training.augment.tumours import (
    Bleeding,
    Cyst,
    FadeEnhancement,
    PasteLesions,
    PasteTumour,
    TumourContrast,
    WideVentricles,
)
from gliomaseg.training.config import Augmentation


class _OnRawIntensities(RandomPatchTransform):
    """A change to the intensities as the scanner gave them, after which they are standardised."""

    def change(self, patch: Patch) -> None:
        inside = patch.channels != 0
        mean_over_spread = to_device(self.R.uniform(2.5, 5, PER_CHANNEL), inside)
        changed = self.distort((patch.channels / mean_over_spread + 1).clamp(min=0.02))
        mean, spread = _moments(patch.channels, inside)
        new_mean, new_spread = _moments(changed, inside)
        patch.channels = ((changed - new_mean) * (spread / new_spread) + mean) * inside

    def distort(self, raw: Tensor) -> Tensor:
        raise NotImplementedError


def _moments(channels: Tensor, inside: Tensor) -> tuple[Tensor, Tensor]:
    values, weights = channels[:, ::4, ::4, ::4], inside[:, ::4, ::4, ::4]
    axes = (1, 2, 3)
    count = weights.sum(axes, keepdim=True).clamp(min=1)
    mean = (values * weights).sum(axes, keepdim=True) / count
    variance = ((values - mean) ** 2 * weights).sum(axes, keepdim=True) / count
    return mean, (variance + 1e-4).sqrt()


class Gamma(_OnRawIntensities):
    def distort(self, raw: Tensor) -> Tensor:
        return raw ** to_device(np.exp(self.R.uniform(-0.55, 0.55, PER_CHANNEL)), raw)


class BiasField(_OnRawIntensities):
    def distort(self, raw: Tensor) -> Tensor:
        spread = self.settings.bias_field_spread * self.R.uniform(0.2, 1.5, PER_CHANNEL)
        knots = self.R.normal(size=(len(CHANNEL), 3, 3, 3)) * spread
        return raw * smooth_field(to_device(np.exp(knots), raw), raw.shape[-1])


class ScaleAndShift(RandomPatchTransform):
    def change(self, patch: Patch) -> None:
        draws = self.R.normal(0, self.settings.intensity_spread, (2, *PER_CHANNEL))
        log_scale, shift = to_device(draws, patch.channels)
        patch.channels = (patch.channels * log_scale.exp() + shift) * (patch.channels != 0)


class Noise(RandomPatchTransform):
    def change(self, patch: Patch) -> None:
        spread = to_device(
            self.R.uniform(0, self.settings.noise_spread, PER_CHANNEL), patch.channels
        )
        patch.channels += torch.randn_like(patch.channels) * spread * (patch.channels != 0)


class ThickSlices(RandomPatchTransform):
    def change(self, patch: Patch) -> None:
        for index in self.some_channels():
            channel = patch.channels[index]
            coarse = list(channel.shape)
            axis = self.R.choice(3, p=(0.6, 0.2, 0.2))  # mostly axial
            coarse[axis] = round(coarse[axis] / self.R.uniform(*self.settings.thick_slices_mm))
            slabs = functional.interpolate(channel[None, None], coarse, mode="area")
            blurred = functional.interpolate(slabs, channel.shape, mode="trilinear")[0, 0]
            patch.channels[index] = blurred * (channel != 0)


class Misalignment(RandomPatchTransform):
    """Shift sequences by a millimetre against the T1c, on whose grid the mask lies."""

    def change(self, patch: Patch) -> None:
        for index in self.some_channels():
            if index != CHANNEL[MriSequence.T1C]:
                shift = self.R.randint(-1, 2, 3).tolist()
                patch.channels[index] = patch.channels[index].roll(shift, (0, 1, 2))


class PartialCoverage(RandomPatchTransform):
    def change(self, patch: Patch) -> None:
        channel = patch.channels[self.R.randint(len(CHANNEL))].movedim(self.R.randint(3), 0)
        lost = self.R.randint(1, len(channel) // 2)
        channel[slice(lost) if self.R.rand() < 0.5 else slice(-lost, None)] = 0


class MissingSequences(RandomPatchTransform):
    def change(self, patch: Patch) -> None:
        subsets = [
            kept
            for kept in product(*([True, False] if there else [False] for there in patch.present))
            if (kept[CHANNEL[MriSequence.T2]] or kept[CHANNEL[MriSequence.FLAIR]])
            and list(kept) != patch.present
        ]
        if subsets:
            weights = np.array([2.0 ** sum(kept) for kept in subsets])  # mostly one is lacking
            patch.present = list(subsets[self.R.choice(len(subsets), p=weights / weights.sum())])
            patch.channels *= to_device(patch.present, patch.channels).view(PER_CHANNEL)


class HalfScale(RandomPatchTransform):
    """The patch as the scouting pass sees it. Its mirror images fill the room that this leaves."""

    def change(self, patch: Patch) -> None:
        def tiled(half: Tensor) -> Tensor:
            for axis in (1, 2, 3):
                half = torch.cat([half, half.flip(axis)], axis)
            return half

        # A voxel with any tumour in it counts, as scouting must rather find too much.
        patch.regions, patch.unknown = (
            tiled(functional.max_pool3d(mask.float(), 2) > 0)
            for mask in (patch.regions, patch.unknown)
        )
        patch.channels = tiled(functional.avg_pool3d(patch.channels, 2))


def augmentations(settings: Augmentation, donors: Donors, *, scouts: bool = False) -> Compose:
    return Compose(
        [
            FadeEnhancement(settings.fade_enhancement, settings),
            Cyst(settings.cyst, settings),
            Bleeding(settings.bleeding, settings),
            PasteTumour(settings, donors),
            PasteLesions(settings, donors),
            WideVentricles(settings.wide_ventricles, settings),
            TumourContrast(settings.tumour_contrast, settings),
            Gamma(settings.gamma, settings),
            BiasField(settings.bias_field, settings),
            ScaleAndShift(settings.intensity, settings),
            Noise(settings.noise, settings),
            ThickSlices(settings.thick_slices, settings),
            Misalignment(settings.misalignment, settings),
            PartialCoverage(settings.partial_coverage, settings),
            MissingSequences(settings.missing_sequences, settings),
            *([HalfScale(settings.half_scale, settings)] if scouts else []),
        ]
    )
