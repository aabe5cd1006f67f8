"""A segmented study."""

import gzip
import json
import os
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gliomaseg.client.errors import GliomasegError
from gliomaseg.client.request import Json
from gliomaseg.client.saving import REPORT, save_files

if TYPE_CHECKING:
    from numpy.typing import NDArray


@dataclass(frozen=True)
class Result:
    files: dict[str, bytes] = field(repr=False)  # by relative name
    inputs: tuple[Path, ...] = field(default=(), repr=False)  # `save` never replaces these

    @cached_property
    def report(self) -> Json:
        """The content of `report.json`."""
        return dict(json.loads(self.files[REPORT]))

    def array(self, name: str = "segmentation") -> "tuple[NDArray[Any], NDArray[Any]]":
        """An image's voxels (i, j, k) and its affine from indices to RAS+ millimetres.

        `name` is a file's, with or without `.nii.gz`, such as "whole_tumour".
        """
        import numpy as np
        from nibabel.nifti1 import Nifti1Image

        content = self.files.get(name.removesuffix(".nii.gz") + ".nii.gz")
        if content is None:
            raise GliomasegError(f"The result has no image {name}, only {', '.join(self.files)}.")
        image = Nifti1Image.from_bytes(gzip.decompress(content))
        return np.asarray(image.dataobj), np.asarray(image.affine)

    def save(self, out: str | os.PathLike[str]) -> Path:
        """Write the files into a folder, in place of any earlier results there.

        A failure leaves the folder as it was. Inputs and the user's other files are kept.
        """
        save_files(self.files, Path(out), self.inputs)
        return Path(out)
