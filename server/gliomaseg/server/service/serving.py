"""Starting, running and stopping the service."""

import asyncio
import signal
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Any, cast

import grpc
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection, reflection_pb2_grpc
from prometheus_client import start_http_server

from gliomaseg.contract import GliomasegError
from gliomaseg.contract.addresses import join_address
from gliomaseg.contract.errors import Unauthenticated
from gliomaseg.contract.scratch import scratch_folder
from gliomaseg.core.model.runtimes import mention_an_idle_gpu
from gliomaseg.server.service import monitoring
from gliomaseg.server.service.access import Access
from gliomaseg.server.service.admission import Admission
from gliomaseg.server.service.config import MEGABYTE, ServiceConfig
from gliomaseg.server.service.monitoring import log
from gliomaseg.server.service.rpcs import Context, SegmentationService
from gliomaseg.server.workers import Supervisor, load_pipeline
from gliomaseg.v1 import segmentation_pb2 as pb
from gliomaseg.v1.segmentation_pb2_grpc import add_SegmentationServiceServicer_to_server
from gliomaseg.v1.transfer import MAX_MESSAGE_BYTES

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
        except Unauthenticated as error:
            await context.abort(grpc.StatusCode.UNAUTHENTICATED, str(error))
        async for response in self._reflection.ServerReflectionInfo(requests, context):
            yield response


async def run_service(config: ServiceConfig) -> None:
    """Serve until SIGTERM or SIGINT, and then finish the calls in flight."""
    access, admission = Access(config), Admission(config)
    signalled = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, signalled.set)
    async with AsyncExitStack() as stack:
        uploads = stack.enter_context(scratch_folder("serve"))
        supervisor = _start_workers(config, uploads)
        stack.callback(supervisor.close)

        status = health.aio.HealthServicer()
        await status.set(_SERVICE, health_pb2.HealthCheckResponse.SERVING)
        monitors = await _start_monitors(stack, config, status, admission, supervisor)
        server = grpc.aio.server(options=list(_OPTIONS.items()))
        service = SegmentationService(config, access, admission, supervisor, uploads)
        add_SegmentationServiceServicer_to_server(cast(Any, service), server)
        reflection_pb2_grpc.add_ServerReflectionServicer_to_server(  # type: ignore[no-untyped-call]
            _GuardedReflection(access), server
        )
        address = await _listen(server, status, config.host, config.port, access.credentials)
        stack.push_async_callback(server.stop, _LAST_BYTES_SECONDS)
        model = supervisor.describe_model()["id"]
        log("serving", address=address, model=model, tls=bool(access.credentials), **monitors)
        print(f"Serving {model} on {address}", flush=True)

        while not (signalled.is_set() or supervisor.failure):
            await asyncio.sleep(0.05)
        await status.enter_graceful_shutdown()
        if supervisor.failure:
            raise GliomasegError("No worker is left, and none can be started; see the log.")
        log("stopping", calls_in_flight=admission.calls)
        signalled.clear()  # a second signal ends the wait
        endings = (asyncio.create_task(ending) for ending in (admission.drain(), signalled.wait()))
        await asyncio.wait(
            list(endings), timeout=config.drain_seconds, return_when=asyncio.FIRST_COMPLETED
        )
    log("stopped")


def _start_workers(config: ServiceConfig, scratch: Path) -> Supervisor:
    mention_an_idle_gpu(lambda advice: log("gpu_unused", advice=advice))
    make_backend = partial(load_pipeline, config.model, warm_up=True)
    limits = config.work_seconds, config.worker_budget
    supervisor = Supervisor(make_backend, config.workers, scratch, *limits, on_event=log)
    if (idle := supervisor.memory()) > config.worker_budget:
        supervisor.close()
        raise GliomasegError(
            f"{config.workers} idle workers need {idle // MEGABYTE} MB, more than three quarters "
            "of --memory-mb; raise it, or lower --workers."
        )
    return supervisor


async def _start_monitors(
    stack: AsyncExitStack,
    config: ServiceConfig,
    status: Any,
    admission: Admission,
    supervisor: Supervisor,
) -> dict[str, str]:
    """The plain-text ports for probes and scrapers, if asked for, and their addresses."""
    host, addresses = config.monitor_host, {}
    if config.health_port is not None:
        server = grpc.aio.server(options=[("grpc.so_reuseport", 0)])
        addresses["health"] = await _listen(server, status, host, config.health_port, None)
        stack.push_async_callback(server.stop, None)
    if config.metrics_port is not None:
        monitoring.ADMITTED.set_function(lambda: admission.calls)
        monitoring.UPLOAD_BYTES.set_function(lambda: admission.reserved_bytes)
        monitoring.QUEUED.set_function(lambda: supervisor.waiting)
        monitoring.WORKERS_BUSY.set_function(lambda: supervisor.busy)
        monitoring.WORKERS_READY.set_function(lambda: supervisor.ready)
        try:
            exporter, _ = start_http_server(config.metrics_port, host)
        except OSError:
            raise _cannot_listen(host, config.metrics_port) from None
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
