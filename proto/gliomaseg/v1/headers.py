"""A job as the header of a call, and back."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias

from gliomaseg.contract import Convention, InvalidInput, Job, MriSequence
from gliomaseg.contract.errors import UnreadableFile
from gliomaseg.v1 import segmentation_pb2 as pb

Header: TypeAlias = pb.SegmentHeader | pb.ScoreHeader | pb.MeasureHeader

# For Score and Measure: the field that names the file in each role, all of which are needed.
_NEEDED = {
    pb.ScoreHeader: {"mask": "prediction", "reference": "reference"},
    pb.MeasureHeader: {"mask": "mask"},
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
    }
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
    return Job.of(
        files={file.name: place_of(file.name) for file in header.files},
        roles={role: name for role, field in fields.items() if (name := getattr(header, field))},
        series=getattr(header, "series", None),
        labels=enum_word(pb.Convention, header.labels) if header.labels else header.convention,
        outputs=[enum_word(pb.Output, value) for value in set(getattr(header, "outputs", ()))],
        midline=getattr(header, "midline", ()),
        accept_mask=getattr(header, "accept_mask", False),
        trust_names=getattr(header, "trust_names", False),
    )


def enum_word(enum: Any, value: int) -> str:
    """OUTPUT_HTML as "html". An unknown number stays one, for `Job.of` to refuse."""
    return str(enum.Name(value).partition("_")[2].lower() if value in enum.values() else value)
