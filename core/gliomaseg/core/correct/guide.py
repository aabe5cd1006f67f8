"""What corrections go by: a study's brains and the model's logits, small enough to send."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import logit

from gliomaseg.contract import InvalidInput, MriSequence, Region, SourceFile
from gliomaseg.contract.gesture import GUIDE, GUIDE_STEPS
from gliomaseg.core.image import Grid, Image, Mask, Study, Volume, resample
from gliomaseg.core.model import prepare
from gliomaseg.core.read import read_volumes

_SUREST_LOGIT = 5.0


@dataclass(frozen=True)
class Guide:
    volumes: list[Volume]  # int8; a sequence's are zero outside the brain, and only there
    grid: Grid  # 1 mm

    @classmethod
    def of(cls, study: Study, probabilities: Mapping[Region, Image]) -> "Guide":
        prepared = prepare(study.brains, tuple(MriSequence), pose=study.pose)
        # With its axes reversed, each channel lies in memory as NIfTI stores it.
        grid = Grid(prepared.grid.shape[::-1], prepared.grid.affine[:, [2, 1, 0, 3]])
        volumes = [_stored(channel.T) for channel in prepared.channels]
        for volume, channel in zip(volumes, prepared.channels, strict=True):
            volume += (volume == 0) & (channel.T != 0)
        for region in Region:
            volumes.append(np.full(grid.shape, -_SUREST_LOGIT * GUIDE_STEPS, np.int8, order="F"))
            if image := probabilities.get(region):
                box = grid.box_around(image.grid)
                logits = logit(resample(image, grid.crop(box)).array.clip(0, 1))
                volumes[-1][box] = _stored(logits.clip(-_SUREST_LOGIT, _SUREST_LOGIT))
        return cls(volumes, grid)

    @classmethod
    def read(cls, files: Sequence[SourceFile]) -> "Guide":
        parts = sorted(map(read_volumes, files[:3]), key=len, reverse=True)
        images = [image for part in parts for image in part]
        if list(map(len, parts)) != [len(MriSequence), len(Region)] or not all(
            image.array.dtype == np.int8
            and image.grid.matches(images[0].grid)
            and np.allclose(image.grid.spacing, 1, atol=0.01)
            for image in images
        ):
            raise InvalidInput(
                f"A correction needs {' and '.join(GUIDE)}, cropped alike if at all."
            )
        return cls([image.array for image in images], images[0].grid)

    def around(self, grid: Grid) -> "Guide":
        box = self.grid.box_around(grid)
        return Guide([volume[box] for volume in self.volumes], self.grid.crop(box))

    @property
    def brain(self) -> Mask:
        t1, t1c, t2, flair = self.volumes[: len(MriSequence)]
        return np.asarray((t1 | t1c | t2 | flair) != 0)

    def has(self, sequence: MriSequence) -> bool:
        return bool(self.volumes[list(MriSequence).index(sequence)].any())

    def scores(self, sequence: MriSequence) -> NDArray[np.float32]:
        return self.volumes[list(MriSequence).index(sequence)] * np.float32(1 / GUIDE_STEPS)

    def logits(self, region: Region) -> NDArray[np.float32]:
        stored = self.volumes[len(MriSequence) + list(Region).index(region)]
        return stored * np.float32(1 / GUIDE_STEPS)


def _stored(values: Volume) -> NDArray[np.int8]:
    scaled = values * GUIDE_STEPS
    return np.asarray(np.rint(scaled, out=scaled).clip(-127, 127, out=scaled), np.int8)
