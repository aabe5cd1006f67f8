"""A study as the user gave it, and the choice of a file or series for each sequence."""

import secrets
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from gliomaseg.client.inputs import gather
from gliomaseg.contract import (
    DATASET_JSON,
    GliomasegError,
    InvalidInput,
    Json,
    MriSequence,
    is_image_name,
)
from gliomaseg.contract.names import description_name
from gliomaseg.contract.report import SeriesName


@dataclass
class Source:
    path: Path
    name: str
    reference: Path | None = None
    mask: Path | None = None  # to start from, in place of the model's
    labels: str | None = None
    trust_names: bool = False
    series: Sequence[SeriesName] = ()  # from a report or a refusal, as only core reads DICOM
    id: str = field(default_factory=lambda: secrets.token_hex(8))

    def keep_in(self, scratch: Path) -> None:
        """Go on with a private copy, so that edits can be saved even if the study is moved."""
        if self.path.parent == scratch:
            return
        labelled = [path for path in (self.reference, self.mask) if path]
        folder = scratch / self.id
        try:
            files, _ = gather(self.path)
            _copy({n: p for n, p in files.items() if not any(map(p.samefile, labelled))}, folder)
            self.reference = self.reference and _copy_mask(self.reference, scratch)
            self.mask = self.mask and _copy_mask(self.mask, scratch)
        except OSError as error:
            raise GliomasegError(f"No copy of the study can be kept: {error.strerror}.") from None
        self.path = folder

    def choices(self) -> Json:
        """What may be taken for a sequence, as pairs of a value and its caption."""
        if self.series:
            kind, options = "series", [(s["id"], s["name"]) for s in self.series]
        else:
            names = list(self._images())
            kind, options = "files", [(name, name) for name in names if len(names) > 1]
        return {"source": self.id, "kind": kind, "options": options}

    def arguments(self, chosen: Mapping[str, str]) -> dict[str, Any]:
        """For `Client.segment`. Series left open are still found; files left open are not used."""
        if not chosen or self.series:
            return {"study": self.path, "series": dict(chosen), "trust_names": self.trust_names}
        images = self._images()
        if not set(chosen) <= set(MriSequence) or not set(chosen.values()) <= set(images):
            raise InvalidInput("Choose among the study's own files.")
        files = {sequence: images[name] for sequence, name in chosen.items()}
        return {**files, "trust_names": self.trust_names}

    def _images(self) -> dict[str, Path]:
        try:
            files, _ = gather(self.path)
        except InvalidInput:  # opening the study reports it
            return {}
        return {name: path for name, path in files.items() if is_image_name(name)}


def _copy_mask(mask: Path, scratch: Path) -> Path:
    """With the files that explain it."""
    files, roles = gather(None, mask=mask)
    folder = scratch / secrets.token_hex(8)
    if description := files.pop(description_name(roles["mask"]), None):
        files[DATASET_JSON] = description
    _copy(files, folder)
    return folder / roles["mask"]


def _copy(files: Mapping[str, Path], folder: Path) -> None:
    for name, path in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, folder / name)
