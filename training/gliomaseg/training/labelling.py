"""What is known of a case's tumour: a full label map, a rough or partial one, or its absence."""

from dataclasses import replace
from fnmatch import fnmatch
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, ValidationError, model_validator
from scipy import ndimage

from gliomaseg.contract import InvalidInput, Job, Region
from gliomaseg.contract.errors import BadLabels
from gliomaseg.core.cases import Case
from gliomaseg.core.given_mask import read_mask
from gliomaseg.core.image import Grid, Image, Mask, Segmentation, Study, bounding_box, resample
from gliomaseg.core.journal import Journal
from gliomaseg.core.model.description import FrozenModel
from gliomaseg.core.model.folder import explain
from gliomaseg.training.config import ConventionName, read_toml

LABELLING = "labelling.toml"
Depth = NDArray[np.uint8]  # in how many of the nested regions each voxel lies


class Labelling(FrozenModel):
    """The content of a `labelling.toml`, which covers the cases in and below its folder."""

    has_tumour: bool = True
    file: str | None = None  # a pattern for the label map's name
    labels: ConventionName | None = None
    regions: tuple[Region, ...] = Field(default=tuple(Region), min_length=1)
    ignore_inside_mm: float = Field(default=0, ge=0, le=20)
    ignore_outside_mm: float = Field(default=0, ge=0, le=20)
    weight: float = Field(default=1, ge=0.01, le=1)

    @model_validator(mode="after")
    def _no_map_without_tumour(self) -> Self:
        if not self.has_tumour and self.model_fields_set - {"has_tumour", "weight"}:
            raise ValueError("with has_tumour = false, only weight can be set")
        return self

    @classmethod
    def of(cls, case: Case) -> "Labelling":
        """From the nearest file above the case's images."""
        candidates = (folder / LABELLING for folder in case.files[0].path.parents)
        if not (path := next(filter(Path.is_file, candidates), None)):
            return cls()
        try:
            return cls.model_validate(read_toml(path))
        except ValidationError as error:
            raise InvalidInput(f"{path}: {explain(error)}.") from None

    @property
    def is_rough(self) -> bool:
        return bool(self.ignore_inside_mm or self.ignore_outside_mm)

    def job(self, case: Case, labels: str | None) -> Job:
        """The unzipped case's scans, and its label map as the reference."""
        files = tuple(file for file in case.files if file.path.name != LABELLING)
        if not self.has_tumour:
            if case.references:
                raise BadLabels(
                    f"{LABELLING} says that there is no tumour, but the case has a label map, "
                    f"{case.references[0].name}."
                )
            return Job(files)
        if pattern := self.file:
            named = {f: None for f in (*case.references, *files) if fnmatch(f.path.name, pattern)}
            if not named:
                raise BadLabels(f"The case has no {pattern}, which {LABELLING} names.")
            case = replace(case, references=tuple(named))
        scans = tuple(file for file in files if file not in case.references)
        return replace(case, files=scans).labelled_job(self.labels or labels)

    def reference(self, job: Job, study: Study) -> Segmentation:
        """On the grid of the study's masks, with only the labelled regions assessed."""
        if not job.reference:
            grid = study.scans[study.anchor].image.grid
            return Segmentation(Image(np.zeros(grid.shape, np.uint8), grid))
        mask = read_mask(job.reference, job, study, journal := Journal())
        # Nobody would see a flag here. A rough label's edges may well miss thin enhancement.
        if journal.flags and not (self.labels or self.is_rough):
            raise BadLabels(
                f"{journal.flags[0]['message']} If it is right, set labels in a {LABELLING}."
            )
        if not (regions := tuple(r for r in mask.regions if r in self.regions)):
            raise BadLabels(
                f"{job.reference.name}, read as {mask.convention}, has none of the regions that "
                f"{LABELLING} names; say what it shows with labels."
            )
        return replace(mask, regions=regions)

    def depth_bounds(self, reference: Segmentation, grid: Grid) -> tuple[Depth, Depth]:
        """The least and the most that the label allows, on a 1 mm grid."""
        least, most = np.zeros(grid.shape, np.uint8), np.full(grid.shape, len(Region), np.uint8)
        for outer, region in enumerate(Region):
            if region in reference.regions:
                drawn = Image(reference.mask(region).astype(np.float32), reference.grid)
                mask = resample(drawn, grid).array >= 0.5
                least[_grown(mask, -self.ignore_inside_mm)] = outer + 1
                most[~_grown(mask, self.ignore_outside_mm) & (most > outer)] = outer
        return least, most


def _grown(mask: Mask, millimetres: float) -> Mask:
    """Shrunk, if `millimetres` is negative."""
    box = bounding_box(mask, margin=int(max(millimetres, 0)) + 1)
    if not (box and millimetres):
        return mask
    changed = np.zeros_like(mask)
    if millimetres > 0:
        changed[box] = ndimage.distance_transform_edt(~mask[box]) <= millimetres
    else:
        changed[box] = ndimage.distance_transform_edt(mask[box]) > -millimetres
    return changed
