"""Telling a file's format, and reading an image file of any that is supported."""

import re

import numpy as np

from gliomaseg.contract import MANUFACTURER, InvalidInput, SourceFile, is_image_name
from gliomaseg.contract.errors import AmbiguousStudy, UnreadableFile
from gliomaseg.contract.names import ITK_SUFFIXES
from gliomaseg.core.image import Image
from gliomaseg.core.read.limits import check_place
from gliomaseg.core.read.nifti import nifti_shape, read_nifti

# Older archives keep bare data sets: a first tag of group 2 or 8, then a VR or a short length.
_BARE_DICOM_START = re.compile(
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
        raise UnreadableFile.of(error, file.name) from None
    return start[128:] == b"DICM" or _BARE_DICOM_START.match(start) is not None


def mr_study_of(file: SourceFile) -> str | None:
    """The study UID of an MR image in DICOM; empty for a damaged file, and None for any other."""
    try:
        if not is_dicom(file):
            return None
        # Imported late: studies of image files never pay for pydicom.
        from gliomaseg.core.read.dicom import Instance
        from gliomaseg.core.read.dicom.instance import parsing

        if (instance := Instance.read(file)) is None:
            return None
        with parsing(file.name):
            header = instance.summary
            if header.Modality != "MR" or header.get("Manufacturer") == MANUFACTURER:
                return None
            return str(header.StudyInstanceUID)
    except InvalidInput:
        return ""


def read_shape(file: SourceFile) -> tuple[int, ...]:
    """From the header alone."""
    try:
        if not file.name.lower().endswith(ITK_SUFFIXES):
            return nifti_shape(file)
        from gliomaseg.core.read.itk_files import itk_shape

        return itk_shape(file)
    except OSError as error:
        raise UnreadableFile.of(error, file.name) from None


def read_volumes(file: SourceFile) -> list[Image]:
    """Every 3D volume in the file, with NaN and infinity read as zero."""
    return read_layers(file, layered=False)[0]


def read_layers(file: SourceFile, *, layered: bool = True) -> tuple[list[Image], dict[str, str]]:
    """The same for a label map, which may have layers; and an NRRD's own keys."""
    try:
        if file.name.lower().endswith(ITK_SUFFIXES):
            from gliomaseg.core.read.itk_files import read_itk  # slow to import

            images, keys = read_itk(file, layered=layered)
        else:
            images, keys = read_nifti(file), {}
    except OSError as error:
        raise UnreadableFile.of(error, file.name) from None
    check_place(file.name, images[0].grid)
    for image in images:
        if image.array.dtype.kind == "f" and not (finite := np.isfinite(image.array)).all():
            image.array[~finite] = 0
    return images, keys


def read_image(file: SourceFile) -> Image:
    """The one volume of a NIfTI, NRRD or MetaImage file.

    Raises:
        InvalidInput: It is damaged, states no geometry, is past a limit, or holds several volumes.

    Example:
        read_image(SourceFile.at(Path("t1.nii.gz"))).grid.spacing
    """
    images = read_volumes(file)
    if len(images) > 1:
        raise AmbiguousStudy(
            f"{file.name} holds {len(images)} volumes where one is expected; a 4D study needs "
            "its dataset.json to say which is which."
        )
    return images[0]
