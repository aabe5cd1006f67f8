"""What a caller knows of a patient's visits, and the type of `timeline.json`."""

import datetime
from dataclasses import dataclass
from enum import StrEnum
from typing import TypedDict

from gliomaseg.contract.errors import InvalidInput, OverLimit
from gliomaseg.contract.limits import MAX_VISITS
from gliomaseg.contract.report import ModelIdentity, Remark, Volumes

TIMELINE_VERSION = 1


class Steroids(StrEnum):
    """The dose, against the baseline's."""

    NONE = "none"
    DECREASED = "decreased"
    STABLE = "stable"
    INCREASED = "increased"


class ClinicalState(StrEnum):
    IMPROVED = "improved"
    STABLE = "stable"
    WORSE = "worse"


@dataclass(frozen=True)
class VisitFacts:
    """Dates are ISO 8601. What is not known is empty."""

    name: str = ""
    date: str = ""  # wins over the study's own
    baseline: bool = False
    post_operative: bool = False
    steroids: str = ""
    clinical: str = ""


@dataclass(frozen=True)
class Course:
    """The files of `visits[0]` are named "1/...", and so on."""

    visits: tuple[VisitFacts, ...]
    radiotherapy_end: str = ""
    untreated: bool = False
    notes: tuple[str, ...] = ()  # the caller's own, for the reports

    def __post_init__(self) -> None:
        if len(self.visits) > MAX_VISITS:
            raise OverLimit(f"There are {len(self.visits)} visits, and the limit is {MAX_VISITS}.")
        if len(self.visits) < 2:
            raise InvalidInput("A timeline needs two visits or more.")
        if sum(visit.baseline for visit in self.visits) > 1:
            raise InvalidInput("Only one visit can be the baseline.")
        if self.untreated and (self.radiotherapy_end or any(v.post_operative for v in self.visits)):
            raise InvalidInput("An untreated patient has had no surgery or radiotherapy.")
        for text in (self.radiotherapy_end, *(visit.date for visit in self.visits)):
            day_of(text)
        for visit in self.visits:
            for word, kind in ((visit.steroids, Steroids), (visit.clinical, ClinicalState)):
                if word and word not in list(kind):
                    raise InvalidInput(f"{word!r:.80} is none of {', '.join(kind)}.")


def day_of(text: str | None) -> datetime.date | None:
    try:
        return datetime.date.fromisoformat(text) if text else None
    except ValueError:
        raise InvalidInput(f"{text!r:.80} is not a date such as 2024-03-31.") from None


class Changes(TypedDict):
    """A size, and its change in per cent. That is None where it began at nothing."""

    value: float | None
    against_baseline: float | None
    against_previous: float | None
    against_nadir: float | None


class Disease(TypedDict):
    """Enhancing or non-enhancing, at one visit."""

    response: str
    rule: str
    reason: str
    nadir: int | None  # a visit's number
    sum_of_products_mm2: Changes


class NewLesion(TypedDict):
    lesion: int  # its number in `Timeline.lesions`
    kind: str
    site: str
    volume_ml: float
    longest_mm: float
    perpendicular_mm: float
    measurable: bool


class TimelineVisit(TypedDict):
    number: int  # from 1, in order of time
    given_as: int  # from 1, in the caller's order
    name: str
    date: str | None
    model: ModelIdentity | None
    edited: bool
    to_first: list[list[float]]  # rigid, from its RAS+ millimetres into the first visit's
    registration_quality: float | None
    volumes_ml: dict[str, Changes]
    growth_ml_per_month: Volumes  # since the previous visit
    resected_percent: Volumes | None  # at a post-operative visit
    enhancing: Disease
    non_enhancing: Disease
    imaging_response: str
    rule: str
    reason: str
    response: str | None  # with steroids and the clinical state, if both were given
    new_lesions: list[NewLesion]  # first seen at this visit
    rests_on_flagged: list[int]  # the flagged ones among this visit, the baseline and the nadirs
    flags: list[Remark]


class LesionAtVisit(TypedDict):
    volume_ml: float
    product_mm2: float
    pieces_ml: list[float]
    event: str | None  # "new", "split", "merged" or "vanished"


class TimelineLesion(TypedDict):
    number: int
    kind: str  # "enhancing" or "non_enhancing"
    site: str
    centre_mm: list[float]  # in the first visit's space, when it was largest
    visits: list[LesionAtVisit | None]  # None where that kind was not assessed


class Timeline(TypedDict):
    format_version: int
    notice: str
    baseline: int
    needs_review: bool
    visits: list[TimelineVisit]
    lesions: list[TimelineLesion]
    notes: list[str]
    files: list[str]
