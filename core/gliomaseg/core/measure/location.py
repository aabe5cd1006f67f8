"""Where in the brain something lies, from a sample of its voxels."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from nibabel.affines import apply_affine

from gliomaseg.contract.anatomy import Lobe, Structure
from gliomaseg.contract.report import Location
from gliomaseg.core.image import Affine, Grid, Mask
from gliomaseg.core.image.geometry import Points
from gliomaseg.core.measure.midline import CENTRAL_MM, midline_of
from gliomaseg.core.model.anatomy import Anatomy, Zone, anatomy_at, standard_to_mni

_SAMPLES = 1500
# To count as reaching a place, this much must lie there, or this share of something small.
_REACHING_ML, _REACHING_SHARE = 0.3, 0.1


@dataclass(frozen=True)
class Placement:
    """How a brain lies in standard space."""

    to_standard: Affine
    midline_shift_mm: float | None = None

    @property
    def to_mni(self) -> Affine:
        return standard_to_mni() @ self.to_standard


@dataclass(frozen=True)
class Sample:
    """Voxels that stand for a part of a mask."""

    voxels: np.typing.NDArray[np.intp]  # (n, 3)
    grid: Grid
    ml: float

    @classmethod
    def of(cls, mask: Mask, grid: Grid) -> "Sample":
        flat = np.flatnonzero(mask.T)
        ml = len(flat) * grid.voxel_mm3 / 1000
        # Evenly spaced, by a step that is not whole, which cannot fall in with the rows' length.
        flat = flat[np.linspace(0, len(flat) - 1, min(len(flat), _SAMPLES)).astype(int)]
        return cls(np.column_stack(np.unravel_index(flat, mask.shape, order="F")), grid, ml)

    @cached_property
    def points(self) -> Points:
        return np.asarray(apply_affine(self.grid.affine, self.voxels))

    def reaches(self, there: Mask) -> bool:
        share = float(there.mean()) if there.size else 0
        return share >= _REACHING_SHARE or share * self.ml >= _REACHING_ML

    def anatomy(self, placement: Placement) -> Anatomy:
        return anatomy_at(apply_affine(placement.to_standard, self.points))

    def crosses_midline(self, placement: Placement) -> bool:
        """A mass that only pushes the midline before it does not cross it."""
        plane, shift = midline_of(placement.to_standard), placement.midline_shift_mm or 0
        rightward = self.points @ plane[:3] + plane[3]
        return self.reaches(rightward > max(shift, 0) + CENTRAL_MM) and self.reaches(
            rightward < min(shift, 0) - CENTRAL_MM
        )


def locate(lesion: Sample, placement: Placement) -> Location:
    anatomy = lesion.anatomy(placement)
    shares = structure_shares(anatomy)
    lobes: dict[Lobe, float] = dict.fromkeys(Lobe, 0)
    for structure, share in shares.items():
        lobes[structure.lobe] += share
    return Location(
        lobe=max(lobes, key=lobes.__getitem__),
        shares={name: round(share, 2) for name, share in shares.items() if share >= 0.005},
        crosses_midline=lesion.crosses_midline(placement),
        touches_ventricle=lesion.reaches(anatomy.zones[Zone.VENTRICLE]),
        touches_cortex=lesion.reaches(anatomy.zones[Zone.CORTEX]),
        centre_mni_mm=apply_affine(placement.to_mni, lesion.points.mean(axis=0)).round(1).tolist(),
    )


def structure_shares(anatomy: Anatomy) -> dict[Structure, float]:
    """Largest first."""
    counts, structures = Counter(anatomy.structures.tolist()), list(Structure)
    return {structures[index]: count / counts.total() for index, count in counts.most_common()}
