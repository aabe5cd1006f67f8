"""An image file as identification sees it: its name and sidecar in place of DICOM headers."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import PurePosixPath
from typing import Any

from gliomaseg.contract import InvalidInput, MriSequence, SourceFile, stem
from gliomaseg.core.image import Image
from gliomaseg.core.intake.file_names import own_words
from gliomaseg.core.read import read_image
from gliomaseg.core.read.acquisition import read_sidecar, sidecar_acquisition
from gliomaseg.core.read.names import sequences_in
from gliomaseg.core.read.volumes import read_shape

# Collections' own short words, as a scanner would describe them.
_SPELT_OUT = {MriSequence.T1C: "t1 post", MriSequence.FLAIR: "flair"}
_ENOUGH_SLICES = 1000


class FileSeries:
    """Meets `AnySeries`."""

    notes: list[str] = []

    def __init__(self, file: SourceFile, words: Sequence[str], sidecar: dict[str, Any]) -> None:
        self.file, self.name, self.id, self.has_sidecar = file, file.name, file.name, bool(sidecar)
        words = [] if words == ["c"] else words  # as in a, b, c, d, where it does not mean contrast
        self.acquisition = sidecar_acquisition(sidecar)
        described = str(sidecar.get("SeriesDescription") or "")[:64]
        self.description = " ".join([described, *map(_spelt_out, words)]).strip()
        number = sidecar.get("SeriesNumber")
        last = re.findall(r"(?<!\d)\d{1,4}(?!\d)", stem(file.name))[-1:]
        self.number = number if isinstance(number, int) else next(map(int, last), None)
        self.study_uid = ""

    @property
    def day(self) -> str:
        return self.acquisition.started[:8].lstrip("0")

    @cached_property
    def shape(self) -> tuple[int, ...]:
        return read_shape(self.file)

    @property
    def frame_count(self) -> int:
        with suppress(InvalidInput):  # reported when it is read
            return min((*self.shape, 1, 1)[:3])
        return _ENOUGH_SLICES

    def read(self) -> Image:
        return read_image(self.file)


def file_series(images: Sequence[SourceFile], files: Sequence[SourceFile]) -> list[FileSeries]:
    """One for each image. Its sidecar is among `files`, and is only a hint: a bad one is none."""
    by_name, found = {file.name: file for file in files}, []
    for image, words in own_words(images).items():
        sidecar = {}
        name = PurePosixPath(image.name).with_name(f"{stem(image.name)}.json").as_posix()
        with suppress(InvalidInput):
            sidecar = read_sidecar(by_name[name]) if name in by_name else {}
        found.append(FileSeries(image, words, sidecar))
    return found


def _spelt_out(word: str) -> str:
    return next((_SPELT_OUT.get(sequence, word) for sequence in sequences_in([word])), word)
