"""What a caller asks of the pipeline. Everything here can be sent to another process."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from gliomaseg.core.anatomy import MriSequence


@dataclass(frozen=True)
class SourceFile:
    name: str  # as the user knows it: relative, with forward slashes; used in messages
    path: Path  # where it can be read; never shown

    @classmethod
    def at(cls, path: Path) -> "SourceFile":
        return cls(path.name, path)


class Convention(StrEnum):
    """What the values of a label map mean."""

    BRATS2021 = "brats2021"
    BRATS2023 = "brats2023"
    DECATHLON = "decathlon"


class Output(StrEnum):
    """Files written on request, beside the masks and the report."""

    OVERLAY = "overlay"
    HTML = "html"
    PROBABILITIES = "probabilities"
    UNCERTAINTY = "uncertainty"
    IMAGES = "images"  # each sequence, aligned, on the mask's grid
    RTSTRUCT = "rtstruct"
    FEATURES = "features"


class Stage(StrEnum):
    READING = "reading"
    IDENTIFYING = "identifying"
    STRIPPING = "stripping"
    ALIGNING = "aligning"
    PREPARING = "preparing"
    SEGMENTING = "segmenting"
    MEASURING = "measuring"
    WRITING = "writing"


@dataclass(frozen=True)
class Job:
    files: tuple[SourceFile, ...] = ()  # a study's files, to be sorted into sequences
    named: Mapping[MriSequence, SourceFile] = field(default_factory=dict)  # these win over `files`
    series: Mapping[MriSequence, str] = field(default_factory=dict)  # DICOM series number or UID
    without: frozenset[MriSequence] = frozenset()  # left out, to measure what they are worth
    reference: SourceFile | None = None
    mask: SourceFile | None = None  # the user's own or corrected mask, used instead of the model's
    labels: Convention | None = None  # of `reference` and `mask`
    outputs: frozenset[Output] = frozenset()
