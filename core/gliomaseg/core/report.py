"""The content of `report.json`."""

from pydantic import BaseModel

from gliomaseg.core.anatomy import MriSequence, Region
from gliomaseg.core.job import Stage
from gliomaseg.core.measure import Measurements
from gliomaseg.core.scores import Scores

NOTICE = "For research use only. Not a medical device."


class ModelIdentity(BaseModel):
    id: str
    hash: str  # SHA-256 over the model's description, which holds its other files' hashes


class SequenceSource(BaseModel):
    source: str
    reason: str


class Report(Measurements):
    format_version: int = 1
    notice: str = NOTICE
    model: ModelIdentity
    edited: bool  # the mask is the user's own or corrected one, not the model's
    sequences: dict[MriSequence, SequenceSource]
    grid: MriSequence  # the sequence whose grid the masks are on
    had_skull: bool = False  # the scans may then show a face, which must not be rendered
    not_assessed: list[Region]
    tumour_found: bool
    confidence: dict[Region, float]  # the Dice to expect; empty for an edited mask
    needs_review: bool
    scores: dict[Region, Scores] | None
    steps: list[str]
    warnings: list[str]
    timings: dict[Stage, float] = {}  # seconds
    files: list[str] = []  # all that this result consists of
