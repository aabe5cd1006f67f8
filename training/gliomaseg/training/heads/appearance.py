"""Changes to how a sampled head looks. The brain's median is one, and zero is the background."""

import numpy as np
import torch
from torch import Tensor

from gliomaseg.contract import MriSequence
from gliomaseg.training.data.scanner_simulation import smooth_noise

_FLUID = {MriSequence.T1: 0.35, MriSequence.T1C: 0.4, MriSequence.T2: 2.3, MriSequence.FLAIR: 0.3}
_AIR = 0.3  # and bone: darker than this, outside the brain


class Painter:
    def __init__(self, shape: tuple[int, ...], spacing_mm: float, random: np.random.Generator):
        self._shape, self._spacing_mm, self._random = shape, spacing_mm, random

    def field(self, size_mm: float) -> Tensor:
        """Smooth noise of unit spread."""
        size = max(size_mm / self._spacing_mm, 1.5)
        return torch.from_numpy(smooth_noise(self._shape, size, self._random))

    def transplant(
        self, head: Tensor, cavity: Tensor, other: Tensor, brain: Tensor, sequence: MriSequence
    ) -> tuple[Tensor, Tensor]:
        """Another brain in this skull, with fluid where it is too small, and its new mask."""
        fluid = _FLUID[sequence] * self._between(0.6, 1.1)
        return head.lerp(other + fluid * (1 - brain), cavity), cavity * brain

    def fluid_spaces(
        self, image: Tensor, brain: Tensor, place: Tensor, sequence: MriSequence
    ) -> Tensor:
        """Huge ventricles, or a cyst or cavity that may reach the surface."""
        random, level = self._random, _FLUID[sequence] * self._between(0.6, 1.3)
        if random.random() < 0.5:
            radii = np.array([17, 52, 22]) * random.uniform(0.6, 1.3, 3)
            centre, place = [radii[0] + 2, -2, 15], torch.cat([place[:1].abs(), place[1:]])
        else:
            radii = random.uniform(15, 38) * random.uniform(0.8, 1.25, 3)
            centre = random.uniform([-45, -55, -20], [45, 55, 45]).tolist()
            if sequence is MriSequence.FLAIR:
                level = self._between(0.2, 1.7)
        inside = (1 - _reach(place, centre, radii.tolist()) + 0.12 * self.field(25)) * 8
        return image.lerp(torch.tensor(level), inside.clamp(0, 1) * (brain > 0.95))

    def neck(self, place: Tensor) -> Tensor:
        """Tissue below the skull, as most real heads here end at the cerebellum."""
        radii = [self._between(50, 85), self._between(65, 105), 1e4]
        inside = (_reach(place, [0, 10, 0], radii) + 0.1 * self.field(40) < 1) & (place[2] < -62)
        return self._tissues() * inside

    def thing(self, image: Tensor, brain: Tensor, place: Tensor) -> Tensor:
        """No brain: a bottle, a ball, another part of the body, or noise in a brain's outline."""
        random = self._random
        radii = random.uniform(50, 105, 3)
        outline = random.integers(4)
        if outline == 0:
            radii[random.integers(3)] = 1e4
        reach = _reach(place, [0, 0, 0], radii.tolist())
        inside = [reach < 1, reach < 1, reach + 0.2 * self.field(60) < 1, brain > 0.5][outline]
        if outline == 0:
            inside &= place.abs().amax(dim=0) < self._between(70, 140)
        content = self._tissues() if random.random() < 0.5 else torch.ones_like(image)
        if random.random() < 0.3:  # a wall, or fat under the skin
            content = torch.where(reach > self._between(0.8, 0.95), self._between(0, 2), content)
        air = random.choice([0, 0.01, 0.05]) * torch.randn_like(image).abs()
        grain = random.choice([0.01, 0.03, 0.1, 0.5]) * torch.randn_like(image)
        return torch.where(inside, (content + grain).abs(), air)

    def other_kind(self, image: Tensor, brain: Tensor) -> Tensor:
        """A phase image or a field map, with noise or nothing where there is no signal."""
        random = self._random
        field = self.field(self._between(50, 140)) + self._between(0, 0.15) * image
        field += self._between(0.005, 0.08) * torch.randn_like(image)
        wrapped = (field * self._between(0.05, 0.8) + random.random()) % 1
        values = wrapped if random.random() < 0.6 else 0.5 + 0.15 * field
        air = torch.rand_like(image) if random.random() < 0.5 else torch.zeros_like(image)
        return torch.where((brain > 0.5) | (image > _AIR), 2 * values, 2 * air * (image != 0))

    def any_contrast(self, image: Tensor) -> Tensor:
        levels = np.linspace(0, 2.4, 7)
        mapped = (
            self._random.uniform(0.1, 2, 7) if self._random.random() < 0.6 else levels[::-1] + 0.1
        )
        if self._random.random() < 0.7:
            mapped[0] = 0.02
        return torch.from_numpy(np.interp(image.numpy(), levels, mapped)).float() * (image != 0)

    def rescanned(self, image: Tensor) -> Tensor:
        """With another contrast curve, shading and noise."""
        random, shown = self._random, image != 0
        shading = self._between(0, 0.3 if random.random() < 0.2 else 0.12) * self.field(110)
        image = (image.abs().clamp(min=1e-4).log() * np.exp(random.normal(0, 0.2)) + shading).exp()
        if random.random() < 0.5:
            image = (image + 0.12 * random.random() ** 2 * torch.randn_like(image)).abs()
        if random.random() < 0.1:
            image = image.clamp(max=self._between(1.6, 3))
        return torch.where(shown, image, 0)

    def other_air(self, image: Tensor, brain: Tensor) -> Tensor:
        """Grey as in a real-valued inversion recovery, noisy as in MP2RAGE, or set to zero."""
        air = (image < _AIR * self._between(0.4, 1.3)) & (brain < 0.5)
        if self._random.random() < 0.3:
            return image * ~air
        noise = self._random.choice([0.02, 0.3, 1, 2]) * (torch.rand_like(image) - 0.5)
        return torch.where(air, (self._between(0.3, 1.1) + noise).clamp(min=0.01), image)

    def _tissues(self) -> Tensor:
        coarse = self.field(self._between(12, 45)) * self._between(0.5, 2)
        steps = coarse.floor().sin() * self._between(0.2, 0.8)
        return (1 + steps + self._between(0, 0.3) * self.field(self._between(5, 12))).abs()

    def _between(self, low: float, high: float) -> float:
        return float(self._random.uniform(low, high))


def _reach(place: Tensor, centre: list[float], radii: list[float]) -> Tensor:
    """One on an ellipsoid's surface, and less inside it."""
    offsets = place - torch.tensor(centre, dtype=place.dtype).view(3, 1, 1, 1)
    return (
        (offsets / torch.tensor(radii, dtype=place.dtype).view(3, 1, 1, 1))
        .square()
        .sum(dim=0)
        .sqrt()
    )
