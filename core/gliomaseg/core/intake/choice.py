"""Deciding which sequence each usable series is, and choosing among several of a kind."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from gliomaseg.contract import MriSequence
from gliomaseg.core.image import Image
from gliomaseg.core.intake.brain import WHOLE_BRAIN, Brain, likeliest_sequence
from gliomaseg.core.intake.headers import is_derived
from gliomaseg.core.read.acquisition import Acquisition

SURE = 4.0  # log odds over the next likeliest sequence
COARSEST_PIXEL_MM = 1.5
# Among T1-weighted series of one patient, this much more enhancement marks the one with contrast,
_CONTRAST_GAP = 3.0
_CONTRAST_BOUNDS = (-6.0, 4.0)  # unless all are clearly without it, or all clearly with it.


class AnySeries(Protocol):
    """A DICOM series, or an image file that was made from one."""

    id: str
    number: int | None
    study_uid: str
    description: str
    acquisition: Acquisition

    @property
    def name(self) -> str: ...
    @property
    def notes(self) -> list[str]: ...
    @property
    def frame_count(self) -> int: ...
    @property
    def shape(self) -> tuple[int, ...]: ...
    def read(self) -> Image: ...


@dataclass(frozen=True, eq=False)
class Candidate:
    series: AnySeries
    brain: Brain
    hints: Mapping[MriSequence, float]  # log odds from its headers
    described_as: str | None = None  # an unwanted kind, which a word of its description names

    def score(self, sequence: MriSequence) -> float:
        return self.brain.evidence[sequence] + self.hints.get(sequence, 0.0)

    @property
    def enhancement(self) -> float:
        return self.score(MriSequence.T1C) - self.score(MriSequence.T1)


@dataclass(frozen=True, eq=False)
class Identification:
    candidate: Candidate
    sequence: MriSequence
    rival: MriSequence  # the next likeliest
    margin: float  # log odds over it

    @property
    def grounds(self) -> str:
        hints = self.candidate.hints
        by_voxels = likeliest_sequence(self.candidate.brain.evidence) == self.sequence
        by_headers = hints.get(self.sequence, 0) >= max(hints.get(s, 0) for s in MriSequence)
        if not hints:
            return "its voxels" if by_voxels else "its voxels, beside the other T1-weighted series"
        if by_headers:
            return "its headers and voxels" if by_voxels else "its headers"
        return "its voxels, against its headers"


def identify(candidates: Sequence[Candidate]) -> list[Identification]:
    t1_weighted = (MriSequence.T1, MriSequence.T1C)
    levels = [c.enhancement for c in candidates if max(MriSequence, key=c.score) in t1_weighted]
    boundary = 0.0
    if levels and max(levels) - min(levels) > _CONTRAST_GAP:
        middle = (max(levels) + min(levels)) / 2
        # A third series may lie anywhere, so a pair that already straddles zero moves nothing.
        if len(levels) == 2 or not min(levels) < 0 < max(levels):
            boundary = min(max(middle, _CONTRAST_BOUNDS[0]), _CONTRAST_BOUNDS[1])

    identified = []
    for candidate in candidates:
        scores = {sequence: candidate.score(sequence) for sequence in MriSequence}
        best, lead = max(scores[s] for s in t1_weighted), candidate.enhancement - boundary
        scores[MriSequence.T1] = best - max(lead, 0)
        scores[MriSequence.T1C] = best + min(lead, 0)
        first, second, *_ = sorted(scores, key=scores.__getitem__, reverse=True)
        identified.append(Identification(candidate, first, second, scores[first] - scores[second]))
    return identified


def choose(rivals: Sequence[Identification]) -> tuple[Identification, dict[AnySeries, str]]:
    """The best of one sequence's series, and for each other the first way in which it is better."""
    most = max(found.candidate.brain.millilitres for found in rivals)

    def merits(found: Identification) -> dict[str, Any]:
        series, brain = found.candidate.series, found.candidate.brain
        *pixel, thickness = sorted(brain.image.grid.spacing)
        return {
            "covers the whole brain": brain.millilitres > WHOLE_BRAIN * most,
            "is not described as another kind": not found.candidate.described_as,
            "is not derived": not is_derived(series.acquisition),
            "is more surely identified": found.margin > SURE,
            "has finer pixels": max(pixel) < COARSEST_PIXEL_MM,
            "is 3D": series.acquisition.acquisition_type == "3D",
            "has thinner slices": -round(thickness, 1),
            "is later": (series.acquisition.started, series.number or 0, series.id),
        }

    best, *rest = sorted(rivals, key=lambda v: tuple(merits(v).values()), reverse=True)
    return best, {
        other.candidate.series: next(k for k, v in merits(best).items() if v != merits(other)[k])
        for other in rest
    }
