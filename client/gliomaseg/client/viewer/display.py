"""A result's volumes as the page takes them: in RAS order, cut down to the head.

The page shows the mask grid's own slices and works in these voxel indices alone, so nothing is
interpolated, and an edit maps back to the mask voxel for voxel.
"""

import gzip
import zlib
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeAlias

import numpy as np
from nibabel.affines import from_matvec, voxel_sizes
from nibabel.nifti1 import Nifti1Image
from nibabel.orientations import apply_orientation, inv_ornt_aff, io_orientation
from nibabel.spatialimages import HeaderDataError
from nibabel.wrapstruct import WrapStructError
from numpy.typing import NDArray

from gliomaseg.client.result import Result
from gliomaseg.contract import SEGMENTATION, InvalidInput, Json, Label, Region

_Volume: TypeAlias = NDArray[Any]

_MARGIN_VOXELS = 4
_RENDER_MM = 2
_SUBTRACTION, _SUBTRACTION_WINDOW = "subtraction", (-15.0, 90.0)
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
        if {"t1", "t1c"} <= set(sequences):
            brain = self._turned(result.array("images/brain_mask")[0])[self._box] > 0
            self._scans[_SUBTRACTION] = _subtraction(self._scans["t1c"], self._scans["t1"], brain)
        self.model_mask = self.voxels(mask)

        shift = from_matvec(np.eye(3), [span.start for span in self._box])
        self._from_mask = np.linalg.inv(inv_ornt_aff(self._turn, mask.shape) @ shift)
        self.to_world = affine @ np.linalg.inv(self._from_mask)
        self._spacing = voxel_sizes(self.to_world)
        self._render_steps = np.maximum(np.rint(_RENDER_MM / self._spacing), 1).astype(int)
        self._windows = {name: window_of(self._scans[name]) for name in sequences}
        self._windows[_SUBTRACTION] = _SUBTRACTION_WINDOW

    def describe(self) -> Json:
        return {
            "shape": [span.stop - span.start for span in self._box],
            "spacing": self._spacing.tolist(),
            "fromWorld": np.linalg.inv(self.to_world)[:3].tolist(),
            "fromMask": self._from_mask[:3].tolist(),
            "renderSteps": self._render_steps.tolist(),
            "windows": self._windows,
            "types": {name: _sent_as(scan).name for name, scan in self._scans.items()},
        }

    def scan(self, sequence: str) -> bytes:
        """Its bare voxels, x fastest."""
        if sequence not in self._scans:
            raise InvalidInput(f"The study has no {sequence}.")
        scan = self._scans[sequence]
        return scan.astype(_sent_as(scan), copy=False).tobytes(order="F")

    def coarse_scan(self, sequence: str) -> bytes:
        """For the 3D view: a NIfTI with its first voxel at the origin and no rotation."""
        array = self._scans[sequence][tuple(slice(None, None, step) for step in self._render_steps)]
        affine = np.diag([*self._spacing * self._render_steps, 1])
        return bytes(Nifti1Image(array.astype(np.float32), affine).to_bytes())

    def array(self, voxels: bytes) -> _Volume:
        shape = [span.stop - span.start for span in self._box]
        return np.frombuffer(voxels, np.uint8).reshape(shape, order="F")

    def dice_with_model(self, voxels: bytes) -> dict[str, float]:
        masks = [np.frombuffer(one, np.uint8) for one in (voxels, self.model_mask)]
        marked = np.flatnonzero(masks[0] | masks[1])
        dice = {}
        for region in Region:
            ours, models = (np.isin(mask[marked], region.labels) for mask in masks)
            total = int(ours.sum() + models.sum())
            dice[str(region)] = 2 * int((ours & models).sum()) / total if total else 1.0
        return dice

    def voxels(self, array: _Volume) -> bytes:
        """One byte a voxel, x fastest, from an array on the mask's grid."""
        return self._turned(array)[self._box].astype(np.uint8).tobytes(order="F")

    def take(self, mask_file: bytes) -> bytes:
        """The voxels of a `.nii.gz` of ours. Its header, which says what it assessed, is kept."""
        try:
            content = gzip.decompress(mask_file)
            mask = np.asarray(Nifti1Image.from_bytes(content).dataobj)
        except (OSError, EOFError, zlib.error, HeaderDataError, WrapStructError):
            raise InvalidInput("The stored mask is damaged.") from None
        if mask.shape != self._shape or mask.dtype != np.uint8:
            raise InvalidInput("The stored mask does not fit this study.")
        self._mask_file = content
        return self.voxels(mask)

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


def _sent_as(scan: _Volume) -> np.dtype[Any]:
    return scan.dtype if scan.dtype in (np.uint8, np.int16, np.uint16) else np.dtype(np.float32)


def _subtraction(t1c: _Volume, t1: _Volume, brain: _Volume) -> _Volume:
    """T1c minus T1, in per cent of the T1c's white matter."""
    imaged = brain & (t1 != 0) & (t1c != 0)
    sample = tuple([slice(None, None, 3)] * 3)
    if not imaged[sample].any():
        return np.zeros_like(t1, np.int16)
    after, before = (scan[sample][imaged[sample]].astype(np.float32) for scan in (t1c, t1))
    # Matched at two quantiles below those of enhancement, since either scan may have an offset.
    (low, high), (own_low, own_high) = (np.percentile(one, (10, 70)) for one in (after, before))
    gain = np.float32((high - low) / (own_high - own_low or 1))
    difference = t1c - np.float32(low - gain * own_low) - gain * t1
    difference *= np.float32(100 / (max(abs(high), high - low) or 1))
    return np.asarray(np.where(imaged, difference.clip(-999, 999), -999), np.int16)


def window_of(scan: _Volume) -> tuple[float, float]:
    sample = np.nan_to_num(scan[::3, ::3, ::3])
    low, high = np.percentile(sample, (1, 99.9)).tolist()
    return low, low + (_HEADROOM * (high - low) or 1)
