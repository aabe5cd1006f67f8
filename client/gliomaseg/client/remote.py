"""Calls to a service, with retries."""

import io
import json
import math
import random
import threading
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from typing import Any, TypeVar, cast

import grpc

from gliomaseg.client.channel import Endpoint
from gliomaseg.contract import (
    REPORT,
    GliomasegError,
    InvalidInput,
    Job,
    Json,
    Measurements,
    OnProgress,
    Scores,
    Unavailable,
)
from gliomaseg.contract.errors import OverLimit, TimedOut, UnreadableFile
from gliomaseg.v1 import segmentation_pb2 as pb
from gliomaseg.v1.headers import Header, enum_word, to_header
from gliomaseg.v1.segmentation_pb2_grpc import SegmentationServiceStub
from gliomaseg.v1.statuses import to_error
from gliomaseg.v1.transfer import MAX_MESSAGE_BYTES, ChunkChecker, chunks

Answer = TypeVar("Answer")

_FIRST_PAUSE, _LONGEST_PAUSE = 0.1, 5.0  # seconds
_UNAVAILABLE_ATTEMPTS = 5  # enough to pass a lost replica, and quick to report a dead service
_HEALTH_SERVING = b"\x08\x01"  # HealthCheckResponse{status: SERVING}


class Remote:
    """The `Backend` that has a service do the work."""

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

    def segment(self, job: Job, on_progress: OnProgress) -> dict[str, bytes]:
        def attempt(**options: Any) -> dict[str, bytes]:
            on_progress("uploading")
            with _Upload(job, pb.SegmentRequest, pb.SegmentHeader) as upload:
                call = self._stub.Segment(upload.messages(), **options)
                try:
                    return _download(call, on_progress)
                finally:
                    call.cancel()  # stops the work if we leave early

        return self._retried(attempt)

    def score(self, job: Job) -> dict[str, Scores]:
        return dict(self._ask(self._stub.Score, _Upload(job, pb.ScoreRequest, pb.ScoreHeader)))

    def measure(self, job: Job) -> Measurements:
        upload = _Upload(job, pb.MeasureRequest, pb.MeasureHeader)
        return cast(Measurements, self._ask(self._stub.Measure, upload))

    def correct(self, job: Job) -> bytes:
        def attempt(**options: Any) -> bytes:
            with _Upload(job, pb.CorrectRequest, pb.CorrectHeader) as upload:
                pieces = self._stub.Correct(upload.messages(), **options)
                return b"".join(piece.data for piece in pieces)

        return self._retried(attempt)

    def timeline(self, job: Job) -> dict[str, bytes]:
        def attempt(**options: Any) -> dict[str, bytes]:
            files: dict[str, bytes] = {}
            with _Upload(job, pb.TimelineRequest, pb.TimelineHeader) as upload:
                for answer in self._stub.Timeline(upload.messages(), **options):
                    files[answer.chunk.name] = files.get(answer.chunk.name, b"") + answer.chunk.data
            return files

        return self._retried(attempt)

    def describe_model(self) -> Json:
        answer = self._retried(partial(self._stub.GetModel, pb.GetModelRequest()))
        return dict(json.loads(answer.json))

    def close(self) -> None:
        self._closed.set()
        self._channel.close()

    def _ask(self, method: Any, upload: "_Upload") -> Any:
        def attempt(**options: Any) -> Any:
            with upload:
                return json.loads(method(upload.messages(), **options).json)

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


def check_health(endpoint: Endpoint, timeout: float = 10) -> None:
    """Raise unless the service is serving. The two messages are too small to need their stubs."""
    with endpoint.open(only_serving=False) as channel:
        check: Callable[..., bytes] = channel.unary_unary("/grpc.health.v1.Health/Check")
        try:
            answer = check(b"", timeout=timeout)
        except grpc.RpcError as error:
            raise _explain(error, endpoint) from error
    if answer != _HEALTH_SERVING:
        raise Unavailable(f"The service at {endpoint.address} is not serving.")


def _is_lost(error: grpc.RpcError) -> bool:
    """Whether the replica is gone. One that stops at once cancels its calls."""
    return error.code() in (grpc.StatusCode.UNAVAILABLE, grpc.StatusCode.CANCELLED)


def _explain(failure: grpc.RpcError, endpoint: Endpoint) -> GliomasegError:
    """The service's own refusal, or else what gRPC met on the way to it."""
    service = f"The service at {endpoint.address}"
    details = (failure.details() or "").rstrip(".")
    if _is_lost(failure):
        advice = "check --ca, --server-name and --cert" if endpoint.encrypted else "TLS needs --ca"
        return Unavailable(f"{service} cannot be reached; if it is running, {advice} ({details}).")
    match failure.code():
        case grpc.StatusCode.DEADLINE_EXCEEDED:
            return TimedOut(f"{service} did not finish in time ({details}).")
        case grpc.StatusCode.UNIMPLEMENTED | grpc.StatusCode.UNKNOWN:
            return GliomasegError(f"{service} failed with {failure.code().name}: {details}.")
    return to_error(failure)


class _Upload:
    """A call's messages. gRPC reads them in a thread of its own, where an error would be lost."""

    def __init__(self, job: Job, message: Any, header: type[Header]) -> None:
        self._job, self._message, self._first = job, message, message(header=to_header(job, header))
        if self._first.ByteSize() > MAX_MESSAGE_BYTES:
            raise OverLimit("The study's list of files is too long to send; send it as a zip.")
        self._error: OSError | None = None

    def messages(self) -> Iterator[Any]:
        yield self._first
        try:
            for file in self._job.all_files:
                with file.path.open("rb") as stream:
                    yield from (self._message(chunk=chunk) for chunk in chunks(file.name, stream))
        except OSError as error:
            self._error = error

    def __enter__(self) -> "_Upload":
        return self

    def __exit__(self, *error: object) -> None:
        if self._error:
            raise UnreadableFile.of(self._error) from None


def _download(responses: Iterator[pb.SegmentResponse], on_progress: OnProgress) -> dict[str, bytes]:
    checker = ChunkChecker((), GliomasegError)
    files: dict[str, io.BytesIO] = {}
    for response in responses:
        if response.HasField("chunk"):
            data = checker.accept(response.chunk)
            files[response.chunk.name].write(data)
        elif response.HasField("result"):
            checker = ChunkChecker(response.result.files, GliomasegError)
            files = {file.name: io.BytesIO() for file in response.result.files}
        elif response.stage and response.stage in pb.Stage.values():  # a later release may add some
            on_progress(enum_word(pb.Stage, response.stage))
    checker.close()
    if REPORT not in files:
        raise GliomasegError("The service ended the call without a result.")
    return {name: content.getvalue() for name, content in files.items()}
