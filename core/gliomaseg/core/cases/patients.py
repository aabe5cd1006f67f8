"""Telling from the cases' names which are one patient's."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePosixPath

_OCCASION = (
    r"(pre|post|intra)[-_ ]?(op\w*|surg\w*|rt|treat\w*)?|baseline|follow[-_ ]?up[-_ ]?\d*"
    r"|(visit|tp|timepoint|week|month|session|fu)[-_ ]?\d+|ses-\w+"
    r"|(19|20)\d\d([-_.]?[01]\d([-_.]?[0-3]\d)?)?|\d\d[-_.]\d\d[-_.](19|20)\d\d.*"
)
_VISIT_FOLDER = re.compile(rf"{_OCCASION}|mri?|anat|nifti|dicom|images|scans", re.IGNORECASE)
# A year alone may end a patient's number, so a suffix must be a whole date.
_VISIT_SUFFIX = re.compile(rf"(?<=\w)[-_ ](?!\d{{4,6}}$)({_OCCASION})$", re.IGNORECASE)
# BraTS 2023, UPENN-GBM and BIDS number a patient's visits after the patient's own name.
_NUMBERED_VISIT = re.compile(r"(?<=-\d{5})(-\d{3}|_\d\d)$|[_/]ses-.*", re.IGNORECASE)
_SUBJECT = re.compile(r"(?:^|/)(sub-[A-Za-z0-9+]+)(?:[_/]ses-|$)")


def patient_in(name: str) -> str:
    """By the last folder alone, or the BIDS subject."""
    if subject := _SUBJECT.search(name):
        return subject[1]
    return _NUMBERED_VISIT.sub("", name.rpartition("/")[2])


def patients_of(names: Sequence[str]) -> list[str]:
    """In doubt, cases count as one patient's, which can cost a split's balance but never leaks."""
    paths = [PurePosixPath(name) for name in names]
    visits = Counter(path.parent for path in paths if path.parent.name)
    # Many folders of a few cases each are patients; a few of many each are sites or grades.
    by_folder = len(visits) > max(visits.values(), default=0)
    patients = []
    for path in paths:
        folder = path.parent if by_folder and path.parent.name else path
        while folder.parent.name and _VISIT_FOLDER.fullmatch(folder.name):
            folder = folder.parent
        if _SUBJECT.search(str(path)) or _NUMBERED_VISIT.search(path.name):
            folder = path  # the name itself gives the patient
        patients.append(_VISIT_SUFFIX.sub("", patient_in(str(folder))))
    return patients
