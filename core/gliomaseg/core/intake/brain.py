"""Finding the brain in one scan, whether or not it still has its skull."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np

from gliomaseg.contract import Stage
from gliomaseg.contract.errors import NotBrainMri
from gliomaseg.core.image import (
    Grid,
    Image,
    Mask,
    Scan,
    averaged,
    bounding_box,
    foreground,
    resample,
    sparse,
)
from gliomaseg.core.image.edges import Edge, face_of, flat_sides
from gliomaseg.core.image.geometry import background
from gliomaseg.core.intake.classifier import (
    HEAD,
    OTHER,
    Evidence,
    likeliest_sequence,
    shipped_classifier,
)
from gliomaseg.core.intake.texture import point_features
from gliomaseg.core.journal import Journal

WHOLE_BRAIN = 0.8  # of the most that any scan shows; outlines differ by a tenth between sequences
_SMALLEST_BRAIN_ML = 300  # a slab that covers part of a brain
_LARGEST_BRAIN_ML = 2400
_LARGEST_STRIPPED_ML = 2100  # more than this has scalp left, at the least
_WIDEST_BRAIN_MM = 260
_FEWEST_GREY_LEVELS = 10
_MARGIN_MM = 12
_TOUCHING_MM2 = 500  # in a slice of 1 mm
_STRIP_IF_IN_DOUBT = 0.15  # low, as stripping twice is harmless and a missed skull is not
_NOT_A_BRAIN_LOG_ODDS = 5.0
_CT_AIR, _CT_SOFT_TISSUE = -900, 200  # Hounsfield units


@dataclass(frozen=True, eq=False)
class Brain:
    image: Image  # the scan as it came
    region: Grid  # around the brain, with a margin
    evidence: Evidence
    millilitres: float
    probability: Image | None = None  # of being brain; None if the scan came stripped

    @property
    def had_skull(self) -> bool:
        return self.probability is not None

    @cached_property
    def voxels(self) -> Image:
        """The region, averaged down to about 1 mm. Zero means background or no data."""
        return _voxels(self.image, self.region, self.had_skull)

    @cached_property
    def sample(self) -> Image:
        """Its mask, at sparse points."""
        sample = sparse(self.probability or self.image)
        inside = sample.array > 0.5 if self.had_skull else foreground(sample.array)
        return Image(inside, sample.grid)

    @cached_property
    def edges(self) -> list[Edge]:
        """Where the scan may stop short of the whole brain."""
        grid, outside = self.image.grid, background(self.image.array)

        def is_cut(axis: int, index: int) -> bool:
            # A stripped brain that was cropped to its box touches each face, but barely.
            voxels = np.count_nonzero(np.moveaxis(self.image.array, axis, 0)[index] != outside)
            area = voxels * grid.voxel_mm3 / grid.spacing[axis]
            return self.had_skull or bool(area > _TOUCHING_MM2 * max(grid.spacing[axis], 1))

        faces = [face_of(grid, *face) for face in product(range(3), (0, -1)) if is_cut(*face)]
        return faces + flat_sides(self.sample, self.image)

    def mask_on(self, grid: Grid) -> Mask:
        inside = self.probability or Image((self.voxels.array != 0).astype("f4"), self.voxels.grid)
        return np.asarray(resample(inside, grid).array > 0.5)


def find_brains(scans: Sequence[Scan], journal: Journal) -> list[Brain]:
    """Each scan's brain and what its voxels say of the sequence; an error if one has none."""
    if not scans:
        return []
    with journal.stage(Stage.IDENTIFYING):
        found = [_already_stripped(scan.image, scan.source) for scan in scans]
    if all(found):
        return list(filter(None, found))
    with journal.stage(Stage.STRIPPING):
        pairs = zip(found, scans, strict=True)
        return [brain or _strip(scan.image, scan.source) for brain, scan in pairs]


def _already_stripped(image: Image, source: str) -> Brain | None:
    sample = sparse(image)
    inside = foreground(sample.array)
    box = bounding_box(inside)
    if box is None:
        raise NotBrainMri(f"{source} is blank.")
    if len(np.unique(sample.array[inside])) < _FEWEST_GREY_LEVELS:
        raise NotBrainMri(f"{source} holds only a few values, so it is a mask and not an MRI.")
    millilitres = np.count_nonzero(inside) * sample.grid.voxel_mm3 / 1000
    extent = sample.grid.spacing * inside[box].shape
    if millilitres > _LARGEST_STRIPPED_ML or extent.max() > _WIDEST_BRAIN_MM:
        return None
    _check_volume(millilitres, source)
    evidence = shipped_classifier()(point_features(image, sample))
    if np.exp(evidence[HEAD]) + np.exp(evidence[OTHER]) > _STRIP_IF_IN_DOUBT:
        return None
    return Brain(image, _with_margin(sample.grid.crop(box)), evidence, millilitres)


def _strip(image: Image, source: str) -> Brain:
    sample = sparse(image).array
    air = sample < _CT_AIR
    if 0.1 < air.mean() < 0.99 and abs(np.median(sample[~air])) < _CT_SOFT_TISSUE:
        raise NotBrainMri(f"{source} holds Hounsfield units, so it is a CT and not an MRI.")

    from gliomaseg.core.intake.stripping import brain_probability  # loads torch

    probability = brain_probability(image, source)
    region = _with_margin(probability.grid)
    voxels = _voxels(image, region, had_skull=True)
    inside = resample(probability, voxels.grid).array > 0.5
    millilitres = np.count_nonzero(inside) * voxels.grid.voxel_mm3 / 1000
    _check_volume(millilitres, source)
    evidence = shipped_classifier()(point_features(Image(voxels.array * inside, voxels.grid)))
    if evidence[OTHER] - evidence[likeliest_sequence(evidence)] > _NOT_A_BRAIN_LOG_ODDS:
        raise NotBrainMri(f"{source} does not look like an MRI of a brain.")
    return Brain(image, region, evidence, millilitres, probability)


def _check_volume(millilitres: float, source: str) -> None:
    if not _SMALLEST_BRAIN_ML <= millilitres <= _LARGEST_BRAIN_ML:
        raise NotBrainMri(
            f"{source} shows {millilitres:,.0f} ml of brain, outside the plausible "
            f"{_SMALLEST_BRAIN_ML} to {_LARGEST_BRAIN_ML:,} ml; check its coverage and voxel size."
        )


def _voxels(image: Image, region: Grid, had_skull: bool) -> Image:
    part = averaged(image.crop(image.grid.box_around(region)), 1.0)
    if had_skull:
        # Fluid can be stored as zero, and must not become a hole in the brain.
        least = np.abs(part.array).max() * np.float32(1e-6)
        return Image(np.where(part.array == 0, least, part.array), part.grid)
    return Image(part.array - part.array[~foreground(part.array)][0], part.grid)


def _with_margin(grid: Grid) -> Grid:
    margins = np.ceil(_MARGIN_MM / grid.spacing).astype(int).tolist()
    return grid.crop(tuple(slice(-m, n + m) for n, m in zip(grid.shape, margins, strict=True)))
