"""A result's volumes as the page takes them: in RAS order, cut down to the head.

The page shows the mask grid's own slices and works in these voxel indices alone, so nothing is
interpolated, and an edit maps back to the mask voxel for voxel.
"""

import gzip
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeAlias

import numpy as np
from nibabel.affines import from_matvec, voxel_sizes
from nibabel.nifti1 import Nifti1Header, Nifti1Image
from nibabel.orientations import apply_orientation, inv_ornt_aff, io_orientation
from numpy.typing import NDArray

from gliomaseg.client.result import Result
from gliomaseg.contract import SEGMENTATION, InvalidInput, Json, Label

_Volume: TypeAlias = NDArray[Any]

_MARGIN_VOXELS = 4
_RENDER_MM = 2
_HEADROOM = 1.1  # keeps texture in the brightest tissue, which is often the tumour


class Display:
    def __init__(self, result: Result) -> None:
        self._mask_file = gzip.decompress(result.files[SEGMENTATION])
        mask, affine = result.array()
        self._shape = mask.shape
        self._turn = io_orientation(affine)
        sequences = list(result.report["sequences"])
        with ThreadPoolExecutor() as pool:
            arrays = pool.map(lambda name: result.array(f"images/{name}")[0], sequences)
            scans = dict(zip(sequences, map(self._turned, arrays), strict=True))
        self._box = _box_of_content(list(scans.values()), self._turned(mask))
        self._scans = {name: scan[self._box] for name, scan in scans.items()}
        self.model_mask = self.voxels(mask)

        shift = from_matvec(np.eye(3), [span.start for span in self._box])
        self._from_mask = np.linalg.inv(inv_ornt_aff(self._turn, mask.shape) @ shift)
        self._from_world = self._from_mask @ np.linalg.inv(affine)
        self._spacing = voxel_sizes(np.linalg.inv(self._from_world))
        self._render_steps = np.maximum(np.rint(_RENDER_MM / self._spacing), 1).astype(int)
        self._windows = {name: _window(scan) for name, scan in self._scans.items()}

    def describe(self) -> Json:
        return {
            "shape": [span.stop - span.start for span in self._box],
            "spacing": self._spacing.tolist(),
            "fromWorld": self._from_world[:3].tolist(),
            "fromMask": self._from_mask[:3].tolist(),
            "renderSteps": self._render_steps.tolist(),
            "windows": self._windows,
        }

    def scan(self, sequence: str, *, for_render: bool = False) -> bytes:
        """As uncompressed NIfTI, with its first voxel at the origin and no rotation."""
        if sequence not in self._scans:
            raise InvalidInput(f"The study has no {sequence}.")
        steps = self._render_steps if for_render else np.ones(3, int)
        array = self._scans[sequence][tuple(slice(None, None, step) for step in steps)]
        if array.dtype not in (np.uint8, np.int16, np.uint16):
            array = np.nan_to_num(array.astype(np.float32), copy=False)
        header = Nifti1Header()
        header["cal_min"], header["cal_max"] = self._windows[sequence]
        affine = np.diag([*self._spacing * steps, 1])
        return bytes(Nifti1Image(array, affine, header, dtype=array.dtype).to_bytes())

    def voxels(self, array: _Volume) -> bytes:
        """One byte a voxel, x fastest, from an array on the mask's grid."""
        return self._turned(array)[self._box].astype(np.uint8).tobytes(order="F")

    def take_header_of(self, result: Result) -> None:
        """A given mask's header says which regions it leaves unassessed."""
        self._mask_file = gzip.decompress(result.files[SEGMENTATION])

    def mask_file(self, voxels: bytes) -> bytes:
        """The page's mask as `.nii.gz`, under the very header of the one that it began as."""
        labels = np.frombuffer(voxels, np.uint8)
        if len(voxels) != len(self.model_mask) or labels.max() > max(Label):
            raise InvalidInput("The edited mask does not fit this study.")
        mask = np.zeros(self._shape, np.uint8, order="F")
        shown = self._turned(mask)[self._box]
        shown[...] = labels.reshape(shown.shape, order="F")
        header = self._mask_file[: -mask.size]
        return gzip.compress(header + mask.tobytes(order="F"), compresslevel=1, mtime=0)

    def _turned(self, array: _Volume) -> _Volume:
        """A view."""
        return np.asarray(apply_orientation(array, self._turn))


def _box_of_content(scans: list[_Volume], mask: _Volume) -> tuple[slice, ...]:
    content = mask != 0
    for scan in scans:
        content |= scan != scan[0, 0, 0]
    spans = []
    for others in ((1, 2), (0, 2), (0, 1)):
        occupied = content.any(axis=others)
        first, past = int(occupied.argmax()), len(occupied) - int(occupied[::-1].argmax())
        spans.append(
            slice(max(first - _MARGIN_VOXELS, 0), min(past + _MARGIN_VOXELS, len(occupied)))
        )
    return tuple(spans)


def _window(scan: _Volume) -> tuple[float, float]:
    sample = np.nan_to_num(scan[::3, ::3, ::3])
    low, high = np.percentile(sample, (1, 99.9)).tolist()
    return low, low + (_HEADROOM * (high - low) or 1)
