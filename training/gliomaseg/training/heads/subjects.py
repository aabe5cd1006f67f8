"""The scans to learn from, each with its brain mask and its place in standard space."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Self

import numpy as np
from scipy import ndimage

from gliomaseg.contract import InvalidInput, Job, MriSequence, is_image_name
from gliomaseg.core.cases import Case
from gliomaseg.core.image import (
    RAS,
    Affine,
    Image,
    Volume,
    averaged,
    bounding_box,
    foreground,
    resample,
)
from gliomaseg.core.intake import read_named_scans
from gliomaseg.core.journal import Journal
from gliomaseg.core.phantom import make_phantom
from gliomaseg.core.read import is_map, read_image
from gliomaseg.training.data.scanner_simulation import HeadModel
from gliomaseg.training.heads.atlas import Atlas
from gliomaseg.training.heads.teacher import brain_probability

_LARGEST_STRIPPED_ML = 2100
_PHANTOM_SPACINGS = (1.0, 2.0, 3.0, 2.0, 1.0, 3.0)


class Source(StrEnum):
    HEAD = "head"
    STRIPPED = "stripped"
    SCHEMATIC = "schematic"  # a real brain in a drawn skull
    PHANTOM = "phantom"  # so that the demo's synthetic study is recognised too


@dataclass(frozen=True)
class Subject:
    source: Source
    sequence: MriSequence
    voxels: Volume  # uint8 (2, i, j, k) in RAS order: the scan, and its probability of being brain
    to_standard: Affine  # from indices

    @classmethod
    def of(
        cls, source: Source, sequence: MriSequence, scan: Image, brain: Image, to_standard: Affine
    ) -> Self:
        scan = averaged(scan, 1.0).oriented_like(RAS)
        if source is not Source.HEAD:
            scan = scan.crop(bounding_box(scan.array, margin=2) or ())
        shown = scan.array != 0
        low, high = np.quantile(scan.array[shown], [0.001, 0.9995]).tolist()
        low = min(low, 0)
        levels = np.rint((scan.array - low) * (255 / (high - low))).clip(1, 255) * shown
        mask = np.rint(255 * resample(brain, scan.grid).array)
        voxels = np.ascontiguousarray([levels, mask], np.uint8)
        return cls(source, sequence, voxels, to_standard @ scan.grid.affine)

    def save(self, path: Path) -> None:
        np.savez(path, **vars(self))

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as saved:
            source, sequence = Source(str(saved["source"])), MriSequence(str(saved["sequence"]))
            return cls(source, sequence, saved["voxels"], saved["to_standard"])


def case_subjects(case: Case, atlas: Atlas, *, schematic: bool) -> Iterator[Subject]:
    """Its sequences, which must be aligned. With `schematic`, stripped ones also get a skull."""
    scans = {
        name: scan.image for name, scan in read_named_scans(Job(case.files), Journal()).items()
    }
    first = next(iter(scans.values()))
    has_skull = foreground(first.array).sum() * first.grid.voxel_mm3 > 1000 * _LARGEST_STRIPPED_ML
    brain = taught_brain(case, scans.values()) if has_skull else _filled(first)
    inside = resample(brain, first.grid).array > 0.5
    to_standard = atlas.register(Image(first.array * inside, first.grid))
    for sequence, scan in scans.items():
        if has_skull:
            yield Subject.of(Source.HEAD, sequence, scan, brain, to_standard)
        else:
            yield Subject.of(Source.STRIPPED, sequence, scan, _filled(scan), to_standard)
    if schematic and not has_skull:
        yield from _in_drawn_skulls(Source.SCHEMATIC, scans, to_standard)


def phantom_subjects() -> Iterator[Subject]:
    for index, spacing in enumerate(_PHANTOM_SPACINGS):
        tumour_at = (-25, -20, 10) if index % 2 else None
        images = make_phantom(seed=100 + index, spacing=spacing, tumour_at=tumour_at).images
        for sequence, image in images.items():
            yield Subject.of(Source.PHANTOM, sequence, image, _filled(image), RAS)
        yield from _in_drawn_skulls(Source.PHANTOM, images, RAS)


def taught_brain(case: Case, scans: Iterable[Image]) -> Image:
    """The teacher's mean over the sequences that show each place, with any outlined tumour."""
    opinions = [(scan, found) for scan in scans if (found := brain_probability(scan))]
    if not opinions:
        raise InvalidInput(f"deepbet finds no brain in {case.name}.")
    grid = opinions[0][1].grid
    shown = [resample(Image(np.ones_like(s.array), s.grid), grid).array for s, _ in opinions]
    total = sum(resample(p, grid).array * at for (_, p), at in zip(opinions, shown, strict=True))
    # Past the last slice the mask goes on, so that resampling does not wear its edge away.
    brain = np.where(sum(shown) > 0, total / np.maximum(sum(shown), 1e-3), opinions[0][1].array)
    for file in case.files:
        if is_image_name(file.name) and is_map(file.name):
            outline = read_image(file)
            tumour = resample(Image((outline.array != 0).astype("f4"), outline.grid), grid)
            brain = np.maximum(brain, np.minimum(2 * tumour.array, 1))
    return Image(brain.astype(np.float32), grid)


def _filled(stripped: Image) -> Image:
    shown = stripped.array != 0
    box = bounding_box(shown, margin=2) or ()
    return Image(ndimage.binary_fill_holes(shown[box]).astype("f4"), stripped.grid.crop(box))


def _in_drawn_skulls(
    source: Source, images: Mapping[MriSequence, Image], to_standard: Affine
) -> Iterator[Subject]:
    model, random = HeadModel.of(images), np.random.default_rng(0)
    brain = Image((model.distance < 0).astype("f4"), model.grid)
    for sequence in images:
        head = Image(model.head(sequence, random, random.uniform(0.7, 1.2)), model.grid)
        yield Subject.of(source, sequence, head, brain, to_standard)
