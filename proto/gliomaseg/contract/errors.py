"""The one error hierarchy. An error keeps its class from where it is raised to the caller.

Its message is one sentence for people. Programs go by its class, or by the class's `code`.
"""

import traceback
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    from gliomaseg.contract.report import SeriesName


class GliomasegError(Exception):
    """A failure with a known cause, shown without a traceback.

    Attributes:
        code: Names the kind of failure, and stays the same between releases.
        sequence: The sequence that it concerns, if it concerns one.
        series: The study's DICOM series, if they had been listed by then.
    """

    code = "failed"
    series: "Sequence[SeriesName]" = ()

    def __init__(self, message: str, *, sequence: str | None = None) -> None:
        super().__init__(message)
        self.sequence = sequence

    @classmethod
    def kinds(cls) -> Iterator[type[Self]]:
        """This class and all that derive from it."""
        yield cls
        for subclass in cls.__subclasses__():
            yield from subclass.kinds()


class InvalidInput(GliomasegError):
    """A file or setting cannot be used, so sending it again will not help."""

    code = "invalid_input"


class UnreadableFile(InvalidInput):
    code = "unreadable_file"

    @classmethod
    def of(cls, error: OSError, name: object = None) -> Self:
        return cls(f"{name or error.filename or 'A file'} cannot be read: {error.strerror}.")


class UnsupportedFormat(InvalidInput):
    code = "unsupported_format"


class BadGeometry(InvalidInput):
    code = "bad_geometry"


class BadLabels(InvalidInput):
    code = "bad_labels"


class OverLimit(InvalidInput):
    code = "over_limit"


class MissingSequence(InvalidInput):
    code = "missing_sequence"


class WrongSequence(InvalidInput):
    code = "wrong_sequence"


class AmbiguousStudy(InvalidInput):
    code = "ambiguous_study"


class NotBrainMri(InvalidInput):
    code = "not_brain_mri"


class Misaligned(InvalidInput):
    code = "misaligned"


class Unavailable(GliomasegError):
    """The service is down, full or too slow; the same call may work later."""

    code = "unavailable"


class Full(Unavailable):
    code = "full"


class TimedOut(Unavailable):
    code = "timed_out"


class Unauthenticated(GliomasegError):
    code = "unauthenticated"


class ModelError(GliomasegError):
    code = "bad_model"


class Aborted(GliomasegError):
    """The study crashed its worker process, or took too much memory or time."""

    code = "aborted"


class InternalError(GliomasegError):
    """A fault in gliomaseg itself."""

    code = "internal"
    trace: Sequence[str] = ()


def as_known(error: Exception) -> GliomasegError:
    """The error if it is ours, or else its type and place. Its text could name a patient."""
    if isinstance(error, GliomasegError):
        return error
    frames = traceback.extract_tb(error.__traceback__)
    kind = error.strerror if isinstance(error, OSError) and error.strerror else type(error).__name__
    place = f"{Path(frames[-1].filename).name}, line {frames[-1].lineno}"
    fault = InternalError(f"gliomaseg met a fault of its own: {kind} in {place}.")
    fault.trace = [*(f"{frame.filename}:{frame.lineno} {frame.name}" for frame in frames), kind]
    return fault
