"""The names of our files, and what any file's name says of its kind."""

import os
import re
from collections.abc import Iterable
from pathlib import PurePath, PurePosixPath

from gliomaseg.contract.anatomy import Region

REPORT = "report.json"
SEGMENTATION = "segmentation.nii.gz"
CAVITY_MASK = "resection_cavity.nii.gz"
MASKS = (SEGMENTATION, CAVITY_MASK, *(f"{region}.nii.gz" for region in Region))
REFERENCE_IMAGE = "images/reference_seg.nii.gz"
SMALL_BRAIN = "brain-2mm.nii.gz"
TIMELINE = "timeline.json"
MNI_SEGMENTATION = "mni/segmentation.nii.gz"
OVERLAY = "overlay.png"
FEATURES_JSON = "features.json"
FEATURES_CSV = "features.csv"
FEATURES_PARQUET = "features.parquet"
COHORT_RECORD = "batch.json"
CASES_CSV = "cases.csv"
DATASET_JSON = "dataset.json"
MANUFACTURER = "gliomaseg"  # in DICOM headers, where it marks our own results

ITK_SUFFIXES = (".nrrd", ".nhdr", ".mha", ".mhd")
IMAGE_SUFFIXES = (".nii", ".nii.gz", *ITK_SUFFIXES)
DETACHED_VOXEL_SUFFIXES = (".raw", ".zraw", ".raw.gz")
SCAN_FOLDERS = ("anat", "scans", "SCANS")
_STUDY_SUFFIXES = (".zip", *IMAGE_SUFFIXES)


def is_image_name(name: str) -> bool:
    return name.lower().endswith(IMAGE_SUFFIXES)


def is_hidden(name: str) -> bool:
    return any(part.startswith(".") or part == "__MACOSX" for part in PurePosixPath(name).parts)


def stem(name: str, suffixes: Iterable[str] = IMAGE_SUFFIXES) -> str:
    """The name without its folders and suffix: "a/t1.nii.gz" gives "t1"."""
    name = name.rpartition("/")[2]
    return next((name[: -len(end)] for end in suffixes if name.lower().endswith(end)), name)


def description_name(label_map: str) -> str:
    """The name under which a label map's own `dataset.json` goes with it in a job."""
    return f"{label_map}.{DATASET_JSON}"


def study_name(path: PurePath) -> str:
    """What results are named after: not BIDS's `anat` or XNAT's `scans`, but the folder above."""
    return path.parent.name if path.name in SCAN_FOLDERS else stem(path.name, _STUDY_SUFFIXES)


def as_text(name: str) -> str:
    """A file's name with any bytes that are not UTF-8 spelt out."""
    return os.fsencode(name).decode(errors="backslashreplace")


def printable(text: str) -> str:
    """With control codes spelt out, as a terminal would obey those in a file's name."""
    return re.sub(r"[\0-\t\v-\x1f\x7f-\x9f]", lambda code: ascii(code[0])[1:-1], text)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def is_safe_name(name: str) -> bool:
    """Whether a caller's relative name, with forward slashes, stays inside its folder."""
    return "\0" not in name and {"", ".", ".."}.isdisjoint(name.split("/"))
