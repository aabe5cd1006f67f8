"""What a caller asks for, in the form that both the wire and the in-process engine take."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol, TypeAlias

from gliomaseg.client.errors import InvalidInput

SEQUENCES = ("t1", "t1c", "t2", "flair")
CONVENTIONS = ("brats2021", "brats2023", "decathlon")
OUTPUTS = ("overlay", "html", "probabilities", "uncertainty", "images", "rtstruct", "features")
MAX_FILES = 50_000

Json: TypeAlias = dict[str, Any]
OnProgress: TypeAlias = Callable[[str], object]


@dataclass(frozen=True)
class Request:
    files: Mapping[str, Path]  # by relative name
    # The name of the file for each of the sequences, "reference", "mask" and "prediction".
    roles: Mapping[str, str] = field(default_factory=dict)
    series: Mapping[str, str] = field(default_factory=dict)
    labels: str | None = None
    outputs: tuple[str, ...] = ()
    midline: tuple[float, ...] = ()

    def __post_init__(self) -> None:
        for kind, given, known in (
            ("sequence", self.series, SEQUENCES),
            ("label convention", [self.labels] if self.labels else [], CONVENTIONS),
            ("output", self.outputs, OUTPUTS),
        ):
            for value in given:
                if value not in known:
                    raise InvalidInput(f"{value!r:.80} is not a known {kind}: {', '.join(known)}.")
        if len(self.midline) not in (0, 4) or not all(map(math.isfinite, self.midline)):
            raise InvalidInput("The midline must be the four numbers that a report gives.")
        for role, name in self.roles.items():
            if name not in self.files:
                raise InvalidInput(f"The {role} must name one of the files, not {name!r:.80}.")


class Backend(Protocol):
    """Where the work is done: in this process or on a service."""

    def segment(self, request: Request, on_progress: OnProgress) -> dict[str, bytes]: ...
    def score(self, request: Request) -> Json: ...
    def measure(self, request: Request) -> Json: ...
    def model(self) -> Json: ...
    def close(self) -> None: ...
