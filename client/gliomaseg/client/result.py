"""A segmented study."""

import gzip
import os
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gliomaseg.client.saving import save_files
from gliomaseg.contract import REPORT, GliomasegError, Report
from gliomaseg.contract.folders import earlier_results
from gliomaseg.contract.names import SMALL_BRAIN, stem
from gliomaseg.contract.report import decode_report

if TYPE_CHECKING:
    from numpy.typing import NDArray


@dataclass(frozen=True)
class Result:
    """What `Client.segment` gives: the files, in memory until `save` writes them."""

    files: dict[str, bytes] = field(repr=False)  # by relative name
    inputs: tuple[Path, ...] = field(default=(), repr=False)  # `save` never replaces these

    @classmethod
    def read(cls, folder: Path) -> "Result":
        """One that was saved."""
        names = {REPORT, *earlier_results(folder)}
        return cls({n: (folder / n).read_bytes() for n in sorted(names) if (folder / n).is_file()})

    @cached_property
    def report(self) -> Report:
        """The content of `report.json`, as a dict."""
        return decode_report(self.files[REPORT], REPORT)

    def array(self, name: str = "segmentation") -> "tuple[NDArray[Any], NDArray[Any]]":
        """An image's voxels (i, j, k) and its affine from indices to RAS+ millimetres.

        Args:
            name: A file's, with or without `.nii.gz`.

        Raises:
            GliomasegError: The result has no such image.

        Example:
            mask, affine = result.array("whole_tumour")
        """
        import numpy as np
        from nibabel.nifti1 import Nifti1Image

        content = self.files.get(name.removesuffix(".nii.gz") + ".nii.gz")
        if content is None:
            raise GliomasegError(f"The result has no image {name}, only {', '.join(self.files)}.")
        image = Nifti1Image.from_bytes(gzip.decompress(content))
        # The report's affine is in millimetres whatever the header's unit, but only the masks'.
        on_mask_grid = not name.startswith(("mni/", "guide/", stem(SMALL_BRAIN)))
        affine = self.report["affine"] if on_mask_grid else None
        return np.asarray(image.dataobj), np.asarray(affine or image.affine)

    def save(self, out: str | os.PathLike[str]) -> Path:
        """Write the files into a folder, in place of any earlier results there.

        A failure leaves the folder as it was. Inputs and the user's other files are kept.

        Raises:
            GliomasegError: The folder cannot be written, or a result would replace an input, a
                corrected mask or a file that is not ours.
        """
        save_files(self.files, Path(out), self.inputs)
        return Path(out)
