"""A study as the user gave it, and the choice of a file or series for each sequence."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from gliomaseg.client import InvalidInput
from gliomaseg.client.inputs import gather
from gliomaseg.client.request import SEQUENCES, Json

_IMAGE_SUFFIXES = (".nii", ".nii.gz", ".nrrd", ".nhdr", ".mha", ".mhd")
# Only the service reads DICOM. It names each series, taken or left out, in this form.
_SERIES = re.compile(r"\bseries (\d+(?:\.\d+)*)(?: \((?:[^()]|\([^()]*\))*\))?")


@dataclass
class Source:
    path: Path
    name: str
    reference: Path | None = None
    mask: Path | None = None  # to start from, in place of the model's
    labels: str | None = None
    _series: dict[str, str] = field(default_factory=dict)

    def learn_series(self, texts: Iterable[str]) -> None:
        for text in texts:
            for match in _SERIES.finditer(text):
                self._series.setdefault(match[1], match[0])

    def choices(self) -> Json:
        """What may be taken for a sequence, as pairs of a value and its caption."""
        if self._series:
            return {"kind": "series", "options": list(self._series.items())}
        names = list(self._images())
        return {"kind": "files", "options": [(name, name) for name in names if len(names) > 1]}

    def arguments(self, chosen: Mapping[str, str]) -> dict[str, Any]:
        """For `Client.segment`. Series left open are still found; files left open are not used."""
        if not chosen or self._series:
            return {"study": self.path, "series": dict(chosen)}
        images = self._images()
        if not set(chosen) <= set(SEQUENCES) or not set(chosen.values()) <= set(images):
            raise InvalidInput("Choose among the study's own files.")
        return {sequence: images[name] for sequence, name in chosen.items()}

    def _images(self) -> dict[str, Path]:
        try:
            files, _ = gather(self.path)
        except InvalidInput:  # segmenting says why
            return {}
        return {
            name: path for name, path in files.items() if name.lower().endswith(_IMAGE_SUFFIXES)
        }
