"""The RPCs of `gliomaseg.v1.SegmentationService`."""

import asyncio
import io
import json
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, Literal, TypeAlias, TypeVar

import grpc
from google.protobuf.json_format import ParseDict
from google.protobuf.message import Message
from grpc import StatusCode

from gliomaseg.client.request import Json
from gliomaseg.client.saving import REPORT
from gliomaseg.client.transfer import chunks
from gliomaseg.server.access import Access
from gliomaseg.server.admission import Admission
from gliomaseg.server.monitoring import Call
from gliomaseg.server.orders import Order
from gliomaseg.server.pool import Pool
from gliomaseg.server.refusal import Refusal
from gliomaseg.server.settings import Settings
from gliomaseg.server.spool import call_folder
from gliomaseg.server.stream import Stream
from gliomaseg.v1 import segmentation_pb2 as pb

Context: TypeAlias = "grpc.aio.ServicerContext[Any, Any]"
Typed = TypeVar("Typed", bound=Message)

_LONGEST_MESSAGE_BYTES = 2000  # escaped, it must fit the 8 KB that clients allow for metadata


class SegmentationService:
    def __init__(
        self, settings: Settings, access: Access, admission: Admission, pool: Pool, spool: Path
    ) -> None:
        self._settings, self._access, self._admission = settings, access, admission
        self._pool, self._spool = pool, spool

    async def Segment(self, requests: object, context: Context) -> None:
        async with self._admitted("Segment", context) as (call, stream):
            stages: asyncio.Queue[str | None] = asyncio.Queue()
            # A task of its own, so that a caller who does not read cannot hold the worker.
            telling = asyncio.create_task(_tell_stages(stages, stream))
            try:
                files = await self._work("segment", call, stream, stages.put_nowait)
            finally:
                stages.put_nowait(None)
                (failure,) = await asyncio.gather(telling, return_exceptions=True)
            if failure:
                raise failure
            call.begin("downloading")
            result = pb.SegmentResult(
                report=_typed(json.loads(files[REPORT]), pb.Report()),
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

    async def GetModel(self, request: object, context: Context) -> pb.GetModelResponse:
        async with self._attended("GetModel", context):
            return _typed(self._pool.model, pb.GetModelResponse(json=json.dumps(self._pool.model)))

    async def _work(
        self,
        method: Literal["segment", "score", "measure"],
        call: Call,
        stream: Stream,
        tell: Callable[[str], None] = lambda stage: None,
    ) -> Any:
        """Take the upload, and only then a worker. The files are gone when this ends."""

        def on_stage(stage: str) -> None:
            call.begin(stage)
            tell(stage)

        call.begin("uploading")
        header = await stream.header()
        with self._admission.room(sum(file.size for file in header.files)):
            async with call_folder(self._spool) as folder:
                request = await stream.receive(header, folder)
                return await self._pool.run(Order(method, request, folder), on_stage)

    @asynccontextmanager
    async def _admitted(self, method: str, context: Context) -> AsyncIterator[tuple[Call, Stream]]:
        async with self._attended(method, context) as call:
            with self._admission.place():
                yield call, Stream(context, self._settings.stall_seconds)

    @asynccontextmanager
    async def _attended(self, method: str, context: Context) -> AsyncIterator[Call]:
        """Check the caller, turn any failure into a status, and write the audit line."""
        call = Call(method, self._pool.model["id"], self._pool.model["hash"])
        trailer = (("x-request-id", call.request_id),)
        context.set_trailing_metadata(trailer)
        try:
            call.caller = self._access.caller(context)
            yield call
        except (asyncio.CancelledError, grpc.aio.BaseError):  # the caller has gone
            left = context.time_remaining()
            late = left is not None and left < 0.05
            call.end(StatusCode.DEADLINE_EXCEEDED if late else StatusCode.CANCELLED, None)
            raise asyncio.CancelledError from None
        except Exception as error:
            refusal = Refusal.of(error)
            call.end(refusal.code, refusal.trace)
        else:
            call.end(StatusCode.OK, None)
            return
        message = refusal.message.encode(errors="replace")[:_LONGEST_MESSAGE_BYTES]
        await context.abort(refusal.code, message.decode(errors="ignore"), trailer)


async def _tell_stages(stages: "asyncio.Queue[str | None]", stream: Stream) -> None:
    while stage := await stages.get():
        await stream.send(pb.SegmentResponse(stage=pb.Stage.Value(f"STAGE_{stage.upper()}")))


def _typed(content: Json, message: Typed) -> Typed:
    """Fill the message's fields from the JSON keys of the same names."""
    return ParseDict(_without_nulls(content), message, ignore_unknown_fields=True)


def _without_nulls(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    return {key: _without_nulls(item) for key, item in value.items() if item is not None}
