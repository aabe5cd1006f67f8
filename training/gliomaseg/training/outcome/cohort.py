"""The features and the clinical table, joined by their cases."""

import math
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gliomaseg.contract import InvalidInput
from gliomaseg.contract.names import FEATURES_CSV
from gliomaseg.core.cases import patients_of
from gliomaseg.core.tables import MISSING, TextTable, heading_key, names_cases

Array: TypeAlias = NDArray[Any]

SURVIVAL, SURVIVAL_CLASS = "survival", "survival-class"
_CLASS_LIMITS_DAYS = (10 * 365.25 / 12, 15 * 365.25 / 12)
_DIED = {
    **dict.fromkeys(("1", "1.0", "true", "yes", "dead", "deceased"), 1.0),
    **dict.fromkeys(("0", "0.0", "false", "no", "alive", "living"), 0.0),
}
_NOT_FEATURES = ("needsreview", "")


@dataclass(frozen=True)
class Columns:
    """A table with one row for each case."""

    name: str
    cases: list[str]
    cells: dict[str, Sequence[str]]  # by heading
    has_decimal_comma: bool = False

    @classmethod
    def read(cls, path: Path) -> Self:
        table = TextTable.read(
            path / FEATURES_CSV if path.is_dir() else path, names_cases, "a case column"
        )
        for heading, count in Counter(filter(None, table.headings)).items():
            if count > 1:
                raise InvalidInput(f"{table.name} has two columns named {heading!r:.80}.")
        cells = dict(zip(table.headings, zip(*table.parsed(list), strict=True), strict=True))
        # Our own tables put an apostrophe before a name that a spreadsheet would run.
        cases = [
            name.removeprefix("'") for name in cells.pop(table.headings[table.case_column or 0])
        ]
        for case, count in Counter(cases).items():
            if count > 1:
                raise InvalidInput(f"{table.name} has {count} rows for the case {case!r:.80}.")
        return cls(table.name, cases, dict(cells), table.delimiter != ",")

    def heading(self, wanted: str) -> str | None:
        return next((one for one in self.cells if heading_key(one) == heading_key(wanted)), None)

    def text(self, wanted: str) -> list[str]:
        """Empty where a value is missing."""
        if not (heading := self.heading(wanted)):
            raise InvalidInput(
                f"{self.name} has no column {wanted!r:.80}, only {', '.join(self.cells):.300}."
            )
        # "None" is a class, as of a resection, and so is "-" where there is a "+".
        cells = self.cells[heading]
        missing = MISSING - ({"none", "-"} if "+" in cells else {"none"})
        return ["" if cell.lower() in missing else cell for cell in cells]

    def numbers(self, wanted: str) -> Array:
        """NaN where a value is missing."""
        cells = self.cells.get(wanted) or self.text(wanted)
        return np.array([self._number(cell, wanted) for cell in cells])

    def of(self, rows: Sequence[int]) -> Self:
        cells = {heading: [own[row] for row in rows] for heading, own in self.cells.items()}
        return replace(self, cases=[self.cases[row] for row in rows], cells=dict(cells))

    def _number(self, cell: str, heading: str) -> float:
        try:
            number = (
                math.nan
                if cell.lower() in MISSING
                else float(cell.replace(",", ".") if self.has_decimal_comma else cell)
            )
        except ValueError:
            raise InvalidInput(
                f"In {self.name}, {cell!r:.40} under {heading} is no number."
            ) from None
        return number if math.isfinite(number) else math.nan


@dataclass(frozen=True)
class Outcomes:
    """Survival, or else classes. NaN and empty text are unknown."""

    days: Array
    died: Array
    classes: Array | None

    @classmethod
    def read(cls, clinical: Columns, target: str) -> Self:
        days = died = np.full(len(clinical.cases), np.nan)
        if target in (SURVIVAL, SURVIVAL_CLASS) or all(
            map(clinical.heading, ("survival_days", "died"))
        ):
            days, words = (
                clinical.numbers("survival_days"),
                [w.lower() for w in clinical.text("died")],
            )
            for word in set(words) - {"", *_DIED}:
                raise InvalidInput(f"In {clinical.name}, died must be 1 or 0, not {word!r:.40}.")
            if (days < 0).any():
                raise InvalidInput(f"In {clinical.name}, a survival time is negative.")
            died = np.array([_DIED.get(word, np.nan) for word in words])
        if target != SURVIVAL_CLASS:
            return cls(days, died, None if target == SURVIVAL else _classes(clinical.text(target)))
        short, long = _CLASS_LIMITS_DAYS
        # Someone who was last seen alive within 15 months could be of more than one class.
        known = [days > long, (died == 1) & (days >= short), (died == 1) & (days < short)]
        return cls(days, died, np.select(known, ["long", "medium", "short"], ""))

    @property
    def has_survival(self) -> Array:
        return np.asarray(np.isfinite(self.days + self.died))

    @property
    def known(self) -> Array:
        return self.has_survival if self.classes is None else self.classes != ""

    @property
    def strata(self) -> Array:
        return self.died if self.classes is None else self.classes

    def of(self, rows: Array) -> "Outcomes":
        return Outcomes(
            self.days[rows], self.died[rows], None if self.classes is None else self.classes[rows]
        )


@dataclass(frozen=True)
class Predictors:
    names: list[str]
    values: Array  # (case, name)
    sites: Array  # all empty without harmonisation

    def of(self, rows: Array) -> "Predictors":
        return Predictors(self.names, self.values[rows], self.sites[rows])


def joined(features: Columns, clinical: Columns) -> tuple[Columns, Columns]:
    """The rows of the cases that both have. Letter case and folders may differ."""
    places = {case: row for row, case in enumerate(clinical.cases)}

    def loose(case: str) -> str:
        return case.rpartition("/")[2].casefold()

    uses = Counter(map(loose, features.cases)) | Counter(map(loose, clinical.cases))
    loosely = {loose(case): row for case, row in places.items() if uses[loose(case)] == 1}
    rows = {
        own: places.get(case, loosely.get(loose(case))) for own, case in enumerate(features.cases)
    }
    pairs = {own: row for own, row in rows.items() if row is not None}
    if not pairs:
        raise InvalidInput(
            f"{features.name} and {clinical.name} have no case in common; they begin with "
            f"{features.cases[0]!r:.80} and {clinical.cases[0]!r:.80}."
        )
    return features.of(list(pairs)), clinical.of(list(pairs.values()))


def feature_names(features: Columns, clinical: Columns) -> list[str]:
    """Its columns of numbers. One that the clinical table has too could give the outcome away."""
    barred = {*_NOT_FEATURES, *map(heading_key, clinical.cells)}
    names = []
    for name in features.cells:
        if heading_key(name.removeprefix("manifest_")) not in barred:
            with suppress(InvalidInput):
                names += [name] if np.isfinite(features.numbers(name)).any() else []
    if not names:
        raise InvalidInput(f"{features.name} has no columns of numbers.")
    return names


def predictors(names: Sequence[str], site: str, *tables: Columns) -> Predictors:
    """Each column from the first table that has it."""

    def holding(name: str) -> Columns:
        exact = (table for table in tables if name in table.cells)
        return next(exact, None) or next((t for t in tables if t.heading(name)), tables[0])

    values = np.column_stack([holding(name).numbers(name) for name in names])
    return Predictors(
        list(names), values, np.array(holding(site).text(site) if site else [""] * len(values))
    )


def patients(features: Columns, clinical: Columns) -> Array:
    """By a `patient` column, or else by the cases' names."""
    column = next(
        filter(clinical.heading, ("patient", "patient_id", "subject", "subject_id")), None
    )
    by_name = patients_of(features.cases)
    given = clinical.text(column) if column else by_name
    return np.array([patient or other for patient, other in zip(given, by_name, strict=True)])


def _classes(words: Sequence[str]) -> Array:
    """Spellings that differ only in letter case are one class."""
    spellings = {word.casefold(): word for word in reversed(words)}
    return np.array([spellings[word.casefold()] for word in words])
