"""A document's content, and the two forms it takes: a self-contained HTML page, and a PDF."""

from gliomaseg.core.write.document.content import (
    Block,
    Document,
    Facts,
    Heading,
    Paragraph,
    Pictures,
    Table,
)
from gliomaseg.core.write.document.rendering import as_html, as_pdf

__all__ = [
    "Block",
    "Document",
    "Facts",
    "Heading",
    "Paragraph",
    "Pictures",
    "Table",
    "as_html",
    "as_pdf",
]
