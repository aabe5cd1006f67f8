"""A segmented study."""

import gzip
import html
import json
import os
from base64 import b64encode
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from gliomaseg.client.extras import needing
from gliomaseg.client.saving import save_files
from gliomaseg.client.tables import Record, lesion_records, region_records
from gliomaseg.contract import REPORT, GliomasegError, Region, Report
from gliomaseg.contract.folders import earlier_results
from gliomaseg.contract.names import FEATURES_JSON, OVERLAY, SMALL_BRAIN, stem
from gliomaseg.contract.report import decode_report, volume_text
from gliomaseg.contract.scratch import scratch_folder

if TYPE_CHECKING:
    from nibabel.nifti1 import Nifti1Image
    from numpy.typing import NDArray


@dataclass(frozen=True, repr=False)
class Result:
    """What `Client.segment` gives: the files, in memory until `save` writes them."""

    files: dict[str, bytes]  # by relative name
    inputs: tuple[Path, ...] = ()  # `save` never replaces these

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

        image = self.to_nibabel(name)
        # The report's affine is in millimetres whatever the header's unit, but only the masks'.
        on_mask_grid = not name.startswith(("mni/", "guide/", stem(SMALL_BRAIN)))
        affine = self.report["affine"] if on_mask_grid else None
        return np.asarray(image.dataobj), np.asarray(affine or image.affine)

    def to_nibabel(self, name: str = "segmentation") -> "Nifti1Image":
        """With its header, by which `score`, `measure` and `mask=` know its labels."""
        from nibabel.nifti1 import Nifti1Image

        return Nifti1Image.from_bytes(self._nifti(name))

    def to_sitk(self, name: str = "segmentation") -> Any:
        """As a `SimpleITK.Image`."""
        with needing("core", "to_sitk"), scratch_folder("images") as folder:
            import SimpleITK as sitk

            (folder / "image.nii").write_bytes(self._nifti(name))
            return sitk.ReadImage(str(folder / "image.nii"))

    @property
    def tables(self) -> dict[str, list[Record]]:
        """Records of its "regions", "lesions", "flags" and any "features", as pandas takes them."""
        tables = {
            "regions": region_records(self.report),
            "lesions": lesion_records(self.report),
            "flags": [cast(Record, flag) for flag in self.report["flags"]],
        }
        if FEATURES_JSON in self.files:
            tables["features"] = [json.loads(self.files[FEATURES_JSON])["features"]]
        return tables

    def __repr__(self) -> str:
        return f"<Result: {' '.join(self._sentences())}>"

    def _repr_html_(self) -> str:
        page = "".join(f"<p>{html.escape(sentence)}</p>" for sentence in self._sentences())
        if picture := self.files.get(OVERLAY):
            page += (
                f'<img alt="Outlines" src="data:image/png;base64,{b64encode(picture).decode()}">'
            )
        return page

    def _sentences(self) -> list[str]:
        volumes = (
            f"{r.display_name.lower()} {volume_text(self.report, r, 1, 'ml')}" for r in Region
        )
        flags = [f"Needs review: {flag['message']}" for flag in self.report["flags"]]
        return [f"{', '.join(volumes).capitalize()}.", self.report["impression"], *flags]

    def _nifti(self, name: str) -> bytes:
        content = self.files.get(name.removesuffix(".nii.gz") + ".nii.gz")
        if content is None:
            raise GliomasegError(f"The result has no image {name}, only {', '.join(self.files)}.")
        return gzip.decompress(content)

    def save(self, out: str | os.PathLike[str]) -> Path:
        """Write the files into a folder, in place of any earlier results there.

        A failure leaves the folder as it was. Inputs and the user's other files are kept.

        Raises:
            GliomasegError: The folder cannot be written, or a result would replace an input, a
                corrected mask or a file that is not ours.
        """
        save_files(self.files, Path(out), self.inputs)
        return Path(out)
