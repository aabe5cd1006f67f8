"""HTTP on loopback, for the one browser that was given the URL."""

import json
import secrets
import traceback
from collections.abc import Iterator
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from gliomaseg.client import GliomasegError, InvalidInput
from gliomaseg.client.request import Json
from gliomaseg.client.viewer.routes import Reply, answer_for_study
from gliomaseg.client.viewer.workspace import Workspace

MAX_FILE_BYTES = 4 << 30
MAX_BODY_BYTES = 1 << 30  # held in memory
_PAGE = Path(__file__).with_name("page")
_KINDS = {".html": "text/html; charset=utf-8", ".css": "text/css", ".js": "text/javascript"}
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


class PageServer(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, workspace: Workspace, port: int) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.workspace = workspace
        self.token = secrets.token_urlsafe(24)
        self.hosts = [f"{name}:{self.server_port}" for name in ("127.0.0.1", "localhost")]
        self.url = f"http://{self.hosts[0]}/{self.token}/"
        self.page_files = {
            path.relative_to(_PAGE).as_posix(): path
            for path in _PAGE.rglob("*")
            if path.suffix in _KINDS
        }


class _Handler(BaseHTTPRequestHandler):
    server: PageServer
    timeout = 120

    def do_GET(self) -> None:
        with suppress(ConnectionError, TimeoutError):  # the page was closed
            url = urlsplit(self.path)
            token, _, route = url.path.removeprefix("/").partition("/")
            if not self._is_our_page(token):
                self._fail(HTTPStatus.FORBIDDEN, "Use the URL that `gliomaseg view` printed.")
                return
            try:
                self._route(route, dict(parse_qsl(url.query)))
            except (ConnectionError, TimeoutError):
                raise
            except Exception as error:
                self._fail(HTTPStatus.BAD_REQUEST, _explain(error))

    do_POST = do_GET

    def log_message(self, format: str, *args: object) -> None:
        """URLs hold the token and file names, so none is logged."""

    def _is_our_page(self, token: str) -> bool:
        host = self.headers["Host"]  # another name means DNS rebinding
        return (
            host in self.server.hosts
            and self.headers["Origin"] in (None, f"http://{host}")
            and secrets.compare_digest(token.encode(), self.server.token.encode())
        )

    def _route(self, route: str, query: dict[str, str]) -> None:
        workspace = self.server.workspace
        match self.command, route:
            case "GET", _ if file := self.server.page_files.get(route or "index.html"):
                self._send(Reply(file.read_bytes(), _KINDS[file.suffix]))
            case "GET", "state":
                self._send(Reply.of(workspace.describe()))
            case "POST", "file":
                workspace.receive(query["batch"], query["name"], self._body(MAX_FILE_BYTES))
                self._send(Reply.of({}))
            case "POST", "open":
                self._open(json.loads(b"".join(self._body(MAX_BODY_BYTES))))
            case _:
                body = b"".join(self._body(MAX_BODY_BYTES))
                if reply := answer_for_study(workspace, self.command, route, query, body):
                    self._send(reply)
                else:
                    self._fail(HTTPStatus.NOT_FOUND, "There is no such page.")

    def _open(self, request: Json) -> None:
        """Answers with a line of JSON for each stage, and a last one with the outcome."""

        def tell(line: Json) -> None:
            self.wfile.write(json.dumps(line).encode() + b"\n")

        workspace, failure = self.server.workspace, None
        self._start(HTTPStatus.OK, "application/x-ndjson")
        self.end_headers()
        try:
            workspace.open(
                request.get("batch"),
                request.get("chosen", {}),
                request.get("discard", False),
                lambda stage: tell({"stage": stage}),
            )
        except ConnectionError:
            raise
        except Exception as error:
            failure = _explain(error)
        tell(workspace.describe() | {"error": failure})

    def _body(self, limit: int) -> Iterator[bytes]:
        left = int(self.headers["Content-Length"] or 0)
        if left > limit:
            raise InvalidInput(f"The file is larger than {limit >> 30} GB, which is the limit.")
        while left > 0:
            if not (piece := self.rfile.read(min(left, 1 << 20))):
                raise ConnectionError
            left -= len(piece)
            yield piece

    def _fail(self, status: HTTPStatus, message: str) -> None:
        self._send(Reply.of({"error": message}), status)

    def _send(self, reply: Reply, status: HTTPStatus = HTTPStatus.OK) -> None:
        self._start(status, reply.kind)
        self.send_header("Content-Length", str(len(reply.content)))
        self.end_headers()
        self.wfile.write(reply.content)

    def _start(self, status: HTTPStatus, kind: str) -> None:
        self.send_response(status)
        for name, value in (_HEADERS | {"Content-Type": kind}).items():
            self.send_header(name, value)


def _explain(error: Exception) -> str:
    if isinstance(error, GliomasegError):
        return str(error)
    traceback.print_exception(error)
    return "Something went wrong; the terminal that runs `gliomaseg view` has the details."
