"""Reading an image file of any supported format."""

import numpy as np

from gliomaseg.core.errors import InputError
from gliomaseg.core.image import Image
from gliomaseg.core.job import SourceFile
from gliomaseg.core.nifti import read_nifti

ITK_SUFFIXES = (".nrrd", ".nhdr", ".mha", ".mhd")
IMAGE_SUFFIXES = (".nii", ".nii.gz", *ITK_SUFFIXES)


def is_image_name(name: str) -> bool:
    return name.lower().endswith(IMAGE_SUFFIXES)


def read_volumes(file: SourceFile) -> list[Image]:
    """Every 3D volume in the file, with NaN and infinity read as zero."""
    try:
        if file.name.lower().endswith(ITK_SUFFIXES):
            from gliomaseg.core.itk_files import read_itk  # slow to import

            images = read_itk(file)
        else:
            images = read_nifti(file)
    except OSError as error:
        raise InputError(f"{file.name} cannot be read: {error.strerror}.") from None
    for image in images:
        if image.array.dtype.kind == "f" and not (finite := np.isfinite(image.array)).all():
            image.array[~finite] = 0
    return images


def read_image(file: SourceFile) -> Image:
    images = read_volumes(file)
    if len(images) > 1:
        raise InputError(
            f"{file.name} holds {len(images)} volumes where one is expected; a 4D study needs "
            "its dataset.json to say which is which."
        )
    return images[0]
