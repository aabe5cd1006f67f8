"""`/metrics` and `/health` over HTTP."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from flask import Flask, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from werkzeug.serving import make_server

from gliomaseg.contract import InvalidInput
from gliomaseg.server.gateway import metrics
from gliomaseg.server.gateway.spool import Spool


@contextmanager
def monitoring(spool: Spool, has_worker: Callable[[], bool], host: str, port: int) -> Iterator[int]:
    """Serve in the background, and give the port."""
    app = Flask(__name__, static_folder=None)

    @app.get("/metrics")
    def scrape() -> Response:
        for state, count in spool.jobs.counts().items():
            metrics.JOBS.labels(state).set(count)
        metrics.WAITING_SECONDS.set(spool.jobs.waiting_seconds())
        metrics.FREE_BYTES.set(spool.free_bytes)
        return Response(generate_latest(metrics.REGISTRY), content_type=CONTENT_TYPE_LATEST)

    @app.get("/health")
    def health() -> Response:
        fault = _fault(spool) or (None if has_worker() else "no worker can be started")
        return Response(f"{fault or 'serving'}\n", 503 if fault else 200, mimetype="text/plain")

    try:
        server = make_server(host, port, app, threaded=True)
    except SystemExit:  # Werkzeug's answer to an address that is taken
        raise InvalidInput(f"Cannot listen on {host}:{port}.") from None
    threading.Thread(target=server.serve_forever, args=(0.1,), daemon=True).start()
    try:
        yield server.server_port
    finally:
        server.shutdown()


def _fault(spool: Spool) -> str | None:
    """A PACS or a service that is down is none, as restarting the gateway would not help."""
    try:
        spool.catch_up()
        spool.jobs.counts()
    except sqlite3.Error:
        return "the queue cannot be written"
    return None if spool.free_bytes else "the spool has no room"
