"""A job as the header of a call, and back."""

from collections.abc import Callable
from dataclasses import asdict, replace
from itertools import chain
from pathlib import Path
from typing import Any, TypeAlias

from gliomaseg.contract import Convention, InvalidInput, Job, MriSequence
from gliomaseg.contract.course import Course, VisitFacts
from gliomaseg.contract.errors import UnreadableFile
from gliomaseg.contract.gesture import Gesture, Tool
from gliomaseg.contract.job import gesture_of
from gliomaseg.v1 import segmentation_pb2 as pb

Header: TypeAlias = (
    pb.SegmentHeader | pb.ScoreHeader | pb.MeasureHeader | pb.CorrectHeader | pb.TimelineHeader
)

# For all but Segment: the field that names the file in each role, all of which are needed.
_NEEDED = {
    pb.ScoreHeader: {"mask": "prediction", "reference": "reference"},
    pb.MeasureHeader: {"mask": "mask"},
    pb.CorrectHeader: {"mask": "mask"},
    pb.TimelineHeader: {},
}
_OPTIONAL = {str(role): str(role) for role in (*MriSequence, "reference", "mask")}


def to_header(job: Job, kind: type[Header]) -> Header:
    try:
        files = [pb.File(name=file.name, size=file.path.stat().st_size) for file in job.all_files]
    except OSError as error:
        raise UnreadableFile.of(error) from None
    fields: dict[str, Any] = {
        **{_NEEDED.get(kind, _OPTIONAL)[role]: file.name for role, file in job.roles.items()},
        **_convention_field(job.labels),
        "series": job.series,
        "outputs": [f"OUTPUT_{output.name}" for output in job.outputs],
        "midline": job.midline,
        "accept_mask": job.accept_mask,
        "trust_names": job.trust_names,
        "case": job.case,
        "feature_settings": job.feature_settings,
    }
    if gesture := job.gesture:
        flat = {name: list(chain(*getattr(gesture, name))) for name in ("points", "outside")}
        fields |= vars(gesture) | flat
    if job.course:
        fields |= asdict(job.course)
    return kind(files=files, **{name: value for name, value in fields.items() if value})


def _convention_field(convention: Convention | None) -> dict[str, str]:
    if convention is None:
        return {}
    listed = f"CONVENTION_{convention.name.upper()}"
    return {"labels": listed} if listed in pb.Convention.keys() else {"convention": convention.name}  # noqa: SIM118


def to_job(header: Header, place_of: Callable[[str], Path]) -> Job:
    """The header's job, whose files will lie where `place_of` puts their names."""
    fields = _NEEDED.get(type(header), _OPTIONAL)
    for field in fields.values() if fields is not _OPTIONAL else ():
        if not getattr(header, field):
            raise InvalidInput(f"The header does not say which file is the {field}.")
    labels = getattr(header, "labels", None)
    job = Job.of(
        files={file.name: place_of(file.name) for file in header.files},
        roles={role: name for role, field in fields.items() if (name := getattr(header, field))},
        series=getattr(header, "series", None),
        labels=enum_word(pb.Convention, labels) if labels else getattr(header, "convention", None),
        outputs=[enum_word(pb.Output, value) for value in set(getattr(header, "outputs", ()))],
        midline=getattr(header, "midline", ()),
        accept_mask=getattr(header, "accept_mask", False),
        trust_names=getattr(header, "trust_names", False),
        feature_settings=getattr(header, "feature_settings", ""),
        case=getattr(header, "case", ""),
    )
    if isinstance(header, pb.TimelineHeader):
        visits = tuple(
            VisitFacts(**{field.name: value for field, value in visit.ListFields()})
            for visit in header.visits
        )
        course = Course(visits, header.radiotherapy_end, header.untreated, tuple(header.notes))
        return replace(job, course=course)
    return replace(job, gesture=_gesture(header)) if isinstance(header, pb.CorrectHeader) else job


def _gesture(header: pb.CorrectHeader) -> Gesture:
    points, outside = (
        [flat[start : start + 3] for start in range(0, len(flat), 3)]
        for flat in (header.points, header.outside)
    )
    tool = header.tool or Tool.REACH
    return gesture_of(header.tissue, points, tool, outside, header.sequence, header.axis)


def enum_word(enum: Any, value: int) -> str:
    """OUTPUT_HTML as "html". An unknown number stays one, for `Job.of` to refuse."""
    return str(enum.Name(value).partition("_")[2].lower() if value in enum.values() else value)
