"""Masks that are stored as named segments, which may overlap."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from gliomaseg.contract import CONVENTIONS, Convention, SourceFile, Tissue
from gliomaseg.contract.errors import BadLabels, OverLimit
from gliomaseg.core.image import Grid, Image, Mask, Volume
from gliomaseg.core.read.label_names import tissue_named

MAX_SEGMENTS = 255


@dataclass(frozen=True)
class Segment:
    value: int  # by which a table of labels knows it
    names: tuple[str, ...]  # its own, then any coded one
    draw: Callable[[], Mask]  # late, as a structure set may outline every organ

    @property
    def tissue(self) -> Tissue | None:
        return next(filter(None, map(tissue_named, self.names)), None)


def painted(
    segments: Sequence[Segment], grid: Grid, given: Convention | None, file: SourceFile
) -> tuple[Image, Convention]:
    """The segments' values in one image, and what they mean."""
    if len(segments) > MAX_SEGMENTS:
        raise OverLimit(f"{file.name} has {len(segments):,} segments; the limit is {MAX_SEGMENTS}.")
    convention = _convention(segments, given, file)
    values = np.zeros(grid.shape, np.uint16, order="F")
    for tissue in Tissue:
        for segment in segments:
            if tissue.label and convention.tissues.get(segment.value) is tissue:
                values[segment.draw()] = segment.value
    return Image(values, grid), convention


def slicer_segments(layers: Sequence[Image], header: Mapping[str, str]) -> list[Segment]:
    """Those of a `.seg.nrrd`. Before Slicer 4.11, each had a layer to itself."""
    places: list[tuple[Volume, int]] = []
    while f"Segment{(index := len(places))}_Name" in header:
        layer = int(header.get(f"Segment{index}_Layer", index if len(layers) > 1 else 0))
        places.append((layers[layer].array, int(header.get(f"Segment{index}_LabelValue", 1))))
    has_own_values = len({value for _, value in places}) == len(places)
    return [
        Segment(
            value if has_own_values else index + 1,
            (header[f"Segment{index}_Name"],),
            partial(np.equal, layer, value),
        )
        for index, (layer, value) in enumerate(places)
    ]


def _convention(
    segments: Sequence[Segment], given: Convention | None, file: SourceFile
) -> Convention:
    """Editors renumber segments, so their names win over any table but the user's own."""
    named = {segment.value: tissue for segment in segments if (tissue := segment.tissue)}
    unnamed = [segment for segment in segments if segment.value not in named]
    is_own_table = given is not None and given.name not in CONVENTIONS
    if given and (is_own_table or (unnamed and not named)):
        unnamed = [s for s in segments if s.value not in given.tissues]
        if is_own_table or not unnamed:
            return given
    else:
        if len(unnamed) == 1 and not any(tissue.label for tissue in named.values()):
            named[unnamed.pop().value] = Tissue.TUMOUR
        if not unnamed and Convention.of(named).regions:
            return Convention.of(named)
    listed = ", ".join(f"{s.value} {s.names[0]!r:.40}" for s in segments[:12]) or "none"
    raise BadLabels(
        f"The segments of {file.name} do not say which region each is ({listed}); give a table "
        "by their numbers, such as 1=tumour,2=enhancing."
    )
