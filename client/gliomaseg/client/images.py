"""Images in memory, as the files that a job takes."""

import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, TypeAlias

from gliomaseg.contract import InvalidInput, MriSequence
from gliomaseg.contract.scratch import scratch_folder

# A path, a nibabel or SimpleITK image, or an array and its affine from indices to RAS+ mm.
ImageLike: TypeAlias = Any


def by_sequence(study: Any) -> dict[str, ImageLike] | None:
    """The study's images, if it is a mapping whose keys are sequences and not names of files."""
    if not isinstance(study, Mapping):
        return None
    keyed = {str(key).lower(): image for key, image in study.items()}
    if keyed and len(keyed) == len(study) and keyed.keys() <= set(MriSequence):
        return keyed
    if any(key in list(MriSequence) for key in keyed) or not all(map(is_path, study.values())):
        raise InvalidInput(
            f"Key a study's images by {', '.join(MriSequence)} alone, or its paths by file names."
        )
    return None


def is_path(given: object) -> bool:
    return isinstance(given, str | os.PathLike)


@contextmanager
def as_files(**images: ImageLike) -> Iterator[dict[str, Any]]:
    """Those in memory become files, named after their roles, for as long as the block lasts."""
    with ExitStack() as stack:
        folder = None
        for role, image in images.items():
            if not (image is None or is_path(image) or isinstance(image, Mapping)):
                folder = folder or stack.enter_context(scratch_folder("images"))
                images[role] = _saved(image, role, folder / f"{role}.nii")
        yield images


def _saved(image: ImageLike, role: str, path: Path) -> Path:
    import numpy as np
    from nibabel.nifti1 import Nifti1Image
    from nibabel.spatialimages import HeaderDataError, SpatialImage

    sitk = sys.modules.get("SimpleITK")  # a caller who has such an image has imported it
    if sitk and isinstance(image, sitk.Image):
        sitk.WriteImage(image, str(path))
        return path
    header = image.header if isinstance(image, Nifti1Image) else None
    pair = (image.dataobj, image.affine) if isinstance(image, SpatialImage) else image
    try:
        array, affine = map(np.asarray, pair if isinstance(pair, tuple) else ())
        if array.ndim < 3 or affine.shape != (4, 4):
            raise ValueError
        array = array.astype({"b": np.uint8, "f": np.float32}.get(array.dtype.kind, array.dtype))
        Nifti1Image(array, affine, header, dtype=array.dtype).to_filename(path)
    except (ValueError, TypeError, HeaderDataError):
        raise InvalidInput(
            f"Give the {role} as a path, a nibabel or SimpleITK image, or a pair of a 3D array "
            "and its 4 × 4 affine. An array alone has no voxel size, and no left and right."
        ) from None
    return path
