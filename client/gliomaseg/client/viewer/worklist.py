"""The cases of a `batch` result, in the order in which a person should look at them."""

import csv
import io
from dataclasses import dataclass
from pathlib import Path

from gliomaseg.client.reviews import INPUTS, CaseInputs, CaseReview, Verdict
from gliomaseg.client.viewer.source import CohortCase, Source
from gliomaseg.contract import CASES_CSV, COHORT_RECORD, REPORT, SEGMENTATION, InvalidInput, Json
from gliomaseg.contract.errors import UnreadableFile
from gliomaseg.contract.report import decode_report

_UNMEASURED = "corrected; run batch again"  # the row's figures are still those of the earlier mask


@dataclass
class _Item:
    name: str
    reasons: list[str]
    confidence: float
    model_hash: str
    is_given: bool  # its mask is not the model's
    verdict: Verdict | None


class Worklist:
    def __init__(self, results: Path, model_hash: str) -> None:
        self._results, self._model_hash = results, model_hash
        rows = self._table()[1:]
        names = [self._folder_of(name) for name, status, *_ in rows if status == "done"]
        if not (names and all((results / name / INPUTS).exists() for name in names)):
            raise InvalidInput(
                f"{results} lacks what the worklist needs; run its `gliomaseg batch` command again."
            )
        items = sorted(map(self._item, names), key=lambda one: (not one.reasons, one.confidence))
        self._items = {item.name: item for item in items}

    @staticmethod
    def is_at(path: Path) -> bool:
        return (path / COHORT_RECORD).is_file()

    def describe(self) -> list[Json]:
        return [
            {"name": item.name, "reasons": item.reasons, "verdict": item.verdict}
            for item in self._items.values()
        ]

    def after(self, name: str | None) -> str | None:
        """The next case without a verdict, going round to the start."""
        names = list(self._items)
        start = names.index(name) + 1 if name else 0
        waiting = (n for n in names[start:] + names[:start] if not self._items[n].verdict)
        return next((other for other in waiting if other != name), None)

    def source(self, name: str) -> Source:
        if name not in self._items:
            raise InvalidInput("The worklist has no such case.")
        inputs, review = CaseInputs.read(self._results / name), CaseReview.of(self._results, name)
        review.require_same_scans(inputs)
        item = self._items[name]
        # The verdict is on the mask in the tables, which this model may not draw again.
        differs = item.is_given or item.model_hash != self._model_hash
        stored = self._results / name / SEGMENTATION if differs else None
        return Source(
            inputs.study,
            name,
            reference=Path(inputs.roles["reference"]) if "reference" in inputs.roles else None,
            labels=inputs.labels,
            trust_names=inputs.trust_names,
            named=inputs.named,
            chosen=inputs.series,
            case=CohortCase(
                review, inputs.scans_digest(), review.checked_mask or review.draft or stored
            ),
        )

    def note(self, name: str) -> None:
        """Show the case's stored verdict here and in `cases.csv`."""
        verdict = self._items[name].verdict = CaseReview.of(self._results, name).verdict
        header, *rows = self._table()
        for row in rows:
            if self._folder_of(row[0]) == name:
                is_stale = verdict is Verdict.CORRECTED
                row[header.index("verdict")] = _UNMEASURED if is_stale else verdict or ""
        csv.writer(text := io.StringIO()).writerows([header, *rows])
        partial = self._results / f".{CASES_CSV}"
        partial.write_bytes(
            text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig")
        )
        partial.replace(self._results / CASES_CSV)

    def _table(self) -> list[list[str]]:
        try:
            with (self._results / CASES_CSV).open(encoding="utf-8-sig", newline="") as stream:
                header, *rows = filter(None, csv.reader(stream))
        except OSError as error:
            raise UnreadableFile.of(error) from None
        except (ValueError, csv.Error):
            header = []
        if header[:2] != ["case", "status"] or "verdict" not in header:
            raise InvalidInput(
                f"{self._results / CASES_CSV} is not as this release writes it; run its "
                "`gliomaseg batch` command again."
            )
        return [header, *rows]

    def _folder_of(self, cell: str) -> str:
        """A name that a spreadsheet would take for a formula has a quote before it."""
        return cell if (self._results / cell).is_dir() else cell.removeprefix("'")

    def _item(self, name: str) -> _Item:
        report = decode_report((self._results / name / REPORT).read_bytes(), f"{name}/{REPORT}")
        return _Item(
            name,
            [flag["message"] for flag in report["flags"]],
            min(report["confidence"].values(), default=1),
            report["model"]["hash"],
            report["edited"],
            CaseReview.of(self._results, name).verdict,
        )
