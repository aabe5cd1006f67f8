"""The page's requests about the open study."""

import io
import json
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass

from gliomaseg.client import InvalidInput
from gliomaseg.client.compare import compare_reports, parse_report
from gliomaseg.client.request import Json
from gliomaseg.client.viewer.review import Review
from gliomaseg.client.viewer.workspace import Workspace


@dataclass(frozen=True)
class Reply:
    content: bytes
    kind: str = "application/octet-stream"

    @classmethod
    def of(cls, value: Json) -> "Reply":
        return cls(json.dumps(value).encode(), "application/json")


def answer_for_study(
    workspace: Workspace, method: str, route: str, query: Mapping[str, str], body: bytes
) -> Reply | None:
    """None if there is no such route."""
    with workspace.review(query.get("study", "")) as review:
        match method, route:
            case "GET", "scan" if query.get("sequence") in review.report["sequences"]:
                return Reply(review.display.scan(query["sequence"], for_render="render" in query))
            case "GET", "mask":
                return Reply(review.mask)
            case "GET", "uncertainty":
                return Reply(review.uncertainty())
            case "GET", "reference":
                return Reply(review.reference())
            case "GET", "download":
                return Reply(_download(review, query.get("what", "")))
            case "POST", "mask":
                review.edit(body)
                return Reply.of(review.describe())
            case "POST", "reference":
                path = workspace.receive(query["batch"], query["name"], [body])
                review.set_reference(path, query.get("labels") or None)
                return Reply.of(review.describe())
            case "POST", "save":
                return Reply.of({"folder": str(review.save(workspace.out))})
            case "POST", "compare":
                comparison = compare_reports(parse_report(body, query["name"]), review.report)
                rows = [change.cells for change in comparison.changes]
                return Reply.of({"rows": rows, "notes": comparison.notes})
    return None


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
