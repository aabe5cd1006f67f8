"""A study as the user gave it, and the choice of a file or series for each sequence."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gliomaseg.client.inputs import gather
from gliomaseg.contract import InvalidInput, Json, MriSequence, is_image_name
from gliomaseg.contract.report import SeriesName


@dataclass
class Source:
    path: Path
    name: str
    reference: Path | None = None
    mask: Path | None = None  # to start from, in place of the model's
    labels: str | None = None
    series: Sequence[SeriesName] = ()  # from a report or a refusal, as only core reads DICOM

    def choices(self) -> Json:
        """What may be taken for a sequence, as pairs of a value and its caption."""
        if self.series:
            return {"kind": "series", "options": [(s["id"], s["name"]) for s in self.series]}
        names = list(self._images())
        return {"kind": "files", "options": [(name, name) for name in names if len(names) > 1]}

    def arguments(self, chosen: Mapping[str, str]) -> dict[str, Any]:
        """For `Client.segment`. Series left open are still found; files left open are not used."""
        if not chosen or self.series:
            return {"study": self.path, "series": dict(chosen)}
        images = self._images()
        if not set(chosen) <= set(MriSequence) or not set(chosen.values()) <= set(images):
            raise InvalidInput("Choose among the study's own files.")
        return {sequence: images[name] for sequence, name in chosen.items()}

    def _images(self) -> dict[str, Path]:
        try:
            files, _ = gather(self.path)
        except InvalidInput:  # opening the study reports it
            return {}
        return {name: path for name, path in files.items() if is_image_name(name)}
