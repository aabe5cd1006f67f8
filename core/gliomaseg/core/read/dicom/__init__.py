"""DICOM files as series, and series as volumes."""

from gliomaseg.core.read.dicom.instance import Frame, Instance
from gliomaseg.core.read.dicom.series import Series, find_series

__all__ = ["Frame", "Instance", "Series", "find_series"]
