"""DICOM series in, DICOM results out. Importing this package alone loads no DICOM library."""

import re

from gliomaseg.core.errors import InputError
from gliomaseg.core.job import SourceFile
from gliomaseg.core.volumes import is_image_name

__all__ = ["is_dicom"]

# Older archives keep bare data sets: a first tag of group 2 or 8, then a VR or a short length.
_BARE_START = re.compile(
    rb"(\x02\0[\0\x01]|\x08\0[\0\x05\x08\x12\x16])\0(UL|OB|CS|DA|UI|[\x02-\x80]\0\0\0)"
)


def is_dicom(file: SourceFile) -> bool:
    """Judge by the first bytes, since DICOM files have any name, or no suffix at all."""
    if is_image_name(file.name) or not file.path.is_file():
        return False
    try:
        with file.path.open("rb", buffering=0) as stream:
            start = stream.read(132)
    except OSError as error:
        raise InputError(f"{file.name} cannot be read: {error.strerror}.") from None
    return start[128:] == b"DICM" or _BARE_START.match(start) is not None
