"""Finding the brain in one scan, whether or not it still has its skull."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np
from scipy import ndimage

from gliomaseg.contract import MriSequence, Stage
from gliomaseg.contract.errors import NotBrainMri
from gliomaseg.core.image import (
    Grid,
    Image,
    Mask,
    Scan,
    Volume,
    averaged,
    bounding_box,
    foreground,
    resample,
    sparse,
)
from gliomaseg.core.image.edges import Edge, face_of, flat_sides
from gliomaseg.core.image.geometry import background
from gliomaseg.core.journal import Journal
from gliomaseg.core.model.head import Evidence, Sighting, locate, look, sequence_evidence
from gliomaseg.core.model.head_views import UPRIGHT

WHOLE_BRAIN = 0.8  # of the most that any scan shows; outlines differ by a tenth between sequences
_SMALLEST_BRAIN_ML = 300  # a slab that covers part of a brain
_LARGEST_BRAIN_ML = 2400
_LARGEST_STRIPPED_ML = 2100  # more than this has scalp left, at the least
_MOST_BESIDE_STRIPPED = 0.25  # of the brain's volume; a skull and scalp add half of it or more
_FEWEST_GREY_LEVELS = 10
_MARGIN_MM = 12
_GENEROUS_PROBABILITY = 0.3  # about a millimetre more, which keeps a tumour at the surface whole
_TOUCHING_MM2 = 500  # in a slice of 1 mm
_MOST_MISFIT_MM = 14.0
_CT_AIR, _CT_SOFT_TISSUE = (-1100, -900), 200  # Hounsfield units


@dataclass(frozen=True, eq=False)
class Brain:
    image: Image  # the scan as it came
    region: Grid  # around the brain, with a margin
    sighting: Sighting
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
        if self.probability:
            return np.asarray(resample(self.probability, grid).array > _GENEROUS_PROBABILITY)
        inside = Image((self.voxels.array != 0).astype("f4"), self.voxels.grid)
        return np.asarray(resample(inside, grid).array > 0.5)


def find_brain(scan: Scan, journal: Journal) -> Brain:
    """The scan's brain, its pose, and what its voxels say of the sequence.

    Raises:
        NotBrainMri: It shows none.
    """
    image, source = scan.image, scan.source
    with journal.stage(Stage.IDENTIFYING):
        sample = sparse(image)
        shown = Image(foreground(sample.array), sample.grid)
        shown_ml = np.count_nonzero(shown.array) * sample.grid.voxel_mm3 / 1000
        _check_values(sample.array, shown.array, source)
        if shown_ml < _SMALLEST_BRAIN_ML:
            _check_volume(shown_ml, source)
        tissue = np.abs(sample.array - background(sample.array))
        centre = Image(tissue >= tissue.mean(), sample.grid).points().mean(axis=0)
        found = _plausible(locate(image, centre), source)
        if shown_ml < min(_LARGEST_STRIPPED_ML, found.millilitres * (1 + _MOST_BESIDE_STRIPPED)):
            region = shown.grid.crop(bounding_box(shown.array) or ()).grown(_MARGIN_MM)
            return Brain(image, region, found, sequence_evidence(image, found.pose, None), shown_ml)
    with journal.stage(Stage.STRIPPING):
        found = _plausible(look(UPRIGHT, image, found.pose), source)
        _check_volume(found.millilitres, source)
        # The view's own box is oblique to the scan, and would make the region needlessly large.
        inside = resample(found.probability, sample.grid).array > 0.1
        region = sample.grid.crop(bounding_box(inside) or ()).grown(_MARGIN_MM)
        probability = _filled(found.probability)
    with journal.stage(Stage.IDENTIFYING):
        evidence = sequence_evidence(image, found.pose, probability)
    return Brain(image, region, found, evidence, found.millilitres, probability)


def best_placed(brains: Collection[Brain]) -> Brain:
    """Of a study's whole brains, the one whose place in standard space is surest."""
    most = max(brain.millilitres for brain in brains)
    whole = (brain for brain in brains if brain.millilitres > WHOLE_BRAIN * most)
    return min(whole, key=lambda brain: brain.sighting.misfit_mm)


def likeliest_sequence(evidence: Evidence) -> MriSequence:
    return max(MriSequence, key=evidence.__getitem__)


def _check_values(sample: Volume, shown: Mask, source: str) -> None:
    if not shown.any():
        raise NotBrainMri(f"{source} is blank.")
    if len(np.unique(sample[shown])) < _FEWEST_GREY_LEVELS:
        raise NotBrainMri(f"{source} holds only a few values, so it is a mask and not an MRI.")
    # A CT's air is noisy, and an MRI's padding is not.
    air, body = (_CT_AIR[0] < sample) & (sample < _CT_AIR[1]), sample >= _CT_AIR[1]
    is_noisy = air.mean() > 0.1 and np.ptp(sample[air]) > 0
    if is_noisy and body.any() and abs(np.median(sample[body])) < _CT_SOFT_TISSUE:
        raise NotBrainMri(f"{source} holds Hounsfield units, so it is a CT and not an MRI.")


def _plausible(found: Sighting | None, source: str) -> Sighting:
    if found is None or found.misfit_mm > _MOST_MISFIT_MM:
        raise NotBrainMri(
            f"No plausible brain was found in {source}; check that it is an MRI of the head, with "
            "the right voxel size."
        )
    return found


def _filled(probability: Image) -> Image:
    """Without holes, keeping the soft edge that places the outline."""
    inside = probability.array > 0.5
    holes = ndimage.binary_fill_holes(inside) & ~inside
    return Image(np.where(holes, np.float32(1), probability.array), probability.grid)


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
