"""The change between two results, and the RANO thresholds it crosses. Never a response category."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from gliomaseg.contract import REPORT, InvalidInput, Region, Report
from gliomaseg.contract.report import Diameters, decode_report, flag_summary, is_lower_bound

PRE_OPERATIVE_NOTE = (
    "The shipped model knows only pre-operative scans. It may take a resection cavity or "
    "treatment effect for tumour, so check both masks."
)
_CATEGORY_NOTE = "These are measurements, not a response category, which also needs clinical facts."
_PAIRING_NOTE = (
    "Lesions are paired by size, not by place, and nothing checks that both studies are of one "
    "patient. Look for new lesions in the images."
)
_NO_MEASUREMENT = 1e12
_VOLUME_THRESHOLDS = (40, -65)  # per cent
_PRODUCT_THRESHOLDS = (25, -50)


@dataclass(frozen=True)
class Change:
    name: str
    unit: str
    before: float | None  # None if not assessed
    after: float | None
    percent: float | None  # None also if it grew from nothing
    threshold_crossed: int | None  # per cent

    @property
    def cells(self) -> tuple[str, ...]:
        """As the terminal and the page show it."""
        decimals = 2 if self.unit == "ml" else 1
        before, after = (
            "not assessed" if value is None else f"{value:,.{decimals}f}"
            for value in (self.before, self.after)
        )
        appeared = "new" if self.before == 0 and self.after else ""
        return (
            f"{self.name}, {self.unit}",
            before,
            after,
            appeared if self.percent is None else f"{self.percent:+.1f}%",
            f"{self.threshold_crossed:+}%" if self.threshold_crossed else "",
        )


@dataclass(frozen=True)
class Comparison:
    changes: list[Change]
    notes: list[str]


def parse_report(content: bytes, name: str) -> Report:
    report = decode_report(content, name)
    try:
        compare_reports(report, report)  # touches every field that a comparison needs
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError):
        raise InvalidInput(f"{name} is not the {REPORT} of a gliomaseg result.") from None
    return report


def read_report(path: Path) -> Report:
    """From a report, a result folder, or a study that the viewer saved (its edits, if any)."""
    for file in (path, path / REPORT, path / "edited" / REPORT, path / "model" / REPORT):
        if file.is_file():
            return parse_report(file.read_bytes(), str(file))
    raise InvalidInput(f"{path} holds no {REPORT}; write one with `gliomaseg segment -o`.")


def compare_reports(before: Report, after: Report) -> Comparison:
    changes = [
        _change(
            region.display_name,
            "ml",
            before["volumes_ml"][region],
            after["volumes_ml"][region],
            _VOLUME_THRESHOLDS,
        )
        for region in Region
    ]
    notes = [PRE_OPERATIVE_NOTE, _CATEGORY_NOTE, _PAIRING_NOTE]
    for kind, enhancing in (("Enhancing", True), ("Whole lesion", False)):
        earlier, later = _diameters(before, enhancing), _diameters(after, enhancing)
        counts = [sum(found["measurable"] for found in study or ()) for study in (earlier, later)]
        changes += _diameter_changes(kind, earlier, later, max(counts))
        if earlier is not None and not counts[0]:
            notes.append(f"{kind}: nothing was measurable before, so percentages mean little.")
    return Comparison(changes, notes + _differences(before, after))


def _diameters(report: Report, enhancing: bool) -> list[Diameters] | None:
    """Measurable ones first, then by size."""
    if enhancing and report["volumes_ml"][Region.ENHANCING_TUMOUR] is None:
        return None
    foci = [
        focus["diameters"] for lesion in report["lesions"] for focus in lesion["enhancing_foci"]
    ]
    found = foci if enhancing else [lesion["diameters"] for lesion in report["lesions"]]
    return sorted(found, key=lambda one: (one["measurable"], one["product_mm2"]), reverse=True)


def _diameter_changes(
    kind: str, before: list[Diameters] | None, after: list[Diameters] | None, measurable: int
) -> list[Change]:
    def totals(
        field: Literal["product_mm2", "longest_mm", "perpendicular_mm"], count: int
    ) -> tuple[float | None, float | None]:
        first, second = (
            None if study is None else round(sum(found[field] for found in study[:count]), 1)
            for study in (before, after)
        )
        return first, second

    # As many lesions count in both studies, or one that shrank to 9 mm would seem to have gone.
    products = totals("product_mm2", max(measurable, 1))
    thresholds = _PRODUCT_THRESHOLDS if measurable else None
    return [
        _change(f"{kind}: sum of products", "mm²", *products, thresholds),
        _change(f"{kind}: longest diameter", "mm", *totals("longest_mm", 1), None),
        _change(f"{kind}: perpendicular", "mm", *totals("perpendicular_mm", 1), None),
    ]


def _change(
    name: str,
    unit: str,
    before: float | None,
    after: float | None,
    thresholds: tuple[int, int] | None,
) -> Change:
    if not all(value is None or 0 <= value < _NO_MEASUREMENT for value in (before, after)):
        raise ValueError("not a measurement")
    if not before or after is None:
        return Change(name, unit, before, after, None, None)
    percent = round(100 * (after - before) / before, 6)
    crossed = next((limit for limit in thresholds or () if percent / limit >= 1), None)
    return Change(name, unit, before, after, percent, crossed)


def _differences(before: Report, after: Report) -> list[str]:
    notes = []
    if before["lesion_count"] != after["lesion_count"]:
        notes.append(f"Lesions: {before['lesion_count']} before, {after['lesion_count']} after.")
    if before["model"]["hash"] != after["model"]["hash"]:
        notes.append("The two results come from different models.")
    if set(before["sequences"]) != set(after["sequences"]):
        notes.append("The two studies have different sequences.")
    if len({r["lesions"][0]["diameters"]["plane"] for r in (before, after) if r["lesions"]}) > 1:
        notes.append("The diameters were measured in different planes.")
    for name, report in (("earlier", before), ("later", after)):
        if report["edited"]:
            notes.append(f"The {name} mask was edited.")
        if report["flags"]:
            notes.append(f"The {name} mask is in doubt. {flag_summary(report)}.")
        if is_lower_bound(report):
            notes.append(f"The {name} tumour was not all scanned, so it is at least this large.")
    return notes
