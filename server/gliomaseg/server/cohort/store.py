"""The output folder: which cases are done, and writing one so that it is whole or absent."""

import json
import shutil
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import IO

from filelock import FileLock, Timeout
from pydantic import BaseModel

from gliomaseg.client import Result
from gliomaseg.client.reviews import INPUTS, REVIEWED, CaseInputs
from gliomaseg.client.saving import refuse_if_corrected, save_files
from gliomaseg.contract import (
    CASES_CSV,
    COHORT_RECORD,
    REPORT,
    GliomasegError,
    InvalidInput,
    Report,
)
from gliomaseg.contract.names import FEATURES_CSV, FEATURES_PARQUET
from gliomaseg.contract.report import decode_report
from gliomaseg.core.features import features_version
from gliomaseg.server.cohort.work import CohortConfig

CONTACT_SHEET = "contact-sheet.html"
TIMELINE_CSV, LESIONS_CSV, STABILITY_CSV = "timeline.csv", "lesions.csv", "feature-stability.csv"
FREQUENCY_MAP, FREQUENCY_PICTURE = "frequency-map.nii.gz", "frequency-map.png"
COHORT_FILES = (
    *(COHORT_RECORD, CASES_CSV, FEATURES_CSV, FEATURES_PARQUET, CONTACT_SHEET, REVIEWED),
    *(FREQUENCY_MAP, FREQUENCY_PICTURE, TIMELINE_CSV, LESIONS_CSV, STABILITY_CSV),
)
_CASE_RECORD = "case.json"


class Record(BaseModel):
    """What a case's results were made from."""

    format_version: int = 1
    version: str
    fingerprint: str
    model_hash: str
    outputs: dict[str, int]  # the version of each
    files: list[str]
    masks: dict[str, str]  # SHA-256, which tells a user's corrections from our own work
    warnings: list[str]


@dataclass(frozen=True)
class Stored:
    record: Record
    report: Report


class Store:
    def __init__(self, out: Path, config: CohortConfig) -> None:
        self.out, self.config = out, config
        self.version = version("gliomaseg")
        self._staging = out / ".staging"
        self._outputs = {
            output: features_version(config.settings) if output == "features" else 1
            for output in config.outputs
        }

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """Hold the folder against other runs, and clear what a killed one left."""
        if not (self.out / COHORT_RECORD).exists():
            for name in (name for name in COHORT_FILES if (self.out / name).exists()):
                raise InvalidInput(f"{self.out / name} would be replaced; choose another folder.")
        self.out.mkdir(parents=True, exist_ok=True)
        try:
            lock = FileLock(self.out / ".lock").acquire(blocking=False)
        except Timeout:
            raise GliomasegError(f"Another run is writing to {self.out}.") from None
        with lock:
            shutil.rmtree(self._staging, ignore_errors=True)
            self._staging.mkdir()
            try:
                self._describe()
                yield
            finally:
                shutil.rmtree(self._staging, ignore_errors=True)

    @contextmanager
    def writing(self, name: str) -> Iterator[IO[bytes]]:
        """A file of the cohort, which replaces the earlier one only once it is whole."""
        staged = self._staging / Path(name).name
        with staged.open("wb") as stream:
            yield stream
        staged.replace(self.out / name)

    def current(self, name: str, fingerprint: str) -> Stored | None:
        """The case's results, if they are complete and were made from the same things."""
        folder = self.out / name
        record = self._record(name)
        if (
            record is None
            or (record.version, record.fingerprint) != (self.version, fingerprint)
            or record.model_hash != self.config.model_hash
            or not record.outputs.items() >= self._outputs.items()
            or not all((folder / file).exists() for file in record.files)
        ):
            return None
        try:
            return Stored(record, decode_report((folder / REPORT).read_bytes(), REPORT))
        except (OSError, InvalidInput):
            return None

    def refuse_if_edited(self, name: str) -> None:
        """Redoing the case would lose a correction, and skipping it would ignore one."""
        record = self._record(name)
        refuse_if_corrected(self.out / name, record.masks if record else None)

    def commit(self, name: str, fingerprint: str, result: Result, warnings: list[str]) -> Stored:
        self.refuse_if_edited(name)
        record = Record(
            version=self.version,
            fingerprint=fingerprint,
            model_hash=self.config.model_hash,
            outputs=self._outputs,
            files=list(result.files),
            masks=result.report["mask_digests"],
            warnings=warnings,
        )
        content = record.model_dump_json(indent=2).encode()
        self._save(name, {**result.files, _CASE_RECORD: content}, result.inputs)
        return Stored(record, result.report)

    def keep_inputs(self, name: str, inputs: CaseInputs) -> None:
        """For the viewer. They change without the results when the cohort is moved."""
        path, content = self.out / name / INPUTS, inputs.encode()
        if not (path.exists() and path.read_bytes() == content):
            with self.writing(f"{name}/{INPUTS}") as stream:
                stream.write(content)

    def _save(self, name: str, files: Mapping[str, bytes], inputs: tuple[Path, ...]) -> None:
        folder = self.out / name
        if folder.exists():  # it may hold the user's own files too
            earlier = self._record(name)
            save_files(files, folder, inputs, [_CASE_RECORD, *(earlier.files if earlier else ())])
            return
        staged = self._staging / uuid.uuid4().hex
        save_files(files, staged, inputs)
        folder.parent.mkdir(parents=True, exist_ok=True)
        staged.rename(folder)

    def _record(self, name: str) -> Record | None:
        try:
            return Record.model_validate_json((self.out / name / _CASE_RECORD).read_bytes())
        except (OSError, ValueError):
            return None

    def _describe(self) -> None:
        description = {
            "format_version": 1,
            "version": self.version,
            "model_hash": self.config.model_hash,
            "outputs": self.config.outputs,
            "feature_settings": self.config.features,
        }
        with self.writing(COHORT_RECORD) as stream:
            stream.write(json.dumps(description, indent=2).encode())
