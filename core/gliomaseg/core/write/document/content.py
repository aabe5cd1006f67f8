"""What a document is made of. All of its text is plain text, whatever it holds."""

import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from PIL.Image import Image as Picture


@dataclass(frozen=True)
class Heading:
    text: str
    kind: str = "heading"


@dataclass(frozen=True)
class Paragraph:
    text: str
    kind: Literal["lead", "plain", "warning", "small"] = "plain"


@dataclass(frozen=True)
class Facts:
    """Names and their values, side by side."""

    pairs: Sequence[tuple[str, str]]
    columns: int = 3
    kind: str = "facts"


@dataclass(frozen=True)
class Table:
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    numeric: Sequence[int] = ()  # the columns that are set flush right
    colours: Mapping[str, tuple[int, int, int]] = field(default_factory=dict)  # by a cell's text
    kind: str = "table"


@dataclass(frozen=True)
class Pictures:
    images: Sequence[tuple[str, bytes]]  # each one's description, and the JPEG
    columns: int = 2
    width: float = 1.0  # of them all, as a share of the page's
    kind: str = "pictures"

    @staticmethod
    def jpeg(picture: Picture) -> bytes:
        content = io.BytesIO()
        picture.save(content, "JPEG", quality=92, subsampling=0)
        return content.getvalue()


Block: TypeAlias = Heading | Paragraph | Facts | Table | Pictures


@dataclass(frozen=True)
class Document:
    title: str
    subject: str  # on every page, so that a loose one can be placed
    blocks: Sequence[Block]
