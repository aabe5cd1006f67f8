"""What a caller asks for, in the one form that the client, the wire and the pipeline take."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Any, Protocol, Self, TypeAlias, TypeVar, cast

from gliomaseg.contract.anatomy import MriSequence
from gliomaseg.contract.conventions import Convention
from gliomaseg.contract.course import Course
from gliomaseg.contract.errors import InvalidInput
from gliomaseg.contract.gesture import Gesture, Paint, Tool
from gliomaseg.contract.limits import MAX_CASE_LETTERS, MAX_SETTINGS_LETTERS
from gliomaseg.contract.report import Measurements, Midline, Scores

Json: TypeAlias = dict[str, Any]
OnProgress: TypeAlias = Callable[[str], object]  # gets a stage's name, and may raise to cancel
NO_SERIES = "none"  # in `Job.series`, leaves the sequence out
Word = TypeVar("Word", bound=StrEnum)


@dataclass(frozen=True)
class SourceFile:
    name: str  # as the user knows it: relative, with forward slashes; used in messages
    path: Path  # where it can be read; never shown

    @classmethod
    def at(cls, path: Path) -> "SourceFile":
        return cls(path.name, path)


class Output(StrEnum):
    """Files written on request, beside the masks and the report."""

    OVERLAY = "overlay"
    HTML = "html"
    PDF = "pdf"
    IDENTIFIERS = "identifiers"  # no file: the patient's name and numbers, in the reports
    MNI = "mni"
    OVERLAY_SERIES = "overlay_series"
    PROBABILITIES = "probabilities"
    UNCERTAINTY = "uncertainty"
    IMAGES = "images"  # each sequence, aligned, on the mask's grid
    RTSTRUCT = "rtstruct"
    FEATURES = "features"
    GUIDE = "guide"  # what corrections go by


class Stage(StrEnum):
    QUEUED = "queued"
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
    """It can be sent to another process."""

    files: tuple[SourceFile, ...] = ()  # a study's files, to be sorted into sequences
    named: Mapping[MriSequence, SourceFile] = field(default_factory=dict)  # these win over `files`
    series: Mapping[MriSequence, str] = field(default_factory=dict)  # DICOM series number or UID
    trust_names: bool = False  # files are what they are named, whatever their voxels look like
    without: frozenset[MriSequence] = frozenset()  # left out, to measure what they are worth
    reference: SourceFile | None = None
    mask: SourceFile | None = None  # the user's own or corrected mask, used instead of the model's
    accept_mask: bool = False  # a person has checked `mask`, which settles the flags about it
    labels: Convention | None = None  # of `reference` and `mask`
    outputs: frozenset[Output] = frozenset()
    midline: Midline | None = None  # tells the lesions' sides when `mask` is measured alone
    gesture: Gesture | None = None  # on `mask`, with the study's guide as `files`
    course: Course | None = None  # of the visits whose results are the `files`
    feature_settings: str = ""  # the text of a settings file
    case: str = ""  # what the HTML and PDF reports call the study

    @classmethod
    def of(
        cls,
        files: Mapping[str, Path],
        roles: Mapping[str, str],
        series: Mapping[str, str | int] | None = None,
        labels: str | None = None,
        outputs: Iterable[str] = (),
        midline: Iterable[float] = (),
        accept_mask: bool = False,
        trust_names: bool = False,
        case: str = "",
        feature_settings: str = "",
    ) -> Self:
        """A job from a caller's words.

        Args:
            files: Every file, by its relative name.
            roles: The name of the file for any of the sequences, "reference" and "mask".

        Raises:
            InvalidInput: A word is unknown, or a role names none of the files.

        Example:
            Job.of({"a.nii": path}, {"flair": "a.nii"}, outputs=["overlay"])
        """
        for role, name in roles.items():
            if name not in files:
                raise InvalidInput(f"The {role} must name one of the files, not {name!r:.80}.")
        plane: Any = tuple(midline)
        if len(plane) not in (0, 4) or not all(map(math.isfinite, plane)):
            raise InvalidInput("The midline must be the four numbers that a report gives.")
        if accept_mask and "mask" not in roles:
            raise InvalidInput("Only a given mask can be accepted; give it with --mask.")
        if len(feature_settings) > MAX_SETTINGS_LETTERS:
            raise InvalidInput(f"Feature settings are limited to {MAX_SETTINGS_LETTERS:,} letters.")
        outputs = [*outputs, Output.FEATURES] if feature_settings else outputs
        given = {role: SourceFile(name, files[name]) for role, name in roles.items()}
        return cls(
            files=tuple(
                SourceFile(*file) for file in files.items() if file[0] not in roles.values()
            ),
            named={sequence: given[sequence] for sequence in MriSequence if sequence in given},
            series={_parse(MriSequence, s, "sequence"): str(n) for s, n in (series or {}).items()},
            reference=given.get("reference"),
            mask=given.get("mask"),
            accept_mask=accept_mask,
            trust_names=trust_names,
            labels=Convention.parse(labels) if labels else None,
            outputs=frozenset(_parse(Output, output, "output") for output in outputs),
            midline=plane or None,
            feature_settings=feature_settings,
            case=case[:MAX_CASE_LETTERS],
        )

    @property
    def roles(self) -> dict[str, SourceFile]:
        roles = (*self.named.items(), ("reference", self.reference), ("mask", self.mask))
        return {str(role): file for role, file in roles if file}

    @property
    def all_files(self) -> list[SourceFile]:
        return list(dict.fromkeys([*self.files, *self.roles.values()]))


class Backend(Protocol):
    """Where jobs are done: the pipeline itself, worker processes, or a service."""

    def segment(self, job: Job, on_progress: OnProgress) -> dict[str, bytes]: ...
    def score(self, job: Job) -> dict[str, Scores]: ...
    def measure(self, job: Job) -> Measurements: ...
    def correct(self, job: Job) -> bytes: ...
    def timeline(self, job: Job) -> dict[str, bytes]: ...
    def describe_model(self) -> Json: ...
    def close(self) -> None: ...


def gesture_of(
    tissue: str,
    points: Iterable[Iterable[float]],
    tool: str = Tool.REACH,
    outside: Iterable[Iterable[float]] = (),
    sequence: str | None = None,
    axis: int = 2,
) -> Gesture:
    """A gesture from a caller's words."""
    try:
        inner, outer = ([tuple(map(float, one)) for one in some] for some in (points, outside))
    except (TypeError, ValueError):
        raise InvalidInput("Give a gesture's points as a list of (x, y, z).") from None
    return Gesture(
        _parse(Paint, tissue, "tissue"),
        cast(Any, tuple(inner)),
        _parse(Tool, tool, "tool"),
        cast(Any, tuple(outer)),
        _parse(MriSequence, sequence, "sequence") if sequence else None,
        axis,
    )


def _parse(kind: type[Word], text: str, noun: str) -> Word:
    try:
        return kind(text)
    except ValueError:
        raise InvalidInput(f"{text!r:.80} is not a known {noun}: {', '.join(kind)}.") from None
