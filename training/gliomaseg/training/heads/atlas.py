"""The standard space: an atlas's RAS+ millimetres, from the centre of its brain's box."""

from pathlib import Path

import numpy as np
import SimpleITK as sitk
from nibabel.affines import from_matvec
from scipy import ndimage

from gliomaseg.contract import SourceFile
from gliomaseg.core.image import LPS_TO_RAS, RAS, Affine, Image, averaged, bounding_box, resample
from gliomaseg.core.intake.registration import IN_LEVERS, LEVER_MM, in_levers
from gliomaseg.core.read import read_image

_STEP_MM = 3.0
_MARGIN_MM = 24
_PITCHES_DEGREES = (0, 15, -15)


class Atlas:
    def __init__(self, stripped_t1: Path) -> None:
        image = read_image(SourceFile.at(stripped_t1))
        box = bounding_box(image.array)
        assert box is not None
        # The networks cannot tell left from right, so the atlas is made the same on both sides.
        brain = resample(image, image.grid.crop(box).grown(_MARGIN_MM)).oriented_like(RAS)
        centred = from_matvec(np.eye(3), -brain.grid.corners().mean(axis=0)) @ brain.grid.affine
        self.to_standard = centred @ np.linalg.inv(brain.grid.affine)  # from the file's world
        symmetric = Image.from_affine(brain.array / 2 + brain.array[::-1] / 2, centred)
        self._image = averaged(symmetric, _STEP_MM)

    def register(self, brain: Image) -> Affine:
        """The affine map from a stripped and roughly upright brain's world into standard space."""
        coarse = averaged(brain, _STEP_MM)
        inside = coarse.array != 0
        ceiling = np.quantile(coarse.array[inside], 0.99)
        fixed = in_levers(Image(coarse.array.clip(max=ceiling).astype("f4"), coarse.grid))
        near = in_levers(
            Image(ndimage.binary_dilation(inside, iterations=3).astype("u1"), coarse.grid)
        )
        to_optimiser = LPS_TO_RAS @ IN_LEVERS
        centre = coarse.points().mean(axis=0) * to_optimiser.diagonal()[:3]

        def optimise(transform: sitk.Transform, samples: int, step_mm: float) -> float:
            method = sitk.ImageRegistrationMethod()
            method.SetNumberOfWorkUnits(1)  # more would sum in a varying order
            method.SetMetricAsMattesMutualInformation(24)
            method.SetMetricFixedMask(near)
            method.SetMetricSamplingStrategy(method.RANDOM)
            method.SetMetricSamplingPercentage(min(1.0, samples / np.count_nonzero(inside)), 1)
            method.SetInterpolator(sitk.sitkLinear)
            method.SetOptimizerAsRegularStepGradientDescent(
                step_mm / LEVER_MM, 0.05 / LEVER_MM, 80, 0.7, 1e-9
            )
            method.SetInitialTransform(transform, inPlace=True)
            method.Execute(fixed, in_levers(self._image))
            return float(method.GetMetricValue())

        starts = [
            sitk.Euler3DTransform(centre.tolist(), np.radians(pitch), 0, 0, (-centre).tolist())
            for pitch in _PITCHES_DEGREES
        ]
        rigid = min(starts, key=lambda start: optimise(start, 3000, 3.0))
        affine = sitk.AffineTransform(rigid.GetMatrix(), rigid.GetTranslation(), rigid.GetCenter())
        optimise(affine, 10_000, 1.5)
        matrix = np.reshape(affine.GetMatrix(), (3, 3))
        found = from_matvec(matrix, centre + affine.GetTranslation() - matrix @ centre)
        return np.asarray(np.linalg.inv(to_optimiser) @ found @ to_optimiser)
