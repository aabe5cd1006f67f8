"""Changes to a patch that imitate other tumours, scanners and protocols.

They are MONAI transforms that keep the background at zero and run on the patch's own device.
"""

from collections.abc import Callable
from itertools import product

import numpy as np
import torch
from monai.transforms import Compose, RandomizableTransform
from torch import Tensor
from torch.nn import functional

from gliomaseg.core.anatomy import MriSequence, Region
from gliomaseg.training.config import Augmentation
from gliomaseg.training.patches import Patch, send, smooth_field

CHANNEL = {sequence: index for index, sequence in enumerate(MriSequence)}
REGION = {region: index for index, region in enumerate(Region)}
_PER_CHANNEL = (len(MriSequence), 1, 1, 1)


class _Sometimes(RandomizableTransform):
    def __init__(self, chance: float, settings: Augmentation) -> None:
        super().__init__(prob=chance)
        self.settings = settings

    def __call__(self, patch: Patch) -> Patch:
        if self.R.rand() < self.prob:
            self.change(patch)
        return patch

    def change(self, patch: Patch) -> None:
        raise NotImplementedError

    def some_channels(self) -> list[int]:
        """A random choice of at least one."""
        chosen = self.R.rand(len(CHANNEL)) < 0.4
        chosen[self.R.randint(len(CHANNEL))] = True
        return np.flatnonzero(chosen).tolist()


def _halo(mask: Tensor) -> Tensor:
    """One on the mask and just around it, fading to zero a few millimetres out."""
    coarse = functional.max_pool3d(mask[None, None].float(), 2)
    faded = functional.avg_pool3d(functional.max_pool3d(coarse, 3, 1, 1), 3, 1, 1)
    return functional.interpolate(faded, scale_factor=2, mode="trilinear")[0, 0]


class PasteTumour(_Sometimes):
    """Blend in another patient's tumour: new surroundings for it, and a second lesion here."""

    def __init__(self, settings: Augmentation, donor: Callable[[], Patch]) -> None:
        super().__init__(settings.paste_tumour, settings)
        self.donor = donor

    def change(self, patch: Patch) -> None:
        donor = self.donor()
        if donor.present == patch.present:
            both_brains = patch.channels.any(dim=0) & donor.channels.any(dim=0)
            weight = _halo(donor.regions[REGION[Region.WHOLE_TUMOUR]]) * both_brains
            patch.channels = torch.lerp(patch.channels, donor.channels, weight)
            patch.regions = torch.where(weight > 0.5, donor.regions, patch.regions)


class FadeEnhancement(_Sometimes):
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


class _OnRawIntensities(_Sometimes):
    """A change to the intensities as the scanner gave them, after which they are standardised."""

    def change(self, patch: Patch) -> None:
        inside = patch.channels != 0
        mean_over_spread = send(self.R.uniform(2.5, 5, _PER_CHANNEL), inside)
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
        return raw ** send(np.exp(self.R.uniform(-0.55, 0.55, _PER_CHANNEL)), raw)


class BiasField(_OnRawIntensities):
    def distort(self, raw: Tensor) -> Tensor:
        spread = self.settings.bias_field_spread * self.R.uniform(0.2, 1.5, _PER_CHANNEL)
        knots = self.R.normal(size=(len(CHANNEL), 3, 3, 3)) * spread
        return raw * smooth_field(send(np.exp(knots), raw), raw.shape[-1])


class ScaleAndShift(_Sometimes):
    def change(self, patch: Patch) -> None:
        draws = self.R.normal(0, self.settings.intensity_spread, (2, *_PER_CHANNEL))
        log_scale, shift = send(draws, patch.channels)
        patch.channels = (patch.channels * log_scale.exp() + shift) * (patch.channels != 0)


class Noise(_Sometimes):
    def change(self, patch: Patch) -> None:
        spread = send(self.R.uniform(0, self.settings.noise_spread, _PER_CHANNEL), patch.channels)
        patch.channels += torch.randn_like(patch.channels) * spread * (patch.channels != 0)


class ThickSlices(_Sometimes):
    def change(self, patch: Patch) -> None:
        for index in self.some_channels():
            channel = patch.channels[index]
            coarse = list(channel.shape)
            axis = self.R.choice(3, p=(0.6, 0.2, 0.2))  # mostly axial
            coarse[axis] = round(coarse[axis] / self.R.uniform(*self.settings.thick_slices_mm))
            slabs = functional.interpolate(channel[None, None], coarse, mode="area")
            blurred = functional.interpolate(slabs, channel.shape, mode="trilinear")[0, 0]
            patch.channels[index] = blurred * (channel != 0)


class Misalignment(_Sometimes):
    """Shift sequences by a millimetre against the T1c, on whose grid the mask lies."""

    def change(self, patch: Patch) -> None:
        for index in self.some_channels():
            if index != CHANNEL[MriSequence.T1C]:
                shift = self.R.randint(-1, 2, 3).tolist()
                patch.channels[index] = patch.channels[index].roll(shift, (0, 1, 2))


class PartialCoverage(_Sometimes):
    def change(self, patch: Patch) -> None:
        channel = patch.channels[self.R.randint(len(CHANNEL))].movedim(self.R.randint(3), 0)
        lost = self.R.randint(1, len(channel) // 2)
        channel[slice(lost) if self.R.rand() < 0.5 else slice(-lost, None)] = 0


class MissingSequences(_Sometimes):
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
            patch.channels *= send(patch.present, patch.channels).view(_PER_CHANNEL)


def augmentations(settings: Augmentation, donor: Callable[[], Patch]) -> Compose:
    return Compose(
        [
            FadeEnhancement(settings.fade_enhancement, settings),
            PasteTumour(settings, donor),
            Gamma(settings.gamma, settings),
            BiasField(settings.bias_field, settings),
            ScaleAndShift(settings.intensity, settings),
            Noise(settings.noise, settings),
            ThickSlices(settings.thick_slices, settings),
            Misalignment(settings.misalignment, settings),
            PartialCoverage(settings.partial_coverage, settings),
            MissingSequences(settings.missing_sequences, settings),
        ]
    )
