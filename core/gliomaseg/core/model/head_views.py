"""What the head networks see of a scan, and what they give. Training uses the same."""

from dataclasses import dataclass

import numpy as np
from nibabel.affines import from_matvec
from numpy.typing import NDArray

from gliomaseg.contract import MriSequence
from gliomaseg.core.image import Affine, Grid, Mask, Volume

OTHER = "other"  # a head, but in none of the four sequences
CLASSES = (*MriSequence, OTHER)  # what the network on `SECTIONS` gives

# The other two networks' output channels, at half the input's resolution.
BRAIN = slice(0, 8)  # logits; see `unfold_subvoxels`
# Standard coordinates, with x unsigned: only the other two axes tell a brain's left from its right.
PLACE = slice(8, 11)
PLACE_UNIT_MM = 50.0


@dataclass(frozen=True)
class View:
    name: str
    shape: tuple[int, int, int]
    spacing_mm: tuple[float, float, float]
    nearest: bool  # sampled without interpolation
    height_mm: float = 0.0  # of its centre

    def centres_mm(self, axis: int) -> NDArray[np.float64]:
        """Of the voxels along an axis, from the view's middle."""
        return (np.arange(self.shape[axis]) - (self.shape[axis] - 1) / 2) * self.spacing_mm[axis]

    def grid(self, pose: Affine) -> Grid:
        """On the origin and axes of `pose`, a rigid map into the scan's world."""
        start = (1 - np.array(self.shape)) / 2 * self.spacing_mm + (0, 0, self.height_mm)
        return Grid(self.shape, pose @ from_matvec(np.diag(self.spacing_mm), start))


OVERVIEW = View("overview", (48, 48, 48), (16 / 3,) * 3, nearest=True)  # of a head in any pose
UPRIGHT = View("upright", (64, 80, 64), (2.75,) * 3, nearest=False)  # of one whose pose is known
# Fine enough for vessels, and low enough for the nose's lining: both take up contrast.
SECTIONS = View("sections", (96, 112, 8), (1.75, 1.75, 13), nearest=True, height_mm=-8)
# A slab along the fissure, at the level of the septum pellucidum.
MIDLINE = View("midline", (64, 88, 16), (1, 2, 1.5), nearest=True, height_mm=7)


def normalised(samples: Volume) -> NDArray[np.float32]:
    """Tissue from about 0 to 1. Zero, in and out, is the background and what was not scanned."""
    shown = samples != 0
    values = samples[::2, ::2, ::2][shown[::2, ::2, ::2]]
    if not values.size:
        return np.zeros(samples.shape, np.float32)
    low, high = np.quantile(values, [0.03, 0.98]).tolist()
    low -= 0.1 * (high - low)  # so that the darkest tissue stays above the background
    scaled = (samples.astype(np.float32) - low) / (high - low or 1)
    return np.asarray(scaled.clip(0, 2.5) * shown, np.float32)


def section_channels(image: NDArray[np.float32], brain: Mask) -> NDArray[np.float32]:
    """A `normalised` image by its brain's own contrast, and that brain."""
    values = image[::2, ::2][brain[::2, ::2]]
    low, middle, high = np.quantile(values, [0.1, 0.5, 0.9]).tolist() if values.size else (0, 0, 1)
    contrast = np.arcsinh((image - middle) * (3 / max(high - low, 0.02)))
    return np.stack([np.where(image > 0, contrast, -3), brain], dtype=np.float32)
