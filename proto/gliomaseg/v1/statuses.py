"""An error as the end of a call, and back, so that it has the same class on both sides."""

from typing import Any

import grpc
from grpc import StatusCode

from gliomaseg.contract import GliomasegError, InvalidInput, Unavailable
from gliomaseg.contract.errors import Full, InternalError, TimedOut, Unauthenticated
from gliomaseg.contract.report import SeriesName
from gliomaseg.v1 import segmentation_pb2 as pb

REFUSAL_KEY = "gliomaseg-refusal-bin"
# Escaped and in base64, both must fit the 8 KB that clients allow for metadata.
_MAX_MESSAGE_BYTES, _MAX_REFUSAL_BYTES = 1500, 2000
_STATUSES: dict[type[GliomasegError], StatusCode] = {
    InvalidInput: StatusCode.INVALID_ARGUMENT,
    Unauthenticated: StatusCode.UNAUTHENTICATED,
    Full: StatusCode.RESOURCE_EXHAUSTED,
    TimedOut: StatusCode.DEADLINE_EXCEEDED,
    Unavailable: StatusCode.UNAVAILABLE,
    InternalError: StatusCode.INTERNAL,
    GliomasegError: StatusCode.ABORTED,
}


def to_status(error: GliomasegError) -> tuple[StatusCode, str, bytes]:
    """The status, its message, and the value for `REFUSAL_KEY`."""
    status = next(status for kind, status in _STATUSES.items() if isinstance(error, kind))
    message = str(error).encode(errors="replace")[:_MAX_MESSAGE_BYTES].decode(errors="ignore")
    series = [pb.SeriesName(**name) for name in error.series]
    refusal = pb.Refusal(code=error.code, sequence=error.sequence or "", series=series)
    while refusal.ByteSize() > _MAX_REFUSAL_BYTES:
        refusal.series.pop()
    return status, message, refusal.SerializeToString()


def to_error(failure: grpc.RpcError) -> GliomasegError:
    """Of the class that the refusal's code names or, without one that we know, its status."""
    trailer: Any = failure.trailing_metadata() or ()
    refusal = pb.Refusal.FromString(dict(trailer).get(REFUSAL_KEY, b""))
    kinds = [kind for kind in GliomasegError.kinds() if kind.code == refusal.code]
    kinds += [kind for kind, status in _STATUSES.items() if status is failure.code()]
    kinds.append(GliomasegError)
    error = kinds[0](failure.details() or "", sequence=refusal.sequence or None)
    error.series = [SeriesName(id=series.id, name=series.name) for series in refusal.series]
    return error
