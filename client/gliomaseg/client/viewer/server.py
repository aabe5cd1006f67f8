"""HTTP on loopback, for the one browser that was given the URL."""

import logging
import mimetypes
import secrets
import socket
import threading
from http import HTTPStatus
from typing import Self

from flask import Flask, Response, abort, request
from werkzeug.exceptions import HTTPException
from werkzeug.serving import make_server

from gliomaseg.client.viewer.routes import error_message, routes
from gliomaseg.client.viewer.workspace import Workspace
from gliomaseg.contract import InvalidInput, Json, Unavailable

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; connect-src 'self' data: blob:; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",  # no study stays in the browser's cache
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # the URL holds the token
    "X-Content-Type-Options": "nosniff",
}


class PageServer:
    """Serves the workspace in the background, within a `with` block. Port 0 takes a free one."""

    def __init__(self, workspace: Workspace, port: int) -> None:
        self._token = secrets.token_urlsafe(24)
        logging.getLogger("werkzeug").disabled = True  # it would log the token and file names
        mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say otherwise
        app = Flask(__name__, static_folder="page", static_url_path=f"/{self._token}")
        app.config["MAX_CONTENT_LENGTH"] = 1 << 30  # of a body that is held in memory
        app.json.sort_keys = False  # type: ignore[attr-defined]
        app.before_request(self._admit)
        app.after_request(_with_headers)
        app.register_error_handler(Exception, _failure)
        app.register_blueprint(routes(workspace), url_prefix=f"/{self._token}")
        try:
            # Werkzeug would end the process if it could not bind.
            with socket.create_server(("127.0.0.1", port)) as bound:
                self._server = make_server("127.0.0.1", 0, app, threaded=True, fd=bound.fileno())
        except OSError as error:
            raise InvalidInput(f"Port {port} cannot be used: {error.strerror}.") from None
        self._hosts = [f"{name}:{self._server.port}" for name in ("127.0.0.1", "localhost")]
        self.url = f"http://{self._hosts[0]}/{self._token}/"

    def __enter__(self) -> Self:
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *error: object) -> None:
        self._server.shutdown()

    def _admit(self) -> None:
        host, token = request.headers.get("Host"), request.path.split("/")[1]
        if not (
            host in self._hosts  # another name means DNS rebinding
            and request.origin in (None, f"http://{host}")
            and secrets.compare_digest(token.encode(), self._token.encode())
        ):
            abort(HTTPStatus.FORBIDDEN, "Use the URL that `gliomaseg view` printed.")


def _with_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response


def _failure(error: Exception) -> tuple[Json, int]:
    if isinstance(error, HTTPException):
        return {"error": error.description}, error.code or HTTPStatus.BAD_REQUEST
    statuses = {InvalidInput: HTTPStatus.BAD_REQUEST, Unavailable: HTTPStatus.SERVICE_UNAVAILABLE}
    fitting = (status for kind, status in statuses.items() if isinstance(error, kind))
    return {"error": error_message(error)}, next(fitting, HTTPStatus.INTERNAL_SERVER_ERROR)
