"""A patient's visits as a timeline takes them, and the timeline that comes back."""

import json
import os
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from gliomaseg.client.inputs import Study, gather
from gliomaseg.client.result import Result
from gliomaseg.client.reviews import CaseReview
from gliomaseg.client.saving import listed_in, save_files
from gliomaseg.contract import COHORT_RECORD, REPORT, SEGMENTATION, InvalidInput
from gliomaseg.contract.anatomy import key_sequences
from gliomaseg.contract.course import Timeline, VisitFacts, day_of
from gliomaseg.contract.folders import absolute, earlier_results
from gliomaseg.contract.names import SMALL_BRAIN, TIMELINE, as_text, is_image_name, study_name
from gliomaseg.contract.report import decode_report

_DATE = re.compile(r"(?<!\d)(?:19|20)\d\d(-?)[01]\d\1[0-3]\d(?!\d)")


@dataclass(frozen=True)
class TimelineResult:
    """What `Client.timeline` gives."""

    files: dict[str, bytes] = field(repr=False)
    segmented: Mapping[int, Result] = field(repr=False)  # of the visits that were studies, from 1

    @cached_property
    def report(self) -> Timeline:
        """The content of `timeline.json`, as a dict."""
        timeline: Timeline = json.loads(self.files[TIMELINE])
        return timeline

    def save(self, out: str | os.PathLike[str]) -> Path:
        """Write the files in place of an earlier timeline's, and each study's in `visit-N/`."""
        if earlier_results(Path(out)):
            raise InvalidInput(
                f"{out} holds a study's result; give the timeline a folder of its own."
            )
        for visit in self.report["visits"]:
            if result := self.segmented.get(visit["given_as"]):
                result.save(Path(out, f"visit-{visit['number']}"))
        save_files(self.files, Path(out), (), listed_in(Path(out, TIMELINE)))
        return Path(out)


def result_folder(path: Path) -> Path | None:
    """The folder itself, or in a study that the viewer saved, its edits if it has any."""
    folders = (path.parent,) if path.name == REPORT else (path, path / "edited", path / "model")
    return next((folder for folder in folders if (folder / REPORT).is_file()), None)


def with_defaults(facts: VisitFacts, source: Study | Result) -> VisitFacts:
    if isinstance(source, Result | Mapping):
        return facts
    return replace(facts, name=as_text(facts.name or study_name(absolute(Path(source)))))


def date_in(name: str) -> str:
    """As in `2024-03-31` or `ses-20240331`."""
    with suppress(InvalidInput):
        if len(found := list(_DATE.finditer(name))) == 1:
            return str(day_of(found[0][0]))
    return ""


def files_of(
    source: Study | Result, segment: Callable[[Study], Result], scratch: Path
) -> tuple[dict[str, Path], bool]:
    """What a timeline needs of a visit, and whether that has a date of its own."""
    if not isinstance(source, Result | Mapping):
        path = Path(source)
        if (folder := result_folder(path)) and earlier_results(folder):
            return _from_result(folder)
        if _is_label_map(path):
            return gather(None, mask=path)[0], False
    result = source if isinstance(source, Result) else segment(source)
    return _from_result(result.save(scratch))


def _from_result(folder: Path) -> tuple[dict[str, Path], bool]:
    report = decode_report((folder / REPORT).read_bytes(), str(folder / REPORT))
    images = (f"images/{sequence}.nii.gz" for sequence in key_sequences(report["sequences"]))
    names = (REPORT, SEGMENTATION, *(n for n in (SMALL_BRAIN, *images) if n in report["files"]))
    files = {name: folder / name for name in names if (folder / name).is_file()}
    return files | _corrected_in_cohort(absolute(folder)), bool(report["study_date"])


def _corrected_in_cohort(case: Path) -> dict[str, Path]:
    """A correction from the worklist is in a case's results only after the next `batch`."""
    for cohort in (folder for folder in case.parents if (folder / COHORT_RECORD).is_file()):
        if mask := CaseReview.of(cohort, case.relative_to(cohort).as_posix()).checked_mask:
            return {SEGMENTATION: mask}
    return {}


def _is_label_map(path: Path) -> bool:
    """A study in one file is a zip, or has four dimensions."""
    import nibabel

    if not (path.is_file() and is_image_name(path.name)):
        return False
    with suppress(Exception):  # not NIfTI, or damaged, which the reader will explain
        return sum(size > 1 for size in nibabel.load(path).shape) <= 3  # type: ignore[attr-defined]
    return True
