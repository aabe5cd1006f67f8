"""What a series' header says of the patient and the occasion. Nonsense counts as silence."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from pydicom import uid
from pydicom.dataset import Dataset

from gliomaseg.contract.report import Identifiers, Scanner
from gliomaseg.core.read.dicom.syntaxes import ALWAYS_LOSSY, MAYBE_LOSSY

_DESCRIPTIONS = (
    *("StudyDescription", "SeriesDescription", "ProtocolName", "ReasonForStudy"),
    *("RequestedProcedureDescription", "PerformedProcedureStepDescription"),
)
_GAUSS_A_TESLA = 10_000
_UNITS_A_YEAR = {"Y": 1, "M": 12, "W": 52, "D": 365}


@dataclass(frozen=True)
class Circumstances:
    described: str
    study_description: str
    body_part: str
    day: date | None  # of the series
    study_day: date | None
    age_years: float | None
    is_lossy: bool

    @classmethod
    def of(cls, header: Dataset, syntax: uid.UID) -> "Circumstances":
        stated = _text(header, "LossyImageCompression")
        return cls(
            described=" | ".join(_text(header, keyword) for keyword in _DESCRIPTIONS),
            study_description=_text(header, "StudyDescription"),
            body_part=_text(header, "BodyPartExamined").strip().upper(),
            day=day_in(header, "SeriesDate") or day_in(header, "AcquisitionDate"),
            study_day=day_in(header, "StudyDate"),
            age_years=_age(header),
            is_lossy=stated == "01"
            or syntax in ALWAYS_LOSSY
            or (syntax in MAYBE_LOSSY and stated != "00"),
        )


def scanner_of(header: Dataset) -> Scanner:
    tesla = None
    with suppress(ValueError):
        stated = float(_text(header, "MagneticFieldStrength"))
        tesla = stated / _GAUSS_A_TESLA if stated > 100 else stated  # as older GE scanners give it
    return Scanner(
        manufacturer=_text(header, "Manufacturer"),
        model=_text(header, "ManufacturerModelName"),
        field_strength_t=round(tesla, 2) if tesla and 0 < tesla < 100 else None,
    )


def identifiers_of(header: Dataset) -> Identifiers:
    return Identifiers(
        patient_name=_text(header, "PatientName"),
        patient_id=_text(header, "PatientID"),
        accession_number=_text(header, "AccessionNumber"),
    )


def _text(header: Dataset, keyword: str) -> str:
    with suppress(Exception):  # pydicom raises many types for a damaged element
        return str(header.get(keyword) or "")
    return ""


def day_in(header: Dataset, keyword: str) -> date | None:
    with suppress(ValueError):
        return date.fromisoformat(_text(header, keyword))
    return None


def _age(header: Dataset) -> float | None:
    if age := re.fullmatch(r"(\d{1,3})([YMWD])", _text(header, "PatientAge").strip()):
        return int(age[1]) / _UNITS_A_YEAR[age[2]]
    born, studied = day_in(header, "PatientBirthDate"), day_in(header, "StudyDate")
    return (studied - born).days / 365.25 if born and studied else None
