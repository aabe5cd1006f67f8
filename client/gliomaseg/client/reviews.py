"""What `batch` leaves for the viewer's worklist, and what the viewer leaves for `batch`."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from enum import StrEnum
from hashlib import sha256
from pathlib import Path
from typing import Any

from gliomaseg.client.inputs import gather
from gliomaseg.client.saving import save_files
from gliomaseg.contract import InvalidInput, MriSequence
from gliomaseg.contract.errors import UnreadableFile

FORMAT_VERSION = 1
REVIEWED = "_reviewed"  # in a cohort's results; `gliomaseg train` takes it as it is
INPUTS = "inputs.json"
EDITED_MASK = "edited_seg.nii.gz"
_DRAFT = "draft_seg.nii.gz.kept"  # no image's name, so that nothing is trained on it
_VERDICT = "verdict.json"


class Verdict(StrEnum):
    ACCEPTED = "accepted"
    CORRECTED = "corrected"
    EXCLUDED = "excluded"


@dataclass(frozen=True)
class CaseInputs:
    """What a case of a cohort was segmented from, by absolute paths."""

    study: str | dict[str, str] | None
    roles: dict[str, str]  # sequences, "reference" and "mask"
    series: dict[str, str]
    labels: str | None
    trust_names: bool

    @classmethod
    def read(cls, folder: Path) -> "CaseInputs":
        return cls(**_read_record(folder / INPUTS))

    def encode(self) -> bytes:
        return _encode_record(asdict(self))

    @property
    def named(self) -> dict[str, Path]:
        return {name: Path(self.roles[name]) for name in MriSequence if name in self.roles}

    def scans_digest(self) -> str:
        """By the files' sizes, so that it survives copying the cohort, but not other scans."""
        files, _ = gather(self.study, **self.named)
        masks = {Path(path) for role, path in self.roles.items() if role not in self.named}
        sizes = sorted(path.stat().st_size for path in files.values() if path not in masks)
        return sha256(repr((sizes, sorted(self.series.items()))).encode()).hexdigest()


@dataclass(frozen=True)
class CaseReview:
    """A person's work on one case of a cohort."""

    folder: Path

    @classmethod
    def of(cls, results: Path, case: str) -> "CaseReview":
        return cls(results / REVIEWED / case)

    @property
    def verdict(self) -> Verdict | None:
        return Verdict(word) if (word := self._record().get("verdict")) else None

    @property
    def checked_mask(self) -> Path | None:
        is_checked = self.verdict in (Verdict.ACCEPTED, Verdict.CORRECTED)
        return self.folder / EDITED_MASK if is_checked else None

    @property
    def draft(self) -> Path | None:
        """The `.nii.gz` of a case that was saved without a verdict, or excluded."""
        return path if (path := self.folder / _DRAFT).exists() else None

    def require_same_scans(self, inputs: CaseInputs) -> None:
        if (record := self._record()) and record["scans"] != inputs.scans_digest():
            raise InvalidInput(
                f"The scans have changed since the case was reviewed; move {self.folder} away."
            )

    def write(
        self, verdict: Verdict | None, scans_digest: str, mask: bytes, images: Mapping[str, bytes]
    ) -> None:
        """A checked mask goes with its aligned `images`, as a case to train on."""
        is_checked = verdict in (Verdict.ACCEPTED, Verdict.CORRECTED)
        files = {**images, EDITED_MASK: mask} if is_checked else {_DRAFT: mask}
        files[_VERDICT] = _encode_record({"verdict": verdict, "scans": scans_digest})
        ours = {*(f"{name}.nii.gz" for name in MriSequence), EDITED_MASK, _DRAFT, _VERDICT}
        save_files(files, self.folder, (), ours)

    def _record(self) -> dict[str, Any]:
        return _read_record(path) if (path := self.folder / _VERDICT).exists() else {}


def _encode_record(fields: dict[str, Any]) -> bytes:
    return json.dumps({"format_version": FORMAT_VERSION, **fields}, indent=2).encode()


def _read_record(path: Path) -> dict[str, Any]:
    try:
        fields = dict(json.loads(path.read_bytes()))
        if fields.pop("format_version") > FORMAT_VERSION:
            raise InvalidInput(f"{path} is from a later release of gliomaseg; upgrade to read it.")
    except OSError as error:
        raise UnreadableFile.of(error) from None
    except (ValueError, KeyError, TypeError):
        raise UnreadableFile(f"{path} is damaged.") from None
    return fields
