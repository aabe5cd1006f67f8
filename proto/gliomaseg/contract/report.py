"""The type of `report.json`. A report is a plain dict, the same in memory as in its file.

Regions, sequences and codes are typed as text, which their enums' members equal.
"""

import json
from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Any, NotRequired, TypeAlias, TypedDict, cast

from gliomaseg.contract.errors import InvalidInput
from gliomaseg.contract.names import REPORT

REPORT_VERSION = 1
NOTICE = "For research use only. Not a medical device."

Point: TypeAlias = list[float]  # RAS+ millimetres
# (a, b, c, d): a point in RAS lies ax + by + cz + d millimetres to the patient's right of it.
Midline: TypeAlias = Sequence[float]
Volumes: TypeAlias = dict[str, float | None]  # millilitres; None if not assessed


class FlagCode(StrEnum):
    """Reasons to doubt a result. docs/flags.md explains each."""

    SEQUENCE_IN_DOUBT = "sequence_in_doubt"
    SEQUENCE_LEFT_OUT = "sequence_left_out"
    PARTIAL_COVERAGE = "partial_coverage"
    WEAK_ALIGNMENT = "weak_alignment"
    TUMOUR_AT_EDGE = "tumour_at_edge"
    TUMOUR_OUTSIDE_GRID = "tumour_outside_grid"
    MISSING_SLICES = "missing_slices"
    MIXED_VISITS = "mixed_visits"
    INPUT_UNUSED = "input_unused"
    HANDEDNESS = "handedness"
    ORIENTATION_IN_DOUBT = "orientation_in_doubt"
    SCALE_IN_DOUBT = "scale_in_doubt"
    CHILD = "child"
    POST_OPERATIVE = "post_operative"
    LOSSY_COMPRESSION = "lossy_compression"
    LABELS_IN_DOUBT = "labels_in_doubt"
    LOW_CONFIDENCE = "low_confidence"
    UNLIKE_GLIOMA = "unlike_glioma"
    ONLY_DOUBTFUL_PIECES = "only_doubtful_pieces"
    AFTER_TREATMENT = "after_treatment"
    HEAD_UNCHECKED = "head_unchecked"
    POSSIBLE_NEW_LESION = "possible_new_lesion"
    NEEDS_CONFIRMING = "needs_confirming"
    UNLIKE_BASELINE = "unlike_baseline"
    UNSPECIFIED = "unspecified"


# A person who accepts the mask settles these. The others are about the scans, and stay.
MASK_FLAGS = (FlagCode.LOW_CONFIDENCE, FlagCode.ONLY_DOUBTFUL_PIECES, FlagCode.UNLIKE_GLIOMA)


class Population(StrEnum):
    """Patients whose studies are flagged, unless the model learnt from such."""

    CHILDREN = "children"
    TREATED = "treated"

    @property
    def flag(self) -> FlagCode:
        return FlagCode.CHILD if self is Population.CHILDREN else FlagCode.POST_OPERATIVE


class NoteCode(StrEnum):
    """Remarks that need no action."""

    SEQUENCE_MISSING = "sequence_missing"
    NOT_ASSESSED = "not_assessed"
    NOT_SCORED = "not_scored"
    PIECES_LEFT_OUT = "pieces_left_out"
    NO_TUMOUR = "no_tumour"
    REGION_EMPTY = "region_empty"
    RESECTION_CAVITY = "resection_cavity"
    MASK_ALONE = "mask_alone"
    MASK_ACCEPTED = "mask_accepted"
    UNSPECIFIED = "unspecified"


class Remark(TypedDict):
    """A flag or a note."""

    code: str
    region: str | None
    sequence: str | None
    message: str


class Diameters(TypedDict):
    longest_mm: float
    perpendicular_mm: float
    product_mm2: float
    measurable: bool  # both reach 10 mm and twice the slices' thickness, on two slices or more
    plane: str
    axis: int  # of the mask's array, along which `slice` counts from zero
    slice: int
    longest_ends: list[Point]
    perpendicular_ends: list[Point]


class EnhancingFocus(TypedDict):
    """Connected enhancing tumour, measured across the necrosis that it surrounds."""

    volume_ml: float  # of the enhancing voxels alone
    enclosed_ml: float  # of the core that they flank
    diameters: Diameters


class Location(TypedDict):
    """By an atlas that is fitted to the whole brain, and does not follow a mass's push."""

    lobe: str  # the one with the largest share
    shares: dict[str, float]  # of the lesion's volume, by structure, largest first
    crosses_midline: bool
    touches_ventricle: bool
    touches_cortex: bool
    centre_mni_mm: Point


class Lesion(TypedDict):
    """A 26-connected piece of the whole tumour."""

    number: int  # from 1, largest first
    volumes_ml: Volumes
    side: str | None  # None if the midline is unknown
    location: Location | None  # None without the scans
    centre_mm: Point
    voxel: list[int]  # one that lies in the lesion, as its centre need not
    diameters: Diameters
    enhancing_foci: list[EnhancingFocus]


class Measurements(TypedDict):
    volumes_ml: Volumes
    label_volumes_ml: Volumes  # "necrosis", "oedema", "enhancing" and "cavity"
    lesion_count: int  # of which the largest are listed
    lesions: list[Lesion]
    midline: Midline | None
    vasari: dict[str, str]  # by feature number, such as "F1"; empty without scans or a lesion


class Scores(TypedDict):
    dice: float
    hd95_mm: float
    sensitivity: float
    precision: float
    lesionwise_dice: float
    lesionwise_hd95_mm: float


class ModelIdentity(TypedDict):
    id: str
    hash: str  # SHA-256 of the model's description, which holds its other files' hashes
    source: NotRequired[str]  # these two, of an imported model
    licence: NotRequired[str]


class SequenceSource(TypedDict):
    source: str
    reason: str
    series: str | None  # the `id` of its DICOM series


class SeriesName(TypedDict):
    id: str  # what `--series` takes: its number or, if that is not its own, its UID
    name: str


class LeftOut(TypedDict):
    source: str
    reason: str


class Identifiers(TypedDict):
    patient_name: str
    patient_id: str
    accession_number: str


class Scanner(TypedDict):
    manufacturer: str
    model: str
    field_strength_t: float | None


class Report(Measurements):
    format_version: int
    notice: str
    impression: str  # the findings in one sentence
    study_date: str | None  # ISO 8601, of a DICOM study
    scanner: Scanner | None  # of a DICOM study
    identifiers: Identifiers | None  # only on request
    midline_shift_mm: float | None  # positive towards the patient's right; None if not traced
    to_mni: list[list[float]] | None  # from RAS+ millimetres into MNI space
    model: ModelIdentity
    edited: bool  # the mask is the user's own or corrected one, not the model's
    conventions: dict[str, str]  # by which the "mask" and the "reference" were read
    sequences: dict[str, SequenceSource]
    series: list[SeriesName]  # every image series of a DICOM study
    left_out: list[LeftOut]
    grid: str  # the sequence whose grid the masks are on; empty for a mask alone
    affine: list[list[float]] | None  # from the masks' indices to RAS+ millimetres
    slice_numbers: list[int] | None  # of a DICOM study's images, along the masks' last axis
    had_skull: bool  # the scans may then show a face, which must not be rendered
    not_assessed: list[str]
    tumour_found: bool
    confidence: dict[str, float]  # the Dice to expect of each region that the model drew
    absence: dict[str, float]  # for each that it left empty, the probability that there is none
    needs_review: bool  # there is a flag
    flags: list[Remark]
    notes: list[Remark]
    warnings: list[str]  # the flags' and the notes' messages
    scores: dict[str, Scores] | None
    steps: list[str]
    timings: dict[str, float]  # seconds, by stage
    files: list[str]  # all that this result consists of
    mask_digests: dict[str, str]  # SHA-256 by file, which tells a user's corrections from our work


def remark(
    code: FlagCode | NoteCode, message: str, region: str | None = None, sequence: str | None = None
) -> Remark:
    return Remark(code=code, region=region, sequence=sequence, message=message)


def is_lower_bound(report: Report) -> bool:
    """Whether there may be more tumour than was scanned, so that each volume is "at least"."""
    return any(flag["code"] == FlagCode.TUMOUR_AT_EDGE for flag in report["flags"])


def volume_text(report: Report, region: str, decimals: int, unit: str = "") -> str:
    volume = report["volumes_ml"][region]
    if volume is None:
        return "not assessed"
    return f"{'at least ' if is_lower_bound(report) else ''}{volume:.{decimals}f} {unit}".rstrip()


def flag_summary(report: Report) -> str:
    """For where sentences do not fit, as in "Needs review: tumour at edge". Empty without flags."""
    codes = dict.fromkeys(flag["code"].replace("_", " ") for flag in report["flags"])
    return f"Needs review: {', '.join(codes)}" if codes else ""


def encode_report(report: Mapping[str, object]) -> bytes:
    return json.dumps(report, indent=2, ensure_ascii=False, allow_nan=False).encode(
        errors="replace"
    )


def decode_report(content: bytes, name: str) -> Report:
    """Read a report of this release or an earlier one.

    Raises:
        InvalidInput: It is no report, or a later release wrote it. The message calls it `name`.
    """
    try:
        report: Any = json.loads(content)
        if report["format_version"] > REPORT_VERSION:
            raise InvalidInput(f"{name} is from a later release of gliomaseg; upgrade to read it.")
        if "flags" not in report:  # 0.1.0 had no codes
            doubt = remark(FlagCode.UNSPECIFIED, "This mask is in doubt.")
            report["flags"] = [doubt] if report["needs_review"] else []
            report["notes"] = [remark(NoteCode.UNSPECIFIED, text) for text in report["warnings"]]
            report |= {"series": [], "left_out": [], "affine": None, "mask_digests": {}}
            for scan in report["sequences"].values():
                scan["series"] = None
        for name in ("conventions", "absence", "vasari"):
            report.setdefault(name, {})
        for name in (
            "study_date",
            "scanner",
            "identifiers",
            "midline_shift_mm",
            "to_mni",
            "slice_numbers",
        ):
            report.setdefault(name, None)
        report.setdefault("impression", "")
        for lesion in report["lesions"]:
            lesion.setdefault("location", None)
        report["label_volumes_ml"].setdefault("cavity", None)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise InvalidInput(f"{name} is not the {REPORT} of a gliomaseg result.") from None
    return cast(Report, report)
