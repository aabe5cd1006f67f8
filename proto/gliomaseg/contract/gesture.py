"""What a user does to correct a mask, and the form of the answer."""

import math
from dataclasses import dataclass
from enum import StrEnum

from gliomaseg.contract.anatomy import Label, MriSequence
from gliomaseg.contract.errors import InvalidInput

# Each sequence's z-scores, and each region's logits.
GUIDE = ("guide/scans.nii.gz", "guide/logits.nii.gz")
GUIDE_STEPS = 16  # stored values are this many times those, as int8
# A proposal gives each voxel the least strength at which it changes.
STRONGEST, NEVER = 254, 255
MOST_POINTS = 20_000

Point3 = tuple[float, float, float]  # RAS+ millimetres


class Tool(StrEnum):
    REACH = "reach"  # spreads from the point, along the image and the model's doubt
    THRESHOLD = "threshold"  # by brightness, inside the region around the point
    GROW = "grow"  # to connected voxels of the point's brightness
    WATERSHED = "watershed"  # from the points to the edges between them and the outside ones
    INTERPOLATE = "interpolate"  # between the drawn slices that hold the points

    @property
    def radius_mm(self) -> float:
        """How far from its points it looks."""
        return {Tool.GROW: 32, Tool.WATERSHED: 25}.get(self, 52)


class Paint(StrEnum):
    """What a gesture makes of the voxels. Up to the cavity, each is in one more region."""

    HEALTHY = "healthy"
    OEDEMA = "oedema"
    CORE = "core"
    ENHANCING = "enhancing"
    CAVITY = "cavity"

    @property
    def label(self) -> int:
        return (0, Label.OEDEMA, Label.NECROSIS, Label.ENHANCING, Label.CAVITY)[
            list(Paint).index(self)
        ]


@dataclass(frozen=True)
class Gesture:
    tissue: Paint
    points: tuple[Point3, ...]  # the tools that take one use the first
    tool: Tool = Tool.REACH
    outside: tuple[Point3, ...] = ()  # for the watershed
    sequence: MriSequence | None = None  # to go by, for all but `reach`; by default the tissue's
    axis: int = 2  # of the mask's array, through the drawn slices

    def __post_init__(self) -> None:
        points = (*self.points, *self.outside)
        if not (self.points and len(points) <= MOST_POINTS and self.axis in range(3)) or not all(
            len(point) == 3 and all(map(math.isfinite, point)) for point in points
        ):
            raise InvalidInput(
                f"A gesture needs 1 to {MOST_POINTS:,} points (x, y, z), and an axis of 0 to 2."
            )
