"""What features are taken of, and the two ways in which it is changed first."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np
from nibabel.affines import from_matvec
from scipy.spatial.transform import Rotation

from gliomaseg.contract import MriSequence
from gliomaseg.contract.report import Midline
from gliomaseg.core import in_threads
from gliomaseg.core.features.filters import bias_corrected
from gliomaseg.core.image import (
    Affine,
    Grid,
    Image,
    Segmentation,
    Volume,
    foreground,
    moved,
    resample,
)

_TURN_DEGREES, _SHIFT_MM, _GROWTH = 5, 0.5, 0.03  # of a perturbation


@dataclass(frozen=True)
class Subject:
    brains: Mapping[MriSequence, Image]  # stripped, on one grid
    segmentation: Segmentation
    # With any skull, on the mask's grid. Only a protocol that follows pyradiomics needs them.
    scans: Mapping[MriSequence, Image] = field(default_factory=dict)
    midline: Midline | None = None

    def bias_corrected(self) -> "Subject":
        images = self.scans or self.brains

        def corrected(sequence: MriSequence) -> Image:
            brain = self.brains[sequence]
            tumour = resample(self.segmentation.with_cavity(), brain.grid, nearest=True).array
            healthy = (foreground(brain.array) & (tumour == 0)).view(np.uint8)
            return bias_corrected(images[sequence], Image(healthy, brain.grid))

        done = dict(zip(images, in_threads(corrected, images), strict=True))
        return replace(self, scans=done) if self.scans else replace(self, brains=done)

    def perturbed(self, seed: int) -> "Subject":
        """As if the head had lain at another angle, and been outlined a little differently."""
        random, labels = np.random.default_rng(seed), self.segmentation.labels
        if not self.segmentation.box:
            return self
        centre = labels.grid.crop(self.segmentation.box).corners().mean(axis=0)

        def about_centre(matrix: Volume) -> Affine:
            shift = random.uniform(-_SHIFT_MM, _SHIFT_MM, 3)
            return np.asarray(from_matvec(matrix, centre - matrix @ centre + shift))

        axis = Rotation.random(None, random).apply([_TURN_DEGREES, 0, 0])
        turn = about_centre(Rotation.from_rotvec(axis, degrees=True).as_matrix())
        outline = about_centre(np.diag(1 + random.uniform(-_GROWTH, _GROWTH, 3)))

        def resliced(image: Image) -> Image:
            return resample(image, Grid(image.grid.shape, turn @ image.grid.affine))

        grid = Grid(labels.grid.shape, turn @ labels.grid.affine)
        mask = Segmentation(
            resample(moved(labels, outline), grid, nearest=True), self.segmentation.regions
        )
        brains, scans = (
            {s: resliced(i) for s, i in some.items()} for some in (self.brains, self.scans)
        )
        return Subject(brains, mask, scans, self.midline)
