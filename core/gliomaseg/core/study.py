"""One patient's scans from one visit."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from gliomaseg.core.anatomy import MriSequence
from gliomaseg.core.image import Image


@dataclass(frozen=True)
class Scan:
    image: Image  # as it came, on its own grid
    source: str  # the file or series, as the user knows it
    reason: str  # why it was taken for its sequence
    dicom_files: tuple[Path, ...] = ()


@dataclass(frozen=True)
class Study:
    scans: Mapping[MriSequence, Scan]
    # Stripped and aligned, all on one grid, in the anchor's world coordinates.
    brains: Mapping[MriSequence, Image]
    # For scans that were moved: their image with its affine corrected into the anchor's world.
    registered: Mapping[MriSequence, Image] = field(default_factory=dict)

    @property
    def anchor(self) -> MriSequence:
        return anchor_of(self.scans)

    def aligned(self, sequence: MriSequence) -> Image:
        """The scan's own voxels, placed in the anchor's world."""
        return self.registered.get(sequence, self.scans[sequence].image)


def anchor_of(scans: Mapping[MriSequence, Scan]) -> MriSequence:
    """The sequence whose grid the masks take: the T1c, or else the finest."""
    if MriSequence.T1C in scans:
        return MriSequence.T1C
    present = [sequence for sequence in MriSequence if sequence in scans]
    return min(present, key=lambda sequence: round(scans[sequence].image.grid.voxel_mm3, 3))
