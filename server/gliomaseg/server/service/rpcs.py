"""The RPCs of `gliomaseg.v1.SegmentationService`."""

import asyncio
import io
import json
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

import grpc
from google.protobuf.json_format import ParseDict
from google.protobuf.message import Message
from grpc import StatusCode

from gliomaseg.contract import REPORT, Json
from gliomaseg.contract.errors import InternalError, as_known
from gliomaseg.server.service.access import Access
from gliomaseg.server.service.admission import Admission
from gliomaseg.server.service.config import ServiceConfig
from gliomaseg.server.service.monitoring import Call
from gliomaseg.server.service.stream import Stream
from gliomaseg.server.service.uploads import call_folder
from gliomaseg.server.workers import Supervisor
from gliomaseg.server.workers.supervisor import Method
from gliomaseg.v1 import segmentation_pb2 as pb
from gliomaseg.v1.statuses import REFUSAL_KEY, to_status
from gliomaseg.v1.transfer import chunks

Context: TypeAlias = "grpc.aio.ServicerContext[Any, Any]"
Typed = TypeVar("Typed", bound=Message)


class SegmentationService:
    def __init__(
        self,
        config: ServiceConfig,
        access: Access,
        admission: Admission,
        supervisor: Supervisor,
        uploads: Path,
    ) -> None:
        self._config, self._access, self._admission = config, access, admission
        self._supervisor, self._uploads = supervisor, uploads
        self._model = supervisor.describe_model()

    async def Segment(self, requests: object, context: Context) -> None:
        async with self._admitted("Segment", context) as (call, stream):
            stages: asyncio.Queue[str | None] = asyncio.Queue()
            # A task of its own, so that a caller who does not read cannot hold the worker.
            sending = asyncio.create_task(_send_stages(stages, stream))
            try:
                files = await self._work("segment", call, stream, stages.put_nowait)
            finally:
                stages.put_nowait(None)
                (failure,) = await asyncio.gather(sending, return_exceptions=True)
            if failure:
                raise failure
            call.begin("downloading")
            report = json.loads(files[REPORT])
            call.timings = report["timings"]
            result = pb.SegmentResult(
                report=_typed(report, pb.Report()),
                files=[pb.File(name=name, size=len(content)) for name, content in files.items()],
            )
            await stream.send(pb.SegmentResponse(result=result))
            for name, content in files.items():
                for chunk in chunks(name, io.BytesIO(content)):
                    await stream.send(pb.SegmentResponse(chunk=chunk))

    async def Score(self, requests: object, context: Context) -> pb.ScoreResponse:
        async with self._admitted("Score", context) as (call, stream):
            scores = await self._work("score", call, stream)
            return _typed({"scores": scores}, pb.ScoreResponse(json=json.dumps(scores)))

    async def Measure(self, requests: object, context: Context) -> pb.MeasureResponse:
        async with self._admitted("Measure", context) as (call, stream):
            found = await self._work("measure", call, stream)
            return _typed(found, pb.MeasureResponse(json=json.dumps(found)))

    async def Correct(self, requests: object, context: Context) -> None:
        async with self._admitted("Correct", context) as (call, stream):
            proposal = await self._work("correct", call, stream)
            for chunk in chunks("", io.BytesIO(proposal)):
                await stream.send(pb.CorrectResponse(data=chunk.data))

    async def Timeline(self, requests: object, context: Context) -> None:
        async with self._admitted("Timeline", context) as (call, stream):
            for name, content in (await self._work("timeline", call, stream)).items():
                for chunk in chunks(name, io.BytesIO(content)):
                    await stream.send(pb.TimelineResponse(chunk=chunk))

    async def GetModel(self, request: object, context: Context) -> pb.GetModelResponse:
        async with self._audited("GetModel", context):
            return _typed(self._model, pb.GetModelResponse(json=json.dumps(self._model)))

    async def _work(
        self,
        method: Method,
        call: Call,
        stream: Stream,
        send_stage: Callable[[str], None] = lambda stage: None,
    ) -> Any:
        """Take the upload, and only then a worker. The files are gone when this ends."""

        def on_stage(stage: str) -> None:
            call.begin(stage)
            send_stage(stage)

        def on_progress(stage: str) -> None:  # on one of the supervisor's threads
            loop.call_soon_threadsafe(on_stage, stage)

        loop = asyncio.get_running_loop()
        call.begin("uploading")
        header = await stream.header()
        with self._admission.reserve(sum(file.size for file in header.files)):
            async with call_folder(self._uploads) as folder:
                job, cancelled = await stream.receive(header, folder), threading.Event()
                work = self._supervisor.submit(method, job, on_progress, cancelled)
                try:
                    return await asyncio.shield(done := asyncio.wrap_future(work))
                except asyncio.CancelledError:
                    cancelled.set()
                    work.cancel()
                    await asyncio.gather(done, return_exceptions=True)  # before its files go
                    raise

    @asynccontextmanager
    async def _admitted(self, method: str, context: Context) -> AsyncIterator[tuple[Call, Stream]]:
        async with self._audited(method, context) as call:
            with self._admission.slot():
                yield call, Stream(context, self._config.stall_seconds)

    @asynccontextmanager
    async def _audited(self, method: str, context: Context) -> AsyncIterator[Call]:
        """Check the caller, turn any failure into a status, and write the audit line."""
        call = Call(method, self._model["id"], self._model["hash"])
        trailer = (("x-request-id", call.request_id),)
        context.set_trailing_metadata(trailer)
        try:
            call.caller = self._access.caller(context)
            yield call
        except (asyncio.CancelledError, grpc.aio.BaseError):  # the caller has gone
            left = context.time_remaining()
            late = left is not None and left < 0.05
            call.end(StatusCode.DEADLINE_EXCEEDED if late else StatusCode.CANCELLED)
            raise asyncio.CancelledError from None
        except Exception as error:
            known = as_known(error)
            status, message, refusal = to_status(known)
            call.end(status, known.trace if isinstance(known, InternalError) else ())
        else:
            call.end(StatusCode.OK)
            return
        await context.abort(status, message, (*trailer, (REFUSAL_KEY, refusal)))


async def _send_stages(stages: "asyncio.Queue[str | None]", stream: Stream) -> None:
    while stage := await stages.get():
        await stream.send(pb.SegmentResponse(stage=pb.Stage.Value(f"STAGE_{stage.upper()}")))


def _typed(content: Json, message: Typed) -> Typed:
    """Fill the message's fields from the JSON keys of the same names."""
    return ParseDict(_without_nulls(content), message, ignore_unknown_fields=True)


def _without_nulls(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_without_nulls, value))
    if not isinstance(value, dict):
        return value
    return {key: _without_nulls(item) for key, item in value.items() if item is not None}
