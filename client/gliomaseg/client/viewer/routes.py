"""What the page can ask for."""

import io
import json
import threading
import traceback
import zipfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from queue import SimpleQueue

from flask import Blueprint, Response, current_app, request

from gliomaseg.client.comparison import compare_reports, parse_report
from gliomaseg.client.viewer.review import Review
from gliomaseg.client.viewer.workspace import Workspace
from gliomaseg.contract import GliomasegError, InvalidInput, Json
from gliomaseg.contract.errors import OverLimit

MAX_FILE_BYTES = 4 << 30
_binary = partial(Response, mimetype="application/octet-stream")


def routes(workspace: Workspace) -> Blueprint:
    page = Blueprint("page", __name__)

    def open_review() -> AbstractContextManager[Review]:
        return workspace.review(request.args["study"])

    def as_shown() -> AbstractContextManager[Review]:
        return workspace.review(request.args["study"], request.args["revision"])

    def receive_file() -> Path:
        if (request.content_length or 0) > MAX_FILE_BYTES:
            raise OverLimit(f"The file is larger than the limit of {MAX_FILE_BYTES >> 30} GB.")
        request.max_content_length = MAX_FILE_BYTES
        return workspace.receive(request.args["batch"], request.args["name"], request.stream)

    @page.get("/")
    def index() -> Response:
        return current_app.send_static_file("index.html")

    @page.get("/state")
    def state() -> Json:
        return workspace.describe()

    @page.post("/file")
    def file() -> Json:
        receive_file()
        return {}

    @page.post("/open")
    def open_study() -> Response:
        lines = _opening(workspace, request.get_json(force=True))
        return Response(
            (f"{json.dumps(line)}\n" for line in lines), mimetype="application/x-ndjson"
        )

    @page.get("/scan")
    def scan() -> Response:
        with open_review() as review:
            return _binary(review.display.scan(request.args["sequence"]))

    @page.get("/<any(mask, model_mask, uncertainty, reference, coarse_scan):layer>")
    def voxels(layer: str) -> Response:
        with open_review() as review:
            layers: dict[str, Callable[[], bytes]] = {
                "mask": lambda: review.mask,
                "model_mask": lambda: review.display.model_mask,
                "uncertainty": review.uncertainty,
                "reference": review.reference,
                "coarse_scan": lambda: review.display.coarse_scan(review.report["grid"]),
            }
            return _binary(layers[layer]())

    @page.get("/earlier")
    def earlier() -> Response:
        with open_review() as review:
            if not review.earlier:
                raise InvalidInput("This study has no earlier visit.")
            return _binary(review.earlier.voxels(request.args["name"]))

    @page.post("/propose")
    def propose() -> Response:
        with as_shown() as review:
            proposal = review.propose(request.get_json(force=True))
        box = json.dumps([[span.start, span.stop] for span in proposal.box])
        return _binary(proposal.levels.tobytes(order="F"), headers={"X-Box": box})

    @page.get("/download")
    def download() -> Response:
        with as_shown() as review:
            return _binary(_download(review, request.args["what"]))

    @page.post("/mask")
    def edit() -> Json:
        with as_shown() as review:
            review.edit(request.get_data())
            return review.describe()

    @page.post("/accept")
    def accept() -> Json:
        with as_shown() as review:
            review.accept()
            return review.describe()

    @page.post("/reference")
    def set_reference() -> Json:
        with as_shown() as review:
            review.set_reference(receive_file(), request.args.get("labels") or None)
            return review.describe()

    @page.post("/remove_reference")
    def remove_reference() -> Json:
        with as_shown() as review:
            review.set_reference(None, None)
            return review.describe()

    @page.post("/save")
    def save() -> Json:
        with as_shown() as review:
            folder = workspace.save(review, request.args.get("decision"))
            return {"folder": str(folder), "worklist": workspace.describe()["worklist"]}

    @page.post("/compare")
    def compare() -> Json:
        earlier = parse_report(request.get_data(), request.args["name"])
        with as_shown() as review:
            comparison = compare_reports(earlier, review.report)
        return {"rows": [change.cells for change in comparison.changes], "notes": comparison.notes}

    return page


def error_message(error: Exception) -> str:
    if isinstance(error, GliomasegError):
        return str(error)
    traceback.print_exception(error)
    return "Something went wrong; the terminal that runs `gliomaseg view` has the details."


def _opening(workspace: Workspace, order: Json) -> Iterator[Json]:
    """A line for each stage, and a last one with the outcome."""
    lines: SimpleQueue[Json] = SimpleQueue()

    def work() -> None:
        try:
            workspace.open(order, lambda stage: lines.put({"stage": stage}))
            lines.put({"error": None})
        except Exception as error:
            lines.put({"error": error_message(error)})

    threading.Thread(target=work, daemon=True).start()
    while "stage" in (line := lines.get()):
        yield line
    yield workspace.describe() | line


def _download(review: Review, what: str) -> bytes:
    files = review.result().files
    if what in files:
        return files[what]
    prefixes = {"results.zip": "", "dicom.zip": "dicom/"}
    if what not in prefixes:
        raise InvalidInput(f"The result has no {what}.")
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in files.items():
            if name.startswith(prefixes[what]):
                archive.writestr(name, data)
    return content.getvalue()
