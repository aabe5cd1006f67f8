"""Checks that a study is like those the model learnt from: an adult's, untreated, of one day."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from gliomaseg.contract import FlagCode, Remark
from gliomaseg.contract.report import remark

if TYPE_CHECKING:
    from gliomaseg.core.read.dicom import Series

_ADULT_YEARS = 18
_SAME_VISIT_DAYS = 1  # a study may run past midnight
_OPERATED = re.compile(
    r"(?<![a-z])((post|intra)[-_ ]?(op(?![a-z])|operat|surg|resect|craniot)"
    r"|(s/p|status post)\W+(\w+\W+){0,3}(resect|craniot|surg))",
    re.IGNORECASE,
)
_PAEDIATRIC = re.compile(r"(?<![a-z])(brats-ped|pa?ediatric)", re.IGNORECASE)
_CHILD = "The patient seems to be a child, and the model may know only adults."


def name_flags(descriptions: Iterable[str]) -> Iterator[Remark]:
    """From what files, series and the study are called."""
    text = " | ".join(descriptions)
    if _PAEDIATRIC.search(text):
        yield remark(FlagCode.CHILD, _CHILD)
    if _OPERATED.search(text):
        message = (
            "The study is described as during or after surgery, and the model may know only "
            "scans from before; it may take a cavity for tumour."
        )
        yield remark(FlagCode.POST_OPERATIVE, message)


def series_flags(used: Sequence["Series"]) -> Iterator[Remark]:
    described = {
        flag["code"]: flag for flag in name_flags(one.circumstances.described for one in used)
    }
    if any(0 < (one.circumstances.age_years or 0) < _ADULT_YEARS for one in used):
        described[FlagCode.CHILD] = remark(FlagCode.CHILD, _CHILD)
    yield from described.values()
    if lossy := [one.name for one in used if one.circumstances.is_lossy]:
        message = f"Lossy compression may have changed the outlines in {', '.join(lossy)}."
        yield remark(FlagCode.LOSSY_COMPRESSION, message)
    days = {day: one.name for one in used if (day := one.circumstances.day)}
    if days and (apart := (max(days) - min(days)).days) > _SAME_VISIT_DAYS:
        message = f"{days[min(days)]} and {days[max(days)]} were acquired {apart} days apart."
        yield remark(FlagCode.MIXED_VISITS, message)
