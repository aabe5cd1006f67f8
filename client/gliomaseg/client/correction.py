"""Correcting a result's mask by gestures, here or through a service."""

import gzip
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from nibabel.affines import apply_affine, from_matvec, voxel_sizes
from nibabel.nifti1 import Nifti1Image
from numpy.typing import NDArray

from gliomaseg.client.result import Result
from gliomaseg.contract import Backend, InvalidInput, Job, SourceFile
from gliomaseg.contract.gesture import GUIDE, STRONGEST, Gesture
from gliomaseg.contract.job import gesture_of
from gliomaseg.contract.scratch import scratch_folder

Array: TypeAlias = NDArray[Any]
Box: TypeAlias = tuple[slice, ...]
Points: TypeAlias = Iterable[Sequence[float]]


@dataclass(frozen=True)
class Proposal:
    """What a gesture would change. Trying another strength needs no further call."""

    box: Box  # of the mask
    levels: Array  # in it, the least level at which each voxel changes
    label: int

    def applied(self, mask: Array, strength: float = 0.5) -> Array:
        """A copy of the mask. A strength of 0 changes least, and 1 most."""
        changed = mask.astype(np.uint8, order="K")
        changed[self.box][self.levels <= min(strength, 1) * STRONGEST] = self.label
        return changed


class Corrector:
    """`Client.corrector` gives one."""

    def __init__(self, backend: Backend, result: Result) -> None:
        if GUIDE[0] not in result.files:
            raise InvalidInput('To correct a mask, segment its study with outputs=["guide"].')
        self._backend = backend
        images = [Nifti1Image.from_bytes(gzip.decompress(result.files[name])) for name in GUIDE]
        self._guide = [(np.asarray(image.dataobj), image.affine) for image in images]
        self._affine = np.asarray(result.report["affine"])

    def propose(
        self,
        mask: Array,
        tissue: str,
        points: Points,
        tool: str = "reach",
        *,
        outside: Points = (),
        sequence: str | None = None,
        axis: int = 2,
        affine: Array | None = None,
    ) -> Proposal:
        """Make a gesture on a mask. Only its surroundings are sent.

        Args:
            mask: With our labels, as it stands after any earlier corrections.
            tissue: "healthy", "oedema", "core", "enhancing" or "cavity".
            points: In RAS+ millimetres. One, unless the tool says otherwise.
            tool: "reach", "threshold", "grow", "watershed" (from all points) or "interpolate"
                (with a point in each drawn outline).
            outside: Points that a watershed leaves out.
            sequence: The one that a classical tool goes by.
            axis: Of the mask, through the drawn slices.
            affine: The mask's, if it is not on the result's own grid.
        """
        gesture = gesture_of(tissue, points, tool, outside, sequence, axis)
        affine = self._affine if affine is None else affine
        with scratch_folder("correct") as folder:
            names = ("scans.nii", "logits.nii", "mask.nii")
            *guide, labels = (SourceFile.at(folder / name) for name in names)
            for (volumes, place), file in zip(self._guide, guide, strict=True):
                _write_surroundings(volumes, place, gesture, file)
            box = _write_surroundings(np.asarray(mask, np.uint8), affine, gesture, labels)
            content = self._backend.correct(Job(tuple(guide), mask=labels, gesture=gesture))
        levels = np.asarray(Nifti1Image.from_bytes(gzip.decompress(content)).dataobj)
        return Proposal(box, levels, gesture.tissue.label)


def _write_surroundings(array: Array, affine: Any, gesture: Gesture, file: SourceFile) -> Box:
    voxels = apply_affine(np.linalg.inv(affine), gesture.points)
    margin = gesture.tool.radius_mm / voxel_sizes(affine)
    starts = np.floor(voxels.min(axis=0) - margin).clip(0, array.shape[:3]).astype(int)
    stops = np.ceil(voxels.max(axis=0) + margin + 1).clip(0, array.shape[:3]).astype(int)
    if (stops - starts).min() < 2:
        raise InvalidInput("The gesture begins outside the brain.")
    box = tuple(map(slice, starts.tolist(), stops.tolist()))
    file.path.write_bytes(
        Nifti1Image(array[box], affine @ from_matvec(np.eye(3), starts)).to_bytes()
    )
    return box
