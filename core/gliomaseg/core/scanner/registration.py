"""Rigid registration of one brain to another, by Mattes mutual information in SimpleITK."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import SimpleITK as sitk
from nibabel.affines import apply_affine, from_matvec
from numpy.typing import NDArray
from scipy import ndimage
from scipy.spatial.transform import Rotation

from gliomaseg.core.image import Affine, Image
from gliomaseg.core.itk import RAS_TO_LPS, to_itk
from gliomaseg.core.resample import resample
from gliomaseg.core.scanner.agreement import Agreement, Sketch
from gliomaseg.core.scanner.brain import Brain
from gliomaseg.core.scanner.sampling import averaged, sparse

GOOD_SHARPNESS = 2.0
_LEVER_MM = 60.0  # a turn of one radian moves a typical point of the brain this far
_PITCHES_DEGREES = (25, -25)  # how head holders and pillows differ most


@dataclass(frozen=True)
class _Level:
    voxel_mm: float
    samples: int
    first_step_mm: float
    last_step_mm: float


_LEVELS = (_Level(5.0, 4000, 4.0, 0.2), _Level(2.0, 20_000, 0.8, 0.04))


@dataclass(frozen=True)
class Registration:
    motion: Affine  # from the moving scan's world into the fixed one's
    sharpness: float  # see `Agreement.sharpness`
    degrees: float
    shift_mm: float  # of the brain's centre


class Target:
    """A brain made ready for others to be registered to it, from any number of threads."""

    def __init__(self, brain: Brain) -> None:
        self._levels = [_at_level(brain, level) for level in _LEVELS]
        self._masks = [ndimage.binary_dilation(brain.mask_on(i.grid)) for i in self._levels]
        self._centre = _centre(brain)
        self._axes = brain.voxels.grid.affine
        self._sample_grid = sparse(brain.voxels).grid
        self._inside = brain.mask_on(self._sample_grid)
        self._sketch = self._sketch_of(self._levels[-1], np.eye(4))

    def register(self, brain: Brain) -> Registration:
        """The first good result from several starts, or else the best."""
        levels = [_at_level(brain, level) for level in _LEVELS]
        attempts = []
        for motion in self._starts(brain):
            for index, moving in enumerate(levels):
                motion = self._refine(index, moving, motion)
            source = apply_affine(np.linalg.inv(motion), self._centre)
            attempts.append(
                Registration(
                    motion,
                    Agreement(self._sketch, self._sketch_of(levels[-1], motion)).sharpness(),
                    float(np.degrees(Rotation.from_matrix(motion[:3, :3]).magnitude())),
                    float(np.linalg.norm(source - self._centre)),
                )
            )
            if attempts[-1].sharpness >= GOOD_SHARPNESS:
                break
        return max(attempts, key=lambda attempt: attempt.sharpness)

    def _starts(self, brain: Brain) -> Iterator[Affine]:
        centre = _centre(brain)

        def centred(turn: NDArray[np.float64]) -> Affine:
            return np.asarray(from_matvec(turn, self._centre - turn @ centre))

        yield centred(np.eye(3))
        yield np.eye(4)  # a slab's centre is not the brain's, but its header may be right
        # Slices are planned on the head, so their axes follow it into another frame of reference.
        axes = brain.voxels.oriented_like(self._axes).grid.affine
        left, _, right = np.linalg.svd(self._axes[:3, :3] @ axes[:3, :3].T)
        if np.trace(left @ right) < 2.99:
            yield centred(left @ right)
        for pitch in _PITCHES_DEGREES:
            yield centred(Rotation.from_rotvec([pitch, 0, 0], degrees=True).as_matrix())

    def _refine(self, index: int, moving: Image, motion: Affine) -> Affine:
        level, fixed, mask = _LEVELS[index], self._levels[index], self._masks[index]
        # ITK's transform runs from the fixed image to the moving one, in LPS.
        turn = sitk.Euler3DTransform((RAS_TO_LPS[:3, :3] @ self._centre).tolist())
        method = sitk.ImageRegistrationMethod()
        method.SetNumberOfThreads(1)
        method.SetNumberOfWorkUnits(1)  # more would sum in a varying order
        method.SetMetricAsMattesMutualInformation(32)
        method.SetMetricFixedMask(to_itk(Image(mask.astype(np.uint8), fixed.grid)))
        method.SetMetricSamplingStrategy(method.RANDOM)
        method.SetMetricSamplingPercentage(min(1.0, level.samples / np.count_nonzero(mask)), 1)
        method.MetricUseFixedImageGradientFilterOff()
        method.MetricUseMovingImageGradientFilterOff()
        method.SetInterpolator(sitk.sitkLinear)
        method.SetOptimizerAsRegularStepGradientDescent(
            level.first_step_mm, level.last_step_mm, 60, 0.6, 1e-9
        )
        # ITK divides the gradient by these, then scales the step to unit length in these units.
        method.SetOptimizerScales([_LEVER_MM**2] * 3 + [1.0] * 3)
        method.SetInitialTransform(turn, inPlace=True)
        try:
            method.Execute(to_itk(fixed), to_itk(moved(moving, motion)))
        except RuntimeError:  # the images do not overlap; the sharpness will show it
            return motion
        matrix, centre = np.reshape(turn.GetMatrix(), (3, 3)), np.array(turn.GetCenter())
        backward = from_matvec(matrix, centre + turn.GetTranslation() - matrix @ centre)
        return np.asarray(np.linalg.inv(RAS_TO_LPS @ backward @ RAS_TO_LPS) @ motion)

    def _sketch_of(self, image: Image, motion: Affine) -> Sketch:
        sample = resample(moved(image, motion), self._sample_grid)
        return Sketch(Image(sample.array * self._inside, sample.grid))


def moved(image: Image, motion: Affine) -> Image:
    """The same voxels at a new place."""
    return Image.from_affine(image.array, motion @ image.grid.affine)


def _at_level(brain: Brain, level: _Level) -> Image:
    image = averaged(brain.voxels, level.voxel_mm)
    # A few very bright voxels would squeeze all tissue into one histogram bin.
    low, high = np.quantile(image.array[brain.mask_on(image.grid)], [0.005, 0.995]).tolist()
    return Image(np.clip(image.array, min(low, 0.0), max(high, 0.0)), image.grid)


def _centre(brain: Brain) -> NDArray[np.float64]:
    grid = sparse(brain.voxels).grid
    return np.asarray(apply_affine(grid.affine, np.argwhere(brain.mask_on(grid)).mean(axis=0)))
