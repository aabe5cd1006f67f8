"""The change between two results, and the RANO thresholds it crosses. Never a response category."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from operator import mul
from pathlib import Path

from gliomaseg.client.timeline import result_folder
from gliomaseg.contract import REPORT, InvalidInput, Region, Report
from gliomaseg.contract.rano import (
    INNER_REPEATABILITY,
    PRODUCT_THRESHOLDS,
    VOLUME_THRESHOLDS,
    WHOLE_REPEATABILITY,
    Piece,
    Repeatability,
    Track,
    assess,
    percent_change,
    tracks_of,
)
from gliomaseg.contract.report import decode_report, flag_summary, is_lower_bound

PRE_OPERATIVE_NOTE = (
    "The shipped model knows only pre-operative scans. It may take a resection cavity or "
    "treatment effect for tumour, so check both masks."
)
_CATEGORY_NOTE = "These are measurements, not a response category, which also needs clinical facts."
_PAIRING_NOTE = (
    "Lesions are paired by their rough place, and nothing checks that both studies are of one "
    "patient; `gliomaseg timeline` registers them."
)
_UNPLACED_NOTE = (
    "A report from 0.1.0 does not place its lesions, so they are paired by size; look for new ones "
    "in the images."
)
_PLACE_ERROR_MM = 8
_SAME_BRAIN_SHARE = 0.05  # by which the length, width or height that is found of one brain varies
_NO_MEASUREMENT = 1e12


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
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError):
        raise InvalidInput(f"{name} is not the {REPORT} of a gliomaseg result.") from None
    return report


def read_report(path: Path) -> Report:
    """From a report, a result folder, or a study that the viewer saved (its edits, if any)."""
    if folder := result_folder(path):
        path = folder / REPORT
    if path.is_file():
        return parse_report(path.read_bytes(), str(path))
    raise InvalidInput(f"{path} holds no {REPORT}; write one with `gliomaseg segment -o`.")


def compare_reports(before: Report, after: Report) -> Comparison:
    kinds = {"Enhancing": True, "Whole lesion": False}
    tracks = {kind: _tracks(before, after, enhancing) for kind, enhancing in kinds.items()}
    is_placed = bool(before["to_mni"] and after["to_mni"])
    notes = [PRE_OPERATIVE_NOTE, _CATEGORY_NOTE, _PAIRING_NOTE if is_placed else _UNPLACED_NOTE]
    changes = []
    for region in Region:
        ml = before["volumes_ml"][region], after["volumes_ml"][region]
        thresholds = (
            VOLUME_THRESHOLDS if _repeatability(region).is_change(ml[0] or 0, ml[1] or 0) else None
        )
        changes.append(_change(region.display_name, "ml", *ml, thresholds))
    has_new = False
    for kind, enhancing in kinds.items():
        region = Region.ENHANCING_TUMOUR if enhancing else Region.WHOLE_TUMOUR
        assessed = [report["volumes_ml"][region] is not None for report in (before, after)]
        changes += _diameter_changes(kind, region, tracks[kind], assessed)
        found = assess(tracks[kind], (0, 1), enhancing=enhancing)
        if assessed[0] and not found.is_measurable:
            notes.append(f"{kind}: nothing was measurable before, so percentages mean little.")
        for size in (track.at(1)[0].diameters for track in found.new if all(assessed)):
            has_new = True
            sentence = (
                f"{kind}: there is a new lesion of {size['longest_mm']:.0f} × "
                f"{size['perpendicular_mm']:.0f} mm, so shrinkage elsewhere crosses no threshold."
            )
            notes.insert(0, sentence)
    if has_new:
        changes = [
            replace(one, threshold_crossed=None) if (one.threshold_crossed or 0) < 0 else one
            for one in changes
        ]
    return Comparison(changes, notes + _differences(before, after))


def _repeatability(region: Region) -> Repeatability:
    return WHOLE_REPEATABILITY if region is Region.WHOLE_TUMOUR else INNER_REPEATABILITY


def _tracks(before: Report, after: Report, enhancing: bool) -> list[Track]:
    """A report has no voxels, so each piece is taken as the ball around its longest diameter."""
    centres: dict[Piece, list[float] | None] = {}
    for visit, report in enumerate((before, after)):
        for lesion in report["lesions"]:
            ml = lesion["volumes_ml"][Region.WHOLE_TUMOUR] or 0
            pieces = [Piece(visit, ml, ml, lesion["diameters"])]
            if enhancing:
                pieces = [
                    Piece(
                        visit,
                        f["volume_ml"],
                        f["volume_ml"] + f.get("enclosed_ml", 0),
                        f["diameters"],
                    )
                    for f in lesion["enhancing_foci"]
                ]
            for piece in pieces:
                middle = [
                    *(sum(ends) / 2 for ends in zip(*piece.diameters["longest_ends"], strict=True)),
                    1,
                ]
                rows = report["to_mni"]
                centres[piece] = [sum(map(mul, row, middle)) for row in rows] if rows else None

    def touching(first: Piece, second: Piece) -> bool:
        reach = (first.diameters["longest_mm"] + second.diameters["longest_mm"]) / 2
        here, there = centres[first], centres[second]
        return not (here and there) or math.dist(here, there) <= reach + _PLACE_ERROR_MM

    return tracks_of(list(centres), touching)


def _diameter_changes(
    kind: str, region: Region, tracks: list[Track], assessed: list[bool]
) -> list[Change]:
    every = Track([piece for track in tracks for piece in track.pieces])
    targets = [track for track in tracks if track.measured]

    def row(
        name: str, unit: str, size: Callable[[int], float], limits: tuple[int, int] | None = None
    ) -> Change:
        before, after = (round(size(v), 1) if known else None for v, known in enumerate(assessed))
        return _change(f"{kind}: {name}", unit, before, after, limits)

    changed = _repeatability(region).is_change(
        *(sum(track.extent(visit) for track in targets) for visit in (0, 1))
    )
    return [
        row(
            "sum of products",
            "mm²",
            lambda visit: sum(track.product(visit) for track in targets or [every]),
            PRODUCT_THRESHOLDS if changed else None,
        ),
        row(
            "longest diameter",
            "mm",
            lambda v: sum(p.diameters["longest_mm"] for p in every.at(v)[:1]),
        ),
        row(
            "perpendicular",
            "mm",
            lambda v: sum(p.diameters["perpendicular_mm"] for p in every.at(v)[:1]),
        ),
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
    if (percent := percent_change(before, after)) is None:
        return Change(name, unit, before, after, None, None)
    crossed = next((limit for limit in thresholds or () if percent / limit >= 1), None)
    return Change(name, unit, before, after, percent, crossed)


def _differences(before: Report, after: Report) -> list[str]:
    notes = []
    if before["to_mni"] and after["to_mni"]:
        scales = ([math.hypot(*row[:3]) for row in r["to_mni"] or ()][:3] for r in (before, after))
        if any(abs(a / b - 1) > _SAME_BRAIN_SHARE for a, b in zip(*scales, strict=True)):
            notes.append("The two brains differ in size; they may be of different people.")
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
