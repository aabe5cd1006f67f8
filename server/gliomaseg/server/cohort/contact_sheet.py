"""One page on which to check every mask, the flagged and the least confident first."""

from collections.abc import Sequence
from importlib.resources import files

import jinja2

from gliomaseg.contract import NOTICE
from gliomaseg.server.cohort.store import CONTACT_SHEET, Store
from gliomaseg.server.cohort.tables import Status, Summary


def write_contact_sheet(store: Store, summaries: Sequence[Summary]) -> None:
    source = files(__package__).joinpath("contact_sheet.html").read_text(encoding="utf-8")
    template = jinja2.Template(source, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    page = template.generate(
        done=sorted((one for one in summaries if one.status is Status.DONE), key=_doubt),
        failed=[one for one in summaries if one.status is Status.FAILED],
        pending=sum(one.status is Status.PENDING for one in summaries),
        notice=NOTICE,
    )
    with store.writing(CONTACT_SHEET) as stream:
        stream.writelines(piece.encode(errors="replace") for piece in page)


def _doubt(summary: Summary) -> tuple[bool, float]:
    """Masks without a confidence, such as given and empty ones, come last among their kind."""
    confidence = summary.cells["confidence"]
    known = confidence if isinstance(confidence, int | float) else 2.0
    return not summary.cells["needs_review"], known
