"""One case of a cohort. It can be sent to another machine that sees the same paths."""

import hashlib
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from gliomaseg.client.inputs import gather
from gliomaseg.client.reviews import CaseInputs
from gliomaseg.contract import InvalidInput
from gliomaseg.contract.errors import UnreadableFile


@dataclass(frozen=True)
class Entry:
    name: str  # also its folder below the output folder
    study: Path | Mapping[str, Path] | None = None
    roles: Mapping[str, Path] = field(default_factory=dict)  # sequences, "reference" and "mask"
    series: Mapping[str, str] = field(default_factory=dict)
    labels: str | None = None
    accept_mask: bool = False
    trust_names: bool = False
    # Label maps that lay with the scans. As nobody named them, a bad one does not fail the case.
    found_references: tuple[Path, ...] = ()
    facts: Mapping[str, str | float] = field(default_factory=dict)  # the manifest's other columns

    def inputs(self, *, scored: bool = False) -> CaseInputs:
        """With the reference that was found, if the case was `scored` against it."""
        found = {"reference": self.found_references[0]} if scored and self.found_references else {}
        study: str | dict[str, str] | None = None
        if isinstance(self.study, Mapping):
            study = {name: str(path) for name, path in self.study.items()}
        elif self.study:
            study = str(self.study)
        return CaseInputs(
            study,
            {str(role): str(path) for role, path in (found | dict(self.roles)).items()},
            dict(self.series),
            self.labels,
            self.trust_names,
        )

    def fingerprint(self, home: Path) -> str:
        """Changes with any input or setting of the case, and reads no file's content."""
        if self.study is None and self.roles.keys() <= {"reference"}:
            raise InvalidInput("The manifest names no study and no image for this case.")
        files, roles = gather(self.study, **self.roles)
        facts: list[object] = [sorted(roles.items()), sorted(self.series.items()), self.labels]
        facts += ["accepted"] if self.accept_mask else []
        facts += ["trusted"] if self.trust_names else []
        try:
            for path in (*sorted(map(str, files.values())), *map(str, self.found_references)):
                status = os.stat(path)  # noqa: PTH116
                # Copying tools restore the time of modification, but not that of change.
                times = (status.st_mtime_ns, status.st_ctime_ns)
                facts.append((path.removeprefix(str(home)), status.st_size, times))
        except OSError as error:
            raise UnreadableFile.of(error) from None
        return hashlib.sha256(ascii(facts).encode()).hexdigest()
