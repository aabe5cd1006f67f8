"""The vocabulary that every part shares. It needs only the standard library."""

from gliomaseg.contract.anatomy import Label, MriSequence, Region, assessable_regions
from gliomaseg.contract.conventions import CONVENTIONS, Convention, Tissue
from gliomaseg.contract.errors import GliomasegError, InvalidInput, Unavailable
from gliomaseg.contract.folders import walk
from gliomaseg.contract.job import (
    Backend,
    Job,
    Json,
    OnProgress,
    Output,
    SourceFile,
    Stage,
)
from gliomaseg.contract.names import (
    CASES_CSV,
    COHORT_RECORD,
    DATASET_JSON,
    IMAGE_SUFFIXES,
    MANUFACTURER,
    REPORT,
    SEGMENTATION,
    is_hidden,
    is_image_name,
    stem,
)
from gliomaseg.contract.report import (
    NOTICE,
    FlagCode,
    Measurements,
    NoteCode,
    Population,
    Remark,
    Report,
    Scores,
)

__all__ = [
    "CASES_CSV",
    "COHORT_RECORD",
    "CONVENTIONS",
    "DATASET_JSON",
    "IMAGE_SUFFIXES",
    "MANUFACTURER",
    "NOTICE",
    "REPORT",
    "SEGMENTATION",
    "Backend",
    "Convention",
    "FlagCode",
    "GliomasegError",
    "InvalidInput",
    "Job",
    "Json",
    "Label",
    "Measurements",
    "MriSequence",
    "NoteCode",
    "OnProgress",
    "Output",
    "Population",
    "Region",
    "Remark",
    "Report",
    "Scores",
    "SourceFile",
    "Stage",
    "Tissue",
    "Unavailable",
    "assessable_regions",
    "is_hidden",
    "is_image_name",
    "stem",
    "walk",
]
