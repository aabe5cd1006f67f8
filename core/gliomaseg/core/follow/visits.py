"""The visits' results, in order of time and in the first one's space."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import sha256
from itertools import pairwise

import numpy as np

from gliomaseg.contract import (
    DATASET_JSON,
    REPORT,
    SEGMENTATION,
    FlagCode,
    InvalidInput,
    Job,
    Remark,
    Report,
    SourceFile,
)
from gliomaseg.contract.anatomy import key_sequences
from gliomaseg.contract.course import VisitFacts, day_of
from gliomaseg.contract.errors import AmbiguousStudy, Misaligned, OverLimit, UnreadableFile
from gliomaseg.contract.limits import MAX_JSON_BYTES
from gliomaseg.contract.names import SMALL_BRAIN
from gliomaseg.contract.report import decode_report, remark
from gliomaseg.core.given_mask import label_map_of, require_whole_tumour
from gliomaseg.core.image import RAS, Affine, Grid, Image, Scan, Segmentation, bounding_box, moved
from gliomaseg.core.intake.brain import Brain, find_brain
from gliomaseg.core.intake.registration import FixedBrain, Registration
from gliomaseg.core.journal import Journal
from gliomaseg.core.read import read_image, read_volumes

# Of one sequence at two dates. Two people reach 2, and one person 4 or more.
_LEAST_QUALITY, _GOOD_QUALITY = 2.3, 3.2


@dataclass(eq=False)
class Visit:
    facts: VisitFacts
    given_as: int
    segmentation: Segmentation  # cut down to the tumour's surroundings
    report: Report | None  # None for a bare label map
    files: Mapping[str, SourceFile]
    space: Grid  # the whole mask's grid
    to_first: Affine = field(default_factory=RAS.copy)
    quality: float | None = None
    flags: list[Remark] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.facts.name or f"visit {self.given_as}"

    @property
    def is_edited(self) -> bool:
        """Before its report was written, or since."""
        if not self.report:
            return False
        digest = sha256(self.files[SEGMENTATION].path.read_bytes()).hexdigest()
        return self.report["edited"] or digest != self.report["mask_digests"].get(
            SEGMENTATION, digest
        )

    @cached_property
    def day(self) -> datetime.date | None:
        return day_of(self.facts.date or (self.report["study_date"] if self.report else None))

    @cached_property
    def small_brains(self) -> list[Image]:
        """For its `key_sequences`. Empty for a label map, or a result of 0.1.0."""
        if not (file := self.files.get(SMALL_BRAIN)):
            return []
        if len(images := read_volumes(file)) != 2:
            raise UnreadableFile(f"The {SMALL_BRAIN} of {self.name} is not as it was written.")
        return images

    def scan(self, *, enhancing: bool) -> Image | None:
        """The finest there is, in the first visit's space."""
        if not (self.report and self.small_brains):
            return None
        sequence = key_sequences(self.report["sequences"])[not enhancing]
        file = self.files.get(f"images/{sequence}.nii.gz")
        return moved(read_image(file) if file else self.small_brains[not enhancing], self.to_first)


def read_visits(job: Job) -> list[Visit]:
    """Raises `InvalidInput` if their order is in doubt, or they are not of one head."""
    assert job.course
    visits = [_read(job, place, facts) for place, facts in enumerate(job.course.visits, 1)]
    days = [visit.day for visit in visits if visit.day]
    if len(days) == len(visits):
        visits.sort(key=lambda visit: visit.day or datetime.date.min)
    elif days != sorted(days):
        raise AmbiguousStudy("Some visits have no date, and the rest are not given oldest first.")
    if all(visit.small_brains for visit in visits):
        _register(visits)
    else:
        _require_one_space(visits)
    return visits


def _read(job: Job, place: int, facts: VisitFacts) -> Visit:
    name, prefix = facts.name or f"visit {place}", f"{place}/"
    files = {
        file.name.removeprefix(prefix): SourceFile(
            f"{name}/{file.name.removeprefix(prefix)}", file.path
        )
        for file in job.files
        if file.name.startswith(prefix)
    }
    report = None
    if REPORT in files:
        if files[REPORT].path.stat().st_size > MAX_JSON_BYTES:
            raise OverLimit(f"{files[REPORT].name} is too large to be a report.")
        report = decode_report(files[REPORT].path.read_bytes(), files[REPORT].name)
    own = Job(tuple(files.values()), labels=None if report else job.labels)
    maps = [SEGMENTATION] if report else [one for one in files if not one.endswith(DATASET_JSON)]
    if len(maps) != 1 or maps[0] not in files:
        raise InvalidInput(f"{name} has neither a result's {SEGMENTATION} nor one label map.")
    mask = require_whole_tumour(label_map_of(files[maps[0]], own).segmentation(), name)
    # A hundred whole masks would not fit in memory.
    box = bounding_box(mask.with_cavity().array, margin=2) or (slice(0, 2),) * 3
    labels = mask.labels.crop(box)
    small = replace(
        mask,
        labels=Image(np.array(labels.array, order="F"), labels.grid),
        cavity=None if mask.cavity is None else mask.cavity[box].copy(),
    )
    return Visit(
        facts, place, small, report, files, mask.grid, flags=list(report["flags"]) if report else []
    )


def _register(visits: Sequence[Visit]) -> None:
    """Each to the one before it, which it resembles most."""

    def brains(visit: Visit) -> list[Brain]:
        return [find_brain(Scan(image, visit.name, ""), Journal()) for image in visit.small_brains]

    earlier = brains(visits[0])
    for before, visit in pairwise(visits):
        later, best = brains(visit), Registration(RAS, 0)
        for fixed, moving in zip(earlier, later, strict=True):
            if best.quality < _GOOD_QUALITY:
                best = max(best, FixedBrain(fixed).register(moving), key=lambda one: one.quality)
        if best.quality < _LEAST_QUALITY:
            raise Misaligned(
                f"{before.name} and {visit.name} do not look like one person's head "
                f"(registration quality {best.quality:.2f})."
            )
        if best.quality < _GOOD_QUALITY:
            message = (
                f"It matches {before.name} only weakly (quality {best.quality:.2f}); check that "
                "both are of one patient."
            )
            visit.flags.append(remark(FlagCode.WEAK_ALIGNMENT, message))
        visit.to_first, visit.quality = before.to_first @ best.motion, round(best.quality, 2)
        earlier = later


def _require_one_space(visits: Sequence[Visit]) -> None:
    first, bare = visits[0], next(visit for visit in visits if not visit.small_brains)
    for visit in visits[1:]:
        turned = Image(np.broadcast_to(False, visit.space.shape), visit.space)
        if not turned.oriented_like(first.space.affine).grid.matches(first.space):
            raise Misaligned(
                f"{bare.name} has no scan to register by, and the masks of {first.name} and "
                f"{visit.name} lie on different grids; give the studies, or new results of them."
            )
        message = "Without scans, nothing shows that the masks are aligned or of one patient."
        visit.flags.append(remark(FlagCode.HEAD_UNCHECKED, message))
