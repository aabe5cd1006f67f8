"""Calls to a service, with retries."""

import io
import json
import math
import random
import threading
import time
from collections.abc import Callable, Iterator
from itertools import count
from typing import Any, TypeVar

import grpc

from gliomaseg.client.channel import Endpoint
from gliomaseg.client.errors import GliomasegError, InvalidInput, Unavailable
from gliomaseg.client.inputs import unreadable
from gliomaseg.client.request import Json, OnProgress, Request
from gliomaseg.client.saving import REPORT
from gliomaseg.client.transfer import MAX_MESSAGE_BYTES, Ledger, chunks
from gliomaseg.v1 import segmentation_pb2 as pb
from gliomaseg.v1.segmentation_pb2_grpc import SegmentationServiceStub

Answer = TypeVar("Answer")

_FIRST_PAUSE, _LONGEST_PAUSE = 0.1, 5.0  # seconds
_UNAVAILABLE_ATTEMPTS = 5  # enough to pass a lost replica, and quick to report a dead service
_HEALTH_SERVING = b"\x08\x01"  # HealthCheckResponse{status: SERVING}


class Remote:
    def __init__(
        self, endpoint: Endpoint, token: str | None, timeout: float | None, retry_for: float
    ) -> None:
        token = (token or "").strip()
        if not (token.isascii() and token.isprintable()):
            raise InvalidInput("The token must be one line of ASCII text.")
        self._endpoint, self._timeout, self._retry_for = endpoint, timeout, retry_for
        self._metadata = (("authorization", f"Bearer {token}"),) if token else ()
        self._closed = threading.Event()
        self._channel = endpoint.open()
        self._stub = SegmentationServiceStub(self._channel)

    def segment(self, request: Request, on_progress: OnProgress) -> dict[str, bytes]:
        header = pb.SegmentHeader(
            **_header_fields(request),
            series=request.series,
            outputs=[pb.Output.Value(f"OUTPUT_{output.upper()}") for output in request.outputs],
        )

        def attempt(**options: Any) -> dict[str, bytes]:
            on_progress("uploading")
            with _Upload(pb.SegmentRequest, header, request) as upload:
                call = self._stub.Segment(upload.messages(), **options)
                try:
                    return _download(call, on_progress)
                finally:
                    call.cancel()  # stops the work if we leave early

        return self._retried(attempt)

    def score(self, request: Request) -> Json:
        header = pb.ScoreHeader(**_header_fields(request))
        return self._ask(self._stub.Score, pb.ScoreRequest, header, request)

    def measure(self, request: Request) -> Json:
        header = pb.MeasureHeader(**_header_fields(request), midline=request.midline)
        return self._ask(self._stub.Measure, pb.MeasureRequest, header, request)

    def model(self) -> Json:
        answer = self._retried(
            lambda **options: self._stub.GetModel(pb.GetModelRequest(), **options)
        )
        return dict(json.loads(answer.json))

    def close(self) -> None:
        self._closed.set()
        self._channel.close()

    def _ask(self, method: Any, message: Any, header: Any, request: Request) -> Json:
        def attempt(**options: Any) -> Json:
            with _Upload(message, header, request) as upload:
                return dict(json.loads(method(upload.messages(), **options).json))

        return self._retried(attempt)

    def _retried(self, attempt: Callable[..., Answer]) -> Answer:
        started, unavailable, pause = time.monotonic(), count(1), _FIRST_PAUSE
        deadline = started + (math.inf if self._timeout is None else self._timeout)
        while not self._closed.is_set():
            left = None if self._timeout is None else deadline - time.monotonic()
            try:
                return attempt(metadata=self._metadata, timeout=left)
            except grpc.RpcError as error:
                wait = pause * random.uniform(0.5, 1.5)
                resumed = time.monotonic() + wait
                if error.code() is grpc.StatusCode.RESOURCE_EXHAUSTED:
                    again = resumed < started + self._retry_for
                else:
                    again = _is_lost(error) and next(unavailable) < _UNAVAILABLE_ATTEMPTS
                if not again or resumed >= deadline:
                    raise _explain(error, self._endpoint) from error
            self._closed.wait(wait)
            pause = min(2 * pause, _LONGEST_PAUSE)
        raise GliomasegError("The client has been closed.")


def check_health(endpoint: Endpoint) -> None:
    """Raise unless the service is serving. The two messages are too small to need their stubs."""
    with endpoint.open(only_serving=False) as channel:
        check: Callable[..., bytes] = channel.unary_unary("/grpc.health.v1.Health/Check")
        try:
            answer = check(b"", timeout=10)
        except grpc.RpcError as error:
            raise _explain(error, endpoint) from error
    if answer != _HEALTH_SERVING:
        raise Unavailable(f"The service at {endpoint.address} is not serving.")


def _is_lost(error: grpc.RpcError) -> bool:
    """Whether the replica is gone. One that stops at once cancels its calls."""
    return error.code() in (grpc.StatusCode.UNAVAILABLE, grpc.StatusCode.CANCELLED)


def _explain(error: grpc.RpcError, endpoint: Endpoint) -> GliomasegError:
    details, service = error.details() or "", f"The service at {endpoint.address}"
    match error.code():
        case grpc.StatusCode.INVALID_ARGUMENT:
            return InvalidInput(details)
        case grpc.StatusCode.UNAUTHENTICATED | grpc.StatusCode.ABORTED:
            return GliomasegError(details)
        case grpc.StatusCode.RESOURCE_EXHAUSTED:
            return Unavailable(details)
        case grpc.StatusCode.DEADLINE_EXCEEDED:
            return Unavailable(f"{service} did not finish in time ({details.rstrip('.')}).")
    if not _is_lost(error):
        return GliomasegError(f"{service} failed with {error.code().name}: {details}")
    cause = details.rpartition("last error: ")[2].rstrip(".")
    if "refused" in cause:
        return Unavailable(f"{service} cannot be reached: the connection was refused.")
    advice = "check --ca, --server-name and --cert" if endpoint.encrypted else "TLS needs --ca"
    return Unavailable(f"{service} cannot be reached ({cause}); if it is running, {advice}.")


def _header_fields(request: Request) -> dict[str, Any]:
    try:
        sizes = {name: path.stat().st_size for name, path in request.files.items()}
    except OSError as error:
        raise unreadable(error) from None
    return {
        "files": [pb.File(name=name, size=size) for name, size in sizes.items()],
        "labels": f"CONVENTION_{(request.labels or 'unspecified').upper()}",
        **request.roles,
    }


class _Upload:
    """A call's messages. gRPC reads them in a thread of its own, where an error would be lost."""

    def __init__(self, message: Any, header: Any, request: Request) -> None:
        if message(header=header).ByteSize() > MAX_MESSAGE_BYTES:
            raise InvalidInput("The study's list of files is too long to send; send it as a zip.")
        self._message, self._header, self._request = message, header, request
        self._error: OSError | None = None

    def messages(self) -> Iterator[Any]:
        yield self._message(header=self._header)
        try:
            for name, path in self._request.files.items():
                with path.open("rb") as stream:
                    yield from (self._message(chunk=chunk) for chunk in chunks(name, stream))
        except OSError as error:
            self._error = error

    def __enter__(self) -> "_Upload":
        return self

    def __exit__(self, *error: object) -> None:
        if self._error:
            raise unreadable(self._error) from None


def _download(responses: Iterator[pb.SegmentResponse], on_progress: OnProgress) -> dict[str, bytes]:
    ledger = Ledger((), GliomasegError)
    files: dict[str, io.BytesIO] = {}
    for response in responses:
        if response.HasField("chunk"):
            data = ledger.enter(response.chunk)
            files[response.chunk.name].write(data)
        elif response.HasField("result"):
            ledger = Ledger(response.result.files, GliomasegError)
            files = {file.name: io.BytesIO() for file in response.result.files}
        elif response.stage and response.stage in pb.Stage.values():  # a later release may add some
            on_progress(pb.Stage.Name(response.stage).removeprefix("STAGE_").lower())
    ledger.close()
    if REPORT not in files:
        raise GliomasegError("The service ended the call without a result.")
    return {name: content.getvalue() for name, content in files.items()}
