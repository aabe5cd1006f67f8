"""Making stripped, aligned images look as a scanner gives them: in a head, moved and thick."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from scipy import ndimage
from scipy.spatial.transform import Rotation

from gliomaseg.contract import MriSequence
from gliomaseg.core.image import (
    RAS,
    Affine,
    Grid,
    Image,
    Volume,
    averaged,
    bounding_box,
    foreground,
    resample,
)

_HEAD_MARGIN_MM = 24
_DISTANCE_STEP_MM = 2
_SUBSLICES = 4
# Fluid, bone, marrow, muscle and fat, as multiples of the brain's median.
_LAYERS = {
    MriSequence.T1: (0.35, 0.12, 0.9, 0.7, 2.0),
    MriSequence.T1C: (0.45, 0.12, 1.0, 0.85, 2.0),
    MriSequence.T2: (1.9, 0.12, 0.7, 0.45, 1.7),
    MriSequence.FLAIR: (0.3, 0.1, 0.6, 0.5, 1.4),
}


def smooth_noise(shape: tuple[int, ...], size: float, random: np.random.Generator) -> Volume:
    """Noise of about unit spread, whose features are `size` voxels wide."""
    field = random.standard_normal([int(side / size) + 2 for side in shape], np.float32)
    for side in shape:
        offsets = np.linspace(0, len(field) - 1, side) - np.arange(len(field))[:, None]
        kernel = np.exp(-np.minimum(2 * offsets**2, 20))
        kernel /= np.linalg.norm(kernel, axis=0)
        field = np.ascontiguousarray(np.moveaxis(field, 0, 2)) @ kernel.astype(np.float32)
    return field


@dataclass(frozen=True)
class HeadModel:
    """Aligned brains in RAS order and C layout, with room for a head around them."""

    brains: Mapping[MriSequence, Volume]
    distance: Volume  # millimetres outside the brain; negative inside
    grid: Grid

    @classmethod
    def of(cls, images: Mapping[MriSequence, Image]) -> "HeadModel":
        turned = [image.oriented_like(RAS) for image in images.values()]
        grid = turned[0].grid
        box = bounding_box(np.any([foreground(image.array) for image in turned], axis=0))
        assert box is not None
        margins = np.ceil(_HEAD_MARGIN_MM / grid.spacing).astype(int).tolist()
        grid = grid.crop(
            tuple(slice(s.start - m, s.stop + m) for s, m in zip(box, margins, strict=True))
        )
        brains = {
            sequence: np.ascontiguousarray(resample(image, grid).array, np.float32)
            for sequence, image in images.items()
        }
        inside = np.any([brain != 0 for brain in brains.values()], axis=0)
        coarse = averaged(Image(inside, grid), _DISTANCE_STEP_MM)
        filled = ndimage.binary_fill_holes(coarse.array > 0.5)
        outward, inward = (
            ndimage.distance_transform_edt(side, coarse.grid.spacing) for side in (~filled, filled)
        )
        signed = ndimage.gaussian_filter((outward - inward).astype(np.float32), 0.7)
        # Resampling fills the rim with zero, which must mean far outside.
        nearness = resample(Image(_HEAD_MARGIN_MM - signed, coarse.grid), grid).array
        return cls(brains, np.ascontiguousarray(_HEAD_MARGIN_MM - nearness), grid)

    def head(
        self, sequence: MriSequence, random: np.random.Generator, thickness: float = 1.0
    ) -> Volume:
        """The brain inside schematic layers of fluid, skull and scalp, with air around them."""
        brain = self.brains[sequence]
        fluid, bone, marrow, muscle, fat = _LAYERS[sequence] * random.uniform(0.7, 1.2, 5)
        depths = np.cumsum(np.array([1.5, 2, 2, 2, 2, 2.5, 2.5, 1.5]) * thickness)
        profile = np.interp(
            np.arange(256) / 8, depths, [fluid, bone, marrow, bone, muscle, fat, fat, 0]
        )
        profile *= np.median(brain[::4, ::4, ::4][brain[::4, ::4, ::4] != 0])
        layers = profile.astype(np.float32)[np.clip(self.distance * 8, 0, 255).astype(np.uint8)]
        layers *= 1 + 0.15 * smooth_noise(brain.shape, 6 / self.grid.spacing[0], random)
        return np.where((brain != 0) | (self.distance < -2), brain, layers)


def random_motion(
    centre: Volume, degrees: float, millimetres: float, random: np.random.Generator
) -> Affine:
    """A turn about `centre` and a shift, in any direction, of half to all of the given sizes."""
    axis, shift = Rotation.random(2, random).apply([1, 0, 0]) * random.uniform(0.5, 1, (2, 1))
    motion = np.eye(4)
    motion[:3, :3] = Rotation.from_rotvec(axis * degrees, degrees=True).as_matrix()
    motion[:3, 3] = centre - motion[:3, :3] @ centre + shift * millimetres
    return motion


def acquire(image: Image, motion: Affine, spacing: tuple[float, float, float]) -> Image:
    """An axial scan of the image after `motion`; each slice is the mean over its thickness."""
    moved = Image.from_affine(image.array, motion @ image.grid.affine)
    subslices = _SUBSLICES if spacing[2] > 2 else 1
    step = np.array(spacing) / (1, 1, subslices)
    extent = np.ptp(image.grid.corners(), axis=0)
    shape = np.ceil(extent / spacing).astype(int) * (1, 1, subslices)
    affine = np.diag([-step[0], -step[1], step[2], 1.0])
    affine[:3, 3] = moved.grid.corners().mean(axis=0) - affine[:3, :3] @ (shape - 1) / 2
    thin = resample(moved, Grid(tuple(shape.tolist()), affine)).array
    affine[2, 3] += step[2] * (subslices - 1) / 2
    affine[2, 2] = spacing[2]
    return Image.from_affine(thin.reshape(*shape[:2], -1, subslices).mean(axis=3), affine)


def scanner_like(
    images: Mapping[MriSequence, Image], random: np.random.Generator, *, skull: bool
) -> tuple[dict[MriSequence, Image], dict[MriSequence, Affine]]:
    """Each sequence moved by up to 10° and 10 mm, T2 and FLAIR in 4 to 5 mm slices; the motions."""
    model = HeadModel.of(images)
    fine = float(model.grid.spacing.min())
    scans, motions = {}, {}
    for sequence, brain in model.brains.items():
        array = model.head(sequence, random) if skull else brain
        thick = sequence in (MriSequence.T2, MriSequence.FLAIR)
        motions[sequence] = random_motion(model.grid.corners().mean(axis=0), 10, 10, random)
        spacing = (fine, fine, round(random.uniform(4, 5), 1) if thick else fine)
        scan = acquire(Image(array, model.grid), motions[sequence], spacing)
        voxels = scan.array * (4000 / np.abs(scan.array).max())
        if skull:
            noise = 0.02 * voxels[voxels > 0].mean() * random.standard_normal(voxels.shape, "f4")
            voxels = np.abs(voxels + noise)
        scans[sequence] = Image(np.asfortranarray(np.rint(voxels), np.int16), scan.grid)
    return scans, motions
