"""Marking our DICOM results as ours, and giving them UIDs that a retry repeats."""

import uuid

from pydicom.dataset import Dataset
from pydicom.uid import UID

MANUFACTURER = "gliomaseg"
_NAMESPACE = uuid.UUID("6f0d2c0e-51b7-4a53-9d0c-3f6a1c8e7b42")


def is_our_result(dataset: Dataset) -> bool:
    return str(dataset.get("Manufacturer", "")).strip() == MANUFACTURER


def derived_uid(*facts: str) -> UID:
    """The UID for these facts, under the root for UUIDs (PS3.5 B.2)."""
    return UID(f"2.25.{uuid.uuid5(_NAMESPACE, repr(facts)).int}")
