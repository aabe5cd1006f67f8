"""One patient's scans from one visit."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from gliomaseg.contract import MriSequence
from gliomaseg.contract.errors import MissingSequence
from gliomaseg.core.image.edges import Edge
from gliomaseg.core.image.geometry import RAS, Affine, Image

if TYPE_CHECKING:
    from gliomaseg.core.read.dicom import Series


@dataclass(frozen=True)
class Scan:
    image: Image  # as it came, on its own grid
    source: str  # the file or series, as the user knows it
    reason: str  # why it was taken for its sequence
    series: "Series | None" = None


@dataclass(frozen=True)
class Study:
    scans: Mapping[MriSequence, Scan]
    # Stripped and aligned, all on one grid, in the anchor's world coordinates.
    brains: Mapping[MriSequence, Image]
    # For scans that were moved: their image with its affine corrected into the anchor's world.
    registered: Mapping[MriSequence, Image] = field(default_factory=dict)
    had_skull: bool = False
    # Where each scan stops short of the whole brain, in its own world.
    edges: Mapping[MriSequence, Sequence[Edge]] = field(default_factory=dict)
    to_standard: Affine = field(default_factory=RAS.copy)  # from the anchor's world
    pose: Affine = field(default_factory=RAS.copy)  # rigid, from standard space into that world

    @property
    def anchor(self) -> MriSequence:
        return anchor_of(self.scans)

    @property
    def series(self) -> "Series | None":
        """The anchor's, if that is DICOM."""
        return self.scans[self.anchor].series if self.scans else None

    def without(self, sequences: Collection[MriSequence]) -> "Study":
        kept = [sequence for sequence in self.scans if sequence not in sequences]
        require_t2_or_flair(kept)
        return replace(
            self,
            scans={sequence: self.scans[sequence] for sequence in kept},
            brains={sequence: self.brains[sequence] for sequence in kept},
        )

    def aligned(self, sequence: MriSequence) -> Image:
        """The scan's own voxels, placed in the anchor's world."""
        return self.registered.get(sequence, self.scans[sequence].image)


def anchor_of(scans: Mapping[MriSequence, Scan]) -> MriSequence:
    """The sequence whose grid the masks take: the T1c, or else the finest."""
    if MriSequence.T1C in scans:
        return MriSequence.T1C
    present = [sequence for sequence in MriSequence if sequence in scans]
    return min(present, key=lambda sequence: round(scans[sequence].image.grid.voxel_mm3, 3))


def has_t2_or_flair(sequences: Collection[MriSequence]) -> bool:
    return MriSequence.T2 in sequences or MriSequence.FLAIR in sequences


def require_t2_or_flair(sequences: Collection[MriSequence], seen: Collection[str] = ()) -> None:
    """`seen` lists, for the message, what the study has instead."""
    if not has_t2_or_flair(sequences):
        detail = f" ({'; '.join(seen)})" if seen else ""
        raise MissingSequence(
            f"The study has neither a T2 nor a FLAIR, and one of them is needed{detail}."
        )
