"""Starting, running and stopping the service."""

import asyncio
import signal
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, suppress
from typing import Any, cast

import grpc
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection, reflection_pb2_grpc
from prometheus_client import start_http_server

from gliomaseg.client.channel import join_address
from gliomaseg.client.errors import GliomasegError
from gliomaseg.client.transfer import MAX_MESSAGE_BYTES
from gliomaseg.server import monitoring
from gliomaseg.server.access import Access
from gliomaseg.server.admission import Admission
from gliomaseg.server.monitoring import log
from gliomaseg.server.pool import Pool
from gliomaseg.server.refusal import Refusal
from gliomaseg.server.service import Context, SegmentationService
from gliomaseg.server.settings import MEGABYTE, Settings
from gliomaseg.server.spool import open_spool
from gliomaseg.v1 import segmentation_pb2 as pb
from gliomaseg.v1.segmentation_pb2_grpc import add_SegmentationServiceServicer_to_server

_SERVICE = pb.DESCRIPTOR.services_by_name["SegmentationService"].full_name
_LAST_BYTES_SECONDS = 2  # for finished calls' answers to leave
_OPTIONS = {
    "grpc.so_reuseport": 0,  # a second service on the port must fail, not take half the calls
    "grpc.max_receive_message_length": MAX_MESSAGE_BYTES,
    # A fixed window, or gRPC would buffer much of an upload before it is admitted.
    "grpc.http2.bdp_probe": 0,
    "grpc.http2.max_frame_size": MEGABYTE,
    "grpc.http2.lookahead_bytes": 2 * MEGABYTE,
    "grpc.http2.min_ping_interval_without_data_ms": 10_000,
    "grpc.keepalive_time_ms": 60_000,
    "grpc.max_connection_age_ms": 300_000,  # clients then look for new replicas; calls go on
}


class _GuardedReflection:
    def __init__(self, access: Access) -> None:
        names = [_SERVICE, health.SERVICE_NAME, reflection.SERVICE_NAME]
        self._reflection: Any = reflection.aio.ReflectionServicer(names)
        self._access = access

    async def ServerReflectionInfo(self, requests: Any, context: Context) -> AsyncIterator[Any]:
        try:
            self._access.caller(context)
        except Refusal as refusal:
            await context.abort(refusal.code, refusal.message)
        async for response in self._reflection.ServerReflectionInfo(requests, context):
            yield response


async def run_service(settings: Settings) -> None:
    """Serve until SIGTERM or SIGINT, and then finish the calls in flight."""
    access, admission = Access(settings), Admission(settings)
    signalled = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, signalled.set)
    async with AsyncExitStack() as stack:
        spool = stack.enter_context(open_spool())
        pool = Pool(settings, spool)
        stack.push_async_callback(pool.stop)
        await pool.start()
        supervising = asyncio.create_task(pool.supervise())
        stack.callback(supervising.cancel)

        status = health.aio.HealthServicer()
        await status.set(_SERVICE, health_pb2.HealthCheckResponse.SERVING)
        monitors = await _start_monitors(stack, settings, status, admission, pool)
        server = grpc.aio.server(options=list(_OPTIONS.items()))
        service = SegmentationService(settings, access, admission, pool, spool)
        add_SegmentationServiceServicer_to_server(cast(Any, service), server)
        reflection_pb2_grpc.add_ServerReflectionServicer_to_server(  # type: ignore[no-untyped-call]
            _GuardedReflection(access), server
        )
        address = await _listen(server, status, settings.host, settings.port, access.credentials)
        stack.push_async_callback(server.stop, _LAST_BYTES_SECONDS)
        model = pool.model["id"]
        log("serving", address=address, model=model, tls=bool(access.credentials), **monitors)
        print(f"Serving {model} on {address}", flush=True)

        stopping = asyncio.create_task(signalled.wait())
        await asyncio.wait([stopping, supervising], return_when=asyncio.FIRST_COMPLETED)
        await status.enter_graceful_shutdown()
        if supervising.done():
            raise GliomasegError("No worker is left, and none can be started; see the log.")
        log("stopping", calls_in_flight=admission.calls)
        signalled.clear()  # a second signal ends the wait
        endings = (asyncio.create_task(ending) for ending in (admission.drain(), signalled.wait()))
        await asyncio.wait(
            list(endings), timeout=settings.drain_seconds, return_when=asyncio.FIRST_COMPLETED
        )
    log("stopped")


async def _start_monitors(
    stack: AsyncExitStack, settings: Settings, status: Any, admission: Admission, pool: Pool
) -> dict[str, str]:
    """The plain-text ports for probes and scrapers, if asked for, and their addresses."""
    host, addresses = settings.monitor_host, {}
    if settings.health_port is not None:
        server = grpc.aio.server(options=[("grpc.so_reuseport", 0)])
        addresses["health"] = await _listen(server, status, host, settings.health_port, None)
        stack.push_async_callback(server.stop, None)
    if settings.metrics_port is not None:
        monitoring.ADMITTED.set_function(lambda: admission.calls)
        monitoring.UPLOAD_BYTES.set_function(lambda: admission.reserved_bytes)
        monitoring.QUEUED.set_function(lambda: pool.waiting)
        monitoring.WORKERS_BUSY.set_function(lambda: len(pool.busy))
        monitoring.WORKERS_READY.set_function(lambda: pool.ready)
        try:
            exporter, _ = start_http_server(settings.metrics_port, host)
        except OSError:
            raise _cannot_listen(host, settings.metrics_port) from None
        addresses["metrics"] = join_address(host, exporter.server_port)
    return addresses


async def _listen(
    server: grpc.aio.Server,
    status: Any,
    host: str,
    port: int,
    credentials: grpc.ServerCredentials | None,
) -> str:
    """Start the server, with the health service, and give its address."""
    health_pb2_grpc.add_HealthServicer_to_server(status, server)
    address = join_address(host, port)
    with suppress(RuntimeError):
        if credentials:
            port = server.add_secure_port(address, credentials)
        else:
            port = server.add_insecure_port(address)
        await server.start()
        return join_address(host, port)
    raise _cannot_listen(host, port)


def _cannot_listen(host: str, port: int) -> GliomasegError:
    return GliomasegError(
        f"Cannot listen on {join_address(host, port)}: the port is in use, or the address is not "
        "this machine's."
    )
