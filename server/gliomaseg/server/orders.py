"""What the service and its worker processes tell each other, as pickles on a private socket."""

import pickle
import struct
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from gliomaseg.client.request import Request

LENGTH = struct.Struct("!Q")


@dataclass(frozen=True)
class Order:
    method: Literal["segment", "score", "measure"]
    request: Request
    folder: Path  # the call's own, for any temporary files


class Cancel:
    """Stop the current order at its next stage."""


@dataclass(frozen=True)
class Progress:
    stage: str


@dataclass(frozen=True)
class Done:
    """Ends the start or an order. A failure is a Refusal."""

    value: Any


def framed(message: object) -> bytes:
    body = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    return LENGTH.pack(len(body)) + body
