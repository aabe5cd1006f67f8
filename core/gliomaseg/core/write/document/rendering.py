"""A document as HTML, by `page.html`, and as a PDF, by `page.typ`."""

import base64
import json
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any

from gliomaseg.contract import NOTICE
from gliomaseg.core.write.document.content import Document

_HERE = Path(__file__).parent


def as_html(document: Document) -> bytes:
    page: str = _html_template().render(document=document, notice=NOTICE, base64=base64.b64encode)
    return page.encode(errors="backslashreplace")


def as_pdf(document: Document) -> bytes:
    """The content goes in as data, so that none of it is taken for Typst's markup."""
    import typst

    # Pictures go as lists of numbers, and so never touch the disk.
    data = json.dumps(asdict(document) | {"notice": NOTICE}, default=list, ensure_ascii=False)
    inputs = {"document": data.encode(errors="replace").decode()}
    return typst.compile((_HERE / "page.typ").read_bytes(), font_paths=_fonts(), sys_inputs=inputs)


@cache
def _html_template() -> Any:
    from jinja2 import StrictUndefined, Template

    source = (_HERE / "page.html").read_text("utf-8")
    return Template(
        source, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )


@cache
def _fonts() -> Any:
    """Typst's own, and the system's for scripts that those lack."""
    import typst

    return typst.Fonts()
