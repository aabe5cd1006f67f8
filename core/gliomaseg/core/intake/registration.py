"""Rigid registration of one brain to another, by Mattes mutual information in SimpleITK."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
import SimpleITK as sitk
from nibabel.affines import apply_affine, from_matvec
from numpy.typing import NDArray
from scipy import ndimage

from gliomaseg.core.image import LPS_TO_RAS, Affine, Image, Mask, averaged, resample, sparse
from gliomaseg.core.image.geometry import moved, turn_degrees
from gliomaseg.core.image.itk import to_itk
from gliomaseg.core.intake.agreement import Agreement, DetailSample
from gliomaseg.core.intake.brain import Brain

GOOD_QUALITY = 2.1
_SHADING_MM = 5.0
# ITK's optimiser sizes its steps, and sees them reverse, without regard to the parameters' units.
# So it works in units of this length, by which one radian moves a typical point of the brain.
LEVER_MM = 50.0
IN_LEVERS: Affine = np.diag([1 / LEVER_MM] * 3 + [1])


def _outline(brain: Brain) -> tuple[Image, Mask]:
    """The stripped brain at 5 mm, whose outline aligns two images that start far apart."""
    image = averaged(brain.voxels, 5.0)
    mask = brain.mask_on(image.grid)
    # A few very bright voxels would squeeze all tissue into one histogram bin.
    clipped = np.clip(image.array, *np.quantile(image.array[mask], [0.005, 0.995]).tolist())
    return Image(clipped * mask, image.grid), ndimage.binary_dilation(mask)


def _detail(brain: Brain) -> tuple[Image, Mask]:
    """The interior at 2 mm less its shading, which would pull a low-contrast pair off by 5 mm."""
    image = averaged(brain.voxels, 2.0)
    mask = brain.mask_on(image.grid)
    total, weight = (
        ndimage.gaussian_filter(array, _SHADING_MM / image.grid.spacing, truncate=2.5)
        for array in (image.array * mask, mask.astype(np.float32))
    )
    detail = image.array - total / (weight + 1e-3)
    clipped = np.clip(detail, *np.quantile(detail[mask], [0.01, 0.99]).tolist())
    return Image(clipped, image.grid), ndimage.binary_erosion(mask)


@dataclass(frozen=True)
class _Level:
    view: Callable[[Brain], tuple[Image, Mask]]  # what is compared, and where
    samples: int
    first_step_mm: float
    last_step_mm: float


_LEVELS = (_Level(_outline, 4000, 4.0, 0.2), _Level(_detail, 20_000, 0.8, 0.04))


@dataclass(frozen=True)
class Registration:
    motion: Affine  # from the moving scan's world into the fixed one's
    quality: float  # see `Agreement.registration_quality`


class FixedBrain:
    """A brain made ready for others to be registered to it, from any number of threads."""

    def __init__(self, brain: Brain) -> None:
        self._views = [level.view(brain) for level in _LEVELS]
        self._centre = _centre(brain)
        self._pose = brain.sighting.pose
        self._sample_grid = sparse(brain.voxels).grid
        self._inside = brain.mask_on(self._sample_grid)
        self._detail = self._detail_of(self._views[-1][0], np.eye(4))

    def register(self, brain: Brain) -> Registration:
        """The first good result from several starts, or else the best."""
        levels = [level.view(brain)[0] for level in _LEVELS]
        attempts = []
        for motion in self._starts(brain):
            for index, moving in enumerate(levels):
                motion = self._refine(index, moving, motion)
            match = Agreement(self._detail, self._detail_of(levels[-1], motion))
            attempts.append(Registration(motion, match.registration_quality()))
            if attempts[-1].quality >= GOOD_QUALITY:
                break
        return max(attempts, key=lambda attempt: attempt.quality)

    def _starts(self, brain: Brain) -> Iterator[Affine]:
        by_pose = self._pose @ np.linalg.inv(brain.sighting.pose)
        centred = np.asarray(from_matvec(np.eye(3), self._centre - _centre(brain)))
        yield from (centred, by_pose) if turn_degrees(by_pose) < 10 else (by_pose, centred)
        yield np.eye(4)  # a slab's centre and pose are less sure than its header

    def _refine(self, index: int, moving: Image, motion: Affine) -> Affine:
        level, (fixed, mask) = _LEVELS[index], self._views[index]
        # ITK's transform runs from the fixed image to the moving one, in LPS.
        to_optimiser = LPS_TO_RAS @ IN_LEVERS
        turn = sitk.Euler3DTransform(apply_affine(to_optimiser, self._centre).tolist())
        method = sitk.ImageRegistrationMethod()
        method.SetNumberOfThreads(1)
        method.SetNumberOfWorkUnits(1)  # more would sum in a varying order
        method.SetMetricAsMattesMutualInformation(32)
        method.SetMetricFixedMask(in_levers(Image(mask.astype(np.uint8), fixed.grid)))
        method.SetMetricSamplingStrategy(method.RANDOM)
        method.SetMetricSamplingPercentage(min(1.0, level.samples / max(mask.sum(), 1)), 1)
        method.MetricUseFixedImageGradientFilterOff()
        method.MetricUseMovingImageGradientFilterOff()
        method.SetInterpolator(sitk.sitkLinear)
        method.SetOptimizerAsRegularStepGradientDescent(
            level.first_step_mm / LEVER_MM, level.last_step_mm / LEVER_MM, 60, 0.6, 1e-9
        )
        method.SetInitialTransform(turn, inPlace=True)
        try:
            method.Execute(in_levers(fixed), in_levers(moved(moving, motion)))
        except RuntimeError:  # the images do not overlap; the quality will show it
            return motion
        matrix, centre = np.reshape(turn.GetMatrix(), (3, 3)), np.array(turn.GetCenter())
        backward = from_matvec(matrix, centre + turn.GetTranslation() - matrix @ centre)
        return np.asarray(np.linalg.inv(backward @ to_optimiser) @ to_optimiser @ motion)

    def _detail_of(self, image: Image, motion: Affine) -> DetailSample:
        sample = resample(moved(image, motion), self._sample_grid)
        return DetailSample(Image(sample.array * self._inside, sample.grid))


def in_levers(image: Image) -> sitk.Image:
    return to_itk(moved(image, IN_LEVERS))


def _centre(brain: Brain) -> NDArray[np.float64]:
    grid = sparse(brain.voxels).grid
    return np.asarray(apply_affine(grid.affine, np.argwhere(brain.mask_on(grid)).mean(axis=0)))
