"""A synthetic study for the demo and the tests. It comes from no patient."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy import ndimage

from gliomaseg.contract import Label, MriSequence
from gliomaseg.core.image import Image, Mask, Segmentation, Volume
from gliomaseg.core.write import encode_nifti, encode_segmentation

_FIELD_MM = np.array([168, 200, 150])
_BRAIN_RADII_MM = (66, 82, 60)
# White matter, grey matter, fluid, oedema, enhancing rim, necrosis, vessel.
_INTENSITIES = {
    MriSequence.T1: (600, 450, 190, 440, 420, 310, 400),
    MriSequence.T1C: (600, 490, 210, 480, 1150, 340, 1250),
    MriSequence.T2: (380, 540, 1250, 850, 690, 1100, 300),
    MriSequence.FLAIR: (420, 520, 130, 900, 780, 640, 330),
}


@dataclass(frozen=True)
class Phantom:
    images: dict[MriSequence, Image]
    truth: Segmentation

    def save(self, folder: Path) -> Path:
        """Write it as a BraTS-style folder, with the truth as `synthetic_truth.nii.gz`."""
        folder.mkdir(parents=True, exist_ok=True)
        for sequence, image in self.images.items():
            content = encode_nifti(image, "synthetic, not a patient")
            (folder / f"synthetic_{sequence}.nii.gz").write_bytes(content)
        (folder / "synthetic_truth.nii.gz").write_bytes(encode_segmentation(self.truth))
        return folder


def make_phantom(
    *,
    seed: int = 0,
    spacing: float = 1.0,
    tumour_at: tuple[float, float, float] | None = (32, 14, 12),
    tumour_radius: float = 25,
) -> Phantom:
    """A stripped brain in RAS order with a ring-enhancing tumour at `tumour_at` (RAS, mm)."""
    random = np.random.default_rng(seed)
    shape = np.rint(_FIELD_MM / spacing).astype(int)
    affine = np.diag([spacing, spacing, spacing, 1.0])
    affine[:3, 3] = -(shape - 1) * spacing / 2
    axes = np.ix_(*((np.arange(n, dtype=np.float32) - (n - 1) / 2) * spacing for n in shape))

    def reach(centre: tuple[float, ...], radii: tuple[float, ...]) -> Volume:
        """One on an ellipsoid's surface, and less inside it."""
        squares = (((a - c) / r) ** 2 for a, c, r in zip(axes, centre, radii, strict=True))
        return np.asarray(np.sqrt(sum(squares)))

    def ripple(size_mm: float) -> Volume:
        """Smooth noise of unit spread, the same at every spacing."""
        field = random.standard_normal(np.ceil(_FIELD_MM / size_mm).astype(int), np.float32)
        for axis, size in enumerate(shape):
            stretch = ndimage.zoom(np.eye(field.shape[axis]), (size / field.shape[axis], 1))
            field = np.moveaxis(np.tensordot(stretch.astype(np.float32), field, (1, axis)), 0, axis)
        return np.asarray(field / field.std())

    depth, folds = reach((0, 0, 0), _BRAIN_RADII_MM), np.abs(ripple(12))
    brain: Mask = depth < 1
    tissue = np.zeros(shape, np.uint8)
    tissue[(depth > 0.93) | (folds < 2.2 * (depth - 0.58)) | (np.abs(axes[0]) < 4)] = 1
    tissue[(depth > 0.98) | (folds < 0.55 * (depth - 0.68)) | (np.abs(axes[0]) < 1)] = 2
    for side in (-1, 1):
        tissue[reach((side * 10, -4, 4), (7, 30, 10)) < 1] = 2
    tissue[(tissue == 2) & (depth > 0.8) & (ripple(7) > 1.1)] = 6

    labels = np.zeros(shape, np.uint8)
    if tumour_at:
        radii = (0.92 * tumour_radius, 1.15 * tumour_radius, 0.95 * tumour_radius)
        distance, lobes = reach(tumour_at, radii), 0.045 * ripple(9)
        for label, kind, inside in (
            (Label.OEDEMA, 3, distance + 0.09 * ripple(13) < 1),
            (Label.ENHANCING, 4, distance + lobes < 0.66),
            (Label.NECROSIS, 5, distance + lobes + 0.04 * ripple(6) < 0.43),
        ):
            labels[inside & brain], tissue[inside] = label, kind

    images = {}
    for sequence, intensities in _INTENSITIES.items():
        clean = ndimage.gaussian_filter(np.array(intensities, np.float32)[tissue], 0.8 / spacing)
        noisy = clean * (1 + 0.03 * ripple(5)) + 12 * random.standard_normal(shape, np.float32)
        array = np.asfortranarray(np.maximum(noisy, 1) * brain, np.int16)
        images[sequence] = Image.from_affine(array, affine)
    return Phantom(images, Segmentation(Image.from_affine(labels, affine)))
