"""A study as the user gave it, and the choice of a file or series for each sequence."""

import secrets
import shutil
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any

from gliomaseg.client.inputs import Study, gather
from gliomaseg.client.reviews import EDITED_MASK, CaseReview
from gliomaseg.contract import (
    DATASET_JSON,
    REPORT,
    GliomasegError,
    InvalidInput,
    Json,
    MriSequence,
    Report,
    is_hidden,
    is_image_name,
)
from gliomaseg.contract.errors import OverLimit, UnreadableFile
from gliomaseg.contract.job import NO_SERIES
from gliomaseg.contract.limits import MAX_STUDY_BYTES
from gliomaseg.contract.names import description_name
from gliomaseg.contract.report import SeriesName


@dataclass(frozen=True)
class CohortCase:
    review: CaseReview
    scans_digest: str
    mask: Path | None  # one of ours to start from, on the result's grid


@dataclass
class Source:
    study: Study | None
    name: str
    reference: Path | None = None
    mask: Path | None = None  # to start from, in place of the model's
    labels: str | None = None
    trust_names: bool = False
    named: Mapping[str, Path] = field(default_factory=dict)  # sequences beside `study`
    chosen: Mapping[str, str] = field(default_factory=dict)  # a file's name or a series, for each
    case: CohortCase | None = None
    earlier: Path | None = None  # a study or result of the same patient, to show beside it
    saved_in: Path | None = None  # the study is a folder that Save made
    series: Sequence[SeriesName] = ()  # from a report or a refusal, as only core reads DICOM
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    home: Path | None = None  # the private folder that holds all of it

    def keep_in(self, scratch: Path) -> None:
        """Go on with a private copy, so that edits can be saved even if the study is moved."""
        if self.home:
            return
        home, given = scratch / self.id, self.study
        try:
            if not self.mask and isinstance(given, Path) and (saved := _saved_folder(given)):
                self.mask = saved / EDITED_MASK
                self.saved_in = None if given.is_relative_to(scratch) else saved
            masks = [path for path in (self.reference, self.mask) if path]
            files, roles = gather(given, **self.named)
            _copy(
                {n: p for n, p in files.items() if not any(map(p.samefile, masks))},
                home / "study",
                scratch,
            )
            self.reference = self.reference and _copy_mask(self.reference, home / "reference")
            self.mask = self.mask and _copy_mask(self.mask, home / "mask")
        except OSError as error:
            raise GliomasegError(f"No copy of the study can be kept: {error.strerror}.") from None
        self.home, self.study = home, None if given is None else home / "study"
        self.named = {role: home / "study" / name for role, name in roles.items()}

    def close(self) -> None:
        if self.home:
            shutil.rmtree(self.home, ignore_errors=True)

    def choices(self, report: Report | None = None) -> Json:
        """What may be taken for a sequence, as pairs of a value and its caption, and what is."""
        taken = report["sequences"] if report else {}
        if self.series:
            options = [(NO_SERIES, "None"), *((s["id"], s["name"]) for s in self.series)]
        else:
            names = self._image_names()
            options = [(name, name) for name in names if len(names) > 1]
        return {
            "source": self.id,
            "kind": "series" if self.series else "files",
            "options": [] if self.case else options,  # `batch` must get the same grid
            "chosen": {n: s["series"] or s["source"] for n, s in taken.items()} | dict(self.chosen),
            "trustNames": self.trust_names,
        }

    def arguments(self) -> dict[str, Any]:
        """For `Client.segment`. Series left open are still found; files left open are not used."""
        if not self.chosen or self.series or self.case:
            files: dict[str, Any] = {"study": self.study, "series": dict(self.chosen), **self.named}
        elif set(self.chosen) <= set(MriSequence) and set(self.chosen.values()) <= set(
            self._image_names()
        ):
            files = {sequence: self._image(name) for sequence, name in self.chosen.items()}
        else:
            raise InvalidInput("Choose among the study's own files.")
        return files | {"trust_names": self.trust_names}

    def _files(self) -> dict[str, Path]:
        try:
            return gather(self.study)[0] if self.home else {}
        except InvalidInput:  # opening the study reports it
            return {}

    def _image_names(self) -> list[str]:
        names = []
        for name, path in self._files().items():
            names.append(name)
            if name.lower().endswith(".zip"):
                with suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
                    names += [f"{name}/{member}" for member in archive.namelist()]
        return [name for name in names if is_image_name(name) and not is_hidden(name)]

    def _image(self, name: str) -> Path:
        if name in (files := self._files()):
            return files[name]
        assert self.home
        archive = next(one for one in files if name.startswith(f"{one}/"))
        target = self.home / secrets.token_hex(8) / PurePosixPath(name.replace("\\", "/")).name
        target.parent.mkdir()
        try:
            with zipfile.ZipFile(files[archive]) as opened:
                member = opened.getinfo(name.removeprefix(f"{archive}/"))
                if (
                    member.file_size > MAX_STUDY_BYTES
                    or member.compress_type > zipfile.ZIP_DEFLATED
                ):
                    raise OverLimit(f"{name} is too large, or not packed by deflate; unpack it.")
                with opened.open(member) as packed, target.open("xb") as unpacked:
                    shutil.copyfileobj(packed, unpacked)
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
            raise UnreadableFile(f"{name} cannot be unpacked.") from None
        return target


def _saved_folder(study: Path) -> Path | None:
    """The study's folder, or the one folder in it, if Save wrote edits there."""
    inside = list(study.iterdir()) if study.is_dir() else []
    folder = inside[0] if len(inside) == 1 else study
    return (
        folder
        if (folder / EDITED_MASK).is_file() and (folder / "edited" / REPORT).is_file()
        else None
    )


def _copy_mask(mask: Path, folder: Path) -> Path:
    """With the files that explain it."""
    files, roles = gather(None, mask=mask)
    if description := files.pop(description_name(roles["mask"]), None):
        files[DATASET_JSON] = description
    _copy(files, folder)
    return folder / roles["mask"]


def _copy(files: Mapping[str, Path], folder: Path, scratch: Path | None = None) -> None:
    """Dropped files, which lie in `scratch`, are moved."""
    for name, path in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if scratch and path.is_relative_to(scratch):
            path.rename(folder / name)
        else:
            shutil.copyfile(path, folder / name)
