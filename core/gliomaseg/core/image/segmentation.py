"""A label map in our own convention."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gliomaseg.contract import Region
from gliomaseg.core.image.geometry import Box, Grid, Image, Mask, Volume, bounding_box

HEADER_MARK = "gliomaseg labels v1"
NOT_ASSESSED_MARK = "enhancing not assessed"


def region_mask(labels: Volume, region: Region) -> Mask:
    mask = np.zeros_like(labels, bool)
    for label in region.labels:
        mask |= labels == label.value
    return mask


@dataclass(frozen=True)
class Segmentation:
    labels: Image  # uint8 values of `Label`
    regions: tuple[Region, ...] = tuple(Region)  # those that were assessed
    has_our_header: bool = False  # it was read from a file that began as one of ours

    @property
    def grid(self) -> Grid:
        return self.labels.grid

    @cached_property
    def box(self) -> Box | None:
        """Around the tumour, or None if there is none. Work inside it to stay fast."""
        return bounding_box(self.labels.array)

    def mask(self, region: Region) -> Mask:
        mask = np.zeros(self.grid.shape, bool, order="F")
        if self.box:
            mask[self.box] = region_mask(self.labels.array[self.box], region)
        return mask
